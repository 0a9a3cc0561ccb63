"""The differences that a study judges: between players, between parts, and between variants."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexpipes.analysis.variant_study.experts import EXPERTS_TO_COMPARE
from hexpipes.analysis.variant_study.findings import Findings
from hexpipes.analysis.variant_study.intervals import Interval, mean_interval

# How many fields the next two classes have.
_GAPS_WITHIN, _GAPS_BETWEEN = 3, 2


class WithinVariant(NamedTuple):
    """In points a game."""

    expert_over_random: Interval
    expert_over_simple: Interval
    #: The largest part's lead over the next, whatever their signs; ``None`` for a lone part.
    largest_part: Interval | None


class BetweenVariants(NamedTuple):
    """The second variant's points a game, less the first's. Unlike experts are not compared."""

    simple: Interval
    expert: Interval | None

    @property
    def main(self) -> Interval:
        """The gap of the best player that is compared."""
        return self.expert or self.simple

    @property
    def is_shown(self) -> bool:
        """Whether the games show any difference."""
        return any(gap.excludes_zero for gap in self if gap)


class Gaps(NamedTuple):
    """Each is taken deal by deal, and all of one kind hold together 19 times in 20."""

    within: dict[str, WithinVariant]
    between: dict[tuple[str, str], BetweenVariants]


def gaps_of(studied: Mapping[str, Findings]) -> Gaps:
    """Every gap of the study."""
    pairs = list(combinations(studied, 2))
    within_count, between_count = _GAPS_WITHIN * len(studied), _GAPS_BETWEEN * len(pairs)
    return Gaps(
        {name: _within(found, within_count) for name, found in studied.items()},
        {(a, b): _between(studied[a], studied[b], between_count) for a, b in pairs},
    )


def parts_by_size(found: Findings) -> list[int]:
    """The indexes of the parts, from the one that gives or takes most."""
    sizes = abs(found.paid.mean(axis=1))
    return sorted(range(len(sizes)), key=lambda part: -sizes[part])


def _within(found: Findings, count: int) -> WithinVariant:
    expert, largest_part = _totals(found, "expert"), None
    if len(found.paid) > 1:
        first, second = (np.sign(row.mean()) * row for row in found.paid[parts_by_size(found)[:2]])
        largest_part = mean_interval(first - second, among=count)
    return WithinVariant(
        mean_interval(expert - _totals(found, "random"), among=count),
        mean_interval(expert - _totals(found, "simple"), among=count),
        largest_part,
    )


def _between(first: Findings, second: Findings, count: int) -> BetweenVariants:
    simple = mean_interval(_totals(second, "simple") - _totals(first, "simple"), among=count)
    if first.origin != second.origin:
        return BetweenVariants(simple, None)
    by_deal = _totals(second, "expert") - _totals(first, "expert")
    experts = EXPERTS_TO_COMPARE if first.origin == "learned" else 1
    return BetweenVariants(simple, mean_interval(by_deal, among=count, groups=experts))


def _totals(found: Findings, player: str) -> NDArray[Any]:
    return found.totals[player].totals
