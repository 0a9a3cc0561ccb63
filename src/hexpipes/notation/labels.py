"""Reading the labels of one board's tiles: line numbers, column letters and cell names."""

import re
from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from hexpipes._common.wording import counted, listed, quoted
from hexpipes.errors import NotationError, prefixed
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.layout import down_the_sheet
from hexpipes.notation.orders import column_letters, groups_of
from hexpipes.notation.sections import Section
from hexpipes.notation.tiles import entries
from hexpipes.notation.words import FIELD_SEPARATOR, Entry
from hexpipes.tileset import TileSet

_LINE_NUMBER = re.compile(
    r"\s*+(?:(?:col|column|line|row)\s*+)?(\d{1,5})(?:[.):]|(?=[\s,;|]))", re.IGNORECASE
)
_WORD_COLUMN = re.compile(r"\bcol(?:umn)?[ _]*+(?=[a-z]{1,2}\b)", re.IGNORECASE)


def unnumbered(section: Section, tiles: TileSet) -> tuple[list[Entry], list[int]]:
    """The board's words, and apart from them the numbers that begin its lines, if all have one."""
    lines = [_WORD_COLUMN.sub("", line) for line in section.lines]
    found = entries(lines, tiles, section.first_line)
    matches = {
        n: _LINE_NUMBER.match(line) for n, line in enumerate(lines) if re.search(r"\w", line)
    }
    numbers = [int(match[1]) for match in matches.values() if match]
    # A number is taken for a label only where it cannot be part of the board.
    is_clean = not section.header and not any(entry.word.is_junk for entry in found)
    is_short = all(number < 100 for number in numbers) or is_count(numbers)
    if is_clean or len(numbers) < len(matches) or not is_short:
        return found, []
    for n, match in matches.items():
        lines[n] = lines[n][match.end() if match else 0 :]
    rest = entries(lines, tiles, section.first_line)
    if any(entry.word.text.isdecimal() and entry.word.is_junk for entry in rest) and len(
        rest
    ) >= len(found):
        return found, []
    return (
        (rest, numbers)
        if len(numbers) > 1 or _lines_up(section.header, rest, tiles)
        else (found, [])
    )


def is_count(numbers: list[int]) -> bool:
    """Whether they count up from 0 or 1."""
    return any(numbers == list(range(first, first + len(numbers))) for first in (0, 1))


def _lines_up(header: str, row: list[Entry], tiles: TileSet) -> bool:
    """Whether the header leaves a first field free for an index."""
    names = entries([header], tiles)
    return bool(names) and (header[0].isspace() or names[0].field > 0 or len(names) == len(row) + 1)


def in_lettered_order(
    found: list[Entry], header: str, shape: Shape, tiles: TileSet
) -> tuple[list[Entry], bool]:
    """The words with their columns in order and no letters, and whether there were any."""
    letters = column_letters(shape)
    sizes = dict(zip(letters, map(len, groups_of(shape)), strict=True))
    above = [
        word for e in entries([_WORD_COLUMN.sub("", header)], tiles) if (word := _label(e)) in sizes
    ]
    beside = [_label(entry) for entry in found if _label(entry) in sizes]
    if beside and _label(found[0]) in sizes:
        labels = beside
        groups: list[list[Entry]] = []
        for entry in found:
            if _label(entry) in sizes:
                groups.append([])
            else:
                groups[-1].append(entry)
    elif above and above != letters:
        labels, groups = above, down_the_sheet(found, [sizes[letter] for letter in above]) or []
    elif (numbers := [*map(int, re.findall(r"\d{1,5}", header))]) and not is_count(numbers):
        raise NotationError(f"the columns are numbered {listed(numbers)}; label them with letters")
    else:
        return found, bool(above)
    if sorted(labels) != sorted(letters) or not groups or not all(groups):
        raise NotationError(
            f"the columns are labelled {listed(labels)}; give each of {listed(letters)} once, "
            f"with {listed(sizes.values())} tiles"
        )
    by_letter = dict(zip(labels, groups, strict=True))
    return [
        evolve(entry, gap=" " if place else "/")
        for letter in letters
        for place, entry in enumerate(by_letter[letter])
    ], True


def named_cells(
    found: list[Entry], section: Section, shape: Shape, tiles: TileSet
) -> dict[Cell, Entry] | None:
    """The entry for each cell, in the order of the text, if the text names its cells."""
    header = entries([section.header], tiles, section.first_line - 1)
    if (
        any(map(_is_cell_name, header))
        or sum(name in shape for name in re.split(r"[\W_]", section.header)) > 1
    ):
        pairs = _under_header(header, found, section)
    elif any(_is_cell_name(e) and (e.word.is_label or e.word.text in shape) for e in found):
        pairs = _beside_names(found)
    else:
        return None
    named: dict[Cell, Entry] = {}
    for name, entry in pairs:
        try:
            cell = shape.cell(name.word.text)
        except NotationError as error:
            raise prefixed(f"on line {name.line}, ", error) from None
        if cell in named:
            raise NotationError(
                f"on line {name.line}, {shape.name(cell)} is named twice, with "
                f"{quoted(named[cell].word.text)} and {quoted(entry.word.text)}; "
                "give each cell once"
            )
        named[cell] = entry
    return named


def _under_header(
    header: list[Entry], row: list[Entry], section: Section
) -> list[tuple[Entry, Entry]]:
    has_index = not _is_cell_name(header[0]) and (not row or row[0].field > 0)
    names = header[has_index:]
    if len(names) == len(row):
        return list(zip(names, row, strict=True))
    # A blank field under a cell's name is an empty cell, but a short row has shifted its tiles.
    by_field = {name.field: name for name in names}
    width = len(
        FIELD_SEPARATOR.findall(section.lines[row[0].line - section.first_line] if row else "")
    )
    fields = {entry.field for entry in row if entry.line == row[0].line}
    is_aligned = (
        len(by_field) == len(names) and len(fields) == len(row) and fields <= by_field.keys()
    )
    if not is_aligned or width != len(FIELD_SEPARATOR.findall(section.header)):
        raise NotationError(
            f"the header names {counted(len(names), 'cell')}, and {counted(len(row), 'tile')} "
            "cannot be matched to them; give one row, with a tile or ... under each name"
        )
    return [(by_field[entry.field], entry) for entry in row]


def _beside_names(found: Sequence[Entry]) -> list[tuple[Entry, Entry]]:
    lines = [list(line) for _, line in groupby(found, key=lambda entry: entry.line)]
    if all(
        len(line) == 2 and not line[1].word.is_label and _is_cell_name(line[1]) for line in lines
    ):
        found = [entry for line in lines for entry in reversed(line)]  # the tile, then its cell
    pairs, rest = [], list(reversed(found))
    while rest:
        name = rest.pop()
        where, text = f"on line {name.line}", quoted(name.word.text)
        if not _is_cell_name(name):
            raise NotationError(f"{where}, {text} has no cell; name every cell, as in A1=123")
        if (
            rest
            and not _is_cell_name(rest[-1])
            and (name.word.is_label or rest[-1].line == name.line)
        ):
            pairs.append((name, rest.pop()))
        elif name.word.is_label or not FIELD_SEPARATOR.search(
            rest[-1].gap.partition("\n")[0] if rest else ","
        ):
            raise NotationError(
                f"{where}, the tile of {name.word.text} is missing; write ... for an empty cell"
            )
    return pairs


def _label(entry: Entry) -> str:
    return entry.word.text.upper().rstrip(".") if entry.word.is_junk else ""


def _is_cell_name(entry: Entry) -> bool:
    return entry.word.is_junk and re.fullmatch(r"[a-zA-Z]+\d+", entry.word.text) is not None
