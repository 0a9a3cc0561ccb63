"""Pictures of a review."""

import math
from collections.abc import Callable, Iterator, Sequence

from hexpipes._common.drawable import image
from hexpipes._common.theme import Theme
from hexpipes.bots.expert.hints import board_with_hints
from hexpipes.bots.expert.reviewed_move import ReviewedMove, mistakes_among
from hexpipes.render import html, svg
from hexpipes.render.colors import ACCENT, BAD, EDGE, FAINT_INK, GRID, INK
from hexpipes.render.svg import Picture, element
from hexpipes.render.tiles import tile_picture

_GOOD_LUCK, _BAD_LUCK = ACCENT, EDGE
_CHART_TITLE = "The expected total, move by move"
_WORST_SHOWN = 3
_LEAST_LABELLED_LOSS = 1.0
_GRID_LINES = 7  # about
# A chart is at least this many moves wide. On a page it is cut into narrower ones, which wrap.
_CHART_MOVES, _PAGE_CHART_MOVES = 12, 7
# In pixels: the chart's margins and height, and the width of a move and of a bar.
_LEFT, _TOP, _HEIGHT, _COLUMN, _BAR = 48, 12, 250, 44, 15


def review_picture(start: float, moves: Sequence[ReviewedMove], summary: str) -> Picture:
    """The sum, the chart and the worst moves."""
    heading = svg.label(summary.replace("-", "−"), 20, font_weight="bold")
    legend = svg.beside([svg.label(_CHART_TITLE, 13), _legend()], 16)
    worst = [_mistake(move).scaled(0.64) for move in mistakes_among(moves)[:_WORST_SHOWN]]
    below = svg.beside(worst, 8) if worst else svg.label("No mistakes", 16)
    return svg.stacked([heading, legend, _chart(start, moves, moves, _CHART_MOVES), below], gap=10)


def review_panel(
    start: float, moves: Sequence[ReviewedMove], summary: str, theme: Theme | None
) -> str:
    """The same as HTML, in parts that wrap on a narrow page."""
    heading = element("strong", svg.escaped(summary.replace("-", "−")))
    parts = [element("p", heading, f"<br/>{_CHART_TITLE}:", style="width:100%")]
    for first in range(0, len(moves), _PAGE_CHART_MOVES):
        shown = moves[first : first + _PAGE_CHART_MOVES]
        chart = svg.stacked([_legend(), _chart(start, moves, shown, _PAGE_CHART_MOVES)])
        parts.append(image(chart.scaled(0.85).to_svg(_CHART_TITLE, theme)))
    for move in mistakes_among(moves)[:_WORST_SHOWN]:
        parts.append(
            html.small_image(_mistake(move), f"Move {move.number} lost {move.loss:.1f}", theme)
        )
    return html.panel(*parts)


def _legend() -> Picture:
    keys = ("good luck", _GOOD_LUCK), ("bad luck", _BAD_LUCK), ("mistake", BAD)
    return svg.beside(map(_key, keys), 16)


def _key(key: tuple[str, str]) -> Picture:
    words, color = key
    swatch = Picture(12, 15, element("rect", y=3, width=12, height=12, fill=color))
    return svg.beside([swatch, svg.label(words, 13)], 0)


def _chart(
    start: float,
    all_moves: Sequence[ReviewedMove],
    moves: Sequence[ReviewedMove],
    least_columns: int,
) -> Picture:
    """A waterfall: in each move's column, the draw's luck and then the move's loss."""
    # All the moves set the scale, so that the charts of one game line up.
    levels = [start]
    for move in all_moves:
        levels += [move.expected, move.expected + move.loss]
    step = svg.round_step((max(levels) - min(levels)) / _GRID_LINES)
    # The room below the lowest bar is for its label.
    low = step * math.floor(min(levels) / step - 0.5)
    high = step * (math.floor(max(levels) / step) + 1)
    right = _LEFT + _COLUMN * max(len(moves), least_columns)

    def height_of(points: float) -> float:
        return _TOP + _HEIGHT * (high - points) / (high - low)

    parts = []
    for points in range(low, high + 1, step):
        parts.append(_level(_LEFT, right, height_of(points), GRID))
        parts.append(_side_label(points, height_of(points)))
    parts.append(_level(_LEFT, right, height_of(start), FAINT_INK, stroke_dasharray="4 4"))
    for row, words in enumerate(("move", "tile", "cell")):
        parts.append(_side_label(words, _row_height(row)))
    for place, move in enumerate(moves):
        parts += _column(move, _LEFT + _COLUMN * (place + 0.5), height_of)
    return Picture(right + _BAR, _row_height(2) + 12, "".join(parts))


def _column(
    move: ReviewedMove, middle: float, height_of: Callable[[float], float]
) -> Iterator[str]:
    after_the_draw = move.expected + move.loss
    before = height_of(after_the_draw - move.luck)
    between, after = height_of(after_the_draw), height_of(move.expected)
    yield _bar(middle - _BAR, before, between, _GOOD_LUCK if move.luck > 0 else _BAD_LUCK)
    yield _bar(middle, between, after, BAD)
    yield _level(max(_LEFT, middle - _COLUMN), middle, before, INK)
    if move.loss >= _LEAST_LABELLED_LOSS:
        yield svg.text(f"{move.loss:.1f}", middle + _BAR - 2.5, after + 10, 12, fill=BAD)
    name = move.hints.view.board.shape.name(move.cell)
    for row, words in enumerate((move.number, move.tile, name)):
        yield svg.text(words, middle, _row_height(row), svg.fitting_size(words, _COLUMN, 13))


def _row_height(row: int) -> float:
    return _TOP + _HEIGHT + 16.0 * (row + 1)


def _side_label(words: object, y: float) -> str:
    return svg.text(words, _LEFT - 8, y, 13, fill=FAINT_INK, text_anchor="end")


def _level(left: float, right: float, y: float, color: str, **attributes: object) -> str:
    return element("line", x1=left, x2=right, y1=y, y2=y, stroke=color, **attributes)


def _bar(left: float, start: float, end: float, color: str) -> str:
    top, height = min(start, end), abs(end - start)
    return element("rect", x=left, y=top, width=_BAR, height=height, fill=color)


def _mistake(move: ReviewedMove) -> Picture:
    name = move.hints.view.board.shape.name
    board = board_with_hints(move.hints, move.cell)
    words = [
        svg.label(f"Move {move.number} lost {move.loss:.1f}", 24, font_weight="bold"),
        svg.label(f"played {name(move.cell)}, best {name(move.best)}", 20),
    ]
    caption = svg.beside([tile_picture(move.tile).scaled(0.8), svg.stacked(words)])
    return svg.stacked([caption, board], 0)
