"""Where a person is in an editor, and the edits that they make there."""

from collections.abc import Callable

from attrs import evolve

from hexpipes.geometry import Cell
from hexpipes.notation.runs import is_open_run
from hexpipes.screens.editors.columns import EMPTY_MARK, TypedBoard
from hexpipes.screens.editors.entries import Entries
from hexpipes.screens.editors.texts import Columns, Texts, with_column
from hexpipes.screens.history import History
from hexpipes.screens.screen import RefusedError
from hexpipes.tiles import Symbol, Tile


class Editing:
    """The texts, with their history, the field that has the keys, and the ringed cell."""

    def __init__(self, entries: Entries) -> None:
        self._entries, self._reader = entries, entries.reader
        self._rules, self._cells = self._reader.rules, self._reader.rules.first_board.empty_cells
        self.history = History(entries.state)
        #: The field that has the keys.
        self.column = 0
        #: What that field is to select; ``None`` leaves that to the person.
        self.selection: tuple[int, int] | None = (0, 0)
        #: Whether the last thing that the person did was to type in that field.
        self._is_typing = False
        #: Where a clicked tile goes; ``None`` once no cell is left.
        self.cursor: Cell | None = self._cells[0]
        #: Entering a tile moves the cursor on, but Sun and Moon still mean that tile.
        self.in_hand: Cell | None = None

    @property
    def state(self) -> Texts:
        """The texts as they stand."""
        return self.history.now

    @property
    def entries(self) -> Entries:
        """What the state means."""
        typing = self.column if self._is_typing else None
        if self._entries.state is not self.state or self._entries.typing != typing:
            self._entries = evolve(self._entries, state=self.state, typing=typing)
        return self._entries

    @property
    def _typed(self) -> TypedBoard:
        return self.entries.shown

    @property
    def is_in_last_field(self) -> bool:
        """Whether this board has no field for Enter to go to."""
        return self.column == len(self._reader.columns) - 1

    @property
    def symbol_cell(self) -> Cell | None:
        """What Sun and Moon are for: a cell that was chosen, or else one that is asked about."""
        asked = self.entries.symbols_to_ask(self._typed)
        is_chosen = self.in_hand in (self.cursor, *asked)
        return asked[0] if asked and not is_chosen else self.in_hand

    # Moving

    def start_from(self, state: Texts) -> None:
        """Take a step to a state that may have nothing in common with this one."""
        self.history.go_to(state)
        self.go_on()

    def retrace(self, step: Callable[[], None]) -> None:
        """Undo or redo. If that changes one cell, turn to it."""
        before = self._typed.words
        step()
        self.go_on()
        words = self._typed.words
        changed = [cell for cell in self._cells if words.get(cell) != before.get(cell)]
        if len(changed) == 1:
            self.turn_to(changed[0])

    def go_on(self, after: Cell | None = None) -> None:
        """Go to the next cell that lacks a tile, or else to the end of the last field."""
        self.enter(len(self._reader.columns) - 1)
        if cell := self._next_empty(after):
            self.point_at(cell)
        self.in_hand = after or max(self._typed.words, default=None)

    def enter(self, column: int) -> None:
        """Go to a field. Nothing but an empty mark is selected, so typing deletes no tile."""
        text, cells = self.state.shown[column], self._reader.columns[column]
        start = text.find(EMPTY_MARK)
        self.column, self._is_typing = column, False
        self.selection = (start, start + len(EMPTY_MARK)) if start >= 0 else (len(text), len(text))
        unused = [cell for cell in cells if cell not in self._typed.words]
        self.cursor = unused[0] if unused else self._next_empty(cells[-1])

    def point_at(self, cell: Cell) -> None:
        """Ring the cell, and select its word if that can be found in the text."""
        self.enter(self._reader.place_of(cell)[0])
        self.cursor = self.in_hand = cell
        self.selection = self._span(cell) or self.selection

    def turn_to(self, cell: Cell) -> None:
        """Take up a cell that the person did not choose. The next tile must not replace its own."""
        if cell not in self._typed.tiles:
            self.point_at(cell)
        self.in_hand = cell

    def choose(self, cell: Cell) -> None:
        """Point at the cell. Its column is first written out, if typing would miss it otherwise."""
        if self._rules.first_board[cell]:
            raise RefusedError(f"the tile on {self._rules.shape.name(cell)} is printed")
        column, place = self._reader.place_of(cell)
        if any(map(is_open_run, self._reader.words(self.state.shown[column])[:place])):
            self.enter(column)
            raise RefusedError(
                f"column {self._reader.letters[column]} has a digit too few or too many, so "
                f"nothing shows which tile is {self._rules.shape.name(cell)}. Mend it in its field"
            )
        self.point_at(cell)
        if self._span(cell) is None:
            word = self._typed.words.get(cell, EMPTY_MARK)
            texts = self._reader.with_word(self.state.shown, cell, word)
            self.history.now = self.state.with_board(texts)
            self.point_at(cell)

    def _span(self, cell: Cell) -> tuple[int, int] | None:
        """Where the cell's word stands in its field, or would stand if it were typed next."""
        column, place = self._reader.place_of(cell)
        text, start, end = self.state.shown[column], 0, 0
        words = self._reader.words(text)
        if place >= len(words):
            return (len(text), len(text)) if place == len(words) else None
        for word in words[: place + 1]:
            start = text.find(word, end)
            if start < 0 or self._reader.words(text[end:start]):
                return None
            end = start + len(word)
        return start, end

    def _next_empty(self, after: Cell | None) -> Cell | None:
        empty = [cell for cell in self._cells if cell not in self._typed.tiles]
        later = [cell for cell in empty if after is None or cell > after]
        return next(iter(later or empty), None)

    # Typing

    def take_text(self, column: int, text: str, pasted: str = "") -> None:
        """A field has the keys, and perhaps a new text. A whole board fills every field."""
        before, was_typing = self.state.shown, self.entries.typing == column
        texts = with_column(before, column, text)
        if texts == before and not pasted:
            self.enter(column)
            self.selection = None
            return
        if whole := self._reader.whole_board(pasted) or self._typed_whole(texts, column):
            self.start_from(self.entries.with_board(whole))
            return
        old_words = self._typed.words
        old_count, count = (len(self._reader.words(each, True)) for each in (before[column], text))
        if was_typing and count == old_count:  # so that Undo takes back whole tiles
            self.history.now = self.entries.with_board(texts)
        else:
            self.history.go_to(self.entries.with_board(texts))
        self.column, self.selection, self._is_typing = column, None, True
        cells, typed = self._reader.columns[column], self._typed
        changed = [
            cell for cell in cells if typed.words.get(cell) not in (None, old_words.get(cell))
        ]
        self.in_hand = changed[-1] if changed else self.in_hand
        lacking = [cell for cell in cells if cell not in typed.tiles]
        self.cursor = lacking[0] if lacking else self._next_empty(cells[-1])

    def _typed_whole(self, texts: Columns, column: int) -> Columns | None:
        """The whole board in a field, unless that only runs on from a board that is all there."""
        cells, typed = self._reader.columns[column], self._reader.read(texts)
        count = len(self._reader.words(texts[column]))
        if count <= len(cells) or count < len(self._cells):
            return None
        is_all_there = len(typed.words) == len(self._cells)
        repeated = {cell for places, _ in self._reader.repeats(typed.tiles) for cell in places}
        if is_all_there and repeated.isdisjoint(cells):
            return None
        return self._reader.whole_board(texts[column])

    # Clicking

    def put(self, tile: Tile) -> None:
        """Put the tile at the cursor, which goes on to the next empty cell."""
        cell, last = self.cursor, self.in_hand
        is_repeat = last != cell and self._rules.tiles.count(tile) < 2
        if last and is_repeat and self._typed.tiles.get(last) == tile:
            name = self._rules.shape.name(last)
            raise RefusedError(f"{tile} is on {name} already. To put it elsewhere, choose its cell")
        if cell is None:
            raise RefusedError("the board is full. To change a tile, choose its cell first")
        self._write(cell, str(tile))
        self.go_on(cell)

    def empty(self) -> None:
        """Empty the cell at the cursor."""
        cell = self.cursor
        if cell is None or cell not in self._typed.words:
            raise RefusedError("choose a cell that has a tile first")
        self._write(cell, EMPTY_MARK)
        self.point_at(cell)

    def set_symbol(self, symbol: Symbol) -> None:
        """Give a tile its symbol wherever it lies, and go to the next tile that lacks one."""
        cell = self.symbol_cell
        word = self._typed.words.get(cell, "") if cell else ""
        if cell is None or not self._reader.tiles.has(word):
            raise RefusedError("enter a tile first, or choose one on the board")
        self._write(cell, word.lower().rstrip("sunmo") + symbol.value)
        self.go_on(cell)
        if tile := self._typed.tiles.get(cell):
            self.history.now = self.entries.with_symbol_settled(tile)
        if lacking := self.entries.symbols_to_ask(self._typed):
            self.turn_to(lacking[0])

    def _write(self, cell: Cell, word: str) -> None:
        texts = self.state.shown
        cells = self._reader.columns[self.column]
        if self._is_typing and cell in cells:
            # A half-typed column keeps the cells on which it is shown, and stays open.
            words = self._reader.words(texts[self.column], is_being_typed=True)
            if len(words) < len(cells) and EMPTY_MARK not in words[-1:]:
                words.append(EMPTY_MARK)
            texts = with_column(texts, self.column, " ".join(words))
        self.history.go_to(self.entries.with_board(self._reader.with_word(texts, cell, word)))
