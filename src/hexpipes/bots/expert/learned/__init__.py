"""The evaluation of any rules: a small value network, learned by self-play.

A move is valued by the position that it leaves (its *afterstate*). The network works in a *unit* of
about what one move is worth, so that one learning rate suits every game.

After ``../model.py``, which says what positions and kinds are, these are best read in this order:

``network``          the formula, from rows of weights to a value
``wiring``           which lines and cells have a node
``features``         which rows describe a node, with a worked example
``compiled/inputs``  finding those rows for one position, in plain loops
``inputs``           the same for a whole batch, in NumPy
``evaluation``       the value in points, for the search
``rivals``           the boards against which it scores a table rule

These learn the weights:

``learning``          the steps from rules to a finished network
``training``          TD(λ): the target for each position of a game
``self_play``         the games
``compiled/games``    playing them, and replaying them to learn
``compiled/network``  the formula again in Numba, with its gradient and the update
``calibration``       the corrections that make hints true

``limits``, ``costs`` and ``schedule`` say what can be learned and how many games there is time for.
``result`` is what learning gives, and ``files`` saves it.
"""
