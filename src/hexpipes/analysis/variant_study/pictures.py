"""The pictures of a study."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from hexpipes.analysis.simulation.distribution import ticks
from hexpipes.analysis.variant_study.findings import Findings
from hexpipes.analysis.variant_study.intervals import rate_interval
from hexpipes.render import svg
from hexpipes.render.boards import line_rates_picture
from hexpipes.render.colors import FAINT_INK
from hexpipes.render.results import score_picture
from hexpipes.render.svg import Picture, element

_COLORS = {"random": "#8a8f98", "simple": "#d9822b", "expert": "#2468c8"}
# In pixels: a histogram, the row of labels under the last one, and room for those that overhang.
_WIDTH, _HEIGHT = 340.0, 52.0
_AXIS_HEIGHT, _OVERHANG = 16, 40
_BAR_SHARE = 0.9  # of a bin's width
_MOST_BINS, _MOST_TICKS = 45, 6


def pictures(found: Findings, beside: Iterable[Findings]) -> Iterator[str]:
    """One variant's SVG documents, on a scale that suits those ``beside`` it too."""
    every_total = np.concatenate([row.totals for each in beside for row in each.totals.values()])
    histograms = _histograms(found, float(every_total.min()), float(every_total.max()))
    yield histograms.to_svg("The totals of random, simple and expert play")
    if has_lines(found):
        yield _line_rates(found).to_svg("How often each line pays")
    best = score_picture(found.best.score, "Best board found")
    yield best.to_svg(f"Best board {found.best.board}")


def has_lines(found: Findings) -> bool:
    """Whether any line paid the expert."""
    return any(rate.value for rate in found.lines.values())


def _line_rates(found: Findings) -> Picture:
    rates = {line: rate.value for line, rate in found.lines.items()}
    widest = max(rate_interval(rate, found.plan.games).margin for rate in rates.values())
    heading = svg.label("How often each whole line pays the expert", size=15, font_weight="bold")
    note = f"In percent; 95% intervals reach ± {math.ceil(100 * widest)}"
    board = line_rates_picture(found.rules.first_board, rates)
    return svg.stacked([heading, board, svg.label(note, size=13, fill=FAINT_INK)])


def _histograms(found: Findings, low: float, high: float) -> Picture:
    """One for each kind of play, on one scale of totals from ``low`` to ``high``."""
    bin_size = svg.round_step((high - low) / _MOST_BINS)
    first_bin, last_bin = int(low // bin_size), int(high // bin_size)
    start, end = first_bin * bin_size, (last_bin + 1) * bin_size
    edges = np.array(range(start, end + 1, bin_size), float)
    bin_width = _WIDTH / (len(edges) - 1)

    rows = [svg.label("How the totals spread", size=16, font_weight="bold")]
    for name, result in found.totals.items():
        counts, _ = np.histogram(result.totals.astype(float), edges)
        caption = (
            f"{name}: 9 games in 10 scored {result.quantile(0.05):g} to {result.quantile(0.95):g}"
        )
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
