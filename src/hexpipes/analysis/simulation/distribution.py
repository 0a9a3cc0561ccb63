"""A summary of many totals, and its histogram."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from attrs import cmp_using, field, frozen
from numpy.typing import ArrayLike, NDArray

from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import quoted
from hexpipes.errors import RulesError
from hexpipes.render import svg
from hexpipes.render.colors import ACCENT, FAINT_INK, GRID, INK, pale
from hexpipes.render.svg import element
from hexpipes.scoring.award import Points

# In pixels: the area of the bars, its margins, and how far the labels stand from it.
_WIDTH, _HEIGHT = 520.0, 200.0
_LEFT, _RIGHT, _ABOVE, _BELOW = 44.0, 12, 8, 24.0
_LABEL_GAP, _TICK_DROP = 6, 13
_BAR_SHARE = 0.92  # of a bin's width
_BAR_COLOR = pale(ACCENT, 80)
_MOST_BINS, _MOST_TICKS, _MOST_GRID_LINES = 60, 8, 6


def _totals(values: ArrayLike | Sequence[Points]) -> NDArray[Any]:
    totals = np.array(values)
    is_exact = totals.dtype.kind in "iuO"  # integers, or objects such as fractions
    if totals.ndim != 1 or not len(totals) or not is_exact:
        raise RulesError(f"a distribution needs a list of totals, not {quoted(values)}")
    totals.flags.writeable = False
    return totals


@frozen(repr=False)
class Distribution(Drawable):
    """Many totals, with their statistics. It draws their histogram in a notebook.

    The ± that it prints is one standard error.

    Args:
        totals: Whole numbers or fractions, such as those from `score_many` or `best_totals`. It
            keeps a read-only NumPy array of them under the same name.

    Raises:
        RulesError: If there are none, or they are floats.

    >>> from hexpipes.analysis import Distribution
    >>> totals = Distribution([120, 150, 180])
    >>> totals.mean, totals.std, totals.quantile(0.5)
    (150.0, 30.0, 150.0)
    """

    totals: NDArray[Any] = field(converter=_totals, eq=cmp_using(np.array_equal), hash=False)

    @property
    def mean(self) -> float:
        """The average total."""
        return float(self.totals.mean())

    @property
    def std(self) -> float:
        """The sample standard deviation; NaN for a single total."""
        return float(self._floats.std(ddof=1)) if len(self.totals) > 1 else math.nan

    @property
    def stderr(self) -> float:
        """The standard error of the mean."""
        return self.std / math.sqrt(len(self.totals))

    def quantile(self, share: float) -> float:
        """Return the least total that this share of the totals do not exceed.

        Args:
            share: A number from 0 to 1. The median is at 0.5.
        """
        if not (isinstance(share, Real) and 0 <= share <= 1):
            raise RulesError(f"a quantile's share is one number from 0 to 1, not {quoted(share)}")
        return float(np.quantile(self._floats, share, method="inverted_cdf"))

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return an SVG of the histogram, with the mean marked."""
        heading, _ = self._summary()
        return self.picture().to_svg(f"Histogram of {heading}", theme)

    def picture(self, name: str | None = None) -> svg.Picture:
        heading, spread = self._summary()
        heading = heading if name is None else f"{name}, {heading}"
        lines = [
            svg.label(heading, size=15, font_weight="bold"),
            svg.label(spread, size=12, fill=FAINT_INK),
        ]
        return svg.stacked([*lines, self._histogram()])

    def __repr__(self) -> str:
        return f"<Distribution of {'; '.join(self._summary())}>"

    @property
    def _floats(self) -> NDArray[np.float64]:
        return self.totals.astype(np.float64)

    def _summary(self) -> tuple[str, str]:
        """A heading with the mean, and a line of quantiles."""
        marks = {"least": 0, "5%": 0.05, "median": 0.5, "95%": 0.95, "most": 1}
        return (
            f"{len(self.totals):,} totals: mean {self.mean:.2f} ± {self.stderr:.2f}",
            ", ".join(f"{name} {self.quantile(share):g}" for name, share in marks.items()),
        )

    def _histogram(self) -> svg.Picture:
        totals = self._floats
        # Bins of a whole width, or some would hold more possible totals than others.
        bin_size = svg.round_step((totals.max() - totals.min()) / _MOST_BINS)
        first_bin = math.floor(totals.min() / bin_size)
        bins = (totals // bin_size - first_bin).astype(np.int64)
        percents = 100 * np.bincount(bins) / len(totals)
        lowest, span = first_bin * bin_size, len(percents) * bin_size
        bin_width = _WIDTH / len(percents)
        height_per_percent = _HEIGHT / float(percents.max())

        def x_of(total: float) -> float:
            middle = total + 0.5  # a whole total has the room up to the next one
            return float(_LEFT + (middle / bin_size - first_bin) * bin_width)

        parts = _grid(float(percents.max()), height_per_percent)
        for index, height in enumerate(percents * height_per_percent):
            box = {"x": _LEFT + index * bin_width, "y": _HEIGHT - height, "height": height}
            parts.append(element("rect", **box, width=_BAR_SHARE * bin_width, fill=_BAR_COLOR))
        for total in ticks(lowest, lowest + span - 1, svg.round_step(span / _MOST_TICKS)):
            parts.append(svg.text(f"{total:g}", x_of(total), _HEIGHT + _TICK_DROP, size=12))
        x = x_of(self.mean)
        parts.append(element("line", x1=x, x2=x, y2=_HEIGHT, stroke=INK, stroke_dasharray="4 3"))
        width, height = _LEFT + _WIDTH + _RIGHT, _ABOVE + _HEIGHT + _BELOW
        return svg.Picture(width, height, svg.moved(0, _ABOVE, *parts))


def ticks(low: int, high: int, step: int) -> range:
    """The multiples of ``step`` from ``low`` to ``high``, both included, to label an axis."""
    to_next_multiple = -low % step
    return range(low + to_next_multiple, high + 1, step)


def _grid(highest_percent: float, height_per_percent: float) -> list[str]:
    """The level lines behind the bars, and their labels."""
    parts = []
    step = svg.round_step(highest_percent / _MOST_GRID_LINES)
    for percent in ticks(0, int(highest_percent), step):
        y = _HEIGHT - percent * height_per_percent
        parts.append(element("line", x1=_LEFT, x2=_LEFT + _WIDTH, y1=y, y2=y, stroke=GRID))
        parts.append(svg.text(f"{percent}%", _LEFT - _LABEL_GAP, y, size=11, text_anchor="end"))
    return parts
