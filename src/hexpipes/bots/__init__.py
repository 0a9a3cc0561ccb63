"""Computer players. Each sees only a `~hexpipes.View`."""

from hexpipes.bots.base import Bot, RandomBot
from hexpipes.bots.heuristic import Heuristic

__all__ = ["Bot", "Heuristic", "RandomBot"]
