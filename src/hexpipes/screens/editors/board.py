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
from hexpipes.screens.editors.cutting import EMPTY_MARK
from hexpipes.screens.editors.editing import Editing
from hexpipes.screens.editors.entries import Entries
from hexpipes.screens.editors.texts import Texts, from_draft, to_draft
from hexpipes.screens.editors.typed_board import CHOOSE_A_SYMBOL, FieldReader, TypedBoard
from hexpipes.screens.history import History
from hexpipes.screens.screen import Draft, Field, Frame, RefusedError, Report, Screen
from hexpipes.screens.tile_input import asks_for_symbols, is_numeric
from hexpipes.tiles import Symbol, ThreePipes, Tile

_KEYS = {"u": "undo", "s": "sun", "m": "moon", "Delete": "empty", "Backspace": "empty"}
_LONGEST_NOTE, _START_SHOWN = 6, 7
#: What each of these buttons makes of a cell's word.
_REPLACEMENTS = {"empty": EMPTY_MARK, "room": EMPTY_MARK + " {}", "close": ""}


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
        nothing = Texts((("",) * len(players),))
        self._editing = Editing(Entries(nothing, players, self._reader, shared))

    @property
    def board(self) -> Board:
        """The board that is shown, without any tile that is in doubt."""
        return self._entries.board(self._typed)

    def set_board(self, board: Board | str | None) -> None:
        """Take a board from a program, which is refused if it has a slip."""
        self._editing.start_from(self._state.with_text(self._reader.text_of(board)))

    def forget_history(self) -> None:
        """Make this the state at which Undo stops."""
        self._editing.history = History(self._state)

    def draft(self) -> Draft:
        tiles = sum(
            len(self._reader.read(text).tiles) for texts in self._state.rounds for text in texts
        )
        first = " ".join(self._state.rounds[0][0].split())[:_START_SHOWN]
        summary = f"{counted(tiles, 'tile')} ({first}…)"
        return Draft(summary, to_draft(self._state, self._players))

    def restore(self, text: str) -> None:
        self._editing.start_from(from_draft(text, self._players))

    def copy(self) -> str:
        result = self._entries.score() if self._entries.is_final(self._typed) else None
        picture = image((result or self.board).to_svg())
        return picture + markup.text_to_keep("The board as text:", *self._state.text.splitlines())

    @property
    def _state(self) -> Texts:
        return self._editing.state

    @property
    def _player(self) -> str:
        return self._players[self._state.seat]

    @property
    def _entries(self) -> Entries:
        return self._editing.entries

    @property
    def _typed(self) -> TypedBoard:
        return self._entries.shown

    def _name(self, cell: Cell) -> str:
        return self._rules.shape.name(cell)

    # What a person does

    def _act(self, report: Report) -> None:
        editing = self._editing
        if "text" in report:
            self._turn_to(*map(int, report["field"].split()))
            editing.take_typing(report["text"], report["caret"])
        elif "cell" in report:
            editing.move_to(self._rules.shape.cell(report["cell"]))
        elif "tile" in report:
            editing.put(self._rules.tiles.tile(report["tile"]))
        elif (key := report.get("key", "")) in ARROWS:
            editing.move_to(beside(editing.cursor or self._cells[-1], key, self._rules.shape))
        else:
            self._command(report.get("press") or _KEYS.get(key, ""))

    def _command(self, word: str) -> None:
        editing = self._editing
        if word in ("undo", "redo"):
            editing.retrace(editing.history.undo if word == "undo" else editing.history.redo)
        elif word == "clear":
            editing.start_from(self._entries.with_text(""))
        elif word in _REPLACEMENTS:
            editing.replace_word(_REPLACEMENTS[word])
        elif word in ("sun", "moon"):
            editing.set_symbol(Symbol(word[0]))

    def _turn_to(self, round_shown: int, seat: int) -> None:
        state = self._state
        if round_shown >= len(state.rounds) or seat >= len(self._players):
            raise RefusedError("that board is no longer here")
        if (round_shown, seat) != (state.round, state.seat):
            self._editing.history.now = evolve(state, round=round_shown, seat=seat)
            self._editing.go_to_the_end()

    # What is shown

    def _field(self) -> Field:
        state, owner = self._state, self._player
        return Field(
            name=f"{state.round} {state.seat}",
            label=f"Tiles of {owner}" if owner else "Tiles",
            text=state.text,
            selection=self._editing.selection,
            is_held=self._editing.held is not None,
            is_numeric=is_numeric(self._rules.tiles),
            rows=3,
        )

    def _draw(self) -> Frame:
        typed, result = self._typed, self._entries.score()
        marks = self._entries.marks(self._player)
        notes = {cell: _short(word.text) for cell, word in typed.words.items()}
        picture = board_picture(
            self._reader.laid_out(self._entries.tiles(typed)),
            result.awards if result else (),
            notes={cell: note for cell, note in notes.items() if note.strip("._-")},
            cursor=self._editing.cursor,
            mistakes=marks,
            is_clickable=True,
        )
        parts = [
            markup.wide(
                markup.heading(self._status(result)), self._message(marks), self._ways_to_mend()
            ),
            markup.board(picture, self.theme),
            markup.side(
                self._symbol_buttons() if asks_for_symbols(self._rules) else "",
                self._palette(self._rules.tiles, self._likely_tiles()),
                markup.paragraph(
                    "If a tile was skipped or entered twice, click its cell and then:"
                ),
                markup.row(
                    self._word_button("room", "Make room"), self._word_button("close", "Close up")
                ),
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
        if self.problem or not marks:
            return markup.message(self.problem or self._advice(), is_problem=bool(self.problem))
        in_hand = self._editing.in_hand
        cell = in_hand if in_hand and in_hand in marks else next(iter(marks))
        text = marks[cell]
        if cell != self._editing.symbol_cell:
            text = text.replace(CHOOSE_A_SYMBOL, "Click its cell, and then Sun or Moon.")
        others = len(set(marks.values())) - 1
        return markup.message(f"{text} ({others} more marked)" if others else text, is_problem=True)

    def _advice(self) -> str:
        cursor = self._editing.cursor
        if cursor is None:
            return "To change a tile, click its cell."
        if tile := self._typed.tiles.get(cursor):
            return f"{self._name(cursor)} has {tile}. To change it, type or click another."
        return (
            f"Type or click the tile for {self._name(cursor)}. Go down each column, from the left."
        )

    def _symbol_buttons(self) -> str:
        cell = self._editing.symbol_cell
        target = markup.paragraph(f"for {self._name(cell)}" if cell else "")
        return markup.row(markup.button("sun", "Sun"), markup.button("moon", "Moon"), target)

    def _likely_tiles(self) -> Collection[Tile]:
        used = Counter(tile.pipes for tile in self._typed.tiles.values())
        left = Counter(tile.pipes for tile in self._rules.tiles) - used
        return {tile for tile in self._rules.tiles if tile.pipes in left}

    def _ways_to_mend(self) -> str:
        return markup.row(
            markup.button("undo", "Undo", is_enabled=bool(self._editing.history.before)),
            markup.button("redo", "Redo", is_enabled=bool(self._editing.history.after)),
            self._word_button("empty", "Empty cell"),
            markup.button("clear", "Clear"),
        )

    def _word_button(self, command: str, label: str) -> str:
        has_a_word = self._editing.cursor in self._typed.words
        return markup.button(command, label, is_enabled=has_a_word)

    def _above(self) -> str:
        return ""

    def _below(self) -> str:
        return ""


def _short(word: str) -> str:
    return word if len(word) <= _LONGEST_NOTE else f"{word[: _LONGEST_NOTE - 1]}…"
