"""A header and its rows, whatever text or values they came from."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import frozen

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Shape
from hexpipes.notation.fields import text_of
from hexpipes.scoresheet import blamed

MAX_ROWS = 2_000_000
MAX_COLUMNS = 20_000
# Each field of a game's record is copied to each of its players' rows.
_MOST_SHARED_FIELDS = 50


class Row(NamedTuple):
    """One record of a table."""

    #: Such as ``line 3`` or ``record 2``.
    where: str
    #: The text in each column that has any, by the column's index.
    fields: dict[int, str]
    #: How many fields a line has, with the blank ones. A dict is never too short or too long.
    width: int | None = None
    #: The columns that a dict has a key for, blank or not.
    keys: frozenset[int] | None = None

    def text(self, column: int | None) -> str:
        """The text in that column, if there is such a column."""
        return "" if column is None else self.fields.get(column, "")


@frozen
class Table:
    """Rows under one header."""

    header: Row
    rows: list[Row]
    #: The lines of text above the header, with any ``#`` that begins them.
    headings: tuple[str, ...] = ()


def check_rows(count: int) -> None:
    """Raise if one table may not have so many rows."""
    if count > MAX_ROWS:
        raise NotationError(f"too many rows: the limit is {MAX_ROWS:,}")


def check_columns(count: int) -> None:
    """Raise if one table may not have so many columns."""
    if count > MAX_COLUMNS:
        raise NotationError(f"too many columns: the limit is {MAX_COLUMNS:,}")


def table_of_records(records: Iterable[Any], shape: Shape) -> Table:
    """The table that has a dict for each row. Its header is all their keys."""
    columns: dict[object, int] = {}
    rows: list[Row] = []
    for number, record in _flattened(records, shape):
        where = f"record {number}"
        if not isinstance(record, Mapping):
            raise NotationError(
                f"{where} must be a dict of headers to values, not {quoted(record)}"
            )
        with blamed(where):
            texts = {key: text_of(value, shape) for key, value in record.items()}
        for key in texts:
            columns.setdefault(key, len(columns))
        fields = {columns[key]: text for key, text in texts.items() if text}
        check_columns(len(columns))
        check_rows(len(rows) + 1)
        rows.append(Row(where, fields, keys=frozenset(columns[key] for key in texts)))
    headers = {column: text_of(key, shape) for key, column in columns.items()}
    return Table(Row("", {column: text for column, text in headers.items() if text}), rows)


def is_records(value: object) -> bool:
    """Whether the value is a list of dicts."""
    return isinstance(value, list) and bool(value) and all(isinstance(v, Mapping) for v in value)


def _flattened(records: Iterable[Any], shape: Shape) -> Iterator[tuple[int, Any]]:
    """Each record with its number. A game's record that lists its players' gives one for each."""
    for number, record in enumerate(records, 1):
        items = record.items() if isinstance(record, Mapping) else ()
        nested = [key for key, value in items if is_records(value)]
        if len(nested) != 1 or len(record) > _MOST_SHARED_FIELDS:
            yield number, record
            continue
        outer = {key: text_of(value, shape) for key, value in items if key != nested[0]}
        for inner in record[nested[0]]:
            yield number, {**outer, **inner}
