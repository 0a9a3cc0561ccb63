"""A game as JSON. Loading replays every action, and builds no class but the built-in ones."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from hexpipes._common.dealing import player_names
from hexpipes._common.envelope import Record, dump, expect, field, list_field, load
from hexpipes._common.rule import settings
from hexpipes._common.wording import quoted
from hexpipes.errors import IllegalMoveError, NotationError, RulesError, prefixed
from hexpipes.rules import Rules
from hexpipes.saved.games import restore_rules
from hexpipes.saved.rules import describe_rules
from hexpipes.tiles import Tile
from hexpipes.turns.action import Action
from hexpipes.turns.actions import Cover, Discard, Rotate
from hexpipes.turns.bonuses import Bonus, FirstLine
from hexpipes.turns.setup import TurnSetup, checked_setup
from hexpipes.turns.supplies import Hand, Market, Supply

if TYPE_CHECKING:
    from hexpipes.turns.game import Game

FORMAT = "hexpipes.turns"
VERSION = 1

Decks = Iterable[tuple[Tile, ...]]

_BUILT_IN: dict[str, dict[str, Any]] = {
    "supply": {"Hand": Hand, "Market": Market},
    "allow": {"Discard": Discard, "Rotate": Rotate, "Cover": Cover},
    "bonuses": {"FirstLine": FirstLine},
}


def to_json(setup: TurnSetup, decks: Decks, game: "Game") -> str:
    """The game as JSON text."""
    record = {
        "rules": describe_rules(setup.rules),
        "players": setup.players,
        **_parts(setup),
        "decks": [[*map(str, deck)] for deck in decks],
        "actions": [*map(str, game.history)],
        "outcome": _outcome(game),
    }
    return dump(FORMAT, VERSION, record)


def from_json(
    text: str | bytes,
    start: Callable[[TurnSetup, Decks], "Game"],
    rules: Rules | None,
    supply: Supply | None,
    allow: Mapping[type[Action], int] | None,
    bonuses: Iterable[Bonus] | None,
) -> "Game":
    """The game that the text records. Any part that is given must be the one that was saved."""
    record = load(text, FORMAT, VERSION)
    rules = restore_rules(field(record, "rules", dict), rules)
    if supply is None:
        supply = _built("supply", field(record, "supply", dict), "size")
    if allow is None:
        saved = list_field(record, "allow", dict)
        allow = {_built_in("allow", part): field(part, "uses", int) for part in saved}
    if bonuses is None:
        saved = list_field(record, "bonuses", dict)
        bonuses = [_built("bonuses", part, "points") for part in saved]
    players = player_names(list_field(record, "players", str))
    setup = checked_setup(rules, players, supply, allow, bonuses)
    for name, given in _parts(setup).items():
        if given != record.get(name):
            raise RulesError(
                f"the game was saved with {name}={quoted(record.get(name), 200)}",
                remedy="pass what it was played with",
            )
    game = start(setup, _decks(record, setup))
    for number, action in enumerate(list_field(record, "actions", str), 1):
        try:
            game = game.play(action)
        except IllegalMoveError as error:
            raise prefixed(f"action {number}, {quoted(action)}, is illegal: ", error) from None
    if _outcome(game) != field(record, "outcome", list):
        raise RulesError(
            "these actions no longer give the boards and totals that were saved",
            remedy="pass the classes that the game was played with, unchanged",
        )
    return game


def _parts(setup: TurnSetup) -> Record:
    return {
        "supply": _described("supply", setup.supply),
        "allow": [{**_named("allow", kind), "uses": uses} for kind, uses in setup.allow],
        "bonuses": [_described("bonuses", bonus) for bonus in setup.bonuses],
    }


def _named(argument: str, kind: type) -> Record:
    return {"class": kind.__name__, "built_in": kind in _BUILT_IN[argument].values()}


def _described(argument: str, part: object) -> Record:
    plain = {name: v for name, v in settings(part).items() if type(v) in (bool, int, str)}
    return {**_named(argument, type(part)), "settings": plain}


def _built_in(argument: str, part: Record) -> Any:
    name = field(part, "class", str)
    if not field(part, "built_in", bool) or name not in _BUILT_IN[argument]:
        raise RulesError(
            f"this game was played with {quoted(name)}, which is not built in",
            remedy=f"pass {argument}= as you did to Game.new",
        )
    return _BUILT_IN[argument][name]


def _built(argument: str, part: Record, setting: str) -> Any:
    return _built_in(argument, part)(field(field(part, "settings", dict), setting, int))


def _decks(record: Record, setup: TurnSetup) -> Decks:
    tiles = {str(tile): tile for tile in setup.rules.tiles}
    whole = Counter(map(str, setup.rules.tiles))
    decks = [[expect(t, str, "a tile") for t in deck] for deck in list_field(record, "decks", list)]
    if len(decks) != len(set(setup.pools)) or any(Counter(deck) != whole for deck in decks):
        raise NotationError("the saved game needs one whole tile set for each hand or market")
    return [tuple(tiles[word] for word in deck) for deck in decks]


def _outcome(game: "Game") -> list[Record]:
    """What a replay must give. It shows that a class of the user's still does the same."""
    return [
        {"board": " ".join(str(tile or "-") for tile in s.board.contents), "total": str(s.total)}
        for s in game.scores().values()
    ]
