"""Where the tiles come from."""

from abc import ABC, abstractmethod

from attrs import field, frozen

from hexpipes._common.checks import whole_number


def _size(value: int) -> int:
    return whole_number(value, "the number of tiles in reach", 1)


@frozen
class Supply(ABC):
    """The base of supplies, which say who shares their tiles. Write `pool`.

    Each pool is one shuffled tile set. Its players choose among the tiles in reach. After every
    action these are filled up again, as long as the set lasts.

    Args:
        size: How many tiles are in reach, from 1 up.

    Here partners share a hand:

    >>> from hexpipes import turns
    >>> class Partners(turns.Supply):
    ...     def pool(self, seat):
    ...         return seat % 2
    >>> rules = hp.Rules(tiles=[*hp.STANDARD_TILES] * 2)
    >>> turns.Game.new(rules, 4, supply=Partners(3)).view("1").sharers
    ('3',)
    """

    size: int = field(converter=_size)

    @abstractmethod
    def pool(self, seat: int) -> int:
        """Return the number of the pool that a seat takes its tiles from. Seats count from 0."""


@frozen
class Hand(Supply):
    """Each player holds ``size`` tiles from a set of their own, hidden from the others."""

    def pool(self, seat: int) -> int:
        return seat


@frozen
class Market(Supply):
    """``size`` tiles lie open, from one set that all the players share.

    The set must fill every board, so two players need more than the standard 27 tiles:

    >>> from hexpipes import turns
    >>> rules = hp.Rules(tiles=[*hp.STANDARD_TILES] * 2)
    >>> len(turns.Game.new(rules, 2, supply=turns.Market(3)).open_tiles)
    3
    """

    def pool(self, seat: int) -> int:
        return 0
