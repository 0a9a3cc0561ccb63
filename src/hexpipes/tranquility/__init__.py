"""Tranquility, James Emmerson's card game of laying numbered Islands in ascending order.

`Game` plays any of the five modes: `Base`, `Arch`, `Pyramid`, `DayAndNight` and `Competitive`.
A player sees a `View` and takes an `Action`, such as `Place` or `Discard`. `Navigator` is a bot.
`Layout` changes the board, and a subclass of `Mode` changes the rules. Examples in all its
docstrings assume the import below.

>>> from hexpipes import tranquility as tq
>>> game = tq.Game.new(tq.Base(), ["red", "blue"], seed=1)
>>> while not game.is_over:
...     game = game.play(tq.Navigator().choose(game.view(game.to_move)))
>>> print(game.outcome)
The team wins: the board is full and a Finish is down.
"""

from hexpipes.tranquility import data
from hexpipes.tranquility.action import Action, as_cell
from hexpipes.tranquility.board import Board, Island
from hexpipes.tranquility.box import Box
from hexpipes.tranquility.cards import Card, Cards, Facing, Special, as_card, as_island
from hexpipes.tranquility.common_actions import Discard, Place
from hexpipes.tranquility.deal import Stack
from hexpipes.tranquility.display import Display
from hexpipes.tranquility.events import Event
from hexpipes.tranquility.game import Game
from hexpipes.tranquility.layout import Layout, Route
from hexpipes.tranquility.mode import Mode
from hexpipes.tranquility.modes.arch import Arch
from hexpipes.tranquility.modes.base import Base, PlayStart, StopDiscarding
from hexpipes.tranquility.modes.competitive import Competitive, Pass, SwapHand
from hexpipes.tranquility.modes.cooperative import Cooperative, PlayFinish
from hexpipes.tranquility.modes.day_and_night import DayAndNight, Flip
from hexpipes.tranquility.modes.pyramid import ClearStorm, DeclareWild, Pyramid
from hexpipes.tranquility.navigator import Navigator
from hexpipes.tranquility.outcome import Outcome, Tally
from hexpipes.tranquility.state import State
from hexpipes.tranquility.view import Objection, Table, View

__all__ = [
    "Action",
    "Arch",
    "Base",
    "Board",
    "Box",
    "Card",
    "Cards",
    "ClearStorm",
    "Competitive",
    "Cooperative",
    "DayAndNight",
    "DeclareWild",
    "Discard",
    "Display",
    "Event",
    "Facing",
    "Flip",
    "Game",
    "Island",
    "Layout",
    "Mode",
    "Navigator",
    "Objection",
    "Outcome",
    "Pass",
    "Place",
    "PlayFinish",
    "PlayStart",
    "Pyramid",
    "Route",
    "Special",
    "Stack",
    "State",
    "StopDiscarding",
    "SwapHand",
    "Table",
    "Tally",
    "View",
    "as_card",
    "as_cell",
    "as_island",
    "data",
]
