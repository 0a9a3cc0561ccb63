"""Saved games: the mode, the deal and the actions, as JSON."""

from attrs import asdict, fields_dict

from hexpipes._common.dealing import player_names
from hexpipes._common.envelope import Record, dump, field, list_field, load
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import IllegalMoveError, NotationError, RulesError
from hexpipes.tranquility.deal import Deal, as_stack, as_stacks
from hexpipes.tranquility.game import Game
from hexpipes.tranquility.layout import Layout, Route
from hexpipes.tranquility.modes import MODES
from hexpipes.tranquility.modes.mode import Mode

_FORMAT = "hexpipes.tranquility"
_VERSION = 1


def game_to_json(game: Game) -> str:
    """The text of a saved game."""
    if type(game.mode) is not MODES.get(game.mode.name):
        raise RulesError(
            f"a game of {type(game.mode).__name__} could not be loaded again; "
            "make your variant from the layout and settings of a built-in mode"
        )
    body = {
        "mode": game.mode.name,
        "settings": asdict(game.mode),
        "players": game.players,
        **asdict(game.deal),
        "actions": [str(action) for action in game.history],
    }
    return dump(_FORMAT, _VERSION, body)


def game_from_json(text: str | bytes) -> Game:
    """The game in that text, replayed."""
    record = load(text, _FORMAT, _VERSION)
    try:
        game = _opening(record)
    except RulesError as error:
        raise NotationError(f"the saved game is not valid: {error}") from None
    for number, action in enumerate(list_field(record, "actions", str), start=1):
        try:
            game = game.play(action)
        except IllegalMoveError as error:
            where = f"action {number} of the saved game, {quoted(action)}"
            raise error.prefixed(f"{where}, is illegal: ") from None
        except NotationError as error:
            raise error.prefixed(f"action {number} of the saved game: ") from None
    return game


def _opening(record: Record) -> Game:
    mode = _mode(field(record, "mode", str), field(record, "settings", dict))
    players = player_names(field(record, "players", list))
    mode.check_seats(len(players))
    deal = Deal(
        as_stacks(list_field(record, "hands", list)),
        as_stacks(list_field(record, "piles", list)),
        as_stack(field(record, "exploration", list)),
    )
    return Game.dealt(mode, players, deal)


def _mode(name: str, settings: Record) -> Mode:
    if name not in MODES:
        raise RulesError(f"there is no mode {quoted(name)}; the modes are {listed(MODES)}")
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
