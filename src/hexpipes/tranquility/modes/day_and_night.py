"""Day and Night: Compasses turn the hands, and each Island must end the right way up."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

from attrs import evolve, field, frozen

from hexpipes.errors import Reason
from hexpipes.tranquility.actions import Action, as_target
from hexpipes.tranquility.cards import HAND_SIZE, Cards, Facing, Special, without
from hexpipes.tranquility.modes.cooperative import FINISHES, Base, WithStart
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, View

FLIP_COST = 1


@frozen
class Flip(Action):
    """Turn an Island from day to night or back. It is then paid for with one :class:`Discard`."""

    verb = "flip"

    cell: str = field(converter=as_target)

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
class DayAndNight(WithStart):
    """Day and Night: the lower half of the rows must end as night, and the others as day.

    :param removed: As in :class:`Base`.
    :param start_draws: As in :class:`Base`.
    """

    name = "day-and-night"
    title = "Day and Night"
    actions = (*Base.actions, Flip)
    specials = (*FINISHES, *[Special.COMPASS] * 6)

    @cached_property
    def wanted_facings(self) -> Mapping[str, Facing]:
        rows = self.layout.rows
        return {
            cell: Facing.NIGHT if index < len(rows) // 2 else Facing.DAY
            for index, row in enumerate(rows)
            for cell in row
        }

    def opening_draw(self, pile: Cards) -> Cards:
        kept = [index for index, card in enumerate(pile) if card is not Special.COMPASS]
        return pile[: kept[HAND_SIZE - 1] + 1] if len(kept) >= HAND_SIZE else pile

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
