"""Which lines and cells the learned network has nodes for, under some rules."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from hexpipes.bots.expert.learned.features import (
    BROKEN,
    FIRST_KEY,
    KEYS_SHOWN,
    OPEN,
    Offsets,
    offsets_for,
)
from hexpipes.bots.expert.model import Flags, Floats, Integers, Model
from hexpipes.geometry import Axis, neighbor_indexes
from hexpipes.scoring.payouts import WILD_KEY, PayingLine, Payouts
from hexpipes.tiles import WILD


class Layout(NamedTuple):
    """The network's nodes for some rules. Lines with one way of keying tiles form a *group*."""

    offsets: Offsets
    #: Whether some points come from rules that show nothing of their workings.
    is_opaque: bool
    is_free: bool
    is_shuffled: bool
    keys: Integers  # [group, kind]: the state that it gives a line; index -1 is an empty cell
    fitting: Integers  # [group, state, word]: a bit for each tile of the set that keeps it alive
    first_bits: Integers  # [kind]: where its copies begin among those bits
    stock: Integers  # [kind]
    groups: Integers  # [line]
    sorts: Integers  # [line]: lines of one group and length share weights
    line_cells: Integers  # [line, place], padded with -1
    points: Floats  # [line, state]: what the line rules pay for it when it is full
    scales: Floats  # [line, state]: what its output is multiplied by; 0 if it does not matter
    cell_lines: Integers  # [cell, slot], padded with -1
    partners: Integers  # [cell, slot]: another line through the cell, of the same rule if it can
    neighbors: Integers  # [cell, side], padded with -1


def layout_of(model: Model, unit: float) -> Layout:
    """The nodes for those rules, with points measured in that unit."""
    rules = model.rules
    is_opaque = bool(rules.board_rules or rules.table_rules)
    families = _families(model, is_opaque)
    groups = [group for group, family in enumerate(families) for _ in family.lines]
    lines = [line for family in families for line in family.lines]
    keys = np.array(
        [[OPEN if k == WILD_KEY else FIRST_KEY + k for k in (*f.keys, WILD_KEY)] for f in families]
    )
    states = max(FIRST_KEY + KEYS_SHOWN, int(keys.max()) + 1)
    points = np.zeros((len(lines), states), np.float32)
    for row, line in zip(points, lines, strict=True):
        for key, value in line.points.items():
            row[OPEN if key == WILD_KEY else FIRST_KEY + key] = value / unit
    scales = points.copy()
    scales[:, OPEN] = abs(points).max(axis=1)
    if is_opaque:
        # Beside line rules, the lines that they pay for lead, or learning starts from mere noise.
        scales[scales == 0] = 0.2 if points.any() else 1
        scales[:, BROKEN] = 0.05 if points.any() else 1
    _, sorts = np.unique(
        [[g, len(line.cells)] for g, line in zip(groups, lines, strict=True)],
        axis=0,
        return_inverse=True,
    )
    through: list[list[int]] = [[] for _ in rules.shape]
    for number, line in enumerate(lines):
        for cell in line.cells:
            through[cell].append(number)
    return Layout(
        offsets_for(model, len(families), len(lines), int(sorts.max()) + 1, states, is_opaque),
        is_opaque,
        model.is_free,
        model.is_shuffled,
        keys,
        _fitting(keys, model.stock, states),
        np.cumsum(model.stock) - model.stock,
        model.stock,
        np.array(groups),
        sorts.ravel(),
        _padded([line.cells for line in lines]),
        points,
        scales,
        _padded(through),
        _padded([_partners(numbers) for numbers in through]),
        _padded(neighbor_indexes(rules.shape)),
    )


def _families(model: Model, is_opaque: bool) -> list[Payouts]:
    """The lines by group, in an order that does not depend on the order of the rules."""
    found = [(n % len(Axis), family) for n, family in enumerate(model.payouts) if family.lines]
    if is_opaque or not found:
        found += _guessed_families(model)
    merged: dict[Any, dict[tuple[int, ...], Counter[int]]] = defaultdict(
        lambda: defaultdict(Counter)
    )
    for axis, family in found:
        for line in family.lines:
            merged[-len(set(family.keys)), axis, family.keys][line.cells].update(line.points)
    return [
        Payouts(group[-1], tuple(PayingLine(cells, lines[cells]) for cells in sorted(lines)))
        for group, lines in sorted(merged.items())
    ]


def _guessed_families(model: Model) -> Iterator[tuple[int, Payouts]]:
    """What a board rule is likely to look at: the pipes and any symbols along the board's lines."""
    shape = model.rules.shape
    for axis in Axis:
        lines = tuple(
            PayingLine(tuple(map(shape.index, line.cells)), {})
            for line in shape.lines
            if line.axis is axis
        )
        traits: list[list[Hashable]] = [[tile.pipes[axis] for tile in model.kinds]]
        if len({tile.symbol for tile in model.kinds}) > 1:
            traits.append([tile.symbol for tile in model.kinds])
        for trait in traits:
            numbers = [key for key in dict.fromkeys(trait) if key is not WILD]
            yield (
                axis,
                Payouts(
                    tuple(WILD_KEY if key is WILD else numbers.index(key) for key in trait), lines
                ),
            )


def _partners(lines: list[int]) -> list[int]:
    """Each line's next one among its three, which are one rule's axes if it has them all."""
    threes = (lines[start : start + len(Axis)] for start in range(0, len(lines), len(Axis)))
    return [line for three in threes for line in (*three[1:], three[0])]


def _fitting(keys: Integers, stock: Integers, states: int) -> Integers:
    own, state = keys[:, None, :-1].repeat(stock, axis=2), np.arange(states)[:, None]
    return as_bits((own == state) | (own == OPEN) | (state < FIRST_KEY))


def as_bits(flags: Flags) -> Integers:
    """The flags of the last axis, packed into 64-bit words."""
    octets = np.packbits(flags, axis=-1, bitorder="little")
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -octets.shape[-1] % 8)]
    return np.ascontiguousarray(np.pad(octets, padding)).view("<u8")


def _padded(rows: Any) -> Integers:
    width = max(1, *map(len, rows))
    return np.array([[*row, *[-1] * (width - len(row))] for row in rows])
