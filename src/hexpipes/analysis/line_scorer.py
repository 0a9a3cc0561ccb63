"""Bulk scoring for boards and tile sets of any size, a line at a time."""

from collections.abc import Sequence

import numpy as np

from hexpipes.analysis.compiled import Array, copy_counts, is_overdrawn, kernel
from hexpipes.analysis.goals import WILD_KEY, Family
from hexpipes.rules import Rules

_NO_TILE = -2


class LineByLineScorer:
    """Adds the line rules' points for rows of ``int32`` whose range has been checked."""

    index_type = np.int32

    def __init__(self, families: Sequence[Family], rules: Rules) -> None:
        self._families = [_tables(family) for family in families]
        self._kinds, self._stock = copy_counts(rules.tiles)

    def __call__(self, rows: Array, totals: Array) -> int:
        """The first faulty row, or -1."""
        for keys, cells, ends, points in self._families:
            _add_family(rows, keys, cells, ends, points, totals)
        return first_overdrawn(rows, self._kinds, self._stock.copy())


def _tables(family: Family) -> tuple[Array, Array, Array, Array]:
    # In both tables the index -1 finds the last entry: no tile, and the wild key.
    keys = np.array([*family.keys, _NO_TILE])
    points = np.zeros((len(family.goals), max(family.keys) + 2), np.int64)
    for row, goal in zip(points, family.goals, strict=True):
        row[list(goal.points)] = list(goal.points.values())
    cells = np.concatenate([goal.cells for goal in family.goals])
    return keys, cells, np.cumsum([len(goal.cells) for goal in family.goals]), points


@kernel
def first_overdrawn(rows: Array, kinds: Array, stock: Array) -> int:
    """The first row that uses a tile more often than the set holds it, or -1."""
    for row in range(len(rows)):
        if is_overdrawn(rows[row], kinds, stock):
            return row
    return -1


@kernel
def _add_family(
    rows: Array, keys: Array, cells: Array, ends: Array, points: Array, totals: Array
) -> None:
    for row in range(len(rows)):
        start = 0
        for line, end in enumerate(ends):
            agreed = WILD_KEY
            for place in range(start, end):
                key = keys[rows[row, cells[place]]]
                if agreed == WILD_KEY:
                    agreed = key
                elif key != agreed and key != WILD_KEY:
                    agreed = _NO_TILE
                    break
            if agreed != _NO_TILE:
                totals[row] += points[line, agreed]
            start = end
