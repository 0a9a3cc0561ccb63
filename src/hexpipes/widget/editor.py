"""Entering a board that was played at a table."""

from typing import Any

import traitlets
from attrs import evolve

from hexpipes._checks import instance
from hexpipes._text import counted
from hexpipes.board import Board
from hexpipes.errors import HexpipesError, IllegalMoveError
from hexpipes.geometry import Cell
from hexpipes.results import Score, score
from hexpipes.rules import STANDARD, Rules
from hexpipes.tiles import Symbol, Tile
from hexpipes.widget import markup
from hexpipes.widget.panel import Panel

_SYMBOLS = {"s": Symbol.SUN, "m": Symbol.MOON, "n": None}
_HELP = (
    "Click a cell and then a tile, or type the tile's three numbers. "
    "Arrows move, S and M set a symbol, and Delete empties the cell."
)


class BoardEditor(Panel):
    """Click or type a board, and watch its score."""

    #: The board as it stands. It can be set, and observed as a trait.
    board = traitlets.Instance(Board)

    def __init__(self, board: Board | None = None, rules: Rules = STANDARD) -> None:
        # While the cursor is where placing a tile left it: from that cell, to the tile's.
        self._came_from: dict[Cell, Cell] = {}
        super().__init__(instance(rules, Rules, "the rules"))
        self.board = rules.check(Board(rules.shape) if board is None else board)

    @traitlets.validate("board")
    def _checked(self, proposal: Any) -> Board:
        return self._rules.check(proposal.value)

    @traitlets.observe("board")
    def _on_board(self, _change: object) -> None:
        self._redraw()

    def _choose_tile(self, tile: Tile) -> None:
        cursor = self._cursor
        self._put(cursor, tile)
        later = [cell for cell in self.board.empty_cells if cell > cursor]
        self._cursor = (*later, *self.board.empty_cells, cursor)[0]
        self._came_from = {self._cursor: cursor}

    def _choose_cell(self) -> None:
        self._came_from = {}

    def _command(self, word: str) -> None:
        # Placing a tile moves the cursor on, so these also reach back to that tile.
        cell = self._came_from.get(self._cursor, self._cursor)
        tile = self.board[cell]
        if word in ("delete", "backspace"):
            self._put(cell, None)
            self._cursor = cell
        elif word in _SYMBOLS:
            if tile is None:
                raise IllegalMoveError("choose a tile on the board first")
            self._put(cell, evolve(tile, symbol=_SYMBOLS[word], tag=None))

    def _put(self, cell: Cell, tile: Tile | None) -> None:
        contents = list(self.board.contents)
        contents[self._rules.shape.index(cell)] = tile
        self.board = Board(self._rules.shape, contents)

    def _draw(self) -> str:
        board, rules, problem = self.board, self._rules, self._problem
        try:
            result = score(board, rules)
            total = f"Total: {result.total}"
        except HexpipesError as error:
            result, total, problem = Score((), board, rules), "No total yet", problem or str(error)
        to_go = "" if board.is_full else f", with {counted(len(board.empty_cells), 'cell')} to go"
        return markup.board_markup(result, self._cursor) + markup.side(
            markup.heading(total + to_go),
            markup.palette(rules.tiles, rules.tiles.without(board.tiles)),
            markup.buttons({"s": "Sun", "m": "Moon", "n": "No symbol", "delete": "Empty the cell"}),
            markup.paragraph(self._typed and f"Typed: {self._typed}"),
            markup.paragraph(problem, "alert"),
            markup.paragraph(_HELP),
        )
