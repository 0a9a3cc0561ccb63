"""The strategy for a team: take the action with the least penalty."""

from collections.abc import Iterator
from heapq import nsmallest
from operator import itemgetter

from hexpipes.tranquility.action import Action
from hexpipes.tranquility.cards import ISLANDS, Special
from hexpipes.tranquility.common_actions import PAIR, Discard, Place
from hexpipes.tranquility.modes.base import PlayStart, StopDiscarding
from hexpipes.tranquility.modes.cooperative import PlayFinish
from hexpipes.tranquility.modes.day_and_night import FLIP_COST, Flip
from hexpipes.tranquility.modes.pyramid import ClearStorm, DeclareWild
from hexpipes.tranquility.navigator.knowledge import Knowledge, supplies
from hexpipes.tranquility.navigator.position import Fit, Position
from hexpipes.tranquility.view import View

_Option = tuple[float, Action]

#: How many placements are weighed in full, with the hand that each would leave.
_SHORTLIST = 4
_WITHOUT_THOUGHT = (PlayFinish(), DeclareWild(Special.FINISH), PlayStart())


def choose(view: View, knowledge: Knowledge) -> Action | None:
    """The best of the promising legal actions, if there are any."""
    for action in _WITHOUT_THOUGHT:
        if not action.objection(view):
            return action
    position = Position(knowledge, view.table.board, view.hand)
    if view.table.owed:
        return _payment(view, position)
    options = sorted([*_placements(view, position), *_others(view, position)], key=itemgetter(0))
    return next((action for _, action in options if not action.objection(view)), None)


def _payment(view: View, position: Position) -> Action:
    worth, card = position.cheapest()
    if StopDiscarding().objection(view):
        return Discard(card)
    # A seat's share of the Start is what would leave it level with the seats after it.
    cards = supplies(view.table)
    payers = [cards[seat] for seat in (view.seat, *(view.table.later_seats or ()))]
    share = payers[0] - (sum(payers) - view.table.owed) / len(payers)
    return (
        StopDiscarding() if worth > position.knowledge.weights.generosity * share else Discard(card)
    )


def _placements(view: View, position: Position) -> Iterator[_Option]:
    held = [card for card in view.playable if isinstance(card, int)]
    for fit in _shortlist(view, position, held):
        card = fit.island if view.table.declared is None else Special.WILD
        yield fit.penalty + position.penalty_of_paying(fit, card), Place(fit.island, fit.cell)
    if Special.WILD in view.playable:
        for fit in _shortlist(view, position, [card for card in ISLANDS if card not in held]):
            payment = position.penalty_of_paying(fit, Special.WILD)
            yield (
                fit.penalty + payment + position.knowledge.weights.worth_of_wild,
                DeclareWild(fit.island),
            )


def _shortlist(view: View, position: Position, islands: list[int]) -> list[Fit]:
    fits = (fit for island in islands for fit in _fits_with_side_effects(position, island))
    storms = position.board.storms
    return nsmallest(
        _SHORTLIST, (fit for fit in fits if fit.cost < len(view.hand) and fit.cell not in storms)
    )


def _fits_with_side_effects(position: Position, island: int) -> Iterator[Fit]:
    knowledge, board = position.knowledge, position.board
    gaps = [gap for gap in board.gaps if island in gap.numbers]
    loss = sum(position.loss(island, gap) for gap in gaps)
    exploring = knowledge.weights.exploring + knowledge.weights.exploring_per_lead * knowledge.lead
    exploring += knowledge.monster_chance * loss
    for gap in gaps:
        if gap.route.stage == board.stage:
            loss_to_other_routes = loss - position.loss(island, gap)
            for penalty, _, cell, cost in position.fits(island, gap):
                penalty += exploring * (cell in knowledge.exploring_cells)
                penalty += FLIP_COST * knowledge.price * (cell in knowledge.cells_facing_wrong)
                yield Fit(penalty + loss_to_other_routes, island, cell, cost)


def _others(view: View, position: Position) -> Iterator[_Option]:
    known, storms = position.knowledge, view.table.board.storms
    weights = known.weights
    if known.to_flip:
        yield position.penalty_of_spending(FLIP_COST) + weights.flipping, Flip(known.to_flip[0])
    if storms:
        yield weights.clearing, ClearStorm(storms[0])
        yield weights.clearing + weights.worth_of_wild, DeclareWild(Special.COMPASS)
    if view.hand:
        idling = weights.idling + weights.idling_in_cards * known.price
        yield position.penalty_of_spending(PAIR) + idling, Discard(position.cheapest()[1])
