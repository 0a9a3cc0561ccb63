"""Choosing how to read a table, from the roles of its columns."""

from hexpipes.notation.boards import BoardReader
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
    settle_board_columns,
)
from hexpipes.notation.tables.roles import Roles, Vocabulary, in_doubt
from hexpipes.notation.tables.table import Table
from hexpipes.scoresheet import Sheet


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
        _read_players_totals(table, roles, reader, sheet)
    elif roles.game and (players := find_player_columns(roles, contents, reader, sheet)):
        check_are_players(table, roles, players, contents)
        read_by_game(table, roles, players, reader, sheet)
    elif roles.total is not None:
        check_needs_no_names(roles, contents)
        read_by_board(table, roles, reader, sheet)
    else:
        raise in_doubt(
            table.header,
            "player",
            "no column is known to hold the player, nor, if each player has a column, the game",
        )


def _read_cell_by_cell(
    table: Table, roles: Roles, contents: Contents, reader: BoardReader, sheet: Sheet
) -> None:
    if tile_columns := find_tile_columns(roles, contents):
        check_needs_no_names(
            roles, {n: texts for n, texts in contents.items() if n not in tile_columns}
        )
        read_by_tile(table, roles, tile_columns, reader, sheet)
        return
    if roles.total is not None:  # here it holds tiles, so it is someone's name
        roles.others[roles.total] = table.header.text(roles.total)
        contents[roles.total] = [row.text(roles.total) for row in table.rows]
    if roles.player is not None or not (
        players := find_player_columns(roles, contents, reader, sheet)
    ):
        raise in_doubt(table.header, "tile", "no column is known to hold the tile")
    read_by_cell(table, roles, players, reader, sheet)


def _read_players_totals(table: Table, roles: Roles, reader: BoardReader, sheet: Sheet) -> None:
    games = game_columns(roles.others)
    if games and not roles.game:
        read_by_player(table, roles, games, reader, sheet)
    elif roles.total is not None:
        read_by_board(table, roles, reader, sheet)
    else:
        raise in_doubt(table.header, "board", "no column is known to hold the board or the total")
