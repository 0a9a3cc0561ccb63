"""What the widgets for Take It Easy! share: a board with a cursor, and typed tiles."""

import math
from collections.abc import Iterable

from hexpipes.errors import HexpipesError, MissingSymbolError, NotationError
from hexpipes.geometry import Cell
from hexpipes.rules import Rules
from hexpipes.tiles import Tile
from hexpipes.widget import markup
from hexpipes.widget.panel import Panel, Report
from hexpipes.widget.typist import SEPARATORS, TILE_KEYS, Typed, Typist

_ARROWS = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0), "ArrowRight": (1, 0)}


class BoardPanel(Panel):
    """Turns reports into calls of the methods below."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._typist = rules, Typist()
        # A tile that waits for its symbol.
        self._held = ""
        super().__init__()

    @property
    def _cursor(self) -> Cell:
        raise NotImplementedError

    def _move_to(self, cell: Cell) -> None:
        raise NotImplementedError

    def _choose_cell(self) -> None:
        """The cell under the cursor was clicked, or confirmed by key."""

    def _choose_tile(self, tile: Tile) -> None:
        """A tile was clicked or typed."""

    def _command(self, word: str) -> None:
        """A button was pressed, or a key that is nothing else."""

    def _mistyped(self, error: HexpipesError) -> None:
        """What was typed for a tile will not do."""
        raise error

    def _overtyped(self, digit: str) -> None:
        """The last tile had a digit too many."""
        raise NotationError(f"that tile had a fourth digit, {digit}; check it")

    def _forget_typing(self) -> None:
        self._typist.clear()
        self._held = ""

    def _handle(self, report: Report) -> None:
        word, typist = str(report.get("key") or report.get("press")), self._typist
        if self._held and word.lower() in ("s", "m"):
            held, self._held = self._held, ""
            self._take([(Typed.TILE, held + word.lower())])
        elif word.lower() in ("u", "backspace") and (self._held or typist.pending):
            self._held, typist.pending = "", typist.pending.strip()[:-1] * (word == "Backspace")
        elif word in TILE_KEYS:
            if held := self._held:
                self._held = ""
                self._mistyped(MissingSymbolError(f"{held} needs a sun or a moon"))
            self._take(typist.digit(word, self._rules.tiles))
        elif word in SEPARATORS or word == "Enter":
            is_typing = bool(typist.pending or self._held)
            self._take(typist.separator())
            if word in (" ", "Enter") and not is_typing:
                self._choose_cell()
        elif word.lower() in ("s", "m") and typist.pending:
            self._take(typist.end())
        else:
            unfinished = self._held or typist.pending.strip()
            self._forget_typing()
            self._act(report, word)
            if unfinished and "tile" not in report:
                self._problem = f"{unfinished} was not a whole tile, and was left out."

    def _act(self, report: Report, word: str) -> None:
        if "cell" in report:
            self._move_to(self._rules.shape.cell(report["cell"]))
            self._choose_cell()
        elif "tile" in report:
            self._offer(report["tile"])
        elif word in _ARROWS:
            self._move_to(self._beside_cursor(*_ARROWS[word]))
        else:
            self._command(word.lower())

    def _take(self, typed: Iterable[tuple[Typed, str]]) -> None:
        for kind, digits in typed:
            if kind is Typed.EXTRA:
                self._overtyped(digits)
            elif kind is Typed.SHORT:
                self._mistyped(NotationError(f"{digits} is too short for a tile"))
            else:
                try:
                    self._offer(digits)
                except HexpipesError as error:
                    self._mistyped(error)

    def _offer(self, text: str) -> None:
        """Choose the tile, or hold it back until its symbol comes."""
        try:
            self._choose_tile(self._rules.tiles.tile(text))
        except MissingSymbolError:
            self._held = text

    def _feedback(self) -> str:
        """What has been typed so far, and the last problem."""
        typed = f"{self._held}. Sun (S) or moon (M)?" if self._held else self._typist.pending
        return markup.paragraph(typed and f"Tile {typed}") + markup.paragraph(
            self._problem, "alert"
        )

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
