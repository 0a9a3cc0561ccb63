"""What one board's fields say: each word of a field is for the next cell down its column."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache

from attrs import frozen

from hexpipes._common.wording import counted, listed, quoted
from hexpipes.board import Board, annotated, printing_of
from hexpipes.errors import HexpipesError, MissingSymbolError
from hexpipes.geometry import Cell
from hexpipes.notation.layout import is_plain_list
from hexpipes.notation.orders import column_letter, groups_of
from hexpipes.notation.runs import field_words, is_begun
from hexpipes.notation.tiles import is_empty_mark, tile_reader
from hexpipes.rules import Rules
from hexpipes.screens.editors.texts import Columns, with_column
from hexpipes.screens.markup import sentence
from hexpipes.tiles import ThreePipes, Tile

EMPTY_MARK = "..."
#: Ends each problem that Sun or Moon mends.
CHOOSE_A_SYMBOL = "Choose Sun or Moon."


@frozen
class TypedBoard:
    """What the fields say of each cell that is not printed."""

    #: Each cell's word, good or bad. A cell with an empty mark has none.
    words: Mapping[Cell, str]
    #: As they were typed, so that one tile may be here twice.
    tiles: Mapping[Cell, Tile]
    #: A sentence for each cell that must be mended.
    problems: Mapping[Cell, str]
    #: The cells whose tile is a repeat, or may be meant for another. A `Board` leaves them empty.
    unfit: frozenset[Cell]

    @cached_property
    def kinds(self) -> set[ThreePipes]:
        """The pipes of each tile."""
        return {tile.pipes for tile in self.tiles.values()}

    @property
    def is_blank(self) -> bool:
        """Whether the fields have nothing but empty marks."""
        return not (self.words or self.problems)


class ColumnReader:
    """Reads and writes the fields' texts under one variant."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.tiles = rules, tile_reader(rules.tiles)
        unprinted = (
            [c for c in each if not rules.first_board[c]] for each in groups_of(rules.shape)
        )
        #: The cells of each field. A column that is all printed has no field.
        self.columns = [cells for cells in unprinted if cells]
        self.letters = [column_letter(rules.shape, cells[0]) for cells in self.columns]
        self.blank: Columns = ("",) * len(self.columns)
        self._copies = Counter((tile.pipes, tile.symbol) for tile in rules.tiles)
        #: What the texts say, given the column that is being typed, if one is. Every board of a
        #: table is read again for each key.
        self.read = lru_cache(maxsize=1024)(self._read)

    def place_of(self, cell: Cell) -> tuple[int, int]:
        """The cell's column, and its number among that column's words."""
        column = next(n for n, cells in enumerate(self.columns) if cell in cells)
        return column, self.columns[column].index(cell)

    def words(self, text: str, is_being_typed: bool = False) -> list[str]:
        """The words of one field."""
        return field_words(text, self.tiles, is_being_typed)

    def laid_out(self, tiles: Mapping[Cell, Tile]) -> Board:
        """A board with those tiles and the printed ones, whether or not the set has enough."""
        first = self.rules.first_board
        board = Board(first.shape, [first[cell] or tiles.get(cell) for cell in first.shape])
        return annotated(board, printing_of(first))

    # Writing

    def texts_of(self, board: Board | str | None) -> Columns:
        """The texts for a board, which is refused if it has a slip."""
        board = Board.parse(board, self.rules) if isinstance(board, str) else board
        board = self.rules.check(self.rules.first_board if board is None else board)
        columns = ([str(board[cell] or EMPTY_MARK) for cell in cells] for cells in self.columns)
        return tuple(" ".join(words) if {*words} != {EMPTY_MARK} else "" for words in columns)

    def with_word(self, texts: Columns, cell: Cell, word: str) -> Columns:
        """The texts with that word for the cell, and every other word on its own cell still."""
        column, place = self.place_of(cell)
        words = self.words(texts[column])
        if all(map(is_empty_mark, words[place:])):
            # A last mark shows that the rest of the column was left open, and not skipped.
            length = min(place + 2, len(self.columns[column]))
            words = (words + [EMPTY_MARK] * length)[:length]
        words[place] = word
        return with_column(texts, column, " ".join(words))

    # Reading

    def whole_board(self, text: str) -> Columns | None:
        """The texts for the board that one text gives, if it gives one."""
        with suppress(HexpipesError):
            return self.texts_of(self._parsed(text))
        return None

    def _parsed(self, text: str) -> Board:
        """As `Board.parse`, but a bare list of tiles goes down the columns, as the fields do."""
        words = self.words(text)
        is_bare = words and all(map(self.tiles.is_content, words))
        is_a_list = is_bare and ("\n" not in text.strip() or is_plain_list(text))
        return Board.parse(text, self.rules, order="columns" if is_a_list else None)

    def _read(self, texts: Columns, typing: int | None = None) -> TypedBoard:
        words: dict[Cell, str] = {}
        tiles: dict[Cell, Tile] = {}
        problems: dict[Cell, str] = {}
        unfit: set[Cell] = set()
        for column, cells in enumerate(self.columns):
            own = self.words(texts[column], column == typing)
            for cell, word in zip(cells, own, strict=False):
                if is_empty_mark(word):
                    continue
                words[cell] = word
                if isinstance(tile := self._tile_or_fault(word), Tile):
                    tiles[cell] = tile
                elif not (column == typing and is_begun(word)):
                    problems[cell] = f"{self._name(cell)}: {tile}"
            if not all(map(is_empty_mark, own[len(cells) :])):
                unfit.update(cells)
                problems |= dict.fromkeys(cells, self._too_many(texts, column, len(own)))
            elif 0 < len(own) < len(cells) and column != typing and not is_empty_mark(own[-1]):
                miscount = self._miscount(column, len(own))
                problems[cells[len(own)]] = f"{miscount} Type what is missing, in its place."
        for cells, copies in self.repeats({c: t for c, t in tiles.items() if c not in unfit}):
            unfit.update(cells[copies:])
            where = listed(map(self._name, cells), 6)
            problems |= dict.fromkeys(cells, f"{tiles[cells[0]]} is on {where}. One is a slip.")
        return TypedBoard(words, tiles, dict(sorted(problems.items())), frozenset(unfit))

    def _tile_or_fault(self, word: str) -> Tile | str:
        try:
            return self.tiles.tile(word)
        except MissingSymbolError:
            return f"is {word} a sun or a moon? {CHOOSE_A_SYMBOL}"
        except HexpipesError:
            if word.isdecimal() and len(word) != 3:
                return f"{word[:20]} has {counted(len(word), 'digit')}, and each tile has 3."
            return f"there is no tile {quoted(word, 20)}."

    def repeats(self, tiles: Mapping[Cell, Tile]) -> Iterator[tuple[list[Cell], int]]:
        """The cells of each tile that is there too often, and how many the set has of it."""
        places = defaultdict(list)
        for cell, tile in tiles.items():
            own_symbol = tile.symbol if (tile.pipes, tile.symbol) in self._copies else None
            places[tile.pipes, own_symbol].append(cell)
        for kind, cells in places.items():
            if len(cells) > self._copies[kind]:
                yield cells, self._copies[kind]

    def _miscount(self, column: int, count: int) -> str:
        letter, size = self.letters[column], len(self.columns[column])
        return f"Column {letter} has {counted(count, 'tile')} and needs {size}."

    def _too_many(self, texts: Columns, column: int, count: int) -> str:
        """A text that is alone, and about a board long, gets the reason that it is no board."""
        if any(with_column(texts, column, "")):
            return f"{self._miscount(column, count)} Delete what does not belong."
        try:
            if count >= self.rules.turns - 1:
                self._parsed(texts[column])
        except HexpipesError as error:
            return sentence(f"this is not a whole board yet: {error.problem}")
        return f"{self._miscount(column, count)} Delete the rest, or type on for a whole board."

    def _name(self, cell: Cell) -> str:
        return self.rules.shape.name(cell)
