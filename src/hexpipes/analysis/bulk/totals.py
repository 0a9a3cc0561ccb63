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
    """Return the total of each of many boards, as an array.

    It needs the ``analysis`` extra. Line rules run compiled on every core, and board rules in
    Python. The totals are ``int32``, or a wider type if the rules call for it::

        rows = np.array([[hp.STANDARD_TILES.index(tile) for tile in board.tiles]])
        score_many(rows)

    Args:
        boards: An array of any integer type, with a row for each board and a column for each of
            ``rules.shape.cells``. An entry is a tile's index in ``rules.tiles``, or -1 for an empty
            or printed cell. The printed cells' columns may be left out. The array is never copied
            whole. A list of `~hexpipes.Board` also works, but is far slower.
        rules: The variant.

    Raises:
        RulesError: If the array has the wrong shape or type, an index is out of range, or a row
            uses a tile more often than the set holds it.
        UnsupportedRuleError: Under a table rule.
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
