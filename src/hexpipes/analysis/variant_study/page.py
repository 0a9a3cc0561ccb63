"""A study's findings as text and as HTML."""

import textwrap
from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from hexpipes._common.drawable import image
from hexpipes._common.wording import aligned, printable
from hexpipes.analysis.simulation.distribution import ticks
from hexpipes.analysis.solver.solution import Solution
from hexpipes.analysis.variant_study.findings import Estimate, Findings
from hexpipes.render import html, svg
from hexpipes.render.boards import line_rates_picture
from hexpipes.render.colors import FAINT_INK
from hexpipes.render.svg import Picture, element, escaped

Figures = tuple[str, ...]

_METHOD = "± is one standard error. All play is on the same deals, and simple play is Heuristic."
_COLORS = {"random": "#8a8f98", "simple": "#d9822b", "expert": "#2468c8"}
_LONGEST_RULE_NAME = 50
# In pixels: a histogram, the row of labels under the last one, and room for those that overhang.
_WIDTH, _HEIGHT = 340.0, 52.0
_AXIS_HEIGHT, _OVERHANG = 16, 40
_BAR_SHARE = 0.9  # of a bin's width
_MOST_BINS, _MOST_TICKS = 45, 6


class _TablePart(IntEnum):
    """The parts of the table of figures, from top to bottom."""

    TOTALS = auto()
    POINTS = auto()
    SHARES = auto()
    LUCK = auto()


class _Heading(NamedTuple):
    """Of one row of that table."""

    part: _TablePart
    text: str


def page_text(studied: Mapping[str, Findings]) -> str:
    """The figures side by side, and then each variant's best board and lines."""
    paragraphs = [aligned([("", *studied), *_rows(studied)], _alignment(studied)), _METHOD]
    for name, found in studied.items():
        notes = map(printable, [*found.best.notes, *_left_out(found)])
        best = [f"{printable(name)}: the best board found", str(found.best.board), *notes]
        paragraphs.append("\n".join(best))
        if _has_lines(found):
            rates = aligned(list(_line_rows(found)), "<<>")
            paragraphs.append(f"{printable(name)}: how often each line pays the expert\n{rates}")
    return "\n\n".join(paragraphs)


def page_html(studied: Mapping[str, Findings]) -> str:
    """The figures, above a column of pictures for each variant."""
    every_total = np.concatenate(
        [each.totals for found in studied.values() for each in found.totals.values()]
    )
    low, high = float(every_total.min()), float(every_total.max())
    columns = []
    for name, found in studied.items():
        title = element("h3", escaped(name))
        paragraphs = [element("p", picture) for picture in _pictures(found, low, high)]
        columns.append(element("div", title, *paragraphs, style="flex:0 1 420px;min-width:0"))
    table = html.table(("", *studied), _rows(studied), _alignment(studied))
    return html.panel(element("div", table, element("p", _METHOD), style="flex:1 1 100%"), *columns)


def page_document(studied: Mapping[str, Findings]) -> str:
    """A whole HTML file, which loads nothing else."""
    return html.document(f"A study of {' and '.join(studied)}", page_html(studied))


def _alignment(studied: Mapping[str, Findings]) -> str:
    """The headings to the left, and each variant's figures to the right."""
    return "<" + ">" * len(studied)


def _rows(studied: Mapping[str, Findings]) -> list[Figures]:
    """A row for each figure. One that a variant lacks is left blank."""
    columns = [_figures(found) for found in studied.values()]
    headings = dict.fromkeys(heading for column in columns for heading in column)
    return [
        (heading.text, *(column.get(heading, "") for column in columns))
        for heading in sorted(headings, key=lambda heading: heading.part)
    ]


def _figures(found: Findings) -> dict[_Heading, str]:
    """One variant's column of the table."""
    figures = {}

    def add(part: _TablePart, heading: str, figure: str) -> None:
        figures[_Heading(part, heading)] = figure

    add(_TablePart.TOTALS, "Games", f"{len(found.totals['expert'].totals):,}")
    for name, totals in found.totals.items():
        average = _points(Estimate(totals.mean, totals.stderr))
        add(_TablePart.TOTALS, f"{name.capitalize()} play averages", average)
    add(_TablePart.TOTALS, "Best board found", f"{found.best.total} ({_certainty(found.best)})")
    for name, points, share in zip(_rule_names(found), found.points, found.shares, strict=True):
        add(_TablePart.POINTS, f"Expert's points from {name}", _points(points))
        add(_TablePart.SHARES, f"Share from {name}", _percent(share))
    for name, rate in found.upsets.items():
        add(_TablePart.LUCK, f"{name.capitalize()} play beats the expert", _percent(rate))
    if found.ties:
        add(_TablePart.LUCK, f"{found.players} experts tie for the top", _percent(found.ties))
    return figures


def _certainty(best: Solution) -> str:
    if best.proven:
        return "proven"
    return "not proven" if best.bound is None else f"at most {best.bound}"


def _rule_names(found: Findings) -> Iterator[str]:
    """A name for each part of the scoring. A rule that comes again says so, to get its own row."""
    parts = found.rules.scoring.parts
    texts = [textwrap.shorten(repr(part), _LONGEST_RULE_NAME, placeholder="...") for part in parts]
    for index, text in enumerate(texts):
        repeats = texts[:index].count(text)
        yield text + " again" * repeats


def _line_rows(found: Findings) -> Iterator[Figures]:
    shape = found.rules.shape
    for line, rate in found.lines.items():
        ends = f"{shape.name(line.cells[0])}–{shape.name(line.cells[-1])}"
        yield ends, line.axis.name.lower(), _percent(rate)


def _points(points: Estimate) -> str:
    return f"{points.value:.1f} ± {points.stderr:.1f}"


def _percent(rate: Estimate) -> str:
    return f"{100 * rate.value:.1f}% ± {100 * rate.stderr:.1f}"


def _left_out(found: Findings) -> list[str]:
    return [f"The best board leaves out {rule!r}." for rule in found.rules.table_rules]


def _has_lines(found: Findings) -> bool:
    return any(rate.value for rate in found.lines.values())


def _pictures(found: Findings, low: float, high: float) -> Iterator[str]:
    """One variant's column of the page, as pieces of HTML."""
    histograms = _histograms(found, low, high)
    yield image(histograms.to_svg("The totals of random, simple and expert play"))
    if _has_lines(found):
        yield image(_line_rates(found).to_svg("How often each line pays"))
    yield image(found.best.to_svg())  # it shows the solution's own notes
    yield from map(escaped, _left_out(found))


def _line_rates(found: Findings) -> Picture:
    rates = {line: rate.value for line, rate in found.lines.items()}
    error = 100 * max(rate.stderr for rate in found.lines.values())
    heading = svg.label("How often each line pays the expert", size=16, font_weight="bold")
    note = svg.label(f"In percent, each within ± {error:.1f}", size=13, fill=FAINT_INK)
    return svg.stacked([heading, line_rates_picture(found.rules.first_board, rates), note])


def _histograms(found: Findings, low: float, high: float) -> Picture:
    """One for each kind of play, on one scale of totals from ``low`` to ``high``."""
    bin_size = svg.round_step((high - low) / _MOST_BINS)
    first_bin, last_bin = int(low // bin_size), int(high // bin_size)
    start, end = first_bin * bin_size, (last_bin + 1) * bin_size
    edges = np.array(range(start, end + 1, bin_size), float)
    bin_width = _WIDTH / (len(edges) - 1)

    rows = [svg.label("Totals", size=16, font_weight="bold")]
    for name, result in found.totals.items():
        counts, _ = np.histogram(result.totals.astype(float), edges)
        caption = f"{name}: 90% from {result.quantile(0.05):g} to {result.quantile(0.95):g}"
        rows += [svg.label(caption, size=13), _bars(counts.tolist(), bin_width, _COLORS[name])]

    labels = []
    for total in ticks(start, end, svg.round_step((high - low) / _MOST_TICKS)):
        x = (total - start) / bin_size * bin_width
        labels.append(svg.text(total, x, _AXIS_HEIGHT // 2, size=12))
    axis = Picture(_WIDTH, _AXIS_HEIGHT, "".join(labels))
    return svg.stacked([*rows, axis, Picture(_WIDTH + _OVERHANG, 0, "")])


def _bars(counts: list[int], bin_width: float, color: str) -> Picture:
    parts = []
    for index, count in enumerate(counts):
        if count:
            height = _HEIGHT * count / max(counts)
            box = {"x": index * bin_width, "y": _HEIGHT - height, "width": _BAR_SHARE * bin_width}
            parts.append(element("rect", **box, height=height, fill=color))
    parts.append(element("line", x2=_WIDTH, y1=_HEIGHT, y2=_HEIGHT, stroke=FAINT_INK))
    return Picture(_WIDTH, _HEIGHT, "".join(parts))
