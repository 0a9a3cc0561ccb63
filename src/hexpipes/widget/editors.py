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
    """A form in which to type or click a board, and watch its score.

    Each column has a text field, and the board is always what the fields say. Type tiles from the
    top as ``578``, ``578s``, ``12-7-4`` or one run of digits, with ``...`` for an empty cell, and
    leave out the printed ones. A clicked tile goes to the ringed cell, and a click on a cell moves
    the ring. Pasting a whole board replaces every field, and reads an ungrouped list column by
    column. To type a new board over a full one, click *Clear* first.

    A slip is marked, touches only its own column, and hides the total. Mend it in its field, or
    click its cell and then type or click the right tile; a run of digits is mended only in the
    field. Until then, `board` leaves these cells empty:

    ================================ ====================================================
    A word that is no tile           Its cell
    A tile that is repeated          The later cell
    Too few tiles in a column        The column's last cells
    Too many tiles in a column       The whole column
    A digit too few or many in a run The run's cells, since nothing shows which is wrong
    ================================ ====================================================

    In a field, Enter goes on to the next, and Ctrl+Z undoes. On the board, which Tab reaches, the
    arrows move the ring, digits type in its field, S and M give a sun or a moon, Delete or
    Backspace empties the cell, and U undoes.

    Args:
        board: A board or its text to start from; by default an empty one.
        rules: The variant to score under.

    Attributes:
        board: The board as it stands. It can be set, and observed as a trait.

    Raises:
        RulesError: If a rule compares boards, which needs a `TableEditor`.

    >>> from hexpipes.widget import BoardEditor
    >>> hp.score(BoardEditor("A1=923 A2=964 A3=978").board).total
    27
    """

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
    """A `BoardEditor` for each player, round after round, with running totals.

    Choose a player by their button, or press Enter in the last field. Once one board is full, the
    tiles that were not drawn turn faint. A tile that the other boards lack is marked as a likely
    slip, but the round counts, because that tile may be the right one.

    A round is finished when every board is full. If someone sat it out, leave their board empty and
    click *New round*. Each earlier round has a button that opens it again. A tile's sun or moon
    needs giving only once, and *Sun* and *Moon* change it on every board of every round.

    Args:
        players: Their names, a count, or a dict from names to boards or board text.
        rules: The variant to score under.

    Attributes:
        boards: Each player's board in the round that is shown. It can be observed as a trait, and
            set to a dict of some of them.

    >>> from hexpipes.widget import TableEditor
    >>> table = TableEditor(["red", "blue"])
    >>> table.boards = {"red": "A1=923 A2=964 A3=978"}
    >>> table.standings.winners
    ('red',)
    """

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
        """The standings of the round that is shown. Their notes name anything left to mend.

        A tile whose sun or moon is needed and still missing is left off its board.
        """
        return self._screen.standings

    @property
    def book(self) -> Scorebook:
        """A `~hexpipes.Scorebook` of the finished rounds, as ``round 1``, ``round 2`` and so on."""
        return self._screen.book

    def _value(self) -> Mapping[str, Board]:
        return MappingProxyType(self._screen.boards)

    @traitlets.validate("boards")
    def _checked(self, proposal: traitlets.Bunch) -> object:
        return self._accepted(proposal.value, self._screen.set_boards)
