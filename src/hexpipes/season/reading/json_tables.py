"""Tables in JSON, and in Python's dicts. Keys say what a value is, as a header does."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from hexpipes._common.envelope import MAX_NESTING
from hexpipes._common.names import folded
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.values import TOO_DEEP
from hexpipes.season.reading.fields import field_of
from hexpipes.season.reading.header import HeadedTable, Header
from hexpipes.season.reading.sheet import (
    MAX_FIELDS,
    MAX_LINES,
    MAX_TABLES,
    Options,
    check_limit,
    joined,
)
from hexpipes.season.reading.vocabulary import LABELS, is_number, is_occasion
from hexpipes.season.results import check_size

MAX_VALUES = 1_000_000

# Lists of tiles begin with brackets too, and so does a chat's time.
_JSON = re.compile(r"""[\s\[]*+\{\s*+["}]|\s*+\[\s*+\[\s*+"(?:[^\W\d]|")|(?:\s*+\[){4}""")
_OBJECT_ON_EACH_LINE = re.compile(r"\s*+\{[^\r\n]*\}[ \t]*+[\r\n]\s*+\{")
_KEYS_OF_A_TABLE = "player", "cell", "board", "total", *LABELS

Record = Mapping[Any, Any]


def is_json(text: str) -> bool:
    """Whether the text begins as JSON with objects or a header in it."""
    return _JSON.match(text) is not None


def load_json(text: str) -> Any:
    """The value of JSON text, or a list of those on its lines. Numbers stay as they were typed."""
    check_limit(sum(map(text.count, ",[{")), MAX_VALUES, "values in JSON")
    if _OBJECT_ON_EACH_LINE.match(text):
        text = "[" + re.sub(r"\}(?=[ \t]*+[\r\n]\s*+\{)", "},", text) + "]"
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise NotationError(f"the text is not valid JSON: {error}") from None
    except RecursionError:
        raise NotationError(TOO_DEEP) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise NotationError(f"{quoted(key)} is named twice in one JSON object")
    return found


def table_of(records: Sequence[Record], options: Options) -> HeadedTable:
    """The table that has a row for each record."""
    check_limit(len(records), MAX_LINES, "records")
    keys = [*dict.fromkeys(chain.from_iterable(records))]
    check_limit(len(keys) * len(records), MAX_FIELDS, "fields")
    table = _table([keys, *(map(record.get, keys) for record in records)], options)
    labels = [keys[column] for column in table.header.labels]
    for number, record in enumerate(records if labels else (), 1):
        if record.keys().isdisjoint(labels):
            raise NotationError(f"record {number} has no {quoted(labels[0])}")
    return table


def _table(rows: Sequence[Iterable[Any]], options: Options) -> HeadedTable:
    shape = options.rules.shape
    header, *others = (
        [value.strip() if type(value) is str else field_of(value, shape) for value in row]
        for row in rows
    )
    if any(len(row) != len(header) for row in others):
        raise NotationError("each row needs a value for each header")
    return HeadedTable(Header(header, options), "record", 0, [*enumerate(others, 1)])


class JsonTables:
    """Finds the tables in one value."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._tables: list[HeadedTable] = []
        #: Each dict of names, with the keys that it stands under as its first item.
        self._games: list[Record] = []
        self._spellings: dict[str, str] = {}

    def tables_in(self, value: Any) -> list[HeadedTable]:
        """Every table in the value."""
        self._take([{"board": value}] if self._is_board(value) else value, ())
        if self._games:
            table = table_of(self._games, self._options)
            names = table.header.texts[1:]
            role = "player" if all(map(is_occasion, names)) else "game"
            corner = self._options.columns.get(role) or [role]
            table.header = Header([corner[0], *names], self._options)
            self._tables.append(table)
        return self._tables

    def _take(self, value: Any, keys: tuple[str, ...]) -> None:
        if len(keys) >= MAX_NESTING:
            raise NotationError(TOO_DEEP)
        if _is_records(value):
            self._take_records(value, keys)
        elif isinstance(value, list):
            self._add(_table([_as_list(row) for row in value], self._options), keys)
        elif value.keys() - {"index"} == {"columns", "data"}:  # It is pandas' orient="split".
            columns, data = _as_list(value["columns"]), _as_list(value["data"])
            index = chain(_as_list(value.get("index", [])), [""] * len(data))
            rows = ([key, *_as_list(row)] for key, row in zip(index, data, strict=False))
            self._add(_table([["index", *columns], *rows], self._options), keys)
        elif self._has_headers(value):
            self._take_records(_records_in_columns(value) or [value], keys)
        elif self._is_indexed(value):
            self._take_records([*value.values()], keys)
        else:
            self._take_names(value, keys)

    def _take_names(self, value: Record, keys: tuple[str, ...]) -> None:
        game = {"": joined(*keys)}
        for key, item in value.items():
            if self._holds_tables(item):
                self._take(item, (*keys, key))
            elif (name := self._spellings.setdefault(folded(key), key)) in game:
                raise NotationError(f"the name {quoted(key)} is blank, or comes twice in one game")
            else:
                game[name] = item
        if any(map(_is_records, value.values())):  # Beside records stand such things as a version.
            boards = self._options.boards
            if any(
                boards.is_whole_board(field_of(item, boards.rules.shape)) for item in game.values()
            ):
                raise NotationError("a board stands outside the records", remedy="give it a record")
        elif len(game) > 1:
            self._games.append(game)
            check_size(len(self._games))

    def _take_records(self, records: Sequence[Record], keys: tuple[str, ...]) -> None:
        """A record may hold more records, or a dict of names. Its other fields hold for those."""
        flat: list[Record] = []
        for record in records:
            inner = [
                key
                for key, item in record.items()
                if type(item) is not str and self._holds_tables(item)
            ]
            if not inner:
                flat.append(record)
                continue
            item, outer = record[inner[0]], {key: record[key] for key in record if key not in inner}
            if len(inner) > 1 or not (_is_records(item) or isinstance(item, dict)):
                raise NotationError(
                    f"it is not clear which of {quoted(inner, 200)} holds the results"
                )
            own = [outer | each for each in (item if isinstance(item, list) else [item])]
            if isinstance(item, dict) or "player" in map(self._options.role_of, outer):
                flat += own
            else:  # It is a game, and so a section of its own.
                self._take_records(own, keys)
        if flat:
            self._add(table_of(flat, self._options), keys)

    def _add(self, table: HeadedTable, keys: tuple[str, ...]) -> None:
        """The keys above a table are its headings."""
        is_titled = keys and not (is_occasion(keys[-1]) or is_number(keys[-1]))
        table.label, table.title = (
            (joined(*keys[:-1]), keys[-1]) if is_titled else (joined(*keys), "")
        )
        table.section = len(self._tables)
        self._tables.append(table)
        check_limit(len(self._tables), MAX_TABLES, "tables")

    def _has_headers(self, keys: Iterable[Any]) -> bool:
        """Whether some key is a header's own word, unlike a name such as ``Player 1``."""
        words = (key for key in keys if isinstance(key, str) and not re.search(r"\d", key))
        return any(self._options.role_of(word) in _KEYS_OF_A_TABLE for word in words)

    def _is_indexed(self, value: Record) -> bool:
        """Whether the keys are a data frame's index, above records that have headers."""
        has_records = "".join(value).isdecimal() and _is_records([*value.values()])
        return has_records and self._has_headers(next(iter(value.values())))

    def _holds_tables(self, value: Any) -> bool:
        """Whether the value is more than one result."""
        if isinstance(value, list) and value and isinstance(value[0], list):
            return self._has_headers(value[0])
        return _is_records(value) or (isinstance(value, dict) and not self._is_board(value))

    def _is_board(self, value: Any) -> bool:
        """Whether the keys are cells or columns, and not players with such names."""
        if not (isinstance(value, dict) and value):
            return False
        boards, (key, item) = self._options.boards, next(iter(value.items()))
        if self._options.role_of(key) not in ("cells", "letters"):
            return False
        first = field_of(item, boards.rules.shape)
        return len(boards.letters) == 1 or not boards.is_whole_board(first)


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _as_list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise NotationError(f"a table needs a list here, not {quoted(value)}")
    return value


def _records_in_columns(columns: Record) -> list[Record]:
    """A data frame's rows, if each value is a column: a list, or a dict by its index."""
    if not all(isinstance(own, list | dict) and not _is_records(own) for own in columns.values()):
        return []
    if len({len(column) for column in columns.values()}) > 1:
        raise NotationError(f"the columns {quoted([*columns], 200)} are not equally long")
    records: dict[object, dict[object, object]] = {}
    for header, column in columns.items():
        for index, item in column.items() if isinstance(column, dict) else enumerate(column):
            records.setdefault(index, {})[header] = item
    return [*records.values()]
