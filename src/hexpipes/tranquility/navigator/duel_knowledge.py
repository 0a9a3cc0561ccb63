"""What a player in a duel knows of the other hand: the market shows nearly all of it."""

from hexpipes.tranquility.cards import Card, Special
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import View

#: Stands for a card that the player has not seen.
UNKNOWN = Special.BLANK


def likely_state(view: View) -> State:
    """The game as the player can picture it."""
    table = view.table
    hands = [
        view.hand if seat == view.seat else _likely_hand(view, seat)
        for seat in range(len(table.players))
    ]
    return State(
        mode=table.mode,
        players=table.players,
        seat=table.seat,
        board=table.board,
        hands=hands,
        piles=[(UNKNOWN,) * size for size in table.pile_sizes],
        discards=[(UNKNOWN,) * size for size in table.discard_sizes],
        discarded_from_hand=[()] * len(hands),
        facings=table.facings,
        exploration=(),
        market=table.market,
        owed=table.owed,
        events=table.events,
    )


def _likely_hand(view: View, seat: int) -> tuple[Card, ...]:
    """Discards lie face down, so it guesses: dead cards, then unknown ones, then old ones."""
    table, size = view.table, view.table.hand_sizes[seat]
    taken: list[Card] = []
    for event in table.events:
        if event.player == table.players[seat] and event.kind == "took":
            taken += event.cards
        elif event.player == table.players[seat]:
            taken = [card for card in taken if card not in event.cards]
    live = [card for card in taken if any(card in gap.numbers for gap in table.board.gaps)]
    # Those that came since the last discard are held for certain, dead or not.
    last = [e for e in table.events if e.player == table.players[seat]][-1:]
    certain = [card for event in last if event.kind == "took" for card in event.cards]
    known = [*(card for card in live if card not in certain), *certain][-size:] if size else []
    return (*known, *[UNKNOWN] * (size - len(known)))
