"""Score a board or a saved game, or rank the boards of one table."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import evolve

from hexpipes._common.blame import blamed
from hexpipes._common.dealing import player_names
from hexpipes._common.wording import printable, quoted
from hexpipes.cli.options import add_variant_options, rules_from, saved_game
from hexpipes.cli.pictures import add_picture_options, check_pictures, write_pictures
from hexpipes.cli.sources import (
    add_reading_options,
    content_of,
    is_file,
    one_game,
    rejoined,
)
from hexpipes.errors import NotationError
from hexpipes.results import Score, Standings
from hexpipes.saved.games import is_saved
from hexpipes.season.results import Result, scored


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "boards",
        nargs="+",
        metavar="BOARD",
        help='a file, - for standard input, or a board in quotes: "573 578 524 / 978 ..."',
    )
    add_reading_options(parser)
    add_output_options(parser)
    add_variant_options(parser)


def add_output_options(parser: ArgumentParser) -> None:
    """Add ``--json``, and the options for pictures."""
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_picture_options(parser, "the result")


def run(arguments: Namespace) -> None:
    check_pictures(arguments, arguments.boards)
    standings = _standings(rejoined(arguments.boards), arguments)
    result = standings if len(standings) > 1 else next(iter(standings.values()))
    # A lone score has no place for these.
    notes = () if result is standings else standings.notes
    write_pictures(arguments, result)
    if arguments.json:
        data = result.to_dict()
        data["notes"] += notes
        print(json.dumps(data))
    else:
        print(report(result), *notes, sep="\n")


def _standings(sources: list[str], arguments: Namespace) -> Standings:
    rules = rules_from(arguments)
    results: dict[str, Result] = {}
    remarks: list[str] = []
    for name, source in zip(_names(sources), sources, strict=True):
        text = content_of(source, arguments.encoding)
        with blamed(source if is_file(source) else name if len(sources) > 1 else ""):
            if isinstance(text, str) and is_saved(text):
                if len(sources) > 1:
                    raise NotationError(
                        "a saved game is a whole table", remedy="score it on its own"
                    )
                return saved_game(text, arguments).scores()
            _, ((_, own),), notes = one_game(text, rules, arguments)
            remarks += notes
            for result in own:
                # Files are often titled alike, so a title names a board only beside others.
                is_own = len(own) > 1 or source.startswith(f"{result.player}:")
                player = result.player if is_own else name
                if player in results:
                    raise NotationError(f"two boards are named {quoted(player)}")
                results[player] = result._replace(player=player)
    player_names(results)
    standings = scored(list(results.values()))
    return evolve(standings, notes=(*standings.notes, *remarks))


def report(result: Score | Standings) -> str:
    """Each board drawn and explained, then the ranking if there are several."""
    if isinstance(result, Score):
        return f"{result.board.to_text()}\n\n{result}" if result.board else str(result)
    scores = [f"{printable(name)}\n{report(score)}" for name, score in result.items()]
    return "\n\n".join([*scores, f"Standings\n{result}"])


def _names(sources: list[str]) -> list[str]:
    """A file's name without its ending where that is enough, and otherwise more."""
    for shorten in (lambda path: Path(path).stem, str):
        names = [
            shorten(source) if is_file(source) else f"board {number}"
            for number, source in enumerate(sources, 1)
        ]
        if len(set(names)) == len(names):
            return names
    return [f"{name} ({number})" for number, name in enumerate(names, 1)]
