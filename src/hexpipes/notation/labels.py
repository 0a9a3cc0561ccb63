"""The labels that say where a board's tiles go: cell names, column letters and line numbers.

A label is obeyed, or the text is refused.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from hexpipes._common.wording import counted, listed, quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.layout import by_field, down_the_sheet
from hexpipes.notation.words import FIELD_SEPARATOR, Entry, SlipError

CELL_NAME = re.compile(r"[a-zA-Z]{1,2}\d+")
#: The word before a column's letter, as in ``Column B``.
COLUMN_WORD = re.compile(r"\bcol(?:umn)?[ _]*+(?=[a-z]{1,2}\b)", re.IGNORECASE)

_NUMBERED_COLUMN = re.compile(r"\bcol(?:umn)?[ _]*+(\d{1,5})\b", re.IGNORECASE)
_LINE_NUMBER = re.compile(
    r"\s*+(?:(?P<noun>column|col|line|row)\s*+)?(?P<number>\d{1,5})(?:[.):]|(?=[\s,;|]))",
    re.IGNORECASE,
)

#: Each column's cells from the top, by its letter.
Columns = dict[str, list[Cell]]


class Header(NamedTuple):
    """A line above the tiles: of cells' names, of columns' letters, or else of their numbers."""

    line: int
    cell_names: list[str]
    letters: list[str]
    #: How many of a sheet's separators come before the first cell's name.
    indent: int = 0


class Margin(NamedTuple):
    """The numbers that begin a board's lines, and the lines without them."""

    numbers: list[int]
    #: Whether the lines are called rows, as in ``Row 1:``.
    says_rows: bool
    lines: list[str]

    @property
    def is_count(self) -> bool:
        """Whether the numbers only count the lines."""
        return is_count(self.numbers)


def is_count(numbers: list[int]) -> bool:
    """Whether they count up from 0 or 1."""
    return any(numbers == list(range(first, first + len(numbers))) for first in (0, 1))


def header_of(text: str, line: int, shape: Shape, letters: list[str]) -> Header | None:
    """The labels on a line without tiles, if it names several cells or columns."""

    def letter_for(numbered: re.Match[str]) -> str:
        index = int(numbered[1]) - first_number
        return letters[index] if index < len(letters) else numbered[0]

    first_number = 0 if "0" in _NUMBERED_COLUMN.findall(text) else 1
    text = COLUMN_WORD.sub("", _NUMBERED_COLUMN.sub(letter_for, text))
    words = re.findall(r"[^\W_]+", text.upper())
    if sum(word in shape for word in words) > 1:
        names = words if CELL_NAME.fullmatch(words[0]) else words[1:]  # after one such as "Name"
        before = text.upper().partition(names[0])[0]
        return Header(line, names, [], len(FIELD_SEPARATOR.findall(before)))
    known = set(letters)
    found = [word for word in words if word in known]
    if len(found) > 1 and (len(found) >= len(words) - 1 or set(found) == known):
        return Header(line, [], found)
    return None


def margin_of(lines: Sequence[str]) -> Margin | None:
    """The margin, if every line with words begins with a number."""
    numbers, nouns, rest = [], set(), []
    for line in lines:
        if match := _LINE_NUMBER.match(line):
            numbers.append(int(match["number"]))
            nouns.add((match["noun"] or "").lower())
        elif re.search(r"\w", line):
            return None
        rest.append(line[match.end() :] if match else line)
    could_be_tiles = any(number >= 100 for number in numbers) and not is_count(numbers)
    return Margin(numbers, "row" in nouns, rest) if numbers and not could_be_tiles else None


def is_cell_name(entry: Entry) -> bool:
    """Whether the word has the form of a cell's name."""
    return entry.word.is_junk and CELL_NAME.fullmatch(entry.word.text) is not None


def letter_of(entry: Entry) -> str:
    """The word as a column's letter would be spelled, unless it is a tile."""
    return entry.word.text.upper().rstrip(".") if entry.word.is_junk else ""


def under_cell_names(header: Header, found: list[Entry], shape: Shape) -> dict[Cell, Entry]:
    """The entry for each cell, where a header names them."""
    names = header.cell_names
    is_before_the_names = found[0].field < header.indent or len(found) == len(names) + 1
    if found[0].word.text == "0" and is_before_the_names:
        found = found[1:]  # a data frame's index
    is_one_row = bool(found) and found[0].line == found[-1].line
    has_blank = any(b.field - a.field > 1 for a, b in pairwise(found))
    if len(found) != len(names) or has_blank or not is_one_row:
        raise NotationError(
            f"the header names {counted(len(names), 'cell')}, and {counted(len(found), 'tile')} "
            "cannot be matched to them; give one row, with a tile or ... under each name"
        )
    pairs = zip(names, found, strict=True)
    return _by_cell([(name, header.line, entry) for name, entry in pairs], shape)


def beside_cell_names(found: list[Entry], shape: Shape) -> dict[Cell, Entry]:
    """The entry for each cell, in the order of the text, where each tile has its cell's name."""
    lines = [list(line) for _, line in groupby(found, key=lambda entry: entry.line)]
    if all(map(_is_tile_then_cell, lines)):
        found = [entry for line in lines for entry in reversed(line)]
    named, rest = [], found[::-1]
    while rest:
        name = rest.pop()
        text = name.word.text
        if not is_cell_name(name):
            raise SlipError(f"{quoted(text)} has no cell; name every cell, as in A1=123", name.line)
        if rest and _is_tile_of(name, rest[-1]):
            named.append((text, name.line, rest.pop()))
        elif name.word.is_label or (rest and not _follows_a_blank_field(rest[-1])):
            raise SlipError(
                f"the tile of {text} is missing; write ... for an empty cell", name.line
            )
    return _by_cell(named, shape)


def beside_letters(found: list[Entry], columns: Columns) -> dict[Cell, Entry]:
    """The entry for each cell, where each column's tiles follow its letter."""
    letters: list[str] = []
    groups: list[list[Entry]] = []
    for entry in found:
        if letter_of(entry) in columns:
            letters.append(letter_of(entry))
            groups.append([])
        else:
            groups[-1].append(entry)
    has_spare_dashes = all(
        len(group) == len(columns[letter]) + 1 and group[0].word.text == "-"
        for letter, group in zip(letters, groups, strict=True)
    )
    if has_spare_dashes:  # as in "A - 578 528 564"
        groups = [group[1:] for group in groups]
    return _by_column(letters, groups, columns)


def under_letters(letters: list[str], found: list[Entry], columns: Columns) -> dict[Cell, Entry]:
    """The entry for each cell, where each column's tiles stand below its letter."""
    _check_letters(letters, columns)
    letters = [letter for letter in letters if columns[letter]]
    sizes = [len(columns[letter]) for letter in letters]
    groups = by_field(found) if any(e.field for e in found) else down_the_sheet(found, sizes)
    if groups is None or len(groups) != len(letters):
        raise NotationError(
            f"the tiles do not stand under the letters {listed(letters)}, which need "
            f"{listed(sizes)}; type each column below its letter, or take the letters out"
        )
    return _by_column(letters, groups, columns)


def _check_letters(letters: list[str], columns: Columns) -> None:
    needed = {letter for letter, cells in columns.items() if cells}
    if len(set(letters)) < len(letters) or not needed <= set(letters):
        raise NotationError(
            f"the columns are labelled {listed(letters)}; give each of {listed(columns)} once"
        )


def _by_column(
    letters: list[str], groups: list[list[Entry]], columns: Columns
) -> dict[Cell, Entry]:
    _check_letters(letters, columns)
    placed: dict[Cell, Entry] = {}
    for letter, group in zip(letters, groups, strict=True):
        cells = columns[letter]
        if len(group) != len(cells):
            advice = "; write ... for an empty cell" if len(group) < len(cells) else ""
            raise NotationError(
                f"column {letter} has {counted(len(group), 'tile')} and needs {len(cells)}{advice}"
            )
        placed.update(zip(cells, group, strict=True))
    return placed


def _by_cell(named: list[tuple[str, int, Entry]], shape: Shape) -> dict[Cell, Entry]:
    """``named`` holds each cell's name, the line of that name, and the cell's entry."""
    placed: dict[Cell, Entry] = {}
    for name, line, entry in named:
        try:
            cell = shape.cell(name)
        except NotationError as error:
            raise SlipError(str(error), line) from None
        if cell in placed:
            raise SlipError(
                f"{shape.name(cell)} is named twice, with {quoted(placed[cell].word.text)} and "
                f"{quoted(entry.word.text)}; give each cell once",
                line,
            )
        placed[cell] = entry
    return placed


def _is_tile_then_cell(line: list[Entry]) -> bool:
    if len(line) != 2 or is_cell_name(line[0]):
        return False
    return is_cell_name(line[1]) and not line[1].word.is_label


def _is_tile_of(name: Entry, following: Entry) -> bool:
    return not is_cell_name(following) and (name.word.is_label or following.line == name.line)


def _follows_a_blank_field(entry: Entry) -> bool:
    rest_of_line_before = entry.gap.partition("\n")[0]
    return FIELD_SEPARATOR.search(rest_of_line_before) is not None
