"""A summary of many totals, and its histogram."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from attrs import cmp_using, field, frozen
from numpy.typing import ArrayLike, NDArray

from hexpipes._common.drawable import Drawable
from hexpipes._common.wording import quoted
from hexpipes.errors import RulesError
from hexpipes.render import svg
from hexpipes.render.svg import FAINT_INK, INK, element
from hexpipes.scoring.award import Points

_WIDTH, _HEIGHT, _LEFT, _BELOW = 520.0, 200.0, 44.0, 24.0
_BAR = "#4f81bd"


def _totals(values: ArrayLike | Sequence[Points]) -> NDArray[Any]:
    totals = np.array(values)
    if totals.ndim != 1 or not len(totals) or totals.dtype.kind not in "iuO":
        raise RulesError(f"a distribution needs a list of totals, not {quoted(values)}")
    totals.flags.writeable = False
    return totals


@frozen(repr=False)
class Distribution(Drawable):
    """Totals from `simulate`, `score_many` or `best_totals`. It draws their histogram."""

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
        """The least total that this share of the totals do not exceed: 0.5 is the median."""
        if not (isinstance(share, Real) and 0 <= share <= 1):
            raise RulesError(f"a quantile's share is one number from 0 to 1, not {quoted(share)}")
        return float(np.quantile(self._floats, share, method="inverted_cdf"))

    def to_svg(self) -> str:
        """The histogram, with the mean marked."""
        return self.picture().to_svg(f"Histogram of {self._summary()[0]}")

    def picture(self, name: str | None = None) -> svg.Picture:
        heading, spread = self._summary()
        heading = heading if name is None else f"{name}, {heading}"
        lines = [svg.label(heading, 15, font_weight="bold"), svg.label(spread, 12, fill=FAINT_INK)]
        return svg.stacked([*lines, self._histogram()])

    def __repr__(self) -> str:
        return f"<Distribution of {'; '.join(self._summary())}>"

    @property
    def _floats(self) -> NDArray[np.float64]:
        return self.totals.astype(np.float64)

    def _summary(self) -> tuple[str, str]:
        marks = {"least": 0, "5%": 0.05, "median": 0.5, "95%": 0.95, "most": 1}
        return (
            f"{len(self.totals):,} totals: mean {self.mean:.2f} ± {self.stderr:.2f}",
            ", ".join(f"{name} {self.quantile(share):g}" for name, share in marks.items()),
        )

    def _histogram(self) -> svg.Picture:
        totals = self._floats
        # Bins of a whole width, or some would hold more possible totals than others.
        step = svg.round_step((totals.max() - totals.min()) / 60)
        first = math.floor(totals.min() / step)
        shares = 100 * np.bincount((totals // step - first).astype(np.int64)) / len(totals)
        bar, rise = _WIDTH / len(shares), _HEIGHT / float(shares.max())

        def x_of(total: float) -> float:
            return float(_LEFT + ((total + 0.5) / step - first) * bar)

        parts = []
        for percent in range(0, int(shares.max()) + 1, svg.round_step(shares.max() / 6)):
            y = _HEIGHT - percent * rise
            parts.append(element("line", x1=_LEFT, x2=_LEFT + _WIDTH, y1=y, y2=y, stroke="#ddd7c8"))
            parts.append(svg.text(f"{percent}%", _LEFT - 6, y, 11, text_anchor="end"))
        for index, height in enumerate(shares * rise):
            box = {"x": _LEFT + index * bar, "y": _HEIGHT - height, "height": height}
            parts.append(element("rect", **box, width=0.92 * bar, fill=_BAR))
        tick = svg.round_step(step * len(shares) / 8)
        for total in range(-(-first * step // tick) * tick, (first + len(shares)) * step, tick):
            parts.append(svg.text(f"{total:g}", x_of(total), _HEIGHT + 13, 12))
        x = x_of(self.mean)
        parts.append(element("line", x1=x, x2=x, y2=_HEIGHT, stroke=INK, stroke_dasharray="4 3"))
        return svg.Picture(_LEFT + _WIDTH + 12, _HEIGHT + _BELOW + 8, svg.moved(0, 8, *parts))
