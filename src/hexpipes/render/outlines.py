"""Outlines around the cells that earned an award. Each keeps clear of its neighbours'."""

import math
from collections.abc import Collection, Sequence

from hexpipes.geometry import Axis, Cell
from hexpipes.render import colors, svg
from hexpipes.render.tiles import APOTHEM, DIRECTIONS, SIZE

_INSET, _RAIL_DISTANCE = 5, 13
# The step to the neighbour across each edge. Edge n runs from corner n to the next.
_ACROSS = (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)
_DASHED = {"fill": "none", "stroke": colors.BONUS, "stroke_dasharray": "6 3"}


def rails(cells: Sequence[Cell], axis: Axis) -> str:
    """A narrow box along a run of cells."""
    (x1, y1), (x2, y2) = cells[0].center(SIZE), cells[-1].center(SIZE)
    dx, dy = DIRECTIONS[axis]
    reach = APOTHEM - _INSET
    corners = [
        (x + along * dx - aside * dy, y + along * dy + aside * dx)
        for x, y, along, aside in (
            (x1, y1, -reach, -_RAIL_DISTANCE),
            (x2, y2, reach, -_RAIL_DISTANCE),
            (x2, y2, reach, _RAIL_DISTANCE),
            (x1, y1, -reach, _RAIL_DISTANCE),
        )
    ]
    return svg.polygon(corners, stroke_width=2, **_DASHED)


def outline(cells: Collection[Cell]) -> str:
    """A line just inside the border of a group of cells."""
    members = {(cell.q, cell.r) for cell in cells}
    strokes = []
    for cell in sorted(cells):
        is_joined = [(cell.q + dq, cell.r + dr) in members for dq, dr in _ACROSS]
        for edge in range(6):
            if not is_joined[edge]:
                start = _corner(cell, edge, turn=int(is_joined[edge - 1]))
                end = _corner(cell, edge + 1, turn=-is_joined[(edge + 1) % 6])
                strokes.append(f"M{start}L{end}")
    return svg.element("path", d="".join(strokes), stroke_width=3, **_DASHED)


def _corner(cell: Cell, corner: int, turn: int) -> str:
    """A corner, moved towards the middle, or by a ``turn`` along an edge that the group shares."""
    x, y = cell.corners(SIZE)[corner % 6]
    outwards = (corner + turn) * math.pi / 3
    x, y = x - _INSET * math.cos(outwards), y - _INSET * math.sin(outwards)
    return f"{svg.number(x)} {svg.number(y)}"
