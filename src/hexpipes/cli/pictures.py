"""``--svg`` and ``--png``."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from hexpipes._common.drawable import Drawable
from hexpipes._common.files import write_bytes
from hexpipes._common.png import require_png
from hexpipes.cli.files import add_replace_option, check_apart, check_output, write_text


def add_picture_options(parser: ArgumentParser, what: str) -> None:
    """Add ``--svg``, ``--png`` and ``--replace``."""
    parser.add_argument("--svg", metavar="FILE", help=f"also draw {what}, to this SVG file")
    parser.add_argument("--png", metavar="FILE", help="or to this PNG file, which suits a chat")
    add_replace_option(parser)


def picture_option(arguments: Namespace) -> str | None:
    """The option that asks for a picture, if one does."""
    return "--svg" if arguments.svg else "--png" if arguments.png else None


def check_pictures(arguments: Namespace, inputs: Sequence[str | os.PathLike[str]]) -> None:
    """Raise, before any work is done, unless the pictures may be written."""
    check_output(arguments.svg, "svg", arguments.replace, inputs)
    check_output(arguments.png, "png", arguments.replace, inputs)
    check_apart(arguments, "svg", "png")
    if arguments.png:
        require_png()


def write_pictures(arguments: Namespace, value: Drawable) -> None:
    """Draw the value to each file that was asked for."""
    if arguments.svg:
        write_text(arguments.svg, value.to_svg())
    if arguments.png:
        write_bytes(arguments.png, value.to_png())
