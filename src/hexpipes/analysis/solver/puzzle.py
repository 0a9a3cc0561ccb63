"""The question that all the solving engines answer.

In the engines, a *cell* is an index into the first board's empty cells, so printed ones have none,
and a *tile* is an index into the puzzle's tiles.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from types import EllipsisType
from typing import NamedTuple

import numpy as np
from attrs import frozen

from hexpipes._common.wording import counted, listed
from hexpipes.analysis.arrays import check_solo, filled
from hexpipes.analysis.line_groups import line_groups
from hexpipes.board import Board
from hexpipes.errors import RulesError
from hexpipes.rules import Rules, without_printed
from hexpipes.scoring.payouts import PayingLine, Payouts
from hexpipes.tiles import Tile

Tiles = Board | Iterable[Tile | str] | str
#: The tile on each cell.
Arrangement = Sequence[int]
#: Every tile, by its *place*: the places begin with the cells, and the rest are off the board.
Permutation = list[int]


class Found(NamedTuple):
    """An arrangement and its total, less the printed points."""

    total: float
    arrangement: Arrangement

    @staticmethod
    def nothing() -> "Found":
        """Worse than any arrangement."""
        return Found(-math.inf, [])


@frozen
class Puzzle:
    """Fill the rules' shape from some tiles, a few of which may have their cells already."""

    rules: Rules
    tiles: tuple[Tile, ...]
    #: From a cell to the tile that stays on it.
    kept: dict[int, int]
    #: The lines that can pay, in groups that share no cell.
    groups: list[Payouts]
    #: What the printed tiles score by themselves. The engines leave it out.
    printed_points: int

    @property
    def lines(self) -> list[PayingLine]:
        """The lines of all the groups."""
        return [line for group in self.groups for line in group.lines]

    def board(self, arrangement: Arrangement) -> Board:
        """The board that an engine's answer stands for."""
        return filled(self.rules, [self.tiles[index] for index in arrangement])

    def movable_places(self) -> list[int]:
        """The places of a `Permutation` that hold no kept tile, in ascending order."""
        return [place for place in range(len(self.tiles)) if place not in self.kept]

    def movable_tiles(self) -> list[int]:
        """The tiles that are not kept, in ascending order."""
        return sorted(set(range(len(self.tiles))) - set(self.kept.values()))

    def kept_board(self) -> Board:
        """The board with only the printed tiles and the kept ones."""
        kept = {cell: self.tiles[tile] for cell, tile in self.kept.items()}
        return filled(self.rules, map(kept.get, range(self.rules.turns)))

    def loose_bound(self) -> int:
        """The total if every line paid the most that it can."""
        return sum(max(0, *line.points.values()) for line in self.lines)

    def any_order(self) -> Permutation:
        """An order with the kept tiles on their cells."""
        places, movable_tiles = range(len(self.tiles)), iter(self.movable_tiles())
        return [self.kept[place] if place in self.kept else next(movable_tiles) for place in places]


def puzzle_of(tiles: Tiles | EllipsisType, rules: Rules, keep: Board | None = None) -> Puzzle:
    """The puzzle for a user's arguments. ``...`` stands for tiles that were left out."""
    if tiles is None:
        raise RulesError(
            "there are no tiles in None, which is the board of a result that has only a total",
            remedy="pass a board or tiles, or leave them out to choose from the whole set",
        )
    check_solo(rules)
    keep = Board(rules.shape) if keep is None else without_printed(rules.check(keep), rules)
    if isinstance(tiles, np.ndarray) and tiles.ndim == 1 and tiles.dtype.kind in "iu":
        raise RulesError(
            "this takes tiles, not their indexes", remedy="pass [rules.tiles[n] for n in row]"
        )
    if tiles is ... or tiles is rules.tiles:
        movable = rules.tiles.without(keep.tiles)
    else:
        if isinstance(tiles, Board):
            tiles = without_printed(rules.check(tiles), rules).tiles
            _check_were_drawn(keep, tiles, rules)
        given = rules.tiles.take(tiles)
        movable = tuple((Counter(given) - Counter(keep.tiles)).elements())
    pool = rules.tiles.take((*keep.tiles, *movable))  # the kept tiles come first
    if len(pool) < rules.turns:
        raise RulesError(
            f"{counted(len(pool), 'tile')} cannot fill {rules.turns} cells",
            remedy="give more, or "
            "finish a board from the rest of the set with keep=board (--keep on the command line)",
        )
    numbers = {cell: number for number, cell in enumerate(rules.first_board.empty_cells)}
    kept = {numbers[cell]: tile for tile, cell in enumerate(keep.filled_cells)}
    groups, printed_points = line_groups(rules, pool)
    return Puzzle(rules, pool, kept, groups, printed_points)


def _check_were_drawn(keep: Board, played: Sequence[Tile], rules: Rules) -> None:
    """A full board's tiles are the whole draw, so a kept tile must be one of them."""
    kept, drawn = (Counter(tile.pipes for tile in tiles) for tiles in (keep.tiles, played))
    undrawn = dict.fromkeys(str(tile) for tile in keep.tiles if tile.pipes in kept - drawn)
    if undrawn and len(played) == rules.turns:
        raise RulesError(
            f"the played board lacks {listed(undrawn)}", remedy="keep only tiles that were drawn"
        )
