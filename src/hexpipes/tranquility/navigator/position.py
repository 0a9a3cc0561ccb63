"""Weighing a hand against a board. A penalty is how much an action hurts the team's chances."""

from typing import NamedTuple

from hexpipes.tranquility.board import Board, Gap, Island
from hexpipes.tranquility.cards import ISLANDS, Card, Cards, Special, without
from hexpipes.tranquility.navigator.difficulty import likely_cost, scarcity
from hexpipes.tranquility.navigator.knowledge import Knowledge, bits

#: How many cells on either side of an Island's proportional place in a gap are tried.
_REACH = 2
#: More than any Island that could be spared: a Storm that nobody can clear loses the game.
_WORTH_OF_COMPASS = 500


class Fit(NamedTuple):
    """An Island on a cell: its cost, and the penalty of that cost and of the gaps it leaves."""

    penalty: float
    island: int
    cell: str
    cost: int


class Position:
    """A board and a hand, real or tried out."""

    def __init__(self, knowledge: Knowledge, board: Board, hand: Cards) -> None:
        self.knowledge, self.board, self.hand = knowledge, board, hand
        self._weights, self._held = knowledge.weights, bits(hand) | knowledge.held_by_others
        self._worths = sorted((self._worth(index), index) for index in range(len(hand)))

    def cheapest(self) -> tuple[float, Card]:
        """The card that the hand would miss least, and its worth."""
        worth, index = self._worths[0]
        return worth, self.hand[index]

    def penalty_of_spending(self, count: int) -> float:
        """The worth of that many of the cheapest cards."""
        return sum(worth for worth, _ in self._worths[:count])

    def penalty_of_paying(self, fit: Fit, card: Card) -> float:
        """`penalty_of_spending` for a fit's cost, judged with that card already down."""
        if not fit.cost:
            return 0
        board = self.board.holding(fit.cell, Island(fit.island))
        after = Position(self.knowledge, board, without(self.hand, card))
        return after.penalty_of_spending(fit.cost)

    def fits(self, island: int, gap: Gap) -> list[Fit]:
        """The cells of a gap that are worth trying for an Island that belongs in it."""
        numbers, cells, free, known = gap.numbers, gap.cells, gap.route.free, self.knowledge
        lower, upper = range(numbers.start, island), range(island + 1, numbers.stop)
        difficulty, fits = self._difficulty(cells, numbers, free), []
        middle = (len(lower) + 1) * len(cells) // (len(numbers) + 1)
        for index in range(max(0, middle - _REACH), min(len(cells), middle + _REACH + 1)):
            cell = cells[index]
            left = self._difficulty(cells[:index], lower, free)
            left += self._difficulty(cells[index + 1 :], upper, free)
            cost = gap.cost(island, cell)
            price = known.price * cost
            if cell in known.exploring_cells:
                price *= 1 - self._weights.unpaid_share * (
                    known.monster_chance + known.storm_chance
                )
            fits.append(Fit(left - difficulty + price, island, cell, cost))
        return fits

    def loss(self, island: int, gap: Gap) -> float:
        """How much scarcer a gap's numbers get if a held Island goes elsewhere."""
        if not (self._held >> island & 1 and island in gap.numbers):
            return 0
        weights, cells, (unseen, held) = self._weights, len(gap.cells), self._supply(gap.numbers)
        return scarcity(weights, cells, unseen, held - 1) - scarcity(weights, cells, unseen, held)

    def _worth(self, index: int) -> float:
        card, known = self.hand[index], self.knowledge
        if isinstance(card, int):
            return self._island_worth(card)
        worths = {
            Special.COMPASS: _WORTH_OF_COMPASS * bool(known.exploring_cells or self.board.storms),
            Special.WILD: self._weights.worth_of_wild,
            Special.FINISH: 0 if card in self.hand[:index] else known.finish_worth,
        }
        return worths.get(card, 0)

    def _island_worth(self, island: int) -> float:
        weights = self._weights
        loss, best = 0.0, weights.good_fit
        for gap in self.board.gaps:
            if island in gap.numbers:
                loss += self.loss(island, gap)
                if gap.route.stage == self.board.stage:
                    best = min(best, min(self.fits(island, gap)).penalty)
        return weights.worth_of_scarcity * loss + weights.worth_of_fit * (weights.good_fit - best)

    def _supply(self, numbers: range) -> tuple[int, int]:
        span = (1 << numbers.stop) - (1 << numbers.start)
        return (self.knowledge.unseen & span).bit_count(), (self._held & span).bit_count()

    def _difficulty(self, cells: tuple[str, ...], numbers: range, free: bool) -> float:
        if not cells:
            return 0
        known, weights, (unseen, held) = self.knowledge, self._weights, self._supply(numbers)
        difficulty = scarcity(weights, len(cells), unseen, held)
        if known.exploring_cells:
            exposed = len(known.exploring_cells.intersection(cells))
            difficulty += weights.exposure * exposed / max(1, unseen + held - len(cells) + 1)
        if free:
            return difficulty
        neighbors = (numbers.start > ISLANDS.start) + (numbers.stop < ISLANDS.stop)
        return difficulty + known.price * likely_cost(weights, len(cells), len(numbers), neighbors)
