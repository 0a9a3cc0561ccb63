"""Reading and writing files."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from hexpipes._common.files import checked_path, write_bytes
from hexpipes._common.png import OWN_MARK
from hexpipes._common.text_files import decoded, read_bytes, read_stream
from hexpipes.errors import NotationError

#: How each kind of file begins if hexpipes wrote it.
_OWN_STARTS = {
    "svg": r'<svg xmlns="[^>]*" style="max-width:100%;block-size:auto" font-family=',
    "html": r'<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" [^>]*>'
    r'<meta name="color-scheme" content="light dark"><title>',
    "png": f"(?s).*?{OWN_MARK.decode()}",
    "csv": "game,player,total,board,written_total",
}
_FORMATS = {*_OWN_STARTS, "py", "jpg", "jpeg", "gif", "webp", "pdf", "json", "xls", "xlsx", "ods"}


def read_data(source: str) -> bytes:
    """What a file holds, or standard input for ``-``."""
    return read_stream(sys.stdin.buffer) if source == "-" else read_bytes(source)


def read_text(source: str, encoding: str | None = None) -> str:
    """The text of a file, or of standard input for ``-``."""
    return decoded(read_data(source), encoding)


def write_text(path: str, text: str) -> None:
    """Write a file as UTF-8. If that fails, what the file held before is still there."""
    write_bytes(path, text.encode())


def add_replace_option(parser: ArgumentParser) -> None:
    """Add the option that `check_output` speaks of."""
    parser.add_argument(
        "--replace", action="store_true", help="write over a file that hexpipes did not write"
    )


def is_own(path: str, kind: str) -> bool:
    """Whether there is a file of that kind which begins as hexpipes writes it."""
    if not os.path.isfile(path):
        return False
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return re.match(_OWN_STARTS[kind], file.read(1000)) is not None


def check_output(
    path: str | None,
    kind: str,
    may_replace: bool,
    inputs: Iterable[str | os.PathLike[str]] = (),
    writer: str = "",
) -> None:
    """Raise, before any work is done, unless the ``writer``, or ``--kind``, may write that file."""
    if not path:
        return
    writer = writer or f"--{kind}"
    file = checked_path(path)
    if not file.parent.is_dir():
        raise NotationError(f"there is no folder for {path}")
    if file.suffix[1:].lower() in _FORMATS - {kind}:
        verb = "overwrite" if file.exists() else "write"
        problem = f"{writer} would {verb} {path} with {kind.upper()}, another kind of file"
        raise NotationError(problem, remedy=f"give it a name ending in .{kind}")
    if os.path.isfile(path):
        if any(os.path.isfile(source) and os.path.samefile(source, path) for source in inputs):
            remedy = "give it another name, outside any folder that is read"
            raise NotationError(f"writing {path} would overwrite an input", remedy=remedy)
        if file.stat().st_size and not (may_replace or is_own(path, kind)):
            problem = f"{writer} would overwrite {path}, which it did not write"
            raise NotationError(problem, remedy="give it another name, or pass --replace")


def check_apart(arguments: Namespace, *options: str) -> None:
    """Raise if two of those options would write the same file."""
    writers: dict[str, str] = {}
    for option in options:
        if path := getattr(arguments, option):
            first = writers.setdefault(os.path.realpath(path), option)
            if first != option:
                raise NotationError(f"--{first} and --{option} need a file each")
