"""The grammar of one board: its labels place the tiles, or else its layout does."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from hexpipes._common.blame import blamed
from hexpipes._common.checks import instance
from hexpipes._common.rule import ByIdentity
from hexpipes._common.wording import counted, listed, quoted
from hexpipes.board import Board, Order, OrderName, annotated, printing_of
from hexpipes.errors import NotationError, RulesError, prefixed
from hexpipes.notation import labels
from hexpipes.notation.layout import BoardLayout, down_the_sheet, is_plain_list, lines_of
from hexpipes.notation.margins import Framed, Margins, check_title
from hexpipes.notation.orders import checked_order, column_letters, groups_of
from hexpipes.notation.tiles import tile_reader, written_tile
from hexpipes.notation.values import is_collection, text_of
from hexpipes.notation.words import MAX_TEXT_LENGTH, plain, without_comments, words_of
from hexpipes.rules import STANDARD, Rules
from hexpipes.tiles import Tile
from hexpipes.tileset import TileSet

_FOR_TABLES = "read a table of players with Scorebook.parse"
_CHARACTERS_PER_CELL = 200
_NOTE = re.compile(r"#|total|score|^\W*=", re.IGNORECASE | re.MULTILINE)
_LABEL_MARK = re.compile("[-:=→]")
_DRAWING = re.compile(r"<svg|_{3}/|\\_{3}")


class ParsedBoard(NamedTuple):
    """A board, and what its text shows beyond it."""

    board: Board
    #: The places in ``shape.cells`` in the order of the text, if it names the cells.
    named: tuple[int, ...] | None = None


def format_board(board: Board) -> str:
    """The columns from the left, each from the top, with a slash between them."""
    tiles = iter(board.contents)
    return " / ".join(
        " ".join(str(next(tiles) or "...") for _ in column) for column in groups_of(board.shape)
    )


def parse_board(source: object, rules: Rules | None, order: Order | None) -> Board:
    """The one board that text, a dict or lists describe."""
    reader = board_reader(STANDARD if rules is None else rules, order)
    if isinstance(source, str):
        return reader.read(source, first_line=1).board
    if not is_collection(source):
        raise NotationError(f"this needs text, a dict or lists, not {quoted(source)}")
    return reader.read(text_of(source, reader.rules.shape)).board


def is_tile_list(text: str, rules: Rules) -> bool:
    """Whether the text is tiles alone, with nothing to show that they lie on a board."""
    if len(text) > MAX_TEXT_LENGTH:
        return False
    text = tile_reader(rules.tiles).respelled(without_comments(plain(text)))
    words = words_of(text)
    return bool(words) and all(map(written_tile, words)) and is_plain_list(text)


class BoardReader:
    """Reads any number of boards of one variant, in one order."""

    def __init__(self, rules: Rules, order: OrderName | tuple[int, ...] | None) -> None:
        self.rules, self._order, shape = rules, order, rules.shape
        self.letters = column_letters(shape)
        self.tiles = tile_reader(_with_printed(rules))
        # A text may leave out the printed tiles, so its length says which cells it fills.
        self._cells = {rules.turns: rules.first_board.empty_cells, len(shape): shape.cells}
        name = None if isinstance(order, tuple) else order
        self._layouts = {n: BoardLayout(shape, cells, name) for n, cells in self._cells.items()}
        #: How many tiles and empty cells a text has, whether or not the set has those tiles.
        self.count = lru_cache(maxsize=4)(self._count)
        self._word_in = lru_cache(maxsize=4096)(self._only_word)
        self.margins = Margins(shape, self.tiles, set(self._cells))

    def read(self, typed: str, first_line: int | None = None) -> ParsedBoard:
        """The board in the text. With ``first_line``, an error says which line is at fault."""
        text = plain(typed)
        framed = Framed(self.tiles.respelled(text))
        words = words_of(framed.text)
        is_bare = len(words) in self._cells and all(map(self.tiles.is_content, words))
        if not is_bare:
            framed = self.margins.removed_from(text)
            words = words_of(framed.text)
        try:
            named = None if is_bare else self._by_cell_names(framed, words)
            placed, order = (named, None) if named else self._by_position(framed, words)
        except NotationError:
            self._check_words(words, text, first_line)
            raise
        board = self._board(placed, text, first_line)
        if self._order is None and order == "columns":
            board = annotated(board, printing_of(board), order_was_assumed=True)
        return ParsedBoard(board, tuple(named) if named else None)

    def _count(self, text: str) -> int:
        text = plain(text)
        text = labels.with_labels_marked(text) if _LABEL_MARK.search(text) else text
        words = words_of(self.tiles.respelled(text))
        strays = filterfalse(self.tiles.is_content, words)
        return len(words) - sum(1 for word in strays if not written_tile(word))

    def is_whole_board(self, text: str) -> bool:
        """Whether the text has a tile or an empty mark for each cell, and more than one."""
        fewest = max(2, self.rules.turns)
        return len(text) >= 2 * fewest - 1 and self.count(text) >= fewest

    def is_one_board(self, text: str) -> bool:
        """Whether the text is a board and nothing else: it has no title, comment or total."""
        if len(text) > _CHARACTERS_PER_CELL * len(self.rules.shape) or _NOTE.search(text):
            return False
        try:
            self.read(text)
        except NotationError:
            return False
        return not self.margins.removed_from(plain(text)).titles

    def from_fields(self, fields: Mapping[int, str]) -> Board:
        """The board with the tile of a table's field on each place. A blank is an empty cell."""
        return self._board(dict(zip(fields, map(self._word_in, fields.values()), strict=True)))

    def _only_word(self, field: str) -> str:
        words = self.tiles.words(re.sub(r"(?<=\d{3}),0+$", "", field))
        is_blank = field.lower() in ("", "nan", "<na>")
        return "..." if is_blank else words[0] if len(words) == 1 and "#" not in field else field

    def _board(self, words: Mapping[int, str], text: str = "", line: int | None = None) -> Board:
        """The board with those words on those places, and with any printed tiles."""
        shape, content = self.rules.shape, self.tiles.content
        contents: list[Tile | None] = [None] * len(shape)
        try:
            for place, word in words.items():
                contents[place] = content(word)
            return self.rules.check(Board(shape, contents))
        except NotationError as error:
            number = _line_of(word, text, line)
            where = shape.name(shape.cells[place]) + (f" (line {number})" if number else "")
            raise prefixed(f"at {where}, ", error) from None
        except RulesError as error:
            raise NotationError(error.problem, remedy=error.remedy) from None

    def _by_cell_names(self, framed: Framed, words: list[str]) -> dict[int, str] | None:
        shape = self.rules.shape
        if not words:
            raise NotationError("found no tiles", remedy=f"type a board, or {_FOR_TABLES}")
        if framed.cell_names:
            return labels.under_cell_names(framed.cell_names, framed.text, shape)
        if any(labels.names_a_cell(word, shape) for word in words):
            return labels.beside_cell_names(framed.text, shape)
        return None

    def _by_position(
        self, framed: Framed, words: list[str]
    ) -> tuple[dict[int, str], OrderName | None]:
        """The word for each place, and the name of the order in which they were read."""
        text, count = framed.text, len(words)
        for title in () if self._order else framed.titles:
            check_title(title)
        if framed.is_numbered and not self._order and len(lines_of(text)) == count:
            raise NotationError(
                "the lines are numbered, and a number does not say which cell is meant",
                remedy="name the cells, as in A1=123",
            )
        layout = self._layouts.get(count) or self._layouts[len(self.rules.shape)]
        order: OrderName | None = "columns"
        if labels.letter_of(words[0]) in self.letters:
            tiles = [word for word in words if labels.letter_of(word) not in self.letters]
            placed = labels.beside_letters(words, self._columns(len(tiles)))
        elif framed.letters and not self._layout_agrees(framed, layout):
            placed = labels.under_letters(framed.letters, text, self._columns(count))
        elif framed.has_rows and not self._order and down_the_sheet(text, layout.sizes["columns"]):
            placed = labels.under_letters(self.letters, text, self._columns(count))
        elif isinstance(self._order, tuple):
            placed, order = self._in_listed_order(words, self._order), None
        else:
            placed, order = layout.placed(text)
        self._check_no_tile_is_forgotten(placed)
        return placed, order

    def _layout_agrees(self, framed: Framed, layout: BoardLayout) -> bool:
        """Whether the letters, in their own order, stand above a picture or one line of columns."""
        sizes, columns = [len(line) for line in lines_of(framed.text)], layout.sizes["columns"]
        is_picture = sizes == layout.sizes["reading"] != columns
        # Where the first column is as long as a row, slashes may end rows.
        is_one_line = len(sizes) == 1 and "/" in framed.text and columns[0] != len(columns)
        return (is_picture or is_one_line) and framed.letters == self.letters and not self._order

    def _columns(self, count: int) -> labels.Columns:
        """The places that so many tiles fill, by column, for a text that labels its columns."""
        if self._order not in (None, "columns", "columns-mirrored"):
            raise NotationError("the text labels its columns, so no other order can be meant")
        shape = self.rules.shape
        wanted = set(self._cells.get(count, shape.cells))
        groups = groups_of(
            shape, "columns-mirrored" if self._order == "columns-mirrored" else "columns"
        )
        return {
            letter: [shape.index(cell) for cell in group if cell in wanted]
            for letter, group in zip(self.letters, groups, strict=True)
        }

    def _in_listed_order(self, words: list[str], order: tuple[int, ...]) -> dict[int, str]:
        if len(words) == self.rules.turns:
            order = tuple(place for place in order if not self.rules.first_board.contents[place])
        if len(order) != len(words):
            tiles, cells = counted(len(words), "tile"), counted(len(order), "cell")
            raise NotationError(f"found {tiles}, and the order has {cells}")
        return dict(zip(order, words, strict=True))

    def _check_no_tile_is_forgotten(self, placed: dict[int, str]) -> None:
        """Raise if text that seems to leave the printed tiles out has them, and lacks others."""
        start = self.rules.start
        if start is None or len(placed) != self.rules.turns:
            return
        typed = Counter(tile.pipes for tile in map(written_tile, placed.values()) if tile)
        if Counter(tile.pipes for tile in start.tiles) <= typed:
            raise NotationError(
                f"found {counted(len(placed), 'tile')}, {listed(start.tiles)} among them. If that "
                "is the printed one, a tile is missing",
                remedy=f"type all {len(start.shape)} cells",
            )

    def _check_words(self, words: list[str], text: str, first_line: int | None) -> None:
        """A word that is no tile is the likeliest cause of a misfit, and the easiest to mend."""
        if _DRAWING.search(text):
            raise NotationError("this is a drawing of a board", remedy="give str(board) instead")
        if sum(map(self.tiles.has, words)) >= 2 * len(self.rules.shape):
            raise NotationError("the text holds the tiles of several boards", remedy=_FOR_TABLES)
        for word in words:
            is_label = labels.is_cell_name(word) or labels.letter_of(word) in self.letters
            if not (is_label or self.tiles.is_content(word)):
                number = _line_of(word := word.rstrip("=") or word, text, first_line)
                with blamed(f"line {number}" if number and "\n" in text else ""):
                    if word.isalpha():
                        remedy = f"put # before a remark, or {_FOR_TABLES}"
                        raise NotationError(f"{quoted(word)} is not a tile", remedy=remedy)
                    self.tiles.tile(word)


def _line_of(word: str, text: str, first_line: int | None) -> int | None:
    """The number of the first line that has the word as it is."""
    lines = enumerate(without_comments(text).split("\n"), first_line or 0)
    found = (n for n, line in lines if word in words_of(line.replace("=", " ").replace(":", " ")))
    return next(found, None) if first_line else None


def _with_printed(rules: Rules) -> TileSet:
    """The tiles that a board's text may have: the set's, and the printed ones."""
    if rules.start is None:
        return rules.tiles
    return TileSet(dict.fromkeys(Tile(*tile.pipes) for tile in (*rules.start.tiles, *rules.tiles)))


def board_reader(rules: Rules, order: Order | None = None) -> BoardReader:
    """The reader for those rules and that order, which is made once."""
    shape = instance(rules, Rules, "the rules").shape
    return _recent_reader(ByIdentity(id(rules), rules), checked_order(order, shape))


@lru_cache(maxsize=16)
def _recent_reader(
    rules: ByIdentity[Rules], order: OrderName | tuple[int, ...] | None
) -> BoardReader:
    return BoardReader(rules.value, order)
