"""Playing in a notebook."""

from collections.abc import Iterable, Mapping
from typing import Any

import traitlets

from hexpipes import tranquility as tq
from hexpipes._common.checks import instance
from hexpipes.bots import Bot, Expert
from hexpipes.game import Game
from hexpipes.match import Match
from hexpipes.screens.game import GameScreen
from hexpipes.screens.tranquility.screen import TranquilityScreen
from hexpipes.widget.host import Host


class GameWidget(Host):
    """Play by clicking, alone or taking turns. ``bots`` maps players' names to their bots.

    Hints and reviews come from ``expert``. For other rules, one is learned on request.
    """

    #: The game or match as it stands. It can be set, and observed as a trait.
    game = traitlets.Union([traitlets.Instance(Game), traitlets.Instance(Match)])
    _trait = "game"
    _screen: GameScreen

    def __init__(
        self,
        game: Game | Match | None = None,
        bots: Mapping[str, Bot] | None = None,
        expert: Expert | None = None,
    ) -> None:
        adviser = Expert() if expert is None else instance(expert, Expert, "the expert")
        super().__init__(GameScreen(Game.new() if game is None else game, bots, lambda: adviser))

    def _value(self) -> Game | Match:
        return self._screen.game

    @traitlets.validate("game")
    def _checked(self, proposal: traitlets.Bunch) -> object:
        return self._accepted(proposal.value, self._screen.set_game)


class TranquilityWidget(Host):
    """Play any mode: click a card, then a cell, and confirm.

    ``bots`` names the players whom the Navigator plays, or maps them to bots of your own.
    """

    #: The game as it stands. It can be set, and observed as a trait.
    game = traitlets.Instance(tq.Game)
    _trait = "game"
    _screen: TranquilityScreen

    def __init__(
        self, game: tq.Game | None = None, bots: Iterable[str] | Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(TranquilityScreen(tq.Game.new() if game is None else game, bots))

    def _value(self) -> tq.Game:
        return self._screen.game

    @traitlets.validate("game")
    def _checked(self, proposal: traitlets.Bunch) -> object:
        return self._accepted(proposal.value, self._screen.set_game)
