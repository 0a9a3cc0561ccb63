"""Time best_totals beside a plain CP-SAT model, and score_many beside a plain loop, in one run.

python examples/benchmark_analysis.py
"""

import time
import tracemalloc
from collections import defaultdict

import numpy as np
from ortools.sat.python import cp_model

import hexpipes as hp
from hexpipes.analysis import best_totals, score_many

SHAPE = hp.STANDARD.shape
PIPES = [tile.pipes for tile in hp.STANDARD_TILES]
LINES = [(int(line.axis), [SHAPE.index(cell) for cell in line.cells]) for line in SHAPE.lines]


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


def plain_best_total(draw):
    model = cp_model.CpModel()
    lies_on = [{tile: model.new_bool_var("") for tile in draw} for _ in SHAPE]
    for choices in lies_on:
        model.add_exactly_one(choices.values())
    for tile in draw:
        model.add_exactly_one(choices[tile] for choices in lies_on)
    points, demand = [], defaultdict(list)
    for axis, cells in LINES:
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
    solver.parameters.num_workers = 1  # its fastest setting for this model
    solver.solve(model)
    return round(solver.objective_value)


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


def main():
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
