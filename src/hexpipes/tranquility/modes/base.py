"""The base game: the team must play a Start, and pay for it."""

from collections.abc import Iterable

from attrs import evolve, field, frozen

from hexpipes._common.checks import at_most, whole_number
from hexpipes._common.wording import counted
from hexpipes.tranquility.action import Action
from hexpipes.tranquility.box import Box
from hexpipes.tranquility.cards import ISLANDS, Card, Special
from hexpipes.tranquility.display import Display
from hexpipes.tranquility.mode import MAX_SEATS, Mode
from hexpipes.tranquility.modes.cooperative import Cooperative, PlayFinish
from hexpipes.tranquility.outcome import Outcome
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, Table, View

START_DISCARDS = 8


@frozen
class PlayStart(Action):
    """Play the first Start, in the base game or Day and Night: ``start``.

    The team then owes eight cards. Seat by seat, each pays with `Discard`, or passes the rest on
    with `StopDiscarding`.
    """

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
        draws = state.mode.start_draws if isinstance(state.mode, Base) else ()
        for seat in seats:
            state.mode.draw(state, seat, draws[len(seats) - 1] if len(seats) <= len(draws) else 0)
        if sum(map(len, state.hands)) < START_DISCARDS:
            state.outcome = Outcome(f"the hands cannot pay the {START_DISCARDS} cards of the Start")
        else:
            state.later_seats = seats[1:]
            state.charge_team(START_DISCARDS)


@frozen
class StopDiscarding(Action):
    """Leave what the team still owes for the Start to the later seats: ``done``.

    It is legal only if they hold enough cards.
    """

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


def _as_draws(values: Iterable[int]) -> tuple[int, ...]:
    counts = at_most(MAX_SEATS, values, "start_draws")
    return tuple(whole_number(count, "each of start_draws", 0, len(ISLANDS)) for count in counts)


@frozen
class Base(Cooperative):
    """The base game, for a team of one to five: fill the grid, and play a Start and a Finish.

    Args:
        layout: The cells to fill. By default, a 6×6 grid.
        first_seat: Who begins, counted from 0.
        removed: How many random Islands stay in the box, unseen. The Galateia game has 4.
        start_draws: The extra cards that each player draws before paying for the Start: in a
            solo game, with two players, and so on. Larger teams than it lists draw none.

    Raises:
        RulesError: If a setting is invalid, or fewer Islands than cells would be left.

    >>> tq.Game.new(tq.Base(tq.Layout.grid(5, 5), removed=4), players=3).table.pile_sizes
    (23, 23, 23)
    """

    name = "base"
    title = "the base game"
    actions = (*Mode.actions, PlayStart, StopDiscarding, PlayFinish)
    events = Cooperative.events | {
        "started": "{player} played a Start",
        "stopped": "{player} left the remaining discards to the others",
    }

    start_draws: tuple[int, ...] = field(default=(8, 2), converter=_as_draws, kw_only=True)

    @property
    def box(self) -> Box:
        return evolve(super().box, late=(Special.START,))

    def objection(self, action: Action, view: View) -> Objection | str | None:
        table = view.table
        if not table.started and Special.START in view.hand and action.plays != Special.START:
            return "you hold a Start and none is down, so you must play it"
        if isinstance(action, PlayFinish) and table.board.is_full and not table.started:
            return "a Finish needs a Start to be down first"
        return super().objection(action, view)

    def display(self, table: Table) -> Display:
        note = "A Start is down." if table.started else "No Start is down yet."
        return super().display(table) + Display(notes=[note], slots={Special.START: table.started})
