"""Gathering the lines of notes or of a chat into boards, each with its name and its game."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from hexpipes._common.names import folded
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.margins import check_title
from hexpipes.season.reading.sheet import Entry, Headings, Options, Sheet
from hexpipes.season.reading.text_lines import Kind, LineReader, bare
from hexpipes.season.reading.vocabulary import has_number

_TOTALS_NEED_A_TABLE = "totals without boards need a table, headed such as date,player,total"
_BULLET_OR_INDEX = re.compile(r"\A\s*(?:[-*]\s|0[\s,;|])")


class _Words(NamedTuple):
    line: int
    text: str
    #: How many ``#`` begin it. With any, it may be a mere comment.
    level: int = 0


_NOTHING = _Words(0, "")


def read_plain_text(lines: Sequence[str], options: Options, sheet: Sheet) -> None:
    """Add an entry for each board."""
    reader, gatherer = LineReader(options.boards), _Gatherer(options, sheet)
    for number, line in enumerate(lines, 1):
        for kind, text in reader.parts(line.rstrip("\r\n")):
            gatherer.take(number, kind, text)
    gatherer.finish()


class _Gatherer:
    """Holds words and totals back, until it is seen whether a board follows them."""

    def __init__(self, options: Options, sheet: Sheet) -> None:
        self._options, self._sheet, self._rules = options, sheet, options.rules
        self._headings, self._header, self._first_title = Headings(), "", ""
        self._folded = cache(folded)
        #: Who has a board in the current game.
        self._seated: set[str] = set()
        # What waits for a board.
        self._words: list[_Words] = []
        self._name = self._total = self._sender = _NOTHING
        # The board that is being read.
        self._entry: Entry | None = None
        self._lines: list[str] = []
        self._size = 0
        self._doubt: NotationError | None = None

    def take(self, number: int, kind: Kind, text: str) -> None:
        if kind is Kind.TILES:
            self._take_tiles(number, text)
        elif kind is Kind.NAME:
            self._name = _Words(number, text)
        elif kind is Kind.WORDS:
            self._check_no_total_waits()
            self._words.append(_Words(number, text))
        elif kind is Kind.COMMENT:
            words = text.lstrip("#")
            self._words.append(_Words(number, bare(words), max(1, len(text) - len(words))))
        elif kind is Kind.TOTAL:
            self._check_no_total_waits()
            if self._entry and not (self._words or self._entry.total):
                self._entry.total = text
            else:
                self._total = _Words(number, text)
        elif kind is Kind.HEADER:
            self._header = text
        elif kind is Kind.BLANK:
            self._lines.append(text)
        elif kind is Kind.HEADING:
            if not (self._sheet.entries or str(self._headings)):
                # A title at the top is no more than a comment once a heading follows it.
                self._words[:] = [words._replace(level=words.level or 1) for words in self._words]
            self._take_heading(text)
        else:
            self._end_board()
            self._pass_over(self._words)
            self._sender = _Words(number, text)

    def finish(self) -> None:
        self._end_board()
        self._pass_over(self._words)
        entries = self._sheet.entries
        # Any number of lines may stand above one board alone, as its title.
        if self._doubt and (len(entries) > 1 or self._sender.text):
            raise self._doubt
        nameless = [entry.where for entry in entries if not entry.player]
        if 0 < len(nameless) < len(entries):
            raise NotationError(f"{nameless[0]}: this board has no name", remedy="name every board")

    def _take_heading(self, text: str) -> None:
        self._end_board()
        if text != self._headings.date:
            self._headings.take(text)
            self._seated = set()

    def _take_tiles(self, number: int, line: str) -> None:
        # A bullet and an index of 0 look like empty cells, and must not end the board early.
        count = self._options.boards.count(_BULLET_OR_INDEX.sub("", line))
        if self._name.text or self._total.text or not self._goes_on(line, count):
            self._begin_board(number)
        self._pass_over(self._words)
        self._lines.append(line)
        self._size += count

    def _goes_on(self, line: str, count: int) -> bool:
        """Whether a line with so many tiles belongs to the board above it."""
        if self._entry is None or self._size >= len(self._rules.shape):
            return False
        if self._words:
            # Named cells may leave a board unfinished, so only other boards go on past a comment.
            has_room = self._size + count <= self._rules.turns
            are_comments = all(words.level for words in self._words)
            return has_room and are_comments and not re.search(r"[A-Za-z]\d", line)
        # A board may leave out the printed tiles, and then only a blank line shows its end.
        return self._size < self._rules.turns or bool(self._lines[-1])

    def _begin_board(self, number: int) -> None:
        if self._name.text and self._words:
            self._check_no_total_waits()
        total, self._total = self._total.text, _NOTHING
        self._end_board()
        name, words = self._take_name(), self._words
        if words and not (self._sheet.entries or self._sender.text or str(self._headings)):
            self._first_title = words[-1].text
        elif words and self._folded(name) in self._seated and not self._sender.text:
            # The player has a board above these words already, so they head a new game.
            for entry in self._sheet.entries if self._first_title else ():
                entry.label = entry.label or self._first_title
            self._first_title = ""
            self._take_heading(words.pop().text)
        self._pass_over(words)
        self._entry = Entry(f"line {number}", str(self._headings), name, total=total, line=number)
        self._sheet.add(self._entry)
        self._seated.add(self._folded(name))
        self._lines = [self._header] if self._header else []

    def _take_name(self) -> str:
        """The name of the board that begins, which is taken out of the words that wait."""
        names = [words for words in self._words if not words.level]
        if self._sender.text:
            names = [self._sender, *names, *([self._name] if self._name.text else [])]
        elif self._name.text:
            names = [self._name]
        elif not names:
            deepest = max((words.level for words in self._words), default=0)
            names = [words for words in self._words if words.level == deepest]
        elif folded(names[-1].text) in self._seated:
            names = names[-1:]  # The words above it head the next game.
        elif not self._sheet.entries and len(names) > 1 and names[-2].line < names[-1].line - 1:
            names = names[-1:]  # A title at the top stands apart from the first name.
        self._name = _NOTHING
        if self._words:
            taken = set(names)
            self._words[:] = [words for words in self._words if words not in taken]
            for words in names if self._options.order is None and not self._sender.text else ():
                check_title(words.text)
        if len(names) > 1 and not self._doubt:
            self._doubt = NotationError(
                f"line {names[-1].line}: {quoted(names[-2].text)} and {quoted(names[-1].text)} "
                "could each name the board",
                remedy="keep one name, and take out a title or a remark, or give it a line after #",
            )
        return names[0].text if len(names) == 1 else ""

    def _end_board(self) -> None:
        self._check_no_total_waits()
        if self._entry:
            self._entry.board = "\n".join(self._lines)
        self._entry, self._lines, self._size = None, [], 0

    def _pass_over(self, unused: list[_Words]) -> None:
        """Drop comments, chatter and a title at the top. Any other words needed a board."""
        if not unused:
            return
        is_at_top = not (self._sheet.entries or str(self._headings))
        for line, text, level in unused:
            if not (level or self._sender.text or is_at_top):
                remedy = "add the board, or if this line is a remark, put # before it"
                remedy = _TOTALS_NEED_A_TABLE if has_number(text) else remedy
                raise NotationError(f"line {line}: no board follows {quoted(text)}", remedy=remedy)
            if self._options.order is None and not self._sender.text:
                check_title(text)
            if has_number(text):
                self._sheet.leave_out(f"line {line}", text)
        unused.clear()

    def _check_no_total_waits(self) -> None:
        if self._total.text:
            raise NotationError(
                f"line {self._total.line}: the total {quoted(self._total.text)} has no board",
                remedy=_TOTALS_NEED_A_TABLE,
            )
