"""Depth-limited expectimax, from a batch of positions with the same number of empty cells."""

import numpy as np
from numpy.typing import NDArray

from hexpipes.bots.expert.network import NumpyNetwork
from hexpipes.bots.expert.positions import (
    CELLS,
    TILES,
    Floats,
    Integers,
    Positions,
    empty_cells,
    placed,
    undrawn_tiles,
)

# A reply is worth valuing if the network scores it this close to the tile's best, and this high.
_MARGIN = 2.5
_MOST_REPLIES = 3


def move_scores(network: NumpyNetwork, positions: Positions) -> Floats:
    """By position, cell and tile, the network's score; minus infinity on filled cells.

    Only the differences between one tile's scores mean anything.
    """
    scores = np.full((len(positions), CELLS, TILES), -np.inf, np.float32)
    scores[empty_cells(positions)] = network.evaluate(positions)[1]
    return scores


def promising_moves(network: NumpyNetwork, positions: Positions) -> NDArray[np.bool_]:
    """By position, cell and tile, whether the tile may come and the cell may be its best."""
    scores = move_scores(network, positions)
    ranked = np.sort(scores, axis=1)
    least = np.maximum(ranked[:, -1] - _MARGIN, ranked[:, -_MOST_REPLIES])
    return np.where(undrawn_tiles(positions)[:, None], scores >= least[:, None], False)


def move_values(network: NumpyNetwork, positions: Positions, moves: NDArray[np.bool_]) -> Floats:
    """By position, cell and tile, the points that a marked move wins now and later.

    The other moves get minus infinity.
    """
    rows, cells, tiles = np.nonzero(moves)
    after, points = placed(positions[rows], tiles, cells)
    values = np.full(moves.shape, -np.inf)
    values[moves] = points + network.values(after)
    return values


def mean_of_best(values: Floats) -> Floats:
    """Each position's value, from those of its moves."""
    best = values.max(axis=1)
    means: Floats = best.mean(axis=1, where=np.isfinite(best))
    return means


def searched_values(network: NumpyNetwork, positions: Positions, draws: int) -> Floats:
    """The points to come, judged by the network after this many draws."""
    if draws == 0:
        return network.values(positions)
    values = move_values(network, positions, promising_moves(network, positions))
    if draws == 1:
        return mean_of_best(values)
    # Following only the best reply loses little, since its rivals are nearly as good or far worse.
    rows, tiles = np.nonzero(undrawn_tiles(positions))
    cells: Integers = values.argmax(axis=1)[rows, tiles]
    after, points = placed(positions[rows], tiles, cells)
    deeper = points + searched_values(network, after, draws - 1)
    means: Floats = deeper.reshape(len(positions), -1).mean(axis=1)
    return means
