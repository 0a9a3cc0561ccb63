"""Checking arrays of tile indexes, which have a row for each board.

A large array is taken a *piece*, a run of rows, at a time. With a piece comes ``start``, the number
of its first row, so that an error can name the row in the whole array.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexpipes._common.checks import instance
from hexpipes._common.compiled import Array, kernel
from hexpipes.board import Board, annotated, printing_of
from hexpipes.errors import RulesError, UnsupportedRuleError
from hexpipes.rules import Rules
from hexpipes.tiles import Tile

#: In place of a tile's index, on a cell that has none.
EMPTY = -1
#: In place of a row's number, when no row is at fault.
NO_FAULT = -1


def index_rows(rows: ArrayLike, rules: Rules) -> NDArray[Any]:
    """The rows as an array, not copied if it is one already. It may leave out printed cells."""
    width = instance(rules, Rules, "the rules").turns
    wanted = f"give an array of shape (rows, {width}) that holds indexes into rules.tiles"
    if isinstance(rows, np.ma.MaskedArray):
        raise RulesError("a masked array would lose its mask", remedy="pass array.filled(-1)")
    try:
        array = np.asarray(rows)
    except ValueError:
        raise RulesError("the rows differ in length", remedy=f"{wanted}") from None
    if array.shape == (0,):
        return np.empty((0, width), np.int8)
    if array.ndim != 2 or array.shape[1] not in (width, len(rules.shape)):
        raise RulesError(f"this array's shape is {array.shape}", remedy=f"{wanted}")
    if array.dtype.kind not in "iu":
        raise RulesError(
            f"this array's type is {array.dtype}, not an integer type", remedy=f"{wanted}"
        )
    return array


def check_range(piece: NDArray[Any], start: int, rules: Rules, lowest: int) -> None:
    """Raise unless every index is that of a tile, or `EMPTY` if that is the ``lowest``."""
    highest = len(rules.tiles) - 1
    if int(piece.min()) < lowest or int(piece.max()) > highest:
        row, column = np.argwhere((piece < lowest) | (piece > highest))[0]
        of_empty = ", and -1 is an empty cell" if lowest == EMPTY else ""
        raise RulesError(
            f"row {start + row}, column {column} holds {piece[row, column]}; tile indexes run "
            f"from 0 to {highest}{of_empty}"
        )


def board_at(rows: NDArray[Any], row: int, rules: Rules) -> Board:
    """The board that the row of that number stands for."""
    (indexes,) = drawn_columns(rows[row : row + 1], row, rules).tolist()
    return filled(rules, [None if index == EMPTY else rules.tiles[index] for index in indexes])


def filled(rules: Rules, drawn: Iterable[Tile | None]) -> Board:
    """The first board with those tiles on its empty cells."""
    first, tiles = rules.first_board, iter(drawn)
    contents = [printed or next(tiles) for printed in first.contents]
    return annotated(Board(first.shape, contents), printing_of(first))


def drawn_columns(piece: NDArray[Any], start: int, rules: Rules) -> NDArray[Any]:
    """The rows without the columns of printed cells, which must hold no other tile."""
    if piece.shape[1] == rules.turns:
        return piece
    for column, printed in enumerate(rules.first_board.contents):
        if printed is not None:
            copies = [index for index, tile in enumerate(rules.tiles) if tile == printed]
            is_allowed = np.isin(piece[:, column], [EMPTY, *copies])
            if not is_allowed.all():
                row = start + np.flatnonzero(~is_allowed)[0]
                raise RulesError(
                    f"row {row}, column {column} is a printed cell", remedy="put -1 there"
                )
    return piece[:, [tile is None for tile in rules.first_board.contents]]


def refuse_row(piece: NDArray[Any], start: int, row: int, rules: Rules) -> NoReturn:
    """Raise the error for a row that a kernel has found fault with."""
    check_range(piece[row : row + 1], start + row, rules, EMPTY)
    try:
        rules.check(board_at(piece, row, rules))
    except RulesError as error:
        raise RulesError(f"in row {start + row}, {error.problem}", remedy=error.remedy) from None
    raise AssertionError(f"a kernel refused row {start + row}, which is sound")


def check_solo(rules: Rules) -> None:
    """Raise if the score depends on other players."""
    if table_rules := instance(rules, Rules, "the rules").table_rules:
        raise UnsupportedRuleError(
            f"{table_rules[0]!r} compares the players' boards, and this works on one board at a "
            "time",
            remedy="leave the rule out, or use score_table",
        )


def copy_counts(tiles: Sequence[Tile]) -> tuple[Array, Array]:
    """[tile]: its *kind*, the index of the first tile like it. [kind]: how many there are."""
    first: dict[Tile, int] = {}
    kinds = np.array([first.setdefault(tile, index) for index, tile in enumerate(tiles)], np.int64)
    return kinds, np.bincount(kinds, minlength=len(kinds))


@kernel
def first_faulty(rows: Array, suspects: Array, kinds: Array, stock: Array) -> int:
    """The first of the ``suspects`` with an index out of range or a tile used too often.

    It is a row's number, or `NO_FAULT`. ``kinds`` and ``stock`` come from `copy_counts`.
    """
    stock = stock.copy()
    for row in suspects:
        for index in rows[row]:
            if not EMPTY <= index < len(kinds):
                return int(row)
            if index != EMPTY:
                stock[kinds[index]] -= 1
                if stock[kinds[index]] < 0:
                    return int(row)
        for index in rows[row]:  # put the tiles back for the next row
            if index != EMPTY:
                stock[kinds[index]] += 1
    return NO_FAULT
