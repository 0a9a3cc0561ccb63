"""Standard boards as rows of integers, keeping only what can still earn points.

A row holds the state of each of the 15 lines, a bit mask of the empty cells and a bit mask of the
tiles not yet drawn. A line's state is the rank of its number within its axis, `OPEN` or `DEAD`.
"""

from collections.abc import Iterable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from hexpipes.board import Board
from hexpipes.geometry import Axis
from hexpipes.rules import STANDARD
from hexpipes.tiles import Tile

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
_TILE_INDEXES = {tile.pipes: index for index, tile in enumerate(_TILES)}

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


def empty_boards(count: int) -> Positions:
    """Positions before the first draw."""
    return np.tile(np.array([*[OPEN] * LINES, 2**CELLS - 1, 2**TILES - 1], np.int32), (count, 1))


def tile_index(tile: Tile) -> int:
    """The place in the standard set of the tile with these pipes."""
    return _TILE_INDEXES[tile.pipes]


def position_of(board: Board) -> tuple[Positions, int]:
    """The board as one position, and the points that it already has."""
    tiles = np.array([-1 if tile is None else tile_index(tile) for tile in board.contents])
    filled = np.flatnonzero(tiles >= 0)
    seen = np.zeros((LINES, 3), bool)
    seen[CELL_LINES[filled], RANKS[tiles[filled]]] = True
    position = empty_boards(1)
    position[0, EMPTY] ^= _mask(filled)
    position[0, POOL] ^= _mask(tiles[filled])
    states = np.choose(np.minimum(seen.sum(axis=1), 2), [OPEN, seen.argmax(axis=1), DEAD])
    complete = np.flatnonzero(LINE_CELLS & position[0, EMPTY] == 0)
    position[0, :LINES] = states
    _close_lines(position)
    return position, int(POINTS[complete, states[complete]].sum())


def placed(positions: Positions, tiles: Integers, cells: Integers) -> tuple[Positions, Integers]:
    """Each position after its tile goes on its cell, and the points that the move completes."""
    after = positions.copy()
    after[:, EMPTY] ^= 1 << cells
    after[:, POOL] ^= 1 << tiles
    rows, lines, ranks = np.arange(len(after))[:, None], CELL_LINES[cells], RANKS[tiles]
    states = after[rows, lines]
    states = np.where((states == ranks) | (states == OPEN), ranks, DEAD)
    after[rows, lines] = states
    is_complete = LINE_CELLS[lines] & after[:, EMPTY, None] == 0
    _close_lines(after)
    return after, (POINTS[lines, states] * is_complete).sum(axis=1)


def _close_lines(positions: Positions) -> None:
    states = positions[:, :LINES]
    missing = np.bitwise_count(positions[:, EMPTY, None] & LINE_CELLS)
    supply = np.bitwise_count(positions[:, POOL, None] & FITTING[LINE_AXES, states])
    states[(missing == 0) | (supply < missing)] = DEAD


def empty_cells(positions: Positions) -> NDArray[np.bool_]:
    """By position and cell, whether the cell is empty."""
    return _bits(positions[:, EMPTY], CELLS)


def undrawn_tiles(positions: Positions) -> NDArray[np.bool_]:
    """By position and tile, whether the tile may still come."""
    return _bits(positions[:, POOL], TILES)


def _bits(masks: Integers, count: int) -> NDArray[np.bool_]:
    octets = masks.astype("<u4").view(np.uint8).reshape(-1, 4)
    return np.unpackbits(octets, axis=1, count=count, bitorder="little").view(np.bool_)
