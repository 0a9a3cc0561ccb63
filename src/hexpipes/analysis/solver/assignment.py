"""The heaviest assignment of tiles to places, by the Hungarian method with shortest paths."""

from collections.abc import Iterable
from operator import add

from attrs import frozen

from hexpipes.analysis.solver.puzzle import Permutation

_NOWHERE = -1


@frozen
class Assignment:
    """One tile for each place, such that their weights add up to the most.

    The dual prices prove it: no weight exceeds its place's price plus its tile's, and each chosen
    weight equals that sum.
    """

    #: [place][tile]: the weight of that tile there. There are as many places as tiles.
    _weights: list[list[int]]
    #: [place] and [tile]: the dual prices.
    _place_prices: list[int]
    _tile_prices: list[int]
    #: [tile]: its place.
    _places: list[int]

    @staticmethod
    def heaviest(weights: list[list[int]]) -> "Assignment":
        """The assignment for those weights, from scratch."""
        size = len(weights)
        result = Assignment(weights, [*map(max, weights)], [0] * size, [_NOWHERE] * size)
        for place in range(size):
            result._augment(place)
        return result

    @property
    def weight(self) -> int:
        """The sum of the chosen weights."""
        return sum(self._place_prices) + sum(self._tile_prices)

    def order(self) -> Permutation:
        """[place]: its tile."""
        return sorted(range(len(self._places)), key=self._places.__getitem__)

    def lowered(self, places: Iterable[int], changes: list[int]) -> "Assignment":
        """The assignment once those places' weights have changed by ``changes[tile]``.

        No change may be above 0. Then the prices stay valid, and only a place whose own tile has
        lost weight needs a new one.
        """
        result = Assignment(
            self._weights[:], self._place_prices[:], self._tile_prices[:], self._places[:]
        )
        vacated = []
        for place in places:
            result._weights[place] = [*map(add, self._weights[place], changes)]
            if changes[tile := self._places.index(place)]:
                result._places[tile] = _NOWHERE
                vacated.append(place)
        for place in vacated:
            result._augment(place)
        return result

    def _augment(self, vacant: int) -> None:
        """Fill the place by the chain of moves that loses least, found by Dijkstra's algorithm.

        ``losses[tile]`` is the least that a chain ending in that tile loses, and ``before[tile]``
        is the tile whose place it then takes.
        """
        places, place_prices, tile_prices = self._places, self._place_prices, self._tile_prices
        tiles = range(len(places))
        weights = self._weights[vacant]
        losses = [place_prices[vacant] + tile_prices[tile] - weights[tile] for tile in tiles]
        before = [_NOWHERE] * len(tiles)
        reached = []
        unreached = sorted(tiles, key=places.__getitem__)  # a free tile wins a tie, and ends it
        while places[tile := min(unreached, key=losses.__getitem__)] != _NOWHERE:
            unreached.remove(tile)
            reached.append(tile)
            weights = self._weights[places[tile]]
            so_far = losses[tile] + place_prices[places[tile]]
            for other in unreached:
                loss = so_far + tile_prices[other] - weights[other]
                if loss < losses[other]:
                    losses[other], before[other] = loss, tile

        place_prices[vacant] -= losses[tile]
        for other in reached:
            tile_prices[other] += losses[tile] - losses[other]
            place_prices[places[other]] -= losses[tile] - losses[other]
        while before[tile] != _NOWHERE:
            places[tile] = places[before[tile]]
            tile = before[tile]
        places[tile] = vacant
