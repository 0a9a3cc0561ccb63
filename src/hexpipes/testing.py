"""Hypothesis strategies for testing rules and games of your own.

They need the extra ``hypothesis``. Most tests start from `boards` or `games`:

>>> from hypothesis import given, settings
>>> from hexpipes import testing
>>> doubled = hp.Rules(scoring=2 * hp.Pipes())
>>> @settings(max_examples=5, deadline=None)
... @given(testing.boards(doubled))
... def test_totals_are_even(board):
...     assert hp.score(board, doubled).total % 2 == 0
>>> test_totals_are_even()
"""

from hexpipes._common.extras import require

require("hypothesis", "hypothesis")

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from operator import add, and_, pos
from random import Random

from attrs import evolve
from hypothesis import note
from hypothesis import strategies as st

from hexpipes._common.dealing import player_names, shuffled
from hexpipes._common.rule import ByIdentity
from hexpipes.board import Board
from hexpipes.deal import Deal, Uneven, is_shuffle
from hexpipes.game import Game, all_draws
from hexpipes.geometry import Cell, Shape
from hexpipes.placement import Contiguous, Free, Placement, SunMoonContiguous, legal_cells
from hexpipes.rules import STANDARD, Rules, own_awards, without_table_rules
from hexpipes.scoring import BestRay, Pipes, Rays, Scoring
from hexpipes.scoring.award import Points
from hexpipes.scoring.kinds import table_awards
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
# How many swaps hill climbing tries, for each pair of a cell and a tile.
_EFFORTS = 0, 0.05, 0.2, 0.5, 1, 2.5
# How many tiles a board has for each gap, as a share of its cells.
_FULLNESS = 0.05, 0.25, 1, 6, 6
# On a large board it stops sooner, after about a tenth of a second.
_MOST_CELLS_SCORED = 150_000


def tiles(symbols: bool | None = None) -> st.SearchStrategy[Tile]:
    """Generate tiles whose pipes are numbers up to 12, wild or blank.

    Args:
        symbols: Whether each has a sun or a moon. By default some do.
    """
    return st.builds(Tile, _PIPES, _PIPES, _PIPES, _symbols(symbols))


@st.composite
def tile_sets(draw: st.DrawFn, min_size: int = 1, symbols: bool | None = None) -> TileSet:
    """Generate sets with repeats, special pipes and tags, and so few numbers that lines often win.

    Args:
        min_size: The fewest tiles. A set has at most 6 more.
        symbols: Whether the tiles have suns and moons. By default, in some sets all of them do.
    """
    vertical, rising, falling = (
        st.sampled_from(draw(st.lists(_PIPES, min_size=1, max_size=3))) for _ in range(3)
    )
    symbol = _symbols(draw(st.booleans()) if symbols is None else symbols)
    faces = st.tuples(vertical, rising, falling, symbol)
    chosen = draw(st.lists(faces, min_size=min_size, max_size=min_size + 6))
    tagged = draw(st.sets(st.sampled_from(chosen), max_size=2))
    return TileSet(Tile(*face, tag="bonus" if face in tagged else None) for face in chosen)


def shapes(max_cells: int = 19) -> st.SearchStrategy[Shape]:
    """Generate hexagons, and ragged shapes with holes and separate pieces, up to ``max_cells``."""
    hexagons = [shape for shape in map(Shape.hexagon, range(4)) if len(shape) <= max_cells]
    reach = st.integers(-len(hexagons), len(hexagons) - 1)
    ragged = st.lists(st.builds(Cell, reach, reach), min_size=1, max_size=max_cells).map(Shape)
    return ragged | st.sampled_from(hexagons)


def placements(symbols: bool = True) -> st.SearchStrategy[Placement]:
    """Generate the built-in placement policies and their combinations.

    Args:
        symbols: Whether to include those that need suns and moons.
    """
    policies = [Free(), Contiguous(), *([SunMoonContiguous()] if symbols else [])]
    combined = st.lists(st.sampled_from(policies), min_size=1, max_size=2)
    return combined.map(lambda parts: reduce(and_, parts))


def scorings(
    shape: Shape | None = None, symbols: bool = True, table: bool = False
) -> st.SearchStrategy[Scoring]:
    """Generate sums and multiples of the built-in scoring rules.

    Args:
        shape: If given, some rules apply only to a part of it.
        symbols: Whether to include the rules that need suns and moons.
        table: Whether to include `~hexpipes.BestRay`, which needs ``symbols`` too.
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
    """Generate boards for ``Rules(start=...)``, with up to four printed tiles and an empty cell.

    Args:
        shape: The boards' shape.
        tiles: The set. Each printed tile is like one of these, or all wild.
    """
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
    """Generate the fair shuffle, and uneven deals in which some tiles cannot come next."""
    return st.just(Deal()) | st.builds(Uneven, st.integers(10, 9999))


@st.composite
def rules(draw: st.DrawFn, max_cells: int = 19, table: bool = False) -> Rules:
    """Generate playable variants, in which every part may differ from the standard game's.

    Args:
        max_cells: The most cells in a shape.
        table: Whether some may compare boards, and so need two or more players.
    """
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
    """Generate boards of a variant, from random to excellent.

    Many are improved by hill climbing on the rules' own score, or on one part of it. The climb can
    miss an award that few arrangements win, so add such a board with Hypothesis's ``@example``.
    Boards shrink towards few tiles, in the order of the set.

    Args:
        rules: The variant whose shape, tiles and scoring to use.
        full: Whether every cell has a tile. By default some boards are full.
    """
    board = _filled(rules, draw(_arrangements(rules, rules.tiles)))
    if full:
        return rules.check(board)
    # A few gaps break most lines, so most boards lack few tiles. Each gap shrinks on its own.
    cells = rules.first_board.empty_cells
    tiles_to_a_gap = max(1, int(len(cells) * draw(st.sampled_from(_FULLNESS))))
    gaps = [cell for cell in cells if draw(st.integers(0, tiles_to_a_gap)) == 0]
    if full is False and not gaps:
        gaps = [draw(st.sampled_from(cells))]
    return rules.check(reduce(Board.remove, gaps, board))


@st.composite
def games(
    draw: st.DrawFn, rules: Rules = STANDARD, players: int | None = None, over: bool | None = None
) -> Game:
    """Generate dealt games at any point of play, from random to excellent.

    Each player aims at a board like those of `boards`, as far as the placement policy allows.

    Args:
        rules: The variant.
        players: How many play. By default, from the fewest that the rules need to two more.
        over: Whether the game is finished. By default some are.
    """
    if players is None:
        fewest = max((rule.min_players for rule in rules.table_rules), default=1)
        players = draw(st.integers(fewest, fewest + 2))
    seed = draw(st.integers(0, 2**32))
    game = Game.new(rules, players, seed)
    # A shuffle can give any tiles in any order, so it may give those that suit the first player.
    may_choose = is_shuffle(rules.deal)
    first = draw(_arrangements(rules, rules.tiles if may_choose else all_draws(game)))
    aims = {"1": _filled(rules, first)}
    if may_choose:
        tiles = shuffled(first[: rules.turns], Random(seed))
        game = Game.new(rules, players, draws=_playable_order(aims["1"], tiles, rules))
    for name in game.players[1:]:
        aims[name] = _filled(rules, draw(_arrangements(rules, all_draws(game))))

    length = players * rules.turns
    most = length - (over is False)
    # Lines are finished late, so many games go as far as they may.
    for _ in range(length if over else min(most, draw(st.integers(0, 2 * most)))):
        player = draw(st.sampled_from(game.waiting))
        view = game.view(player)
        wanted = [cell for cell in view.legal_cells if aims[player][cell] == view.tile]
        game = game.place(wanted[0] if wanted else draw(st.sampled_from(view.legal_cells)), player)
    note(f"Boards: {dict(game.boards)}")
    return game


@st.composite
def _arrangements(draw: st.DrawFn, rules: Rules, tiles: Sequence[Tile]) -> list[Tile]:
    """The tiles in an order whose first ones fill the board."""
    effort, seed = draw(st.sampled_from(_EFFORTS)), draw(st.integers(0, 2**16))
    lines_first = bool(rules.board_rules or rules.table_rules) and draw(st.booleans())
    parts = len(rules.line_rules + rules.board_rules)
    alone = draw(st.none() | st.integers(0, parts - 1)) if parts else None
    same = ByIdentity(id(rules), rules)
    return [*_arranged(same, tuple(tiles), effort, seed, lines_first, alone)]


@lru_cache(maxsize=16)  # shrinking asks for the same climb again and again
def _arranged(
    same: ByIdentity[Rules],
    tiles: tuple[Tile, ...],
    effort: float,
    seed: int,
    lines_first: bool,
    alone: int | None,
) -> tuple[Tile, ...]:
    rules, source = same.value, Random(seed)
    steps = min(effort * rules.turns * len(tiles), _MOST_CELLS_SCORED / len(rules.shape))
    order = list(shuffled(tiles, source) if seed else tiles)
    if lines_first:
        # A board rule may give no sign of how to please it, and most are about winning lines.
        _climb(order, evolve(rules, scoring=Pipes()), int(steps), source)
    polishing_steps = steps / 4 if lines_first else steps
    parts = rules.line_rules + rules.board_rules
    if alone is not None:
        # The total steers clear of a penalty, and of a bonus that costs more than it pays.
        _climb(order, evolve(rules, scoring=parts[alone]), int(steps), source, worth=abs)
    elif parts:
        _climb(order, without_table_rules(rules), int(polishing_steps), source)
    if rules.table_rules:  # they are slow to ask, so they only get the last word
        _climb(order, rules, int(polishing_steps / 10), source)
    return tuple(order)


def _climb(
    order: list[Tile], rules: Rules, steps: int, source: Random, worth: Callable[..., Points] = pos
) -> None:
    """Try so many swaps, and keep those that lose no points. Any rivals keep the first order."""
    seats = max((max(2, rule.min_players) for rule in rules.table_rules), default=1)
    table = dict.fromkeys(player_names(seats), _filled(rules, order))

    def total() -> Points:
        board = _filled(rules, order)
        awards = own_awards(board, rules)
        for rule in rules.table_rules:
            awards += table_awards(rule, table | {"1": board})["1"]
        return sum(worth(award.points) for award in awards)

    # If a rule fails, stop at that very board, so that the test meets the error.
    with suppress(Exception):
        best = total()
        for _ in range(steps):
            a, b = source.randrange(rules.turns), source.randrange(len(order))
            if order[a] is order[b]:
                continue
            order[a], order[b] = order[b], order[a]
            if (new := total()) >= best:
                best = new
            else:
                order[a], order[b] = order[b], order[a]


def _filled(rules: Rules, order: Sequence[Tile]) -> Board:
    tiles = iter(order)
    return Board(rules.shape, [printed or next(tiles) for printed in rules.first_board.contents])


def _playable_order(aim: Board, draws: Sequence[Tile], rules: Rules) -> list[Tile]:
    """The draws, with each put off until the placement policy lets it go where it is wanted."""
    board, left = rules.first_board, list(draws)
    order: list[Tile] = []
    while left:
        previous = order[-1] if order else None
        moves = (
            (cell, tile)
            for tile in left
            for cell in legal_cells(rules.placement, board, tile, previous)
            if aim[cell] == tile
        )
        if (move := next(moves, None)) is None:
            break
        cell, tile = move
        board = board.place(cell, tile)
        order.append(left.pop(left.index(tile)))
    return order + left


def _symbols(symbols: bool | None) -> st.SearchStrategy[Symbol | None]:
    return _SYMBOLS if symbols else st.none() if symbols is False else st.none() | _SYMBOLS
