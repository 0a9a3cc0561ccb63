"""The exact value of a position with few empty cells, by expectimax on whole arrays.

An array with one axis for each empty cell holds the total of every way to fill them. Taking the
best cell for each tile, and the mean over the tiles, removes one axis at a time.
"""

from functools import lru_cache

import numpy as np

from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.model import Flags, Floats, Integers, Positions, empty_cells

Slots = tuple[int, ...]


def exact_value(evaluation: Evaluation, position: Positions) -> float:
    """The final total to expect from this one position, with perfect play."""
    return float(_Endgame(evaluation, position).values((), None))


class _Endgame:
    """A *slot* is one of the empty cells. Arrays have an axis of kinds for each filled slot."""

    def __init__(self, evaluation: Evaluation, position: Positions) -> None:
        self._evaluation, self._model, self._position = evaluation, evaluation.model, position
        self._cells = np.flatnonzero(empty_cells(position))
        self._left = self._model.left(position)[0]
        self._kinds = np.flatnonzero(self._left)
        self._copies = tuple(self._left[self._kinds].tolist())
        self._known: dict[tuple[Slots, int | None], Floats] = {}
        self._chances = [self._chances_after(count) for count in range(len(self._cells))]

    def values(self, filled: Slots, last: int | None) -> Floats:
        """The totals to expect with those slots filled, of which ``last`` was the latest."""
        open_slots = [slot for slot in range(len(self._cells)) if slot not in filled]
        is_free = self._model.is_free or len(open_slots) <= 1
        key = filled, None if is_free else last
        if key not in self._known and not open_slots:
            self._known[key] = self._totals()
        elif key not in self._known:
            options = []
            for slot in open_slots:
                after = tuple(sorted((*filled, slot)))
                options.append(np.moveaxis(self.values(after, slot), after.index(slot), 0))
            if not is_free:
                options = [
                    *np.where(self._legal(filled, last)[open_slots], options, np.min(options))
                ]
            best = np.maximum.reduce(options)
            self._known[key] = (best * self._chances[len(filled)]).sum(axis=0)
        return self._known[key]

    def _totals(self) -> Floats:
        kinds = list(self._position[0, :-1])
        for cell, axis in zip(self._cells, np.ix_(*[self._kinds] * len(self._cells)), strict=True):
            kinds[cell] = axis
        totals, rules = self._model.line_points(kinds), self._model.rules
        if rules.board_rules or rules.table_rules:
            possible, full = self._fillings(tuple(range(len(self._cells))), None)
            totals[possible] += self._evaluation.beyond_lines(full)
        return totals

    def _fillings(self, filled: Slots, last: int | None) -> tuple[Flags, Positions]:
        """Which ways to fill those slots the bag allows, and the position for each of them."""
        possible = _bags(self._copies, len(filled))[1]
        ways = np.argwhere(possible)
        positions = self._position.repeat(len(ways), axis=0)
        positions[:, self._cells[list(filled)]] = self._kinds[ways]
        if last is not None:
            positions[:, -1] = positions[:, self._cells[last]]
        return possible, positions

    def _chances_after(self, count: int) -> Floats:
        """By the next kind and then by the kinds of that many draws, the next one's chance."""
        bags, possible = _bags(self._copies, count)
        if self._model.is_shuffled:
            return bags / (sum(self._copies) - count)
        left = np.zeros((np.count_nonzero(possible), len(self._left)), int)
        left[:, self._kinds] = bags[:, possible].T
        chances = np.zeros(bags.shape)
        chances[:, possible] = self._model.chances(left)[:, self._kinds].T
        return chances

    def _legal(self, filled: Slots, last: int | None) -> Flags:
        """By slot, next kind and then the filled slots' kinds, whether it may go there."""
        possible, positions = self._fillings(filled, last)
        found = self._model.legal(positions, self._model.left(positions) > 0)
        legal = np.zeros((len(self._cells), len(self._kinds), *possible.shape), bool)
        legal[:, :, possible] = found[:, self._cells][:, :, self._kinds].transpose(1, 2, 0)
        return legal


@lru_cache(maxsize=32)
def _bags(copies: tuple[int, ...], draws: int) -> tuple[Integers, Flags]:
    """By kind and then by those draws, the copies left; and which draws the bag can give at all."""
    kinds, *drawn = np.ix_(*[range(len(copies))] * (draws + 1))
    left = np.array(copies, np.int16)[kinds]
    for draw in drawn:
        left = left - (kinds == draw)
    return np.maximum(left, 0), np.asarray((left >= 0).all(axis=0))
