"""The best possible board, scores in bulk, simulations of bots, and studies of a variant.

`best_board` arranges tiles with hindsight, and `best_boards` lists all the boards that tie.
`score_many` and `best_totals` work on arrays of millions of boards. `simulate` lets bots play
many games, and `compare` pairs their results. `study` reports on how a variant plays.

Importing this needs the ``bots`` extra. Arrays, studies and the harder variants need the
``analysis`` extra, and an error says so. Ctrl-C stops any long run.

>>> from hexpipes.analysis import best_board
>>> best_board().total
307
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hexpipes._common.extras import is_installed, require

require("bots", "numpy", note="Studies and the heavier engines need hexpipes[analysis] instead.")

from hexpipes.analysis.bulk.totals import score_many
from hexpipes.analysis.simulation.distribution import Distribution
from hexpipes.analysis.simulation.games import simulate
from hexpipes.analysis.simulation.results import Simulation, TableSimulation, compare
from hexpipes.analysis.solver.best import best_board, best_boards, best_totals
from hexpipes.analysis.solver.puzzle import Tiles
from hexpipes.analysis.solver.solution import Boards, Solution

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

if TYPE_CHECKING:
    from hexpipes.analysis.variant_study.findings import Estimate, Findings
    from hexpipes.analysis.variant_study.studies import Study, study
else:
    # A study may need any engine, and should say so before its minutes of work, not after them.
    _STUDY_NAMES = {
        "Estimate": "findings",
        "Findings": "findings",
        "Study": "studies",
        "study": "studies",
    }
    _STUDY_NEEDS = "numba", "ortools", "threadpoolctl"
    if not is_installed(*_STUDY_NEEDS):  # ``import *`` works without them
        __all__ = [name for name in __all__ if name not in _STUDY_NAMES]

    def __getattr__(name: str) -> object:
        if name not in _STUDY_NAMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        require("analysis", *_STUDY_NEEDS)
        return getattr(import_module(f"{__name__}.variant_study.{_STUDY_NAMES[name]}"), name)
