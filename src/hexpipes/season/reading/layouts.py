"""Flattening a table of any layout to the same entries."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from hexpipes._common.blame import blamed, located
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.saved.variants import rules_from_line
from hexpipes.season.own_csv import BOOK_RULES, GAME_RULES, HEADER, unguarded
from hexpipes.season.reading import advice
from hexpipes.season.reading.columns import Columns
from hexpipes.season.reading.fields import is_blank, is_total
from hexpipes.season.reading.header import HeadedTable, TableLayout
from hexpipes.season.reading.labels import LabelledRow, RowLabels
from hexpipes.season.reading.sheet import Entry, Options, Sheet, joined
from hexpipes.season.reading.vocabulary import AXES, has_date, is_summary, role_of, words_in

# No total is typed as long as this, so counting the field's tiles can be spared.
_SURELY_A_BOARD = 45


class _SeatColumns(NamedTuple):
    """Where each row has one result."""

    #: The column of the player's name, or else the name itself.
    name: int | str
    #: The columns for a total or a board, and for a board alone.
    results: Sequence[int]
    boards: Sequence[int] = ()
    #: The columns for a board's cells, or for its columns.
    parts: Sequence[int] = ()


def read_tables(tables: Sequence[HeadedTable], options: Options, sheet: Sheet) -> None:
    """Add the tables' entries to the sheet."""
    labels = RowLabels(options, sheet)
    has_sections = len({table.section for table in tables}) > 1
    dated: dict[tuple[str, str], str] = {}
    for table in tables:
        header, columns = table.header, Columns(table, options)
        options.seen.update(header.keys)
        if not has_sections and table.number:
            table.title = ""  # A title above everything may be anything.
            table.label = "" if header.labels else table.label
        if header.layout is TableLayout.EXPORT:
            _read_export(table, options, sheet)
        elif has_sections and is_summary(table.title):
            sheet.leave_out(f"the table on {table.unit} {table.number}", table.title)
        else:
            seats = _seats(table, columns, options)
            read = _tiles if header.layout in (TableLayout.TILE, TableLayout.CELL) else _results
            first = len(sheet.entries)
            for entry in read(table, seats, labels.rows(table), options):
                sheet.add(entry)
            if words_in(table.title) and not re.search(r"\d{4}", table.title):
                _check_games_are_new(table, sheet.entries[first:], dated)
            if (note := columns.note_on_the_rest()) and note not in sheet.notes[-10:]:
                sheet.notes.append(note)
    labels.check()


def _check_games_are_new(
    table: HeadedTable, entries: list[Entry], dated: dict[tuple[str, str], str]
) -> None:
    """Raise for such as league points beside the totals. ``dated`` has those seen so far."""
    seats = {(entry.label, entry.player) for entry in entries if has_date(entry.label)}
    titles = [
        title for seat in seats if (title := dated.setdefault(seat, table.title)) != table.title
    ]
    if 2 * len(titles) > len(seats):
        problem = (
            f"{quoted(table.title)} has the dates and the players of {quoted(titles[0])} again"
        )
        raise table.refusal(problem, "if these are more games, put them in one table")


def _seats(table: HeadedTable, columns: Columns, options: Options) -> list[_SeatColumns]:
    """All that tells one layout from another."""
    header = table.header
    advice.check_is_one_table(table, options)
    if header.layout is None:
        raise advice.no_layout(table, options)
    if header.layout is TableLayout.SEATS:
        return [_SeatColumns(name, [result]) for name, result in columns.seats()]
    columns.only("cell", header.having("cell"))
    if header.layout in (TableLayout.GAME, TableLayout.CELL):
        return [_SeatColumns(header.texts[column], [column]) for column in columns.people()]
    # A heading names the player of a table that has none.
    names, title = (
        columns.only("player", header.names),
        table.title if words_in(table.title) else "",
    )
    name: int | str = names[0] if names else title
    if header.layout is TableLayout.PLAYER:
        return [_SeatColumns(name, [column]) for column in columns.games()]
    if header.layout is TableLayout.TILE:
        tile = columns.only("tile", header.having("tile"))
        seat = _SeatColumns(name, tile or columns.take([header.having(axis)[0] for axis in AXES]))
    else:
        totals, boards = columns.only("total", header.totals), columns.only("board", header.boards)
        seat = _SeatColumns(name, totals, boards, columns.board_parts())
    columns.check_the_rest()
    return [seat]


def _results(
    table: HeadedTable, seats: list[_SeatColumns], rows: Iterator[LabelledRow], options: Options
) -> Iterator[Entry]:
    """The entries of a table that has whole results in its rows."""
    texts, layout, shape = table.header.texts, table.header.layout, options.rules.shape
    places = [shape.index(texts[n]) for seat in seats for n in seat.parts if texts[n] in shape]
    for count, (number, label, is_labelled, row) in enumerate(rows):
        for name, results, boards, parts in seats:
            # A blank keeps its place where that tells the order of the games, or whose turn it is.
            keeps_blank = layout is TableLayout.RESULT or (
                layout is TableLayout.PLAYER and not count
            )
            if not keeps_blank and is_blank(row[results[0]]):
                continue
            entry = _entry(table, number, label, name if isinstance(name, str) else row[name])
            entry.is_labelled = is_labelled
            if layout is TableLayout.PLAYER:
                entry.label, entry.game = joined(label, texts[results[0]]), (id(table), results[0])
            elif layout is not TableLayout.RESULT:
                entry.game = id(table), count
            for column in results:
                _put(entry, row[column], options)
            if boards and not is_blank(row[boards[0]]):
                entry.board = row[boards[0]]
            elif any(fields := [row[column] for column in parts]):
                lines = (f"{texts[column]}: {row[column]}" for column in parts)
                entry.board = dict(zip(places, fields, strict=True)) if places else "\n".join(lines)
            if entry.player or isinstance(name, str):
                yield entry
            elif entry.board or entry.total:
                raise NotationError(f"{entry.where}: the player's name is missing")


def _tiles(
    table: HeadedTable, seats: list[_SeatColumns], rows: Iterator[LabelledRow], options: Options
) -> Iterator[Entry]:
    """The entries of a table that has a cell in each row. Each is filled in after it is given."""
    shape, (cell,) = options.rules.shape, table.header.having("cell")
    latest: dict[tuple[str, str], tuple[Entry, dict[int, str]]] = {}
    player = ""

    @cache
    def place_of(name: str) -> int | None:
        return None if role_of(name) in ("total", "sum") else shape.index(name)

    for number, label, _, row in rows:
        for name, columns, _, _ in seats:
            player = name if isinstance(name, str) else row[name] or player
            entry, fields = latest.get((label, player)) or (None, {})
            try:
                if not (player or isinstance(name, str)):
                    raise NotationError("the player's name is missing")
                place = place_of(row[cell])
                if place in fields and len(fields) < options.rules.turns:
                    raise NotationError(f"{shape.name(row[cell])} is named twice")
            except NotationError as error:
                raise located(error, f"{table.unit} {number}", player) from None
            if entry is None or place in fields:  # A cell comes again in the next game.
                entry, fields = latest[label, player] = _entry(table, number, label, player), {}
                yield entry
            field = row[columns[0]] if len(columns) == 1 else "-".join(row[n] for n in columns)
            if place is None:
                _put(entry, field, options)
            else:
                fields[place] = field
                entry.board = fields if field else entry.board


def _entry(table: HeadedTable, number: int, label: str, player: str) -> Entry:
    # The tables of one player each share their games, whatever headings stand between them.
    section = 0 if player == table.title else table.section
    return Entry(f"{table.unit} {number}", label, player, section=section)


def _put(entry: Entry, field: str, options: Options) -> None:
    """A result is a board if it has tiles, and otherwise it must be a total."""
    if is_blank(field):
        return
    has_tiles = len(field) > _SURELY_A_BOARD or "=" in field
    if has_tiles or not (is_total(field) or options.boards.count(field) < 2):
        entry.board = field
    else:
        entry.total = field


def _read_export(table: HeadedTable, options: Options, sheet: Sheet) -> None:
    keys = table.header.keys
    rows = [(number, dict(zip(keys, fields, strict=True))) for number, fields in table.rows]
    rules_in = cache(partial(rules_from_line, given=options.rules))
    sheet.book_rules = options.rules
    if BOOK_RULES in keys:
        with blamed(f"the column {BOOK_RULES!r}"):
            if not (text := "".join(row[BOOK_RULES] for _, row in rows)):
                remedy = "put them back, or delete the column and pass the rules"
                raise NotationError("the season's rules have been taken out", remedy=remedy)
            sheet.book_rules = rules_in(text)
    for number, row in rows:
        label, player, total, board, written = (row[key] for key in HEADER)
        entry = Entry(
            f"{table.unit} {number}", label, player, board, unguarded((board and written) or total)
        )
        entry.rules, entry.section = sheet.book_rules, id(table)
        if row.get(GAME_RULES):
            with blamed(entry.where):
                entry.rules = rules_in(row[GAME_RULES])
        if (total or board) and not (label and player):
            raise NotationError(f"{entry.where}: the game or the player is missing")
        if total or board:
            sheet.add(entry)
