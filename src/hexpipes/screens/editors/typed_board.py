"""The board that a text field's text gives, and the edits that clicks make to that text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from attrs import Factory, frozen

from hexpipes._common.wording import counted, listed, quoted
from hexpipes.board import Board, annotated, printing_of
from hexpipes.errors import HexpipesError, MissingSymbolError
from hexpipes.geometry import Cell
from hexpipes.notation.orders import groups_of
from hexpipes.rules import Rules
from hexpipes.screens.editors.cutting import EMPTY_MARK, SLASH, Cutter, Span, is_begun
from hexpipes.screens.markup import sentence
from hexpipes.screens.screen import RefusedError
from hexpipes.tiles import ThreePipes, Tile

#: Ends each problem that Sun or Moon mends.
CHOOSE_A_SYMBOL = "Click Sun or Moon."

_CHARACTERS_PER_CELL, _SPARE_CHARACTERS = 30, 2_000


class Opening(NamedTuple):
    """Where the word of a cell that has none would go."""

    place: int
    #: How many empty marks must come before it.
    marks: int


@frozen
class TypedBoard:
    """A text, and what it says of each cell that is not printed."""

    text: str
    #: As they were typed, so that one tile may be here twice.
    tiles: Mapping[Cell, Tile] = Factory(dict)
    #: The word of each cell that has one, good or bad. The others have an opening.
    words: Mapping[Cell, Span] = Factory(dict)
    openings: Mapping[Cell, Opening] = Factory(dict)
    #: A sentence for each cell that must be mended.
    problems: Mapping[Cell, str] = Factory(dict)
    #: The cells whose tile is a repeat, or cannot be told. A `Board` leaves them empty.
    unfit: frozenset[Cell] = frozenset()

    @cached_property
    def kinds(self) -> set[ThreePipes]:
        """The pipes of each tile."""
        return {tile.pipes for tile in self.tiles.values()}

    @property
    def is_blank(self) -> bool:
        """Whether the text has nothing but empty marks."""
        return not self.text.strip(" .\n")

    @property
    def can_be_edited(self) -> bool:
        """Whether each cell has a place in the text. A pasted table or picture gives none."""
        return bool(self.words or self.openings)

    def cell_at(self, caret: int) -> Cell | None:
        """The cell whose word the caret touches."""
        touched = [cell for cell, word in self.words.items() if word.start <= caret <= word.end]
        return touched[-1] if touched else None

    def with_word(self, cell: Cell, word: str) -> str:
        """The text with that word for the cell, and every other word in its cell still."""
        if cell in self.words:
            return spliced(self.text, self.words[cell].start, self.words[cell].end, word)[0]
        place, marks = self.openings[cell]
        return spliced(self.text, place, place, f"{EMPTY_MARK} " * marks + word)[0]

    def without_last_marks(self) -> str:
        """The text without the empty marks at its end."""
        last_first = reversed([*self.words.values()])
        marks = [*takewhile(lambda word: word.is_empty_mark, last_first)]
        is_the_end = marks and not self.text[marks[0].end :].strip()
        return self.text[: marks[-1].start] if is_the_end else self.text


def spliced(text: str, start: int, end: int, word: str) -> tuple[str, tuple[int, int]]:
    """The text with the word in that place, apart from its neighbours; and where it then stands."""
    head, tail = text[:start] + _space(text[:start][-1:]), _space(text[end:][:1]) + text[end:]
    return head + word + tail, (len(head), len(head) + len(word))


def _space(neighbour: str) -> str:
    return " " if neighbour.strip() else ""


class FieldReader:
    """Reads texts under one variant. Words fill the columns from the left, each from the top."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.cutter = rules, Cutter(rules.tiles)
        self._copies = Counter((tile.pipes, tile.symbol) for tile in rules.tiles)
        self._columns, self._rows = (
            [kept for line in lines if (kept := [c for c in line if not rules.first_board[c]])]
            for lines in (groups_of(rules.shape), groups_of(rules.shape, "reading"))
        )
        self._most_characters = _CHARACTERS_PER_CELL * len(rules.shape) + _SPARE_CHARACTERS
        #: What a text says. Every text of a table is read again for each key.
        self.read = lru_cache(maxsize=1024)(self._read)

    def laid_out(self, tiles: Mapping[Cell, Tile]) -> Board:
        """A board with those tiles and the printed ones, whether or not the set has enough."""
        first = self.rules.first_board
        board = Board(first.shape, [first[cell] or tiles.get(cell) for cell in first.shape])
        return annotated(board, printing_of(first))

    def editable(self, text: str) -> TypedBoard:
        """As `read`, but a text in another form is first written out word by word."""
        typed = self.read(text)
        if typed.can_be_edited:
            return typed
        if typed.problems:
            raise RefusedError(f"mend the text first. {next(iter(typed.problems.values()))}")
        return self.read(self.text_of(self.laid_out(typed.tiles)))

    def text_of(self, board: Board | str | None) -> str:
        """A text for a board with no slip. Only a full one has slashes, so typing can go on."""
        board = Board.parse(board, self.rules) if isinstance(board, str) else board
        board = self.rules.check(self.rules.first_board if board is None else board)
        columns = [" ".join(str(board[c] or EMPTY_MARK) for c in each) for each in self._columns]
        text = f" {SLASH} ".join(columns) if board.is_full else " ".join(columns)
        return text.rstrip(". ")

    def _read(self, text: str) -> TypedBoard:
        """Any form that `Board.parse` knows is read as it would read it."""
        if len(text) > self._most_characters:
            return self._refused(
                text, "this is far too long for one board; select it and delete it"
            )
        words = self.cutter.words(text)
        typed = self._word_by_word(text, words)
        try:
            whole = Board.parse(text, self.rules)
        except HexpipesError as error:
            names_cells = any(w.text.split("=")[0].rstrip(":") in self.rules.shape for w in words)
            return self._refused(text, str(error)) if names_cells else typed
        tiles = {cell: tile for each in self._columns for cell in each if (tile := whole[cell])}
        is_out_of_step = any(word.is_out_of_step for word in words)
        if is_out_of_step or (tiles == typed.tiles and not typed.problems):
            return typed
        return TypedBoard(text, tiles)

    def _refused(self, text: str, why: str) -> TypedBoard:
        return TypedBoard(text, problems={self._columns[0][0]: sentence(why)})

    def _word_by_word(self, text: str, all_words: list[Span]) -> TypedBoard:
        words: dict[Cell, Span] = {}
        openings: dict[Cell, Opening] = {}
        miscounts: dict[Cell, str] = {}
        for cells, group, is_closed in self._groups(text, all_words):
            words |= zip(cells, group, strict=False)
            missing = cells[len(group) :]
            end = group[-1].end if is_closed else len(text)
            openings |= {cell: Opening(end, marks) for marks, cell in enumerate(missing)}
            if extra := [word.text for word in group[len(cells) :] if not word.is_empty_mark]:
                miscounts[cells[-1]] = self._too_many(cells, extra)
            elif missing and is_closed:
                miscounts[missing[0]] = self._too_few(cells, len(missing))
        tiles, problems = {}, {}
        for cell, word in words.items():
            if not (word.is_empty_mark or is_begun(word, text)):
                if isinstance(tile := self._tile_or_fault(word), Tile):
                    tiles[cell] = tile
                else:
                    problems[cell] = f"{self._name(cell)}: {tile.removesuffix('.')}."
        unfit = set(miscounts)
        for cells, copies in self._repeats(tiles):
            unfit.update(cells[copies:])
            where = listed(map(self._name, cells), 6)
            problems |= dict.fromkeys(cells, f"{tiles[cells[0]]} is on {where}. One is a slip.")
        problems = dict(sorted((miscounts | problems).items()))
        return TypedBoard(text, tiles, words, openings, problems, frozenset(unfit))

    def _groups(
        self, text: str, words: list[Span]
    ) -> Iterator[tuple[list[Cell], list[Span], bool]]:
        """The cells and the words up to each slash, and whether a slash does end them.

        Not every column needs its slash, so the words take as many columns as suit their count.
        """
        *groups, rest = _between_slashes(words)
        if not groups:
            *lines, last = _lines(text, rest)
            if self._is_a_picture([*lines, last]):
                yield [cell for row in self._rows for cell in row], rest, False
                return
            if self._are_columns(lines):
                groups, rest = lines, last
        columns = self._columns
        while groups and len(columns) > 1:
            group = groups.pop(0)
            misfits = [abs(size - len(group)) for size in accumulate(map(len, columns))]
            count = misfits.index(min(misfits)) + 1
            if count == len(columns):
                groups.insert(0, group)
                break
            yield [cell for column in columns[:count] for cell in column], group, True
            columns = columns[count:]
        rest = [*(word for group in groups for word in group), *rest]
        yield [cell for column in columns for cell in column], rest, False

    def _is_a_picture(self, lines: list[list[Span]]) -> bool:
        sizes = [len(line) for line in lines if line]
        return sizes == [*map(len, self._rows)] != [*map(len, self._columns)]

    def _are_columns(self, lines: list[list[Span]]) -> bool:
        """Whether each line has its column's tiles, or one more or less."""
        pairs = zip(lines, self._columns, strict=False)
        return all(len(line) > 1 and abs(len(line) - len(column)) <= 1 for line, column in pairs)

    def _tile_or_fault(self, word: Span) -> Tile | str:
        try:
            tile = self.rules.tiles.tile(word.text)
        except MissingSymbolError:
            return f"is {word.text} a sun or a moon? {CHOOSE_A_SYMBOL}"
        except HexpipesError:
            if word.digits == len(word.text) != 3:
                return f"{word.text[:20]} has {counted(word.digits, 'digit')}, and a tile has 3"
            return f"there is no tile {quoted(word.text, 20)}"
        if word.is_out_of_step:
            return f"{word.text} is out of step with the digits around it. Enter that tile again"
        return tile

    def _repeats(self, tiles: Mapping[Cell, Tile]) -> Iterator[tuple[list[Cell], int]]:
        """The cells of each tile that is there too often, and how many the set has of it."""
        places = defaultdict(list)
        for cell, tile in tiles.items():
            own_symbol = tile.symbol if (tile.pipes, tile.symbol) in self._copies else None
            places[tile.pipes, own_symbol].append(cell)
        for kind, cells in places.items():
            if len(cells) > self._copies[kind]:
                yield cells, self._copies[kind]

    def _too_many(self, cells: Sequence[Cell], extra: list[str]) -> str:
        over = listed((word[:20] for word in extra), 3)
        return (
            f"{self._range(cells)}: {counted(len(extra), 'tile')} too many, so there is no cell "
            f"for {over}. Delete what does not belong."
        )

    def _too_few(self, cells: Sequence[Cell], missing: int) -> str:
        return f"{self._range(cells)}: {counted(missing, 'tile')} too few."

    def _range(self, cells: Sequence[Cell]) -> str:
        return " to ".join(dict.fromkeys([self._name(cells[0]), self._name(cells[-1])]))

    def _name(self, cell: Cell) -> str:
        return self.rules.shape.name(cell)


def _between_slashes(words: list[Span]) -> list[list[Span]]:
    """The last group is what follows the last slash, and only it may be empty."""
    groups: list[list[Span]] = [[]]
    for word in words:
        if word.text != SLASH:
            groups[-1].append(word)
        elif groups[-1]:
            groups.append([])
    return groups


def _lines(text: str, words: list[Span]) -> list[list[Span]]:
    """Likewise between line ends."""
    ends = [Span(n, n + 1, SLASH) for n, char in enumerate(text) if char == "\n"]
    return _between_slashes(sorted([*words, *ends]))
