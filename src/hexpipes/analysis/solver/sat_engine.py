"""The general engine: any line rules on any shape, through OR-Tools CP-SAT."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from hexpipes.analysis.families import Family
from hexpipes.analysis.running import cores
from hexpipes.analysis.solver.puzzle import Arrangement, Puzzle
from hexpipes.errors import UnsupportedRuleError
from hexpipes.scoring.payouts import WILD_KEY, PayingLine
from hexpipes.tiles import Tile

MAX_CHOICES = 500_000
# With fewer cores, one CP-SAT worker proves things sooner than a portfolio that shares them.
_CORES_FOR_A_PORTFOLIO = 4


def best(puzzle: Puzzle, deadline: float) -> tuple[Arrangement, int]:
    """The best arrangement found in the time, and a total that none can exceed."""
    model = _Model(puzzle, exact=False)
    model.sat.maximize(model.total)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = cores() if cores() >= _CORES_FOR_A_PORTFOLIO else 1
    solver.parameters.max_time_in_seconds = max(0, deadline - time.monotonic())
    if _solve(solver, model.sat) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return _any_arrangement(puzzle), _every_line_won(puzzle)
    # The bound is a whole number, but comes as a float that may be a hair off.
    return model.arrangement(solver), round(solver.best_objective_bound)


def all_with_total(puzzle: Puzzle, total: int, limit: int) -> list[Arrangement]:
    """Up to ``limit`` different-looking arrangements with that total."""
    model = _Model(puzzle, exact=True)
    model.sat.add(model.total == total)
    found: list[Arrangement] = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            found.append(model.arrangement(self))
            if len(found) >= limit:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    _solve(solver, model.sat, Collector())
    return found[:limit]


class _Model:
    """A true-or-false variable for each kind of tile on each cell, and for each line and key.

    Unless ``exact``, a line that could be claimed may go unclaimed, which makes proofs quicker.
    """

    def __init__(self, puzzle: Puzzle, exact: bool) -> None:
        self.sat = cp_model.CpModel()
        self._exact = exact
        self._is_among: dict[tuple[int, tuple[int, ...]], cp_model.IntVar] = {}
        copies: dict[Tile, list[int]] = defaultdict(list)
        for index, tile in enumerate(puzzle.tiles):
            copies[tile].append(index)
        cells = range(puzzle.rules.turns)
        if len(cells) * len(copies) > MAX_CHOICES:
            raise UnsupportedRuleError(
                f"the solver takes up to {MAX_CHOICES:,} pairs of a cell and a kind of tile, and "
                f"this has {len(cells) * len(copies):,}; solve a smaller variant"
            )
        self._lies_on = [
            {same[0]: self.sat.new_bool_var("") for same in copies.values()} for _ in cells
        ]
        for choices in self._lies_on:
            self.sat.add_exactly_one(choices.values())
        for same in copies.values():
            self.sat.add(sum(choices[same[0]] for choices in self._lies_on) <= len(same))
        for cell, index in puzzle.kept.items():
            self.sat.add(self._lies_on[cell][copies[puzzle.tiles[index]][0]] == 1)
        self.total = cp_model.LinearExpr.sum([self._points(family) for family in puzzle.families])

    def arrangement(
        self, answer: cp_model.CpSolver | cp_model.CpSolverSolutionCallback
    ) -> list[int]:
        return [
            next(index for index, chosen in choices.items() if answer.boolean_value(chosen))
            for choices in self._lies_on
        ]

    def _points(self, family: Family) -> cp_model.LinearExpr:
        wins = [self._wins(line, family) for line in family.lines]
        # Implied by the rest, but stating it lets the solver reason about the supply of a key.
        for key in set(family.keys) - {WILD_KEY}:
            demand = [
                len(line.cells) * won[key]
                for line, won in zip(family.lines, wins, strict=True)
                if key in won
            ]
            self.sat.add(sum(demand) <= sum(own in (key, WILD_KEY) for own in family.keys))
        return cp_model.LinearExpr.sum(
            [
                points * won[key]
                for line, won in zip(family.lines, wins, strict=True)
                for key, points in line.points.items()
            ]
        )

    def _wins(self, line: PayingLine, family: Family) -> dict[int, cp_model.IntVar]:
        wins = {key: self.sat.new_bool_var("") for key in line.points}
        self.sat.add_at_most_one(wins.values())
        for key, won in wins.items():
            agreeing = [self._has_key(cell, family, {key, WILD_KEY}) for cell in line.cells]
            # A line of wild tiles alone does not count for a key of its own.
            has_wilds = WILD_KEY in family.keys
            own = [
                self._has_key(cell, family, {key})
                for cell in line.cells[: None if has_wilds else 1]
            ]
            self.sat.add_bool_and(agreeing).only_enforce_if(won)
            self.sat.add_bool_or(own).only_enforce_if(won)
            if self._exact or line.points[key] < 0:
                for witness in own:
                    self.sat.add_bool_or([won, ~witness, *(~agrees for agrees in agreeing)])
        return wins

    def _has_key(self, cell: int, family: Family, keys: set[int]) -> cp_model.IntVar:
        """Whether the cell's tile has one of the keys. Rules that ask the same share the answer."""
        tiles = tuple(index for index in self._lies_on[cell] if family.keys[index] in keys)
        if (cell, tiles) not in self._is_among:
            is_among = self._is_among[cell, tiles] = self.sat.new_bool_var("")
            self.sat.add_exactly_one([~is_among, *(self._lies_on[cell][index] for index in tiles)])
        return self._is_among[cell, tiles]


def _solve(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    callback: cp_model.CpSolverSolutionCallback | None = None,
) -> cp_model.CpSolverStatus:
    # Left to itself, CP-SAT swallows Ctrl-C and answers as if its time were up.
    solver.parameters.catch_sigint_signal = False
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model, callback)
        try:
            while not running.done():
                wait([running], timeout=0.1)
        finally:
            while not running.done():
                solver.stop_search()
                wait([running], timeout=0.1)
        return running.result()


def _any_arrangement(puzzle: Puzzle) -> Arrangement:
    loose = iter(sorted(set(range(len(puzzle.tiles))) - set(puzzle.kept.values())))
    cells = range(puzzle.rules.turns)
    return [puzzle.kept[cell] if cell in puzzle.kept else next(loose) for cell in cells]


def _every_line_won(puzzle: Puzzle) -> int:
    return sum(max(0, *line.points.values()) for family in puzzle.families for line in family.lines)
