"""Where a game's points came from: the start, the luck of the draws, and the mistakes."""

from math import fsum

from attrs import frozen

from hexpipes._common.checks import instance
from hexpipes._common.dealing import seat_of
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import aligned
from hexpipes.bots.expert.player import Expert, evaluation_for
from hexpipes.bots.expert.review_pictures import review_panel, review_picture
from hexpipes.bots.expert.reviewed_move import ReviewedMove, mistakes_among, move_data
from hexpipes.data import ReviewData
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.match import Match
from hexpipes.view import View


@frozen(repr=False)
class Review(Drawable):
    """A player's game, move by move, as `review` judges it.

    Its `total` is exactly ``start + luck - loss``. It prints as a table, in which `loss` is called
    *mistakes*, and draws itself in a notebook.

    Attributes:
        start: The total to expect before the first draw.
        moves: A `ReviewedMove` for each placement, in order.
        is_finished: Whether the total is final: the board is full and, under a table rule, so are
            the others.
        rivals: Under a table rule, what the other boards gave or took at the end. It counts as
            luck.
    """

    start: float
    moves: tuple[ReviewedMove, ...]
    is_finished: bool
    rivals: float = 0.0

    @property
    def luck(self) -> float:
        """What the draws gave or took. It also takes in the error of the hints, and `rivals`."""
        return fsum(move.luck for move in self.moves) + self.rivals

    @property
    def loss(self) -> float:
        """What the moves cost in all: for each, the best hint less that of the cell played."""
        return fsum(move.loss for move in self.moves)

    @property
    def total(self) -> float:
        """The final total, or the one to expect if the game is unfinished."""
        return self.moves[-1].expected + self.rivals if self.moves else self.start

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that lost at least 0.05 points, worst first."""
        return mistakes_among(self.moves)

    def to_dict(self) -> ReviewData:
        """Return the review as plain JSON data, in which ``mistakes`` lists the moves' numbers."""
        return {
            "start": self.start,
            "luck": self.luck,
            "loss": self.loss,
            "total": self.total,
            "is_finished": self.is_finished,
            "moves": [*map(move_data, self.moves)],
            "mistakes": [move.number for move in self.mistakes],
        }

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG chart of the expected total, above the worst moves on their boards."""
        summary = _summary(self)
        return review_picture(self.start, self.moves, summary).to_svg(f"Review: {summary}", theme)

    def __str__(self) -> str:
        heading = "move", "tile", "played", "best", "lost", "luck", "expected"
        mistakes = {move.number for move in self.mistakes}
        rows = [_row(move, move.number in mistakes) for move in self.moves]
        return f"{aligned([heading, *rows], '><<<>>>')}\n\n{_summary(self)}"

    def __repr__(self) -> str:
        return f"<Review: {_summary(self)}>"

    def _repr_html_(self) -> str:
        return review_html(self)


def _row(move: ReviewedMove, is_mistake: bool) -> tuple[object, ...]:
    name = move.hints.view.board.shape.name
    verdict = (name(move.best), f"{move.loss:.1f}") if is_mistake else ("", "")
    changes = f"{move.luck:+z.1f}", f"{move.expected:.1f}"
    return move.number, move.tile, name(move.cell), *verdict, *changes


def review_html(review: Review, theme: Theme | None = None) -> str:
    """The review in parts that wrap on a narrow page."""
    return review_panel(review.start, review.moves, _summary(review), theme)


def _summary(review: Review) -> str:
    """The sum in one line. Luck takes up the rounding, so that the printed parts add up."""
    start, loss, total = (round(part, 1) for part in (review.start, review.loss, review.total))
    luck = round(total - start + loss, 1)
    result = f"{total:g} points" if review.is_finished else f"{total:.1f} expected"
    return (
        f"{start:.1f} at the start {'-' if luck < 0 else '+'} {abs(luck):.1f} luck "
        f"- {loss:.1f} mistakes = {result}"
    )


def review(game: Game, player: str | None = None, *, expert: Expert | None = None) -> Review:
    """Judge each of a player's moves so far, and split the total into start, luck and mistakes.

    Args:
        game: A game, finished or not. A board is not enough, since the order of the moves matters.
        player: The player's name. A solo game needs none.
        expert: The judge, by default ``Expert()``. For other rules than it knows, pass one from
            `Expert.learn`.

    Raises:
        UnsupportedRuleError: If the expert does not know the game's rules.
        RulesError: If ``game`` is a match. Review each of its rounds.

    >>> from hexpipes.bots import review
    >>> game = hp.Game.new(called=True).call("974").place("C3").call("123").place("A1")
    >>> worst = review(game).mistakes[0]
    >>> worst.number, game.rules.shape.name(worst.best), round(worst.loss)
    (2, 'B1', 5)
    """
    if isinstance(game, Match):
        raise RulesError("a review is of one game", remedy="pass each of the match's rounds")
    rules = instance(game, Game, "the game to review").rules
    expert = Expert() if expert is None else instance(expert, Expert, "the expert")
    evaluation_for(expert, rules, game.players)
    board, previous, moves = rules.first_board, None, []
    start = expected = expert.expected(board, rules)
    for number, (cell, tile) in enumerate(game.moves(player), 1):
        hints = expert.hints(View(board, tile, rules, previous))
        moves.append(ReviewedMove(number, tile, cell, hints, hints[hints.best] - expected))
        board, previous, expected = board.place(cell, tile), tile, hints[cell]
    if not rules.table_rules:
        return Review(start, tuple(moves), is_finished=board.is_full)
    if not game.is_over:
        return Review(start, tuple(moves), is_finished=False)
    name = game.players[seat_of(player, game.players)]
    from_rivals = float(game.scores()[name].total) - expected
    return Review(start, tuple(moves), is_finished=True, rivals=from_rivals)
