"""A variant of the game, as one value."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from attrs import field, frozen

from hexpipes._common.checks import at_most, instance
from hexpipes._common.wording import counted, quoted
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.geometry import Shape
from hexpipes.placement import Free, Placement
from hexpipes.scoring import Award, BoardRule, LineRule, Pipes, Scoring, TableRule
from hexpipes.scoring.award import checked_awards
from hexpipes.scoring.kinds import of_no_kind
from hexpipes.scoring.lines import LineScorer
from hexpipes.tiles import Tile
from hexpipes.tileset import STANDARD_TILES, TileSet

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
    # The parts of the scoring that need one board, made ready for this shape, and the others.
    _scorers: tuple[Scorer, ...] = field(init=False, eq=False)
    line_rules: tuple[LineRule, ...] = field(init=False, eq=False)
    board_rules: tuple[BoardRule, ...] = field(init=False, eq=False)
    table_rules: tuple[TableRule, ...] = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        instance(self.shape, Shape, "the shape")
        at_most(MAX_PARTS, instance(self.placement, Placement, "the placement").parts, "policies")
        parts = at_most(MAX_PARTS, instance(self.scoring, Scoring, "the scoring").parts, "rules")
        if len(self.tiles) < len(self.shape):
            raise RulesError(
                f"{counted(len(self.tiles), 'tile')} cannot fill {len(self.shape):,} cells; "
                "give the rules a larger tile set or a smaller shape"
            )
        for part in parts:
            part._check_fits(self.shape)
        scorers = [_scorer(part, self.shape) for part in parts if not isinstance(part, TableRule)]
        table_rules = [part for part in parts if isinstance(part, TableRule)]
        object.__setattr__(self, "_scorers", tuple(scorers))
        object.__setattr__(self, "table_rules", tuple(table_rules))
        object.__setattr__(self, "line_rules", tuple(p for p in parts if isinstance(p, LineRule)))
        object.__setattr__(self, "board_rules", tuple(p for p in parts if isinstance(p, BoardRule)))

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
        if self.tiles._surely_holds([tile.face for tile in board.contents if tile is not None]):
            return board
        cells = board.filled_cells
        tiles = iter(self.tiles._take(board.tiles, lambda place: self.shape.name(cells[place])))
        return Board(self.shape, [tile and next(tiles) for tile in board.contents])

    def __repr__(self) -> str:
        names = "shape", "tiles", "placement", "scoring"
        changed = [name for name in names if getattr(self, name) != getattr(STANDARD, name)]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    def __reduce__(self) -> tuple[object, ...]:
        return Rules, (self.shape, self.tiles, self.placement, self.scoring)

    def _check_players(self, count: int) -> None:
        for rule in self.table_rules:
            if count < rule.min_players:
                raise RulesError(
                    f"{rule!r} compares the boards of at least {rule.min_players} players, and "
                    f"this table has {count}; add players or leave the rule out"
                )


def _scorer(rule: Scoring, shape: Shape) -> Scorer:
    if isinstance(rule, LineRule):
        return LineScorer(rule, shape)
    if isinstance(rule, BoardRule):
        return partial(_board_awards, rule)
    raise of_no_kind(rule)


def _board_awards(rule: BoardRule, board: Board) -> tuple[Award, ...]:
    return checked_awards(rule.awards(board), board.shape, rule)


#: The game as printed: 19 cells, 27 tiles, free placement and pipes alone.
STANDARD: Final = Rules()
