"""Time the solver beside a plain CP-SAT model, and score_many beside a plain loop, in one run.

python benchmarks/analysis.py
"""

import math
import sys
import time
import tracemalloc
from collections import defaultdict

import numpy as np
from ortools.sat.python import cp_model

import hexpipes as hp
from hexpipes.analysis import best_board, best_totals, score_many

SHAPE = hp.STANDARD.shape
PIPES = [tile.pipes for tile in hp.STANDARD_TILES]
SMALL_SHAPES = {
    "12 separate cells": [(2 * q, 2 * r) for q in range(4) for r in range(3)],
    "a published board of 15": [
        *[(2, -1), (1, 0), (3, -1), (2, 0), (1, 1), (3, 0), (2, 1), (2, 2)],
        *[(2, 3), (1, 4), (3, 3), (2, 4), (1, 5), (3, 4), (2, 5)],
    ],
    "6 separate pairs": [(2 * q, r) for q in range(6) for r in range(2)],
    "a column of 9": [(0, r) for r in range(9)],
    "a zigzag of 12": [(q, -(q // 2)) for q in range(12)],
    "a strip of 2 × 6": [(q, r) for q in range(2) for r in range(6)],
    "a ring of 12": [cell for cell in SHAPE if cell not in hp.Shape.hexagon(1)],
    "a star of 13": [cell for cell in SHAPE if 0 in (cell.q, cell.r, cell.q + cell.r)],
    "a hexagon of 7": hp.Shape.hexagon(1),
    "a triangle of 10": [(q, r) for q in range(4) for r in range(4 - q)],
    "a triangle of 15": [(q, r) for q in range(5) for r in range(5 - q)],
    "a rhombus of 16": [(q, r) for q in range(4) for r in range(4)],
}


def lines_of(shape):
    return [(int(line.axis), [shape.index(cell) for cell in line.cells]) for line in shape.lines]


LINES = lines_of(SHAPE)


def plain_score(row):
    total = 0
    for axis, cells in LINES:
        numbers = {PIPES[row[cell]][axis] for cell in cells}
        if len(numbers) == 1:
            total += numbers.pop() * len(cells)
    return total


def tuned_score(row):
    total = 0
    for axis, cells in LINES:
        number = PIPES[row[cells[0]]][axis]
        for cell in cells:
            if PIPES[row[cell]][axis] != number:
                break
        else:
            total += number * len(cells)
    return total


def plain_best_total(draw, shape=SHAPE, seconds=math.inf):
    """``None`` if there is no proof in that time."""
    has_spare_tiles = len(draw) > len(shape)
    model = cp_model.CpModel()
    lies_on = [{tile: model.new_bool_var("") for tile in draw} for _ in shape]
    for choices in lies_on:
        model.add_exactly_one(choices.values())
    use = model.add_at_most_one if has_spare_tiles else model.add_exactly_one
    for tile in draw:
        use(choices[tile] for choices in lies_on)
    points, demand = [], defaultdict(list)
    for axis, cells in lines_of(shape):
        for number in {PIPES[tile][axis] for tile in draw}:
            won = model.new_bool_var("")
            for cell in cells:
                fitting = [lies_on[cell][tile] for tile in draw if PIPES[tile][axis] == number]
                model.add_bool_or(fitting).only_enforce_if(won)
            demand[axis, number].append(len(cells) * won)
            points.append(number * len(cells) * won)
    for (axis, number), lines in demand.items():
        model.add(sum(lines) <= sum(PIPES[tile][axis] == number for tile in draw))
    model.maximize(sum(points))
    solver = cp_model.CpSolver()
    # Its fastest settings for this model.
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2 if has_spare_tiles else 1
    solver.parameters.max_time_in_seconds = seconds
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


def timed(work, rows, rounds):
    """The results, and the least wall time for each row."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        results = work(rows)
        times.append((time.perf_counter() - start) / len(rows))
    return results, min(times)


def compare(name, fast, rows, plain, sample, rounds):
    fast(rows[:1])  # compile
    totals, fast_time = timed(fast, rows, rounds)
    expected, plain_time = timed(lambda few: [*map(plain, few)], rows[:sample].tolist(), 2)
    if totals[:sample].tolist() != expected:
        raise SystemExit(f"{name} disagrees with the plain version")
    times = f"{fast_time * 1e6:.4g} µs, {plain.__name__} {plain_time * 1e6:,.1f} µs"
    print(f"{name} {times}: {plain_time / fast_time:,.0f} times as fast")


def compare_on_shape(shape, draws):
    """The mean CPU time of best_board and of the plain model, which may stop at twice as long."""
    rules, fast_time, plain_time, at_least = hp.Rules(shape), 0, 0, ""
    for draw in draws:
        start, cpu_start = time.perf_counter(), time.process_time()
        best = best_board([hp.STANDARD_TILES[tile] for tile in draw], rules=rules)
        seconds, cpu_between = time.perf_counter() - start, time.process_time()
        expected = plain_best_total(draw, shape, max(1, 2 * seconds))
        fast_time += (cpu_between - cpu_start) / len(draws)
        plain_time += (time.process_time() - cpu_between) / len(draws)
        if expected is None:
            at_least = "over "
        if not best.proven or expected not in (None, best.total):
            raise SystemExit(f"best_board disagrees with the plain version on {shape}")
    times = f"{fast_time * 1e3:,.1f} ms, plain {at_least}{plain_time * 1e3:,.0f} ms"
    return f"{times}: {at_least}{plain_time / fast_time:.1f} times as fast"


def compare_on_small_shapes():
    source = np.random.default_rng(0)
    for name, cells in SMALL_SHAPES.items():
        shape = hp.Shape(cells)
        draws = [source.permutation(len(PIPES))[: len(shape)].tolist() for _ in range(5)]
        print(f"best_board on {name}")
        print("  the whole set", compare_on_shape(shape, [range(len(PIPES))]))
        print("  a draw", compare_on_shape(shape, draws))


def main():
    sys.modules["numba"] = None  # as in an install without it
    compare_on_small_shapes()
    del sys.modules["numba"]

    sets = np.tile(np.arange(len(PIPES), dtype=np.int8), (10_000_000, 1))
    boards = np.random.default_rng(0).permuted(sets, axis=1, out=sets)[:, : len(SHAPE)].copy()
    compare("best_totals", best_totals, boards[:20_000], plain_best_total, sample=20, rounds=2)
    compare("score_many", score_many, boards, plain_score, sample=50_000, rounds=15)
    compare("score_many", score_many, boards, tuned_score, sample=50_000, rounds=15)
    _, reading = timed(np.max, boards, 5)
    print(f"reading a board from memory, on one core: {reading * 1e6:.4g} µs")
    for count in 1_000_000, 10_000_000:
        tracemalloc.start()
        totals = score_many(boards[:count])
        extra = tracemalloc.get_traced_memory()[1] - totals.nbytes
        tracemalloc.stop()
        print(f"memory beyond input and output, {count:,} boards: {extra / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
