"""Training by self-play: TD(λ) on the position after each move.

Games go through three rounds. In the first a worker plays them. In the second the caller's thread
scores them and works out each move's target. In the third the worker fits its weights to those,
so a target comes from weights that are two rounds old.

Each worker is a thread with a copy of the weights, and the copies are averaged after every round.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.learned import self_play
from hexpipes.bots.expert.learned.compiled.games import Games, fit
from hexpipes.bots.expert.learned.compiled.workspace import workspace_for
from hexpipes.bots.expert.learned.result import Learned
from hexpipes.bots.expert.learned.schedule import WORKERS, Schedule, schedule_for
from hexpipes.bots.expert.learned.wiring import Wiring, wiring_of
from hexpipes.bots.expert.model import Floats, Integers, Model

# λ falls over the run, from trusting the games' results to trusting the network.
_FIRST_LAMBDA, _LAST_LAMBDA = 0.55, 0.1
# The learning rate is steady at first, and falls to zero over this last share of the run.
_RATE, _DECAY_SHARE = 0.08, 0.5
# Calibration uses the last games: at least this many, or one batch for every few rounds.
_CALIBRATION_GAMES, _ROUNDS_PER_CALIBRATION_BATCH = 6_000, 12


class ScoredGames(NamedTuple):
    """A batch of finished games, ready to learn from."""

    games: Games
    points: Floats  # [game]: its final total
    results: Floats  # [game]: the same in the network's unit
    targets: Floats  # [game, turn]: what the move's value should have been


def train(
    model: Model,
    untrained: Learned,
    effort: float,
    source: np.random.Generator,
    report: Callable[[float], object],
) -> tuple[Floats, list[ScoredGames]]:
    """Gives the trained weights, and the last games. ``report`` is told the share that is done."""
    wiring, players, weights = (
        wiring_of(model, untrained.unit),
        untrained.players,
        untrained.weights,
    )
    schedule = schedule_for(wiring, untrained.costs, players, effort)
    workers = [_Worker(model, wiring, stream) for stream in source.spawn(WORKERS)]
    dealer = self_play.Dealer(model, schedule.fresh_share, source)
    last_games: deque[ScoredGames] = deque(maxlen=_calibration_batches(schedule, players))

    def deal() -> list[Integers]:
        """Each worker's games. The players of a table follow each other, with the same tiles."""
        deals = dealer.batch(WORKERS * schedule.deals_per_round)
        return np.split(deals.repeat(players, axis=0), WORKERS)

    # These three have an item for each worker.
    to_play = deal()
    to_score: list[Games] = []
    to_learn: list[ScoredGames | None] = [None] * WORKERS
    with ThreadPoolExecutor(WORKERS) as pool:
        for done in range(schedule.rounds):
            share_left = 1 - done / schedule.rounds
            rate = _RATE * min(1, share_left / _DECAY_SHARE)
            lambda_ = _LAST_LAMBDA + (_FIRST_LAMBDA - _LAST_LAMBDA) * share_left**2
            jobs = [
                pool.submit(worker.learn_and_play, weights, scored, rate, kinds)
                for worker, scored, kinds in zip(workers, to_learn, to_play, strict=True)
            ]
            # While the workers are busy, make the next round ready.
            to_play = deal()
            for number, games in enumerate(to_score):
                scored = _scored(model, untrained, games, lambda_)
                to_learn[number] = scored
                last_games.append(scored)

            outcomes = [job.result() for job in jobs]
            weights = np.mean([own_weights for own_weights, _ in outcomes], axis=0)
            to_score = [games for _, games in outcomes]
            report((done + 1) / schedule.rounds)
    return weights, list(last_games)


def lambda_returns(games: Games, results: Floats, lambda_: float) -> Floats:
    """By game and turn, the target for the move's value. They are found from the last turn back.

    A move's target is the value of the *best* move of the next turn, so that exploring costs
    nothing, plus λ times the amount by which the next move's own target beat its value.
    """
    targets = np.empty_like(games.best_values)
    # After either of the last two moves no choice is left, so the result itself is their target.
    targets[:, -2:] = results[:, None]
    turn_count = targets.shape[1]
    for turn in reversed(range(turn_count - 2)):
        next_error = targets[:, turn + 1] - games.played_values[:, turn + 1]
        targets[:, turn] = games.best_values[:, turn + 1] + lambda_ * next_error
    return targets


class _Worker:
    """What one thread keeps from round to round."""

    def __init__(self, model: Model, wiring: Wiring, source: np.random.Generator) -> None:
        self._model, self._wiring, self._source = model, wiring, source
        self._work = workspace_for(wiring)
        self._squares = np.ones(wiring.blocks.row_count, np.float32)  # AdaGrad's memory

    def learn_and_play(
        self, weights: Floats, scored: ScoredGames | None, rate: float, kinds: Integers
    ) -> tuple[Floats, Games]:
        """Fit a copy of the weights to earlier games, and play new ones with it. Gives both."""
        model, wiring, weights = self._model, self._wiring, weights.copy()
        if scored:
            games, targets = scored.games, scored.targets
            fit(wiring, weights, self._squares, self._work, model.start, games, targets, rate)
        return weights, self_play.play(model, wiring, weights, kinds, self._source)


def _scored(model: Model, learned: Learned, games: Games, lambda_: float) -> ScoredGames:
    points = model.totals(games.positions, learned.players)
    results = (points - learned.baseline) / learned.unit
    return ScoredGames(games, points, results, lambda_returns(games, results, lambda_))


def _calibration_batches(schedule: Schedule, players: int) -> int:
    """Only the last games show the finished network, but there must be enough of them."""
    enough = _CALIBRATION_GAMES // (schedule.deals_per_round * players)
    usual = schedule.rounds // _ROUNDS_PER_CALIBRATION_BATCH
    return min(max(enough, usual), schedule.rounds // 2)
