"""The forward pass, backpropagation and the update, on the rows that are in the workspace.

The formulas are at the top of the NumPy twin, ``learned/network.py``.
"""

from typing import Any

import numpy as np

from hexpipes._common.compiled import Array, inner_kernel
from hexpipes.bots.expert.learned.compiled.workspace import ROWS_AT_ONCE, Workspace
from hexpipes.bots.expert.learned.features import NO_ROW
from hexpipes.bots.expert.learned.network import POOLING
from hexpipes.bots.expert.learned.wiring import Wiring

# Output weights learn at this share of the rate, since every position uses the same few.
_OUTPUT_RATE = 0.3
# One 64-bit number in a sum would make all of it 64 bits wide, and half as fast.
_ZERO, _ONE = np.float32(0), np.float32(1)


@inner_kernel
def forward(wiring: Wiring, weights: Array, work: Workspace) -> Any:
    """Find every node's activation. Gives the sum of their outputs."""
    line_count, board = len(wiring.groups), len(work.row_counts) - 1
    for node in range(len(work.row_counts)):
        if work.row_counts[node]:
            _sum_rows(weights, work, node)

    value = _ZERO
    for cell in range(len(wiring.cell_lines)):
        node = line_count + cell
        if work.row_counts[node]:
            value += _activate(weights, work, node)
            for slot in range(wiring.cell_lines.shape[1]):
                line = wiring.cell_lines[cell, slot]
                if line >= 0 and work.row_counts[line]:
                    _add(work.activations, line, -_ONE, work.activations, node)
    for line in range(line_count):
        if work.row_counts[line]:
            value += _activate(weights, work, line)
            _add(work.activations, board, POOLING, work.activations, line)
    return value + _activate(weights, work, board)


@inner_kernel
def backward(wiring: Wiring, weights: Array, work: Workspace) -> None:
    """Find each node's gradient for the last forward pass, going through the nodes in reverse."""
    line_count, board = len(wiring.groups), len(work.row_counts) - 1
    _start_gradient(weights, work, board)
    _through_relu(work, board)
    for line in range(line_count):
        if work.row_counts[line]:
            _start_gradient(weights, work, line)
            _add(work.gradients, line, POOLING, work.gradients, board)
            _through_relu(work, line)
    for cell in range(len(wiring.cell_lines)):
        node = line_count + cell
        if work.row_counts[node]:
            _start_gradient(weights, work, node)
            for slot in range(wiring.cell_lines.shape[1]):
                line = wiring.cell_lines[cell, slot]
                if line >= 0 and work.row_counts[line]:
                    _add(work.gradients, node, -_ONE, work.gradients, line)
            _through_relu(work, node)


@inner_kernel
def adagrad_step(
    weights: Array, squares: Array, work: Workspace, error: float, rate: float
) -> None:
    """Change the rows in use so as to shrink the error, which is the target less the value.

    This is row-wise AdaGrad on the squared error. For each row, with g the value's gradient by it::

        squares[row] += error² × |g|²
        weights[row] += rate × error × g / sqrt(squares[row])

    ``squares`` starts at 1, so a row that is seldom used keeps taking large steps. For an input
    row, g is its node's gradient. For a row of output weights, g is the node's activation, times
    any stake, and the rate is lower.
    """
    squared_error = np.float32(error * error)
    input_step, output_step = np.float32(rate * error), np.float32(_OUTPUT_RATE * rate * error)
    for node in range(len(work.row_counts)):
        if not work.row_counts[node]:
            continue
        input_square = squared_error * _squared_length(work.gradients, node)
        for n in range(work.row_counts[node]):
            row = work.rows[node, n]
            squares[row] += input_square
            _add(weights, row, input_step / np.sqrt(squares[row]), work.gradients, node)

        output_square = squared_error * _squared_length(work.activations, node)
        row, stake = work.shared_output_rows[node], work.stakes[node]
        if row != NO_ROW:
            squares[row] += output_square * stake * stake
            _add(weights, row, stake * output_step / np.sqrt(squares[row]), work.activations, node)
        row = work.own_output_rows[node]
        squares[row] += output_square
        _add(weights, row, output_step / np.sqrt(squares[row]), work.activations, node)


@inner_kernel
def _sum_rows(weights: Array, work: Workspace, node: int) -> None:
    """Start a node's activation as the sum of its rows. Four at a time spares many stores."""
    rows, count = work.rows, work.row_counts[node]
    for n in range(count, count + ROWS_AT_ONCE - 1):
        rows[node, n] = NO_ROW
    for channel in range(weights.shape[1]):
        work.activations[node, channel] = _ZERO
    for n in range(0, count, ROWS_AT_ONCE):
        a, b, c, d = (
            rows[node, n],
            rows[node, n + 1],
            rows[node, n + 2],
            rows[node, n + 3],
        )
        for channel in range(weights.shape[1]):
            work.activations[node, channel] += (
                weights[a, channel]
                + weights[b, channel]
                + weights[c, channel]
                + weights[d, channel]
            )


@inner_kernel
def _activate(weights: Array, work: Workspace, node: int) -> Any:
    """Apply the ReLU to a node that has all its inputs. Gives its output."""
    shared, own, stake = (
        work.shared_output_rows[node],
        work.own_output_rows[node],
        work.stakes[node],
    )
    output = _ZERO
    for channel in range(weights.shape[1]):
        activation = max(work.activations[node, channel], _ZERO)
        work.activations[node, channel] = activation
        output += activation * (stake * weights[shared, channel] + weights[own, channel])
    return output


@inner_kernel
def _start_gradient(weights: Array, work: Workspace, node: int) -> None:
    """A node moves the value directly by its output weights, and then by the nodes it feeds."""
    shared, own, stake = (
        work.shared_output_rows[node],
        work.own_output_rows[node],
        work.stakes[node],
    )
    for channel in range(weights.shape[1]):
        work.gradients[node, channel] = stake * weights[shared, channel] + weights[own, channel]


@inner_kernel
def _through_relu(work: Workspace, node: int) -> None:
    """No gradient passes a channel that the ReLU has cut to zero."""
    for channel in range(work.gradients.shape[1]):
        work.gradients[node, channel] *= np.float32(work.activations[node, channel] > 0)


@inner_kernel
def _add(target: Array, target_row: int, factor: Any, addend: Array, addend_row: int) -> None:
    """``target[target_row] += factor * addend[addend_row]``, without making an array."""
    for channel in range(target.shape[1]):
        target[target_row, channel] += factor * addend[addend_row, channel]


@inner_kernel
def _squared_length(array: Array, row: int) -> Any:
    total = _ZERO
    for channel in range(array.shape[1]):
        total += array[row, channel] * array[row, channel]
    return total
