"""A game in which the players move in turn."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, TypeVar

from attrs import evolve, frozen

from hexpipes._common.dealing import player_names, random_source, seat_of, shuffled
from hexpipes._common.drawable import Drawable
from hexpipes._common.names import check_player_names
from hexpipes._common.theme import Theme
from hexpipes._common.wording import counted, listed, quoted
from hexpipes.board import Board
from hexpipes.data import TurnsData
from hexpipes.errors import IllegalMoveError, Reason
from hexpipes.results import Standings, score_table
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring.kinds import awards_by_player
from hexpipes.tiles import Tile
from hexpipes.turns.action import Action, field_options, parse_action, refusal
from hexpipes.turns.bonuses import Bonus
from hexpipes.turns.pictures import table_picture
from hexpipes.turns.saved import from_json, to_json
from hexpipes.turns.setup import TurnSetup, checked_setup
from hexpipes.turns.supplies import Hand, Supply
from hexpipes.turns.view import View

T = TypeVar("T")


@frozen
class Move:
    """An action that was taken, as listed in `Game.moves`.

    Attributes:
        player: Who took it.
        round: In which round, from 1. A round is a turn for each player whose board is not full.
        action: The `Action`.
        board: The player's board afterwards.
    """

    player: str
    round: int
    action: Action
    board: Board


@frozen
class _Seat:
    board: Board
    previous: Tile | None
    uses: tuple[tuple[type[Action], int], ...]


@frozen
class _Pool:
    reach: tuple[Tile, ...]
    pile: tuple[Tile, ...]

    def filled(self, size: int) -> "_Pool":
        lacking = max(0, size - len(self.reach))
        return _Pool(self.reach + self.pile[:lacking], self.pile[lacking:])


@frozen(repr=False)
class Game(Drawable):
    """A game in which the players move in turn until every board is full. Start one with `new`.

    A player whose board is full is passed over. Each action returns a new game and leaves the old
    one as it was. In a game for one, a ``player`` argument may be left out.

    Attributes:
        round: The round in play, from 1.
        moves: A `Move` for everything that has been done, in order. It names tiles that were
            turned in a hidden hand, so keep it from the players.

    >>> from hexpipes import turns
    >>> game = turns.Game.new(players=["red", "blue"], seed=1, supply=turns.Hand(2))
    >>> game.play(game.legal_actions()[0]).to_move
    'blue'
    """

    _setup: TurnSetup
    _decks: tuple[tuple[Tile, ...], ...]
    _seats: tuple[_Seat, ...]
    _pools: tuple[_Pool, ...]
    _mover: int = 0
    round: int = 1
    moves: tuple[Move, ...] = ()

    @staticmethod
    def new(
        rules: Rules = STANDARD,
        players: int | Iterable[str] = 1,
        seed: int | str | None = None,
        *,
        supply: Supply = Hand(1),  # noqa: B008 (it is frozen)
        allow: Mapping[Any, int] | None = None,
        bonuses: Iterable[Bonus] = (),
    ) -> "Game":
        """Deal a game.

        Args:
            rules: The variant. Its deal must be the fair shuffle.
            players: Their names, or a count, as for `hexpipes.Game.new`.
            seed: A number or any text, which deals the same game on every machine.
            supply: Where the tiles come from, such as ``Hand(2)`` or ``Market(3)``.
            allow: How often each player may take each class of action, as in ``{Discard: 2}``.
                Leave out `Place`, which has no limit.
            bonuses: What pays beside the rules' scoring, such as ``[FirstLine(10)]``.

        Raises:
            RulesError: If a set is too small for the players who share it, or an argument is not
                as above.
            UnsupportedRuleError: If the rules have a deal of their own.
        """
        check_player_names(names := player_names(players))
        setup = checked_setup(rules, names, supply, {} if allow is None else allow, bonuses)
        source = random_source(seed)
        return _start(setup, [tuple(shuffled(rules.tiles, source)) for _ in set(setup.pools)])

    @property
    def rules(self) -> Rules:
        """The variant being played."""
        return self._setup.rules

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in seat order."""
        return self._setup.players

    @property
    def to_move(self) -> str:
        """Who acts next. Once the game is over, who acted last."""
        return self.players[self._mover]

    @property
    def is_over(self) -> bool:
        """Whether every board is full."""
        return self._seats[self._mover].board.is_full

    @property
    def boards(self) -> Mapping[str, Board]:
        """Each player's board."""
        return {name: seat.board for name, seat in zip(self.players, self._seats, strict=True)}

    @property
    def open_tiles(self) -> tuple[Tile, ...]:
        """The tiles in reach if every player sees them, as in a market; otherwise none."""
        return self._pools[0].reach if len(self._pools) == 1 else ()

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions of the `moves`."""
        return tuple(move.action for move in self.moves)

    def uses(self, player: str | None = None) -> dict[type[Action], int]:
        """Return how many more times the player may take each limited action."""
        return dict(self._seats[seat_of(player, self.players)].uses)

    def view(self, player: str | None = None) -> View:
        """Return what the player may know. Give bots and remote players this, never the game."""
        number, pools = seat_of(player, self.players), self._setup.pools
        name, seat, pool = self.players[number], self._seats[number], self._pools[pools[number]]
        sharing = (n for n, each in zip(self.players, pools, strict=True) if each == pools[number])
        return View(
            player=name,
            rules=self.rules,
            board=seat.board,
            tiles=pool.reach,
            unseen=tuple(sorted(pool.pile, key=str)),
            previous=seat.previous,
            uses=dict(seat.uses),
            others={other: board for other, board in self.boards.items() if other != name},
            sharers=tuple(other for other in sharing if other != name),
            to_move=None if self.is_over else self.to_move,
            kinds=self._setup.kinds,
        )

    def legal_actions(self) -> tuple[Action, ...]:
        """Return what the player to move may do. It is empty only when the game is over."""
        return self.view(self.to_move).legal_actions()

    def play(self, action: Action | str, player: str | None = None) -> "Game":
        """Return the game after the player to move takes an action.

        No action may move a printed tile, or leave too few tiles to fill the boards, so a game
        cannot get stuck.

        Args:
            action: An action, or its text, such as ``"place 974 C3"``. Write a tile as it lies.
            player: If given, the action is refused unless this is the player to move. Pass it for
                remote players.

        Raises:
            IllegalMoveError: If the action is not legal. The message says why.

        >>> from hexpipes import turns
        >>> turns.Game.new(seed=1).play("place 564 C3").history
        (Place(tile=Tile(5, 6, 4), cell='C3'),)
        """
        if self.is_over:
            raise IllegalMoveError("the game is over", Reason.GAME_OVER)
        if player is not None and seat_of(player, self.players) != self._mover:
            raise IllegalMoveError(f"{quoted(self.to_move)} is to move", Reason.OUT_OF_TURN)
        if not isinstance(action, Action | str):
            problem = f"{quoted(action)} is not an action"
            raise IllegalMoveError(problem, remedy="see legal_actions()")
        # Every action goes through its text, so what can be played can be saved.
        view = self.view(self.to_move)
        action = parse_action(str(action), self._setup.kinds, view)
        if error := refusal(action, view):
            raise error
        return self._after(action, action.apply(view))

    def undo(self) -> "Game":
        """Return the game before the last action, whoever took it. The same tiles will come again.

        Raises:
            IllegalMoveError: If no action has been taken.
        """
        if not self.moves:
            raise IllegalMoveError("there is no action to take back", Reason.CANNOT_UNDO)
        return reduce(Game.play, self.history[:-1], _start(self._setup, self._decks))

    def scores(self) -> Standings[Board]:
        """Return the standings so far, with the bonuses."""
        scores = dict(score_table(self.boards, self.rules, check=False))
        for bonus in self._setup.bonuses:
            for name, won in awards_by_player(bonus, bonus.awards(self), self.boards).items():
                scores[name] = evolve(scores[name], awards=(*scores[name].awards, *won))
        return Standings(scores)

    def to_dict(self, player: str | None = None) -> TurnsData:
        """Return everything that the player may know, as plain JSON data.

        Returns:
            A `~hexpipes.data.TurnsData`. ``player``, ``to_move``, ``tiles``, ``unseen`` and
            ``legal_actions`` are the `View`'s, as text. ``players``, ``round``, ``is_over``,
            everyone's ``uses`` and ``boards``, and the ``standings`` are the game's. ``cells`` has
            each cell's ``[q, r]``.
        """
        view, name = self.view(player), self.rules.shape.name
        return {
            "player": view.player,
            "players": [*self.players],
            "to_move": view.to_move,
            "round": self.round,
            "is_over": self.is_over,
            "tiles": [*map(str, view.tiles)],
            "unseen": [*map(str, view.unseen)],
            "legal_actions": [*map(str, view.legal_actions())],
            "uses": {
                each: {kind.verb(): count for kind, count in self.uses(each).items()}
                for each in self.players
            },
            "cells": {name(cell): [cell.q, cell.r] for cell in self.rules.shape},
            "boards": {
                each: {name(c): str(board[c]) if board[c] else None for c in board.shape}
                for each, board in self.boards.items()
            },
            "standings": self.scores().to_dict(),
        }

    def to_json(self) -> str:
        """Return the game as text to save. It holds the hidden tiles, so keep it from the players.

        The format is ``hexpipes.turns``, version 1. It has ``rules`` and ``players`` as in other
        :doc:`saved games </saved-games>`; the classes and settings of ``supply``, ``allow`` and
        ``bonuses``; ``decks``, with each hand's or market's set in the order of drawing;
        ``actions``, as text; and ``outcome``, with each board and total.
        """
        return to_json(self._setup, self._decks, self)

    @staticmethod
    def from_json(
        text: str | bytes,
        rules: Rules | None = None,
        *,
        supply: Supply | None = None,
        allow: Mapping[Any, int] | None = None,
        bonuses: Iterable[Bonus] | None = None,
    ) -> "Game":
        """Open a saved game by replaying its actions. It never imports or runs code from the text.

        Pass again, as you did to `new`, each argument that has a class of yours.

        Raises:
            NotationError: If the text is not such a game.
            RulesError: If a class of yours is missing, an argument is not what was saved, or the
                replay does not give the saved boards and totals.
            IllegalMoveError: If a saved action is illegal.

        >>> from hexpipes import turns
        >>> game = turns.Game.new(supply=turns.Hand(2), allow={turns.Cover: 1})
        >>> turns.Game.from_json(game.to_json()) == game
        True
        """
        return from_json(text, _start, rules, supply, allow, bonuses)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return a picture of the boards, the open tiles and the uses left, with no hidden hand."""
        return table_picture(self).to_svg("Game", theme)

    def __repr__(self) -> str:
        actions = counted(len(self.moves), "action")
        return f"<Game of {listed(map(repr, self.players))}, after {actions}>"

    def _after(self, action: Action, view: View) -> "Game":
        mover, number = self._mover, self._setup.pools[self._mover]
        uses = dict(self._seats[mover].uses)
        if type(action) in uses:
            uses[type(action)] -= 1
        seats = _replaced(self._seats, mover, _Seat(view.board, view.previous, tuple(uses.items())))
        pool = _Pool(view.tiles, self._pools[number].pile).filled(self._setup.supply.size)
        moves = (*self.moves, Move(view.player, self.round, action, view.board))
        game = evolve(self, seats=seats, pools=_replaced(self._pools, number, pool), moves=moves)
        # The next to move is the first whose board is not full. That may be the mover again.
        first_step = 1 if action.ends_turn else 0
        for step in range(first_step, len(seats) + 1):
            laps, seat = divmod(mover + step, len(seats))
            if not seats[seat].board.is_full:
                return evolve(game, mover=seat, round=self.round + laps)
        return game


def _start(setup: TurnSetup, decks: Iterable[tuple[Tile, ...]]) -> Game:
    decks = tuple(decks)
    seats = (_Seat(setup.rules.first_board, None, setup.allow),) * len(setup.players)
    game = Game(setup, decks, seats, tuple(_Pool((), d).filled(setup.supply.size) for d in decks))
    # An action or a bonus that cannot work here raises now, and not in the middle of a game.
    for kind in setup.kinds:
        field_options(kind, game.view(game.to_move))
    game.scores()
    return game


def _replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
