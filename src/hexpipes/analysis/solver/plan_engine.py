"""The fast engine: one or two rules with few keys and no penalties, on about the standard size.

It runs the branch and bound of ``plan_kernel``, which says what plans and domains are.
"""

import itertools
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hexpipes._common.compiled import Array
from hexpipes.analysis.arrays import copy_counts
from hexpipes.analysis.solver.plan_kernel import (
    GAVE_UP,
    MATCH_ROWS,
    Plans,
    bipartite_match,
    search,
    search_each,
)
from hexpipes.analysis.solver.plans import AXES, bit_mask, can_plan, plan_count, plans_for
from hexpipes.analysis.solver.puzzle import Arrangement, Puzzle
from hexpipes.scoring.payouts import Payouts

_MOST_TILES = 63  # the bits of an int64, less its sign
_MOST_FOUND = 500_000
# About a second's work in one call, after which the general engine is the better bet.
_STEPS = 50_000_000


class _GaveUpError(Exception):
    pass


class _Triples(NamedTuple):
    """Triples of plans that can be carried out."""

    #: [triple, cell]: the set of tiles that may lie there.
    domains: Array
    #: [triple]: what it pays.
    totals: Array


def suits(puzzle: Puzzle, most_rules: int = 2) -> bool:
    """Whether this engine can take the puzzle. Three groups of lines count as one rule."""
    return (
        len(puzzle.tiles) <= _MOST_TILES
        and len(puzzle.groups) <= most_rules * AXES
        and all(map(can_plan, puzzle.groups))
    )


def best(puzzle: Puzzle, limit: int, deadline: float) -> tuple[list[Arrangement], int] | None:
    """Up to ``limit`` of the best arrangements and a bound on the total, unless it gives up."""
    groups, room = sorted(puzzle.groups, key=plan_count, reverse=True), min(limit, _MOST_FOUND)
    try:
        if len(groups) <= AXES:
            found, bound = _best_of_one_rule(puzzle, groups, room)
        else:
            found, bound = _best_of_two_rules(puzzle, groups, room, deadline)
    except _GaveUpError:
        return None
    if _MOST_FOUND <= len(found) < limit:  # there may be more, for which there was no room
        return None
    kinds, _ = copy_counts(puzzle.tiles)
    every = (each for domains in found for each in _arrangements(domains, kinds))
    return list(itertools.islice(every, limit)), bound


def _best_of_one_rule(
    puzzle: Puzzle, groups: Sequence[Payouts], limit: int
) -> tuple[list[Array], int]:
    """The domains that reach the best total, and that total."""
    plans = plans_for(groups, puzzle, skip_half_turns=limit == 1)
    found = _search(plans, _first_domains(puzzle), best_few=limit)
    return list(found.domains), int(found.totals[0])


def _best_of_two_rules(
    puzzle: Puzzle, groups: Sequence[Payouts], limit: int, deadline: float
) -> tuple[list[Array], int]:
    """The domains that reach the best total found in time, and a bound on the total.

    Nested branch and bound. The outer search lists the triples of the groups with the fewest
    plans, best first, and the inner one searches the other groups' plans within each triple.
    """
    inner = plans_for(groups[:AXES], puzzle)
    outer = plans_for(groups[AXES:], puzzle, skip_half_turns=limit == 1)
    first_domains = _first_domains(puzzle)

    # A total to beat: the best for the inner groups alone, and what the outer ones can add to it.
    inner_alone = _search(inner, first_domains, best_few=limit)
    outer_added = _search(outer, inner_alone.domains[0], best_few=1)
    inner_bound, least_outer = int(inner_alone.totals[0]), int(outer_added.totals[0])
    best_total = inner_bound + least_outer
    # When all the best are wanted, the loop finds this one again among them.
    found = [outer_added.domains[0]] if limit == 1 else []

    # With fewer outer points than that, even the inner groups' best would fall short.
    candidates = _search(outer, first_domains, least=least_outer)
    tried = set()
    for candidate in np.argsort(-candidates.totals, kind="stable"):
        domains, outer_points = candidates.domains[candidate], int(candidates.totals[candidate])
        # Once enough are found, only a better total is of use.
        target = best_total + 1 if len(found) >= limit else best_total
        if outer_points + inner_bound < target:
            break
        if time.monotonic() > deadline:
            return found, outer_points + inner_bound
        # The same domains for fewer points come from a plan that leaves a won line unclaimed.
        if domains.tobytes() in tried:
            continue
        tried.add(domains.tobytes())
        within = _search(inner, domains, least=target - outer_points, best_few=limit)
        if len(within.totals) and outer_points + within.totals[0] > best_total:
            best_total, found = outer_points + int(within.totals[0]), []
        found += list(within.domains)
    return found, best_total


def _search(plans: Plans, domains: Array, least: int = 0, best_few: int | None = None) -> _Triples:
    """Every triple that pays at least ``least``, or only up to ``best_few`` of the best."""
    room, only_best = best_few or _MOST_FOUND, best_few is not None
    found = _Triples(np.empty((room, len(domains)), np.int64), np.empty(room, np.int64))
    count = search(plans, domains, least, only_best, _STEPS, found.domains, found.totals)
    if count == GAVE_UP:
        raise _GaveUpError
    return _Triples(found.domains[:count].copy(), found.totals[:count].copy())


def _first_domains(puzzle: Puzzle) -> Array:
    """[cell]: its kept tile, or else all the tiles that are not kept."""
    movable = bit_mask([tile not in puzzle.kept.values() for tile in range(len(puzzle.tiles))])
    domains = np.full(puzzle.rules.turns, movable, np.int64)
    for cell, tile in puzzle.kept.items():
        domains[cell] = 1 << tile
    return domains


def _arrangements(domains: Array, kinds: Array, cell: int = 0) -> Iterator[Arrangement]:
    """By backtracking, each different-looking way to settle the cells from this one on."""
    if cell == len(domains):
        yield [int(only_tile).bit_length() - 1 for only_tile in domains]
        return
    working_space = np.empty((MATCH_ROWS, len(domains)), np.int64)
    tried_kinds = set()
    for tile, kind in enumerate(kinds):
        bit = 1 << tile
        if domains[cell] & bit and kind not in tried_kinds:
            tried_kinds.add(kind)
            narrowed = domains & ~bit
            narrowed[cell] = bit
            if bipartite_match(narrowed, *working_space):
                yield from _arrangements(narrowed, kinds, cell + 1)


class DrawSolver:
    """Solves the tiles of many games under one rule, with one list of plans for the whole set."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._plans = plans_for(puzzle.groups, puzzle, skip_half_turns=True)
        kinds, _ = copy_counts(puzzle.tiles)
        # [tile]: the set of the tiles that are like it.
        self._copies = np.array([bit_mask(kinds == kind) for kind in kinds])

    def stop(self) -> None:
        """Make every search that is running, in any thread, give up."""
        self._plans.stop[0] = True

    def __call__(self, rows: Array) -> Array:
        """The best total for each row of tile indexes, or `GAVE_UP`."""
        tile_sets = np.zeros(len(rows), np.int64)
        for tiles in rows.T:
            # A row may name one copy twice, so each index takes the first copy that is unused.
            unused = self._copies[tiles] & ~tile_sets
            tile_sets |= unused & -unused
        totals = np.empty(len(rows), np.int64)
        search_each(self._plans, tile_sets, least=0, only_best=True, steps=_STEPS, totals=totals)
        return totals
