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
from hexpipes.board import Board
from hexpipes.bots import Bot, Expert, Heuristic, RandomBot
from hexpipes.geometry import Cell, Line
from hexpipes.results import Score, Standings, standings_of
from hexpipes.rules import Rules
from hexpipes.scoring import Pipes, Scoring
from hexpipes.scoring.kinds import summed
from hexpipes.view import View

# At effort 1: the moves that experts make in all, and the seconds for the best board.
_EXPERT_MOVES = 7_000
_SEARCH_SECONDS = 12
# The share of the progress bar that the search for the best board takes.
_SEARCH_SHARE = 0.15
# A shorter game counts as having this many turns, when the moves are shared out among games.
_FEWEST_TURNS = 12
_FEWEST_GAMES = 10
# Progress is reported after each batch of games.
_BATCHES = 10
# In its first moves, an expert at a table takes any cell within this share of the best.
_VARIED_MOVES = 3
_VARIETY = 0.015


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


class _VariedExpert(Bot):
    """The expert, opening with any cell that is nearly the best. Clones would always tie."""

    def __init__(self, expert: Expert, seed: int = 0) -> None:
        self._expert, self._source = expert, Random(seed)

    def seeded(self, seed: int) -> Self:
        return type(self)(self._expert, seed)

    def choose(self, view: View) -> Cell:
        moves_made = view.rules.turns - len(view.board.empty_cells)
        if moves_made >= _VARIED_MOVES:
            return self._expert.choose(view)
        hints = self._expert.hints(view)
        return max(hints, key=lambda cell: self._with_noise(hints[cell]))

    def _with_noise(self, value: float) -> float:
        return value + _VARIETY * abs(value) * self._source.random()


def findings_of(
    rules: Rules,
    expert: Expert,
    players: int,
    seed: int,
    effort: float,
    report: Callable[[float], object],
) -> Findings:
    """Play the games and search for the best board. ``report`` is told the share that is done."""
    best = best_board(
        rules=_without_table_rules(rules), time_limit=_SEARCH_SECONDS * effort, progress=False
    )
    report(_SEARCH_SHARE)

    # No bot sees a rival's board, so each plays once, and the tables are made up afterwards.
    seated_expert = _VariedExpert(expert) if players > 1 else expert
    experts = {f"expert {seat}": seated_expert for seat in range(players)}
    bots = {"random": RandomBot(), "simple": Heuristic(), **experts}
    games = max(_FEWEST_GAMES, effort * _EXPERT_MOVES / max(rules.turns, _FEWEST_TURNS) / players)
    batch_size = math.ceil(games / _BATCHES)
    boards: list[Mapping[str, Board]] = []  # by game and bot
    for batch in range(_BATCHES):
        batch_seed = seed * _BATCHES + batch
        played = simulate(bots, batch_size, rules=rules, seed=batch_seed, progress=False)
        boards += [played.game(number).boards for number in range(batch_size)]
        report(_SEARCH_SHARE + (1 - _SEARCH_SHARE) * (batch + 1) / _BATCHES)

    def tables(*names: str) -> list[Standings]:
        """Each game's standings, had only those bots been at the table."""
        return [standings_of({name: game[name] for name in names}, rules) for game in boards]

    first_expert, *other_experts = experts
    totals, upsets = {}, {}
    for name in "random", "simple":
        # The weaker bot takes the place of the second expert, or joins a lone one.
        mixed = tables(name, first_expert, *other_experts[1:])
        totals[name] = Distribution([table[name].total for table in mixed])
        upsets[name] = _rate([table[name].total > table[first_expert].total for table in mixed])

    of_experts = tables(*experts)
    scores = [table[first_expert] for table in of_experts]
    totals["expert"] = Distribution([score.total for score in scores])
    points, shares = _by_part(scores, rules)
    return Findings(
        rules=rules,
        players=players,
        totals=totals,
        best=best,
        points=points,
        shares=shares,
        lines=_by_line(scores, rules),
        upsets=upsets,
        ties=_rate([len(table.winners) > 1 for table in of_experts]) if other_experts else None,
    )


def _without_table_rules(rules: Rules) -> Rules:
    parts: list[Scoring] = [part for part in rules.scoring.parts if part not in rules.table_rules]
    return evolve(rules, scoring=summed(parts or [0 * Pipes()]))


def _by_part(
    scores: Sequence[Score], rules: Rules
) -> tuple[tuple[Estimate, ...], tuple[Estimate, ...]]:
    """For each part of the scoring: its mean points, and its share of the mean total."""
    parts = rules.scoring.parts
    totals = np.array([float(score.total) for score in scores])
    points, shares = [], []
    for part in parts:
        # The awards of a rule that was added twice cannot be told apart, so its uses share them.
        uses = sum(other is part for other in parts)
        paid = np.array([_paid_by(part, score) for score in scores]) / uses
        points.append(_mean(paid))
        shares.append(_ratio_of_means(paid, totals))
    return tuple(points), tuple(shares)


def _paid_by(part: Scoring, score: Score) -> float:
    return float(sum(award.points for award in score.awards if award.rule is part))


def _by_line(scores: Sequence[Score], rules: Rules) -> dict[Line, Estimate]:
    paying = [_paying_lines(score, rules) for score in scores]
    return {line: _rate([line in lines for lines in paying]) for line in rules.shape.lines}


def _paying_lines(score: Score, rules: Rules) -> set[Line]:
    """The shape's lines on which points were won. A rule's own line may be only part of one."""
    won = [award.line for award in score.awards if award.line and award.points > 0]
    return {rules.shape.lines_through(line.cells[0])[line.axis] for line in won}


def _ratio_of_means(parts: NDArray[np.float64], wholes: NDArray[np.float64]) -> Estimate:
    """The ratio estimator, with its standard error by the delta method. NaN if it divides by 0."""
    mean_whole = float(wholes.mean()) or math.nan
    ratio = float(parts.mean()) / mean_whole
    residuals = parts - ratio * wholes
    return Estimate(ratio, _mean(residuals).stderr / abs(mean_whole))


def _mean(values: NDArray[np.float64]) -> Estimate:
    return Estimate(float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values)))


def _rate(events: Sequence[bool]) -> Estimate:
    """The share, with an error that is not 0 merely because something was never seen."""
    smoothed = (sum(events) + 1) / (len(events) + 2)  # Laplace's rule of succession
    return Estimate(sum(events) / len(events), math.sqrt(smoothed * (1 - smoothed) / len(events)))
