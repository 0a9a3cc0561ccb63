"""The network on the compiled kernels, for self-play."""

import numpy as np

from expert_training import kernels
from hexpipes.bots.expert.network import NumpyNetwork

_OWN_ROWS = np.zeros((0, 1), np.intp)
_FIRST_ROW = np.zeros(0, np.intp)
_NO_RESIDUAL = np.zeros((0, 0), np.float32)


def dense(inputs, weight, bias, relu, residual, remember):
    """`kernels.dense`, with the arguments that the network gives."""
    return kernels.dense(
        tuple(array for array, _ in inputs),
        tuple(_OWN_ROWS if rows is None else np.ascontiguousarray(rows) for _, rows in inputs),
        weight,
        bias[0],
        _FIRST_ROW if bias[1] is None else np.ascontiguousarray(bias[1]),
        relu,
        _NO_RESIDUAL if residual is None else residual,
        remember,
    )


def total(array, targets, count, left=0, size=None):
    """`kernels.total`, by default over the whole width."""
    size = size or array.shape[1] // targets.shape[1]
    return kernels.total(array, left, size, np.ascontiguousarray(targets), count)


class CompiledNetwork(NumpyNetwork):
    """`NumpyNetwork`, faster and a little less precise."""

    def dense(self, inputs, weight, bias, relu, residual):
        return dense(inputs, weight, bias, relu, residual, remember=False)[0]

    def total(self, array, targets, count):
        return total(array, targets, count)

    def read_out(self, graph, lines, cells, boards):
        return kernels.read_out(graph, lines, cells, boards)[:2]
