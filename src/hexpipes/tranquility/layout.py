"""Where the cells lie, and in what order their Islands must ascend."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import Self

from attrs import field, frozen

from hexpipes._common.checks import at_most, instance, whole_number
from hexpipes._common.wording import counted, quoted
from hexpipes.errors import RulesError
from hexpipes.tranquility.cards import ISLANDS

MAX_CELLS = len(ISLANDS)

_COLUMNS = [first + letter for first in ("", *ascii_uppercase) for letter in ascii_uppercase][
    :MAX_CELLS
]
_CELL_NAME = re.compile(r"([A-Z]{1,2})([1-9][0-9]?)")


def cell_name(value: str) -> str:
    """A cell's name, checked and in capitals."""
    match = _CELL_NAME.fullmatch(value.upper()) if isinstance(value, str) else None
    if not match or match[1] not in _COLUMNS or int(match[2]) > MAX_CELLS:
        raise RulesError(
            f"{quoted(value)} is not a cell",
            remedy=f"a cell is a column from A to {_COLUMNS[-1]} "
            f"and a row from 1 to {MAX_CELLS}, such as C2",
        )
    return match[0]


def as_cells(values: Iterable[str]) -> tuple[str, ...]:
    """The names of some cells, checked."""
    return tuple(map(cell_name, at_most(MAX_CELLS, values, "cells")))


def _column_and_row(cell: str) -> tuple[int, int]:
    letters = cell.rstrip("0123456789")
    return _COLUMNS.index(letters), int(cell.removeprefix(letters)) - 1


def _cells_in_rows(lengths: Iterable[int]) -> list[str]:
    rows = [
        whole_number(length, "the length of a row", 1, MAX_CELLS)
        for length in at_most(MAX_CELLS, lengths, "rows")
    ]
    return [
        f"{_COLUMNS[(max(rows) - length) // 2 + step]}{row}"
        for row, length in enumerate(rows, start=1)
        for step in range(length)
    ]


def _as_stage(value: int) -> int:
    return whole_number(value, "a route's stage", 0, MAX_CELLS)


@frozen
class Route:
    """A sequence of cells whose Islands must ascend.

    Args:
        cells: Names such as ``"C2"``, from the lowest Island to the highest. The letter is the
            column from the left, and the number is the row from the bottom.
        free: Whether placing next to another Island costs nothing.
        stage: The route opens when every route of a lower stage is full.

    Raises:
        RulesError: If there is no cell, or a name is not a cell's.
    """

    cells: tuple[str, ...] = field(converter=as_cells)
    free: bool = field(default=False, kw_only=True)
    stage: int = field(default=0, converter=_as_stage, kw_only=True)

    def __attrs_post_init__(self) -> None:
        instance(self.free, bool, "free")
        if not self.cells:
            raise RulesError("a route needs at least one cell")


def _as_routes(values: Iterable[Route]) -> tuple[Route, ...]:
    routes = at_most(MAX_CELLS, values, "routes")
    return tuple(instance(route, Route, "each route") for route in routes)


@frozen(repr=False)
class Layout:
    """The cells to fill, as one or more routes. Every mode takes a layout as its first argument.

    Args:
        routes: Each cell lies on exactly one `Route`.
        centered: Whether pictures centre each row, even if that takes half a cell.

    Attributes:
        cells: Every cell's name, route by route.
        rows: The names row by row, from the bottom left.

    Raises:
        RulesError: If there is no route, a cell is named twice, or there are over 80 cells.

    >>> posts = [tq.Route(["A1", "A2"], free=True), tq.Route(["C1", "C2"], free=True)]
    >>> tq.Layout([*posts, tq.Route(["A3", "B3", "C3"], stage=1)]).rows
    (('A1', 'C1'), ('A2', 'C2'), ('A3', 'B3', 'C3'))
    """

    routes: tuple[Route, ...] = field(converter=_as_routes)
    centered: bool = field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        instance(self.centered, bool, "centered")
        if not self.routes:
            raise RulesError("a layout needs at least one route")
        cell, uses = Counter(as_cells(self.cells)).most_common(1)[0]
        if uses > 1:
            raise RulesError(f"{cell} is in the layout {uses} times", remedy="name each cell once")

    @classmethod
    def grid(cls, columns: int, rows: int) -> Self:
        """Return a rectangle that is one route: the bottom row from the left, then the next.

        Raises:
            RulesError: If it would have no cell, or more than 80.

        >>> tq.Layout.grid(3, 2).cells
        ('A1', 'B1', 'C1', 'A2', 'B2', 'C2')
        """
        height = whole_number(rows, "the number of rows", 1, MAX_CELLS)
        return cls([Route(_cells_in_rows([columns] * height))])

    @classmethod
    def pyramid(cls, rows: Iterable[int]) -> Self:
        """Return centred rows that are one route.

        Args:
            rows: The length of each row, from the bottom up.

        Raises:
            RulesError: If a row is empty, or there would be no cell or more than 80.

        >>> tq.Layout.pyramid([3, 1]).rows
        (('A1', 'B1', 'C1'), ('B2',))
        """
        return cls([Route(_cells_in_rows(rows))], centered=True)

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """Every cell, route by route."""
        return tuple(cell for route in self.routes for cell in route.cells)

    @cached_property
    def indexes(self) -> Mapping[str, int]:
        """Each cell's place in `cells`."""
        return {cell: index for index, cell in enumerate(self.cells)}

    @cached_property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The cells row by row, from the bottom left."""
        rows: dict[int, list[str]] = {}
        for cell in sorted(self.cells, key=_column_and_row):
            rows.setdefault(_column_and_row(cell)[1], []).append(cell)
        return tuple(tuple(rows[row]) for row in sorted(rows))

    def positions(self) -> dict[str, tuple[float, int]]:
        """Return where to draw each cell: how many cells to the right, and how many up.

        >>> tq.Layout.pyramid([2, 1]).positions()
        {'A1': (-0.5, 0), 'B1': (0.5, 0), 'A2': (0.0, 1)}
        """
        positions: dict[str, tuple[float, int]] = {}
        for row in self.rows:
            spots = [_column_and_row(cell) for cell in row]
            middle = (spots[0][0] + spots[-1][0]) / 2 if self.centered else 0
            positions |= {cell: (x - middle, y) for cell, (x, y) in zip(row, spots, strict=True)}
        return positions

    def __repr__(self) -> str:
        cells, routes = counted(len(self.cells), "cell"), counted(len(self.routes), "route")
        return f"<Layout of {cells} on {routes}>"
