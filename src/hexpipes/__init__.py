"""Rules, scoring and pictures for Peter Burley's Take It Easy! and your own variants of it."""

from hexpipes.board import Board
from hexpipes.errors import (
    HexpipesError,
    IllegalMoveError,
    MissingSymbolError,
    NotationError,
    RulesError,
    UnsupportedRuleError,
)
from hexpipes.game import Game
from hexpipes.geometry import Axis, Cell, Line, Shape
from hexpipes.match import Match
from hexpipes.placement import Contiguous, Free, Placement, SunMoonContiguous
from hexpipes.results import Score, Standings, score, score_table
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring import Award, BestRay, BoardRule, LineRule, Pipes, Rays, Scoring, TableRule
from hexpipes.tiles import WILD, Pipe, Symbol, Tile
from hexpipes.tileset import PARITY_TILES, STANDARD_TILES, TileSet
from hexpipes.view import View

__version__ = "0.1.0"

__all__ = [
    "PARITY_TILES",
    "STANDARD",
    "STANDARD_TILES",
    "WILD",
    "Award",
    "Axis",
    "BestRay",
    "Board",
    "BoardRule",
    "Cell",
    "Contiguous",
    "Free",
    "Game",
    "HexpipesError",
    "IllegalMoveError",
    "Line",
    "LineRule",
    "Match",
    "MissingSymbolError",
    "NotationError",
    "Pipe",
    "Pipes",
    "Placement",
    "Rays",
    "Rules",
    "RulesError",
    "Score",
    "Scoring",
    "Shape",
    "Standings",
    "SunMoonContiguous",
    "Symbol",
    "TableRule",
    "Tile",
    "TileSet",
    "UnsupportedRuleError",
    "View",
    "score",
    "score_table",
]
