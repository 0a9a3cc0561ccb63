"""Opening a draft of version 1, which has one text for a whole board, perhaps with slips."""

import re
from contextlib import suppress
from itertools import accumulate

from hexpipes.errors import HexpipesError
from hexpipes.notation.labels import names_a_cell
from hexpipes.notation.loose import RUN, with_tiles_apart
from hexpipes.notation.orders import groups_of
from hexpipes.screens.editors.columns import ColumnReader
from hexpipes.screens.editors.texts import Columns, with_column
from hexpipes.season.book import Scorebook


def columns_of(text: str, reader: ColumnReader) -> Columns:
    """The text's words in their columns. If their cells are in doubt, the first has them all."""
    if board := reader.whole_board(text):
        return board
    with suppress(HexpipesError):  # The text may be a table or a chat's message with one board.
        book = Scorebook.parse(text, reader.rules)
        boards = [record["board"] for record in book.records()]
        if len(boards) == 1 and boards[0] and not book.notes:
            return reader.texts_of(boards[0])
    apart = with_tiles_apart(text, reader.tiles)
    if RUN.search(apart) or _is_not_in_columns(apart, reader):
        return with_column(reader.blank, 0, text)
    sizes = [len(cells) for cells in reader.columns]
    fields: list[list[str]] = [[] for _ in sizes]
    *closed, last = _groups(apart, reader)
    first = 0
    for group in closed:
        # Not every column had its slash, so a group takes as many columns as suit its length.
        misfits = [abs(size - len(group)) for size in accumulate(sizes[first:])]
        end = first + misfits.index(min(misfits))
        _fill(fields[first : end + 1], sizes[first:], group)
        first = min(end + 1, len(sizes) - 1)
    _fill(fields[first:], sizes[first:], last)
    return tuple(map(" ".join, fields))


def _is_not_in_columns(text: str, reader: ColumnReader) -> bool:
    """Whether the text names cells, or has the rows of the board's picture."""
    shape, printed = reader.rules.shape, reader.rules.first_board
    if any(names_a_cell(re.split("[=:]", word)[0], shape) for word in reader.words(text)):
        return True
    rows = (sum(not printed[cell] for cell in row) for row in groups_of(shape, "reading"))
    lines = [len(words) for line in text.split("\n") if (words := reader.words(line))]
    return lines == [*filter(None, rows)] != [*map(len, reader.columns)]


def _groups(text: str, reader: ColumnReader) -> list[list[str]]:
    """The words between slashes, or else of each line, if the lines are about a column long."""
    *closed, last = map(reader.words, text.split("/" if "/" in text else "\n"))
    closed = [group for group in closed if group]
    pairs = zip(closed, reader.columns, strict=False)
    are_columns = all(len(line) > 1 and abs(len(line) - len(cells)) <= 1 for line, cells in pairs)
    return [*closed, last] if "/" in text or are_columns else [reader.words(text)]


def _fill(fields: list[list[str]], sizes: list[int], words: list[str]) -> None:
    """Fill the fields in turn. The last takes what is over."""
    column = 0
    for word in words:
        if len(fields[column]) >= sizes[column] and column + 1 < len(fields):
            column += 1
        fields[column].append(word)
