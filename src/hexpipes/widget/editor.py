"""Entering a board that was played at a table."""

from typing import Any

import traitlets
from attrs import evolve

from hexpipes._common.checks import instance
from hexpipes._common.wording import counted
from hexpipes.board import Board
from hexpipes.errors import HexpipesError, IllegalMoveError, Reason
from hexpipes.geometry import Cell
from hexpipes.results import Score, score
from hexpipes.rules import STANDARD, Rules
from hexpipes.tiles import Symbol, Tile
from hexpipes.view import View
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
        # Placing a tile moves the cursor on, but a symbol or Backspace still means that tile.
        self._just_left: Cell | None = None
        super().__init__(instance(rules, Rules, "the rules"))
        self.board = rules.check(Board(rules.shape) if board is None else board)

    @traitlets.validate("board")
    def _checked(self, proposal: Any) -> Board:
        return self._rules.check(proposal.value)

    @traitlets.observe("board")
    def _on_board(self, _change: object) -> None:
        self._redraw()

    def _move_to(self, cell: Cell) -> None:
        self._cursor, self._just_left = cell, None

    def _choose_tile(self, tile: Tile) -> None:
        self._put(self._cursor, tile)
        self._advance()

    def _mistyped(self, error: HexpipesError) -> None:
        # Move on all the same, or the tiles typed next would each land a cell early.
        self._problem = f"{self._rules.shape.name(self._cursor)} was skipped: {error}"
        self._advance()

    def _advance(self) -> None:
        cursor, empty = self._cursor, self.board.empty_cells
        self._cursor = (*(cell for cell in empty if cell > cursor), *empty, cursor)[0]
        self._just_left = cursor

    def _command(self, word: str) -> None:
        cell = self._just_left or self._cursor
        if word == "backspace" and not (self._just_left or self.board[cell]):
            cell = max((c for c in self._rules.first_board.empty_cells if c < cell), default=cell)
        tile = self.board[cell]
        if word in ("delete", "backspace"):
            self._put(cell, None)
            self._move_to(cell)
        elif word in _SYMBOLS:
            if tile is None:
                raise IllegalMoveError("choose a tile on the board first")
            self._put(cell, evolve(tile, symbol=_SYMBOLS[word], tag=None))

    def _put(self, cell: Cell, tile: Tile | None) -> None:
        if self._rules.first_board[cell]:
            name = self._rules.shape.name(cell)
            raise IllegalMoveError(f"the tile on {name} is printed", Reason.TAKEN_CELL)
        contents = list(self.board.contents)
        contents[self._rules.shape.index(cell)] = tile
        self.board = Board(self._rules.shape, contents)

    def _draw(self) -> str:
        board, rules, problem = self.board, self._rules, ""
        try:
            result = score(board, rules)
            total = f"Total: {result.total}"
        except HexpipesError as error:
            result, total, problem = Score((), board, rules), "No total yet", str(error)
        to_go = "" if board.is_full else f", with {counted(len(board.empty_cells), 'cell')} to go"
        return markup.board_markup(result, self._cursor) + markup.side(
            markup.heading(total + to_go),
            markup.palette(rules.tiles, View(board, None, rules).remaining),
            markup.buttons({"s": "Sun", "m": "Moon", "n": "No symbol", "delete": "Empty the cell"}),
            self._feedback(),
            markup.paragraph(problem),
            markup.paragraph(_HELP),
        )
