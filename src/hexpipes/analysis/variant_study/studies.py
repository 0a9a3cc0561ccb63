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

_LEARNING_SHARE = 0.45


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
    variants = (
        dict(rules) if isinstance(rules, Mapping) else {"A" if other else "the variant": rules}
    )
    variants |= {} if other is None else {"B": other}
    if not (variants and isinstance(effort, Real) and 0 < float(effort) < math.inf):
        raise RulesError(f"a study needs rules, and an effort above 0, not {quoted(effort)}")
    seats = {}
    for name, each in variants.items():
        fewest = max(
            (r.min_players for r in instance(each, Rules, "the rules").table_rules), default=1
        )
        seats[name] = (
            fewest if players is None else whole_number(players, "the number of players", 1, 16)
        )
        check_learnable(each, seats[name])
    findings, share = {}, 1 / len(variants)
    with share_done("Studying", progress) as report:
        for number, (name, each) in enumerate(variants.items()):
            report_part = _scaled(report, number * share, share)
            known = (
                e
                for e in (expert, Expert())
                if e and instance(e, Expert, "the expert").knows(each, seats[name])
            )
            if (player := next(known, None)) is None:
                learning = _scaled(report_part, 0, _LEARNING_SHARE)
                player = Expert.learn(
                    each, players=seats[name], seed=seed, effort=effort * share, progress=learning
                )
                report_part = _scaled(report_part, _LEARNING_SHARE, 1 - _LEARNING_SHARE)
            findings[str(name)] = findings_of(
                each, player, seats[name], checked_seed(seed), effort * share, report_part
            )
    return Study(findings)


def _scaled(
    report: Callable[[float], object], start: float, size: float
) -> Callable[[float], object]:
    return lambda share: report(start + size * share)
