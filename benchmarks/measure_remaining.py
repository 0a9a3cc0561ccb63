"""Measure how far Expert.expected(board, remaining=...) is from what the expert then gets.

    python benchmarks/measure_remaining.py standard

Each board comes from the expert's own play, and some other tiles are taken out at random. The
expert then plays it out many times at depth 1, knowing the bag and solving the endgame. The mean of
those totals is corrected for luck as in measure_expert.py.
"""

import argparse
import random
import time
from statistics import fmean

import numpy as np
from measure_expert import VARIANTS

import hexpipes as hp
from hexpipes.bots import Expert
from hexpipes.bots.expert.endgame import exact_value
from hexpipes.bots.expert.model import placed
from hexpipes.bots.expert.player import evaluation_for
from hexpipes.bots.expert.search import cell_values, is_solved_at_once

EMPTY_CELLS = 7, 12, 18
TILES_GONE = 2, 8


def played_out(expert, view, bag, source):
    """The total of one game that goes on from the view's board, less its luck."""
    evaluation = evaluation_for(expert, view.rules)
    position = evaluation.model.position_of(view.board, view.previous)
    model = evaluation.model.with_bag(position, bag)
    evaluation, luck = evaluation.with_model(model), 0
    while not is_solved_at_once(evaluation, position, depth=1):
        left = model.left(position)
        chances, (kind,) = model.chances(left), model.drawn(left, source)
        moves = evaluation.promising(position, model.legal(position, chances > 0))
        (values,) = evaluation.move_values(position, moves)
        best = np.where(chances[0] > 0, values.max(axis=0), 0)
        luck += best[kind] - best @ chances[0]
        cells = np.flatnonzero(model.legal(position, chances > 0)[0, :, kind])
        best_cell = cells[cell_values(evaluation, position, kind, cells, depth=1).argmax()]
        position = placed(position, kind, [best_cell])
    return exact_value(evaluation, position) - luck


def view_with(expert, rules, empty, seed):
    game = hp.Game.new(rules, seed=seed)
    while len(game.view().board.empty_cells) > empty:
        game = game.place(expert.choose(game.view()))
    return hp.View(game.view().board, None, rules, game.view().previous)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variant", nargs="?", default="standard", choices=VARIANTS)
    parser.add_argument("--boards", type=int, default=20, help="for each figure")
    parser.add_argument("--games", type=int, default=40, help="from each board")
    options = parser.parse_args()
    rules = VARIANTS[options.variant]
    expert = Expert() if Expert().knows(rules) else Expert.learn(rules)
    print("empty  gone  mean error  its mean size  that without remaining  ms a call")
    for empty in EMPTY_CELLS:
        views = [view_with(expert, rules, empty, seed) for seed in range(options.boards)]
        for gone in TILES_GONE:
            errors, blind_errors, seconds = [], [], []
            for seed, view in enumerate(views, 1):
                bag = random.Random(seed).sample(view.remaining, len(view.remaining) - gone)
                source = np.random.default_rng(seed)
                truth = fmean(played_out(expert, view, bag, source) for _ in range(options.games))
                arguments, start = (view.board, rules, view.previous), time.thread_time()
                errors.append(expert.expected(*arguments, remaining=bag) - truth)
                seconds.append(time.thread_time() - start)
                blind_errors.append(expert.expected(*arguments) - truth)
            print(
                f"{empty:5}  {gone:4}  {fmean(errors):+10.1f}  {fmean(map(abs, errors)):13.1f}  "
                f"{fmean(map(abs, blind_errors)):22.1f}  {1000 * fmean(seconds):9.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
