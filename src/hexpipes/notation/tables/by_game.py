"""Tables that cross games with players, and have a total or a board where the two meet."""

from collections.abc import Collection

from attrs import evolve

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.boards import BoardReader
from hexpipes.notation.fields import is_blank, is_total, rough_total, total_of
from hexpipes.notation.headings import is_game_label
from hexpipes.notation.labels import CELL_NAME
from hexpipes.notation.tables.roles import Roles
from hexpipes.notation.tables.rows import board_in, labelled_rows, leave_out_empty, name_in
from hexpipes.notation.tables.summaries import (
    ColumnTallies,
    has_a_summarys_label,
    is_summary,
    leave_out_summary,
)
from hexpipes.notation.tables.table import Row, Table
from hexpipes.notation.words import plain_lines
from hexpipes.scoresheet import Result, Sheet, blamed, folded
from hexpipes.scoring.award import Points


class NotAResultError(NotationError):
    """A field that is nothing like a total or a board."""


def game_columns(headers: dict[int, str]) -> dict[int, str]:
    """Those of the headers that label games: dates, rounds, or else several numbers."""
    labels = {column: text for column, text in headers.items() if is_game_label(text)}
    numbers = {column: text for column, text in headers.items() if text.isdecimal()}
    return labels or (numbers if len(numbers) > 1 else {})


def read_by_game(
    table: Table, roles: Roles, players: dict[int, str], reader: BoardReader, sheet: Sheet
) -> None:
    """Add the results of a table with a row for each game, and a column for each player."""
    season, stretch = ColumnTallies(), ColumnTallies()  # the stretch since the last summary
    for label, row in labelled_rows(table, roles, players):
        own_label = ", ".join(filter(None, map(row.text, roles.game)))
        figures = _figures(row, players)
        has_the_word = has_a_summarys_label(row, label, roles)
        if (has_the_word and not any(map(reader.is_whole_board, row.fields.values()))) or any(
            _sums_up(own_label, figures, tallies) for tallies in (season, stretch)
        ):
            leave_out_summary(row, sheet)
            stretch = ColumnTallies()
            continue
        results = [
            result_in(text, row.where, label, players[column], reader)
            for column, text in row.fields.items()
            if column in players and not is_blank(text)
        ]
        if results:
            season.add(figures)
            stretch.add(figures)
            sheet.add_game(results)
        elif own_label:
            leave_out_empty(row, own_label, sheet)


def _figures(row: Row, columns: Collection[int]) -> dict[int, Points]:
    totals = {n: rough_total(text) for n, text in row.fields.items() if n in columns}
    return {column: total for column, total in totals.items() if total is not None}


def _sums_up(label: str, figures: dict[int, Points], above: ColumnTallies) -> bool:
    """Whether arithmetic shows the row to be no game. One with a date or a number always is."""
    if is_game_label(label) or label.lstrip("#").isdecimal():
        return False
    is_words = not any(map(str.isdecimal, label))
    return above.have_sums(figures) or (is_words and above.have_statistics(figures))


def read_by_player(
    table: Table, roles: Roles, games: dict[int, str], reader: BoardReader, sheet: Sheet
) -> None:
    """Add the results of a table with a row for each player, and a column for each game."""
    by_column: dict[int, list[Result]] = {column: [] for column in games}
    above = ColumnTallies()
    for _, row in labelled_rows(table, roles, games):
        name, figures = row.text(roles.player), _figures(row, games)
        has_the_word = is_summary(name) and folded(name) not in ("max", "min")
        if has_the_word or (len(figures) > 1 and above.have_sums(figures)):
            leave_out_summary(row, sheet)
            continue
        if name and all(is_blank(text) for n, text in row.fields.items() if n in games):
            leave_out_empty(row, name, sheet)
            continue
        above.add(figures)
        total = rough_total(row.text(roles.total))
        played = [n for n, text in row.fields.items() if n in games and not is_blank(text)]
        if total not in (None, sum(figures.values())) and len(figures) == len(played):
            sheet.remarks.append(
                f"On {row.where}, the total {total} is not the games' sum, and was left out."
            )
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
        if is_total(text):
            return evolve(result, written=total_of(text))
        words = reader.words(" ".join(plain_lines(text)))
        if len(words) < 2:
            raise NotationError(
                f"{quoted(text)} is not a total; write a number, such as 160, or leave it blank "
                "for someone who did not play"
            )
        try:
            board, moves = board_in(text, reader)
        except NotationError:
            if 2 * len(words) >= reader.rules.turns or CELL_NAME.search(text):
                raise
            raise NotAResultError(f"{quoted(text)} is neither one total nor a board") from None
    return evolve(result, board=board, moves=moves)
