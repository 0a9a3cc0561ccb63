"""Making hints true: the network errs a little, and the search plays better than it expects."""

from collections.abc import Iterator, Sequence

import numpy as np

from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.learned.training import ScoredGames
from hexpipes.bots.expert.model import Floats, empty_count, placed
from hexpipes.bots.expert.search import DEFAULT_DEPTH, cell_values


def shortfalls(batches: Sequence[ScoredGames], unit: float) -> Floats:
    """[turn]: by how many points the network's values were too low, on average.

    A move's value is compared with the game's result, plus what exploring lost after that move.
    """
    means = []
    for batch in batches:
        games = batch.games
        lost_to_noise = games.best_values - games.played_values  # [game, turn]
        lost_later = lost_to_noise.sum(axis=1, keepdims=True) - lost_to_noise.cumsum(axis=1)
        with_best_play = batch.results[:, None] + lost_later
        means.append((with_best_play - games.played_values).mean(axis=0))
    in_units: Floats = np.mean(means, axis=0)
    return unit * in_units


def search_gains(evaluation: Evaluation, source: np.random.Generator) -> Iterator[float]:
    """For each turn of one game, the points that the search gains over the network's own choice."""
    model = evaluation.model
    position = model.start[None]
    while empty_count(position):
        kind = int(model.drawn(model.left(position), source)[0])
        is_coming = np.arange(len(model.kinds))[None] == kind
        cells = np.flatnonzero(model.legal(position, is_coming)[0, :, kind])
        searched = cell_values(evaluation, position, kind, cells, DEFAULT_DEPTH)
        own_choice = evaluation.first_values(position, kind, cells, depth=1).argmax()
        yield searched.max() - searched[own_choice]
        position = placed(position, kind, cells[[searched.argmax()]])


def corrections_of(shortfall: Floats, gain: Floats) -> Floats:
    """`Learned.corrections`, from the mean shortfall and the mean gain of each turn."""
    # Reversed, the turns are in the order of the cells that are empty after them: 0, 1, 2...
    shortfall, gain = shortfall[::-1], gain[::-1]
    gain_to_come = np.append(0, gain.cumsum())
    # With e cells empty, a hint is the network's value there, and needs shortfall[e].
    # `Expert.expected` is a mean of its values one move later, and needs shortfall[e - 1].
    for_expected = np.append(0, shortfall) + gain_to_come
    for_hints = np.append(shortfall, 0) + gain_to_come
    return np.array([for_expected, for_hints])
