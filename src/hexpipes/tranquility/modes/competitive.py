"""The competitive game: two players, one pile, a market, and points."""

from itertools import groupby

from attrs import frozen

from hexpipes._common.wording import counted
from hexpipes.tranquility.action import Action
from hexpipes.tranquility.board import Board
from hexpipes.tranquility.box import Box
from hexpipes.tranquility.cards import Facing, in_order
from hexpipes.tranquility.common_actions import Discard, Place
from hexpipes.tranquility.display import Display
from hexpipes.tranquility.mode import Mode
from hexpipes.tranquility.outcome import Outcome, Tally, decided
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, Table, View

MARKET_SIZE = 5


@frozen
class SwapHand(Action):
    """Trade the hand, which is shown and discarded, for all of the market: ``swap``.

    It is legal in the competitive game, when the player cannot place and the market has a card.
    """

    verb = "swap"

    def own_objection(self, view: View) -> Objection | None:
        if not view.table.market:
            return Objection("the market is empty")
        if placement := next(view.legal(Place), None):
            return Objection(f"you may swap only when you cannot place, and you can {placement}")
        return None

    def apply(self, state: State) -> None:
        hand = in_order(state.hands[state.seat])
        state.announce("showed", *hand)
        for card in hand:
            state.discard(card)
        state.mode.draw(state, state.seat, MARKET_SIZE)
        state.end_turn()


@frozen
class Pass(Action):
    """Do nothing, in the competitive game, when nothing else is legal: ``pass``."""

    verb = "pass"

    def own_objection(self, view: View) -> Objection | None:
        if action := next(view.legal(Place, Discard, SwapHand), None):
            return Objection(
                f"you may pass only when you can do nothing else, and you can {action}"
            )
        return None

    def apply(self, state: State) -> None:
        state.announce("passed")
        state.end_turn()


@frozen
class Competitive(Mode):
    """The competitive game, in which two players score for their own Islands on one board.

    Seat 0 is day and seat 1 is night. The `Outcome` has ``scores`` and ``winners``.

    Args:
        layout: The cells to fill. By default, a 6×6 grid.
        first_seat: Who begins: 0 or 1.
    """

    name = "competitive"
    title = "the competitive game"
    actions = (Place, Discard, SwapHand, Pass)
    player_counts = range(2, 3)
    events = Mode.events | {
        "took": "{player} took {cards} from the market",
        "showed": "{player} showed and discarded {cards}",
        "passed": "{player} passed",
    }
    is_competitive = True

    @property
    def box(self) -> Box:
        return Box(has_one_pile=True)

    def display(self, table: Table) -> Display:
        return Display(
            notes=[f"The pile has {counted(table.pile_sizes[0], 'card')}."],
            card_rows={"Market, taken from the left": table.market},
        )

    def set_up(self, state: State) -> None:
        state.facings = (Facing.DAY, Facing.NIGHT)
        _top_up_market(state)

    def draw(self, state: State, seat: int, count: int) -> None:
        taken, state.market = state.market[:count], state.market[count:]
        if taken:
            state.hands[seat] += taken
            state.announce("took", *taken, seat=seat)
        _top_up_market(state)

    def tallies(self, table: Table) -> tuple[Tally, ...]:
        return tuple(
            Tally(player, _runs(table.board, table.facings[seat]), table.discard_sizes[seat])
            for seat, player in enumerate(table.players)
        )

    def ending(self, view: View) -> Outcome | None:
        table = view.table
        if table.owed or not (table.board.is_full or max(table.hand_sizes) <= 1):
            return None
        reason = "the board is full" if table.board.is_full else "neither player holds two cards"
        return decided(reason, self.tallies(table))


def _top_up_market(state: State) -> None:
    state.market += state.take_from_pile(0, MARKET_SIZE - len(state.market))


def _runs(board: Board, facing: Facing | None) -> tuple[int, ...]:
    own = {cell for cell, island in board.placed.items() if island.facing is facing}
    return tuple(
        len(list(run))
        for route in board.layout.routes
        for is_own, run in groupby(cell in own for cell in route.cells)
        if is_own
    )
