"""A variant of the game, as one value."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Final

from attrs import field, frozen

from hexpipes._common.checks import at_most, instance
from hexpipes._common.wording import counted, quoted
from hexpipes.board import Board, assuming_order
from hexpipes.errors import RulesError
from hexpipes.geometry import Shape
from hexpipes.placement import Free, Placement
from hexpipes.scoring import Award, BoardRule, LineRule, Pipes, Scoring, TableRule
from hexpipes.scoring.kinds import Adjusted, board_awards, kind_of
from hexpipes.scoring.lines import LineScorer
from hexpipes.tiles import Tile, symbol_of
from hexpipes.tileset import STANDARD_TILES, TileSet, take_tiles

MAX_PARTS = 1_000

Scorer = Callable[[Board], Iterable[Award]]


def _tile_set(tiles: Iterable[Tile]) -> TileSet:
    return tiles if isinstance(tiles, TileSet) else TileSet(tiles)


@frozen(repr=False)
class Rules:
    """A shape, a tile set, a placement policy and a scoring rule; by default the standard ones."""

    shape: Shape = field(default=Shape.hexagon(2))
    tiles: TileSet = field(default=STANDARD_TILES, converter=_tile_set)
    placement: Placement = field(default=Free())
    scoring: Scoring = field(default=Pipes())
    # The parts of the scoring, by kind.
    line_rules: tuple[LineRule, ...] = field(init=False, eq=False)
    board_rules: tuple[BoardRule, ...] = field(init=False, eq=False)
    table_rules: tuple[TableRule, ...] = field(init=False, eq=False)
    # The line and board rules in their order, made ready for this shape.
    _scorers: tuple[Scorer, ...] = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        instance(self.shape, Shape, "the shape")
        at_most(MAX_PARTS, instance(self.placement, Placement, "the placement").parts, "policies")
        parts = at_most(MAX_PARTS, instance(self.scoring, Scoring, "the scoring").parts, "rules")
        if len(self.tiles) < len(self.shape):
            raise RulesError(
                f"{counted(len(self.tiles), 'tile')} cannot fill {len(self.shape):,} cells; "
                "give the rules a larger tile set or a smaller shape"
            )
        self._sort_by_kind(parts)

    def _sort_by_kind(self, parts: Iterable[Any]) -> None:
        by_kind: dict[type, list[Scoring]] = {LineRule: [], BoardRule: [], TableRule: []}
        scorers: list[Scorer] = []
        for part in parts:
            if isinstance(part, Adjusted):
                part.region(self.shape)  # raises unless it fits
            by_kind[kind := kind_of(part)].append(part)
            if kind is LineRule:
                scorers.append(LineScorer(part, self.shape))
            elif kind is BoardRule:
                scorers.append(partial(board_awards, part))
        object.__setattr__(self, "line_rules", tuple(by_kind[LineRule]))
        object.__setattr__(self, "board_rules", tuple(by_kind[BoardRule]))
        object.__setattr__(self, "table_rules", tuple(by_kind[TableRule]))
        object.__setattr__(self, "_scorers", tuple(scorers))

    @property
    def needs_symbols(self) -> bool:
        """Whether the placement or the scoring needs every tile to be a sun or a moon."""
        return self.placement.needs_symbols or self.scoring.needs_symbols

    def check(self, board: Board) -> Board:
        """The board with the set's symbols and tags, if it could arise from these pieces."""
        if not isinstance(board, Board):
            raise RulesError(f"this needs a Board, not {quoted(board)}; Board.parse reads text")
        if board.shape is not self.shape and board.shape != self.shape:
            raise RulesError(
                f"the board's shape is {quoted(board.shape)} and the rules' is "
                f"{quoted(self.shape)}; pass the rules that the board was played under"
            )
        given = board.tiles
        own = take_tiles(self.tiles, given, lambda n: self.shape.name(board.filled_cells[n]))
        if own is given:
            return board
        tiles = iter(own)
        checked = Board(self.shape, [tile and next(tiles) for tile in board.contents])
        return assuming_order(checked) if board.order_was_assumed else checked

    def __repr__(self) -> str:
        names = "shape", "tiles", "placement", "scoring"
        changed = [name for name in names if getattr(self, name) != getattr(STANDARD, name)]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    def __reduce__(self) -> tuple[object, ...]:
        return Rules, (self.shape, self.tiles, self.placement, self.scoring)


def own_awards(board: Board, rules: Rules) -> list[Award]:
    """The awards that do not depend on other players, for a board known to fit the rules."""
    awards: list[Award] = []
    for scorer in rules._scorers:
        awards += scorer(board)
    return awards


def check_players(rules: Rules, count: int) -> None:
    """Raise unless the rules can be played by that many."""
    for rule in rules.table_rules:
        if count < rule.min_players:
            raise RulesError(
                f"{rule!r} compares the boards of at least {rule.min_players} players, and "
                f"this table has {count}; add players or leave the rule out"
            )


def check_symbols(rules: Rules, tiles: Iterable[Tile]) -> None:
    """Raise if the rules need symbols and one of the tiles has none."""
    if rules.needs_symbols:
        for tile in tiles:
            symbol_of(tile)


#: The game as printed: 19 cells, 27 tiles, free placement and pipes alone.
STANDARD: Final = Rules()
