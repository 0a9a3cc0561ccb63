"""Finding the lines of a board whose tiles agree."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, Protocol

from hexpipes._common.rule import ByIdentity, frozen_key
from hexpipes._common.wording import quoted
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.geometry import Axis, Line, Shape
from hexpipes.scoring.award import Award, whole_points
from hexpipes.tiles import BLANK, WILD, Tile, face_of

_Picker = Callable[[Sequence[Any]], Sequence[Any]]

_NO_TILE = object()
_NO_KEYS = (_NO_TILE,) * len(Axis)


class LineQuestions(Protocol):
    """What the scorer asks of a line rule."""

    def key(self, tile: Tile, axis: Axis, /) -> Hashable: ...
    def points(self, line: Line, key: Any, /) -> int: ...
    def award_label(self, line: Line, key: Any, /) -> str: ...
    def scored_lines(self, shape: Shape, /) -> Sequence[Line]: ...


def checked_key(rule: LineQuestions, tile: Tile, axis: Axis) -> Hashable:
    """The rule's key for the tile, once it is seen to be hashable."""
    key = rule.key(tile, axis)
    try:
        hash(key)
    except TypeError:
        raise RulesError(f"{rule!r}.key must be hashable, not {quoted(key)}") from None
    return key


def line_points(rule: LineQuestions, line: Line, key: Hashable) -> int:
    """What a line with that key pays. A blank agrees with nothing, so the rule is not asked."""
    return 0 if key is BLANK else whole_points(rule.points(line, key))


class LineScorer:
    """One line rule on one shape.

    People tune a rule between two scores, so it is asked anew what each agreeing line pays. Only a
    frozen rule's keys are remembered from one board to the next.
    """

    def __init__(self, rule: LineQuestions, shape: Shape) -> None:
        lines = rule.scored_lines(shape)
        indexes = [[shape.index(cell) for cell in line.cells] for line in lines]
        covered = sorted({index for along in indexes for index in along})
        first_key = {index: len(Axis) * place for place, index in enumerate(covered)}
        self._rule = rule
        self._is_frozen = frozen_key(rule) is not None
        self._pick_tiles = _picker(covered)
        self._keys_by_face: dict[Hashable, tuple[Hashable, ...]] = {}
        self._has_seen_wild = False
        #: For each line: what picks its keys, its length, the line, and its last award by key.
        self._lines: list[tuple[_Picker, int, Line, dict[Hashable, Award]]] = [
            (_picker([first_key[i] + line.axis for i in along]), len(along), line, {})
            for line, along in zip(lines, indexes, strict=True)
        ]

    def __call__(self, board: Board) -> list[Award]:
        """The awards for the board's complete lines."""
        known = self._keys_by_face.get
        keys: list[Hashable] = []
        for tile in self._pick_tiles(board.contents):
            keys += _NO_KEYS if tile is None else known(face_of(tile)) or self._ask_keys(tile)
        awards = []
        for pick_keys, length, line, made in self._lines:
            along = pick_keys(keys)
            key = along[0]
            if along.count(key) != length:
                if not self._has_seen_wild or len(others := set(along) - {WILD}) != 1:
                    continue
                (key,) = others
            if key is _NO_TILE or not (points := line_points(self._rule, line, key)):
                continue
            award = made.get(key)
            if award is None or award.points != points:
                label = self._rule.award_label(line, key)
                award = made[key] = Award(label, points, line.cells, line, key, self._rule)
            awards.append(award)
        return awards

    def _ask_keys(self, tile: Tile) -> tuple[Hashable, ...]:
        keys = tuple(checked_key(self._rule, tile, axis) for axis in Axis)
        self._has_seen_wild |= WILD in keys
        if self._is_frozen:
            self._keys_by_face[face_of(tile)] = keys
        return keys


def line_scorer(rule: LineQuestions, shape: Shape) -> LineScorer:
    """A scorer that is ready for the shape. Equal frozen rules share one."""
    return _recent_scorer(ByIdentity(frozen_key(rule) or id(rule), rule), shape)


@lru_cache(maxsize=64)
def _recent_scorer(same: ByIdentity[LineQuestions], shape: Shape) -> LineScorer:
    return LineScorer(same.value, shape)


def _picker(indexes: Sequence[int]) -> _Picker:
    """A fast function from a sequence to its items at those indexes."""
    if len(indexes) > 1:
        return itemgetter(*indexes)
    return lambda items: [items[index] for index in indexes]
