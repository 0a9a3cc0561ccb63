"""The graph network as the search's evaluation."""

import numpy as np

from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.model import (
    Flags,
    Floats,
    Integers,
    Model,
    Positions,
    contents,
    empty_cells,
    empty_count,
    placed,
)
from hexpipes.bots.expert.standard.encoding import (
    CELLS,
    DEAD,
    LINES,
    TILES,
    Encoded,
    encoded,
    mask_of,
)
from hexpipes.bots.expert.standard.network import NumpyNetwork
from hexpipes.rules import STANDARD

# A reply is worth valuing if its score is this close to the tile's best, and among so many best.
_REPLY_MARGIN, _MOST_REPLIES = 2.5, 3
# With this many empty cells, the last draw of a deep search takes longest and changes the least.
_OPENING = 15
# The sizes of the endgame's largest array, which is the tiles in the bag to the power of the empty
# cells. With nothing gone, the bag holds 8 tiles more than there are empty cells.
_TINY_ENDGAME, _SMALL_ENDGAME, _LARGE_ENDGAME = 11**3, 12**4, 13**5


class StandardEvaluation(Evaluation):
    """Values standard positions with the large network, whose scores of moves prune the search."""

    model = Model(STANDARD)
    margins = (1.0, 0.5, 0.2)

    def __init__(self, network: NumpyNetwork) -> None:
        self._network = network

    def values(self, positions: Positions) -> Floats:
        boards, points = self._encoded(positions)
        values, is_alive = points.astype(float), _has_live_line(boards)
        if is_alive.any():
            values[is_alive] += np.maximum(self._network.values(boards[is_alive]), 0)
        return values

    def first_values(self, position: Positions, kind: int, cells: Integers, depth: int) -> Floats:
        if depth or not _has_live_line(self._encoded(position)[0]).any():
            return super().first_values(position, kind, cells, depth)
        # At depth 0 the scores rank the cells, and only the best one is valued, to give the level.
        scores = self._scores(position)[0, cells, kind].astype(float)
        (best_value,) = self.values(placed(position, kind, cells[[scores.argmax()]]))
        values: Floats = scores + float(best_value - scores.max())
        return values

    def move_scores(self, positions: Positions, moves: Flags) -> Floats:
        return np.where(moves, self._scores(positions), -np.inf)

    def promising(self, positions: Positions, legal: Flags) -> Flags:
        scores = self._scores(positions)
        ascending = np.sort(scores, axis=1)
        lowest = np.maximum(ascending[:, -1] - _REPLY_MARGIN, ascending[:, -_MOST_REPLIES])
        moves: Flags = legal & (scores >= lowest[:, None])
        return moves

    def most_candidates(self, position: Positions, lookahead: int, depth: int) -> int:
        is_last_deep_draw = lookahead > 1 and lookahead == depth - 1
        if is_last_deep_draw and empty_count(position) >= _OPENING:
            return 0
        return CELLS  # all of them

    def can_solve(self, position: Positions, count: int, lookahead: int, depth: int) -> bool:
        size: int = int(self.model.left(position).sum()) ** empty_count(position)
        if depth == 0:
            return size <= _TINY_ENDGAME
        # A large one is quicker than looking two draws ahead.
        return size <= (_LARGE_ENDGAME if lookahead > 1 else _SMALL_ENDGAME)

    def _encoded(self, positions: Positions) -> tuple[Encoded, Integers]:
        return encoded(contents(positions), mask_of(np.flatnonzero(self.model.stock)))

    def _scores(self, positions: Positions) -> Floats:
        """By position, cell and tile. Only differences within one position mean anything."""
        boards, _ = self._encoded(positions)
        scores = np.full((len(positions), CELLS, TILES), -np.inf, np.float32)
        _, scores[empty_cells(positions)] = self._network.evaluate(boards)
        return scores


def _has_live_line(boards: Encoded) -> Flags:
    flags: Flags = (boards[:, :LINES] != DEAD).any(axis=1)
    return flags
