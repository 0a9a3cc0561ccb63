"""The engine for small and sparse shapes: best-first branch and bound, a line at a time.

A node has *decided* some lines, each to be won with one key or to pay nothing. The other lines are
*open*. Its bound is the lesser of two relaxations:

- An assignment of tiles to cells, in which an open line pays each of its tiles a share of that
  tile's key's points, whether or not the others agree. This is exact for a line of one cell, so
  those are never decided.
- A multiple knapsack for each group, which gives its lines keys for which there are enough tiles,
  and ignores the lines that cross them.
"""

import heapq
import itertools
import math
import time
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hexpipes.analysis.line_groups import widest_total
from hexpipes.analysis.solver.assignment import Assignment
from hexpipes.analysis.solver.plans import can_claim
from hexpipes.analysis.solver.puzzle import Arrangement, Found, Permutation, Puzzle
from hexpipes.scoring.payouts import WILD_KEY, Payouts

_MOST_TILES = 128
_MOST_SUPPLIES = 100_000
# About two seconds' work, after which another engine is the better bet. A node counts as the
# square of the number of tiles.
_STEPS = 15_000_000


class _Line(NamedTuple):
    """A `PayingLine`, with what the search needs of its group."""

    group: int
    cells: tuple[int, ...]
    points: dict[int, int]
    #: [tile]: its key.
    keys: tuple[int, ...]
    #: [tile]: its weight on any of the cells, while the line is open.
    shares: list[int]


class _Knapsack(NamedTuple):
    """The knapsack problem of one group of lines, at one node of the search."""

    #: The numbers of its open lines of several cells, the longest first.
    open_lines: tuple[int, ...]
    #: [key]: how many fitting tiles the decided lines leave. `WILD_KEY` finds the last.
    supply: tuple[int, ...]
    #: What the decided lines pay.
    paid: int


class _Node(NamedTuple):
    bound: int
    knapsacks: tuple[_Knapsack, ...]
    assignment: Assignment
    #: A line and its key, which the assignment has yet to obey. Most nodes never get that far.
    pending: tuple[_Line, int | None] | None = None


def suits(puzzle: Puzzle) -> bool:
    """Whether this engine can take the puzzle."""
    return len(puzzle.tiles) <= _MOST_TILES and all(
        math.prod(count + 1 for count in _supply(group)[:WILD_KEY]) <= _MOST_SUPPLIES
        and all(len(line.cells) == 1 or can_claim(line, group) for line in group.lines)
        for group in puzzle.groups
    )


def best(puzzle: Puzzle, deadline: float) -> tuple[Arrangement, int]:
    """The best arrangement found before the deadline or the last step, and a bound on the total."""
    search, steps = _Search(puzzle), _STEPS
    node = search.root()
    # Of equal bounds the newest comes first, which is the nearest to a whole board.
    queue: list[tuple[int, int, _Node]] = []
    newest_first = itertools.count(step=-1)
    while node.bound > search.best.total:
        if steps < 0 or time.monotonic() > deadline:
            search.dive(node)
            return search.best.arrangement, node.bound
        steps -= len(puzzle.tiles) ** 2 if node.pending else 0
        for successor in [search.settled(node)] if node.pending else search.children(node):
            if successor.bound > search.best.total:
                heapq.heappush(queue, (-successor.bound, next(newest_first), successor))
        if not queue:
            break
        *_, node = heapq.heappop(queue)
    return search.best.arrangement, int(search.best.total)


class _Search:
    """Makes the nodes, and keeps the best arrangement that their assignments have shown."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.best = Found.nothing()
        self._puzzle = puzzle
        # Weights are points times this, so that every share is a whole number.
        self._scale = math.lcm(*(len(line.cells) for line in puzzle.lines))
        # A weight so low that no assignment with it can compete.
        self._forbidden = -(2 * widest_total(puzzle.groups, 0) + 1) * self._scale
        lines = [line for number in range(len(puzzle.groups)) for line in self._lines_of(number)]
        self._lines = sorted(lines, key=lambda line: -len(line.cells))
        self._most_from = cache(self._solve_knapsack)

    def root(self) -> _Node:
        """The node at which every line is open."""
        puzzle, tiles = self._puzzle, range(len(self._puzzle.tiles))
        weights = [[0] * len(tiles) for _ in tiles]
        for line in self._lines:
            for cell, tile in itertools.product(line.cells, tiles):
                weights[cell][tile] += line.shares[tile]
        for cell, kept in puzzle.kept.items():
            for tile in set(tiles) - {kept}:
                weights[cell][tile] += self._forbidden
        knapsacks = []
        for number, group in enumerate(puzzle.groups):
            own = (n for n, line in enumerate(self._lines) if line.group == number)
            open_lines = tuple(n for n in own if len(self._lines[n].cells) > 1)
            knapsacks.append(_Knapsack(open_lines, _supply(group), paid=0))
        assignment = Assignment.heaviest(weights)
        self._note(assignment)
        return _Node(assignment.weight // self._scale, tuple(knapsacks), assignment)

    def settled(self, node: _Node) -> _Node:
        """The node with an assignment that obeys its last decision, which may lower its bound."""
        if node.pending is None:
            return node
        line, key = node.pending
        if key is None:
            shares = [0] * len(line.keys)
        else:
            share = line.points[key] * self._scale // len(line.cells)
            shares = [share if own in (key, WILD_KEY) else self._forbidden for own in line.keys]
        changes = [new - old for new, old in zip(shares, line.shares, strict=True)]
        assignment = node.assignment.lowered(line.cells, changes)
        return _Node(min(node.bound, assignment.weight // self._scale), node.knapsacks, assignment)

    def children(self, node: _Node) -> Iterator[_Node]:
        """Each way to decide the longest open line that the assignment overpays, if any."""
        order = self._note(node.assignment)
        open_lines = sorted(n for knapsack in node.knapsacks for n in knapsack.open_lines)
        number = next((n for n in open_lines if self._is_overpaid(self._lines[n], order)), None)
        if number is None:
            return
        line = self._lines[number]
        before = node.knapsacks[line.group]
        rest = tuple(n for n in before.open_lines if n != number)
        for key, points, supply in _options(line, before.supply):
            knapsacks = list(node.knapsacks)
            knapsacks[line.group] = _Knapsack(rest, supply, before.paid + points)
            bound = sum(
                each.paid + self._most_from(group, each.open_lines, each.supply)
                for group, each in enumerate(knapsacks)
            )
            yield _Node(min(node.bound, bound), tuple(knapsacks), node.assignment, (line, key))

    def dive(self, node: _Node) -> None:
        """Follow the most promising child down to a whole board, for want of time to do better."""
        nodes = [node]
        while nodes := [each for each in map(self.settled, nodes) if each.bound > self.best.total]:
            nodes = list(self.children(max(nodes, key=lambda each: each.bound)))

    def _note(self, assignment: Assignment) -> Permutation:
        """The assignment's order, which is kept if it is the best so far."""
        order = assignment.order()
        total = sum(_paid(line, order) for line in self._lines)
        if total > self.best.total:
            self.best = Found(total, order[: self._puzzle.rules.turns])
        return order

    def _is_overpaid(self, line: _Line, order: Permutation) -> bool:
        shares = sum([line.shares[order[cell]] for cell in line.cells])
        return shares > _paid(line, order) * self._scale

    def _solve_knapsack(self, group: int, lines: tuple[int, ...], supply: tuple[int, ...]) -> int:
        """By dynamic programming, the most from those lines and the group's lines of one cell."""
        if lines:
            options = _options(self._lines[lines[0]], supply)
            return max(paid + self._most_from(group, lines[1:], left) for _, paid, left in options)
        # The lines of one cell take the best tiles left, each at the most that any of them pays.
        singles = [line for line in self._puzzle.groups[group].lines if len(line.cells) == 1]
        offers = []
        for key in {key for line in singles for key in line.points}:
            offers += [max(0, *(line.points.get(key, 0) for line in singles))] * supply[key]
        return sum(sorted(offers, reverse=True)[: len(singles)])

    def _lines_of(self, number: int) -> Iterator[_Line]:
        group = self._puzzle.groups[number]
        for line in group.lines:
            points = dict(line.points)
            if len(line.cells) > 1:  # a wild tile may serve the best key
                points[WILD_KEY] = max(points.values())
            shares = [points.get(key, 0) * self._scale // len(line.cells) for key in group.keys]
            yield _Line(number, line.cells, line.points, group.keys, shares)


def _supply(group: Payouts) -> tuple[int, ...]:
    """[key]: how many tiles have it or are wild. Lastly, how many are wild."""
    wild = group.keys.count(WILD_KEY)
    return *(group.keys.count(key) + wild for key in range(max(group.keys) + 1)), wild


def _options(
    line: _Line, supply: tuple[int, ...]
) -> Iterator[tuple[int | None, int, tuple[int, ...]]]:
    """No key, and each key that has enough tiles: with its points, and the supply left."""
    yield None, 0, supply
    for key, points in line.points.items():
        left = list(supply)
        left[key] -= len(line.cells)
        if left[key] >= 0:
            yield key, points, tuple(left)


def _paid(line: _Line, order: Permutation) -> int:
    """What the line really pays."""
    keys = {line.keys[order[cell]] for cell in line.cells} - {WILD_KEY}
    return 0 if len(keys) > 1 else line.points.get(keys.pop() if keys else WILD_KEY, 0)
