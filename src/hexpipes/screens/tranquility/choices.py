"""Which actions belong to which card, and why a card has none."""

from collections.abc import Iterator

from attrs import astuple, fields

from hexpipes import tranquility as tq
from hexpipes.errors import Reason
from hexpipes.tranquility.cards import Card
from hexpipes.tranquility.view import Objection

Words = tuple[str, ...]

# Of all the objections to a card, the earlier ones here tell the player most.
_MOST_TELLING = [Reason.CANNOT_PAY, Reason.NOT_ALLOWED, Reason.FORBIDDEN_CELL]


def words_of(action: tq.Action) -> Words:
    """The words of its text, which are chosen one by one."""
    return tuple(str(action).split())


def card_of(action: tq.Action, view: tq.View) -> Card | None:
    """The card in the hand from which the action is reached, if there is one."""
    if view.table.declared is not None:
        return tq.Special.WILD
    if action.plays is not None:
        return action.plays
    pairs = zip(fields(type(action)), astuple(action), strict=True)
    cards = (value for field, value in pairs if field.converter in (tq.as_card, tq.as_island))
    return next((card for card in cards if card in view.hand), None)


def why_unplayable(card: Card, view: tq.View) -> str:
    """The library's most telling objection to playing the card."""
    objections = [each for action in _attempts(card, view) if (each := action.objection(view))]
    if not objections:
        return "that card is never played"
    best = min(objections, key=_rank)
    if best.reason is Reason.FORBIDDEN_CELL:
        return f"no cell takes {card} now. For one, {best.message}"
    return best.message


def _attempts(card: Card, view: tq.View) -> Iterator[tq.Action]:
    board = view.table.board
    if isinstance(card, int):
        cells = [cell for gap in board.gaps for cell in gap.cells] or board.layout.cells
        yield from (tq.Place(card, cell) for cell in cells)
    for kind in view.table.mode.actions:
        if kind is not tq.Place:
            yield from (action for action in kind.every(view.table.mode) if action.plays == card)


def _rank(objection: Objection) -> int:
    is_known = objection.reason in _MOST_TELLING
    return _MOST_TELLING.index(objection.reason) if is_known else len(_MOST_TELLING)
