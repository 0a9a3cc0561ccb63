"""What a player can work out from their view, before weighing any action."""

from collections.abc import Iterable
from math import exp
from statistics import fmean
from typing import Self

from attrs import frozen

from hexpipes.tranquility.cards import ISLANDS, Card, Special
from hexpipes.tranquility.display import facing_wrong
from hexpipes.tranquility.modes.base import START_DISCARDS
from hexpipes.tranquility.modes.cooperative import FINISHES
from hexpipes.tranquility.navigator.weights import PYRAMID, TEAM, TeamWeights
from hexpipes.tranquility.view import Table, View

_MOST_TO_SPARE = 4


def bits(cards: Iterable[Card]) -> int:
    """The Islands among the cards as a set of bits, which is quick to count within a range."""
    return sum({1 << card for card in cards if isinstance(card, int)})


_ALL_ISLANDS = bits(ISLANDS)


def supplies(table: Table) -> list[int]:
    """How many cards each seat has left, in hand and pile. A shared pile is split evenly."""
    piles, seats = table.pile_sizes, len(table.players)
    shares = piles if len(piles) == seats else (piles[0] // seats,) * seats
    return [hand + pile for hand, pile in zip(table.hand_sizes, shares, strict=True)]


@frozen
class Knowledge:
    """The facts that stay the same whichever action the player tries out."""

    weights: TeamWeights
    #: The Islands that may yet turn up, and those known to be in the other hands, as bits.
    unseen: int
    held_by_others: int
    #: How many cards this seat has more than the mean.
    lead: float
    #: The penalty of spending one card.
    price: float
    finish_worth: float
    #: The cells that would draw an exploration card, and the chances of a Sea Monster and a Storm.
    exploring_cells: frozenset[str]
    monster_chance: float
    storm_chance: float
    #: The cells on which an Island would now land the wrong way up, and those where one has.
    cells_facing_wrong: frozenset[str]
    to_flip: list[str]

    @classmethod
    def of(cls, view: View, weights: TeamWeights | None = None) -> Self:
        """What follows from that view."""
        table, board = view.table, view.table.board
        box, display, sunk = table.mode.box, table.display, _sunk(table)
        weights = weights or (PYRAMID if box.exploration else TEAM)
        on_board = [island.number for island in board.placed.values()]
        monsters = box.exploration.count(Special.MONSTER) - len(sunk)
        storms = box.exploration.count(Special.STORM)
        storms -= sum(event.kind == "stormed" for event in table.events)
        deck = max(1, monsters + storms, table.exploration_size)
        to_flip, cards = facing_wrong(board, display.facings), supplies(table)
        lead, facing = cards[view.seat] - fmean(cards), table.facings[view.seat]
        return cls(
            weights=weights,
            unseen=_ALL_ISLANDS & ~bits([*view.hand, *view.discarded, *sunk, *on_board]),
            held_by_others=0,
            lead=lead,
            price=_price(table, weights, lead, len(to_flip)),
            finish_worth=_finish_worth(view, weights, len(display.exploring)),
            exploring_cells=display.exploring,
            monster_chance=monsters / deck,
            storm_chance=storms / deck,
            cells_facing_wrong=frozenset(
                cell for cell, wanted in display.facings.items() if wanted is not facing
            ),
            to_flip=to_flip,
        )


def _sunk(table: Table) -> list[Card]:
    """What each Sea Monster took. A Wild was declared just before it was placed and sunk."""
    events = table.events
    return [
        Special.WILD if index > 1 and events[index - 2].kind == "declared" else event.cards[0]
        for index, event in enumerate(events)
        if event.kind == "sunk"
    ]


def _price(table: Table, weights: TeamWeights, lead: float, flips: int) -> float:
    seats, owes_start = (
        len(table.players),
        Special.START in table.mode.box.late and not table.started,
    )
    # The team loses when any one seat runs out, so a seat with few cards must be thriftier.
    supply = sum(supplies(table)) + weights.own_supply * lead * seats
    reserved = flips + START_DISCARDS * owes_start + weights.reserve_per_seat * seats
    empty = len(table.board.islands) - len(table.board.placed)
    spare = min(max(0, (supply - reserved) / (empty + 2)), _MOST_TO_SPARE)
    return weights.price_with_none_to_spare * exp(-weights.price_decay * spare)


def _finish_worth(view: View, weights: TeamWeights, explorations: int) -> float:
    table = view.table
    gone = sum(table.discard_sizes) - table.discard_sizes[view.seat]
    left = sum(supplies(table)) - supplies(table)[view.seat]
    other_finishes = len(FINISHES) - 1 - view.discarded.count(Special.FINISH)
    chance_discarded = gone / max(1, gone + left)
    deck = table.exploration_size
    chance_never_drawn = max(0, deck - explorations) / max(1, deck)
    chance_of_last = max(chance_discarded, chance_never_drawn) ** max(0, other_finishes)
    progress = len(table.board.placed) / len(table.board.islands)
    return (
        weights.worth_of_late_finish * progress**3 + weights.worth_of_last_finish * chance_of_last
    )
