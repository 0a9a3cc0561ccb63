"""The orders in which people list a board's cells."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from typing import get_args

from hexpipes._common.wording import listed, quoted
from hexpipes.board import Order, OrderName
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell, Shape, row_of

ORDER_NAMES: tuple[OrderName, ...] = get_args(OrderName)
ORDER_HELP = (
    'pass order="columns" (down each column, from the left), order="reading" (across the rows of '
    'the picture), "rising" or "falling" (along those lines), or a list of the cells; '
    "on the command line, --order"
)

_GROUP_OF: dict[str, Callable[[Cell], int]] = {
    "columns": lambda cell: cell.q,
    "rising": lambda cell: cell.q + cell.r,
    "falling": lambda cell: cell.r,
    "reading": row_of,
}


@lru_cache(maxsize=64)
def groups_of(shape: Shape, order: OrderName = "columns") -> tuple[tuple[Cell, ...], ...]:
    """The cells in that order, in one list for each line or row."""
    name, _, mirrored = order.partition("-")
    groups = groupby(sorted(shape.cells, key=_GROUP_OF[name]), key=_GROUP_OF[name])
    return tuple(tuple(group)[:: -1 if mirrored else 1] for _, group in groups)


def column_letter(shape: Shape, cell: Cell) -> str:
    """The name of the cell's column."""
    return shape.name(cell).rstrip("0123456789")


def column_letters(shape: Shape) -> list[str]:
    """The columns' names, from the left."""
    return [column_letter(shape, column[0]) for column in groups_of(shape)]


def checked_order(order: Order | None, shape: Shape) -> OrderName | tuple[int, ...] | None:
    """An order's name, or the places of its cells in ``shape.cells``."""
    if order is None:
        return None
    if isinstance(order, str) or not isinstance(order, Iterable):
        if name := next((name for name in ORDER_NAMES if name == order), None):
            return name
        raise NotationError(
            f"there is no order {quoted(order)}",
            remedy=f"the orders are {listed(ORDER_NAMES)}, or a list of the cells",
        )
    cells: dict[Cell, None] = {}
    for cell in order:
        if cell not in shape:
            raise NotationError(f"the order has {quoted(cell)}, which is not a cell of this board")
        if shape.cell(cell) in cells:
            raise NotationError(f"the order has {shape.name(cell)} twice")
        cells[shape.cell(cell)] = None
    return tuple(map(shape.index, cells))
