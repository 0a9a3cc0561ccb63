"""Entering a board that was played at a table. The fields hold it, and clicks edit them."""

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
from hexpipes.screens.editors.columns import CHOOSE_A_SYMBOL, ColumnReader, TypedBoard
from hexpipes.screens.editors.drafts import from_draft, to_draft
from hexpipes.screens.editors.editing import Editing
from hexpipes.screens.editors.entries import Entries
from hexpipes.screens.editors.first_drafts import columns_of
from hexpipes.screens.editors.texts import Columns, Texts
from hexpipes.screens.history import History
from hexpipes.screens.screen import Draft, Field, Frame, RefusedError, Report, Screen
from hexpipes.screens.tile_input import asks_for_symbols, is_numeric
from hexpipes.tiles import Symbol, ThreePipes, Tile

_KEYS = {"u": "undo", "s": "sun", "m": "moon", "Delete": "empty", "Backspace": "empty"}
_LONGEST_NOTE, _START_SHOWN = 6, 7


class EditorScreen(Screen):
    """One board and its score."""

    kind = "board"
    #: What the host asks before Clear, if Undo cannot be relied on there.
    question_before_clear: str | None = None

    def __init__(
        self,
        rules: Rules,
        players: tuple[str, ...] = ("",),
        shared: frozenset[ThreePipes] = frozenset(),
    ) -> None:
        super().__init__()
        self._rules, self._players = instance(rules, Rules, "the rules"), players
        self._cells = rules.first_board.empty_cells
        self._reader = ColumnReader(rules)
        nothing = Texts(((self._reader.blank,) * len(players),))
        self._editing = Editing(Entries(nothing, players, self._reader, shared))

    @property
    def board(self) -> Board:
        """The board that is shown, without any tile that is in doubt."""
        return self._entries.board(self._typed)

    def set_board(self, board: Board | str | None) -> None:
        """Take a board from a program, which is refused if it has a slip."""
        self._editing.start_from(self._state.with_board(self._reader.texts_of(board)))

    def forget_history(self) -> None:
        """Make this the state at which Undo stops."""
        self._editing.history = History(self._state)

    def draft(self) -> Draft:
        boards = [texts for each in self._state.rounds for texts in each]
        tiles = sum(len(self._reader.read(texts).tiles) for texts in boards)
        first = " ".join(" ".join(boards[0]).split())[:_START_SHOWN]
        summary = f"{counted(tiles, 'tile')} ({first}…)"
        return Draft(summary, to_draft(self._state, self._players))

    def restore(self, text: str) -> None:
        """Undo stops here. Behind it, the next key would write over the restored draft."""
        self._editing.start_from(from_draft(text, self._players, self._reader))
        self.forget_history()

    def copy(self) -> str:
        result = self._entries.score() if self._entries.is_final(self._typed) else None
        picture = image((result or self.board).to_svg())
        return picture + markup.text_to_keep("The board as text:", self._as_text(self._state.shown))

    def _as_text(self, texts: Columns) -> str:
        """Board text, or with a slip the fields as they are."""
        typed = self._reader.read(texts)
        if typed.problems:
            return " / ".join(" ".join(text.split()) for text in texts)
        return "" if typed.is_blank else str(self._entries.board(typed))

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
            self._take_text(report)
        elif "cell" in report:
            editing.choose(self._rules.shape.cell(report["cell"]))
        elif "tile" in report:
            editing.put(self._rules.tiles.tile(report["tile"]))
        elif (key := report.get("key", "")) in ARROWS:
            editing.choose(beside(editing.cursor or self._cells[-1], key, self._rules.shape))
        else:
            self._command(report.get("press") or _KEYS.get(key, ""))

    def _take_text(self, report: Report) -> None:
        round_shown, seat, *column = map(int, report["field"].split())
        self._turn_to(round_shown, seat)
        if column:
            self._editing.take_text(column[0], report["text"], report.get("pasted", ""))
        else:  # a browser kept it beside a draft of version 1
            texts = columns_of(report["text"], self._reader)
            self._editing.start_from(self._state.with_board(texts))

    def _command(self, word: str) -> None:
        editing = self._editing
        if word in ("undo", "redo"):
            editing.retrace(editing.history.undo if word == "undo" else editing.history.redo)
        elif word == "clear":
            editing.start_from(self._entries.with_board(self._reader.blank))
        elif word == "enter":
            editing.enter(min(editing.column + 1, len(self._reader.columns) - 1))
        elif word == "empty":
            editing.empty()
        elif word in ("sun", "moon"):
            editing.set_symbol(Symbol(word[0]))

    def _turn_to(self, round_shown: int, seat: int) -> None:
        state = self._state
        if round_shown >= len(state.rounds) or seat >= len(self._players):
            raise RefusedError("that board is no longer here")
        if (round_shown, seat) != (state.round, state.seat):
            self._editing.history.now = evolve(state, round=round_shown, seat=seat)
            self._editing.go_on()

    # What is shown

    def _fields(self, marks: Collection[Cell] = ()) -> tuple[Field, ...]:
        state, editing, reader = self._state, self._editing, self._reader
        return tuple(
            Field(
                name=f"{state.round} {state.seat} {column}",
                label=f"{reader.letters[column]} ({counted(len(cells), 'tile')})",
                text=state.shown[column],
                is_numeric=is_numeric(self._rules.tiles),
                has_the_keys=column == editing.column,
                selection=editing.selection if column == editing.column else None,
                is_marked=any(cell in marks for cell in cells),
            )
            for column, cells in enumerate(reader.columns)
        )

    def _draw(self) -> Frame:
        typed, result = self._typed, self._entries.score()
        marks = self._entries.marks(self._player)
        asked = self._editing.symbol_cell if self._entries.symbols_to_ask(typed) else None
        picture = board_picture(
            self._reader.laid_out(self._entries.tiles(typed)),
            result.awards if result else (),
            notes={cell: _short(word) for cell, word in typed.words.items()},
            cursor=self._editing.cursor or asked,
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
            ),
            self._below(),
        ]
        return Frame(self._above(), self._fields(marks), "".join(parts))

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
            text = text.replace(CHOOSE_A_SYMBOL, "Choose its cell, and then Sun or Moon.")
        others = len(set(marks.values())) - 1
        return markup.message(f"{text} ({others} more marked)" if others else text, is_problem=True)

    def _advice(self) -> str:
        cursor = self._editing.cursor
        if cursor is None:
            return f"To change a tile, {self.click} its cell."
        name = self._name(cursor)
        if tile := self._typed.tiles.get(cursor):
            return f"{name} has {tile}. To change it, type or {self.click} another."
        column = self._editing.column
        if cursor not in self._reader.columns[column] and not self._editing.is_in_last_field:
            return f"Press Enter for column {self._reader.letters[column + 1]}."
        return f"Type or {self.click} the tile for {name}. Go down each column, from the left."

    def _symbol_buttons(self) -> str:
        cell = self._editing.symbol_cell
        target = markup.paragraph(f"for {self._name(cell)}" if cell else "")
        return markup.row(markup.button("sun", "Sun"), markup.button("moon", "Moon"), target)

    def _likely_tiles(self) -> Collection[Tile]:
        used = Counter(tile.pipes for tile in self._typed.tiles.values())
        left = Counter(tile.pipes for tile in self._rules.tiles) - used
        return {tile for tile in self._rules.tiles if tile.pipes in left}

    def _ways_to_mend(self) -> str:
        has_a_word = self._editing.cursor in self._typed.words
        return markup.row(
            markup.button("undo", "Undo", is_enabled=bool(self._editing.history.before)),
            markup.button("redo", "Redo", is_enabled=bool(self._editing.history.after)),
            markup.button("empty", "Empty cell", is_enabled=has_a_word),
            markup.button("clear", "Clear", question=self.question_before_clear),
        )

    def _above(self) -> str:
        return ""

    def _below(self) -> str:
        return ""


def _short(word: str) -> str:
    return word if len(word) <= _LONGEST_NOTE else f"{word[: _LONGEST_NOTE - 1]}…"
