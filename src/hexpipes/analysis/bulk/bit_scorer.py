"""Bulk scoring for small boards, by bitboards: one table look-up for each cell.

Each *win*, a line with a key that pays, is one bit of a word. A table gives, for a tile on a cell,
the wins that it leaves possible, so the AND over all cells is the set of wins. A second mask
beside it clears a bit for the tile, which shows whether the tiles are distinct.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hexpipes._common.compiled import Array, count_bits, kernel
from hexpipes.analysis.arrays import EMPTY, copy_counts, first_faulty
from hexpipes.rules import Rules
from hexpipes.scoring.payouts import WILD_KEY, Payouts

_INT64_BITS = 64
_MOST_CELLS = _INT64_BITS  # each cell's tile must clear a bit of its own
_MOST_TILES = 128  # what an int8 can index
_MOST_WORDS = 8

# A word's points are looked up a chunk of its bits at a time. Three chunks hold the standard
# game's 45 wins, and leave the sign bit alone.
_CHUNKS, _CHUNK_BITS = 3, 16
_CHUNK_VALUES = 1 << _CHUNK_BITS
_WINS_IN_A_WORD = _CHUNKS * _CHUNK_BITS

# Tile indexes are read as unsigned bytes, so that even a bad one stays inside the table.
_BYTE_VALUES = 256
_EMPTY_BYTE = EMPTY % _BYTE_VALUES
# The two masks that the table holds for a tile on a cell.
_POSSIBLE, _UNSEEN = 0, 1
_ALL_BITS = -1


class _Win(NamedTuple):
    cells: tuple[int, ...]
    #: [tile]: whether it may lie on those cells.
    fits: Array
    points: int


def suits(groups: Sequence[Payouts], rules: Rules) -> bool:
    """Whether the tables would be small enough."""
    return (
        rules.turns <= _MOST_CELLS
        and len(rules.tiles) <= _MOST_TILES
        and len(_wins(groups)) <= _MOST_WORDS * _WINS_IN_A_WORD
    )


class BitScorer:
    """Adds the line rules' points for rows of ``int8``."""

    index_type = np.int8

    def __init__(self, groups: Sequence[Payouts], rules: Rules) -> None:
        wins = _wins(groups)
        # Even with nothing to win there is one word, since it also checks the tiles.
        starts = range(0, max(1, len(wins)), _WINS_IN_A_WORD)
        words = [wins[start : start + _WINS_IN_A_WORD] for start in starts]
        self._tables = [(_mask_table(word, rules), _points_table(word)) for word in words]
        self._kinds, self._stock = copy_counts(rules.tiles)

    def __call__(self, rows: Array, totals: Array) -> int:
        """Add each row's points to its total. Gives what `first_faulty` does."""
        suspects = np.empty(len(rows), np.int32)
        for masks, points in self._tables:
            suspect_count = _add_word(rows, masks, points, totals, suspects)
        return first_faulty(rows, suspects[:suspect_count], self._kinds, self._stock)


def _wins(groups: Sequence[Payouts]) -> list[_Win]:
    wins = []
    for group in groups:
        keys = np.array(group.keys)
        is_wild = keys == WILD_KEY
        for line in group.lines:
            plain = {key: points for key, points in line.points.items() if key != WILD_KEY}
            for key, points in plain.items():
                wins.append(_Win(line.cells, is_wild | (keys == key), points))
            if is_wild.any():
                # A wholly wild line sets every key's bit, so its own bit takes those points back.
                correction = line.points.get(WILD_KEY, 0) - sum(plain.values())
                wins.append(_Win(line.cells, is_wild, correction))
    return wins


def _mask_table(wins: Sequence[_Win], rules: Rules) -> Array:
    """[cell, tile's byte, mask]: the wins that stay possible, and all bits but the tile's own."""
    tile_count = len(rules.tiles)
    masks = np.zeros((rules.turns, _BYTE_VALUES, 2), np.int64)

    possible = masks[..., _POSSIBLE]
    every_win = (1 << len(wins)) - 1
    possible[:, :tile_count] = every_win
    possible[:, _EMPTY_BYTE] = every_win
    for bit, win in enumerate(wins):
        spoilers = [*np.flatnonzero(~win.fits), _EMPTY_BYTE]
        possible[np.ix_(win.cells, spoilers)] &= ~(1 << bit)

    unseen = masks[..., _UNSEEN]
    # Two tiles of a large set may share a bit, which only sends their row to the exact check.
    own_bits = 1 << (np.arange(tile_count) % _INT64_BITS)
    unseen[:] = _ALL_BITS
    unseen[:, :tile_count] = ~own_bits
    return masks


def _points_table(wins: Sequence[_Win]) -> Array:
    """[chunk, its bits], flattened: the sum of the points of the wins whose bits are set."""
    bit_points = np.zeros((_CHUNKS, _CHUNK_BITS), np.int64)
    bit_points.flat[: len(wins)] = [win.points for win in wins]
    sums = np.zeros((_CHUNKS, _CHUNK_VALUES), np.int64)
    for bit in range(_CHUNK_BITS):
        # The values whose highest bit is this one are the smaller values, with that bit added.
        size = 1 << bit
        sums[:, size : 2 * size] = sums[:, :size] + bit_points[:, bit, None]
    return sums.ravel()


@kernel
def _add_word(rows: Array, masks: Array, points: Array, totals: Array, suspects: Array) -> int:
    """Add the points of one word's wins.

    Rows that may lack a distinct tile of the set on each cell go in ``suspects``. Gives how many.
    """
    suspect_count, cell_count = 0, rows.shape[1]
    for row in range(len(rows)):
        won = unseen = _ALL_BITS
        for cell in range(cell_count):
            byte = np.uint8(rows[row, cell])
            won &= masks[cell, byte, _POSSIBLE]
            unseen &= masks[cell, byte, _UNSEEN]
        if count_bits(~unseen) != cell_count:
            suspects[suspect_count] = row
            suspect_count += 1
        total = 0
        for chunk in range(_CHUNKS):
            bits = (won >> (chunk * _CHUNK_BITS)) & (_CHUNK_VALUES - 1)
            # An unsigned index spares Numba's test for a negative one.
            total += points[np.uint64(chunk * _CHUNK_VALUES + bits)]
        totals[np.uint64(row)] += total
    return suspect_count
