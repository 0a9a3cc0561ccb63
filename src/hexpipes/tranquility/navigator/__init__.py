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
    """A bot for every mode and layout. It has no memory and no randomness."""

    def choose(self, view: View) -> Action:
        """One of ``view.legal_actions()``.

        :raises ~hexpipes.IllegalMoveError: If the player is not to move, or the game is over.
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
