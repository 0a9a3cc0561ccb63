"""A bot for competitive Tranquility that takes the most points at once: a yardstick for others."""

from itertools import takewhile
from operator import itemgetter

from hexpipes.tranquility import Discard, Place, Tally

PAIR = 2
#: Points set against each cell between an Island and its proportional place in a gap, since a
#: lopsided board soon leaves only discards.
_MISFIT = 0.1


def greedy(view):
    """The best placement or discard, or else whatever is legal."""
    options = [option for card in view.hand for option in _placements(view, card)]
    if not view.table.owed:
        options.sort(key=itemgetter(0), reverse=True)
        for value, place in options:
            if value > -PAIR and not place.objection(view):
                return place

    def promise(card):
        return max((value for value, place in options if place.island == card), default=-100)

    discards = map(Discard, sorted(view.hand, key=promise))
    return next((d for d in discards if not d.objection(view)), None) or view.legal_actions()[0]


def _placements(view, card):
    for gap in view.table.board.open_gaps:
        if isinstance(card, int) and card in gap.numbers:
            before, after = _own_runs_beside(view, gap)
            ideal = (card - gap.numbers.start + 0.5) / len(gap.numbers) * len(gap.cells) - 0.5
            for index, cell in enumerate(gap.cells):
                joined = (before * (cell == gap.cells[0]), after * (cell == gap.cells[-1]))
                then = Tally(view.player, (sum(joined) + 1,), gap.cost(card, cell))
                points = then.score - Tally(view.player, joined, 0).score
                yield points - _MISFIT * abs(index - ideal), Place(card, cell)


def _own_runs_beside(view, gap):
    placed, side, cells = view.table.board.placed, view.table.facings[view.seat], gap.route.cells

    def run(along):
        return len([*takewhile(lambda cell: cell in placed and placed[cell].facing is side, along)])

    start = cells.index(gap.cells[0])
    return run(cells[:start][::-1]), run(cells[start + len(gap.cells) :])
