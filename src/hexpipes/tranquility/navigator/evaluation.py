"""Weighing a hand against a board. A penalty is how much an action hurts the team's chances."""

from collections.abc import Iterator
from typing import NamedTuple

from hexpipes.tranquility.board import Board, Gap, Island
from hexpipes.tranquility.cards import ISLANDS, Card, Cards, Special, without
from hexpipes.tranquility.navigator import weights
from hexpipes.tranquility.navigator.difficulty import likely_cost, scarcity
from hexpipes.tranquility.navigator.knowledge import Knowledge, bits

#: How many cells on either side of an Island's proportional place in a gap are tried.
_REACH = 2


class Fit(NamedTuple):
    """An Island on a cell: its cost, and the penalty of that cost and of the gaps it leaves."""

    penalty: float
    island: int
    cell: str
    cost: int


class Evaluation:
    """A board and a hand, real or tried out."""

    def __init__(self, knowledge: Knowledge, board: Board, hand: Cards) -> None:
        self.knowledge, self.board, self.hand = knowledge, board, hand
        self._held = bits(hand)
        self._worths = sorted((self._worth(index), index) for index in range(len(hand)))

    def cheapest(self) -> tuple[float, Card]:
        """The card that the hand would miss least, and its worth."""
        worth, index = self._worths[0]
        return worth, self.hand[index]

    def penalty_of_spending(self, count: int) -> float:
        """The worth of that many of the cheapest cards."""
        return sum(worth for worth, _ in self._worths[:count])

    def penalty_of_paying(self, fit: Fit, card: Card) -> float:
        """The worth of the cards that pay for a fit, judged with that card already down."""
        if not fit.cost:
            return 0
        board = self.board.holding(fit.cell, Island(fit.island))
        return Evaluation(self.knowledge, board, without(self.hand, card)).penalty_of_spending(
            fit.cost
        )

    def fits(self, island: int, gap: Gap) -> Iterator[Fit]:
        """The cells of a gap that are worth trying for an Island that belongs in it."""
        numbers, last, free = gap.numbers, len(gap.cells) - 1, gap.route.free
        lower, upper = range(numbers.start, island), range(island + 1, numbers.stop)
        difficulty = self._difficulty(last + 1, numbers, free)
        middle = (len(lower) + 1) * (last + 1) // (len(numbers) + 1)
        for index in range(max(0, middle - _REACH), min(last, middle + _REACH) + 1):
            cell = gap.cells[index]
            cost = gap.cost(island, cell)
            left = self._difficulty(index, lower, free) + self._difficulty(
                last - index, upper, free
            )
            yield Fit(left - difficulty + self.knowledge.price * cost, island, cell, cost)

    def loss(self, island: int, gap: Gap) -> float:
        """How much scarcer a gap's numbers get if a held Island goes elsewhere."""
        if not (self._held >> island & 1 and island in gap.numbers):
            return 0
        cells, (unseen, held) = len(gap.cells), self._supply(gap.numbers)
        return scarcity(cells, unseen, held - 1) - scarcity(cells, unseen, held)

    def _worth(self, index: int) -> float:
        card = self.hand[index]
        if isinstance(card, int):
            return self._island_worth(card)
        worths = {
            Special.COMPASS: self.knowledge.compass_worth,
            Special.WILD: weights.WORTH_OF_WILD,
            Special.FINISH: 0 if card in self.hand[:index] else self.knowledge.finish_worth,
        }
        return worths.get(card, 0)

    def _island_worth(self, island: int) -> float:
        loss, best = 0.0, weights.GOOD_FIT
        for gap in self.board.gaps:
            if island in gap.numbers:
                loss += self.loss(island, gap)
                if gap.route.stage == self.board.stage:
                    best = min(best, min(self.fits(island, gap)).penalty)
        return weights.WORTH_OF_SCARCITY * loss + weights.WORTH_OF_FIT * (weights.GOOD_FIT - best)

    def _supply(self, numbers: range) -> tuple[int, int]:
        span = (1 << numbers.stop) - (1 << numbers.start)
        return (self.knowledge.unseen & span).bit_count(), (self._held & span).bit_count()

    def _difficulty(self, cells: int, numbers: range, free: bool) -> float:
        if not cells:
            return 0
        neighbors = (numbers.start > ISLANDS.start) + (numbers.stop < ISLANDS.stop)
        cost = 0 if free else likely_cost(cells, len(numbers), neighbors)
        return scarcity(cells, *self._supply(numbers)) + self.knowledge.price * cost
