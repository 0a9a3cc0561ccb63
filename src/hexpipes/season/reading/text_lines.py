"""The grammar of one line of notes or of a chat."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from hexpipes.notation.boards import BoardReader
from hexpipes.notation.words import plain
from hexpipes.season.reading.fields import is_total
from hexpipes.season.reading.vocabulary import LABELS, is_occasion, role_of

# A dash before tiles may be an empty cell, so that is left for the board's own grammar.
_LIST_MARKS = re.compile(
    r"(?:\s*+(?:>|[•·‣◦+]\s|(?:[-*]|\d++[.)])\s(?=[*\"']*+[^\W\d_]{2}|\[\d+:))){1,9}"
)
# "[18:04] ", "[5/1/26, 18:04:11] " or "5/1/26, 6:04 PM - ". The chat's own notices have no sender.
_CHAT_STAMP = re.compile(
    r"\W{0,3}(?:(?P<date>\d++[-./] ?\d++[-./] ?\d++)\.?,? )?\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
    r"(?:, (?P<late_date>[\d./-]++))?(?:(?:\]| -)? (?P<sender>[^:]++):|(?:\]| -) )",
    re.IGNORECASE,
)
# "Ann, [05.01.2026 20:31]", on a line of its own
_SENDER_FIRST = re.compile(r"(?P<sender>[^\[]{1,200}), \[(?P<date>[\d./-]++),? \d\d?:\d\d[^\]]*+\]")
# Words after a message's board, which are none of the board's own.
_AFTERWORD = re.compile(
    r" (?![*x]{3})\W?(?!sun|moon|none|null)[^\W\d_]{2}\D{0,200}\Z", re.IGNORECASE
)
_FIGURE = re.compile(r"\d|\.\.\. |[*x]{3}")
_BLANK = re.compile(r"[\s,;|/]*+|\s*+(?:[-=]{3,}+|(?:```|~~~)\w*+|sep=.)\s*+")
_BRACKETS = re.compile(r"[\s,;|/()\[\]{}]*+")
_COMMENT = re.compile(r"\s*+(#++)(?!N/A)(.*)")
# "Ann: 578 ...", or else "Ann,578,..." or "Ann - 578 ..."
_WITH_A_COLON = re.compile(r"([^:\uff1a]{1,1000}+)[:\uff1a](?:\*\*)?(.*)")
_WITH_A_SEPARATOR = re.compile(r"([^,;\t]{1,200}?)(?:(?=[,;\t])| [-\u2013 ]*+(?=\d{3}\W))(.*)")
# "Total: 219", "= 219" or "Ann (219)"
_TOTAL = re.compile(r"([^\d=]{0,100}?)([\s*:=,;(]{1,9}+(?:- )?)(-?\d[\d.,/]{0,40}?)[)\s*,;]*+")


class Kind(Enum):
    """What a part of a line is."""

    BLANK = auto()
    #: A date or a round.
    HEADING = auto()
    #: The start of a chat's message. Its text is the sender.
    MESSAGE = auto()
    #: Other words, which are a name if a board follows them.
    WORDS = auto()
    #: The same after ``#``, where they may be a mere comment.
    COMMENT = auto()
    #: A name that stands before tiles on their own line.
    NAME = auto()
    #: The names of cells, or the letters of columns.
    HEADER = auto()
    TILES = auto()
    TOTAL = auto()


class LineReader:
    """Tells the parts of a line, by its own text alone."""

    def __init__(self, boards: BoardReader) -> None:
        self._boards = boards
        self._is_words = lru_cache(maxsize=1024)(lambda text: boards.margins.is_title(plain(text)))

    def parts(self, line: str) -> Iterator[tuple[Kind, str]]:
        """What the line says, in order."""
        if marks := _LIST_MARKS.match(line):
            line = line[marks.end() :]
        if stamp := _CHAT_STAMP.match(line) or _SENDER_FIRST.match(line):
            yield from self._message(stamp, line[stamp.end() :].strip())
        elif _BLANK.fullmatch(line):
            yield Kind.BLANK, ""
        elif _BRACKETS.fullmatch(line):
            yield Kind.BLANK, line
        elif comment := _COMMENT.fullmatch(line):
            is_heading = is_occasion(bare(comment[2]))
            yield (Kind.HEADING, bare(comment[2])) if is_heading else (Kind.COMMENT, line.strip())
        else:
            yield from self._pair(line) or self._total(line) or [self._whole_line(line)]

    def _message(self, stamp: re.Match[str], said: str) -> Iterator[tuple[Kind, str]]:
        if date := stamp["date"] or stamp.groupdict().get("late_date"):
            yield Kind.HEADING, date
        # Without a sender's colon, it is a name alone or the chat's own notice.
        yield Kind.MESSAGE, bare(stamp["sender"] or said)
        if not stamp["sender"]:
            return
        count = self._boards.count(said) if _FIGURE.search(said) else 0
        if is_total(said):
            yield Kind.TOTAL, said
        elif count < 2 or (count < self._boards.rules.turns and self._is_words(said)):
            yield Kind.COMMENT, said
        else:
            said = said if said[-1].isdecimal() else _AFTERWORD.sub("", said)
            yield from (not said[0].isdecimal() and self._pair(said)) or [(Kind.TILES, said)]

    def _pair(self, line: str) -> list[tuple[Kind, str]]:
        """The parts of a line such as ``Ann: 578 ...`` or ``Date: today``."""
        pair = _WITH_A_COLON.fullmatch(line) or _WITH_A_SEPARATOR.fullmatch(line)
        if pair is None or not (pair.re is _WITH_A_COLON or re.search(r"[^\W\d_]", pair[1])):
            return []
        head, rest, boards = bare(pair[1]), pair[2].lstrip(" "), self._boards
        role = None if _FIGURE.search(head) else role_of(head)
        if role == "board":
            return [(Kind.TILES, rest) if bare(rest) else (Kind.BLANK, "")]
        # Before a colon and a whole board, even A1 or 123 is a name.
        is_any_name = pair.re is _WITH_A_COLON and ":" not in rest and "=" not in rest
        if is_any_name and len(boards.letters) > 1 and boards.is_whole_board(rest):
            return [(Kind.NAME, head), (Kind.TILES, rest)]
        if not bare(rest) or (is_total(bare(rest)) and role not in LABELS):
            return []
        if role == "player" and self._is_words(rest):
            return [(Kind.WORDS, bare(rest))]
        if role in LABELS and boards.count(rest) < 2:
            return [(Kind.HEADING, bare(rest) if role == "date" else f"{head} {bare(rest)}")]
        if self._is_words(head) and not self._is_words(rest) and boards.count(rest):
            return [(Kind.NAME, head), (Kind.TILES, rest)]
        return []

    def _total(self, line: str) -> list[tuple[Kind, str]]:
        match = _TOTAL.fullmatch(line)
        if match is None or not is_total(match[3]) or is_occasion(bare(line)):
            return []
        head, marks, total = bare(match[1]), match[2], match[3]
        if role_of(head) in ("total", "sum") or (not head and "=" in marks):
            return [(Kind.TOTAL, total)]
        # "Team 10" is a name, and "Ann 160" and "Ann: 98" have a total.
        has_total = self._is_words(head) and (len(total) > 2 or marks.strip())
        return [(Kind.WORDS, head), (Kind.TOTAL, total)] if has_total else []

    def _whole_line(self, line: str) -> tuple[Kind, str]:
        text = bare(line)
        if self._boards.margins.is_header(plain(line)):
            return Kind.HEADER, line
        is_words = self._is_words(line)
        if is_occasion(text) and (is_words or re.search(r"[^\W\d_]{4}", text)):
            return Kind.HEADING, text
        return (Kind.WORDS, text) if is_words else (Kind.TILES, line)


def bare(typed: str) -> str:
    """A name or a title without its comment and the punctuation around it."""
    return typed.partition(" # ")[0].strip(" \t\ufeff\u200e\"'*,;:\uff1a{[")
