"""A bot for every mode."""

from attrs import frozen

from hexpipes._common.checks import instance
from hexpipes.errors import IllegalMoveError, prefixed
from hexpipes.tranquility.action import Action
from hexpipes.tranquility.navigator import competitive, cooperative
from hexpipes.tranquility.navigator.duel_knowledge import likely_state
from hexpipes.tranquility.navigator.knowledge import Knowledge
from hexpipes.tranquility.view import View


@frozen
class Navigator:
    """A bot for every mode and layout, which chooses from one player's view.

    It has no memory and no randomness, and Navigators on a team have no signals between them. It
    plays a mode of your own legally, but takes an action of yours only when it has no other.

    On a team, it gives each promising action a penalty and takes the lowest:

    * A gap is difficult when it has few numbers left for its cells, counting those in the hand and
      those not yet seen. A placement's penalty is the difficulty that it adds.
    * Each card spent has a price, which rises as the team, and above all this seat, runs short.
    * It pays with the cards that it would miss least: dead Islands first, and last a Compass, the
      only Island that can fill a gap, or what may be the last Finish.
    * An Island placed the wrong way up is charged for its flip. Border cells are filled early,
      with Islands that it can afford to lose, and by the seats that have fewest cards.

    In the competitive game it follows the cards that its rival takes from the market, and searches
    three turns ahead by negamax over the most promising moves. A position is worth the lead in
    points, plus a share of what each hand could score next.
    """

    def choose(self, view: View) -> Action:
        """Return one of ``view.legal_actions()``, always the same for the same view.

        Raises:
            IllegalMoveError: If the player is not to move, or the game is over.
            RulesError: If ``view`` is not a `View`.

        >>> game = tq.Game.new(piles=[[12, 30, "start"]])
        >>> tq.Navigator().choose(game.view())
        PlayStart()
        """
        instance(view, View, "what a bot chooses from")
        if objection := view.turn_objection():
            raise prefixed("there is nothing to choose: ", IllegalMoveError(*objection))
        if view.table.mode.is_competitive:
            action = competitive.choose(likely_state(view))
        else:
            action = cooperative.choose(view, Knowledge.of(view))
        # A strategy weighs only the promising actions, and knows nothing of a user's mode.
        return action if action and not action.objection(view) else view.legal_actions()[0]
