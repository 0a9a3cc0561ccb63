"""Studying one variant, or several side by side."""

import math
from collections.abc import Collection, Iterator, Mapping

from attrs import frozen

from hexpipes._common.checks import instance, positive_number, whole_number
from hexpipes._common.dealing import checked_seed
from hexpipes._common.progress import share_done
from hexpipes.analysis.variant_study.experts import (
    EXPERTS_TO_COMPARE,
    learned_experts,
    origins,
    scaled,
)
from hexpipes.analysis.variant_study.findings import Findings, StudySettings, findings_of
from hexpipes.analysis.variant_study.page import page_document, page_html, page_text
from hexpipes.bots import Expert
from hexpipes.bots.expert.learned.limits import MOST_PLAYERS, check_learnable
from hexpipes.errors import RulesError
from hexpipes.rules import STANDARD, Rules

# At effort 1: the moves that experts make in all, and the seconds for the best boards.
_EXPERT_MOVES = 7_000
_SEARCH_SECONDS = 12
# A shorter game counts as having this many turns, when the moves are shared out among games.
_FEWEST_TURNS = 12
_FEWEST_GAMES = 10
# The share of a variant's progress bar that learning its experts takes.
_LEARNING_SHARE = 0.45


@frozen(repr=False, eq=False)
class Study(Mapping[str, Findings]):
    """A mapping from each variant's name to its `Findings`, as `study` returns it.

    It prints as text, and shows as a page in a notebook. A lone variant is named ``"the variant"``.

    Each ± on the page is a 95% confidence interval for the players of that study. An average or a
    share has Student's interval, widened for skew, or none if it never varied. A frequency has the
    longer side of Wilson's score interval.

    A *gap* is a difference between two averages, taken deal by deal. By Bonferroni's correction,
    all the gaps between variants hold jointly at 95%, and so do those within variants. A gap
    between learned experts is widened to cover the spread of each variant's three, which cannot
    catch a rule that all three learn badly.

    The page claims a gap only if it exceeds its ±. Otherwise, if a gap of 5% of the expert's points
    would have shown, it says that any gap is small. If not, it names an effort that has an 80%
    chance to detect the gap that was seen, or one of 5%, whichever is larger. A part of the
    scoring gives "almost none" of the points if its share's interval lies within 5% of zero.
    """

    _findings: dict[str, Findings]

    def to_html(self) -> str:
        """Return the page as the text of one self-contained HTML file."""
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
    seed: int | str = 0,
    effort: float = 1,
    expert: Expert | None = None,
    progress: bool = True,
) -> Study:
    """Let bots play a variant, and report how high it scores, from what, and with how much luck.

    It needs the ``analysis`` extra, and takes about three minutes at the default effort::

        print(study(hp.Rules(shape=hp.Shape.hexagon(1))))
        study({"plain": hp.STANDARD, "contiguous": hp.Rules(placement=hp.Contiguous())}).to_html()

    `~hexpipes.bots.RandomBot`, `~hexpipes.bots.Heuristic` and an expert get the same deals, and so
    do all variants with the same tiles and deal.

    A variant that ``expert`` does not know is played by the built-in expert, if that knows all such
    variants. Otherwise each learns its own, since comparing a built-in expert with a quickly
    learned one would be unfair. In a comparison each learns three, which take the deals in turn.

    At a table, copies of one expert would always tie. So each picks its first three moves at random
    among the cells within 1.5% of the best. They still tie more often than people do.

    Args:
        rules: A variant, or a dict of variants by name to set side by side.
        other: A second variant. It is named ``"B"``, and a single first one ``"A"``.
        players: The size of the table in every game, up to 16. By default it is one or, under a
            table rule, the least that the rule allows but at least two. The random and simple
            players then have experts for rivals.
        seed: Fixes the deals, and the games that experts learn from.
        effort: The time and the number of games are in proportion to it.
        expert: An expert for the variants that it knows. It may be stronger or weaker than that of
            another variant, so such a pair is compared by simple play alone.
        progress: Whether to show a bar.

    Raises:
        RulesError: If ``expert`` knows none of the variants, or was learned for another size of
            table, or if a table rule is given one player.
        UnsupportedRuleError: If `Expert.learn <hexpipes.bots.Expert.learn>` would refuse a variant.
    """
    variants = _by_name(rules, other)
    if not variants:
        raise RulesError("a study needs at least one variant")
    effort = positive_number(effort, "the effort")
    players = _table_size(variants.values(), players)
    origin_of = origins(variants, players, expert)

    turns = sum(max(variant.turns, _FEWEST_TURNS) for variant in variants.values())
    effort_per_game = turns * players / _EXPERT_MOVES
    games = max(_FEWEST_GAMES, math.ceil(effort / effort_per_game))
    share = 1 / len(variants)
    search_seconds = _SEARCH_SECONDS * effort * share
    plan = StudySettings(players, games, effort_per_game, checked_seed(seed), search_seconds)
    to_learn = EXPERTS_TO_COMPARE if len(variants) > 1 else 1

    findings = {}
    with share_done("Studying", progress) as report_all:
        for number, (name, variant) in enumerate(variants.items()):
            report = scaled(report_all, number * share, share)
            experts = [expert if expert and origin_of[name] == "given" else Expert()]
            if origin_of[name] == "learned":
                learning = scaled(report, 0, _LEARNING_SHARE)
                experts = learned_experts(
                    variant, players, to_learn, plan.seed, effort * share, learning
                )
                report = scaled(report, _LEARNING_SHARE, 1 - _LEARNING_SHARE)
            findings[name] = findings_of(variant, experts, origin_of[name], plan, report)
    return Study(findings)


def _by_name(rules: Rules | Mapping[str, Rules], other: Rules | None) -> dict[str, Rules]:
    if not isinstance(rules, Mapping):
        rules = {"the variant" if other is None else "A": rules}
    variants: dict[str, Rules] = {}
    for name, variant in [*rules.items(), *([] if other is None else [("B", other)])]:
        if str(name) in variants:
            raise RulesError(
                f'two variants are named "{name}"', remedy="give each its own name in the dict"
            )
        variants[str(name)] = instance(variant, Rules, "the rules")
    return variants


def _table_size(variants: Collection[Rules], players: int | None) -> int:
    """The size for all the variants, once each is seen to be learnable at it."""
    needs = [max(2, rule.min_players) for rules in variants for rule in rules.table_rules]
    players = max(needs, default=1) if players is None else players
    players = whole_number(players, "the number of players", 1, MOST_PLAYERS)
    for rules in variants:
        check_learnable(rules, players)
    if needs and players == 1:
        raise RulesError("a table rule compares boards, so its study needs at least 2 players")
    return players
