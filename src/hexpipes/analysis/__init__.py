"""Exact answers and bulk work: best possible boards, scoring arrays, and simulating bots."""

from hexpipes._common.extras import require

require("analysis", "numpy", "numba", "ortools", "threadpoolctl", "tqdm")

from hexpipes.analysis.bulk.totals import score_many
from hexpipes.analysis.simulation.distribution import Distribution
from hexpipes.analysis.simulation.games import simulate
from hexpipes.analysis.solver.best import best_board, best_boards, best_totals
from hexpipes.analysis.solver.puzzle import Tiles
from hexpipes.analysis.solver.solution import Boards, Solution

__all__ = [
    "Boards",
    "Distribution",
    "Solution",
    "Tiles",
    "best_board",
    "best_boards",
    "best_totals",
    "score_many",
    "simulate",
]
