"""Branch and bound over plans, with bipartite matching to see whether they can be carried out.

A plan gives each line of one axis a key, or none. Three plans, one for each axis, say which tiles
each cell will take, and can be carried out if the cells can be matched to different tiles. Sets of
tiles and sets of cells are bit masks.
"""

from typing import NamedTuple

import numpy as np

from hexpipes._common.compiled import Array, count_bits, kernel

#: The search ran out of steps or of room.
GAVE_UP = -1


class Plans(NamedTuple):
    """Every plan, axis after axis, and within an axis the best first."""

    starts: Array  # [axis]: its first plan; one more entry ends the last axis
    points: Array  # [plan]
    cells: Array  # [plan, key]: the cells that want that key
    needs: Array  # [plan, key]: how many they are
    accepts: Array  # [plan, cell]: the tiles that may lie there
    tiles: Array  # [axis, key]: the tiles that have it
    stop: Array  # one flag, which another thread sets to end the search


@kernel
def bipartite_match(choices: Array, placed: Array, queue: Array, parent: Array) -> bool:
    """Give each cell a different one of its choices, as a bit in ``placed``, if possible."""
    used = 0
    for cell in range(len(choices)):
        # Look breadth first for an augmenting path: cells that can each pass their tile on.
        queue[0], length, step, seen = cell, 1, 0, 0
        while not choices[queue[step]] & ~used:
            wanted = choices[queue[step]] & ~seen
            seen |= wanted
            for other in range(cell):
                if placed[other] & wanted:
                    queue[length], parent[length] = other, step
                    length += 1
            step += 1
            if step == length:
                return False
        free = choices[queue[step]] & ~used
        tile = free & -free
        used |= tile
        while step:
            placed[queue[step]], tile = tile, placed[queue[step]]
            step = parent[step]
        placed[cell] = tile
    return True


@kernel
def _suppliable(plans: Plans, axis: int, draw: int) -> Array:
    """The axis's plans for which the draw has enough tiles of each key."""
    key_count = plans.needs.shape[1]
    supply = np.empty(key_count, np.int64)
    for key in range(key_count):
        supply[key] = count_bits(plans.tiles[axis, key] & draw)
    chosen, count = np.empty(plans.starts[axis + 1] - plans.starts[axis], np.int64), 0
    for plan in range(plans.starts[axis], plans.starts[axis + 1]):
        shortfall = 0
        for key in range(key_count):
            shortfall |= supply[key] - plans.needs[plan, key]
        chosen[count] = plan
        count += shortfall >= 0
    return chosen[:count]


@kernel
def _pair_supply(tiles: Array, first: int, second: int, draw: int) -> Array:
    """How many of the draw's tiles have each pair of keys."""
    key_count = tiles.shape[1]
    supply = np.empty((key_count, key_count), np.int64)
    for a in range(key_count):
        for b in range(key_count):
            supply[a, b] = count_bits(tiles[first, a] & tiles[second, b] & draw)
    return supply


@kernel
def _fit(cells: Array, first: int, second: int, supply: Array) -> bool:
    """Whether there are enough tiles for the cells where two plans cross."""
    shortfall = 0
    for a in range(len(supply)):
        for b in range(len(supply)):
            shortfall |= supply[a, b] - count_bits(cells[first, a] & cells[second, b])
    return shortfall >= 0


@kernel
def _narrow(so_far: Array, accepts: Array, plan: int, choices: Array) -> bool:
    """Add a plan's demands to the cells' choices. False if they plainly cannot be matched."""
    every, emptied = 0, 0
    for cell in range(len(so_far)):
        choices[cell] = so_far[cell] & accepts[plan, cell]
        every |= choices[cell]
        emptied |= choices[cell] - 1
    return emptied >= 0 and count_bits(every) >= len(so_far)


@kernel
def search(
    plans: Plans, allowed: Array, least: int, only_best: bool, steps: int, found: Array
) -> int:
    """Find the sets of plans that can be carried out and pay at least ``least``.

    Each fills a row of ``found`` with the cells' choices and then its total. The result is how
    many rows are filled: with ``only_best`` as many as fit, else all of them or `GAVE_UP`.
    """
    points, cells, accepts = plans.points, plans.cells, plans.accepts
    draw, size = 0, len(allowed)
    for tiles in allowed:
        draw |= tiles
    firsts = _suppliable(plans, 0, draw)
    seconds = _suppliable(plans, 1, draw)
    thirds = _suppliable(plans, 2, draw)
    second_supply = _pair_supply(plans.tiles, 0, 1, draw)
    third_supply = _pair_supply(plans.tiles, 0, 2, draw)
    work = np.empty((6, size), np.int64)
    after_one, after_two, choices = work[0], work[1], work[2]
    placed, queue, parent = work[3], work[4], work[5]
    partners = np.empty_like(thirds)
    count = 0
    for first in firsts:
        if plans.stop[0]:
            return GAVE_UP
        if points[first] + points[seconds[0]] + points[thirds[0]] < least:
            break
        if not _narrow(allowed, accepts, first, after_one):
            continue
        partner_count = 0
        for third in thirds:
            if points[first] + points[seconds[0]] + points[third] < least:
                break
            partners[partner_count] = third
            partner_count += _fit(cells, first, third, third_supply)
        for second in seconds:
            subtotal = points[first] + points[second]
            if not partner_count or subtotal + points[partners[0]] < least:
                break
            steps -= 1
            if not _fit(cells, first, second, second_supply):
                continue
            if not _narrow(after_one, accepts, second, after_two):
                continue
            for place in range(partner_count):
                total = subtotal + points[partners[place]]
                if total < least:
                    break
                steps -= 1
                if not _narrow(after_two, accepts, partners[place], choices):
                    continue
                if not bipartite_match(choices, placed, queue, parent):
                    continue
                if only_best and count and total > found[0, size]:
                    count = 0
                if count == len(found):
                    return GAVE_UP
                for cell in range(size):
                    found[count, cell] = choices[cell]
                found[count, size] = total
                count += 1
                if only_best:
                    least = total + (count == len(found))
        if steps < 0:
            return GAVE_UP
    return count


@kernel
def search_each(
    plans: Plans, draws: Array, least: int, only_best: bool, steps: int, totals: Array
) -> None:
    """The best total for each mask of tiles, or `GAVE_UP`.

    The constants come in as arguments because a literal would compile `search` a second time.
    """
    size = plans.accepts.shape[1]
    allowed, found = np.empty(size, np.int64), np.empty((1, size + 1), np.int64)
    for row, draw in enumerate(draws):
        allowed[:] = draw
        count = search(plans, allowed, least, only_best, steps, found)
        totals[row] = found[0, size] if count > 0 else GAVE_UP
