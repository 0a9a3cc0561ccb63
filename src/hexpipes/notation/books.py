"""Scorebooks from text, from files and from Python's values."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

from attrs import evolve

from hexpipes._common.wording import listed, quoted
from hexpipes.board import Board, Order
from hexpipes.errors import NotationError, RulesError
from hexpipes.notation.fields import is_blank, is_missing, is_total, text_of, total_of
from hexpipes.notation.folders import files_in, misread_names, read_files, rounds_in
from hexpipes.notation.reader import Reader, board_of, public_errors
from hexpipes.results import Score
from hexpipes.rules import Rules
from hexpipes.scorebook import ColumnNames, Scorebook, extended
from hexpipes.scoresheet import (
    Result,
    Round,
    Sheet,
    blamed,
    check_names,
    folded,
    remarks_on_copies,
    sorted_into_rounds,
)

_FILE_NAME = re.compile(r"[^\n=,#]{1,260}\.(csv|tsv|txt|md|json)", re.IGNORECASE)


@public_errors()
def parse_book(
    text: str, rules: Rules, order: Order | None, columns: ColumnNames | None
) -> Scorebook:
    """The scorebook of one text."""
    if isinstance(text, str) and _FILE_NAME.fullmatch(text):
        raise NotationError(f"{quoted(text)} is a file's name; open it with Scorebook.read")
    reader = Reader(rules, order, columns)
    return _book_of(reader.text(text), reader)


@public_errors()
def book_of_records(
    rows: Iterable[Any], rules: Rules, order: Order | None, columns: ColumnNames | None
) -> Scorebook:
    """The scorebook of a table that has a dict for each row."""
    reader = Reader(rules, order, columns)
    return _book_of(reader.records(rows), reader)


@public_errors()
def read_book(
    paths: Sequence[str | os.PathLike[str]],
    rules: Rules,
    order: Order | None,
    columns: ColumnNames | None,
    encoding: str | None,
) -> Scorebook:
    """The scorebook of some files and folders."""
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise NotationError(f"this needs the path of a file or a folder, not {quoted(path)}")
    remarks: list[str] = []
    files, reader = files_in(paths, remarks), Reader(rules, order, columns)
    sources = read_files(files, reader, encoding, remarks)
    remarks += reader.remarks_on_columns()
    if not sources:
        where = listed(quoted(os.fspath(path), 200) for path in paths)
        raise NotationError(" ".join([f"found no boards or tables in {where}.", *remarks[:5]]))
    if encoding:
        remarks += misread_names(sources, encoding)
    rounds = rounds_in(sources, remarks)
    return extended(Scorebook(rules), rounds, [*remarks, *remarks_on_copies(rounds)])


@public_errors()
def round_of(label: object, boards: Mapping[str, Any], rules: Rules) -> Round:
    """One game, from each player's board, board text, total or score."""
    label, reader = text_of(label, rules.shape), Reader(rules)
    results: dict[str, Result] = {}
    for name, value in boards.items():
        if not (isinstance(name, str) and folded(name)):
            raise RulesError(f"a player's name must be text, and not {quoted(name)}")
        if folded(name) in results:
            raise RulesError(f"two players are named {quoted(name)}; give each a different name")
        check_names("", label, name)
        if is_missing(value) or (isinstance(value, str) and is_blank(value)):  # they missed it
            continue
        with blamed(name):
            results[folded(name)] = _result(Result("", label, name.strip(), rules), value, reader)
    if not results:
        raise RulesError("a game needs someone's board or total, and all of these are missing")
    return Round(label, list(results.values()))


def _result(result: Result, value: object, reader: Reader) -> Result:
    if isinstance(value, Score):
        if value.rules != reader.rules:
            raise RulesError(
                "this score has other rules than the scorebook; pass its total to keep its points, "
                "or its board to score it by the scorebook's rules"
            )
        value = value.board or value.total
    is_typed_total = isinstance(value, str) and is_total(value) and reader.boards.count(value) < 2
    if isinstance(value, Real) or (is_typed_total and reader.rules.turns > 1):
        return evolve(result, written=total_of(text_of(value, reader.rules.shape)))
    board = value if isinstance(value, Board) else board_of(value, reader)
    return evolve(result, board=reader.rules.check(board))


def _book_of(sheet: Sheet, reader: Reader) -> Scorebook:
    sheet.remarks += reader.remarks_on_columns()
    rounds = sorted_into_rounds(sheet.results, sheet.remarks)
    return extended(Scorebook(reader.rules), rounds, [*sheet.remarks, *remarks_on_copies(rounds)])
