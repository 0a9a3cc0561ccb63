"""The strategy for a duel: take the most points now, and keep the cards that could score next."""

from collections.abc import Iterator
from itertools import takewhile
from operator import itemgetter

from hexpipes.tranquility.action import Action
from hexpipes.tranquility.board import Gap
from hexpipes.tranquility.cards import Card
from hexpipes.tranquility.common_actions import PAIR, Discard, Place
from hexpipes.tranquility.outcome import Tally
from hexpipes.tranquility.view import View

#: Points set against each cell between an Island and its proportional place in a gap, since a
#: lopsided board soon leaves only discards.
_MISFIT = 0.1


def choose(view: View) -> Action | None:
    """The best placement or discard, if there is one."""
    options = [option for card in view.hand for option in _placements(view, card)]
    if not view.table.owed:
        options.sort(key=itemgetter(0), reverse=True)
        for value, place in options:
            if value > -PAIR and not place.objection(view):
                return place

    def promise(card: Card) -> float:
        return max((value for value, place in options if place.island == card), default=-100)

    discards = map(Discard, sorted(view.hand, key=promise))
    return next((discard for discard in discards if not discard.objection(view)), None)


def _placements(view: View, card: Card) -> Iterator[tuple[float, Place]]:
    for gap in view.table.board.open_gaps:
        if isinstance(card, int) and card in gap.numbers:
            before, after = _own_runs_beside(view, gap)
            ideal = (card - gap.numbers.start + 0.5) / len(gap.numbers) * len(gap.cells) - 0.5
            for index, cell in enumerate(gap.cells):
                joined = (before * (cell == gap.cells[0]), after * (cell == gap.cells[-1]))
                then = Tally(view.player, (sum(joined) + 1,), gap.cost(card, cell))
                points = then.score - Tally(view.player, joined, 0).score
                yield points - _MISFIT * abs(index - ideal), Place(card, cell)


def _own_runs_beside(view: View, gap: Gap) -> tuple[int, int]:
    placed, side, cells = view.table.board.placed, view.table.facings[view.seat], gap.route.cells

    def run(along: tuple[str, ...]) -> int:
        return len([*takewhile(lambda cell: cell in placed and placed[cell].facing is side, along)])

    start = cells.index(gap.cells[0])
    return run(cells[:start][::-1]), run(cells[start + len(gap.cells) :])
