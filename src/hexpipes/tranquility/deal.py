"""Where the cards lie before the first turn, shuffled or stacked."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from random import Random
from typing import SupportsIndex, TypeAlias

from attrs import evolve, frozen

from hexpipes._common.checks import at_most
from hexpipes._common.dealing import shuffled
from hexpipes._common.wording import counted
from hexpipes.errors import RulesError
from hexpipes.tranquility.board import Board
from hexpipes.tranquility.box import Box
from hexpipes.tranquility.cards import ISLANDS, Card, Cards, as_card, card_name
from hexpipes.tranquility.mode import MAX_SEATS, Mode
from hexpipes.tranquility.state import State

#: Cards as a user gives them, top first.
Stack: TypeAlias = Iterable[SupportsIndex | str]

_MAX_STACK = 200


def as_stack(cards: Stack) -> Cards:
    """The cards of one pile, each checked."""
    return tuple(map(as_card, at_most(_MAX_STACK, cards, "cards of a pile")))


def as_stacks(piles: Iterable[Stack]) -> tuple[Cards, ...]:
    """The cards of several piles, each checked."""
    return tuple(map(as_stack, at_most(MAX_SEATS, piles, "piles")))


@frozen(repr=False)
class DealtCards:
    """Each opening draw, the piles that are left, and the exploration deck, all top first."""

    hands: tuple[Cards, ...]
    piles: tuple[Cards, ...]
    exploration: Cards = ()

    @classmethod
    def shuffled(cls, box: Box, seats: int, source: Random) -> "DealtCards":
        """The players' cards, dealt at random."""
        islands = shuffled(ISLANDS, source)[box.removed :]
        deck: list[Card] = shuffled([*islands, *box.specials], source)
        count = box.pile_count(seats)
        deal = cls.stacked(box, seats, tuple(tuple(deck[pile::count]) for pile in range(count)))
        if not box.late:
            return deal
        piles = tuple(tuple(shuffled([*pile, *box.late], source)) for pile in deal.piles)
        return evolve(deal, piles=piles)

    @classmethod
    def stacked(cls, box: Box, seats: int, piles: tuple[Cards, ...]) -> "DealtCards":
        """The players' cards, with the opening hands drawn from those piles."""
        _check_count(piles, box.pile_count(seats), "pile")
        hands, left = [], list(piles)
        for seat in range(seats):
            pile = seat % len(left)
            hands.append(box.opening_draw(left[pile]))
            left[pile] = left[pile][len(hands[seat]) :]
        return cls(tuple(hands), tuple(left))

    def check(self, mode: Mode, seats: int) -> None:
        """Refuse cards that the mode does not have. Cards may be missing."""
        box = mode.box
        _check_count(self.hands, seats, "hand")
        _check_count(self.piles, box.pile_count(seats), "pile")
        if any(box.opening_draw(hand) != hand for hand in self.hands):
            raise RulesError("an opening hand holds too many cards")
        dealt, cards = chain(*self.hands, *self.piles), (*box.specials, *box.late * MAX_SEATS)
        _check_cards(dealt, [*ISLANDS, *cards], f"the piles of {mode.title}")
        _check_cards(self.exploration, box.exploration, f"the exploration deck of {mode.title}")

    def lay_out(self, mode: Mode, players: tuple[str, ...]) -> State:
        """The state in which the first turn begins."""
        state = State(
            mode=mode,
            players=players,
            seat=mode.first_seat,
            board=Board(mode.layout, (None,) * len(mode.layout.cells)),
            hands=list(self.hands),
            piles=list(self.piles),
            discards=[()] * len(players),
            discarded_from_hand=[()] * len(players),
            facings=(None,) * len(players),
            exploration=self.exploration,
        )
        mode.set_up(state)
        return state


def shuffled_exploration(box: Box, source: Random) -> Cards:
    """The exploration deck, ready for play."""
    while not box.accepts(deck := tuple(shuffled(box.exploration, source))):
        pass
    return deck


def _check_count(stacks: tuple[Cards, ...], wanted: int, noun: str) -> None:
    if len(stacks) != wanted:
        raise RulesError(f"this game needs {counted(wanted, noun)}, not {len(stacks)}")


def _check_cards(cards: Iterable[Card], box: Iterable[Card], where: str) -> None:
    available = Counter(box)
    for card, count in Counter(cards).items():
        if count > available[card]:
            raise RulesError(
                f"{where} may hold {counted(available[card], 'card')} called "
                f"{card_name(card)}, not {count}"
            )
