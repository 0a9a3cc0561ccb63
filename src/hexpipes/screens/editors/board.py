"""Entering a board that was played at a table. The text is the state, and clicks edit the text."""

from collections import Counter
from collections.abc import Collection, Mapping

from attrs import evolve

from hexpipes._common.checks import instance
from hexpipes._common.drawable import image
from hexpipes._common.wording import counted
from hexpipes.board import Board
from hexpipes.geometry import Cell
from hexpipes.render.boards import board_picture
from hexpipes.results import Score
from hexpipes.rules import Rules
from hexpipes.screens import markup
from hexpipes.screens.cursor import ARROWS, beside
from hexpipes.screens.editors.cutting import EMPTY_MARK, is_begun
from hexpipes.screens.editors.entries import Entries
from hexpipes.screens.editors.texts import Texts, from_draft, to_draft
from hexpipes.screens.editors.typed_board import FieldReader, TypedBoard
from hexpipes.screens.history import History
from hexpipes.screens.screen import Draft, Field, Frame, RefusedError, Report, Screen
from hexpipes.screens.tile_input import asks_for_symbols, is_numeric
from hexpipes.tiles import Symbol, ThreePipes, Tile

_KEYS = {"u": "undo", "s": "sun", "m": "moon", "Delete": "empty", "Backspace": "empty"}
_LONGEST_NOTE = 6
_MOST_KEYS_AT_ONCE = 24  # any more are a paste


class EditorScreen(Screen):
    """One board and its score."""

    kind = "board"

    def __init__(
        self,
        rules: Rules,
        players: tuple[str, ...] = ("",),
        shared: frozenset[ThreePipes] = frozenset(),
    ) -> None:
        super().__init__()
        self._rules, self._players = instance(rules, Rules, "the rules"), players
        self._cells = rules.first_board.empty_cells
        self._reader = FieldReader(rules)
        self._history = History(Texts((("",) * len(players),)))
        self._judged = Entries(self._state, players, self._reader, shared)
        #: Where a clicked tile goes; ``None`` once no cell is left.
        self._cursor: Cell | None = self._cells[0]
        #: Entering a tile moves the cursor on, but Sun, Moon and Empty still mean that tile.
        self._in_hand: Cell | None = None
        self._selection: tuple[int, int] | None = None

    @property
    def board(self) -> Board:
        """The board that is shown, without any tile that is in doubt."""
        return self._entries.board(self._typed)

    def set_board(self, board: Board | str | None) -> None:
        """Take a board from a program, which is refused if it has a slip."""
        self._start_from(self._state.with_text(self._reader.text_of(board)))

    def forget_history(self) -> None:
        """Make this the state at which Undo stops."""
        self._history = History(self._state)

    def draft(self) -> Draft:
        tiles = sum(
            len(self._reader.read(text).tiles) for texts in self._state.rounds for text in texts
        )
        return Draft(counted(tiles, "tile"), to_draft(self._state, self._players))

    def restore(self, text: str) -> None:
        self._start_from(from_draft(text, self._players))

    def copy(self) -> str:
        result = self._entries.score() if self._entries.is_final(self._typed) else None
        picture = image((result or self.board).to_svg())
        return picture + markup.text_to_keep("The board as text:", self._state.text)

    @property
    def _state(self) -> Texts:
        return self._history.now

    @property
    def _entries(self) -> Entries:
        if self._judged.state is not self._state:
            self._judged = evolve(self._judged, state=self._state)
        return self._judged

    @property
    def _typed(self) -> TypedBoard:
        return self._entries.shown

    def _name(self, cell: Cell) -> str:
        return self._rules.shape.name(cell)

    # What a person does

    def _act(self, report: Report) -> None:
        if "text" in report:
            self._take_typing(report["field"], report["text"], report["caret"])
        elif "cell" in report:
            self._move_to(self._rules.shape.cell(report["cell"]))
        elif "tile" in report:
            self._put(self._rules.tiles.tile(report["tile"]))
        elif (key := report.get("key", "")) in ARROWS:
            self._move_to(beside(self._cursor or self._cells[-1], key, self._rules.shape))
        else:
            self._command(report.get("press") or _KEYS.get(key, ""))

    def _command(self, word: str) -> None:
        if word in ("undo", "redo"):
            (self._history.undo if word == "undo" else self._history.redo)()
            self._go_to_the_end()
        elif word == "clear":
            self._start_from(self._entries.with_text(""))
        elif word == "empty" and (cell := self._in_hand):
            self._write(cell, EMPTY_MARK)
            self._move_to(cell)
        elif word in ("sun", "moon"):
            self._set_symbol(Symbol.SUN if word == "sun" else Symbol.MOON)

    def _start_from(self, state: Texts) -> None:
        self._history.go_to(state)
        self._go_to_the_end()

    def _take_typing(self, field: str, text: str, caret: int) -> None:
        round_shown, seat = map(int, field.split())
        if round_shown >= len(self._state.rounds) or seat >= len(self._players):
            raise RefusedError("that text belongs to a board that is no longer here")
        self._history.now = evolve(self._state, round=round_shown, seat=seat)
        for step in _keystrokes(self._state.text, text, caret):
            if self._finishes_a_word(step):  # so that Undo takes back whole tiles
                self._history.now = self._entries.with_text(step)
            else:
                self._history.go_to(self._entries.with_text(step))
        touched = self._typed.cell_at(caret)
        if caret < len(text.rstrip()) and touched:
            self._cursor = self._in_hand = touched
        else:
            self._go_to_the_end()
            self._in_hand = touched or self._in_hand
        self._selection = None

    def _finishes_a_word(self, text: str) -> bool:
        before = self._typed
        if self._history.after or not (before.text and text.startswith(before.text)):
            return False
        was_begun = any(is_begun(word, before.text) for word in before.words.values())
        return was_begun or not text.removeprefix(before.text).strip(" ,/\n")

    def _go_to_the_end(self) -> None:
        """Put the cursor where typing would go on."""
        typed = self._typed
        begun = [cell for cell, word in typed.words.items() if is_begun(word, typed.text)]
        used = [*typed.words] or [*typed.tiles]
        self._in_hand = used[-1] if used else None
        self._cursor = begun[0] if begun else self._next_empty(self._in_hand)
        self._selection = len(typed.text), len(typed.text)

    def _next_empty(self, after: Cell | None) -> Cell | None:
        empty = [cell for cell in self._cells if cell not in self._typed.tiles]
        later = [cell for cell in empty if after is None or cell > after]
        return next(iter(later or empty), None)

    def _move_to(self, cell: Cell) -> None:
        """Select the cell's word, so that typing goes there. If it has none, make room for one."""
        self._cursor = self._in_hand = cell
        self._check_is_open(cell)
        self._history.now = self._state.with_text(
            self._reader.editable(self._state.text).without_last_marks()
        )
        typed = self._typed
        if cell not in typed.words:
            is_past_the_end = typed.openings[cell].place == len(typed.text)
            text = typed.with_word(cell, "" if is_past_the_end else EMPTY_MARK)
            self._history.now = self._state.with_text(text)
        word, end = self._typed.words.get(cell), len(self._state.text)
        self._selection = (word.start, word.end) if word else (end, end)

    def _put(self, tile: Tile) -> None:
        cell, last = self._cursor, self._in_hand
        is_double_tap = last != cell and last and self._typed.tiles.get(last) == tile
        if is_double_tap and self._rules.tiles.count(tile) < 2:
            return
        if cell is None:
            raise RefusedError("the board is full. To change a tile, click its cell first")
        self._write(cell, str(tile))
        if following := self._next_empty(cell):
            self._move_to(following)
        else:
            self._go_to_the_end()
        self._in_hand = cell

    def _set_symbol(self, symbol: Symbol) -> None:
        """On the tile in hand. The cursor then goes to the next tile that lacks one."""
        cell = self._in_hand
        word = self._reader.editable(self._state.text).words.get(cell) if cell else None
        if cell is None or word is None or not word.digits:
            raise RefusedError("enter a tile first, or click one on the board")
        self._write(cell, word.text.rstrip("sunmo") + symbol.value)
        if tile := self._typed.tiles.get(cell):
            self._settle_symbol(tile)
        typed = self._typed
        lacking = [each for each in self._entries.problems(typed) if each not in typed.problems]
        if following := next(iter(lacking), self._next_empty(cell)):
            self._move_to(following)
        else:
            self._go_to_the_end()
        if not lacking:
            self._in_hand = cell

    def _settle_symbol(self, tile: Tile) -> None:
        """At a table, other boards may have given the tile its other symbol."""
        before = self._state
        self._history.now = self._entries.with_symbol_settled(tile)
        if self._state.rounds != before.rounds:
            self.problem = f"This tile is now {tile} on every board. Undo takes that back."

    def _write(self, cell: Cell, word: str) -> None:
        self._check_is_open(cell)
        self._history.go_to(
            self._state.with_text(self._reader.editable(self._state.text).with_word(cell, word))
        )

    def _check_is_open(self, cell: Cell) -> None:
        if self._rules.first_board[cell]:
            raise RefusedError(f"the tile on {self._name(cell)} is printed")

    # What is shown

    def _field(self) -> Field:
        state, owner = self._state, self._players[self._state.seat]
        return Field(
            name=f"{state.round} {state.seat}",
            label=f"Tiles of {owner}" if owner else "Tiles",
            text=state.text,
            selection=self._selection,
            is_numeric=is_numeric(self._rules.tiles),
            rows=3,
        )

    def _draw(self) -> Frame:
        typed, result = self._typed, self._entries.score()
        marks = self._entries.marks(self._players[self._state.seat])
        notes = {cell: _short(word.text) for cell, word in typed.words.items()}
        picture = board_picture(
            self._reader.laid_out(self._entries.tiles(typed)),
            result.awards if result else (),
            notes={cell: note for cell, note in notes.items() if note.strip("._-")},
            cursor=self._cursor,
            mistakes=marks,
            is_clickable=True,
        )
        symbols = markup.row(markup.button("sun", "Sun"), markup.button("moon", "Moon"))
        parts = [
            markup.wide(
                markup.heading(self._status(result)), self._message(marks), self._ways_to_mend()
            ),
            markup.board(picture),
            markup.side(
                symbols if asks_for_symbols(self._rules) else "",
                self._palette(self._rules.tiles, self._likely_tiles()),
            ),
            self._below(),
        ]
        return Frame(self._above(), self._field(), "".join(parts))

    def _status(self, result: Score | None) -> str:
        to_go = len(self._cells) - len(self._typed.tiles)
        if result is None or self._typed.problems:
            return "No total yet"
        if to_go:
            return f"So far {result.total}, with {counted(to_go, 'cell')} to go"
        return f"Total: {result.total}" if self._entries.is_final(self._typed) else "No total yet"

    def _message(self, marks: Mapping[Cell, str]) -> str:
        """The last refusal, or else what is wrong at the cursor, or else the first such thing."""
        if not (self.problem or marks):
            return markup.message(self._advice(), is_problem=False)
        first = marks.get(self._in_hand) if self._in_hand else None
        others = len(set(marks.values())) - 1
        text = first or next(iter(marks.values()), "")
        more = f" ({others} more marked)" if others else ""
        return markup.message(self.problem or text + more, is_problem=True)

    def _advice(self) -> str:
        if self._cursor is None:
            return "To change a tile, click its cell."
        return (
            f"Type or click the tile for {self._name(self._cursor)}. "
            "Go down each column, from the left."
        )

    def _likely_tiles(self) -> Collection[Tile]:
        used = Counter(tile.pipes for tile in self._typed.tiles.values())
        left = Counter(tile.pipes for tile in self._rules.tiles) - used
        return {tile for tile in self._rules.tiles if tile.pipes in left}

    def _ways_to_mend(self) -> str:
        return markup.row(
            markup.button("undo", "Undo", is_enabled=bool(self._history.before)),
            markup.button("redo", "Redo", is_enabled=bool(self._history.after)),
            markup.button("empty", "Empty cell"),
            markup.button("clear", "Clear"),
        )

    def _above(self) -> str:
        return ""

    def _below(self) -> str:
        return ""


def _keystrokes(before: str, text: str, caret: int) -> list[str]:
    """The text after each key, if quick typing at its end has come as one report."""
    differences = (n for n, (old, new) in enumerate(zip(before, text, strict=False)) if old != new)
    kept = next(differences, len(before))
    if caret < len(text) or not 0 < len(text) - kept <= _MOST_KEYS_AT_ONCE:
        return [text]
    return [text[: end + 1] for end in range(kept, len(text))]


def _short(word: str) -> str:
    return word if len(word) <= _LONGEST_NOTE else f"{word[: _LONGEST_NOTE - 1]}…"
