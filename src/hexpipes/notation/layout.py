"""Telling from the way that tiles are grouped which cell each belongs to."""

import re
from collections.abc import Sequence

from hexpipes._common.wording import counted, listed, quoted
from hexpipes.board import Order
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell, Shape, columns, rows
from hexpipes.notation.words import Entry

_SLASH, _SLASH_OR_LINE = re.compile("/"), re.compile("[/\n]")
# Brackets and line ends always group tiles. The others do only if that gives the right sizes.
_FIRM_MARKS = [re.compile(mark) for mark in (r"[()\[\]{}]", r"\n")]
_LOOSE_MARKS = [re.compile(mark) for mark in (r"\n[^\n]*+\n", r"\|", ";", ",", r"\t|  ", r"\s")]

_ORDER_HELP = (
    'order="columns" (down each column, from the left) or order="reading" (across the rows of '
    "the picture, from the top); on the command line, --order"
)


def check_order(order: object) -> None:
    """Raise unless it is an order or ``None``."""
    if order not in (None, "columns", "reading"):
        raise NotationError(f"there is no order {quoted(order)}; pass {_ORDER_HELP}")


def cells_in_order(entries: Sequence[Entry], shape: Shape, order: Order | None) -> list[Cell]:
    """The cell of each entry."""
    groups: dict[Order, list[list[Cell]]] = {"columns": columns(shape), "reading": rows(shape)}
    cells = {name: [cell for group in groups[name] for cell in group] for name in groups}
    fitting = _fitting_orders(entries, shape, {n: list(map(len, groups[n])) for n in groups})
    if cells["columns"] == cells["reading"]:
        return cells["columns"]
    if order is None and len(fitting) > 1:
        raise NotationError(
            "nothing shows the order of these tiles. Put / between the columns, or pass "
            + _ORDER_HELP
        )
    if order is not None and order not in fitting:
        raise NotationError(
            f'the tiles are laid out in "{fitting[0]}" order, not "{order}"; leave the order out'
        )
    return cells[order or fitting[0]]


def _fitting_orders(
    entries: Sequence[Entry], shape: Shape, expected: dict[Order, list[int]]
) -> list[Order]:
    sizes = _group_sizes(entries, _SLASH)
    if len(sizes) > 1:
        # A long line may wrap inside a column, or a line end may stand in for a slash.
        if expected["columns"] in (sizes, _group_sizes(entries, _SLASH_OR_LINE)):
            return ["columns"]
        raise _misfit(sizes, shape, {"columns": expected["columns"]})
    misfits: list[list[int]] = []
    for mark in _FIRM_MARKS + _LOOSE_MARKS:
        sizes = _group_sizes(entries, mark)
        if 1 < len(sizes) < len(entries):
            if fitting := [order for order in expected if expected[order] == sizes]:
                return fitting
            if mark in _FIRM_MARKS:
                misfits.append(sizes)
    if misfits:
        raise _misfit(misfits[0], shape, expected)
    if len(entries) != len(shape):
        raise _misfit([len(entries)], shape, expected)
    return list(expected)


def _group_sizes(entries: Sequence[Entry], mark: re.Pattern[str]) -> list[int]:
    sizes = [0]
    for entry in entries:
        if sizes[-1] and mark.search(entry.gap):
            sizes.append(0)
        sizes[-1] += 1
    return sizes


def _misfit(sizes: list[int], shape: Shape, expected: dict[Order, list[int]]) -> NotationError:
    problems = []
    if sum(sizes) != len(shape):
        problems.append(f"found {counted(sum(sizes), 'tile')} for {counted(len(shape), 'cell')}")
    alike = [order for order in expected if len(expected[order]) == len(sizes)]
    if alike and len(sizes) > 1:
        wanted = expected[alike[0]]
        place = next(place for place, size in enumerate(sizes) if size != wanted[place])
        if alike[0] == "columns":
            group = f"column {shape.name(columns(shape)[place][0]).removesuffix('1')}"
        else:
            group = f"row {place + 1} of the picture"
        problems.append(f"{group} has {counted(sizes[place], 'tile')} and needs {wanted[place]}")
    elif len(sizes) > 1:
        kinds = {"columns": "the board's columns have", "reading": "its picture's rows have"}
        wants = ", and ".join(f"{kinds[order]} {listed(expected[order])}" for order in expected)
        problems.append(f"the tiles come in groups of {listed(sizes)}, but {wants}")
    if sum(sizes) < len(shape):
        problems.append("write ... for an empty cell")
    return NotationError("; ".join(problems))
