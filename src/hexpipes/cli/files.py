"""Reading and writing files."""

import json
import os
import sys

from hexpipes._common.envelope import MAX_SAVED_LENGTH
from hexpipes._common.files import checked_path, write_bytes
from hexpipes.errors import NotationError


def read_text(source: str) -> str:
    """The text of a file, or of standard input for ``-``."""
    if source == "-":
        data = sys.stdin.buffer.read(MAX_SAVED_LENGTH + 1)
    else:
        with checked_path(source).open("rb") as file:
            data = file.read(MAX_SAVED_LENGTH + 1)
    if len(data) > MAX_SAVED_LENGTH:
        raise NotationError(f"the file is longer than the limit of {MAX_SAVED_LENGTH:,} bytes")
    return data.decode(json.detect_encoding(data), errors="replace")


def write_text(path: str, text: str) -> None:
    """Write a file as UTF-8. If that fails, what the file held before is still there."""
    write_bytes(path, text.encode())


def check_output_path(path: str | None, ending: str = "svg") -> None:
    """Catch a missing folder early, and ``--svg red.txt blue.txt``, which would lose a board."""
    if path and os.path.isfile(path) and not path.lower().endswith(f".{ending}"):
        raise NotationError(
            f"--{ending} would overwrite {path}; give it a name ending in .{ending}"
        )
    if path and not checked_path(path).parent.is_dir():
        raise NotationError(f"there is no folder for {path}")
