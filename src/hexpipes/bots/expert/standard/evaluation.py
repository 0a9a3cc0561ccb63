"""The graph network as the search's evaluation."""

import numpy as np

from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.model import (
    Flags,
    Floats,
    Integers,
    Model,
    Positions,
    empty_cells,
    empty_count,
    placed,
)
from hexpipes.bots.expert.standard.network import NumpyNetwork
from hexpipes.bots.expert.standard.positions import CELLS, DEAD, LINES, TILES, encoded
from hexpipes.rules import STANDARD

# A reply is worth valuing if the network scores it this close to the tile's best, and this high.
_MARGIN, _MOST_REPLIES = 2.5, 3
# With this many empty cells, the last draw of a deep search takes longest and changes the least.
_OPENING = 15


class StandardEvaluation(Evaluation):
    """For the standard game alone. Its network also scores moves, which spares valuing most."""

    model = Model(STANDARD)
    margins = (1.0, 0.5, 0.2)

    def __init__(self, network: NumpyNetwork) -> None:
        self._network = network

    def values(self, positions: Positions) -> Floats:
        states, points = encoded(positions[:, :-1])
        is_alive = (states[:, :LINES] != DEAD).any(axis=1)
        values = points.astype(float)
        if is_alive.any():
            values[is_alive] += np.maximum(self._network.values(states[is_alive]), 0)
        return values

    def first_values(self, position: Positions, kind: int, cells: Integers, depth: int) -> Floats:
        if depth or (encoded(position[:, :-1])[0][:, :LINES] == DEAD).all():
            return super().first_values(position, kind, cells, depth)
        scores = self._scores(position)[0, cells, kind].astype(float)
        best = scores.argmax(keepdims=True)
        values: Floats = scores + float(
            self.values(placed(position, kind, cells[best]))[0] - scores.max()
        )
        return values

    def promising(self, positions: Positions, legal: Flags) -> Flags:
        scores = self._scores(positions)
        ranked = np.sort(scores, axis=1)
        least = np.maximum(ranked[:, -1] - _MARGIN, ranked[:, -_MOST_REPLIES])
        moves: Flags = legal & (scores >= least[:, None])
        return moves

    def most_rivals(self, position: Positions, draws: int, depth: int) -> int:
        return 0 if draws == depth - 1 > 1 and empty_count(position) >= _OPENING else CELLS

    def can_solve(self, position: Positions, count: int, draws: int, depth: int) -> bool:
        # With five cells empty, solving is quicker than looking two draws ahead.
        return empty_count(position) <= (5 if draws > 1 else 4 if depth else 3)

    def _scores(self, positions: Positions) -> Floats:
        """By position, cell and tile. Only differences between one tile's scores mean anything."""
        scores = np.full((len(positions), CELLS, TILES), -np.inf, np.float32)
        scores[empty_cells(positions)] = self._network.evaluate(encoded(positions[:, :-1])[0])[1]
        return scores
