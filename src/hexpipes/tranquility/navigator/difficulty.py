"""How hard a gap will be to fill."""

from functools import lru_cache
from math import comb, log

from hexpipes.tranquility.navigator.weights import TeamWeights

_UNFILLABLE_CELL = 1_000


@lru_cache(maxsize=1 << 15)
def scarcity(weights: TeamWeights, cells: int, unseen: int, held: int) -> float:
    """The danger that a gap's cells outlast its numbers: those unseen, and those in the hand."""
    spare = unseen + held - cells
    if spare < 0:
        return _UNFILLABLE_CELL * -spare
    crowding = cells * (weights.crowding_per_cell + cells * weights.crowding_per_cell_squared)
    chance = _chance_of(cells - held, unseen, weights.arrival_chance)
    return crowding / (spare + 1) - weights.shortfall * log(chance)


@lru_cache(maxsize=1 << 12)
def _chance_of(needed: int, unseen: int, hit: float) -> float:
    return sum(
        comb(unseen, count) * hit**count * (1 - hit) ** (unseen - count)
        for count in range(max(0, needed), unseen + 1)
    )


def likely_cost(weights: TeamWeights, cells: int, numbers: int, neighbors: int) -> float:
    """The cards that filling a gap will take, beyond what any gap of as many cells takes."""
    # In a gap of odd length, every second Island can go down with no neighbour.
    parity = 0 if cells % 2 else weights.cost_of_even_length / cells
    spacing = (numbers + 1) / (cells + 1)
    cost = weights.cost_per_neighbor * neighbors + parity + weights.cost_per_spacing * spacing
    return cost + weights.cost_of_one_cell * (cells == 1)
