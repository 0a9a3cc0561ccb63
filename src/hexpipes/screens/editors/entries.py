"""What an editor's texts mean together: the boards, what is wrong with them, and the totals."""

from collections.abc import Mapping
from functools import cached_property

from attrs import evolve, frozen

from hexpipes._common.wording import listed
from hexpipes.board import Board
from hexpipes.errors import MissingSymbolError
from hexpipes.geometry import Cell
from hexpipes.results import Score, standings_of
from hexpipes.screens.editors.columns import CHOOSE_A_SYMBOL, ColumnReader, TypedBoard
from hexpipes.screens.editors.texts import Columns, Texts
from hexpipes.screens.tile_input import asks_for_symbols
from hexpipes.season.book import Scorebook
from hexpipes.tiles import Symbol, ThreePipes, Tile


@frozen
class Entries:
    """A view of one state. It changes nothing."""

    state: Texts
    players: tuple[str, ...]
    reader: ColumnReader
    #: The tiles whose symbol is the same on every board, and known only from the box.
    shared: frozenset[ThreePipes]
    #: The column of the shown board that is being typed, where half a tile is no slip yet.
    typing: int | None = None

    # One board

    @property
    def shown(self) -> TypedBoard:
        """The one in the fields."""
        return self.reader.read(self.state.shown, self.typing)

    def tiles(self, typed: TypedBoard) -> Mapping[Cell, Tile]:
        """Its tiles, with the box's symbols on those that were typed without."""
        if not self.symbols:
            return typed.tiles
        return {
            cell: tile if tile.symbol else evolve(tile, symbol=self.symbols.get(numbers_of(tile)))
            for cell, tile in typed.tiles.items()
        }

    def board(self, typed: TypedBoard) -> Board:
        """Its board, without any tile that is in doubt."""
        tiles = {cell: tile for cell, tile in self.tiles(typed).items() if cell not in typed.unfit}
        return self.reader.rules.check(self.reader.laid_out(tiles))

    def board_to_score(self, typed: TypedBoard) -> Board:
        """Its board, also without any tile that lacks a symbol which the rules need."""
        board = self.board(typed)
        for cell in self.symbols_to_ask(typed):
            board = board.remove(cell) if board[cell] else board
        return board

    def problems(self, typed: TypedBoard) -> dict[Cell, str]:
        """What keeps its total from counting, by cell. Slips come before questions of symbols."""
        rules, problems = self.reader.rules, dict(typed.problems)
        for cell, tile in self.tiles(typed).items() if asks_for_symbols(rules) else ():
            name, first = rules.shape.name(cell), self.symbols.get(numbers_of(tile), tile.symbol)
            if rules.needs_symbols and not tile.symbol:
                problems.setdefault(cell, f"{name}: is {tile} a sun or a moon? {CHOOSE_A_SYMBOL}")
            elif first and first is not tile.symbol:
                problems[cell] = (
                    f"{name}: {numbers_of(tile)} was a {first.name.lower()} before. "
                    "Choose the cell and then Sun or Moon, to settle it for every board."
                )
        return problems

    def symbols_to_ask(self, typed: TypedBoard) -> list[Cell]:
        """The cells whose tiles need a sun or a moon."""
        problems = self.problems(typed)
        return [cell for cell in problems if problems[cell].endswith(CHOOSE_A_SYMBOL)]

    def is_whole(self, typed: TypedBoard) -> bool:
        """Whether each cell has a good tile, whatever its symbol."""
        return len(typed.tiles) == self.reader.rules.turns and not typed.problems

    def is_final(self, typed: TypedBoard) -> bool:
        """Whether nothing is left to enter or to mend."""
        return self.is_whole(typed) and not self.problems(typed)

    # One round

    def round(self, index: int | None = None) -> dict[str, TypedBoard]:
        """Each player's board in that round, or by default in the one that is shown."""
        index = self.state.round if index is None else index
        boards = [*map(self.reader.read, self.state.rounds[index])]
        if index == self.state.round:
            boards[self.state.seat] = self.shown
        return dict(zip(self.players, boards, strict=True))

    @property
    def boards(self) -> dict[str, Board]:
        """Each player's board in the round that is shown."""
        return {name: self.board(typed) for name, typed in self.round().items()}

    def score(self) -> Score | None:
        """Of the board that is shown, unless a missing symbol leaves it open."""
        try:
            return standings_of(self.boards, self.reader.rules)[self.players[self.state.seat]]
        except MissingSymbolError:
            return None

    def doubts(self, player: str) -> dict[Cell, str]:
        """The tiles that more of the other boards lack than have. Only a whole one can lack any."""
        others = self.round()
        own, doubts = others.pop(player), {}
        for cell, tile in own.tiles.items():
            having = [name for name, typed in others.items() if tile.pipes in typed.kinds]
            lacking = [n for n, typed in others.items() if self.is_whole(typed) and n not in having]
            if len(lacking) > len(having):
                where = self.reader.rules.shape.name(cell)
                doubts[cell] = f"{where}: {tile} was not typed for {listed(lacking, 3)}. Check it."
        return doubts

    def marks(self, player: str) -> dict[Cell, str]:
        """The problems of the player's board, and then the doubts."""
        problems = self.problems(self.round()[player])
        return problems | {c: text for c, text in self.doubts(player).items() if c not in problems}

    def finished_boards(self, index: int) -> dict[str, Board]:
        """A round's boards if all are final. In a round that was left, a blank board sat out."""
        playing = self.round(index)
        if index < len(self.state.rounds) - 1:
            playing = {name: typed for name, typed in playing.items() if not typed.is_blank}
        fewest = max((rule.min_players for rule in self.reader.rules.table_rules), default=1)
        if len(playing) < fewest or not all(map(self.is_final, playing.values())):
            return {}
        return {name: self.board(typed) for name, typed in playing.items()}

    # All the rounds

    @cached_property
    def book(self) -> Scorebook:
        """The finished rounds."""
        book = Scorebook(self.reader.rules)
        for index in range(len(self.state.rounds)):
            if boards := self.finished_boards(index):
                book = book.add(round_label(index), boards)
        return book

    @cached_property
    def symbols(self) -> Mapping[str, Symbol]:
        """The box's suns and moons by their numbers, each as it was first given."""
        symbols = dict(self.state.box)
        for boards in self.state.rounds:
            for texts in boards:
                symbols = self.symbols_in(texts) | symbols
        return symbols

    def symbols_in(self, texts: Columns) -> dict[str, Symbol]:
        """Those that one board's texts give."""
        is_shown = texts is self.state.shown
        tiles = (self.shown if is_shown else self.reader.read(texts)).tiles.values()
        return {numbers_of(t): t.symbol for t in tiles if t.symbol and t.pipes in self.shared}

    # The states that edits lead to

    def with_board(self, texts: Columns) -> Texts:
        """A symbol goes with a tile that is corrected, but stays known if many tiles go at once."""
        state = self.state.with_board(texts)
        after = evolve(self, state=state)
        lost_tiles = self.shown.kinds - after.shown.kinds
        lost_symbols = self.symbols_in(self.state.shown).keys() - after.symbols_in(texts).keys()
        if len(lost_tiles) < 2 and len(lost_symbols) < 2:
            return state
        kept = {numbers: self.symbols[numbers] for numbers in lost_symbols}
        return evolve(state, box={**kept, **state.box})

    def with_symbol_settled(self, tile: Tile) -> Texts:
        """With no text, nor the box, giving that tile another symbol than it has here."""
        numbers, state = numbers_of(tile), self.state
        for index, boards in enumerate(state.rounds):
            for seat, texts in enumerate(boards):
                if self.symbols_in(texts).get(numbers, tile.symbol) is not tile.symbol:
                    typed = self.reader.read(texts)
                    cell = next(c for c, other in typed.tiles.items() if other.pipes == tile.pipes)
                    settled = self.reader.with_word(texts, cell, str(tile))
                    state = state.with_board(settled, index, seat)
        return evolve(state, box={n: symbol for n, symbol in state.box.items() if n != numbers})


def numbers_of(tile: Tile) -> str:
    """The tile's text without its symbol."""
    return str(Tile(*tile.pipes))


def round_label(index: int) -> str:
    """What the scorebook calls a round."""
    return f"round {index + 1}"
