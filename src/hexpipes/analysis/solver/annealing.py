"""Simulated annealing on the line rules' payouts, for boards too large to prove.

The state is a `Permutation` of the tiles, and a move swaps two. The real total is flat until a
line is whole, so moves are judged by a *smoothed* total: a line is worth its best key's points,
times a discount for each tile that does not fit. That factor shrinks as the board cools.
The best order is chosen by the real total.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexpipes._common.compiled import Array, inner_kernel, jitable, kernel
from hexpipes.analysis.solver.puzzle import Permutation, Puzzle
from hexpipes.scoring.payout_arrays import PADDING, payout_arrays
from hexpipes.scoring.payouts import WILD_KEY

# A run cools in stages. Each is one compiled call, short enough for Ctrl-C and the deadline.
_FEWEST_STAGES = 10
_STEPS_IN_A_STAGE = 100_000
# Temperatures, as shares of a typical line's points. A run from a good board starts only warm.
_HOT, _WARM, _COLD = 0.08, 0.05, 0.03
# What is left of a line's worth for each misfit, in the first stage and in the last.
_FIRST_DISCOUNT, _LAST_DISCOUNT = 0.7, 0.5
# Keeps the logarithm of a random number finite.
_TINY = 1e-30
# Each step takes a random number for the cell, one for its partner, and one for the verdict.
_RANDOMS_IN_A_STEP = 3


class _Problem(NamedTuple):
    """The puzzle as arrays. `WILD_KEY`, which is -1, finds the last column of any array by key."""

    #: [line, tile]: the tile's key on that line.
    keys: Array
    #: [line]: how many cells it has.
    lengths: Array
    #: [line, key]: what the full line pays.
    points: Array
    #: [cell, slot]: the lines through the cell, and then `PADDING`.
    cell_lines: Array
    #: The places whose tiles may move. The first ``movable_cell_count`` of them are cells.
    movable: Array
    movable_cell_count: int


def annealed(
    puzzle: Puzzle, steps: int, seed: int, start: Permutation | None = None
) -> Iterator[tuple[float, Permutation]]:
    """One run, from ``start`` or a shuffle. After each stage it gives its best total and order."""
    problem, source = _problem_of(puzzle), np.random.default_rng(seed)
    order = np.array(start or puzzle.any_order())
    if start is None:
        order[problem.movable] = source.permutation(order[problem.movable])
    stakes = abs(problem.points).max(axis=1)
    # Below any total, but finite: kernels are compiled on the promise that they meet no infinity.
    best_total, best_order = -1 - float(stakes.sum()), order.copy()

    typical_points = float(stakes.mean()) if len(stakes) else 1.0
    stages = max(_FEWEST_STAGES, steps // _STEPS_IN_A_STAGE)
    temperatures = np.geomspace(_HOT if start is None else _WARM, _COLD, stages) * typical_points
    discounts = np.linspace(_FIRST_DISCOUNT, _LAST_DISCOUNT, stages)
    misfit_counts = np.arange(problem.lengths.max(initial=0) + 1)

    for temperature, discount in zip(temperatures, discounts, strict=True):
        shares = discount**misfit_counts
        randoms = source.random((steps // stages, _RANDOMS_IN_A_STEP))
        best_total = _stage(problem, order, randoms, temperature, shares, best_order, best_total)
        yield best_total, best_order.tolist()


def _problem_of(puzzle: Puzzle) -> _Problem:
    arrays = payout_arrays(puzzle.groups, puzzle.rules.turns, np.float64)
    return _Problem(
        keys=arrays.keys[arrays.groups],
        lengths=np.diff(arrays.starts),
        points=arrays.points,
        cell_lines=arrays.cell_lines,
        movable=np.array(puzzle.movable_places(), np.int64),
        movable_cell_count=puzzle.rules.turns - len(puzzle.kept),
    )


@kernel
def _stage(
    problem: _Problem,
    order: Array,
    randoms: Array,
    temperature: float,
    shares: Array,
    best_order: Array,
    best_total: float,
) -> float:
    """A Metropolis step for each row of ``randoms``. Gives the best total, and sets ``best_order``.

    ``shares[n]`` is the share of its points that a line with n misfits is worth.
    """
    counts = _key_counts(problem, order)
    total = 0.0
    for line in range(len(counts)):
        _, paid = _worth(problem, counts, line, shares)
        total += paid
    if not problem.movable_cell_count:
        return total

    for step in range(len(randoms)):
        cell = problem.movable[int(randoms[step, 0] * problem.movable_cell_count)]
        partner = problem.movable[int(randoms[step, 1] * len(problem.movable))]
        tile, other = order[cell], order[partner]
        gain_here, paid_here = _replace(problem, counts, cell, tile, other, shares)
        gain_there, paid_there = _replace(problem, counts, partner, other, tile, shares)
        # A gain always passes, and a loss with the chance exp(-loss / temperature).
        least_gain = temperature * np.log(randoms[step, 2] + _TINY)
        if gain_here + gain_there >= least_gain:
            order[cell], order[partner] = other, tile
            total += paid_here + paid_there
            if total > best_total:
                best_total = total
                for place in range(len(order)):
                    best_order[place] = order[place]
        else:
            _replace(problem, counts, partner, tile, other, shares)
            _replace(problem, counts, cell, other, tile, shares)
    return best_total


@jitable
def _key_counts(problem: _Problem, order: Array) -> Array:
    """[line, key]: how many of the line's tiles have that key."""
    counts = np.zeros(problem.points.shape, np.int64)
    for cell in range(len(problem.cell_lines)):
        for line in problem.cell_lines[cell]:
            if line != PADDING:
                counts[line, problem.keys[line, order[cell]]] += 1
    return counts


@inner_kernel
def _worth(problem: _Problem, counts: Array, line: int, shares: Array) -> tuple[float, float]:
    """The line's smoothed worth, and what it really pays."""
    plain_tiles = problem.lengths[line] - counts[line, WILD_KEY]
    if plain_tiles == 0:
        return problem.points[line, WILD_KEY], problem.points[line, WILD_KEY]
    smoothed = 0.0
    for key in range(counts.shape[1] - 1):  # all but the wild one
        misfits = plain_tiles - counts[line, key]
        if misfits == 0:
            return problem.points[line, key], problem.points[line, key]
        smoothed = max(smoothed, problem.points[line, key] * shares[misfits])
    return smoothed, 0.0


@inner_kernel
def _replace(
    problem: _Problem, counts: Array, place: int, old_tile: int, new_tile: int, shares: Array
) -> tuple[float, float]:
    """Count another tile in that place. Gives the changes in the smoothed total and the real."""
    smoothed_change = paid_change = 0.0
    if place >= len(problem.cell_lines):  # off the board
        return smoothed_change, paid_change
    for slot in range(problem.cell_lines.shape[1]):
        line = problem.cell_lines[place, slot]
        if line == PADDING:
            break
        old_key, new_key = problem.keys[line, old_tile], problem.keys[line, new_tile]
        if old_key != new_key:
            smoothed_before, paid_before = _worth(problem, counts, line, shares)
            counts[line, old_key] -= 1
            counts[line, new_key] += 1
            smoothed_after, paid_after = _worth(problem, counts, line, shares)
            smoothed_change += smoothed_after - smoothed_before
            paid_change += paid_after - paid_before
    return smoothed_change, paid_change
