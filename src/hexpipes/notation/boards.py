"""The grammar of one board: its labels place the tiles, or else its layout does."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexpipes._common.checks import instance
from hexpipes._common.wording import counted, listed
from hexpipes.board import Board, Order, OrderName, annotated, printing_of
from hexpipes.errors import NotationError, RulesError
from hexpipes.geometry import Cell
from hexpipes.notation import labels
from hexpipes.notation.labels import COLUMN_WORD, Header, Margin
from hexpipes.notation.layout import (
    down_the_sheet,
    is_plain_list,
    line_sizes,
    lines_to_fill,
    placed_by_layout,
)
from hexpipes.notation.orders import checked_order, column_letters, groups_of
from hexpipes.notation.tiles import is_in_set, numbering, tile_of, typed_tiles
from hexpipes.notation.words import (
    MAX_TEXT_LENGTH,
    Entry,
    SlipError,
    Word,
    check_length,
    plain_lines,
)
from hexpipes.rules import Rules
from hexpipes.tiles import Tile

#: Begins an item of a list, or else is an empty cell or a wild pipe.
DASH_OR_STAR = re.compile(r"\s*+[-*][ \t]")


class LocatedError(NotationError):
    """An error that says which word of a board is at fault."""


class TypedBoard(NamedTuple):
    """A board, and what its text shows beyond it."""

    board: Board
    #: The filled cells in the order of the text, if it names them.
    moves: tuple[Cell, ...] | None


def format_board(board: Board) -> str:
    """The columns from the left, each from the top, with a slash between them."""
    tiles = iter(board.contents)
    return " / ".join(
        " ".join(str(next(tiles) or "...") for _ in column) for column in groups_of(board.shape)
    )


def is_tile_list(text: str, rules: Rules) -> bool:
    """Whether the text is tiles alone, with nothing to show that they lie on a board."""
    if len(text) > MAX_TEXT_LENGTH:
        return False
    found = numbering(rules.tiles).scanner.entries(plain_lines(text))
    return bool(found) and all(entry.word.pipes for entry in found) and is_plain_list(found)


class BoardReader:
    """Reads any number of boards of one variant."""

    def __init__(self, rules: Rules, order: Order | None) -> None:
        self.rules = instance(rules, Rules, "the rules")
        self.order = checked_order(order, rules.shape)
        self.letters = column_letters(rules.shape)
        self._tiles = typed_tiles(rules)
        self._scanner = numbering(self._tiles).scanner
        self._tiles_by_field: dict[str, Tile | None] = {}
        self._tiles_by_word: dict[str, Tile] = {}
        # By how many tiles a text has: it may leave out the printed ones.
        self._cells = {
            rules.turns: rules.first_board.empty_cells,
            len(rules.shape): rules.shape.cells,
        }
        columns = groups_of(rules.shape)
        more_than_a_column = max(map(len, columns)) + 1 if len(columns) > 1 else 2
        self._fewest_for_a_board = max(rules.turns, more_than_a_column)
        name = None if isinstance(self.order, list) else self.order
        self._lines = {
            count: lines_to_fill(rules.shape, cells, name) for count, cells in self._cells.items()
        }

    def words(self, plain: str) -> list[Word]:
        """The words of plain text."""
        return self._scanner.words(plain)

    def count(self, plain: str) -> int:
        """How many tiles and empty cells plain text has."""
        return sum(not word.is_junk for word in self.words(plain))

    def is_whole_board(self, text: str) -> bool:
        """Whether the text has a tile or an empty mark for every cell, and is no lone column."""
        return self.count(" ".join(plain_lines(text))) >= self._fewest_for_a_board

    def has_tile(self, plain: str) -> bool:
        """Whether plain text names a tile of the set."""
        return any(is_in_set(word, self._tiles) for word in self.words(plain))

    def read(
        self, lines: Sequence[str], first_line: int | None = None, header: Header | None = None
    ) -> TypedBoard:
        """The board in plain lines. With ``first_line``, an error says which is at fault."""
        try:
            return self._read(lines, first_line or 1, header)
        except SlipError as slip:
            raise LocatedError(_located(slip, has_lines=first_line is not None)) from None

    def tile(self, field: str) -> Tile | None:
        """The tile in one field of a table, or ``None`` for an empty cell."""
        if field not in self._tiles_by_field:
            words = self.words(" ".join(plain_lines(field)))
            if not words and "#" not in field:  # a blank, or a data frame's NaN
                return None
            self._tiles_by_field[field] = self._tile_of(
                words[0] if len(words) == 1 else Word(field)
            )
        return self._tiles_by_field[field]

    def named(self, tiles: Mapping[Cell, Tile | None]) -> TypedBoard:
        """The board with those tiles, and any printed ones."""
        shape = self.rules.shape
        try:
            board = self.rules.check(Board(shape, [tiles.get(cell) for cell in shape.cells]))
        except RulesError as error:
            raise NotationError(str(error)) from None
        return TypedBoard(board, tuple(cell for cell, tile in tiles.items() if tile))

    def _read(self, lines: Sequence[str], first_line: int, header: Header | None) -> TypedBoard:
        check_length("".join(lines))
        found, margin = self._entries(lines, first_line)
        if not found:
            raise NotationError("found no tiles")
        try:
            named = self._by_cell_names(found, header)
            if named is None:
                placed, order = self._by_position(found, header, margin)
        except (NotationError, SlipError):
            self._check_words(found)
            raise
        if named is not None:
            return self.named(self._tiles_at(named))
        board = self.named(self._tiles_at(placed)).board
        was_assumed = self.order is None and order == "columns"
        return TypedBoard(annotated(board, printing_of(board), was_assumed), None)

    def _entries(self, lines: Sequence[str], first_line: int) -> tuple[list[Entry], Margin | None]:
        """The words without any bullets or line numbers, which only a misfit is searched for."""
        found = self._scanner.entries(lines, first_line)
        if len(found) in self._cells and not any(entry.word.is_junk for entry in found):
            return found, None
        if all(DASH_OR_STAR.match(line) for line in lines if line.strip()):
            lines = [line.lstrip()[1:] for line in lines]
        lines = [COLUMN_WORD.sub("", line) for line in lines]
        found = self._scanner.entries(lines, first_line)
        margin = labels.margin_of(lines) if any(e.word.is_junk for e in found) else None
        if margin is None:
            return found, None
        rest = self._scanner.entries(margin.lines, first_line)
        is_several = len(margin.numbers) > 1  # one stray number is likelier a mistyped tile
        is_better = margin.is_count or (is_several and _stray_numbers(rest) < _stray_numbers(found))
        return (rest, margin) if is_better else (found, None)

    def _by_cell_names(self, found: list[Entry], header: Header | None) -> dict[Cell, Entry] | None:
        shape = self.rules.shape
        if header and header.cell_names:
            return labels.under_cell_names(header, found, shape)
        names = [entry.word for entry in found if labels.is_cell_name(entry)]
        if any(name.is_label or name.text in shape for name in names):
            return labels.beside_cell_names(found, shape)
        return None

    def _by_position(
        self, found: list[Entry], header: Header | None, margin: Margin | None
    ) -> tuple[dict[Cell, Entry], OrderName | None]:
        """The entry for each cell, and the name of the order in which they were read."""
        if margin and not (margin.is_count and (self.order or len(margin.numbers) < len(found))):
            raise NotationError(
                "the lines are numbered, and a number does not say which cell is meant; name the "
                "cells, as in A1=123"
            )
        order: OrderName | None = "columns"
        if labels.letter_of(found[0]) in self.letters:
            tiles = [entry for entry in found if labels.letter_of(entry) not in self.letters]
            placed = labels.beside_letters(found, self._columns(len(tiles)))
        elif header and header.letters and not self._layout_agrees_with(header, found):
            placed = labels.under_letters(header.letters, found, self._columns(len(found)))
        elif (header or (margin and margin.says_rows)) and self._fits_down_a_sheet(found):
            placed = labels.under_letters(self.letters, found, self._columns(len(found)))
        elif isinstance(self.order, list):
            placed, order = self._in_listed_order(found, self.order), None
        else:
            expected = self._expected(len(found))
            placed, order = placed_by_layout(found, self.rules.shape, expected, self.order)
        self._check_no_tile_is_forgotten(placed)
        return placed, order

    def _expected(self, count: int) -> dict[OrderName, list[list[Cell]]]:
        return self._lines.get(count) or self._lines[len(self.rules.shape)]

    def _columns(self, count: int) -> labels.Columns:
        """The cells that so many tiles fill, by column, for a text that labels its columns."""
        if self.order not in (None, "columns", "columns-mirrored"):
            raise NotationError("the text labels its columns, so no other order can be meant")
        wanted = set(self._cells.get(count, self.rules.shape.cells))
        order: OrderName = "columns-mirrored" if self.order == "columns-mirrored" else "columns"
        groups = groups_of(self.rules.shape, order)
        return {
            letter: [cell for cell in group if cell in wanted]
            for letter, group in zip(self.letters, groups, strict=True)
        }

    def _fits_down_a_sheet(self, found: list[Entry]) -> bool:
        sizes = [len(column) for column in self._expected(len(found))["columns"]]
        return self.order is None and down_the_sheet(found, sizes) is not None

    def _layout_agrees_with(self, header: Header, found: list[Entry]) -> bool:
        """Whether the letters stand above the board's picture, or above its columns on one line."""
        if header.letters != self.letters or self.order or self._fits_down_a_sheet(found):
            return False
        expected, sizes = self._expected(len(found)), line_sizes(found)
        could_be_rows = len(expected["columns"][0]) == len(self.letters)
        if len(sizes) == 1:
            return not could_be_rows
        rows, columns = ([*map(len, expected[order])] for order in ("reading", "columns"))
        return sizes == rows and rows != columns

    def _in_listed_order(self, found: list[Entry], order: list[Cell]) -> dict[Cell, Entry]:
        if len(found) == self.rules.turns:
            order = [cell for cell in order if not self.rules.first_board[cell]]
        if len(order) != len(found):
            raise NotationError(
                f"found {counted(len(found), 'tile')}, and the order has "
                f"{counted(len(order), 'cell')}"
            )
        return dict(zip(order, found, strict=True))

    def _check_no_tile_is_forgotten(self, placed: dict[Cell, Entry]) -> None:
        """Raise if text that seems to leave the printed tiles out has them, and lacks others."""
        start = self.rules.start
        if start is None or len(placed) != self.rules.turns:
            return
        typed = Counter(entry.word.pipes for entry in placed.values())
        if Counter(tile.pipes for tile in start.tiles) <= typed:
            raise NotationError(
                f"found {counted(len(placed), 'tile')}, {listed(start.tiles)} among them; if that "
                f"is the printed one, a tile is missing. Type all {len(start.shape)} cells"
            )

    def _check_words(self, found: list[Entry]) -> None:
        """A word that is no tile is the likeliest cause of a misfit, and the easiest to mend."""
        for entry in found[: 2 * len(self.rules.shape) + 2]:
            if not (labels.is_cell_name(entry) or labels.letter_of(entry) in self.letters):
                self._tile_at(entry, None)

    def _tiles_at(self, placed: dict[Cell, Entry]) -> dict[Cell, Tile | None]:
        return {cell: self._tile_at(entry, cell) for cell, entry in placed.items()}

    def _tile_at(self, entry: Entry, cell: Cell | None) -> Tile | None:
        try:
            return self._tile_of(entry.word)
        except NotationError as error:
            name = "" if cell is None else self.rules.shape.name(cell)
            raise SlipError(str(error), entry.line, name) from None

    def _tile_of(self, word: Word) -> Tile | None:
        if word.is_empty_cell:
            return None
        if word.text not in self._tiles_by_word:
            self._tiles_by_word[word.text] = tile_of(word, self._tiles)
        return self._tiles_by_word[word.text]


def _stray_numbers(found: list[Entry]) -> int:
    """How many words begin with a digit, and are no tile."""
    return sum(entry.word.is_junk and entry.word.text[0].isdecimal() for entry in found)


def _located(slip: SlipError, has_lines: bool) -> str:
    if slip.cell_name:
        line = f" (line {slip.line})" if has_lines else ""
        return f"at {slip.cell_name}{line}, {slip}"
    return f"on line {slip.line}, {slip}" if has_lines else str(slip)
