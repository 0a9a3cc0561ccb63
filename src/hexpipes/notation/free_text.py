"""Cutting text that is no table into boards: any headings, the tiles, and perhaps a total."""

import re

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import MAX_CELLS
from hexpipes.notation.boards import BoardReader, LocatedError, TypedBoard
from hexpipes.notation.fields import is_total, total_of
from hexpipes.notation.headings import (
    TOTALS_NEED_A_TABLE,
    Block,
    Heading,
    no_board_follows,
    titles_of,
)
from hexpipes.notation.labels import CELL_NAME, Header
from hexpipes.notation.lines import (
    Brackets,
    Either,
    Gap,
    LineReader,
    Message,
    Name,
    Part,
    TileText,
    Total,
)
from hexpipes.notation.orders import check_title
from hexpipes.rules import Rules
from hexpipes.scoresheet import Result, Sheet, blamed, check_size

MAX_TITLE_LINES = 100
# Tiles or lines: enough for the largest shape, with each pipe on a line of its own.
_MOST_IN_A_BLOCK = 6 * MAX_CELLS

_DRAWN = re.compile(r"\\_{2,}+/|/_{2,}+\\|[\u2571\u2572]|<svg\b")
_NAME_AND_TOTAL = re.compile(r"(?P<name>.*\S) \((?P<total>\d{2,3})\)")
_FIELD_OF_WORDS = re.compile(r"[,;\t] *[^\W\d_]{2}")
# Above named cells, a line such as "Position,Tile" names nobody.
_CELL_HEADER = re.compile(r"\b(?:cell|tile)\b", re.IGNORECASE)


class NoResultsError(NotationError):
    """Text with neither a tile nor a table."""


def read_free_text(text: str, reader: BoardReader) -> Sheet:
    """Every board of the text, with its player, its game and any total written beside it."""
    sheet = Sheet()
    blocks = _blocks(text, reader, sheet)
    sheet.is_titled = len(blocks) == 1 and not blocks[0].name
    for block, (label, player) in zip(blocks, titles_of(blocks, sheet.remarks), strict=True):
        written = block.written
        if match := _NAME_AND_TOTAL.fullmatch(player):
            player = match["name"]
            written = int(match["total"]) if written is None else written
        board, moves = _board(block, player, reader, is_alone=len(blocks) == 1)
        if moves is None and reader.order is None:
            check_title(block.name)
            for heading in block.headings:
                check_title("" if heading.is_comment else heading.text)
        where = f"line {block.first_line}"
        sheet.add(Result(where, label, player, reader.rules, board, written, moves))
    return sheet


def _blocks(text: str, reader: BoardReader, sheet: Sheet) -> list[Block]:
    lines = text.splitlines()
    if _DRAWN.search(text) or sum("\\" in line for line in lines) > 2:
        raise NotationError(
            "this is a drawing of a board, which cannot be read back; type each tile as its three "
            "numbers, or use the text that str(board) and --json give"
        )
    line_reader, gatherer = LineReader(reader, sheet.passed_over), _Gatherer(reader.rules, sheet)
    for number, line in enumerate(lines, 1):
        for part in line_reader.parts(line, number):
            gatherer.take(part, number)
    return gatherer.finish()


def _board(block: Block, player: str, reader: BoardReader, is_alone: bool) -> TypedBoard:
    try:
        return reader.read(block.lines, block.first_line, block.header)
    except NotationError as fault:
        error, rest = fault, block.lines[0]
        if block.name and len(block.lines) == 1 and is_total(total := rest.strip(" ,;\t")):
            error = NotationError(f"{quoted(total)} is no board; {TOTALS_NEED_A_TABLE}")
        needs_no_line = isinstance(error, LocatedError) or (is_alone and not player)
        with blamed("" if needs_no_line else f"line {block.first_line}", player):
            if not (block.name and _FIELD_OF_WORDS.match(rest)):
                raise error from None
            raise NotationError(
                f"{error}. If this is a table, give it a header, such as date,player,board or "
                "player,total"
            ) from None


class _Gatherer:
    """Takes the parts of the lines one by one, and gathers them into blocks."""

    def __init__(self, rules: Rules, sheet: Sheet) -> None:
        self._rules, self._remarks = rules, sheet.remarks
        self._blocks: list[Block] = []
        #: What has been said of the board that is yet to come.
        self._next = Block()
        #: It holds until the next header.
        self._header: Header | None = None
        #: Whether the next tiles go on with the last block.
        self._is_open = False
        #: The latest message of a chat, until a board follows it.
        self._message: Message | None = None

    def take(self, part: Part, line: int) -> None:
        """Note one part of a line."""
        if isinstance(part, Either):
            part = part.tiles if self._belongs_to_a_board(part) else part.otherwise
        if isinstance(part, TileText):
            self._take_tiles(part, line)
        elif isinstance(part, Brackets):
            if self._is_open:
                self._blocks[-1].append([part.plain], line)
        else:
            self._take_other(part, line)
            self._is_open = False

    def finish(self) -> list[Block]:
        """The blocks, with those joined that only a blank line or a comment had parted."""
        if not self._blocks:
            raise NoResultsError(
                "found no tiles; type the columns from the left, each from the top, with / "
                "between them"
            )
        self._check_no_name_waits()
        self._check_no_total_waits()
        if self._next.header:
            raise NotationError(f"on line {self._next.header.line}, no board follows the labels")
        joined = self._blocks[:1]
        for block in self._blocks[1:]:
            if self._goes_on(joined[-1], block):
                joined[-1].join(block)
            else:
                joined.append(block)
                check_size(len(joined))
        return joined

    def _belongs_to_a_board(self, part: Either) -> bool:
        if isinstance(part.otherwise, Heading):  # a lone cell's name, among named cells
            return self._is_open and CELL_NAME.search(self._blocks[-1].lines[0]) is not None
        if part.tiles.plain.strip() == "---":  # an empty cell, where a board has room for one
            is_full = bool(self._blocks) and self._blocks[-1].size >= len(self._rules.shape)
            return not (is_full or self._next.headings)
        return self._is_open

    def _take_tiles(self, tiles: TileText, line: int) -> None:
        is_whole_board = tiles.size >= max(2, self._rules.turns - 1)
        if is_whole_board or not self._is_open:
            headings = self._next.headings
            if (
                headings
                and CELL_NAME.search(tiles.plain)
                and _CELL_HEADER.search(headings[-1].text)
            ):
                headings.pop()
            self._sign_next()
            self._next.first_line, self._next.header = line, self._header
            self._blocks.append(self._next)
            self._next, self._is_open = Block(), True
        block = self._blocks[-1]
        block.append([tiles.plain], line)
        block.size += tiles.size
        if max(block.size, len(block.lines)) > _MOST_IN_A_BLOCK:
            raise NotationError(f"the board from line {block.first_line} on has no end")

    def _sign_next(self) -> None:
        """A message dates its first board, and names it if nothing else does."""
        if self._message is None:
            return
        (sender, date, line, said), self._message = self._message, None
        if not (self._next.name or any(each.line >= line for each in self._next.headings)):
            self._next.name = sender
            if said.isalpha() or said.istitle():  # it could be a name
                self._remarks.append(
                    f"The board below line {line} was taken for {quoted(sender)}, who sent it, "
                    f"and not for {quoted(said)}. Put any other name on a line of its own."
                )
        if date:
            self._next.headings.append(Heading(date, line, is_game=True))

    def _take_other(self, part: Gap | Name | Message | Total | Heading | Header, line: int) -> None:
        if isinstance(part, Header):
            self._header = self._next.header = part
        elif isinstance(part, Heading):
            self._take_heading(part)
        elif isinstance(part, Message):
            self._message = part
        elif isinstance(part, Total):
            self._take_total(part.text, line)
        elif isinstance(part, Name):
            self._check_no_total_waits()
            if self._next.name:
                self._check_no_name_waits()
            self._next.name, self._next.first_line = part

    def _take_heading(self, heading: Heading) -> None:
        self._check_no_total_waits()
        headings = self._next.headings
        if heading.is_comment:
            if len(headings) < MAX_TITLE_LINES // 2:  # any more are surely comments
                headings.append(heading)
            return
        if self._next.written is not None:
            self._check_no_name_waits()
        headings.append(heading)
        if len(headings) > MAX_TITLE_LINES:
            kind = NotationError if self._blocks else NoResultsError
            raise kind(f"a board may stand under {MAX_TITLE_LINES} lines of title")

    def _take_total(self, text: str, line: int) -> None:
        is_below_a_board = self._blocks and not (self._next.is_announced or self._may_be_named())
        block = self._blocks[-1] if is_below_a_board else self._next
        if block.written is not None:
            raise NotationError(f"on line {line}, the total {quoted(text)} has no board")
        with blamed(f"line {line}"):
            block.written = total_of(text)

    def _may_be_named(self) -> bool:
        """Whether a line with ``#`` since the last board is likelier a name than a remark."""
        last = self._blocks[-1]
        fewest = 1 if last.headings and not last.is_announced else 2
        return any(heading.level >= fewest for heading in self._next.headings)

    def _check_no_total_waits(self) -> None:
        waiting = self._next
        if self._blocks and waiting.written is not None and not waiting.is_announced:
            name = waiting.headings[-1]
            raise NotationError(
                f"on line {name.line}, {quoted(name.text)} has a total and no board; "
                f"{TOTALS_NEED_A_TABLE}. If that line is a remark, put it below the total"
            )

    def _check_no_name_waits(self) -> None:
        if self._next.name:
            raise no_board_follows(Heading(self._next.name, self._next.first_line))
        for heading in self._next.headings:
            if not heading.is_comment:
                raise no_board_follows(heading)

    def _goes_on(self, block: Block, following: Block) -> bool:
        """Whether nothing names the following lines, and they are the rest of the block's board."""
        has_two_totals = None not in (block.written, following.written)
        if following.is_announced or has_two_totals or following.header is not block.header:
            return False
        cells = len(self._rules.shape)
        # A slip may make a board a tile too long, but not half as long again.
        return block.size < cells and block.size + following.size <= 1.5 * cells
