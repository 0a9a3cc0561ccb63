"""Standard boards as rows of integers, keeping only what can still earn points.

A row holds the state of each of the 15 lines, a bit mask of the empty cells and a bit mask of the
tiles in the bag. A number's *rank* is its place among the three of its axis. A line's state is the
rank of the number that it waits for, `OPEN` or `DEAD`.
"""

from collections.abc import Iterable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from hexpipes.bots.expert.model import EMPTY, Flags, Integers
from hexpipes.geometry import Axis
from hexpipes.rules import STANDARD

Encoded = NDArray[np.int32]

_SHAPE, _TILES = STANDARD.shape, STANDARD.tiles
CELLS, LINES, TILES = len(_SHAPE), len(_SHAPE.lines), len(_TILES)
AXES, RANK_COUNT = len(Axis), 3
#: The columns of the two masks.
EMPTY_MASK, BAG_MASK = LINES, LINES + 1
#: A line with no tile yet, and one that is spoilt, complete or short of tiles.
OPEN, DEAD = RANK_COUNT, RANK_COUNT + 1
STATE_COUNT = DEAD + 1
ALL_TILES: Final = 2**TILES - 1


def mask_of(indexes: Iterable[Any]) -> int:
    """A bit for each of the indexes."""
    return sum(1 << int(index) for index in indexes)


def _fitting_tiles(axis: Axis) -> list[int]:
    by_rank = [mask_of(np.flatnonzero(RANKS[:, axis] == rank)) for rank in range(RANK_COUNT)]
    return [*by_rank, ALL_TILES, 0]


_PIPES = np.array([tile.pipes for tile in _TILES])  # [tile, axis]
_NUMBERS = np.array([sorted(set(_PIPES[:, axis])) for axis in Axis])  # [axis, rank]
_CELLS_OF_LINES = [[_SHAPE.index(cell) for cell in line.cells] for line in _SHAPE.lines]

#: [tile, axis]: the rank of its number.
RANKS = (_PIPES[:, :, None] == _NUMBERS).argmax(axis=2)
#: [cell, axis]: the line through it.
CELL_LINES = np.array([[*map(_SHAPE.lines.index, _SHAPE.lines_through(cell))] for cell in _SHAPE])
#: [line]
LINE_AXES = np.array([line.axis for line in _SHAPE.lines])
LINE_LENGTHS = np.array([len(line) for line in _SHAPE.lines])
LINE_MASKS = np.array([mask_of(cells) for cells in _CELLS_OF_LINES], np.int32)
#: [line, state]: what it pays; nothing for `OPEN` and `DEAD`.
POINTS = np.zeros((LINES, STATE_COUNT), int)
POINTS[:, :RANK_COUNT] = _NUMBERS[LINE_AXES] * LINE_LENGTHS[:, None]
#: [axis, state]: the mask of the tiles that keep such a line alive.
FITTING = np.array([_fitting_tiles(axis) for axis in Axis], np.int32)

# A line's cells are read by OR-ing a flag for each: a bit for its rank, or this one if it is empty.
_EMPTY_FLAG = 1 << RANK_COUNT
# [tile, axis]. The last row is for the index EMPTY, which is -1.
_FLAGS = np.vstack([1 << RANKS, [_EMPTY_FLAG] * AXES]).astype(np.uint8)
# [the bits of the ranks that a line has]: its state. With two ranks or more, it is dead.
_STATES = np.full(_EMPTY_FLAG, DEAD)
_STATES[0] = OPEN
_STATES[1 << np.arange(RANK_COUNT)] = np.arange(RANK_COUNT)
# [line, place]: its cells. A short line repeats some, which an OR does not mind.
_LINE_PLACES = np.array([np.resize(cells, LINE_LENGTHS.max()) for cells in _CELLS_OF_LINES])
_TILE_BITS = np.append(1 << np.arange(TILES), 0)  # [tile]. The 0 is for the index EMPTY.
_CELL_BITS = 1 << np.arange(CELLS)


def encoded(boards: Integers, stock: int = ALL_TILES) -> tuple[Encoded, Integers]:
    """The encoding of each board, which is a row of tiles, and the points that it has.

    ``stock`` is the mask of the tiles that are on the board or in the bag.
    """
    flags = np.bitwise_or.reduce(_FLAGS[boards[:, _LINE_PLACES], LINE_AXES[:, None]], axis=2)
    is_complete = (flags & _EMPTY_FLAG) == 0  # [board, line]
    states = _STATES[flags % _EMPTY_FLAG]
    points = (POINTS[np.arange(LINES), states] * is_complete).sum(axis=1)

    rows = np.empty((len(boards), BAG_MASK + 1), np.int32)
    rows[:, EMPTY_MASK] = (boards == EMPTY) @ _CELL_BITS
    rows[:, BAG_MASK] = stock - _TILE_BITS[boards].sum(axis=1)
    missing = np.bitwise_count(rows[:, EMPTY_MASK, None] & LINE_MASKS)
    supply = np.bitwise_count(rows[:, BAG_MASK, None] & FITTING[LINE_AXES, states])
    rows[:, :LINES] = np.where(is_complete | (supply < missing), DEAD, states)
    return rows, points


def is_empty(rows: Encoded) -> Flags:
    """By board and cell, whether the cell is empty."""
    return _bits(rows[:, EMPTY_MASK], CELLS)


def is_in_bag(rows: Encoded) -> Flags:
    """By board and tile, whether the tile may still come."""
    return _bits(rows[:, BAG_MASK], TILES)


def _bits(masks: Integers, count: int) -> Flags:
    octets = masks.astype("<u4").view(np.uint8).reshape(len(masks), -1)
    return np.unpackbits(octets, axis=1, count=count, bitorder="little").view(np.bool_)
