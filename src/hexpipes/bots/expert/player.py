"""The expert: from a player's view to the search, and back."""

import os
from functools import cache
from typing import Any

import numpy as np
from attrs import field, frozen

from hexpipes._common.checks import whole_number
from hexpipes._common.wording import quoted
from hexpipes.bots.base import Bot, choices
from hexpipes.bots.expert.hints import Hints
from hexpipes.bots.expert.lookahead import mean_of_best, move_values
from hexpipes.bots.expert.network import NumpyNetwork
from hexpipes.bots.expert.positions import (
    CELLS,
    TILES,
    Integers,
    Positions,
    empty_boards,
    position_of,
    tile_index,
)
from hexpipes.bots.expert.search import MAX_DEPTH, best_move, cell_values
from hexpipes.bots.expert.weights import SHIPPED, read_weights
from hexpipes.deal import is_shuffle
from hexpipes.errors import RulesError, UnsupportedRuleError
from hexpipes.geometry import Cell
from hexpipes.rules import STANDARD, Rules
from hexpipes.view import View

_STANDARD_PIPES = {tile.pipes for tile in STANDARD.tiles}


def _depth(value: int) -> int:
    return whole_number(value, "the depth", 0, MAX_DEPTH)


def _path(value: str | os.PathLike[str] | None) -> str | None:
    if not isinstance(value, str | os.PathLike | None):
        raise RulesError(f"the weights must be the name of a file, not {quoted(value)}")
    return None if value is None else os.path.abspath(value)


@frozen
class Expert(Bot):
    """A neural network with search, for the standard board, pipes and scoring.

    It is deterministic. Under a placement policy it picks the best legal cell, by values that
    assume free placement from then on.
    """

    #: How many placements it looks ahead, from 0 to 4. Each step takes several times as long.
    depth: int = field(default=3, converter=_depth)
    #: A file from the training script, to use in place of the shipped weights.
    weights: str | None = field(default=None, converter=_path, kw_only=True)
    _network: NumpyNetwork = field(init=False, eq=False, repr=False)

    @_network.default
    def _load(self) -> NumpyNetwork:
        return _shipped() if self.weights is None else NumpyNetwork(read_weights(self.weights))

    def choose(self, view: View) -> Cell:
        """The legal cell with the highest hint."""
        cells = choices(view)
        position, _, tile, indexes = _encoded(view, cells)
        return cells[best_move(self._network, position, tile, indexes, self.depth)]

    def hints(self, view: View) -> Hints:
        """For each legal cell, the final total to expect if the tile goes there."""
        cells = choices(view)
        position, points, tile, indexes = _encoded(view, cells)
        totals = points + cell_values(self._network, position, tile, indexes, self.depth)
        return Hints(view, tuple(zip(cells, totals.tolist(), strict=True)))

    def expected_at_start(self) -> float:
        openings = move_values(self._network, empty_boards(1), np.ones((1, CELLS, TILES), bool))
        return float(mean_of_best(openings)[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.depth, self.weights)


def _rebuilt(depth: int, weights: str | None) -> Expert:
    return Expert(depth, weights=weights)


@cache
def _shipped() -> NumpyNetwork:
    return NumpyNetwork(read_weights(SHIPPED))


def _encoded(view: View, cells: tuple[Cell, ...]) -> tuple[Positions, int, int, Integers]:
    """The position, its points so far, the tile and the cells."""
    check_supported(view.rules)
    assert view.tile is not None, "a view with legal cells has a tile"
    indexes = np.array([*map(STANDARD.shape.index, cells)])
    return *position_of(view.board), tile_index(view.tile), indexes


def check_supported(rules: Rules) -> None:
    """Raise unless the expert can play under these rules."""
    if rules.shape != STANDARD.shape:
        problem = "the standard board, not this shape"
    elif len(rules.tiles) != TILES or {tile.pipes for tile in rules.tiles} != _STANDARD_PIPES:
        problem = "the 27 standard tiles, not this set"
    elif rules.start or not is_shuffle(rules.deal):
        problem = "the empty board and a fair shuffle"
    elif rules.scoring != STANDARD.scoring:
        problem = f"the standard scoring, not {quoted(rules.scoring, 80)}"
    else:
        return
    raise UnsupportedRuleError(
        f"the expert knows only {problem}; hexpipes.bots.Heuristic plays any variant"
    )
