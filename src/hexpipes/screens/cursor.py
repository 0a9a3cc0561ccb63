"""Moving over a board with the arrow keys."""

import math

from hexpipes.geometry import Cell, Shape

ARROWS = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0), "ArrowRight": (1, 0)}


def beside(here: Cell, arrow: str, shape: Shape) -> Cell:
    """The nearest cell that way; up and down keep to the column."""
    right, down = ARROWS[arrow]
    ahead = [
        cell
        for cell in shape
        if (cell.q - here.q) * right > 0 or (cell.q == here.q and (cell.r - here.r) * down > 0)
    ]
    return min(ahead, key=lambda c: round(math.dist(c.center(), here.center()), 6), default=here)
