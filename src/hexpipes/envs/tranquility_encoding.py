"""Tranquility's actions, views and whole games as numbers from 0 to 1."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from hexpipes import tranquility as tq
from hexpipes.envs.common import Vector
from hexpipes.tranquility.cards import HAND_SIZE, ISLANDS, Card
from hexpipes.tranquility.game import hidden_state
from hexpipes.tranquility.modes import MODES
from hexpipes.tranquility.modes.base import START_DISCARDS

Features = list[float]

_EVERY_CARD: tuple[Card, ...] = (*ISLANDS, *tq.Special)
_BUILT_IN_EVENTS = {kind for mode in MODES.values() for kind in mode.events}
# Counts are divided by these, and cut off at 1.
_MOST_EVENTS = 10
_MOST_COPIES = 6
_LARGEST_HAND = HAND_SIZE + START_DISCARDS
_LARGEST_PILE = 100


def all_actions(mode: tq.Mode) -> tuple[tq.Action, ...]:
    """Every action that could ever be legal in the mode."""
    return tuple(action for kind in mode.actions for action in kind.every(mode))


def view_vector(view: tq.View) -> Vector:
    """The board, the seats from this player's on, the cards that they know of, and the turn."""
    table = view.table
    own_cards = [_bag(cards, table.mode.box.held) for cards in (view.hand, view.discarded)]
    return _vector(table, view.seat, own_cards)


def state_vector(game: tq.Game) -> Vector:
    """As `view_vector` from the first seat, with every hand, pile and deck, but not their order."""
    state = hidden_state(game)
    stacks = [*state.hands, *state.discards, *state.piles, state.exploration]
    return _vector(game.table, 0, [_bag(cards, _EVERY_CARD) for cards in stacks])


def _vector(table: tq.Table, first_seat: int, hidden_cards: list[Features]) -> Vector:
    seats = [*range(first_seat, len(table.players)), *range(first_seat)]
    declared = [] if table.declared is None else [table.declared]
    parts = [
        *_cells(table),
        *(_seat(table, seat) for seat in seats),
        *hidden_cards,
        _bag(declared, table.mode.box.held),
        _market(table),
        _turn(table),
    ]
    return np.minimum(np.concatenate(parts, dtype=np.float32), 1)


def _cells(table: tq.Table) -> Iterator[Features]:
    board, exploring = table.board, table.exploring_cells
    for cell, island in zip(board.layout.cells, board.islands, strict=True):
        yield [
            island is not None,
            island.number / len(ISLANDS) if island else 0,
            island is not None and island.facing is tq.Facing.NIGHT,
            island is not None and island.wild,
            cell in board.storms,
            cell in exploring,
        ]


def _seat(table: tq.Table, seat: int) -> Features:
    """What everyone knows of one player."""
    pile = seat % len(table.pile_sizes)  # there may be one pile for all
    return [
        seat == table.seat,
        seat in (table.later_seats or ()),
        table.facings[seat] is tq.Facing.NIGHT,
        table.hand_sizes[seat] / _LARGEST_HAND,
        table.pile_sizes[pile] / _LARGEST_PILE,
        table.discard_sizes[seat] / _LARGEST_PILE,
        *_custom_events(table, table.players[seat]),
    ]


def _custom_events(table: tq.Table, player: str) -> Iterator[float]:
    """How often the player has had each event that only a user's mode has."""
    for kind in table.mode.events:
        if kind not in _BUILT_IN_EVENTS:
            count = sum(event.player == player and event.kind == kind for event in table.events)
            yield count / _MOST_EVENTS


def _market(table: tq.Table) -> Features:
    """The number of the Island in each place, or 0."""
    numbers = [0.0] * HAND_SIZE
    for place, card in enumerate(table.market[:HAND_SIZE]):
        if isinstance(card, int):
            numbers[place] = card / len(ISLANDS)
    return numbers


def _turn(table: tq.Table) -> Features:
    is_paying_for_start = table.later_seats is not None
    return [
        table.started,
        table.owed / START_DISCARDS,
        is_paying_for_start,
        table.exploration_size / _LARGEST_PILE,
    ]


def _bag(cards: Iterable[Card], kinds: Sequence[Card]) -> Features:
    """For each kind of card, its share of the copies that there may be: an Island has one."""
    shares = [0.0] * len(kinds)
    for card in cards:
        shares[kinds.index(card)] += 1 if isinstance(card, int) else 1 / _MOST_COPIES
    return shares
