"""Fitting the network to samples."""

import numpy as np
import torch
from pytorch_optimizer import SOAP
from torch.nn.functional import huber_loss

from expert_training.self_play import Samples
from expert_training.torch_network import TorchNetwork
from hexpipes.bots.expert.standard.encoding import TILES, is_empty
from hexpipes.bots.expert.standard.features import graph_of
from hexpipes.bots.expert.standard.network import weight_shapes

PAIRS_PER_STEP = 192

# A choice of move depends only on the gap between two values, so their level counts for less.
_LEVEL_WEIGHT, _SCORE_WEIGHT = 0.2, 1.0
_TEMPERATURE = 3.0
_LARGE_ERROR = 2.0
_LARGEST_GRADIENT = 30.0

# By the start of a layer's name. Small first outputs keep a network without normalization stable.
_INITIAL_GAINS = {"_head": 0.1, "_bias": 0.3, "to_lines": 0.5, "board": 0.5, "line": 0.7, "": 1.0}


def initial_weights(rng):
    """A network that knows nothing."""
    weights = {}
    for name, (depth, width) in weight_shapes().items():
        gain = next(gain for part, gain in _INITIAL_GAINS.items() if part in name)
        gain = 0 if name.endswith(".bias") else 1.5 if name in ("line", "board") else gain
        weights[name] = rng.normal(0, gain / depth**0.5, (depth, width)).astype(np.float32)
    return weights


def optimizer_for(weights):
    """SOAP, which leaves a third less error than Adam here. It changes the arrays in place."""
    torch.set_num_threads(1)  # the other core plays
    tensors = [(name, torch.from_numpy(array).requires_grad_()) for name, array in weights.items()]
    return SOAP(tensors, betas=(0.95, 0.99), weight_decay=0.02, precondition_frequency=40)


def learn(optimizer, memory, rates, rng):
    """Take a step at each learning rate, on samples from the memory. Gives the mean gap error."""
    (group,) = optimizer.param_groups
    network = TorchNetwork(dict(zip(group["param_names"], group["params"], strict=True)))
    gap_errors = []
    for rate in rates:
        group["lr"] = float(rate)
        optimizer.zero_grad()
        loss, gap_error = loss_on(network, _sample(memory, rng))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(group["params"], _LARGEST_GRADIENT)
        optimizer.step()
        gap_errors.append(gap_error)
    return np.mean(gap_errors)


def _sample(memory, rng):
    rounds = [memory[index] for index in rng.integers(len(memory), size=PAIRS_PER_STEP)]
    rows = rng.integers([len(samples.values) for samples in rounds])
    picked = [[part[row] for part in samples] for samples, row in zip(rounds, rows, strict=True)]
    return Samples(*map(np.array, zip(*picked, strict=True)))


def loss_on(network, samples):
    """The loss, and the mean error in the gap between the two values of a pair."""
    positions = np.concatenate(samples.positions)
    graph = graph_of(positions)
    values, scores = network.forward(graph)
    errors = values.view(-1, 2) - torch.from_numpy(samples.values)
    gaps, levels = errors[:, 0] - errors[:, 1], errors.mean(dim=1)
    regrets = samples.regrets[is_empty(positions).reshape(len(errors), 2, -1)]
    score_loss = _score_loss(scores, regrets.astype(np.float32), graph.cell_boards) / len(values)
    loss = _huber(gaps) + _LEVEL_WEIGHT * _huber(levels) + _SCORE_WEIGHT * score_loss
    return loss, gaps.detach().abs().mean().item()


def _huber(errors):
    return huber_loss(errors, torch.zeros_like(errors), delta=_LARGE_ERROR)


def _score_loss(scores, regrets, cell_boards):
    """The KL divergence between soft choices of a cell by regret and by score, over all tiles."""
    cells, tiles = np.nonzero(np.isfinite(regrets))
    _, choices = np.unique(cell_boards[cells] * TILES + tiles, return_inverse=True)
    logits = -regrets[cells, tiles] / _TEMPERATURE
    odds = np.exp(logits)
    wanted = torch.from_numpy((odds / np.bincount(choices, odds)[choices]).astype(np.float32))
    errors = scores.view(-1)[cells * TILES + tiles] / _TEMPERATURE - torch.from_numpy(logits)

    def by_choice(terms):
        return terms.new_zeros(choices.max() + 1).index_add(0, torch.from_numpy(choices), terms)

    centred = errors - by_choice(wanted * errors)[choices]
    return _TEMPERATURE**2 * by_choice(wanted * centred.clamp(max=50).exp()).log().sum()
