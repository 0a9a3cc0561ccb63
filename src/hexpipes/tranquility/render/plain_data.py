"""A table and a view as plain JSON data."""

from hexpipes.tranquility.board import Island
from hexpipes.tranquility.cards import Card, Facing
from hexpipes.tranquility.data import EventData, GameData, IslandData, PublicGameData
from hexpipes.tranquility.events import Event
from hexpipes.tranquility.render.words import notes
from hexpipes.tranquility.view import Table, View


def view_data(view: View) -> GameData:
    return {
        **table_data(view.table),
        "player": view.player,
        "hand": [*map(_card, view.hand)],
        "discarded": [*map(_card, view.discarded)],
        "legal_actions": [*map(str, view.legal_actions())],
    }


def table_data(table: Table) -> PublicGameData:
    layout = table.mode.layout
    return {
        "mode": table.mode.name,
        "players": [*table.players],
        "to_move": table.to_move,
        "board": dict(zip(layout.cells, map(_island, table.board.islands), strict=True)),
        "positions": {cell: [*spot] for cell, spot in layout.positions().items()},
        "storms": [*table.board.storms],
        "exploring_cells": sorted(table.exploring_cells),
        "hand_sizes": [*table.hand_sizes],
        "pile_sizes": [*table.pile_sizes],
        "discard_sizes": [*table.discard_sizes],
        "facings": [*map(_facing, table.facings)],
        "exploration_size": table.exploration_size,
        "market": [*map(_card, table.market)],
        "started": table.started,
        "owed": table.owed,
        "later_seats": None if table.later_seats is None else [*table.later_seats],
        "declared": None if table.declared is None else _card(table.declared),
        "scores": {tally.player: tally.score for tally in table.tallies},
        "notes": notes(table),
        "events": [*map(_event, table.events)],
        "is_over": table.outcome is not None,
        "outcome": table.outcome.to_dict() if table.outcome else None,
    }


def _card(card: Card) -> int | str:
    return card if isinstance(card, int) else str(card)


def _facing(facing: Facing | None) -> str | None:
    return str(facing) if facing else None


def _island(island: Island | None) -> IslandData | None:
    if island is None:
        return None
    return {"number": island.number, "facing": _facing(island.facing), "wild": island.wild}


def _event(event: Event) -> EventData:
    return {
        "player": event.player,
        "kind": event.kind,
        "cards": [*map(_card, event.cards)],
        "cell": event.cell,
        "text": str(event),
    }
