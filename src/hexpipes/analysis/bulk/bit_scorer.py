"""Bulk scoring for small boards, with one look-up for each cell.

Each (line, key) that pays is a bit. An array gives, for a tile on a cell, the bits that it leaves
possible, so the AND over all cells is the set of lines won. A second word beside it clears a bit
for the tile, which shows whether the tiles are distinct.
"""

from collections.abc import Sequence

import numpy as np

from hexpipes._common.compiled import Array, count_bits, kernel
from hexpipes.analysis.arrays import copy_counts, first_faulty
from hexpipes.analysis.families import Family
from hexpipes.rules import Rules
from hexpipes.scoring.payouts import WILD_KEY

_MOST_CELLS = 64
_MOST_TILES = 128  # what an int8 can index
_MOST_WORDS = 8
_GROUPS, _GROUP_BITS = 3, 16  # points are looked up for this many bits at a time
_WORD_BITS = _GROUPS * _GROUP_BITS
_EMPTY_BYTE = 255

Option = tuple[tuple[int, ...], Array, int]  # the cells, which tiles agree, and the points


def suits(families: Sequence[Family], rules: Rules) -> bool:
    """Whether the masks would be small enough."""
    return (
        rules.turns <= _MOST_CELLS
        and len(rules.tiles) <= _MOST_TILES
        and len(_options(families)) <= _MOST_WORDS * _WORD_BITS
    )


class BitScorer:
    """Adds the line rules' points for rows of ``int8``."""

    index_type = np.int8

    def __init__(self, families: Sequence[Family], rules: Rules) -> None:
        options = _options(families)
        starts = range(0, max(1, len(options)), _WORD_BITS)
        self._words = [_masks(options[start : start + _WORD_BITS], rules) for start in starts]
        self._kinds, self._stock = copy_counts(rules.tiles)

    def __call__(self, rows: Array, totals: Array) -> int:
        """The first faulty row, or -1."""
        doubtful = np.empty(len(rows), np.int32)
        for masks, points in self._words:
            count = _add_word(rows, masks, points, totals, doubtful)
        return first_faulty(rows, doubtful[:count], self._kinds, self._stock)


def _options(families: Sequence[Family]) -> list[Option]:
    options = []
    for family in families:
        keys = np.array(family.keys)
        is_wild = keys == WILD_KEY
        for line in family.lines:
            plain = {key: points for key, points in line.points.items() if key != WILD_KEY}
            options += [(line.cells, is_wild | (keys == key), plain[key]) for key in plain]
            if is_wild.any():
                # A wholly wild line sets every key's bit, so its own bit takes those points back.
                correction = line.points.get(WILD_KEY, 0) - sum(plain.values())
                options.append((line.cells, is_wild, correction))
    return options


def _masks(options: Sequence[Option], rules: Rules) -> tuple[Array, Array]:
    count = len(rules.tiles)
    masks = np.zeros((rules.turns, _EMPTY_BYTE + 1, 2), np.int64)
    possible, unseen = masks[..., 0], masks[..., 1]
    possible[:, :count] = possible[:, _EMPTY_BYTE] = (1 << len(options)) - 1
    unseen[:] = -1
    unseen[:, :count] = ~(1 << np.arange(count) % 64)
    values = np.zeros((_GROUPS, _GROUP_BITS), np.int64)
    for bit, (cells, agrees, value) in enumerate(options):
        values.flat[bit] = value
        possible[np.ix_(cells, [*np.flatnonzero(~agrees), _EMPTY_BYTE])] &= ~(1 << bit)
    points = np.zeros((_GROUPS, 1 << _GROUP_BITS), np.int64)
    for bit in range(_GROUP_BITS):
        points[:, 1 << bit : 2 << bit] = points[:, : 1 << bit] + values[:, bit, None]
    return masks, points.ravel()


@kernel
def _add_word(
    rows: Array,
    masks: Array,
    points: Array,
    totals: Array,
    doubtful: Array,
) -> int:
    """Add the points, and list the rows that lack a distinct tile of the set on each cell."""
    count = 0
    for row in range(len(rows)):
        won = unseen = -1
        for cell in range(rows.shape[1]):
            byte = np.uint8(rows[row, cell])
            won &= masks[cell, byte, 0]
            unseen &= masks[cell, byte, 1]
        if count_bits(~unseen) != rows.shape[1]:
            doubtful[count] = row
            count += 1
        total = 0
        for group in range(_GROUPS):
            bits = won >> group * _GROUP_BITS & (1 << _GROUP_BITS) - 1
            # An unsigned index spares Numba's test for a negative one.
            total += points[np.uint64((group << _GROUP_BITS) + bits)]
        totals[np.uint64(row)] += total
    return count
