"""Playing games to make samples for the network, with TD(λ) targets."""

import time
from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.model import contents, empty_cells, placed
from hexpipes.bots.expert.standard.encoding import CELLS, TILES, encoded
from hexpipes.bots.expert.standard.evaluation import StandardEvaluation

MODEL = StandardEvaluation.model

# Noise in the choice of a move, in points. It varies widely between games, so that the network
# can also judge the boards of poor players, and is doubled in the opening, to try other plans.
_TYPICAL_NOISE, _WILD_NOISE, _WILD_SHARE, _OPENING_MOVES = 0.7, 30, 0.02, 3
_ALTERNATIVE_NOISE = 2.5


class Samples(NamedTuple):
    """Pairs of positions: after the move played, and after another move with the same tile."""

    positions: np.ndarray
    #: The points to come, as one draw of lookahead finds them.
    values: np.ndarray
    #: By cell and tile, how far each reply falls short of the tile's best; infinite if not valued.
    regrets: np.ndarray


def timed_play(*arguments):
    """The results of `play`, and its CPU time."""
    start = time.process_time()
    return *play(*arguments), time.process_time() - start


def play(network, games, seed, lambda_):
    """The samples of some games, and the mean total that the network expects.

    ``lambda_`` is the share of a later move's TD error that is passed back to the move before.
    """
    rng, rows = np.random.default_rng(seed), np.arange(games)
    noise = _TYPICAL_NOISE * rng.lognormal(size=(games, 1))
    noise[rng.random(games) < _WILD_SHARE] = _WILD_NOISE
    evaluation, positions = StandardEvaluation(network), np.tile(MODEL.start, (games, 1))
    tiles = MODEL.drawn(MODEL.left(positions), rng)
    openings = evaluation.move_values(positions[:1], np.ones((1, CELLS, TILES), bool))
    options = openings[0].T[tiles]

    stages, td_errors = [], []
    for move in range(CELLS - 1):
        played = _noisy_best(options, noise * (2 if move < _OPENING_MOVES else 1), rng)
        expected = options[rows, played]
        options[rows, played] = -np.inf
        cells = np.stack([played, _noisy_best(options, _ALTERNATIVE_NOISE, rng)], axis=1)
        pairs = placed(positions.repeat(2, axis=0), tiles.repeat(2), cells.ravel())
        left = MODEL.left(pairs)
        tiles = MODEL.drawn(left, rng)
        # Valuing every cell for one tile shows the network the good moves that it overlooks.
        drawn = empty_cells(pairs)[:, :, None] & np.eye(TILES, dtype=bool)[tiles, None]
        promising = evaluation.promising(pairs, MODEL.legal(pairs, left > 0))
        replies = evaluation.move_values(pairs, promising | drawn)
        totals = replies.max(axis=1).mean(axis=1, where=left > 0)
        regrets = replies.max(axis=1, keepdims=True, initial=-1000) - replies
        states, points = encoded(contents(pairs))
        stage = states, (totals - points).astype(np.float32), regrets.astype(np.float16)
        stages.append(Samples(*(part.reshape(games, 2, *part.shape[1:]) for part in stage)))
        td_errors.append(totals[::2] - expected)
        positions, tiles = pairs[::2], tiles[::2]
        options = replies[::2][rows, :, tiles]

    later = np.zeros(games)
    for stage, td_error in zip(reversed(stages), reversed(td_errors), strict=True):
        # Both positions get it, so it adds no noise to the difference between them.
        stage.values[:] += lambda_ * later[:, None]
        later = td_error + lambda_ * later
    return Samples(*map(np.concatenate, zip(*stages, strict=True))), openings.max(axis=1).mean()


def _noisy_best(options, noise, rng):
    return (options + noise * rng.gumbel(size=options.shape)).argmax(axis=1)
