"""Finding the boards in a text, and setting aside the titles and names around them."""

import re

from attrs import define

from hexpipes._common.dealing import MAX_PLAYERS
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.notation.orders import column_letters
from hexpipes.notation.tiles import entries, is_in_set, numbering, typed_tiles
from hexpipes.notation.words import Word, plain_lines
from hexpipes.rules import Rules

_BLANK = re.compile(r"[\s,;|/()\[\]{}]*+")
_LETTER, _TWO_LETTERS = re.compile(r"[^\W\d_]"), re.compile(r"[^\W\d_]{2}")
_THREE_DIGITS = re.compile(r"(?<!\d)\d{3}(?!\d)")
_CELL_NAME = re.compile(r"(?<![a-zA-Z])[a-zA-Z]{1,2}\d")
_NAMED_TILE = re.compile(_CELL_NAME.pattern + r"\d*+(?: *+[=:] *+\S|[ \t,;|]++\d{3}\b)")
_SHORT_ROW = re.compile(r"\W*+\w{1,3}\W++\d\w{1,3}\W*+")
_LINE_LABEL = re.compile(r"\W*+(?:(?:column|col|line|row)\W*+)?(?:[a-z]|\d++)\W*+", re.IGNORECASE)
_NAME = re.compile(r"([^:\uff1a,;\t=(\[]*+)([:\uff1a,;\t])")
_UNDERLINE = re.compile(r"\s*+(?:-{3,}+|={3,}+)\s*+")
_MOST_TITLES = 100
_DRAWN = re.compile(r"\\_{2,}+/|/_{2,}+\\|[\u2571\u2572]|<svg\b")


@define
class Section:
    """The plain lines of one board."""

    #: The lines above it, and any name before it, as they were typed.
    titles: list[str]
    first_line: int
    #: A line of cell names or column letters that stands above the tiles.
    header: str
    lines: list[str]


def sections(text: str, rules: Rules) -> list[Section]:
    """Each board of the text. A name or a title after some tiles begins the next one."""
    lines = plain_lines(text)
    if any(map(_DRAWN.search, lines)) or sum("\\" in line for line in lines) > 2:
        raise NotationError(
            "this is a drawing of a board, which cannot be read back; type each tile as its three "
            "numbers, or use the text that str(board) and --json give"
        )
    last = max((n for n, line in enumerate(lines, 1) if not _BLANK.fullmatch(line)), default=0)
    kinds = LineKinds(rules, any(map(_NAMED_TILE.search, lines)))
    found: list[Section] = []
    titles: list[str] = []
    brackets: list[str] = []
    header, header_is_new, was_whole = "", False, False
    for number, (line, typed) in enumerate(zip(lines, text.splitlines(), strict=False), 1):
        is_above = bool(titles) or header_is_new or not found
        if _BLANK.fullmatch(line) or (titles and _UNDERLINE.fullmatch(line)):
            (brackets if is_above else found[-1].lines).append(line.strip("-="))
            continue
        if not (is_above or _LETTER.search(line) or len(line) > len(rules.shape)):
            found[-1].lines.append(line)  # too plain to be anything else, which saves asking
        elif is_above and kinds.is_numbering(line):
            pass
        elif not header_is_new and (is_above or header) and kinds.is_header(line):
            header, header_is_new = line, True  # it holds until the next one
        elif number < last and kinds.is_title(line):
            titles.append(_bare(typed))
        else:
            name, rest = kinds.name_and_rest(line, typed)
            is_whole = kinds.is_whole_board(rest)
            if (
                name
                and titles
                and (found or lines[number - len(brackets) - 2].rstrip().endswith(":"))
            ):
                raise NotationError(
                    f"no board follows {quoted(titles[-1])}; add it, or remove the line"
                )
            if is_above or name or (was_whole and is_whole):
                titles += [name] if name else []
                found.append(Section(titles, number - len(brackets), header, brackets))
            found[-1].lines.append(rest)
            titles, header_is_new, was_whole = [], False, is_whole
        brackets = []
        if len(found) > MAX_PLAYERS or len(titles) > _MOST_TITLES:
            raise NotationError(
                f"a text may hold {MAX_PLAYERS:,} boards, each under {_MOST_TITLES} lines of title"
            )
    return found


class LineKinds:
    """Tells what a line is for."""

    def __init__(self, rules: Rules, cells_are_named: bool) -> None:
        self._rules, self._tiles, self._cells_are_named = rules, typed_tiles(rules), cells_are_named
        self._letters = set(column_letters(rules.shape))

    def is_title(self, line: str) -> bool:
        """Whether the line is neither part of a board nor a mistyped part of one."""
        tiles, words, numbers = self._tiles, self._words(line), _THREE_DIGITS.findall(line)
        if any(is_in_set(word, tiles) for word in words + self._words(" ".join(numbers))):
            return False
        if "=" in line or (
            self._cells_are_named and (_CELL_NAME.search(line) or _SHORT_ROW.fullmatch(line))
        ):
            return False
        if not _LETTER.search(line):
            digits = numbering(tiles).most_digits
            is_date = re.fullmatch(r"\W*+\d++([-./])\d++\1\d++(?: [\d:]++)?\W*+", line)
            return bool(is_date and max(map(len, re.findall(r"\d+", line))) > digits)
        has_cells = bool(numbers) or not all(word.is_junk for word in words)
        is_labelled = ":" in line[:-1] and _LINE_LABEL.fullmatch(line.partition(":")[0])
        if (has_cells and not _TWO_LETTERS.search(line)) or is_labelled or self.is_header(line):
            return False
        return any(word.is_junk for word in words)

    def is_header(self, line: str) -> bool:
        """Whether the line names several cells or columns, and holds no tile."""
        words = re.findall(r"[^\W_]+", re.sub(r"\bCOL(?:UMN)?", "", line.upper()))
        letters = sum(word in self._letters for word in words)
        letters += len(re.findall(r"\bCOL(?:UMN)?\W*+\d", line.upper()))
        cells = sum(word in self._rules.shape for word in words)
        has_labels = cells > 1 or letters >= max(2, len(words) - 1)
        return has_labels and "=" not in line and all(word.is_junk for word in self._words(line))

    def is_numbering(self, line: str) -> bool:
        """Whether the line counts a data frame's columns: ``,0,1,2,3,4``."""
        numbers = re.findall(r"\w+", line)
        counts = ([str(n) for n in range(first, first + len(numbers))] for first in (0, 1))
        return len(numbers) > 1 and numbers in counts and any(w.is_junk for w in self._words(line))

    def is_whole_board(self, line: str) -> bool:
        """Whether the line has a tile or an empty mark for every cell."""
        return sum(not word.is_junk for word in self._words(line)) >= max(2, self._rules.turns)

    def name_and_rest(self, line: str, typed: str) -> tuple[str, str]:
        """``Ann`` and the board, of ``Ann: 578 ...``. The rest keeps its place in a sheet."""
        match, as_typed = _NAME.match(line), _NAME.match(typed)
        if not (match and as_typed and _LETTER.search(match[1])) or self.is_title(line):
            return "", line
        name, rest = match[1], line[match.end() - (match[2] != ":") :]
        if _LINE_LABEL.fullmatch(name) or _CELL_NAME.search(name):
            # "P1:" may be a player as well as a cell, but then a whole board follows at once.
            is_name = self.is_whole_board(rest) and not re.search(r"[:=]", rest)
            is_name = is_name and not _CELL_NAME.search(rest)
        else:
            is_word = all(word.is_junk for word in self._words(name)) and not name[0].isdecimal()
            is_name = is_word and not _THREE_DIGITS.search(name)
        return (_bare(as_typed[1]), rest) if is_name else ("", line)

    def _words(self, line: str) -> list[Word]:
        return [entry.word for entry in entries([line], self._tiles)]


def _bare(typed: str) -> str:
    return re.sub(r"\s#\s.*", "", typed).strip(" \t\ufeff\"',;:{")
