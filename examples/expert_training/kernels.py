"""The network's operations and their gradients, compiled for Arm cores with bfloat16.

Every width is a multiple of 8. An empty index array means each row in turn.
"""

import numba
import numpy as np

from expert_training.bfloat16 import add_8, copy_8, multiply_8x8, pack_8x4, pack_transposed_4x8
from hexpipes.bots.expert.features import FITS
from hexpipes.bots.expert.network import BASE_OUTPUT, LINE_OUTPUTS, UNIT
from hexpipes.bots.expert.positions import RANKS, TILES

compiled = numba.njit(cache=True, fastmath=True)

_ROWS_IN_CACHE = 256


@compiled
def _packed_transpose(matrix):
    height, width = matrix.shape
    packed = np.empty(matrix.size, np.uint16)
    for row in range(0, height, 4):
        for column in range(0, width, 8):
            at = column * height + row * 8
            pack_transposed_4x8(packed, at, matrix, row * width + column, width)
    return packed


@compiled
def _pack_strip(packed, at, matrix, row):
    width = matrix.shape[1]
    for column in range(0, width, 4):
        pack_8x4(packed, at + 8 * column, matrix, row * width + column, width)


@compiled
def _multiply_strip(output, row, left, at, right, depth):
    width = output.shape[1]
    for column in range(0, width, 8):
        multiply_8x8(
            output, row * width + column, width, left, at, right, column * depth, depth // 4
        )


@compiled
def _multiply_into(output, left, packed_right):
    depth = left.shape[1]
    strip = np.empty(8 * depth, np.uint16)
    for row in range(0, len(left), 8):
        _pack_strip(strip, 0, left, row)
        _multiply_strip(output, row, strip, 0, packed_right, depth)


@compiled
def product(left, right):
    """``left @ right``."""
    output = np.empty((len(left), right.shape[1]), np.float32)
    _multiply_into(output, left, _packed_transpose(right))
    return output


@compiled
def dense(sources, source_rows, weight, bias, bias_rows, relu, residual, remember):
    """A layer's output; and to ``remember`` for the gradient, its inputs and its active units."""
    count = len(source_rows[0]) or len(sources[0])
    padded, (depth, width) = (count + 7) // 8 * 8, weight.shape
    inputs = np.empty((padded if remember else 8, depth), np.float32)
    output = np.empty((padded, width), np.float32)
    strip, zeros = np.empty(8 * depth, np.uint16), np.zeros(8, np.float32)
    packed = _packed_transpose(weight)
    for first in range(0, count, 8):
        top, height, left = first if remember else 0, min(8, count - first), 0
        if height < 8:
            inputs[top + height : top + 8] = 0
        for part in range(len(sources)):
            source, rows = sources[part], source_rows[part]
            size = source.shape[1]
            for slot in range(rows.shape[1]):
                for n in range(height):
                    row = rows[first + n, slot] if len(rows) else first + n
                    at = (top + n) * depth + left
                    if row < 0:
                        for column in range(0, size, 8):
                            copy_8(inputs, at + column, zeros, 0)
                    else:
                        for column in range(0, size, 8):
                            copy_8(inputs, at + column, source, row * size + column)
                left += size
        _pack_strip(strip, 0, inputs, top)
        _multiply_strip(output, first, strip, 0, packed, depth)
        for row in range(first, first + height):
            at = bias_rows[row] * width if len(bias_rows) else 0
            for column in range(0, width, 8):
                add_8(output, row * width + column, bias, at + column)
    return output[:count], inputs, _activate(output[:count], relu, residual, remember)


@compiled
def _activate(output, relu, residual, remember):
    flat, added, floor = output.ravel(), residual.ravel(), np.float32(0 if relu else -1e30)
    active = np.empty(flat.size if remember else 0, np.bool_)
    for n in range(active.size):
        active[n] = flat[n] > floor
    if added.size:
        for n in range(flat.size):
            flat[n] = max(flat[n], floor) + added[n]
    elif relu:
        for n in range(flat.size):
            flat[n] = max(flat[n], floor)
    return active


@compiled
def dense_gradients(gradient, inputs, active, weight):
    """The gradients of the sum before the ReLU and of the weight. The inputs become their own."""
    (count, width), (padded, depth) = gradient.shape, inputs.shape
    inner = np.empty((padded, width), np.float32)
    inner[count:] = 0
    flat, outer = inner.ravel(), gradient.ravel()
    for n in range(outer.size):
        flat[n] = outer[n] * np.float32(active[n])
    of_weight, part = np.zeros_like(weight), np.empty_like(weight)
    for first in range(0, padded, _ROWS_IN_CACHE):
        height = min(_ROWS_IN_CACHE, padded - first)
        left = _packed_transpose(inputs[first : first + height])
        right = _packed_transpose(inner[first : first + height])
        for row in range(0, depth, 8):
            _multiply_strip(part, row, left, row * height, right, height)
        for at in range(0, part.size, 8):
            add_8(of_weight, at, part, at)
    packed = np.empty(weight.size, np.uint16)
    for row in range(0, depth, 8):
        _pack_strip(packed, row * width, weight, row)
    _multiply_into(inputs, inner, packed)
    return inner[:count], of_weight


@compiled
def total(array, left, size, targets, count):
    """For each target, the sum of its pieces, which are ``size`` wide and start at ``left``."""
    sums = np.zeros((count, size), np.float32)
    for row in range(len(targets)):
        for slot in range(targets.shape[1]):
            target, at = targets[row, slot], row * array.shape[1] + left + slot * size
            if target >= 0:
                for column in range(0, size, 8):
                    add_8(sums, target * size + column, array, at + column)
    return sums


@compiled
def total_gradient(gradient, targets):
    """Each target's gradient, handed back to its pieces."""
    size, flat = gradient.shape[1], targets.ravel()
    pieces = np.zeros((len(targets), targets.shape[1] * size), np.float32)
    for n in range(flat.size):
        if flat[n] >= 0:
            for column in range(0, size, 8):
                copy_8(pieces, n * size + column, gradient, flat[n] * size + column)
    return pieces


@compiled
def read_out(graph, lines, cells, boards):
    """The values, the scores, and by position and tile the cell node with the best score."""
    values = UNIT * boards[:, BASE_OUTPUT]
    for line, board in enumerate(graph.line_boards):
        values[board] += UNIT * graph.line_scales[line] * lines[line, BASE_OUTPUT]
    scores = np.empty((len(cells), TILES), np.float32)
    best = np.full((len(boards), TILES), -1e30, np.float32)
    best_cells = np.zeros((len(boards), TILES), np.intp)
    pipes = np.empty((3, 3), np.float32)
    for cell, board in enumerate(graph.cell_boards):
        for axis in range(3):
            line = graph.cell_lines[cell, axis]
            for rank in range(3):
                pipes[axis, rank] = 0
                if line >= 0:
                    output = LINE_OUTPUTS[graph.line_states[line], rank]
                    pipes[axis, rank] = graph.line_scales[line] * lines[line, output]
        kind = graph.cell_kinds[cell]
        for tile in range(TILES):
            score = cells[cell, FITS[kind, tile]]
            for axis in range(3):
                score += pipes[axis, RANKS[tile, axis]]
            score *= np.float32(UNIT)
            scores[cell, tile] = score
            best_cells[board, tile] = cell if score > best[board, tile] else best_cells[board, tile]
            best[board, tile] = max(score, best[board, tile])
    for board in range(len(boards)):
        for tile in range(TILES):
            values[board] += best[board, tile] * graph.tile_chances[board, tile]
    return values.astype(np.float32), scores, best_cells


@compiled
def read_out_gradients(graph, best_cells, of_values, of_scores, width):
    """The gradients of the lines', the cells' and the boards' outputs."""
    lines = np.zeros((len(graph.line_boards), width), np.float32)
    cells = np.zeros((len(graph.cell_boards), width), np.float32)
    boards = np.zeros((len(of_values), width), np.float32)
    for board in range(len(boards)):
        boards[board, BASE_OUTPUT] = UNIT * of_values[board]
    for line, board in enumerate(graph.line_boards):
        lines[line, BASE_OUTPUT] = UNIT * graph.line_scales[line] * of_values[board]
    for cell, board in enumerate(graph.cell_boards):
        for tile in range(TILES):
            gradient = of_scores[cell, tile]
            if best_cells[board, tile] == cell:
                gradient += of_values[board] * graph.tile_chances[board, tile]
            if gradient:
                cells[cell, FITS[graph.cell_kinds[cell], tile]] += UNIT * gradient
                for axis in range(3):
                    line = graph.cell_lines[cell, axis]
                    if line >= 0:
                        output = LINE_OUTPUTS[graph.line_states[line], RANKS[tile, axis]]
                        lines[line, output] += UNIT * graph.line_scales[line] * gradient
    return lines, cells, boards
