"""A scorebook's picture: the season's table, and a small chart of each player's totals.

The charts share both scales, so they can be compared, and need no legend of colours.
"""

import math
from collections import defaultdict
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from attrs import frozen

from hexpipes._common.wording import counted, printable, text_width
from hexpipes.render import svg
from hexpipes.render.colors import ACCENT, FAINT_INK, GRID, INK, PAPER, pale
from hexpipes.render.results import with_warnings
from hexpipes.render.svg import Picture, element
from hexpipes.season.book import PlayerSeason, Scorebook
from hexpipes.season.pictures.reports import player_rows, season_heading, season_ranking

MOST_PLAYERS_DRAWN = 40

_WIDTH = 320  # with its margins, it fits a phone
_FONT_SIZE, _SMALL_FONT_SIZE, _ROW_HEIGHT = 13, 11, 22
_PLOT_RIGHT, _PLOT_TOP, _PLOT_HEIGHT = _WIDTH - 6, 26, 64
_WIN_COLOR, _STRIPE_COLOR = "#e69f00", pale(INK, 6)
#: Past this many games, dots would run together, so each point stands for a stretch of games.
_MOST_DOTS = 60
_MOST_STRETCHES = 40
_MOST_NOTES = 3


class _Point(NamedTuple):
    """One game's total, or the mean of a stretch of games."""

    game: float
    total: float
    #: The totals between which the middle half of the stretch lies.
    low: float
    high: float
    is_win: bool = False


@frozen
class _Scales:
    """Where a game and a total lie in a chart."""

    games: int
    low: int
    high: int

    @property
    def ticks(self) -> range:
        step = svg.round_step((self.high - self.low) / 4)
        return range(-(-self.low // step) * step, self.high + 1, step)

    @property
    def left(self) -> float:
        widest = max(len(str(self.low)), len(str(self.high)))
        return min(_WIDTH / 3, 10 + 6.5 * widest)

    def x(self, game: float) -> float:
        share = game / (self.games - 1) if self.games > 1 else 0.5
        return self.left + 5 + share * (_PLOT_RIGHT - self.left - 5)

    def y(self, total: float) -> float:
        return _PLOT_TOP + _PLOT_HEIGHT * (self.high - total) / (self.high - self.low)


def season_picture(book: Scorebook) -> Picture:
    """The table, each player's chart, and the first notes."""
    parts = [svg.label(season_heading(book), 16, font_weight="bold")]
    if book:
        parts += [_table(player_rows(book)[: MOST_PLAYERS_DRAWN + 1])]
        if (more := len(book.players) - MOST_PLAYERS_DRAWN) > 0:
            parts.append(svg.label(f"and {counted(more, 'more player')}", 12, fill=FAINT_INK))
        parts += [*(chart for _, chart in player_charts(book)), _key(book)]
    notes = book.notes
    rest = [f"And {counted(len(notes) - _MOST_NOTES, 'more note')}."] * (len(notes) > _MOST_NOTES)
    return with_warnings(svg.stacked(parts, gap=10), [*notes[:_MOST_NOTES], *rest])


def player_charts(book: Scorebook) -> list[tuple[str, Picture]]:
    """Each player's name and chart, in the order of the table."""
    points: defaultdict[str, list[_Point]] = defaultdict(list)
    for game, standings in enumerate(book.values()):
        winners = set(standings.winners)
        for name, score in standings.items():
            total = float(score.total)
            points[name].append(_Point(game, total, total, total, name in winners))
    drawn = season_ranking(book)[:MOST_PLAYERS_DRAWN]
    if len(book) > _MOST_DOTS:
        points |= {name: _stretches(points[name], _stretch_length(len(book))) for name, _ in drawn}
    scales = _scales(len(book), [point for name, _ in drawn for point in points[name]])
    axis = _game_axis(list(book), scales)
    return [(name, _chart(name, season, points[name], scales, axis)) for name, season in drawn]


def chart_key(book: Scorebook) -> str:
    """What the marks in the charts mean."""
    if len(book) <= _MOST_DOTS:
        return "Gold dots are wins. The dashed line is the mean."
    return f"The mean and middle half of every {_stretch_length(len(book)):,} games."


def _key(book: Scorebook) -> Picture:
    text = svg.text(chart_key(book), _WIDTH / 2, 8, _SMALL_FONT_SIZE, fill=FAINT_INK)
    return Picture(_WIDTH, 16, text)


def _table(rows: list[list[str]]) -> Picture:
    widths = [max(_width(row[column]) for row in rows) + 9 for column in range(1, len(rows[0]))]
    width = max(_WIDTH, sum(widths) + 100)
    marks = []
    for number, (name, *figures) in enumerate(rows):
        top, style = number * _ROW_HEIGHT, {"fill": INK if number else FAINT_INK}
        if number % 2:
            marks.append(
                element("rect", y=top, width=width, height=_ROW_HEIGHT, fill=_STRIPE_COLOR)
            )
        middle, right = top + _ROW_HEIGHT / 2, width - 4 - sum(widths)
        marks.append(
            svg.text(_fitted(name, right - 4), 4, middle, _FONT_SIZE, text_anchor="start", **style)
        )
        for figure, column_width in zip(figures, widths, strict=True):
            right += column_width
            marks.append(svg.text(figure, right, middle, _FONT_SIZE, text_anchor="end", **style))
    return Picture(width, len(rows) * _ROW_HEIGHT, "".join(marks))


def _scales(games: int, points: list[_Point]) -> _Scales:
    low = min(min(point.low, point.total) for point in points)
    high = max(max(point.high, point.total) for point in points)
    return _Scales(games, math.floor(low) - 2, math.ceil(high) + 2)


def _game_axis(labels: list[str], scales: _Scales) -> str:
    """The first and the last game's label."""
    y, room = _PLOT_TOP + _PLOT_HEIGHT + 13, (_PLOT_RIGHT - scales.left) / 2 - 4

    def label(text: str, x: float, anchor: str) -> str:
        fitted = _fitted(text, room, _SMALL_FONT_SIZE)
        return svg.text(fitted, x, y, _SMALL_FONT_SIZE, fill=FAINT_INK, text_anchor=anchor)

    if len(labels) == 1:
        return label(labels[0], scales.x(0), "middle")
    return label(labels[0], scales.left, "start") + label(labels[-1], _WIDTH, "end")


def _chart(
    name: str, season: PlayerSeason, points: list[_Point], scales: _Scales, axis: str
) -> Picture:
    summary = f"mean {season.mean:.1f}"
    title = _fitted(name, 0.9 * (_WIDTH - _width(summary) - 8))  # bold letters are wider
    marks = [
        svg.text(title, 0, 9, _FONT_SIZE, text_anchor="start", font_weight="bold"),
        svg.text(summary, _WIDTH, 9, 12, text_anchor="end", fill=FAINT_INK),
        *(_grid_line(tick, scales) for tick in scales.ticks),
        _dots(points, scales) if scales.games <= _MOST_DOTS else _bars(points, scales),
        _level(season.mean, scales, stroke=INK, stroke_dasharray="3 3", stroke_width=0.7),
        axis,
    ]
    return Picture(_WIDTH, _PLOT_TOP + _PLOT_HEIGHT + 20, "".join(marks))


def _grid_line(total: int, scales: _Scales) -> str:
    size = svg.fitting_size(total, scales.left, 10)
    label = svg.text(
        total, scales.left - 5, scales.y(total), size, fill=FAINT_INK, text_anchor="end"
    )
    return _level(total, scales, stroke=GRID) + label


def _level(total: float, scales: _Scales, **style: object) -> str:
    y = scales.y(total)
    return element("line", x1=scales.left, x2=_WIDTH, y1=y, y2=y, **style)


def _dots(points: list[_Point], scales: _Scales) -> str:
    radius = 3.5 if scales.games <= _MOST_DOTS / 2 else 2.5
    dots = [
        element(
            "circle",
            cx=scales.x(point.game),
            cy=scales.y(point.total),
            r=radius if point.is_win else radius - 1,
            fill=_WIN_COLOR if point.is_win else ACCENT,
            stroke=INK if point.is_win else PAPER,
            stroke_width=0.6,
        )
        for point in points
    ]
    return _line(points, scales) + "".join(dots)


def _stretch_length(games: int) -> int:
    return svg.round_step(games / _MOST_STRETCHES)


def _stretches(points: list[_Point], length: int) -> list[_Point]:
    stretches = []
    for _, group in groupby(points, key=lambda point: point.game // length):
        games, totals = zip(*((point.game, point.total) for point in group), strict=True)
        ordered, quarter = sorted(totals), len(totals) // 4
        stretches.append(
            _Point(fmean(games), fmean(totals), ordered[quarter], ordered[-1 - quarter])
        )
    return stretches


def _bars(points: list[_Point], scales: _Scales) -> str:
    bars = []
    for point in points:
        x = scales.x(point.game)
        bars.append(element("line", x1=x, x2=x, y1=scales.y(point.low), y2=scales.y(point.high)))
    style = {"stroke_width": 5, "stroke_opacity": 0.3, "stroke_linecap": "round"}
    return element("g", *bars, stroke=ACCENT, **style) + _line(points, scales)


def _line(points: list[_Point], scales: _Scales) -> str:
    path = " ".join(f"{scales.x(p.game):.1f},{scales.y(p.total):.1f}" for p in points)
    style = {"stroke_width": 1.5, "stroke_linejoin": "round"}
    return element("polyline", points=path, fill="none", stroke=ACCENT, **style)


def _width(text: str, size: float = _FONT_SIZE) -> float:
    """A little more than the text takes in the usual fonts, where some letters are wider."""
    extra = 0.15 * sum(map(str.isupper, text)) + 0.35 * sum(char in "mwMW@%…" for char in text)
    return size * (0.58 * text_width(text) + extra)


def _fitted(text: str, room: float, size: float = _FONT_SIZE) -> str:
    """The text, cut in its middle if it is too wide, since names often differ at either end."""
    text = printable(text)
    fitted, kept = text, min(len(text), _WIDTH // 4)
    while kept > 2 and _width(fitted, size) > room:
        kept -= 1
        tail = kept // 3
        fitted = f"{text[: kept - tail]}…{text[len(text) - tail :]}"
    return fitted
