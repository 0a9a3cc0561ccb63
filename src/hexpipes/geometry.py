"""Flat-topped hexagonal cells, and the shapes and lines that they make."""

import math
from collections.abc import Collection, Iterable, Iterator, Set
from enum import IntEnum
from functools import cached_property
from itertools import groupby
from string import digits

from attrs import field, frozen

from hexpipes._common.checks import at_most, whole_number
from hexpipes._common.drawable import print_repr
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError, RulesError

MAX_CELLS = 10_000
MAX_COORDINATE = 1_000_000

_ROOT_3 = math.sqrt(3)


class Axis(IntEnum):
    """A direction in which pipes and lines run: ``|``, ``/`` or ``\\``."""

    VERTICAL = 0
    RISING = 1
    FALLING = 2


#: The change in (q, r) from one cell of a line to the next.
STEPS = {Axis.VERTICAL: (0, 1), Axis.RISING: (1, -1), Axis.FALLING: (1, 0)}


def _coordinate(value: int) -> int:
    return whole_number(value, "a cell's coordinate", -MAX_COORDINATE, MAX_COORDINATE)


@frozen(order=True)
class Cell:
    """A flat-topped hexagon's position. A `Shape` gives it a name, such as ``"C3"``.

    Methods take either, and return cells. A name is not equal to its cell, so convert it with
    `Shape.cell` before you look for it among cells.

    Args:
        q: The column, which grows to the right.
        r: The place down the column. A step right with the same ``r`` goes half a cell down.

    Raises:
        RulesError: If either is not a whole number within ±1,000,000.

    >>> hp.STANDARD.shape.name(hp.Cell(0, 0))
    'C3'
    """

    q: int = field(converter=_coordinate)
    r: int = field(converter=_coordinate)

    def center(self, size: float = 1.0) -> tuple[float, float]:
        """Return the pixel ``(x, y)`` at the middle. ``Cell(0, 0)`` is at (0, 0), and y grows down.

        Args:
            size: The distance from a hexagon's middle to a corner.

        >>> hp.STANDARD.shape.cell("E2").center(size=40)
        (120.0, 0.0)
        """
        return 1.5 * size * self.q, _ROOT_3 * size * (self.r + self.q / 2)

    def corners(self, size: float = 1.0) -> tuple[tuple[float, float], ...]:
        """Return the six corners as pixels, clockwise from the right. ``size`` is as in `center`.

        >>> hp.Cell(0, 0).corners(size=40)[0]
        (40.0, 0.0)
        """
        x, y = self.center(size)
        angles = (corner * math.pi / 3 for corner in range(6))
        return tuple((x + size * math.cos(angle), y + size * math.sin(angle)) for angle in angles)

    def __repr__(self) -> str:
        return f"Cell({self.q}, {self.r})"


@frozen
class Line:
    """A straight run of cells from edge to edge. ``len(line)`` counts them.

    A rule's own `~LineRule.scored_lines` may have any cells, even ones that bend.

    Args:
        axis: The direction, which says which pipes must agree.
        cells: A tuple of `Cell` values. A shape lists them from the top or from the left.
    """

    axis: Axis
    cells: tuple[Cell, ...]

    def __len__(self) -> int:
        return len(self.cells)


@frozen(init=False, repr=False)
class Shape:
    """The cells of a board, without tiles. The standard one is ``Shape.hexagon(2)``.

    A cell's name is its column's letter, from the left as in a spreadsheet, and its place in that
    column, from the top. Wherever a method takes a cell, its name does as well. A shape has
    ``len``, ``in`` and iteration, and ``a | b`` joins two.

    Args:
        cells: From 1 to 10,000 `Cell` values or ``(q, r)`` pairs. They need not touch.

    Attributes:
        cells: The cells column by column, each from the top.
        lines: Every straight run from edge to edge, even of one cell: the vertical ones, then the
            rising, then the falling. A hole ends a line too.

    Raises:
        RulesError: If there are too few or too many cells, or one is not a cell.

    >>> triangle = hp.Shape([(0, 0), (0, 1), (1, 0)])
    >>> [triangle.name(cell) for cell in triangle], len(triangle.lines)
    (['A1', 'A2', 'B1'], 6)
    """

    cells: tuple[Cell, ...] = field(eq=False)
    lines: tuple[Line, ...] = field(eq=False)
    _coordinates: tuple[tuple[int, int], ...]
    _names: tuple[str, ...] = field(eq=False)
    _indexes: dict[object, int] = field(eq=False)  # by name and by (q, r)
    _lines_by_cell: tuple[tuple[Line, ...], ...] = field(eq=False)

    def __init__(self, cells: Iterable[Cell | tuple[int, int]]) -> None:
        ordered = tuple(sorted(set(map(as_cell, at_most(MAX_CELLS, cells, "cells")))))
        if not ordered:
            raise RulesError("a shape needs at least one cell")
        coordinates = tuple((cell.q, cell.r) for cell in ordered)
        names = tuple(_cell_names(ordered))
        indexes: dict[object, int] = {name: index for index, name in enumerate(names)}
        indexes |= {position: index for index, position in enumerate(coordinates)}
        lines = tuple(line for axis in Axis for line in _lines_along(axis, ordered))
        through: list[tuple[Line, ...]] = [()] * len(ordered)
        for line in lines:
            for cell in line.cells:
                through[indexes[cell.q, cell.r]] += (line,)
        self.__attrs_init__(ordered, lines, coordinates, names, indexes, tuple(through))

    @classmethod
    def hexagon(cls, radius: int) -> "Shape":
        """Return ``Cell(0, 0)`` with rings of cells around it.

        Args:
            radius: How many rings, from 0 to 57. The standard board has 2.

        Raises:
            RulesError: If the radius is not such a number.

        >>> [len(hp.Shape.hexagon(radius)) for radius in (1, 2, 3)]
        [7, 19, 37]
        """
        radius = whole_number(radius, "a hexagon's radius", 0)
        if (count := 3 * radius * (radius + 1) + 1) > MAX_CELLS:
            raise RulesError(
                f"a hexagon of radius {radius:,} has {count:,} cells; the limit is {MAX_CELLS:,}"
            )
        span = range(-radius, radius + 1)
        return cls(Cell(q, r) for q in span for r in span if abs(q + r) <= radius)

    def index(self, cell: Cell | str) -> int:
        """Return where a cell comes in `cells`, from 0. A name may be in either case.

        Raises:
            NotationError: If no cell has that name.
            RulesError: If a `Cell` is not in this shape.
        """
        index = self._find(cell)
        if index is None:
            error = NotationError if isinstance(cell, str) else RulesError
            raise error(f"{quoted(cell)} is not a cell of this board, {self._names_near(cell)}")
        return index

    def _names_near(self, cell: object) -> str:
        """The range of names in the column that was meant, or else on the whole board."""
        letters = cell.strip().upper().rstrip(digits) if isinstance(cell, str) else ""
        column = [name for name in self._names if name.rstrip(digits) == letters]
        if column:
            return f"whose column {letters} ends at {column[-1]}"
        return f"whose cells are named {self._names[0]} to {self._names[-1]}"

    def cell(self, name: Cell | str) -> Cell:
        """Return the cell with a name such as ``"C3"``. A wrong one raises as in `index`.

        >>> hp.STANDARD.shape.cell("A1")
        Cell(-2, 0)
        """
        return self.cells[self.index(name)]

    def name(self, cell: Cell | str) -> str:
        """Return a cell's name, such as ``"C3"``. A wrong cell raises as in `index`.

        >>> hp.STANDARD.shape.name(hp.Cell(-2, 0))
        'A1'
        """
        return self._names[self.index(cell)]

    def lines_through(self, cell: Cell | str) -> tuple[Line, ...]:
        """Return a cell's vertical, rising and falling line. An `Axis` is an index into them.

        >>> shape = hp.STANDARD.shape
        >>> print(*map(shape.name, shape.lines_through("A2")[hp.Axis.VERTICAL].cells))
        A1 A2 A3
        """
        return self._lines_by_cell[self.index(cell)]

    def neighbors(self, cell: Cell | str) -> tuple[Cell, ...]:
        """Return the cells of this shape that share an edge with a cell.

        >>> shape = hp.STANDARD.shape
        >>> print(*map(shape.name, shape.neighbors("A1")))
        A2 B1 B2
        """
        q, r = self._coordinates[self.index(cell)]
        around = (q - 1, r), (q - 1, r + 1), (q, r - 1), (q, r + 1), (q + 1, r - 1), (q + 1, r)
        return tuple([self.cells[self._indexes[key]] for key in around if key in self._indexes])

    @cached_property
    def _neighbor_indexes(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(map(self.index, self.neighbors(cell))) for cell in self.cells)

    def cell_at(self, x: float, y: float, size: float = 1.0) -> Cell | None:
        """Return the cell under a pixel, or ``None`` off the shape. It reverses `Cell.center`.

        Args:
            x: Pixels to the right of the middle of ``Cell(0, 0)``.
            y: Pixels below it.
            size: The distance from a hexagon's middle to a corner.

        Raises:
            RulesError: If ``size`` is not above 0.

        >>> shape = hp.STANDARD.shape
        >>> shape.name(shape.cell_at(110, 15, size=40))
        'E2'
        """
        if not size > 0:
            raise RulesError(f"the size of a hexagon must be above 0, not {quoted(size)}")
        q = x / (1.5 * size)
        r = y / (_ROOT_3 * size) - q / 2
        if not math.isfinite(q + r):
            return None
        # The nearest centre is a corner of the rhombus of centres around the point.
        corners = [(math.floor(q) + dq, math.floor(r) + dr) for dq in (0, 1) for dr in (0, 1)]
        nearest = min(corners, key=lambda corner: _squared_length(corner[0] - q, corner[1] - r))
        return self.cells[self._indexes[nearest]] if nearest in self._indexes else None

    def shifted(self, dq: int, dr: int) -> "Shape":
        """Return the shape with ``dq`` added to each cell's ``q``, and ``dr`` to its ``r``.

        >>> small = hp.Shape.hexagon(1)
        >>> len(small | small.shifted(4, -2))
        14
        """
        dq, dr = whole_number(dq, "a shift"), whole_number(dr, "a shift")
        return Shape(Cell(q + dq, r + dr) for q, r in self._coordinates)

    def __or__(self, other: "Shape") -> "Shape":
        """Return the shape with the cells of both, which need not touch. It names them afresh."""
        return Shape({*self.cells, *other.cells}) if isinstance(other, Shape) else NotImplemented

    def __contains__(self, cell: object) -> bool:
        return self._find(cell) is not None

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)

    def __repr__(self) -> str:
        radius = max(max(abs(q), abs(r), abs(q + r)) for q, r in self._coordinates)
        if len(self) == 3 * radius * (radius + 1) + 1:
            return f"Shape.hexagon({radius})"
        return f"Shape({list(self.cells)})"

    _repr_pretty_ = print_repr

    def __reduce__(self) -> tuple[object, ...]:
        return Shape, (self._coordinates,)

    def _find(self, cell: object) -> int | None:
        if isinstance(cell, Cell):
            return self._indexes.get((cell.q, cell.r))
        return self._indexes.get(cell.strip().upper()) if isinstance(cell, str) else None


def neighbor_indexes(shape: Shape) -> tuple[tuple[int, ...], ...]:
    """For each cell, where its neighbours come in the shape's cells."""
    return shape._neighbor_indexes


def line_along(shape: Shape, line: Line) -> Line | None:
    """The shape's own line that has all of that one's cells, or ``None`` if that one bends."""
    if not line.cells or line.cells[0] not in shape:
        return None
    own = shape.lines_through(line.cells[0])[line.axis]
    return own if own == line or set(line.cells) <= set(own.cells) else None


def row_of(cell: Cell) -> int:
    """How far down the cell lies, in half cells."""
    return 2 * cell.r + cell.q


def cells_in_words(shape: Shape, cells: Iterable[Cell | str]) -> str:
    """The cells' names, with a run down one column as its ends: ``A1 to A3 and C2``."""
    ordered = sorted(map(shape.cell, cells))
    runs = []
    for _, run in groupby(enumerate(ordered), key=lambda pair: (pair[1].q, pair[1].r - pair[0])):
        names = [shape.name(cell) for _, cell in run]
        runs += [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
    return listed(runs, MAX_CELLS)


def as_cell(value: object) -> Cell:
    """The cell, or the one with that pair of coordinates."""
    if isinstance(value, Cell):
        return value
    if isinstance(value, Collection) and not isinstance(value, str | Set) and len(value) == 2:
        return Cell(*value)
    raise RulesError(f"a shape is made of cells such as Cell(0, 1) or [0, 1], not {quoted(value)}")


def _squared_length(dq: float, dr: float) -> float:
    return dq * dq + dq * dr + dr * dr


def _cell_names(cells: tuple[Cell, ...]) -> Iterator[str]:
    for number, (_, column) in enumerate(groupby(cells, key=lambda cell: cell.q), 1):
        letters = ""
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        yield from (f"{letters}{place}" for place, _ in enumerate(column, 1))


def _lines_along(axis: Axis, cells: tuple[Cell, ...]) -> Iterator[Line]:
    dq, dr = STEPS[axis]
    cell_at = {(cell.q, cell.r): cell for cell in cells}
    starts = [(q, r) for q, r in cell_at if (q - dq, r - dr) not in cell_at]
    # Parallel lines go in order across the board: left to right, or top to bottom.
    for q, r in sorted(starts, key=lambda start: start[1] * dq + start[0] * abs(dr)):
        run = []
        while (q, r) in cell_at:
            run.append(cell_at[q, r])
            q, r = q + dq, r + dr
        yield Line(axis, tuple(run))
