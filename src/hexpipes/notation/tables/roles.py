"""Telling from a table's header what each column holds."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import Factory, define

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.labels import CELL_NAME
from hexpipes.notation.tables.table import Row
from hexpipes.scorebook import ColumnNames
from hexpipes.scoresheet import folded

#: The headers that each role is known by. Those of a game make its label in this order.
HEADERS = {
    "game": ("date", "game", "round"),
    "player": ("player", "name"),
    "board": ("board",),
    "total": ("total", "score"),
    "cell": ("cell",),
    "tile": ("tile",),
}
#: Two more columns, which a scorebook writes.
WRITTEN_TOTAL, SAVED_RULES = "written_total", "saved_rules"
#: A header such as ``Game no.`` or ``Match date`` labels games too. Labels join in this order.
GAME_WORDS = "date", "week", "match", "game", "round"
_NUMBERING_WORDS = "no", "nr", "number", "id"
_WORD = re.compile(r"[^\W_]+")


@define
class Roles:
    """Which column of a table holds what."""

    header: Row
    game: list[int] = Factory(list)
    player: int | None = None
    board: int | None = None
    total: int | None = None
    cell: int | None = None
    tile: int | None = None
    written_total: int | None = None
    saved_rules: int | None = None
    #: The columns that are named after cells.
    cells: dict[int, Cell] = Factory(dict)
    #: Those that are named after the board's columns, and each hold one of them.
    letters: dict[int, str] = Factory(dict)
    #: The headers of all the other columns that have one.
    others: dict[int, str] = Factory(dict)
    #: Those of the others that have since been read, or told of.
    settled: set[int] = Factory(set)
    #: Whether the user has said which columns label the games.
    is_game_named: bool = False


class Vocabulary:
    """The headers that have a meaning, with any that the user has named."""

    def __init__(self, columns: ColumnNames | None, shape: Shape) -> None:
        self.shape = shape
        self._named = _checked(columns)
        known = {header: role for role, headers in HEADERS.items() for header in headers}
        known |= {WRITTEN_TOTAL: WRITTEN_TOTAL, SAVED_RULES: SAVED_RULES}
        self._roles = known | {folded(h): role for role, own in self._named.items() for h in own}
        #: The user's headers that no table has had yet.
        self.unseen = {folded(header): header for own in self._named.values() for header in own}

    def role(self, header: str) -> str | None:
        """What a column with that header holds; ``"cells"`` if it is a cell's name."""
        key = _key(header)
        role = self._roles.get(folded(header)) or self._roles.get(key)
        if role is None and key in self.shape:
            return "cells"
        return role or ("game" if _game_word(header) else None)

    def roles(self, header: Row) -> Roles:
        """The role of each column, unless two of them claim one."""
        by_role: defaultdict[str | None, list[int]] = defaultdict(list)
        for column, text in header.fields.items():
            by_role[self.role(text)].append(column)
            self.unseen.pop(folded(text), None)

        def only(role: str) -> int | None:
            columns = self._chosen(role, by_role[role], header)
            if len(columns) > 1:
                headers = listed(quoted(header.text(column)) for column in columns)
                raise in_doubt(header, role, f"{headers} could each hold the {role}")
            return columns[0] if columns else None

        return Roles(
            header,
            game=self._chosen("game", by_role["game"], header),
            player=only("player"),
            board=only("board"),
            total=only("total"),
            cell=only("cell"),
            tile=only("tile"),
            written_total=only(WRITTEN_TOTAL),
            saved_rules=only(SAVED_RULES),
            cells={n: self.shape.cell(_key(header.text(n))) for n in by_role["cells"]},
            others={n: header.text(n) for n in by_role[None]},
            is_game_named="game" in self._named,
        )

    def _chosen(self, role: str, columns: list[int], header: Row) -> list[int]:
        """Of the columns that could have the role, those that the user named, or else all."""
        named = [folded(text) for text in self._named.get(role, ())]
        own = [column for column in columns if folded(header.text(column)) in named]
        if own:
            return sorted(own, key=lambda column: named.index(folded(header.text(column))))
        if named and not columns:
            missing = listed(map(quoted, self._named[role]))
            raise in_doubt(header, role, f"no column is headed {missing}")
        if role == "game":
            words = {column: _game_word(header.text(column)) for column in columns}
            if "date" in words.values():  # then the week tells nothing more
                columns = [column for column in columns if words[column] != "week"]
            return sorted(columns, key=lambda column: GAME_WORDS.index(words[column]))
        usual = HEADERS.get(role, (role,))
        return sorted(columns, key=lambda column: usual.index(_key(header.text(column))))


def words_of(text: str) -> list[str]:
    """The words and numbers of a header or a label, without their case."""
    return _WORD.findall(folded(text))


def _game_word(header: str) -> str:
    """What ``Game #`` or ``Game date`` labels games by. ``Game notes`` labels none."""
    words = set(words_of(header)).difference(_NUMBERING_WORDS)
    return min(words, key=GAME_WORDS.index) if words and words.issubset(GAME_WORDS) else ""


def in_doubt(header: Row, role: str, problem: str) -> NotationError:
    """The error for a table in which it is not clear which column has a role."""
    where = f"{header.where}: " if header.where else ""
    headers = listed(map(quoted, header.fields.values()), 30)
    return NotationError(
        f"{where}{problem}. The headers are {headers}. Head one column {role!r}, or name it with "
        f'columns={{"{role}": "HEADER"}} (--column {role}=HEADER); the roles are {listed(HEADERS)}'
    )


def check_cells(roles: Roles, shape: Shape, needed: Sequence[Cell]) -> None:
    """Raise unless a header of cell names names each cell once, and leaves no doubt of the rest."""
    where = f"{roles.header.where}: " if roles.header.where else ""
    seen: set[Cell] = set()
    for cell in roles.cells.values():
        if cell in seen:
            raise NotationError(f"{where}the header names {shape.name(cell)} twice")
        seen.add(cell)
    missing = [shape.name(cell) for cell in needed if cell not in seen]
    for text in roles.others.values():
        if missing or CELL_NAME.fullmatch(text):
            lack = f", and there is no column for {listed(missing, 6)}" if missing else ""
            raise NotationError(f"{where}{quoted(text)} is not a cell of this board{lack}")


def _key(header: str) -> str:
    """A header without its case, and without a form's or Markdown's marks around it."""
    return folded(header).strip(" *`:\ufeff")


def _checked(columns: ColumnNames | None) -> dict[str, list[str]]:
    if not isinstance(columns, Mapping | None):
        raise NotationError(f"columns must be a dict of roles to headers, not {quoted(columns)}")
    named = {}
    for role, headers in (columns or {}).items():
        if role not in HEADERS:
            raise NotationError(f"there is no role {quoted(role)}; the roles are {listed(HEADERS)}")
        is_several = isinstance(headers, Sequence) and not isinstance(headers, str)
        named[role] = [*map(str, headers)] if is_several else [str(headers)]
    every = [folded(header) for headers in named.values() for header in headers]
    if len(set(every)) < len(every):
        raise NotationError("columns gives one header two roles")
    return named
