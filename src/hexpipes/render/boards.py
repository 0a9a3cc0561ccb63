"""Pictures of boards."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from hexpipes.board import Board, Printing, printing_of
from hexpipes.geometry import Axis, Cell, Line
from hexpipes.render import svg
from hexpipes.render.svg import FAINT_INK, Picture, element
from hexpipes.render.tiles import (
    APOTHEM,
    DIRECTIONS,
    SIZE,
    face,
    hexagon,
    markings,
    pipe_color,
    plaque,
)
from hexpipes.scoring.award import Award
from hexpipes.tiles import BLANK, WILD, Pipe, Symbol

_EMPTY = "#efebe1"
_LEGAL = "#d5efd8"
_LEGAL_EDGE = "#1c7f3a"
MISTAKE = "#c62828"
_CURSOR = "#0b57d0"
_BONUS = "#5b34b5"
_MARKED, _MARK_INK = "#c9f1f0", "#00797a"
_NO_PRINTING = Printing(frozenset(), {})
_AXIS_COLORS = "#2468c8", "#1c7f3a", "#b4500f"
_BADGE_DISTANCE = APOTHEM + 12
_BORDER = 26


def board_picture(
    board: Board,
    awards: Sequence[Award] = (),
    *,
    lit_cells: Collection[Cell] = (),
    notes: Mapping[Cell, str] | None = None,
    cursor: Cell | None = None,
    is_clickable: bool = False,
    mistakes: Collection[Cell] = (),
    on_top: Sequence[str] = (),
) -> Picture:
    """The board with its awards, some cells lit, and short notes in empty cells.

    Each cell is a group with a ``data-cell`` attribute that holds its name. Clickable cells
    are buttons. The ``cursor`` is outlined, and takes the keyboard's focus.
    """
    lines = _awards_by_line(board, awards)
    pipe_awards = {line: _pipe_award(board, line, won) for line, won in lines.items()}
    lit_axes = defaultdict(set)
    for line, award in pipe_awards.items():
        for cell in _cells_on(line, award) if award else ():
            lit_axes[cell].add(line.axis)
    is_result = board.is_full and bool(awards)
    lit_cells, notes = set(lit_cells), notes or {}
    focus = cursor or board.shape.cells[-1]
    parts = [
        svg.moved(
            *cell.center(SIZE),
            _cell(board, cell, lit_axes[cell], is_result, cell in lit_cells, notes.get(cell)),
            data_cell=board.shape.name(cell),
            **(_as_button(board, cell, focus, notes.get(cell)) if is_clickable else {}),
        )
        for cell in board.shape
    ]
    overlay = [
        part for line, won in lines.items() for part in _line(board, line, won, pipe_awards[line])
    ]
    off_lines = {c for a in awards for c in a.cells if not (a.line and c in a.line.cells)}
    overlay += map(_bonus_outline, sorted(off_lines))
    for mistake in mistakes:
        outline = hexagon(
            SIZE - 4, fill="none", stroke=MISTAKE, stroke_width=4, stroke_dasharray="9 4"
        )
        overlay.append(svg.moved(*mistake.center(SIZE), outline))
    if cursor is not None:
        outline = hexagon(SIZE - 1, fill="none", stroke=_CURSOR, stroke_width=5)
        overlay.append(svg.moved(*cursor.center(SIZE), outline))
    parts.append(element("g", *overlay, *on_top, pointer_events="none"))
    xs, ys = zip(*(cell.center(SIZE) for cell in board.shape), strict=True)
    left, top = min(xs) - APOTHEM - _BORDER, min(ys) - APOTHEM - _BORDER
    width, height = max(xs) + min(xs) - 2 * left, max(ys) + min(ys) - 2 * top
    return Picture(width, height, svg.moved(-left, -top, *parts))


def line_rates_picture(board: Board, rates: Mapping[Line, float]) -> Picture:
    """The board under its lines, each as thick and dark as its rate, which stands at its end."""
    strokes, badges = [], []
    for line, rate in rates.items():
        (x1, y1), (x2, y2) = line.cells[0].center(SIZE), line.cells[-1].center(SIZE)
        dx, dy = (APOTHEM * part for part in DIRECTIONS[line.axis])
        ends = {"x1": x1 - dx, "y1": y1 - dy, "x2": x2 + dx, "y2": y2 + dy}
        color = _AXIS_COLORS[line.axis]
        strokes.append(
            element(
                "line",
                **ends,
                stroke=color,
                stroke_width=1 + 15.0 * rate**2,
                opacity=0.15 + 0.45 * rate,
            )
        )
        badges.append(_badge(line.cells[-1], line.axis, _BADGE_DISTANCE, round(100 * rate), color))
    return board_picture(board, on_top=[*strokes, *badges])


def _awards_by_line(board: Board, awards: Iterable[Award]) -> dict[Line, list[Award]]:
    """The awards along each of the board's own lines, whether for all of it or for a part."""
    by_line = defaultdict(list)
    for award in awards:
        if award.line and award.line.cells and award.line.cells[0] in board.shape:
            by_line[board.shape.lines_through(award.line.cells[0])[award.line.axis]].append(award)
    return by_line


def _cells_on(line: Line, award: Award) -> list[Cell]:
    earning = set(award.cells or (award.line or line).cells)
    return [cell for cell in line.cells if cell in earning]


def _pipe_award(board: Board, line: Line, awards: list[Award]) -> Award | None:
    """The award to show as a lit pipe."""
    others = (award for award in awards if not isinstance(award.key, Symbol))
    return next((award for award in others if _shared_pipe(board, line, award)), None)


def _shared_pipe(board: Board, line: Line, award: Award) -> Pipe | None:
    tiles = [board[cell] for cell in _cells_on(line, award)]
    pipes = {tile.pipes[line.axis] if tile else BLANK for tile in tiles}
    pipes = pipes - {WILD} or pipes
    return pipes.pop() if len(pipes) == 1 and BLANK not in pipes else None


def _cell(
    board: Board, cell: Cell, lit_axes: set[Axis], dim: bool, is_lit: bool, note: str | None
) -> str:
    name, tile = board.shape.name(cell), board[cell]
    printing = printing_of(board) or _NO_PRINTING
    mark = printing.marks.get(cell)
    if tile:
        size = svg.fitting_size(name, 20, 10)
        parts = [
            face(cell in printing.cells),
            markings(tile, lit_axes, dim),
            svg.text(name, -31.0, -1.0, size),
        ]
    else:
        parts = [
            hexagon(
                fill=_LEGAL if is_lit else _MARKED if mark else _EMPTY,
                stroke="#a79f8c",
                stroke_width=1.2,
            ),
            svg.text(name, 0, -16 if note else 0, 13 if note else 16, fill=FAINT_INK),
        ]
        if note:
            parts.append(svg.text(note, 0, 7, svg.fitting_size(note, 68, 19), font_weight="bold"))
    if mark:
        parts += _mark(mark)
    if is_lit:
        parts.append(hexagon(SIZE - 4, fill="none", stroke=_LEGAL_EDGE, stroke_width=2.5))
    return "".join(parts)


def _mark(text: str) -> list[str]:
    """A rim round the cell, and a label at its foot, where no number of a tile lies."""
    text = text if len(text) <= 6 else f"{text[:5]}…"
    return [
        hexagon(SIZE - 2, fill="none", stroke=_MARK_INK, stroke_width=3),
        element("rect", x=-16, y=21, width=32, height=16, rx=4, fill=_MARKED, stroke=_MARK_INK),
        svg.text(text, 0, 29, svg.fitting_size(text, 30, 13), font_weight="bold"),
    ]


def _as_button(board: Board, cell: Cell, focus: Cell, note: str | None) -> dict[str, object]:
    spoken = f"{board.shape.name(cell)}, {board[cell] or note or 'empty'}"
    return {"role": "button", "aria_label": spoken, "tabindex": 0 if cell == focus else -1}


def _line(board: Board, line: Line, awards: list[Award], lit: Award | None) -> Iterator[str]:
    """The pipes' points at the line's far end, and any others, with rails, at its near end."""
    if lit and (pipe := _shared_pipe(board, line, lit)):
        yield _badge(line.cells[-1], line.axis, _BADGE_DISTANCE, lit.points, pipe_color(pipe))
    bonuses = list(awards)
    if lit:
        bonuses.remove(lit)
    earning = {cell for award in bonuses for cell in _cells_on(line, award)}
    for is_earning, run in groupby(line.cells, earning.__contains__):
        if is_earning:
            yield _rails(Line(line.axis, tuple(run)))
    if bonuses:
        points = sum(award.points for award in bonuses)
        yield _badge(line.cells[0], line.axis, -_BADGE_DISTANCE, points, _BONUS)


def _badge(cell: Cell, axis: Axis, distance: float, points: object, color: str) -> str:
    (x, y), (dx, dy) = cell.center(SIZE), DIRECTIONS[axis]
    return plaque(points, x + distance * dx, y + distance * dy, color, rounding=2)


def _rails(line: Line) -> str:
    (x1, y1), (x2, y2) = line.cells[0].center(SIZE), line.cells[-1].center(SIZE)
    dx, dy = DIRECTIONS[line.axis]
    corners = [
        (x + along * dx - aside * dy, y + along * dy + aside * dx)
        for x, y, along, aside in (
            (x1, y1, -APOTHEM, -13),
            (x2, y2, APOTHEM, -13),
            (x2, y2, APOTHEM, 13),
            (x1, y1, -APOTHEM, 13),
        )
    ]
    return svg.polygon(corners, fill="none", stroke=_BONUS, stroke_width=2, stroke_dasharray="6 3")


def _bonus_outline(cell: Cell) -> str:
    outline = hexagon(SIZE - 2, fill="none", stroke=_BONUS, stroke_width=3, stroke_dasharray="6 3")
    return svg.moved(*cell.center(SIZE), outline)
