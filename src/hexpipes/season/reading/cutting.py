"""Cutting text into rows of fields, and rows into tables at their headers."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from hexpipes._common.wording import counted, quoted
from hexpipes.errors import NotationError
from hexpipes.notation.margins import MAX_TITLE_LINES, check_title
from hexpipes.season.own_csv import unguarded
from hexpipes.season.reading.fields import is_total
from hexpipes.season.reading.header import HeadedTable, Header, TableLayout
from hexpipes.season.reading.sheet import (
    MAX_FIELDS,
    MAX_TABLES,
    Headings,
    Options,
    Row,
    Sheet,
    check_limit,
)
from hexpipes.season.reading.vocabulary import LABELS, has_number, is_occasion

DELIMITERS = ",;\t|"

_OUTER_BARS = re.compile(r"\A *\||\| *(?=[\r\n]*\Z)")
_WORD_OR_DATE = re.compile(r"[^\W\d_]|\d[-./]\d")
_RULING = re.compile(r":?-+:?")
# A board that begins and ends with wild pipes, as in "**4 ... 9**", is not in bold.
_BOLD = re.compile(r"\A(?!\*\*[\dx*][sm]? .*(?<= )[\dx*]\*\*\Z)(\*\*|__)(.+)\1\Z")
# A field that is a small number, or begins with a total or a tile.
_RESULT = re.compile(r"\0(?:-?\d\d?(?:\0|\Z)|\d\d\d(?!\d))")


def first_lines(lines: Sequence[str]) -> list[tuple[int, str]]:
    """The lines in which the first header may stand, with their numbers."""
    filled = (pair for pair in enumerate(lines, 1) if pair[1].strip(f" \r\n{DELIMITERS}"))
    return [*islice(filled, MAX_TITLE_LINES + 1)]


def fields_of(line: str, delimiter: str) -> list[str]:
    """One line's fields, even if its quotes do not pair off."""
    try:
        return _cleaned(
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), delimiter
        )
    except csv.Error:
        return [line]


def rows_of(lines: Sequence[str], options: Options) -> Iterator[Row] | None:
    """The rows under the delimiter with which a line first declares a layout, if one does."""
    start = first_lines(lines)
    for (number, line), (_, following) in zip(start, [*start[1:], (0, "")], strict=False):
        # One column is a table only if a total follows, since "Board" may head plain text too.
        marks = [mark for mark in DELIMITERS if mark in line] or ["\t"] * is_total(
            following.strip()
        )
        for delimiter in sorted(marks, key=line.count, reverse=True):
            fields = fields_of(line, delimiter)
            if header := _header_in(fields, options, may_be_alone=len(fields) == 1):
                return _rows(lines, number, delimiter, header.layout is TableLayout.EXPORT)
    return None


def _header_in(fields: list[str], options: Options, may_be_alone: bool = False) -> Header | None:
    if not any(map(_WORD_OR_DATE.search, fields)) or fields[0].startswith("# "):
        return None
    header = Header(fields, options)
    if header.having("person") and any(is_total(field) and len(field) == 3 for field in fields):
        return None  # The named players' own rows have their names in them too.
    is_header = header.layout and (may_be_alone or not _is_lone(fields))
    return header if is_header and not any(map(options.boards.is_whole_board, fields)) else None


def _rows(lines: Sequence[str], first: int, delimiter: str, is_export: bool) -> Iterator[Row]:
    if _OUTER_BARS.subn("", lines[first - 1])[1] == 2:  # It is Markdown.
        lines = [_OUTER_BARS.sub("", line) for line in lines]
    # A stray quote in a title must not swallow the header.
    yield from ((n, fields_of(line, delimiter)) for n, line in enumerate(lines[: first - 1], 1))
    reader = csv.reader(lines[first - 1 :], delimiter=delimiter, skipinitialspace=True)
    number = first
    try:
        for fields in reader:
            following = first + reader.line_num
            if following > number + 1 and not is_export:
                _check_quotes(number, fields, lines[number - 1 : following - 1])
            yield number, _cleaned(fields, delimiter)
            number = following
    except csv.Error as error:
        raise NotationError(f"line {number}: {error}", remedy="check its quotes") from None


def _check_quotes(number: int, fields: list[str], lines: Sequence[str]) -> None:
    """A ditto mark opens a quotation, which swallows the rows up to the next one."""
    is_open = sum(line.count('"') for line in lines) % 2
    if is_open or any(re.match(r" *([,;\t|].*)?[\r\n]", field) for field in fields):
        raise NotationError(
            f"line {number}: a quotation mark opens a field that runs over several lines",
            remedy="check the quotes, and leave a field blank in place of a ditto mark",
        )


def _cleaned(fields: list[str], delimiter: str) -> list[str]:
    fields = [*map(str.strip, fields)]
    if delimiter != "|":
        return fields
    is_ruling = all(_RULING.fullmatch(field) for field in fields if field)
    return [] if is_ruling else [_BOLD.sub(r"\2", field) for field in fields]


def tables_in(rows: Iterable[Row], unit: str, options: Options, sheet: Sheet) -> list[HeadedTable]:
    """The tables among the rows. A lone field directly above a header is a heading."""
    tables: list[HeadedTable] = []
    above: list[Row] = []
    headings, size = Headings(), 0
    for number, fields in rows:
        size += len(fields)
        check_limit(size, MAX_FIELDS, "fields")
        text = "\0".join(fields)
        if "'" in text:
            fields = [*map(unguarded, fields)]
        if not text.strip("\0"):
            continue
        last = tables[-1] if tables else None
        if header := _next_header(fields, text, last, options):
            table = HeadedTable(header, unit, number)
            _take_headings(
                table, last, _headings_below(last) if last else above, headings, options, sheet
            )
            tables.append(table)
            check_limit(len(tables), MAX_TABLES, "tables")
        else:
            (last.rows if last else above).append((number, fields))
    # What looks like a header may be a line of a title, such as "Game,Take It Easy!".
    tables = [table for table in tables if table is tables[-1] or _has_figures(table)]
    for table in tables:
        table.rows = [*_whole_rows(table, options, sheet)]
    return tables


def _next_header(
    fields: list[str], text: str, last: HeadedTable | None, options: Options
) -> Header | None:
    if last is None:
        return _header_in(fields, options, may_be_alone=len(fields) == 1)
    if fields == last.header.texts:
        return last.header
    if _RESULT.search(text) or last.header.layout is TableLayout.EXPORT:
        return None
    # Below a table, a row of words is one of its rows unless it has a header's own word.
    words = (field for field in fields if not re.search(r"\d", field))
    has_the_word = any(options.role_of(word) in ("player", "cell", *LABELS) for word in words)
    return _header_in(fields, options) if has_the_word else None


def _is_lone(fields: list[str]) -> bool:
    return len(fields) - fields.count("") == 1


def _has_figures(table: HeadedTable) -> bool:
    return any(re.search(r"\d", field) for _, fields in table.rows for field in fields)


def _headings_below(table: HeadedTable) -> list[Row]:
    """The lone fields at the table's end, which are taken out of it."""
    headings = []
    while table.rows and _is_lone(table.rows[-1][1]) and not _is_lone(table.header.texts):
        headings.append(table.rows.pop())
    return headings[::-1]


def _take_headings(
    table: HeadedTable,
    last: HeadedTable | None,
    rows: list[Row],
    headings: Headings,
    options: Options,
    sheet: Sheet,
) -> None:
    """Give the table the headings in those rows. Without any, the last table's hold on."""
    titles = []
    for number, fields in rows:
        text = " ".join(filter(None, fields))
        if _is_lone(fields) and is_occasion(text):
            headings.take(text.strip("#*: "))
            continue
        _pass_over(f"{table.unit} {number}", text, options, sheet)
        # Prose is the title only where there is no marked heading.
        titles.append((text.startswith("#"), number, text.strip("#*: ")))
        if options.order is None:
            check_title(text)
    table.label = str(headings)
    if rows:
        table.title, table.section = max(titles)[-1] if titles else "", table.number
    elif last:
        table.title, table.section = last.title, last.section


def _whole_rows(table: HeadedTable, options: Options, sheet: Sheet) -> Iterator[Row]:
    """The rows at the header's width, without comments and prose."""
    header, width = table.header, len(table.header.texts)
    spare = header.having("notes", "aside", "summary", "index") + header.totals * bool(
        header.boards
    )
    # Nothing shows which field a short row lacks. A workbook's rows have their places, though.
    needed = max(set(range(width)) - set(spare)) + 1 if table.unit == "line" else 0
    for number, fields in table.rows:
        if len(fields) == width and not fields[0].startswith("#"):
            yield number, fields
            continue
        text, where = " ".join(filter(None, fields)), f"{table.unit} {number}"
        is_label = _is_lone(fields) and is_occasion(text)
        is_prose = _is_lone(fields) and len(fields) < width and not (is_label or has_number(text))
        is_comment = re.match(r"#+(\s|$)", fields[0]) and header.layout is not TableLayout.EXPORT
        if is_prose or is_comment:
            _pass_over(where, text, options, sheet)
        elif any(fields[width:]) or (len(fields) < needed and not is_label):
            raise NotationError(
                f"{where}: the row has {counted(len(fields), 'field')}, and the header has {width}",
                remedy="give a field for each header, or put # and a space before a remark",
            )
        else:
            yield number, fields[:width] + [""] * (width - len(fields))


def _pass_over(where: str, text: str, options: Options, sheet: Sheet) -> None:
    if not text.startswith("#") and options.boards.is_whole_board(text):
        problem = f"{where}: {quoted(text)} is a board outside the table"
        raise NotationError(problem, remedy="give it a row, or put # before it")
    if has_number(text):
        sheet.leave_out(where, text)
