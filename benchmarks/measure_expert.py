"""Measure an expert's mean total, with and without a correction for luck, and its speed.

    python benchmarks/measure_expert.py standard --games 1000
    python benchmarks/measure_expert.py numcomb --effort 1

A variant that Expert() does not know is learned first. For each draw, the correction subtracts the
drawn tile's best value, less the mean of that over the tiles that could have come. That has mean
zero however wrong the values are; good values only make the result less noisy.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path

import attrs

import hexpipes as hp
from hexpipes.bots import Expert, Heuristic
from hexpipes.bots.expert import shipped
from hexpipes.bots.expert.player import evaluation_for
from hexpipes.bots.expert.search import worth_of_draws

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples"))
from numcomb import NUMCOMB
from to_the_limit import NUMBERS, TO_THE_LIMIT


class OpaquePipes(hp.BoardRule):
    """The standard score, in a form that shows nothing of its workings."""

    def awards(self, board: hp.Board) -> tuple[hp.Award, ...]:
        return hp.Pipes().awards(board)


class LongestRun(hp.BoardRule):
    """Each line's longest run of two or more pays its length times its number."""

    def awards(self, board: hp.Board) -> Iterator[hp.Award]:
        for line in board.shape.lines:
            pipes = [tile and tile.pipes[line.axis] for tile in map(board.__getitem__, line.cells)]
            runs = ((len([*run]), pipe) for pipe, run in groupby(pipes) if isinstance(pipe, int))
            length, number = max(runs, default=(0, 0))
            if length >= 2:
                yield hp.Award(f"run of {length}", length * number, line.cells, line)


VARIANTS = {
    "standard": hp.STANDARD,
    **shipped.VARIANTS,
    "opaque": hp.Rules(scoring=OpaquePipes()),
    "longest-run": hp.Rules(scoring=LongestRun()),
    "37-cells": hp.Rules(hp.Shape.hexagon(3), hp.TileSet.product(*NUMBERS)),
    "numcomb": NUMCOMB,
    "to-the-limit": TO_THE_LIMIT,
}


def play(bot, judge, name, seed):
    """One game's total, its corrected total, and the CPU seconds of each move."""
    rules = VARIANTS[name]
    game, luck, seconds = hp.Game.new(rules, seed=seed), 0, []
    while not game.is_over:
        view = game.view()
        start = time.process_time()
        game = game.place(bot.choose(view))
        seconds.append(time.process_time() - start)
        if judge:
            evaluation = evaluation_for(judge, rules)
            position = evaluation.model.position_of(view.board, view.previous)
            best, mean = worth_of_draws(evaluation, position)
            luck += best[evaluation.model.kind_of(view.tile)] - mean
    total = game.scores()["1"].total
    return total, total - luck, seconds


def mean_and_error(numbers):
    error = statistics.stdev(numbers) / len(numbers) ** 0.5
    return f"{statistics.fmean(numbers):.2f} +- {error:.2f}"


def parse_options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("variant", nargs="?", default="standard", choices=VARIANTS)
    add("--games", type=int, default=200)
    add("--seed", type=int, default=0, help="the first game's; the rest count up")
    add("--depth", type=int, default=Expert().depth)
    add("--effort", type=float, help="learn with this effort, even if Expert() knows the rules")
    add("--weights", help="a file from tools/train_expert.py")
    add("--heuristic", action="store_true", help="measure Heuristic as well")
    add("--plain", action="store_true", help="skip the correction, which is slow on large boards")
    add("--processes", type=int, default=2)
    options = parser.parse_args()
    if options.games < 2 or options.processes < 1:
        parser.error("this needs at least two games and one process")
    return options


def main():
    options = parse_options()
    rules, expert = VARIANTS[options.variant], Expert(options.depth, weights=options.weights)
    seeds = range(options.seed, options.seed + options.games)
    print(f"{options.variant}, depth {expert.depth}, seeds {seeds[0]} to {seeds[-1]}")
    if options.effort or not expert.knows(rules):
        start = time.perf_counter()
        expert = attrs.evolve(Expert.learn(rules, effort=options.effort or 1), depth=options.depth)
        print(f"learned in      {time.perf_counter() - start:.0f} s")
    for bot, judge in [
        (expert, not options.plain and expert),
        *[(Heuristic(), None)] * options.heuristic,
    ]:
        with ProcessPoolExecutor(options.processes) as executor:
            results = executor.map(partial(play, bot, judge, options.variant), seeds, chunksize=10)
            totals, corrected, seconds = zip(*results, strict=True)
        moves = sorted(1000 * each for game in seconds for each in game)
        if judge:
            print(f"corrected mean  {mean_and_error(corrected)}")
        print(f"plain mean      {mean_and_error(totals)}  {type(bot).__name__}")
        slowest = moves[len(moves) * 99 // 100]
        print(f"a move takes    {statistics.fmean(moves):.1f} ms; 99% under {slowest:.0f} ms")
    print(f"it expects      {expert.expected(rules.first_board, rules):.2f}")


if __name__ == "__main__":
    main()
