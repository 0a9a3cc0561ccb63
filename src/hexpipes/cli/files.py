"""Reading and writing files."""

import errno
import json
import os
import shutil
import stat
import sys
from pathlib import Path

from hexpipes._common.envelope import MAX_SAVED_LENGTH
from hexpipes._common.wording import quoted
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
    if checked_path(path).exists() and not os.path.isfile(path):  # such as /dev/stdout
        Path(path).write_text(text, encoding="utf-8")
        return
    target = Path(path).resolve()
    draft = target.with_name(f".hexpipes.{os.getpid()}")
    try:
        # Replacing a file needs only its folder's permission, so ask for its own.
        if target.exists() and not (
            target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)
        ):
            raise OSError(errno.EACCES, "The file is write-protected")
        draft.write_text(text, encoding="utf-8")
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def checked_path(name: str) -> Path:
    """The name as a path, if a file could have it."""
    if "\0" in name:
        raise NotationError(f"{quoted(name)} cannot be a file's name, since it has a NUL in it")
    return Path(name)


def check_svg_path(path: str | None) -> None:
    """Catch ``--svg red.txt blue.txt``, which would lose a board."""
    if path and os.path.isfile(path) and not path.lower().endswith(".svg"):
        raise NotationError(f"--svg would overwrite {path}; give it a name ending in .svg")
