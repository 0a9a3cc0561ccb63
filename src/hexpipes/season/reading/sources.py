"""Telling what kind of source a text or a file is, and handing it to its reader."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from hexpipes._common.names import folded
from hexpipes._common.text_files import MAX_FILE_SIZE, decoded
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import HexpipesError, NotationError
from hexpipes.match import Match
from hexpipes.notation.words import MAX_TEXT_LENGTH
from hexpipes.rules import STANDARD
from hexpipes.saved.games import from_json, is_saved
from hexpipes.season.reading import advice, cutting
from hexpipes.season.reading.fields import is_total
from hexpipes.season.reading.header import HeadedTable, Header
from hexpipes.season.reading.json_tables import JsonTables, is_json, load_json, table_of
from hexpipes.season.reading.layouts import read_tables
from hexpipes.season.reading.plain_text import read_plain_text
from hexpipes.season.reading.sheet import MAX_LINES, Entry, Options, Row, Sheet, check_limit
from hexpipes.season.reading.vocabulary import is_occasion
from hexpipes.season.reading.workbooks import is_workbook, sheets_in

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_FENCE = re.compile(r"\A\s*+```\w*+|```\s*+\Z")
_REPORT_KEYS = {"players", "games", "notes"}


def sheet_of_bytes(data: bytes, options: Options) -> Sheet | None:
    """What a file holds, or ``None`` if it has no table and no board."""
    if is_workbook(data):
        return _sheet_of_workbook(data, options)
    text = decoded(data, options.encoding)
    del data  # It may be 50 MB.
    return sheet_of_text(text, options)


def _sheet_of_workbook(data: bytes, options: Options) -> Sheet | None:
    sheet, tables = Sheet(), []
    sheets = sheets_in(data, options.rules.shape)
    sheets = {name: rows for name, rows in sheets.items() if not name.startswith("#")}
    try:
        for place, (name, rows) in enumerate(sheets.items()):
            found = cutting.tables_in(rows, f"sheet {quoted(name)}, row", options, sheet)
            if not found:
                sheet.notes.append(
                    f"The sheet {quoted(name)} has no known header, and was left out."
                )
            has_sections = len({table.section for table in found}) > 1
            for table in found:  # A sheet's name is a heading above its tables.
                table.section = table.section * len(sheets) + place
                table.label = table.label or (name if is_occasion(name) else "")
                table.title = table.title if has_sections or is_occasion(name) else name
            tables += found
        read_tables(tables, options, sheet)
    except NotationError as error:
        skipping = "to leave a sheet out, put # before its name" if len(sheets) > 1 else ""
        raise NotationError(
            error.problem, remedy="; ".join(filter(None, [error.remedy, skipping]))
        ) from None
    if not tables:
        _check_is_no_table([row for rows in sheets.values() for row in rows], "row", options)
    return sheet if tables else None


def sheet_of_text(text: str, options: Options) -> Sheet | None:
    """What a text holds, or ``None`` if it has no table and no board."""
    if not isinstance(text, str):
        raise NotationError(f"this needs text, not {quoted(text)}")
    check_limit(len(text), MAX_FILE_SIZE, "characters")
    text, sheet = text.removeprefix("\ufeff"), Sheet()
    if text[:200].lstrip().startswith("```"):
        text = _FENCE.sub("", text)
    if options.boards.is_one_board(text):
        return Sheet([Entry("", "", "", text)])
    if is_json(text):
        if is_saved(text):
            return _saved_game(text, options)
        value = load_json(text)
        if isinstance(value, dict) and value.keys() == _REPORT_KEYS:
            return None  # It is what "hexpipes season --json" prints.
        read_tables(JsonTables(options).tables_in(value), options, sheet)
        return sheet
    check_limit(max(text.count("\n"), text.count("\r")), MAX_LINES, "lines")
    lines = _LINE.findall(text)
    check_limit(max(map(len, lines), default=0), MAX_TEXT_LENGTH, "characters in a line")
    if rows := cutting.rows_of(lines, options):
        read_tables(cutting.tables_in(rows, "line", options, sheet), options, sheet)
        return sheet
    start = cutting.first_lines(lines)
    delimiter = max(cutting.DELIMITERS, key=lambda mark: sum(mark in line for _, line in start))
    _check_is_no_table(
        [(n, cutting.fields_of(line, delimiter)) for n, line in start], "line", options
    )
    read_plain_text(lines, options, sheet)
    if len(sheet.entries) == 1:
        sheet.entries[0].where = ""  # The board's own errors give their lines.
    return sheet if sheet.entries else None


def sheet_of_records(rows: Iterable[Any], options: Options) -> Sheet:
    """What a table holds that has a dict for each row."""
    is_list = isinstance(rows, Iterable) and not isinstance(rows, str | bytes | Mapping)
    records: list[Any] = [*islice(rows, MAX_LINES + 1)] if is_list else [None]
    if not all(isinstance(record, Mapping) for record in records):
        raise NotationError(
            "the records must be a list of dicts",
            remedy='of a data frame, pass frame.to_dict("records")',
        )
    sheet = Sheet()
    if records:
        read_tables([table_of(records, options)], options, sheet)
    return sheet


def _check_is_no_table(rows: Sequence[Row], unit: str, options: Options) -> None:
    """Raise if rows of figures stand under a header whose words are not known."""
    for (number, fields), (_, following) in pairwise(rows):
        if re.search(r"(?<!\d)\d{3}(?!\d)|\d:\d\d", " ".join(fields)):
            return
        is_wordy = sum(bool(re.search(r"[^\W\d_]{2}", field)) for field in fields) > 1
        has_results = any(is_total(f) or options.boards.is_whole_board(f) for f in following[1:])
        # A board's title may have a comma too, but a tile or a cell begins the line below it.
        first = "".join(following[:1])
        is_board = first in options.rules.shape or options.boards.tiles.has(first)
        if is_wordy and has_results and len(following) == len(fields) and not is_board:
            below = [row for row in rows if row[0] > number and len(row[1]) == len(fields)]
            raise advice.no_layout(
                HeadedTable(Header(fields, options), unit, number, below), options
            )


def _saved_game(text: str, options: Options) -> Sheet:
    """A saved game is scored under its own rules. It needs the user's only if it has code."""
    try:
        saved = from_json(text, None)
    except HexpipesError:
        if options.rules == STANDARD:
            raise
        saved = from_json(text, options.rules)
    sheet, is_match = Sheet(is_saved_game=True), isinstance(saved, Match)
    for number, game in enumerate(saved.rounds if isinstance(saved, Match) else [saved], 1):
        if len({folded(name) for name in game.players} - {""}) < len(game.players):
            names = listed(map(quoted, game.players))
            raise NotationError(f"a scorebook cannot tell the players {names} apart")
        label = f"round {number}" if is_match else ""
        for name, board in game.boards.items() if any(map(game.moves, game.players)) else ():
            sheet.add(Entry(label, label, name.strip(), board, rules=game.rules))
    if not saved.is_over:
        sheet.notes.append(f"The saved {'match' if is_match else 'game'} is not over.")
    if saved.rules != options.rules:
        sheet.notes.append("The saved game has rules of its own, and was scored under those.")
    return sheet
