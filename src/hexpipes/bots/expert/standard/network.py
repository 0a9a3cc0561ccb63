"""A graph neural network, written once for NumPy and for the training script's tensors.

Live lines, empty cells and the board as a whole pass messages to each other. From the result, the
network scores every tile on every empty cell. A position's value is a base, plus the mean over the
tiles of their best score: one draw of lookahead is built into it.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from hexpipes.bots.expert.standard.features import (
    BOARD_FEATURES,
    CELL_FEATURES,
    FITS,
    LINE_FEATURES,
    RIVAL_GROUPS,
    Graph,
    graph_of,
)
from hexpipes.bots.expert.standard.positions import RANKS, Floats, Integers, Positions

A = TypeVar("A")
#: An array's own rows, or for each output row the rows to lay side by side.
Input = tuple[A, Integers | None]

ROUNDS = 3
_LINE, _CELL, _BOARD, _MESSAGE, _HEAD = 80, 80, 96, 32, 8

#: Points for each unit of output.
UNIT = 10
#: By line state and a tile's rank, the line's output for that tile: it fits, spoils or opens it.
LINE_OUTPUTS = np.array([[0, 1, 1], [1, 0, 1], [1, 1, 0], [2, 3, 4]])
#: The output of a line, and of the board, that adds to the base value.
BASE_OUTPUT = 5
TILE_PIPES = np.eye(3, dtype=np.float32)[RANKS].reshape(len(RANKS), -1).T

# Enough to keep the matrix products efficient, and few enough to stay in the cache.
_BATCH = 256
_THREAD_POOLS = ThreadpoolController()


def weight_shapes() -> dict[str, tuple[int, int]]:
    """Each array's name and shape. The layers in a round take their bias from the board."""
    biased = {"line": (LINE_FEATURES, _LINE), "board": (BOARD_FEATURES + _LINE, _BOARD)}
    shapes = {}
    for n in range(ROUNDS + 1):
        biased[f"to_cells{n}"] = _LINE, _MESSAGE
        biased[f"cell_bias{n}"] = _BOARD, _CELL
        shapes[f"cell{n}"] = (_CELL if n else CELL_FEATURES) + 3 * _MESSAGE, _CELL
    for n in range(ROUNDS):
        biased[f"board{n}"] = _BOARD + _CELL + _LINE, _BOARD
        biased[f"to_lines{n}"] = _CELL, 3 * _MESSAGE
        biased[f"line_bias{n}"] = _BOARD, _LINE
        shapes[f"line{n}"] = _LINE + 2 * _MESSAGE, _LINE
    for name, width in ("line", _LINE), ("cell", _CELL), ("board", _BOARD):
        biased[f"{name}_head"] = width, _HEAD
    return shapes | biased | {f"{name}.bias": (1, shape[1]) for name, shape in biased.items()}


class Network(ABC, Generic[A]):
    """The layout of the network. A subclass gives the arithmetic for one type of array."""

    def __init__(self, weights: Mapping[str, A]) -> None:
        self.weights = weights

    def forward(self, graph: Graph) -> tuple[A, A]:
        """Each position's points to come, and by cell node and tile, a score for that move."""
        layer, total = self._layer, self.total
        count, line_count = len(graph.board_features), len(graph.line_features)

        def pooled(nodes: A, boards: Integers) -> tuple[A, None]:
            sums: Any = total(nodes, boards[:, None], count)
            return sums * 0.2, None

        lines = layer("line", [(self.constant(graph.line_features), None)])
        cells = self.constant(graph.cell_features)
        all_lines = pooled(lines, graph.line_boards)
        board = layer("board", [(self.constant(graph.board_features), None), all_lines])
        for n in range(ROUNDS + 1):
            to_cells = self._linear(f"to_cells{n}", lines)
            cells = layer(
                f"cell{n}",
                [(cells, None), (to_cells, graph.cell_lines)],
                (self._linear(f"cell_bias{n}", board), graph.cell_boards),
                cells if n else None,
            )
            if n == ROUNDS:
                break
            all_lines = pooled(lines, graph.line_boards) if n else all_lines
            all_nodes = [(board, None), pooled(cells, graph.cell_boards), all_lines]
            board = layer(f"board{n}", all_nodes, None, board)
            to_lines = total(self._linear(f"to_lines{n}", cells), graph.cell_lines, line_count)
            rivals = graph.line_rivals[:, None]
            from_rivals = total(to_cells, rivals, count * RIVAL_GROUPS), rivals
            lines = layer(
                f"line{n}",
                [(lines, None), (to_lines, None), from_rivals],
                (self._linear(f"line_bias{n}", board), graph.line_boards),
                lines,
            )
        heads = ("line_head", lines), ("cell_head", cells), ("board_head", board)
        return self.read_out(graph, *(self._linear(name, nodes) for name, nodes in heads))

    def _layer(
        self,
        name: str,
        inputs: Sequence[Input[A]],
        bias: Input[A] | None = None,
        residual: A | None = None,
    ) -> A:
        bias = bias or (self.weights[f"{name}.bias"], None)
        return self.dense(inputs, self.weights[name], bias, True, residual)

    def _linear(self, name: str, nodes: A) -> A:
        bias = self.weights[f"{name}.bias"], None
        return self.dense([(nodes, None)], self.weights[name], bias, False, None)

    @abstractmethod
    def constant(self, array: Floats) -> A:
        """The array as this network's type."""

    @abstractmethod
    def dense(
        self, inputs: Sequence[Input[A]], weight: A, bias: Input[A], relu: bool, residual: A | None
    ) -> A:
        """``residual + relu(inputs @ weight + bias)``, where row -1 of an input is zeros."""

    @abstractmethod
    def total(self, array: A, targets: Integers, count: int) -> A:
        """Cut each row into one piece per target, and add up the pieces for ``count`` targets."""

    @abstractmethod
    def read_out(self, graph: Graph, lines: A, cells: A, boards: A) -> tuple[A, A]:
        """The values and scores, from each kind of node's outputs."""


class NumpyNetwork(Network[Floats]):
    """The network that plays."""

    def values(self, positions: Positions) -> Floats:
        """The points still to come in positions that all have the same number of empty cells."""
        starts = range(0, len(positions), _BATCH)
        return np.concatenate([self.evaluate(positions[at : at + _BATCH])[0] for at in starts])

    def evaluate(self, positions: Positions) -> tuple[Floats, Floats]:
        """`forward`, from positions."""
        # On a busy machine, products this small are many times slower when threads share them.
        with _THREAD_POOLS.limit(limits=1, user_api="blas"):
            return self.forward(graph_of(positions))

    def constant(self, array: Floats) -> Floats:
        return array

    def dense(
        self,
        inputs: Sequence[Input[Floats]],
        weight: Floats,
        bias: Input[Floats],
        relu: bool,
        residual: Floats | None,
    ) -> Floats:
        parts = [array if rows is None else _side_by_side(array, rows) for array, rows in inputs]
        output = (parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)) @ weight
        output += bias[0] if bias[1] is None else bias[0].take(bias[1], axis=0)
        if relu:
            np.maximum(output, 0, out=output)
        if residual is not None:
            output += residual
        return output

    def total(self, array: Floats, targets: Integers, count: int) -> Floats:
        width = array.shape[1] // targets.shape[1]
        sums = np.zeros((count + 1, width), np.float32)  # the spare row takes target -1
        places = targets.reshape(-1, 1) * width + np.arange(width)
        np.add.at(sums.ravel(), places.ravel(), array.ravel())
        return sums[:count]

    def read_out(
        self, graph: Graph, lines: Floats, cells: Floats, boards: Floats
    ) -> tuple[Floats, Floats]:
        lines = lines * graph.line_scales[:, None]
        by_rank = lines[np.arange(len(lines))[:, None], LINE_OUTPUTS[graph.line_states]]
        scores = _side_by_side(by_rank, graph.cell_lines) @ TILE_PIPES
        scores += cells[np.arange(len(cells))[:, None], FITS[graph.cell_kinds]]
        best = np.maximum.reduceat(scores, graph.cell_boards.searchsorted(range(len(boards))))
        base = np.bincount(graph.line_boards, lines[:, BASE_OUTPUT], len(boards))
        values = boards[:, BASE_OUTPUT] + base + (best * graph.tile_chances).sum(axis=1)
        return UNIT * values, UNIT * scores


def _side_by_side(array: Floats, rows: Integers) -> Floats:
    padded = np.concatenate([array, np.zeros((1, array.shape[1]), np.float32)])
    return padded.take(rows, axis=0).reshape(len(rows), rows.shape[1] * array.shape[1])
