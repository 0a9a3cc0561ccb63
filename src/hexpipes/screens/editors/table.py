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
from hexpipes.results import Score, Standings, score_table
from hexpipes.rules import Rules, check_players
from hexpipes.scorebook import Scorebook
from hexpipes.screens import markup
from hexpipes.screens.editors.board import EditorScreen
from hexpipes.screens.editors.entries import round_label
from hexpipes.screens.screen import Draft
from hexpipes.tiles import Tile

_MARKS_LISTED = 3  # for each board that is not shown


class TableScreen(EditorScreen):
    """A text for each player in each round. No round is ever cleared to make room for the next."""

    kind = "table"

    def __init__(self, players: int | Iterable[str], rules: Rules) -> None:
        copies = Counter(tile.pipes for tile in instance(rules, Rules, "the rules").tiles)
        shared = (tile.pipes for tile in rules.tiles if copies[tile.pipes] == 1 and not tile.symbol)
        super().__init__(rules, player_names(players), frozenset(shared))
        check_players(rules, len(self._players))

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
                text = self._reader.text_of(board)
            except HexpipesError as error:
                raise prefixed(f"{name!r}: ", error) from None
            state, box = state.with_text(text, seat=seat), box | self._entries.symbols_in(text)
        self._start_from(evolve(state, box=box))

    @property
    def standings(self) -> Standings[Board]:
        """Those of the round that is shown, with a note on each thing that must be mended."""
        standings = score_table(self.boards, self._rules)
        problems = [
            f"{name}, {text}"
            for name, typed in self._entries.round().items()
            for text in dict.fromkeys(self._entries.problems(typed).values())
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
        book, rounds = self.book, self._state.rounds
        lines = [
            line
            for number, texts in enumerate(rounds, 1)
            for line in (f"# Round {number}", *map("{}: {}".format, self._players, texts))
        ]
        if standings := book.get(round_label(self._state.round)):
            pictures = html.board_images(standings)
        else:
            pictures = [image(board.to_svg()) for board in self.boards.values()]
        text = markup.text_to_keep("The boards as text:", *lines)
        return "".join([self._totals(book), *pictures, text])

    # What a person does

    def _command(self, word: str) -> None:
        state, (verb, _, number) = self._state, word.partition(" ")
        if verb == "seat":
            self._show(state.round, int(number))
        elif verb == "round" and int(number) < len(state.rounds):
            self._show(int(number), state.seat)
        elif verb == "enter" and len(self._typed.words or self._typed.tiles) == len(self._cells):
            self._show(state.round, min(state.seat + 1, len(self._players) - 1))
        elif verb == "new":
            if not all(typed.is_blank for typed in self._entries.round(-1).values()):
                rounds = (*state.rounds, ("",) * len(self._players))
                self._history.go_to(evolve(state, rounds=rounds))
            self._show(len(self._state.rounds) - 1, 0)
        else:
            super()._command(word)

    def _show(self, round_shown: int, seat: int) -> None:
        self._history.now = evolve(self._state, round=round_shown, seat=seat)
        self._go_to_the_end()
        marked = [*self._entries.marks(self._players[seat])]
        if marked and self._typed.can_be_edited:
            self._move_to(marked[0])

    # What is shown

    def _status(self, result: Score | None) -> str:
        """Under a rule that compares boards, no total is final before all are."""
        is_waiting = self._rules.table_rules and not self._entries.finished_boards(
            self._state.round
        )
        if result and is_waiting and self._entries.is_final(self._typed):
            return f"So far {result.total}, until all boards are in"
        return super()._status(result)

    def _advice(self) -> str:
        seat = self._state.seat
        if self._cursor is None and self._entries.finished_boards(self._state.round):
            return "This round is in the totals below. Click New round for another."
        if self._cursor is None and seat + 1 < len(self._players):
            return f"Press Enter or click {self._players[seat + 1]} for the next board."
        return super()._advice()

    def _likely_tiles(self) -> Collection[Tile]:
        """Once another board is whole, only the tiles that were drawn."""
        others = self._entries.round()
        del others[self._players[self._state.seat]]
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
        unfinished = [n for n in range(len(state.rounds) - 1) if round_label(n) not in book]
        rounds = (
            markup.button(
                f"round {n}",
                f"Round {n + 1}",
                is_pressed=n == state.round,
                is_marked=n in unfinished,
            )
            for n in range(len(state.rounds))
        )
        shown = self._players[state.seat]
        alerts = [
            f"{name}, {text}"
            for name in self._players
            if name != shown
            for text in [*self._entries.marks(name).values()][:_MARKS_LISTED]
        ]
        alerts += (f"Round {n + 1} is not finished, so it does not count." for n in unfinished)
        standings = book.get(round_label(state.round))
        return markup.wide(
            markup.row(markup.button("new", "New round"), *rounds),
            *(markup.paragraph(alert, "alert") for alert in dict.fromkeys(alerts)),
            self._totals(book),
            html.panel(*html.board_images(standings)) if standings else "",
        )

    def _totals(self, book: Scorebook) -> str:
        """Each finished round's totals, and their sums."""
        if not book:
            return ""
        names = [*book.players]
        rows = [
            (label.capitalize(), *(game[name].total if name in game else "–" for name in names))
            for label, game in book.items()
        ]
        sums = ("Total", *(season.total for season in book.players.values()))
        return html.table(("", *names), [*rows, sums], "<" + ">" * len(names), wraps=True)
