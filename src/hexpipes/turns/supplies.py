"""Where the tiles come from."""

from abc import ABC, abstractmethod

from attrs import field, frozen

from hexpipes._common.checks import whole_number


def _size(value: int) -> int:
    return whole_number(value, "the number of tiles in reach", 1)


@frozen
class Supply(ABC):
    """The base of supplies. Write `pool`.

    Each pool is one shuffled tile set. Its players see ``size`` of its tiles, and choose among
    them. After every action these are filled up again, as long as the set lasts.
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
    """``size`` tiles lie open, from one set that all the players share."""

    def pool(self, seat: int) -> int:
        return 0
