"""How long a user's rules take to ask.

They are measured by counting calls, not by a clock, so that a seed gives the same expert on a busy
machine as on an idle one.
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.model import EMPTY, Model, Positions
from hexpipes.results import standings_of

_SECONDS_PER_EVENT = 0.7e-7
_SAMPLES = 8


class Costs(NamedTuple):
    """Typical seconds for one question; 0 for a part that needs no asking."""

    legal: float
    chances: float
    #: For the board rules on one board.
    board: float
    #: For all the rules on one board of a table.
    seat: float


def costs_of(model: Model, full: Positions, players: int) -> Costs:
    """The costs, measured on some full boards that a game could reach."""
    full = full[:_SAMPLES]
    half = full.copy()
    half[:, np.flatnonzero(model.start[:-1] == EMPTY)[::2]] = EMPTY
    left = model.left(half)
    coming = np.eye(len(model.kinds), dtype=bool)[left.argmax(axis=1)]

    def tables() -> None:
        for board in model.boards_of(full):
            standings_of({str(seat + 1): board for seat in range(players)}, model.rules)

    return Costs(
        0 if model.is_free else _seconds(lambda: model.legal(half, coming)) / len(full),
        0 if model.is_shuffled else _seconds(lambda: model.chances(model.left(model.start[None]))),
        _seconds(lambda: model.board_points(full)) / len(full) if model.rules.board_rules else 0,
        _seconds(tables) / len(full) / players if model.rules.table_rules else 0,
    )


def _seconds(work: Callable[[], object]) -> float:
    work()  # fills any caches, so that what ran earlier makes no difference
    events, profiler = 0, sys.getprofile()

    def count(*_event: object) -> None:
        nonlocal events
        events += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(profiler if callable(profiler) else None)
    # Rounded, so that a stray call from the garbage collector changes nothing.
    return _SECONDS_PER_EVENT * math.sqrt(2) ** round(2 * math.log2(events))
