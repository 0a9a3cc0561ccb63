"""Branch and bound over plans, with bipartite matching to see whether they can be carried out.

Here an *axis* is any one of three groups of lines, which in the standard game are its axes.

A *plan* gives each line of one axis a key, or none. Three plans, one for each axis, leave each
cell a set of tiles that may lie there, its *domain*. They can be carried out if every cell can be
matched to a different tile of its domain. Sets of tiles and sets of cells are bit masks.

This one source runs compiled, and also as plain Python on `viewed` arrays.
"""

from typing import NamedTuple

import numpy as np

from hexpipes._common.compiled import Array, count_bits, jitable, kernel, viewed

#: The search ran out of steps or of room, or was stopped.
GAVE_UP = -1

Integers = Array | list[int]


class Plans(NamedTuple):
    """Every plan, axis after axis, and within an axis the best first."""

    #: [axis]: its first plan. One more entry ends the last axis.
    starts: Array
    #: [plan]: what it pays.
    points: Array
    #: [plan, key]: the set of cells on which it wants that key.
    cells: Array
    #: [plan, key]: how many cells those are.
    needs: Array
    #: [plan, cell]: the set of tiles that it lets lie there.
    accepts: Array
    #: [axis, key]: the set of tiles that have that key, or are wild.
    tiles: Array
    #: One flag, which ends the search once it is set.
    stop: Array


@jitable
def _integers(shape: int | tuple[int, int]) -> Array:
    """Working space."""
    return viewed(np.empty(shape, np.int64))


@jitable
def bipartite_match(domains: Integers, placed: Integers, queue: Integers, parent: Integers) -> bool:
    """Whether each cell can have a different tile of its domain, by Kuhn's augmenting paths.

    The last three arrays are working space. ``placed[cell]`` is the bit of the cell's tile.
    ``queue`` holds the cells of a breadth-first search, and ``parent[n]`` is the position in it
    of the cell that wants the tile of ``queue[n]``.
    """
    used = 0
    for cell in range(len(domains)):
        # Look for a chain of cells that can each pass their tile on, the last taking a free one.
        queue[0] = cell
        head, length, seen = 0, 1, 0
        while not domains[queue[head]] & ~used:
            wanted = domains[queue[head]] & ~seen
            seen |= wanted
            for holder in range(cell):
                if placed[holder] & wanted:
                    queue[length], parent[length] = holder, head
                    length += 1
            head += 1
            if head == length:
                return False
        free = domains[queue[head]] & ~used
        tile = free & -free  # the lowest bit
        used |= tile
        while head:
            holder = queue[head]
            placed[holder], tile = tile, placed[holder]
            head = parent[head]
        placed[cell] = tile
    return True


@jitable
def _suppliable(plans: Plans, axis: int, available: int) -> Array:
    """The axis's plans for which that set of tiles has enough of each key."""
    key_count = plans.needs.shape[1]
    supply = _integers(key_count)
    for key in range(key_count):
        supply[key] = count_bits(plans.tiles[axis, key] & available)
    start, end = plans.starts[axis], plans.starts[axis + 1]
    chosen, count = _integers(end - start), 0
    for plan in range(start, end):
        # Without branches, for speed: an OR of numbers is negative if any of them is, and every
        # plan is written down, but stays only if the count moves on.
        surpluses = 0
        for key in range(key_count):
            surpluses |= supply[key] - plans.needs[plan, key]
        chosen[count] = plan
        count += surpluses >= 0
    return chosen[:count]


@jitable
def _pair_supply(tiles: Array, axis: int, other_axis: int, available: int) -> Array:
    """[key, other key]: how many of the available tiles have those keys on the two axes."""
    key_count = tiles.shape[1]
    supply = _integers((key_count, key_count))
    for key in range(key_count):
        for other_key in range(key_count):
            with_both = tiles[axis, key] & tiles[other_axis, other_key]
            supply[key, other_key] = count_bits(with_both & available)
    return supply


@jitable
def _can_cross(cells: Array, plan: int, other_plan: int, supply: Array) -> bool:
    """Whether a `_pair_supply` has enough tiles for the cells where two plans' lines cross."""
    surpluses = 0  # ORed, so negative if any is
    for key in range(len(supply)):
        for other_key in range(len(supply)):
            crossings = count_bits(cells[plan, key] & cells[other_plan, other_key])
            surpluses |= supply[key, other_key] - crossings
    return surpluses >= 0


@jitable
def _narrow(domains: Array, accepts: Array, plan: int, narrowed: Array) -> bool:
    """Set ``narrowed`` to the domains under one more plan. False if they plainly cannot match.

    That is when a domain is empty, or all together hold fewer tiles than there are cells.
    """
    union = 0
    for cell in range(len(domains)):
        narrowed[cell] = domain = domains[cell] & accepts[plan, cell]
        if not domain:
            return False
        union |= domain
    return count_bits(union) >= len(domains)


@jitable
def search(
    plans: Plans,
    domains: Array,
    least: int,
    only_best: bool,
    steps: int,
    found_domains: Array,
    found_totals: Array,
) -> int:
    """Find the triples of plans that can be carried out within ``domains`` and pay enough.

    Each one fills a row of ``found_domains`` [row, cell] and of ``found_totals`` [row]. With
    ``only_best``, those are as many of the best as fit, and otherwise all that pay at least
    ``least``. The result is how many rows are filled, or `GAVE_UP` after trying ``steps`` plans.

    There is one loop for each axis. Plans come best first, so a loop ends as soon as its plan
    would fall short of ``least`` even with the best plans of the axes that follow.
    """
    points, cells, accepts = plans.points, plans.cells, plans.accepts
    cell_count, room = len(domains), len(found_totals)
    available = 0
    for domain in domains:
        available |= domain
    firsts = _suppliable(plans, 0, available)
    seconds = _suppliable(plans, 1, available)
    thirds = _suppliable(plans, 2, available)
    second_supply = _pair_supply(plans.tiles, 0, 1, available)
    third_supply = _pair_supply(plans.tiles, 0, 2, available)

    # The domains under one, two and three plans.
    after_one = _integers(cell_count)
    after_two = _integers(cell_count)
    after_three = _integers(cell_count)
    placed, queue, parent = _integers(cell_count), _integers(cell_count), _integers(cell_count)
    viable_thirds = _integers(len(thirds))  # those that can cross the first plan
    count = 0
    for first in firsts:
        with_best_second = points[first] + points[seconds[0]]
        if with_best_second + points[thirds[0]] < least:
            break
        if not _narrow(domains, accepts, first, after_one):
            continue
        viable_count = 0
        for third in thirds:
            if with_best_second + points[third] < least:
                break
            viable_thirds[viable_count] = third
            viable_count += _can_cross(cells, first, third, third_supply)

        for second in seconds:
            subtotal = points[first] + points[second]
            if not viable_count or subtotal + points[viable_thirds[0]] < least:
                break
            steps -= 1
            if not _can_cross(cells, first, second, second_supply):
                continue
            if not _narrow(after_one, accepts, second, after_two):
                continue
            if plans.stop[0]:
                return GAVE_UP

            for position in range(viable_count):
                third = viable_thirds[position]
                total = subtotal + points[third]
                if total < least:
                    break
                steps -= 1
                if not _narrow(after_two, accepts, third, after_three):
                    continue
                if not bipartite_match(after_three, placed, queue, parent):
                    continue
                if only_best and count and total > found_totals[0]:
                    count = 0  # those found so far are beaten
                if count == room:
                    return GAVE_UP
                for cell in range(cell_count):
                    found_domains[count, cell] = after_three[cell]
                found_totals[count] = total
                count += 1
                if only_best:
                    # Once the rows are full, only a better total is of use.
                    least = total + 1 if count == room else total
        if steps < 0 or plans.stop[0]:
            return GAVE_UP
    return count


@kernel
def search_each(
    plans: Plans, tile_sets: Array, least: int, only_best: bool, steps: int, totals: Array
) -> None:
    """Set ``totals`` to the best total for each set of tiles in ``tile_sets``, or to `GAVE_UP`.

    The constants come in as arguments because a literal would compile `search` a second time.
    """
    cell_count = plans.accepts.shape[1]
    domains = np.empty(cell_count, np.int64)
    found_domains, found_totals = np.empty((1, cell_count), np.int64), np.empty(1, np.int64)
    for row, available in enumerate(tile_sets):
        domains[:] = available
        count = search(plans, domains, least, only_best, steps, found_domains, found_totals)
        totals[row] = found_totals[0] if count > 0 else GAVE_UP


compiled_search = kernel(search)
