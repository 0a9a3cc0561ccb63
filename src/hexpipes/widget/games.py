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
    """A game or a match to play by clicking, alone, in turns, or against bots.

    *Lines* shows what each open line may still pay, and *Hints* writes the expert's expected total
    in each legal cell. Where the rules forbid some empty cells, the others are lit. When a game or
    a round ends, the widget shows its review, and a match waits for *Next round*.

    On the board, the arrows move the cursor, Enter or Space places the tile, U undoes, and H shows
    hints. In a called game, click each tile as it is drawn, or type it, with S or M for its symbol,
    and press Enter. That field takes a cell's name too, and *Undo* takes back a wrong call.

    Args:
        game: A `~hexpipes.Game` or a `~hexpipes.Match`; by default a new game for one.
        bots: By player's name, the bot that takes that seat.
        expert: Who gives the hints and reviews. For rules that it does not know, *Hints* first
            learns them in the background, which needs the extra ``learn``. *Cancel* stops that.

    Attributes:
        game: The game or match as it stands. It can be set, and observed as a trait.

    Raises:
        RulesError: If ``bots`` names someone who does not play, or leaves no seat for a person.

    To play against the expert, display this::

        from hexpipes.bots import Expert

        GameWidget(hp.Game.new(players=["me", "expert"]), bots={"expert": Expert()})
    """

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
    """A game of Tranquility in any mode. Click a card, then a cell, and confirm.

    Args:
        game: The game to play; by default a new one.
        bots: The names of the players whom the Navigator plays, or a dict from names to bots of
            your own.

    Attributes:
        game: The game as it stands. It can be set, and observed as a trait.
    """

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
