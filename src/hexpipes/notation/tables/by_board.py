"""Tables with a row for each player's board or total."""

from collections.abc import Iterator

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.boards import BoardReader, TypedBoard
from hexpipes.notation.fields import is_blank, rough_total, total_of
from hexpipes.notation.tables.hidden_games import check_no_hidden_games
from hexpipes.notation.tables.roles import Roles
from hexpipes.notation.tables.rows import (
    board_in,
    board_under,
    labelled_rows,
    leave_out_empty,
    name_in,
)
from hexpipes.notation.tables.summaries import (
    MEANS,
    SUMS,
    Tally,
    has_a_summarys_label,
    leave_out_summary,
)
from hexpipes.notation.tables.table import Row, Table
from hexpipes.saved.games import rules_from_json
from hexpipes.scoresheet import Result, Sheet, blamed, folded
from hexpipes.scoring.award import Points


def read_by_board(table: Table, roles: Roles, reader: BoardReader, sheet: Sheet) -> None:
    """Add each row's result to the sheet."""
    is_export = roles.written_total is not None  # its boards are columns, whatever the order
    readers = {"": BoardReader(reader.rules, "columns") if is_export else reader}
    last_heading: Row | None = None  # a row with only a label, which no result has followed yet
    rows, first = [], len(sheet.results)
    for label, row in _without_summaries(_with_usual_fields(table, roles), roles, sheet):
        if not (row.text(roles.player) or _has_board(row, roles) or row.text(roles.total)):
            if any(map(reader.is_whole_board, row.fields.values())):
                raise NotationError(f"{row.where}: a board stands under the wrong header")
            if any(map(row.text, roles.game)):
                _leave_out_heading(last_heading, row, roles, sheet)
                last_heading = row
            continue  # it has only a label or a remark
        _leave_out_heading(last_heading, row, roles, sheet)
        last_heading = None
        player = name_in(row, roles.player)
        with blamed(row.where, player):
            if (saved := row.text(roles.saved_rules)) not in readers:
                readers[saved] = BoardReader(rules_from_json(saved), "columns")
            typed, written = _board(row, roles, readers[saved]), _written(row, roles)
            if typed is None and written is None:
                raise NotationError(
                    "the row has neither a board nor a total; add one, or remove it"
                )
        board, moves = typed or (None, None)
        sheet.add(Result(row.where, label, player, readers[saved].rules, board, written, moves))
        rows.append(row)
    _leave_out_heading(last_heading, None, roles, sheet)
    check_no_hidden_games(roles, rows, sheet.results[first:])


def _leave_out_heading(heading: Row | None, below: Row | None, roles: Roles, sheet: Sheet) -> None:
    """Tell of a row with only a label, unless the row below goes on under that label."""
    if heading is None:
        return
    column = next(column for column in roles.game if heading.text(column))
    if below is None or below.text(column) not in ("", heading.text(column)):
        leave_out_empty(heading, heading.text(column), sheet)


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


def _has_board(row: Row, roles: Roles) -> bool:
    if roles.board is not None:
        return not is_blank(row.text(roles.board))
    return any(column in row.fields for column in (*roles.cells, *roles.letters))


def _board(row: Row, roles: Roles, reader: BoardReader) -> TypedBoard | None:
    if not _has_board(row, roles):
        return None
    if roles.board is not None:
        return board_in(row.text(roles.board), reader)
    if roles.letters:
        lines = [f"{letter}: {row.text(column)}" for column, letter in roles.letters.items()]
        return board_in("\n".join(lines), reader)
    return board_under(roles.cells, row, reader)


def _written(row: Row, roles: Roles) -> Points | None:
    texts = row.text(roles.written_total), row.text(roles.total)
    return next((total_of(text) for text in texts if not is_blank(text)), None)


def _without_summaries(table: Table, roles: Roles, sheet: Sheet) -> Iterator[tuple[str, Row]]:
    """The labelled rows, but for those that sum up others. A scorebook writes none of those."""
    needed = [*roles.cells, *roles.letters, *([] if roles.player is None else [roles.player])]
    whole, part, part_label = Tally(), Tally(), ""
    for label, row in labelled_rows(table, roles, needed):
        if label != part_label:
            part, part_label = Tally(), label
        text = row.text(roles.total)
        figure = rough_total(text)
        could_sum_up = roles.written_total is None and not _has_board(row, roles)
        if could_sum_up and (
            has_a_summarys_label(row, label, roles) or _sums_up(row, roles, figure, (whole, part))
        ):
            leave_out_summary(row, sheet)
            continue
        if figure is not None:
            whole.add(figure)
            part.add(figure)
        yield label, row


def _sums_up(row: Row, roles: Roles, figure: Points | None, tallies: tuple[Tally, ...]) -> bool:
    """Whether a row's name makes it a summary. A player, too, may be called Total."""
    name = row.text(roles.player)
    word = folded(name).strip("*:.")
    if word not in (*SUMS, *MEANS):
        return False
    if figure is None or any(
        tally.count > 1 and (figure == tally.total if word in SUMS else tally.has_mean(figure))
        for tally in tallies
    ):
        return True
    if not any(map(row.text, roles.game)):
        raise NotationError(
            f"{row.where}: {quoted(name)} does not sum up the rows above it. Remove the row, or if "
            "that is a player, write the game's label on it"
        )
    return False
