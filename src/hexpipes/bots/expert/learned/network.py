"""The learned network's forward pass, in NumPy: one round of message passing.

Every node has an *activation*, a vector of ``CHANNELS`` numbers::

    cell  = relu(the sum of its rows of weights)
    line  = relu(the sum of its rows - the activations of its cells)
    board = relu(the sum of its rows + POOLING × the activations of all the lines)

    value = the points of the full lines + the sum over the nodes of activation · output weights

Output weights are rows of the same matrix. A line's are its own row, plus the row that it shares
with lines of its type, times the points that it has at stake.

So a cell takes away from the prospects of the lines through it, as far as it is hard to fill.
Channels never mix, so there is no dense layer, and learning touches only the rows in use.
"""

from collections.abc import Iterable

import numpy as np

from hexpipes.bots.expert.learned.inputs import CellNodes, Inputs, LineNodes
from hexpipes.bots.expert.learned.wiring import Wiring
from hexpipes.bots.expert.model import Floats, Integers, Positions

#: The share of each line's activation that reaches the board.
POOLING = np.float32(0.25)


def network_values(wiring: Wiring, weights: Floats, positions: Positions, left: Integers) -> Floats:
    """Each position's value, in the wiring's unit. ``left`` counts its undrawn tiles by kind."""
    inputs = Inputs(wiring, positions, left)
    cells, lines = inputs.cell_nodes(), inputs.line_nodes()

    cell_activations = _relu(_sum_of_rows(weights, cells.rows))  # [position, node, channel]

    line_inputs = _sum_of_rows(weights, lines.rows)  # [node, channel]
    line_inputs[lines.unkeyed] += _sum_of_rows(weights, lines.possible_key_rows)
    line_inputs -= _sums_along_lines(wiring, cells, lines, cell_activations)
    line_activations = _relu(line_inputs)

    pooled = POOLING * _sums_by_position(wiring, lines, line_activations, len(positions))
    board_activations = _relu(_sum_of_rows(weights, inputs.board_rows()) + pooled)

    cell_weights = weights.take(cells.output_rows, axis=0)
    line_weights = weights.take(lines.shared_output_rows, axis=0) * lines.stakes[:, None]
    line_weights += weights.take(lines.own_output_rows, axis=0)
    line_outputs = np.einsum("nc,nc->n", line_activations, line_weights)

    values = inputs.points()
    values += np.einsum("pnc,pnc->p", cell_activations, cell_weights)
    values += np.bincount(lines.owners, line_outputs, minlength=len(positions))
    values += board_activations @ weights[inputs.board_output_row()]
    return values


def _relu(inputs: Floats) -> Floats:
    return np.maximum(inputs, 0, out=inputs)


def _sum_of_rows(weights: Floats, rows: Iterable[Integers]) -> Floats:
    first, *others = rows
    total = weights.take(first, axis=0)
    for row in others:
        total += weights.take(row, axis=0)
    return total


def _sums_along_lines(
    wiring: Wiring, cells: CellNodes, lines: LineNodes, cell_activations: Floats
) -> Floats:
    """By line node and channel, the sum over the line's cells."""
    each_line = np.arange(len(wiring.groups))
    is_on_line = (wiring.cell_lines[:, :, None] == each_line).any(axis=1)  # [cell, line]
    incidence = is_on_line.astype(np.float32)[cells.cells]  # [position, cell node, line]
    sums: Floats = incidence.transpose(0, 2, 1) @ cell_activations
    return sums[lines.owners, lines.lines]


def _sums_by_position(wiring: Wiring, lines: LineNodes, activations: Floats, count: int) -> Floats:
    """By position and channel, the sum over its line nodes."""
    by_line = np.zeros((count, len(wiring.groups), activations.shape[1]), np.float32)
    by_line[lines.owners, lines.lines] = activations
    sums: Floats = np.einsum("plc->pc", by_line)
    return sums
