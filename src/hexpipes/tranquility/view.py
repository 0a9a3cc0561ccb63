"""What may be known: the table by everyone, a view by one player."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from attrs import field, frozen

from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes.errors import Reason
from hexpipes.tranquility import _seam
from hexpipes.tranquility.board import Board
from hexpipes.tranquility.cards import Card, Cards, Facing
from hexpipes.tranquility.display import Display
from hexpipes.tranquility.events import Event, addressed
from hexpipes.tranquility.outcome import Outcome, Tally

if TYPE_CHECKING:
    from hexpipes.tranquility.action import Action
    from hexpipes.tranquility.mode import Mode


class Objection(NamedTuple):
    """Why an action is illegal. An action or a mode may give just the message in its place.

    Args:
        message: The text of the `~hexpipes.IllegalMoveError` that playing the action raises.
        reason: That error's `~hexpipes.Reason`.
    """

    message: str
    reason: Reason = Reason.NOT_ALLOWED


@frozen(kw_only=True)
class Table(Drawable):
    """What everyone can see. It draws itself in a notebook, and ``str(table)`` is its text.

    Attributes:
        mode: The rules in use.
        players: The names in seat order, which the other tuples follow.
        seat: The seat of the player to move.
        board: The Islands and Storms.
        hand_sizes: How many cards each player holds.
        pile_sizes: How many cards each pile has; the competitive game has only one.
        discard_sizes: How many cards are on each player's discard pile.
        facings: Which way up each player's Islands go down, where that matters.
        exploration_size: How many exploration cards are left.
        market: The face-up cards, the next to be taken first.
        started: Whether a Start is down.
        owed: How many cards must be discarded before play goes on.
        later_seats: While the team pays for the Start, the seats that have yet to be asked;
            otherwise ``None``.
        declared: The card that a Wild has been declared to be, until it is played.
        events: Everything that has happened in the open, oldest first.
        outcome: How the game ended, or ``None``.
    """

    mode: "Mode"
    players: tuple[str, ...]
    seat: int
    board: Board = field(repr=False)
    hand_sizes: tuple[int, ...]
    pile_sizes: tuple[int, ...]
    discard_sizes: tuple[int, ...]
    facings: tuple[Facing | None, ...]
    exploration_size: int
    market: Cards
    started: bool
    owed: int
    later_seats: tuple[int, ...] | None
    declared: Card | None
    events: tuple[Event, ...] = field(repr=False)
    outcome: Outcome | None

    @property
    def to_move(self) -> str:
        """The name of the player to move."""
        return self.players[self.seat]

    @property
    def later_hands(self) -> int:
        """How many cards the seats hold that have yet to be asked to pay for the Start."""
        return sum(self.hand_sizes[seat] for seat in self.later_seats or ())

    @property
    def exploring_cells(self) -> frozenset[str]:
        """The empty cells on which an Island would draw an exploration card."""
        return self.display.exploring

    @property
    def display(self) -> Display:
        """What the mode adds to pictures."""
        return self.mode.display(self)

    @property
    def tallies(self) -> tuple[Tally, ...]:
        """The scores so far in a competitive game."""
        return self.mode.tallies(self)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG picture of the table, with no hand in it."""
        return _seam.render.table_svg(self, theme)

    def __str__(self) -> str:
        return _seam.render.table_text(self)


@frozen
class View(Drawable):
    """All that one player may know, and so all that a bot needs. `Game.view` gives one.

    It prints and draws itself as a `Table` does, with the hand.

    Attributes:
        table: What everyone can see.
        player: Whose view this is.
        hand: Their cards: Islands as ascending numbers, then members of `Special`.
        discarded: The cards that they have discarded from that hand, oldest first.
    """

    table: Table
    player: str
    hand: Cards
    discarded: Cards

    @property
    def seat(self) -> int:
        """The player's place in ``table.players``."""
        return self.table.players.index(self.player)

    @property
    def playable(self) -> Cards:
        """The cards to choose from: the hand, or only the Wild once it has been declared."""
        return self.hand if self.table.declared is None else (self.table.declared,)

    def turn_objection(self) -> Objection | None:
        """Why the player may do nothing at all now, or ``None`` if they are to move."""
        if self.table.outcome:
            return Objection("the game is over", Reason.GAME_OVER)
        if self.player != self.table.to_move:
            return Objection(f"{addressed(self.table.to_move)} is to move", Reason.OUT_OF_TURN)
        return None

    def legal_actions(self) -> tuple["Action", ...]:
        """Return every action that the player may take now: none, unless they are to move."""
        return tuple(self.legal(*self.table.mode.actions))

    def legal(self, *kinds: type["Action"]) -> Iterator["Action"]:
        """The legal actions of those kinds, found one at a time."""
        for kind in kinds:
            yield from (action for action in kind.candidates(self) if not action.objection(self))

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG picture of the table and the hand."""
        return _seam.render.view_svg(self, theme)

    def __str__(self) -> str:
        return _seam.render.view_text(self)
