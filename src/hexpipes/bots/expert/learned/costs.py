"""How long a user's rules take to ask, which limits the games to learn from and the search.

Each part is timed once, before learning. A clock is never exact, so its reading only picks a class
of speed: typical, or 4, 16, 64... times as slow. The same classes give the same expert, and the
expert keeps them, so that its play depends on no clock at all.
"""

import math
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

from hexpipes._common.dealing import player_names
from hexpipes.board import Board
from hexpipes.bots.expert.model import Model, Positions
from hexpipes.deal import checked_chances
from hexpipes.placement import legal_cells
from hexpipes.results import standings_of
from hexpipes.rules import STANDARD

# What a typical part takes for each cell of the board or, for a deal, each tile of the set.
_POLICY_SECONDS, _DEAL_SECONDS, _SCORING_SECONDS = 1.3e-6, 2e-6, 3.3e-6
_CLASS_RATIO = 4
#: How many boards each part is timed on.
SAMPLES = 16


class Costs(NamedTuple):
    """The seconds for one question; 0 for a part that needs no asking."""

    #: The placement policy, for one tile.
    policy_seconds: float
    #: The deal, for one draw.
    deal_seconds: float
    #: The board rules, for one board.
    board_seconds: float
    #: With a table rule, all the scoring for one seat.
    seat_seconds: float


def costs_of(model: Model, full: Positions, players: int) -> Costs:
    """The costs, timed on `SAMPLES` full boards that a game could reach."""
    rules, boards = model.rules, list(model.boards_of(full[:SAMPLES]))
    policy = deal = board = seat = 0.0
    if not model.is_free:
        tile = rules.tiles[0]
        halves = [_half_of(each, rules.first_board) for each in boards]
        seconds = _median_seconds(lambda n: legal_cells(rules.placement, halves[n], tile, tile))
        policy = _classed(seconds, _POLICY_SECONDS, model.cell_count, len(STANDARD.shape))
    if not model.is_shuffled:
        seconds = _median_seconds(lambda _: checked_chances(rules.deal, (), rules.tiles[:]))
        deal = _classed(seconds, _DEAL_SECONDS, len(rules.tiles), len(STANDARD.tiles))
    if rules.board_rules:
        seconds = _median_seconds(lambda n: model.board_points(full[n : n + 1]))
        board = _classed(seconds, _SCORING_SECONDS, model.cell_count, len(STANDARD.shape))
    if rules.table_rules:
        tables = [dict.fromkeys(player_names(players), each) for each in boards]
        seconds = _median_seconds(lambda n: standings_of(tables[n], rules)) / players
        seat = _classed(seconds, _SCORING_SECONDS, model.cell_count, len(STANDARD.shape))
    return Costs(policy, deal, board, seat)


def _half_of(full: Board, start: Board) -> Board:
    """The board without every other drawn tile."""
    for cell in start.empty_cells[::2]:
        full = full.remove(cell)
    return full


def _median_seconds(ask: Callable[[int], object]) -> float:
    """A median passes over the calls that filled a cache, or that waited for a busy machine."""
    seconds = []
    for sample in range(SAMPLES):
        start = time.perf_counter()
        ask(sample)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def _classed(seconds: float, seconds_per_item: float, size: int, standard_size: int) -> float:
    """The time of the nearest class of speed."""
    # A call on a small variant is mostly overhead, so the standard game's size is the least.
    yardstick = seconds_per_item * max(size, standard_size)
    steps = round(math.log(max(seconds / yardstick, 1), _CLASS_RATIO))
    return yardstick * float(_CLASS_RATIO**steps) if steps else seconds_per_item * size
