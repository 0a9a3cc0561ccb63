"""Making hints true: the network errs a little, and the search plays better than it expects."""

from collections.abc import Iterator

import numpy as np

from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.learned.self_play import Games
from hexpipes.bots.expert.model import Floats, empty_count, placed
from hexpipes.bots.expert.search import DEFAULT_DEPTH, cell_values


def shortfalls(games: Games, totals: Floats) -> Floats:
    """By turn, how far the network's values fell short of what its best moves would have got."""
    losses = games.best - games.chosen
    later_losses = losses.sum(axis=1, keepdims=True) - losses.cumsum(axis=1)
    means: Floats = (totals[:, None] + later_losses - games.chosen).mean(axis=0)
    return means


def search_gains(evaluation: Evaluation, source: np.random.Generator) -> Iterator[float]:
    """For each turn of one game, what the search's move gains over the network's own choice."""
    model = evaluation.model
    position = model.start[None]
    while empty_count(position):
        kind = int(model.drawn(model.left(position), source)[0])
        is_coming = np.arange(len(model.kinds))[None] == kind
        cells = np.flatnonzero(model.legal(position, is_coming)[0, :, kind])
        values = cell_values(evaluation, position, kind, cells, DEFAULT_DEPTH)
        yield values.max() - values[evaluation.first_values(position, kind, cells, 1).argmax()]
        position = placed(position, kind, cells[[values.argmax()]])


def biases_of(shortfall: Floats, gain: Floats) -> Floats:
    """`Learned.biases`, from the mean shortfall and gain of each turn."""
    # With e cells empty, e turns are to come. A total looks one of them ahead, and a hint does not.
    to_gain = np.append(0, gain[::-1].cumsum())
    return np.array(
        [np.append(0, shortfall[::-1]) + to_gain, np.append(shortfall[::-1], 0) + to_gain]
    )
