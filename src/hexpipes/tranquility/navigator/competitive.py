"""The strategy for a duel: a beam-limited negamax over whole turns, three turns deep."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from hexpipes.tranquility.action import Action
from hexpipes.tranquility.board import Gap
from hexpipes.tranquility.cards import ISLANDS, Card, Facing
from hexpipes.tranquility.common_actions import PAIR, Discard, Place
from hexpipes.tranquility.navigator.duel_knowledge import UNKNOWN
from hexpipes.tranquility.navigator.weights import DUEL, DuelWeights
from hexpipes.tranquility.outcome import Tally
from hexpipes.tranquility.state import State

#: At each further turn, how many of the best turns so far are followed, and how many replies tried.
BEAM = ((4, 5), (2, 4))
#: How many cells at each end of a gap are tried, besides an Island's proportional place.
_REACH = 3
_NO_RUN = None, 0


class _Option(NamedTuple):
    points: int
    island: int
    cell: str


def choose(
    state: State, weights: DuelWeights = DUEL, beam: tuple[tuple[int, int], ...] = BEAM
) -> Action | None:
    """The first action of the best turn, in the game as the player to move pictures it."""
    if state.owed:
        return Discard(_Prospects(state, weights).worst(state.seat))
    return _best_turn(state, weights, None, beam)[1]


def _best_turn(
    state: State, weights: DuelWeights, most: int | None, beam: tuple[tuple[int, int], ...]
) -> tuple[float, Action | None]:
    """Return the mover's lead after their best turn, and that turn's first action."""
    prospects, seat = _Prospects(state, weights), state.seat
    options = sorted(prospects.options(seat), key=itemgetter(0), reverse=True)[:most]
    actions: list[Action] = [Place(option.island, option.cell) for option in options]
    if len(state.hands[seat]) >= PAIR and (most is None or not options):
        actions.append(Discard(prospects.worst(seat)))
    if not actions or state.board.is_full:
        return prospects.lead(seat), None
    turns = [(action, _after_turn(state, action, weights)) for action in actions]
    ranked = sorted(
        ((_Prospects(after, weights).lead(seat), n) for n, (_, after) in enumerate(turns)),
        reverse=True,
    )
    if beam:
        (followed, tried), rest = beam[0], beam[1:]
        ranked = [
            (-_best_turn(turns[n][1], weights, tried, rest)[0], n) for _, n in ranked[:followed]
        ]
    lead, best = max(ranked, key=itemgetter(0))
    return lead, turns[best][0]


def _after_turn(state: State, action: Action, weights: DuelWeights) -> State:
    state = state.copy()
    action.apply(state)
    if state.owed:
        prospects = _Prospects(state, weights)
        while state.owed and state.hands[state.seat]:
            Discard(prospects.worst(state.seat)).apply(state)
    return state


class _Prospects:
    """What each hand could score on one board."""

    def __init__(self, state: State, weights: DuelWeights) -> None:
        self._state, self._weights = state, weights
        self._gaps: dict[Card, Gap] = {
            number: gap for gap in state.board.open_gaps for number in gap.numbers
        }
        #: For each Island on the board, whose it is and how long its run is.
        self._runs: dict[str, tuple[Facing | None, int]] = {}
        placed = state.board.placed
        for route in state.board.layout.routes:
            for facing, run in groupby(
                route.cells, lambda c: placed[c].facing if c in placed else None
            ):
                if facing:
                    cells = [*run]
                    self._runs |= dict.fromkeys(cells, (facing, len(cells)))

    def options(self, seat: int) -> Iterator[_Option]:
        for card in self._state.hands[seat]:
            if isinstance(card, int) and (gap := self._gaps.get(card)):
                last = len(gap.cells) - 1
                middle = (card - gap.numbers.start) * len(gap.cells) // len(gap.numbers)
                for index in range(last + 1):
                    is_near = index == middle or min(index, last - index) < _REACH
                    if is_near and (points := self._points(seat, card, gap, index)) is not None:
                        yield _Option(points, card, gap.cells[index])

    def worst(self, seat: int) -> Card:
        return min(self._state.hands[seat], key=lambda card: self._worth(seat, card))

    def lead(self, seat: int) -> float:
        tallies = self._state.table().tallies
        totals = [tally.score + self._promise(n) for n, tally in enumerate(tallies)]
        return 2 * totals[seat] - sum(totals)

    def _promise(self, seat: int) -> float:
        state, weights = self._state, self._weights
        worths: list[float] = []
        room: dict[tuple[str, ...], int] = {}
        for worth, card in sorted(
            ((self._worth(seat, c), c) for c in state.hands[seat]), key=itemgetter(0), reverse=True
        ):
            # Cards that want one gap count only as far as it has cells.
            if gap := self._gaps.get(card):
                room[gap.cells] = room.get(gap.cells, len(gap.cells)) - 1
            if not gap or room[gap.cells] >= 0:
                worths.append(worth)
        hand = sum(worth * weights.prospect_decay**place for place, worth in enumerate(worths))
        pairs = sum(
            self._runs_beside(seat, gap).count(2) for gap in state.board.open_gaps if gap.numbers
        )
        return weights.prospect * hand + weights.open_pair * pairs

    def _worth(self, seat: int, card: Card) -> float:
        if card is UNKNOWN:
            return self._weights.unknown * len(self._gaps) / len(ISLANDS)
        if not (isinstance(card, int) and (gap := self._gaps.get(card))):
            return 0
        last = len(gap.cells) - 1
        points = (self._points(seat, card, gap, index) for index in {0, last // 2, last})
        return max(
            (max(0.1, each + self._weights.playable) for each in points if each is not None),
            default=0.1,
        )

    def _points(self, seat: int, island: int, gap: Gap, index: int) -> int | None:
        """What the Island gains on that cell of its gap, if the hand could pay."""
        cost = gap.cost(island, gap.cells[index])
        if cost >= len(self._state.hands[seat]):
            return None
        before, after = self._runs_beside(seat, gap)
        return _gain(before * (index == 0), after * (index == len(gap.cells) - 1), cost)

    def _runs_beside(self, seat: int, gap: Gap) -> tuple[int, int]:
        cells, facing = gap.route.cells, self._state.facings[seat]
        start = cells.index(gap.cells[0])
        end = start + len(gap.cells)
        before = self._runs.get(cells[start - 1], _NO_RUN) if start else _NO_RUN
        after = self._runs.get(cells[end], _NO_RUN) if end < len(cells) else _NO_RUN
        return before[1] * (before[0] is facing), after[1] * (after[0] is facing)


@cache
def _gain(before: int, after: int, cost: int) -> int:
    """The points for joining two runs."""
    return Tally("", (before + 1 + after,), cost).score - Tally("", (before, after), 0).score
