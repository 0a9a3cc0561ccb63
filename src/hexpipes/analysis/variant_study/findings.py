"""Measuring one variant."""

import math
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Self

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray

from hexpipes.analysis.simulation.distribution import Distribution
from hexpipes.analysis.simulation.games import simulate
from hexpipes.analysis.solver.best import best_board
from hexpipes.analysis.solver.solution import Solution
from hexpipes.bots import Bot, Expert, Heuristic, RandomBot
from hexpipes.geometry import Cell, Line
from hexpipes.results import Score, Standings, standings_of
from hexpipes.rules import Rules
from hexpipes.scoring import Pipes, Scoring
from hexpipes.scoring.kinds import summed
from hexpipes.view import View

# At effort 1: the moves that experts make in all, and the seconds for the best board.
_EXPERT_MOVES, _SEARCH_SECONDS = 7_000, 12
_FEWEST_GAMES, _BATCHES = 10, 10
_VARIED_MOVES, _VARIETY = 3, 0.015


class Estimate(NamedTuple):
    """A figure and its standard error."""

    value: float
    stderr: float


@frozen
class Findings:
    """What a study found of one variant."""

    rules: Rules
    #: The size of the table.
    players: int
    #: The totals of ``"random"``, ``"simple"`` and ``"expert"`` play, on the same deals.
    totals: Mapping[str, Distribution]
    #: The best board found, leaving out any table rule.
    best: Solution
    #: For each part of the scoring in turn: the points that the expert gets from it.
    points: tuple[Estimate, ...]
    #: The same, as shares of its total.
    shares: tuple[Estimate, ...]
    #: How often each line pays the expert.
    lines: Mapping[Line, Estimate]
    #: How often ``"random"`` and ``"simple"`` play beat the expert on the same deal.
    upsets: Mapping[str, Estimate]
    #: How often the top of a table of experts is tied; ``None`` for one player.
    ties: Estimate | None


class _Individual(Bot):
    """The expert, opening with any cell that is nearly the best. Clones would always tie."""

    def __init__(self, expert: Expert, seed: int = 0) -> None:
        self._expert, self._source = expert, Random(seed)

    def seeded(self, seed: int) -> Self:
        return type(self)(self._expert, seed)

    def choose(self, view: View) -> Cell:
        if view.rules.turns - len(view.board.empty_cells) >= _VARIED_MOVES:
            return self._expert.choose(view)
        hints = self._expert.hints(view)
        return max(hints, key=lambda c: hints[c] + _VARIETY * abs(hints[c]) * self._source.random())


def findings_of(
    rules: Rules,
    expert: Expert,
    players: int,
    seed: int,
    effort: float,
    report: Callable[[float], object],
) -> Findings:
    """Play the games and search for the best board. ``report`` is told the share that is done."""
    own_parts: list[Scoring] = [
        part for part in rules.scoring.parts if part not in rules.table_rules
    ]
    solo = evolve(rules, scoring=summed(own_parts or [0 * Pipes()]))
    best = best_board(rules=solo, time_limit=_SEARCH_SECONDS * effort, progress=False)
    report(0.15)

    # No bot sees a rival's board, so each plays once, and the tables are made up afterwards.
    experts = {
        f"expert {n}": _Individual(expert) if players > 1 else expert for n in range(players)
    }
    bots = {"random": RandomBot(), "simple": Heuristic(), **experts}
    count = max(_FEWEST_GAMES, effort * _EXPERT_MOVES / max(rules.turns, 12) / players)
    boards = []
    for batch in range(_BATCHES):
        games = math.ceil(count / _BATCHES)
        played = simulate(bots, games, rules=rules, seed=seed * _BATCHES + batch, progress=False)
        boards += [played.game(number).boards for number in range(games)]
        report(0.15 + 0.85 * (batch + 1) / _BATCHES)

    def tables(*names: str) -> list[Standings]:
        return [standings_of({name: each[name] for name in names}, rules) for each in boards]

    first, *others = experts
    of_experts = tables(*experts)
    scores = [table[first] for table in of_experts]
    totals, upsets = {}, {}
    for name in "random", "simple":
        mixed = tables(name, first, *others[1:])
        totals[name] = Distribution([table[name].total for table in mixed])
        upsets[name] = _rate([table[name].total > table[first].total for table in mixed])
    totals["expert"] = Distribution([score.total for score in scores])
    ties = _rate([len(table.winners) > 1 for table in of_experts]) if others else None
    return Findings(
        rules,
        players,
        totals,
        best,
        *_by_part(scores, rules),
        _by_line(scores, rules),
        upsets,
        ties,
    )


def _by_part(
    scores: Sequence[Score], rules: Rules
) -> tuple[tuple[Estimate, ...], tuple[Estimate, ...]]:
    parts, totals = rules.scoring.parts, np.array([float(score.total) for score in scores])
    points, shares = [], []
    for part in parts:
        own = np.array([float(sum(a.points for a in s.awards if a.rule is part)) for s in scores])
        own /= sum(other is part for other in parts)
        mean = float(totals.mean()) or math.nan
        share = float(own.mean()) / mean
        points.append(_mean(own))
        shares.append(
            Estimate(share, _mean(own - share * totals).stderr / abs(mean))
        )  # the delta method
    return tuple(points), tuple(shares)


def _by_line(scores: Sequence[Score], rules: Rules) -> dict[Line, Estimate]:
    through = rules.shape.lines_through
    paying = [
        {through(a.line.cells[0])[a.line.axis] for a in s.awards if a.line and a.points > 0}
        for s in scores
    ]
    return {line: _rate([line in lines for lines in paying]) for line in rules.shape.lines}


def _mean(values: NDArray[np.float64]) -> Estimate:
    return Estimate(float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values)))


def _rate(events: Sequence[bool]) -> Estimate:
    """The share, with an error that is not 0 merely because something was never seen."""
    smoothed = (sum(events) + 1) / (len(events) + 2)
    return Estimate(sum(events) / len(events), math.sqrt(smoothed * (1 - smoothed) / len(events)))
