"""What every kind of table does with a row: checking it, labelling it, and reading its fields."""

import re
from collections.abc import Collection, Iterator, Mapping

from hexpipes._common.wording import counted, quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell
from hexpipes.notation.boards import BoardReader, TypedBoard
from hexpipes.notation.tables.roles import Roles
from hexpipes.notation.tables.table import Row, Table
from hexpipes.notation.words import plain_lines
from hexpipes.scoresheet import Sheet, blamed, check_names
from hexpipes.tiles import Tile

_DITTO_MARKS = '"', "''", "\u201d", "\u3003"
_DECIMAL_COMMA = re.compile(r"(\d{3}|0),0+")


def leave_out_empty(row: Row, text: str, sheet: Sheet) -> None:
    """Tell of a row that has only a label or a name."""
    sheet.remarks.append(
        f"{row.where.capitalize()} ({quoted(text)}) has no result, and was left out."
    )


def labelled_rows(table: Table, roles: Roles, needed: Collection[int]) -> Iterator[tuple[str, Row]]:
    """Each row with its game's label. A line must reach to the last of the needed columns.

    A merged cell leaves the label blank below its first row, so a blank repeats the one above.
    A key that a record lacks does not.
    """
    least = max([*needed, *roles.game], default=0) + 1
    parts = [""] * len(roles.game)
    dittos = _DITTO_MARKS if roles.written_total is None else ()  # a scorebook writes none
    for row in table.rows:
        _check_width(row, roles, least)
        has_changed = False
        for place, column in enumerate(roles.game):
            text = parts[place] if row.text(column) in dittos else row.text(column)
            has_no_key = row.keys is not None and column not in row.keys
            if text or has_changed or has_no_key:
                has_changed = has_changed or text != parts[place]
                parts[place] = text
        label = ", ".join(filter(None, parts))
        check_names(row.where, label)
        yield label, row


def _check_width(row: Row, roles: Roles, least: int) -> None:
    width = roles.header.width
    if row.width is None or width is None:
        return
    if row.width < least or max(row.fields) >= width:
        with blamed(row.where, row.text(roles.player)):
            raise NotationError(
                f"the row has {counted(row.width, 'field')}, and the header has {width}; give a "
                "field for each column, and put quotes around one that has a separator in it"
            )


def name_in(row: Row, column: int | None) -> str:
    """The player's name, which is empty only if the table has no column for it."""
    if column is not None and not row.text(column):
        raise NotationError(f"{row.where}: the player's name is missing")
    return row.text(column)


def board_in(field: str, reader: BoardReader) -> TypedBoard:
    """The board that one field holds."""
    return reader.read(plain_lines(field))


def tile_in(field: str, cell: Cell, reader: BoardReader) -> Tile | None:
    """The tile that one field holds for a cell."""
    if "," in field and (match := _DECIMAL_COMMA.fullmatch(field)):
        field = match[1]
    try:
        return reader.tile(field)
    except NotationError as error:
        raise NotationError(f"at {reader.rules.shape.name(cell)}, {error}") from None


def board_under(cells: Mapping[int, Cell], row: Row, reader: BoardReader) -> TypedBoard:
    """The board of a row that has a column for each cell."""
    return reader.named({cell: tile_in(row.text(n), cell, reader) for n, cell in cells.items()})
