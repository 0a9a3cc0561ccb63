"""Rules, scoring and pictures for Peter Burley's Take It Easy! and your own variants of it.

A tile is written as its vertical, rising and falling number, such as ``578``. A cell is named by
its column and its place from the top, such as ``C3``. No value ever changes: a move returns a new
board or game. Every error of the library's own is a `HexpipesError`. Examples in all its docstrings
assume ``import hexpipes as hp``.

**Score a board.** Type its columns from the left, each from the top:

>>> import hexpipes as hp
>>> board = hp.Board.parse(
...     "578 528 564 / 978 928 968 924 / 573 523 568 524 574 / 923 963 128 974 / 164 123 178"
... )
>>> result = hp.score(board)
>>> result.total, result.awards[0].label
(219, 'vertical 3 × 5')

``print(result)`` lists the winning lines, and ``result.to_svg()`` draws them. Read next:
`Board.parse`, `Score`, `score_table` for several players, and `Scorebook` for a season. In a
notebook, ``hexpipes.widget`` lets you click a board in.

**Build your own game.** The library deals, checks each move and keeps the score:

>>> from hexpipes.bots import Heuristic
>>> game = hp.Game.new(players=["me", "bot"], seed=7)
>>> print(game.tile)
178
>>> while not game.is_over:
...     game = game.place(game.legal_cells("me")[0], "me")  # or a name that a person typed
...     game = game.place(Heuristic().choose(game.view("bot")), "bot")
>>> game.scores().winners
('bot',)

Read next: `Game`, `Match` for several rounds, `IllegalMoveError`, `Game.to_json` to save, and
`Cell.center` and `Shape.cell_at` for your own graphics. ``hexpipes.bots`` has the computer
players, and ``hexpipes.turns`` has games with hands, drafts and discards.

**Make your own variant.** Name what differs, and pass the rules to every tool:

>>> class NineInTheMiddle(hp.BoardRule):
...     def awards(self, board):
...         if board["B2"] and board["B2"].vertical == 9:
...             yield hp.Award("a 9 in the middle", 20, ["B2"])
>>> rules = hp.Rules(shape=hp.Shape.hexagon(1), scoring=2 * hp.Pipes() + NineInTheMiddle())
>>> hp.score(hp.Board.parse("B1=974 B2=923 B3=968", rules), rules).total
74
>>> len(hp.Game.new(rules).legal_cells())
7

Read next: `Rules`, `Shape`, `TileSet` and `Pipes`. For a rule of your own, subclass `LineRule`,
`BoardRule`, `TableRule`, `Placement` or `Deal`. ``hexpipes.analysis`` finds a variant's best
board and measures how it plays, and ``hexpipes.testing`` makes random boards for its tests.

``hexpipes.tranquility`` is a second game, the card game Tranquility. Import a subpackage before
you ask for its help, as in ``from hexpipes import bots; help(bots)``.
"""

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

__version__ = "0.7.0"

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
