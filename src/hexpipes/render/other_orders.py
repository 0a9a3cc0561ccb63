"""Noticing that a board's text scores far more in another order than the one that was assumed."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from statistics import fmean

from hexpipes.board import Board, OrderName, was_order_assumed
from hexpipes.errors import HexpipesError
from hexpipes.geometry import Shape
from hexpipes.notation.orders import ORDER_NAMES, groups_of
from hexpipes.rules import Rules, own_awards
from hexpipes.scoring import Award, Pipes
from hexpipes.scoring.award import Points

# In pipe points on the standard board: what another reading must reach, and gain, to be named.
_LEAST_TOTAL, _LEAST_GAIN, _STANDARD_SCALE = 80, 40, 19 * 5


def better_reading(board: Board, rules: Rules | None = None, with_remedy: bool = True) -> str:
    """A sentence on an order in which the board's text scores far more, or nothing.

    Without ``rules`` it speaks of the pipes alone.
    """
    numbers = [pipe for tile in board.tiles for pipe in tile.pipes if isinstance(pipe, int)]
    if not (was_order_assumed(board) and numbers):
        return ""
    # Pipes decide, since chance makes few of their lines, whatever else the rules may pay for.
    readings = _other_readings(board)
    pipes = {order: _sum(Pipes().awards(other)) for order, other in readings.items()}
    scale = max(1, round(len(board.shape) * fmean(numbers) / _STANDARD_SCALE))
    least = max(_LEAST_TOTAL * scale, _sum(Pipes().awards(board)) + _LEAST_GAIN * scale)
    order = max(pipes, key=pipes.__getitem__, default=None)
    if order is None or pipes[order] < least:
        return ""
    result = f"its pipes score {pipes[order]}"
    if rules is not None:
        try:
            total = _sum(own_awards(rules.check(readings[order]), rules))
        except HexpipesError:
            return ""
        if total <= _sum(own_awards(board, rules)):
            return ""
        result = f"it scores {total}"
    remedy = f'; if that was meant, pass order="{order}" (--order {order})' if with_remedy else ""
    return f"The text was read as columns. In {order} order {result}{remedy}."


def _other_readings(board: Board) -> dict[OrderName, Board]:
    return {
        order: Board(board.shape, [board.contents[place] for place in places])
        for order, places in _lookalike_orders(board.shape).items()
    }


@lru_cache(maxsize=16)
def _lookalike_orders(shape: Shape) -> dict[OrderName, list[int]]:
    """For each other order whose lines are as long as the columns, each cell's place in it."""
    lookalikes: dict[OrderName, list[int]] = {}
    for order in ORDER_NAMES:
        groups = groups_of(shape, order)
        if order != "columns" and [*map(len, groups)] == [*map(len, groups_of(shape))]:
            places = {cell: place for place, cell in enumerate(chain(*groups))}
            lookalikes[order] = [places[cell] for cell in shape]
    return lookalikes


def _sum(awards: Iterable[Award]) -> Points:
    return sum(award.points for award in awards)
