"""The exact value of a position with few empty cells, by expectimax.

An array with one axis for each empty cell holds the points of every way to fill them. Taking the
best cell for each tile, and the mean over the tiles, removes one axis at a time.
"""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from hexpipes.bots.expert.positions import (
    CELL_LINES,
    DEAD,
    LINE_AXES,
    OPEN,
    POINTS,
    RANKS,
    Floats,
    Integers,
    Positions,
    empty_cells,
    undrawn_tiles,
)


def exact_value(position: Positions) -> float:
    """The points still to come, on average, with perfect play from this one position."""
    cells = np.flatnonzero(empty_cells(position))
    tiles = np.flatnonzero(undrawn_tiles(position))
    slots = range(len(cells))
    # A filling that uses a tile twice is worth 0 throughout, so the sums skip it.
    values = {tuple(slots): _points(position[0], cells, tiles) * _distinct(len(cells), len(tiles))}
    for count in reversed(slots):
        values = {
            filled: _best_next(values, filled, slots).sum(axis=0) / (len(tiles) - count)
            for filled in combinations(slots, count)
        }
    return float(values[()])


def _points(states: Integers, cells: Integers, tiles: Integers) -> Floats:
    total = np.zeros((len(tiles),) * len(cells))
    tile_on = np.ix_(*[tiles] * len(cells))
    for line in set(CELL_LINES[cells].flat):
        state, axis = states[line], LINE_AXES[line]
        if state != DEAD:
            slots = np.flatnonzero(CELL_LINES[cells, axis] == line)
            ranks = [RANKS[tile_on[slot], axis] for slot in slots]
            wanted = ranks[0] if state == OPEN else state
            points = POINTS[line, wanted]
            for rank in ranks:
                points = points * (rank == wanted)
            total += points
    return total


@cache
def _distinct(cells: int, tiles: int) -> NDArray[np.bool_]:
    distinct = np.ones((tiles,) * cells, bool)
    for first, second in combinations(np.ix_(*[np.arange(tiles)] * cells), 2):
        distinct &= first != second
    return distinct


def _best_next(
    values: dict[tuple[int, ...], Floats], filled: tuple[int, ...], slots: range
) -> Floats:
    """By the next tile and then the tiles on the filled slots, the value of its best slot."""
    options = []
    for slot in slots:
        if slot not in filled:
            after = tuple(sorted((*filled, slot)))
            options.append(values[after].transpose(_axis_first(after.index(slot), len(after))))
    best: Floats = np.maximum.reduce(options)
    return best


def _axis_first(axis: int, count: int) -> list[int]:
    return [axis, *range(axis), *range(axis + 1, count)]
