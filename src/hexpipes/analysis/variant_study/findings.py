"""Measuring one variant."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np
from attrs import evolve, field, frozen

from hexpipes.analysis.simulation.distribution import Distribution
from hexpipes.analysis.simulation.games import simulate
from hexpipes.analysis.simulation.results import derived_seed
from hexpipes.analysis.solver.best import best_board
from hexpipes.analysis.solver.solution import Solution
from hexpipes.analysis.variant_study.experts import OnProgress, Origin, SeatedExpert
from hexpipes.analysis.variant_study.intervals import Floats, standard_error
from hexpipes.board import Board
from hexpipes.bots import Expert, Heuristic, RandomBot
from hexpipes.geometry import Line, Shape, line_along
from hexpipes.results import Score, Standings, score, standings_of
from hexpipes.rules import Rules, without_table_rules
from hexpipes.scoring import Scoring

# The share of the progress bar that the search for the best board takes.
_SEARCH_SHARE = 0.15
# A proof ends the search, and most are quick once the engine has compiled, so any effort allows it.
_PROOF_SECONDS = 12


class Estimate(NamedTuple):
    """A figure and its standard error, which is about half of the ± on a study's page.

    Attributes:
        value: The figure. A share or a frequency runs up to 1, not 100.
        stderr: Its standard error.
    """

    value: float
    stderr: float


class StudySettings(NamedTuple):
    """What every variant of a study gets."""

    players: int
    games: int
    effort_per_game: float
    seed: int
    search_seconds: float


@frozen
class Findings:
    """What a `study` found of one variant.

    Attributes:
        rules: The variant.
        origin: Where the expert came from: ``"given"``, ``"built in"`` or ``"learned"``.
        totals: The `Distribution` of ``"random"``, ``"simple"`` and ``"expert"`` play, on the same
            deals. They include a table rule's points.
        best: The best `Solution` that was found or played, leaving out any table rule. Without a
            board rule, the solver gets at least 12 seconds for a proof at any effort.
        paid: An array of the expert's points, with a row for each of ``rules.scoring.parts`` and a
            column for each game.
        lines: For each line, an `Estimate` of how often it pays the expert as a whole, after any
            penalty for it.
        upsets: For ``"random"`` and ``"simple"`` play, an `Estimate` of how often it beats the
            expert on the same deal.
        ties: An `Estimate` of how often the top of a table of experts is tied, or ``None`` for one
            player.
    """

    rules: Rules
    plan: StudySettings
    origin: Origin
    totals: Mapping[str, Distribution]
    best: Solution
    paid: Floats = field(eq=False, repr=False)
    lines: Mapping[Line, Estimate]
    upsets: Mapping[str, Estimate]
    ties: Estimate | None

    @property
    def players(self) -> int:
        """The size of the table, for every figure."""
        return self.plan.players

    @property
    def points(self) -> tuple[Estimate, ...]:
        """For each part of the scoring in turn: the points that the expert gets from it."""
        return tuple(map(_mean, self.paid))

    @property
    def shares(self) -> tuple[Estimate, ...]:
        """Each of `points`, divided by the sum of them all without their signs.

        So 60 points from pipes and −40 from a penalty are shares of 0.6 and −0.4.
        """
        return tuple(map(_mean, shares_by_game(self)))


def findings_of(
    rules: Rules, experts: Sequence[Expert], origin: Origin, plan: StudySettings, report: OnProgress
) -> Findings:
    """Search for the best board, and play the games. The experts take the deals in turn."""
    solo = without_table_rules(rules)
    seconds = plan.search_seconds if solo.board_rules else max(plan.search_seconds, _PROOF_SECONDS)
    searched = best_board(rules=solo, time_limit=seconds, progress=False)
    report(_SEARCH_SHARE)

    # No bot sees a rival's board, so each plays once, and the tables are made up afterwards.
    seats = [f"expert {seat}" for seat in range(plan.players)]
    boards: list[Mapping[str, Board]] = []  # by game and bot
    for number in range(plan.games):
        expert = SeatedExpert(experts[number % len(experts)], rules, plan.players)
        bots = {"random": RandomBot(), "simple": Heuristic(), **dict.fromkeys(seats, expert)}
        seed = derived_seed(plan.seed, "study", number)
        boards.append(simulate(bots, 1, rules=solo, seed=seed, progress=False).game(0).boards)
        report(_SEARCH_SHARE + (1 - _SEARCH_SHARE) * (number + 1) / plan.games)

    def tables(*names: str) -> list[Standings]:
        """Each game's standings, had only those bots been at the table."""
        return [standings_of({name: game[name] for name in names}, rules) for game in boards]

    first_expert, *other_experts = seats
    totals, upsets = {}, {}
    for name in "random", "simple":
        # The weaker bot takes the place of the second expert. Without a table rule there may be
        # none, and then company changes no total.
        mixed = tables(name, first_expert, *other_experts[1:])
        totals[name] = Distribution([table[name].total for table in mixed])
        upsets[name] = _rate([table[name].total > table[first_expert].total for table in mixed])

    of_experts = tables(*seats)
    scores = [table[first_expert] for table in of_experts]
    totals["expert"] = Distribution([each.total for each in scores])
    return Findings(
        rules=rules,
        plan=plan,
        origin=origin,
        totals=totals,
        best=_at_least_played(searched, (board for game in boards for board in game.values())),
        paid=_by_part(scores, rules),
        lines=_by_line(scores, rules),
        upsets=upsets,
        ties=_rate([len(table.winners) > 1 for table in of_experts]) if other_experts else None,
    )


def points_at_stake(found: Findings) -> float:
    """What the parts give or take in a mean game of the expert's, added without their signs."""
    return float(abs(found.paid.mean(axis=1)).sum())


def shares_by_game(found: Findings) -> Floats:
    """[part, game]: values with each share's mean and, by the delta method, its error."""
    if not (whole := points_at_stake(found)):
        return np.zeros_like(found.paid)
    means = found.paid.mean(axis=1, keepdims=True)
    wholes = (np.sign(means) * found.paid).sum(axis=0)
    shares = means / whole
    by_game: Floats = shares + (found.paid - shares * wholes) / whole
    return by_game


def _at_least_played(searched: Solution, boards: Iterable[Board]) -> Solution:
    """A short search can fall below good play."""
    board = max(searched.board, *boards, key=lambda each: score(each, searched.rules).total)
    return evolve(searched, board=board, total=cast(int, score(board, searched.rules).total))


def _by_part(scores: Sequence[Score], rules: Rules) -> Floats:
    parts, rows = rules.scoring.parts, []
    for part in parts:
        # The awards of a rule that was added twice cannot be told apart, so its uses share them.
        uses = sum(other is part for other in parts)
        rows.append([_paid_by(part, each) / uses for each in scores])
    return np.array(rows)


def _paid_by(part: Scoring, result: Score) -> float:
    return float(sum(award.points for award in result.awards if award.rule is part))


def _by_line(scores: Sequence[Score], rules: Rules) -> dict[Line, Estimate]:
    """The shape's lines, and then those of the rules' own that bend."""
    shape = rules.shape
    scored = [line for rule in rules.line_rules for line in rule.scored_lines(shape)]
    paid = [award.line for each in scores for award in each.awards if award.line]
    bent = [line for line in dict.fromkeys([*scored, *paid]) if _bends(line, shape)]
    return {line: _rate([_pays(line, each) for each in scores]) for line in (*shape.lines, *bent)}


def _bends(line: Line, shape: Shape) -> bool:
    is_on_the_board = len(line) > 1 and all(cell in shape for cell in line.cells)
    return is_on_the_board and not line_along(shape, line)


def _pays(line: Line, result: Score) -> bool:
    """An award for a part of it does not count, since any tile earns that of a single cell."""
    return sum(award.points for award in result.awards if award.line == line) > 0


def _mean(values: Floats) -> Estimate:
    return Estimate(float(values.mean()), standard_error(values))


def _rate(events: Sequence[bool]) -> Estimate:
    """The share, with an error that is not 0 merely because something was never seen."""
    smoothed = (sum(events) + 1) / (len(events) + 2)  # Laplace's rule of succession
    return Estimate(sum(events) / len(events), math.sqrt(smoothed * (1 - smoothed) / len(events)))
