"""Files, prompts and options that several subcommands share."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from attrs import Factory, define

from hexpipes._common.envelope import MAX_SAVED_LENGTH
from hexpipes._common.wording import printable
from hexpipes.errors import HexpipesError, NotationError


class Savable(Protocol):
    """A game of either kind."""

    def to_json(self) -> str: ...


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


@define
class Saver:
    """Saves one game, over no file but those that it was loaded from or saved to."""

    #: What the latest file holds, or the game at its start.
    saved: Savable
    _own_files: set[str] = Factory(set)

    def claim(self, path: str | None) -> None:
        """Note a file that holds this game."""
        if path is not None:
            self._own_files.add(os.path.realpath(path))

    def save(self, game: Savable, path: str | None) -> None:
        """Write the game, if there is a path."""
        if path is None:
            return
        if os.path.exists(path) and os.path.realpath(path) not in self._own_files:
            raise NotationError(f"{path} exists already; choose another name, or --load it")
        write_text(path, game.to_json())
        self.claim(path)
        self.saved = game

    def save_as_typed(self, game: Savable, typed: str) -> None:
        """Write the game to a path that no shell has read."""
        path = os.path.expanduser(typed.strip(" '\"")) or "game.json"
        self.save(game, path)
        print(f"Saved to {printable(path)}; go on later with --load.")

    def offer(self, game: Savable) -> None:
        """Before the user leaves with moves that are in no file."""
        while game != self.saved and (typed := ask("Save to (Enter to discard): ")):
            with errors_printed():
                self.save_as_typed(game, typed)


@contextmanager
def errors_printed() -> Iterator[None]:
    """Show a slip's message, and go on."""
    try:
        yield
    except (HexpipesError, OSError) as error:
        print(printable(str(error)))


def ask(prompt: str) -> str | None:
    """A line from the keyboard, or ``None`` if the user quits or the input ends."""
    try:
        answer = input(prompt).strip()
    except EOFError:
        print()
        return None
    return None if answer.lower() in {"q", "quit", "exit"} else answer


def names_from(words: list[str]) -> list[str]:
    """An option's names, whether spaces or commas part them."""
    return [name.strip() for word in words for name in word.split(",") if name.strip()]


def players_from(words: list[str]) -> int | list[str]:
    """The value of a ``--players`` option: a count, or names."""
    names = names_from(words)
    is_count = len(names) == 1 and names[0].isdecimal() and len(names[0]) < 10
    return int(names[0]) if is_count else names
