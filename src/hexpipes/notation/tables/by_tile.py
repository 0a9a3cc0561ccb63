"""Tables with a row for each cell: with one tile in it, or with a column for each player."""

from collections.abc import Iterator

from attrs import Factory, define, evolve

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell
from hexpipes.notation.boards import BoardReader
from hexpipes.notation.fields import is_blank, total_of
from hexpipes.notation.tables.roles import HEADERS, Roles
from hexpipes.notation.tables.rows import labelled_rows, name_in, tile_in
from hexpipes.notation.tables.summaries import is_summary, leave_out_summary
from hexpipes.notation.tables.table import Row, Table
from hexpipes.scoresheet import Result, Sheet, blamed, check_names, check_size, folded
from hexpipes.scoring.award import Points
from hexpipes.tiles import Tile


@define
class _Draft:
    """A board whose rows are still coming."""

    where: str
    label: str
    player: str
    tiles: dict[Cell, Tile | None] = Factory(dict)
    written: Points | None = None


class _Drafts:
    """Gathers each player's rows of each game into a board."""

    def __init__(self, reader: BoardReader) -> None:
        self._reader = reader
        self._all: list[_Draft] = []
        self._latest: dict[tuple[str, str], _Draft] = {}

    def take(self, row: Row, label: str, player: str, cell_name: str, text: str) -> None:
        """Note one tile, or the total where that is what the row has for a cell."""
        key = folded(label), folded(player)
        draft = self._latest.get(key) or self._begin(key, _Draft(row.where, label, player))
        if cell_name.lower() in HEADERS["total"]:
            self.take_total(label, player, text)
            return
        if not cell_name:
            raise NotationError(f"{quoted(text)} has no cell")
        shape = self._reader.rules.shape
        cell = shape.cell(cell_name)
        if cell in draft.tiles:
            if len(draft.tiles) < self._reader.rules.turns:
                raise NotationError(
                    f"{shape.name(cell)} is named twice for the board that begins on "
                    f"{draft.where}; give each cell once, and each game a label of its own"
                )
            draft = self._begin(key, _Draft(row.where, label, player))
        draft.tiles[cell] = tile_in(text, cell, self._reader)

    def take_total(self, label: str, player: str, text: str) -> None:
        """Note the total that is written for the player's latest board."""
        if not is_blank(text):
            draft, total = self._latest[folded(label), folded(player)], total_of(text)
            if draft.written not in (None, total):
                raise NotationError(f"the total is both {draft.written} and {quoted(text)}")
            draft.written = total

    def results(self, skips_empty: bool) -> Iterator[Result]:
        """The boards, in the order in which they began."""
        for draft in self._all:
            has_tiles = any(draft.tiles.values())
            if skips_empty and not has_tiles and draft.written is None:
                continue
            with blamed(draft.where, draft.player):
                board, moves = self._reader.named(draft.tiles)
            is_total_alone = not has_tiles and draft.written is not None
            result = Result(draft.where, draft.label, draft.player, self._reader.rules)
            yield evolve(
                result, board=None if is_total_alone else board, written=draft.written, moves=moves
            )

    def _begin(self, key: tuple[str, str], draft: _Draft) -> _Draft:
        self._latest[key] = draft
        self._all.append(draft)
        check_size(len(self._all))
        check_names("", draft.player)
        return draft


def read_by_tile(
    table: Table, roles: Roles, tile_columns: list[int], reader: BoardReader, sheet: Sheet
) -> None:
    """Add the boards of a table whose rows have a cell, and a tile in one column or in several."""
    drafts, player = _Drafts(reader), ""
    needed = [column for column in (roles.cell, roles.player) if column is not None]
    for label, row in labelled_rows(table, roles, needed):
        if not row.text(roles.cell) and is_summary(next(iter(row.fields.values()), "")):
            leave_out_summary(row, sheet)
            continue
        # A merged cell leaves the name blank below its first row.
        player = row.text(roles.player) or player or name_in(row, roles.player)
        text = " ".join([row.text(column) for column in tile_columns])
        if row.text(roles.cell) or text.strip():
            with blamed(row.where, player):
                drafts.take(row, label, player, row.text(roles.cell), text.strip())
                drafts.take_total(label, player, row.text(roles.total))
    for result in drafts.results(skips_empty=False):
        sheet.add(result)


def read_by_cell(
    table: Table, roles: Roles, players: dict[int, str], reader: BoardReader, sheet: Sheet
) -> None:
    """Add the boards of a table whose rows have a cell, and each player's tile on it."""
    drafts = _Drafts(reader)
    for label, row in labelled_rows(table, roles, players):
        # A blank in a line is an empty cell, but a dict need not have a key for each player.
        has_blanks = row.width is not None and row.text(roles.cell)
        for column in players if has_blanks else [n for n in row.fields if n in players]:
            with blamed(row.where, players[column]):
                drafts.take(row, label, players[column], row.text(roles.cell), row.text(column))
    for result in drafts.results(skips_empty=True):
        sheet.add(result)
