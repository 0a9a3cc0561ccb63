"""How each line of a board stands."""

from collections.abc import Hashable
from enum import StrEnum
from typing import Any

from attrs import frozen

from hexpipes.board import Board
from hexpipes.geometry import Cell, Line
from hexpipes.scoring.lines import LineQuestions, checked_key, line_points
from hexpipes.tiles import BLANK, WILD


class LineState(StrEnum):
    """Whether a line's tiles agree so far.

    Attributes:
        EMPTY: It has no tile.
        OPEN: Its tiles agree, and it has empty cells.
        WON: It is full, and its tiles agree.
        BROKEN: Its tiles disagree.
    """

    EMPTY = "empty"
    OPEN = "open"
    WON = "won"
    BROKEN = "broken"


@frozen
class LineProgress:
    """How one line stands under one rule, as `LineRule.progress` gives it.

    Attributes:
        line: The line itself.
        state: Whether its tiles agree so far.
        key: What they agree on, which is `WILD` while all are wild; ``None`` if empty or broken.
        missing: Its empty cells.
        points: What it pays, or would pay with that key; 0 if it is empty or broken.
    """

    line: Line
    state: LineState
    key: Any
    missing: tuple[Cell, ...]
    points: int


def line_progress(rule: LineQuestions, board: Board, line: Line) -> LineProgress:
    """How that line of the board stands under the rule."""
    missing = tuple(cell for cell in line.cells if board[cell] is None)
    keys = {checked_key(rule, tile, line.axis) for cell in line.cells if (tile := board[cell])}
    if not keys:
        return LineProgress(line, LineState.EMPTY, None, missing, 0)
    key, *other_keys = keys - {WILD} or keys
    if other_keys or key is BLANK:
        return LineProgress(line, LineState.BROKEN, None, missing, 0)
    if missing:
        return LineProgress(line, LineState.OPEN, key, missing, _points_if_filled(rule, line, key))
    return LineProgress(line, LineState.WON, key, missing, line_points(rule, line, key))


def _points_if_filled(rule: LineQuestions, line: Line, key: Hashable) -> int:
    try:
        return line_points(rule, line, key)
    except (LookupError, TypeError):
        # A rule need have no answer for a key that too few tiles carry, such as a lone joker's.
        return 0
