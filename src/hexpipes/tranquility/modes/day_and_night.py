"""Day and Night: Compasses turn the hands, and each Island must end the right way up."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

from attrs import evolve, field, frozen

from hexpipes.errors import Reason
from hexpipes.tranquility.action import Action, as_cell
from hexpipes.tranquility.box import Box
from hexpipes.tranquility.cards import Facing, Special, without
from hexpipes.tranquility.display import Display, facing_wrong
from hexpipes.tranquility.modes.base import Base
from hexpipes.tranquility.modes.cooperative import FINISHES, PlayFinish
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, Table, View

FLIP_COST = 1


@frozen
class Flip(Action):
    """Turn an Island over, in Day and Night: ``flip C2``. One `Discard` then pays for it.

    Args:
        cell: Where the Island lies.
    """

    verb = "flip"

    cell: str = field(converter=as_cell)

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return map(cls, view.table.board.placed)

    def own_objection(self, view: View) -> Objection | None:
        if self.cell not in view.table.board.placed:
            return Objection(f"there is no Island on {self.cell}", Reason.EMPTY_CELL)
        return (
            Objection("a flip costs a card, and you hold none", Reason.CANNOT_PAY)
            if len(view.hand) < FLIP_COST
            else None
        )

    def apply(self, state: State) -> None:
        island = state.board.placed[self.cell]
        state.board = state.board.holding(self.cell, evolve(island, facing=_turned(island.facing)))
        state.announce("flipped", island.number, cell=self.cell)
        state.charge(FLIP_COST)


def _turned(facing: Facing | None) -> Facing:
    return Facing.NIGHT if facing is Facing.DAY else Facing.DAY


@frozen
class DayAndNight(Base):
    """Day and Night, for a team of one to five: the base game, with Islands that face one way.

    The lower half of the rows must end as night. The others, with any middle row, must end as day.

    Args:
        layout: The cells to fill. By default, a 6×6 grid.
        first_seat: Who begins, counted from 0.
        removed: How many random Islands stay in the box, unseen.
        start_draws: The extra cards that each player draws before paying for the Start: in a
            solo game, with two players, and so on.

    Raises:
        RulesError: If a setting is invalid, or fewer Islands than cells would be left.
    """

    name = "day-and-night"
    title = "Day and Night"
    actions = (*Base.actions, Flip)
    events = Base.events | {
        "replaced": "{player} replaced a Compass in their opening hand",
        "turned": "{player} drew a Compass, which turned every hand",
        "flipped": "{player} flipped {cards} on {cell}",
    }

    @property
    def box(self) -> Box:
        specials = (*FINISHES, *[Special.COMPASS] * 6)
        return evolve(super().box, specials=specials, uncounted=(Special.COMPASS,))

    @cached_property
    def wanted_facings(self) -> Mapping[str, Facing]:
        rows = self.layout.rows
        return {
            cell: Facing.NIGHT if index < len(rows) // 2 else Facing.DAY
            for index, row in enumerate(rows)
            for cell in row
        }

    def objection(self, action: Action, view: View) -> Objection | str | None:
        board, objection = view.table.board, super().objection(action, view)
        is_finishing = isinstance(action, PlayFinish) and board.is_full and not objection
        if is_finishing and (wrong := facing_wrong(board, self.wanted_facings)):
            return f"a Finish needs every Island the right way up; flip {', '.join(wrong)}"
        return objection

    def display(self, table: Table) -> Display:
        return super().display(table) + Display(facings=self.wanted_facings)

    def set_up(self, state: State) -> None:
        state.facings = (Facing.DAY,) * len(state.players)
        for seat in state.seats_from(0):
            while _discard_compass(state, seat):
                state.announce("replaced", seat=seat)

    def draw(self, state: State, seat: int, count: int) -> None:
        super().draw(state, seat, count)
        while _discard_compass(state, seat):
            state.facings = tuple(map(_turned, state.facings))
            state.announce("turned", seat=seat)
            super().draw(state, seat, 1)


def _discard_compass(state: State, seat: int) -> bool:
    if Special.COMPASS not in state.hands[seat]:
        return False
    state.hands[seat] = without(state.hands[seat], Special.COMPASS)
    state.discards[seat] += (Special.COMPASS,)
    return True
