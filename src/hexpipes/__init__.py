"""Rules, scoring and pictures for Peter Burley's Take It Easy! and your own variants of it."""

from hexpipes import data
from hexpipes._common.theme import DARK_THEME, Theme
from hexpipes.board import Board, Order
from hexpipes.deal import Deal
from hexpipes.errors import (
    HexpipesError,
    IllegalMoveError,
    MissingExtraError,
    MissingSymbolError,
    NotationError,
    Reason,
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
from hexpipes.scoring.award import Points
from hexpipes.scoring.progress import LineProgress, LineState
from hexpipes.season.book import PlayerSeason, Scorebook
from hexpipes.tiles import BLANK, WILD, Blank, Pipe, Symbol, ThreePipes, Tile, Wild
from hexpipes.tileset import PARITY_TILES, STANDARD_TILES, TileSet
from hexpipes.view import View

__version__ = "0.6.0"

__all__ = [
    "BLANK",
    "DARK_THEME",
    "PARITY_TILES",
    "STANDARD",
    "STANDARD_TILES",
    "WILD",
    "Award",
    "Axis",
    "BestRay",
    "Blank",
    "Board",
    "BoardRule",
    "Cell",
    "Contiguous",
    "Deal",
    "Free",
    "Game",
    "HexpipesError",
    "IllegalMoveError",
    "Line",
    "LineProgress",
    "LineRule",
    "LineState",
    "Match",
    "MissingExtraError",
    "MissingSymbolError",
    "NotationError",
    "Order",
    "Pipe",
    "Pipes",
    "Placement",
    "PlayerSeason",
    "Points",
    "Rays",
    "Reason",
    "Rules",
    "RulesError",
    "Score",
    "Scorebook",
    "Scoring",
    "Shape",
    "Standings",
    "SunMoonContiguous",
    "Symbol",
    "TableRule",
    "Theme",
    "ThreePipes",
    "Tile",
    "TileSet",
    "UnsupportedRuleError",
    "View",
    "Wild",
    "data",
    "score",
    "score_table",
]
