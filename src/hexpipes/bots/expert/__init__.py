"""The expert, its hints, and reviews of games.

An expert is a search over an evaluation. ``player`` turns a view into arrays with ``model``, and
``search`` and ``endgame`` run expectimax on those. The ``evaluation`` that they call is either the
large network in ``standard/`` or a small one from ``learned/``.
"""

from hexpipes._common.extras import require

require("bots", "numpy", "threadpoolctl", note="Expert.learn needs hexpipes[learn] instead.")

from hexpipes.bots.expert.hints import Hints
from hexpipes.bots.expert.player import Expert
from hexpipes.bots.expert.reviewed_move import ReviewedMove
from hexpipes.bots.expert.reviews import Review, review

__all__ = ["Expert", "Hints", "Review", "ReviewedMove", "review"]
