"""Exact answers and bulk work: best possible boards, scoring arrays, and simulating bots."""

from hexpipes._common.extras import require

require("analysis", "numpy", "numba", "ortools", "threadpoolctl", "tqdm")

from hexpipes.analysis.bulk.totals import score_many
from hexpipes.analysis.simulation.distribution import Distribution
from hexpipes.analysis.simulation.games import simulate
from hexpipes.analysis.simulation.results import Simulation, TableSimulation, compare
from hexpipes.analysis.solver.best import best_board, best_boards, best_totals
from hexpipes.analysis.solver.puzzle import Tiles
from hexpipes.analysis.solver.solution import Boards, Solution
from hexpipes.analysis.variant_study.findings import Estimate, Findings
from hexpipes.analysis.variant_study.studies import Study, study

__all__ = [
    "Boards",
    "Distribution",
    "Estimate",
    "Findings",
    "Simulation",
    "Solution",
    "Study",
    "TableSimulation",
    "Tiles",
    "best_board",
    "best_boards",
    "best_totals",
    "compare",
    "score_many",
    "simulate",
    "study",
]
