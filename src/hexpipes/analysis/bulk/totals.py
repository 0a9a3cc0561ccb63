"""The totals of an array of boards, by whichever scorer suits the rules."""

from collections.abc import Iterable, Iterator, ValuesView
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexpipes.analysis.arrays import (
    EMPTY,
    board_of,
    check_range,
    check_solo,
    drawn_columns,
    index_rows,
    refuse_row,
)
from hexpipes.analysis.bulk import bit_scorer
from hexpipes.analysis.bulk.line_scorer import LineByLineScorer
from hexpipes.analysis.families import families_of, widest_total
from hexpipes.analysis.running import in_pieces
from hexpipes.board import Board
from hexpipes.results import score
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring.award import exact_points
from hexpipes.scoring.kinds import board_awards

_INDEXES_IN_A_PIECE = 10_000_000


def score_many(boards: ArrayLike | Iterable[Board], *, rules: Rules = STANDARD) -> NDArray[Any]:
    """Each board's total, for a row of indexes into ``rules.tiles`` per board; -1 is empty.

    The totals are ``int32``, or wider if the rules call for it. Line rules run compiled on every
    core, and board rules in Python. Boards may stand in place of the rows, but are far slower.
    """
    check_solo(rules)
    given: Any = list(boards) if isinstance(boards, Iterator | ValuesView) else boards
    if (
        isinstance(given, Iterable)
        and getattr(given, "ndim", None) != 0
        and isinstance(next(iter(given), None), Board)
    ):
        return np.array([score(board, rules).total for board in given])
    rows = index_rows(given, rules)
    families, printed_points = families_of(rules, rules.tiles)
    is_small = bit_scorer.suits(families, rules)
    scorer = (bit_scorer.BitScorer if is_small else LineByLineScorer)(families, rules)
    is_narrow = widest_total(families) + abs(printed_points) < 2**30
    totals = np.zeros(len(rows), np.int32 if is_narrow else np.int64)

    def score_piece(part: slice) -> None:
        piece = drawn_columns(rows[part], part.start, rules)
        if printed_points:
            totals[part] = printed_points
        if not (is_small and piece.dtype == np.int8):  # that scorer checks as it goes
            check_range(piece, part.start, rules, EMPTY)
        piece = np.require(piece, scorer.index_type, ["C", "A", "E"])
        if (faulty := scorer(piece, totals[part])) >= 0:
            refuse_row(piece, part.start, faulty, rules)

    in_pieces(score_piece, len(rows), _INDEXES_IN_A_PIECE // len(rules.shape))
    return _with_board_rules(totals, rows, rules) if rules.board_rules else totals


def _with_board_rules(line_totals: NDArray[Any], rows: NDArray[Any], rules: Rules) -> NDArray[Any]:
    totals: NDArray[Any] = line_totals.astype(np.int64)
    for index, row in enumerate(rows):
        board = board_of(drawn_columns(row[None], index, rules)[0], rules)
        awards = (a for rule in rules.board_rules for a in board_awards(rule, board))
        total = exact_points(int(totals[index]) + sum(award.points for award in awards))
        if not (isinstance(total, int) and abs(total) < 2**63):
            totals = totals.astype(object, copy=False)
        totals[index] = total
    return totals
