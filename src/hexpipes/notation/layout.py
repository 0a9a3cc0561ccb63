"""Telling from the way that tiles are grouped which cell each belongs to."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from hexpipes._common.wording import counted, listed
from hexpipes.board import OrderName
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.orders import ORDER_HELP, column_letter, groups_of
from hexpipes.notation.words import words_of

Groups = list[list[str]]

FIELD_SEPARATOR = re.compile(r"[,;|\t]")
# A long line may wrap inside a column, or a line end may stand in for a slash.
_SLASHES = [re.compile("/"), re.compile("[/\n]")]
_LINE_END = re.compile("\n")
# Brackets and line ends always group tiles. The others do only if that gives the right sizes.
_FIRM_MARKS = [re.compile(r"[()\[\]{}]"), _LINE_END]
_LOOSE_MARKS = [re.compile(mark) for mark in (r"\n[ \t,;]*+\n", r"\|", ";", ",", "\t|  ", " ")]


class BoardLayout:
    """The ways to group the words for some of a shape's cells, under one order or none."""

    def __init__(self, shape: Shape, cells: Sequence[Cell], order: OrderName | None) -> None:
        self._shape, self._order = shape, order
        self._lines: OrderName = order if order and order != "reading" else "columns"
        wanted = set(cells)
        #: For each order that a text might have, its groups of places in ``shape.cells``.
        self._groups: dict[OrderName, list[list[int]]] = {}
        for name in self._lines, "reading", "columns":
            lines = (
                [shape.index(c) for c in line if c in wanted] for line in groups_of(shape, name)
            )
            self._groups[name] = [line for line in lines if line]
        self.sizes = {name: _sizes(groups) for name, groups in self._groups.items()}
        self._places = {name: [*chain(*groups)] for name, groups in self._groups.items()}

    def placed(self, text: str) -> tuple[dict[int, str], OrderName]:
        """The word for each place, and the order in which they were read."""
        groups, fitting = self._grouping(text)
        order = self._order or fitting[0]
        agree = [self._places[name] == self._places[order] for name in fitting]
        if self._order is None and not all(agree):
            raise NotationError("nothing shows the order of these tiles", remedy=ORDER_HELP)
        if not any(agree):
            raise NotationError(
                f'the tiles are grouped as in "{fitting[0]}" order, not "{order}"',
                remedy="check the order against the text",
            )
        return dict(zip(self._places[order], chain(*groups), strict=True)), order

    def _grouping(self, text: str) -> tuple[Groups, list[OrderName]]:
        """The groups that the text has, and the orders whose groups have the same sizes."""
        # Slashes part lines of the board, and never the rows of its picture.
        orders = [name for name in self.sizes if name != "reading" or "/" not in text]
        misfit = None
        for groups, is_firm in _groupings(text):
            sizes = _sizes(groups)
            if fitting := [name for name in orders if self.sizes[name] == sizes]:
                return groups, fitting
            misfit = misfit or (groups if is_firm else None)
        if misfit and (sheet := down_the_sheet(text, self.sizes[self._lines])):
            return sheet, [self._lines]
        run = [words_of(text)]
        if misfit or len(run[0]) != len(self._places[self._lines]):
            raise self._misfit(_sizes(misfit or run), orders)
        return run, orders

    def _misfit(self, sizes: list[int], orders: list[OrderName]) -> NotationError:
        problems, count, cells = [], sum(sizes), len(self._places[self._lines])
        if count != cells:
            problems.append(f"found {counted(count, 'tile')} for {counted(cells, 'cell')}")
        alike = [name for name in orders if len(self.sizes[name]) == len(sizes) > 1]
        if alike:
            wanted = self.sizes[alike[0]]
            place = next(place for place, size in enumerate(sizes) if size != wanted[place])
            group = self._name_of_group(alike[0], place)
            problems.append(
                f"{group} has {counted(sizes[place], 'tile')} and needs {wanted[place]}"
            )
        elif len(sizes) > 1:
            kinds = {"columns": "the board's columns", "reading": "its picture's rows"}
            wants = ", and ".join(
                f"{kinds.get(name, f'the lines in {name} order')} have {listed(self.sizes[name])}"
                for name in orders
            )
            problems.append(f"the tiles come in groups of {listed(sizes)}, but {wants}")
        remedy = "write ... in the place of each empty cell, or name the cells, as in A1=123"
        return NotationError("; ".join(problems), remedy=remedy if count < cells else "")

    def _name_of_group(self, order: OrderName, place: int) -> str:
        if order.startswith("columns"):
            cell = self._shape.cells[self._groups[order][place][0]]
            return f"column {column_letter(self._shape, cell)}"
        if order == "reading":
            return f"row {place + 1} of the picture"
        return f"{order.removesuffix('-mirrored')} line {place + 1}"


def _groupings(text: str) -> Iterator[tuple[Groups, bool]]:
    """The words as each mark groups them, and whether that mark must mean something."""
    for mark in _SLASHES if "/" in text else _FIRM_MARKS + _LOOSE_MARKS:
        groups = _split(text, mark)
        if len(groups) > 1 and (mark in _SLASHES or max(_sizes(groups)) > 1):
            yield groups, mark not in _LOOSE_MARKS


def _split(text: str, mark: re.Pattern[str]) -> Groups:
    return [words for words in map(words_of, mark.split(text)) if words]


def _sizes(groups: Sequence[Sequence[object]]) -> list[int]:
    return [len(group) for group in groups]


def lines_of(text: str) -> Groups:
    """The words of each line that has any."""
    return _split(text, _LINE_END)


def is_plain_list(text: str) -> bool:
    """Whether the tiles are grouped evenly, if at all, so that no board's lines can be meant."""
    all_sizes = (_sizes(_split(text, mark)) for mark in _FIRM_MARKS + _LOOSE_MARKS)
    is_even = all(len(set(sizes[:-1])) <= 1 and sizes[-1] <= sizes[0] for sizes in all_sizes)
    return is_even and "/" not in text


def by_field(text: str) -> Groups:
    """The words of each column of a sheet that has any."""
    fields: dict[int, list[str]] = {}
    for line in text.split("\n"):
        for number, field in enumerate(FIELD_SEPARATOR.split(line)):
            fields.setdefault(number, []).extend(words_of(field))
    return [words for words in fields.values() if words]


def down_the_sheet(text: str, sizes: Sequence[int]) -> Groups | None:
    """The words in groups of those sizes, if each group was typed down one column of a sheet."""
    if "/" in text:
        return None
    if FIELD_SEPARATOR.search(text):
        fields = FIELD_SEPARATOR.split(text.replace("\n", ","))
        is_sheet = all(len(words_of(field)) < 2 for field in fields)
        groups = by_field(text)
        return groups if is_sheet and _sizes(groups) == sizes else None
    # With spaces alone, each line holds the next tile of every group that is not yet full.
    groups = [[] for _ in sizes]
    for line in lines_of(text):
        unfilled = [group for group, size in zip(groups, sizes, strict=True) if len(group) < size]
        if len(line) != len(unfilled):
            return None
        for group, word in zip(unfilled, line, strict=True):
            group.append(word)
    return groups if _sizes(groups) == sizes else None
