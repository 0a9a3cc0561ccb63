"""The best arrangements of tiles, by whichever engine suits the rules."""

import math
import time
from contextlib import ExitStack, closing
from numbers import Real
from operator import attrgetter
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexpipes._common.checks import whole_number
from hexpipes._common.progress import progress_bar
from hexpipes._common.wording import quoted
from hexpipes.analysis.arrays import (
    NO_FAULT,
    board_at,
    check_range,
    copy_counts,
    drawn_columns,
    first_faulty,
    index_rows,
    refuse_row,
)
from hexpipes.analysis.running import in_pieces
from hexpipes.analysis.solver import plan_engine
from hexpipes.analysis.solver.local_search import local_search
from hexpipes.analysis.solver.plan_kernel import GAVE_UP
from hexpipes.analysis.solver.puzzle import Arrangement, Found, Puzzle, Tiles, puzzle_of
from hexpipes.analysis.solver.solution import Boards, Solution
from hexpipes.board import Board
from hexpipes.errors import RulesError, UnsupportedRuleError
from hexpipes.results import score
from hexpipes.rules import STANDARD, Rules

DEFAULT_SECONDS = 30

_HIGHEST_LIMIT = 10**9
_DRAWS_IN_A_PIECE = 250
# How long CP-SAT runs alone, since it proves most puzzles before the local search has compiled.
_HEAD_START_SECONDS = 0.5


def best_board(
    tiles: Tiles = None,
    *,
    rules: Rules = STANDARD,
    keep: Board | None = None,
    time_limit: float = DEFAULT_SECONDS,
    progress: bool = True,
) -> Solution:
    """The best board made from some tiles, from a played board's, or by default from the set.

    The tiles of ``keep`` stay where they lie; any that are also in ``tiles`` count once. After
    ``time_limit`` seconds the best board so far comes back, perhaps not `~Solution.proven`.
    ``math.inf`` insists on a proof.
    """
    if not (isinstance(time_limit, Real) and float(time_limit) >= 0):
        raise RulesError(f"the time limit must be a number of seconds, not {quoted(time_limit)}")
    deadline = time.monotonic() + time_limit
    puzzle = puzzle_of(tiles, rules, keep)
    if time_limit == math.inf:
        _check_provable(rules)
    if not rules.board_rules and (result := _by_plans(puzzle, limit=1, deadline=deadline)):
        (arrangement,), bound = result
        return _solution(puzzle, arrangement, bound)
    return _by_search(puzzle, deadline, progress)


def best_boards(
    tiles: Tiles = None, *, rules: Rules = STANDARD, keep: Board | None = None, limit: int = 10_000
) -> Boards:
    """Every board that `best_board` could give; an error if there are more than ``limit``."""
    limit = whole_number(limit, "the limit", 1, _HIGHEST_LIMIT)
    puzzle = puzzle_of(tiles, rules, keep)
    _check_provable(rules)
    wanted = limit + 1  # one more shows that there are too many
    if result := _by_plans(puzzle, wanted, deadline=math.inf):
        found, _ = result
    else:
        from hexpipes.analysis.solver import sat_engine

        best = _by_search(puzzle, deadline=math.inf, progress=True)
        found = sat_engine.all_with_total(puzzle, best.total - puzzle.printed_points, wanted)
    if len(found) > limit:
        raise RulesError(
            f"over {limit:,} boards share the best total; raise the limit, or ask for one"
        )
    return Boards(sorted(map(puzzle.board, found), key=str))


def best_totals(
    draws: ArrayLike, *, rules: Rules = STANDARD, progress: bool = True
) -> NDArray[np.int64]:
    """The best total for each row of indexes into ``rules.tiles``, a tile for each turn."""
    rows = index_rows(draws, rules)
    whole_set = puzzle_of(None, rules)
    _check_provable(rules)
    is_fast = plan_engine.suits(whole_set, most_rules=1)
    engine = plan_engine.DrawSolver(whole_set) if is_fast else None
    kinds, stock = copy_counts(rules.tiles)
    totals = np.full(len(rows), GAVE_UP, np.int64)

    def solve_piece(part: slice) -> None:
        drawn = drawn_columns(rows[part], part.start, rules)
        check_range(drawn, part.start, rules, lowest=0)
        piece: NDArray[Any] = np.array(drawn, np.int32, order="C")
        faulty = first_faulty(piece, np.arange(len(piece)), kinds, stock)
        if faulty != NO_FAULT:
            refuse_row(piece, part.start, faulty, rules)
        if engine:
            totals[part] = engine(piece)

    with progress_bar(len(rows), "draw", progress and is_fast) as bar:
        in_pieces(solve_piece, len(rows), _DRAWS_IN_A_PIECE, bar, engine.stop if engine else None)
    # What the fast engine could not take, or gave up on, is solved a draw at a time.
    unsolved = np.flatnonzero(totals == GAVE_UP)
    totals += whole_set.printed_points
    with progress_bar(len(unsolved), "draw", progress) as bar:
        for row in unsolved.tolist():
            board = board_at(rows, row, rules)
            totals[row] = best_board(board, rules=rules, time_limit=math.inf, progress=False).total
            bar.update()
    return totals


def _by_plans(puzzle: Puzzle, limit: int, deadline: float) -> tuple[list[Arrangement], int] | None:
    return plan_engine.best(puzzle, limit, deadline) if plan_engine.suits(puzzle) else None


def _check_provable(rules: Rules) -> None:
    if rules.board_rules:
        raise UnsupportedRuleError(
            f"nothing can be proven of a board rule such as {rules.board_rules[0]!r}; "
            "best_board with a finite time limit searches for a good board"
        )


def _by_search(puzzle: Puzzle, deadline: float, progress: bool) -> Solution:
    """Local search, and for line rules CP-SAT beside it, until a proof or the deadline."""
    from hexpipes.analysis.solver import sat_engine  # OR-Tools takes a second to import

    by_total = attrgetter("total")
    best = Found(-math.inf, puzzle.any_order())
    proof = None
    layout = "Searching: {elapsed}{postfix}"
    with ExitStack() as stack:
        bar = stack.enter_context(progress_bar(None, "", progress, bar_format=layout, leave=False))
        if not puzzle.rules.board_rules:
            sat_engine.check_size(puzzle)
            proof = stack.enter_context(closing(sat_engine.SatSearch(puzzle)))
            seconds_left = max(0, deadline - time.monotonic())
            proof.is_done(within=min(_HEAD_START_SECONDS, seconds_left))
        finds = local_search(puzzle)
        while True:
            if proof:
                is_done = proof.is_done()  # asked first, or its last find could be missed
                best = max(best, proof.found, key=by_total)
                if is_done or best.total >= proof.bound:
                    break
            if time.monotonic() >= deadline or (found := next(finds, None)) is None:
                break
            best = max(best, found, key=by_total)
            status = f"best {best.total + puzzle.printed_points:g}"
            if proof:
                status += f", at most {proof.bound + puzzle.printed_points}"
            bar.set_postfix_str(status, refresh=False)
            bar.update()
    return _solution(puzzle, best.arrangement, proof.bound if proof else None)


def _solution(puzzle: Puzzle, arrangement: Arrangement, bound: int | None) -> Solution:
    board, rules = puzzle.board(arrangement), puzzle.rules
    whole_bound = None if bound is None else bound + puzzle.printed_points
    return Solution(board, cast(int, score(board, rules).total), whole_bound, rules)
