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
    """A game of Tranquility. Begin one with :meth:`new`.

    It holds every hidden card, so give a player their :meth:`view` and not the game. Printed or
    drawn, it shows only its :attr:`table`.
    """

    #: The rules in use.
    mode: Mode
    #: The names in seat order.
    players: tuple[str, ...]
    deal: DealtCards
    #: Every action so far.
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
        """A game before its first turn.

        :param mode: The mode, with its settings. By default, the base game.
        :param players: Distinct names, or a count that names them ``"1"``, ``"2"``, ... By
            default, as few as the mode allows.
        :param seed: A number or any text, which fixes the shuffle.
        :param piles: Stacked piles in place of a shuffle, top first: one for each player, or just
            one in the competitive game. The opening hands come off the top. Nothing is added or
            removed, so a pile may be short, and has a Start only where you put one.
        :param exploration: The Pyramid's exploration deck, stacked likewise.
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
        """All that one player may know. In a solo game the name may be left out."""
        seat = seat_of(player, self.players)
        return self._mover_view if seat == self.table.seat else self._state.view(seat)

    def legal_actions(self) -> tuple[Action, ...]:
        """What the player to move may do. It is empty only when the game is over."""
        return self._mover_view.legal_actions()

    def play(self, action: Action | str, player: str | None = None) -> "Game":
        """The game after the player to move takes an action, given as a value or as its text.

        :param player: If given, the action is refused unless this is the player to move.
        :raises ~hexpipes.IllegalMoveError: If the action is not legal; the message says why.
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
        """That player's `view` as plain JSON data."""
        return _seam.render.view_data(self.view(player))

    def public_dict(self) -> PublicGameData:
        """The `table` as plain JSON data, for spectators. It has no hand, even in a solo game."""
        return _seam.render.table_data(self.table)

    def to_json(self) -> str:
        """The game as JSON, hidden cards and all."""
        return _seam.saved.game_to_json(self)

    @classmethod
    def from_json(cls, text: str | bytes, mode: Mode | None = None) -> "Game":
        """Replay a saved game. Pass ``mode`` if it is one of your own."""
        return _seam.saved.game_from_json(text, mode)

    def to_svg(self, theme: Theme | None = None) -> str:
        """A picture of the table, with no hand in it."""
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
