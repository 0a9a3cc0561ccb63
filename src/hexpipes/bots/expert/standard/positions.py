"""Standard boards as rows of integers, keeping only what can still earn points.

A row holds the state of each of the 15 lines, a bit mask of the empty cells and a bit mask of the
tiles not yet drawn. A line's state is the rank of its number within its axis, `OPEN` or `DEAD`.
"""

from collections.abc import Iterable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from hexpipes.geometry import Axis
from hexpipes.rules import STANDARD

Positions = NDArray[np.int32]
Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

_SHAPE, _TILES = STANDARD.shape, STANDARD.tiles
CELLS, LINES, TILES = len(_SHAPE), len(_SHAPE.lines), len(_TILES)
#: How many tiles a game leaves undrawn.
SPARE: Final = TILES - CELLS
#: The columns of the two masks.
EMPTY, POOL = LINES, LINES + 1
#: A line with no tile yet, and one that is spoilt, complete or short of tiles.
OPEN, DEAD = 3, 4


def _mask(indexes: Iterable[Any]) -> int:
    return sum(1 << int(index) for index in indexes)


_PIPES = np.array([tile.pipes for tile in _TILES])
_NUMBERS = np.array([sorted(set(_PIPES[:, axis])) for axis in Axis])

#: By tile and axis.
RANKS = (_PIPES[:, :, None] == _NUMBERS).argmax(axis=2)
#: By cell and axis.
CELL_LINES = np.array([[*map(_SHAPE.lines.index, _SHAPE.lines_through(cell))] for cell in _SHAPE])
LINE_AXES = np.array([line.axis for line in _SHAPE.lines])
LINE_LENGTHS = np.array([len(line) for line in _SHAPE.lines])
LINE_CELLS = np.array([_mask(map(_SHAPE.index, line.cells)) for line in _SHAPE.lines], np.int32)
#: By line and state; nothing for `OPEN` and `DEAD`.
POINTS = np.pad(_NUMBERS[LINE_AXES] * LINE_LENGTHS[:, None], [(0, 0), (0, 2)])
#: By axis and line state, the mask of the tiles that keep such a line alive.
FITTING = np.array(
    [
        [*(_mask(np.flatnonzero(RANKS[:, axis] == rank)) for rank in range(3)), 2**TILES - 1, 0]
        for axis in Axis
    ],
    np.int32,
)

# By tile and axis, a bit for its rank; the last row, with a fourth bit, is an empty cell.
_RANK_FLAGS = np.vstack([1 << RANKS, [8] * len(Axis)]).astype(np.uint8)
_STATES = np.array([OPEN, 0, 1, DEAD, 2, DEAD, DEAD, DEAD])
_TILE_BITS = np.append(1 << np.arange(TILES), 0)
# By line, its cells; a short line repeats some.
_LINE_PLACES = np.array([np.resize([*map(_SHAPE.index, line.cells)], 5) for line in _SHAPE.lines])


def encoded(boards: Integers) -> tuple[Positions, Integers]:
    """For rows of each cell's tile, or -1, their positions and the points that they have."""
    flags = _RANK_FLAGS[boards[:, _LINE_PLACES], LINE_AXES[:, None]]
    seen = np.bitwise_or.reduce(flags, axis=2)
    states, is_complete = _STATES[seen & 7], seen < 8
    positions = np.empty((len(boards), LINES + 2), np.int32)
    positions[:, EMPTY] = (boards < 0) @ (1 << np.arange(CELLS))
    positions[:, POOL] = 2**TILES - 1 - _TILE_BITS[boards].sum(axis=1)
    missing = np.bitwise_count(positions[:, EMPTY, None] & LINE_CELLS)
    supply = np.bitwise_count(positions[:, POOL, None] & FITTING[LINE_AXES, states])
    positions[:, :LINES] = np.where(is_complete | (supply < missing), DEAD, states)
    return positions, (POINTS[np.arange(LINES), states] * is_complete).sum(axis=1)


def empty_cells(positions: Positions) -> NDArray[np.bool_]:
    """By position and cell, whether the cell is empty."""
    return _bits(positions[:, EMPTY], CELLS)


def undrawn_tiles(positions: Positions) -> NDArray[np.bool_]:
    """By position and tile, whether the tile may still come."""
    return _bits(positions[:, POOL], TILES)


def _bits(masks: Integers, count: int) -> NDArray[np.bool_]:
    octets = masks.astype("<u4").view(np.uint8).reshape(-1, 4)
    return np.unpackbits(octets, axis=1, count=count, bitorder="little").view(np.bool_)
