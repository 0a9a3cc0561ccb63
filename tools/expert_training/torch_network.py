"""The network on PyTorch tensors, for its gradients."""

import torch
from torch.nn.functional import pad

from hexpipes.bots.expert.standard.features import FITS
from hexpipes.bots.expert.standard.network import (
    BASE_OUTPUT,
    LINE_OUTPUTS,
    TILE_PIPES,
    UNIT,
    Network,
)


class TorchNetwork(Network[torch.Tensor]):
    """The network that learns."""

    def constant(self, array):
        return torch.from_numpy(array)

    def dense(self, inputs, weight, bias, relu, residual):
        output = torch.cat(inputs, dim=1) @ weight + bias
        output = output.relu() if relu else output
        return output if residual is None else output + residual

    def gather(self, array, rows):
        with_zeros = pad(array, (0, 0, 1, 0))  # the first row stands for row -1
        taken = with_zeros.index_select(0, torch.from_numpy(rows.ravel() + 1))
        return taken.reshape(len(rows), rows.shape[1] * array.shape[1])

    def scatter_sum(self, array, targets, count):
        pieces = array.reshape(targets.size, array.shape[1] // targets.shape[1])
        sums = pieces.new_zeros(count + 1, pieces.shape[1])  # the first row takes target -1
        return sums.index_add(0, torch.from_numpy(targets.ravel() + 1), pieces)[1:]

    def read_out(self, graph, lines, cells, boards):
        tensor = torch.from_numpy
        lines = lines * tensor(graph.line_scales[:, None])
        by_rank = lines.gather(1, tensor(LINE_OUTPUTS[graph.line_states]))
        scores = self.gather(by_rank, graph.cell_lines) @ tensor(TILE_PIPES)
        scores = scores + cells.gather(1, tensor(FITS[graph.cell_contexts]))
        owners = tensor(graph.cell_boards[:, None]).expand_as(scores)
        best = scores.new_zeros(graph.tile_chances.shape)
        best = best.scatter_reduce(0, owners, scores, "amax", include_self=False)
        base = (boards + self.scatter_sum(lines, graph.line_boards[:, None], len(boards)))[
            :, BASE_OUTPUT
        ]
        return UNIT * (base + (best * tensor(graph.tile_chances)).sum(dim=1)), UNIT * scores
