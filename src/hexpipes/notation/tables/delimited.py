"""Finding a table in text, and letting ``csv`` cut it into rows."""

import csv
import io
import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import chain, islice, pairwise
from typing import NamedTuple

from hexpipes.errors import NotationError
from hexpipes.notation.boards import BoardReader
from hexpipes.notation.fields import is_total, unguarded
from hexpipes.notation.free_text import MAX_TITLE_LINES
from hexpipes.notation.headings import is_game_label, may_hold_a_total
from hexpipes.notation.orders import check_title
from hexpipes.notation.tables.by_game import game_columns
from hexpipes.notation.tables.roles import Vocabulary
from hexpipes.notation.tables.table import Row, Table, check_columns, check_rows
from hexpipes.notation.words import MAX_TEXT_LENGTH, plain_lines
from hexpipes.scoresheet import Sheet

_DELIMITERS = ",", ";", "\t", "|", " "
_RESULT_ROLES = {"board", "total", "cell", "tile", "cells"}
_BOARD_ROLES = {"cell", "tile", "cells", None}
_MARKDOWN_RULING = re.compile(r":?-+:?")
_MARKDOWN_BOLD = re.compile(r"\A\*\*([^*]+)\*\*\Z")
_RESULT = re.compile(r"\A\W*\d")
_SEVERAL_TILES = re.compile(r"\d{3}\D{1,3}\d{3}")


class Likeness(IntEnum):
    """How much a row is like a header."""

    NONE = 0
    #: Words above a row that is as wide. It is a header if the text makes no sense otherwise.
    POSSIBLE = 1
    #: It names one role, and the next row fits under it.
    LIKELY = 2
    #: It names several roles, and says where the results are.
    CERTAIN = 3


class HeaderLine(NamedTuple):
    """The best candidate for a text's header."""

    likeness: Likeness
    delimiter: str = ","
    #: How many rows stand above it.
    titles: int = 0
    #: Whether it names only cells and tiles, so that free text may have it above each board.
    is_for_one_board: bool = False


class _Comment(NamedTuple):
    """A line that begins with ``#``."""

    line: int
    record: list[str]


def find_header(text: str, vocabulary: Vocabulary, reader: BoardReader) -> HeaderLine:
    """The row above the first tiles that is most like a header, and what parts its fields."""
    start, best = text[:MAX_TEXT_LENGTH], HeaderLine(Likeness.NONE)
    first, *others = start.strip().splitlines() or [""]
    if vocabulary.role(first) == "total" and others and is_total(others[0]):
        return HeaderLine(Likeness.CERTAIN, "\t")  # a lone column, with nothing to part its fields
    for delimiter in _DELIMITERS:
        if delimiter in start and best.likeness < Likeness.CERTAIN:
            candidates = _candidates(start, delimiter, vocabulary, reader)
            best = max([best, *candidates], key=lambda header: header.likeness)
    return best


def _candidates(
    text: str, delimiter: str, vocabulary: Vocabulary, reader: BoardReader
) -> Iterator[HeaderLine]:
    """Each row as a header, until the results begin."""
    found = (row for row in _rows(text, delimiter, is_search=True) if isinstance(row, Row))
    rows = chain(found, [None])
    for titles, (row, following) in enumerate(islice(pairwise(rows), MAX_TITLE_LINES + 1)):
        if row is None:
            return
        likeness = _likeness(row, following, delimiter, vocabulary, reader)
        roles = set(map(vocabulary.role, row.fields.values()))
        yield HeaderLine(likeness, delimiter, titles, roles <= _BOARD_ROLES)
        totals = sum(map(is_total, following.fields.values())) if following else 0
        has_totals_below = likeness is Likeness.LIKELY and totals > 1
        if likeness is Likeness.CERTAIN or has_totals_below or reader.has_tile(_plain(row)):
            return


def cut_tables(
    text: str, found: HeaderLine, vocabulary: Vocabulary, reader: BoardReader, sheet: Sheet
) -> list[Table]:
    """The rows under the header. A header that has changed, or has a heading, begins another."""
    tables: list[Table] = []
    headings: list[str] = []
    titles: list[Row] = []
    known: set[str] = set()
    has_outer_bars = False
    for count, row in enumerate(_rows(text, found.delimiter, is_search=False)):
        check_rows(count)
        if isinstance(row, _Comment):
            headings.append(found.delimiter.join(row.record).strip(found.delimiter))
            if any(map(_RESULT.search, row.record[1:])):
                sheet.remarks.append(f"Line {row.line} begins with #, and was left out.")
            else:
                sheet.passed_over[row.line] = headings[-1].strip("#*: ")
            continue
        if len(titles) < found.titles:
            titles.append(row)
            headings += row.fields.values() if len(row.fields) == 1 else ()
            continue
        if not tables:
            _check_titles(titles, row, reader, sheet.remarks)
            known = {text.casefold() for text in row.fields.values() if vocabulary.role(text)}
            has_outer_bars = (
                found.delimiter == "|" and _without_bars(row).width == (row.width or 0) - 2
            )
        if has_outer_bars and row.width == 1:  # Markdown's table has ended
            _check_prose(row, reader, sheet.remarks)
            headings.append(row.text(0))
            continue
        row = _without_bars(row) if has_outer_bars else row
        if tables and not _is_a_header_again(row, known, vocabulary):
            tables[-1].rows.append(row)
        else:
            has_labels = "game" in map(vocabulary.role, row.fields.values())
            _begin_table(tables, row, headings, has_labels)
        headings = []
    return tables


def _check_titles(titles: list[Row], header: Row, reader: BoardReader, remarks: list[str]) -> None:
    for title in titles:
        if reader.order is None:
            check_title(" ".join(title.fields.values()))
        totals = [text for text in title.fields.values() if is_total(text)]
        is_as_wide = len(title.fields) >= len(header.fields)
        if any(is_as_wide or may_hold_a_total(text) for text in totals):
            remarks.append(f"{title.where.capitalize()} is above the header, and was left out.")


def _check_prose(row: Row, reader: BoardReader, remarks: list[str]) -> None:
    """Raise if a line outside the table has tiles, and tell of one that may have a total."""
    if _SEVERAL_TILES.search(row.text(0)) and reader.has_tile(_plain(row)):
        raise NotationError(f"{row.where} has tiles outside the table; put them in a row of it")
    if re.search(r"\d", row.text(0)) and not is_game_label(row.text(0).strip("*: ")):
        remarks.append(f"{row.where.capitalize()} is outside the table, and was left out.")


def _without_bars(row: Row) -> Row:
    """A row of Markdown without the blanks before its first bar and after its last."""
    width = row.width or 0
    before, after = 0 not in row.fields, width - 1 not in row.fields
    fields = {column - before: text for column, text in row.fields.items()}
    return Row(row.where, fields, width - before - after)


def _is_a_header_again(row: Row, known: set[str], vocabulary: Vocabulary) -> bool:
    """Whether the row has the first header's known words, or synonyms for several roles."""
    texts = [text.casefold() for text in row.fields.values()]
    if known and known.issubset(texts):
        return True
    if not all(map(str.isalpha, texts)):
        return False
    roles = {*map(vocabulary.role, known)}
    return len(roles) > 1 and roles <= {*map(vocabulary.role, texts)}


def _begin_table(tables: list[Table], header: Row, headings: list[str], has_labels: bool) -> None:
    """Begin a table, unless the header only comes again. A date may stand above it."""
    if tables and tables[-1].rows:
        first, *others = tables[-1].rows[-1].fields.values()
        if not (others or has_labels) and is_game_label(first):
            tables[-1].rows.pop()
            headings = [first, *headings]
    if not tables or headings or header.fields != tables[-1].header.fields:
        tables.append(Table(header, [], tuple(headings)))


def _rows(text: str, delimiter: str, is_search: bool) -> Iterator[Row | _Comment]:
    """The lines that hold anything. A search passes over faults, as the text may be no table."""
    lines = io.StringIO(text, newline="")
    records = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=not is_search)
    line = 1
    try:
        for record in records:
            fields = {
                n: unguarded(bare) for n, field in enumerate(record) if (bare := field.strip())
            }
            if delimiter == "|":
                fields = {n: _MARKDOWN_BOLD.sub(r"\1", field) for n, field in fields.items()}
            if fields and _is_comment(record):
                yield _Comment(line, record)
            elif fields and not _is_ruling(fields, delimiter):
                if not is_search:
                    check_columns(len(record))
                yield Row(f"line {line}", fields, len(record))
            line = records.line_num + 1
    except csv.Error as error:
        if not is_search:
            raise NotationError(
                f"line {line} is not a row of a table ({error}); check the quotes from there on"
            ) from None


def _is_comment(record: list[str]) -> bool:
    """Whether the line is a comment. A row's name or label may begin with # too, as in ``#1``."""
    return record[0].startswith("#") and (len(record) == 1 or record[0].lstrip("#").startswith(" "))


def _is_ruling(fields: dict[int, str], delimiter: str) -> bool:
    return delimiter == "|" and all(map(_MARKDOWN_RULING.fullmatch, fields.values()))


def _plain(row: Row) -> str:
    return " ".join(plain_lines("/".join(row.fields.values())))


def _likeness(
    row: Row, following: Row | None, delimiter: str, vocabulary: Vocabulary, reader: BoardReader
) -> Likeness:
    texts = list(row.fields.values())
    if len(texts) < 2 or any(map(_SEVERAL_TILES.search, texts)):
        return Likeness.NONE
    if delimiter != " " and _has_a_blank_corner(row, following):
        return Likeness.LIKELY
    roles = [role for role in map(vocabulary.role, texts) if role]
    if not (roles or any(map(str.isalpha, "".join(texts)))):
        return Likeness.NONE
    if delimiter == " ":
        # Spaces part any words, so here each must be a role, above just as many.
        is_all_roles = len(set(roles)) == len(texts) and "cells" not in roles
        if not (is_all_roles and following and len(following.fields) == len(texts)):
            return Likeness.NONE
    has_tiles = reader.count(_plain(row)) > 0
    if len(roles) > 1 and _RESULT_ROLES & set(roles) and not has_tiles:
        return Likeness.CERTAIN
    if _is_title(row, following, vocabulary, reader) or (has_tiles and "game" not in roles):
        return Likeness.NONE
    is_scorepad = "player" in roles and game_columns(row.fields)
    if is_scorepad or {"game", "board", "cell"} & set(roles):
        is_pair = len(texts) == 2 and re.search(r"\d", texts[1])  # such as "Date,5 Jan"
        return Likeness.LIKELY if _fits(following, row) and not is_pair else Likeness.POSSIBLE
    is_as_wide = following is not None and following.width == row.width
    return Likeness.POSSIBLE if is_as_wide else Likeness.NONE


def _has_a_blank_corner(row: Row, following: Row | None) -> bool:
    """Whether the row is dates alone, and the next has a name in the column before them."""
    corner = min(row.fields) - 1
    has_a_name = following is not None and following.text(corner)[:1].isalpha()
    return has_a_name and all(map(is_game_label, row.fields.values()))


def _is_title(row: Row, following: Row | None, vocabulary: Vocabulary, reader: BoardReader) -> bool:
    """Whether what follows the row is free text's: more titles, a board, or a name and a board."""
    if following is None:
        return False
    first, *rest = following.fields.values()
    roles = {*map(vocabulary.role, row.fields.values())}
    if vocabulary.role(first) in ("game", "player"):
        return True
    if reader.has_tile(" ".join(plain_lines(first))):
        return roles == {None} or not _fits(following, row)
    return roles <= {None, "player"} and len(rest) == 1 and reader.is_whole_board(rest[0])


def _fits(row: Row | None, header: Row) -> bool:
    """Whether each of the row's fields has a header, or is an index before the first one."""
    first = min(header.fields)
    return row is None or all(n in header.fields or n < first for n in row.fields)
