"""Choosing how to read a table, from the roles of its columns."""

from collections.abc import Sequence

from attrs import evolve

from hexpipes._common.wording import quoted
from hexpipes.notation.boards import BoardReader
from hexpipes.notation.fields import is_total
from hexpipes.notation.headings import Label, is_game_label
from hexpipes.notation.tables.by_board import read_by_board
from hexpipes.notation.tables.by_game import game_columns, read_by_game, read_by_player
from hexpipes.notation.tables.by_tile import read_by_cell, read_by_tile
from hexpipes.notation.tables.other_columns import (
    Contents,
    check_are_players,
    check_needs_no_names,
    contents_of,
    find_player_columns,
    find_tile_columns,
    remark_on_unread,
    settle_board_columns,
)
from hexpipes.notation.tables.roles import Roles, Vocabulary, in_doubt
from hexpipes.notation.tables.summaries import labels_a_summary
from hexpipes.notation.tables.table import Table
from hexpipes.scoresheet import Sheet, check_names


def read_tables(
    tables: Sequence[Table], vocabulary: Vocabulary, reader: BoardReader, sheet: Sheet
) -> None:
    """Add the tables' results. Their headings give what they lack: the game, or the player."""
    is_alone = not any(table.headings for table in tables[1:])
    label, section = Label(), 0
    games: list[str] = []
    title = ""
    for number, table in enumerate(tables, 1):
        first = len(sheet.results)
        read_table(table, vocabulary, reader, sheet)
        results = sheet.results[first:]
        if table.headings:  # they hold until the next ones
            (games, title), section = _games_and_title(table.headings), number
        title = "" if is_alone else title  # a title above everything may be anything
        has_names = any(result.player for result in results)
        has_labels = any(result.label for result in results)
        if has_labels and (is_alone or (has_names and not games)):
            continue
        if title and has_names and not has_labels:
            if labels_a_summary(title) and not (games or any(result.board for result in results)):
                sheet.remarks.append(f"The table {quoted(title)} sums up others, and was left out.")
                del sheet.results[first:]
                continue
            label = Label(title)
        for game in games:
            label = label.below(game)
        # Two headings share no game, even if they read alike. A row's own id is positive.
        game_id = -section if has_names else 0
        for place, result in enumerate(results, first):
            own = result.label
            text = str(label.below(own) if is_game_label(own) else Label(str(label), own))
            player = result.player or title
            check_names(result.where, text, player)
            sheet.results[place] = evolve(
                result, label=text, player=player, game_id=result.game_id or game_id
            )


def _games_and_title(headings: Sequence[str]) -> tuple[list[str], str]:
    """The dates and rounds, and the last other heading. Prose counts only if it is all there is."""
    texts = {heading.strip("#*: "): heading.startswith("#") for heading in headings}
    games = [text for text in texts if is_game_label(text)]
    titles = [text for text, is_marked in texts.items() if is_marked and not is_game_label(text)]
    if not (games or titles):
        titles = [*texts]
    return games, titles[-1] if titles else ""


def read_table(table: Table, vocabulary: Vocabulary, reader: BoardReader, sheet: Sheet) -> None:
    """Add the table's results to the sheet."""
    roles = vocabulary.roles(table.header)
    contents = contents_of(table, roles)
    sheet.is_export |= roles.written_total is not None
    settle_board_columns(roles, contents, reader)
    if not table.rows and (roles.game or roles.cell is not None):
        return
    if roles.cell is not None:
        _read_cell_by_cell(table, roles, contents, reader, sheet)
    elif roles.board is not None or roles.cells or roles.letters:
        check_needs_no_names(roles, contents)
        read_by_board(table, roles, reader, sheet)
    elif roles.player is not None:
        _read_players_totals(table, roles, contents, reader, sheet)
    elif roles.game and (players := find_player_columns(roles, contents, reader, sheet)):
        check_are_players(table, roles, players, contents)
        read_by_game(table, roles, players, reader, sheet)
    elif roles.total is not None:
        check_needs_no_names(roles, contents)
        read_by_board(table, roles, reader, sheet)
    else:
        figures = [texts for texts in contents.values() if texts and all(map(is_total, texts))]
        has_players_columns = not roles.game and len(figures) >= max(2, len(contents) - 1)
        raise in_doubt(
            table.header,
            "game" if has_players_columns else "player",
            "no column is known to hold the player, nor, if each player has a column, the game",
        )
    remark_on_unread(roles, contents, reader, sheet)


def _read_cell_by_cell(
    table: Table, roles: Roles, contents: Contents, reader: BoardReader, sheet: Sheet
) -> None:
    if tile_columns := find_tile_columns(roles, contents):
        check_needs_no_names(
            roles, {n: texts for n, texts in contents.items() if n not in tile_columns}
        )
        read_by_tile(table, roles, tile_columns, reader, sheet)
        roles.settled.update(tile_columns)
        return
    if roles.total is not None:  # here it holds tiles, so it is someone's name
        roles.others[roles.total] = table.header.text(roles.total)
        contents[roles.total] = [row.text(roles.total) for row in table.rows]
    if roles.player is not None or not (
        players := find_player_columns(roles, contents, reader, sheet)
    ):
        raise in_doubt(table.header, "tile", "no column is known to hold the tile")
    read_by_cell(table, roles, players, reader, sheet)


def _read_players_totals(
    table: Table, roles: Roles, contents: Contents, reader: BoardReader, sheet: Sheet
) -> None:
    games = game_columns(roles.others)
    if games and not roles.game:
        read_by_player(table, roles, games, reader, sheet)
        roles.settled.update(games)
    elif roles.total is not None:
        read_by_board(table, roles, reader, sheet)
    else:
        has_boards = any(reader.is_whole_board(texts[0]) for texts in contents.values() if texts)
        role = "board" if has_boards else "total"
        problem = "no column is known to hold the board or the total"
        games_too = "" if roles.game else ", nor is any headed by a date or such as 'Game 1'"
        raise in_doubt(table.header, role, problem + games_too)
