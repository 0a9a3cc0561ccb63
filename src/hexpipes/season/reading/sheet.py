"""What the readers share: the user's options, a table's rows, and the entries found so far."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

from attrs import Factory, define

from hexpipes._common.checks import at_most
from hexpipes._common.names import folded
from hexpipes._common.wording import listed, printable, quoted
from hexpipes.board import Board, Order
from hexpipes.errors import NotationError
from hexpipes.notation.boards import board_reader
from hexpipes.rules import Rules
from hexpipes.season.reading.vocabulary import is_round, role_of
from hexpipes.season.results import MAX_RESULTS, check_size

#: The roles that ``columns`` may give a header.
ROLES = "game", "player", "board", "total", "cell", "tile"
# These keep the refusal of the largest input within two seconds.
MAX_LINES, MAX_TABLES, MAX_COLUMNS, MAX_FIELDS = 200_000, 20_000, 20_000, 2_000_000

#: A row's number in its source, and its fields.
Row = tuple[int, list[str]]


class Options:
    """How the user wants a source read."""

    def __init__(
        self,
        rules: Rules,
        order: Order | None = None,
        columns: Mapping[str, str | Sequence[str]] | None = None,
        players: Sequence[str] | None = None,
        encoding: str | None = None,
    ) -> None:
        self.boards = board_reader(rules, order)
        self.rules, self.order, self.encoding = rules, order, encoding
        self.columns = _checked(columns)
        #: The role of each header that the user has named, by its folded text.
        self.roles = {folded(text): role for role in self.columns for text in self.columns[role]}
        names = () if players is None else at_most(MAX_RESULTS, players, "players")
        #: The players that the user has named, by their folded names.
        self.players = {folded(str(name)): str(name) for name in names}
        #: The folded headers that some table has had.
        self.seen: set[str] = set()
        #: What a column with some header holds. The user's word comes first, then the board's.
        self.role_of = lru_cache(maxsize=4096)(self._role_of)

    def _role_of(self, header: str) -> str | None:
        key = folded(header)
        if key in self.roles or key in self.players:
            return self.roles.get(key, "person")
        if key in self.rules.shape:
            return "cells"
        return "letters" if key.upper() in self.boards.letters else role_of(header)

    def naming(self, **headers: str | Sequence[str]) -> str:
        """The argument and the options that give those roles these headers, beside the user's."""
        columns = {**self.columns, **{role: _as_list(own) for role, own in headers.items()}}
        words = (
            f"--column {_as_argument(f'{role}={header}')}"
            for role, own in columns.items()
            for header in own or ["-"]
        )
        short = {role: own[0] if len(own) == 1 else own for role, own in columns.items()}
        return f"columns={_as_python(short)} ({' '.join(words)})"


def naming_players(names: Sequence[str]) -> str:
    """The argument and the option that name those players."""
    return f"players={_as_python([*names])} (--players {' '.join(map(_as_argument, names))})"


def _as_python(value: object) -> str:
    return printable(json.dumps(value, ensure_ascii=False))


def _as_argument(text: str) -> str:
    return text if text.replace("=", "").replace("-", "").isalnum() else _as_python(text)


def _as_list(headers: object) -> list[str]:
    return [*map(str, headers)] if isinstance(headers, list | tuple) else [str(headers)]


def _checked(columns: Mapping[str, str | Sequence[str]] | None) -> dict[str, list[str]]:
    if not isinstance(columns, Mapping | None):
        raise NotationError(f"columns must be a dict of roles to headers, not {quoted(columns)}")
    named = {}
    for role, headers in (columns or {}).items():
        if role not in ROLES:
            remedy = f"the roles are {listed(ROLES)}"
            raise NotationError(f"there is no role {quoted(role)}", remedy=remedy)
        named[role] = _as_list(headers)
    every = [folded(header) for headers in named.values() for header in headers]
    if len(set(every)) < len(every):
        raise NotationError("columns gives one header two roles")
    return named


@define
class Entry:
    """What a source says of one player's part in one game. Boards are read last, being slow."""

    where: str
    #: This and the player are empty where the source gives none.
    label: str
    player: str
    #: A board's text, the words for its places, or the board itself.
    board: str | dict[int, str] | Board = ""
    total: str = ""
    #: Entries share a game only within a section.
    section: int = 0
    #: Where the source gives each game a row or a column, which one this is.
    game: tuple[int, int] | None = None
    #: The line on which a board of plain text begins.
    line: int | None = None
    #: Whether its label, or else its name, stands on its own row.
    is_labelled: bool = True
    #: Its own rules, if the library wrote it. It is then read exactly.
    rules: Rules | None = None


@define
class Sheet:
    """All that one file or text holds."""

    entries: list[Entry] = Factory(list)
    #: A sentence on each thing that was left out.
    notes: list[str] = Factory(list)
    #: The rules of the scorebook that wrote it, if one did.
    book_rules: Rules | None = None
    is_saved_game: bool = False

    def add(self, entry: Entry) -> None:
        """Take one more entry, within the limit."""
        self.entries.append(entry)
        check_size(len(self.entries))

    def leave_out(self, where: str, text: str) -> None:
        """Note that something with numbers in it does not count."""
        self.notes.append(f"{where[:1].upper()}{where[1:]} ({quoted(text)}) was left out.")


def check_limit(count: int, limit: int, what: str) -> None:
    """Raise if there are too many."""
    if count > limit:
        raise NotationError(f"too many {what}: the limit is {limit:,}")


@define
class Headings:
    """The date and the round that hold for what stands below them."""

    date: str = ""
    round: str = ""

    def take(self, heading: str) -> None:
        """A new date ends the round, and a new round keeps the date."""
        self.date, self.round = (self.date, heading) if is_round(heading) else (heading, "")

    def __str__(self) -> str:
        return joined(self.date, self.round)


def joined(*parts: str) -> str:
    """One label from its parts."""
    return ", ".join(filter(None, parts))
