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
    """The base of scoring rules. To write one, subclass `LineRule`, `BoardRule` or `TableRule`.

    Rules add up with ``+``, are multiplied by a whole number with ``*``, and are narrowed with
    `on`. Two rules of one class are equal if their attributes are. Set ``needs_symbols = True`` in
    a class that reads ``tile.symbol``, and tiles without one are refused.

    >>> hp.Pipes() + -2 * hp.Rays()
    Pipes(wild=0) + -2 * Rays(sun=7, moon=6)
    """

    __slots__ = ()

    @property
    def parts(self) -> tuple["Scoring", ...]:
        """The line, board and table rules that were added up, or this one alone."""
        return (self,)

    def marked_cells(self, shape: Shape) -> Mapping[Any, str]:
        """Return a few characters for pictures to show on some cells, by cell or by name.

        Override it to show players which cells matter, as in ``return {"C3": "+20"}``.
        """
        return {}

    def on(self, cells: Iterable[Cell | str]) -> "Scoring":
        """Return the rule applied to those cells, as if they were the whole board.

        Lines end at the edge of those cells, and run in all three directions, so some may be one
        cell long. To pay more for a line of the real board, override `LineRule.points` instead. A
        board rule is handed a board of only those cells, which names them afresh from ``A1``; a
        `Cell` stays the same. After a second ``on``, the rule scores the cells in both lists.

        Args:
            cells: Cells or their names, or a `Shape`. `Rules` checks that the board has them.

        Raises:
            RulesError: If there is no cell.

        >>> rules = hp.Rules(scoring=hp.Pipes().on(["C3"]))
        >>> hp.score(hp.Board.parse("C3=974"), rules).total  # three lines of one tile
        20
        """
        chosen = at_most(MAX_CELLS, cells, "cells")
        if not chosen or not all(isinstance(cell, Cell | str) for cell in chosen):
            raise RulesError(f"a rule applies to one or more cells or names, not {quoted(cells)}")
        ordered = tuple(sorted(set(chosen), key=repr))
        return summed(adjusted(part, regions=(ordered,)) for part in self.parts)

    def __add__(self, other: "Scoring") -> "Scoring":
        """Return a rule that gives the awards of both."""
        if not isinstance(other, Scoring | type):
            return NotImplemented
        return summed((self, instance(other, Scoring, "the rule")))

    def __mul__(self, factor: int) -> "Scoring":
        """Return the rule with each award multiplied. A negative factor makes a penalty."""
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
    """A rule that pays for each full line whose tiles agree. Write `key` and `points`.

    Prefer it to a `BoardRule` where it will do, since only then can a best board be proven.

    >>> class SameParity(hp.LineRule):
    ...     'A line of all odd or all even numbers scores 2 for each tile.'
    ...     def key(self, tile, axis):
    ...         pipe = tile.pipes[axis]
    ...         return pipe % 2 if isinstance(pipe, int) else pipe  # wild or blank
    ...     def points(self, line, key):
    ...         return 2 * len(line.cells)
    >>> hp.score(hp.Board.parse("A1=974 A2=528 A3=163"), hp.Rules(scoring=SameParity())).total
    6
    """

    __slots__ = ()

    @abstractmethod
    def key(self, tile: Tile, axis: Axis) -> Hashable:
        """Return what the tiles of a line along that axis must agree on.

        It may be any hashable value, such as ``tile.pipes[axis]``. `WILD` agrees with every key,
        and `BLANK` with none.
        """

    @abstractmethod
    def points(self, line: Line, key: Any) -> int:
        """Return the whole number that a full line pays when its tiles agree. 0 gives no award.

        Args:
            line: Its ``cells`` and its ``axis``.
            key: What the tiles agree on. It is `WILD` only if every tile's key is.
        """

    def award_label(self, line: Line, key: Any) -> str:
        """Return what a score calls the award for that line and key."""
        return f"{type(self).__name__} {key}, {line.axis.name.lower()}"

    def scored_lines(self, shape: Shape) -> Sequence[Line]:
        """Return the lines that the rule looks at, which by default are all of the shape's.

        Override it to score others, such as ``Line(Axis.VERTICAL, (cell, other_cell))``. The axis
        says which pipes must agree, and the cells may bend, as in a ring. A picture outlines such
        a line, and a study lists it after the straight ones.
        """
        return shape.lines

    def awards(self, board: Board) -> tuple[Award, ...]:
        """Return an award for each line that pays, for other rules to build on.

        A subclass that overrides this is scored by it, and counts as a board rule from then on.
        """
        return tuple(line_scorer(self, instance(board, Board, "the board").shape)(board))

    def progress(self, board: Board) -> tuple[LineProgress, ...]:
        """Return how each of the `scored_lines` stands, whichever tiles are left.

        >>> first, *_ = hp.Pipes().progress(hp.Board.parse("A1=974 A2=928"))
        >>> str(first.state), first.points, len(first.missing)
        ('open', 27, 1)
        """
        lines = self.scored_lines(instance(board, Board, "the board").shape)
        return tuple(line_progress(self, board, line) for line in lines)


class BoardRule(OneKind["BoardRule"]):
    """A rule that pays for anything on one board. Write `awards`.

    >>> class MiddleNine(hp.BoardRule):
    ...     'A vertical 9 on C3 scores 20.'
    ...     def awards(self, board):
    ...         if board["C3"] and board["C3"].vertical == 9:
    ...             yield hp.Award("a 9 in the middle", 20, ["C3"])
    >>> hp.score(hp.Board.parse("C3=974"), hp.Rules(scoring=hp.Pipes() + MiddleNine())).total
    20
    """

    __slots__ = ()

    @abstractmethod
    def awards(self, board: Board) -> Iterable[Award]:
        """Return or yield an `Award` for each thing that pays.

        The board may be unfinished, and an empty cell holds ``None``.
        """


class TableRule(OneKind["TableRule"]):
    """A rule that pays by comparing the players' boards. Write `awards`.

    It is scored by `score_table` or in a game, since `score` has only one board.

    >>> class MostTiles(hp.TableRule):
    ...     'Whoever has placed the most tiles scores 5.'
    ...     def awards(self, boards):
    ...         most = max(len(board.tiles) for board in boards.values())
    ...         leaders = [name for name in boards if len(boards[name].tiles) == most]
    ...         return {name: [hp.Award("most tiles", 5, [])] for name in leaders}
    >>> game = hp.Game.new(hp.Rules(scoring=MostTiles()), ["Ann", "Bo"]).place("C3", "Bo")
    >>> game.scores().winners
    ('Bo',)
    """

    __slots__ = ()

    @property
    def min_players(self) -> int:
        """The fewest players for whom the rule makes sense."""
        return 1

    @abstractmethod
    def awards(self, boards: Mapping[str, Board]) -> Mapping[str, Iterable[Award]]:
        """Return the awards by name, for each player who has any. Boards may be unfinished."""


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
