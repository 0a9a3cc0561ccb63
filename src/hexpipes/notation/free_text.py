"""Cutting text that is no table into boards.

Each board is any headings, then lines of tiles, and perhaps a total. Its first line may begin
with the player's name.
"""

import re

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import MAX_CELLS
from hexpipes.notation.boards import DASH_OR_STAR, BoardReader, LocatedError
from hexpipes.notation.fields import is_total, total_of
from hexpipes.notation.headings import Block, Heading, is_game_label, no_board_follows, titles_of
from hexpipes.notation.labels import CELL_NAME, Header, header_of, is_count
from hexpipes.notation.orders import check_title
from hexpipes.notation.words import plain_lines
from hexpipes.scoresheet import Result, Sheet, blamed, check_size

MAX_TITLE_LINES = 100
# Tiles or lines: enough for the largest shape, with each pipe on a line of its own.
_MOST_IN_A_BLOCK = 6 * MAX_CELLS
_LONGEST_HEADING = 200

_TABLE_HELP = "If this is a table, give it a header, such as date,player,board or player,total"

_LETTER = re.compile(r"[^\W\d_]")
_THREE_DIGITS = re.compile(r"(?<!\d)\d{3}(?!\d)")
_BLANK = re.compile(r"[\s,;|/]*+|\s*+(?:-{4,}+|={3,}+)\s*+")
_BRACKETS = re.compile(r"[\s,;|/()\[\]{}]*+")
_DRAWN = re.compile(r"\\_{2,}+/|/_{2,}+\\|[\u2571\u2572]|<svg\b")

# What may stand before a line's own words: quotes and bullets, and then a chat's date and time.
_LIST_MARKS = re.compile(
    r"""(?: \s*+ (?: > | [•·‣◦+] \s
        # Before a tile, these could be part of the board, whose grammar must decide.
        | [-*] \s (?! [\d*x-]++ [sm]? (?!\w)) (?= [*"']{0,2} [^\W\d_] | \[\d++:)
        | \d++ [.)] \s (?= [*"']{0,2} [^\W\d_]{2})
    ))*+""",
    re.VERBOSE,
)
_CHAT_STAMP = re.compile(
    r"\W{0,3}(?:(?P<date>\d++[-./]\d++[-./]\d++),? )?\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
    r"(?:, (?P<late_date>[\d./-]++))?(?:\]| -)? (?=[^:]++:)",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"\W*?(?:(?:total|score)\b|=)[\s\"'*:=,;]*+(?P<total>.*[^\s\"'*,;])?[\s\"'*,;]*+", re.IGNORECASE
)
_KEY_AND_VALUE = re.compile(
    r"(?P<key>player|name|date|game|round)\W?\s*+(?P<mark>[:,;\t])(?P<value>.+)", re.IGNORECASE
)
_NAME_AND_REST = re.compile(r"(?P<name>[^:\uff1a,;\t\[]++)(?P<mark>[:\uff1a,;\t])(?P<rest>.*)")
_NAME_AND_TILES = re.compile(r"(?P<name>\s*+[^\W\d_]{2}[^\d:,;=(\[]*?)(?P<mark> )(?P<rest>\d.*)")
_NAME_AND_TOTAL = re.compile(r"(?P<name>.*\S) \((?P<total>\d{2,3})\)")
# Above named cells, a line such as "Position,Tile" names nobody.
_CELL_HEADER = re.compile(r"\b(?:cell|tile)\b", re.IGNORECASE)
_LINE_LABEL = re.compile(r"(?:(?:column|col|line|row)\W*+)?(?:[a-z]|\d++)", re.IGNORECASE)


class NoResultsError(NotationError):
    """Text with neither a tile nor a table."""


def read_free_text(text: str, reader: BoardReader) -> Sheet:
    """Every board of the text, with its player, its game and any total written beside it."""
    lines = text.splitlines()
    if _DRAWN.search(text) or sum("\\" in line for line in lines) > 2:
        raise NotationError(
            "this is a drawing of a board, which cannot be read back; type each tile as its three "
            "numbers, or use the text that str(board) and --json give"
        )
    cutter = _Cutter(reader)
    for number, line in enumerate(lines, 1):
        cutter.take(line, number)
    blocks = cutter.finish()
    sheet = Sheet(is_titled=len(blocks) == 1 and not blocks[0].name)
    for block, (label, player) in zip(blocks, titles_of(blocks), strict=True):
        where = f"line {block.first_line}"
        try:
            board, moves = reader.read(block.lines, block.first_line, block.header)
        except NotationError as error:
            is_placed = isinstance(error, LocatedError) or (len(blocks) == 1 and not player)
            with blamed("" if is_placed else where, player):
                raise (
                    NotationError(f"{error}. {_TABLE_HELP}") if _is_a_row(block) else error
                ) from None
        if moves is None and reader.order is None:
            for title in [block.name, *(h.text for h in block.headings if not h.is_comment)]:
                check_title(title)
        written = block.written
        if match := _NAME_AND_TOTAL.fullmatch(player):
            player, written = match["name"], int(match["total"]) if written is None else written
        sheet.add(Result(where, label, player, reader.rules, board, written, moves))
    return sheet


class _Cutter:
    """Takes the lines one by one, and gathers them into blocks."""

    def __init__(self, reader: BoardReader) -> None:
        self._reader, self._shape = reader, reader.rules.shape
        self._blocks: list[Block] = []
        #: What has been said of the board that is yet to come.
        self._next = Block()
        #: It holds until the next header.
        self._header: Header | None = None
        #: Whether the next line of tiles goes on with the last block.
        self._is_open = False

    def take(self, typed: str, number: int) -> None:
        """Read one line."""
        typed = self._without_margin(typed, number)
        plain = "".join(plain_lines(typed))
        if _BLANK.fullmatch(plain) or self._is_underline(plain):
            self._is_open = False
            if typed.lstrip().startswith("#") and _bare(typed.lstrip(" #")):
                self._take_comment(_bare(typed.lstrip(" #")), number)
        elif _BRACKETS.fullmatch(plain):
            if self._is_open:
                _append(self._blocks[-1], [plain], number)
        elif (total := _TOTAL.fullmatch(plain)) and is_total(total["total"] or ""):
            self._take_total(total["total"], number)
        elif not _LETTER.search(plain) and _THREE_DIGITS.search(plain) and ":" not in plain:
            self._take_tiles(plain, number)
        else:
            self._take_words(typed, plain, number)

    def finish(self) -> list[Block]:
        """The blocks, with those joined that only a blank line or a comment had parted."""
        if not self._blocks:
            raise NoResultsError(
                "found no tiles; type the columns from the left, each from the top, with / "
                "between them"
            )
        self._check_nothing_waits()
        joined = self._blocks[:1]
        for block in self._blocks[1:]:
            if self._goes_on(joined[-1], block):
                _append(joined[-1], block.lines, block.first_line)
                joined[-1].size += block.size
                if block.written is not None:
                    joined[-1].written = block.written
            else:
                joined.append(block)
                check_size(len(joined))
        return joined

    def _without_margin(self, typed: str, number: int) -> str:
        typed = _LIST_MARKS.sub("", typed, count=1)
        if stamp := _CHAT_STAMP.match(typed):
            if date := stamp["date"] or stamp["late_date"]:
                self._take_heading(Heading(date, number, is_game=True))
            return typed[stamp.end() :]
        return typed

    def _is_underline(self, plain: str) -> bool:
        """Three dashes are an empty cell only where a board has room for one."""
        if plain.strip() != "---":
            return False
        is_full = bool(self._blocks) and self._blocks[-1].size >= len(self._shape)
        return is_full or bool(self._next.headings)

    def _take_words(self, typed: str, plain: str, number: int) -> None:
        pair = _KEY_AND_VALUE.fullmatch(typed.strip(" \t\"'*,;"))
        if header := self._header_in(plain, number):
            self._header = self._next.header = header
            self._is_open = False
        elif pair and not self._reader.is_whole_board(pair["value"]):
            self._take_pair(pair, number)
        elif is_game_label(_bare(typed)) and not self._could_be_tiles(plain):
            self._take_heading(Heading(_bare(typed), number, is_game=True))
        elif self._is_numbered_header(plain):
            pass
        elif named := self._name_and_tiles(typed):
            self._take_named_tiles(*named, number)
        elif not self._is_heading(_without_bullet(plain)):
            self._take_tiles(plain, number)
        elif _bare(typed).lower() != "board":
            # Above the first board, "Place: home" is a title.
            has_colon = ":" in plain if self._blocks else plain.rstrip().endswith(":")
            self._take_heading(Heading(_bare(typed), number, has_colon=has_colon))

    def _take_pair(self, pair: re.Match[str], number: int) -> None:
        key, value = pair["key"].lower(), _bare(pair["value"])
        if key in ("game", "round"):
            self._take_heading(Heading(f"{pair['key']} {value}", number, is_game=True))
        elif key != "date" and pair["mark"] == ":":
            self._take_name(value, number)
        else:
            self._take_heading(Heading(value, number, is_game=key == "date"))

    def _take_name(self, name: str, number: int) -> None:
        if self._next.name:
            raise no_board_follows(Heading(self._next.name, self._next.first_line))
        self._next.name, self._next.first_line, self._is_open = name, number, False

    def _take_named_tiles(self, name: str, plain: str, number: int) -> None:
        if name.lower() != "board":
            self._take_name(name, number)
        self._is_open = False
        self._take_tiles(plain, number)

    def _take_comment(self, text: str, number: int) -> None:
        if len(self._next.headings) < MAX_TITLE_LINES // 2:
            self._next.headings.append(Heading(text, number, is_game_label(text), is_comment=True))

    def _take_heading(self, heading: Heading) -> None:
        if self._next.written is not None:
            self._check_no_name_waits()
        self._next.headings.append(heading)
        self._is_open = False
        if len(self._next.headings) > MAX_TITLE_LINES:
            raise NoResultsError(f"a board may stand under {MAX_TITLE_LINES} lines of title")

    def _take_total(self, text: str, number: int) -> None:
        block = self._blocks[-1] if self._blocks and _is_bare(self._next) else self._next
        if block.written is not None:
            raise NotationError(f"on line {number}, the total {quoted(text)} has no board")
        with blamed(f"line {number}"):
            block.written = total_of(text)
        self._is_open = False

    def _take_tiles(self, plain: str, number: int) -> None:
        size = self._reader.count(_without_bullet(plain))
        is_whole_board = size >= max(2, self._reader.rules.turns - 1)
        if not self._is_open or is_whole_board:
            headings = self._next.headings
            if headings and CELL_NAME.search(plain) and _CELL_HEADER.search(headings[-1].text):
                headings.pop()
            self._next.first_line, self._next.header = number, self._header
            self._blocks.append(self._next)
            self._next, self._is_open = Block(), True
        _append(self._blocks[-1], [plain], number)
        self._blocks[-1].size += size
        if max(self._blocks[-1].size, len(self._blocks[-1].lines)) > _MOST_IN_A_BLOCK:
            raise NotationError(f"the board from line {self._blocks[-1].first_line} on has no end")

    def _check_no_name_waits(self) -> None:
        if self._next.name:
            raise no_board_follows(Heading(self._next.name, self._next.first_line))
        for heading in self._next.headings:
            if not heading.is_comment:
                raise no_board_follows(heading)

    def _check_nothing_waits(self) -> None:
        self._check_no_name_waits()
        if self._next.header:
            raise NotationError(f"on line {self._next.header.line}, no board follows the labels")

    def _goes_on(self, block: Block, following: Block) -> bool:
        """Whether nothing names the following lines, and they are the rest of the block's board."""
        is_named = following.name or any(not each.is_comment for each in following.headings)
        if (
            is_named
            or None not in (block.written, following.written)
            or following.header is not block.header
        ):
            return False
        cells = len(self._shape)
        # A slip may make a board a tile too long, but not half as long again.
        return block.size < cells and block.size + following.size <= 1.5 * cells

    def _could_be_tiles(self, plain: str) -> bool:
        """Whether a seeming date, such as 9-7-4, is a tile of the set."""
        return not _LETTER.search(plain) and self._reader.has_tile(plain)

    def _is_numbered_header(self, plain: str) -> bool:
        """Whether the line counts a data frame's columns: ``,0,1,2,3,4``."""
        words = re.findall(r"\w+", plain)
        if self._is_open or len(words) < 2 or not all(w.isdecimal() and len(w) < 6 for w in words):
            return False
        has_junk = any(word.is_junk for word in self._reader.words(plain))
        return has_junk and is_count([*map(int, words)])

    def _header_in(self, plain: str, number: int) -> Header | None:
        if "=" in plain or self._reader.count(plain):
            return None
        return header_of(plain, number, self._shape, self._reader.letters)

    def _name_and_tiles(self, typed: str) -> tuple[str, str] | None:
        """``Ann`` and the plain rest, of ``Ann: 578 ...``. The rest keeps its place in a sheet."""
        match = _NAME_AND_REST.fullmatch(typed) or _NAME_AND_TILES.fullmatch(typed)
        if match is None or not (name := _bare(match["name"].rstrip(" -\u2013"))):
            return None
        has_colon = match["mark"] in ":\uff1a"
        rest = "".join(plain_lines(("" if has_colon else match["mark"]) + match["rest"]))
        plain_name = "".join(plain_lines(match["name"]))
        is_word = self._is_heading(_without_bullet(plain_name))
        could_be_label = _LINE_LABEL.fullmatch(name) or CELL_NAME.search(name)
        if is_word and not could_be_label and match["mark"] != " ":
            has_tiles = self._reader.count(rest) or _THREE_DIGITS.search(rest)
            return (name, rest) if has_tiles else None
        # "A1:" or "123:" may be a player too, but then a whole board follows at once.
        if not (is_word or has_colon) or CELL_NAME.search(rest) or re.search("[:=]", rest):
            return None
        return (name, rest) if self._reader.is_whole_board(rest) else None

    def _is_heading(self, plain: str) -> bool:
        """Whether the line is words, and neither part of a board nor a mistyped part of one."""
        words = self._reader.words(plain)
        numbers = " ".join(_THREE_DIGITS.findall(plain))
        if "=" in plain or self._reader.has_tile(f"{plain} {numbers}"):
            return False
        if not any(word.is_junk for word in words):
            return False
        if len(words) == 1 and words[0].text in self._shape:
            return not (self._names_cells() or re.search(r"[,;\t]", plain))
        is_labelled = _LINE_LABEL.fullmatch(words[0].text.rstrip("."))
        if words[0].is_empty_cell or (is_labelled and not all(word.is_junk for word in words)):
            return False
        if len(words) == 1 and not numbers:
            return not words[0].text[0].isdecimal()
        if numbers:
            return bool(re.search(r"[^\W\d_]{3}", plain)) and not CELL_NAME.search(plain)
        return not re.search(r"\d", plain) or bool(re.search(r"[^\W\d_]{2}", plain))

    def _names_cells(self) -> bool:
        return self._is_open and CELL_NAME.search(self._blocks[-1].lines[0]) is not None


def _is_a_row(block: Block) -> bool:
    """Whether a name is followed by a lone total or by another field of words, as in a table."""
    rest = block.lines[0]
    is_total_alone = len(block.lines) == 1 and is_total(rest.strip(" ,;\t"))
    return bool(block.name) and (is_total_alone or bool(re.match(r"[,;\t] *[^\W\d_]{2}", rest)))


def _append(block: Block, lines: list[str], first_line: int) -> None:
    """Add lines to a block, after a blank for each that was passed over."""
    block.lines += [""] * (first_line - block.first_line - len(block.lines))
    block.lines += lines


def _without_bullet(plain: str) -> str:
    bullet = DASH_OR_STAR.match(plain)
    return plain[bullet.end() :] if bullet else plain


def _is_bare(block: Block) -> bool:
    return not block.name and all(heading.is_comment for heading in block.headings)


def _bare(typed: str) -> str:
    """A name or a title without its comment and the punctuation around it."""
    bare = re.sub(r"\s#\s.*", "", typed).strip(" \t\ufeff\u200e\"'*,;:\uff1a{[")
    return bare[:_LONGEST_HEADING]
