"""A graph neural network, written once for NumPy and for the training script's tensors.

Live lines, empty cells and the board as a whole pass messages to each other. From the result, the
network scores every tile on every empty cell. A board's value is a base, plus the mean over the
tiles of their best score: one draw of lookahead is built into it.

Every array of nodes is by node and channel.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from hexpipes.bots.expert.model import Floats, Integers
from hexpipes.bots.expert.standard.blas import one_blas_thread
from hexpipes.bots.expert.standard.encoding import AXES, RANK_COUNT, RANKS, TILES, Encoded
from hexpipes.bots.expert.standard.features import (
    BOARD_FEATURES,
    CELL_FEATURES,
    CONTESTS,
    FITS,
    LINE_FEATURES,
    Graph,
    graph_of,
)

#: NumPy's array, or PyTorch's tensor.
A = TypeVar("A")

ROUNDS = 3
# The channels of each kind of node, and of a message.
_LINE, _CELL, _BOARD, _MESSAGE = 80, 80, 96, 32
# A node's outputs. A cell needs the most: one for each set of axes that a tile may fit.
_HEAD = 2**AXES
# A sum over a board's nodes is multiplied by this, to be about as large as one node.
_POOLING = 0.2

#: Points for each unit of output.
UNIT = 10
#: [line state, a tile's rank]: the line's output for that tile. Output 0 is for a tile that fits,
#: 1 for one that spoils it, and 2 to 4 are for giving an open line each of its numbers.
LINE_OUTPUTS = np.array([[0, 1, 1], [1, 0, 1], [1, 1, 0], [2, 3, 4]])
#: The output of a line, and of the board, that adds to the base value.
BASE_OUTPUT = 5
#: [one of the nine numbers, tile]: 1 if the tile has it.
TILE_PIPES = np.eye(RANK_COUNT, dtype=np.float32)[RANKS].reshape(TILES, -1).T

# Enough to keep the matrix products efficient, and few enough to stay in the cache.
_BATCH = 256


def weight_shapes() -> dict[str, tuple[int, int]]:
    """Each array's name and (inputs, outputs). A round's layers take their bias from the board."""
    biased = {"line": (LINE_FEATURES, _LINE), "board": (BOARD_FEATURES + _LINE, _BOARD)}
    unbiased = {}
    for n in range(ROUNDS + 1):
        biased[f"to_cells{n}"] = _LINE, _MESSAGE
        biased[f"cell_bias{n}"] = _BOARD, _CELL
        unbiased[f"cell{n}"] = (_CELL if n else CELL_FEATURES) + AXES * _MESSAGE, _CELL
    for n in range(ROUNDS):
        biased[f"board{n}"] = _BOARD + _CELL + _LINE, _BOARD
        biased[f"to_lines{n}"] = _CELL, AXES * _MESSAGE
        biased[f"line_bias{n}"] = _BOARD, _LINE
        unbiased[f"line{n}"] = _LINE + 2 * _MESSAGE, _LINE  # from its cells, and from its contest
    for name, width in ("line", _LINE), ("cell", _CELL), ("board", _BOARD):
        biased[f"{name}_head"] = width, _HEAD
    biases = {f"{name}.bias": (1, outputs) for name, (_, outputs) in biased.items()}
    return unbiased | biased | biases


class Network(ABC, Generic[A]):
    """The shape of the network. A subclass gives the arithmetic for one type of array."""

    def __init__(self, weights: Mapping[str, A]) -> None:
        self.weights = weights

    def forward(self, graph: Graph) -> tuple[A, A]:
        """Each board's points to come, and by cell node and tile, a score for that move."""
        lines = self._layer("line", [self.constant(graph.line_features)])
        all_lines = self._pooled(graph, lines, graph.line_boards)
        board = self._layer("board", [self.constant(graph.board_features), all_lines])
        cells = self.constant(graph.cell_features)
        for n in range(ROUNDS):
            from_lines = self._linear(f"to_cells{n}", lines)
            cells = self._next_cells(n, graph, cells, from_lines, board)
            if n:
                all_lines = self._pooled(graph, lines, graph.line_boards)
            all_cells = self._pooled(graph, cells, graph.cell_boards)
            board = self._layer(f"board{n}", [board, all_cells, all_lines], residual=board)
            lines = self._next_lines(n, graph, lines, from_lines, cells, board)
        from_lines = self._linear(f"to_cells{ROUNDS}", lines)
        cells = self._next_cells(ROUNDS, graph, cells, from_lines, board)
        return self.read_out(
            graph,
            self._linear("line_head", lines),
            self._linear("cell_head", cells),
            self._linear("board_head", board),
        )

    def _next_cells(self, n: int, graph: Graph, cells: A, from_lines: A, board: A) -> A:
        """Each cell hears from its three lines, and from its board."""
        inputs = [cells, self.gather(from_lines, graph.cell_lines)]
        bias = self.gather(self._linear(f"cell_bias{n}", board), graph.cell_boards[:, None])
        return self._layer(f"cell{n}", inputs, bias, residual=cells if n else None)

    def _next_lines(self, n: int, graph: Graph, lines: A, from_lines: A, cells: A, board: A) -> A:
        """Each line hears from its empty cells, the lines of its contest, and its board."""
        to_lines = self._linear(f"to_lines{n}", cells)
        from_cells = self.scatter_sum(to_lines, graph.cell_lines, len(graph.line_features))
        contests = graph.line_contests[:, None]
        by_contest = self.scatter_sum(from_lines, contests, len(graph.board_features) * CONTESTS)
        inputs = [lines, from_cells, self.gather(by_contest, contests)]
        bias = self.gather(self._linear(f"line_bias{n}", board), graph.line_boards[:, None])
        return self._layer(f"line{n}", inputs, bias, residual=lines)

    def _pooled(self, graph: Graph, nodes: A, boards: Integers) -> A:
        sums: Any = self.scatter_sum(nodes, boards[:, None], len(graph.board_features))
        pooled: A = sums * _POOLING
        return pooled

    def _layer(
        self, name: str, inputs: Sequence[A], bias: A | None = None, residual: A | None = None
    ) -> A:
        bias = self.weights[f"{name}.bias"] if bias is None else bias
        return self.dense(inputs, self.weights[name], bias, relu=True, residual=residual)

    def _linear(self, name: str, nodes: A) -> A:
        bias = self.weights[f"{name}.bias"]
        return self.dense([nodes], self.weights[name], bias, relu=False, residual=None)

    @abstractmethod
    def constant(self, array: Floats) -> A:
        """The array as this network's type."""

    @abstractmethod
    def dense(self, inputs: Sequence[A], weight: A, bias: A, relu: bool, residual: A | None) -> A:
        """``residual + relu(inputs @ weight + bias)``, with the inputs side by side."""

    @abstractmethod
    def gather(self, array: A, rows: Integers) -> A:
        """For each row of ``rows``, those rows of the array side by side. Row -1 is zeros."""

    @abstractmethod
    def scatter_sum(self, array: A, targets: Integers, count: int) -> A:
        """Cut each row into one piece per target, and add up the pieces for ``count`` targets."""

    @abstractmethod
    def read_out(self, graph: Graph, lines: A, cells: A, boards: A) -> tuple[A, A]:
        """The values and scores, from each kind of node's outputs, which are [node, output]."""


class NumpyNetwork(Network[Floats]):
    """The network that plays."""

    def values(self, boards: Encoded) -> Floats:
        """The points still to come on each board."""
        batches = (boards[start : start + _BATCH] for start in range(0, len(boards), _BATCH))
        return np.concatenate([values for values, _ in map(self.evaluate, batches)])

    def evaluate(self, boards: Encoded) -> tuple[Floats, Floats]:
        """`forward`, from boards."""
        with one_blas_thread():
            return self.forward(graph_of(boards))

    def constant(self, array: Floats) -> Floats:
        return array

    def dense(
        self,
        inputs: Sequence[Floats],
        weight: Floats,
        bias: Floats,
        relu: bool,
        residual: Floats | None,
    ) -> Floats:
        output = (inputs[0] if len(inputs) == 1 else np.concatenate(inputs, axis=1)) @ weight
        output += bias
        if relu:
            np.maximum(output, 0, out=output)
        if residual is not None:
            output += residual
        return output

    def gather(self, array: Floats, rows: Integers) -> Floats:
        with_zeros = np.concatenate([array, np.zeros((1, array.shape[1]), np.float32)])
        return with_zeros.take(rows, axis=0).reshape(len(rows), rows.shape[1] * array.shape[1])

    def scatter_sum(self, array: Floats, targets: Integers, count: int) -> Floats:
        width = array.shape[1] // targets.shape[1]
        sums = np.zeros((count + 1, width), np.float32)  # the last row takes target -1
        flat_places = targets.reshape(-1, 1) * width + np.arange(width)
        np.add.at(sums.ravel(), flat_places.ravel(), array.ravel())
        return sums[:count]

    def read_out(
        self, graph: Graph, lines: Floats, cells: Floats, boards: Floats
    ) -> tuple[Floats, Floats]:
        lines = lines * graph.line_scales[:, None]
        # A tile's score on a cell: each line's output for its number, and the cell's for its fit.
        # They are [line node, rank] and then [cell node, tile].
        by_rank = np.take_along_axis(lines, LINE_OUTPUTS[graph.line_states], axis=1)
        scores = self.gather(by_rank, graph.cell_lines) @ TILE_PIPES
        scores += np.take_along_axis(cells, FITS[graph.cell_contexts], axis=1)

        first_cells = graph.cell_boards.searchsorted(range(len(boards)))
        best_scores = np.maximum.reduceat(scores, first_cells)  # [board, tile]
        lines_base = np.bincount(graph.line_boards, lines[:, BASE_OUTPUT], minlength=len(boards))
        base = boards[:, BASE_OUTPUT] + lines_base
        return UNIT * (base + (best_scores * graph.tile_chances).sum(axis=1)), UNIT * scores
