"""The three kinds of scoring rule, and the rules that ``+``, ``*`` and ``on`` make of them."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import evolve, frozen

from hexpipes._common.checks import at_most, instance, whole_number
from hexpipes._common.rule import Rule
from hexpipes._common.wording import listed, quoted
from hexpipes.board import Board
from hexpipes.errors import HexpipesError, RulesError
from hexpipes.geometry import MAX_CELLS, Axis, Cell, Line, Shape, cells_in_words
from hexpipes.scoring.award import Award, checked_awards, whole_points
from hexpipes.scoring.lines import line_scorer
from hexpipes.scoring.progress import LineProgress, line_progress
from hexpipes.tiles import Tile

Cells = tuple[Cell | str, ...]

_MOST_REGIONS = 50


class Scoring(Rule):
    """Any scoring rule. To write one, subclass `LineRule`, `BoardRule` or `TableRule`."""

    __slots__ = ()

    @property
    def parts(self) -> tuple["Scoring", ...]:
        """The line, board and table rules that were added up, or this one alone."""
        return (self,)

    def marked_cells(self, shape: Shape) -> Mapping[Any, str]:
        """A few characters for pictures to show on some cells, by cell or by name."""
        return {}

    def on(self, cells: Iterable[Cell | str]) -> "Scoring":
        """The rule applied to those cells as if they were the whole board.

        Lines end at the edge of those cells, so some may be one cell long.
        """
        chosen = at_most(MAX_CELLS, cells, "cells")
        if not chosen or not all(isinstance(cell, Cell | str) for cell in chosen):
            raise RulesError(f"a rule applies to one or more cells or names, not {quoted(cells)}")
        ordered = tuple(sorted(set(chosen), key=repr))
        return summed(adjusted(part, regions=(ordered,)) for part in self.parts)

    def __add__(self, other: "Scoring") -> "Scoring":
        """The awards of both rules."""
        if not isinstance(other, Scoring | type):
            return NotImplemented
        return summed((self, instance(other, Scoring, "the rule")))

    def __mul__(self, factor: int) -> "Scoring":
        """Every award multiplied by a whole number."""
        if not isinstance(factor, int | Integral):
            return NotImplemented
        return summed(adjusted(part, factor=int(factor)) for part in self.parts)

    def __rmul__(self, factor: int) -> "Scoring":
        return self.__mul__(factor)


KindT = TypeVar("KindT", bound=Scoring)


class OneKind(Scoring, Generic[KindT]):
    """Tells type checkers that ``*`` and ``on`` keep a rule's kind."""

    __slots__ = ()

    if TYPE_CHECKING:

        def on(self, cells: Iterable[Cell | str]) -> KindT: ...
        def __mul__(self, factor: int) -> KindT: ...
        def __rmul__(self, factor: int) -> KindT: ...


class LineRule(OneKind["LineRule"]):
    """Pays for each complete line whose tiles agree. Write `key` and `points`."""

    __slots__ = ()

    @abstractmethod
    def key(self, tile: Tile, axis: Axis) -> Hashable:
        """What the tiles of a line along that axis must agree on.

        `WILD` agrees with every key, and `BLANK` with none.
        """

    @abstractmethod
    def points(self, line: Line, key: Any) -> int:
        """What the line pays when it agrees on the key, which is `WILD` if all its keys are."""

    def award_label(self, line: Line, key: Any) -> str:
        """What the score calls that award."""
        return f"{type(self).__name__} {key}, {line.axis.name.lower()}"

    def scored_lines(self, shape: Shape) -> Sequence[Line]:
        """The lines that the rule looks at: all of the shape's, unless `on` has narrowed it."""
        return shape.lines

    def awards(self, board: Board) -> tuple[Award, ...]:
        """An award for each line that pays, for other rules to build on.

        A subclass that overrides this is scored by it, and counts as a board rule from then on.
        """
        return tuple(line_scorer(self, instance(board, Board, "the board").shape)(board))

    def progress(self, board: Board) -> tuple[LineProgress, ...]:
        """How each of the `scored_lines` stands. It looks at the board, not at the tiles left."""
        lines = self.scored_lines(instance(board, Board, "the board").shape)
        return tuple(line_progress(self, board, line) for line in lines)


class BoardRule(OneKind["BoardRule"]):
    """Pays for anything on one board. Write `awards`."""

    __slots__ = ()

    @abstractmethod
    def awards(self, board: Board) -> Iterable[Award]:
        """The board's awards. The board may be unfinished."""


class TableRule(OneKind["TableRule"]):
    """Pays by comparing the players' boards. Write `awards`."""

    __slots__ = ()

    @property
    def min_players(self) -> int:
        """The fewest players for whom the rule makes sense."""
        return 1

    @abstractmethod
    def awards(self, boards: Mapping[str, Board]) -> Mapping[str, Iterable[Award]]:
        """The awards of each player who has any."""


def kind_of(rule: Scoring) -> type[LineRule | BoardRule | TableRule]:
    """How one part of a scoring is scored. Nothing else may decide this by ``isinstance``."""
    kinds = [kind for kind in (LineRule, BoardRule, TableRule) if isinstance(rule, kind)]
    if len(kinds) != 1:
        raise RulesError(
            f"{rule!r} must be a subclass of exactly one of LineRule, BoardRule and TableRule",
            remedy="join rules of different kinds with +",
        )
    has_own_awards = isinstance(rule, LineRule) and type(rule).awards is not LineRule.awards
    return BoardRule if has_own_awards else kinds[0]


def board_awards(rule: BoardRule, board: Board) -> tuple[Award, ...]:
    """A board rule's awards, checked."""
    return checked_awards(rule.awards(board), board.shape, rule)


def table_awards(rule: TableRule, boards: Mapping[str, Board]) -> dict[str, tuple[Award, ...]]:
    """A table rule's awards, checked, for every player."""
    return awards_by_player(rule, rule.awards(dict(boards)), boards)


def awards_by_player(
    rule: object, awards: Mapping[str, Iterable[Award]], boards: Mapping[str, Board]
) -> dict[str, tuple[Award, ...]]:
    """What a user's rule gave, once it is seen to be awards for those players."""
    if not isinstance(awards, Mapping) or not awards.keys() <= boards.keys():
        raise RulesError(f"{rule!r} must map players' names to awards, not {quoted(awards)}")
    return {
        name: checked_awards(awards.get(name, ()), board.shape, rule)
        for name, board in boards.items()
    }


@frozen(eq=False, repr=False)
class Sum(Scoring):
    """What ``a + b`` gives."""

    _parts: tuple[Scoring, ...]

    @property
    def parts(self) -> tuple[Scoring, ...]:
        return self._parts

    @property
    def needs_symbols(self) -> bool:
        return any(part.needs_symbols for part in self._parts)

    def describe(self) -> str:
        return " ".join(part.describe() for part in self._parts)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self._parts))


def summed(rules: Iterable[Scoring]) -> Scoring:
    """The rules added up, as one flat sum."""
    parts = tuple(part for rule in rules for part in rule.parts)
    return parts[0] if len(parts) == 1 else Sum(parts)


@frozen(eq=False, repr=False)
class Adjusted(Scoring, Generic[KindT]):
    """What ``factor * rule.on(cells)`` gives. Each subclass keeps the rule's kind."""

    rule: KindT
    factor: int
    #: The cells of each ``on``. The rule applies where they all overlap.
    regions: tuple[Cells, ...]

    @property
    def needs_symbols(self) -> bool:
        return self.rule.needs_symbols

    def __repr__(self) -> str:
        text = repr(self.rule) + "".join(f".on({list(cells)})" for cells in self.regions)
        return text if self.factor == 1 else f"{self.factor} * {text}"

    def describe(self, shape: Shape | None = None) -> str:
        """With the shape, cells that were given by their coordinates have their names."""
        sentences = [self.rule.describe()]
        if self.regions:
            given = ", if among ".join(listed(cells, MAX_CELLS) for cells in self.regions)
            where = cells_in_words(shape, self.region(shape)) if shape else given
            sentences.append(
                f"This looks only at {where}, as a board of its own: lines run three ways and end "
                "at its edge, even after one cell."
            )
        if self.factor != 1:
            sign = ", and taken off the total" if self.factor < 0 else ""
            sentences.append(f"These points are multiplied by {abs(self.factor)}{sign}.")
        return " ".join(sentences)

    def region(self, shape: Shape) -> Shape:
        """The part of the shape that the rule applies to."""
        if not self.regions:
            return shape
        try:
            return _overlap(shape, self.regions)
        except HexpipesError as error:
            raise RulesError(
                f"the rule {quoted(self)} does not fit: {error.problem}", remedy=error.remedy
            ) from None

    def marked_cells(self, shape: Shape) -> Mapping[Any, str]:
        region = self.region(shape)
        # A rule for most of the board singles out no cell.
        mark = "+" if self.factor == 1 else f"{self.factor:+}×"
        own = dict.fromkeys(region, mark) if 2 * len(region) <= len(shape) else {}
        return own | {region.cell(c): text for c, text in self.rule.marked_cells(region).items()}

    def _cropped(self, board: Board) -> Board:
        region = self.region(board.shape)
        return Board(region, [board[cell] for cell in region])

    def _relabelled(self, label: str) -> str:
        return label if self.factor == 1 else f"{label}, × {self.factor}"

    def _multiplied(self, awards: Iterable[Award]) -> list[Award]:
        return [
            evolve(award, label=self._relabelled(award.label), points=self.factor * award.points)
            for award in awards
        ]


@lru_cache(maxsize=64)
def _overlap(shape: Shape, regions: tuple[Cells, ...]) -> Shape:
    return Shape(set.intersection(*({*map(shape.cell, cells)} for cells in regions)))


@frozen(eq=False, repr=False)
class AdjustedLineRule(Adjusted[LineRule], LineRule):
    def key(self, tile: Tile, axis: Axis) -> Hashable:
        return self.rule.key(tile, axis)

    def points(self, line: Line, key: Any) -> int:
        return self.factor * whole_points(self.rule.points(line, key))

    def award_label(self, line: Line, key: Any) -> str:
        return self._relabelled(self.rule.award_label(line, key))

    def scored_lines(self, shape: Shape) -> Sequence[Line]:
        return self.rule.scored_lines(self.region(shape))


@frozen(eq=False, repr=False)
class AdjustedBoardRule(Adjusted[BoardRule], BoardRule):
    def awards(self, board: Board) -> list[Award]:
        return self._multiplied(board_awards(self.rule, self._cropped(board)))


@frozen(eq=False, repr=False)
class AdjustedTableRule(Adjusted[TableRule], TableRule):
    @property
    def min_players(self) -> int:
        return self.rule.min_players

    def awards(self, boards: Mapping[str, Board]) -> dict[str, list[Award]]:
        cropped = {name: self._cropped(board) for name, board in boards.items()}
        awards = table_awards(self.rule, cropped)
        return {name: self._multiplied(won) for name, won in awards.items()}


def adjusted(rule: Scoring, factor: int = 1, regions: tuple[Cells, ...] = ()) -> Scoring:
    """One line, board or table rule, multiplied and narrowed."""
    if isinstance(rule, Adjusted):
        rule, factor, regions = rule.rule, factor * rule.factor, rule.regions + regions
    at_most(_MOST_REGIONS, regions, "uses of on() in one rule")
    factor = whole_number(factor, "a rule's factor")
    if factor == 1 and not regions:
        return rule
    return _ADJUSTED[kind_of(rule)](rule, factor, regions)


_ADJUSTED: dict[type, type[Adjusted[Any]]] = {
    LineRule: AdjustedLineRule,
    BoardRule: AdjustedBoardRule,
    TableRule: AdjustedTableRule,
}
