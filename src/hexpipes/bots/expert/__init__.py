"""The expert, its hints, and reviews of games."""

from hexpipes._common.extras import require

require("bots", "numpy", "threadpoolctl")

from hexpipes.bots.expert.hints import Hints
from hexpipes.bots.expert.player import Expert
from hexpipes.bots.expert.reviews import Review, ReviewedMove, review

__all__ = ["Expert", "Hints", "Review", "ReviewedMove", "review"]
