"""Which nodes the learned network has under some rules, and which of them are joined.

There is a node for each cell, one for the board, and one for each *line*: some cells whose tiles
may agree on a key. A *key* is what they must share, such as the number of their pipes along the
line, or their symbol. Keys are numbered from 0.

Lines along one axis that key the tiles in the same way form a *group*. Lines of one group and
length are of one *type*, and share weights. The standard game has 15 lines in 3 groups, of 9 types.

Rules are *opaque* if they have a board rule or a table rule, whose workings cannot be seen. Then
the network also watches the lines that such rules usually care about, and keeps a node for full and
broken lines and for filled cells, since any of them may yet pay.

Saved experts depend on the order of the lines, so a change to it is a change of their format.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.learned.features import (
    BROKEN,
    FIRST_KEY,
    KEYS_SHOWN,
    OPEN,
    Blocks,
    blocks_for,
)
from hexpipes.bots.expert.model import Flags, Floats, Integers, Model
from hexpipes.geometry import Axis, neighbor_indexes
from hexpipes.scoring.payout_arrays import PADDING, padded, payout_arrays
from hexpipes.scoring.payouts import WILD_KEY, PayingLine, Payouts
from hexpipes.tiles import WILD

#: Sets of tiles are bit masks, in as many words of this size as the tile set needs.
WORD_BITS = 64

# Beside line rules, the stakes of what only an opaque rule could pay for. They are small so that
# the lines that surely pay lead at first; otherwise learning starts from mere noise.
_UNPAID_STAKE, _BROKEN_STAKE = 0.2, 0.05

_Group = tuple[Axis, tuple[int, ...]]  # its axis, and the key of each kind
_PointsByCells = dict[tuple[int, ...], Counter[int]]  # a line's cells, to its points for each key


class Wiring(NamedTuple):
    """The network's nodes for some rules, as arrays. Short rows end in ``PADDING``."""

    blocks: Blocks
    is_opaque: bool
    is_free: bool  # any tile may go on any empty cell
    is_shuffled: bool  # the deal is a fair shuffle

    stock: Integers  # [kind]: its copies in the set
    first_bits: Integers  # [kind]: in a mask of tiles, the bit of its first copy
    # [group, kind]: the state that it gives an open line, which a wild tile leaves OPEN. An extra
    # last column does the same for EMPTY, which is -1.
    tile_states: Integers
    suitable_tiles: Integers  # [group, state, word]: the mask of the tiles that do not break it

    groups: Integers  # [line]
    line_types: Integers  # [line]
    line_cells: Integers  # [line, place]
    points: Floats  # [line, state]: what the line rules pay for it when it is full, in units
    stakes: Floats  # [line, state]: what it stands to win, in units; see `_stakes`

    cell_lines: Integers  # [cell, slot]: the lines through it
    # [cell, slot]: for each of those, another one through the cell. A cell is hard to fill when few
    # tiles suit two of its lines at once.
    paired_lines: Integers
    neighbors: Integers  # [cell, side]


def wiring_of(model: Model, unit: float) -> Wiring:
    """The nodes for those rules, with points measured in that unit."""
    is_opaque = bool(model.rules.board_rules or model.rules.table_rules)
    groups = _groups(model, is_opaque)
    line_cells = [line.cells for group in groups for line in group.lines]
    arrays = payout_arrays(groups, model.cell_count, float)

    tile_states = np.where(arrays.keys == WILD_KEY, OPEN, FIRST_KEY + arrays.keys)
    state_count = max(FIRST_KEY + KEYS_SHOWN, int(tile_states.max()) + 1)
    points = _points_by_state(arrays.points / unit, state_count)

    group_and_length = np.column_stack([arrays.groups, [*map(len, line_cells)]])
    types, line_types = np.unique(group_and_length, axis=0, return_inverse=True)
    blocks = blocks_for(
        model,
        groups=len(groups),
        lines=len(line_cells),
        line_types=len(types),
        states=state_count,
        is_opaque=is_opaque,
    )
    return Wiring(
        blocks=blocks,
        is_opaque=is_opaque,
        is_free=model.is_free,
        is_shuffled=model.is_shuffled,
        stock=model.stock,
        first_bits=np.cumsum(model.stock) - model.stock,
        tile_states=np.pad(tile_states, [(0, 0), (0, 1)], constant_values=OPEN),
        suitable_tiles=_suitable_tiles(tile_states, model.stock, state_count),
        groups=arrays.groups.astype(np.uint32),
        line_types=line_types.ravel(),
        line_cells=padded(line_cells),
        points=points,
        stakes=_stakes(points, is_opaque),
        cell_lines=arrays.cell_lines,
        paired_lines=padded([_paired(lines) for lines in arrays.cell_lines.tolist()]),
        neighbors=padded(neighbor_indexes(model.rules.shape)),
    )


def as_mask(flags: Flags) -> Integers:
    """The flags of the last axis, packed into words."""
    to_a_whole_word = -flags.shape[-1] % WORD_BITS
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, to_a_whole_word)]
    octets = np.packbits(np.pad(flags, padding), axis=-1, bitorder="little")
    return np.ascontiguousarray(octets).view("<u8")


def _groups(model: Model, is_opaque: bool) -> list[Payouts]:
    """The groups of lines, in an order that does not depend on the order of the rules."""
    found = [(axis, payouts) for axis, payouts in model.payouts if payouts.lines]
    if is_opaque or not found:
        found += _likely_groups(model)
    # Where two rules key the same cells in the same way, one line has the points of both.
    points: dict[_Group, _PointsByCells] = {}
    for axis, payouts in found:
        by_cells = points.setdefault((axis, payouts.keys), defaultdict(Counter))
        for line in payouts.lines:
            by_cells[line.cells].update(line.points)

    def most_keys_first(group: _Group) -> tuple[object, ...]:
        axis, keys = group
        return -len(set(keys)), axis, keys

    groups = []
    for axis, keys in sorted(points, key=most_keys_first):
        by_cells = points[axis, keys]
        lines = tuple(PayingLine(cells, by_cells[cells]) for cells in sorted(by_cells))
        groups.append(Payouts(keys, lines))
    return groups


def _likely_groups(model: Model) -> Iterator[tuple[Axis, Payouts]]:
    """What an opaque rule is likely to look at: the pipes and any symbols along the lines."""
    shape = model.rules.shape
    symbols = [tile.symbol for tile in model.kinds]
    for axis in Axis:
        along = [tuple(map(shape.index, line.cells)) for line in shape.lines if line.axis is axis]
        unpaid_lines = tuple(PayingLine(cells, {}) for cells in along)
        pipes = [tile.pipes[axis] for tile in model.kinds]
        yield axis, Payouts(_numbered(pipes), unpaid_lines)
        if len(set(symbols)) > 1:
            yield axis, Payouts(_numbered(symbols), unpaid_lines)


def _numbered(keys: Sequence[Hashable]) -> tuple[int, ...]:
    """The keys as `Payouts` numbers them."""
    distinct = [key for key in dict.fromkeys(keys) if key is not WILD]
    return tuple(WILD_KEY if key is WILD else distinct.index(key) for key in keys)


def _points_by_state(points_by_key: Floats, state_count: int) -> Floats:
    line_count, columns = points_by_key.shape
    key_count = columns - 1  # the last column is WILD_KEY's
    points = np.zeros((line_count, state_count), np.float32)
    points[:, OPEN] = points_by_key[:, WILD_KEY]  # a full line is open only if it is all wild
    points[:, FIRST_KEY : FIRST_KEY + key_count] = points_by_key[:, :key_count]
    return points


def _stakes(points: Floats, is_opaque: bool) -> Floats:
    """A keyed line's points, and an open line's best. By them, lines share what they learn.

    A stake of 0 marks a line as hopeless, so under opaque rules there is none.
    """
    stakes = points.copy()
    stakes[:, OPEN] = abs(points).max(axis=1)
    if is_opaque and points.any():
        stakes[stakes == 0] = _UNPAID_STAKE
        stakes[:, BROKEN] = _BROKEN_STAKE
    elif is_opaque:  # no line rule shows which lines matter
        stakes[:] = 1
    return stakes


def _paired(padded_lines: list[int]) -> list[int]:
    """Rotate each run of three lines, (a, b, c) to (b, c, a), so that each pair comes once.

    Three lines in a row are usually one rule's three axes. A line left over is paired with itself.
    """
    lines = [line for line in padded_lines if line != PADDING]
    paired = []
    for start in range(0, len(lines), len(Axis)):
        first, *others = lines[start : start + len(Axis)]
        paired += [*others, first]
    return paired


def _suitable_tiles(tile_states: Integers, stock: Integers, state_count: int) -> Integers:
    of_tile = tile_states.repeat(stock, axis=1)[:, None, :]  # [group, 1, tile]
    of_line = np.arange(state_count)[:, None]  # [state, 1]
    return as_mask((of_tile == of_line) | (of_tile == OPEN) | (of_line < FIRST_KEY))
