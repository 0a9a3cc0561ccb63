"""A game as a frozen value: its deal, and the actions taken since."""

from collections.abc import Iterable

from attrs import evolve, field, frozen

from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names, random_source, seat_of
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import counted, quoted
from hexpipes.errors import IllegalMoveError, RulesError
from hexpipes.tranquility import _seam
from hexpipes.tranquility.action import Action
from hexpipes.tranquility.common_actions import Discard
from hexpipes.tranquility.data import GameData, PublicGameData
from hexpipes.tranquility.deal import DealtCards, Stack, as_stack, as_stacks, shuffled_exploration
from hexpipes.tranquility.events import addressed
from hexpipes.tranquility.mode import Mode, check_mode
from hexpipes.tranquility.modes.base import Base
from hexpipes.tranquility.notation import parse_action
from hexpipes.tranquility.outcome import Outcome, decided
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Table, View

_BASE = Base()


@frozen(repr=False)
class Game(Drawable):
    """A game of Tranquility, as a frozen value. Begin one with `Game.new`.

    `play` returns the next game, so to take a move back, keep the last one. A game holds every
    hidden card: give a player their `view`, and never the game. Printed or drawn, it shows only
    its `table`. Games, views and actions can be pickled.

    Attributes:
        mode: The rules in use.
        players: The names in seat order.
        history: Every action so far.
    """

    mode: Mode
    players: tuple[str, ...]
    deal: DealtCards
    history: tuple[Action, ...]
    _state: State = field(eq=False)
    _mover_view: View = field(eq=False)

    @classmethod
    def new(
        cls,
        mode: Mode = _BASE,
        players: int | Iterable[str] | None = None,
        seed: int | str | None = None,
        *,
        piles: Iterable[Stack] | None = None,
        exploration: Stack | None = None,
    ) -> "Game":
        """Deal a game, ready for its first turn.

        Args:
            mode: The mode, with its settings. By default, the base game.
            players: Distinct names, or a count that names them ``"1"``, ``"2"`` and so on. By
                default, as few as the mode allows.
            seed: A number or any text, which fixes the shuffle.
            piles: Stacked piles in place of a shuffle, top first: one for each player, or just
                one in the competitive game. The opening hands come off the top. Nothing is added
                or removed, so a pile may be short, and has a Start only where you put one.
            exploration: The Pyramid's exploration deck, stacked likewise.

        Raises:
            RulesError: If the players or the stacked cards do not fit the mode, or a mode of your
                own is declared wrongly.

        >>> tq.Game.new(tq.Pyramid(), ["red", "blue"], seed=1)
        <Game of the Pyramid, 2 players, after 0 actions>
        >>> tq.Game.new(piles=[[30, "finish", 12, 5, 41, 77]]).view().hand
        (5, 12, 30, 41, Special.FINISH)
        """
        instance(mode, Mode, "the mode")
        names = player_names(mode.player_counts[0] if players is None else players)
        check_mode(mode, len(names))
        source = random_source(seed)
        if piles is None:
            deal = DealtCards.shuffled(mode.box, len(names), source)
        else:
            deal = DealtCards.stacked(mode.box, len(names), as_stacks(piles))
        deck = (
            shuffled_exploration(mode.box, source) if exploration is None else as_stack(exploration)
        )
        return cls.dealt(mode, names, evolve(deal, exploration=deck))

    @classmethod
    def dealt(cls, mode: Mode, players: tuple[str, ...], deal: DealtCards) -> "Game":
        """The game that begins with that deal."""
        deal.check(mode, len(players))
        state = deal.lay_out(mode, players)
        if len(state.table().tallies) != len(players) * mode.is_competitive:
            raise RulesError(
                "a mode gives a Tally for each player if it is_competitive, and else none"
            )
        return cls(mode, players, deal, (), state, _settle(state))

    @property
    def table(self) -> Table:
        """What everyone can see."""
        return self._mover_view.table

    @property
    def to_move(self) -> str:
        """Who decides next. Once the game is over, who would have."""
        return self.table.to_move

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or ``None`` while it goes on."""
        return self.table.outcome

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.outcome is not None

    def view(self, player: str | None = None) -> View:
        """Return all that one player may know: the table, their hand and their own discards.

        Args:
            player: The player's name. In a solo game it may be left out.

        Raises:
            IllegalMoveError: If nobody has that name, or a name is needed.
        """
        seat = seat_of(player, self.players)
        return self._mover_view if seat == self.table.seat else self._state.view(seat)

    def legal_actions(self) -> tuple[Action, ...]:
        """Return every action that the player to move may take, or none once the game is over."""
        return self._mover_view.legal_actions()

    def play(self, action: Action | str, player: str | None = None) -> "Game":
        """Return the game after the player to move takes one action.

        A turn is one or more actions: a placement, say, and a discard for each card that it costs.
        ``table.owed`` counts the cards still to pay. The hand refills by itself as the turn ends.

        Args:
            action: One of `legal_actions`, or its text in either case.
            player: If given, the action is refused unless this player is to move.

        Raises:
            IllegalMoveError: If the action is illegal. The message and ``reason`` say why.
            NotationError: If the text is not an action.

        >>> game = tq.Game.new(piles=[[12, 13, 30, 40, 50, 60, 70, 80]])
        >>> game = game.play(tq.Place(12, "C1")).play("place 13 D1")
        >>> game.table.owed
        1
        >>> game.play("discard 50").view().hand
        (30, 40, 60, 70, 80)
        """
        view = self._mover_view if player is None else self.view(player)
        if isinstance(action, str):
            action = parse_action(action, self.mode)
        if not isinstance(action, Action):
            raise IllegalMoveError(
                f"{quoted(action)} is not an action", remedy="see legal_actions()"
            )
        if objection := action.objection(view):
            raise IllegalMoveError(*objection)
        state = self._state.copy()
        action.apply(state)
        history = (*self.history, action)
        return Game(self.mode, self.players, self.deal, history, state, _settle(state))

    def to_dict(self, player: str | None = None) -> GameData:
        """Return one player's `view` as plain JSON data, which is safe to send to that player.

        Args:
            player: The player's name. In a solo game it may be left out.

        Raises:
            IllegalMoveError: If nobody has that name, or a name is needed.

        >>> tq.Game.new(piles=[[12, 30, "start"]]).to_dict()["legal_actions"]
        ['start']
        """
        return _seam.render.view_data(self.view(player))

    def public_dict(self) -> PublicGameData:
        """Return the `table` as plain JSON data for spectators, with no hand, even when solo."""
        return _seam.render.table_data(self.table)

    def to_json(self) -> str:
        """Return the game as JSON for `from_json`, at any point, in mid-turn too.

        The text holds every hidden card, so keep it from the players. Its fields are:

        =============== ========================================================================
        ``format``      ``hexpipes.tranquility``.
        ``version``     2.
        ``mode``        ``base``, ``arch``, ``pyramid``, ``day-and-night`` or ``competitive``.
        ``settings``    The mode's arguments, with the layout in full.
        ``players``     The names in seat order.
        ``hands``       Each seat's opening draw, with any Compass that was then replaced.
        ``piles``       What was left of each pile, top first, before any market was dealt.
        ``exploration`` The Pyramid's exploration deck, top first.
        ``actions``     The text of every action, in order.
        =============== ========================================================================

        A mode of your own is saved under its ``name``, and adds two digests: ``does``, of its
        play, and ``reached``, of the last position.
        """
        return _seam.saved.game_to_json(self)

    @classmethod
    def from_json(cls, text: str | bytes, mode: Mode | None = None) -> "Game":
        """Load a saved game by replaying its actions.

        Args:
            text: What `to_json` returned.
            mode: The mode, if it is one of your own, since a file never holds code. It is known
                by its settings, by the legal actions and positions of six fixed games of random
                play, and by the position that the saved actions reach. A rule that none of those
                meets, such as one for the last turn, can change unnoticed.

        Raises:
            NotationError: If the text is damaged, or in a later version of the format.
            IllegalMoveError: If a saved action is illegal. The message names it.
            RulesError: If ``mode`` is needed and missing, or differs from the saved game's.

        >>> game = tq.Game.new(seed=1)
        >>> tq.Game.from_json(game.to_json()) == game
        True
        """
        return _seam.saved.game_from_json(text, mode)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG picture of the table. For one with a hand, draw a `view`."""
        return self.table.to_svg(theme)

    def __str__(self) -> str:
        return str(self.table)

    def __repr__(self) -> str:
        players, actions = counted(len(self.players), "player"), len(self.history)
        return f"<Game of {self.mode.title}, {players}, after {counted(actions, 'action')}>"


def hidden_state(game: Game) -> State:
    """A copy of where every card lies."""
    return game._state.copy()


def _settle(state: State) -> View:
    """End the game if its mode says so, and give the view of the player to move."""
    view = state.view(state.seat)
    if not (outcome := state.outcome or state.mode.ending(view) or _stalemate(view)):
        return view
    state.outcome = evolve(outcome, tallies=view.table.tallies)
    return state.view(state.seat)


def _stalemate(view: View) -> Outcome | None:
    table = view.table
    # A discard is nearly always legal, and is the quickest action to check.
    if any(view.legal(Discard, *table.mode.actions)):
        return None
    reason = f"{addressed(view.player)} has no legal action"
    return decided(reason, table.tallies) if table.mode.is_competitive else Outcome(reason)
