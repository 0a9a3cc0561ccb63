"""The engine for dense shapes of about the standard size: one or two rules with no penalties.

It runs the branch and bound of ``plan_kernel``, which says what plans and domains are. That runs as
plain Python, unless Numba is installed and the work repays the compiler.
"""

import itertools
import math
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from attrs import frozen

from hexpipes._common.compiled import Array, viewed
from hexpipes._common.extras import is_installed
from hexpipes.analysis.arrays import copy_counts
from hexpipes.analysis.solver.plan_kernel import (
    GAVE_UP,
    Plans,
    bipartite_match,
    compiled_search,
    search,
    search_each,
)
from hexpipes.analysis.solver.plans import AXES, bit_mask, can_plan, plan_count, plans_for
from hexpipes.analysis.solver.puzzle import Arrangement, Puzzle
from hexpipes.scoring.payouts import Payouts

_MOST_TILES = 63  # the bits of an int64, less its sign
_MOST_FOUND = 500_000
# About a second's compiled work in one call, after which the general engine is the better bet.
_STEPS = 50_000_000
# What Numba takes to compile the search, and in later processes to load it.
_SECONDS_TO_COMPILE, _SECONDS_TO_LOAD = 3, 0.5


class _GaveUpError(Exception):
    pass


class _Triples(NamedTuple):
    """Triples of plans that can be carried out."""

    #: [triple, cell]: the set of tiles that may lie there.
    domains: Array
    #: [triple]: what it pays.
    totals: Array


@frozen
class _Alarm:
    """Plain Python's ``Plans.stop``: a flag that sets itself at a time."""

    deadline: float

    def __getitem__(self, _: int) -> bool:
        return time.monotonic() > self.deadline


class _Searcher:
    """Runs the kernel, and chooses between plain Python and compiled code.

    As in the ski-rental problem, it compiles once this process has spent as long in plain Python
    as compiling takes. Work that is known to be ``long`` counts as that much at once.
    """

    _plain_seconds = 0.0

    def __init__(self, deadline: float, long: bool) -> None:
        self.deadline = deadline
        self._has_numba = is_installed("numba")
        if long and deadline - time.monotonic() > _SECONDS_TO_LOAD:
            _Searcher._plain_seconds += _SECONDS_TO_COMPILE

    def __call__(
        self, plans: Plans, domains: Array, least: int = 0, best_few: int | None = None
    ) -> _Triples:
        """Every triple that pays at least ``least``, or only up to ``best_few`` of the best."""
        room, only_best = best_few or _MOST_FOUND, best_few is not None
        found = _Triples(np.empty((room, len(domains)), np.int64), np.empty(room, np.int64))
        count, start = GAVE_UP, time.monotonic()
        if (allowance := self._plain_seconds_left()) > 0:
            alarm: Any = _Alarm(min(self.deadline, start + allowance))
            views = Plans(*map(viewed, plans))._replace(stop=alarm)
            count = search(views, viewed(domains), least, only_best, _STEPS, *map(viewed, found))
            _Searcher._plain_seconds += time.monotonic() - start
        if count == GAVE_UP and self._plain_seconds_left() <= 0:
            count = compiled_search(plans, domains, least, only_best, _STEPS, *found)
        if count == GAVE_UP:
            raise _GaveUpError
        return _Triples(found.domains[:count].copy(), found.totals[:count].copy())

    def _plain_seconds_left(self) -> float:
        return _SECONDS_TO_COMPILE - _Searcher._plain_seconds if self._has_numba else math.inf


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
    has_two_rules = len(groups) > AXES
    solve = _best_of_two_rules if has_two_rules else _best_of_one_rule
    try:
        found, bound = solve(puzzle, groups, room, _Searcher(deadline, long=has_two_rules))
    except _GaveUpError:
        return None
    if _MOST_FOUND <= len(found) < limit:  # there may be more, for which there was no room
        return None
    kinds, _ = copy_counts(puzzle.tiles)
    every = (each for domains in found for each in _arrangements(domains.tolist(), kinds))
    return list(itertools.islice(every, limit)), bound


def _best_of_one_rule(
    puzzle: Puzzle, groups: Sequence[Payouts], limit: int, searcher: _Searcher
) -> tuple[list[Array], int]:
    """The domains that reach the best total, and that total."""
    plans = plans_for(groups, puzzle, skip_half_turns=limit == 1)
    found = searcher(plans, _first_domains(puzzle), best_few=limit)
    return list(found.domains), int(found.totals[0])


def _best_of_two_rules(
    puzzle: Puzzle, groups: Sequence[Payouts], limit: int, searcher: _Searcher
) -> tuple[list[Array], int]:
    """The domains that reach the best total found in time, and a bound on the total.

    Nested branch and bound. The outer search lists the triples of the groups with the fewest
    plans, best first, and the inner one searches the other groups' plans within each triple.
    """
    inner = plans_for(groups[:AXES], puzzle)
    outer = plans_for(groups[AXES:], puzzle, skip_half_turns=limit == 1)
    first_domains = _first_domains(puzzle)

    # A total to beat: the best for the inner groups alone, and what the outer ones can add to it.
    inner_alone = searcher(inner, first_domains, best_few=limit)
    outer_added = searcher(outer, inner_alone.domains[0], best_few=1)
    inner_bound, least_outer = int(inner_alone.totals[0]), int(outer_added.totals[0])
    best_total = inner_bound + least_outer
    # When all the best are wanted, the loop finds this one again among them.
    found = [outer_added.domains[0]] if limit == 1 else []

    bound, tried = puzzle.loose_bound(), set()
    try:
        # With fewer outer points than that, even the inner groups' best would fall short.
        candidates = searcher(outer, first_domains, least=least_outer)
        for candidate in np.argsort(-candidates.totals, kind="stable"):
            domains, outer_points = candidates.domains[candidate], int(candidates.totals[candidate])
            # Once enough are found, only a better total is of use.
            target = best_total + 1 if len(found) >= limit else best_total
            if (bound := outer_points + inner_bound) < target:
                break
            if time.monotonic() > searcher.deadline:
                return found, bound
            # The same domains for fewer points come from a plan that leaves a won line unclaimed.
            if domains.tobytes() in tried:
                continue
            tried.add(domains.tobytes())
            within = searcher(inner, domains, least=target - outer_points, best_few=limit)
            if len(within.totals) and outer_points + within.totals[0] > best_total:
                best_total, found = outer_points + int(within.totals[0]), []
            found += list(within.domains)
    except _GaveUpError:
        if limit > 1:  # some of the best boards are no answer, though one good board is
            raise
        return found, bound
    return found, best_total


def _first_domains(puzzle: Puzzle) -> Array:
    """[cell]: its kept tile, or else all the tiles that are not kept."""
    movable = sum(1 << tile for tile in puzzle.movable_tiles())
    domains = np.full(puzzle.rules.turns, movable, np.int64)
    for cell, tile in puzzle.kept.items():
        domains[cell] = 1 << tile
    return domains


def _arrangements(domains: list[int], kinds: Array, cell: int = 0) -> Iterator[Arrangement]:
    """By backtracking, each different-looking way to settle the cells from this one on."""
    if cell == len(domains):
        yield [only_tile.bit_length() - 1 for only_tile in domains]
        return
    working_space = [[0] * len(domains) for _ in range(3)]
    tried_kinds = set()
    for tile, kind in enumerate(kinds):
        bit = 1 << tile
        if domains[cell] & bit and kind not in tried_kinds:
            tried_kinds.add(kind)
            narrowed = [domain & ~bit for domain in domains]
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
