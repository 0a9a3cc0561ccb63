"""Figures and rules as a study writes them, for a reader who knows no Python."""

import inspect
import math
import re
from collections import Counter
from numbers import Real

from hexpipes._common.rule import settings
from hexpipes._common.wording import listed
from hexpipes.analysis.variant_study.intervals import Interval
from hexpipes.rules import Rules
from hexpipes.scoring import Scoring
from hexpipes.scoring.kinds import Adjusted

#: It keeps a figure on one line, and is narrow, so that neighbours do not run together.
NO_BREAK_SPACE = "\u202f"

# From this margin on, a decimal would be noise.
_WHOLE_MARGIN = 2
_MOST_CELLS_NAMED = 5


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
    names = [_name(part, rules) for part in rules.scoring.parts]
    counts = Counter(names)
    return [
        f"{name} {names[: index + 1].count(name)}" if counts[name] > 1 else name
        for index, name in enumerate(names)
    ]


def meaning(part: Scoring) -> str:
    """The opening of the rule's docstring, and the settings that it does not mention."""
    rule = part.rule if isinstance(part, Adjusted) else part
    kind = type(rule)
    opening = " ".join((kind.__doc__ or "").strip().partition("\n\n")[0].split())
    if not opening or opening.startswith(f"{kind.__name__}("):  # a dataclass has its signature
        opening = "A rule of the variant's own."
    parameters = inspect.signature(kind).parameters
    others = []
    for name, value in settings(rule).items():
        if f"``{name}``" in opening:
            opening = opening.replace(f"``{name}``", str(value))
        elif _is_plain(value) and not (name in parameters and parameters[name].default == value):
            others.append(f"{name.replace('_', ' ').strip()} {value}")
    sentences = [opening, f"Set to: {', '.join(others)}."] if others else [opening]
    if isinstance(part, Adjusted) and part.factor != 1:
        sentences.append(f"Those points are multiplied by {part.factor}.".replace("-", "−"))
    return " ".join(sentences)


def _is_plain(setting: object) -> bool:
    return isinstance(setting, str | Real)


def _name(part: Scoring, rules: Rules) -> str:
    if not isinstance(part, Adjusted):
        # MostLines is "Most Lines".
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(part).__name__).replace("_", " ").strip()
    name = _name(part.rule, rules)
    if part.regions:
        cells = [rules.shape.name(cell) for cell in part.region(rules.shape)]
        name += f" on {listed(cells, _MOST_CELLS_NAMED)}"
    return name if part.factor == 1 else f"{part.factor} × {name}".replace("-", "−")
