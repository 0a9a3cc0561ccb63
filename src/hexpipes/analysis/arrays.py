"""Checking arrays of tile indexes."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexpipes._common.checks import instance
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.rules import Rules

EMPTY = -1


def index_rows(rows: ArrayLike, rules: Rules) -> NDArray[Any]:
    """The rows as an array with a column for each cell, not copied if it is one already."""
    width = len(instance(rules, Rules, "the rules").shape)
    wanted = f"give an array of shape (rows, {width}) that holds indexes into rules.tiles"
    if isinstance(rows, np.ma.MaskedArray):
        raise RulesError("a masked array would lose its mask; pass array.filled(-1)")
    try:
        array = np.asarray(rows)
    except ValueError:
        raise RulesError(f"the rows differ in length; {wanted}") from None
    if array.shape == (0,):
        return np.empty((0, width), np.int8)
    if array.ndim != 2 or array.shape[1] != width:
        raise RulesError(f"this array's shape is {array.shape}; {wanted}")
    if array.dtype.kind not in "iu":
        raise RulesError(f"this array's type is {array.dtype}, not an integer type; {wanted}")
    return array


def check_range(piece: NDArray[Any], start: int, rules: Rules, lowest: int) -> None:
    """Raise unless every index is in range. ``start`` is the number of the first row."""
    highest = len(rules.tiles) - 1
    if int(piece.min()) < lowest or int(piece.max()) > highest:
        row, column = np.argwhere((piece < lowest) | (piece > highest))[0]
        raise RulesError(
            f"row {start + row}, column {column} holds {piece[row, column]}; tile indexes run "
            f"from 0 to {highest}" + (", and -1 is an empty cell" if lowest == EMPTY else "")
        )


def board_of(row: NDArray[Any], rules: Rules) -> Board:
    """The board that a row stands for."""
    return Board(rules.shape, [None if n == EMPTY else rules.tiles[n] for n in row.tolist()])


def refuse_row(piece: NDArray[Any], start: int, row: int, rules: Rules) -> NoReturn:
    """Raise the error for a row that a kernel has found fault with."""
    check_range(piece[row : row + 1], start + row, rules, EMPTY)
    try:
        rules.check(board_of(piece[row], rules))
    except RulesError as error:
        raise RulesError(f"in row {start + row}, {error}") from None
    raise AssertionError(f"a kernel refused row {start + row}, which is sound")
