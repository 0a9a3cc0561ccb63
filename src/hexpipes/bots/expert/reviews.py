"""Where a game's points came from: the start, the luck of the draws, and the mistakes."""

from math import fsum

from attrs import frozen

from hexpipes._common.checks import instance
from hexpipes._common.dealing import seat_of
from hexpipes._common.drawable import Drawable
from hexpipes._common.wording import aligned
from hexpipes.bots.expert.hints import Hints
from hexpipes.bots.expert.pictures import review_html, review_picture
from hexpipes.bots.expert.player import Expert, evaluation_for
from hexpipes.data import ReviewData, ReviewedMoveData
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.geometry import Cell
from hexpipes.match import Match
from hexpipes.tiles import Tile
from hexpipes.view import View

# A smaller loss would print as 0.0.
_LEAST_MISTAKE = 0.05


@frozen
class ReviewedMove:
    """One placement, and what the draw and the choice did to the expected total."""

    #: Counting from 1.
    number: int
    tile: Tile
    #: The cell that was played.
    cell: Cell
    #: What each legal cell was worth.
    hints: Hints
    #: The best hint now, less the hint of the cell played before.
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


@frozen(repr=False)
class Review(Drawable):
    """A player's game, move by move. Its `total` is ``start + luck - loss``."""

    #: The total to expect before the first draw.
    start: float
    moves: tuple[ReviewedMove, ...]
    #: Whether the board is full.
    is_finished: bool
    #: Under a table rule, what the other boards gave or took at the end. It counts as luck.
    rivals: float = 0.0

    @property
    def luck(self) -> float:
        """What the draws gave or took."""
        return fsum(move.luck for move in self.moves) + self.rivals

    @property
    def loss(self) -> float:
        """What the mistakes cost."""
        return fsum(move.loss for move in self.moves)

    @property
    def total(self) -> float:
        """The final total, or the one to expect if the game is unfinished."""
        return self.moves[-1].expected + self.rivals if self.moves else self.start

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that lost at least 0.05 points, worst first."""
        costly = [move for move in self.moves if move.loss >= _LEAST_MISTAKE]
        return tuple(sorted(costly, key=lambda move: move.loss, reverse=True))

    def to_dict(self) -> ReviewData:
        """The review as plain JSON data."""
        return {
            "start": self.start,
            "luck": self.luck,
            "loss": self.loss,
            "total": self.total,
            "is_finished": self.is_finished,
            "moves": [*map(_move_data, self.moves)],
            "mistakes": [move.number for move in self.mistakes],
        }

    def to_svg(self) -> str:
        """A chart of the expected total, above the worst moves on their boards."""
        return review_picture(self, summary(self)).to_svg(f"Review: {summary(self)}")

    def __str__(self) -> str:
        heading = "move", "tile", "played", "best", "lost", "luck", "expected"
        mistakes = {move.number for move in self.mistakes}
        rows = [_row(move, move.number in mistakes) for move in self.moves]
        return f"{aligned([heading, *rows], '><<<>>>')}\n\n{summary(self)}"

    def __repr__(self) -> str:
        return f"<Review: {summary(self)}>"

    def _repr_html_(self) -> str:
        return review_html(self, summary(self))


def _move_data(move: ReviewedMove) -> ReviewedMoveData:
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


def _row(move: ReviewedMove, is_mistake: bool) -> tuple[object, ...]:
    name = move.hints.view.board.shape.name
    verdict = (name(move.best), f"{move.loss:.1f}") if is_mistake else ("", "")
    changes = f"{move.luck:+z.1f}", f"{move.expected:.1f}"
    return move.number, move.tile, name(move.cell), *verdict, *changes


def summary(review: Review) -> str:
    """The sum in one line. Luck takes up the rounding, so that the printed parts add up."""
    start, loss, total = (round(part, 1) for part in (review.start, review.loss, review.total))
    luck = round(total - start + loss, 1)
    result = f"{total:g} points" if review.is_finished else f"{total:.1f} expected"
    return (
        f"{start:.1f} at the start {'-' if luck < 0 else '+'} {abs(luck):.1f} luck "
        f"- {loss:.1f} mistakes = {result}"
    )


def review(game: Game, player: str | None = None, *, expert: Expert | None = None) -> Review:
    """Judge each of the player's moves so far, by the hints of ``expert`` or the default one."""
    if isinstance(game, Match):
        raise RulesError("a review is of one game; pass each of the match's rounds")
    rules = instance(game, Game, "the game to review").rules
    expert = Expert() if expert is None else instance(expert, Expert, "the expert")
    evaluation_for(expert, rules, len(game.players))
    board, previous, moves = rules.first_board, None, []
    start = expected = expert.expected(board, rules)
    for number, (cell, tile) in enumerate(game.moves(player), 1):
        hints = expert.hints(View(board, tile, rules, previous))
        moves.append(ReviewedMove(number, tile, cell, hints, hints[hints.best] - expected))
        board, previous, expected = board.place(cell, tile), tile, hints[cell]
    rivals = 0.0
    if rules.table_rules and game.is_over:
        rivals = float(game.scores()[game.players[seat_of(player, game.players)]].total) - expected
    return Review(
        start, tuple(moves), board.is_full and (game.is_over or not rules.table_rules), rivals
    )
