"""The general engine: any line rules on any shape, as an assignment model for OR-Tools CP-SAT."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from ortools.sat.python import cp_model

from hexpipes.analysis.arrays import copy_counts
from hexpipes.analysis.running import cores
from hexpipes.analysis.solver.puzzle import Arrangement, Found, Puzzle
from hexpipes.errors import UnsupportedRuleError
from hexpipes.scoring.payouts import WILD_KEY, PayingLine, Payouts

MAX_CHOICES = 500_000
# With fewer cores, one CP-SAT worker proves things sooner than a portfolio that shares them.
_CORES_FOR_A_PORTFOLIO = 4
# The waits are short and repeated, so that Ctrl-C gets through.
_POLL_SECONDS = 0.05


class SatSearch:
    """A search for the best arrangement, which runs in a thread of its own until it is closed."""

    def __init__(self, puzzle: Puzzle) -> None:
        #: The best arrangement so far. It may win lines that the model's total left out.
        self.found = Found.nothing()
        #: A total that no arrangement exceeds.
        self.bound = puzzle.loose_bound()
        self._solver = _solver()
        self._is_closed = False
        self._pool = ThreadPoolExecutor(1)
        self._running = self._pool.submit(self._run, puzzle)

    def is_done(self, within: float = 0) -> bool:
        """Whether it has ended within that many seconds. If it has failed, this raises."""
        if not wait([self._running], within).done:
            return False
        self._running.result()
        return True

    def close(self) -> None:
        """Stop it, wherever it is."""
        self._is_closed = True
        _stop(self._solver, self._running)
        self._pool.shutdown()

    def _run(self, puzzle: Puzzle) -> None:
        model = _SatModel(puzzle, exact=False)
        for _ in model.build():
            if self._is_closed:
                return
        model.sat.maximize(model.total)
        solver = self._solver
        solver.parameters.num_workers = cores() if cores() >= _CORES_FOR_A_PORTFOLIO else 1
        solver.best_bound_callback = self._tighten

        def keep(answer: cp_model.CpSolverSolutionCallback) -> None:
            self.found = Found(round(answer.objective_value), model.arrangement(answer))

        status = solver.solve(model.sat, _OnSolution(keep))
        if_stopped = [cp_model.FEASIBLE, cp_model.UNKNOWN] if self._is_closed else []
        _expect(status, cp_model.OPTIMAL, *if_stopped)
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
            f"this has {choices:,}",
            remedy="solve a smaller variant",
        )


def all_with_total(puzzle: Puzzle, total: int, limit: int) -> list[Arrangement]:
    """Up to ``limit`` different-looking arrangements with that total."""
    model = _SatModel(puzzle, exact=True)
    for _ in model.build():
        pass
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
                wait([running], timeout=_POLL_SECONDS)
        finally:
            _stop(solver, running)
    if_stopped = [cp_model.FEASIBLE] if len(found) >= limit else []
    _expect(running.result(), cp_model.OPTIMAL, *if_stopped)
    return found[:limit]


class _OnSolution(cp_model.CpSolverSolutionCallback):
    def __init__(self, keep: Callable[[cp_model.CpSolverSolutionCallback], None]) -> None:
        super().__init__()
        self._keep = keep

    def on_solution_callback(self) -> None:
        self._keep(self)


class _SatModel:
    """A true-or-false variable for each kind of tile on each cell, and for each line and key.

    Unless ``exact``, a line that could be claimed may go unclaimed, which makes proofs quicker.
    """

    def __init__(self, puzzle: Puzzle, exact: bool) -> None:
        self.sat = cp_model.CpModel()
        self.total = cp_model.LinearExpr.constant(0)
        self._puzzle, self._exact = puzzle, exact
        # By cell and kind: whether such a tile lies there. A kind is the first of its tiles.
        self._lies_on: list[dict[int, cp_model.IntVar]] = []
        # By a cell and some kinds: whether the cell's tile is one of them.
        self._is_among: dict[tuple[int, tuple[int, ...]], cp_model.IntVar] = {}

    def build(self) -> Iterator[None]:
        """Add the variables and constraints, pausing often so that the caller can give up."""
        yield from self._assign_tiles()
        for group in self._puzzle.groups:
            claims = []  # by line and key: whether the line is won with it
            for line in group.lines:
                claims.append(self._claims(line, group))
                yield
            self._limit_demand(group, claims)
            paid = [
                points * claim[key]
                for line, claim in zip(group.lines, claims, strict=True)
                for key, points in line.points.items()
            ]
            self.total += cp_model.LinearExpr.sum(paid)

    def arrangement(self, answer: cp_model.CpSolverSolutionCallback) -> Arrangement:
        """The tile that the answer puts on each cell."""
        return [
            next(kind for kind, lies_here in choices.items() if answer.boolean_value(lies_here))
            for choices in self._lies_on
        ]

    def _assign_tiles(self) -> Iterator[None]:
        """Each cell has one tile, each kind has only so many copies, and kept tiles stay."""
        puzzle = self._puzzle
        kinds, stock = (array.tolist() for array in copy_counts(puzzle.tiles))
        distinct_kinds = dict.fromkeys(kinds)
        for _ in range(puzzle.rules.turns):
            choices = {kind: self.sat.new_bool_var("") for kind in distinct_kinds}
            self.sat.add_exactly_one(choices.values())
            self._lies_on.append(choices)
            yield
        for kind in distinct_kinds:
            self.sat.add(sum(choices[kind] for choices in self._lies_on) <= stock[kind])
            yield
        for cell, tile in puzzle.kept.items():
            self.sat.add(self._lies_on[cell][kinds[tile]] == 1)

    def _claims(self, line: PayingLine, group: Payouts) -> dict[int, cp_model.IntVar]:
        """For each key, a variable that is true only if the line is won with that key."""
        claims = {key: self.sat.new_bool_var("") for key in line.points}
        self.sat.add_at_most_one(claims.values())
        # Some tile must have the key itself, since a wholly wild line counts only as wild. If no
        # tile is wild, the first cell speaks for all.
        witness_cells = line.cells if WILD_KEY in group.keys else line.cells[:1]
        for key, claim in claims.items():
            fitting = [self._has_key(cell, group, {key, WILD_KEY}) for cell in line.cells]
            witnesses = [self._has_key(cell, group, {key}) for cell in witness_cells]
            self.sat.add_bool_and(fitting).only_enforce_if(claim)
            self.sat.add_bool_or(witnesses).only_enforce_if(claim)
            if self._exact or line.points[key] < 0:
                # The converse, or a penalty would go unclaimed: a line that is won is claimed.
                misfits = [~fits for fits in fitting]
                for witness in witnesses:
                    self.sat.add_bool_or([claim, ~witness, *misfits])
        return claims

    def _limit_demand(self, group: Payouts, claims: list[dict[int, cp_model.IntVar]]) -> None:
        """A redundant constraint, which speeds proofs: a key's lines need enough tiles with it."""
        for key in set(group.keys) - {WILD_KEY}:
            demand = sum(
                len(line.cells) * claim[key]
                for line, claim in zip(group.lines, claims, strict=True)
                if key in claim
            )
            supply = group.keys.count(key) + group.keys.count(WILD_KEY)
            self.sat.add(demand <= supply)

    def _has_key(self, cell: int, group: Payouts, keys: set[int]) -> cp_model.IntVar:
        """Whether the cell's tile has one of the keys. Rules that ask the same share the answer."""
        choices = self._lies_on[cell]
        kinds = tuple(kind for kind in choices if group.keys[kind] in keys)
        if (cell, kinds) not in self._is_among:
            is_among = self.sat.new_bool_var("")
            self.sat.add_exactly_one([~is_among, *(choices[kind] for kind in kinds)])
            self._is_among[cell, kinds] = is_among
        return self._is_among[cell, kinds]


def _solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    # Left to itself, CP-SAT swallows Ctrl-C and answers as if its time were up.
    solver.parameters.catch_sigint_signal = False
    return solver


def _stop(solver: cp_model.CpSolver, running: Future[Any]) -> None:
    while not running.done():  # again and again, since a solver that has yet to start hears nothing
        solver.stop_search()
        wait([running], timeout=_POLL_SECONDS)


def _expect(status: cp_model.CpSolverStatus, *expected: cp_model.CpSolverStatus) -> None:
    if status not in expected:
        raise UnsupportedRuleError(
            f"CP-SAT ended with the status {status.name}, so there is no answer",
            remedy="the points may be too large for it",
        )
