"""The best arrangements of tiles, by whichever engine suits the rules."""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from numbers import Real
from operator import attrgetter
from types import EllipsisType
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexpipes._common.checks import whole_number
from hexpipes._common.extras import require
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
from hexpipes.analysis.solver import line_engine, plan_engine, simple_play
from hexpipes.analysis.solver.local_search import annealed_once, local_search
from hexpipes.analysis.solver.plan_kernel import GAVE_UP
from hexpipes.analysis.solver.puzzle import Arrangement, Found, Puzzle, Tiles, puzzle_of
from hexpipes.analysis.solver.solution import Boards, Solution
from hexpipes.board import Board
from hexpipes.errors import RulesError, UnsupportedRuleError
from hexpipes.results import score
from hexpipes.rules import STANDARD, Rules

DEFAULT_SECONDS = 30

#: An engine's best arrangement, and its bound if it has one.
_Answer = tuple[Arrangement, int | None]

# Enough for the standard game's proof, and no more than simple play would take in its place.
_LEAST_SECONDS = 0.1
# On a dense shape, the lines have at least this many cells on average. There the line engine's
# bounds are loose, so it tries only the small ones that plans cannot take.
_DENSE_LINE_LENGTH, _MOST_DENSE_CELLS = 3, 24
_HIGHEST_LIMIT = 10**9
_DRAWS_IN_A_PIECE = 250
# How long CP-SAT runs alone, since it proves most puzzles before the local search has compiled.
_HEAD_START_SECONDS = 0.5


def best_board(
    tiles: Tiles | EllipsisType = ...,
    *,
    rules: Rules = STANDARD,
    keep: Board | None = None,
    time_limit: float = DEFAULT_SECONDS,
    progress: bool = True,
) -> Solution:
    """Return the highest-scoring board that can be made from some tiles, with hindsight.

    Any tile may go on any cell, so the variant's deal and placement policy play no part.

    If time runs out, the `Solution` is the best so far, and is not `~Solution.proven`. It is still
    at least as good as simple play on average: `~hexpipes.bots.Heuristic` plays up to 20 games with
    the same tiles, and its best board is taken if it is better. Those games can miss a large bonus
    that is rarely won. On more than 100 cells, one run of simulated annealing takes their place.
    This step and the loading of an engine can overrun the limit by a few seconds.

    Args:
        tiles: A played board, tiles, or their text. There may be more tiles than cells. Leave it
            out to choose from the whole set.
        rules: The variant. Under a board rule, nothing can be proven.
        keep: An unfinished board whose tiles stay where they lie. Any that are also in ``tiles``
            count once.
        time_limit: The seconds to search, 30 by default. ``math.inf`` insists on a proof.
        progress: Whether a long search shows its progress.

    Raises:
        NotationError: If a tile's text cannot be read, or names no tile of the set.
        RulesError: If the tiles are too few, or are ``None``, which is the ``board`` of a result
            that has only a total.
        UnsupportedRuleError: Under a table rule, under a board rule with ``math.inf``, or if the
            variant is too large to solve.
        MissingExtraError: If the variant needs an engine of the ``analysis`` extra.

    >>> from hexpipes.analysis import best_board
    >>> best = best_board(keep=hp.Board.parse("A1=123 C3=974"))
    >>> best.total, best.proven
    (287, True)
    """
    if not (isinstance(time_limit, Real) and float(time_limit) >= 0):
        raise RulesError(f"the time limit must be a number of seconds, not {quoted(time_limit)}")
    deadline = time.monotonic() + max(time_limit, _LEAST_SECONDS)
    puzzle = puzzle_of(tiles, rules, keep)
    if time_limit == math.inf:
        _check_provable(rules)
    return _solved(puzzle, deadline, progress)


def best_boards(
    tiles: Tiles | EllipsisType = ...,
    *,
    rules: Rules = STANDARD,
    keep: Board | None = None,
    limit: int = 10_000,
) -> Boards:
    """Return every board that reaches the best total. It runs until it has a proof.

    Args:
        tiles: A played board, tiles, or their text. Leave it out to choose from the whole set.
        rules: The variant.
        keep: An unfinished board whose tiles stay where they lie.
        limit: The most boards to accept.

    Raises:
        RulesError: If more than ``limit`` boards tie, or the tiles are too few.
        UnsupportedRuleError: Under a board rule or a table rule.
        MissingExtraError: If the variant needs an engine of the ``analysis`` extra.

    >>> from hexpipes.analysis import best_boards
    >>> len(best_boards())
    16
    """
    limit = whole_number(limit, "the limit", 1, _HIGHEST_LIMIT)
    puzzle = puzzle_of(tiles, rules, keep)
    _check_provable(rules)
    wanted = limit + 1  # one more shows that there are too many
    if plan_engine.suits(puzzle) and (result := plan_engine.best(puzzle, wanted, math.inf)):
        found, _ = result
    else:
        require("analysis", "ortools")
        from hexpipes.analysis.solver import sat_engine

        sat_engine.check_size(puzzle)
        best = _solved(puzzle, deadline=math.inf, progress=True)
        found = sat_engine.all_with_total(puzzle, best.total - puzzle.printed_points, wanted)
    if len(found) > limit:
        raise RulesError(
            f"over {limit:,} boards share the best total, which passes the limit",
            remedy="ask for one",
        )
    return Boards(sorted(map(puzzle.board, found), key=str))


def best_totals(
    draws: ArrayLike, *, rules: Rules = STANDARD, progress: bool = True
) -> NDArray[np.int64]:
    """Return the proven best total for each of many draws, as an array.

    It needs the ``analysis`` extra. One line rule on about the standard shape runs compiled on
    every core. Other variants are solved a draw at a time, as by `best_board`::

        best_totals([range(19), range(8, 27)])

    Args:
        draws: A row for each draw, with a tile's index in ``rules.tiles`` for each turn. The rows
            of full boards for `score_many` will do.
        rules: The variant.
        progress: Whether a long run shows a bar.

    Raises:
        RulesError: If the array has the wrong shape or type, an index is out of range, or a row
            uses a tile more often than the set holds it.
        UnsupportedRuleError: Under a board rule or a table rule.
    """
    rows = index_rows(draws, rules)
    require("analysis", "numba")
    whole_set = puzzle_of(..., rules)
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

    with progress_bar(len(rows), "draw", progress and is_fast) as advance:
        stop = engine.stop if engine else None
        in_pieces(solve_piece, len(rows), _DRAWS_IN_A_PIECE, advance, stop)
    # What the fast engine could not take, or gave up on, is solved a draw at a time.
    unsolved = np.flatnonzero(totals == GAVE_UP)
    totals += whole_set.printed_points
    with progress_bar(len(unsolved), "draw", progress) as advance:
        for row in unsolved.tolist():
            board = board_at(rows, row, rules)
            totals[row] = best_board(board, rules=rules, time_limit=math.inf, progress=False).total
            advance(1)
    return totals


def _check_provable(rules: Rules) -> None:
    if rules.board_rules:
        raise UnsupportedRuleError(
            f"nothing can be proven of a board rule such as {rules.board_rules[0]!r}",
            remedy="ask for one good board, with a finite time limit",
        )


def _solved(puzzle: Puzzle, deadline: float, progress: bool) -> Solution:
    """The best board and the least bound of all the engines that ran before a proof or the time."""
    bound = None if puzzle.rules.board_rules else puzzle.loose_bound()
    best = _solution(puzzle, puzzle.board(puzzle.any_order()), bound)
    for arrangement, new_bound in _answers(puzzle, deadline, progress):
        if bound is not None and new_bound is not None:
            bound = min(bound, new_bound)
        best = _better(puzzle, best, [puzzle.board(arrangement)], bound)
        if best.proven or time.monotonic() >= deadline:
            break
    if best.proven:
        return best
    if puzzle.rules.turns <= simple_play.MOST_CELLS:
        return _better(puzzle, best, simple_play.rivals(puzzle, best.total), bound)
    return _better(puzzle, best, [puzzle.board(annealed_once(puzzle))], bound)


def _answers(puzzle: Puzzle, deadline: float, progress: bool) -> Iterator[_Answer]:
    """The answer of each engine that suits the puzzle, the likeliest to be quick first."""
    if not puzzle.rules.board_rules:
        by_plans = plan_engine.suits(puzzle)
        lengths = [len(line.cells) for line in puzzle.lines]
        is_dense = sum(lengths) >= _DENSE_LINE_LENGTH * len(lengths)
        by_lines = not is_dense or (puzzle.rules.turns <= _MOST_DENSE_CELLS and not by_plans)
        if by_lines and line_engine.suits(puzzle):
            halfway = (time.monotonic() + deadline) / 2
            yield line_engine.best(puzzle, halfway)
        if by_plans:
            result = plan_engine.best(puzzle, 1, deadline)
            arrangements, bound = result or ([puzzle.any_order()], None)
            yield arrangements[0], bound
    yield _by_search(puzzle, deadline, progress)


def _by_search(puzzle: Puzzle, deadline: float, progress: bool) -> _Answer:
    """Local search, and for line rules CP-SAT beside it, until a proof or the deadline."""
    require("analysis", "numba")
    by_total = attrgetter("total")
    best = Found(-math.inf, puzzle.any_order())
    proof = None
    layout = "Searching: {elapsed}{postfix}"
    with ExitStack() as stack:
        bar = progress_bar(None, "", progress, bar_format=layout, leave=False)
        advance = stack.enter_context(bar)
        if not puzzle.rules.board_rules:
            require("analysis", "ortools")
            from hexpipes.analysis.solver import sat_engine  # OR-Tools takes a second to import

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
            advance(1, status)
    return best.arrangement, proof.bound if proof else None


def _better(puzzle: Puzzle, best: Solution, others: list[Board], bound: int | None) -> Solution:
    solutions = (_solution(puzzle, board, bound) for board in [*others, best.board])
    return max(solutions, key=attrgetter("total"))


def _solution(puzzle: Puzzle, board: Board, bound: int | None) -> Solution:
    rules = puzzle.rules
    whole_bound = None if bound is None else bound + puzzle.printed_points
    return Solution(board, cast(int, score(board, rules).total), whole_bound, rules)
