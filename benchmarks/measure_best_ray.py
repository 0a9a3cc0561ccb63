"""Seat an expert that learned Best Ray against the standard expert, which ignores the bonus."""

import argparse
from concurrent.futures import ProcessPoolExecutor

import attrs

import hexpipes as hp
from hexpipes.analysis import compare, simulate
from hexpipes.bots import Bot, Expert

PLAIN = hp.Rules(tiles=hp.PARITY_TILES)
BEST_RAY = attrs.evolve(PLAIN, scoring=hp.Pipes() + hp.BestRay())


class Blind(Bot):
    def choose(self, view):
        return Expert().choose(hp.View(view.board, view.tile, PLAIN))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    games = parser.parse_args().games
    bots = {"learned": Expert.learn(BEST_RAY, players=2), "blind": Blind()}
    with ProcessPoolExecutor() as executor:
        table = simulate(bots, games, rules=BEST_RAY, seed=1_000_000, executor=executor)
    margin = compare(table["learned"], table["blind"])
    print(table)
    print(f"The margin is {margin.mean:.1f} +- {margin.stderr:.1f} points.")
    print(f"The learned expert wins {(margin.totals > 0).mean():.1%} of games.")
