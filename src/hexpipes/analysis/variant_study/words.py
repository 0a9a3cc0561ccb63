"""Figures and rules as a study writes them, for a reader who knows no Python."""

import math
from collections import Counter

from hexpipes.analysis.variant_study.intervals import Interval
from hexpipes.render.rulebook import part_name
from hexpipes.rules import Rules

#: It keeps a figure on one line, and is narrow, so that neighbours do not run together.
NO_BREAK_SPACE = "\u202f"

# From this margin on, a decimal would be noise.
_WHOLE_MARGIN = 2


def figure(interval: Interval, unit: str = "") -> str:
    """Such as ``161 ± 6``, with the margin rounded up. What never varied has none."""
    # Rounding must not make a gap that was shown look like one within its margin.
    is_close = interval.excludes_zero and round(abs(interval.value)) <= math.ceil(interval.margin)
    decimals = 1 if is_close or interval.margin < _WHOLE_MARGIN else 0
    value = f"{interval.value:z.{decimals}f}".replace("-", "−")
    margin = math.ceil(round(interval.margin * 10**decimals, 6)) / 10**decimals
    if not margin:
        return value.removesuffix(".0") + unit
    return NO_BREAK_SPACE.join([value + unit, "±", f"{margin:.{decimals}f}"])


def percent(share: Interval) -> str:
    """Such as ``24% ± 7``."""
    return figure(Interval(100 * share.value, 100 * share.margin), "%")


def part_names(rules: Rules) -> list[str]:
    """A name for each part of the scoring. Parts that would share one are numbered."""
    names = [part_name(part, rules.shape).replace("-", "−") for part in rules.scoring.parts]
    counts = Counter(names)
    return [
        f"{name} {names[: index + 1].count(name)}" if counts[name] > 1 else name
        for index, name in enumerate(names)
    ]
