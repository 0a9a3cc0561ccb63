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
    """One round, in which everyone places the same tiles on their own boards. Start it with `new`.

    In each turn `tile` is drawn, and the `waiting` players `place` it in any order. Then the next
    is drawn, until the game `is_over`. A move returns a new game and leaves the old one as it was,
    so assign the result.

    A ``player`` argument is a name, and may be left out in a game for one. A missing or unknown
    name raises `IllegalMoveError`. To show the game, use ``print(game.view(player))``, `to_svg` or
    `to_dict`. ``hexpipes.bots`` has computer players.

    Attributes:
        turn: How many tiles everyone has placed.

    >>> game = hp.Game.new(players=["red", "blue"], seed=7)
    >>> game = game.place("C3", "red")
    >>> print(game.tile, game.waiting)
    178 ('blue',)
    >>> while not game.is_over:
    ...     player = game.waiting[0]
    ...     game = game.place(game.legal_cells(player)[0], player)
    >>> game.scores()["red"].total
    0
    """

    _setup: _Setup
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
        """Start a game. Without ``seed``, ``draws`` or ``called``, each is a new shuffle.

        Args:
            rules: The variant.
            players: Up to 1,000 names, or a count that names them ``"1"``, ``"2"`` and so on. A
                name has 1 to 1,000 characters, and two must differ in more than their case and
                outer spaces.
            seed: A whole number or any text, such as a date, which deals the same game on every
                machine. Spaces around it do not count, and ``"7"`` is the seed 7. Anyone who
                knows it can see the whole deal.
            draws: The tiles in the order in which they come, as a list or as text. There must be
                one for each turn, and any more are left out.
            called: If true, nothing is dealt. Pass each tile to `call` as it is drawn at a table.

        Raises:
            RulesError: If the names or the draws do not fit the above or the rules, or more than
                one of ``seed``, ``draws`` and ``called`` is given.
            NotationError: If the text of a draw is no tile of the set.
            MissingSymbolError: If the rules need suns and moons, and the tiles have none.

        >>> game = hp.Game.new(players=["red", "blue"], seed=7)
        >>> print(game.tile)
        178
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
        """Each player's `Board`, by name."""
        return dict(zip(self.players, self._boards, strict=True))

    @property
    def is_over(self) -> bool:
        """Whether every board is full."""
        return self.turn == len(self._setup.rules.first_board.empty_cells)

    def legal_cells(self, player: str | None = None) -> tuple[Cell, ...]:
        """Return the cells where the player may place `tile`, or none unless they are `waiting`.

        They are `Cell` values, which the shape turns into names:

        >>> game = hp.Game.new(hp.Rules(placement=hp.Contiguous())).place("A1")
        >>> [game.rules.shape.name(cell) for cell in game.legal_cells()]
        ['A2', 'B1', 'B2']
        """
        seat = seat_of(player, self._setup.players)
        tile, previous = self._tile_and_previous(seat)
        if tile is None:
            return ()
        return legal_cells(self._setup.rules.placement, self._boards[seat], tile, previous)

    def view(self, player: str | None = None) -> View:
        """Return what the player may know. Give bots this, and never the game, which has the draws.

        >>> from hexpipes.bots import Heuristic
        >>> game = hp.Game.new(seed=7)
        >>> game.place(Heuristic().choose(game.view())).turn
        1
        """
        seat = seat_of(player, self._setup.players)
        tile, previous = self._tile_and_previous(seat)
        return View(self._boards[seat], tile, self.rules, previous, len(self._boards))

    def moves(self, player: str | None = None) -> tuple[tuple[Cell, Tile], ...]:
        """Return each cell that the player has filled and its tile, in the order of play.

        >>> hp.Game.new(seed=7).place("C3").moves()
        ((Cell(0, 0), Tile(1, 7, 8)),)
        """
        return tuple(
            zip(self._moves[seat_of(player, self._setup.players)], self._setup.draws, strict=False)
        )

    def scores(self) -> Standings[Board]:
        """Return each player's `Score` by name. Before the end, only full lines count.

        >>> standings = hp.Game.new(players=["red", "blue"]).scores()
        >>> standings["red"].total, standings.winners
        (0, ('red', 'blue'))
        """
        return standings_of(self.boards, self.rules)

    def place(self, cell: Cell | str, player: str | None = None) -> "Game":
        """Return the game after the player puts `tile` on a cell.

        Args:
            cell: A `Cell` or a name such as ``"C3"``. You can pass on whatever a player typed.
            player: Who places it. In a game for one, it may be left out.

        Raises:
            IllegalMoveError: If the cell is unknown, taken or forbidden, the player is unknown or
                must wait, or the game is over. Its ``reason`` says which.

        >>> game = hp.Game.new(players=["red", "blue"], seed=7).place("C3", "red")
        >>> print(game.boards["red"]["C3"], game.waiting)
        178 ('blue',)
        """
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
        """Return a called game after its next tile is drawn at a real table.

        Args:
            tile: A `Tile` or its text, as for `TileSet.tile`. If you mistype it, see `uncall`.

        Raises:
            IllegalMoveError: If the game deals its own tiles or is over, someone has yet to place
                the last tile, or no copy of this one is left.
            NotationError: If the text is no tile of the set.
            MissingSymbolError: If the rules need suns and moons, and the tile has neither.

        >>> game = hp.Game.new(called=True).call("974").place("B2")
        >>> print(game.boards["1"]["B2"], game.tile)
        974 None
        """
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
        """Return the game without a mistaken `call`.

        Raises:
            IllegalMoveError: If no tile is called, or someone has placed it.
        """
        if not self.called or self.waiting != self.players:
            raise IllegalMoveError(
                "only a called tile that nobody has placed can be taken back", Reason.CANNOT_UNDO
            )
        return evolve(self, setup=evolve(self._setup, draws=self._setup.draws[: self.turn]))

    def undo(self, player: str | None = None) -> "Game":
        """Return the game without the player's last placement.

        The same tiles come again, so whoever goes back past a draw knows what is coming. If a bot
        has answered, take its move back first. To go back further, keep the earlier games.

        Raises:
            IllegalMoveError: If the player has placed nothing, or someone has placed a later tile.

        >>> game = hp.Game.new(players=["me", "bot"])
        >>> game.place("C3", "me").place("A1", "bot").undo("bot").undo("me") == game
        True
        """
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
        """Return the game without a player and their board, so that the others can go on.

        Raises:
            IllegalMoveError: If the game is over, or too few would be left for the rules.

        >>> hp.Game.new(players=["red", "blue"]).place("C3", "red").leave("blue").turn
        1
        """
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
        """Return everything that the player may know, as plain JSON data to send to them.

        Returns:
            A `~hexpipes.data.GameData`. It has the keys of `public_dict`, and the ``player``,
            their ``legal_cells``, and their ``moves``, each a ``cell`` and a ``tile``.

        >>> known = hp.Game.new(players=["red", "blue"], seed=7).place("C3", "red").to_dict("blue")
        >>> known["tile"], known["legal_cells"][:2], known["boards"]["red"]["C3"]
        ('178', ['A1', 'A2'], '178')
        """
        return _seam.render.game_data(self, player)

    def public_dict(self) -> PublicGameData:
        """Return everything that a spectator may know, as plain JSON data.

        Tiles and cells are text. All the boards are open, and no coming tile is shown.

        Returns:
            A `~hexpipes.data.PublicGameData`, with these keys.

            - ``players``, ``turn``, ``called``, ``is_over``, ``tile`` and ``waiting`` are the
              game's own, and ``turns`` is how many tiles each player places in all.
            - ``cells`` has each cell's ``[q, r]``, and ``boards`` the tiles by player and cell.
            - ``progress`` has, by player, the fields of each line's `LineProgress`.
            - ``remaining`` and ``chances`` are those of a `View`.
            - ``standings`` is `Standings.to_dict`.
        """
        return _seam.render.public_game_data(self)

    def to_json(self) -> str:
        """Return the game as text to save, which `from_json` opens in every later release.

        It holds the coming draws, so keep it from the players, and send them `to_dict`.

        >>> game = hp.Game.new(seed=7).place("C3")
        >>> hp.Game.from_json(game.to_json()) == game
        True
        """
        return _seam.saved.game_to_json(self)

    @staticmethod
    def from_json(text: str | bytes, rules: Rules | None = None) -> "Game":
        """Open a saved game by replaying its moves. It never imports or runs code from the text.

        Args:
            text: What `to_json` returned, and not a file's name.
            rules: Needed only if a rule is of a class of yours, or a tag is not made of text,
                numbers and tuples. Built-in rules come back by themselves.

        Raises:
            NotationError: If the text is damaged, is no saved game, or is in a newer format.
            RulesError: If ``rules`` are needed and missing, or differ from the saved ones.
            IllegalMoveError: If a saved move is illegal. The message names it.
        """
        return _seam.saved.game_from_json(text, rules)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return the tile to place, and every board with its points so far, as SVG text."""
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
