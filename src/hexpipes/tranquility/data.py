"""The types of what ``to_dict`` gives in Tranquility. A card is its number, or a name as text."""

from typing import TypedDict


class IslandData(TypedDict):
    """The fields of an `~hexpipes.tranquility.Island`."""

    number: int
    facing: str | None
    wild: bool


class EventData(TypedDict):
    """The fields of an `~hexpipes.tranquility.Event`, and as ``text`` the event in words."""

    player: str
    kind: str
    cards: list[int | str]
    cell: str | None
    text: str


class OutcomeData(TypedDict):
    """The fields of an `~hexpipes.tranquility.Outcome`, and as ``text`` the outcome in words."""

    reason: str
    winners: list[str]
    won: bool | None
    scores: dict[str, int]
    text: str


class PublicGameData(TypedDict):
    """The fields of a `~hexpipes.tranquility.Table`, as ``game.public_dict()`` gives them.

    ``mode`` is the mode's name. ``board`` has every cell, route by route, and ``positions`` says
    where to draw each, as ``[right, up]``. ``scores`` is by player, and is empty for a team.
    ``notes`` holds the sentences under the table's picture.
    """

    mode: str
    players: list[str]
    to_move: str
    board: dict[str, IslandData | None]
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
    scores: dict[str, int]
    notes: list[str]
    events: list[EventData]
    is_over: bool
    outcome: OutcomeData | None


class GameData(PublicGameData):
    """The keys of `PublicGameData`, and the fields of one player's `~hexpipes.tranquility.View`.

    ``legal_actions`` holds text that ``play`` accepts, and is empty unless this player is to move.
    """

    player: str
    hand: list[int | str]
    discarded: list[int | str]
    legal_actions: list[str]
