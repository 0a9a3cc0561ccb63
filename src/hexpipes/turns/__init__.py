"""Games whose turn differs from the box's: hands, drafts, discards, turned and covered tiles."""

from hexpipes.turns.action import Action
from hexpipes.turns.actions import Cover, Discard, Place, Rotate
from hexpipes.turns.bonuses import Bonus, FirstLine
from hexpipes.turns.game import Game, Move
from hexpipes.turns.planner import Planner
from hexpipes.turns.supplies import Hand, Market, Supply
from hexpipes.turns.view import View

__all__ = [
    "Action",
    "Bonus",
    "Cover",
    "Discard",
    "FirstLine",
    "Game",
    "Hand",
    "Market",
    "Move",
    "Place",
    "Planner",
    "Rotate",
    "Supply",
    "View",
]
