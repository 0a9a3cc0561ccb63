"""Computer players for Take It Easy!. Each is given a `~hexpipes.View`, and chooses a cell.

`RandomBot` and `Heuristic` play any variant, and need no extra. `Expert` is the strongest. It
needs the ``bots`` extra, gives `Hints`, and judges a game's moves with `review`. To write a bot of
your own, subclass `Bot`. `hexpipes.analysis.simulate` lets bots play many games.

>>> from hexpipes.bots import Heuristic
>>> game = hp.Game.new(seed=1)
>>> while not game.is_over:
...     game = game.place(Heuristic().choose(game.view()))
>>> game.scores()["1"].total > 100
True
"""

from typing import TYPE_CHECKING

from hexpipes._common.extras import is_installed
from hexpipes.bots.base import Bot, RandomBot
from hexpipes.bots.heuristic import Heuristic

__all__ = ["Bot", "Expert", "Heuristic", "Hints", "RandomBot", "Review", "ReviewedMove", "review"]

if TYPE_CHECKING:
    from hexpipes.bots.expert import Expert, Hints, Review, ReviewedMove, review
else:
    # These need the bots extra, so they are imported on first use.
    _EXPERT_NAMES = "Expert", "Hints", "Review", "ReviewedMove", "review"
    if not is_installed("numpy", "threadpoolctl"):  # ``import *`` works without it
        __all__ = [name for name in __all__ if name not in _EXPERT_NAMES]

    def __getattr__(name: str) -> object:
        if name not in _EXPERT_NAMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from hexpipes.bots import expert

        return getattr(expert, name)
