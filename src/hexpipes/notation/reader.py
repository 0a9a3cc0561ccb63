"""The one reader of boards and tables, which tells what kind of text it has and hands it on."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from hexpipes._common.wording import listed, quoted
from hexpipes.board import Board, Order
from hexpipes.errors import HexpipesError, MissingSymbolError, NotationError
from hexpipes.game import Game
from hexpipes.match import Match
from hexpipes.notation.boards import BoardReader
from hexpipes.notation.free_text import NoResultsError, read_free_text
from hexpipes.notation.headings import may_hold_a_total
from hexpipes.notation.json_text import NotJsonError, load_json
from hexpipes.notation.tables.by_game import NotAResultError
from hexpipes.notation.tables.delimited import HeaderLine, Likeness, cut_tables, find_header
from hexpipes.notation.tables.kinds import read_table, read_tables
from hexpipes.notation.tables.roles import Vocabulary
from hexpipes.notation.tables.table import table_of_records
from hexpipes.notation.values import ValueReader
from hexpipes.notation.words import check_length
from hexpipes.rules import STANDARD, Rules
from hexpipes.saved.games import from_json, is_saved
from hexpipes.scorebook import ColumnNames
from hexpipes.scoresheet import Result, Sheet, blamed, folded

MAX_SOURCE_LENGTH = 50_000_000
MAX_LINES = 2_500_000

_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)\w*+[ \t]*+(?=\r?$)", re.MULTILINE)
_OPENS_A_LIST_OR_DICT = re.compile(r"\s*+[\[{]")
_OPENS_RECORDS = re.compile(r"\s*+\[\s*+\{")
_OPENS_JSON = re.compile(r"[\s\[{]++\"")
_OBJECT_ON_EACH_LINE = re.compile(r"\s*+\{[^\r\n]*\}[ \t]*+[\r\n]\s*+\{")
_REPORT_KEYS = {"players", "games", "notes"}
_JSON_FORMS = (
    'JSON is read as records, [{"date": "Jan 5", "player": "Ann", "total": 150}], or as names '
    'under labels, {"Jan 5": {"Ann": 150}}'
)


class Reader:
    """Reads any number of texts and values under the same rules, order and names of columns."""

    def __init__(
        self, rules: Rules, order: Order | None = None, columns: ColumnNames | None = None
    ) -> None:
        self.boards = BoardReader(rules, order)
        self.rules = rules
        self._vocabulary = Vocabulary(columns, rules.shape)

    def text(self, text: str) -> Sheet:
        """The results in a saved game, in JSON, in a table or in free text."""
        _check_source(text)
        text = _FENCE.sub("", text.removeprefix("\ufeff"))
        if is_saved(text):
            return self._saved(text)
        if not _OPENS_A_LIST_OR_DICT.match(text):
            return _with_lines_told(self._table_or_free_text(text))
        try:
            return self._json(text)
        except NotAResultError as error:
            raise NotationError(f"{error}. {_JSON_FORMS}") from None
        except NotJsonError as fault:
            if _OPENS_RECORDS.match(text) or _OBJECT_ON_EACH_LINE.match(text):
                raise
            try:  # Python's lists and a chat's times begin with brackets too
                return _with_lines_told(self._table_or_free_text(text))
            except NotationError as error:
                raise (fault if _OPENS_JSON.match(text) else error) from None

    def value(self, value: object) -> Sheet:
        """The results in dicts and lists."""
        sheet = Sheet()
        ValueReader(self._vocabulary, self.boards, sheet).read(value)
        return sheet

    def records(self, rows: Iterable[Any]) -> Sheet:
        """The results in a table that has a dict for each row."""
        if (
            isinstance(rows, str | bytes | Mapping)
            or not isinstance(rows, Iterable)
            or hasattr(rows, "columns")
        ):
            raise NotationError(
                f"the records must be a list of dicts, not {quoted(type(rows).__name__)}; "
                'of a data frame, pass frame.to_dict("records")'
            )
        sheet, table = Sheet(), table_of_records(rows, self.rules.shape)
        if table.rows:
            read_table(table, self._vocabulary, self.boards, sheet)
        return sheet

    def remarks_on_columns(self) -> list[str]:
        """A sentence on each header that the user has named, and that no table so far has had."""
        return [f"No column is headed {quoted(text)}." for text in self._vocabulary.unseen.values()]

    def _json(self, text: str) -> Sheet:
        if not _OBJECT_ON_EACH_LINE.match(text):
            value = load_json(text)
            if isinstance(value, dict) and value.keys() == _REPORT_KEYS:
                raise NoResultsError("this is a scorebook's report; to keep one, write it as CSV")
            return self.value(value)
        records = []
        for number, line in enumerate(io.StringIO(text, newline=""), 1):
            if line.strip():
                with blamed(f"line {number}"):
                    records.append(load_json(line))
        return self.records(records)

    def _table_or_free_text(self, text: str) -> Sheet:
        header = find_header(text, self._vocabulary, self.boards)
        if header.likeness is Likeness.NONE:
            return read_free_text(text, self.boards)
        if header.likeness is Likeness.POSSIBLE:
            return self._as_free_text(text) or self._tables(text, header)
        try:
            return self._tables(text, header)
        except NotationError:
            if header.is_for_one_board and (sheet := self._as_free_text(text)):
                return sheet
            raise

    def _as_free_text(self, text: str) -> Sheet | None:
        """The boards of a text that seems to have a header, if it makes sense without one."""
        try:
            sheet = read_free_text(text, self.boards)
        except NotationError:
            return None
        has_a_row_for_each_tile = len(sheet.results) > 1 and all(
            len(result.moves or ()) == 1 for result in sheet.results
        )
        return None if has_a_row_for_each_tile else sheet

    def _tables(self, text: str, header: HeaderLine) -> Sheet:
        sheet = Sheet()
        tables = cut_tables(text, header, self._vocabulary, self.boards, sheet)
        has_text_around = sheet.remarks or any(table.headings for table in tables[1:])
        if header.is_for_one_board and has_text_around and (notes := self._as_free_text(text)):
            return notes
        read_tables(tables, self._vocabulary, self.boards, sheet)
        return sheet

    def _saved(self, text: str) -> Sheet:
        """A saved game is scored under its own rules. It needs the reader's only if it has code."""
        try:
            saved = from_json(text, None)
        except HexpipesError:
            if self.rules == STANDARD:
                raise
            saved = from_json(text, self.rules)
        sheet = Sheet(is_saved=True)
        if isinstance(saved, Match):
            for number, game in enumerate(saved.rounds, 1):
                _add_game(game, f"round {number}", sheet)
        else:
            _add_game(saved, "", sheet)
        if not saved.is_over:
            kind = "match" if isinstance(saved, Match) else "game"
            sheet.remarks.append(f"The saved {kind} is not over.")
        if saved.rules != self.rules:
            sheet.remarks.append("The saved game has rules of its own, and was scored under those.")
        return sheet


def _with_lines_told(sheet: Sheet) -> Sheet:
    """The sheet with a remark on each line that may hold a result, and that served for nothing."""
    used = {part for r in sheet.results for part in (r.player, r.label, *r.label.split(", "))}
    sheet.remarks += (
        f"Line {line} ({quoted(text)}) may hold a result, and was left out."
        for line, text in sheet.passed_over.items()
        if text not in used and may_hold_a_total(text)
    )
    return sheet


def _add_game(game: Game, label: str, sheet: Sheet) -> None:
    if len({folded(name) for name in game.players} - {""}) < len(game.players):
        raise NotationError(
            f"a scorebook cannot tell the players {listed(map(quoted, game.players))} apart"
        )
    if any(map(game.moves, game.players)):
        for name, board in game.boards.items():
            sheet.add(Result(label, label, name.strip(), game.rules, board))


def _check_source(text: str) -> None:
    if not isinstance(text, str):
        raise NotationError(f"this needs text, not {quoted(text)}")
    if len(text) > MAX_SOURCE_LENGTH:
        raise NotationError(
            f"the text has {len(text):,} characters; the limit is {MAX_SOURCE_LENGTH:,}"
        )
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise NotationError(f"the text has too many lines: the limit is {MAX_LINES:,}")


@contextmanager
def public_errors() -> Iterator[None]:
    """Raise the readers' own kinds of `NotationError` under the name that a user can catch."""
    try:
        yield
    except NotationError as error:
        if type(error) is NotationError or isinstance(error, MissingSymbolError):
            raise
        raise NotationError(str(error)) from None


@public_errors()
def parse_board(source: object, rules: Rules | None, order: Order | None) -> Board:
    """The one board that text, a dict or lists describe."""
    return board_of(source, Reader(STANDARD if rules is None else rules, order))


def board_of(source: object, reader: Reader) -> Board:
    """The one board that the reader finds in text, a dict or lists."""
    if isinstance(source, str):
        check_length(source)
        sheet = reader.text(source)
    elif _is_collection(source):
        sheet = reader.value(source)
    else:
        raise NotationError(f"this needs text, a dict or lists, not {quoted(source)}")
    if len(sheet.results) > 1:
        names = [result.player for result in sheet.results if result.player]
        whose = f", {listed(map(quoted, names), 6)}" if names else ""
        raise NotationError(
            f"the text holds {len(sheet.results):,} boards{whose}; give one at a time, or read "
            "them all with Scorebook.parse"
        )
    if not sheet.results:
        raise NotationError("found no tiles; a board needs a tile or ... for each cell")
    (result,) = sheet.results
    if result.board is None:
        raise NotationError(
            f"found no tiles, only a total for {quoted(result.player)}, which is not a cell"
        )
    return result.board


def _is_collection(value: object) -> bool:
    is_array = getattr(value, "ndim", 0) > 0
    return is_array or (isinstance(value, Mapping | Sequence) and not isinstance(value, bytes))
