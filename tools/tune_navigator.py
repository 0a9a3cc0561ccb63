"""Tune the Navigator's weights by an evolution strategy, and print them for weights.py.

    python tools/tune_navigator.py pyramid --rounds 40

Each round plays pairs of opposite random changes on the same deals, and moves the weights towards
the better of each pair. It starts from the shipped weights, and uses no seed below 1,000,000.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import attrs

from hexpipes import tranquility as tq
from hexpipes.tranquility.navigator import competitive, cooperative, weights
from hexpipes.tranquility.navigator.duel_knowledge import likely_state
from hexpipes.tranquility.navigator.knowledge import Knowledge, supplies

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples"))
from greedy_duelist import greedy

TEAMS = [(mode, n) for mode in (tq.Base(removed=4), tq.DayAndNight()) for n in (1, 2, 3, 5)]
SETS = {
    "team": (weights.TEAM, [*TEAMS, (tq.Arch(removed=12), 3)]),
    "pyramid": (weights.PYRAMID, [(tq.Pyramid(), n) for n in (1, 3, 3, 4, 5, 5)]),
    "duel": (weights.DUEL, [(tq.Competitive(first_seat=seat), 2) for seat in (0, 1)]),
}
# How far a weight is varied: a share of its size, but no less than this.
SHARE, LEAST = 0.22, 0.1
STEPS = {"arrival_chance": 0.03, "cost_per_spacing": 0.06, "exposure": 1, "exploring": 0.6}
STEPS |= {"exploring_per_lead": 0.4, "unpaid_share": 0.3, "idling": 2, "idling_in_cards": 1.5}


def fitness(tried, mode, players, seed):
    """A win counts most, but near misses and easy wins carry a signal too."""
    game = tq.Game.new(mode, players, seed)
    while not game.is_over:
        view = game.view(game.to_move)
        if not mode.is_competitive:
            action = cooperative.choose(view, Knowledge.of(view, tried))
        else:
            action = (
                competitive.choose(likely_state(view), tried, ()) if view.seat else greedy(view)
            )
        game = game.play(action or view.legal_actions()[0])
    if mode.is_competitive:
        return (game.outcome.scores["2"] - game.outcome.scores["1"]) / 25
    if game.outcome.won:
        return 1 + 0.1 * min(4, fmean(supplies(game.table)))
    return 0.3 - 0.1 * min(4, game.table.board.islands.count(None))


def trial(name, values, seed):
    """A random change, and the mean fitness with it added and taken away."""
    (start, tables), source = SETS[name], Random(seed)
    change = {key: source.gauss() * step_of(start, key) for key in values}
    results = []
    for sign in 1, -1:
        tried = attrs.evolve(start, **{key: values[key] + sign * change[key] for key in values})
        results.append(fmean(fitness(tried, *table, seed + n) for n, table in enumerate(tables)))
    return change, *results


def step_of(start, key):
    return STEPS.get(key) or max(SHARE * abs(getattr(start, key)), LEAST)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("weights", choices=SETS)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--pairs", type=int, default=40, help="in each round")
    parser.add_argument("--rate", type=float, default=14, help="at the start; it falls to a fifth")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    values, source = attrs.asdict(SETS[options.weights][0]), Random(options.seed)
    with ProcessPoolExecutor() as pool:
        for number in range(options.rounds):
            seeds = [source.randrange(10**6, 10**12) for _ in range(options.pairs)]
            trials = [*pool.map(partial(trial, options.weights, values), seeds)]
            rate = options.rate * (1 - 0.8 * number / options.rounds)
            for key in values:
                values[key] += rate * fmean(
                    change[key] * (up - down) / 2 for change, up, down in trials
                )
            if "arrival_chance" in values:
                values["arrival_chance"] = min(max(values["arrival_chance"], 0.2), 0.8)
            mean = fmean(up + down for _, up, down in trials) / 2
            settings = ", ".join(f"{key}={value:.3g}" for key, value in values.items())
            print(f"round {number + 1}, fitness {mean:.3f}: {settings}", flush=True)


if __name__ == "__main__":
    main()
