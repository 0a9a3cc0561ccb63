"""The cards. An Island in a hand or a pile is just its number."""

from collections.abc import Iterable
from enum import StrEnum
from typing import SupportsIndex, TypeAlias

from hexpipes._common.checks import whole_number
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import RulesError

ISLANDS = range(1, 81)
HAND_SIZE = 5


class Special(StrEnum):
    """A card that is not an Island. Its value, such as ``"finish"``, is accepted in its place."""

    START = "start"
    FINISH = "finish"
    COMPASS = "compass"
    WILD = "wild"
    STORM = "storm"
    MONSTER = "monster"
    ROCKS = "rocks"
    BLANK = "blank"

    def __repr__(self) -> str:
        return f"Special.{self.name}"


class Facing(StrEnum):
    """Which way up a card lies, in the modes where that matters."""

    DAY = "day"
    NIGHT = "night"

    def __repr__(self) -> str:
        return f"Facing.{self.name}"


Card: TypeAlias = int | Special
Cards: TypeAlias = tuple[Card, ...]

_FULL_NAMES: dict[Card, str] = {Special.MONSTER: "Sea Monster", Special.ROCKS: "Jagged Rocks"}


def as_island(value: SupportsIndex) -> int:
    """Return an Island's number. As a converter, this marks an action's field as an Island.

    Raises:
        RulesError: If the value is not a whole number from 1 to 80.
    """
    return whole_number(value, "an Island's number", ISLANDS[0], ISLANDS[-1])


def as_card(value: SupportsIndex | str) -> Card:
    """Return a card from its number or name. As a converter, this marks a field as any card.

    Raises:
        RulesError: If the value is neither an Island's number nor the name of a `Special`.

    >>> tq.as_card("17"), tq.as_card("Finish")
    (17, Special.FINISH)
    """
    if not isinstance(value, str):
        return as_island(value)
    if value.isdecimal() and len(value) < 10:
        return as_island(int(value))
    try:
        return Special(value.lower())
    except ValueError:
        raise RulesError(
            f"{quoted(value)} is not a card",
            remedy=f"the cards are the numbers {ISLANDS[0]} to {ISLANDS[-1]}, {listed(Special)}",
        ) from None


def card_name(card: Card) -> str:
    """Return a card's name in a sentence: ``17``, ``Finish`` or ``Sea Monster``."""
    return _FULL_NAMES.get(card) or str(card).title()


def in_order(cards: Iterable[Card]) -> Cards:
    """Islands in ascending order, then the other cards by name."""
    return tuple(sorted(cards, key=lambda card: (isinstance(card, Special), card)))


def without(cards: Cards, card: Card) -> Cards:
    """The cards less one copy of that card."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
