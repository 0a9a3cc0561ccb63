"""The Planner's mean total on the same solo deals, with each supply and allowance.

python benchmarks/turns.py [games]
"""

import sys
from statistics import mean, stdev
from time import process_time

import hexpipes as hp
from hexpipes import turns

# In the standard set each number has one axis, so a turned tile matches no other.
SAME_NUMBERS = hp.Rules(tiles=hp.TileSet.product([1, 5, 9], [1, 5, 9], [1, 5, 9]))
SETUPS = {
    "Hand(1)": {},
    "Hand(2)": {"supply": turns.Hand(2)},
    "Hand(3)": {"supply": turns.Hand(3)},
    "2 discards": {"allow": {turns.Discard: 2}},
    "2 covers": {"allow": {turns.Cover: 2}},
    "2 rotations": {"allow": {turns.Rotate: 2}},
    "1, 5 and 9 on every axis": {"rules": SAME_NUMBERS},
    "The same, 2 rotations": {"rules": SAME_NUMBERS, "allow": {turns.Rotate: 2}},
}


def measure(games, **setup):
    """Each game's total, and the CPU seconds of each choice."""
    totals, times = [], []
    for seed in range(games):
        game = turns.Game.new(seed=seed, **setup)
        while not game.is_over:
            view, start = game.view(), process_time()
            action = turns.Planner().choose(view)
            times.append(process_time() - start)
            game = game.play(action)
        totals.append(game.scores()["1"].total)
    return totals, times


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 1000
    for name, setup in SETUPS.items():
        totals, times = measure(games, **setup)
        total = f"{mean(totals):.1f} ± {stdev(totals) / games**0.5:.1f}"
        print(f"{name:26} {total}  {1000 * mean(times):.1f} ms, at most {1000 * max(times):.0f}")
