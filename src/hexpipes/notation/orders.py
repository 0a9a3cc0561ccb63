"""The orders in which people list a board's cells, and noticing that the wrong one was assumed."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, groupby
from statistics import fmean
from typing import get_args

from hexpipes._common.wording import listed, quoted
from hexpipes.board import Board, Order, OrderName, was_order_assumed
from hexpipes.errors import HexpipesError, NotationError
from hexpipes.geometry import Cell, Shape, row_of
from hexpipes.rules import Rules, own_awards
from hexpipes.scoring import Award, Pipes
from hexpipes.scoring.award import Points

ORDER_NAMES: tuple[OrderName, ...] = get_args(OrderName)
ORDER_HELP = (
    'order="columns" (down each column, from the left), order="reading" (across the rows of the '
    'picture), "rising" or "falling" (along those lines), or a list of the cells; '
    "on the command line, --order"
)

_GROUP_OF: dict[str, Callable[[Cell], int]] = {
    "columns": lambda cell: cell.q,
    "rising": lambda cell: cell.q + cell.r,
    "falling": lambda cell: cell.r,
    "reading": row_of,
}
_SPEAKS_OF_ORDER = re.compile(
    r"\b(?:diagonals?|mirrored|right to left|bottom (?:to top|up)|[b-z] to a|reading order"
    r"|(?:rising|falling)(?=\W*+(?:$|lines?\b|rows?\b|order\b|axis\b)))\b",
    re.IGNORECASE,
)
# In pipe points on the standard board: what another reading must reach, and gain, to be named.
_LEAST_TOTAL, _LEAST_GAIN, _STANDARD_SCALE = 80, 40, 19 * 5


@lru_cache(maxsize=64)
def groups_of(shape: Shape, order: OrderName = "columns") -> tuple[tuple[Cell, ...], ...]:
    """The cells in that order, in one list for each line or row."""
    name, _, mirrored = order.partition("-")
    groups = groupby(sorted(shape.cells, key=_GROUP_OF[name]), key=_GROUP_OF[name])
    return tuple(tuple(group)[:: -1 if mirrored else 1] for _, group in groups)


def column_letters(shape: Shape) -> list[str]:
    """The columns' names, from the left."""
    return [shape.name(column[0]).removesuffix("1") for column in groups_of(shape)]


def checked_order(order: Order | None, shape: Shape) -> OrderName | list[Cell] | None:
    """An order's name, or its cells."""
    if order is None:
        return None
    if isinstance(order, str) or not isinstance(order, Iterable):
        if name := next((name for name in ORDER_NAMES if name == order), None):
            return name
        raise NotationError(
            f"there is no order {quoted(order)}; the orders are {listed(ORDER_NAMES)}, "
            "or a list of the cells"
        )
    cells: dict[Cell, None] = {}
    for cell in order:
        if cell not in shape:
            raise NotationError(f"the order has {quoted(cell)}, which is not a cell of this board")
        if shape.cell(cell) in cells:
            raise NotationError(f"the order has {shape.name(cell)} twice; give each cell once")
        cells[shape.cell(cell)] = None
    return list(cells)


def check_title(title: str) -> None:
    """Raise if a title, above tiles whose order was not given, may say where they go."""
    if _SPEAKS_OF_ORDER.search(title):
        raise NotationError(f"the title {quoted(title)} speaks of an order; pass {ORDER_HELP}")


def better_reading(board: Board, rules: Rules | None = None) -> str:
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
    return (
        f"The text was read as columns. In {order} order {result}; "
        f'if that was meant, pass order="{order}" (--order {order}).'
    )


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
