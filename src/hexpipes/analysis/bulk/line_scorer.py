"""Bulk scoring for boards and tile sets of any size: scan each line until two tiles disagree."""

from collections.abc import Sequence

import numpy as np

from hexpipes._common.compiled import Array, kernel
from hexpipes.analysis.arrays import copy_counts, first_faulty
from hexpipes.rules import Rules
from hexpipes.scoring.payout_arrays import payout_arrays
from hexpipes.scoring.payouts import WILD_KEY, Payouts

# The key of an empty cell, and of a line whose tiles disagree.
_NO_KEY = -2


class LineByLineScorer:
    """Adds the line rules' points for rows of ``int32`` whose range has been checked."""

    index_type = np.int32

    def __init__(self, groups: Sequence[Payouts], rules: Rules) -> None:
        self._groups = [payout_arrays([group], rules.turns) for group in groups]
        self._kinds, self._stock = copy_counts(rules.tiles)

    def __call__(self, rows: Array, totals: Array) -> int:
        """Add each row's points to its total. Gives what `first_faulty` does."""
        for group in self._groups:
            keys = np.append(group.keys[0], _NO_KEY)  # an empty cell, -1, finds the last
            _add_group(rows, keys, group.cells, group.starts, group.points, totals)
        return first_faulty(rows, np.arange(len(rows)), self._kinds, self._stock)


@kernel
def _add_group(
    rows: Array, keys: Array, cells: Array, starts: Array, points: Array, totals: Array
) -> None:
    """``keys`` is by tile, and ``cells``, ``starts`` and ``points`` are as in `PayoutArrays`."""
    for row in range(len(rows)):
        for line in range(len(points)):
            shared_key = WILD_KEY
            for place in range(starts[line], starts[line + 1]):
                key = keys[rows[row, cells[place]]]
                if shared_key == WILD_KEY:
                    shared_key = key
                elif key != shared_key and key != WILD_KEY:
                    shared_key = _NO_KEY
                    break
            if shared_key != _NO_KEY:
                totals[row] += points[line, shared_key]
