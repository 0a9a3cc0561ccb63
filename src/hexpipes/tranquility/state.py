"""Where every card is, and the steps that turns are made of: discarding, paying and refilling.

This is the one mutable class. A game changes only a fresh copy, and never hands it out.
It has a field for all that the built-in modes need, so a new kind of state needs a new field.
"""

from typing import TYPE_CHECKING

from attrs import define, evolve

from hexpipes.errors import RulesError
from hexpipes.tranquility.board import Board
from hexpipes.tranquility.cards import HAND_SIZE, Card, Cards, Facing, Special, in_order, without
from hexpipes.tranquility.events import Event
from hexpipes.tranquility.outcome import Outcome
from hexpipes.tranquility.view import Table, View

if TYPE_CHECKING:
    from hexpipes.tranquility.mode import Mode


@define(kw_only=True, repr=False)
class State:
    """Where every card lies. A mode or an action is given a copy, and changes it in place.

    It has the ``mode``, ``players``, ``seat``, ``board``, ``facings``, ``market``, ``owed``,
    ``later_seats``, ``declared``, ``events`` and ``outcome`` of a `Table`, and the hidden cards
    below. Setting ``outcome`` ends the game.

    Attributes:
        hands: A tuple of cards for each seat.
        piles: A tuple of cards for each pile, top first.
        discards: A tuple of cards for each seat.
        exploration: The exploration deck, top first.
    """

    mode: "Mode"
    players: tuple[str, ...]
    seat: int
    board: Board
    hands: list[Cards]
    piles: list[Cards]
    discards: list[Cards]
    discarded_from_hand: list[Cards]
    facings: tuple[Facing | None, ...]
    exploration: Cards
    market: Cards = ()
    starter: int | None = None
    owed: int = 0
    later_seats: tuple[int, ...] | None = None
    declared: Card | None = None
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None

    def copy(self) -> "State":
        """A state that can change without changing this one."""
        return evolve(
            self,
            hands=self.hands.copy(),
            piles=self.piles.copy(),
            discards=self.discards.copy(),
            discarded_from_hand=self.discarded_from_hand.copy(),
        )

    def table(self) -> Table:
        """What everyone can see."""
        return Table(
            mode=self.mode,
            players=self.players,
            seat=self.seat,
            board=self.board,
            hand_sizes=tuple(map(len, self.hands)),
            pile_sizes=tuple(map(len, self.piles)),
            discard_sizes=tuple(map(len, self.discards)),
            facings=self.facings,
            exploration_size=len(self.exploration),
            market=self.market,
            started=self.starter is not None,
            owed=self.owed,
            later_seats=self.later_seats,
            declared=self.declared,
            events=self.events,
            outcome=self.outcome,
        )

    def view(self, seat: int) -> View:
        """What that seat may know."""
        hand = in_order(self.hands[seat])
        return View(self.table(), self.players[seat], hand, self.discarded_from_hand[seat])

    def announce(
        self, kind: str, *cards: Card, cell: str | None = None, seat: int | None = None
    ) -> None:
        """Add an `Event` to the table's log. Everyone sees it, so name no hidden card.

        Args:
            kind: A key of the mode's ``events``.
            *cards: The cards to show.
            cell: Where it happened, if on the board.
            seat: Who did it. By default, the seat to move.

        Raises:
            RulesError: If the mode has no sentence for that kind.
        """
        player = self.players[self.seat if seat is None else seat]
        if kind not in self.mode.events:
            raise RulesError(f"{self.mode.title} needs a sentence for {kind!r} in its events")
        self.events += (Event(player, kind, cards, cell, self.mode.events[kind]),)

    def seats_from(self, first: int) -> tuple[int, ...]:
        """Every seat in turn order, beginning with that one."""
        return (*range(first, len(self.players)), *range(first))

    def take_from_pile(self, pile: int, count: int) -> Cards:
        """Remove and return ``count`` cards from the top of ``piles[pile]``, or all that it has."""
        cards, self.piles[pile] = self.piles[pile][:count], self.piles[pile][count:]
        return cards

    def play_card(self, card: Card) -> Card:
        """Take a card out of the mover's hand, and return it.

        If a Wild has been declared, the Wild is taken and returned instead.
        """
        spent = card if self.declared is None else Special.WILD
        self.hands[self.seat] = without(self.hands[self.seat], spent)
        self.declared = None
        return spent

    def discard(self, card: Card) -> None:
        """Move a card from the mover's hand to their discard pile."""
        self.discards[self.seat] += (self.play_card(card),)
        self.discarded_from_hand[self.seat] += (card,)

    def charge(self, cards: int) -> None:
        """Make the mover discard that many cards, which may be 0, then refill and end the turn."""
        self.owed = cards
        if not cards:
            self.refill(self.seat)
            self.end_turn()

    def charge_team(self, cards: int) -> None:
        """Make the team discard that many cards, after which all refill and the turn ends."""
        assert self.starter is not None
        self.owed = cards
        if not cards:
            for seat in self.seats_from(self.starter):
                self.refill(seat)
            self.seat, self.later_seats = self.starter, None
            self.end_turn()
        elif not self.hands[self.seat]:
            self.ask_next_seat()

    def ask_next_seat(self) -> None:
        """Pass the team's debt on."""
        assert self.later_seats
        self.seat, self.later_seats = self.later_seats[0], self.later_seats[1:]
        self.charge_team(self.owed)

    def refill(self, seat: int) -> None:
        """Draw until a seat holds five cards, or none is left to draw. A larger hand is kept."""
        self.mode.draw(self, seat, max(0, HAND_SIZE - len(self.hands[seat])))

    def end_turn(self) -> None:
        """Give the move to the next seat, with no refill."""
        self.seat = (self.seat + 1) % len(self.players)
