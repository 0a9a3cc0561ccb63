"""Exact answers and bulk work: best possible boards, scoring arrays, and simulating bots."""

from hexpipes._common.extras import require

require("analysis", "numpy", "numba", "ortools", "tqdm")

from hexpipes.analysis.bulk import score_many
from hexpipes.analysis.distribution import Distribution
from hexpipes.analysis.simulation import simulate
from hexpipes.analysis.solution import Boards, Solution
from hexpipes.analysis.solver import best_board, best_boards, best_totals

__all__ = [
    "Boards",
    "Distribution",
    "Solution",
    "best_board",
    "best_boards",
    "best_totals",
    "score_many",
    "simulate",
]
