"""Measure the expert's mean total, with and without a correction for luck, and its speed.

    python examples/measure_expert.py --games 1000 --depth 3

For each draw, the correction subtracts the drawn tile's best value, less the mean of that over the
tiles that could have come. The values are found before the tile is looked at, so the correction
has mean zero however wrong they are; good values only make the result less noisy.
"""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import hexpipes as hp
from hexpipes.bots import Expert
from hexpipes.bots.expert.lookahead import mean_of_best, move_values, promising_moves
from hexpipes.bots.expert.positions import position_of, tile_index


def luck(expert, view):
    """How much better the tile in hand is than the average of those that could have come."""
    network, (position, _) = expert._network, position_of(view.board)
    values = move_values(network, position, promising_moves(network, position))
    return values[0, :, tile_index(view.tile)].max() - mean_of_best(values)[0]


def play(expert, seed):
    """One game's total, its corrected total, and the CPU seconds of its average move."""
    game, lucks, seconds = hp.Game.new(seed=seed), [], []
    while not game.is_over:
        view = game.view()
        start = time.process_time()
        cell = expert.choose(view)
        seconds.append(time.process_time() - start)
        lucks.append(luck(expert, view))
        game = game.place(cell)
    total = hp.score(game.boards["1"]).total
    return total, total - sum(lucks), statistics.fmean(seconds)


def mean_and_error(numbers):
    """The mean and its standard error, as text."""
    return (
        f"{statistics.fmean(numbers):.2f} +- {statistics.stdev(numbers) / len(numbers) ** 0.5:.2f}"
    )


def main():
    """Play the games and print the figures."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="the first game's; the rest count up")
    parser.add_argument("--depth", type=int, default=Expert().depth)
    parser.add_argument("--weights", help="a file from train_expert.py")
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    if options.games < 2 or options.processes < 1:
        parser.error("this needs at least two games and one process")
    try:
        expert = Expert(options.depth, weights=options.weights)
    except (hp.HexpipesError, OSError) as error:
        parser.error(str(error))
    seeds = range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor(options.processes) as executor:
        results = executor.map(partial(play, expert), seeds, chunksize=5)
        totals, corrected, seconds = zip(*results, strict=True)
    print(f"depth {expert.depth}, seeds {seeds[0]} to {seeds[-1]}")
    print(f"corrected mean  {mean_and_error(corrected)}")
    print(f"plain mean      {mean_and_error(totals)}")
    print(f"a move takes    {1000 * statistics.fmean(seconds):.2f} ms")


if __name__ == "__main__":
    main()
