"""Playing games to make samples for the network, with TD(λ) targets."""

import time
from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.lookahead import mean_of_best, move_values, promising_moves
from hexpipes.bots.expert.positions import CELLS, empty_boards, empty_cells, placed, undrawn_tiles

# Noise in the choice of a move, in points. It varies widely between games, so that the network
# can also judge the boards of poor players, and is doubled in the opening, to try other plans.
_TYPICAL_NOISE, _WILD_NOISE, _WILD_SHARE, _OPENING_MOVES = 0.7, 30, 0.02, 3
_RIVAL_NOISE = 2.5


class Samples(NamedTuple):
    """Pairs of positions: after the move played, and after a rival move with the same tile."""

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
    positions = empty_boards(games)
    tiles = _draw(positions, rng)
    openings = move_values(network, positions[:1], _moves_with(positions[:1], slice(None)))
    options = openings[0].T[tiles]

    stages, td_errors = [], []
    for move in range(CELLS - 1):
        played = _noisy_best(options, noise * (2 if move < _OPENING_MOVES else 1), rng)
        expected = options[rows, played]
        options[rows, played] = -np.inf
        cells = np.stack([played, _noisy_best(options, _RIVAL_NOISE, rng)], axis=1)
        pairs, points = placed(positions.repeat(2, axis=0), tiles.repeat(2), cells.ravel())
        tiles = _draw(pairs, rng)
        # Valuing every cell for one tile shows the network the good moves that it overlooks.
        replies = move_values(
            network, pairs, promising_moves(network, pairs) | _moves_with(pairs, tiles)
        )
        values = mean_of_best(replies)
        regrets = replies.max(axis=1, keepdims=True, initial=-1000) - replies
        stage = pairs, values.astype(np.float32), regrets.astype(np.float16)
        stages.append(Samples(*(part.reshape(games, 2, *part.shape[1:]) for part in stage)))
        td_errors.append(points[::2] + values[::2] - expected)
        positions, tiles = pairs[::2], tiles[::2]
        options = replies[::2][rows, :, tiles]

    later = np.zeros(games)
    for stage, td_error in zip(reversed(stages), reversed(td_errors), strict=True):
        # Both positions get it, so it adds no noise to the difference between them.
        stage.values[:] += lambda_ * later[:, None]
        later = td_error + lambda_ * later
    return Samples(*map(np.concatenate, zip(*stages, strict=True))), mean_of_best(openings)[0]


def _draw(positions, rng):
    undrawn = undrawn_tiles(positions)
    return (rng.random(undrawn.shape) + undrawn).argmax(axis=1)


def _moves_with(positions, tiles):
    chosen = np.zeros_like(undrawn_tiles(positions))
    chosen[np.arange(len(positions)), tiles] = True
    return empty_cells(positions)[:, :, None] & chosen[:, None]


def _noisy_best(options, noise, rng):
    return (options + noise * rng.gumbel(size=options.shape)).argmax(axis=1)
