"""Searching for a good board with no proof, by simulated annealing with restarts."""

import itertools
import math
import operator
import time
from collections.abc import Iterator
from random import Random
from statistics import fmean

from attrs import evolve

from hexpipes.analysis.line_groups import line_groups, stake
from hexpipes.analysis.solver import plan_engine
from hexpipes.analysis.solver.annealing import annealed
from hexpipes.analysis.solver.puzzle import Found, Permutation, Puzzle
from hexpipes.bots.proxy_rules import points_of, proxy_rules
from hexpipes.scoring import Pipes, Scoring
from hexpipes.scoring.kinds import summed

# Under line rules alone.
_STEPS_PER_CELL = 1_000
_FAILED_RUNS_BEFORE_A_RESTART = 100
# How much worse a board may be and still be built on, as a share of a typical line's points.
_TOLERANCE = 0.12

# Under board rules, which are slow to ask, so that their runs are short.
_SURROGATE_STEPS_PER_CELL = 2_000
_REAL_STEPS_PER_PAIR = 3
_SECONDS_FOR_THE_SURROGATES_BEST = 1
# The runs take these first temperatures in turn, as shares of what a bad swap loses on average.
_FIRST_TEMPERATURES = (0.075, 0.15, 0.075, 0.5)
# A swap's partner is the likest tile in a random sample, of one of these sizes.
_SAMPLE_SIZES = (1, 4)
# A rule's weight is a whole number, so the surrogate is scaled up to keep tenths.
_SURROGATE_SCALE = 10
# The search ends when so many more runs have reached the best total.
_ENOUGH_REPEATS = 20


def local_search(puzzle: Puzzle) -> Iterator[Found]:
    """Good arrangements, at intervals short enough for the caller to watch the time."""
    return _with_board_rules(puzzle) if puzzle.rules.board_rules else _with_lines_alone(puzzle)


def annealed_once(puzzle: Puzzle) -> Permutation:
    """The result of one short run, however long that takes."""
    lines_only = _surrogate(puzzle) if puzzle.rules.board_rules else puzzle
    *_, (_, order) = annealed(lines_only, _STEPS_PER_CELL * puzzle.rules.turns, seed=0)
    return order


def _with_lines_alone(puzzle: Puzzle) -> Iterator[Found]:
    """Iterated local search, restarted from a shuffle whenever it is stuck. It never ends."""
    source = Random(0)
    while True:
        yield from _iterated_annealing(puzzle, source)


def _iterated_annealing(puzzle: Puzzle, source: Random) -> Iterator[Found]:
    """Anneal, scatter one line's tiles, and anneal again, until that has long found no better."""
    cell_count, lines = puzzle.rules.turns, puzzle.lines
    steps = _STEPS_PER_CELL * cell_count
    tolerance = _TOLERANCE * fmean(map(stake, lines)) if lines else 0
    best_total = current_total = -math.inf
    current, start = puzzle.any_order(), None
    failed_runs = 0
    while failed_runs < _FAILED_RUNS_BEFORE_A_RESTART:
        for total, order in annealed(puzzle, steps, source.getrandbits(64), start):
            yield Found(total, order[:cell_count])
        # What annealing gave last is the best of its run.
        failed_runs = 0 if total > best_total else failed_runs + 1
        best_total = max(best_total, total)
        if total >= current_total - tolerance:
            current_total, current = total, order
        start = _perturbed(puzzle, current, source)


def _perturbed(puzzle: Puzzle, order: Permutation, source: Random) -> Permutation:
    """The order with each movable tile of a random line swapped for any other."""
    order, lines, movable = list(order), puzzle.lines, puzzle.movable_places()
    cells = source.choice(lines).cells if lines else ()
    for cell in set(cells) - puzzle.kept.keys():
        _swap(order, cell, source.choice(movable))
    return order


def _with_board_rules(puzzle: Puzzle) -> Iterator[Found]:
    """Each run anneals quickly on a surrogate of the rules, and then slowly on the real total.

    The search ends when many runs have reached the same best total.
    """
    surrogate, source, cell_count = _surrogate(puzzle), Random(0), puzzle.rules.turns
    order = puzzle.any_order()
    yield Found(_total(puzzle, order), order[:cell_count])
    deadline = time.monotonic() + _SECONDS_FOR_THE_SURROGATES_BEST
    if plan_engine.suits(surrogate) and (solved := plan_engine.best(surrogate, 1, deadline)):
        (arrangement,), _ = solved
        yield Found(_total(puzzle, list(arrangement)), arrangement)

    best_total, repeats = -math.inf, 0
    for seed, temperature in enumerate(itertools.cycle(_FIRST_TEMPERATURES)):
        for _, best_so_far in annealed(surrogate, _SURROGATE_STEPS_PER_CELL * cell_count, seed):
            order = best_so_far
            yield Found.nothing()  # its real total is not known, but the caller may want to stop
        run_total = -math.inf
        for found in _annealed_by_real_total(puzzle, order, temperature, source):
            run_total = max(run_total, found.total)
            yield found
        if run_total > best_total:
            best_total, repeats = run_total, 0
        elif run_total == best_total:
            repeats += 1
        if repeats >= _ENOUGH_REPEATS:
            return


def _surrogate(puzzle: Puzzle) -> Puzzle:
    """The puzzle with its board rules replaced by the line rules that best predict their points."""
    rules = puzzle.rules
    has_symbols = all(tile.symbol for tile in puzzle.tiles)
    parts: list[Scoring] = [_SURROGATE_SCALE * rule for rule in rules.line_rules]
    for rule, slope in proxy_rules(rules):
        if has_symbols or not rule.needs_symbols:
            parts.append(math.ceil(_SURROGATE_SCALE * slope) * rule)
    lines_only = evolve(rules, scoring=summed(parts or [0 * Pipes()]))
    groups, _ = line_groups(lines_only, puzzle.tiles)
    return evolve(puzzle, groups=groups)


def _annealed_by_real_total(
    puzzle: Puzzle, order: Permutation, first_temperature: float, source: Random
) -> Iterator[Found]:
    """Simulated annealing with linear cooling, which scores the whole board after each swap.

    Nothing is known of a board rule's scale, so the temperature follows the mean loss so far.
    """
    cell_count, movable = puzzle.rules.turns, puzzle.movable_places()
    movable_cells = [place for place in movable if place < cell_count]
    total = _total(puzzle, order)
    yield Found(total, order[:cell_count])

    steps = _REAL_STEPS_PER_PAIR * len(movable_cells) * len(movable)
    loss_sum, loss_count = 0.0, 0
    for step in range(steps):
        cell = source.choice(movable_cells)
        sample = source.choices(movable, k=source.choice(_SAMPLE_SIZES))
        partner = _likest(puzzle, order, cell, sample)
        _swap(order, cell, partner)
        gain = _total(puzzle, order) - total
        if gain < 0:
            loss_sum -= gain
            loss_count += 1
        mean_loss = loss_sum / max(loss_count, 1)
        temperature = first_temperature * (1 - step / steps) * mean_loss
        # The Metropolis rule: a loss passes with the chance exp(-loss / temperature).
        if gain >= temperature * math.log(1 - source.random()):
            total += gain
        else:
            _swap(order, cell, partner)
        yield Found(total, order[:cell_count])


def _likest(puzzle: Puzzle, order: Permutation, cell: int, places: list[int]) -> int:
    """The place whose tile shares most pipes with the cell's: that swap spoils the fewest lines."""
    pipes = puzzle.tiles[order[cell]].pipes

    def shared_pipes(place: int) -> int:
        if place == cell:
            return 0
        return sum(map(operator.eq, puzzle.tiles[order[place]].pipes, pipes))

    return max(places, key=shared_pipes)


def _total(puzzle: Puzzle, order: Permutation) -> float:
    """The real total, less the printed points."""
    rules = puzzle.rules
    points = points_of((*rules.line_rules, *rules.board_rules), puzzle.board(order))
    return points - puzzle.printed_points


def _swap(order: Permutation, place: int, other: int) -> None:
    order[place], order[other] = order[other], order[place]
