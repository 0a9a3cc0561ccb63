"""The evaluation of any rules: a small value network, learned by self-play in a minute or two.

A move is valued by the position that it leaves (its *afterstate*). These files lead from the rules
to that value, and are best read in this order:

``wiring``      which lines and cells the network has a node for
``features``    which rows of the one matrix of weights describe a node
``inputs``      those rows for a batch of positions
``network``     from the rows to a value
``evaluation``  that value in points, for the search

These learn the weights:

``learning``     the steps from rules to a finished network
``training``     TD(λ): the target for each position of a game
``self_play``    the games
``compiled/``    ``inputs`` and ``network`` again in Numba, with the gradient and the update
``calibration``  the corrections that make hints true
``costs`` and ``schedule``  how many games there is time for
``result`` and ``files``    what learning gives, and how it is saved
"""
