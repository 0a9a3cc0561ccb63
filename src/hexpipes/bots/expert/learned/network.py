"""The learned network, in NumPy: one round of message passing, from cells to lines to the board.

Each node adds up its rows of weights and applies a ReLU. A cell's result is taken from the lines
through it, and the lines' results are added to the board's, each before that node's ReLU. The
value is the points of the full lines, plus each node's result times its output weights. Channels
never mix, so there is no matrix product, and learning touches only the rows in use.
"""

from collections.abc import Iterable

import numpy as np

from hexpipes.bots.expert.learned import features
from hexpipes.bots.expert.learned.features import BROKEN, FIRST_KEY, KEYS_SHOWN, OPEN, POOLING
from hexpipes.bots.expert.learned.layout import Layout, as_bits
from hexpipes.bots.expert.model import EMPTY, Floats, Integers, Positions


def network_values(layout: Layout, weights: Floats, positions: Positions, left: Integers) -> Floats:
    """Each position's value, in the layout's unit. ``left`` counts its undrawn tiles by kind."""
    positions = positions.astype(int)  # rows are numbered beyond what an int16 holds
    o, count, lines = layout.offsets, len(positions), np.arange(len(layout.groups))
    every = np.arange(count)[:, None]
    is_empty = positions[:, :-1] == EMPTY
    draws = int(np.count_nonzero(is_empty[0]))

    # The lines' states. A short line's padding reads as an empty cell, which any key suits.
    is_real = layout.line_cells >= 0
    along = np.where(is_real, positions[:, layout.line_cells], EMPTY).transpose(2, 0, 1)
    keys = layout.keys.ravel().take(
        along % layout.keys.shape[1] + layout.groups * layout.keys.shape[1]
    )
    states = keys.max(axis=0)
    states[((keys != states) & (keys != OPEN)).any(axis=0)] = BROKEN
    missing = ((along == EMPTY) & is_real.T[:, None]).sum(axis=0)
    values = (layout.points[lines, states] * (missing == 0)).sum(axis=1)

    has_key = layout.keys[:, :-1, None] == np.arange(o.states)
    supply = np.tensordot(left.astype(np.float32), has_key.astype(np.float32), (1, 1)).astype(int)
    wilds = supply[:, layout.groups, OPEN]
    own_supply = supply[every, layout.groups, states]
    is_lost = (own_supply + wilds < missing) | (layout.scales[lines, states] == 0)
    states[(states >= FIRST_KEY) & is_lost] = BROKEN
    is_keyed = states >= FIRST_KEY
    places = (every * len(layout.keys) + layout.groups) * o.states + states
    demand = np.bincount(places.ravel(), (missing * is_keyed).ravel(), supply.size).astype(int)
    demand = demand.reshape(supply.shape)

    cells, cell_results, dumps = _cells(layout, weights, positions, left, states, missing, draws)
    is_filled = ~is_empty[every, cells]
    values += np.einsum("nch,nch->n", cell_results, weights[o.cell_output + is_filled])

    row, line = np.nonzero(((states != BROKEN) & (missing > 0)) | layout.is_opaque)
    state, short, keyed, group = (
        states[row, line],
        missing[row, line],
        is_keyed[row, line],
        layout.groups[line],
    )
    sort, spare = layout.sorts[line], np.maximum(draws - demand.sum(axis=2), 0)[row, group]
    wanted = np.where(keyed, demand[row, group, state], short)
    rows = features.line_rows(
        o,
        line,
        sort,
        state,
        short,
        own_supply[row, line] * keyed,
        wilds[row, line],
        wanted,
        spare,
        dumps[row],
        draws,
    )
    inputs = _sum_of_rows(weights, rows)
    if layout.is_opaque:
        pattern = np.zeros_like(states)
        for key, kind, real in zip(keys, along, is_real.T, strict=True):
            pattern = np.where(real, features.next_pattern(o, pattern, key, kind == EMPTY), pattern)
        inputs += weights.take(features.pattern_row(o, sort, pattern[row, line]), axis=0)
    (unkeyed,) = np.nonzero(~keyed & (short > 0))
    at, shown = (row[unkeyed], group[unkeyed]), slice(FIRST_KEY, FIRST_KEY + KEYS_SHOWN)
    key_rows = features.key_row(
        o,
        group[unkeyed],
        np.arange(KEYS_SHOWN)[:, None],
        state[unkeyed],
        short[unkeyed],
        supply[..., shown][at].T,
        demand[..., shown][at].T,
        draws,
    )
    inputs[unkeyed] += _sum_of_rows(weights, key_rows)

    crosses = (layout.cell_lines[:, :, None] == lines).any(axis=1).astype(np.float32)
    inputs -= (crosses[cells].transpose(0, 2, 1) @ cell_results)[row, line]
    results = np.zeros((count, len(lines), weights.shape[1]), np.float32)
    results[row, line] = np.maximum(inputs, 0, out=inputs)
    shared, own = (
        weights.take(rows, axis=0) for rows in features.output_rows(o, line, sort, state)
    )
    outputs = np.einsum("lh,lh->l", inputs, shared * layout.scales[line, state, None] + own)
    values += np.bincount(row, outputs, count).astype(np.float32)

    board = weights[o.board + draws] + POOLING * np.einsum("nlh->nh", results)
    if not layout.is_free:
        board += weights[o.previous + positions[:, -1]]
    if not layout.is_shuffled:
        board += np.einsum(
            "nch->nh",
            weights[np.where(is_empty, features.NO_ROW, o.drawn + positions[:, :-1])],
        )
    totals: Floats = values + np.maximum(board, 0) @ weights[o.board_output + draws]
    return totals


def _cells(
    layout: Layout,
    weights: Floats,
    positions: Positions,
    left: Integers,
    states: Integers,
    missing: Integers,
    draws: int,
) -> tuple[Integers, Floats, Integers]:
    """The cells that are nodes, their results, and how many of them no line waits for."""
    o, every = layout.offsets, np.arange(len(positions))[:, None]
    is_empty = positions[:, :-1] == EMPTY
    cells = np.nonzero(is_empty | layout.is_opaque)[1].reshape(len(positions), -1)
    is_filled = ~is_empty[every, cells]
    kinds = np.repeat(np.arange(len(layout.stock)), layout.stock)
    bag = as_bits(np.arange(len(kinds)) - layout.first_bits[kinds] < left[:, kinds])
    suiting = (layout.fitting[layout.groups, states] & bag[:, None]).reshape(states.size, -1)

    # By slot, position and cell.
    lines = layout.cell_lines.T[:, cells]
    at, partners = (
        every * states.shape[1] + np.maximum(each, 0)
        for each in (lines, layout.partners.T[:, cells])
    )
    state, masks = (
        states.take(at),
        np.where(lines[..., None] >= 0, suiting.take(at, axis=0), bag[:, None]),
    )
    fits = _count(masks & suiting.take(partners, axis=0))
    rows = features.crossing_row(o, layout.sorts[lines], state, missing.take(at), fits, is_filled)
    rows *= (lines >= 0) & ((state != BROKEN) | layout.is_opaque)

    waiting = ((state >= FIRST_KEY) & (lines >= 0)).sum(axis=0)
    touching = np.zeros_like(cells)
    if not layout.is_free:
        touching = (~is_empty[:, layout.neighbors] & (layout.neighbors >= 0)).sum(axis=2)[
            every, cells
        ]
    own = np.array(
        features.empty_cell_rows(
            o, cells, waiting, _count(np.bitwise_and.reduce(masks)), touching, draws
        )
    )
    if layout.is_opaque:
        own = np.where(is_filled, features.filled_cell_rows(o, cells, positions[every, cells]), own)
    dumps = (~is_filled & (waiting == 0) & ((touching > 0) | layout.is_free)).sum(axis=1)
    return cells, np.maximum(_sum_of_rows(weights, (*own, *rows)), 0), dumps


def _count(masks: Integers) -> Integers:
    counts: Integers = np.bitwise_count(masks).sum(axis=-1, dtype=int)
    return counts


def _sum_of_rows(weights: Floats, rows: Iterable[Integers]) -> Floats:
    first, *others = rows
    total = weights.take(first, axis=0)
    for row in others:
        total += weights.take(row, axis=0)
    return total
