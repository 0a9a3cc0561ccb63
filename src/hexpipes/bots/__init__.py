"""Computer players. Each sees only a `~hexpipes.View`."""

from typing import TYPE_CHECKING

from hexpipes.bots.base import Bot, RandomBot
from hexpipes.bots.heuristic import Heuristic

# The expert's names are left out, so that ``import *`` works without NumPy.
__all__ = ["Bot", "Heuristic", "RandomBot"]

if TYPE_CHECKING:
    from hexpipes.bots.expert import Expert as Expert
    from hexpipes.bots.expert import Hints as Hints
    from hexpipes.bots.expert import Review as Review
    from hexpipes.bots.expert import ReviewedMove as ReviewedMove
    from hexpipes.bots.expert import review as review
else:

    def __getattr__(name: str) -> object:
        if name not in ("Expert", "Hints", "Review", "ReviewedMove", "review"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from hexpipes.bots import expert

        return getattr(expert, name)
