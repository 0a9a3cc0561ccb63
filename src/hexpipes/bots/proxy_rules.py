"""Line rules as proxies for board rules, whose workings cannot be seen.

They are found by stagewise linear regression: on sample boards, the board rules' points are fitted
to those of pipes, and what that leaves unexplained is fitted to those of rays.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from statistics import StatisticsError, correlation, linear_regression

from hexpipes._common.rule import ByIdentity
from hexpipes.board import Board
from hexpipes.errors import MissingSymbolError
from hexpipes.rules import Rules
from hexpipes.saved.probes import probe_boards
from hexpipes.scoring import BoardRule, LineRule, Pipes, Rays

_LEAST_CORRELATION = 0.4


def proxy_rules(rules: Rules) -> list[tuple[LineRule, float]]:
    """Pipes and rays with their slopes, as far as the board rules' points go along with theirs."""
    return _regressed(ByIdentity(id(rules), rules)) if rules.board_rules else []


def points_of(parts: Iterable[LineRule | BoardRule], board: Board) -> float:
    """What those rules pay for the board."""
    return float(sum(award.points for part in parts for award in part.awards(board)))


@lru_cache(maxsize=16)
def _regressed(same: ByIdentity[Rules]) -> list[tuple[LineRule, float]]:
    rules = same.value
    boards, unexplained = [], []
    for board in probe_boards(rules):
        with suppress(Exception):  # a rule need not cope with boards that no game reaches
            if board.is_full:
                unexplained.append(points_of(rules.board_rules, board))
                boards.append(board)
    found: list[tuple[LineRule, float]] = []
    for rule in Pipes(), Rays():
        with suppress(MissingSymbolError, StatisticsError):
            points = [points_of([rule], board) for board in boards]
            if correlation(points, unexplained) > _LEAST_CORRELATION:
                slope = linear_regression(points, unexplained).slope
                found.append((rule, slope))
                pairs = zip(unexplained, points, strict=True)
                unexplained = [rest - slope * paid for rest, paid in pairs]
    return found
