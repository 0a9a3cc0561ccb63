"""The sentences that open a study. They say only what the gaps support."""

import math
from collections.abc import Iterator, Mapping

from hexpipes._common.wording import counted
from hexpipes.analysis.variant_study.findings import Findings, points_at_stake, shares_by_game
from hexpipes.analysis.variant_study.gaps import (
    BetweenVariants,
    Gaps,
    WithinVariant,
    parts_by_size,
)
from hexpipes.analysis.variant_study.intervals import Interval, mean_interval
from hexpipes.analysis.variant_study.words import figure, part_names, percent
from hexpipes.render.rulebook import differences
from hexpipes.render.svg import round_step

_FEWEST_USEFUL_GAMES = 30
# A gap below this share of the points at stake is not worth more games.
_SMALL_GAP = 0.05
_SMALL_SHARE = 0.05
# A real gap shows in about four studies of five when it is this many margins wide.
_MARGINS_TO_SHOW = 1.3


def summary(studied: Mapping[str, Findings], gaps: Gaps) -> Iterator[str]:
    """Each variant's rules, a paragraph on how their results differ, and one on each of them."""
    for name, found in studied.items():
        yield f"The rules of {name}: {differences(found.rules)}"
    any_found = next(iter(studied.values()))
    if any_found.plan.games < _FEWEST_USEFUL_GAMES:
        yield (
            f"Only {any_found.plan.games} games: too few to tell any but the plainest effects. "
            f"Use an effort of at least {_effort_for(_FEWEST_USEFUL_GAMES, any_found)}."
        )
    if gaps.between:
        yield " ".join(_differences(studied, gaps))
    for name, found in studied.items():
        within = gaps.within[name]
        sentences = " ".join([*_skill(found, within), *_parts(found, within)])
        yield f"{name}: {sentences}" if gaps.between else sentences
    if any_found.players > 1:
        yield f"Every figure comes from a table of {any_found.players} players."


def _skill(found: Findings, gaps: WithinVariant) -> Iterator[str]:
    for player, gap, verdict in (
        ("random", gaps.expert_over_random, "Skill matters"),
        ("simple", gaps.expert_over_simple, "Planning pays"),
    ):
        if not gap.excludes_zero:
            yield _unproven(f"the expert does better than {player} play", gap, found)
        elif gap.value > 0:
            yield f"{verdict}: the expert scores {_more(gap)} than {player} play."
        else:
            yield (
                f"The expert scores {_more(gap)} than {player} play, so it has not mastered these "
                "rules, and its figures understate skill. One learned with more effort may."
            )


def _parts(found: Findings, gaps: WithinVariant) -> Iterator[str]:
    if gaps.largest_part is None:
        return
    names = part_names(found.rules)
    first, second, *_ = parts_by_size(found)
    if gaps.largest_part.excludes_zero:
        share = mean_interval(shares_by_game(found)[first])
        yield f"The part that counts most is {names[first]}, with a share of {percent(share)}."
    else:
        claim = f"{names[first]} or {names[second]} counts more"
        yield _unproven(claim, gaps.largest_part, found)
    for name, paid, shares in zip(names, found.paid, shares_by_game(found), strict=True):
        share = mean_interval(shares)
        if not paid.any():
            yield f"{name} gives none of the points: in these games the expert never scored for it."
        elif abs(share.value) + share.margin < _SMALL_SHARE:
            yield f"{name} gives almost none of the points: {percent(share)}."


def _differences(studied: Mapping[str, Findings], gaps: Gaps) -> Iterator[str]:
    """Of the pair that differs most. The table has the others."""
    first, second = max(gaps.between, key=lambda pair: _weight(gaps.between[pair]))
    between = gaps.between[first, second]
    if len(studied) > 2:
        count = sum(each.is_shown for each in gaps.between.values())
        yield f"The games show a difference in {count} of the {len(gaps.between)} pairs."
    if between.is_shown:
        is_same = _have_same_deals(studied[first], studied[second])
        deals = "on the same deals" if is_same else "but so do their deals"
        yield f"{first} and {second} differ, {deals}."
    for player, gap in ("The expert", between.expert), ("Simple play", between.simple):
        if gap and gap.excludes_zero:
            yield f"{player} scores {_more(gap)} in {second}."
    if not between.main.excludes_zero:
        player = "the expert" if between.expert else "simple play"
        claim = f"{player} scores more in {first} or in {second}"
        yield _unproven(claim, between.main, studied[first])
    if between.expert is None:
        yield "Only simple play is compared, since just one of the experts was given."


def _unproven(claim: str, gap: Interval, found: Findings) -> str:
    """The sentence for a gap that may be nothing."""
    games = found.plan.games
    if not gap.margin:
        return f"None of the {games:,} games gives a sign that {claim}."
    small = _SMALL_GAP * points_at_stake(found)
    if _MARGINS_TO_SHOW * gap.margin <= small:
        most = math.ceil(abs(gap.value) + gap.margin)
        return f"If {claim}, it is by {counted(most, 'point')} at most."
    size = max(abs(gap.value), small) or gap.margin
    needed = games * (_MARGINS_TO_SHOW * gap.margin / size) ** 2  # a margin shrinks as the root
    effort = _effort_for(needed, found)
    return f"{games:,} games are too few to tell whether {claim}; an effort of {effort} should do."


def _effort_for(games: float, found: Findings) -> str:
    """A round effort that plays that many games, and a useful number in any case."""
    effort = max(games, _FEWEST_USEFUL_GAMES) * found.plan.effort_per_game
    return f"{round_step(100 * effort) / 100:g}"


def _weight(between: BetweenVariants) -> tuple[bool, bool, float]:
    return between.main.excludes_zero, between.is_shown, abs(between.main.value)


def _have_same_deals(first: Findings, second: Findings) -> bool:
    pipes = [[tile.pipes for tile in found.rules.tiles] for found in (first, second)]
    return pipes[0] == pipes[1] and first.rules.deal == second.rules.deal


def _more(gap: Interval) -> str:
    size = figure(Interval(abs(gap.value), gap.margin))
    return f"{size} point{'s' * (size != '1')} {'more' if gap.value > 0 else 'less'}"
