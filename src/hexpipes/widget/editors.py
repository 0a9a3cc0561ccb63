"""Entering boards that were played at a table."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

import traitlets

from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.results import Standings
from hexpipes.rules import STANDARD, Rules
from hexpipes.screens.editors.board import EditorScreen
from hexpipes.screens.editors.table import TableScreen
from hexpipes.season.book import Scorebook
from hexpipes.widget.host import Host


class BoardEditor(Host):
    """Type or click a board, and watch its score."""

    #: The board as it stands, without any tile that is in doubt. It can be set, and observed as a
    #: trait.
    board = traitlets.Instance(Board)
    _trait = "board"
    _screen: EditorScreen

    def __init__(self, board: Board | str | None = None, rules: Rules = STANDARD) -> None:
        screen = EditorScreen(rules)
        if rules.table_rules:
            raise RulesError(f"{rules.table_rules[0]!r} compares boards", remedy="use TableEditor")
        screen.set_board(board)
        screen.forget_history()
        super().__init__(screen)

    def _value(self) -> Board:
        return self._screen.board

    @traitlets.validate("board")
    def _checked(self, proposal: traitlets.Bunch) -> object:
        return self._accepted(proposal.value, self._screen.set_board)


class TableEditor(Host):
    """A board for each player, round after round, with running totals.

    ``players`` is their names, a count, or a dict from names to boards or board text.
    """

    #: Each player's board in the round that is shown. It can be observed as a trait, and set to a
    #: dict of some of them.
    boards = traitlets.Any()
    _trait = "boards"
    _screen: TableScreen

    def __init__(
        self, players: int | Iterable[str] | Mapping[str, Board | str], rules: Rules = STANDARD
    ) -> None:
        screen = TableScreen(players, rules)
        if isinstance(players, Mapping):
            screen.set_boards(players)
            screen.forget_history()
        super().__init__(screen)

    @property
    def standings(self) -> Standings[Board]:
        """The standings of those boards as they are. Its notes name anything left to mend."""
        return self._screen.standings

    @property
    def book(self) -> Scorebook:
        """The finished rounds, as ``round 1``, ``round 2`` and so on."""
        return self._screen.book

    def _value(self) -> Mapping[str, Board]:
        return MappingProxyType(self._screen.boards)

    @traitlets.validate("boards")
    def _checked(self, proposal: traitlets.Bunch) -> object:
        return self._accepted(proposal.value, self._screen.set_boards)
