"""Many solo games held in arrays, for line rules and free placement.

The first axis of every array that changes is the game. A tile is held as its *kind*, which is its
row in the `Encoder`, and a cell as its index in the shape.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexpipes.envs.common import Vector
from hexpipes.envs.encoding import NO_TILE, Encoder
from hexpipes.geometry import Axis
from hexpipes.rules import Rules
from hexpipes.scoring.payout_arrays import PADDING, payout_arrays
from hexpipes.scoring.payouts import WILD_KEY, payouts

Array = NDArray[Any]

# The columns that follow the cells in `GameArrays._shown`.
_TO_PLACE, _PREVIOUS = -2, -1
# In place of a line's key, once two of its tiles disagree.
_BROKEN = -2


class GameArrays:
    """Many solo games as arrays. Each method takes the numbers of the games to act on."""

    def __init__(self, rules: Rules, encoder: Encoder, count: int) -> None:
        self._encoder, self._turns = encoder, rules.turns
        self._lines = _LineProgress(rules, count)
        #: What the printed tiles score by themselves.
        self.printed_points = self._lines.printed_points
        self._first_shown = np.array(encoder.kinds_of([*rules.first_board.contents, None, None]))
        # [game, column]: the tile on each cell, the tile to place and the previous one.
        self._shown = np.tile(self._first_shown, (count, 1))
        # [game, column, flag]: room for their flags, which is slow to ask for at every step.
        self._flags = encoder.flags[self._shown]
        # [game, turn]: the tile that is drawn. A last column, of no tile, follows the last move.
        self._draws = np.full((count, rules.turns + 1), NO_TILE)
        # [game, kind]: how many such tiles have yet to be drawn.
        self._left = np.zeros((count, len(encoder.copies)), np.float32)
        # [game]: how many tiles are placed.
        self._placed = np.zeros(count, int)

    def restart(self, games: Array, draws: Sequence[Sequence[int]]) -> None:
        """Begin the games again, each with its row of draws."""
        self._draws[games, :-1] = draws
        self._shown[games] = self._first_shown
        self._left[games] = self._encoder.copies
        self._placed[games] = 0
        self._lines.restart(games)
        self._draw(games)

    def place(self, games: Array, cells: Array) -> Array:
        """Put each game's tile on its cell, which is empty. Gives the points that this wins."""
        kinds = self._shown[games, _TO_PLACE]
        self._shown[games, cells] = kinds
        self._shown[games, _PREVIOUS] = kinds
        self._placed[games] += 1
        self._draw(games)
        return self._lines.place(games, cells, kinds)

    @property
    def boards(self) -> Array:
        """[game, cell]: the kind of the tile there, or ``NO_TILE``."""
        return self._shown[:, :_TO_PLACE]

    @property
    def is_over(self) -> Array:
        """[game]: whether its board is full."""
        is_over: Array = self._placed == self._turns
        return is_over

    def observations(self) -> Vector:
        """[game, feature]: what `Encoder.observation` gives for each game."""
        # "wrap" lets `NO_TILE` find the last row, and spares NumPy a copy of its own.
        self._encoder.flags.take(self._shown, axis=0, out=self._flags, mode="wrap")
        flags = self._flags.reshape(len(self._shown), -1)
        return np.concatenate([flags, self._left / self._encoder.copies], axis=1)

    def _draw(self, games: Array) -> None:
        kinds = self._draws[games, self._placed[games]]
        self._shown[games, _TO_PLACE] = kinds
        self._left[games, kinds] -= kinds != NO_TILE


class _LineProgress:
    """Incremental scoring: each line keeps the key that its tiles share, and counts its gaps."""

    def __init__(self, rules: Rules, count: int) -> None:
        start = rules.first_board
        groups = [
            payouts(rule, axis, start, rules.tiles) for rule in rules.line_rules for axis in Axis
        ]
        self.printed_points = sum(group.printed_points for group in groups)
        arrays = payout_arrays(groups, rules.turns, np.float64)
        first_of_kind = [rules.tiles.index(tile) for tile in dict.fromkeys(rules.tiles)]

        # One more line, which never pays, lets every cell have the same number of lines.
        dummy_line = len(arrays.groups)
        # [line, kind]: the tile's key on that line.
        self._keys = np.zeros((dummy_line + 1, len(first_of_kind)), int)
        self._keys[:dummy_line] = arrays.keys[:, first_of_kind][arrays.groups]
        # [line, key]: what the full line pays. `_BROKEN` finds a column of zeros, put in for it.
        with_broken = np.insert(arrays.points, WILD_KEY, 0, axis=1)
        self._points = np.pad(with_broken, ((0, 1), (0, 0)))
        # [line]: how many of its cells have no printed tile.
        self._lengths = np.append(np.diff(arrays.starts), 0)
        # [cell, slot]: the lines through it. Payouts number only the cells that are not printed.
        self._cell_lines = np.full((len(rules.shape), arrays.cell_lines.shape[1]), dummy_line)
        self._cell_lines[[*map(rules.shape.index, start.empty_cells)]] = np.where(
            arrays.cell_lines == PADDING, dummy_line, arrays.cell_lines
        )

        # [game, line]: the key so far, which is `WILD_KEY` until a tile settles it.
        self._shared_keys = np.zeros((count, dummy_line + 1), int)
        # [game, line]: how many of its cells are empty.
        self._gaps = np.zeros((count, dummy_line + 1), int)

    def restart(self, games: Array) -> None:
        self._shared_keys[games] = WILD_KEY
        self._gaps[games] = self._lengths

    def place(self, games: Array, cells: Array, kinds: Array) -> Array:
        """Gives the points that each move wins. The arrays in here are by move and slot."""
        lines = self._cell_lines[cells]
        keys = self._keys[lines, kinds[:, None]]
        # Flat indexes into the [game, line] arrays, which are quicker than pairs.
        entries = games[:, None] * len(self._lengths) + lines

        before = self._shared_keys.take(entries)
        fits = (keys == before) | (keys == WILD_KEY)
        after = np.where(before == WILD_KEY, keys, np.where(fits, before, _BROKEN))
        gaps = self._gaps.take(entries) - 1
        self._shared_keys.put(entries, after)
        self._gaps.put(entries, gaps)

        is_full = gaps == 0
        points: Array = (self._points[lines, after] * is_full).sum(axis=1)
        return points
