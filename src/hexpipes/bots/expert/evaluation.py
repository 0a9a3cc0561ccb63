"""What the search needs of a judge of positions."""

from abc import ABC, abstractmethod
from copy import copy
from typing import Self

import numpy as np

from hexpipes.bots.expert.model import (
    Flags,
    Floats,
    Integers,
    Model,
    Positions,
    empty_count,
    placed,
)

# What the endgame takes: to start, for each array that it combines, and for each number in those.
_ENDGAME_SECONDS, _ARRAY_SECONDS, _ELEMENT_SECONDS = 5e-4, 1e-5, 6e-9


class Evaluation(ABC):
    """Estimates final totals under one model's rules, and says how far the search should go."""

    model: Model
    #: For each further draw of lookahead, how near the best a cell must be to get it, in points.
    margins: tuple[float, ...]

    @abstractmethod
    def values(self, positions: Positions) -> Floats:
        """The final total to expect from each position. They all have as many empty cells."""

    @abstractmethod
    def most_candidates(self, position: Positions, lookahead: int, depth: int) -> int:
        """How many positions like this one may be searched so many draws ahead."""

    @abstractmethod
    def can_solve(self, position: Positions, count: int, lookahead: int, depth: int) -> bool:
        """Whether to solve that many positions like this one, in place of that lookahead.

        A lookahead of 0 asks about solving at once, before any estimate.
        """

    def solving_seconds(self, position: Positions) -> float:
        """About what the exact endgame takes from this position."""
        empty, kinds = empty_count(position), np.count_nonzero(self.model.left(position))
        arrays, elements = empty * 2.0**empty, empty * float(kinds + 1) ** empty
        return _ENDGAME_SECONDS + arrays * _ARRAY_SECONDS + elements * _ELEMENT_SECONDS

    def with_model(self, model: Model) -> Self:
        """The same judge, for a model that differs only in its bag."""
        twin = copy(self)
        twin.model = model
        return twin

    def first_values(self, position: Positions, kind: int, cells: Integers, depth: int) -> Floats:
        """The value of putting that kind on each of the cells, before any lookahead."""
        return self.values(placed(position.repeat(len(cells), axis=0), kind, cells))

    def move_values(self, positions: Positions, moves: Flags) -> Floats:
        """By position, cell and kind, the value after each marked move; else minus infinity."""
        rows, cells, kinds = np.nonzero(moves)
        values = np.full(moves.shape, -np.inf)
        values[moves] = self.values(placed(positions[rows], kinds, cells))
        return values

    def move_scores(self, positions: Positions, moves: Flags) -> Floats:
        """Like `move_values`, but perhaps rougher, and off by a constant for each position."""
        return self.move_values(positions, moves)

    def promising(self, positions: Positions, legal: Flags) -> Flags:
        """By position, cell and kind, the legal moves that may be best."""
        return legal

    def beyond_lines(self, full: Positions) -> Floats:
        """What full boards get beyond the line rules' points."""
        return self.model.board_points(full)

    def is_scored(self, empty: int) -> bool:
        """Whether `values` asks the rules themselves about positions with so few empty cells."""
        return empty <= 0 and not self.model.rules.table_rules

    def overlooked(self, positions: Positions) -> Floats:
        """The points that those positions have won, and that `values` leaves out."""
        return np.zeros(len(positions))

    def second_opinion(self, positions: Positions) -> Floats | float:
        """What to add to the values of one tile's moves in ranking them, unless they are exact."""
        return 0

    def correction(self, empty: int, is_hint: bool) -> float:
        """What to add to an estimate with that many cells empty, to make it true of real play."""
        return 0
