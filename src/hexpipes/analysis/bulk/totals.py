"""The totals of an array of boards, by whichever scorer suits the rules."""

from collections.abc import Iterable, Iterator, ValuesView
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexpipes.analysis.arrays import (
    EMPTY,
    NO_FAULT,
    board_at,
    check_range,
    check_solo,
    drawn_columns,
    index_rows,
    refuse_row,
)
from hexpipes.analysis.bulk import bit_scorer
from hexpipes.analysis.bulk.line_scorer import LineByLineScorer
from hexpipes.analysis.line_groups import line_groups, widest_total
from hexpipes.analysis.running import in_pieces
from hexpipes.board import Board
from hexpipes.results import score
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring.award import exact_points
from hexpipes.scoring.kinds import board_awards

_INDEXES_IN_A_PIECE = 10_000_000
# Half of what an int32 holds, which leaves room to add or subtract two totals.
_INT32_TOTALS = 2**30
_INT64_TOTALS = 2**63


def score_many(boards: ArrayLike | Iterable[Board], *, rules: Rules = STANDARD) -> NDArray[Any]:
    """Each board's total, for a row of indexes into ``rules.tiles`` per board; -1 is empty.

    The totals are ``int32``, or wider if the rules call for it. Line rules run compiled on every
    core, and board rules in Python. Boards may stand in place of the rows, but are far slower.
    """
    check_solo(rules)
    given: Any = list(boards) if isinstance(boards, Iterator | ValuesView) else boards
    if _holds_boards(given):
        return np.array([score(board, rules).total for board in given])
    rows = index_rows(given, rules)
    groups, printed_points = line_groups(rules, rules.tiles)
    by_bits = bit_scorer.suits(groups, rules)
    scorer = bit_scorer.BitScorer(groups, rules) if by_bits else LineByLineScorer(groups, rules)
    fits_int32 = widest_total(groups, printed_points) < _INT32_TOTALS
    totals = np.zeros(len(rows), np.int32 if fits_int32 else np.int64)

    def score_piece(part: slice) -> None:
        piece = drawn_columns(rows[part], part.start, rules)
        if printed_points:
            totals[part] = printed_points
        if not (by_bits and piece.dtype == np.int8):  # that scorer checks as it goes
            check_range(piece, part.start, rules, EMPTY)
        piece = np.require(piece, scorer.index_type, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
        faulty = scorer(piece, totals[part])
        if faulty != NO_FAULT:
            refuse_row(piece, part.start, faulty, rules)

    in_pieces(score_piece, len(rows), _INDEXES_IN_A_PIECE // len(rules.shape))
    return _with_board_rules(totals, rows, rules) if rules.board_rules else totals


def _holds_boards(given: Any) -> bool:
    if not isinstance(given, Iterable) or getattr(given, "ndim", None) == 0:
        return False  # an array of no dimensions only claims to be iterable
    return isinstance(next(iter(given), None), Board)


def _with_board_rules(line_totals: NDArray[Any], rows: NDArray[Any], rules: Rules) -> NDArray[Any]:
    """The whole totals: ``int64``, or Python's own numbers once one is a fraction or too large."""
    totals: NDArray[Any] = line_totals.astype(np.int64)
    for row in range(len(rows)):
        board = board_at(rows, row, rules)
        awards = (award for rule in rules.board_rules for award in board_awards(rule, board))
        total = exact_points(int(totals[row]) + sum(award.points for award in awards))
        if not (isinstance(total, int) and abs(total) < _INT64_TOTALS):
            totals = totals.astype(object, copy=False)
        totals[row] = total
    return totals
