"""What one player knows, which is also all that an action may change."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from hexpipes._common.checks import instance
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes.board import Board
from hexpipes.geometry import Cell
from hexpipes.placement import legal_cells
from hexpipes.results import score_table
from hexpipes.rules import Rules, without_table_rules
from hexpipes.tiles import Tile
from hexpipes.turns.pictures import seat_picture, uses_text

if TYPE_CHECKING:
    from hexpipes.turns.action import Action


@frozen(repr=False)
class View(Drawable):
    """What one player knows, which is neither the other hands nor the order of the draws.

    `Game.view` returns one. ``print(view)`` draws the board, the tiles and the uses left.

    Attributes:
        player: Whose view it is.
        rules: The variant being played.
        board: This player's board.
        tiles: The tiles in reach, which are the hand or the market.
        unseen: The tiles that may still come into reach, sorted by their text.
        previous: The tile that this player placed last.
        uses: By class of action, how many more times this player may take it.
        others: The other players' boards, by name.
        sharers: The other players who choose among the same tiles.
        to_move: Who acts next, or ``None`` once the game is over.
        legal_cells: For each tile in reach, the empty cells on which the policy allows it.
    """

    player: str
    rules: Rules
    board: Board
    tiles: tuple[Tile, ...]
    unseen: tuple[Tile, ...]
    previous: Tile | None
    uses: Mapping[type["Action"], int] = field(hash=False)
    others: Mapping[str, Board] = field(hash=False)
    sharers: tuple[str, ...]
    to_move: str | None
    _kinds: tuple[type["Action"], ...]

    @cached_property
    def legal_cells(self) -> Mapping[Tile, frozenset[Cell]]:
        """For each tile in reach, the empty cells on which the placement policy allows it."""
        policy, board = self.rules.placement, self.board
        tiles = () if board.is_full else self.tiles
        return {tile: frozenset(legal_cells(policy, board, tile, self.previous)) for tile in tiles}

    @property
    def spare(self) -> int:
        """How many more tiles there are than empty cells that they must fill."""
        boards = [self.board, *(self.others[name] for name in self.sharers)]
        return len(self.tiles) + len(self.unseen) - sum(len(b.empty_cells) for b in boards)

    def legal_actions(self) -> tuple["Action", ...]:
        """Return what this player may do now, which is nothing unless they are to move."""
        if self.to_move != self.player:
            return ()
        return tuple(action for kind in self._kinds for action in kind.legal(self))

    def with_board(self, board: Board) -> "View":
        """Return the view with another board, for `Action.apply`."""
        return evolve(self, board=instance(board, Board, "the board"))

    def with_tiles(self, tiles: Iterable[Tile]) -> "View":
        """Return the view with other tiles in reach, for `Action.apply`.

        This takes none from `unseen`. To draw new tiles, leave fewer in reach.
        """
        return evolve(self, tiles=tuple(instance(tile, Tile, "each tile") for tile in tiles))

    def without(self, tile: Tile) -> "View":
        """Return the view with one copy of a tile gone from reach, for `Action.apply`."""
        place = self.tiles.index(tile)
        return evolve(self, tiles=self.tiles[:place] + self.tiles[place + 1 :])

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return a picture of the board, the tiles in reach and the uses left, without bonuses."""
        rules = without_table_rules(self.rules)
        score = score_table({self.player: self.board}, rules, check=False)[self.player]
        picture = seat_picture(self.player, score, self.uses, self.tiles)
        return picture.to_svg(f"Board {self.board}", theme)

    def __str__(self) -> str:
        tiles = f"In reach: {' '.join(map(str, self.tiles))}"
        return "\n".join(filter(None, [self.board.to_text(), tiles, uses_text(self.uses)]))

    def __repr__(self) -> str:
        return f"<View of {self.player!r}: {self.board}, with {' '.join(map(str, self.tiles))}>"
