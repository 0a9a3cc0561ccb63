"""The learned network as the search's evaluation."""

from math import comb, perm

import numpy as np

from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.learned.files import Learned
from hexpipes.bots.expert.learned.layout import layout_of
from hexpipes.bots.expert.learned.network import network_values
from hexpipes.bots.expert.model import Floats, Model, Positions, empty_count
from hexpipes.errors import NotationError

# What one step of the search may take. All these times are estimates, so that play is repeatable.
_STEP_SECONDS = 0.026
# A game so small that it is solved from its start in this time is always solved.
_SMALL_GAME_SECONDS = 1.0
_SECONDS_PER_NODE = 1.7e-7
_NODES_IN_A_BATCH = 16_000


class LearnedEvaluation(Evaluation):
    """For the rules that it was learned for. It searches as far as its time for a move allows."""

    def __init__(self, learned: Learned, model: Model) -> None:
        self._learned, self.model = learned, model
        self._layout = layout_of(model, learned.unit)
        if (
            len(learned.weights) != self._layout.offsets.rows
            or learned.biases.shape[1] != model.rules.turns + 1
        ):
            raise NotationError("this expert's weights do not fit its rules; learn it again")
        self.margins = tuple(learned.unit * share for share in (0.12, 0.04, 0.015))
        self._nodes = len(self._layout.groups) + model.cells
        self._seconds = _SECONDS_PER_NODE * self._nodes * (2.4 if self._layout.is_opaque else 1)
        self._is_small = self._exact_seconds(model.start[None]) <= _SMALL_GAME_SECONDS

    def values(self, positions: Positions) -> Floats:
        if not (empty_count(positions) or self.model.rules.table_rules):
            return self.model.line_points([*positions.T[:-1]]) + self.model.board_points(positions)
        size = max(1, _NODES_IN_A_BATCH // self._nodes)
        batches = (positions[at : at + size] for at in range(0, len(positions), size))
        found = [
            network_values(self._layout, self._learned.weights, batch, self.model.left(batch))
            for batch in batches
        ]
        return np.concatenate(found, dtype=float) * self._learned.unit + self._learned.level

    def beyond_lines(self, full: Positions) -> Floats:
        if not self.model.rules.table_rules:
            return super().beyond_lines(full)
        # A view shows no rival's board, so what the table will pay stays an estimate.
        return self.values(full) - self.model.line_points([*full.T[:-1]])

    def bias(self, empty: int, is_hint: bool) -> float:
        return float(self._learned.biases[int(is_hint), empty])

    def most_rivals(self, position: Positions, draws: int, depth: int) -> int:
        costs, empty = self._learned.costs, empty_count(position)
        kinds = np.count_nonzero(self.model.left(position))
        seconds = sum(
            kinds**draw * (costs.chances + kinds * (costs.legal + (empty - draw) * self._seconds))
            for draw in range(min(draws, empty))
        )
        if draws >= empty:
            seconds += kinds**empty * costs.board
        return int(_STEP_SECONDS * 8 ** max(depth - 3, 0) / seconds)

    def can_solve(self, position: Positions, count: int, draws: int, depth: int) -> bool:
        budget = _STEP_SECONDS * (0.5 if draws else 1.2)
        return self._is_small or count * self._exact_seconds(position) <= budget

    def _exact_seconds(self, position: Positions) -> float:
        costs, empty, left = self._learned.costs, empty_count(position), self.model.left(position)
        kinds = int(np.count_nonzero(left))

        def ways(draws: int) -> float:
            return float(min(kinds**draws, perm(int(left.sum()), draws)))

        board = self._seconds if self.model.rules.table_rules else costs.board
        arrays = 5e-4 + empty * (1e-5 * 2**empty + 6e-9 * float(kinds + 1) ** empty)
        asked = sum(
            costs.legal * comb(empty, n) * max(n, 1) * ways(n + 1) * (n < empty - 1)
            + costs.chances * min(comb(kinds + n - 1, n), comb(int(left.sum()), n))
            for n in range(empty)
        )
        return float(arrays + asked + board * ways(empty))
