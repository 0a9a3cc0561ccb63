"""Cutting typed text into words: tiles, empty cells, and whatever is neither."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from attrs import frozen

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.tiles import SPECIAL_PIPES, Pipe, Symbol, ThreePipes

MAX_TEXT_LENGTH = 1_000_000
FIELD_SEPARATOR = re.compile(r"[,;|\t]")

_PLAIN_FORMS = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        **dict.fromkeys("\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a", " "),
        "\u3001": ",",
        **dict.fromkeys("\u2600\u263c\u2609\U0001f31e", "s"),
        **dict.fromkeys("\u263e\u263d\U0001f319", "m"),
        # Invisible: byte-order, direction and joining marks, emoji styles, DOS's end of file.
        **dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0e\ufe0f\x1a", ""),
    }
)

_ALREADY_PLAIN = re.compile(r"[0-9 /,;\[\]\n]*+")
# Spreadsheets and NumPy may write the tile 578 as 578.0 or 5.78E+02.
_DECIMAL_FORM = re.compile(
    r"(?<![\w.])(?:(?:\d{3}|0)\.0++|\d\.\d\d0*+e\+0[02])(?![\w.])", re.IGNORECASE
)
# In "Team #2: 578 ...", the # starts no comment.
_NUMBERED_NAME = re.compile(r"^([^#\d\n]*[^\W\d_] ?)#(?=\d)", re.MULTILINE)
# A comment, Excel's separator hint, a data frame's padding or a Markdown table's ruling.
# A spreadsheet's error value only looks like a comment.
_NOT_BOARD = re.compile(
    r"#(?!N/A\b|(?:REF|VALUE|NUM|DIV/0)!|NAME\?).*"
    r"|^\s*+sep=.?\s*+$|\b(?:NaN|nan)\b|<NA>|^(?:Name: .*)?dtype: .*"
    r"|^\s*+(?>(?:\|\s*+:?-{3,}+:?\s*+){1,20000})\|\s*+$"
)


@frozen
class Word:
    """What stands for one cell, rightly or wrongly."""

    text: str
    pipes: ThreePipes | None = None
    symbol: Symbol | None = None
    is_empty_cell: bool = False
    #: Whether ``=``, ``:`` or a dash follows it, as in ``C3=974``.
    is_label: bool = False

    @property
    def is_junk(self) -> bool:
        """Whether it has the form of neither a tile nor an empty cell."""
        return self.pipes is None and not self.is_empty_cell


class Entry(NamedTuple):
    """A word where it stands."""

    word: Word
    line: int
    #: The separators between the word before and this one.
    gap: str
    #: How many of a spreadsheet's separators come before it on its line.
    field: int


class SlipError(Exception):
    """A fault at one word. The reader of the board says where that is, as its source can."""

    def __init__(self, problem: str, line: int, cell_name: str = "") -> None:
        super().__init__(problem)
        self.line, self.cell_name = line, cell_name


def check_length(text: str) -> None:
    """Raise if the text is too long for one board."""
    if len(text) > MAX_TEXT_LENGTH:
        raise NotationError(
            f"the text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}"
        )


def plain_lines(text: str) -> list[str]:
    """The lines without comments, and with each look-alike character in its plain form."""
    if not isinstance(text, str):
        raise NotationError(f"this needs text, not {quoted(text)}")
    check_length(text)
    if _ALREADY_PLAIN.fullmatch(text):
        return text.splitlines()
    plain = unicodedata.normalize("NFKC", text)
    check_length(plain)  # some characters unfold into many
    plain = plain.translate(_PLAIN_FORMS)
    plain = _NUMBERED_NAME.sub(r"\1 ", plain)
    plain = _DECIMAL_FORM.sub(lambda match: str(int(float(match[0]))), plain)
    return [_NOT_BOARD.sub("", line) for line in plain.splitlines()]


class Scanner:
    """Finds the words of plain text, for a set with numbers that long and those special pipes."""

    def __init__(self, most_digits: int, specials: str) -> None:
        self._grammar = _grammar(max(2, most_digits), specials)

    def words(self, text: str) -> list[Word]:
        """The words alone."""
        matches = self._grammar.finditer(text)
        return [word for match in matches for word in _words(match.lastgroup, match[0])]

    def entries(self, lines: Sequence[str], first_line: int = 1) -> list[Entry]:
        """The words, each with its place."""
        text, found = "\n".join(lines), []
        line, field, end = first_line, 0, 0
        for match in self._grammar.finditer(text):
            gap, typed, end = text[end : match.start()], match[0], match.end()
            if gap != " ":
                _, line_end, on_this_line = gap.rpartition("\n")
                line += gap.count("\n")
                field = (0 if line_end else field) + len(FIELD_SEPARATOR.findall(on_this_line))
            for word in _words(match.lastgroup, typed):
                found.append(Entry(word, line, gap, field))
                gap = ""
            line += typed.count("\n")
        return found


@cache
def _grammar(digits: int, specials: str) -> re.Pattern[str]:
    in_word = r"[^\s,;|/()\[\]{}]"
    end = rf"(?!{in_word})"
    pipe = rf"(?:\d{{1,{digits}}}|[{specials}])"
    # Three digits alone are a tile, and a lone 0 an empty cell, so neither starts a loose triple.
    short_pipe = rf"(?:[1-9]\d?|[{specials}])"
    symbol = r"(?:[ \t,;]*+(?:sun|moon|s|m))?"
    return re.compile(
        rf"""
          (?P<label>[a-z]++\d*+ [ \t]*+ (?:=>? | : | -> | →))
        | (?P<dashed>[a-z]{{1,2}}\d++ [ \t]*+ -
            (?=[ \t]*+ (?:[-._(\[\d*] | x[-\d*x] | none | null)))
        | (?P<bracketed>[(\[{{] \s*+ {pipe} (?:[\s,;]++ {pipe}){{2}}
            (?:[\s,;]*+ (?:sun|moon|s|m))? [\s,]*+ [)\]}}] (?:{symbol}{end})?)
        | (?P<spelled>
            (?: {pipe} -++ {pipe} -++ {pipe}
              | (?!0) {pipe} , {pipe} , {pipe}
              | {short_pipe} (?:[ \t,;-]++ {short_pipe}){{2}}
            ) {symbol}) {end}
        | (?P<run>(?>(?:[\d{specials}]{{3}} [sm]?)+) {symbol}) {end}
        | (?P<empty>\.++ | -{{1,3}} | _++ | 0{{1,2}} | none | null) {end}
        | (?P<junk>{in_word}++)
        """,
        re.VERBOSE | re.IGNORECASE,
    )


_PIPE = re.compile(r"\d+|[*xX]")
_SYMBOL = re.compile(r"[sm]", re.IGNORECASE)
_COMPACT_TILE = re.compile(r"[\d*xX]{3}[^\d*xX]*")


@lru_cache(maxsize=4096)
def _words(kind: str | None, text: str) -> tuple[Word, ...]:
    """The words in what one rule of the grammar matched."""
    if kind in ("label", "dashed"):
        return (Word(text.rstrip(" \t=:->→"), is_label=True),)
    if kind == "junk":
        return (Word(text),)
    if kind == "empty":
        return (Word(text, is_empty_cell=True),)
    if kind == "run":
        return tuple(_tile_word(tile, list(tile[:3])) for tile in _COMPACT_TILE.findall(text))
    return (_tile_word(text, _PIPE.findall(text)),)


def _tile_word(text: str, typed_pipes: list[str]) -> Word:
    pipes: list[Pipe] = [SPECIAL_PIPES.get(pipe.lower()) or int(pipe) for pipe in typed_pipes]
    symbols = {Symbol(letter.lower()) for letter in _SYMBOL.findall(text)}
    if pipes == [0, 0, 0] and not symbols:
        return Word(text, is_empty_cell=True)
    if 0 in pipes or len(symbols) > 1:
        return Word(text)
    vertical, rising, falling = pipes
    return Word(text, (vertical, rising, falling), next(iter(symbols), None))
