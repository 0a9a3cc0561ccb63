"""Prompts, messages and options that several subcommands share."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from hexpipes._common.wording import printable
from hexpipes.errors import HexpipesError


@contextmanager
def errors_printed() -> Iterator[None]:
    """Show a slip's message, and go on."""
    try:
        yield
    except (HexpipesError, OSError) as error:
        print(message_of(error))


def message_of(error: Exception) -> str:
    """An error as one line that is safe to print."""
    return printable(
        f"{error.filename}: {error.strerror}"
        if isinstance(error, OSError) and error.filename
        else str(error)
    )


def ask(prompt: str) -> str | None:
    """A line from the keyboard, or ``None`` if the user quits or the input ends."""
    try:
        answer = input(prompt).strip()
    except EOFError:
        print()
        return None
    return None if answer.lower() in {"q", "quit", "exit"} else answer


def clear_screen() -> None:
    """Erase a terminal's screen and its scrollback."""
    if not sys.stdout.isatty():
        return
    if sys.platform == "win32":  # its classic console takes no escape codes
        sys.stdout.flush()
        os.system("cls")
    else:
        print("\x1b[H\x1b[2J\x1b[3J", end="")


def shell_word(word: str) -> str:
    """The word as it must be typed in this system's shell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    # Only double quotes are understood by both cmd.exe and PowerShell.
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else '"' + word.replace('"', '""') + '"'


def names_from(words: list[str]) -> list[str]:
    """An option's names, whether spaces or commas part them."""
    return [name.strip() for word in words for name in word.split(",") if name.strip()]


def players_from(words: list[str]) -> int | list[str]:
    """The value of a ``--players`` option: a count, or names."""
    names = names_from(words)
    is_count = len(names) == 1 and names[0].isdecimal() and len(names[0]) < 10
    return int(names[0]) if is_count else names
