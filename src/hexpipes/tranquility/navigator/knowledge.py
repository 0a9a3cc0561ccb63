"""What a player can work out from their view, before weighing any action."""

from collections.abc import Iterable
from math import exp
from typing import Self

from attrs import frozen

from hexpipes.tranquility.cards import ISLANDS, Card, Special
from hexpipes.tranquility.display import facing_wrong
from hexpipes.tranquility.modes.base import START_DISCARDS
from hexpipes.tranquility.modes.cooperative import FINISHES
from hexpipes.tranquility.navigator import weights
from hexpipes.tranquility.view import Table, View


def bits(cards: Iterable[Card]) -> int:
    """The Islands among the cards as a set of bits, which is quick to count within a range."""
    return sum({1 << card for card in cards if isinstance(card, int)})


_ALL_ISLANDS = bits(ISLANDS)


def supplies(table: Table) -> list[int]:
    """How many cards each seat has left, in hand and pile."""
    return [hand + pile for hand, pile in zip(table.hand_sizes, table.pile_sizes, strict=True)]


@frozen
class Knowledge:
    """The facts that stay the same whichever action the player tries out."""

    #: The Islands that may yet turn up, as bits.
    unseen: int
    #: The penalty of spending one card.
    price: float
    finish_worth: float
    compass_worth: float
    #: The cells that would draw an exploration card, and the chance that it is a Sea Monster.
    exploring_cells: frozenset[str]
    monster_chance: float
    #: The cells on which an Island would now land the wrong way up.
    cells_facing_wrong: frozenset[str]
    to_flip: list[str]

    @classmethod
    def of(cls, view: View) -> Self:
        """What follows from that view."""
        table, mode, board = view.table, view.table.mode, view.table.board
        sunk = _sunk(table)
        on_board = [island.number for island in board.placed.values()]
        monsters = mode.box.exploration.count(Special.MONSTER) - len(sunk)
        display = table.display
        exploring, to_flip = display.exploring, facing_wrong(board, display.facings)
        facing = table.facings[view.seat]
        return cls(
            unseen=_ALL_ISLANDS & ~bits([*view.hand, *view.discarded, *sunk, *on_board]),
            price=_price(view, len(to_flip)),
            to_flip=to_flip,
            finish_worth=_finish_worth(view, len(exploring)),
            compass_worth=weights.WORTH_OF_COMPASS if exploring or board.storms else 0,
            exploring_cells=exploring,
            monster_chance=monsters / max(1, monsters, table.exploration_size),
            cells_facing_wrong=frozenset(
                cell for cell, wanted in display.facings.items() if wanted is not facing
            ),
        )


def _sunk(table: Table) -> list[Card]:
    """What each Sea Monster took. A Wild was declared just before it was placed and sunk."""
    events = table.events
    return [
        Special.WILD if index > 1 and events[index - 2].kind == "declared" else event.cards[0]
        for index, event in enumerate(events)
        if event.kind == "sunk"
    ]


def _price(view: View, flips: int) -> float:
    table, mode = view.table, view.table.mode
    cards = supplies(table)
    # The team loses when any one seat runs out, so a seat with few cards must be thriftier.
    supply = sum(cards) + weights.OWN_SUPPLY * (cards[view.seat] * len(cards) - sum(cards))
    reserved = (
        flips
        + (START_DISCARDS if Special.START in mode.box.late and not table.started else 0)
        + weights.RESERVE_PER_SEAT * len(cards)
    )
    empty = len(mode.layout.cells) - len(table.board.placed)
    spare = min(max(0, (supply - reserved) / (empty + 2)), weights.MOST_TO_SPARE)
    return weights.PRICE_WITH_NONE_TO_SPARE * exp(-weights.PRICE_DECAY * spare)


def _finish_worth(view: View, explorations: int) -> float:
    table = view.table
    gone = sum(table.discard_sizes) - table.discard_sizes[view.seat]
    left = sum(supplies(table)) - supplies(table)[view.seat]
    other_finishes = len(FINISHES) - 1 - view.discarded.count(Special.FINISH)
    chance_discarded = gone / max(1, gone + left)
    deck = table.exploration_size
    chance_never_drawn = max(0, deck - explorations) / max(1, deck)
    chance_of_last = max(chance_discarded, chance_never_drawn) ** max(0, other_finishes)
    progress = len(table.board.placed) / len(table.mode.layout.cells)
    return (
        weights.WORTH_OF_LATE_FINISH * progress**3 + weights.WORTH_OF_LAST_FINISH * chance_of_last
    )
