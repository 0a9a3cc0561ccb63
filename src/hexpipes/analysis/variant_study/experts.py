"""The experts that play in a study: which they are, and how they sit at a table."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Literal, Self

from hexpipes._common.checks import instance
from hexpipes._common.wording import counted, quoted
from hexpipes.analysis.simulation.results import derived_seed
from hexpipes.bots import Bot, Expert
from hexpipes.bots.expert.learned.limits import MOST_PLAYERS
from hexpipes.errors import RulesError
from hexpipes.geometry import Cell
from hexpipes.rules import Rules
from hexpipes.view import View

#: It is told the share of some work that is done.
OnProgress = Callable[[float], object]
Origin = Literal["given", "built in", "learned"]

#: Each of several variants learns this many experts, so that the luck of learning shows.
EXPERTS_TO_COMPARE = 3

# In its first moves, an expert at a table takes any cell within this share of the best.
_VARIED_MOVES = 3
_VARIETY = 0.015


def origins(variants: Mapping[str, Rules], players: int, given: Expert | None) -> dict[str, Origin]:
    """Where each variant's expert comes from."""
    known = [] if given is None else _known_to(given, variants, players)
    others = [rules for name, rules in variants.items() if name not in known]
    # Beside an expert that was learned in haste, a built-in one would flatter its variant.
    rest: Origin = "built in" if all(map(Expert().knows, others)) else "learned"
    return {name: "given" if name in known else rest for name in variants}


def _known_to(expert: Expert, variants: Mapping[str, Rules], players: int) -> list[str]:
    """The variants that the user's expert plays, of which there must be some."""
    instance(expert, Expert, "the expert")
    known = [name for name, rules in variants.items() if expert.knows(rules)]
    if not known:
        raise RulesError(
            "the expert is for other rules than this study's",
            remedy="leave it out, and one is learned",
        )
    for name in known:
        if not expert.knows(variants[name], players):
            sizes = range(1, MOST_PLAYERS + 1)
            size = next(size for size in sizes if expert.knows(variants[name], size))
            raise RulesError(
                f"the expert was learned for {counted(size, 'player')}, and this study plays "
                f"{quoted(name)} with {players}",
                remedy="leave it out, and one is learned for that table",
            )
    return known


def learned_experts(
    rules: Rules, players: int, count: int, seed: int, effort: float, report: OnProgress
) -> list[Expert]:
    """That many experts, each learned on its own with a share of the effort."""
    return [
        Expert.learn(
            rules,
            players=players,
            seed=derived_seed(seed, "expert", number),
            effort=effort / count,
            progress=scaled(report, number / count, 1 / count),
        )
        for number in range(count)
    ]


def scaled(report: OnProgress, start: float, size: float) -> OnProgress:
    """A report for the part of the work that begins at ``start`` and has that ``size``."""
    return lambda share: report(start + size * share)


class SeatedExpert(Bot):
    """The expert at a table, which plays for any table rule even where a game leaves it out.

    Among others it opens with any cell that is nearly the best, since clones would always tie.
    """

    def __init__(self, expert: Expert, rules: Rules, players: int, seed: int = 0) -> None:
        self._expert, self._rules, self._players = expert, rules, players
        self._source = Random(seed)

    def seeded(self, seed: int) -> Self:
        return type(self)(self._expert, self._rules, self._players, seed)

    def choose(self, view: View) -> Cell:
        view = View(view.board, view.tile, self._rules, view.previous)
        moves_made = view.rules.turns - len(view.board.empty_cells)
        if self._players == 1 or moves_made >= _VARIED_MOVES:
            return self._expert.choose(view)
        hints = self._expert.hints(view)
        return max(hints, key=lambda cell: self._with_noise(hints[cell]))

    def _with_noise(self, value: float) -> float:
        return value + _VARIETY * abs(value) * self._source.random()
