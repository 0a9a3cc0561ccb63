"""The Pyramid: an Island on a border cell draws an exploration card."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from attrs import Factory, evolve, field, frozen

from hexpipes._common.checks import instance, whole_number
from hexpipes._common.wording import counted, listed
from hexpipes.errors import Reason, RulesError
from hexpipes.tranquility.action import Action, as_cell
from hexpipes.tranquility.box import Box
from hexpipes.tranquility.cards import ISLANDS, Card, Cards, Special, as_card, card_name
from hexpipes.tranquility.common_actions import Discard, Place
from hexpipes.tranquility.display import Display
from hexpipes.tranquility.layout import Layout, as_cells
from hexpipes.tranquility.mode import Mode, as_layout
from hexpipes.tranquility.modes.cooperative import FINISHES, Cooperative, PlayFinish
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, Table, View

MAX_WILDS = 20

_KEPT = (Special.COMPASS, Special.FINISH, Special.WILD)


@frozen
class ClearStorm(Action):
    """Spend a Compass to remove a Storm, in the Pyramid: ``clear A1``.

    That is the whole turn, with no refill.

    Args:
        cell: Where the Storm lies.
    """

    verb = "clear"

    cell: str = field(converter=as_cell)

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return map(cls, view.table.board.storms)

    @property
    def plays(self) -> Card:
        return Special.COMPASS

    def own_objection(self, view: View) -> Objection | None:
        return (
            None
            if self.cell in view.table.board.storms
            else Objection(f"there is no Storm on {self.cell}", Reason.EMPTY_CELL)
        )

    def apply(self, state: State) -> None:
        others = tuple(cell for cell in state.board.storms if cell != self.cell)
        state.board = evolve(state.board, storms=others)
        state.discards[state.seat] += (state.play_card(Special.COMPASS), Special.STORM)
        state.announce("cleared", cell=self.cell)
        state.end_turn()


@frozen
class DeclareWild(Action):
    """Name the card that a Wild stands for, in the Pyramid: ``wild 17``.

    The next action must play that card, so this is legal only if one can.

    Args:
        card: The number of an Island that is not on the board, ``"compass"`` or ``"finish"``.
    """

    verb = "wild"

    card: Card = field(converter=as_card)

    @classmethod
    def every(cls, mode: Mode) -> Iterable[Self]:
        return map(cls, (*ISLANDS, Special.COMPASS, Special.FINISH))

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self]:
        return cls.every(view.table.mode) if Special.WILD in view.hand else ()

    @property
    def plays(self) -> Card:
        return Special.WILD

    def own_objection(self, view: View) -> Objection | None:
        if any(island.number == self.card for island in view.table.board.placed.values()):
            return Objection(f"{self.card} is on the board already, so a Wild cannot stand for it")
        declared = evolve(view, table=evolve(view.table, declared=self.card))
        if not any(declared.legal(Place, ClearStorm, PlayFinish)):
            return Objection(f"a Wild could not be played as {card_name(self.card)} now")
        return None

    def apply(self, state: State) -> None:
        state.declared = self.card
        state.announce("declared", self.card)


def _as_wilds(value: int) -> int:
    return whole_number(value, "wilds", 0, MAX_WILDS)


def _as_border(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(as_cells(cells))))


def _outline(mode: "Pyramid") -> tuple[str, ...]:
    bottom, *upper = mode.layout.rows
    return (*bottom, *(cell for row in upper for cell in {row[0], row[-1]}))


@frozen
class Pyramid(Cooperative):
    """The Pyramid, for a team of one to five: an Island on a border cell draws a card to explore.

    Args:
        layout: By default, rows of 11, 9, 7, 5, 3 and 1.
        first_seat: Who begins, counted from 0.
        removed: How many random Islands stay in the box, unseen.
        border: The cells that explore. By default, the bottom row and the ends of the others.
        wilds: How many Wild cards join the exploration deck, up to 20.
        harder: Whether a drawn Start acts as Jagged Rocks.
        easier: Whether blank cards replace the Sea Monsters.
        reshuffle: Whether set-up reshuffles an exploration deck that no play could beat. In such
            a deck, Storms block every unfilled border cell with no Compass to be had, or the
            border fills before a Finish is drawn. Each Wild makes up for one Compass or Finish.
            A deck that you stacked is never reshuffled.

    Raises:
        RulesError: If a setting is invalid, the border is empty or not on the layout, or fewer
            Islands than cells would be left.

    >>> tq.Pyramid(tq.Layout.pyramid([5, 3]), wilds=1).border
    ('A1', 'B1', 'B2', 'C1', 'D1', 'D2', 'E1')
    """

    name = "pyramid"
    title = "the Pyramid"
    actions = (Place, Discard, ClearStorm, DeclareWild, PlayFinish)
    events = Cooperative.events | {
        "explored": "{player} explored and found the {cards} card",
        "kept": "{player} explored and kept the card",
        "stormed": "a Storm blocked {cell}, and {player} took {cards} back",
        "sunk": "a Sea Monster sank {cards} on {cell}",
        "wrecked": "{player} lost the top card of their pile, unseen",
        "cleared": "{player} cleared the Storm from {cell}",
        "declared": "{player} declared a Wild to be {cards}",
    }

    layout: Layout = field(default=Layout.pyramid([11, 9, 7, 5, 3, 1]), converter=as_layout)
    border: tuple[str, ...] = field(
        default=Factory(_outline, takes_self=True), converter=_as_border, kw_only=True
    )
    wilds: int = field(default=0, converter=_as_wilds, kw_only=True)
    harder: bool = field(default=False, kw_only=True)
    easier: bool = field(default=False, kw_only=True)
    reshuffle: bool = field(default=True, kw_only=True)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        for setting in ("harder", "easier", "reshuffle"):
            instance(getattr(self, setting), bool, setting)
        if strays := [cell for cell in self.border if cell not in self.layout.indexes]:
            raise RulesError(f"the border must be cells of the layout, unlike {listed(strays)}")
        # With any border at all, a deck that has its Finishes first and its Storms last works.
        if not self.border:
            raise RulesError("the border needs at least one cell, or no Finish is ever drawn")

    @property
    def box(self) -> Box:
        deck = (
            *[Special.STORM] * 6,
            *[Special.COMPASS] * 6,
            *[Special.BLANK if self.easier else Special.MONSTER] * 5,
            Special.ROCKS,
            *[Special.START] * 5,
            *FINISHES,
            *[Special.WILD] * self.wilds,
        )
        return Box(removed=self.removed, exploration=deck, accepts=self._accepts)

    def _accepts(self, order: Cards) -> bool:
        return not self.reshuffle or can_be_beaten(order, len(self.border))

    def objection(self, action: Action, view: View) -> Objection | str | None:
        if (declared := view.table.declared) is not None and action.plays != declared:
            return f"you declared your Wild to be {card_name(declared)}, so you must play it"
        return super().objection(action, view)

    def display(self, table: Table) -> Display:
        left = table.exploration_size
        return super().display(table) + Display(
            notes=[f"The exploration deck has {counted(left, 'card')}."],
            exploring=frozenset(self.border if left else ()).difference(table.board.placed),
        )

    def after_placing(self, state: State, cell: str, cost: int) -> int:
        if cell not in self.border or not state.exploration:
            return cost
        card, state.exploration = state.exploration[0], state.exploration[1:]
        if card in _KEPT:
            state.hands[state.seat] += (card,)
            state.announce("kept")
            return cost
        if card is Special.STORM:
            state.hands[state.seat] += (_lift_island(state, cell, "stormed"),)
            state.board = evolve(state.board, storms=(*state.board.storms, cell))
            return 0
        state.discards[state.seat] += (card,)
        if card is Special.MONSTER:
            state.discards[state.seat] += (_lift_island(state, cell, "sunk"),)
            return 0
        state.announce("explored", card)
        if card is Special.ROCKS or (card is Special.START and self.harder):
            return _hit_rocks(state, cost)
        return cost


def _lift_island(state: State, cell: str, event: str) -> Card:
    island = state.board.placed[cell]
    state.board = state.board.holding(cell, None)
    state.announce(event, island.number, cell=cell)
    return Special.WILD if island.wild else island.number


def _hit_rocks(state: State, cost: int) -> int:
    if cost < len(state.hands[state.seat]):
        return cost + 1
    if top_card := state.take_from_pile(state.seat, 1):
        state.discards[state.seat] += top_card
        state.announce("wrecked")
    return cost


def can_be_beaten(deck: Cards, border_cells: int) -> bool:
    """Whether Storms never close the whole border, and a Finish comes before it is full."""
    drawn: Counter[Card] = Counter()
    unfilled, wilds_spent = border_cells, 0
    for card in deck:
        drawn[card] += 1
        unfilled -= card not in (Special.STORM, Special.MONSTER)
        if not unfilled:
            break
        blocked = drawn[Special.STORM] - drawn[Special.COMPASS]
        wilds_spent = max(wilds_spent, blocked - unfilled + 1)
        if wilds_spent > drawn[Special.WILD]:
            return False
    return drawn[Special.FINISH] > 0 or drawn[Special.WILD] > wilds_spent
