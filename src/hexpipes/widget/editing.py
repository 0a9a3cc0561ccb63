"""What the two editors share: entering tiles on one of some boards, with undo."""

from collections import deque
from collections.abc import Collection, Mapping
from typing import ClassVar

from hexpipes._common.checks import instance
from hexpipes._common.wording import counted, listed
from hexpipes.errors import HexpipesError, MissingSymbolError
from hexpipes.geometry import Cell
from hexpipes.results import Score, Standings, standings_of
from hexpipes.rules import Rules
from hexpipes.tiles import Symbol, Tile
from hexpipes.view import View
from hexpipes.widget import markup
from hexpipes.widget.board_panel import BoardPanel
from hexpipes.widget.entry import BoardEntry
from hexpipes.widget.panel import Report

_SYMBOLS = {"s": Symbol.SUN, "m": Symbol.MOON, "n": None}
_BUTTONS = {"s": "Sun", "m": "Moon", "n": "No symbol", "delete": "Empty the cell", "u": "Undo"}
_HELP = (
    "Click a cell and then a tile, or type the tile's three numbers. "
    "Arrows move, S and M set a symbol, and Delete empties the cell."
)
_UNDO_STEPS = 1_000


class Editor(BoardPanel):
    """A `BoardEntry` for each name, of which one is shown."""

    #: The name of the trait that holds the board or the boards.
    _trait: ClassVar[str]

    def __init__(self, rules: Rules) -> None:
        self._entries: dict[str, BoardEntry] = {}
        self._shown, self._is_publishing = "", False
        self._history: deque[tuple[dict[str, BoardEntry], str]] = deque(maxlen=_UNDO_STEPS)
        super().__init__(instance(rules, Rules, "the rules"))

    def _publish(self) -> None:
        """Set the trait that users read. Its validator gives it the entries' boards."""
        self._is_publishing = True
        setattr(self, self._trait, getattr(self, self._trait))

    def _is_from_outside(self) -> bool:
        """For the trait's validator. Once it has asked, an observer may set the trait anew."""
        is_own, self._is_publishing = self._is_publishing, False
        return not is_own

    def _start(self, entries: Mapping[str, BoardEntry]) -> None:
        """Take boards from outside. Nothing of what was typed before carries over."""
        self._entries = self._entries | dict(entries)
        self._forget_typing()
        self._history.clear()
        self._problem = ""
        self._redraw()

    @property
    def _entry(self) -> BoardEntry:
        return self._entries[self._shown]

    @property
    def _cursor(self) -> Cell:
        return self._entry.cursor

    def _update(self, entry: BoardEntry) -> None:
        self._entries = self._entries | {self._shown: entry}

    def _handle(self, report: Report) -> None:
        before, steps = (self._entries, self._shown), len(self._history)
        if "paste" in report:
            self._forget_typing()
            self._update(BoardEntry.of(str(report["paste"]), self._rules))
        else:
            super()._handle(report)
        pairs = zip(before[0].values(), self._entries.values(), strict=True)
        if any((old.board, old.slips) != (new.board, new.slips) for old, new in pairs):
            if len(self._history) == steps:  # else this was an undo
                self._history.append(before)
            self._publish()

    def _move_to(self, cell: Cell) -> None:
        self._update(self._entry.moved_to(cell))

    def _choose_tile(self, tile: Tile) -> None:
        before = self._entry
        self._update(before.with_tile(tile))
        if before.has_wrapped and (old := before.board[before.cursor]):
            name = self._rules.shape.name(before.cursor)
            self._problem = f"The board was full, so {tile} replaced {old} on {name}."

    def _mistyped(self, error: HexpipesError) -> None:
        self._update(self._entry.skipping(str(error)))

    def _overtyped(self, digit: str) -> None:
        if self._entry.board[cell := self._entry.in_hand]:
            self._update(self._entry.noting(cell, f"had a fourth digit, {digit}; enter it again"))

    def _set_symbol(self, symbol: Symbol | None) -> None:
        self._update(self._entry.with_symbol(self._entry.in_hand, symbol))

    def _command(self, word: str) -> None:
        if word in ("delete", "backspace"):
            self._update(self._entry.erased(steps_back=word == "backspace"))
        elif word == "clear":
            self._update(BoardEntry.of(None, self._rules))
        elif word == "u" and self._history:
            self._entries, self._shown = self._history.pop()
        # A skipped tile's symbol has nowhere to go, and the skip is the thing to tell.
        elif word in _SYMBOLS and (self._entry.board[self._entry.in_hand] or not self._entry.slips):
            self._set_symbol(_SYMBOLS[word])

    def _scores(self) -> tuple[Standings | None, list[str]]:
        """The standings if there are any yet, and a sentence for each thing to mend."""
        entries = {f"{name}: " * bool(name): entry for name, entry in self._entries.items()}
        slips = [who + slip for who, entry in entries.items() for slip in entry.slips.values()]
        try:
            boards = {name: entry.board for name, entry in self._entries.items()}
            return standings_of(boards, self._rules), slips
        except MissingSymbolError:
            for who, entry in entries.items():
                placed = zip(entry.board.filled_cells, entry.board.tiles, strict=True)
                if bare := [self._rules.shape.name(c) for c, tile in placed if not tile.symbol]:
                    slips.append(f"{who}{listed(bare, 6)}: click the cell, and then Sun or Moon.")
            return None, slips

    def _editor_markup(
        self,
        standings: Standings | None,
        slips: list[str],
        offered: Collection[Tile] | None = None,
        buttons: Mapping[str, str] | None = None,
    ) -> str:
        """The board and its controls. Nothing that comes and goes lies above a button."""
        board, rules = self._entry.board, self._rules
        score = standings[self._shown] if standings else Score((), board, rules)
        total = f"{self._shown or 'Total'}: {score.total}" if standings else "No total yet"
        to_go = "" if board.is_full else f", with {counted(len(board.empty_cells), 'cell')} to go"
        if offered is None:
            palette = markup.palette(rules.tiles, View(board, None, rules).remaining)
        else:
            palette = markup.palette(offered, self._not_placed(offered))
        return markup.board_markup(score, self._cursor) + markup.side(
            palette,
            markup.buttons({**_BUTTONS, "clear": "Clear", **(buttons or {})}),
            markup.heading(total + to_go),
            self._feedback(),
            *(markup.paragraph(slip, "alert") for slip in slips),
            markup.paragraph(_HELP),
        )

    def _not_placed(self, tiles: Collection[Tile]) -> list[Tile]:
        left, board = list(tiles), self._entry.board
        for cell in self._rules.first_board.empty_cells:
            if (tile := board[cell]) in left:
                left.remove(tile)
        return left
