"""Reading a scorebook. The header says what a table is, and a row's own words say what it is.

A pattern among the values may get a source refused, but never changes how it is read.

1. ``cutting.py``, ``json_tables.py`` and ``workbooks.py`` give tables of fields.
2. ``header.py`` names the columns by ``vocabulary.py``, and chooses the layout.
3. ``layouts.py`` flattens any layout to entries, and ``plain_text.py`` gives the same entries.
4. ``games.py`` gathers them into games, and ``folders.py`` does so across files.
"""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from hexpipes._common.blame import blamed
from hexpipes._common.names import MAX_NAME_LENGTH, check_player_names, folded
from hexpipes._common.text_files import read_bytes
from hexpipes._common.wording import listed, printable, quoted
from hexpipes.board import Board
from hexpipes.errors import NotationError, RulesError
from hexpipes.results import Score
from hexpipes.rules import STANDARD, Rules
from hexpipes.season.reading.fields import field_of, is_blank, is_total, total_of
from hexpipes.season.reading.folders import files_in, rounds_in
from hexpipes.season.reading.games import rounds_of
from hexpipes.season.reading.sheet import Options, Sheet, check_limit
from hexpipes.season.reading.sources import sheet_of_bytes, sheet_of_records, sheet_of_text
from hexpipes.season.results import Result, Round, check_size

__all__ = [
    "Options",
    "round_of",
    "season_of_files",
    "season_of_records",
    "season_of_sheet",
    "season_of_text",
]

_FILE_NAME = re.compile(r"[^\n=,#]{1,260}\.(csv|tsv|txt|md|json|xlsx)", re.IGNORECASE)


class Season(NamedTuple):
    """What a scorebook is made of."""

    rules: Rules
    rounds: list[Round]
    notes: list[str]


def season_of_text(text: str, options: Options) -> Season:
    """The season in one text."""
    if isinstance(text, str) and _FILE_NAME.fullmatch(text):
        problem = f"{quoted(text)} is a file's name"
        raise NotationError(problem, remedy="open it with Scorebook.read")
    return season_of_sheet(sheet_of_text(text, options), options)


def season_of_records(rows: Iterable[Any], options: Options) -> Season:
    """The season in a table that has a dict for each row."""
    return season_of_sheet(sheet_of_records(rows, options), options)


def season_of_sheet(sheet: Sheet | None, options: Options) -> Season:
    """The season in one source."""
    if sheet is None:
        raise nothing_found()
    return _season([sheet], rounds_of(sheet.entries, options, sheet.notes), sheet.notes, options)


def season_of_files(paths: Sequence[str | os.PathLike[str]], options: Options) -> Season:
    """The season in some files and folders."""
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise NotationError(f"this needs the path of a file or a folder, not {quoted(path)}")
    notes: list[str] = []
    sheets: dict[Path, Sheet] = {}
    size, named = 0, {Path(path) for path in paths}
    for file in files_in(paths, notes):
        name = printable(str(file))
        with blamed(name):
            sheet = sheet_of_bytes(read_bytes(file), options)
            if sheet is None and file in named:
                raise nothing_found()
        if sheet is None:
            notes.append(f"{name} was left out: it has no tiles and no table.")
            continue
        check_size(size := size + len(sheet.entries))
        notes += (f"{name}: {note}" for note in sheet.notes)
        sheets[file] = sheet
    if not sheets:
        where = listed(quoted(os.fspath(path), 200) for path in paths)
        raise NotationError(" ".join([f"found no boards or tables in {where}.", *notes[:5]]))
    return _season([*sheets.values()], rounds_in(sheets, options, notes), notes, options)


def nothing_found() -> NotationError:
    """The error for a source with nothing to read."""
    remedy = "a table needs a header, such as date,player,total"
    return NotationError("found no tiles and no table", remedy=remedy)


def _season(sheets: list[Sheet], rounds: list[Round], notes: list[str], options: Options) -> Season:
    seated = options.seen | {folded(entry.player) for sheet in sheets for entry in sheet.entries}
    if absent := [quoted(name) for key, name in options.players.items() if key not in seated]:
        raise NotationError(f"nobody is named {listed(absent)}", remedy="check the spelling")
    for headers in options.columns.values():
        missing = (text for text in headers if folded(text) not in options.seen)
        notes += (f"No column is headed {quoted(text)}." for text in missing)
    carried = {sheet.book_rules or options.rules for sheet in sheets}
    rules = carried.pop() if len(carried) == 1 and options.rules == STANDARD else options.rules
    if any(sheet.book_rules not in (None, rules) for sheet in sheets):
        notes.append("A saved season has rules of its own, and was scored under those.")
    return Season(rules, rounds, notes)


def round_of(label: object, boards: Mapping[str, Any], rules: Rules) -> Round:
    """One game, from each player's board, board text, total or score."""
    if not all(isinstance(name, str) for name in boards):
        raise RulesError(f"each player's name must be text, and not as in {quoted([*boards])}")
    check_player_names(boards)
    text, results = field_of(label, rules.shape), []
    check_limit(len(text), MAX_NAME_LENGTH, "characters in a label")
    for name, value in boards.items():
        with blamed(name):
            results.append(_result(Result("", name.strip(), rules), value))
    results = [result for result in results if result.board or result.written is not None]
    if not results:
        raise RulesError("a game needs someone's board or total, and all of these are missing")
    return Round(text, results)


def _result(result: Result, value: object) -> Result:
    rules = result.rules
    if isinstance(value, Score):
        if value.rules != rules:
            raise RulesError(
                "this score has other rules than the scorebook",
                remedy="pass its total to keep its points, or its board to score it by the "
                "scorebook's rules",
            )
        value = value.board or value.total
    if isinstance(value, Board):
        return result._replace(board=rules.check(value))
    field = field_of(value, rules.shape)
    if is_blank(field):  # They missed the game.
        return result
    if isinstance(value, Real) or (
        is_total(field) and not Options(rules).boards.is_whole_board(field)
    ):
        return result._replace(written=total_of(field))
    return result._replace(board=Board.parse(field, rules))
