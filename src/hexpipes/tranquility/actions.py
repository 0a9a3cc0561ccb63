"""The actions of the base game. Each says when it is illegal, and what it does otherwise."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Self

from attrs import astuple, field, frozen

from hexpipes._common.wording import counted
from hexpipes.errors import IllegalMoveError, Reason, RulesError
from hexpipes.tranquility.board import Board, Gap, Island
from hexpipes.tranquility.cards import Card, Special, as_card, as_island, card_name
from hexpipes.tranquility.layout import as_cell
from hexpipes.tranquility.outcome import Outcome
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, View

PAIR = 2
START_DISCARDS = 8


def as_target(value: str) -> str:
    """The name of the cell that an action is aimed at."""
    try:
        return as_cell(value)
    except RulesError as error:
        raise IllegalMoveError(str(error), Reason.UNKNOWN_CELL) from None


@frozen
class Action(ABC):
    """One decision of the player to move. ``str(action)`` is text that ``play`` accepts."""

    #: The first word of the action's text.
    verb: ClassVar[str]
    #: Whether the action may be taken while cards are owed.
    answers_debt: ClassVar[bool] = False

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        """Actions of this kind, among which are all the legal ones."""
        return [cls()]

    @property
    def plays(self) -> Card | None:
        """The card that the action plays, as opposed to discards."""
        return None

    @property
    def target(self) -> str | None:
        """The cell that the action names."""
        return getattr(self, "cell", None)

    def objection(self, view: View) -> Objection | None:
        """Why the player may not do this now, or ``None`` if they may."""
        table = view.table
        if objection := view.turn_objection():
            return objection
        if type(self) not in table.mode.actions:
            return Objection(f"{self.verb!r} is not an action in {table.mode.title}")
        if self.target is not None and self.target not in table.board.layout.indexes:
            return Objection(f"the board has no cell {self.target}", Reason.UNKNOWN_CELL)
        if table.owed and not self.answers_debt:
            return Objection(f"{counted(table.owed, 'more card')} must be discarded first")
        if Special.START in view.hand and not table.started and self.plays != Special.START:
            return Objection("you hold a Start and none is down, so you must play it")
        if table.declared is not None and self.plays != table.declared:
            return Objection(
                f"you declared your Wild to be {card_name(table.declared)}, so you must play it"
            )
        if self.plays is not None and self.plays not in view.playable:
            return Objection(f"you hold no {card_name(self.plays)}", Reason.UNAVAILABLE)
        return self.own_objection(view)

    @abstractmethod
    def own_objection(self, view: View) -> Objection | None:
        """The part of `objection` that is particular to this kind of action."""

    @abstractmethod
    def apply(self, state: State) -> None:
        """Carry out the action, which is known to be legal."""

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *astuple(self))))


@frozen
class Place(Action):
    """Put an Island on an empty cell. Its cost is then paid with one :class:`Discard` a card."""

    verb = "place"

    island: int = field(converter=as_island)
    cell: str = field(converter=as_target)

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        if view.table.owed:
            return []
        return (
            cls(card, cell)
            for card in view.playable
            if isinstance(card, int)
            for gap in view.table.board.open_gaps
            if card in gap.numbers
            for cell in gap.cells
        )

    @property
    def plays(self) -> Card:
        return self.island

    def own_objection(self, view: View) -> Objection | None:
        board = view.table.board
        if objection := self._cell_objection(board):
            return objection
        gap = board.gap_at(self.cell)
        if gap.route.stage > board.stage:
            return Objection(
                f"{self.cell} opens only when the earlier part of the board is full",
                Reason.FORBIDDEN_CELL,
            )
        if self.island not in gap.numbers:
            return Objection(
                f"{self.island} is out of order on {self.cell}, which needs {_bounds(gap)}",
                Reason.FORBIDDEN_CELL,
            )
        cost, spare = gap.cost(self.island, self.cell), len(view.hand) - 1
        if cost > spare:
            follows = self.cell == gap.cells[0] and gap.before == self.island - cost
            return Objection(
                f"placing {self.island} next to {gap.before if follows else gap.after} "
                f"costs {counted(cost, 'card')}; you can pay {spare}",
                Reason.CANNOT_PAY,
            )
        return None

    def _cell_objection(self, board: Board) -> Objection | None:
        if self.cell in board.placed:
            return Objection(
                f"{self.cell} already holds {board.placed[self.cell].number}", Reason.TAKEN_CELL
            )
        if self.cell in board.storms:
            return Objection(
                f"a Storm blocks {self.cell}; clear it with a Compass first", Reason.FORBIDDEN_CELL
            )
        return None

    def apply(self, state: State) -> None:
        cost = state.board.cost(self.island, self.cell)
        wild = state.play_card(self.island) is Special.WILD
        island = Island(self.island, state.facings[state.seat], wild)
        state.board = state.board.holding(self.cell, island)
        state.announce("placed", self.island, cell=self.cell)
        state.charge(state.mode.after_placing(state, self.cell, cost))


def _bounds(gap: Gap) -> str:
    sides = (("above", gap.before), ("below", gap.after))
    return "a number " + " and ".join(f"{side} {number}" for side, number in sides if number)


@frozen
class Discard(Action):
    """Discard a card that is owed. When none is, this is the first of a turn's two discards."""

    verb = "discard"
    answers_debt = True

    card: Card = field(converter=as_card)

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return map(cls, dict.fromkeys(view.hand))

    def own_objection(self, view: View) -> Objection | None:
        if self.card not in view.hand:
            return Objection(f"you hold no {card_name(self.card)}", Reason.UNAVAILABLE)
        if not view.table.owed and len(view.hand) < PAIR:
            return Objection(
                "a turn of discarding takes two cards, and you hold only one", Reason.CANNOT_PAY
            )
        return None

    def apply(self, state: State) -> None:
        state.discard(self.card)
        state.announce("discarded")
        charge = state.charge if state.later_seats is None else state.charge_team
        charge((state.owed or PAIR) - 1)


@frozen
class PlayStart(Action):
    """Play the game's first Start. The team then owes eight cards."""

    verb = "start"

    @property
    def plays(self) -> Card:
        return Special.START

    def own_objection(self, view: View) -> Objection | None:
        return (
            Objection("a Start is down already; yours can be discarded")
            if view.table.started
            else None
        )

    def apply(self, state: State) -> None:
        state.play_card(Special.START)
        state.starter = state.seat
        state.announce("started")
        seats = state.seats_from(state.seat)
        for seat in seats:
            state.mode.draw(state, seat, state.mode.extra_draws(len(seats)))
        if sum(map(len, state.hands)) < START_DISCARDS:
            state.outcome = Outcome(f"the hands cannot pay the {START_DISCARDS} cards of the Start")
        else:
            state.later_seats = seats[1:]
            state.charge_team(START_DISCARDS)


@frozen
class StopDiscarding(Action):
    """Leave what the team still owes for the Start to the later seats."""

    verb = "done"
    answers_debt = True

    def own_objection(self, view: View) -> Objection | None:
        table = view.table
        if table.later_seats is None:
            return Objection("only the discards for the Start can be left to others")
        held = table.later_hands
        if held < table.owed:
            return Objection(
                f"the team owes {counted(table.owed, 'card')} and the players after you hold "
                f"{held}; discard at least {table.owed - held} more"
            )
        return None

    def apply(self, state: State) -> None:
        state.announce("stopped")
        state.ask_next_seat()


@frozen
class PlayFinish(Action):
    """Play a Finish on the completed board, and win."""

    verb = "finish"

    @property
    def plays(self) -> Card:
        return Special.FINISH

    def own_objection(self, view: View) -> Objection | None:
        table = view.table
        if not table.board.is_full:
            empty = table.board.islands.count(None)
            return Objection(
                f"a Finish needs a full board, and this one has {counted(empty, 'empty cell')}"
            )
        if table.mode.uses_start and not table.started:
            return Objection("a Finish needs a Start to be down first")
        if wrong := table.mode.facing_wrong(table.board):
            return Objection(
                f"a Finish needs every Island the right way up; flip {', '.join(wrong)}"
            )
        return None

    def apply(self, state: State) -> None:
        state.play_card(Special.FINISH)
        state.announce("finished")
        state.outcome = Outcome("the board is full and a Finish is down", winners=state.players)
