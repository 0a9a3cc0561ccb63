"""Saved games: the mode, the deal and the actions, as JSON."""

import json

from attrs import asdict, fields_dict

from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names
from hexpipes._common.envelope import Record, dump, field, list_field, load
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import IllegalMoveError, NotationError, RulesError, prefixed
from hexpipes.tranquility.deal import DealtCards, as_stack, as_stacks
from hexpipes.tranquility.fingerprints import mode_digest, position_digest
from hexpipes.tranquility.game import Game
from hexpipes.tranquility.layout import Layout, Route
from hexpipes.tranquility.mode import Mode, check_mode
from hexpipes.tranquility.modes import MODES

_FORMAT = "hexpipes.tranquility"
_VERSION = 2
_ADVICE = "pass the one that the game was played in"


def game_to_json(game: Game) -> str:
    """The text of a saved game."""
    body = {
        **_describe(game.mode),
        "players": game.players,
        **asdict(game.deal),
        "actions": [str(action) for action in game.history],
    }
    if "does" in body:  # a mode of the user's own, whose code may change before the game is loaded
        body["reached"] = position_digest(game)
    return dump(_FORMAT, _VERSION, body)


def game_from_json(text: str | bytes, mode: Mode | None) -> Game:
    """The game in that text, replayed."""
    record = load(text, _FORMAT, _VERSION)
    if mode is not None:
        _check_same(record, instance(mode, Mode, "the mode"))
    elif "does" in record:
        raise RulesError(
            f"this game was played in a mode of your own, {quoted(record.get('mode'))}",
            remedy="pass it to from_json, or on the command line with --rules FILE.py:NAME",
        )
    try:
        game = _opening(record, mode)
    except RulesError as error:
        raise NotationError(
            f"the saved game is not valid: {error.problem}", remedy=error.remedy
        ) from None
    for number, action in enumerate(list_field(record, "actions", str), start=1):
        try:
            game = game.play(action)
        except IllegalMoveError as error:
            where = f"action {number} of the saved game, {quoted(action)}"
            raise prefixed(f"{where}, is illegal: ", error) from None
        except NotationError as error:
            raise prefixed(f"action {number} of the saved game: ", error) from None
    if "does" in record and record.get("reached") != position_digest(game):
        raise RulesError(
            "in this mode the saved actions lead to another position", remedy=f"{_ADVICE}"
        )
    return game


def _describe(mode: Mode) -> Record:
    settings = json.loads(json.dumps(asdict(mode), default=lambda _: None, skipkeys=True))
    is_built_in = type(mode) is MODES.get(mode.name)
    return {"mode": mode.name, "settings": settings} | (
        {} if is_built_in else {"does": mode_digest(mode)}
    )


def _check_same(record: Record, mode: Mode) -> None:
    own = _describe(mode)
    # A mode of the user's own may have been renamed.
    for part in ("does", "settings") if "does" in own else ("does", "mode", "settings"):
        if record.get(part) != own.get(part):
            what = "has other settings than" if part == "settings" else "plays differently from"
            raise RulesError(f"this mode {what} the saved game's", remedy=f"{_ADVICE}")


def _opening(record: Record, mode: Mode | None) -> Game:
    mode = mode or _mode(field(record, "mode", str), field(record, "settings", dict))
    players = player_names(field(record, "players", list))
    check_mode(mode, len(players))
    deal = DealtCards(
        as_stacks(list_field(record, "hands", list)),
        as_stacks(list_field(record, "piles", list)),
        as_stack(field(record, "exploration", list)),
    )
    return Game.dealt(mode, players, deal)


def _mode(name: str, settings: Record) -> Mode:
    if name not in MODES:
        raise RulesError(
            f"there is no mode {quoted(name)}", remedy=f"the modes are {listed(MODES)}"
        )
    kind = MODES[name]
    for setting in settings:
        if setting not in fields_dict(kind):
            raise RulesError(f"{kind.title} has no setting {quoted(setting)}")
    settings["layout"] = _layout(field(settings, "layout", dict))
    return kind(**settings)


def _layout(record: Record) -> Layout:
    routes = (
        Route(
            field(route, "cells", list),
            free=field(route, "free", bool),
            stage=field(route, "stage", int),
        )
        for route in field(record, "routes", list)
    )
    return Layout(routes, centered=field(record, "centered", bool))
