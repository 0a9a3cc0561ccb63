"""Entering every board of one table, round after round."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from attrs import evolve

from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names, seat_of
from hexpipes._common.drawable import image
from hexpipes._common.wording import listed
from hexpipes.board import Board
from hexpipes.errors import HexpipesError, MissingSymbolError, prefixed
from hexpipes.geometry import Cell
from hexpipes.render import html
from hexpipes.results import Score, Standings, score_table, standings_of
from hexpipes.rules import Rules, check_players
from hexpipes.scorebook import Scorebook
from hexpipes.screens import markup
from hexpipes.screens.cutting import asks_for_symbols
from hexpipes.screens.editor import EditorScreen, with_symbol
from hexpipes.screens.screen import Draft
from hexpipes.screens.texts import Texts
from hexpipes.screens.typed_board import TypedBoard
from hexpipes.tiles import Symbol, Tile


class TableScreen(EditorScreen):
    """A text for each player in each round. No round is ever cleared to make room for the next."""

    kind = "table"

    def __init__(self, players: int | Iterable[str], rules: Rules) -> None:
        super().__init__(rules, player_names(players))
        check_players(rules, len(self._players))
        copies = Counter(tile.pipes for tile in rules.tiles)
        #: The tiles that have the same symbol in everyone's set, which only the box can tell.
        self._shared = {t.pipes for t in rules.tiles if copies[t.pipes] == 1 and not t.symbol}
        self._symbols_in = lru_cache(maxsize=1024)(self._given_symbols)
        self._known: tuple[Texts | None, dict[str, Symbol]] = None, {}

    @property
    def boards(self) -> dict[str, Board]:
        """Each player's board in the round that is shown."""
        return {name: self._board_of(typed) for name, typed in self._round().items()}

    def set_boards(self, boards: Mapping[str, Board | str | None]) -> None:
        """Take some of them from a program, which are refused if they have a slip."""
        state, box = self._state, dict(self._symbols())
        for name, board in instance(boards, Mapping, "the boards").items():
            seat = seat_of(name, self._players)
            try:
                text = self._text_for(board)
            except HexpipesError as error:
                raise prefixed(f"{name!r}: ", error) from None
            state, box = state.with_text(text, seat=seat), box | self._symbols_in(text)
        self._start_from(evolve(state, box=box))

    @property
    def standings(self) -> Standings[Board]:
        """Those of the round that is shown, with a note on each thing that must be mended."""
        standings = score_table(self.boards, self._rules)
        return evolve(standings, notes=(*self._all_problems(), *standings.notes))

    @property
    def book(self) -> Scorebook:
        """The finished rounds."""
        book = Scorebook(self._rules)
        for index in range(len(self._state.rounds)):
            if boards := self._finished_boards(index):
                book = book.add(f"round {index + 1}", boards)
        return book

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
        if standings := book.get(f"round {self._state.round + 1}"):
            pictures = html.board_images(standings)
        else:
            pictures = [image(board.to_svg()) for board in self.boards.values()]
        text = markup.text_to_keep("The boards as text:", *lines)
        return "".join([self._totals(book), *pictures, text])

    # What the texts mean together

    def _round(self, index: int | None = None) -> dict[str, TypedBoard]:
        texts = self._state.rounds[self._state.round if index is None else index]
        return dict(zip(self._players, map(self._read, texts), strict=True))

    def _finished_boards(self, index: int) -> dict[str, Board]:
        """None, unless all are whole. Once a round is left, whoever has no tile in it sat out."""
        playing = self._round(index)
        if index < len(self._state.rounds) - 1:
            playing = {name: typed for name, typed in playing.items() if typed.text.strip(" .\n")}
        fewest = max((rule.min_players for rule in self._rules.table_rules), default=1)
        if len(playing) < fewest or not all(map(self._is_final, playing.values())):
            return {}
        return {name: self._board_of(typed) for name, typed in playing.items()}

    def _given_symbols(self, text: str) -> dict[str, Symbol]:
        tiles = self._read(text).tiles.values()
        return {_numbers(t): t.symbol for t in tiles if t.symbol and t.pipes in self._shared}

    def _symbols(self) -> Mapping[str, Symbol]:
        """The box's suns and moons, each as it was first given."""
        state = self._state
        if self._known[0] is not state:
            symbols = dict(state.box)
            for texts in state.rounds:
                for text in texts:
                    symbols = self._symbols_in(text) | symbols
            self._known = state, symbols
        return self._known[1]

    def _tiles(self, typed: TypedBoard) -> Mapping[Cell, Tile]:
        if not (symbols := self._symbols()):
            return typed.tiles
        return {
            cell: tile if tile.symbol else evolve(tile, symbol=symbols.get(_numbers(tile)))
            for cell, tile in typed.tiles.items()
        }

    def _problems(self, typed: TypedBoard) -> dict[Cell, str]:
        problems = super()._problems(typed)
        symbols = self._symbols() if asks_for_symbols(self._rules) else {}
        for cell, tile in typed.tiles.items():
            first = symbols.get(_numbers(tile)) if symbols else None
            if first and tile.symbol and tile.symbol is not first:
                problems[cell] = (
                    f"{self._name(cell)}: {_numbers(tile)} was a {first.name.lower()} before. "
                    "Click the cell and then Sun or Moon, to settle it for every board."
                )
        return problems

    def _doubts(self, name: str | None = None) -> dict[Cell, str]:
        """The tiles that more of the other boards lack than have. Only a full one can lack any."""
        others = self._round()
        own = others.pop(name or self._players[self._state.seat])
        held = {
            other: {tile.pipes for tile in typed.tiles.values()} for other, typed in others.items()
        }
        full = [other for other, typed in others.items() if self._is_whole(typed)]
        doubts = {}
        for cell, tile in own.tiles.items():
            lacking = [other for other in full if tile.pipes not in held[other]]
            if len(lacking) > sum(tile.pipes in pipes for pipes in held.values()):
                whose = listed((f"{other}'s" for other in lacking), 3)
                doubts[cell] = f"{self._name(cell)}: {tile} is not on {whose} board. Check it."
        return doubts

    def _is_whole(self, typed: TypedBoard) -> bool:
        return len(typed.tiles) == len(self._cells) and not typed.problems

    def _all_problems(self) -> Iterator[str]:
        for name, typed in self._round().items():
            yield from (f"{name}, {text}" for text in dict.fromkeys(self._problems(typed).values()))

    def _score(self) -> Score | None:
        try:
            return standings_of(self.boards, self._rules)[self._players[self._state.seat]]
        except MissingSymbolError:
            return None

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
            if any(text.strip(" .\n") for text in state.rounds[-1]):
                rounds = (*state.rounds, ("",) * len(self._players))
                self._history.go_to(evolve(state, rounds=rounds))
            self._show(len(self._state.rounds) - 1, 0)
        else:
            super()._command(word)

    def _show(self, round_shown: int, seat: int) -> None:
        self._history.now = evolve(self._state, round=round_shown, seat=seat)
        self._go_to_the_end()
        marked = [*self._problems(self._typed), *self._doubts()]
        if marked and self._typed.can_be_edited:
            self._move_to(marked[0])

    def _with_text(self, text: str) -> Texts:
        """A symbol goes with a tile that is corrected, but stays known if many tiles go at once."""
        before, after = (
            {tile.pipes for tile in typed.tiles.values()}
            for typed in (self._typed, self._read(text))
        )
        lost = self._symbols_in(self._state.text).keys() - self._symbols_in(text).keys()
        state = self._state.with_text(text)
        if len(before - after) > 1 or len(lost) > 1:
            return evolve(
                state, box={numbers: self._symbols()[numbers] for numbers in lost} | dict(state.box)
            )
        return state

    def _share_symbol(self, cell: Cell) -> None:
        tile = self._typed.tiles.get(cell)
        if tile is None or tile.symbol is None or tile.pipes not in self._shared:
            return
        numbers, state = _numbers(tile), self._state
        for index, texts in enumerate(state.rounds):
            for seat, text in enumerate(texts):
                if self._symbols_in(text).get(numbers, tile.symbol) is not tile.symbol:
                    typed = self._editable(self._read(text))
                    place = next(c for c, other in typed.tiles.items() if other.pipes == tile.pipes)
                    word = with_symbol(numbers, tile.symbol)
                    state = state.with_text(typed.with_word(place, word), index, seat)
        box = {other: symbol for other, symbol in state.box.items() if other != numbers}
        self._history.now = evolve(state, box=box)

    # What is shown

    def _status(self, result: Score | None) -> str:
        """Under a rule that compares boards, no total is final before all are."""
        is_waiting = self._rules.table_rules and not self._finished_boards(self._state.round)
        if result and is_waiting and self._is_final(self._typed):
            return f"So far {result.total}, until all boards are in"
        return super()._status(result)

    def _advice(self) -> str:
        seat = self._state.seat
        if self._cursor is None and self._finished_boards(self._state.round):
            return "This round is in the totals below. Click New round for another."
        if self._cursor is None and seat + 1 < len(self._players):
            return f"Press Enter or click {self._players[seat + 1]} for the next board."
        return super()._advice()

    def _likely_tiles(self) -> Collection[Tile]:
        """Once another board is whole, only the tiles that were drawn."""
        whole = [t for t in self._round().values() if self._is_whole(t) and t is not self._typed]
        drawn = {tile.pipes for typed in whole for tile in typed.tiles.values()}
        return {tile for tile in super()._likely_tiles() if tile.pipes in drawn or not whole}

    def _above(self) -> str:
        state = self._state
        tabs = (
            markup.button(
                f"seat {seat}",
                name,
                is_pressed=seat == state.seat,
                is_marked=bool(self._problems(typed) or self._doubts(name)),
            )
            for seat, (name, typed) in enumerate(self._round().items())
        )
        return markup.row(*tabs)

    def _below(self) -> str:
        state, book = self._state, self.book
        unfinished = [n for n in range(len(state.rounds) - 1) if f"round {n + 1}" not in book]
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
            for name, typed in self._round().items()
            if name != shown
            for text in [*{**self._doubts(name), **self._problems(typed)}.values()][:3]
        ]
        alerts += (f"Round {n + 1} is not finished, so it does not count." for n in unfinished)
        standings = book.get(f"round {state.round + 1}")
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


def _numbers(tile: Tile) -> str:
    return str(Tile(*tile.pipes))
