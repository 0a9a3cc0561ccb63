"""One move of a review."""

from collections.abc import Iterable

from attrs import frozen

from hexpipes.bots.expert.hints import Hints
from hexpipes.data import ReviewedMoveData
from hexpipes.geometry import Cell
from hexpipes.tiles import Tile

# A smaller loss would print as 0.0.
_LEAST_MISTAKE = 0.05


@frozen
class ReviewedMove:
    """One placement of a `Review`, and what the draw and the choice did to the expected total.

    Attributes:
        number: The move's place in the game, from 1.
        tile: The tile that was drawn.
        cell: The cell that was played.
        hints: What each legal cell was worth.
        luck: What the draw gave or took: the best hint now, less the total to expect before it.
    """

    number: int
    tile: Tile
    cell: Cell
    hints: Hints
    luck: float

    @property
    def best(self) -> Cell:
        """The cell with the best hint: the one played, if none was better."""
        return self.hints.best if self.loss else self.cell

    @property
    def loss(self) -> float:
        """The best hint, less the hint of the cell played."""
        return self.hints[self.hints.best] - self.expected

    @property
    def expected(self) -> float:
        """The final total to expect after this move."""
        return self.hints[self.cell]


def mistakes_among(moves: Iterable[ReviewedMove]) -> tuple[ReviewedMove, ...]:
    """The moves that lost points, worst first."""
    costly = [move for move in moves if move.loss >= _LEAST_MISTAKE]
    return tuple(sorted(costly, key=lambda move: move.loss, reverse=True))


def move_data(move: ReviewedMove) -> ReviewedMoveData:
    """The move as plain JSON data."""
    name = move.hints.view.board.shape.name
    return {
        "number": move.number,
        "tile": str(move.tile),
        "cell": name(move.cell),
        "best": name(move.best),
        "luck": move.luck,
        "loss": move.loss,
        "expected": move.expected,
        "hints": move.hints.to_dict(),
    }
