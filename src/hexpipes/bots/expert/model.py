"""Rules as arrays, for the search and for learning.

A position is a row of integers: the kind of tile on each cell, or `EMPTY`, and then the kind that
was placed last. Placement policies, deals and board rules are asked through their own methods.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from hexpipes.board import Board
from hexpipes.deal import checked_chances, is_shuffle
from hexpipes.geometry import Axis
from hexpipes.placement import Free, legal_cells
from hexpipes.rules import Rules
from hexpipes.scoring.payouts import WILD_KEY, Payouts, payouts
from hexpipes.tiles import Tile, face_of

Positions = NDArray[np.int16]
Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

EMPTY: Final = -1


class Model:
    """What the rules say about positions."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.cells = rules, len(rules.shape)
        copies, printed = Counter(rules.tiles), rules.first_board.tiles
        #: The kinds of tile: the set's, and then the printed ones, which are never drawn.
        self.kinds = [*copies, *dict.fromkeys(printed)]
        self.stock = np.array([*copies.values(), *[0] * len(set(printed))])
        self._numbers: dict[object, int] = {t.pipes: n for n, t in enumerate(copies)}
        self._numbers |= {face_of(tile): n for n, tile in enumerate(copies)}
        self._order = [self._numbers[face_of(tile)] for tile in rules.tiles]
        self.start = np.full(self.cells + 1, EMPTY, np.int16)
        for cell, tile in zip(rules.first_board.filled_cells, printed, strict=True):
            self.start[rules.shape.index(cell)] = self.kinds.index(tile, len(copies))
        self.is_free = all(part == Free() for part in rules.placement.parts)
        self.is_shuffled = is_shuffle(rules.deal)
        every_tile, empty = [*rules.tiles, *printed], Board(rules.shape)
        firsts = [every_tile.index(kind) for kind in self.kinds]
        #: Each line rule's payouts along each axis, with a key for each kind of tile.
        self.payouts = [
            Payouts(tuple(whole.keys[first] for first in firsts), whole.lines)
            for rule in rules.line_rules
            for axis in Axis
            for whole in [payouts(rule, axis, empty, every_tile)]
        ]

    def kind_of(self, tile: Tile) -> int:
        """The kind of a drawn tile: by its pipes, unless the set has that very tile."""
        return self._numbers.get(face_of(tile), self._numbers[tile.pipes])

    def position_of(self, board: Board, previous: Tile | None = None) -> Positions:
        """One position, as an array of one row."""
        position = self.start.copy()
        for index, tile in enumerate((*board.contents, previous)):
            if tile is not None and position[index] == EMPTY:
                position[index] = self.kind_of(tile)
        return position[None]

    def boards_of(self, positions: Positions) -> Iterable[Board]:
        """The board of each position."""
        tiles, shape = [*self.kinds, None], self.rules.shape
        return (Board(shape, [tiles[kind] for kind in row]) for row in positions[:, :-1].tolist())

    def left(self, positions: Positions) -> Integers:
        """By position and kind, how many tiles have yet to be drawn."""
        width = len(self.kinds) + 1
        places = positions[:, :-1] + (np.arange(len(positions))[:, None] * width + 1)
        placed = np.bincount(places.ravel(), minlength=len(positions) * width)
        left: Integers = np.maximum(self.stock - placed.reshape(-1, width)[:, 1:], 0)
        return left

    def chances(self, left: Integers) -> Floats:
        """For each row of `left`, the chance of each kind at the next draw."""
        if self.is_shuffled:
            fair: Floats = left / left.sum(axis=1, keepdims=True)
            return fair
        bags, rows = np.unique(left, axis=0, return_inverse=True)
        chances = np.zeros(bags.shape)
        for bag, row in zip(bags, chances, strict=True):
            gone = (self.stock - bag).tolist()
            drawn: list[Tile] = []
            remaining: list[Tile] = []
            for kind in self._order:
                gone[kind] -= 1
                (remaining if gone[kind] < 0 else drawn).append(self.kinds[kind])
            for tile, chance in checked_chances(
                self.rules.deal, tuple(drawn), tuple(remaining)
            ).items():
                row[self._numbers[face_of(tile)]] = chance
        return chances[rows.ravel()]

    def legal(self, positions: Positions, coming: Flags) -> Flags:
        """By position, cell and kind, whether a kind that is marked as coming may go there."""
        if self.is_free:
            return empty_cells(positions)[:, :, None] & coming[:, None]
        legal = np.zeros((len(positions), self.cells, len(self.kinds)), bool)
        for row, board in enumerate(self.boards_of(positions)):
            for kind in np.flatnonzero(coming[row]).tolist():
                legal[row, self.legal_indexes(board, kind, positions[row, -1]), kind] = True
        return legal

    def legal_indexes(self, board: Board, kind: int, previous: int) -> list[int]:
        """The cells on which that kind may go."""
        last = None if previous == EMPTY else self.kinds[previous]
        cells = legal_cells(self.rules.placement, board, self.kinds[kind], last)
        return [*map(board.shape.index, cells)]

    def drawn(self, left: Integers, source: np.random.Generator) -> Integers:
        """For each row of `left`, a kind drawn at random."""
        bounds = self.chances(left).cumsum(axis=1)
        kinds: Integers = (bounds <= source.random((len(left), 1)) * bounds[:, -1:]).sum(axis=1)
        return kinds

    def line_points(self, kinds: Sequence[Integers]) -> Floats:
        """What the line rules pay on full boards, given as each cell's kinds, which broadcast."""
        total = np.zeros(np.broadcast_shapes(*(each.shape for each in kinds)))
        for family in self.payouts:
            keys = np.array(family.keys)
            for line in family.lines:
                along = sorted((keys[kinds[cell]] for cell in line.cells), key=np.size)
                agreed, agrees = along[0], np.True_
                for key in along[1:]:
                    agrees = agrees & ((key == agreed) | (key == WILD_KEY) | (agreed == WILD_KEY))
                    agreed = np.maximum(agreed, key)
                    if not agrees.any():
                        break
                else:
                    points = np.array(
                        [line.points.get(k, 0) for k in (*range(keys.max() + 1), WILD_KEY)]
                    )
                    total += points[agreed] * agrees
        return total

    def board_points(self, positions: Positions) -> Floats:
        """What the board rules pay."""
        if not (rules := self.rules.board_rules):
            return np.zeros(len(positions))
        awards = (
            chain.from_iterable(rule.awards(board) for rule in rules)
            for board in self.boards_of(positions)
        )
        return np.array([float(sum(award.points for award in won)) for won in awards])


def empty_cells(positions: Positions) -> Flags:
    """By position and cell, whether the cell is empty."""
    flags: Flags = positions[:, :-1] == EMPTY
    return flags


def empty_count(positions: Positions) -> int:
    """How many cells are empty, which is the same in all the positions of a batch."""
    return int(np.count_nonzero(positions[0, :-1] == EMPTY))


def placed(positions: Positions, kinds: Integers | int, cells: Integers) -> Positions:
    """Each position after its tile goes on its cell."""
    after = positions.copy()
    after[np.arange(len(after)), cells] = after[:, -1] = kinds
    return after
