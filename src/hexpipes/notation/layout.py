"""Telling from the way that tiles are grouped which cell each belongs to."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter

from hexpipes._common.wording import counted, listed
from hexpipes.board import OrderName
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.orders import ORDER_HELP, groups_of
from hexpipes.notation.words import Entry

Groups = list[list[Entry]]

_SLASH, _SLASH_OR_LINE, _LINE = map(re.compile, ("/", "[/\n]", "\n"))
# Brackets and line ends always group tiles. The others do only if that gives the right sizes.
_FIRM_MARKS = [re.compile(r"[()\[\]{}]"), _LINE]
_LOOSE_MARKS = [re.compile(mark) for mark in (r"\n[^\n]*+\n", r"\|", ";", ",", r"\t|  ", r"\s")]


class UnknownOrderError(NotationError):
    """Tiles that could be listed in more than one order."""


def lines_to_fill(
    shape: Shape, cells: Sequence[Cell], order: OrderName | None
) -> dict[OrderName, list[list[Cell]]]:
    """Those cells of the shape in their groups, for each order that a text might have."""
    wanted = set(cells)
    names: list[OrderName] = [order or "columns", "reading", "columns"]
    return {
        name: [
            kept for group in groups_of(shape, name) if (kept := [c for c in group if c in wanted])
        ]
        for name in names
    }


def placed_by_layout(
    entries: Sequence[Entry],
    shape: Shape,
    expected: dict[OrderName, list[list[Cell]]],
    order: OrderName | None,
) -> tuple[dict[Cell, Entry], OrderName]:
    """The entry for each expected cell, and the order in which they were read."""
    groups, fitting = _grouping(entries, shape, expected)
    readings = {name: tuple(chain(*expected[name])) for name in fitting}
    if order is None and any(cells != readings[fitting[0]] for cells in readings.values()):
        raise UnknownOrderError(f"nothing shows the order of these tiles; pass {ORDER_HELP}")
    if (
        order is not None
        and order not in fitting
        and (*chain(*expected[order]),) not in readings.values()
    ):
        raise NotationError(
            f'the tiles are grouped as in "{fitting[0]}" order, not "{order}"; '
            "check the order against the text"
        )
    order = order or fitting[0]
    return dict(zip(chain(*expected[order]), chain(*groups), strict=True)), order


def is_plain_list(entries: Sequence[Entry]) -> bool:
    """Whether the tiles are grouped evenly, if at all, so that no board's lines can be meant."""
    all_sizes = (_sizes(_split(entries, mark)) for mark in _FIRM_MARKS + _LOOSE_MARKS)
    is_even = all(len(set(sizes[:-1])) <= 1 and sizes[-1] <= sizes[0] for sizes in all_sizes)
    return is_even and len(_split(entries, _SLASH)) == 1


def line_sizes(entries: Sequence[Entry]) -> list[int]:
    """How many entries each line has."""
    return _sizes(_split(entries, _LINE))


def by_field(entries: Sequence[Entry]) -> Groups:
    """The entries of each column of a sheet that has any."""
    fields = groupby(sorted(entries, key=attrgetter("field")), key=attrgetter("field"))
    return [list(group) for _, group in fields]


def down_the_sheet(entries: Sequence[Entry], sizes: Sequence[int]) -> Groups | None:
    """The entries in groups of those sizes, if each group was typed down one column of a sheet."""
    if any(entry.field for entry in entries):
        groups = by_field(entries)
        is_sheet = len({(entry.line, entry.field) for entry in entries}) == len(entries)
        return groups if is_sheet and _sizes(groups) == list(sizes) else None
    # With spaces alone, each line holds the next tile of every group that is not yet full.
    groups = [[] for _ in sizes]
    for line in _split(entries, _LINE):
        unfilled = [group for group, size in zip(groups, sizes, strict=True) if len(group) < size]
        if len(line) != len(unfilled):
            return None
        for group, entry in zip(unfilled, line, strict=True):
            group.append(entry)
    return groups if _sizes(groups) == list(sizes) else None


def _grouping(
    entries: Sequence[Entry], shape: Shape, expected: dict[OrderName, list[list[Cell]]]
) -> tuple[Groups, list[OrderName]]:
    """The groups that the text has, and the orders whose groups have the same sizes."""
    has_slashes = len(_split(entries, _SLASH)) > 1
    if has_slashes:
        expected = {order: groups for order, groups in expected.items() if order != "reading"}
    misfit = None
    for groups, is_firm in _groupings(entries, has_slashes):
        if has_slashes or 1 < len(groups) < len(entries):
            if fitting := [name for name in expected if _sizes(expected[name]) == _sizes(groups)]:
                return groups, fitting
            misfit = misfit or (groups if is_firm else None)
    lines = next(order for order in expected if order != "reading")
    if misfit and not has_slashes and (sheet := down_the_sheet(entries, _sizes(expected[lines]))):
        return sheet, [lines]
    if misfit or len(entries) != sum(_sizes(expected[lines])):
        raise _misfit(_sizes(misfit or [entries]), shape, expected)
    return [list(entries)], list(expected)


def _groupings(entries: Sequence[Entry], has_slashes: bool) -> Iterator[tuple[Groups, bool]]:
    # A long line may wrap inside a column, or a line end may stand in for a slash.
    for mark in [_SLASH, _SLASH_OR_LINE] if has_slashes else _FIRM_MARKS + _LOOSE_MARKS:
        yield _split(entries, mark), mark not in _LOOSE_MARKS


def _split(entries: Sequence[Entry], mark: re.Pattern[str]) -> Groups:
    groups: Groups = [[]]
    for entry in entries:
        if groups[-1] and mark.search(entry.gap):
            groups.append([])
        groups[-1].append(entry)
    return groups


def _sizes(groups: Sequence[Sequence[object]]) -> list[int]:
    return [len(group) for group in groups]


def _misfit(
    sizes: list[int], shape: Shape, expected: dict[OrderName, list[list[Cell]]]
) -> NotationError:
    problems, cells = [], sum(_sizes(next(iter(expected.values()))))
    if sum(sizes) != cells:
        problems.append(f"found {counted(sum(sizes), 'tile')} for {counted(cells, 'cell')}")
    alike = [order for order in expected if len(expected[order]) == len(sizes)]
    if alike and len(sizes) > 1:
        wanted = expected[alike[0]]
        place = next(place for place, size in enumerate(sizes) if size != len(wanted[place]))
        group = f"{alike[0].removesuffix('-mirrored')} line {place + 1}"
        if alike[0].startswith("columns"):
            group = f"column {shape.name(wanted[place][0]).rstrip('0123456789')}"
        elif alike[0] == "reading":
            group = f"row {place + 1} of the picture"
        problems.append(
            f"{group} has {counted(sizes[place], 'tile')} and needs {len(wanted[place])}"
        )
    elif len(sizes) > 1:
        kinds = {"columns": "the board's columns", "reading": "its picture's rows"}
        wants = ", and ".join(
            f"{kinds.get(order, f'the lines in {order} order')} have {listed(_sizes(groups))}"
            for order, groups in expected.items()
        )
        problems.append(f"the tiles come in groups of {listed(sizes)}, but {wants}")
    if sum(sizes) < cells:
        problems.append(
            "write ... in the place of each empty cell, or name the cells, as in A1=123"
        )
    return NotationError("; ".join(problems))
