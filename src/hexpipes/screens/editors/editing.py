"""An editor's cursor, and the edits that are made at it.

A click on a cell *holds* its word: until the caret is moved, typing changes that cell and then the
next, and never shifts the others. Otherwise the field's text is taken as it comes.
"""

from collections.abc import Callable
from itertools import pairwise

from attrs import evolve

from hexpipes.geometry import Cell
from hexpipes.screens.editors.cutting import EMPTY_MARK, SLASH, is_begun
from hexpipes.screens.editors.entries import Entries
from hexpipes.screens.editors.texts import Texts
from hexpipes.screens.editors.typed_board import TypedBoard, spliced
from hexpipes.screens.history import History
from hexpipes.screens.screen import RefusedError
from hexpipes.tiles import Symbol, Tile

_MOST_KEYS_AT_ONCE = 24  # any more are a paste


class Editing:
    """The texts, with their history and the place where the person is."""

    def __init__(self, entries: Entries) -> None:
        self._entries, self._reader = entries, entries.reader
        self._rules, self._cells = self._reader.rules, self._reader.rules.first_board.empty_cells
        self.history = History(entries.state)
        #: Where a clicked tile goes; ``None`` once no cell is left.
        self.cursor: Cell | None = self._cells[0]
        #: Entering a tile moves the cursor on, but Sun and Moon still mean that tile.
        self.in_hand: Cell | None = None
        #: What the field is to select; ``None`` leaves that to the person.
        self.selection: tuple[int, int] | None = None
        #: Where the held word stands in the text.
        self.held: tuple[int, int] | None = None
        #: The cell at which that typing began, and to which Backspace may go back.
        self._first_held = self._cells[0]
        #: The caret, while it stands where a word has been deleted.
        self._gap: int | None = None

    @property
    def state(self) -> Texts:
        """As it stands."""
        return self.history.now

    @property
    def entries(self) -> Entries:
        """What the state means."""
        if self._entries.state is not self.state:
            self._entries = evolve(self._entries, state=self.state)
        return self._entries

    @property
    def _typed(self) -> TypedBoard:
        return self.entries.shown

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
        self.go_to_the_end()

    def retrace(self, step: Callable[[], None]) -> None:
        """Undo or redo. If that changes one word among others, the cursor goes there."""
        before, was_at = self._typed.words, (self.state.round, self.state.seat)
        step()
        self.go_to_the_end()
        words = self._typed.words
        if was_at == (self.state.round, self.state.seat) and words.keys() == before.keys():
            changed = [cell for cell in words if words[cell].text != before[cell].text]
            if len(changed) == 1 and not is_begun(words[changed[0]], self.state.text):
                self.move_to(changed[0])

    def go_to_the_end(self) -> None:
        """Put the cursor where typing would go on."""
        typed = self._typed
        begun = [cell for cell, word in typed.words.items() if is_begun(word, typed.text)]
        used = [*typed.words] or [*typed.tiles]
        self.in_hand = used[-1] if used else None
        self.cursor = begun[0] if begun else self._next_empty(self.in_hand)
        self.selection, self.held, self._gap = (len(typed.text), len(typed.text)), None, None

    def move_to(self, cell: Cell) -> None:
        """Select and hold the cell's word. If it has none, make room for one."""
        self.cursor = self.in_hand = self._first_held = cell
        self.held = self._gap = None
        self.history.now = self.state.with_text(self._editable(cell).without_last_marks())
        typed = self._typed
        if cell not in typed.words:
            is_past_the_end = typed.openings[cell].place == len(typed.text)
            text = typed.with_word(cell, "" if is_past_the_end else EMPTY_MARK)
            self.history.now = self.state.with_text(text)
        word, end = self._typed.words.get(cell), len(self.state.text)
        self.selection = (word.start, word.end) if word else (end, end)
        self.held = self.selection if word else None

    def _move_on(self, cell: Cell | None) -> None:
        if cell:
            self.move_to(cell)
        else:
            self.go_to_the_end()

    def _next_empty(self, after: Cell | None) -> Cell | None:
        empty = [cell for cell in self._cells if cell not in self._typed.tiles]
        later = [cell for cell in empty if after is None or cell > after]
        return next(iter(later or empty), None)

    # Typing

    def take_typing(self, text: str, caret: int) -> None:
        """The field has a new text, or a new caret."""
        before = self.state.text
        if self.held and self.cursor and text != before:
            head, tail = before[: self.held[0]], before[self.held[1] :]
            if text == head + text[len(head) : caret] + tail and caret >= len(head):
                self._type_over(self.cursor, self.held, text[len(head) : caret])
                return
            if text == before[:caret] + tail[1:] and caret == self.held[1]:
                self.selection = caret, caret  # Delete would begin on the next word
                return
        for step in _keystrokes(before, text, caret):
            self._write_text(step, is_a_step=not self._finishes_a_word(step))
        self.go_to_the_end()
        self.selection = None
        touched = self._typed.cell_at(caret)
        following = [cell for cell, word in self._typed.words.items() if word.start > caret]
        if touched and caret < len(text.rstrip()):
            self.cursor = self.in_hand = touched
        elif following:
            self.cursor, self.in_hand, self._gap = following[0], None, caret

    def _finishes_a_word(self, text: str) -> bool:
        """If so, it is no step of its own, so that Undo takes back whole tiles."""
        before = self._typed
        if self.history.after or not (before.text and text.startswith(before.text)):
            return False
        was_begun = any(is_begun(word, before.text) for word in before.words.values())
        return was_begun or not text.removeprefix(before.text).strip(" ,/\n")

    def _type_over(self, cell: Cell, held: tuple[int, int], typed: str) -> None:
        """``typed`` stands in place of the held word. Any further words go to the next cells."""
        is_first_key, text = self.selection == held, self.state.text
        typed = typed.replace(SLASH, " ").replace("\n", " ")
        if is_first_key and typed.lower() in ("s", "m"):
            self.set_symbol(Symbol(typed.lower()))
            return
        starts = [word.start for word in self._reader.cutter.words(f"{typed} ")]
        if not starts:
            self._delete_held(cell, held, is_deleted=not typed)
            return
        cells = self._cells[self._cells.index(cell) :][: len(starts)]
        *whole, last = (typed[a:b] for a, b in pairwise([*starts[: len(cells)], len(typed)]))
        for word, next_cell in zip(whole, cells[1:], strict=True):
            text, _ = spliced(text, *held, word.strip())
            text, held = self._with_place_for(next_cell, text)
        text, held = spliced(text, *held, last)
        self._write_text(text, is_a_step=is_first_key or bool(whole))
        self.cursor = self.in_hand = cells[-1]
        self.selection = held[1], held[1]
        self.held = held if text[held[1] :].strip() else None

    def _delete_held(self, cell: Cell, held: tuple[int, int], is_deleted: bool) -> None:
        """A mere space leaves the word as it is. Backspace goes on over what was just typed."""
        text, first = self.state.text, self._first_held
        steps_back = is_deleted and cell != first and text[slice(*held)] == EMPTY_MARK
        if is_deleted:
            self._write_text(spliced(text, *held, EMPTY_MARK)[0], self.selection == held)
        self.move_to(self._cells[self._cells.index(cell) - 1] if steps_back else cell)
        self._first_held = first
        if steps_back and self.held:
            self.selection = self.held[1], self.held[1]

    def _with_place_for(self, cell: Cell, text: str) -> tuple[str, tuple[int, int]]:
        """The text with a word for the cell, if only an empty mark, and where that stands."""
        typed = self._reader.editable(text)
        if cell not in typed.words:
            typed = self._reader.read(typed.with_word(cell, EMPTY_MARK))
        return typed.text, (typed.words[cell].start, typed.words[cell].end)

    def _write_text(self, text: str, is_a_step: bool = True) -> None:
        if is_a_step:
            self.history.go_to(self.entries.with_text(text))
        else:
            self.history.now = self.entries.with_text(text)

    # Clicking

    def put(self, tile: Tile) -> None:
        """At the cursor, which goes on to the next empty cell."""
        cell, last, text = self.cursor, self.in_hand, self.state.text
        is_double_tap = last != cell and last and self._typed.tiles.get(last) == tile
        if is_double_tap and self._rules.tiles.count(tile) < 2:
            return
        if cell is None:
            raise RefusedError("the board is full. To change a tile, click its cell first")
        if self._gap is None:
            self._write_text(self._editable(cell).with_word(cell, str(tile)))
        else:
            self._write_text(f"{text[: self._gap]}{tile}{text[self._gap :]}")
        self._move_on(self._next_empty(cell))
        self.in_hand = cell

    def replace_word(self, pattern: str) -> None:
        """At the cursor. The pattern may have ``{}`` for the word that is there."""
        cell = self.cursor
        if cell is None or cell not in (typed := self._editable(cell)).words:
            raise RefusedError("click a cell that has a tile first")
        self._write_text(typed.with_word(cell, pattern.format(typed.words[cell].text)))
        self.move_to(cell)

    def set_symbol(self, symbol: Symbol) -> None:
        """For that tile wherever it lies. The cursor goes to the next that lacks one."""
        cell = self.symbol_cell
        word = self._editable(cell).words.get(cell) if cell else None
        if cell is None or word is None or not word.digits:
            raise RefusedError("enter a tile first, or click one on the board")
        with_symbol = word.text.rstrip("sunmo") + symbol.value
        self._write_text(self._editable(cell).with_word(cell, with_symbol))
        if tile := self._typed.tiles.get(cell):
            self.history.now = self.entries.with_symbol_settled(tile)
        lacking = self.entries.symbols_to_ask(self._typed)
        self._move_on(lacking[0] if lacking else self._next_empty(cell))
        if not lacking:
            self.in_hand = cell

    def _editable(self, cell: Cell) -> TypedBoard:
        if self._rules.first_board[cell]:
            raise RefusedError(f"the tile on {self._rules.shape.name(cell)} is printed")
        return self._reader.editable(self.state.text)


def _keystrokes(before: str, text: str, caret: int) -> list[str]:
    """The text after each key, if quick typing at its end has come as one report."""
    differences = (n for n, (old, new) in enumerate(zip(before, text, strict=False)) if old != new)
    kept = next(differences, len(before))
    if caret < len(text) or not 0 < len(text) - kept <= _MOST_KEYS_AT_ONCE:
        return [text]
    return [text[: end + 1] for end in range(kept, len(text))]
