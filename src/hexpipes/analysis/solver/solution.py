"""What the solver gives back."""

from typing import SupportsIndex, overload

from attrs import frozen

from hexpipes._common.drawable import Drawable
from hexpipes._common.extras import install_command, is_installed
from hexpipes._common.theme import Theme
from hexpipes._common.wording import counted
from hexpipes.board import Board
from hexpipes.deal import is_shuffle
from hexpipes.placement import Free
from hexpipes.render import html, svg
from hexpipes.render.boards import board_picture
from hexpipes.render.results import score_picture, with_warnings
from hexpipes.results import Score, score
from hexpipes.rules import Rules

_MOST_BOARDS_DRAWN = 24
_SMALL_SCALE = 0.55


@frozen(repr=False)
class Solution(Drawable):
    """The best board that `best_board` found. It draws itself in a notebook.

    Attributes:
        board: The board.
        total: Its total: a whole number, unless a board rule pays fractions.
        bound: A total that no arrangement exceeds, or ``None`` under a board rule.
        rules: The variant.
    """

    board: Board
    total: int
    bound: int | None
    rules: Rules

    @property
    def proven(self) -> bool:
        """Whether no arrangement scores more than `total`."""
        return self.total == self.bound

    @property
    def score(self) -> Score:
        """The board's `~hexpipes.Score`, with each award."""
        return score(self.board, self.rules)

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences that say if the total is unproven, or ignores a placement policy or a deal."""
        notes = []
        if self.bound is None:
            notes.append("Not proven: under a board rule, a better board may exist.")
        elif not self.proven:
            notes.append(
                f"Not proven in time: the best total is between {self.total} and {self.bound}."
            )
            if not is_installed("numba", "ortools"):
                notes.append(f"For faster engines, run: {install_command('analysis')}")
        if self.rules.placement != Free():
            notes.append(f"Tiles were arranged freely, ignoring {self.rules.placement!r}.")
        if not is_shuffle(self.rules.deal):
            notes.append(f"Any tiles could be chosen, ignoring {self.rules.deal!r}.")
        return tuple(notes)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG of the board with its winning lines lit, and any `notes`."""
        picture = score_picture(self.score, "Best possible" if self.proven else "Best found")
        return with_warnings(picture, self.notes).to_svg(f"Best board {self.board}", theme)

    def __repr__(self) -> str:
        return " ".join([f"<Solution {self.total}: {self.board}", *self.notes]) + ">"


class Boards(list[Board], Drawable):
    """The list of boards that `best_boards` returns. It and its slices draw themselves."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> Board: ...
    @overload
    def __getitem__(self, index: slice) -> "Boards": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Board | Boards":
        if isinstance(index, slice):
            return Boards(super().__getitem__(index))
        return super().__getitem__(index)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG with a small picture of each of the first 24 boards."""
        pictures = [
            board_picture(board).scaled(_SMALL_SCALE) for board in self[:_MOST_BOARDS_DRAWN]
        ]
        heading = svg.label(self._heading(), size=16)
        return svg.stacked([heading, svg.grid(pictures, per_row=4, gap=0)]).to_svg("Boards", theme)

    def _repr_html_(self) -> str:
        shown = (html.small_image(board_picture(b), str(b)) for b in self[:_MOST_BOARDS_DRAWN])
        return svg.element("p", self._heading()) + html.panel(*shown)

    def _heading(self) -> str:
        shown = f"The first {_MOST_BOARDS_DRAWN} of " if len(self) > _MOST_BOARDS_DRAWN else ""
        return f"{shown}{counted(len(self), 'board')}"
