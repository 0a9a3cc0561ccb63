"""The types of what ``to_dict`` gives in Tranquility. A card is its number, or a name as text."""

from typing import TypedDict


class IslandData(TypedDict):
    """The fields of an `~hexpipes.tranquility.Island`."""

    number: int
    facing: str | None
    wild: bool


class EventData(TypedDict):
    """The fields of an `~hexpipes.tranquility.Event`."""

    player: str
    kind: str
    cards: list[int | str]
    cell: str | None
    #: The event in words.
    text: str


class OutcomeData(TypedDict):
    """The fields of an `~hexpipes.tranquility.Outcome`."""

    reason: str
    winners: list[str]
    won: bool | None
    scores: dict[str, int]
    #: The outcome in words.
    text: str


class PublicGameData(TypedDict):
    """The fields of a `~hexpipes.tranquility.Table`."""

    #: The mode's name.
    mode: str
    players: list[str]
    to_move: str
    #: By cell, route by route.
    board: dict[str, IslandData | None]
    #: Where to draw each cell, as ``[right, up]``.
    positions: dict[str, list[float]]
    storms: list[str]
    exploring_cells: list[str]
    hand_sizes: list[int]
    pile_sizes: list[int]
    discard_sizes: list[int]
    facings: list[str | None]
    exploration_size: int
    market: list[int | str]
    started: bool
    owed: int
    later_seats: list[int] | None
    declared: int | str | None
    #: By player, in a competitive game.
    scores: dict[str, int]
    #: The sentences under the table's picture.
    notes: list[str]
    events: list[EventData]
    is_over: bool
    outcome: OutcomeData | None


class GameData(PublicGameData):
    """The table, and the fields of one player's `~hexpipes.tranquility.View`."""

    player: str
    hand: list[int | str]
    discarded: list[int | str]
    #: As text that ``play`` accepts; empty unless this player is to move.
    legal_actions: list[str]
