"""Entering every board of one table."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any

import traitlets

from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names, seat_of
from hexpipes._common.drawable import image
from hexpipes.board import Board
from hexpipes.errors import HexpipesError, prefixed
from hexpipes.render import html
from hexpipes.results import Standings, score_table
from hexpipes.rules import STANDARD, Rules, check_players, without_printed
from hexpipes.tiles import Symbol, Tile
from hexpipes.widget import markup
from hexpipes.widget.editing import Editor
from hexpipes.widget.entry import BoardEntry, is_like


class TableEditor(Editor):
    """A board for each player, and live standings.

    ``players`` is their names, a count, or a dict from names to boards or board text.
    """

    #: Each player's board. It can be observed as a trait, and set to a dict of some of them.
    boards = traitlets.Any()
    _trait = "boards"

    def __init__(
        self, players: int | Iterable[str] | Mapping[str, Board | str], rules: Rules = STANDARD
    ) -> None:
        super().__init__(rules)
        self._players = player_names(players)
        check_players(rules, len(self._players))
        self._shown = self._players[0]
        # Whose board was full first, and so says which tiles were drawn.
        self._first: str | None = None
        self.boards = players if isinstance(players, Mapping) else dict.fromkeys(self._players)

    @property
    def standings(self) -> Standings[Board]:
        """The standings of the boards as they are."""
        return score_table(self.boards, self._rules)

    @traitlets.validate("boards")
    def _checked(self, proposal: Any) -> Mapping[str, Board]:
        if self._is_from_outside():
            given = instance(proposal.value, Mapping, "the boards")
            self._start({name: self._entry_for(name, board) for name, board in given.items()})
        return MappingProxyType({name: entry.board for name, entry in self._entries.items()})

    def _entry_for(self, name: str, board: Board | str | None) -> BoardEntry:
        seat_of(name, self._players)
        try:
            return BoardEntry.of(board, self._rules)
        except HexpipesError as error:
            raise prefixed(f"{name!r}: ", error) from None

    def _drawn(self) -> tuple[Tile, ...] | None:
        """The tiles that everyone holds, once a board shows them."""
        if self._first is None or not self._tiles_of(self._first):
            full = (name for name, entry in self._entries.items() if entry.board.is_full)
            self._first = next(full, None)
        if self._first is None or not self._entries[self._first].board.is_full:
            return None
        return tuple(sorted(self._tiles_of(self._first), key=lambda tile: str(Tile(*tile.pipes))))

    def _tiles_of(self, name: str) -> tuple[Tile, ...]:
        return without_printed(self._entries[name].board, self._rules).tiles

    def _type_on(self) -> None:
        """Typing past the end of a board begins the next one that is empty."""
        entry, seat = self._entry, self._players.index(self._shown)
        is_last = entry.just_left == self._rules.first_board.empty_cells[-1]
        is_skipped = entry.slips.keys() >= set(entry.board.empty_cells)
        if entry.has_wrapped and (entry.board.is_full or (is_last and is_skipped)):
            later = self._players[seat + 1 :] + self._players[:seat]
            self._shown = next((name for name in later if not self._tiles_of(name)), self._shown)

    def _choose_tile(self, tile: Tile) -> None:
        self._type_on()
        if not tile.symbol:
            tile = next((each for each in self._drawn() or () if each.pipes == tile.pipes), tile)
        super()._choose_tile(tile)

    def _mistyped(self, error: HexpipesError) -> None:
        self._type_on()
        super()._mistyped(error)

    def _set_symbol(self, symbol: Symbol | None) -> None:
        """A tile has the same symbol in everyone's set, unless the set holds its pipes twice."""
        super()._set_symbol(symbol)
        tile = self._entry.board[self._entry.in_hand]
        if tile and sum(each.pipes == tile.pipes for each in self._rules.tiles) == 1:
            for name, entry in self._entries.items():
                for cell in self._rules.first_board.empty_cells:
                    if (other := entry.board[cell]) and other.pipes == tile.pipes:
                        self._entries = self._entries | {name: entry.holding(cell, tile)}

    def _command(self, word: str) -> None:
        if word.startswith("seat "):
            self._shown = self._players[int(word.removeprefix("seat "))]
            self._move_to(self._cursor)
        elif word == "new round":
            self._entries = dict.fromkeys(self._players, BoardEntry.of(None, self._rules))
            self._shown = self._players[0]
        else:
            super()._command(word)

    def _strays(self, drawn: tuple[Tile, ...]) -> Iterator[str]:
        for name, entry in self._entries.items():
            left = list(drawn)
            for cell in self._rules.first_board.empty_cells:
                if like := next((t for t in left if is_like(entry.board[cell], t)), None):
                    left.remove(like)
                elif tile := entry.board[cell]:
                    where = f"{name}: {tile} on {self._rules.shape.name(cell)}"
                    yield f"{where} is not among the tiles on {self._first}'s board."

    def _draw(self) -> str:
        (standings, slips), drawn = self._scores(), self._drawn()
        tabs = markup.buttons(
            {f"seat {seat}": name for seat, name in enumerate(self._players)},
            pressed=f"seat {self._players.index(self._shown)}",
        )
        slips += self._strays(drawn) if drawn else ()
        offered = None if self._shown == self._first else drawn
        editor = self._editor_markup(standings, slips, offered, {"new round": "New round"})
        below = _ranked(standings) if standings else []
        return markup.wide(tabs) + editor + markup.wide(html.panel(*below))

    def _draw_copy(self) -> str:
        standings, _ = self._scores()
        boards = {name: entry.board for name, entry in self._entries.items()}
        lines = [f"    {name!r}: {str(board)!r}," for name, board in boards.items()]
        pictures = (
            _ranked(standings)
            if standings
            else [image(board.to_svg()) for board in boards.values()]
        )
        text = markup.text_to_keep("To go on, pass this to TableEditor:", "{", *lines, "}")
        return "".join([*pictures, text])


def _ranked(standings: Standings) -> list[str]:
    return [html.ranking_table(standings), *html.board_images(standings)]
