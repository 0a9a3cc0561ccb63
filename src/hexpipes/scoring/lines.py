"""Finding the lines of a board whose tiles agree."""

from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, Protocol

from hexpipes._common.checks import instance
from hexpipes._common.rule import ByIdentity, frozen_key
from hexpipes._common.wording import quoted
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.geometry import Axis, Line, Shape
from hexpipes.scoring.award import Award, whole_points
from hexpipes.tiles import BLANK, WILD, Tile


class LineQuestions(Protocol):
    """What the scorer asks of a line rule."""

    def key(self, tile: Tile, axis: Axis, /) -> Hashable: ...
    def points(self, line: Line, key: Any, /) -> int: ...
    def award_label(self, line: Line, key: Any, /) -> str: ...
    def scored_lines(self, shape: Shape, /) -> Sequence[Line]: ...


#: Only the digests of saved games set this. See ``saved/fingerprints.py``.
before_lines: ContextVar[Callable[[LineQuestions, Board], None] | None] = ContextVar(
    "before_lines", default=None
)


def checked_key(rule: LineQuestions, tile: Tile, axis: Axis) -> Hashable:
    """The rule's key for the tile, once it is seen to be hashable."""
    key = rule.key(tile, axis)
    try:
        hash(key)
    except TypeError:
        raise _unhashable(rule, key) from None
    return key


def checked_lines(rule: LineQuestions, shape: Shape) -> list[Line]:
    """The lines that the rule scores, once they are seen to be lines."""
    what = f"each of the scored_lines of {type(rule).__name__}"
    return [instance(line, Line, what) for line in rule.scored_lines(shape)]


def line_points(rule: LineQuestions, line: Line, key: Hashable) -> int:
    """What a line with that key pays. A blank agrees with nothing, so the rule is not asked."""
    return 0 if key is BLANK else whole_points(rule.points(line, key))


class LineScorer:
    """One line rule on one shape.

    People tune a rule between two scores, so every key and every line's points are asked anew.
    """

    def __init__(self, rule: LineQuestions, shape: Shape) -> None:
        self._rule = rule
        #: For each line: its cells' indexes, its axis, itself, and its last award for each key.
        self._lines: list[tuple[list[int], Axis, Line, dict[Hashable, Award]]] = [
            ([shape.index(cell) for cell in line.cells], line.axis, line, {})
            for line in checked_lines(rule, shape)
        ]

    def __call__(self, board: Board) -> list[Award]:
        """The awards for the board's complete lines."""
        if ask := before_lines.get():
            ask(self._rule, board)
        contents, key_of, awards = board.contents, self._rule.key, []
        for indexes, axis, line, made in self._lines:
            agreed: Hashable = WILD
            for index in indexes:
                tile = contents[index]
                if tile is None:
                    break
                key = key_of(tile, axis)
                if agreed is WILD:
                    agreed = key
                elif key != agreed and key is not WILD:
                    break
            else:
                if award := self._award(line, agreed, made):
                    awards.append(award)
        return awards

    def _award(self, line: Line, key: Hashable, made: dict[Hashable, Award]) -> Award | None:
        """What the line wins. Making an award is slow, so one is used again while it is right."""
        rule = self._rule
        try:
            award = made.get(key)
        except TypeError:
            raise _unhashable(rule, key) from None
        if not (points := line_points(rule, line, key)):
            return None
        if award is None or award.points != points:
            label = rule.award_label(line, key)
            award = made[key] = Award(label, points, line.cells, line, key, rule)
        return award


def line_scorer(rule: LineQuestions, shape: Shape) -> LineScorer:
    """A scorer that is ready for the shape. Equal frozen rules share one."""
    return _recent_scorer(ByIdentity(frozen_key(rule) or id(rule), rule), shape)


@lru_cache(maxsize=64)
def _recent_scorer(same: ByIdentity[LineQuestions], shape: Shape) -> LineScorer:
    return LineScorer(same.value, shape)


def _unhashable(rule: LineQuestions, key: object) -> RulesError:
    return RulesError(f"{rule!r}.key must be hashable, not {quoted(key)}")
