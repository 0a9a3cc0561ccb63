"""One board on its way in: the cursor, and the slips that are not yet mended."""

from collections.abc import Mapping

from attrs import Factory, evolve, frozen

from hexpipes.board import Board
from hexpipes.errors import IllegalMoveError, Reason
from hexpipes.geometry import Cell
from hexpipes.rules import Rules
from hexpipes.tiles import Symbol, Tile


@frozen
class BoardEntry:
    """Each step gives a new entry, so that undo need only keep the old ones."""

    rules: Rules
    board: Board
    cursor: Cell
    #: Entering a tile moves the cursor on, but a symbol or Backspace still means that tile.
    just_left: Cell | None = None
    #: Whether that was the last cell to fill, so that the cursor went back.
    has_wrapped: bool = False
    #: While a board is typed over, the cells that still hold its old tiles.
    old: frozenset[Cell] = frozenset()
    #: A sentence for each cell that needs another look.
    slips: Mapping[Cell, str] = Factory(dict)

    @staticmethod
    def of(board: Board | str | None, rules: Rules) -> "BoardEntry":
        """The cursor starts on the first empty cell, or on a full board's first."""
        board = Board.parse(board, rules) if isinstance(board, str) else board
        board = rules.check(rules.first_board if board is None else board)
        first = (*board.empty_cells, *rules.first_board.empty_cells)[0]
        return BoardEntry(rules, board, first).moved_to(first)

    @property
    def in_hand(self) -> Cell:
        """The cell that a symbol or Delete is for."""
        return self.just_left or self.cursor

    def moved_to(self, cell: Cell) -> "BoardEntry":
        """From a filled cell, typing goes over the tiles that are there."""
        old = set(self._open_cells).difference(self.board.empty_cells) if self.board[cell] else ()
        return evolve(self, cursor=cell, just_left=None, has_wrapped=False, old=frozenset(old))

    def with_tile(self, tile: Tile) -> "BoardEntry":
        """With the tile at the cursor. If the set has no other, an old one is moved there."""
        entry, board = self.without(self.cursor), self.board
        same = [cell for cell in entry.board.filled_cells if is_like(board[cell], tile)]
        copies = sum(is_like(each, tile) for each in self.rules.tiles)
        if len(set(same) & set(self._open_cells)) >= copies and (old := self.old & set(same)):
            moved = f"is empty, since its {tile} went to {self._name(self.cursor)}"
            entry = entry.without(min(old)).noting(min(old), moved)
        return entry.holding(self.cursor, tile).advanced()

    def skipping(self, why: str) -> "BoardEntry":
        """The cursor moves on all the same, or the next tiles would each land a cell early."""
        return self.without(self.cursor).noting(self.cursor, f"was skipped: {why}").advanced()

    def with_symbol(self, cell: Cell, symbol: Symbol | None) -> "BoardEntry":
        if (tile := self.board[cell]) is None:
            raise IllegalMoveError(f"{self._name(cell)} has no tile", Reason.EMPTY_CELL)
        return self.holding(cell, evolve(tile, symbol=symbol, tag=None))

    def erased(self, steps_back: bool) -> "BoardEntry":
        """After Delete or, if it ``steps_back`` from an empty cell, Backspace."""
        cell = self.in_hand
        if steps_back and not (self.just_left or self.board[cell]):
            cell = max((each for each in self._open_cells if each < cell), default=cell)
        return evolve(self.without(cell), cursor=cell, just_left=None, has_wrapped=False)

    def without(self, cell: Cell) -> "BoardEntry":
        slips = {other: slip for other, slip in self.slips.items() if other != cell}
        return evolve(self.holding(cell, None), slips=slips)

    def holding(self, cell: Cell, tile: Tile | None) -> "BoardEntry":
        if self.rules.first_board[cell]:
            raise IllegalMoveError(f"the tile on {self._name(cell)} is printed", Reason.TAKEN_CELL)
        contents = list(self.board.contents)
        contents[self.rules.shape.index(cell)] = tile
        return evolve(self, board=self.rules.check(Board(self.rules.shape, contents)))

    def noting(self, cell: Cell, slip: str) -> "BoardEntry":
        return evolve(self, slips={**self.slips, cell: f"{self._name(cell)} {slip}"})

    @property
    def _open_cells(self) -> tuple[Cell, ...]:
        return self.rules.first_board.empty_cells

    def advanced(self) -> "BoardEntry":
        here, old = self.cursor, self.old - {self.cursor}
        ahead = [
            cell
            for cell in self._open_cells
            if cell > here and (cell in old or not self.board[cell])
        ]
        if ahead:
            return evolve(self, cursor=ahead[0], just_left=here, has_wrapped=False, old=old)
        first = (*self.board.empty_cells, *self._open_cells)[0]
        return evolve(self.moved_to(first), just_left=here, has_wrapped=True)

    def _name(self, cell: Cell) -> str:
        return self.rules.shape.name(cell)


def is_like(one: Tile | None, other: Tile) -> bool:
    """Whether they could be one piece. A board may give a symbol that the set leaves open."""
    return (
        one is not None
        and one.pipes == other.pipes
        and (one.symbol == other.symbol or None in (one.symbol, other.symbol))
    )
