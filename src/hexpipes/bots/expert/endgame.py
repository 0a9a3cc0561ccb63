"""The exact value of a position with few empty cells: expectimax, as dynamic programming on arrays.

A *gap* is one of the empty cells. For each set of filled gaps there is one array, with an axis
for each of them, that holds the value of every way to fill them with the kinds in the bag. With all
the gaps filled, those are final totals. An array with one gap less follows from the larger ones:
take the best gap for each kind that may come next, and then the mean over those kinds.
"""

from functools import lru_cache

import numpy as np

from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.model import (
    PREVIOUS,
    Flags,
    Floats,
    Integers,
    Positions,
    cell_columns,
    empty_cells,
)

#: In ascending order, which is also the order of an array's axes.
Gaps = tuple[int, ...]


def exact_value(evaluation: Evaluation, position: Positions) -> float:
    """The final total to expect from this one position, with perfect play."""
    return float(_Endgame(evaluation, position).values((), None))


class _Endgame:
    """Solves a position exactly. Each axis of its arrays runs over the kinds in the bag."""

    def __init__(self, evaluation: Evaluation, position: Positions) -> None:
        self._evaluation, self._model, self._position = evaluation, evaluation.model, position
        self._cells = np.flatnonzero(empty_cells(position))  # [gap]
        left = self._model.left(position)[0]
        self._kinds = np.flatnonzero(left)
        self._copies = tuple(left[self._kinds].tolist())
        self._known: dict[tuple[Gaps, int | None], Floats] = {}

        # For each number of draws, by the kinds drawn: whether the deal can give them in any order.
        self._reachable: list[Flags] = [np.ones((), bool)]
        # For each number of draws, by the next kind and then the kinds drawn: its chance.
        self._chances: list[Floats] = []
        for draws in range(len(self._cells)):
            self._chances.append(self._chances_after(draws))
            if draws + 1 < len(self._cells) or self._has_opaque_points:
                self._reachable.append(_in_any_order(self._chances[draws] > 0))

    def values(self, filled: Gaps, latest: int | None) -> Floats:
        """By the kinds in those gaps, the total to expect. ``latest`` was filled last."""
        open_gaps = [gap for gap in range(len(self._cells)) if gap not in filled]
        # Only a placement policy cares which tile came last, and not when one gap is left.
        is_free = self._model.is_free or len(open_gaps) <= 1
        key = filled, None if is_free else latest
        if key in self._known:
            return self._known[key]
        if open_gaps:
            options = [self._values_of_filling(gap, filled) for gap in open_gaps]
            if not is_free:
                is_legal = self._legal(filled, latest)[open_gaps]
                options = list(np.where(is_legal, options, np.min(options)))
            best = np.maximum.reduce(options)
            self._known[key] = (best * self._chances[len(filled)]).sum(axis=0)
        else:
            self._known[key] = self._final_totals()
        return self._known[key]

    @property
    def _has_opaque_points(self) -> bool:
        return bool(self._model.rules.board_rules or self._model.rules.table_rules)

    def _values_of_filling(self, gap: int, filled: Gaps) -> Floats:
        """By the kind that goes into the gap, and then by the kinds in the filled ones."""
        after = tuple(sorted((*filled, gap)))
        return np.moveaxis(self.values(after, gap), after.index(gap), 0)

    def _final_totals(self) -> Floats:
        gaps = tuple(range(len(self._cells)))
        kinds = [column[0] for column in cell_columns(self._position)]
        along_own_axis = np.ix_(*[self._kinds] * len(gaps))
        for cell, gap_kinds in zip(self._cells, along_own_axis, strict=True):
            kinds[cell] = gap_kinds
        totals = self._model.line_points(kinds)
        if self._has_opaque_points:
            full = self._positions(gaps, latest=max(gaps, default=None))  # any will do
            totals[self._reachable[len(gaps)]] += self._evaluation.beyond_lines(full)
        return totals

    def _positions(self, filled: Gaps, latest: int | None) -> Positions:
        """The position for each way to fill those gaps that the deal can reach."""
        ways = np.argwhere(self._reachable[len(filled)])
        positions = self._position.repeat(len(ways), axis=0)
        positions[:, self._cells[list(filled)]] = self._kinds[ways]
        if latest is not None:
            positions[:, PREVIOUS] = positions[:, self._cells[latest]]
        return positions

    def _chances_after(self, draws: int) -> Floats:
        """A deal need not cope with draws that it never gives, so after those all chances are 0."""
        bags, reachable = _bags_after(self._copies, draws), self._reachable[draws]
        if self._model.is_shuffled:
            return bags * (reachable / (sum(self._copies) - draws))
        left = np.zeros((np.count_nonzero(reachable), len(self._model.kinds)), int)
        left[:, self._kinds] = bags[:, reachable].T
        chances = np.zeros(bags.shape)
        chances[:, reachable] = self._model.chances(left)[:, self._kinds].T
        return chances

    def _legal(self, filled: Gaps, latest: int | None) -> Flags:
        """By gap, next kind and then the kinds in the filled gaps, whether it may go there."""
        positions, reachable = self._positions(filled, latest), self._reachable[len(filled)]
        coming = np.zeros((len(positions), len(self._model.kinds)), bool)
        coming[:, self._kinds] = self._chances[len(filled)][:, reachable].T > 0
        by_position = self._model.legal(positions, coming)[:, self._cells][:, :, self._kinds]
        legal = np.zeros((len(self._cells), len(self._kinds), *reachable.shape), bool)
        legal[:, :, reachable] = by_position.transpose(1, 2, 0)
        return legal


def _in_any_order(can_come_last: Flags) -> Flags:
    """[kind, kind, ...]: whether the deal can give those kinds in some order.

    The argument has the same axes, and says so for the orders in which the first axis comes last.
    """
    with_each_last = [np.moveaxis(can_come_last, 0, axis) for axis in range(can_come_last.ndim)]
    reachable: Flags = np.logical_or.reduce(with_each_last)
    return reachable


@lru_cache(maxsize=32)
def _bags_after(copies: tuple[int, ...], draws: int) -> Integers:
    """By kind, and then by the kinds of so many draws, the copies that are left."""
    kinds, *drawn = np.ix_(*[range(len(copies))] * (draws + 1))
    left = np.array(copies, np.int16)[kinds]
    for draw in drawn:
        left = left - (kinds == draw)
    return np.maximum(left, 0)
