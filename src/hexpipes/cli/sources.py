"""Arguments that are a file, ``-`` for standard input, or the text itself."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from hexpipes._common.blame import blamed
from hexpipes._common.text_files import decoded
from hexpipes._common.wording import listed, quoted
from hexpipes.board import Order
from hexpipes.cli.files import read_data
from hexpipes.cli.terminal import names_from
from hexpipes.errors import NotationError
from hexpipes.notation.orders import ORDER_NAMES
from hexpipes.rules import Rules
from hexpipes.season.reading import Options, Season, season_of_sheet
from hexpipes.season.reading.sheet import ROLES
from hexpipes.season.reading.sources import sheet_of_bytes, sheet_of_text
from hexpipes.season.reading.workbooks import is_workbook

_HAS_TILE = re.compile(r"\d{3}|\d\D{1,3}\d\D{1,3}\d|\.\.\.")
_LONGEST_WORD = len("C3=(9,7,4)s,")


def add_reading_options(parser: ArgumentParser, *, order: bool = True) -> None:
    """Add the options that say how to read a text."""
    parser.set_defaults(order=None)
    group = parser.add_argument_group("reading")
    if order:
        group.add_argument(
            "--order",
            type=_order,
            help=f"how the tiles are listed: {', '.join(ORDER_NAMES)}, or the cells, as A1,B1,...",
        )
    group.add_argument(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="ROLE=HEADER",
        help=f"a table's own header for one of {', '.join(ROLES)}; it may be repeated",
    )
    group.add_argument("--players", nargs="+", metavar="NAME", help="whose results to read")
    group.add_argument(
        "--encoding", help="of the files, such as cp1250 or cp1252; by default UTF-8 or UTF-16"
    )


def options_from(rules: Rules, arguments: Namespace) -> Options:
    """How the options say that a source is to be read."""
    columns: dict[str, list[str]] = {}
    for role, header in arguments.column:
        columns.setdefault(role, []).extend([] if header == "-" else [header])
    players = arguments.players
    if players and len(players) == 1:  # Among several arguments, a comma is part of a name.
        players = names_from(players)
    return Options(rules, arguments.order, columns, players, arguments.encoding)


def one_game(source: str | bytes, rules: Rules, arguments: Namespace) -> Season:
    """What a text or a workbook holds, which must all be of one game."""
    options = options_from(rules, arguments)
    sheet = (
        sheet_of_text(source, options)
        if isinstance(source, str)
        else sheet_of_bytes(source, options)
    )
    for number, entry in enumerate(sheet.entries if sheet and len(sheet.entries) > 1 else (), 1):
        entry.player = entry.player or f"board {number}"
    season = season_of_sheet(sheet, options)
    if not season.rounds:
        raise NotationError("the table has no results")
    if len(season.rounds) > 1:
        raise NotationError(
            f"this holds {len(season.rounds):,} games, since it has several labels or a player "
            "comes twice",
            remedy="give one game, or read them all with hexpipes season",
        )
    return season


def _column(text: str) -> tuple[str, str]:
    role, has_header, header = text.partition("=")
    if role not in ROLES or not has_header:
        raise ArgumentTypeError(f"give one of {listed(ROLES)}, then =, then a header")
    return role, header


def _order(text: str) -> Order:
    words = text.replace(",", " ").split()
    if len(words) > 1:
        return words
    if text not in ORDER_NAMES:
        raise ArgumentTypeError(f"give one of {listed(ORDER_NAMES)}, or a list of cells")
    return text


def is_file(source: str) -> bool:
    """Whether there is something of that name to read."""
    return os.path.exists(source)  # unlike Path.exists, it takes text too long to be a name


def rejoined(sources: list[str]) -> list[str]:
    """The arguments, with tiles that were typed without quotes put together again."""
    are_words = all(
        len(source) <= _LONGEST_WORD and not os.path.isfile(source) and not _is_file_name(source)
        for source in sources
    )
    return [" ".join(sources)] if are_words else sources


def text_of(source: str, encoding: str | None = None) -> str:
    """The text that the argument stands for."""
    content = content_of(source, encoding)
    return content if isinstance(content, str) else decoded(content)


def content_of(source: str, encoding: str | None = None) -> str | bytes:
    """The text that the argument stands for, or the bytes of a workbook."""
    if os.path.isdir(source):
        raise NotationError(
            f"{source} is a directory", remedy="hexpipes season reads a whole folder"
        )
    if source == "-" or is_file(source):
        with blamed(source):
            data = read_data(source)
            return data if is_workbook(data) else decoded(data, encoding)
    if (_HAS_TILE.search(source) or "\n" in source) and not _is_file_name(source):
        return source
    raise NotationError(f"there is no file {quoted(source, 200)}, nor is that a list of tiles")


def _is_file_name(source: str) -> bool:
    return re.search(r"\.[a-zA-Z]{2,4}$|^\S*[a-zA-Z]{3}\d+$", source) is not None
