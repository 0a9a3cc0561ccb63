"""Tranquility's actions and views as numbers."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from hexpipes import tranquility as tq
from hexpipes.envs.common import Vector
from hexpipes.tranquility.actions import START_DISCARDS
from hexpipes.tranquility.cards import HAND_SIZE, ISLANDS, Card

_HELD: tuple[Card, ...] = (
    *ISLANDS,
    tq.Special.START,
    tq.Special.FINISH,
    tq.Special.COMPASS,
    tq.Special.WILD,
)
_COLUMNS = {card: column for column, card in enumerate(_HELD)}
# Counts are divided by these, and cut off at 1.
_MOST_COPIES, _LARGEST_HAND, _LARGEST_PILE = 6, HAND_SIZE + START_DISCARDS, 100


def all_actions(mode: tq.Mode) -> tuple[tq.Action, ...]:
    """Every action that could ever be legal in the mode."""
    cells = mode.layout.cells
    arguments: dict[type[tq.Action], list[Iterable[object]]] = {
        tq.Place: [ISLANDS, cells],
        tq.Discard: [_HELD],
        tq.DeclareWild: [(*ISLANDS, tq.Special.COMPASS, tq.Special.FINISH)],
        tq.ClearStorm: [cells],
        tq.Flip: [cells],
    }
    return tuple(
        kind(*values)
        for kind in mode.actions
        for values in itertools.product(*arguments.get(kind, []))
    )


def vector_of(view: tq.View) -> Vector:
    """The board, the seats from this player's on, the cards that they know of, and the turn."""
    table = view.table
    seats = [(view.seat + step) % len(table.players) for step in range(len(table.players))]
    market = [*table.market, *[0] * HAND_SIZE][:HAND_SIZE]
    parts = [
        *_cells(table),
        *(_seat(table, seat) for seat in seats),
        _flags(view.hand),
        _flags(view.discarded),
        _flags([] if table.declared is None else [table.declared]),
        [int(card) / len(ISLANDS) for card in market],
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
    return [
        seat == table.seat,
        seat in (table.later_seats or ()),
        table.facings[seat] is tq.Facing.NIGHT,
        table.hand_sizes[seat] / _LARGEST_HAND,
        table.pile_sizes[seat % len(table.pile_sizes)] / _LARGEST_PILE,
        table.discard_sizes[seat] / _LARGEST_PILE,
    ]


def _flags(cards: Iterable[Card]) -> list[float]:
    flags = [0.0] * len(_HELD)
    for card in cards:
        flags[_COLUMNS[card]] += 1 if isinstance(card, int) else 1 / _MOST_COPIES
    return flags
