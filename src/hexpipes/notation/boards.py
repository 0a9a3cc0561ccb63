"""Boards as text."""

import re
from collections.abc import Sequence

from hexpipes._common.checks import instance
from hexpipes._common.wording import quoted
from hexpipes.board import Board, Order
from hexpipes.errors import NotationError, RulesError
from hexpipes.geometry import Cell, Shape, columns
from hexpipes.notation.layout import cells_in_order, check_order
from hexpipes.notation.tiles import entries, is_in_set, numbering, tile_of
from hexpipes.notation.words import Entry, plain_lines
from hexpipes.rules import STANDARD, Rules
from hexpipes.tiles import Tile

_THREE_DIGITS = re.compile(r"(?<!\d)\d{3}(?!\d)")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_CELL_NAME = re.compile(r"(?<![a-zA-Z])[a-zA-Z]{1,2}\d")


def format_board(board: Board) -> str:
    """The columns from the left, each from the top, with a slash between them."""
    return " / ".join(
        " ".join(str(board[cell] or "...") for cell in column) for column in columns(board.shape)
    )


def parse_board(text: str, rules: Rules | None, order: Order | None) -> Board:
    """The board that the text describes."""
    check_order(order)
    rules = STANDARD if rules is None else instance(rules, Rules, "the rules")
    placed = dict(parse_placements(text, rules, order))
    try:
        return rules.check(Board(rules.shape, map(placed.get, rules.shape)))
    except RulesError as error:
        raise NotationError(str(error)) from None


def parse_placements(text: str, rules: Rules, order: Order | None) -> list[tuple[Cell, Tile]]:
    """Each filled cell and its tile, in the order of the text."""
    lines = plain_lines(text)
    written = [index for index, line in enumerate(lines) if line.strip()]
    title = None
    found = entries(lines, rules.tiles)
    if len(written) > 1 and _is_title(
        lines[written[0]], rules, bool(found and found[-1].cell_name)
    ):
        title, lines[written[0]] = lines[written[0]].strip(), ""
        found = entries(lines, rules.tiles)
    try:
        cells = _cells(found, rules, order)
    except NotationError as error:
        # A stray word is the likeliest cause of a wrong count, and the easiest to mend.
        for entry in found[: len(rules.shape) + 1]:
            if not entry.word.is_empty_cell:
                _tile(entry, rules, f"on line {entry.line}")
        if title is None:
            raise
        raise NotationError(f"{error} (the line {quoted(title)} was read as a title)") from None
    return [
        (cell, _tile(entry, rules, f"at {rules.shape.name(cell)} (line {entry.line})"))
        for cell, entry in zip(cells, found, strict=True)
        if not entry.word.is_empty_cell
    ]


def _tile(entry: Entry, rules: Rules, where: str) -> Tile:
    try:
        return tile_of(entry.word, rules.tiles)
    except NotationError as error:
        message = f"{where}, {error}"
        if entry.word.is_junk and (entry.line == 1 or _TWO_LETTERS.search(entry.word.text)):
            message += ". If this is a note, put # before it"
        raise NotationError(message) from None


def _cells(found: Sequence[Entry], rules: Rules, order: Order | None) -> list[Cell]:
    if not found:
        raise NotationError(
            "found no tiles; type the columns from the left, each from the top, with / between them"
        )
    if any(entry.cell_name for entry in found):
        return _named_cells(found, rules.shape)
    return cells_in_order(found, rules.shape, order)


def _named_cells(found: Sequence[Entry], shape: Shape) -> list[Cell]:
    named: dict[Cell, Entry] = {}
    for entry in found:
        where, text = f"on line {entry.line}", quoted(entry.word.text)
        if entry.cell_name is None:
            raise NotationError(
                f"{where}, {text} has no cell; name every cell, as in A1=123, or none"
            )
        try:
            cell = shape.cell(entry.cell_name)
        except NotationError as error:
            raise NotationError(f"{where}, {error}") from None
        if cell in named:
            raise NotationError(
                f"{where}, {shape.name(cell)} is named twice, with "
                f"{quoted(named[cell].word.text)} and {text}; give each cell once"
            )
        named[cell] = entry
    return list(named)


def _is_title(line: str, rules: Rules, cells_are_named: bool) -> bool:
    """Whether the first line is neither part of the board nor a mistyped part of it."""
    tiles = rules.tiles
    if "=" in line or (cells_are_named and _CELL_NAME.search(line)):
        return False
    numbers = _THREE_DIGITS.findall(line)
    words = [entry.word for entry in entries([line], tiles)]
    if any(is_in_set(word, tiles) for word in words + [e.word for e in entries(numbers, tiles)]):
        return False
    if numbers and not _TWO_LETTERS.search(line):
        return False
    # A date such as 31-12-26 has the form of a tile, with numbers longer than the set's.
    return any(
        word.is_junk
        or any(len(str(pipe)) > numbering(tiles).most_digits for pipe in word.pipes or ())
        for word in words
    )
