"""The network on the compiled kernels, with gradients."""

import numpy as np
import torch

from expert_training import compiled, kernels
from expert_training.torch_network import TorchNetwork


class CompiledTorchNetwork(TorchNetwork):
    """`TorchNetwork`, faster and a little less precise."""

    def dense(self, inputs, weight, bias, relu, residual):
        arrays, rows = zip(*inputs, strict=True)
        return _Dense.apply(rows, bias[1], relu, weight, bias[0], residual, *arrays)

    def total(self, array, targets, count):
        return _Total.apply(array, targets, count)

    def read_out(self, graph, lines, cells, boards):
        return _ReadOut.apply(graph, lines, cells, boards)


def _array(tensor):
    return None if tensor is None else tensor.detach().contiguous().numpy()


class _Dense(torch.autograd.Function):
    @staticmethod
    def forward(ctx, rows, bias_rows, relu, weight, bias, residual, *sources):
        ctx.inputs = list(zip(map(_array, sources), rows, strict=True))
        ctx.weight, ctx.bias = _array(weight), (_array(bias), bias_rows)
        output, ctx.joined, ctx.active = compiled.dense(
            ctx.inputs, ctx.weight, ctx.bias, relu, _array(residual), remember=True
        )
        ctx.has_residual = residual is not None
        return torch.from_numpy(output)

    @staticmethod
    def backward(ctx, gradient):
        joined, (bias, bias_rows) = ctx.joined, ctx.bias
        inner, of_weight = kernels.dense_gradients(_array(gradient), joined, ctx.active, ctx.weight)
        bias_rows = np.zeros(len(inner), np.intp) if bias_rows is None else bias_rows
        of_bias = compiled.total(inner, bias_rows[:, None], len(bias))
        of_sources, left = [], 0
        for source, rows in ctx.inputs:
            count, size = source.shape
            if rows is None:
                of_sources.append(joined[:count, left : left + size])
            else:
                of_sources.append(compiled.total(joined, rows, count, left, size))
            left += size * (1 if rows is None else rows.shape[1])
        of_weight, of_bias, *of_sources = map(torch.from_numpy, (of_weight, of_bias, *of_sources))
        of_residual = gradient if ctx.has_residual else None
        return None, None, None, of_weight, of_bias, of_residual, *of_sources


class _Total(torch.autograd.Function):
    @staticmethod
    def forward(ctx, array, targets, count):
        ctx.targets = np.ascontiguousarray(targets)
        return torch.from_numpy(compiled.total(_array(array), targets, count))

    @staticmethod
    def backward(ctx, gradient):
        return torch.from_numpy(kernels.total_gradient(_array(gradient), ctx.targets)), None, None


class _ReadOut(torch.autograd.Function):
    @staticmethod
    def forward(ctx, graph, *outputs):
        values, scores, ctx.best_cells = kernels.read_out(graph, *map(_array, outputs))
        ctx.graph, ctx.width = graph, outputs[0].shape[1]
        return torch.from_numpy(values), torch.from_numpy(scores)

    @staticmethod
    def backward(ctx, of_values, of_scores):
        gradients = kernels.read_out_gradients(
            ctx.graph, ctx.best_cells, _array(of_values), _array(of_scores), ctx.width
        )
        return None, *map(torch.from_numpy, gradients)
