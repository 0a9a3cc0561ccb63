"""The question that all the solving engines answer."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from attrs import frozen

from hexpipes._common.wording import counted
from hexpipes.analysis.arrays import check_solo, filled
from hexpipes.analysis.families import Family, families_of
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.rules import Rules, without_printed
from hexpipes.tiles import Tile

Tiles = Board | Iterable[Tile | str] | str | None
#: For each cell that has no printed tile, an index into a puzzle's tiles.
Arrangement = Sequence[int]


@frozen
class Puzzle:
    """Fill the rules' shape from some tiles, a few of which may have their cells already."""

    rules: Rules
    tiles: tuple[Tile, ...]
    #: From a cell's index to the index of the tile that stays on it.
    kept: dict[int, int]
    families: list[Family]
    #: What the printed tiles score by themselves. The engines leave it out.
    printed_points: int

    def board(self, arrangement: Arrangement) -> Board:
        """The board that an engine's answer stands for."""
        return filled(self.rules, [self.tiles[index] for index in arrangement])

    def any_order(self) -> list[int]:
        """Every tile: first one for each cell, and then those left over."""
        loose = iter(sorted(set(range(len(self.tiles))) - set(self.kept.values())))
        return [self.kept[n] if n in self.kept else next(loose) for n in range(len(self.tiles))]


def puzzle_of(tiles: Tiles, rules: Rules, keep: Board | None = None) -> Puzzle:
    """The puzzle for a user's arguments."""
    check_solo(rules)
    keep = Board(rules.shape) if keep is None else without_printed(rules.check(keep), rules)
    if isinstance(tiles, np.ndarray) and tiles.ndim == 1 and tiles.dtype.kind in "iu":
        raise RulesError("this takes tiles, not their indexes; pass [rules.tiles[n] for n in row]")
    if tiles is None:
        loose = rules.tiles.without(keep.tiles)
    else:
        if isinstance(tiles, Board):
            tiles = without_printed(rules.check(tiles), rules).tiles
        given = rules.tiles.take(tiles)
        loose = tuple((Counter(given) - Counter(keep.tiles)).elements())
    pool = rules.tiles.take((*keep.tiles, *loose))
    if len(pool) < rules.turns:
        raise RulesError(
            f"{counted(len(pool), 'tile')} cannot fill {rules.turns} cells; give more, or "
            "finish a board from the rest of the set with keep=board (--keep on the command line)"
        )
    places = {cell: place for place, cell in enumerate(rules.first_board.empty_cells)}
    kept = {places[cell]: index for index, cell in enumerate(keep.filled_cells)}
    return Puzzle(rules, pool, kept, *families_of(rules, pool))
