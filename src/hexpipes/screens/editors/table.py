"""Entering every board of one table, round after round."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from attrs import evolve

from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names, seat_of
from hexpipes._common.drawable import image
from hexpipes._common.wording import listed
from hexpipes.board import Board
from hexpipes.errors import HexpipesError, prefixed
from hexpipes.render import html
from hexpipes.render.svg import element
from hexpipes.results import Score, Standings, score_table
from hexpipes.rules import Rules, check_players
from hexpipes.screens import markup
from hexpipes.screens.editors.board import EditorScreen
from hexpipes.screens.editors.entries import numbers_of, round_label
from hexpipes.screens.screen import Draft, Report
from hexpipes.season.book import Scorebook
from hexpipes.tiles import Symbol, Tile

_MARKS_LISTED = 3  # for each board that is not shown


class TableScreen(EditorScreen):
    """A form for each player in each round. No round is ever cleared to make room for the next."""

    kind = "table"

    def __init__(self, players: int | Iterable[str], rules: Rules) -> None:
        copies = Counter(tile.pipes for tile in instance(rules, Rules, "the rules").tiles)
        shared = (tile.pipes for tile in rules.tiles if copies[tile.pipes] == 1 and not tile.symbol)
        super().__init__(rules, player_names(players), frozenset(shared))
        check_players(rules, len(self._players))
        #: Each tile's latest symbol, which is in no text while that tile is typed again.
        self._last_symbols: dict[str, Symbol] = {}

    @property
    def boards(self) -> dict[str, Board]:
        """Each player's board in the round that is shown."""
        return self._entries.boards

    def set_boards(self, boards: Mapping[str, Board | str | None]) -> None:
        """Take some of them from a program, which are refused if they have a slip."""
        state, box = self._state, dict(self._entries.symbols)
        for name, board in instance(boards, Mapping, "the boards").items():
            seat = seat_of(name, self._players)
            try:
                texts = self._reader.texts_of(board)
            except HexpipesError as error:
                raise prefixed(f"{name!r}: ", error) from None
            state, box = state.with_board(texts, seat=seat), box | self._entries.symbols_in(texts)
        self._editing.start_from(evolve(state, box=box))

    @property
    def standings(self) -> Standings[Board]:
        """Those of the round that is shown, with a note on each thing that must be mended."""
        # Here half a tile gets its note, even if it is still being typed.
        entries = evolve(self._entries, typing=None)
        boards = {name: entries.board_to_score(typed) for name, typed in entries.round().items()}
        standings = score_table(boards, self._rules)
        problems = [
            f"{name}, {text}"
            for name, typed in entries.round().items()
            for text in dict.fromkeys(entries.problems(typed).values())
        ]
        return evolve(standings, notes=(*problems, *standings.notes))

    @property
    def book(self) -> Scorebook:
        """The finished rounds."""
        return self._entries.book

    def draft(self) -> Draft:
        tiles, text = super().draft()
        return Draft(f"{tiles} of {listed(self._players, 3)}", text)

    def copy(self) -> str:
        book, lines = self.book, []
        for number, boards in enumerate(self._state.rounds, 1):
            lines.append(f"# Round {number}")
            for name, texts in zip(self._players, boards, strict=True):
                lines.append(f"{name}: {self._as_text(texts)}")
        if standings := book.get(round_label(self._state.round)):
            pictures = html.board_images(standings)
        else:
            pictures = [image(board.to_svg()) for board in self.boards.values()]
        text = markup.text_to_keep("The boards as text:", *lines)
        return "".join([self._totals(book), *pictures, text])

    # What a person does

    def _act(self, report: Report) -> None:
        """Turning a symbol rescores other boards, perhaps in rounds that are out of sight."""
        before = self._last_symbols = {**self._last_symbols, **self._entries.symbols}
        super()._act(report)
        if report.get("press") in ("undo", "redo"):
            return
        for numbers, symbol in self._entries.symbols.items():
            if before.get(numbers, symbol) is not symbol and self._boards_with(numbers) > 1:
                rounds = " of every round" if len(self._state.rounds) > 1 else ""
                self.problem = (
                    f"{numbers} is now a {symbol.name.lower()} on every board{rounds}. "
                    "Undo takes that back."
                )

    def _boards_with(self, numbers: str) -> int:
        boards = (self._reader.read(texts) for each in self._state.rounds for texts in each)
        return sum(numbers in map(numbers_of, typed.tiles.values()) for typed in boards)

    def _command(self, word: str) -> None:
        state, (verb, _, number) = self._state, word.partition(" ")
        is_in_last_field = self._editing.is_in_last_field
        if verb == "seat":
            self._show(state.round, int(number))
        elif verb == "round" and int(number) < len(state.rounds):
            self._show(int(number), state.seat)
        elif verb == "enter" and is_in_last_field and state.seat + 1 < len(self._players):
            self._turn_to(state.round, state.seat + 1)
            self._editing.enter(0)
        elif verb == "new":
            if not all(typed.is_blank for typed in self._entries.round(-1).values()):
                rounds = (*state.rounds, (self._reader.blank,) * len(self._players))
                self._editing.history.go_to(evolve(state, rounds=rounds))
            self._show(len(self._state.rounds) - 1, 0)
        else:
            super()._command(word)

    def _show(self, round_shown: int, seat: int) -> None:
        self._turn_to(round_shown, seat)
        self._editing.go_on()
        if marked := [*self._entries.marks(self._player)]:
            self._editing.turn_to(marked[0])

    # What is shown

    def _status(self, result: Score | None) -> str:
        """Under a rule that compares boards, no total is final before all are."""
        entries = self._entries
        if result and entries.is_final(self._typed):
            if self._rules.table_rules and not entries.finished_boards(self._state.round):
                return f"So far {result.total}, until all boards are in"
            if entries.doubts(self._player):
                return f"{result.total}, if the marked tiles are right"
        return super()._status(result)

    def _advice(self) -> str:
        if self._editing.cursor is not None:
            return super()._advice()
        if marked := [name for name in self._players if self._entries.marks(name)]:
            return f"Something is marked for {listed(marked, 3)}. Choose the name to see it."
        if self._entries.finished_boards(self._state.round):
            return "This round is in the totals below. Choose New round for another."
        if later_players := self._players[self._state.seat + 1 :]:
            how = "Press Enter or choose" if self._editing.is_in_last_field else "Choose"
            return f"{how} {later_players[0]} for the next board."
        return super()._advice()

    def _likely_tiles(self) -> Collection[Tile]:
        """Once another board is whole, only the tiles that were drawn."""
        others = self._entries.round()
        del others[self._player]
        drawn = {kind for t in others.values() if self._entries.is_whole(t) for kind in t.kinds}
        return {tile for tile in super()._likely_tiles() if tile.pipes in drawn or not drawn}

    def _above(self) -> str:
        state = self._state
        tabs = (
            markup.button(
                f"seat {seat}",
                name,
                is_pressed=seat == state.seat,
                is_marked=bool(self._entries.marks(name)),
            )
            for seat, name in enumerate(self._players)
        )
        return markup.row(*tabs)

    def _below(self) -> str:
        state, book = self._state, self.book
        warnings = self._round_warnings()
        rounds = (
            markup.button(
                f"round {n}",
                f"Round {n + 1}",
                is_pressed=n == state.round,
                is_marked=n in warnings,
            )
            for n in range(len(state.rounds))
        )
        alerts = [
            f"{name}, {text}"
            for name in self._players
            if name != self._player
            for text in [*self._entries.marks(name).values()][:_MARKS_LISTED]
        ]
        alerts += warnings.values()
        standings = book.get(round_label(state.round))
        return markup.wide(
            markup.row(markup.button("new", "New round"), *rounds),
            *(markup.paragraph(alert, "alert") for alert in dict.fromkeys(alerts)),
            self._totals(book),
            html.panel(*html.board_images(standings, self.theme)) if standings else "",
        )

    def _round_warnings(self) -> dict[int, str]:
        """A sentence for each round whose totals are missing, or may be wrong."""
        state, warnings = self._state, {}
        for index in range(len(state.rounds)):
            standings = self.book.get(round_label(index))
            if standings is None and index < len(state.rounds) - 1:
                warnings[index] = f"Round {index + 1} is not finished, so it does not count."
            elif standings and standings.notes and index != state.round:
                warnings[index] = f"Check round {index + 1}. {standings.notes[0]}"
        return warnings

    def _totals(self, book: Scorebook) -> str:
        """Each player's sum, and their total in each finished round."""
        rows = [
            (
                name,
                book.players[name].total,
                *(g[name].total if name in g else "–" for g in book.values()),
            )
            for name in self._players
            if name in book.players
        ]
        headings = ("Player", "Total", *(label.replace("round ", "R") for label in book))
        table = html.table(headings, rows, "<" + ">" * (len(headings) - 1), wraps=True)
        return element("div", table, style="overflow-x:auto") if rows else ""
