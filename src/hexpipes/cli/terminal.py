"""Files, prompts and options that several subcommands share."""

import json
import os
import shutil
import sys
from pathlib import Path

from hexpipes._saved import MAX_SAVED_LENGTH
from hexpipes.errors import NotationError


def read_text(source: str) -> str:
    """The text of a file, or of standard input for ``-``."""
    if source == "-":
        data = sys.stdin.buffer.read(MAX_SAVED_LENGTH + 1)
    else:
        with Path(source).open("rb") as file:
            data = file.read(MAX_SAVED_LENGTH + 1)
    if len(data) > MAX_SAVED_LENGTH:
        raise NotationError(f"the file is longer than the limit of {MAX_SAVED_LENGTH:,} bytes")
    return data.decode(json.detect_encoding(data), errors="replace")


def write_text(path: str, text: str) -> None:
    """Write a file as UTF-8. If that fails, what the file held before is still there."""
    if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/stdout
        Path(path).write_text(text, encoding="utf-8")
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_text(text, encoding="utf-8")
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        draft.unlink(missing_ok=True)


def ask(prompt: str) -> str | None:
    """A line from the keyboard, or ``None`` if the user quits or the input ends."""
    try:
        answer = input(prompt).strip()
    except EOFError:
        print()
        return None
    return None if answer.lower() in {"q", "quit", "exit"} else answer


def players_from(words: list[str]) -> int | list[str]:
    """The value of a ``--players`` option: a count, or names."""
    names = [name.strip() for word in words for name in word.split(",") if name.strip()]
    is_count = len(names) == 1 and names[0].isdecimal() and len(names[0]) < 10
    return int(names[0]) if is_count else names
