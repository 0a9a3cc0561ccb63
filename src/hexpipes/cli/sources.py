"""Arguments that are a file, ``-`` for standard input, or the text itself."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager

from hexpipes._common.wording import listed, quoted
from hexpipes.board import Order
from hexpipes.cli.files import read_text
from hexpipes.errors import HexpipesError, NotationError, prefixed
from hexpipes.notation.orders import ORDER_NAMES

_HAS_TILE = re.compile(r"\d{3}|\d\D{1,3}\d\D{1,3}\d|\.\.\.")
_LONGEST_WORD = len("C3=(9,7,4)s,")


def add_order_option(parser: ArgumentParser) -> None:
    """Add ``--order``."""
    parser.add_argument(
        "--order",
        type=_order,
        help=f"how the tiles are listed: {', '.join(ORDER_NAMES)}, or the cells, as A1,B1,C1,...",
    )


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


def text_of(source: str) -> str:
    """What the argument stands for."""
    if source == "-" or is_file(source):
        return read_text(source)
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
