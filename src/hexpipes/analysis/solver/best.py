"""The best arrangements of tiles, by whichever engine suits the rules."""

import math
import time
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexpipes._common.checks import whole_number
from hexpipes._common.progress import progress_bar
from hexpipes._common.wording import quoted
from hexpipes.analysis.arrays import (
    board_of,
    check_range,
    copy_counts,
    drawn_columns,
    first_faulty,
    index_rows,
    refuse_row,
)
from hexpipes.analysis.running import in_pieces
from hexpipes.analysis.solver import plan_engine
from hexpipes.analysis.solver.plan_kernel import GAVE_UP
from hexpipes.analysis.solver.puzzle import Arrangement, Puzzle, Tiles, puzzle_of
from hexpipes.analysis.solver.solution import Boards, Solution
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.results import score
from hexpipes.rules import STANDARD, Rules

_DRAWS_IN_A_PIECE = 250


def best_board(
    tiles: Tiles = None,
    *,
    rules: Rules = STANDARD,
    keep: Board | None = None,
    time_limit: float | None = None,
) -> Solution:
    """The best board made from some tiles, from a played board's, or by default from the set.

    The tiles of ``keep`` stay where they lie; any that are also in ``tiles`` count once. After
    ``time_limit`` seconds the best board so far comes back, perhaps not `~Solution.proven`.
    """
    if time_limit is not None and not (isinstance(time_limit, Real) and time_limit >= 0):
        raise RulesError(f"the time limit must be a number of seconds, not {quoted(time_limit)}")
    puzzle = puzzle_of(tiles, rules, keep)
    deadline = math.inf if time_limit is None else time.monotonic() + time_limit
    if result := _by_plans(puzzle, 1, deadline):
        (arrangement,), bound = result
        return _solution(puzzle, arrangement, bound)
    return _by_sat(puzzle, deadline)


def best_boards(
    tiles: Tiles = None, *, rules: Rules = STANDARD, keep: Board | None = None, limit: int = 10_000
) -> Boards:
    """Every board that `best_board` could give; an error if there are more than ``limit``."""
    limit = whole_number(limit, "the limit", 1, 10**9)
    puzzle = puzzle_of(tiles, rules, keep)
    if result := _by_plans(puzzle, limit + 1, math.inf):
        found, _ = result
    else:
        from hexpipes.analysis.solver import sat_engine

        found = sat_engine.all_with_total(
            puzzle, _by_sat(puzzle, math.inf).total - puzzle.printed_points, limit + 1
        )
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
    engine = plan_engine.DrawSolver(whole_set) if plan_engine.suits(whole_set, layers=1) else None
    kinds, stock = copy_counts(rules.tiles)
    totals = np.full(len(rows), GAVE_UP, np.int64)

    def solve_piece(part: slice) -> None:
        drawn = drawn_columns(rows[part], part.start, rules)
        check_range(drawn, part.start, rules, lowest=0)
        piece: NDArray[Any] = np.array(drawn, np.int32, order="C")
        if (faulty := first_faulty(piece, np.arange(len(piece)), kinds, stock)) >= 0:
            refuse_row(piece, part.start, faulty, rules)
        if engine:
            totals[part] = engine(piece)

    with progress_bar(len(rows), "draw", progress and engine is not None) as bar:
        in_pieces(solve_piece, len(rows), _DRAWS_IN_A_PIECE, bar)
    unsolved = np.flatnonzero(totals == GAVE_UP)
    totals += whole_set.printed_points
    with progress_bar(len(unsolved), "draw", progress) as bar:
        for row in unsolved.tolist():
            totals[row] = best_board(
                board_of(drawn_columns(rows[[row]], row, rules)[0], rules), rules=rules
            ).total
            bar.update()
    return totals


def _by_plans(puzzle: Puzzle, limit: int, deadline: float) -> tuple[list[Arrangement], int] | None:
    return plan_engine.best(puzzle, limit, deadline) if plan_engine.suits(puzzle) else None


def _by_sat(puzzle: Puzzle, deadline: float) -> Solution:
    from hexpipes.analysis.solver import sat_engine  # OR-Tools takes a second to import

    return _solution(puzzle, *sat_engine.best(puzzle, deadline))


def _solution(puzzle: Puzzle, arrangement: Arrangement, bound: int) -> Solution:
    board = puzzle.board(arrangement)
    return Solution(
        board, int(score(board, puzzle.rules).total), bound + puzzle.printed_points, puzzle.rules
    )
