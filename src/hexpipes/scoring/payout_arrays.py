"""Payouts as NumPy arrays, for the engines in the extras. The core never imports this."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hexpipes.scoring.payouts import Payouts

#: Fills the short rows of a padded array.
PADDING: Final = -1


class PayoutArrays(NamedTuple):
    """The paying lines of several `Payouts`, numbered in order. Each `Payouts` is a *group*."""

    #: [group, tile]: the tile's key, or ``WILD_KEY``.
    keys: NDArray[np.int64]
    #: [line]: its group.
    groups: NDArray[np.int64]
    #: [line, key]: what the full line pays. ``WILD_KEY`` is -1, so it finds the last column.
    points: NDArray[Any]
    #: The lines' cells, end to end: those of line n are ``cells[starts[n] : starts[n + 1]]``.
    cells: NDArray[np.int64]
    starts: NDArray[np.int64]
    #: [cell, slot]: the lines through the cell, and then `PADDING`.
    cell_lines: NDArray[np.int64]


def payout_arrays(
    groups: Sequence[Payouts], cell_count: int, points_type: DTypeLike = np.int64
) -> PayoutArrays:
    """The arrays for payouts that all speak of the same tiles and of that many cells."""
    lines = [line for group in groups for line in group.lines]
    line_groups = [number for number, group in enumerate(groups) for _ in group.lines]
    key_count = max((max(group.keys) + 1 for group in groups), default=0)
    points = np.zeros((len(lines), key_count + 1), points_type)
    cell_lines: list[list[int]] = [[] for _ in range(cell_count)]
    for number, line in enumerate(lines):
        for key, paid in line.points.items():
            points[number, key] = paid
        for cell in line.cells:
            cell_lines[cell].append(number)
    return PayoutArrays(
        keys=np.array([group.keys for group in groups], np.int64, ndmin=2),
        groups=np.array(line_groups, np.int64),
        points=points,
        cells=np.array([cell for line in lines for cell in line.cells], np.int64),
        starts=np.cumsum([0, *(len(line.cells) for line in lines)], dtype=np.int64),
        cell_lines=padded(cell_lines),
    )


def padded(rows: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """The rows as one array, at least one column wide, with `PADDING` after each short row."""
    width = max([1, *map(len, rows)])
    array = np.full((len(rows), width), PADDING, np.int64)
    for number, row in enumerate(rows):
        array[number, : len(row)] = row
    return array
