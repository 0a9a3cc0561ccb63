"""The two actions that every mode has."""

from collections.abc import Iterable
from typing import Self

from attrs import field, frozen

from hexpipes._common.wording import counted
from hexpipes.errors import Reason
from hexpipes.tranquility.action import Action, as_cell
from hexpipes.tranquility.board import Board, Gap, Island
from hexpipes.tranquility.cards import Card, Special, as_card, as_island, card_name
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, View

PAIR = 2


@frozen
class Place(Action):
    """Put an Island on an empty cell, in any mode: ``place 17 C2``.

    The player then takes one `Discard` for each card that it costs.

    Args:
        island: The Island's number.
        cell: A column letter and a row number, counted from the bottom left.
    """

    verb = "place"

    island: int = field(converter=as_island)
    cell: str = field(converter=as_cell)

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
        cost, spare = view.table.mode.cost(board, self.island, self.cell), len(view.hand) - 1
        if cost > spare:
            follows = self.cell == gap.cells[0] and gap.before == self.island - cost
            is_usual = cost == gap.cost(self.island, self.cell)
            where = (
                f"next to {gap.before if follows else gap.after}" if is_usual else f"on {self.cell}"
            )
            return Objection(
                f"placing {self.island} {where} costs {counted(cost, 'card')}; you can pay {spare}",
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
        cost = state.mode.cost(state.board, self.island, self.cell)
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
    """Discard one card, in any mode: ``discard 17``.

    It pays one card of what is owed. When nothing is, it is the first of a turn's two discards.

    Args:
        card: An Island's number, or a `Special` or its name.
    """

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
