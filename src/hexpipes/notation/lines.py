"""The grammar of one line of free text."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from hexpipes.notation.boards import DASH_OR_STAR, BoardReader
from hexpipes.notation.fields import is_total
from hexpipes.notation.headings import Heading, is_game_label
from hexpipes.notation.labels import CELL_NAME, Header, header_of, is_count
from hexpipes.notation.words import plain_lines

_LONGEST_HEADING = 200

_LETTER, _TWO_LETTERS, _THREE_LETTERS = (re.compile(rf"[^\W\d_]{{{n}}}") for n in (1, 2, 3))
_THREE_DIGITS = re.compile(r"(?<!\d)\d{3}(?!\d)")
_BLANK = re.compile(r"[\s,;|/]*+|\s*+(?:-{4,}+|={3,}+)\s*+")
_BRACKETS = re.compile(r"[\s,;|/()\[\]{}]*+")
_COLUMN_LABEL = re.compile(r"(?:(?:column|col|line|row)\W*+)?(?:[a-z]|\d++)\.?", re.IGNORECASE)

_LIST_MARKS = re.compile(
    r"""(?>(?: \s*+ (?: > | [•·‣◦+] \s
        # Before a tile, these could be part of the board, whose grammar must decide.
        | [-*] \s (?! [\d*x-]++ [sm]? (?!\w)) (?= [*"']{0,2} [^\W\d_] | \[\d++:)
        | \d++ [.)] \s (?= [*"']{0,2} [^\W\d_]{2})
    )){0,100})""",
    re.VERBOSE,
)
# "[18:04] ", "[5/1/26, 18:04:11] " or "5/1/26, 6:04 PM - ", before a name and its colon.
# The chat's own notices have no name.
_CHAT_STAMP = re.compile(
    r"\W{0,3}(?:(?P<date>\d++[-./]\d++[-./]\d++),? )?\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
    r"(?:, (?P<late_date>[\d./-]++))?(?:(?:\]| -)? (?=(?P<sender>[^:]++):)|(?:\]| -) )",
    re.IGNORECASE,
)
_BOLD_NAME = re.compile(r"\A\s*+\*\*([^*:]++:)\*\*")
# "Total: 219" or "= 219"
_TOTAL = re.compile(r"[\s*]*+(?:(?:total|score)\b|=)[\s*:=,;]*+(?P<total>.+)", re.IGNORECASE)
# "Player: Ann" or "Date,5 Jan"
_KEY_AND_VALUE = re.compile(
    r"(?P<key>player|name|date|game|round)\W?\s*+(?P<mark>[:,;\t])(?P<value>.+)", re.IGNORECASE
)
# "Ann: 578 ..." or "Ann,578,..."
_NAME_AND_REST = re.compile(r"(?P<name>[^:\uff1a,;\t\[]++)(?P<mark>[:\uff1a,;\t])(?P<rest>.*)")
# "Ann 578 ..."
_NAME_AND_TILES = re.compile(r"(?P<name>\s*+[^\W\d_]{2}[^\d:,;=(\[]*?)(?P<mark> )(?P<rest>\d.*)")


class Gap:
    """A blank line or a rule."""


class TileText(NamedTuple):
    """A board, or a part of one, rightly typed or not."""

    plain: str
    #: How many tiles and empty cells it has.
    size: int


class Name(NamedTuple):
    """The player of the next board."""

    text: str
    line: int


class Message(NamedTuple):
    """The start of a chat's message, which counts only if a board follows."""

    sender: str
    date: str
    line: int
    #: Its first line, if that has no part of a board.
    said: str = ""


class Total(NamedTuple):
    """A board's total, as it was written."""

    text: str


class Brackets(NamedTuple):
    """The start or the end of a list."""

    plain: str


class Either(NamedTuple):
    """A line that may be part of a board or not, depending on those before it."""

    tiles: TileText
    otherwise: Gap | Heading | Header


Part: TypeAlias = Gap | TileText | Name | Message | Total | Brackets | Either | Heading | Header


class LineReader:
    """Tells the parts of a line, by its own text alone."""

    def __init__(self, reader: BoardReader, passed_over: dict[int, str]) -> None:
        self._reader, self._passed_over = reader, passed_over

    def parts(self, typed: str, line: int) -> Iterator[Part]:
        """What the line says, in order."""
        typed = _BOLD_NAME.sub(r"\1", _LIST_MARKS.sub("", typed, count=1))
        if stamp := _CHAT_STAMP.match(typed):
            typed, sender = typed[stamp.end() :], stamp["sender"] or ""
            date = stamp["date"] or stamp["late_date"] or ""
            if self._is_chatter(_plain(said := typed.removeprefix(f"{sender}:"))):
                self._passed_over[line] = said.strip()
                yield Message(_bare(sender or typed), date, line, _bare(said) if sender else "")
                return
            yield Message(_bare(sender), date, line)
        plain = _plain(typed)
        total = _TOTAL.fullmatch(plain.rstrip(" \t*,;"))
        if _BLANK.fullmatch(plain):
            yield Gap()
            if typed.lstrip().startswith("#") and (comment := _bare(typed.lstrip(" \t#"))):
                self._passed_over[line] = comment
                level = len(typed.lstrip()) - len(typed.lstrip().lstrip("#"))
                yield Heading(comment, line, is_game_label(comment), level)
        elif _BRACKETS.fullmatch(plain):
            yield Brackets(plain)
        elif total and is_total(total["total"]):
            yield Total(total["total"])
        elif _THREE_DIGITS.search(plain) and not (_LETTER.search(plain) or ":" in plain):
            yield self._tiles(plain)
        elif header := self._header(plain, line):
            yield header
        elif pair := self._key_and_value(typed, line):
            yield pair
        elif named := self._name_and_rest(typed):
            name, rest = named
            yield Gap() if name.lower() == "board" else Name(name, line)
            yield self._tiles(rest)
        else:
            yield self._heading_or_tiles(typed, plain, line)

    def _is_chatter(self, plain: str) -> bool:
        """Whether a message has nothing that could be a total or a part of a board."""
        if _THREE_DIGITS.search(plain) or is_total(plain) or self._reader.has_tile(plain):
            return False
        words = self._reader.words(plain)
        return len(words) < 2 or any(word.is_junk for word in words)

    def _tiles(self, plain: str) -> TileText:
        return TileText(plain, self._reader.count(_without_bullet(plain)))

    def _header(self, plain: str, line: int) -> Header | None:
        if "=" in plain or self._reader.count(plain):
            return None
        return header_of(plain, line, self._reader.rules.shape, self._reader.letters)

    def _key_and_value(self, typed: str, line: int) -> Name | Heading | None:
        pair = _KEY_AND_VALUE.fullmatch(typed.strip(" \t\"'*,;"))
        if pair is None or self._reader.is_whole_board(pair["value"]):
            return None
        key, value = pair["key"].lower(), _bare(pair["value"])
        if key in ("game", "round"):
            return Heading(f"{pair['key']} {value}", line, is_game=True)
        if key == "date":
            return Heading(value, line, is_game=True)
        return Name(value, line) if pair["mark"] == ":" else Heading(value, line)

    def _name_and_rest(self, typed: str) -> tuple[str, str] | None:
        """``Ann`` and the plain rest, of ``Ann: 578 ...``. The rest keeps its place in a sheet."""
        match = _NAME_AND_REST.fullmatch(typed) or _NAME_AND_TILES.fullmatch(typed)
        if match is None or not (name := _bare(match["name"].rstrip(" -\u2013"))):
            return None
        has_colon = match["mark"] in ":\uff1a"
        rest = _plain(match["rest"] if has_colon else match["mark"] + match["rest"])
        is_words = self._is_words(_plain(match["name"]))
        could_be_label = _COLUMN_LABEL.fullmatch(name) or CELL_NAME.search(name)
        if is_words and not could_be_label and match["mark"] != " ":
            has_tiles = self._reader.count(rest) or _THREE_DIGITS.search(rest)
            return (name, rest) if has_tiles else None
        # "A1:" or "123:" may be a player too, but then a whole board follows at once.
        if not (is_words or has_colon) or CELL_NAME.search(rest) or re.search("[:=]", rest):
            return None
        return (name, rest) if self._reader.is_whole_board(rest) else None

    def _heading_or_tiles(self, typed: str, plain: str, line: int) -> Part:
        text, tiles = _bare(typed), self._tiles(plain)
        heading = Heading(
            text, line, has_colon=":" in plain, ends_in_colon=plain.rstrip().endswith(":")
        )
        if plain.strip() == "---":
            return Either(tiles, Gap())
        if numbering := self._column_numbers(plain, line):
            return Either(tiles, numbering)
        if is_game_label(text) and (_LETTER.search(plain) or not self._reader.has_tile(plain)):
            return Heading(text, line, is_game=True)
        if (
            text in self._reader.rules.shape and not tiles.size
        ):  # a player, or a cell with a blank beside it
            return tiles if re.search(r"[,;\t]", plain) else Either(tiles, heading)
        if not self._is_words(plain):
            return tiles
        return Gap() if text.lower() == "board" else heading

    def _column_numbers(self, plain: str, line: int) -> Gap | Header | None:
        """A data frame's ``,0,1,2,3,4`` says nothing, but people who count from 1 mean columns."""
        words = re.findall(r"\w+", plain)
        if len(words) < 2 or not all(word.isdecimal() and len(word) < 6 for word in words):
            return None
        has_junk = any(word.is_junk for word in self._reader.words(plain))
        if not (has_junk and is_count([*map(int, words)])):
            return None
        return Gap() if int(words[0]) == 0 else Header(line, [], [])

    def _is_words(self, plain: str) -> bool:
        """Whether the text is neither part of a board nor a mistyped part of one."""
        plain = _without_bullet(plain)
        words = self._reader.words(plain)
        numbers = " ".join(_THREE_DIGITS.findall(plain))
        if not words or words[0].is_empty_cell or not any(word.is_junk for word in words):
            return False
        if "=" in plain or self._reader.has_tile(f"{plain} {numbers}"):
            return False
        if _COLUMN_LABEL.fullmatch(words[0].text) and not all(word.is_junk for word in words):
            return False
        if numbers:  # "Room 101", but not "AI,579"
            return bool(_THREE_LETTERS.search(plain)) and not CELL_NAME.search(plain)
        if len(words) == 1:
            return not words[0].text[0].isdecimal()
        return bool(_TWO_LETTERS.search(plain)) or not re.search(r"\d", plain)


def _plain(typed: str) -> str:
    return "".join(plain_lines(typed))


def _without_bullet(plain: str) -> str:
    bullet = DASH_OR_STAR.match(plain)
    return plain[bullet.end() :] if bullet else plain


def _bare(typed: str) -> str:
    """A name or a title without its comment and the punctuation around it."""
    bare = re.sub(r"\s#\s.*", "", typed).strip(" \t\ufeff\u200e\"'*,;:\uff1a{[")
    return bare[:_LONGEST_HEADING]
