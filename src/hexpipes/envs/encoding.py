"""A player's view of Take It Easy! as numbers."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from hexpipes.envs.common import Mask, Vector
from hexpipes.errors import RulesError
from hexpipes.rules import Rules
from hexpipes.tiles import Tile, face_of
from hexpipes.view import View

#: In place of a kind of tile. It finds the last row of `Encoder.flags`, which is all zeros.
NO_TILE = -1


class Encoder:
    """A one-hot encoding of each of a tile's traits: its three pipes, its symbol and its tag."""

    def __init__(self, rules: Rules) -> None:
        copies = Counter(rules.tiles)
        #: The distinct tiles: those of the set, then printed ones. A *kind* is an index into this.
        self.kinds = [*dict.fromkeys([*copies, *rules.first_board.tiles])]
        #: [kind]: how many such tiles the set holds. Tiles that are only printed are left out.
        self.copies = np.array([*copies.values()], np.float32)
        #: [kind, flag]: 1 for each value of a trait that the tile has.
        self.flags = _one_hot(self.kinds)
        self._kind_of_face = {face_of(tile): kind for kind, tile in enumerate(self.kinds)}

    def kinds_of(self, tiles: Iterable[Tile | None]) -> list[int]:
        """The kind of each tile, or `NO_TILE`."""
        kinds = []
        for tile in tiles:
            kind = NO_TILE if tile is None else self._kind_of_face.get(face_of(tile))
            if kind is None:
                raise RulesError(f"{tile} has a symbol, and the environment's tiles have none")
            kinds.append(kind)
        return kinds

    def encoded(self, tiles: Iterable[Tile | None]) -> Vector:
        """The flags of one tile after another."""
        flags: Vector = self.flags[self.kinds_of(tiles)].ravel()
        return flags

    def observation(self, view: View, rivals: Iterable[Vector] = ()) -> Vector:
        """The board, the tile, the previous tile, the rivals' boards, and the tiles left."""
        own = self.encoded([*view.board.contents, view.tile, view.previous])
        left = np.bincount(self.kinds_of(view.remaining), minlength=len(self.copies))
        return np.concatenate([own, *rivals, left.astype(np.float32) / self.copies])


def mask_of(view: View) -> Mask:
    """1 for each legal cell."""
    shape = view.rules.shape
    mask = np.zeros(len(shape), np.int8)
    mask[[shape.index(cell) for cell in view.legal_cells]] = 1
    return mask


def _one_hot(tiles: Sequence[Tile]) -> Vector:
    """A row for each tile and one for no tile, and a column for each value of each trait."""
    traits = [(*tile.pipes, tile.symbol, tile.tag) for tile in tiles]
    columns = []
    for trait_by_tile in zip(*traits, strict=True):
        for value in dict.fromkeys(trait_by_tile):
            if value is not None:
                has_value = [own == value for own in trait_by_tile]
                columns.append([*has_value, False])
    return np.array(columns, np.float32).T
