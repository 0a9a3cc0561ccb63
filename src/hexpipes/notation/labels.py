"""The names of cells and the letters of columns, which are obeyed or get the text refused."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from hexpipes._common.wording import counted, listed, quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Shape
from hexpipes.notation.layout import FIELD_SEPARATOR, Groups, by_field, down_the_sheet
from hexpipes.notation.words import words_of

#: Each column's places in ``shape.cells``, from the top, by its letter.
Columns = dict[str, list[int]]

_CELL_NAME = re.compile(r"[a-zA-Z]{1,2}\d+=?")
_LABEL = re.compile(
    r"""\b (?: ([a-z]++\d*+) [ \t]*+ (?:=>?|:|->|→)
             # A dash alone after a cell's name is an empty cell.
             | ([a-z]{1,2}\d++) [ \t]*+ - (?=[ \t]*+ (?:[-._(\[\d*] | x[-\d*x] | none | null)) )""",
    re.VERBOSE | re.IGNORECASE,
)


def with_labels_marked(text: str) -> str:
    """Plain text in which each label, such as ``C3:`` or ``C3 -``, is a word that ends in ``=``."""
    return _LABEL.sub(r"\1\2= ", text)


def is_cell_name(word: str) -> bool:
    """Whether the word has the form of a cell's name. ``x74`` is a tile with a blank pipe."""
    return _CELL_NAME.fullmatch(word) is not None and not re.fullmatch(r"x\d\d|xx\d", word)


def names_a_cell(word: str, shape: Shape) -> bool:
    """Whether the word is a cell of the shape, or is marked as the label of one."""
    return word in shape or (word.endswith("=") and is_cell_name(word))


def letter_of(word: str) -> str:
    """The word as a column's letter would be spelled."""
    return word.upper().rstrip(".=")


def by_name(pairs: Iterable[tuple[str, str]], shape: Shape) -> dict[int, str]:
    """The word for each place, from cells' names and their words."""
    placed: dict[int, str] = {}
    for name, word in pairs:
        place = shape.index(name)
        if place in placed:
            raise NotationError(
                f"{shape.name(name)} is named twice, with {quoted(placed[place])} and "
                f"{quoted(word)}",
                remedy="give each cell once",
            )
        placed[place] = word
    return placed


def beside_cell_names(text: str, shape: Shape) -> dict[int, str]:
    """The word for each place, in the order of the text, where each has its cell's name."""
    words: list[str] = []
    for line in text.split("\n"):
        own = words_of(line)
        if len(own) == 2 and own[1] in shape and not is_cell_name(own[0]):
            own.reverse()
        elif len(own) == 1 and own[0] in shape and FIELD_SEPARATOR.search(line):
            own.append("...")  # The field beside the name is blank.
        words += own
    pairs = []
    for name, word in zip_longest(words[::2], words[1::2]):
        if not is_cell_name(name):
            raise NotationError(f"{quoted(name)} has no cell", remedy="name each, as in A1=123")
        if word is None or is_cell_name(word):
            problem = f"the tile of {name.rstrip('=')} is missing"
            raise NotationError(problem, remedy="write ... for an empty cell")
        pairs.append((name.rstrip("="), word))
    return by_name(pairs, shape)


def under_cell_names(header: str, text: str, shape: Shape) -> dict[int, str]:
    """The word for each place, where a header names the cells above one row of tiles."""
    names, words = words_of(header), words_of(text)
    if (separator := FIELD_SEPARATOR.search(header)) and separator[0] in text:
        # A field without a header is a data frame's index, or a sheet's padding.
        row = zip_longest(*(line.strip(" \n").split(separator[0]) for line in (header, text)))
        kept = [field for name, field in row if words_of(name or "") or field not in ("0", "")]
        words = [" ".join(words_of(field)) or "..." for field in kept if field is not None]
    elif len(words) == len(names) + 1 and words[0] == "0":
        del words[0]
    if len(words) != len(names) or "\n" in text.strip():
        raise NotationError(
            f"the header names {counted(len(names), 'cell')}, and "
            f"{counted(len(words), 'tile')} cannot be matched to them",
            remedy="give one row, with a tile or ... under each name",
        )
    return by_name(zip(names, words, strict=True), shape)


def beside_letters(words: Sequence[str], columns: Columns) -> dict[int, str]:
    """The word for each place, where each column's tiles follow its letter."""
    letters: list[str] = []
    groups: Groups = []
    for word in words:
        if letter_of(word) in columns:
            letters.append(letter_of(word))
            groups.append([])
        else:
            groups[-1].append(word)
    pairs = zip(letters, groups, strict=True)
    if all(len(group) == len(columns[letter]) + 1 and group[0] == "-" for letter, group in pairs):
        groups = [group[1:] for group in groups]  # The dash is as in "A - 578 528 564".
    return _by_column(letters, groups, columns)


def under_letters(letters: Sequence[str], text: str, columns: Columns) -> dict[int, str]:
    """The word for each place, where each column's tiles stand below its letter."""
    letters = [letter for letter in letters if columns[letter]]
    sizes = [len(columns[letter]) for letter in letters]
    groups = by_field(text) if FIELD_SEPARATOR.search(text) else down_the_sheet(text, sizes)
    if groups is None or len(groups) != len(letters):
        raise NotationError(
            f"the tiles do not stand under the letters {listed(letters)}, which need "
            f"{listed(sizes)}",
            remedy="type each column below its letter, or take the letters out",
        )
    return _by_column(letters, groups, columns)


def _by_column(letters: list[str], groups: Groups, columns: Columns) -> dict[int, str]:
    needed = {letter for letter, places in columns.items() if places}
    if len(set(letters)) < len(letters) or not needed <= set(letters):
        raise NotationError(
            f"the columns are labelled {listed(letters)}",
            remedy=f"give each of {listed(columns)} once",
        )
    placed: dict[int, str] = {}
    for letter, group in zip(letters, groups, strict=True):
        places = columns[letter]
        if len(group) != len(places):
            raise NotationError(
                f"column {letter} has {counted(len(group), 'tile')} and needs {len(places)}",
                remedy="write ... for an empty cell" if len(group) < len(places) else "",
            )
        placed.update(zip(places, group, strict=True))
    return placed
