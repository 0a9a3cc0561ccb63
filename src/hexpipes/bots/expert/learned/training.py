"""Learning by self-play: TD(λ) on the positions after each move.

Two threads each play and learn on a copy of the weights, which are averaged after every round.
Meanwhile the caller's thread deals and scores. How much is done depends on the rules and the
effort alone, never on the clock or the cores, so a seed always gives the same expert.
"""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
from attrs import evolve

from hexpipes._common.progress import share_done
from hexpipes.bots.expert.learned import kernels, self_play
from hexpipes.bots.expert.learned.calibration import biases_of, search_gains, shortfalls
from hexpipes.bots.expert.learned.costs import Costs, costs_of
from hexpipes.bots.expert.learned.evaluation import LearnedEvaluation
from hexpipes.bots.expert.learned.features import CHANNELS, Offsets
from hexpipes.bots.expert.learned.files import Learned
from hexpipes.bots.expert.learned.layout import Layout, layout_of
from hexpipes.bots.expert.learned.self_play import Games
from hexpipes.bots.expert.model import Floats, Integers, Model, Positions
from hexpipes.notation.probes import probe_boards
from hexpipes.notation.saved_rules import describe_rules
from hexpipes.rules import Rules, own_awards

# How many moves are searched to see what the search gains.
_SEARCHED_MOVES, _GAMES_TO_JUDGE = 300, 6_000
# λ falls, from trusting the games' results to trusting the network.
_FIRST_LAMBDA, _LAST_LAMBDA, _RATE = 0.55, 0.1, 0.08
_WORKERS, _FEWEST_ROUNDS, _ROUND_SECONDS = 2, 200, 0.03
# At effort 1. More games than this for each turn teach a small variant nothing more.
_CPU_SECONDS, _GAMES_PER_TURN_SQUARED = 105, 800
_SECONDS_PER_NODE, _SECONDS_PER_GAME = 4.2e-8, 2e-5
# The most of the time that goes on fresh deals; the other games reuse earlier ones.
_DEALING_SHARE, _DEALS_KEPT = 0.3, 100_000


def learn(
    rules: Rules, players: int, seed: int, effort: float, progress: bool | Callable[[float], object]
) -> Learned:
    """A network for those rules."""
    model, source = Model(rules), np.random.default_rng(seed)
    random_boards = np.tile(model.start, (16 * players, 1))
    random_boards[:, np.flatnonzero(model.start[:-1] < 0)] = self_play.deals(
        model, len(random_boards), source
    )
    own_awards(next(iter(model.boards_of(random_boards))), rules)  # a faulty rule says so now
    unit, level = _scale(model, random_boards, players)
    layout, costs = layout_of(model, unit), costs_of(model, random_boards, players)
    biases = np.zeros((2, rules.turns + 1))
    learned = Learned(
        describe_rules(rules),
        players,
        unit,
        level,
        costs,
        _first_weights(layout.offsets, source),
        biases,
    )
    with share_done("Learning", progress) as report:
        shortfall = _train(model, layout, learned, effort, source, lambda done: report(0.9 * done))
        # Half precision costs no strength, and makes the saved expert the very same one.
        learned = evolve(learned, weights=learned.weights.astype(np.float16).astype(np.float32))
        evaluation, gains = LearnedEvaluation(learned, model), []
        games = math.ceil(_SEARCHED_MOVES * effort**0.5 / max(rules.turns, 19))
        for game in range(1, games + 1):
            gains.append([*search_gains(evaluation, source)])
            report(0.9 + 0.1 * game / games)
    return evolve(learned, biases=biases_of(unit * shortfall, np.mean(gains, axis=0)))


def _scale(model: Model, random_boards: Positions, players: int) -> tuple[float, float]:
    """A unit of about what one move is worth, and the points that any board gets anyway."""
    totals = self_play.final_totals(model, random_boards, players)
    level = float(np.median(totals - model.line_points([*random_boards.T[:-1]])))
    found = [*totals]
    for board in probe_boards(model.rules):
        with suppress(Exception):  # a rule need not cope with boards that no game reaches
            if board.is_full:
                table = np.vstack([model.position_of(board), random_boards[: players - 1]])
                found.append(self_play.final_totals(model, table, players)[0])
    low, high = np.quantile(found, [0.1, 0.9])
    spread = float(max(high - low, np.ptp(found) / 3, 8 * totals.std())) or 1.0
    return 1.2 * spread / max(model.rules.turns, 19), level


def _first_weights(o: Offsets, source: np.random.Generator) -> Floats:
    weights = np.zeros((o.rows, CHANNELS), np.float32)
    # Lines start active, and alike in their outputs, so that what one learns serves the others.
    weights[o.sort : o.supply] = source.normal(0.5, 0.03, (o.supply - o.sort, CHANNELS))
    weights[o.crossing : o.fits] = source.normal(0, 0.01, (o.fits - o.crossing, CHANNELS))
    weights[o.sort_output : o.line_output] = source.normal(0.025, 0.05, CHANNELS)
    weights[o.cell_output : o.board] = source.normal(0, 0.015, (2, CHANNELS))
    weights[o.board_output : o.previous] = source.normal(0, 0.05, CHANNELS)
    return weights


def _plan(layout: Layout, costs: Costs, players: int, effort: float) -> tuple[int, int, float]:
    """The rounds, each worker's tables in a round, and the share of them that get a fresh deal."""
    turns, nodes = layout.offsets.turns, len(layout.groups) + len(layout.cell_lines)
    compiled = (
        turns * (turns + 7) / 2 * nodes * _SECONDS_PER_NODE * (1.6 if layout.is_opaque else 1)
    )
    in_python = _SECONDS_PER_GAME + turns * costs.legal + (costs.seat or costs.board)
    dealing = turns * costs.chances / players
    seconds = _CPU_SECONDS * (1 - _DEALING_SHARE * bool(dealing))
    # Python runs on one core at a time.
    most = min(
        seconds / max(compiled + in_python, _WORKERS * in_python),
        _GAMES_PER_TURN_SQUARED * turns**2,
    )
    tables = effort * most / players / _WORKERS
    size = max(1, int(min(_ROUND_SECONDS / compiled / players, tables / _FEWEST_ROUNDS)))
    fresh = min(1, _CPU_SECONDS * _DEALING_SHARE / (most * dealing)) if dealing else 1
    return max(3, math.ceil(tables / size)), size, fresh


def _train(
    model: Model,
    layout: Layout,
    learned: Learned,
    effort: float,
    source: np.random.Generator,
    on_progress: Callable[[float], object],
) -> Floats:
    """Change the weights in place. It gives the `shortfalls` of the last games."""
    rounds, size, fresh_share = _plan(layout, learned.costs, learned.players, effort)
    workers = [_Worker(model, layout, stream) for stream in source.spawn(_WORKERS)]
    dealt, count = np.zeros((_DEALS_KEPT, model.rules.turns), int), 0

    # The last games alone show the finished network, but there must be enough of them.
    batches = min(rounds // 2, max(rounds // 12, _GAMES_TO_JUDGE // (size * learned.players)))
    recent: deque[Floats] = deque(maxlen=batches)

    def next_deals() -> list[Integers]:
        nonlocal count
        fresh = np.arange(count, count := count + math.ceil(fresh_share * size * _WORKERS)) % len(
            dealt
        )
        dealt[fresh] = self_play.deals(model, len(fresh), source)
        reused = source.integers(min(count, len(dealt)), size=size * _WORKERS - len(fresh))
        rows = source.permutation(np.concatenate([fresh, reused]))
        return np.split(dealt[rows].repeat(learned.players, axis=0), _WORKERS)

    def scored(games: Games, lambda_: float) -> tuple[Games, Floats]:
        totals = self_play.final_totals(model, games.full, learned.players)
        totals = (totals - learned.level) / learned.unit
        recent.append(shortfalls(games, totals))
        return games, _targets(games, totals, lambda_)

    coming = next_deals()
    played: tuple[Games, ...] = ()
    to_learn: list[tuple[Games, Floats] | None] = [None] * _WORKERS
    with ThreadPoolExecutor(_WORKERS) as pool:
        for number in range(rounds):
            rate = _RATE * min(1, 2 * (1 - number / rounds))
            lambda_ = _LAST_LAMBDA + (_FIRST_LAMBDA - _LAST_LAMBDA) * (1 - number / rounds) ** 2
            running = [
                pool.submit(worker.round, learned.weights, samples, rate, kinds)
                for worker, samples, kinds in zip(workers, to_learn, coming, strict=True)
            ]
            coming, to_learn = (
                next_deals(),
                [scored(games, lambda_) for games in played] or to_learn,
            )
            copies, played = zip(*(job.result() for job in running), strict=True)
            np.mean(copies, axis=0, out=learned.weights)
            on_progress((number + 1) / rounds)
    means: Floats = np.mean(recent, axis=0)
    return means


class _Worker:
    def __init__(self, model: Model, layout: Layout, source: np.random.Generator) -> None:
        self._model, self._layout, self._source = model, layout, source
        self._squares = np.ones(layout.offsets.rows, np.float32)

    def round(
        self, weights: Floats, samples: tuple[Games, Floats] | None, rate: float, kinds: Integers
    ) -> tuple[Floats, Games]:
        """Learn from earlier games on a copy of the weights, and play new ones with it."""
        layout, weights = self._layout, weights.copy()
        if samples:
            games, targets = samples
            kernels.fit(
                layout,
                weights,
                self._squares,
                kernels.scratch_for(layout),
                self._model.start,
                games.kinds,
                games.moves,
                targets,
                rate,
            )
        return weights, self_play.play(self._model, layout, weights, kinds, self._source)


def _targets(games: Games, totals: Floats, lambda_: float) -> Floats:
    """λ-returns. Each follows the best move's value, so that the noise in play costs nothing."""
    targets = np.empty_like(games.best)
    targets[:, -2:] = totals[:, None]
    for turn in range(targets.shape[1] - 2, 0, -1):
        surplus = targets[:, turn] - games.chosen[:, turn]
        targets[:, turn - 1] = games.best[:, turn] + lambda_ * surplus
    return targets
