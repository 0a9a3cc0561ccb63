"""Keeping a game of either kind safe while it is played."""

import os
from typing import Protocol

from attrs import Factory, define

from hexpipes._common.files import checked_path
from hexpipes._common.wording import printable
from hexpipes.cli.files import read_text, write_text
from hexpipes.cli.terminal import ask, errors_printed, message_of, shell_word
from hexpipes.errors import HexpipesError, NotationError


class Savable(Protocol):
    """A game of either kind."""

    def to_json(self) -> str: ...


@define
class Saver:
    """Saves one game, and only over what this process last read or wrote."""

    #: Where the game goes after every move, if anywhere.
    path: str | None
    #: What to pass beside ``--load`` to go on with the game.
    other_options: str = ""
    _saved: Savable | None = None
    _last_seen: dict[str, str] = Factory(dict)

    def load(self, path: str) -> str:
        """The text of a saved game, which may then be saved over."""
        text = read_text(path)
        self._last_seen[os.path.realpath(path)] = text
        return text

    def begin(self, game: Savable) -> None:
        """Save the first position. No move can be lost yet, so a failure simply raises."""
        self._saved = game
        if self.path is not None:
            self._save(game, self.path)

    def autosave(self, game: Savable) -> None:
        """Save after a move. If that fails, ask where to go on saving."""
        while self.path is not None:
            try:
                return self._save(game, self.path)
            except (HexpipesError, OSError) as error:
                print(f"The game was not saved: {message_of(error)}")
            typed = ask("Save to another file from now on (Enter to play on unsaved): ")
            self.path = _as_path(typed) if typed else None
        return None

    def save_as_typed(self, game: Savable, typed: str) -> None:
        """Write the game to a path that no shell has read."""
        path = _as_path(typed) or "game.json"
        self._save(game, path)
        options = printable(f"--load {shell_word(path)}{self.other_options}")
        print(f"Saved to {printable(path)}; go on later with {options}")

    def offer(self, game: Savable) -> None:
        """Before the user leaves with moves that are in no file."""
        while game != self._saved and (typed := ask("Save to (Enter to discard): ")):
            with errors_printed():
                self.save_as_typed(game, typed)

    def _save(self, game: Savable, path: str) -> None:
        real, text = os.path.realpath(checked_path(path)), game.to_json()
        if os.path.exists(real):
            if real not in self._last_seen:
                raise NotationError(
                    f"{path} exists already", remedy="choose another name, or --load it"
                )
            if os.path.isfile(real) and read_text(real) != self._last_seen[real]:
                raise NotationError(
                    f"another program has changed {path}", remedy="choose another name"
                )
        write_text(path, text)
        self._last_seen[real], self._saved = text, game


def _as_path(typed: str) -> str:
    return os.path.expanduser(typed.strip(" '\""))
