"""The learned network in Numba, for self-play. Its plain twin, ``network.py``, describes it."""

from typing import Any, NamedTuple

import numpy as np

from hexpipes._common.compiled import Array, count_bits, inner_kernel, kernel
from hexpipes.bots.expert.learned import features
from hexpipes.bots.expert.learned.features import (
    BROKEN,
    CHANNELS,
    FIRST_KEY,
    KEYS_SHOWN,
    NO_ROW,
    OPEN,
    POOLING,
)
from hexpipes.bots.expert.learned.layout import Layout
from hexpipes.bots.expert.model import EMPTY

for _function in features.ROW_FUNCTIONS:
    inner_kernel(_function)

_u: Any = np.uint64  # an unsigned index spares Numba's test for a negative one
_f: Any = np.float32
# A group's total demand is kept in the place of a state that has none of its own.
_ALL_KEYS = BROKEN
_OUTPUT_RATE = 0.3


class Scratch(NamedTuple):
    """One thread's working memory. It keeps the last position valued, for the gradient."""

    rows: Array  # [node, slot]: its inputs. The lines come first, then the cells, then the board
    counts: Array  # [node]: how many inputs it has; 0 if it is idle
    outputs: Array  # [node, 2]: the rows of its output's weights
    scales: Array  # [node]
    active: Array  # [node, channel]
    gradient: Array  # [node, channel]
    states_before: Array  # [line]
    missing_before: Array  # [line]
    states: Array  # [line]: after the move
    missing: Array  # [line]
    supply: Array  # [group, state]
    demand: Array  # [group, state]
    bag: Array  # [word]
    left: Array  # [kind]


def scratch_for(layout: Layout) -> Scratch:
    lines, (cells, slots) = len(layout.groups), layout.cell_lines.shape
    nodes, (groups, states, words) = lines + cells + 1, layout.fitting.shape
    return Scratch(
        rows=np.zeros((nodes, max(12, slots + 2, cells + 2) + 3), np.uint32),
        counts=np.zeros(nodes, np.int64),
        outputs=np.zeros((nodes, 2), np.uint32),
        scales=np.zeros(nodes, np.float32),
        active=np.zeros((nodes, CHANNELS), np.float32),
        gradient=np.zeros((nodes, CHANNELS), np.float32),
        states_before=np.zeros(lines, np.int64),
        missing_before=np.zeros(lines, np.int64),
        states=np.zeros(lines, np.int64),
        missing=np.zeros(lines, np.int64),
        supply=np.zeros((groups, states), np.int64),
        demand=np.zeros((groups, states), np.int64),
        bag=np.zeros(words, np.uint64),
        left=np.zeros(len(layout.stock), np.int64),
    )


@inner_kernel
def _joined(state: int, key: int) -> int:
    return key if state == OPEN else state if key in (OPEN, state) else BROKEN


@inner_kernel
def _read_position(layout: Layout, s: Scratch, position: Array, kind: int) -> int:
    """Find the lines' states before the move, and the tiles left after it. Gives the draws left."""
    draws = -1
    for other in range(len(s.left)):
        s.left[other] = layout.stock[other] - (other == kind)
    for cell in range(len(position) - 1):
        draws += position[cell] == EMPTY
        s.left[position[cell]] -= position[cell] != EMPTY
    s.bag[:], s.supply[:] = 0, 0
    for other in range(len(s.left)):
        for bit in range(layout.first_bits[other], layout.first_bits[other] + s.left[other]):
            s.bag[bit >> 6] |= _u(1) << _u(bit & 63)
        for group in range(len(s.supply)):
            s.supply[group, layout.keys[group, other]] += max(s.left[other], 0)
    for line in range(len(layout.groups)):
        state, missing = OPEN, 0
        for place in range(layout.line_cells.shape[1]):
            cell = layout.line_cells[line, place]
            if cell >= 0:
                state = _joined(state, layout.keys[layout.groups[line], position[cell]])
                missing += position[cell] == EMPTY
        s.states_before[line], s.missing_before[line] = state, missing
    return draws


@inner_kernel
def _update_lines(layout: Layout, s: Scratch, cell: int, kind: int) -> Any:
    """Find the lines' states and demands after a move. Gives the points of the full ones."""
    for line in range(len(s.states)):
        s.states[line], s.missing[line] = s.states_before[line], s.missing_before[line]
    for slot in range(layout.cell_lines.shape[1]):
        if layout.cell_lines[cell, slot] >= 0:
            n = _u(layout.cell_lines[cell, slot])
            s.states[n] = _joined(s.states[n], layout.keys[_u(layout.groups[n]), _u(kind)])
            s.missing[n] -= 1
    s.demand[:], points = 0, _f(0)
    for line in range(len(s.states)):
        state, group, missing = _u(s.states[line]), _u(layout.groups[line]), s.missing[line]
        if missing == 0:
            points += layout.points[line, state]
        if state >= FIRST_KEY:
            supply = s.supply[group, state] + s.supply[group, OPEN]
            if supply < missing or layout.scales[line, state] == 0:
                s.states[line] = BROKEN
            else:
                s.demand[group, state] += missing
                s.demand[group, _ALL_KEYS] += missing
    return points


@inner_kernel
def _suiting(layout: Layout, s: Scratch, line: int, word: int) -> Any:
    return s.bag[word] & layout.fitting[_u(layout.groups[_u(line)]), _u(s.states[_u(line)]), word]


@inner_kernel
def _cell_inputs(layout: Layout, s: Scratch, position: Array, cell: int, draws: int) -> bool:
    """Choose a cell's rows. Gives whether it is a dump: empty, with no line waiting for a key."""
    o, node, is_filled = layout.offsets, _u(len(s.states) + cell), position[cell] != EMPTY
    count, waiting, fit_all, touching = 2, 0, 0, 0
    for slot in range(layout.cell_lines.shape[1]):
        line, partner, fits = layout.cell_lines[cell, slot], layout.partners[cell, slot], 0
        if line >= 0 and (layout.is_opaque or s.states[_u(line)] != BROKEN):
            for word in range(len(s.bag)):
                fits += count_bits(
                    _suiting(layout, s, line, word) & _suiting(layout, s, partner, word)
                )
            sort, state, missing = layout.sorts[_u(line)], s.states[_u(line)], s.missing[_u(line)]
            s.rows[node, _u(count)] = features.crossing_row(
                o, sort, state, missing, fits, is_filled
            )
            count, waiting = count + 1, waiting + (state >= FIRST_KEY)
    s.counts[node], s.outputs[node, 1] = count, o.cell_output + is_filled
    if is_filled:
        s.rows[node, 0], s.rows[node, 1] = features.filled_cell_rows(o, cell, position[cell])
        return False
    for word in range(len(s.bag)):
        bits = s.bag[word]
        for slot in range(layout.cell_lines.shape[1]):
            if layout.cell_lines[cell, slot] >= 0:
                bits &= _suiting(layout, s, layout.cell_lines[cell, slot], word)
        fit_all += count_bits(bits)
    for side in range(0 if layout.is_free else layout.neighbors.shape[1]):
        other = layout.neighbors[cell, side]
        touching += other >= 0 and position[other] != EMPTY
    s.rows[node, 0], s.rows[node, 1] = features.empty_cell_rows(
        o, cell, waiting, fit_all, touching, draws
    )
    return waiting == 0 and (layout.is_free or touching > 0)


@inner_kernel
def _line_inputs(
    layout: Layout, s: Scratch, position: Array, line: int, dumps: int, draws: int
) -> None:
    o, group, sort = layout.offsets, layout.groups[line], layout.sorts[line]
    g, state, missing = _u(group), s.states[line], s.missing[line]
    is_keyed, spare = state >= FIRST_KEY, max(draws - s.demand[g, _ALL_KEYS], 0)
    supply, demand = (s.supply[g, _u(state)], s.demand[g, _u(state)]) if is_keyed else (0, missing)
    rows = features.line_rows(
        o, line, sort, state, missing, supply, s.supply[g, OPEN], demand, spare, dumps, draws
    )
    count = len(rows)
    for slot in range(count):
        s.rows[line, slot] = rows[slot]
    if layout.is_opaque:
        pattern = 0
        for place in range(layout.line_cells.shape[1]):
            if layout.line_cells[line, place] >= 0:
                kind = position[_u(layout.line_cells[line, place])]
                pattern = features.next_pattern(o, pattern, layout.keys[g, kind], kind == EMPTY)
        s.rows[line, _u(count)], count = features.pattern_row(o, sort, pattern), count + 1
    for key in range(KEYS_SHOWN if missing and not is_keyed else 0):
        supply, demand = s.supply[g, FIRST_KEY + key], s.demand[g, FIRST_KEY + key]
        s.rows[line, _u(count)] = features.key_row(
            o, group, key, state, missing, supply, demand, draws
        )
        count += 1
    s.counts[line], s.scales[line] = count, layout.scales[line, _u(state)]
    s.outputs[line, 0], s.outputs[line, 1] = features.output_rows(o, line, sort, state)


@inner_kernel
def _inputs(layout: Layout, s: Scratch, position: Array, kind: int, draws: int) -> None:
    """Choose every node's rows."""
    o, board, dumps = layout.offsets, _u(len(s.counts) - 1), 0
    s.counts[:] = 0
    s.rows[board, 0], s.outputs[board, 1] = o.board + draws, o.board_output + draws
    s.rows[board, 1], s.counts[board] = NO_ROW if layout.is_free else o.previous + kind, 2
    for cell in range(len(position) - 1):
        if position[cell] == EMPTY or layout.is_opaque:
            dumps += _cell_inputs(layout, s, position, cell, draws)
        if position[cell] != EMPTY and not layout.is_shuffled:
            s.rows[board, s.counts[board]] = o.drawn + position[cell]
            s.counts[board] += 1
    for line in range(len(s.states)):
        if layout.is_opaque or (s.states[line] != BROKEN and s.missing[line]):
            _line_inputs(layout, s, position, line, dumps, draws)


@inner_kernel
def _node_at(step: int, cells: int, lines: int) -> Any:
    """The nodes in the order in which they pass their results on: cells, lines, and the board."""
    return _u(step + lines if step < cells else step - cells if step < cells + lines else step)


@inner_kernel
def _forward(layout: Layout, weights: Array, s: Scratch) -> Any:
    """The sum of the nodes' outputs."""
    rows, active, channels, value = s.rows, s.active, _u(weights.shape[1]), _f(0)
    cells, lines = len(layout.cell_lines), len(s.states)
    for node in range(len(s.counts)):
        count = s.counts[node]
        if count:  # four rows at a time, with the last few padded
            rows[node, _u(count)] = rows[node, _u(count + 1)] = rows[node, _u(count + 2)] = NO_ROW
            for slot in range(0, count, 4):
                a, b, keep = rows[node, _u(slot)], rows[node, _u(slot + 1)], _f(slot > 0)
                c, d = rows[node, _u(slot + 2)], rows[node, _u(slot + 3)]
                for h in range(channels):
                    added = weights[a, h] + weights[b, h] + weights[c, h] + weights[d, h]
                    active[node, h] = keep * active[node, h] + added
    for step in range(len(s.counts)):
        n = _node_at(step, cells, lines)
        if not s.counts[n]:
            continue
        shared, own, scale = s.outputs[n, 0], s.outputs[n, 1], s.scales[n]
        for h in range(channels):
            result = active[n, h] = max(active[n, h], _f(0))
            value += result * (scale * weights[shared, h] + weights[own, h])
        for slot in range(layout.cell_lines.shape[1] if step < cells else 0):
            line = layout.cell_lines[step, slot]
            if line >= 0 and s.counts[_u(line)]:
                for h in range(channels):
                    active[_u(line), h] -= active[n, h]
        if n < lines:
            for h in range(channels):
                active[_u(cells + lines), h] += POOLING * active[n, h]
    return value


@inner_kernel
def _value_after(
    layout: Layout, weights: Array, s: Scratch, position: Array, cell: int, kind: int, draws: int
) -> Any:
    """The value of the position that was read last, once that kind is on that cell."""
    points, position[cell] = _update_lines(layout, s, cell, kind), kind
    _inputs(layout, s, position, kind, draws)
    position[cell] = EMPTY
    return points + _forward(layout, weights, s)


@inner_kernel
def _backward(layout: Layout, weights: Array, s: Scratch) -> None:
    """The gradient of the last value by each node's input."""
    gradient, channels = s.gradient, _u(weights.shape[1])
    cells, lines = len(layout.cell_lines), len(s.states)
    for step in range(cells + lines, -1, -1):
        n = _node_at(step, cells, lines)
        if not s.counts[n]:
            continue
        shared, own, scale = s.outputs[n, 0], s.outputs[n, 1], s.scales[n]
        for h in range(channels):
            gradient[n, h] = scale * weights[shared, h] + weights[own, h]
        for slot in range(layout.cell_lines.shape[1] if step < cells else 0):
            line = layout.cell_lines[step, slot]
            if line >= 0 and s.counts[line]:
                for h in range(channels):
                    gradient[n, h] -= gradient[_u(line), h]
        if n < lines:
            for h in range(channels):
                gradient[n, h] += POOLING * gradient[_u(cells + lines), h]
        for h in range(channels):
            gradient[n, h] *= _f(s.active[n, h] > 0)


@inner_kernel
def _adagrad(weights: Array, squares: Array, s: Scratch, error: float, rate: float) -> None:
    """One step of AdaGrad, with one sum of squares for each row."""
    channels = _u(weights.shape[1])
    for node in range(len(s.counts)):
        if not s.counts[node]:
            continue
        inner = outer = _f(0)
        for h in range(channels):
            inner += s.gradient[node, h] * s.gradient[node, h]
            outer += s.active[node, h] * s.active[node, h]
        for slot in range(s.counts[node]):
            row = s.rows[node, slot]
            if row != NO_ROW:
                squares[row] += _f(error * error) * inner
                size = _f(rate * error) / np.sqrt(squares[row])
                for h in range(channels):
                    weights[row, h] += size * s.gradient[node, h]
        for slot in range(2):
            row, scale = s.outputs[node, slot], _f(1) if slot else s.scales[node]
            if row != NO_ROW:
                squares[row] += _f(error * error) * outer * scale * scale
                size = _f(_OUTPUT_RATE * rate * error) * scale / np.sqrt(squares[row])
                for h in range(channels):
                    weights[row, h] += size * s.active[node, h]


@kernel
def play(
    layout: Layout,
    weights: Array,
    s: Scratch,
    positions: Array,
    kinds: Array,
    moves: Array,
    best: Array,
    chosen: Array,
    legal: Array,
    noise: Array,
    first: int,
    last: int,
) -> None:
    """Play those turns of each game, taking the cell with the highest value plus noise."""
    for game, position in enumerate(positions):
        for turn in range(first, last):
            kind, move, top = kinds[game, turn], -1, 0.0
            draws = _read_position(layout, s, position, kind)
            for cell in range(legal.shape[1]):
                if position[cell] == EMPTY and legal[game, cell]:
                    value = _value_after(layout, weights, s, position, cell, kind, draws)
                    best[game, turn] = value if move < 0 else max(best[game, turn], value)
                    if move < 0 or value + noise[game, turn, cell] > top:
                        move, top, chosen[game, turn] = cell, value + noise[game, turn, cell], value
            moves[game, turn], position[move], position[-1] = move, kind, kind


@kernel
def fit(
    layout: Layout,
    weights: Array,
    squares: Array,
    s: Scratch,
    start: Array,
    kinds: Array,
    moves: Array,
    targets: Array,
    rate: float,
) -> None:
    """Move the value after each move of each game towards its target."""
    for game in range(len(moves)):
        position = start.copy()
        for turn, move in enumerate(moves[game]):
            kind = kinds[game, turn]
            draws = _read_position(layout, s, position, kind)
            value = _value_after(layout, weights, s, position, move, kind, draws)
            _backward(layout, weights, s)
            _adagrad(weights, squares, s, targets[game, turn] - value, rate)
            position[move] = kind
