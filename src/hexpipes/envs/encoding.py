"""A player's view of Take It Easy! as numbers."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from hexpipes.board import Board
from hexpipes.envs.common import Mask, Vector
from hexpipes.errors import RulesError
from hexpipes.rules import Rules
from hexpipes.tiles import Tile, face_of
from hexpipes.view import View


class Encoder:
    """Gives each tile a flag for every pipe on every axis, and every symbol and tag, of the set."""

    def __init__(self, rules: Rules) -> None:
        copies = Counter(rules.tiles)
        self.kinds = kinds = [*dict.fromkeys([*copies, *rules.first_board.tiles])]
        #: Each kind of tile's row of `flags`. The set's own come first, as in `copies`.
        self.rows = {face_of(tile): row for row, tile in enumerate(kinds)}
        self.copies = np.array([*copies.values()], np.float32)
        columns = []
        for trait in zip(*map(_traits, kinds), strict=True):
            values = [value for value in dict.fromkeys(trait) if value is not None]
            # One more row, of zeros, stands for no tile.
            columns += [[own == value for own in trait] + [False] for value in values]
        self.flags = np.array(columns, np.float32).T

    def row_of(self, tile: Tile) -> int:
        """The tile's row, if it is one that the observation can show."""
        if face_of(tile) not in self.rows:
            raise RulesError(f"{tile} has a symbol, and the environment's tiles have none")
        return self.rows[face_of(tile)]

    def observation(self, view: View, rivals: Iterable[Board] = ()) -> Vector:
        """The board, the tile, the previous tile, the rivals' boards, and the tiles left."""
        tiles = [*view.board.contents, view.tile, view.previous]
        tiles += [tile for board in rivals for tile in board.contents]
        rows = [-1 if tile is None else self.row_of(tile) for tile in tiles]
        left = np.zeros_like(self.copies)
        for tile in view.remaining:
            left[self.rows[face_of(tile)]] += 1
        return np.concatenate([self.flags[rows].ravel(), left / self.copies])


def mask_of(view: View) -> Mask:
    """1 for each legal cell."""
    shape = view.rules.shape
    mask = np.zeros(len(shape), np.int8)
    mask[[shape.index(cell) for cell in view.legal_cells]] = 1
    return mask


def _traits(tile: Tile) -> tuple[object, ...]:
    return *tile.pipes, tile.symbol, tile.tag
