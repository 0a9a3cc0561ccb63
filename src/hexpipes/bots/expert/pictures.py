"""Pictures of hints and reviews."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from hexpipes._common.drawable import image
from hexpipes.geometry import Cell
from hexpipes.render import html, svg
from hexpipes.render.boards import MISTAKE, board_picture
from hexpipes.render.svg import FAINT_INK, INK, Picture, element
from hexpipes.render.tiles import tile_picture

if TYPE_CHECKING:
    from hexpipes.bots.expert.hints import Hints
    from hexpipes.bots.expert.reviews import Review, ReviewedMove

_GOOD_LUCK, _BAD_LUCK, _GRID = "#2468c8", "#a9b1bd", "#ddd7c8"
_LEFT, _TOP, _HEIGHT, _COLUMN, _BAR = 48, 12, 250, 44, 15
_WORST_SHOWN, _PIECE = 3, 7
_CHART_TITLE = "The expected total, move by move"
_LEAST_LABELLED = 1.0


def hints_picture(hints: Hints) -> Picture:
    """The tile beside the board with its hints."""
    tile = [tile_picture(hints.view.tile)] if hints.view.tile else []
    heading = svg.label("Expected final totals", 16, font_weight="bold")
    return svg.beside(
        [svg.stacked([svg.label("To place"), *tile]), svg.stacked([heading, _board(hints)])]
    )


def _board(hints: Hints, played: Cell | None = None) -> Picture:
    notes = {cell: f"{total:.1f}" for cell, total in hints.items()}
    best = [cell for cell, total in hints.items() if total == hints[hints.best]]
    return board_picture(hints.view.board, lit_cells=best, notes=notes, mistake=played)


def review_picture(review: Review, summary: str) -> Picture:
    """The sum, the chart and the worst moves."""
    heading = svg.label(summary.replace("-", "−"), 20, font_weight="bold")
    legend = svg.beside([svg.label(_CHART_TITLE, 13), _legend()], 16)
    worst = [_mistake(move).scaled(0.64) for move in review.mistakes[:_WORST_SHOWN]]
    below = svg.beside(worst, 8) if worst else svg.label("No mistakes", 16)
    return svg.stacked([heading, legend, _chart(review, review.moves, 12), below], gap=10)


def review_html(review: Review, summary: str) -> str:
    """The same in parts that wrap on a narrow page."""
    pieces = (review.moves[at : at + _PIECE] for at in range(0, len(review.moves), _PIECE))
    charts = (svg.stacked([_legend(), _chart(review, moves, _PIECE)]) for moves in pieces)
    worst = (
        html.small_image(_mistake(move), f"Move {move.number} lost {move.loss:.1f}")
        for move in review.mistakes[:_WORST_SHOWN]
    )
    heading = element("strong", svg.escaped(summary.replace("-", "−")))
    return html.panel(
        element("p", heading, f"<br/>{_CHART_TITLE}:", style="width:100%"),
        *(image(chart.scaled(0.85).to_svg(_CHART_TITLE)) for chart in charts),
        *worst,
    )


def _legend() -> Picture:
    keys = ("good luck", _GOOD_LUCK), ("bad luck", _BAD_LUCK), ("mistake", MISTAKE)
    return svg.beside(map(_key, keys), 16)


def _key(key: tuple[str, str]) -> Picture:
    words, color = key
    swatch = Picture(12, 15, element("rect", y=3, width=12, height=12, fill=color))
    return svg.beside([swatch, svg.label(words, 13)], 0)


def _chart(review: Review, moves: Sequence[ReviewedMove], least_columns: int) -> Picture:
    """A waterfall: in each move's column, the draw's luck and then the move's loss."""
    levels = [review.start, *(m.expected + loss for m in review.moves for loss in (0, m.loss))]
    step = svg.round_step((max(levels) - min(levels)) / 7)
    # The room below the lowest bar is for its label.
    low = step * math.floor(min(levels) / step - 0.5)
    high = step * (math.floor(max(levels) / step) + 1)
    right = _LEFT + _COLUMN * max(len(moves), least_columns)

    def height_of(points: float) -> float:
        return _TOP + _HEIGHT * (high - points) / (high - low)

    parts = []
    for points in range(low, high + 1, step):
        parts.append(_level(_LEFT, right, height_of(points), _GRID))
        parts.append(_side_label(points, height_of(points)))
    parts.append(_level(_LEFT, right, height_of(review.start), FAINT_INK, stroke_dasharray="4 4"))
    for row, words in enumerate(("move", "tile", "cell")):
        parts.append(_side_label(words, _row_height(row)))
    for place, move in enumerate(moves):
        parts += _column(move, _LEFT + _COLUMN * (place + 0.5), height_of)
    return Picture(right + _BAR, _row_height(2) + 12, "".join(parts))


def _column(
    move: ReviewedMove, middle: float, height_of: Callable[[float], float]
) -> Iterator[str]:
    drawn = move.expected + move.loss
    before, between, after = map(height_of, (drawn - move.luck, drawn, move.expected))
    yield _bar(middle - _BAR, before, between, _GOOD_LUCK if move.luck > 0 else _BAD_LUCK)
    yield _bar(middle, between, after, MISTAKE)
    yield _level(max(_LEFT, middle - _COLUMN), middle, before, INK)
    if move.loss >= _LEAST_LABELLED:
        yield svg.text(f"{move.loss:.1f}", middle + _BAR - 2.5, after + 10, 12, fill=MISTAKE)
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
    board = _board(move.hints, move.cell)
    words = [
        svg.label(f"Move {move.number} lost {move.loss:.1f}", 24, font_weight="bold"),
        svg.label(f"played {name(move.cell)}, best {name(move.best)}", 20),
    ]
    caption = svg.beside([tile_picture(move.tile).scaled(0.8), svg.stacked(words)])
    return svg.stacked([caption, board], 0)
