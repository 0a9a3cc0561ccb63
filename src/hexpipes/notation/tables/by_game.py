"""Tables that cross games with players, and have a total or a board where the two meet."""

from attrs import evolve

from hexpipes.notation.boards import BoardReader
from hexpipes.notation.fields import is_blank, is_total, total_of
from hexpipes.notation.headings import is_game_label
from hexpipes.notation.tables.roles import Roles
from hexpipes.notation.tables.rows import (
    board_in,
    is_summary,
    labelled_rows,
    leave_out_summary,
    name_in,
)
from hexpipes.notation.tables.table import Table
from hexpipes.notation.words import plain_lines
from hexpipes.scoresheet import Result, Sheet, blamed, folded
from hexpipes.scoring.award import Points


def game_columns(headers: dict[int, str]) -> dict[int, str]:
    """Those of the headers that label games: dates, rounds, or else several numbers."""
    labels = {column: text for column, text in headers.items() if is_game_label(text)}
    numbers = {column: text for column, text in headers.items() if text.isdecimal()}
    return labels or (numbers if len(numbers) > 1 else {})


def read_by_game(
    table: Table, roles: Roles, players: dict[int, str], reader: BoardReader, sheet: Sheet
) -> None:
    """Add the results of a table with a row for each game, and a column for each player."""
    sums: dict[str, Points] = {}
    for number, (label, row) in enumerate(labelled_rows(table, roles, players)):
        labels = [row.text(column) for column in roles.game]
        if any(map(is_summary, labels)):
            leave_out_summary(row, sheet)
            continue
        results = [
            result_in(text, row.where, label, players[column], reader)
            for column, text in row.fields.items()
            if column in players and not is_blank(text)
        ]
        totals = {result.player: result.written or 0 for result in results}
        if number > 1 and not any(labels) and any(totals.values()) and totals == sums:
            leave_out_summary(row, sheet)
        else:
            sums |= {name: sums.get(name, 0) + total for name, total in totals.items()}
            sheet.add_game(results)


def read_by_player(
    table: Table, roles: Roles, games: dict[int, str], reader: BoardReader, sheet: Sheet
) -> None:
    """Add the results of a table with a row for each player, and a column for each game."""
    by_column: dict[int, list[Result]] = {column: [] for column in games}
    for _, row in labelled_rows(table, roles, games):
        name = row.text(roles.player)
        if is_summary(name) and folded(name) not in ("max", "min"):
            leave_out_summary(row, sheet)
            continue
        for column, text in row.fields.items():
            if column in games and not is_blank(text):
                player = name_in(row, roles.player)
                by_column[column].append(result_in(text, row.where, games[column], player, reader))
    for results in by_column.values():
        sheet.add_game(results)


def result_in(text: str, where: str, label: str, player: str, reader: BoardReader) -> Result:
    """The result in a field that holds either a board or a total."""
    result = Result(where, label, player, reader.rules)
    with blamed(where, player):
        if is_total(text) or len(reader.words(" ".join(plain_lines(text)))) < 2:
            return evolve(result, written=total_of(text))
        board, moves = board_in(text, reader)
    return evolve(result, board=board, moves=moves)
