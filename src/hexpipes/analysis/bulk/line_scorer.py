"""Bulk scoring for boards and tile sets of any size, a line at a time."""

from collections.abc import Sequence

import numpy as np

from hexpipes._common.compiled import Array, kernel
from hexpipes.analysis.arrays import copy_counts, first_faulty
from hexpipes.analysis.families import Family
from hexpipes.rules import Rules
from hexpipes.scoring.payouts import WILD_KEY

_NO_TILE = -2


class LineByLineScorer:
    """Adds the line rules' points for rows of ``int32`` whose range has been checked."""

    index_type = np.int32

    def __init__(self, families: Sequence[Family], rules: Rules) -> None:
        self._families = [_arrays(family) for family in families]
        self._kinds, self._stock = copy_counts(rules.tiles)

    def __call__(self, rows: Array, totals: Array) -> int:
        """The first faulty row, or -1."""
        for keys, cells, ends, points in self._families:
            _add_family(rows, keys, cells, ends, points, totals)
        return first_faulty(rows, np.arange(len(rows)), self._kinds, self._stock)


def _arrays(family: Family) -> tuple[Array, Array, Array, Array]:
    # In both arrays the index -1 finds the last entry: no tile, and the wild key.
    keys = np.array([*family.keys, _NO_TILE])
    points = np.zeros((len(family.lines), max(family.keys) + 2), np.int64)
    for row, line in zip(points, family.lines, strict=True):
        row[list(line.points)] = list(line.points.values())
    cells = np.concatenate([line.cells for line in family.lines])
    return keys, cells, np.cumsum([len(line.cells) for line in family.lines]), points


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
