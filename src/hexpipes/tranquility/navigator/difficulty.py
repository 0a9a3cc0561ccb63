"""How hard a gap will be to fill."""

from functools import lru_cache
from math import comb, log

from hexpipes.tranquility.navigator import weights


@lru_cache(maxsize=1 << 15)
def scarcity(cells: int, unseen: int, held: int) -> float:
    """The danger that a gap's cells outlast its numbers: those unseen, and those in the hand."""
    spare = unseen + held - cells
    if spare < 0:
        return weights.UNFILLABLE_CELL * -spare
    crowding = cells * (weights.CROWDING_PER_CELL + cells * weights.CROWDING_PER_CELL_SQUARED)
    return crowding / (spare + 1) - weights.SHORTFALL * log(_chance_of(cells - held, unseen))


@lru_cache(maxsize=1 << 12)
def _chance_of(needed: int, unseen: int) -> float:
    hit = weights.ARRIVAL_CHANCE
    return sum(
        comb(unseen, count) * hit**count * (1 - hit) ** (unseen - count)
        for count in range(max(0, needed), unseen + 1)
    )


def likely_cost(cells: int, numbers: int, neighbors: int) -> float:
    """The cards that filling a gap will take, beyond what any gap of as many cells takes."""
    # In a gap of odd length, every second Island can go down with no neighbour.
    parity = 0 if cells % 2 else weights.COST_OF_EVEN_LENGTH / cells
    spacing = (numbers + 1) / (cells + 1)
    return weights.COST_PER_NEIGHBOR * neighbors + parity + weights.COST_PER_SPACING * spacing
