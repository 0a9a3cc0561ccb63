"""Simulated annealing on the line rules' payouts, for boards too large to prove.

A line is worth its best key's points, less a share for each tile that does not fit. That share
grows as the board cools, so nearly finished lines guide the search and only whole ones count in
the end.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexpipes._common.compiled import Array, inner_kernel, kernel
from hexpipes.analysis.solver.puzzle import Puzzle
from hexpipes.scoring.payouts import WILD_KEY

_STAGES, _STEPS_IN_A_CALL = 10, 100_000
# From the first stage to the last: the temperature, as a share of a typical line's points (warm
# if the run begins from a good board), and what is left of a line's worth for each misfit.
_HOT, _WARM, _COLD, _LENIENT, _STRICT = 0.08, 0.05, 0.03, 0.7, 0.5


class _Lines(NamedTuple):
    keys: Array  # [family, tile]; the wild key is -1, the last column of the arrays below
    lengths: Array  # [line]
    points: Array  # [line, key]
    through: Array  # [cell, slot]: its lines, padded with -1
    loose: Array  # the places that may be swapped, cells first and then those of unused tiles


def annealed(
    puzzle: Puzzle, steps: int, seed: int, start: list[int] | None = None
) -> Iterator[tuple[float, list[int]]]:
    """One run. Every few milliseconds it gives its best total so far, and that order of tiles."""
    lines, source = _lines_of(puzzle), np.random.default_rng(seed)
    order = np.array(start or puzzle.any_order())
    if start is None:
        order[lines.loose] = source.permutation(order[lines.loose])
    best_order, best = order.copy(), np.array([-np.inf])
    typical = float(abs(lines.points).max(axis=1).mean()) if len(lines.points) else 1.0
    stages = max(_STAGES, steps // _STEPS_IN_A_CALL)
    for temperature, leniency in zip(
        np.geomspace(_HOT if start is None else _WARM, _COLD, stages),
        np.linspace(_LENIENT, _STRICT, stages),
        strict=True,
    ):
        shares = leniency ** np.arange(lines.lengths.max(initial=0) + 1)
        _anneal(
            lines,
            order,
            source.random((steps // stages, 3)),
            temperature * typical,
            shares,
            best_order,
            best,
        )
        yield float(best[0]), best_order.tolist()


def _lines_of(puzzle: Puzzle) -> _Lines:
    cells, families = puzzle.rules.turns, puzzle.families
    lines = [(number, line) for number, family in enumerate(families) for line in family.lines]
    points = np.zeros((len(lines), 2 + max((max(family.keys) for family in families), default=0)))
    through = np.full((cells, max(len(families), 1)), -1)
    for row, (number, line) in enumerate(lines):
        points[row, list(line.points)] = list(line.points.values())
        through[line.cells, number] = row
    return _Lines(
        np.array([family.keys for family in families], int).reshape(-1, len(puzzle.tiles)),
        np.array([len(line.cells) for _, line in lines], int),
        points,
        through,
        np.array([place for place in range(len(puzzle.tiles)) if place not in puzzle.kept], int),
    )


@inner_kernel
def _worth(lines: _Lines, counts: Array, line: int, shares: Array) -> tuple[float, float]:
    """What the line promises, and what it pays as it stands."""
    unfit = lines.lengths[line] - counts[line, WILD_KEY]
    if unfit == 0:
        return lines.points[line, WILD_KEY], lines.points[line, WILD_KEY]
    promise = 0.0
    for key in range(counts.shape[1] - 1):
        if counts[line, key] == unfit:
            return lines.points[line, key], lines.points[line, key]
        promise = max(promise, lines.points[line, key] * shares[unfit - counts[line, key]])
    return promise, 0.0


@inner_kernel
def _replace(
    lines: _Lines, counts: Array, cell: int, old: int, new: int, shares: Array
) -> tuple[float, float]:
    """Count another tile on the cell. Gives the change in `_worth`."""
    promise = paid = 0.0
    for slot in range(lines.through.shape[1] if cell < len(lines.through) else 0):
        line = lines.through[cell, slot]
        if line >= 0 and lines.keys[slot, old] != lines.keys[slot, new]:
            promised_before, paid_before = _worth(lines, counts, line, shares)
            counts[line, lines.keys[slot, old]] -= 1
            counts[line, lines.keys[slot, new]] += 1
            promised_after, paid_after = _worth(lines, counts, line, shares)
            promise, paid = (
                promise + promised_after - promised_before,
                paid + paid_after - paid_before,
            )
    return promise, paid


@kernel
def _anneal(
    lines: _Lines,
    order: Array,
    luck: Array,
    heat: float,
    shares: Array,
    best_order: Array,
    best: Array,
) -> None:
    """Try a swap for each row of random numbers, and keep the best order that is seen."""
    counts, total, cells = np.zeros(lines.points.shape, np.int64), 0.0, len(lines.through)
    for cell in range(cells):
        for slot, line in enumerate(lines.through[cell]):
            if line >= 0:
                counts[line, lines.keys[slot, order[cell]]] += 1
    for line in range(len(counts)):
        total += _worth(lines, counts, line, shares)[1]
    loose_cells = len(lines.loose) - (len(order) - cells)
    for step in range(len(luck) if loose_cells else 0):
        a, b = (
            lines.loose[int(luck[step, 0] * loose_cells)],
            lines.loose[int(luck[step, 1] * len(lines.loose))],
        )
        gain_a, paid_a = _replace(lines, counts, a, order[a], order[b], shares)
        gain_b, paid_b = _replace(lines, counts, b, order[b], order[a], shares)
        if gain_a + gain_b >= heat * np.log(luck[step, 2] + 1e-30):
            order[a], order[b], total = order[b], order[a], total + paid_a + paid_b
            if total > best[0]:
                best[0] = total
                for place in range(len(order)):
                    best_order[place] = order[place]
        else:
            _replace(lines, counts, b, order[a], order[b], shares)
            _replace(lines, counts, a, order[b], order[a], shares)
