"""What each legal cell is worth."""

from collections.abc import Iterator, Mapping

from attrs import frozen

from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes.data import HintsData
from hexpipes.errors import HexpipesError
from hexpipes.geometry import Cell
from hexpipes.render import svg
from hexpipes.render.boards import board_picture
from hexpipes.render.text import board_text
from hexpipes.render.tiles import tile_picture
from hexpipes.rules import own_awards
from hexpipes.view import View


@frozen(repr=False, eq=False)
class Hints(Drawable, Mapping[Cell, float]):
    """A mapping from each legal cell to the final total to expect if the tile goes there.

    `Expert.hints` makes it. Look a cell up by its name or its `~hexpipes.Cell`; one that is not
    legal raises ``KeyError``. The cells are in the order of the shape. It draws itself in a
    notebook, and ``print`` draws it in characters.

    Attributes:
        view: The position that the hints are for.

    >>> from hexpipes.bots import Expert
    >>> board = hp.Board.parse("C2=164 E2=974 D2=124 B1=564 D1=163 B2=563 E1=924")
    >>> hints = Expert().hints(hp.View(board, "568", hp.STANDARD))
    >>> board.shape.name(hints.best), round(hints["C1"]), round(hints["A3"])
    ('C1', 161, 141)
    """

    view: View
    _totals: tuple[tuple[Cell, float], ...]

    @property
    def best(self) -> Cell:
        """The cell with the highest total, or the first of several that tie."""
        return max(self._totals, key=lambda hint: hint[1])[0]

    def to_dict(self) -> HintsData:
        """Return plain JSON data: the ``tile``, the ``best`` cell, and ``totals`` by cell name."""
        name = self.view.board.shape.name
        totals = {name(cell): total for cell, total in self._totals}
        return {"tile": str(self.view.tile), "best": name(self.best), "totals": totals}

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG of the tile and the board, with each cell's total and the best lit."""
        assert self.view.tile is not None, "hints are for a tile"
        tile = svg.stacked([svg.label("To place"), tile_picture(self.view.tile)])
        heading = svg.label("Expected final totals", 16, font_weight="bold")
        board = svg.stacked([heading, board_with_hints(self)])
        return svg.beside([tile, board]).to_svg(f"Hints: {self._advice()}", theme)

    def __getitem__(self, cell: Cell | str) -> float:
        try:
            return dict(self._totals)[self.view.board.shape.cell(cell)]
        except (HexpipesError, KeyError):
            raise KeyError(cell) from None

    def __iter__(self) -> Iterator[Cell]:
        return (cell for cell, _ in self._totals)

    def __len__(self) -> int:
        return len(self._totals)

    def __hash__(self) -> int:
        return hash(self._totals)

    def __str__(self) -> str:
        board = board_text(self.view.board, _notes(self))
        return f"{board}\nExpected final totals: {self._advice()}."

    def __repr__(self) -> str:
        return f"<Hints: {self._advice()}>"

    def _advice(self) -> str:
        name = self.view.board.shape.name(self.best)
        return f"{self.view.tile} is best on {name}, for {self[self.best]:.1f}"


def board_with_hints(hints: Hints, played: Cell | None = None) -> svg.Picture:
    """The board with the totals in their cells, the best lit, and any worse one that was played."""
    best = [cell for cell, total in hints.items() if total == hints[hints.best]]
    mistakes = [played] if played else []
    board, rules = hints.view.board, hints.view.rules
    awards, notes = own_awards(board, rules), _notes(hints)
    return board_picture(board, awards, rules=rules, lit_cells=best, notes=notes, mistakes=mistakes)


def _notes(hints: Hints) -> dict[Cell, str]:
    return {cell: f"{total:.1f}" for cell, total in hints.items()}
