"""The fast engine: one or two rules with few keys and no penalties, on about the standard size."""

import itertools
import time
from collections.abc import Iterator

import numpy as np

from hexpipes._common.compiled import Array
from hexpipes.analysis.arrays import copy_counts
from hexpipes.analysis.solver.plan_kernel import (
    GAVE_UP,
    Plans,
    bipartite_match,
    search,
    search_each,
)
from hexpipes.analysis.solver.plans import LAYER, can_plan, mask, plan_count, plans_for
from hexpipes.analysis.solver.puzzle import Arrangement, Puzzle

_MOST_TILES = 63  # the bits of an int64
_MOST_FOUND = 500_000
# About a second's work in one call, after which the general engine is the better bet.
_STEPS = 50_000_000


class _GaveUpError(Exception):
    pass


def suits(puzzle: Puzzle, layers: int = 2) -> bool:
    """Whether this engine can take the puzzle."""
    return (
        len(puzzle.tiles) <= _MOST_TILES
        and len(puzzle.families) <= layers * LAYER
        and all(map(can_plan, puzzle.families))
    )


def best(puzzle: Puzzle, limit: int, deadline: float) -> tuple[list[Arrangement], int] | None:
    """Up to ``limit`` of the best arrangements and a bound on the total, unless it gives up."""
    try:
        found, bound = _best_choices(puzzle, min(limit, _MOST_FOUND), deadline)
    except _GaveUpError:
        return None
    if _MOST_FOUND <= len(found) < limit:
        return None
    kinds, _ = copy_counts(puzzle.tiles)
    every = (way for choices in found for way in _arrangements(choices, kinds))
    return list(itertools.islice(every, limit)), bound


def _best_choices(puzzle: Puzzle, limit: int, deadline: float) -> tuple[list[Array], int]:
    """Try the simpler rule's plans, best first, and search the other's within each."""
    families = sorted(puzzle.families, key=plan_count, reverse=True)
    allowed = _allowed_tiles(puzzle)
    is_single = len(families) <= LAYER
    inner = plans_for(families[:LAYER], puzzle, skip_half_turns=is_single and limit == 1)
    alone = _search(inner, allowed, 0, limit)
    inner_best = int(alone[0, -1])
    if is_single:
        return list(alone[:, :-1]), inner_best
    outer = plans_for(families[LAYER:], puzzle, skip_half_turns=limit == 1)
    (start,) = _search(outer, alone[0, :-1], 0, 1)
    total = inner_best + int(start[-1])
    found = [start[:-1]] if limit == 1 else []
    candidates = _search(outer, allowed, int(start[-1]))
    tried = set()
    for row in candidates[np.argsort(-candidates[:, -1], kind="stable")]:
        choices, earned = row[:-1], int(row[-1])
        least = total - earned + (len(found) >= limit)
        if least > inner_best:
            break
        if time.monotonic() > deadline:
            return found, earned + inner_best
        # The same demands for fewer points are a plan that leaves a won line unclaimed.
        if choices.tobytes() not in tried:
            tried.add(choices.tobytes())
            rows = _search(inner, choices, least, limit)
            if len(rows) and earned + rows[0, -1] > total:
                total, found = earned + int(rows[0, -1]), []
            found += list(rows[:, :-1])
    return found, total


def _search(plans: Plans, allowed: Array, least: int, best_few: int | None = None) -> Array:
    found = np.empty((best_few or _MOST_FOUND, len(allowed) + 1), np.int64)
    count = search(plans, allowed, least, best_few is not None, _STEPS, found)
    if count == GAVE_UP:
        raise _GaveUpError
    return found[:count].copy()


def _allowed_tiles(puzzle: Puzzle) -> Array:
    loose = mask([tile not in puzzle.kept.values() for tile in range(len(puzzle.tiles))])
    cells = range(puzzle.rules.turns)
    return np.array([1 << puzzle.kept[cell] if cell in puzzle.kept else loose for cell in cells])


def _arrangements(choices: Array, kinds: Array, cell: int = 0) -> Iterator[Arrangement]:
    """Each different-looking way to settle the cells from this one on."""
    if cell == len(choices):
        yield [int(bit).bit_length() - 1 for bit in choices]
        return
    scratch = np.empty((3, len(choices)), np.int64)
    tried = set()
    for tile, kind in enumerate(kinds):
        if choices[cell] >> tile & 1 and kind not in tried:
            tried.add(kind)
            narrowed = choices & ~(1 << tile)
            narrowed[cell] = 1 << tile
            if bipartite_match(narrowed, *scratch):
                yield from _arrangements(narrowed, kinds, cell + 1)


class DrawSolver:
    """Solves draws from the tiles of a puzzle that has one layer."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._plans = plans_for(puzzle.families, puzzle, skip_half_turns=True)
        kinds, _ = copy_counts(puzzle.tiles)
        self._twins = np.array([mask(kinds == kind) for kind in kinds])

    def stop(self) -> None:
        """Make every search that is running, in any thread, give up."""
        self._plans.stop[0] = True

    def __call__(self, draws: Array) -> Array:
        """The best total for each row of tile indexes, or `GAVE_UP`."""
        masks = np.zeros(len(draws), np.int64)
        for column in draws.T:
            unused = self._twins[column] & ~masks
            masks |= unused & -unused
        totals = np.empty(len(draws), np.int64)
        search_each(self._plans, masks, 0, True, _STEPS, totals)
        return totals
