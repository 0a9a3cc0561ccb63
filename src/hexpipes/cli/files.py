"""Reading and writing files."""

import os
import sys
from collections.abc import Iterable

from hexpipes._common.files import checked_path, write_bytes
from hexpipes.errors import NotationError
from hexpipes.notation.text_files import read_file, read_stream


def read_text(source: str, encoding: str | None = None) -> str:
    """The text of a file, or of standard input for ``-``."""
    return read_stream(sys.stdin.buffer, encoding) if source == "-" else read_file(source, encoding)


def write_text(path: str, text: str) -> None:
    """Write a file as UTF-8. If that fails, what the file held before is still there."""
    write_bytes(path, text.encode())


def check_output_path(path: str | None, ending: str = "svg") -> None:
    """Catch a missing folder early, and ``--svg red.txt blue.txt``, which would lose a board."""
    if path and os.path.isfile(path) and not path.lower().endswith(f".{ending}"):
        raise NotationError(
            f"--{ending} would overwrite {path}", remedy=f"give it a name ending in .{ending}"
        )
    if path and not checked_path(path).parent.is_dir():
        raise NotationError(f"there is no folder for {path}")


def check_is_no_input(path: str | None, inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Raise if writing the file would replace one that is read, under whatever name."""
    if path and os.path.isfile(path):
        for source in inputs:
            if os.path.isfile(source) and os.path.samefile(source, path):
                raise NotationError(
                    f"writing {path} would overwrite an input",
                    remedy="give it another name, outside any folder that is read",
                )
