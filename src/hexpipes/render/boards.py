"""Pictures of boards."""

from collections.abc import Collection, Mapping, Sequence

from hexpipes.board import Board, Printing, printing_of
from hexpipes.geometry import Cell, Line, Shape, line_along
from hexpipes.render import svg
from hexpipes.render.colors import (
    ACCENT,
    BAD,
    BONUS,
    CELL,
    EDGE,
    FAINT_INK,
    GOOD,
    INK,
    TILE,
    ink_on,
    pale,
)
from hexpipes.render.lines import LineMarks, badge_after, line_of
from hexpipes.render.outlines import outline
from hexpipes.render.svg import Picture, element
from hexpipes.render.tiles import (
    APOTHEM,
    DIRECTIONS,
    SIZE,
    face,
    hexagon,
    markings,
    plaque,
)
from hexpipes.rules import Rules
from hexpipes.scoring.award import Award

_MARK = "#009b9c"
_MARKED = pale(_MARK, 22)
_NO_PRINTING = Printing(frozenset(), {})
_AXIS_COLORS = ACCENT, GOOD, "#c9601a"
_BORDER = 26


def board_picture(
    board: Board,
    awards: Sequence[Award] = (),
    *,
    rules: Rules | None = None,
    lit_cells: Collection[Cell] = (),
    notes: Mapping[Cell, str] | None = None,
    cursor: Cell | None = None,
    is_clickable: bool = False,
    mistakes: Collection[Cell] = (),
    on_top: Sequence[str] = (),
) -> Picture:
    """The board with its awards, some cells lit, and short notes in empty cells.

    Given the ``rules``, it shows which lines are still alive, and dims the pipes of the rest.
    Each cell is a group with a ``data-cell`` attribute that holds its name. Clickable cells
    are buttons. The ``cursor`` is outlined, and takes the keyboard's focus.
    """
    lines = LineMarks(board, awards, rules)
    lit_cells, notes = set(lit_cells), notes or {}
    focus = cursor or board.shape.cells[-1]
    parts = [
        svg.moved(
            *cell.center(SIZE),
            _cell(board, cell, lines, cell in lit_cells, notes.get(cell)),
            data_cell=board.shape.name(cell),
            **(_as_button(board, cell, focus, notes.get(cell)) if is_clickable else {}),
        )
        for cell in board.shape
    ]
    groups = (_outlined_cells(board.shape, award) for award in awards)
    overlay = lines.overlay + [outline(group) for group in dict.fromkeys(groups) if group]
    for mistake in mistakes:
        rim = hexagon(SIZE - 4, fill="none", stroke=BAD, stroke_width=4, stroke_dasharray="9 4")
        overlay.append(svg.moved(*mistake.center(SIZE), rim))
    if cursor is not None:
        rim = hexagon(SIZE - 1, fill="none", stroke=ACCENT, stroke_width=5)
        overlay.append(svg.moved(*cursor.center(SIZE), rim))
    parts.append(element("g", *overlay, *on_top, pointer_events="none"))
    xs, ys = zip(*(cell.center(SIZE) for cell in board.shape), strict=True)
    left, top = min(xs) - APOTHEM - _BORDER, min(ys) - APOTHEM - _BORDER
    width, height = max(xs) + min(xs) - 2 * left, max(ys) + min(ys) - 2 * top
    return Picture(width, height, svg.moved(-left, -top, *parts))


def cells_picture(board: Board, cells: Sequence[Cell]) -> Picture:
    """Some of a board's cells, with no room around them."""
    lines = LineMarks(board, (), None)
    parts = (svg.moved(*c.center(SIZE), _cell(board, c, lines, False, None)) for c in cells)
    xs, ys = zip(*(cell.center(SIZE) for cell in cells), strict=True)
    markup = svg.moved(SIZE - min(xs), APOTHEM - min(ys), *parts)
    return Picture(max(xs) - min(xs) + 2 * SIZE, max(ys) - min(ys) + 2 * APOTHEM, markup)


def line_rates_picture(board: Board, rates: Mapping[Line, float]) -> Picture:
    """The board under its lines, each as thick and dark as its rate, which stands beside it."""
    strokes, badges = [], []
    for line, rate in rates.items():
        points = [cell.center(SIZE) for cell in line.cells]
        if line_along(board.shape, line):
            (x1, y1), (x2, y2), color = points[0], points[-1], _AXIS_COLORS[line.axis]
            dx, dy = (APOTHEM * part for part in DIRECTIONS[line.axis])
            points = [(x1 - dx, y1 - dy), (x2 + dx, y2 + dy)]
            badges.append(badge_after(line, round(100 * rate), color))
        else:
            (x1, y1), (x2, y2), color = points[0], points[1], BONUS
            badges.append(plaque(round(100 * rate), (x1 + x2) / 2, (y1 + y2) / 2, color, rx=2))
        path = "M" + "L".join(f"{svg.number(x)} {svg.number(y)}" for x, y in points)
        weight = {"stroke_width": 1 + 15.0 * rate**2, "opacity": 0.15 + 0.45 * rate}
        strokes.append(element("path", d=path, fill="none", stroke=color, **weight))
    return board_picture(board, on_top=[*strokes, *badges])


def _outlined_cells(shape: Shape, award: Award) -> frozenset[Cell]:
    """Those of the award's cells that the marks along a straight line do not show."""
    if award.line is None:
        return frozenset(award.cells)
    if line_of(shape, award):
        return frozenset(award.cells).difference(award.line.cells)
    return frozenset(cell for cell in award.cells or award.line.cells if cell in shape)


def _cell(
    board: Board,
    cell: Cell,
    lines: LineMarks,
    is_lit: bool,
    note: str | None,
) -> str:
    name, tile = board.shape.name(cell), board[cell]
    printing = printing_of(board) or _NO_PRINTING
    mark = printing.marks.get(cell)
    if tile:
        size = svg.fitting_size(name, 20, 10)
        parts = [
            face(cell in printing.cells),
            markings(tile, lines.lit[cell], lines.dim[cell]),
            svg.text(name, -31.0, -1.0, size, fill=INK if cell in printing.cells else ink_on(TILE)),
        ]
    else:
        parts = [
            hexagon(
                fill=pale(GOOD, 16) if is_lit else _MARKED if mark else CELL,
                stroke=EDGE,
                stroke_width=1.2,
            ),
            svg.text(name, 0, -17 if note else 0, 13 if note else 16, fill=FAINT_INK),
        ]
        if note:
            parts.append(svg.text(note, 0, 2, svg.fitting_size(note, 68, 19), font_weight="bold"))
    if mark:
        parts += _mark(mark)
    if is_lit:
        parts.append(hexagon(SIZE - 4, fill="none", stroke=GOOD, stroke_width=2.5))
    return "".join(parts)


def _mark(text: str) -> list[str]:
    """A rim round the cell, and a label at its foot, where no number of a tile lies."""
    text = text if len(text) <= 6 else f"{text[:5]}…"
    return [
        hexagon(SIZE - 2, fill="none", stroke=_MARK, stroke_width=3),
        element("rect", x=-16, y=21, width=32, height=16, rx=4, fill=_MARKED, stroke=_MARK),
        svg.text(text, 0, 29, svg.fitting_size(text, 30, 13), font_weight="bold"),
    ]


def _as_button(board: Board, cell: Cell, focus: Cell, note: str | None) -> dict[str, object]:
    spoken = f"{board.shape.name(cell)}, {board[cell] or note or 'empty'}"
    return {"role": "button", "aria_label": spoken, "tabindex": 0 if cell == focus else -1}
