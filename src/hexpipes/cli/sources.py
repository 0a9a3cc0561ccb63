"""Arguments that are a file, ``-`` for standard input, or the text itself."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from hexpipes._common.wording import listed, quoted
from hexpipes.board import Order
from hexpipes.cli.files import read_text
from hexpipes.errors import HexpipesError, NotationError, prefixed
from hexpipes.notation.orders import ORDER_NAMES
from hexpipes.notation.reader import Reader
from hexpipes.notation.tables.roles import HEADERS
from hexpipes.rules import Rules
from hexpipes.scoresheet import Sheet, sorted_into_rounds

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
        help=f"a table's own header for one of {', '.join(HEADERS)}; it may be repeated",
    )
    group.add_argument(
        "--encoding", help="of the files, such as cp1252; by default UTF-8 or UTF-16"
    )


def columns_from(arguments: Namespace) -> dict[str, list[str]]:
    """The headers that ``--column`` gives for each role."""
    columns: dict[str, list[str]] = {}
    for role, header in arguments.column:
        columns.setdefault(role, []).append(header)
    return columns


def reader_for(rules: Rules, arguments: Namespace) -> Reader:
    """The reader that the options describe."""
    return Reader(rules, arguments.order, columns_from(arguments))


def one_game(text: str, rules: Rules, arguments: Namespace) -> Sheet:
    """What a text holds, which must all be of one game. Several boards each have a name."""
    sheet = reader_for(rules, arguments).text(text)
    if not sheet.results:
        raise NotationError("the table has no rows")
    if len(sheet.results) > 1:
        sheet.results = [
            evolve(result, player=result.player or f"board {number}")
            for number, result in enumerate(sheet.results, 1)
        ]
    if len(rounds := sorted_into_rounds(sheet.results, [])) > 1:
        raise NotationError(
            f"this holds {len(rounds):,} games, since it has several labels or a player comes "
            "twice",
            remedy="give one game, or read them all with hexpipes season",
        )
    return sheet


def _column(text: str) -> tuple[str, str]:
    role, _, header = text.partition("=")
    if role not in HEADERS or not header:
        raise ArgumentTypeError(f"give one of {listed(HEADERS)}, then =, then a header")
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
    """What the argument stands for."""
    if os.path.isdir(source):
        raise NotationError(
            f"{source} is a directory", remedy="hexpipes season reads a whole folder"
        )
    if source == "-" or is_file(source):
        with blamed_on(source):
            return read_text(source, encoding)
    if (_HAS_TILE.search(source) or "\n" in source) and not _is_file_name(source):
        return source
    raise NotationError(f"there is no file {quoted(source, 200)}, nor is that a list of tiles")


def _is_file_name(source: str) -> bool:
    return re.search(r"\.[a-zA-Z]{2,4}$|^\S*[a-zA-Z]{3}\d+$", source) is not None


@contextmanager
def blamed_on(name: str | None) -> Iterator[None]:
    """Put a name before the message of any error."""
    try:
        yield
    except HexpipesError as error:
        if name is None:
            raise
        raise prefixed(f"{name}: ", error) from None
