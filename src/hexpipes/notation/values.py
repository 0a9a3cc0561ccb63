"""Results in dicts and lists, from JSON or from Python."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.boards import BoardReader
from hexpipes.notation.fields import is_blank, text_of
from hexpipes.notation.headings import is_game_label
from hexpipes.notation.tables.by_game import result_in
from hexpipes.notation.tables.kinds import read_table
from hexpipes.notation.tables.roles import Vocabulary
from hexpipes.notation.tables.rows import board_in
from hexpipes.notation.tables.table import Row, Table, is_records, table_of_records
from hexpipes.scoresheet import Result, Sheet, blamed

# Dicts around the players' may label games: by season, by evening, by round.
_MOST_LABELS = 4


class ValueReader:
    """Adds to a sheet a board, a table, or a dict of names to boards, or of labels to those."""

    def __init__(self, vocabulary: Vocabulary, reader: BoardReader, sheet: Sheet) -> None:
        self._vocabulary, self._reader, self._sheet = vocabulary, reader, sheet
        self._shape = reader.rules.shape

    def read(self, value: Any, keys: tuple[str, ...] = ()) -> None:
        """Add the results in a value, which stands under those keys."""
        if len(keys) > _MOST_LABELS + 1:
            raise NotationError(f"a player's name may stand under at most {_MOST_LABELS} labels")
        if table := self._as_table(value):
            self._read_table(table, keys)
        elif isinstance(value, Mapping) and not self._is_board(value):
            for key, item in value.items():
                self.read(item, (*keys, text_of(key, self._shape)))
        elif _is_list(value) and self._are_several(value):
            for item in value:
                self._read_result(item, keys)
        else:
            self._read_result(value, keys)

    def _read_result(self, value: Any, keys: tuple[str, ...]) -> None:
        if not keys:
            board, moves = board_in(text_of(value, self._shape), self._reader)
            self._sheet.add(Result("", "", "", self._reader.rules, board, None, moves))
            return
        label, player = ", ".join(keys[:-1]), keys[-1]
        with blamed(label, player):
            text = text_of(value, self._shape)
            if is_blank(text) and label:  # someone who missed that game
                return
            if is_blank(text) or not player:
                raise NotationError("each name needs a board or a total, and each of those a name")
        self._sheet.add(result_in(text, label, label, player, self._reader))

    def _read_table(self, table: Table, keys: tuple[str, ...]) -> None:
        """The keys above a table give what it lacks: the player's name, or the game's label."""
        results, first = self._sheet.results, len(self._sheet.results)
        with blamed(*keys):
            read_table(table, self._vocabulary, self._reader, self._sheet)
        if not keys:
            return
        for place in range(first, len(results)):
            result = results[place]
            labels, player = (keys, result.player) if result.player else (keys[:-1], keys[-1])
            results[place] = evolve(result, label=result.label or ", ".join(labels), player=player)

    def _as_table(self, value: Any) -> Table | None:
        if isinstance(value, Mapping):
            if value.keys() - {"index"} == {"columns", "data"}:
                return self._split_table(value)
            if self._are_players_games(value):
                return self._table_of_games(value)
            if self._are_numbered_records(value):
                return table_of_records(value.values(), self._shape)
            is_table = self._has_headers(value) or self._wraps_records(value)
            return self._table_in_dict(value) if is_table else None
        if not (_is_list(value) and value):
            return None
        if all(isinstance(item, Mapping) for item in value):
            return table_of_records(map(self._with_names_inline, value), self._shape)
        if all(map(_is_list, value)) and any(map(self._role, value[0])):
            header, *rows = (self._row(number, items) for number, items in enumerate(value, 1))
            return Table(header, [row for row in rows if row.fields])
        return None

    def _table_in_dict(self, value: Mapping[Any, Any]) -> Table:
        """One record, or else a data frame's columns: each a list, or a dict by its index."""
        roles = {*map(self._role, value)}
        if not (all(map(_is_nested, value.values())) and roles & {"player", "game", "cell"}):
            record = {
                key: [*map(self._with_names_inline, item)] if is_records(item) else item
                for key, item in self._with_names_inline(value).items()
            }
            return table_of_records([record], self._shape)
        records: dict[object, dict[object, object]] = {}
        if len({len(column) for column in value.values()}) > 1:
            raise NotationError(f"the columns {quoted([*value], 200)} are not equally long")
        for header, column in value.items():
            for index, item in column.items() if isinstance(column, Mapping) else enumerate(column):
                records.setdefault(index, {})[header] = item
        return table_of_records(records.values(), self._shape)

    def _with_names_inline(self, record: Mapping[Any, Any]) -> Mapping[Any, Any]:
        """A record of labels and one dict of names, as a row with a column for each player."""
        dicts = [key for key, item in record.items() if isinstance(item, Mapping)]
        if len(dicts) != 1:
            return record
        labels = {key: item for key, item in record.items() if key != dicts[0]}
        names = record[dicts[0]]
        if {*map(self._role, labels)} != {"game"} or self._is_board(names):
            return record
        return record if any(map(self._role, names)) else {**labels, **names}

    def _split_table(self, value: Mapping[Any, Any]) -> Table:
        """A data frame's ``orient="split"``, with its index as the first column."""
        columns, data = value["columns"], value["data"]
        is_whole = _is_list(columns) and _is_list(data) and all(map(_is_list, data))
        index = value.get("index", [None] * len(data)) if is_whole else None
        if not (index is not None and _is_list(index) and len(index) == len(data)):
            raise NotationError("'columns', 'index' and 'data' must be lists that make a table")
        rows = [self._row(n, [index[n - 1], *items]) for n, items in enumerate(data, 1)]
        header = Row("", self._row(0, ["index", *columns]).fields, len(columns) + 1)
        return Table(header, [row for row in rows if row.fields])

    def _table_of_games(self, value: Mapping[Any, Any]) -> Table:
        records: dict[object, dict[object, object]] = {}
        for player, games in value.items():
            for label, item in games.items():
                records.setdefault(label, {"game": label})[player] = item
        return table_of_records(records.values(), self._shape)

    def _are_players_games(self, value: Mapping[Any, Any]) -> bool:
        """Whether names stand above mostly dates or numbers, as in a pivot table."""
        if self._is_board(value) or not all(
            isinstance(games, Mapping) and not (self._role(name) or _is_label(name))
            for name, games in value.items()
        ):
            return False
        keys = {key for games in value.values() for key in games}
        items = (item for games in value.values() for item in games.values())
        is_mostly_labels = 2 * sum(map(_is_label, keys)) >= max(1, len(keys))
        return is_mostly_labels and not any(map(self._holds_results, items))

    def _holds_results(self, value: Any) -> bool:
        return is_records(value) or (isinstance(value, Mapping) and not self._is_board(value))

    def _row(self, number: int, items: Sequence[Any]) -> Row:
        texts = [text_of(item, self._shape) for item in items]
        return Row(f"row {number}", {n: text for n, text in enumerate(texts) if text}, len(texts))

    def _role(self, key: object) -> str | None:
        return self._vocabulary.role(key) if isinstance(key, str) else None

    def _has_headers(self, value: Mapping[Any, Any]) -> bool:
        """Whether some key is a role. A player may be called Total, but then has a whole board."""
        roles = {key: role for key in value if (role := self._role(key)) not in (None, "cells")}
        if {"board", "game"} & set(roles.values()) or len(roles) > 1:
            return True
        return any(not self._is_whole_board(value[key]) for key in roles)

    def _wraps_records(self, value: Mapping[Any, Any]) -> bool:
        """Whether the dict has one list of records, and beside it only such things as a title."""
        others = [item for item in value.values() if not is_records(item)]
        if not others or len(others) != len(value) - 1 or any(map(_is_nested, others)):
            return False
        return not any(map(self._is_whole_board, others))

    def _are_numbered_records(self, value: Mapping[Any, Any]) -> bool:
        """Whether the keys are a data frame's index, above records that each name their player."""
        return bool(value) and all(
            str(key).isdecimal() and isinstance(item, Mapping) and "player" in map(self._role, item)
            for key, item in value.items()
        )

    def _is_board(self, value: Mapping[Any, Any]) -> bool:
        """Whether the keys are cells or columns, and not players with such names."""
        for key, item in value.items():
            name = text_of(key, self._shape)
            if name in self._shape or name.upper() in self._reader.letters:
                return len(self._reader.letters) == 1 or not self._is_whole_board(item)
        return False

    def _are_several(self, items: Sequence[Any]) -> bool:
        """Whether the items are whole boards, and not the columns or the tiles of one."""
        return bool(items) and self._is_whole_board(items[0]) and len(self._reader.letters) > 1

    def _is_whole_board(self, value: Any) -> bool:
        return self._reader.is_whole_board(text_of(value, self._shape))


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _is_label(key: object) -> bool:
    return isinstance(key, str) and (key.isdecimal() or is_game_label(key))


def _is_nested(value: object) -> bool:
    return _is_list(value) or isinstance(value, Mapping)
