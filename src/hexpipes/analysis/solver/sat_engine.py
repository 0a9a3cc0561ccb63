"""The general engine: any line rules on any shape, through OR-Tools CP-SAT."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from ortools.sat.python import cp_model

from hexpipes.analysis.families import Family
from hexpipes.analysis.running import cores
from hexpipes.analysis.solver.puzzle import Arrangement, Puzzle
from hexpipes.errors import UnsupportedRuleError
from hexpipes.scoring.payouts import WILD_KEY, PayingLine

MAX_CHOICES = 500_000
# With fewer cores, one CP-SAT worker proves things sooner than a portfolio that shares them.
_CORES_FOR_A_PORTFOLIO = 4


class Search:
    """A search for the best arrangement, which runs in a thread of its own until it is closed."""

    def __init__(self, puzzle: Puzzle) -> None:
        #: The best arrangement so far with at least its total, and a total that none can exceed.
        self.found: tuple[float, Arrangement] = -math.inf, []
        self.bound = sum(max(0, *line.points.values()) for f in puzzle.families for line in f.lines)
        self._solver, self._is_closed, self._pool = _solver(), False, ThreadPoolExecutor(1)
        self._running = self._pool.submit(self._run, puzzle)

    def is_done(self, seconds: float = 0) -> bool:
        """Whether it has ended within that time. If it has failed, this raises."""
        if not wait([self._running], seconds).done:
            return False
        self._running.result()
        return True

    def close(self) -> None:
        """Stop it, wherever it is."""
        self._is_closed = True
        _stop(self._solver, self._running)
        self._pool.shutdown()

    def _run(self, puzzle: Puzzle) -> None:
        model = _Model(puzzle, exact=False)
        if any(self._is_closed for _ in model.build()):
            return
        model.sat.maximize(model.total)
        solver = self._solver
        solver.parameters.num_workers = cores() if cores() >= _CORES_FOR_A_PORTFOLIO else 1
        solver.best_bound_callback = self._tighten

        def keep(answer: cp_model.CpSolverSolutionCallback) -> None:
            self.found = round(answer.objective_value), model.arrangement(answer)

        status = solver.solve(model.sat, _OnSolution(keep))
        _expect(status, cp_model.OPTIMAL, *(cp_model.FEASIBLE, cp_model.UNKNOWN) * self._is_closed)
        if status == cp_model.OPTIMAL:
            self._tighten(solver.objective_value)

    def _tighten(self, bound: float) -> None:
        # The bound is a whole number, but comes as a float that may be a hair off.
        self.bound = min(self.bound, round(bound))


def check_size(puzzle: Puzzle) -> None:
    """Raise if the model would be too large to build."""
    if (choices := puzzle.rules.turns * len(set(puzzle.tiles))) > MAX_CHOICES:
        raise UnsupportedRuleError(
            f"the solver takes up to {MAX_CHOICES:,} pairs of a cell and a kind of tile, and "
            f"this has {choices:,}; solve a smaller variant"
        )


def all_with_total(puzzle: Puzzle, total: int, limit: int) -> list[Arrangement]:
    """Up to ``limit`` different-looking arrangements with that total."""
    model = _Model(puzzle, exact=True)
    deque(model.build(), maxlen=0)
    model.sat.add(model.total == total)
    found: list[Arrangement] = []

    def keep(answer: cp_model.CpSolverSolutionCallback) -> None:
        found.append(model.arrangement(answer))
        if len(found) >= limit:
            answer.stop_search()

    solver = _solver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model.sat, _OnSolution(keep))
        try:
            while not running.done():
                wait([running], timeout=0.1)
        finally:
            _stop(solver, running)
    _expect(running.result(), cp_model.OPTIMAL, *[cp_model.FEASIBLE] * (len(found) >= limit))
    return found[:limit]


class _OnSolution(cp_model.CpSolverSolutionCallback):
    def __init__(self, keep: Callable[[cp_model.CpSolverSolutionCallback], None]) -> None:
        super().__init__()
        self._keep = keep

    def on_solution_callback(self) -> None:
        self._keep(self)


class _Model:
    """A true-or-false variable for each kind of tile on each cell, and for each line and key.

    Unless ``exact``, a line that could be claimed may go unclaimed, which makes proofs quicker.
    """

    def __init__(self, puzzle: Puzzle, exact: bool) -> None:
        self.sat = cp_model.CpModel()
        self.total = cp_model.LinearExpr.constant(0)
        self._puzzle, self._exact = puzzle, exact
        self._lies_on: list[dict[int, cp_model.IntVar]] = []
        self._is_among: dict[tuple[int, tuple[int, ...]], cp_model.IntVar] = {}

    def build(self) -> Iterator[None]:
        """Add the variables and constraints, pausing often so that the caller can give up."""
        puzzle, copies = self._puzzle, defaultdict(list)
        for index, tile in enumerate(puzzle.tiles):
            copies[tile].append(index)
        for _ in range(puzzle.rules.turns):
            self._lies_on.append({same[0]: self.sat.new_bool_var("") for same in copies.values()})
            self.sat.add_exactly_one(self._lies_on[-1].values())
            yield
        for same in copies.values():
            self.sat.add(sum(choices[same[0]] for choices in self._lies_on) <= len(same))
            yield
        for cell, index in puzzle.kept.items():
            self.sat.add(self._lies_on[cell][copies[puzzle.tiles[index]][0]] == 1)
        for family in puzzle.families:
            wins = []
            for line in family.lines:
                wins.append(self._wins(line, family))
                yield
            self.total += self._points(family, wins)

    def arrangement(
        self, answer: cp_model.CpSolver | cp_model.CpSolverSolutionCallback
    ) -> list[int]:
        return [
            next(index for index, chosen in choices.items() if answer.boolean_value(chosen))
            for choices in self._lies_on
        ]

    def _points(
        self, family: Family, wins: list[dict[int, cp_model.IntVar]]
    ) -> cp_model.LinearExpr:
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


def _solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    # Left to itself, CP-SAT swallows Ctrl-C and answers as if its time were up.
    solver.parameters.catch_sigint_signal = False
    return solver


def _stop(solver: cp_model.CpSolver, running: Future[Any]) -> None:
    while not running.done():  # again and again, since a solver that has yet to start hears nothing
        solver.stop_search()
        wait([running], timeout=0.05)


def _expect(status: cp_model.CpSolverStatus, *expected: cp_model.CpSolverStatus) -> None:
    if status not in expected:
        raise UnsupportedRuleError(
            f"CP-SAT ended with the status {status.name}, so there is no answer; "
            "the points may be too large for it"
        )
