"""Hypothesis strategies for the library's values, for testing rules and games of your own."""

from hexpipes._common.extras import require

require("hypothesis", "hypothesis")

from functools import reduce
from operator import add, and_

from hypothesis import strategies as st

from hexpipes.board import Board
from hexpipes.deal import Deal, Uneven
from hexpipes.game import Game
from hexpipes.geometry import Cell, Shape
from hexpipes.placement import Contiguous, Free, Placement, SunMoonContiguous
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring import BestRay, Pipes, Rays, Scoring
from hexpipes.tiles import BLANK, WILD, Pipe, Symbol, Tile
from hexpipes.tileset import TileSet

__all__ = [
    "boards",
    "deals",
    "games",
    "placements",
    "rules",
    "scorings",
    "shapes",
    "starts",
    "tile_sets",
    "tiles",
]

_PIPES: st.SearchStrategy[Pipe] = st.sampled_from(
    [*range(1, 13), WILD, WILD, WILD, WILD, BLANK, BLANK]
)
_SYMBOLS = st.sampled_from(Symbol)


def tiles(symbols: bool | None = None) -> st.SearchStrategy[Tile]:
    """Tiles with numbers up to 12 or special pipes. ``symbols`` is always, never or sometimes."""
    return st.builds(Tile, _PIPES, _PIPES, _PIPES, _symbols(symbols))


@st.composite
def tile_sets(draw: st.DrawFn, min_size: int = 1, symbols: bool | None = None) -> TileSet:
    """Sets with repeats, special pipes and tags, and so few numbers that lines often win."""
    vertical, rising, falling = (
        st.sampled_from(draw(st.lists(_PIPES, min_size=1, max_size=3))) for _ in range(3)
    )
    symbol = _symbols(draw(st.booleans()) if symbols is None else symbols)
    faces = st.tuples(vertical, rising, falling, symbol)
    chosen = draw(st.lists(faces, min_size=min_size, max_size=min_size + 6))
    tagged = draw(st.sets(st.sampled_from(chosen), max_size=2))
    return TileSet(Tile(*face, tag="bonus" if face in tagged else None) for face in chosen)


def shapes(max_cells: int = 19) -> st.SearchStrategy[Shape]:
    """Hexagons, and ragged shapes with holes and separate pieces."""
    hexagons = [shape for shape in map(Shape.hexagon, range(4)) if len(shape) <= max_cells]
    reach = st.integers(-len(hexagons), len(hexagons) - 1)
    ragged = st.lists(st.builds(Cell, reach, reach), min_size=1, max_size=max_cells).map(Shape)
    return ragged | st.sampled_from(hexagons)


def placements(symbols: bool = True) -> st.SearchStrategy[Placement]:
    """The built-in policies and their combinations; with ``symbols``, those that need them too."""
    policies = [Free(), Contiguous(), *([SunMoonContiguous()] if symbols else [])]
    combined = st.lists(st.sampled_from(policies), min_size=1, max_size=2)
    return combined.map(lambda parts: reduce(and_, parts))


def scorings(
    shape: Shape | None = None, symbols: bool = True, table: bool = False
) -> st.SearchStrategy[Scoring]:
    """Sums and multiples of the built-in rules.

    Given a ``shape``, some apply to a part of it. ``table`` admits `BestRay`.
    """
    simple: st.SearchStrategy[Scoring] = st.builds(Pipes, st.integers(0, 10))
    if symbols:
        simple |= st.builds(Rays, st.integers(0, 9), st.integers(0, 9))
    if symbols and table:
        simple |= st.builds(BestRay, st.integers(1, 60))
    part = simple | st.builds(Scoring.__mul__, simple, st.integers(-2, 3))
    if shape is not None:
        part |= st.builds(Scoring.on, part, st.lists(st.sampled_from(shape.cells), min_size=1))
    return st.lists(part, min_size=1, max_size=3).map(lambda parts: reduce(add, parts))


@st.composite
def starts(draw: st.DrawFn, shape: Shape, tiles: TileSet) -> Board:
    """Boards with a few printed tiles, which are like the set's or all wild, and an empty cell."""
    joker = Tile(WILD, WILD, WILD, tiles[0].symbol)
    printed = draw(
        st.dictionaries(
            st.sampled_from(shape.cells),
            st.sampled_from([*tiles, joker]),
            max_size=min(4, len(shape) - 1),
        )
    )
    return Board(shape, map(printed.get, shape))


def deals() -> st.SearchStrategy[Deal]:
    """The fair shuffle, and uneven deals in which some tiles cannot come next."""
    return st.just(Deal()) | st.builds(Uneven, st.integers(10, 9999))


@st.composite
def rules(draw: st.DrawFn, max_cells: int = 19, table: bool = False) -> Rules:
    """Playable variants. With ``table``, some need two or more players."""
    shape, symbols = draw(shapes(max_cells)), draw(st.booleans())
    tiles = draw(tile_sets(len(shape), symbols))
    return Rules(
        shape,
        tiles,
        draw(placements(symbols)),
        draw(scorings(shape, symbols, table)),
        draw(st.none() | starts(shape, tiles)),
        draw(deals()),
    )


@st.composite
def boards(draw: st.DrawFn, rules: Rules = STANDARD, full: bool | None = None) -> Board:
    """Boards of the rules' shape and tiles: full, unfinished, or by default either."""
    size = rules.turns
    contents: list[Tile | None] = [*draw(st.permutations(rules.tiles))[:size]]
    if not (draw(st.booleans()) if full is None else full):
        for index in draw(st.sets(st.integers(0, size - 1), min_size=1)):
            contents[index] = None
    drawn = dict(zip(rules.first_board.empty_cells, contents, strict=True))
    return rules.check(Board(rules.shape, map(drawn.get, rules.shape)))


@st.composite
def games(
    draw: st.DrawFn, rules: Rules = STANDARD, players: int | None = None, over: bool | None = None
) -> Game:
    """Dealt games at any point of play; ``over`` says whether they must be finished or not."""
    if players is None:
        fewest = max((rule.min_players for rule in rules.table_rules), default=1)
        players = draw(st.integers(fewest, fewest + 2))
    game = Game.new(rules, players, seed=draw(st.integers(0, 2**32)))
    length = players * rules.turns
    for _ in range(length if over else draw(st.integers(0, length - (over is False)))):
        player = draw(st.sampled_from(game.waiting))
        game = game.place(draw(st.sampled_from(game.legal_cells(player))), player)
    return game


def _symbols(symbols: bool | None) -> st.SearchStrategy[Symbol | None]:
    return _SYMBOLS if symbols else st.none() if symbols is False else st.none() | _SYMBOLS
