"""What the engine asks of a mode. The defaults are the base game's answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import ClassVar

from attrs import field, frozen

from hexpipes._common.checks import instance, whole_number
from hexpipes.errors import RulesError
from hexpipes.tranquility.actions import Action, PlayStart
from hexpipes.tranquility.board import Board
from hexpipes.tranquility.cards import HAND_SIZE, Cards, Facing
from hexpipes.tranquility.layout import Layout
from hexpipes.tranquility.outcome import Outcome, Tally
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Table, View

MAX_SEATS = 5


def as_layout(value: Layout) -> Layout:
    """The value, if it is a layout."""
    return instance(value, Layout, "the layout")


def _as_seat(value: int) -> int:
    return whole_number(value, "first_seat", 0, MAX_SEATS - 1)


@frozen
class Mode(ABC):
    """The base of the five modes, with the settings that they all have.

    :param layout: The cells to fill.
    :param first_seat: Who begins, counted from 0.
    """

    #: What saved games and the command call the mode.
    name: ClassVar[str]
    #: What a sentence calls it.
    title: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]]
    player_counts: ClassVar[range] = range(1, MAX_SEATS + 1)
    #: The cards that are shuffled in with the Islands.
    specials: ClassVar[Cards] = ()
    #: Whether there is one pile, which feeds a market, and not one for each player.
    has_market: ClassVar[bool] = False

    layout: Layout = field(default=Layout.grid(6, 6), converter=as_layout)
    first_seat: int = field(default=0, converter=_as_seat, kw_only=True)

    def check_seats(self, seats: int) -> None:
        """Refuse a number of players that cannot play this."""
        fewest, most = self.player_counts[0], self.player_counts[-1]
        if seats not in self.player_counts:
            allowed = f"exactly {most}" if fewest == most else f"{fewest} to {most}"
            raise RulesError(f"{self.title} is for {allowed} players, not {seats}")
        if self.first_seat >= seats:
            raise RulesError(f"first_seat is {self.first_seat}, but the last seat is {seats - 1}")

    @property
    def uses_start(self) -> bool:
        """Whether each pile gets a Start, one of which must be played."""
        return PlayStart in self.actions

    @property
    def islands_removed(self) -> int:
        """How many Islands stay in the box, unseen."""
        return 0

    @property
    def exploring_cells(self) -> tuple[str, ...]:
        """The cells on which an Island draws an exploration card."""
        return ()

    @property
    def exploration_deck(self) -> Cards:
        """The exploration cards, unshuffled."""
        return ()

    @property
    def wanted_facings(self) -> Mapping[str, Facing]:
        """Which way up each cell's Island must lie in the end, where that matters."""
        return {}

    def facing_wrong(self, board: Board) -> list[str]:
        """The cells whose Islands must still be flipped."""
        return [
            cell
            for cell, facing in self.wanted_facings.items()
            if cell in board.placed and board.placed[cell].facing is not facing
        ]

    def shuffled_exploration(self, source: Random) -> Cards:
        """The exploration deck, ready for play."""
        return ()

    def opening_draw(self, pile: Cards) -> Cards:
        """The cards at the top of a pile that a player draws before the game."""
        return pile[:HAND_SIZE]

    def set_up(self, state: State) -> None:
        """Finish setting the table, once the opening hands are drawn."""
        return

    def extra_draws(self, seats: int) -> int:
        """How many cards each player draws before the team pays for the Start."""
        return 0

    def draw(self, state: State, seat: int, count: int) -> None:
        """Bring that many cards into a hand, or as many as there are."""
        state.hands[seat] += state.take_from_pile(seat, count)

    def after_placing(self, state: State, cell: str, cost: int) -> int:
        """Do what follows an Island's arrival on a cell, and say how many cards are then owed."""
        return cost

    def tallies(self, table: Table) -> tuple[Tally, ...]:
        """The scores so far, if the mode keeps any."""
        return ()

    @abstractmethod
    def ending(self, view: View) -> Outcome | None:
        """How the game ends before the player with this view can move, if it does."""
