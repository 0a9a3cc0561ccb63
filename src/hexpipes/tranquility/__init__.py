"""Tranquility, the card game by James Emmerson, in five modes."""

from hexpipes.tranquility.actions import (
    Action,
    Discard,
    Place,
    PlayFinish,
    PlayStart,
    StopDiscarding,
)
from hexpipes.tranquility.board import Board, Island
from hexpipes.tranquility.cards import Card, Cards, Facing, Special
from hexpipes.tranquility.deal import Stack
from hexpipes.tranquility.events import Event
from hexpipes.tranquility.game import Game
from hexpipes.tranquility.layout import Layout, Route
from hexpipes.tranquility.modes.competitive import Competitive, Pass, SwapHand
from hexpipes.tranquility.modes.cooperative import Arch, Base
from hexpipes.tranquility.modes.day_and_night import DayAndNight, Flip
from hexpipes.tranquility.modes.mode import Mode
from hexpipes.tranquility.modes.pyramid import ClearStorm, DeclareWild, Pyramid
from hexpipes.tranquility.navigator import Navigator
from hexpipes.tranquility.outcome import Outcome, Tally
from hexpipes.tranquility.view import Table, View

__all__ = [
    "Action",
    "Arch",
    "Base",
    "Board",
    "Card",
    "Cards",
    "ClearStorm",
    "Competitive",
    "DayAndNight",
    "DeclareWild",
    "Discard",
    "Event",
    "Facing",
    "Flip",
    "Game",
    "Island",
    "Layout",
    "Mode",
    "Navigator",
    "Outcome",
    "Pass",
    "Place",
    "PlayFinish",
    "PlayStart",
    "Pyramid",
    "Route",
    "Special",
    "Stack",
    "StopDiscarding",
    "SwapHand",
    "Table",
    "Tally",
    "View",
]
