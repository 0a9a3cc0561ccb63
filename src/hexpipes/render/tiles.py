"""Pictures of tiles. The parts are drawn around (0, 0), so that a board can layer them."""

import colorsys
import math
from collections.abc import Collection, Sequence

from hexpipes.geometry import Axis, Cell
from hexpipes.render import svg
from hexpipes.render.svg import INK, PAPER, Picture, element
from hexpipes.tiles import BLANK, WILD, Pipe, Symbol, Tile

#: From the middle of a hexagon to a corner, and to an edge, in pixels.
SIZE = 46.0
APOTHEM = SIZE * math.sqrt(3) / 2

#: A unit step along each axis, from a line's first cell towards its last.
DIRECTIONS = {
    Axis.VERTICAL: (0.0, 1.0),
    Axis.RISING: (math.sqrt(3) / 2, -0.5),
    Axis.FALLING: (math.sqrt(3) / 2, 0.5),
}

_FACE = "#e6dcc3"
_WHITE = "#ffffff"
_COLORS: dict[Pipe, str] = {
    1: "#1b1b1b",
    2: _WHITE,
    3: "#f79ac8",
    4: "#2468c8",
    5: "#a3a8ae",
    6: "#d22b2b",
    7: "#1c7f3a",
    8: "#f58a1f",
    9: "#ffe01a",
    WILD: "#d9c2ff",
    BLANK: _FACE,
}
# Numbers stand at the top, the lower left and the lower right.
_NUMBER_OFFSETS = {Axis.VERTICAL: -25.0, Axis.RISING: -25.0, Axis.FALLING: 25.0}
_GOLDEN_RATIO_MILLIONTHS = 618_034


def pipe_color(pipe: Pipe) -> str:
    """The printed game's colour, or for another number a hue far from its neighbours'."""
    if not isinstance(pipe, int) or pipe in _COLORS:
        return _COLORS[pipe]
    hue = pipe * _GOLDEN_RATIO_MILLIONTHS % 10**6 / 10**6
    return "#" + "".join(f"{round(255 * part):02x}" for part in colorsys.hls_to_rgb(hue, 0.62, 0.6))


def hexagon(size: float = SIZE, **attributes: object) -> str:
    """A cell's outline."""
    return svg.polygon(Cell(0, 0).corners(size), **attributes)


def face(is_printed: bool = False) -> str:
    """A tile before its pipes are drawn. A printed one is slate blue, with a heavy rim."""
    if is_printed:
        return hexagon(SIZE - 2, fill="#b4c6dc", stroke="#33496b", stroke_width=4)
    return hexagon(fill=_FACE, stroke="#7d7461", stroke_width=1.2)


def plaque(content: object, x: float, y: float, fill: str, rounding: float = 11) -> str:
    """A number on a label that widens to hold it, in whichever of black and white stands out."""
    red, green, blue = bytes.fromhex(fill[1:])
    ink = INK if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else _WHITE
    width = min(40, max(22, 7 * len(str(content)) + 5))
    label = element(
        "rect",
        x=x - width / 2,
        y=y - 11,
        width=width,
        height=22,
        rx=rounding,
        fill=fill,
        stroke=INK,
    )
    if content is WILD:
        return label + svg.moved(x, y, _star(5, 8, 3.4, ink))
    size = svg.fitting_size(content, width - 2, 15)
    return label + svg.text(content, x, y, size, fill=ink, font_weight="bold")


def markings(tile: Tile, lit: Collection[Axis] = (), dim: bool = False) -> str:
    """The pipes, their numbers and the symbol. Lit pipes are wider, and dim ones narrower."""
    pipes, numbers = [], []
    for axis in sorted(Axis, key=lambda axis: axis in lit):
        pipe, (dx, dy), offset = tile.pipes[axis], DIRECTIONS[axis], _NUMBER_OFFSETS[axis]
        is_dim = dim and axis not in lit
        if pipe is BLANK:  # no pipe at all, and a cross where its number would be
            numbers.append(svg.text("×", offset * dx, offset * dy, 20, fill=svg.FAINT_INK))
            continue
        pipes.append(_pipe(pipe, axis, 14 if axis in lit else 4 if is_dim else 10, is_dim))
        numbers.append(
            plaque(pipe, offset * dx, offset * dy, PAPER if is_dim else pipe_color(pipe))
        )
    tag = "" if tile.tag is None else _tag(tile.tag)
    return "".join([*pipes, *numbers, symbol_mark(tile.symbol) if tile.symbol else "", tag])


def symbol_mark(symbol: Symbol) -> str:
    """A spiked sun on a light disc, or a crescent on a dark one."""
    if symbol is Symbol.SUN:
        return element("circle", r=11, fill="#fff6cf", stroke=INK) + _star(8, 10, 5.6, "#c85f00")
    crescent = "M2.6-7.3A7.7 7.7 0 1 0 7 3.3A6.1 6.1 0 0 1 2.6-7.3Z"
    return element("circle", r=11, fill="#23305e", stroke=INK) + element(
        "path", d=crescent, fill=_WHITE
    )


def tile_picture(tile: Tile) -> Picture:
    """One tile."""
    return Picture(2 * SIZE, 2 * APOTHEM, svg.moved(SIZE, APOTHEM, face(), markings(tile)))


def tiles_picture(tiles: Sequence[Tile]) -> Picture:
    """Tiles in rows of nine."""
    return svg.grid([tile_picture(tile) for tile in tiles], per_row=9, gap=6).scaled(0.75)


def _pipe(pipe: Pipe, axis: Axis, width: float, is_dim: bool) -> str:
    x, y = (APOTHEM * part for part in DIRECTIONS[axis])
    ends = {"x1": -x, "y1": -y, "x2": x, "y2": y}
    dashes = "6 3" if pipe is WILD else None
    return element(
        "g",
        element("line", **ends, stroke=INK, stroke_width=width + 2),
        element(
            "line", **ends, stroke=pipe_color(pipe), stroke_width=width, stroke_dasharray=dashes
        ),
        opacity=0.4 if is_dim else None,
    )


def _tag(tag: object) -> str:
    text = str(tag) if len(str(tag)) <= 6 else f"{str(tag)[:5]}…"
    return svg.text(text, 31.0, -1.0, svg.fitting_size(text, 22, 11), font_weight="bold")


def _star(points: int, outer: float, inner: float, fill: str) -> str:
    turns = [(step * math.pi / points, inner if step % 2 else outer) for step in range(2 * points)]
    return svg.polygon([(r * math.sin(turn), -r * math.cos(turn)) for turn, r in turns], fill=fill)
