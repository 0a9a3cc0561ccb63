"""One round of the game, for any number of players."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import TypeVar

from attrs import evolve, frozen

from hexpipes import _seam
from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names, random_source, seat_of
from hexpipes._common.drawable import Drawable
from hexpipes._common.names import check_player_names
from hexpipes._common.theme import Theme
from hexpipes._common.wording import listed, printable, quoted
from hexpipes.board import Board
from hexpipes.data import GameData, PublicGameData
from hexpipes.deal import dealt
from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.geometry import Cell
from hexpipes.placement import forbidden_cell, legal_cells
from hexpipes.results import Standings, standings_of
from hexpipes.rules import STANDARD, Rules, check_players, check_symbols
from hexpipes.tiles import Tile
from hexpipes.tileset import take_tiles
from hexpipes.view import View

T = TypeVar("T")


@frozen
class _Setup:
    """The part of a game that placing a tile leaves as it is."""

    rules: Rules
    players: tuple[str, ...]
    called: bool
    draws: tuple[Tile, ...]


@frozen(repr=False)
class Game(Drawable):
    """A round in which everyone places the same tiles. Start one with `new`.

    Each move gives a new game and leaves the old one as it was. In a solo game ``player`` may be
    left out.
    """

    _setup: _Setup
    #: How many tiles everyone has placed.
    turn: int
    _boards: tuple[Board, ...]
    _moves: tuple[tuple[Cell, ...], ...]

    @staticmethod
    def new(
        rules: Rules = STANDARD,
        players: int | Iterable[str] = 1,
        seed: int | str | None = None,
        draws: Iterable[Tile | str] | str | None = None,
        called: bool = False,
    ) -> "Game":
        """A game dealt at random, from a ``seed``, from given ``draws``, or by `call`.

        ``players`` is their names, or a count that names them ``"1"``, ``"2"``, ... Names must
        differ in more than their case, and none may be blank. A ``seed`` is a number or any text,
        such as a date, and deals the same game on every machine.
        """
        instance(rules, Rules, "the rules")
        if (seed is not None) + (draws is not None) + bool(called) > 1:
            raise RulesError("give only one of seed, draws and called: each says how tiles come")
        if called:
            tiles: tuple[Tile, ...] = ()
        elif draws is None:
            tiles = random_draws(rules, random_source(seed))
        else:
            tiles = _given_draws(rules, draws)
        names = player_names(players)
        check_player_names(names)  # not in `start`, since a saved game may have any names
        return start(rules, names, tiles, bool(called))

    @property
    def rules(self) -> Rules:
        """The variant being played."""
        return self._setup.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in seat order."""
        return self._setup.players

    @property
    def called(self) -> bool:
        """Whether the tiles come by `call`."""
        return self._setup.called

    @property
    def tile(self) -> Tile | None:
        """The tile to place; ``None`` before it is called and when the game is over."""
        draws = self._setup.draws
        return draws[self.turn] if self.turn < len(draws) else None

    @property
    def waiting(self) -> tuple[str, ...]:
        """The players who have yet to place `tile`."""
        if self.turn == len(self._setup.draws):
            return ()
        seats = zip(self.players, self._moves, strict=True)
        return tuple([name for name, moves in seats if len(moves) == self.turn])

    @property
    def boards(self) -> Mapping[str, Board]:
        """Each player's board."""
        return dict(zip(self.players, self._boards, strict=True))

    @property
    def is_over(self) -> bool:
        """Whether every board is full."""
        return self.turn == len(self._setup.rules.first_board.empty_cells)

    def legal_cells(self, player: str | None = None) -> tuple[Cell, ...]:
        """Where the player may place `tile`: nowhere, unless they are `waiting`."""
        seat = seat_of(player, self._setup.players)
        tile, previous = self._tile_and_previous(seat)
        if tile is None:
            return ()
        return legal_cells(self._setup.rules.placement, self._boards[seat], tile, previous)

    def view(self, player: str | None = None) -> View:
        """What the player may know. Give bots and remote players this, never the game."""
        seat = seat_of(player, self._setup.players)
        tile, previous = self._tile_and_previous(seat)
        return View(self._boards[seat], tile, self.rules, previous, len(self._boards))

    def moves(self, player: str | None = None) -> tuple[tuple[Cell, Tile], ...]:
        """Each cell that the player has filled and its tile, in the order of play."""
        return tuple(
            zip(self._moves[seat_of(player, self._setup.players)], self._setup.draws, strict=False)
        )

    def scores(self) -> Standings[Board]:
        """The standings so far."""
        return standings_of(self.boards, self.rules)

    def place(self, cell: Cell | str, player: str | None = None) -> "Game":
        """The game after the player puts `tile` on the cell."""
        seat = seat_of(player, self._setup.players)
        tile, previous = self._tile_and_previous(seat)
        if tile is None:
            raise self._why_idle(seat)
        board, policy = self._boards[seat], self._setup.rules.placement
        after, cell = board.place(cell, tile), board.shape.cell(cell)
        legal = legal_cells(policy, board, tile, previous)
        if legal is not board.empty_cells and cell not in legal:
            raise forbidden_cell(policy, board.shape, tile, cell, legal)
        return self._with(seat, after, (*self._moves[seat], cell))

    def call(self, tile: Tile | str) -> "Game":
        """The game after the next tile is drawn at a real table."""
        if not self.called:
            raise IllegalMoveError(
                "this game deals its own tiles", remedy="start one with called=True"
            )
        if self.is_over:
            raise IllegalMoveError("the game is over", Reason.GAME_OVER)
        if self.tile is not None:
            raise IllegalMoveError(
                f"{listed(self.waiting)} must place {self.tile} first", Reason.OUT_OF_TURN
            )
        draws = (*self._setup.draws, self.rules.tiles.tile(tile))
        check_symbols(self.rules, draws[-1:])
        try:
            draws = take_tiles(self.rules.tiles, draws, lambda place: f"call {place + 1}")
        except RulesError as error:
            raise IllegalMoveError(error.problem, Reason.UNAVAILABLE, remedy=error.remedy) from None
        return evolve(self, setup=evolve(self._setup, draws=draws))

    def uncall(self) -> "Game":
        """The game without a mistaken `call`, as long as nobody has placed that tile."""
        if not self.called or self.waiting != self.players:
            raise IllegalMoveError(
                "only a called tile that nobody has placed can be taken back", Reason.CANNOT_UNDO
            )
        return evolve(self, setup=evolve(self._setup, draws=self._setup.draws[: self.turn]))

    def undo(self, player: str | None = None) -> "Game":
        """The game without the player's last placement, unless someone has placed a later tile."""
        seat = seat_of(player, self._setup.players)
        name, board, moves = printable(self.players[seat]), self._boards[seat], self._moves[seat]
        if not moves:
            raise IllegalMoveError(
                f"player {name} has placed no tile to take back", Reason.CANNOT_UNDO
            )
        if max(map(len, self._moves)) > len(moves):
            raise IllegalMoveError(
                f"it is too late for player {name} to undo: {self.tile} has been placed since",
                Reason.CANNOT_UNDO,
            )
        return self._with(seat, board.remove(moves[-1]), moves[:-1])

    def leave(self, player: str) -> "Game":
        """The game without that player and their board. The others go on."""
        seat = seat_of(player, self.players)
        if self.is_over:
            raise IllegalMoveError("the game is over", Reason.GAME_OVER)
        try:
            players = player_names(_without(self.players, seat))
            check_players(self.rules, len(players))
        except RulesError as error:
            raise IllegalMoveError(
                f"{quoted(player)} cannot leave: {error.problem}", remedy=error.remedy
            ) from None
        moves, setup = _without(self._moves, seat), evolve(self._setup, players=players)
        return Game(setup, min(map(len, moves)), _without(self._boards, seat), moves)

    def to_dict(self, player: str | None = None) -> GameData:
        """Everything that the player may know, as plain JSON data."""
        return _seam.render.game_data(self, player)

    def public_dict(self) -> PublicGameData:
        """Everything that a spectator may know, as plain JSON data."""
        return _seam.render.public_game_data(self)

    def to_json(self) -> str:
        """The game as text to save. It holds the coming draws, so keep it from the players."""
        return _seam.saved.game_to_json(self)

    @staticmethod
    def from_json(text: str | bytes, rules: Rules | None = None) -> "Game":
        """Replay a saved game. Pass ``rules`` if it was played under rules of your own."""
        return _seam.saved.game_from_json(text, rules)

    def to_svg(self, theme: Theme | None = None) -> str:
        """The tile to place, and every board with its points so far."""
        return _seam.render.game_picture(self).to_svg("Game", theme)

    def __repr__(self) -> str:
        placed = f"{self.turn} of {self.rules.turns} tiles placed"
        return f"<Game of {listed(map(repr, self.players))}, {placed}>"

    def _repr_html_(self) -> str:
        return _seam.render.game_html(self)

    def _tile_and_previous(self, seat: int) -> tuple[Tile | None, Tile | None]:
        """The tile that the player has to place, if any, and the one that they placed last."""
        draws, placed = self._setup.draws, len(self._moves[seat])
        tile = draws[placed] if placed == self.turn < len(draws) else None
        return tile, draws[placed - 1] if placed else None

    def _with(self, seat: int, board: Board, moves: tuple[Cell, ...]) -> "Game":
        all_boards, all_moves = list(self._boards), list(self._moves)
        all_boards[seat], all_moves[seat] = board, moves
        return Game(self._setup, min(map(len, all_moves)), tuple(all_boards), tuple(all_moves))

    def _why_idle(self, seat: int) -> IllegalMoveError:
        if self.is_over:
            return IllegalMoveError("the game is over", Reason.GAME_OVER)
        if self.tile is None:
            problem, remedy = "there is no tile to place yet", "call the next one first"
            return IllegalMoveError(problem, Reason.OUT_OF_TURN, remedy=remedy)
        name, others = printable(self.players[seat]), listed(self.waiting)
        problem = f"player {name} has placed {self.tile} and must wait for {others}"
        return IllegalMoveError(problem, Reason.OUT_OF_TURN)


def start(rules: Rules, players: tuple[str, ...], draws: tuple[Tile, ...], called: bool) -> Game:
    """A game before its first move, from names and tiles that are already checked."""
    count = len(players)
    check_players(rules, count)
    check_symbols(rules, ())
    setup = _Setup(rules, players, called, draws)
    return Game(setup, 0, (rules.first_board,) * count, ((),) * count)


def all_draws(game: Game) -> tuple[Tile, ...]:
    """The tiles dealt or called, the coming ones too."""
    return game._setup.draws


def random_draws(rules: Rules, source: Random) -> tuple[Tile, ...]:
    """A random tile for each empty cell."""
    check_symbols(rules, rules.tiles)
    return dealt(rules.deal, rules.tiles, rules.turns, source)


def _without(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    return items[:index] + items[index + 1 :]


def _given_draws(rules: Rules, draws: Iterable[Tile | str] | str) -> tuple[Tile, ...]:
    tiles = rules.tiles.take(draws)
    if len(tiles) < rules.turns:
        raise RulesError(
            f"{len(tiles)} draws cannot fill {rules.turns} cells",
            remedy="give one for each cell, or name them as they come with called=True",
        )
    check_symbols(rules, tiles)
    return tiles[: rules.turns]
