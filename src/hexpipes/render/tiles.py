"""Pictures of tiles. The parts are drawn around (0, 0), so that a board can layer them."""

import math
from collections.abc import Collection, Sequence

from hexpipes.geometry import Axis, Cell
from hexpipes.render import svg
from hexpipes.render.colors import INK, TILE, WILD_PIPE, ink_on, of_number, pale
from hexpipes.render.svg import Picture, element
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

_WHITE, _PRINT = "#ffffff", "#4a76b0"
_ON_TILE = ink_on(TILE)
_STUB = 12
# Numbers stand at the top, the lower left and the lower right.
_NUMBER_OFFSETS = {Axis.VERTICAL: -25.0, Axis.RISING: -25.0, Axis.FALLING: 25.0}


def pipe_color(pipe: Pipe) -> str:
    """The colour of a pipe that is not blank."""
    return of_number(pipe) if isinstance(pipe, int) else WILD_PIPE


def hexagon(size: float = SIZE, **attributes: object) -> str:
    """A cell's outline."""
    return svg.polygon(Cell(0, 0).corners(size), **attributes)


def face(is_printed: bool = False) -> str:
    """A tile before its pipes are drawn. A printed one is slate blue, with a heavy rim."""
    if is_printed:
        return hexagon(SIZE - 2, fill=pale(_PRINT, 42), stroke=_PRINT, stroke_width=4)
    return hexagon(fill=TILE, stroke=pale(INK, 55), stroke_width=1.2)


def plaque(content: object, x: float, y: float, fill: str, **style: object) -> str:
    """A number on a label that widens to hold it, in whichever of black and white stands out."""
    ink = ink_on(fill)
    width = min(40, max(22, 7 * len(str(content)) + 5))
    box = {"x": x - width / 2, "y": y - 11, "width": width, "height": 22}
    label = element("rect", **box, fill=fill, **{"rx": 11, "stroke": INK, **style})
    if content is WILD:
        return label + svg.moved(x, y, _star(5, 8, 3.4, ink))
    size = svg.fitting_size(content, width - 2, 15)
    return label + svg.text(content, x, y, size, fill=ink, font_weight="bold")


def markings(tile: Tile, lit: Collection[Axis] = (), dim: Collection[Axis] = ()) -> str:
    """The pipes, their numbers and the symbol. Lit pipes are wider, and dim ones narrower."""
    pipes, numbers = [], []
    for axis in sorted(Axis, key=lambda axis: axis in lit):
        pipe, (dx, dy), offset = tile.pipes[axis], DIRECTIONS[axis], _NUMBER_OFFSETS[axis]
        is_dim = axis in dim and axis not in lit
        if pipe is BLANK:  # no pipe at all, and a cross where its number would be
            numbers.append(svg.text("×", offset * dx, offset * dy, 20, fill=pale(_ON_TILE, 70)))
            continue
        pipes.append(_pipe(pipe, axis, 14 if axis in lit else 4 if is_dim else 10, is_dim))
        fill, rim = (TILE, pale(INK, 55)) if is_dim else (pipe_color(pipe), INK)
        numbers.append(plaque(pipe, offset * dx, offset * dy, fill, stroke=rim))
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


def stubs(pipe: Pipe, axis: Axis) -> str:
    """The two ends of the pipe that an empty cell needs. Its middle stays free for text."""
    dx, dy = DIRECTIONS[axis]
    ends = "".join(
        f"M{svg.number(side * APOTHEM * dx)} {svg.number(side * APOTHEM * dy)}"
        f"l{svg.number(-side * _STUB * dx)} {svg.number(-side * _STUB * dy)}"
        for side in (-1, 1)
    )
    casing = element("path", d=ends, stroke=INK, stroke_width=8)
    return casing + element("path", d=ends, stroke=pipe_color(pipe), stroke_width=6)


def tile_picture(tile: Tile) -> Picture:
    """One tile."""
    return Picture(2 * SIZE, 2 * APOTHEM, svg.moved(SIZE, APOTHEM, face(), markings(tile)))


def key_picture(tile: Tile) -> Picture:
    """One tile whose numbers fill its face, to be read at the size of a fingertip."""
    parts = [face()]
    for axis, pipe in zip(Axis, tile.pipes, strict=True):
        x, y = (0.8 * _NUMBER_OFFSETS[axis] * part for part in DIRECTIONS[axis])
        fill = TILE if pipe is BLANK else pipe_color(pipe)
        text, ink = "×" if pipe is BLANK else pipe, ink_on(fill)
        size = svg.fitting_size(text, 34, 34)
        number = svg.text(text, 0, 0, size, fill=ink, font_weight="bold")
        mark = _star(5, 14, 6, ink) if pipe is WILD else number
        parts.append(svg.moved(x, y, element("circle", r=18, fill=fill, stroke=INK), mark))
    if tile.symbol:
        parts.append(svg.moved(32, -24, symbol_mark(tile.symbol)))
    if tile.tag is not None:
        parts.append(svg.moved(-59, -9, _tag(tile.tag)))
    return Picture(2 * SIZE, 2 * APOTHEM, svg.moved(SIZE, APOTHEM, *parts))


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
    return svg.text(
        text, 31.0, -1.0, svg.fitting_size(text, 22, 11), fill=_ON_TILE, font_weight="bold"
    )


def _star(points: int, outer: float, inner: float, fill: str) -> str:
    turns = [(step * math.pi / points, inner if step % 2 else outer) for step in range(2 * points)]
    return svg.polygon([(r * math.sin(turn), -r * math.cos(turn)) for turn, r in turns], fill=fill)
