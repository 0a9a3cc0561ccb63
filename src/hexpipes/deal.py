"""How the tiles come."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, cycle, islice
from numbers import Real
from random import Random
from typing import SupportsFloat

from attrs import field, frozen

from hexpipes._common.checks import whole_number
from hexpipes._common.dealing import shuffled
from hexpipes._common.rule import Rule
from hexpipes._common.wording import counted, quoted
from hexpipes.errors import RulesError
from hexpipes.tiles import Tile
from hexpipes.tileset import TileSet


class Deal(Rule):
    """A fair shuffle, and the base of other deals. To write one, override `chances`.

    Players and bots see the chances in their `View`. The deal plays no part in a called game, nor
    with ``Game.new(draws=...)``.

    >>> class NinesTwiceAsOften(hp.Deal):
    ...     'A tile with a 9 is twice as likely to be drawn as any other.'
    ...     def chances(self, drawn, remaining):
    ...         return {tile: 2 if tile.vertical == 9 else 1 for tile in remaining}
    >>> view = hp.Game.new(hp.Rules(deal=NinesTwiceAsOften()), called=True).view()
    >>> view.chances[hp.Tile(9, 7, 4)] == 2 / 36
    True
    """

    __slots__ = ()

    def chances(
        self, drawn: tuple[Tile, ...], remaining: tuple[Tile, ...]
    ) -> Mapping[Tile, SupportsFloat]:
        """Return a weight for each kind of tile that may come next. They need not add up to 1.

        Args:
            drawn: The tiles so far, in the order of the set and not of the draws.
            remaining: The tiles that are left, in the same order, each as often as it is there.
        """
        return Counter(remaining)

    def _in_words(self) -> str:
        return "One player shuffles their tiles face down, and draws one each turn."


def _weights(value: int) -> int:
    return whole_number(value, "the weights", 1)


@frozen(eq=False, repr=False)
class Uneven(Deal):
    """The deal of `hexpipes.testing`. It is built in, so that every game drawn there can be saved.

    The tiles left take the digits of ``weights`` in turn, starting one further on after each draw.
    """

    weights: int = field(default=1, converter=_weights)

    def chances(self, drawn: tuple[Tile, ...], remaining: tuple[Tile, ...]) -> dict[Tile, int]:
        weights = islice(cycle(map(int, str(self.weights))), len(drawn), None)
        found = dict(zip(remaining, weights, strict=False))
        return found if any(found.values()) else {remaining[0]: 1}

    def _in_words(self) -> str:
        return (
            "Each turn one tile is drawn, with uneven chances: in the set's order, the tiles that "
            f"are left are weighted by the digits of {self.weights} in turn, starting one digit "
            "further on after each draw."
        )


def is_shuffle(deal: Deal) -> bool:
    """Whether every tile that is left is as likely as any other."""
    return type(deal).chances is Deal.chances


def next_chances(deal: Deal, tiles: TileSet, drawn: Sequence[Tile]) -> dict[Tile, float]:
    """The chance of each kind of tile that may come next, in the order of the set."""
    remaining = tiles.without(drawn)
    return checked_chances(deal, tiles.without(remaining), remaining)


def checked_chances(
    deal: Deal, drawn: tuple[Tile, ...], remaining: tuple[Tile, ...]
) -> dict[Tile, float]:
    """`next_chances`, for tiles that are in the order of the set already."""
    weights = deal.chances(drawn, remaining)
    when = f"after {counted(len(drawn), 'draw')}"
    if not isinstance(weights, Mapping):
        raise RulesError(f"{deal!r}.chances must map tiles to weights, not {quoted(weights)}")
    found = dict.fromkeys(remaining, 0.0)
    for tile, weight in weights.items():
        if not (isinstance(weight, int | float | Real | Decimal) and 0 <= float(weight) < math.inf):
            raise RulesError(
                f"{when}, {deal!r} gives {tile} the weight {quoted(weight)}",
                remedy="a weight is a finite number, and never negative",
            )
        if weight and tile not in found:
            name = tile if isinstance(tile, Tile) else quoted(tile)
            raise RulesError(
                f"{when}, {deal!r} gives a weight to {name}, which is not a tile that is left"
            )
        if weight:
            found[tile] = float(weight)
    if not (total := math.fsum(found.values())):
        raise RulesError(f"{when}, {deal!r} gives no weight to any tile, so none can be drawn")
    return {tile: weight / total for tile, weight in found.items() if weight}


def dealt(deal: Deal, tiles: TileSet, count: int, source: Random) -> tuple[Tile, ...]:
    """That many tiles, drawn at random."""
    if is_shuffle(deal):
        return tuple(shuffled(tiles, source)[:count])
    drawn: list[Tile] = []
    for _ in range(count):
        chances, luck = next_chances(deal, tiles, drawn), source.random()
        # Not Random.choices, whose output Python does not promise to keep.
        passed = sum(bound <= luck for bound in accumulate(chances.values()))
        drawn.append(list(chances)[min(passed, len(chances) - 1)])
    return tuple(drawn)
