"""Tranquility's actions and views as numbers."""

from collections.abc import Iterable, Iterator

import numpy as np

from hexpipes import tranquility as tq
from hexpipes.envs.common import Vector
from hexpipes.tranquility.cards import HAND_SIZE, ISLANDS, Card
from hexpipes.tranquility.modes import MODES
from hexpipes.tranquility.modes.base import START_DISCARDS

_USUAL_EVENTS = {kind for mode in MODES.values() for kind in mode.events}
# Counts are divided by these, and cut off at 1.
_MOST_EVENTS = 10
_MOST_COPIES, _LARGEST_HAND, _LARGEST_PILE = 6, HAND_SIZE + START_DISCARDS, 100


def all_actions(mode: tq.Mode) -> tuple[tq.Action, ...]:
    """Every action that could ever be legal in the mode."""
    return tuple(action for kind in mode.actions for action in kind.every(mode))


def vector_of(view: tq.View) -> Vector:
    """The board, the seats from this player's on, the cards that they know of, and the turn."""
    table, held = view.table, view.table.mode.box.held
    seats = [(view.seat + step) % len(table.players) for step in range(len(table.players))]
    market = [*table.market, *[0] * HAND_SIZE][:HAND_SIZE]
    parts = [
        *_cells(table),
        *(_seat(table, seat) for seat in seats),
        _flags(view.hand, held),
        _flags(view.discarded, held),
        _flags([] if table.declared is None else [table.declared], held),
        [card / len(ISLANDS) if isinstance(card, int) else 0 for card in market],
        [
            table.started,
            table.owed / START_DISCARDS,
            table.later_seats is not None,
            table.exploration_size / _LARGEST_PILE,
        ],
    ]
    return np.minimum(np.concatenate(parts, dtype=np.float32), 1)


def _cells(table: tq.Table) -> Iterator[list[float]]:
    board, exploring = table.board, table.exploring_cells
    for cell, island in zip(board.layout.cells, board.islands, strict=True):
        card: list[float] = [0, 0, 0, 0]
        if island:
            card = [1, island.number / len(ISLANDS), island.facing is tq.Facing.NIGHT, island.wild]
        yield [*card, cell in board.storms, cell in exploring]


def _seat(table: tq.Table, seat: int) -> list[float]:
    """It ends with how often the seat has had each event that only a user's mode has."""
    kinds = [kind for kind in table.mode.events if kind not in _USUAL_EVENTS]
    player = table.players[seat]
    return [
        seat == table.seat,
        seat in (table.later_seats or ()),
        table.facings[seat] is tq.Facing.NIGHT,
        table.hand_sizes[seat] / _LARGEST_HAND,
        table.pile_sizes[seat % len(table.pile_sizes)] / _LARGEST_PILE,
        table.discard_sizes[seat] / _LARGEST_PILE,
        *(
            sum((e.player, e.kind) == (player, kind) for e in table.events) / _MOST_EVENTS
            for kind in kinds
        ),
    ]


def _flags(cards: Iterable[Card], held: tuple[Card, ...]) -> list[float]:
    flags = [0.0] * len(held)
    for card in cards:
        flags[held.index(card)] += 1 if isinstance(card, int) else 1 / _MOST_COPIES
    return flags
