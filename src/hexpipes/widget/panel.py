"""What both widgets are: a board with a cursor, some buttons, and typed tiles."""

import math
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from hexpipes.errors import HexpipesError
from hexpipes.geometry import Cell
from hexpipes.rules import Rules
from hexpipes.tiles import Tile

_ARROWS = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0), "ArrowRight": (1, 0)}
_TILE_KEYS = frozenset("0123456789*")


class Panel(anywidget.AnyWidget):
    """Turns the script's reports into calls of the methods below, and redraws."""

    _esm = Path(__file__).with_name("panel.js")
    _css = Path(__file__).with_name("panel.css")
    _markup = traitlets.Unicode().tag(sync=True)

    def __init__(self, rules: Rules) -> None:
        self._rules, self._cursor = rules, rules.shape.cells[0]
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

    def _redraw(self) -> None:
        self._markup = self._draw()

    def _receive(self, _widget: object, report: dict[str, Any], _buffers: object) -> None:
        typed, self._typed, self._problem = self._typed, "", ""
        word = str(report.get("key") or report.get("press"))
        try:
            if "cell" in report:
                self._cursor = self._rules.shape.cell(report["cell"])
                self._choose_cell()
            elif "tile" in report:
                self._choose_tile(self._rules.tiles.tile(report["tile"]))
            elif word == "Enter":
                self._choose_cell()
            elif word in _ARROWS:
                self._cursor = self._beside_cursor(*_ARROWS[word])
            elif word in _TILE_KEYS:
                self._type(typed + word)
            elif word == "Backspace" and typed:
                self._typed = typed[:-1]
            else:
                self._command(word.lower())
        except HexpipesError as error:
            self._problem = str(error)
        self._redraw()

    def _type(self, digits: str) -> None:
        if len(digits) < 3:
            self._typed = digits
        else:
            self._choose_tile(self._rules.tiles.tile(digits))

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
