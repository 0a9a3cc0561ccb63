"""Naming a table's columns, and choosing its layout from those roles alone."""

import re
from collections import defaultdict
from enum import Enum, auto

from attrs import Factory, define

from hexpipes._common.names import folded
from hexpipes.errors import NotationError
from hexpipes.season.own_csv import HEADER
from hexpipes.season.reading.fields import is_blank
from hexpipes.season.reading.sheet import MAX_COLUMNS, Options, Row, check_limit
from hexpipes.season.reading.vocabulary import AXES, LABELS


class TableLayout(Enum):
    """What one row of a table is."""

    #: One result, as a scorebook writes it.
    EXPORT = auto()
    RESULT = auto()
    TILE = auto()
    #: One cell, with each player's tile on it.
    CELL = auto()
    #: One game, with a column for each player.
    GAME = auto()
    #: One game, with a name and a result for each seat.
    SEATS = auto()
    #: One player, with a column for each game.
    PLAYER = auto()


class Header:
    """The columns of a table, by their roles."""

    def __init__(self, texts: list[str], options: Options) -> None:
        check_limit(len(texts), MAX_COLUMNS, "columns")
        self.texts, self.keys, self._options = texts, [*map(folded, texts)], options
        # A role that the user has given to one column, or to none, is no other column's.
        settled = {options.roles[key] for key in self.keys if key in options.roles}
        settled |= {role for role, headers in options.columns.items() if not headers}
        self._columns: defaultdict[str | None, list[int]] = defaultdict(list)
        for column, key in enumerate(self.keys):
            role = options.role_of(texts[column])
            kind = "game" if role in LABELS else "total" if role == "sum" else role
            is_overruled = kind in settled and key not in options.roles
            self._columns["aside" if is_overruled else role].append(column)
        self.labels, self.names = self._labels(), self.having("player")
        self.totals, self.boards = self.having("total", "sum"), self.having("board")
        numbered = [column for column in self.names if re.search(r"\d", texts[column])]
        others = self.having(None, "unsure", "occasion", "cells", "letters")
        if self.having("cell"):  # Tiles have no sum, so here Total is a name.
            others += self.totals
        #: The columns that may each be a player's.
        self.people = self.having("person") if options.players else sorted(others + numbered)
        self.layout = self._layout() or self._layout_beside_corner()

    def having(self, *roles: str | None) -> list[int]:
        """The columns that have one of those roles, from the left."""
        return sorted(column for role in roles for column in self._columns[role])

    def of(self, columns: list[int]) -> list[str]:
        """Those columns' headers."""
        return [self.texts[column] for column in columns]

    @property
    def games(self) -> list[int]:
        """The columns that may each be a game's."""
        totals = self.having("total")
        are_numbered = all(re.search(r"\d", self.texts[column]) for column in totals)
        are_games = len(totals) > 1 and (are_numbered or "total" in self._options.columns)
        return totals if are_games else self.having("occasion")

    @property
    def board_parts(self) -> list[int]:
        """The columns for a board's cells, or for its columns, if it is spread over those."""
        cells, letters = self.having("cells"), self.having("letters")
        if len(cells) > 1 or (cells and (self.names or self.labels) and not self.having(None)):
            return cells
        # Without a name or a label, letters stand above one board that runs down the sheet.
        is_whole = len(letters) == len(self._options.boards.letters)
        return letters if is_whole and (self.names or self.labels) else []

    def _labels(self) -> list[int]:
        named = [folded(text) for text in self._options.columns.get("game", ())]
        if own := [self.keys.index(key) for key in named if key in self.keys]:
            return own
        # Beside a date, the week tells nothing more.
        roles = [role for role in LABELS if role != "week" or not self.having("date")]
        return [column for role in roles for column in self.having(role)]

    def _layout(self) -> TableLayout | None:
        names, scores, people = self.names, self.having("total"), self.people
        if set(HEADER) <= set(self.keys):
            return TableLayout.EXPORT
        if self.having("cell"):
            has_tile = self.having("tile") or all(map(self.having, AXES))
            return TableLayout.TILE if has_tile else TableLayout.CELL if people else None
        if self.having("person"):
            return TableLayout.GAME
        if len(names) > 1 and len(names) in map(len, (scores, self.totals, self.boards)):
            return TableLayout.SEATS
        if self.board_parts or self.boards:
            return TableLayout.RESULT
        if (
            len(names) == 1
            and self.games
            and not (self.labels and self.games != scores and self.totals)
        ):
            return TableLayout.PLAYER
        if scores or (self.totals and (names or len(people) < 2)):
            return TableLayout.RESULT
        is_title = len(people) == 1 and people == self.having("occasion")  # "Date,5 Jan" is one.
        has_players = people and set(names) <= set(people) and not is_title
        return TableLayout.GAME if self.labels and has_players else None

    def _layout_beside_corner(self) -> TableLayout | None:
        """A blank corner stands above the games' labels, or beside games above the names."""
        people = self.people
        if len(people) < 2 or self.labels or self.names or self.having("cell"):
            return None
        corner = [column for column in self.having("index") if column < people[0]][-1:]
        # Numbers or letters alone stand above one board that a data frame has written.
        is_frame = all(self.texts[column].isdecimal() for column in people)
        if not corner or is_frame or people == self.having("letters"):
            return None
        if people == self.having("occasion"):
            self.names = corner
            return TableLayout.PLAYER
        self.labels = corner
        return TableLayout.GAME


@define
class HeadedTable:
    """A header, and the rows below it. Each row has a field for each header."""

    header: Header
    #: What the rows' numbers count, such as ``line`` or ``record``, and the header's own number.
    unit: str
    number: int
    rows: list[Row] = Factory(list)
    #: The dates and rounds that stand above it, and any other heading.
    label: str = ""
    title: str = ""
    #: Tables share games only within a section.
    section: int = 0

    def column(self, column: int) -> list[str]:
        """The fields of one column that are not blank."""
        return [row[column] for _, row in self.rows if not is_blank(row[column])]

    def refusal(self, problem: str, remedy: str = "") -> NotationError:
        """An error about the header."""
        where = f"{self.unit} {self.number}: " if self.number else ""
        return NotationError(where + problem, remedy=remedy)
