"""One round of the game, for any number of players."""

from collections.abc import Iterable, Mapping
from random import Random

from attrs import evolve, field, frozen

from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names, random_source, shuffled
from hexpipes._common.drawable import Drawable
from hexpipes._common.wording import listed, printable, quoted
from hexpipes.board import Board
from hexpipes.errors import IllegalMoveError, RulesError
from hexpipes.geometry import Cell
from hexpipes.placement import legal_cells
from hexpipes.results import Standings, standings_of
from hexpipes.rules import STANDARD, Rules
from hexpipes.tiles import Tile, symbol_of
from hexpipes.view import View, trusted_view


@frozen
class _Table:
    """The part of a game that placing a tile leaves as it is."""

    rules: Rules
    players: tuple[str, ...]
    called: bool
    draws: tuple[Tile, ...]
    seats: dict[str, int] = field(eq=False)


@frozen(repr=False)
class Game(Drawable):
    """A round in which everyone places the same tiles. Start one with `new`.

    Each move gives a new game and leaves the old one as it was. In a solo game ``player`` may be
    left out.
    """

    _table: _Table
    #: How many tiles everyone has placed.
    turn: int
    _boards: tuple[Board, ...]
    _moves: tuple[tuple[Cell, ...], ...]

    @staticmethod
    def new(
        rules: Rules = STANDARD,
        players: int | Iterable[str] = 1,
        seed: int | None = None,
        draws: Iterable[Tile | str] | str | None = None,
        called: bool = False,
    ) -> "Game":
        """A game dealt at random, from a ``seed``, from given ``draws``, or by `call`.

        ``players`` is their names, or a count that names them ``"1"``, ``"2"``, ...
        """
        instance(rules, Rules, "the rules")
        if (seed is not None) + (draws is not None) + bool(called) > 1:
            raise RulesError("give only one of seed, draws and called: each says how tiles come")
        if called:
            tiles: tuple[Tile, ...] = ()
        elif draws is None:
            tiles = deal(rules, random_source(seed))
        else:
            tiles = _given_draws(rules, draws)
        return start(rules, player_names(players), tiles, bool(called))

    @property
    def rules(self) -> Rules:
        """The variant being played."""
        return self._table.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in seat order."""
        return self._table.players

    @property
    def called(self) -> bool:
        """Whether the tiles come by `call`."""
        return self._table.called

    @property
    def tile(self) -> Tile | None:
        """The tile to place; ``None`` before it is called and when the game is over."""
        draws = self._table.draws
        return draws[self.turn] if self.turn < len(draws) else None

    @property
    def waiting(self) -> tuple[str, ...]:
        """The players who have yet to place `tile`."""
        if self.turn == len(self._table.draws):
            return ()
        seats = self._table.seats.items()
        return tuple([name for name, seat in seats if len(self._moves[seat]) == self.turn])

    @property
    def boards(self) -> Mapping[str, Board]:
        """Each player's board."""
        return dict(zip(self.players, self._boards, strict=True))

    @property
    def is_over(self) -> bool:
        """Whether every board is full."""
        return self.turn == len(self._table.rules.shape.cells)

    def legal_cells(self, player: str | None = None) -> tuple[Cell, ...]:
        """Where the player may place `tile`: nowhere, unless they are `waiting`."""
        seat, table, turn = self._seat(player), self._table, self.turn
        if turn == len(table.draws) or len(self._moves[seat]) > turn:
            return ()
        previous = table.draws[turn - 1] if turn else None
        return legal_cells(table.rules.placement, self._boards[seat], table.draws[turn], previous)

    def view(self, player: str | None = None) -> View:
        """What the player may know. Give bots and remote players this, never the game."""
        seat = self._seat(player)
        placed = len(self._moves[seat])
        tile = self.tile if placed == self.turn else None
        previous = self._table.draws[placed - 1] if placed else None
        return trusted_view(self._boards[seat], tile, self.rules, previous)

    def moves(self, player: str | None = None) -> tuple[tuple[Cell, Tile], ...]:
        """Each cell that the player has filled and its tile, in the order of play."""
        return tuple(zip(self._moves[self._seat(player)], self._table.draws, strict=False))

    def scores(self) -> Standings:
        """The standings so far."""
        return standings_of(self.boards, self.rules)

    def place(self, cell: Cell | str, player: str | None = None) -> "Game":
        """The game after the player puts `tile` on the cell."""
        seat, table, turn = self._seat(player), self._table, self.turn
        board, moves = self._boards[seat], self._moves[seat]
        if turn == len(table.draws) or len(moves) > turn:
            raise IllegalMoveError(self._why_idle(seat))
        index = board._index_of_empty(cell)
        cell, tile = board.shape.cells[index], table.draws[turn]
        previous = table.draws[turn - 1] if turn else None
        if not table.rules.placement._allows(board, cell, tile, previous):
            self._check_listed(cell, table.players[seat])
        return self._with(seat, board._with(index, tile), (*moves, cell))

    def call(self, tile: Tile | str) -> "Game":
        """The game after the next tile is drawn at a real table."""
        if not self.called:
            raise IllegalMoveError("this game deals its own tiles; start one with called=True")
        if self.is_over:
            raise IllegalMoveError("the game is over")
        if self.tile is not None:
            raise IllegalMoveError(f"{listed(self.waiting)} must place {self.tile} first")
        called = self.rules.tiles.tile(tile)
        check_symbols(self.rules, [called])
        try:
            draws = self.rules.tiles._take((*self._table.draws, called), lambda n: f"call {n + 1}")
        except RulesError as error:
            raise IllegalMoveError(str(error)) from None
        return evolve(self, table=evolve(self._table, draws=draws))

    def uncall(self) -> "Game":
        """The game without a mistaken `call`, as long as nobody has placed that tile."""
        if not self.called or self.waiting != self.players:
            raise IllegalMoveError("only a called tile that nobody has placed can be taken back")
        return evolve(self, table=evolve(self._table, draws=self._table.draws[: self.turn]))

    def undo(self, player: str | None = None) -> "Game":
        """The game without the player's last placement, unless someone has placed a later tile."""
        seat = self._seat(player)
        name, board, moves = printable(self.players[seat]), self._boards[seat], self._moves[seat]
        if not moves:
            raise IllegalMoveError(f"player {name} has placed no tile to take back")
        if max(map(len, self._moves)) > len(moves):
            raise IllegalMoveError(
                f"it is too late for player {name} to undo: {self.tile} has been placed since"
            )
        contents = list(board.contents)
        contents[board.shape.index(moves[-1])] = None
        return self._with(seat, Board(board.shape, contents), moves[:-1])

    def to_json(self) -> str:
        """The game as text to save. It holds the coming draws, so keep it from the players."""
        from hexpipes.notation.saved_games import game_to_json

        return game_to_json(self)

    @staticmethod
    def from_json(text: str | bytes, rules: Rules | None = None) -> "Game":
        """Replay a saved game. Pass ``rules`` if it was played under rules of your own."""
        from hexpipes.notation.saved_games import game_from_json

        return game_from_json(text, rules)

    def to_svg(self) -> str:
        """The tile to place, and every board with its points so far."""
        from hexpipes.render.games import game_picture

        return game_picture(self).to_svg("Game")

    def __repr__(self) -> str:
        placed = f"{self.turn} of {len(self.rules.shape)} tiles placed"
        return f"<Game of {listed(map(repr, self.players))}, {placed}>"

    def _seat(self, player: str | None) -> int:
        seats = self._table.seats
        if player is None and len(seats) == 1:
            return 0
        if isinstance(player, str) and player in seats:
            return seats[player]
        problem = "say which player" if player is None else f"nobody is named {quoted(player)}"
        raise IllegalMoveError(f"{problem}; the players are {listed(map(repr, seats))}")

    def _with(self, seat: int, board: Board, moves: tuple[Cell, ...]) -> "Game":
        all_boards, all_moves = list(self._boards), list(self._moves)
        all_boards[seat], all_moves[seat] = board, moves
        return Game(self._table, min(map(len, all_moves)), tuple(all_boards), tuple(all_moves))

    def _why_idle(self, seat: int) -> str:
        if self.is_over:
            return "the game is over"
        if self.tile is None:
            return "there is no tile to place yet; call the next one first"
        name = printable(self.players[seat])
        return f"player {name} has placed {self.tile} and must wait for {listed(self.waiting)}"

    def _check_listed(self, cell: Cell, player: str) -> None:
        legal, shape = self.legal_cells(player), self.rules.shape
        if cell not in legal:
            raise IllegalMoveError(
                f"{self.rules.placement!r} does not allow {self.tile} on {shape.name(cell)}; "
                f"the legal cells are {listed(map(shape.name, legal))}"
            )


def start(rules: Rules, players: tuple[str, ...], draws: tuple[Tile, ...], called: bool) -> Game:
    """A game before its first move, from names and tiles that are already checked."""
    count = len(players)
    rules._check_players(count)
    table = _Table(rules, players, called, draws, {name: n for n, name in enumerate(players)})
    return Game(table, 0, (Board(rules.shape),) * count, ((),) * count)


def deal(rules: Rules, source: Random) -> tuple[Tile, ...]:
    """A random tile for each cell."""
    check_symbols(rules, rules.tiles)
    return tuple(shuffled(rules.tiles, source)[: len(rules.shape)])


def _given_draws(rules: Rules, draws: Iterable[Tile | str] | str) -> tuple[Tile, ...]:
    tiles = rules.tiles.take(draws)
    if len(tiles) < len(rules.shape):
        raise RulesError(
            f"{len(tiles)} draws cannot fill {len(rules.shape)} cells; "
            "give one for each cell, or name them as they come with called=True"
        )
    check_symbols(rules, tiles)
    return tiles[: len(rules.shape)]


def check_symbols(rules: Rules, tiles: Iterable[Tile]) -> None:
    """Raise if the rules need symbols and one of the tiles has none."""
    if rules.needs_symbols:
        for tile in tiles:
            symbol_of(tile)
