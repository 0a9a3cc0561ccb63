"""Games whose turn differs from the box's: hands, drafts, discards, turned and covered tiles.

`Game.new` takes a supply of tiles (`Hand` or `Market`), limited actions (`Discard`, `Rotate` and
`Cover`) and bonuses (`FirstLine`). For your own, subclass `Supply`, `Action` or `Bonus`. `Planner`
plays any such game. The expert, the widgets and the other tools do not take them.

>>> from hexpipes import turns
>>> game = turns.Game.new(seed=1, supply=turns.Hand(2), allow={turns.Discard: 1})
>>> print(*game.view().tiles)
564 928
>>> game = game.play("place 928 C3").play("discard 564")
>>> game = game.play(turns.Planner().choose(game.view()))
>>> len(game.boards["1"].tiles)
2
"""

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
