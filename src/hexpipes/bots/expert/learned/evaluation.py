"""The learned network as the search's evaluation, and how far the search has time to go."""

from math import comb, perm

import numpy as np

from hexpipes.board import Board
from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.learned.network import network_values
from hexpipes.bots.expert.learned.result import Learned
from hexpipes.bots.expert.learned.rivals import Rivals, Table
from hexpipes.bots.expert.learned.wiring import wiring_of
from hexpipes.bots.expert.model import (
    Floats,
    Model,
    Positions,
    cell_columns,
    empty_cells,
    empty_count,
    placed,
)
from hexpipes.bots.expert.search import DEFAULT_DEPTH
from hexpipes.scoring.award import Points

# `Evaluation.margins`, in the network's unit.
_MARGINS = 0.12, 0.04, 0.015
_NODES_IN_A_BATCH = 16_000  # few enough to stay in the processor's cache

# The budgets. All times here are estimates, and no clock is read, so that play is repeatable.
_LOOKAHEAD_SECONDS = 0.026  # for each further draw
_MORE_TIME_PER_DEPTH = 8  # beyond the default depth
_SOLVING_SECONDS = 0.031  # for solving every legal cell at once
_LATE_SOLVING_SECONDS = 0.013  # for solving the candidates in place of a further draw
_SMALL_GAME_SECONDS = 1.0  # a game that is solved from its start in this time always is

# In how many ways a board is finished, to see what the network misses.
_FINISHES = 12
# Under a table rule, the endgame scores about this many seats for each of its positions.
_SEATS_SCORED, _FEWEST_TABLES = 500, 8

# What the network takes in NumPy, as timed on one 64-bit Arm core.
_SECONDS_PER_NODE = 1.7e-7
_OPAQUE_SLOWDOWN = 2.4


class LearnedEvaluation(Evaluation):
    """Values positions with a learned network, under the rules that it was learned for."""

    def __init__(self, learned: Learned, model: Model) -> None:
        self.model, self._learned = model, learned
        self.margins = tuple(learned.unit * margin for margin in _MARGINS)
        self._rivals = Rivals(model, learned)
        self._wiring = wiring_of(model, learned.unit)
        nodes = len(self._wiring.groups) + model.cell_count
        self._batch_size = max(1, _NODES_IN_A_BATCH // nodes)
        slowdown = _OPAQUE_SLOWDOWN if self._wiring.is_opaque else 1
        self._value_seconds = _SECONDS_PER_NODE * nodes * slowdown
        self._is_small_game = self.solving_seconds(model.start[None]) <= _SMALL_GAME_SECONDS

    def values(self, positions: Positions) -> Floats:
        if self.is_scored(empty_count(positions)):
            return self.model.totals(positions, players=1)
        return self._estimates(positions)

    def _estimates(self, positions: Positions) -> Floats:
        learned, in_units = self._learned, []
        for start in range(0, len(positions), self._batch_size):
            batch = positions[start : start + self._batch_size]
            left = self.model.left(batch)
            in_units.append(network_values(self._wiring, learned.weights, batch, left))
        return learned.baseline + learned.unit * np.concatenate(in_units, dtype=float)

    def beyond_lines(self, full: Positions) -> Floats:
        if not self.model.rules.table_rules:
            return super().beyond_lines(full)
        if not self._rivals:  # the first files kept no boards
            return self._estimates(full) - self.model.line_points(cell_columns(full))
        # A view shows no rival's board, so the expert's own stand in for them.
        tables = self._rivals.sample(self._table_count(len(full)))
        paid = [
            sum(award.points for table in tables for award in self._rivals.awards(board, table))
            for board in self.model.boards_of(full)
        ]
        points: Floats = self.model.board_points(full) + np.array(paid, float) / len(tables)
        return points

    def overlooked(self, positions: Positions) -> Floats:
        """The points won that the network misses, since it knows only awards that it often met."""
        overlooked = np.zeros(len(positions))
        if not self._wiring.is_opaque or self.is_scored(empty_count(positions)):
            return overlooked
        if self.model.rules.table_rules and not self._rivals:
            return overlooked
        # Most moves win nothing new, so one position speaks for all that have lost and won as much.
        missed: dict[tuple[Points, Points], float] = {(0, 0): 0}
        (table,) = self._rivals.sample(1)
        for row, board in enumerate(self.model.boards_of(positions)):
            points = self._opaque_points(board, table)
            lost, won = sum(p for p in points if p < 0), sum(p for p in points if p > 0)
            if (lost, won) not in missed:
                error = self._always_missed(positions[row : row + 1])
                missed[lost, won] = min(max(error, float(lost)), float(won))
            overlooked[row] = missed[lost, won]
        return overlooked

    def _always_missed(self, position: Positions) -> float:
        """By how much the network errs however the board is finished, and whoever the rivals are.

        An award that it knows leaves only noise, which has both signs and so counts for nothing.
        """
        model, source = self.model, np.random.default_rng(0)  # the same view gets the same answer
        full = position.repeat(_FINISHES, axis=0)
        for cell in np.flatnonzero(empty_cells(position)):
            full = placed(full, model.drawn(model.left(full), source), np.full(_FINISHES, cell))
        seated = zip(model.boards_of(full), self._rivals.sample(_FINISHES), strict=True)
        real = np.array([sum(self._opaque_points(*each)) for each in seated], float)
        errors = model.line_points(cell_columns(full)) + real - self._estimates(full)
        return float(np.clip(0, errors.min(), errors.max()))

    def _opaque_points(self, board: Board, table: Table) -> list[Points]:
        """Of each award that the board rules give it, and the table rules at that table."""
        own = [award for rule in self.model.rules.board_rules for award in rule.awards(board)]
        return [award.points for award in (*own, *self._rivals.awards(board, table))]

    def _table_count(self, boards: float) -> int:
        """At how many tables to score each of so many boards."""
        affordable = int(_SEATS_SCORED / (boards * self._learned.players))
        return min(max(affordable, _FEWEST_TABLES), len(self._rivals))

    def correction(self, empty: int, is_hint: bool) -> float:
        return float(self._learned.corrections[int(is_hint), empty])

    def most_candidates(self, position: Positions, lookahead: int, depth: int) -> int:
        budget = _LOOKAHEAD_SECONDS * _MORE_TIME_PER_DEPTH ** max(depth - DEFAULT_DEPTH, 0)
        return int(budget / self._lookahead_seconds(position, lookahead))

    def can_solve(self, position: Positions, count: int, lookahead: int, depth: int) -> bool:
        if self._rivals and empty_count(position) <= 1:  # the last choice is worth a wait
            return True
        budget = _LATE_SOLVING_SECONDS if lookahead else _SOLVING_SECONDS
        return self._is_small_game or count * self.solving_seconds(position) <= budget

    def solving_seconds(self, position: Positions) -> float:
        costs, empty, left = self._learned.costs, empty_count(position), self.model.left(position)
        kinds, tiles = int(np.count_nonzero(left)), int(left.sum())

        def sequences(draws: int) -> float:
            """About how many different runs of so many tiles can be drawn."""
            return float(min(kinds**draws, perm(tiles, draws)))

        seconds = super().solving_seconds(position)
        for filled in range(empty):
            bags = min(comb(kinds + filled - 1, filled), comb(tiles, filled))
            seconds += bags * costs.deal_seconds
        for filled in range(empty - 1):  # the last cell is legal in any case
            # Each choice of the filled cells, and of the latest among them.
            layouts = comb(empty, filled) * max(filled, 1)
            seconds += layouts * sequences(filled + 1) * costs.policy_seconds
        scoring = self._value_seconds if self.model.rules.table_rules else costs.board_seconds
        if self._rivals:
            seats = self._table_count(sequences(empty)) * self._learned.players
            scoring = seats * costs.seat_seconds
        return seconds + sequences(empty) * scoring

    def _lookahead_seconds(self, position: Positions, lookahead: int) -> float:
        """What `searched_values` takes for one position."""
        costs, empty = self._learned.costs, empty_count(position)
        kinds = int(np.count_nonzero(self.model.left(position)))
        seconds = 0.0
        for drawn in range(min(lookahead, empty)):
            for_each_kind = costs.policy_seconds + (empty - drawn) * self._value_seconds
            seconds += kinds**drawn * (costs.deal_seconds + kinds * for_each_kind)
        if lookahead >= empty:
            seconds += kinds**empty * costs.board_seconds
        return seconds
