"""What both widgets are: a board with a cursor, some buttons, and typed tiles."""

import math
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from hexpipes.errors import HexpipesError, MissingSymbolError
from hexpipes.geometry import Cell
from hexpipes.rules import Rules
from hexpipes.tiles import Tile
from hexpipes.widget import markup

_ARROWS = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0), "ArrowRight": (1, 0)}
_TILE_KEYS = frozenset("0123456789*xX")
_SEPARATORS = frozenset("-,;/")


class Panel(anywidget.AnyWidget):
    """Turns the script's reports into calls of the methods below, and redraws."""

    _esm = Path(__file__).with_name("panel.js")
    _css = Path(__file__).with_name("panel.css")
    _markup = traitlets.Unicode().tag(sync=True)

    def __init__(self, rules: Rules) -> None:
        self._rules, self._cursor = rules, rules.first_board.empty_cells[0]
        self._typed = self._problem = ""
        super().__init__()
        self.on_msg(self._receive)

    def _draw(self) -> str:
        raise NotImplementedError

    def _choose_cell(self) -> None:
        """The cell under the cursor was clicked, or confirmed by key."""

    def _choose_tile(self, tile: Tile) -> None:
        """A tile was clicked or typed."""

    def _command(self, word: str) -> None:
        """A button was pressed, or a key that is nothing else."""

    def _mistyped(self, error: HexpipesError) -> None:
        """Three digits were typed that will not do."""
        raise error

    def _move_to(self, cell: Cell) -> None:
        self._cursor = cell

    def _redraw(self) -> None:
        try:
            self._markup = self._draw()
        except Exception as error:
            self._markup = markup.paragraph(_message(error), "alert")

    def _receive(self, _widget: object, report: dict[str, Any], _buffers: object) -> None:
        word = str(report.get("key") or report.get("press"))
        if word in _SEPARATORS:
            return
        typed, self._typed = self._typed, ""
        if word not in _TILE_KEYS:  # a quick typist must still get to see it
            self._problem = ""
        try:
            self._handle(report, word, typed)
        except Exception as error:  # the notebook would not show it, even from a user's own rule
            self._problem = _message(error)
        self._redraw()

    def _handle(self, report: dict[str, Any], word: str, typed: str) -> None:
        if "cell" in report:
            self._move_to(self._rules.shape.cell(report["cell"]))
            self._choose_cell()
        elif "tile" in report:
            self._offer(report["tile"])
        elif word == "Enter":
            self._choose_cell()
        elif word in _ARROWS:
            self._move_to(self._beside_cursor(*_ARROWS[word]))
        elif word in _TILE_KEYS:
            self._type(typed + word if len(typed) < 3 else word)
        elif word.lower() in ("s", "m") and len(typed) >= 3:
            self._offer(typed + word)
        elif word == "Backspace" and typed:
            self._typed = typed[:-1]
        else:
            self._command(word.lower())

    def _type(self, digits: str) -> None:
        if len(digits) < 3:
            self._typed = digits
            return
        try:
            self._offer(digits)
        except HexpipesError as error:
            self._mistyped(error)

    def _offer(self, text: str) -> None:
        """Choose the tile, or hold it back until its symbol comes."""
        try:
            self._choose_tile(self._rules.tiles.tile(text))
        except MissingSymbolError:
            self._typed = text

    def _feedback(self) -> str:
        """What has been typed so far, and the last problem."""
        question = ". Sun (S) or moon (M)?" if len(self._typed) >= 3 else ""
        typed = markup.paragraph(self._typed and f"Tile {self._typed}{question}")
        return typed + markup.paragraph(self._problem, "alert")

    def _beside_cursor(self, dx: int, dy: int) -> Cell:
        """The nearest cell that way; up and down keep to the column."""
        here = self._cursor
        ahead = [
            cell
            for cell in self._rules.shape
            if (cell.q - here.q) * dx > 0 or (cell.q == here.q and (cell.r - here.r) * dy > 0)
        ]
        return min(
            ahead, key=lambda c: round(math.dist(c.center(), here.center()), 6), default=here
        )


def _message(error: Exception) -> str:
    return str(error) if isinstance(error, HexpipesError) else f"{type(error).__name__}: {error}"
