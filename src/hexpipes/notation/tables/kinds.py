"""Choosing how to read a table, from the roles of its columns."""

import re
from collections import defaultdict

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Axis
from hexpipes.notation.boards import BoardReader
from hexpipes.notation.fields import is_blank, is_total, rough_total
from hexpipes.notation.headings import is_game_label
from hexpipes.notation.tables.by_board import read_by_board
from hexpipes.notation.tables.by_game import read_by_game, read_by_player
from hexpipes.notation.tables.by_tile import read_by_cell, read_by_tile
from hexpipes.notation.tables.roles import Roles, Vocabulary, check_cells, in_doubt
from hexpipes.notation.tables.rows import is_summary
from hexpipes.notation.tables.table import Row, Table
from hexpipes.notation.words import plain_lines
from hexpipes.scoresheet import Sheet, folded

# Where each player has a column, these headers are not taken for names.
_NOT_A_NAME = re.compile(
    r"notes?|comments?|remarks?|winners?|won|place|rank|location|venue|host|table|players"
    r"|time|duration|minutes|year|month|week|day|season|moves?|turn|index|id|no\.?|nr\.?|#"
    r"|unnamed: \d+|level_\d|points|sum|mean|average|avg|best|margin|diff(?:erence)?"
)
_INDEX = re.compile(r"|index|unnamed: 0")
_MISTYPED_TOTAL = re.compile(r"\d\w{0,3}")
_AXES = [axis.name.lower() for axis in Axis]

#: The fields of each column that say anything, outside the rows that sum up others.
_Contents = dict[int, list[str]]


def read_table(table: Table, vocabulary: Vocabulary, reader: BoardReader, sheet: Sheet) -> None:
    """Add the table's results to the sheet."""
    roles = vocabulary.roles(table.header)
    contents = _contents(table, roles)
    sheet.is_export |= roles.written_total is not None
    _settle_index(roles, contents, reader)
    _settle_cells_and_letters(roles, contents, reader)
    if not table.rows and (roles.game or roles.cell is not None):
        return
    if roles.cell is not None:
        _read_cell_by_cell(table, roles, contents, reader, sheet)
    elif roles.board is not None or roles.cells or roles.letters:
        _settle_player(roles, contents)
        read_by_board(_with_usual_fields(table, roles), roles, reader, sheet)
    elif roles.player is not None:
        _read_players_totals(table, roles, reader, sheet)
    elif roles.game and (players := _player_columns(roles, contents, reader, sheet)):
        _check_not_a_row_for_each_player(table, roles, players, contents)
        _check_total_is_a_sum(table, roles, players)
        read_by_game(table, roles, players, reader, sheet)
    elif roles.total is not None:
        _settle_player(roles, contents)
        read_by_board(table, roles, reader, sheet)
    else:
        raise in_doubt(
            table.header, "player", "no column is known to hold players or their results"
        )


def _contents(table: Table, roles: Roles) -> _Contents:
    settled = {*roles.game, roles.player, roles.board, roles.total, roles.cell, roles.tile}
    contents: _Contents = defaultdict(list)
    for row in table.rows:
        unsettled = row.fields.keys() - settled
        if unsettled and not any(is_summary(row.text(column)) for column in roles.game):
            for column in unsettled:
                if not is_blank(row.fields[column]):
                    contents[column].append(row.fields[column])
    return contents


def _settle_index(roles: Roles, contents: _Contents, reader: BoardReader) -> None:
    """A data frame's index has no header of its own. It may hold cells, dates or names."""
    texts = contents.get(0, [])
    if not _INDEX.fullmatch(folded(roles.header.text(0))) or all(map(is_total, texts)):
        return
    has_results = roles.cells or roles.board is not None or roles.total is not None
    if roles.cell is None and not has_results and all(text in reader.rules.shape for text in texts):
        roles.cell = 0
    elif not roles.game and all(map(is_game_label, texts)):
        roles.game = [0]
    elif roles.player is None and has_results:
        roles.player = 0
    else:
        return
    del contents[0]
    roles.others.pop(0, None)


def _settle_cells_and_letters(roles: Roles, contents: _Contents, reader: BoardReader) -> None:
    """Headers such as A1 and B name parts of the board, unless they are players among others."""
    rules, header = reader.rules, roles.header
    has_other_names = any(map(_could_be_a_name, roles.others.values()))
    is_mostly_cells = 2 * len(roles.cells) > rules.turns
    if roles.cell is not None or (roles.player is None and has_other_names and not is_mostly_cells):
        roles.others |= {column: header.text(column) for column in roles.cells}
        roles.cells = {}
    if roles.board is not None and (roles.cells or roles.cell is not None):
        raise in_doubt(header, "board", "the table has both whole boards and single cells")
    if roles.cells:
        check_cells(roles, rules.shape, rules.first_board.empty_cells)
    elif roles.board is None and roles.cell is None:
        letters = {n: text.upper() for n, text in roles.others.items()}
        letters = {n: text for n, text in letters.items() if text in reader.letters}
        firsts = [" ".join(plain_lines(contents[n][0])) for n in letters if contents[n]]
        if (
            set(letters.values()) == set(reader.letters)
            and firsts
            and all(map(reader.has_tile, firsts))
        ):
            roles.letters = letters
            roles.others = {n: text for n, text in roles.others.items() if n not in letters}


def _settle_player(roles: Roles, contents: _Contents) -> None:
    """A table without a column for the player is one player's, unless it seems to have names."""
    if roles.player is not None:
        return
    for column, texts in contents.items():
        header = roles.header.text(column)
        if column in roles.cells or column in roles.letters or all(map(is_total, texts)):
            continue
        if len(set(texts)) > 1 and _could_be_a_name(header):
            raise in_doubt(roles.header, "player", "no column is known to hold the player")


def _with_usual_fields(table: Table, roles: Roles) -> Table:
    """The table with each typed board in as many fields as the header gives it."""
    return Table(table.header, [_spread(_rejoined(row, roles), roles) for row in table.rows])


def _rejoined(row: Row, roles: Roles) -> Row:
    """A board in the last column may have separators in it, and no quotes around it."""
    last = roles.board
    if last is None or roles.header.width != last + 1 or max(row.fields) <= last:
        return row
    fields = {column: text for column, text in row.fields.items() if column < last}
    board = ",".join(text for column, text in row.fields.items() if column >= last)
    return Row(row.where, fields | {last: board}, last + 1)


def _spread(row: Row, roles: Roles) -> Row:
    """A line may end with all its tiles in the first cell's column, with spaces between."""
    first = next(iter(roles.cells), None)
    if first is None or row.width != first + 1:
        return row
    tiles = row.text(first).replace("/", " ").split()
    if len(tiles) != len(roles.cells):
        return row
    fields = row.fields | dict(zip(roles.cells, tiles, strict=True))
    return Row(row.where, fields, roles.header.width)


def _read_cell_by_cell(
    table: Table, roles: Roles, contents: _Contents, reader: BoardReader, sheet: Sheet
) -> None:
    if tile_columns := _tile_columns(roles, contents):
        _settle_player(roles, {n: texts for n, texts in contents.items() if n not in tile_columns})
        read_by_tile(table, roles, tile_columns, reader, sheet)
        return
    if roles.total is not None:  # here it holds tiles, so it is someone's name
        roles.others[roles.total] = table.header.text(roles.total)
        contents[roles.total] = [row.text(roles.total) for row in table.rows]
    if roles.player is not None or not (players := _player_columns(roles, contents, reader, sheet)):
        raise in_doubt(table.header, "tile", "no column is known to hold the tile")
    read_by_cell(table, roles, players, reader, sheet)


def _tile_columns(roles: Roles, contents: _Contents) -> list[int]:
    """The column of the tile, or the three of its pipes, and then any of its symbol."""
    by_header = {folded(text): column for column, text in roles.others.items()}
    symbol = [by_header["symbol"]] if "symbol" in by_header else []
    if roles.tile is not None:
        return [roles.tile, *symbol]
    if all(axis in by_header for axis in _AXES):
        return [by_header[axis] for axis in _AXES] + symbol
    pipes = [n for n in roles.others if contents[n] and all(len(text) < 3 for text in contents[n])]
    pipes = [column for column in pipes if column not in symbol]
    return pipes + symbol if len(pipes) == len(Axis) else []


def _read_players_totals(table: Table, roles: Roles, reader: BoardReader, sheet: Sheet) -> None:
    games = {n: text for n, text in roles.others.items() if is_game_label(text)}
    if games and not roles.game:
        read_by_player(table, roles, games, reader, sheet)
    elif roles.total is not None:
        read_by_board(table, roles, reader, sheet)
    else:
        raise in_doubt(table.header, "board", "no column is known to hold the board or the total")


def _player_columns(
    roles: Roles, contents: _Contents, reader: BoardReader, sheet: Sheet
) -> dict[int, str]:
    """The columns that are headed by a name, and hold results. A remark tells of any left out."""
    players: dict[int, str] = {}
    left_out = []
    for column in sorted({*roles.others, *contents}):
        header, texts = roles.header.text(column), contents[column]
        has_results = any(_is_result(text, roles, reader) for text in texts)
        if not header:
            is_inside = min(roles.header.fields) < column < (roles.header.width or column + 1)
            if has_results and is_inside:
                raise NotationError(f"column {column + 1} has results, but no name above them")
        elif not _could_be_a_name(header):
            is_figures = texts and all(map(is_total, texts))
            if is_figures and not _INDEX.fullmatch(folded(header)):
                left_out.append(header)
        elif has_results or not texts:
            players[column] = header
        else:
            left_out.append(header)
    if not any(contents[column] for column in players):
        return {}
    if left_out:
        sheet.remarks.append(f"Not taken for players: {listed(map(quoted, left_out))}.")
    names = [folded(name) for name in players.values()]
    if len(set(names)) < len(names):
        raise in_doubt(roles.header, "player", "two columns have the same name")
    return players


def _is_result(text: str, roles: Roles, reader: BoardReader) -> bool:
    """Whether a field holds, even with a slip, a total, a board, or the tile for its row's cell."""
    if is_total(text) or _MISTYPED_TOTAL.fullmatch(text):
        return True
    words = reader.words(" ".join(plain_lines(text)))
    tiles = sum(not word.is_junk for word in words)
    is_board = tiles > 1 and 2 * tiles >= len(words)
    return is_board or (tiles > 0 and (roles.cell is not None or words[0].is_label))


def _check_not_a_row_for_each_player(
    table: Table, roles: Roles, players: dict[int, str], contents: _Contents
) -> None:
    """Raise if a column of words may be the names, and the supposed players' be the results."""
    has_words = any(
        contents[column] and column not in players and _could_be_a_name(header)
        for column, header in roles.others.items()
    )
    labels = [tuple(map(row.text, roles.game)) for row in table.rows]
    labels_repeat = len(set(labels)) < len(labels) or not all(map(any, labels))
    has_one_player = sum(bool(contents[column]) for column in players) == 1
    if has_words and (has_one_player or labels_repeat):
        raise in_doubt(table.header, "player", "no column is known to hold the player")


def _check_total_is_a_sum(table: Table, roles: Roles, players: dict[int, str]) -> None:
    for row in table.rows:
        total = rough_total(row.text(roles.total))
        if total is None or any(is_summary(row.text(column)) for column in roles.game):
            continue
        if total != sum(rough_total(text) or 0 for n, text in row.fields.items() if n in players):
            problem = f"no column holds the player, and the total on {row.where} is no sum"
            raise in_doubt(table.header, "player", problem)


def _could_be_a_name(header: str) -> bool:
    return not _NOT_A_NAME.fullmatch(folded(header))
