"""The built-in actions."""

from typing import ClassVar

from attrs import evolve, field, frozen, validators

from hexpipes.errors import IllegalMoveError, Reason
from hexpipes.placement import forbidden_cell
from hexpipes.tiles import Tile
from hexpipes.turns.action import Action
from hexpipes.turns.view import View


@frozen
class Place(Action):
    """Put a tile in reach on an empty cell, as in ``place 974 C3``. It has no limit.

    Args:
        tile: A `~hexpipes.Tile` in reach, as it lies.
        cell: The name of a cell that the placement policy allows.
    """

    tile: Tile
    cell: str

    def objection(self, view: View) -> IllegalMoveError | None:
        shape, legal = view.board.shape, view.legal_cells[self.tile]
        if there := view.board[self.cell]:
            return IllegalMoveError(f"{self.cell} already holds {there}", Reason.TAKEN_CELL)
        if shape.cell(self.cell) not in legal:
            return forbidden_cell(view.rules.placement, shape, self.tile, self.cell, sorted(legal))
        return None

    def apply(self, view: View) -> View:
        board = view.board.place(self.cell, self.tile)
        return evolve(view.without(self.tile), board=board, previous=self.tile)


@frozen
class Discard(Action):
    """Throw a tile in reach away and end the turn, as in ``discard 974``.

    It is refused if too few tiles would be left to fill the boards, so the standard set allows 8
    discards and covers in all.
    """

    tile: Tile

    def objection(self, view: View) -> None:
        return None

    def apply(self, view: View) -> View:
        return view.without(self.tile)


@frozen
class Rotate(Action):
    """Turn a tile in reach clockwise, as in ``rotate 974 2``. The turn goes on.

    Args:
        tile: A `~hexpipes.Tile` in reach. From then on it is written as it now lies.
        steps: Sixths of a turn, 1 or 2.
    """

    ends_turn: ClassVar[bool] = False

    tile: Tile
    steps: int = field(default=1, validator=validators.in_((1, 2)))

    def objection(self, view: View) -> str | None:
        is_same = self.tile.rotated(self.steps) == self.tile
        return f"turning {self.tile} would change nothing" if is_same else None

    def apply(self, view: View) -> View:
        tiles = list(view.tiles)
        tiles[tiles.index(self.tile)] = self.tile.rotated(self.steps)
        return view.with_tiles(tiles)


@frozen
class Cover(Action):
    """Put a tile in reach over a placed one and end the turn, as in ``cover 974 C3``.

    The placement policy is not asked, but a printed tile cannot be covered.

    Args:
        tile: A `~hexpipes.Tile` in reach, as it lies.
        cell: The name of a cell that the player has filled.
    """

    tile: Tile
    cell: str

    def objection(self, view: View) -> IllegalMoveError | None:
        if view.board[self.cell] is None:
            return IllegalMoveError(f"{self.cell} holds no tile to cover", Reason.EMPTY_CELL)
        if view.rules.first_board[self.cell]:
            problem = f"the tile on {self.cell} is printed on the board"
            return IllegalMoveError(problem, Reason.FORBIDDEN_CELL)
        return None

    def apply(self, view: View) -> View:
        return Place(self.tile, self.cell).apply(view.with_board(view.board.remove(self.cell)))
