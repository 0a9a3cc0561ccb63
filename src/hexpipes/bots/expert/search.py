"""Valuing the cells for one tile, and spending time only on those that may be best."""

import numpy as np

from hexpipes.bots.expert.endgame import exact_value
from hexpipes.bots.expert.lookahead import move_scores, searched_values
from hexpipes.bots.expert.network import NumpyNetwork
from hexpipes.bots.expert.positions import DEAD, EMPTY, LINES, Floats, Integers, Positions, placed

# For each further draw of lookahead, how near the best a cell must be to get it, in points.
_MARGINS = (1.0, 0.5, 0.2)
MAX_DEPTH = len(_MARGINS) + 1
# With more empty cells than this, a second draw takes the longest and changes the least.
_END_OF_OPENING = 15

# The most empty cells at which a move is solved exactly, without and with search.
_SOLVED_AT_ONCE, _SOLVED_IN_SEARCH = 4, 5

# Cells whose values are this close are taken for twins, as mirror images are. They are searched
# once and get one value, so that rounding errors do not choose between them.
_NETWORK_NOISE, _EXACT_NOISE = 1e-3, 1e-9


def best_move(
    network: NumpyNetwork, position: Positions, tile: int, cells: Integers, depth: int
) -> int:
    """The place in ``cells`` of the first of the highest `cell_values`."""
    if len(cells) == 1:
        return 0
    if depth == 0 and not _is_solved(position, depth):
        return int(_scores(network, position, tile, cells).argmax())
    return int(cell_values(network, position, tile, cells, depth).argmax())


def cell_values(
    network: NumpyNetwork, position: Positions, tile: int, cells: Integers, depth: int
) -> Floats:
    """For each of the cells, the points still to come if the tile goes there."""
    if (position[0, :LINES] == DEAD).all():
        return np.zeros(len(cells))
    after, points = placed(position.repeat(len(cells), axis=0), np.full(len(cells), tile), cells)
    if _is_solved(position, depth):
        values: Floats = points + _exact_values(after)
        return values[_first_twins(values, _EXACT_NOISE)]
    if depth == 0:
        scores = _scores(network, position, tile, cells)
        best = scores.argmax()
        return scores + float(points[best] + network.values(after[[best]])[0] - scores[best])
    values = points + network.values(after)
    twins = _first_twins(values, _NETWORK_NOISE)
    rivals = np.unique(twins)
    if depth > 2 and _empty_count(position) > _END_OF_OPENING:
        depth -= 1
    for draws, margin in enumerate(_MARGINS[: depth - 1], 1):
        rivals = rivals[values[rivals] >= values[rivals].max() - margin]
        if len(rivals) == 1:
            break
        deeper = points[rivals] + _deeper_values(network, after[rivals], draws)
        # Most of the network's error is common to all the cells, so those left behind move too.
        values += deeper.max() - values[rivals].max()
        values[rivals] = deeper
    return np.maximum(values, points)[twins]  # the network can err below zero


def _is_solved(position: Positions, depth: int) -> bool:
    return _empty_count(position) <= (_SOLVED_IN_SEARCH if depth else _SOLVED_AT_ONCE)


def _empty_count(positions: Positions) -> int:
    return int(positions[0, EMPTY]).bit_count()


def _scores(network: NumpyNetwork, position: Positions, tile: int, cells: Integers) -> Floats:
    scores: Floats = move_scores(network, position)[0, cells, tile].astype(float)
    return scores[_first_twins(scores, _NETWORK_NOISE)]


def _deeper_values(network: NumpyNetwork, positions: Positions, draws: int) -> Floats:
    if draws > 1 and _empty_count(positions) <= _SOLVED_IN_SEARCH:  # exact is the quicker here
        return _exact_values(positions)
    return searched_values(network, positions, draws)


def _exact_values(positions: Positions) -> Floats:
    return np.array([exact_value(position[None]) for position in positions])


def _first_twins(values: Floats, noise: float) -> Integers:
    firsts: Integers = (abs(values[:, None] - values) <= noise).argmax(axis=1)
    return firsts
