"""The columns whose headers have no fixed meaning: their fields tell what they are."""

import re
from collections import defaultdict

from hexpipes._common.wording import listed, quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Axis
from hexpipes.notation.boards import BoardReader
from hexpipes.notation.fields import is_blank, is_total, rough_total
from hexpipes.notation.headings import is_game_label
from hexpipes.notation.tables.by_game import game_columns
from hexpipes.notation.tables.roles import (
    GAME_WORDS,
    HEADERS,
    Roles,
    check_cells,
    in_doubt,
    words_of,
)
from hexpipes.notation.tables.summaries import MEANS, SUMS, labels_a_summary
from hexpipes.notation.tables.table import Table
from hexpipes.notation.words import plain_lines
from hexpipes.rules import Rules
from hexpipes.scoresheet import Sheet, folded

# The numbers under these headers are no results.
_NOT_A_RESULT = re.compile(
    r"notes?|comments?|remarks?|winners?|won|place|rank|location|venue|host|table|players"
    r"|time|duration|minutes|year|month|day|season|moves?|turn|index|id|no\.?|nr\.?|#"
    r"|unnamed: \d+|level_\d|all|sum|mean|average|avg|best|margin|diff(?:erence)?"
)
# Where each player has a column, neither those nor these are taken for names.
_NOT_A_NAME = re.compile(rf"{_NOT_A_RESULT.pattern}|points|(?:score|total|points|board)\W*\d+")
# Nor, beside plain names, are headers with one of these words, such as "Ann total".
_NOT_IN_A_NAME = {*SUMS, *MEANS, *GAME_WORDS, *HEADERS["total"], "points", "wins", "rank", "place"}
_INDEX = re.compile(r"|index|unnamed: 0")
_MISTYPED_TOTAL = re.compile(r"\d\w{0,3}")
_AXES = [axis.name.lower() for axis in Axis]

#: The fields of each column that say anything, outside the rows that sum up others.
Contents = dict[int, list[str]]


def contents_of(table: Table, roles: Roles) -> Contents:
    settled = {*roles.game, roles.player, roles.board, roles.total, roles.cell, roles.tile}
    contents: Contents = defaultdict(list)
    for row in table.rows:
        unsettled = row.fields.keys() - settled
        if unsettled and not any(labels_a_summary(row.text(column)) for column in roles.game):
            for column in unsettled:
                if not is_blank(row.fields[column]):
                    contents[column].append(row.fields[column])
    return contents


def settle_board_columns(roles: Roles, contents: Contents, reader: BoardReader) -> None:
    """Give a role to an index, and tell cells and letters from players with such names."""
    _settle_index(roles, contents, reader)
    _settle_cells(roles, reader.rules)
    _settle_letters(roles, contents, reader)


def _settle_index(roles: Roles, contents: Contents, reader: BoardReader) -> None:
    """A data frame's index has no header of its own. It may hold cells, dates or names."""
    texts = contents.get(0, [])
    if not _INDEX.fullmatch(folded(roles.header.text(0))) or all(map(is_total, texts)):
        return
    has_results = roles.cells or roles.board is not None or roles.total is not None
    if roles.cell is None and not has_results and all(text in reader.rules.shape for text in texts):
        roles.cell = 0
    elif not roles.game and all(map(is_game_label, texts)):
        roles.game = [0]
    elif roles.player is None and (has_results or (not roles.game and game_columns(roles.others))):
        roles.player = 0
    else:
        return
    del contents[0]
    roles.others.pop(0, None)


def _settle_cells(roles: Roles, rules: Rules) -> None:
    """Headers such as A1 name cells, unless they are a few players among others."""
    header = roles.header
    has_other_names = any(map(_could_be_a_name, roles.others.values()))
    is_mostly_cells = 2 * len(roles.cells) > rules.turns
    if roles.cell is not None or (roles.player is None and has_other_names and not is_mostly_cells):
        roles.others |= {column: header.text(column) for column in roles.cells}
        roles.cells = {}
    if roles.board is not None and (roles.cells or roles.cell is not None):
        raise in_doubt(header, "board", "the table has both whole boards and single cells")
    if roles.cells:
        check_cells(roles, rules.shape, rules.first_board.empty_cells)


def _settle_letters(roles: Roles, contents: Contents, reader: BoardReader) -> None:
    """Headers such as A name the board's columns, if all are there and have tiles below them."""
    if roles.cells or roles.board is not None or roles.cell is not None:
        return
    letters = {
        n: text.upper() for n, text in roles.others.items() if text.upper() in reader.letters
    }
    firsts = [" ".join(plain_lines(contents[column][0])) for column in letters if contents[column]]
    has_tiles = bool(firsts) and all(map(reader.has_tile, firsts))
    if has_tiles and set(letters.values()) == set(reader.letters):
        roles.letters = letters
        roles.others = {n: text for n, text in roles.others.items() if n not in letters}


def check_needs_no_names(roles: Roles, contents: Contents) -> None:
    """A table without a column for the player is one player's, unless it seems to have names."""
    if roles.player is not None:
        return
    for column, texts in contents.items():
        header = roles.header.text(column)
        if column in roles.cells or column in roles.letters or all(map(is_total, texts)):
            continue
        could_hold_names = _could_be_a_name(header) or folded(header) == "winner"
        if could_hold_names and len(set(texts)) > 1:
            raise in_doubt(roles.header, "player", "no column is known to hold the player")


def find_tile_columns(roles: Roles, contents: Contents) -> list[int]:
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


def find_player_columns(
    roles: Roles, contents: Contents, reader: BoardReader, sheet: Sheet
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
            is_figures = any(is_total(text) or reader.is_whole_board(text) for text in texts)
            if is_figures and not _INDEX.fullmatch(folded(header)):
                left_out.append(header)
        elif has_results or not texts:
            players[column] = header
        else:
            left_out.append(header)
    if not any(contents[column] for column in players):
        return {}
    roles.settled.update(roles.others)
    headers = {*players.values()}
    helpers = [n for n, text in players.items() if n != roles.total and _is_helper(text, headers)]
    if any(contents[column] for column in players.keys() - helpers):
        left_out += map(players.pop, helpers)
    if left_out:
        sheet.remarks.append(f"Not taken for players: {listed(map(quoted, left_out))}.")
    names = [folded(name) for name in players.values()]
    if len(set(names)) < len(names):
        twice = next(name for name in players.values() if names.count(folded(name)) > 1)
        raise NotationError(
            f"two columns have the same name, {quoted(twice)}; rename or remove one"
        )
    return players


def _is_helper(header: str, headers: set[str]) -> bool:
    """Whether a header is such as ``Winning score``, ``Ann so far`` or ``Best possible``."""
    name, _, rest = header.partition(" ")
    is_qualified = rest.islower() and (name in headers or not _could_be_a_name(name))
    return is_qualified or not _NOT_IN_A_NAME.isdisjoint(words_of(header))


def remark_on_unread(roles: Roles, contents: Contents, reader: BoardReader, sheet: Sheet) -> None:
    """Tell of each column of numbers or boards that was not read, whatever the kind of table."""
    unread = []
    for column in sorted(contents.keys() - roles.settled):
        header, texts = roles.header.text(column), contents[column]
        is_spilled_board = roles.header.width is not None and column >= roles.header.width
        if is_spilled_board or (header and column not in roles.others):  # it has a role
            continue
        is_known = _NOT_A_RESULT.fullmatch(folded(header)) or (column == 0 and not header)
        if any(reader.is_whole_board(t) or (is_total(t) and not is_known) for t in {*texts}):
            unread.append(quoted(header) if header else f"column {column + 1}")
    if unread:
        advice = (
            ""
            if roles.game or not game_columns(roles.others)
            else " To count one as a game, head it with a date or 'Game 3'."
        )
        sheet.remarks.append(f"Left out, though they may hold results: {listed(unread)}.{advice}")


def _is_result(text: str, roles: Roles, reader: BoardReader) -> bool:
    """Whether a field holds, even with a slip, a total, a board, or the tile for its row's cell."""
    if is_total(text) or _MISTYPED_TOTAL.fullmatch(text):
        return True
    words = reader.words(" ".join(plain_lines(text)))
    tiles = sum(not word.is_junk for word in words)
    is_board = tiles > 1 and 2 * tiles >= len(words)
    return is_board or (tiles > 0 and (roles.cell is not None or words[0].is_label))


def check_are_players(
    table: Table, roles: Roles, players: dict[int, str], contents: Contents
) -> None:
    """Raise if a table that seems to have a column for each player may have a row for each."""
    _check_not_a_row_for_each_player(table, roles, players, contents)
    _check_total_is_a_sum(table, roles, players)


def _check_not_a_row_for_each_player(
    table: Table, roles: Roles, players: dict[int, str], contents: Contents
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
        if total is None or any(labels_a_summary(row.text(column)) for column in roles.game):
            continue
        if total != sum(rough_total(text) or 0 for n, text in row.fields.items() if n in players):
            problem = f"no column holds the player, and the total on {row.where} is no sum"
            raise in_doubt(table.header, "player", problem)


def _could_be_a_name(header: str) -> bool:
    return not _NOT_A_NAME.fullmatch(folded(header))
