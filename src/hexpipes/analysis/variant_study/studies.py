"""Studying one variant, or two side by side."""

import math
from collections.abc import Callable, Iterator, Mapping
from numbers import Real

from attrs import frozen

from hexpipes._common.checks import instance, whole_number
from hexpipes._common.dealing import checked_seed
from hexpipes._common.progress import share_done
from hexpipes._common.wording import quoted
from hexpipes.analysis.variant_study.findings import Findings, findings_of
from hexpipes.analysis.variant_study.page import page_document, page_html, page_text
from hexpipes.bots import Expert
from hexpipes.bots.expert.learned.limits import check_learnable
from hexpipes.errors import RulesError
from hexpipes.rules import STANDARD, Rules

_MOST_PLAYERS = 16
# The share of a variant's progress bar that learning its expert takes.
_LEARNING_SHARE = 0.45

#: It is told the share of some work that is done.
OnProgress = Callable[[float], object]


@frozen(repr=False, eq=False)
class Study(Mapping[str, Findings]):
    """Each variant's `Findings` by name. It prints as text, and shows as a page in a notebook."""

    _findings: dict[str, Findings]

    def to_html(self) -> str:
        """The page as one self-contained HTML file."""
        return page_document(self)

    def __getitem__(self, name: str) -> Findings:
        return self._findings[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._findings)

    def __len__(self) -> int:
        return len(self._findings)

    def __repr__(self) -> str:
        return page_text(self)

    def _repr_html_(self) -> str:
        return page_html(self)


def study(
    rules: Rules | Mapping[str, Rules] = STANDARD,
    other: Rules | None = None,
    *,
    players: int | None = None,
    seed: int = 0,
    effort: float = 1,
    expert: Expert | None = None,
    progress: bool = True,
) -> Study:
    """How high a variant can go, what good play gets, where its points come from, and its luck.

    Two variants are set side by side, as ``"A"`` and ``"B"`` or under the names of a dict. All of
    it takes about three minutes times ``effort``. ``players`` is the size of the table, by default
    the least that the rules allow. An ``expert`` spares the learning for rules that it knows.
    """
    variants = _by_name(rules, other)
    if not (variants and isinstance(effort, Real) and 0 < float(effort) < math.inf):
        raise RulesError(f"a study needs rules, and an effort above 0, not {quoted(effort)}")
    seats = {}
    for name, variant in variants.items():
        seats[name] = _table_size(instance(variant, Rules, "the rules"), players)
        check_learnable(variant, seats[name])

    findings = {}
    share = 1 / len(variants)
    with share_done("Studying", progress) as report:
        for number, (name, variant) in enumerate(variants.items()):
            report_part = _scaled(report, number * share, share)
            findings[str(name)] = _studied(
                variant, seats[name], expert, seed, effort * share, report_part
            )
    return Study(findings)


def _by_name(rules: Rules | Mapping[str, Rules], other: Rules | None) -> dict[str, Rules]:
    if other is None:
        return dict(rules) if isinstance(rules, Mapping) else {"the variant": rules}
    first = dict(rules) if isinstance(rules, Mapping) else {"A": rules}
    if "B" in first:
        raise RulesError(
            'the other variant is named "B" too; put it in the dict, under its own name'
        )
    return first | {"B": other}


def _table_size(rules: Rules, players: int | None) -> int:
    if players is None:
        return max((rule.min_players for rule in rules.table_rules), default=1)
    return whole_number(players, "the number of players", 1, _MOST_PLAYERS)


def _studied(
    rules: Rules, players: int, offered: Expert | None, seed: int, effort: float, report: OnProgress
) -> Findings:
    """One variant's findings. Its expert is learned first, unless one knows the rules already."""
    expert = _knowing_expert(rules, players, offered)
    if expert is None:
        learning = _scaled(report, 0, _LEARNING_SHARE)
        expert = Expert.learn(rules, players=players, seed=seed, effort=effort, progress=learning)
        report = _scaled(report, _LEARNING_SHARE, 1 - _LEARNING_SHARE)
    return findings_of(rules, expert, players, checked_seed(seed), effort, report)


def _knowing_expert(rules: Rules, players: int, offered: Expert | None) -> Expert | None:
    """The user's expert or else the shipped one, if it knows the rules."""
    for expert in offered, Expert():
        if expert and instance(expert, Expert, "the expert").knows(rules, players):
            return expert
    return None


def _scaled(report: OnProgress, start: float, size: float) -> OnProgress:
    """A report for the part of the work that begins at ``start`` and has that ``size``."""
    return lambda share: report(start + size * share)
