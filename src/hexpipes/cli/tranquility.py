"""Play the card game Tranquility in the terminal, with a person or a bot in each seat."""

import re
from argparse import ArgumentParser, Namespace

from attrs import fields_dict

from hexpipes._common.wording import listed, quoted
from hexpipes.cli.custom_rules import load_named
from hexpipes.cli.saving import Saver
from hexpipes.cli.terminal import names_from, players_from, shell_word
from hexpipes.cli.tranquility_keyboard import Keyboard
from hexpipes.errors import RulesError
from hexpipes.tranquility import Base, Game, Layout, Mode
from hexpipes.tranquility.modes import MODES

_SETTINGS = ("layout", "first_seat", "removed", "wilds", "harder", "easier")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("mode", nargs="?", choices=MODES, help="by default, base")
    parser.add_argument("--rules", metavar="FILE.py:NAME", help="a mode of your own; runs the file")
    parser.add_argument("--players", nargs="+", metavar="NAME", help="names, or a count")
    parser.add_argument(
        "--bots", nargs="+", default=[], metavar="NAME", help="the players who are bots, or 'all'"
    )
    parser.add_argument("--seed", help="a number or a name that deals the same cards each time")
    parser.add_argument("--load", metavar="FILE", help="go on with a saved game")
    parser.add_argument("--save", metavar="FILE", help="save the game here after every action")
    settings = parser.add_argument_group("settings")
    settings.add_argument("--layout", help="a grid such as 5x5, or a pyramid such as 7,5,3,1")
    settings.add_argument("--first-seat", type=int, metavar="N", help="who begins, counted from 0")
    settings.add_argument(
        "--removed", type=int, metavar="N", help="Islands left in the box; Galateia is 4"
    )
    pyramid = parser.add_argument_group("settings of the Pyramid")
    pyramid.add_argument("--wilds", type=int, metavar="N", help="Wild cards to add")
    pyramid.add_argument(
        "--harder", action="store_true", default=None, help="a Start acts as Jagged Rocks"
    )
    pyramid.add_argument(
        "--easier", action="store_true", default=None, help="blanks replace the Sea Monsters"
    )


def run(arguments: Namespace) -> None:
    saver = Saver(arguments.save)
    game = _first_position(arguments, saver)
    bots = _bots(arguments.bots, game.players)
    if bots:  # a saved game does not record them
        saver.other_options = f" --bots {' '.join(map(shell_word, sorted(bots)))}"
    Keyboard(game, bots, saver).run()


def _first_position(arguments: Namespace, saver: Saver) -> Game:
    if arguments.mode is None and (modes := MODES.keys() & set(arguments.players or ())):
        raise RulesError(
            f"{listed(modes)} would be a player's name", remedy="put the mode before --players"
        )
    if arguments.load is None:
        players = players_from(arguments.players) if arguments.players else None
        return Game.new(_mode(arguments), players, arguments.seed)
    if _given(arguments, "mode", "players", "seed", *(() if arguments.rules else _SETTINGS)):
        raise RulesError(
            "a saved game has its own mode, players and cards", remedy="leave those options out"
        )
    return Game.from_json(saver.load(arguments.load), _mode(arguments) if arguments.rules else None)


def _given(arguments: Namespace, *options: str) -> list[str]:
    return [option for option in options if getattr(arguments, option) is not None]


def _mode(arguments: Namespace) -> Mode:
    if arguments.rules and arguments.mode:
        raise RulesError("give a mode or --rules, not both")
    kind: Mode | type[Mode] = MODES[arguments.mode or Base.name]
    if arguments.rules and arguments.rules.lower().endswith(".json"):
        raise RulesError(
            "a variant's file is for Take It Easy!, and Tranquility takes a mode as FILE.py:NAME",
            remedy="play it with hexpipes play",
        )
    if arguments.rules:
        kind = load_named(arguments.rules, _is_mode, "a mode", "a subclass of tranquility.Base")
    settings = {name: getattr(arguments, name) for name in _given(arguments, *_SETTINGS)}
    if isinstance(kind, Mode):
        if settings:
            raise RulesError(
                f"{arguments.rules} has its own settings", remedy="name its class to give others"
            )
        return kind
    if strays := [f"--{name}" for name in settings if name not in fields_dict(kind)]:
        raise RulesError(f"{kind.title} does not take {listed(strays)}")
    if "layout" in settings:
        settings["layout"] = _layout(settings["layout"])
    return kind(**settings)


def _is_mode(value: object) -> bool:
    return issubclass(value if isinstance(value, type) else type(value), Mode)


def _layout(text: str) -> Layout:
    if match := re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text.lower()):
        return Layout.grid(int(match[1]), int(match[2]))
    if re.fullmatch(r"\d{1,9}(,\d{1,9})*", text):
        return Layout.pyramid(map(int, text.split(",")))
    raise RulesError(
        f"{quoted(text)} is not a layout",
        remedy="write a grid as 5x5, or a pyramid's rows as 7,5,3,1",
    )


def _bots(words: list[str], players: tuple[str, ...]) -> frozenset[str]:
    names = names_from(words)
    if names == ["all"] and "all" not in players:
        return frozenset(players)
    if strays := [quoted(name) for name in names if name not in players]:
        raise RulesError(
            f"--bots takes 'all' or some of the players, {listed(map(quoted, players))}, "
            f"not {listed(strays)}"
        )
    return frozenset(names)
