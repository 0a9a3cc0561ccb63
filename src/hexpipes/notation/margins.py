"""What stands around a board's tiles: notes, titles, a header, bullets and line numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Shape
from hexpipes.notation.labels import letter_of, names_a_cell, with_labels_marked
from hexpipes.notation.orders import ORDER_HELP, column_letters
from hexpipes.notation.tiles import TileReader, is_empty_mark, written_tile
from hexpipes.notation.words import without_comments, words_of

MAX_TITLE_LINES = 100

_LIST_MARKS = re.compile(r"^[ \t]*+[>•·‣◦+][ >•·‣◦+]*+", re.MULTILINE)
_NOTES = re.compile(
    r"""^ [ \t]*+ (?: (?:total|score|=) [ \t:=,;]*+ -?\d++ [ \t,;]*+
                    | sep=.? | (?:name:.*)?dtype:.*      # Excel's and pandas' own lines
                    | [-=]{3,}+ | (?=.*---) \|[-:| ]++   # Markdown's rulings
                  ) [ \t]*+ $
      | \bnan\b | <NA>                                   # a data frame's padding
      | \bcol(?:umn)? [ _]*+ (?=[a-z]{1,2}\b)""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_COLUMN_WORD = re.compile(r"\bcol(?:umn)?[ _]*+", re.IGNORECASE)
_NAME = re.compile(r"[\s{*-]*+(?P<name>[^\W\d_]{2}[^\d:=]*+):")
_PROSE = re.compile(r"[^\W\d_]{3}|\A\W*+[^\W\d_](?!.*\d{3})")
_DATE = re.compile(r"\s*+\d++([-./])\d++\1\d*+[\s,;]*+")
_SPEAKS_OF_ORDER = re.compile(
    r"\b(?:diagonals?|mirrored|right to left|bottom (?:to top|up)|[b-z] to a|reading order"
    r"|(?:rising|falling)(?=\W*+(?:$|lines?\b|rows?\b|order\b|axis\b)))\b",
    re.IGNORECASE,
)
_BULLET = re.compile(r"[ \t]*+[-*][ \t]")
_LINE_NUMBER = re.compile(
    r"[ \t]*+(?:(?:row|line|column|col) *)?(\d{1,5})(?:[.):]|(?=[\s,;|]))", re.IGNORECASE
)


class Framed(NamedTuple):
    """A board's respelled text, and what its margins say of it."""

    text: str
    titles: Sequence[str] = ()
    #: A header of cells' names, as it was typed.
    cell_names: str = ""
    #: The columns' letters, in the order of a header.
    letters: Sequence[str] = ()
    #: Whether a header counts the columns from 1, or the lines are called rows.
    has_rows: bool = False
    is_numbered: bool = False


def check_title(title: str) -> None:
    """Raise if a title, above tiles whose order was not given, may say where they go."""
    if _SPEAKS_OF_ORDER.search(title):
        raise NotationError(f"the title {quoted(title)} speaks of an order", remedy=ORDER_HELP)


def is_count(words: list[str]) -> bool:
    """Whether there are several, and they count up from 0 or 1."""
    counts = ([*map(str, range(first, first + len(words)))] for first in (0, 1))
    return len(words) > 1 and words in counts


class Margins:
    """Takes the margins off texts for one shape and tile set."""

    def __init__(self, shape: Shape, tiles: TileReader, counts: set[int]) -> None:
        """``counts`` says how many tiles a whole board's text may have."""
        self._shape, self._tiles, self._counts = shape, tiles, counts
        self._letters = column_letters(shape)

    def removed_from(self, text: str) -> Framed:
        """The tiles and labels of plain text."""
        lines = _NOTES.sub("", _LIST_MARKS.sub("", without_comments(text))).split("\n")
        framed = self._take_top(lines)
        lines = self._without_bullets(lines)
        numbers = [_LINE_NUMBER.match(line) for line in lines if words_of(line)]
        is_numbered = is_count([match[1] if match else "" for match in numbers])
        if is_numbered and not self._are_tiles(self._words("\n".join(lines))):
            says_rows = any("row" in match[0].lower() for match in numbers if match)
            framed = framed._replace(is_numbered=True, has_rows=framed.has_rows or says_rows)
            lines = [match.string[match.end() :] for match in numbers if match]
        return framed._replace(text=self._tiles.respelled(with_labels_marked("\n".join(lines))))

    def is_title(self, line: str) -> bool:
        """Whether a plain line is words or a date, and names no tile, cell or column."""
        words = self._words(_NOTES.sub("", line))
        if _LINE_NUMBER.match(f"{line}:") and line.strip()[:1].isalpha():
            return False
        if any(self._tiles.has(word) or names_a_cell(word, self._shape) for word in words):
            return False
        if all(is_empty_mark(word) or letter_of(word) in self._letters for word in words):
            return False
        return bool(_PROSE.search(line) or _DATE.fullmatch(line))

    def is_header(self, line: str) -> bool:
        """Whether a plain line has several cells' names, or several columns' letters."""
        words = self._words(_NOTES.sub("", line))
        return self._are_cell_names(words) or bool(self._column_letters(words))

    def _take_top(self, lines: list[str]) -> Framed:
        """What stands above the first tile. Those lines are made blank."""
        titles: list[str] = []
        framed = Framed("", titles)
        filled = [number for number, line in enumerate(lines) if words_of(line)]
        for number in filled[: MAX_TITLE_LINES + 1]:
            line = lines[number]
            words, bare = self._words(line), words_of(_COLUMN_WORD.sub("", line))
            if self._are_cell_names(words):
                framed = framed._replace(cell_names=line)
            elif letters := self._column_letters(words):
                framed = framed._replace(letters=letters)
            elif is_count(bare[::-1]) and not self._are_tiles(words):
                framed = framed._replace(letters=self._letters[::-1])
            elif is_count(bare) and not self._are_tiles(words):
                framed = framed._replace(has_rows=bare[0] == "1")
            elif self.is_title(line):
                titles.append(line)
            else:
                name = _NAME.match(line)
                if name and letter_of(name["name"].strip()) not in self._letters:
                    titles.append(name["name"])
                    lines[number] = line[name.end() :]
                return framed
            lines[number] = ""
        if len(filled) > MAX_TITLE_LINES:
            raise NotationError(f"the title is too long: the limit is {MAX_TITLE_LINES} lines")
        return framed

    def _words(self, text: str) -> list[str]:
        return words_of(self._tiles.respelled(with_labels_marked(text)))

    def _are_tiles(self, words: list[str]) -> bool:
        return all(written_tile(word) or is_empty_mark(word) for word in words)

    def _are_cell_names(self, words: list[str]) -> bool:
        has_tiles = any(written_tile(w) or is_empty_mark(w) or w.endswith("=") for w in words)
        return not has_tiles and sum(word in self._shape for word in words) > 1

    def _column_letters(self, words: list[str]) -> list[str]:
        """The letters of a header, which may have one other word, above an index."""
        found = [word.upper() for word in words if word.upper() in self._letters]
        others = [word for word in words if word.upper() not in self._letters]
        is_header = len(found) > 1 and (len(others) < 2 or set(found) == set(self._letters))
        return found if is_header and not any(self._are_tiles([word]) for word in others) else []

    def _without_bullets(self, lines: list[str]) -> list[str]:
        """A dash before each line is a bullet, unless the board needs it as an empty cell."""
        if not all(_BULLET.match(line) for line in lines if line.strip()):
            return lines
        words = self._words("\n".join(lines))
        is_needed = len(words) in self._counts and self._are_tiles(words)
        return lines if is_needed else [line.lstrip()[1:] for line in lines]
