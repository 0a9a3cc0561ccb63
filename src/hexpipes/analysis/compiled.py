"""What the Numba kernels share."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from hexpipes.tiles import Tile

Function = TypeVar("Function", bound=Callable[..., Any])
Array = NDArray[Any]


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))


def copy_counts(tiles: Sequence[Tile]) -> tuple[Array, Array]:
    """For each tile, the index of the first one like it, and how many are like it."""
    first: dict[Tile, int] = {}
    kinds = np.array([first.setdefault(tile, index) for index, tile in enumerate(tiles)], np.int64)
    return kinds, np.bincount(kinds, minlength=len(kinds))


@kernel
def is_overdrawn(row: Array, kinds: Array, stock: Array) -> bool:
    """Whether the row uses a tile too often. It borrows from ``stock`` and gives it all back."""
    overdrawn = False
    for index in row:
        if index >= 0:
            stock[kinds[index]] -= 1
            overdrawn |= stock[kinds[index]] < 0
    for index in row:
        if index >= 0:
            stock[kinds[index]] += 1
    return overdrawn
