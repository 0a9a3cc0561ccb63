"""Searching for a good board with no proof: annealing, again and again."""

import itertools
import math
import operator
import time
from collections.abc import Iterator
from random import Random
from statistics import fmean

from attrs import evolve

from hexpipes.analysis.families import families_of
from hexpipes.analysis.solver import plan_engine
from hexpipes.analysis.solver.annealing import annealed
from hexpipes.analysis.solver.puzzle import Arrangement, Puzzle
from hexpipes.bots.proxy_rules import points_of, proxy_rules
from hexpipes.scoring import Pipes, Scoring
from hexpipes.scoring.kinds import summed

Found = Iterator[tuple[float, Arrangement]]

_STEPS_PER_CELL, _PATIENCE = 1_000, 100
# How much worse a board may be and still be built on, as a share of a typical line's points.
_TOLERANCE = 0.12
# Board rules are slow to ask, so their runs are short, and most start from a good board.
_SLOW_STEPS_PER_PAIR, _HEATS = 3, (0.15, 0.3, 0.15, 1.0)
_WEIGHT_STEPS, _ENOUGH_REPEATS = 10, 20


def local_search(puzzle: Puzzle) -> Found:
    """Arrangements and their totals, less the printed points, at short intervals."""
    return _with_board_rules(puzzle) if puzzle.rules.board_rules else _with_lines_alone(puzzle)


def _with_lines_alone(puzzle: Puzzle, seed: int = 0) -> Found:
    """Iterated local search: scatter one line's tiles and anneal again; start afresh when stuck."""
    source, cells = Random(seed), puzzle.rules.turns
    lines = [line for family in puzzle.families for line in family.lines]
    loose = [place for place in range(len(puzzle.tiles)) if place not in puzzle.kept]
    tolerance = _TOLERANCE * fmean([max(map(abs, line.points.values())) for line in lines] or [0])
    while True:
        best = current = -math.inf
        order, start, failures = puzzle.any_order(), None, 0
        while failures < _PATIENCE:
            for total, found in annealed(
                puzzle, _STEPS_PER_CELL * cells, source.getrandbits(64), start
            ):
                yield total, found[:cells]
            failures, best = 0 if total > best else failures + 1, max(best, total)
            if total >= current - tolerance:
                current, order = total, found
            start = list(order)
            for cell in set(source.choice(lines).cells if lines else ()) - puzzle.kept.keys():
                other = source.choice(loose)
                start[cell], start[other] = start[other], start[cell]


def _with_board_rules(puzzle: Puzzle) -> Found:
    """It ends when many runs have found nothing better than the same total."""
    guide, source = _guide(puzzle), Random(0)
    best, repeats = -math.inf, 0
    order = puzzle.any_order()
    yield _total(puzzle, order), order[: puzzle.rules.turns]
    if plan_engine.suits(guide) and (exact := plan_engine.best(guide, 1, time.monotonic() + 1)):
        (best_for_lines,), _ = exact
        yield _total(puzzle, list(best_for_lines)), best_for_lines
    for run in itertools.count():
        for _, order in annealed(guide, 2 * _STEPS_PER_CELL * puzzle.rules.turns, run):  # noqa: B007
            yield -math.inf, []
        reached = -math.inf
        for total, arrangement in _polished(puzzle, order, _HEATS[run % len(_HEATS)], source):
            reached = max(reached, total)
            yield total, arrangement
        repeats = 0 if reached > best else repeats + (reached == best)
        best = max(best, reached)
        if repeats >= _ENOUGH_REPEATS:
            return


def _guide(puzzle: Puzzle) -> Puzzle:
    """The puzzle with line rules in place of its board rules."""
    rules = puzzle.rules
    parts: list[Scoring] = [_WEIGHT_STEPS * rule for rule in rules.line_rules]
    parts += [
        math.ceil(_WEIGHT_STEPS * slope) * rule
        for rule, slope in proxy_rules(rules)
        if not rule.needs_symbols or all(t.symbol for t in puzzle.tiles)
    ]
    lines_only = evolve(rules, scoring=summed(parts or [0 * Pipes()]))
    return evolve(puzzle, families=families_of(lines_only, puzzle.tiles)[0])


def _total(puzzle: Puzzle, order: list[int]) -> float:
    rules = puzzle.rules
    return (
        points_of((*rules.line_rules, *rules.board_rules), puzzle.board(order))
        - puzzle.printed_points
    )


def _polished(puzzle: Puzzle, order: list[int], heat: float, source: Random) -> Found:
    """Annealing by the real total. ``heat`` is a share of what a bad swap typically loses."""
    cells, tiles = puzzle.rules.turns, puzzle.tiles
    loose = [place for place in range(len(order)) if place not in puzzle.kept]
    loose_cells, total = loose[: cells - len(puzzle.kept)], _total(puzzle, order)
    yield total, order[:cells]
    steps, losses, lost = _SLOW_STEPS_PER_PAIR * len(loose_cells) * len(loose), 0.0, 0
    for step in range(steps):
        a = source.choice(loose_cells)
        # Of a few partners, the likest tile: such a swap spoils the fewest lines.
        partners = source.choices(loose, k=source.choice((1, 4)))
        b = max(
            partners,
            key=lambda n: (
                sum(map(operator.eq, tiles[order[n]].pipes, tiles[order[a]].pipes)) * (n != a)
            ),
        )
        order[a], order[b] = order[b], order[a]
        change = _total(puzzle, order) - total
        if change < 0:
            losses, lost = losses - change, lost + 1
        temperature = 0.5 * heat * (1 - step / steps) * losses / max(lost, 1)
        if change >= temperature * math.log(1 - source.random()):
            total += change
        else:
            order[a], order[b] = order[b], order[a]
        yield total, order[:cells]
