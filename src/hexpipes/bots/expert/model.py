"""Rules as arrays, for the search and for learning.

Tiles that are alike are one *kind*, and the kinds are numbered. A *position* is a row of integers:
the kind on each cell, or `EMPTY`, and then the kind that was placed last. Line rules become
numbers; placement policies, deals and other scoring rules are asked through their own methods.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray

from hexpipes._common.dealing import player_names
from hexpipes.board import Board
from hexpipes.bots.proxy_rules import points_of
from hexpipes.deal import checked_chances, is_shuffle
from hexpipes.geometry import Axis
from hexpipes.placement import Free, legal_cells
from hexpipes.results import standings_of
from hexpipes.rules import Rules
from hexpipes.scoring.payout_arrays import payout_arrays
from hexpipes.scoring.payouts import WILD_KEY, Payouts, payouts
from hexpipes.tiles import Tile, face_of

Positions = NDArray[np.int16]
Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

#: The kind on an empty cell.
EMPTY: Final = -1
#: The column of a position that holds the kind that was placed last.
PREVIOUS: Final = -1


class Model:
    """What the rules say about positions: the model of the game, and no network."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.cell_count = rules, len(rules.shape)
        self.is_free = all(part == Free() for part in rules.placement.parts)
        self.is_shuffled = is_shuffle(rules.deal)

        copies, printed = Counter(rules.tiles), list(dict.fromkeys(rules.first_board.tiles))
        #: A tile of each kind: the set's, and then the printed ones, which are never drawn.
        self.kinds = [*copies, *printed]
        self._copies = np.array([*copies.values(), *[0] * len(printed)])
        #: By kind, the tiles that are on the board or in the bag.
        self.stock = self._copies
        self._kind_by_face: dict[Hashable, int] = {face_of(t): n for n, t in enumerate(copies)}
        self._kind_by_pipes = {tile.pipes: kind for kind, tile in enumerate(copies)}
        self._kinds_of_the_set = [self.kind_of(tile) for tile in rules.tiles]

        #: The position before the first move.
        self.start = np.full(self.cell_count + 1, EMPTY, np.int16)
        for cell, tile in enumerate(rules.first_board.contents):
            if tile is not None:
                self.start[cell] = len(copies) + printed.index(tile)

        #: Each line rule's payouts along each axis. They have a key for each kind, and treat
        #: printed tiles like any others.
        self.payouts = list(self._payouts_by_kind())
        self._lines = payout_arrays([each for _, each in self.payouts], self.cell_count, float)

    def with_bag(self, position: Positions, bag: Iterable[Tile]) -> Self:
        """The model of a game that goes on from that position with only those tiles to draw."""
        in_bag = np.bincount([*map(self.kind_of, bag)], minlength=len(self.kinds))
        on_board = self.stock - self.left(position)[0]
        twin = copy(self)
        twin.stock = on_board + in_bag
        return twin

    def kind_of(self, tile: Tile) -> int:
        """The kind of a drawn tile: by its pipes, unless the set has that very tile."""
        return self._kind_by_face.get(face_of(tile), self._kind_by_pipes[tile.pipes])

    def position_of(self, board: Board, previous: Tile | None = None) -> Positions:
        """One position, as an array of one row."""
        position = self.start.copy()
        for column, tile in enumerate((*board.contents, previous)):
            if tile is not None and position[column] == EMPTY:
                position[column] = self.kind_of(tile)
        return position[None]

    def boards_of(self, positions: Positions) -> Iterator[Board]:
        """The board of each position."""
        tiles = [*self.kinds, None]  # the index EMPTY, which is -1, gives None
        for kinds in contents(positions).tolist():
            yield Board(self.rules.shape, [tiles[kind] for kind in kinds])

    def left(self, positions: Positions) -> Integers:
        """By position and kind, how many tiles are in the bag."""
        # One count serves all the positions: each has a bin for EMPTY, and then one for each kind.
        bins = 1 + len(self.kinds)
        first_kind_bins = bins * np.arange(len(positions))[:, None] + 1
        flat = first_kind_bins + contents(positions)
        counts = np.bincount(flat.ravel(), minlength=bins * len(positions)).reshape(-1, bins)
        left: Integers = np.maximum(self.stock - counts[:, 1:], 0)  # a printed kind has no stock
        return left

    def chances(self, left: Integers) -> Floats:
        """For each row of `left`, the chance of each kind at the next draw."""
        if self.is_shuffled:
            fair: Floats = left / left.sum(axis=1, keepdims=True)
            return fair
        bags, bag_of_row = np.unique(left, axis=0, return_inverse=True)
        return np.array([self._ask_the_deal(bag) for bag in bags])[bag_of_row.ravel()]

    def drawn(self, left: Integers, source: np.random.Generator) -> Integers:
        """For each row of `left`, a kind drawn at random."""
        cumulative = self.chances(left).cumsum(axis=1)
        luck = source.random((len(left), 1)) * cumulative[:, -1:]
        kinds: Integers = (cumulative <= luck).sum(axis=1)
        return kinds

    def legal(self, positions: Positions, coming: Flags) -> Flags:
        """By position, cell and kind, whether a kind that is marked as coming may go there."""
        if self.is_free:
            return empty_cells(positions)[:, :, None] & coming[:, None, :]
        legal = np.zeros((len(positions), self.cell_count, len(self.kinds)), bool)
        for row, board in enumerate(self.boards_of(positions)):
            for kind in np.flatnonzero(coming[row]).tolist():
                legal[row, self.legal_indexes(board, kind, positions[row, PREVIOUS]), kind] = True
        return legal

    def legal_indexes(self, board: Board, kind: int, previous: int) -> list[int]:
        """The cells on which that kind may go."""
        previous_tile = None if previous == EMPTY else self.kinds[previous]
        cells = legal_cells(self.rules.placement, board, self.kinds[kind], previous_tile)
        return [*map(board.shape.index, cells)]

    def totals(self, full: Positions, players: int) -> Floats:
        """The totals of full boards. So many boards that follow each other sit at one table."""
        if not self.rules.table_rules:
            return self.line_points(cell_columns(full)) + self.board_points(full)
        return self.scored_totals(full, players)

    def scored_totals(self, full: Positions, players: int) -> Floats:
        """The same as `totals`, from the rules as they are now and not from the arrays."""
        names, boards, totals = player_names(players), self.boards_of(full), []
        for _ in range(len(full) // players):
            table = dict(zip(names, islice(boards, players), strict=True))
            totals += [float(score.total) for score in standings_of(table, self.rules).values()]
        return np.array(totals)

    def line_points(self, kinds: Sequence[Integers]) -> Floats:
        """What the line rules pay on full boards, given an array of kinds for each cell.

        The arrays broadcast, so that the endgame can score every filling of some cells at once.
        """
        lines, total = self._lines, np.zeros(np.broadcast_shapes(*(each.shape for each in kinds)))
        for line, group in enumerate(lines.groups):
            cells = lines.cells[lines.starts[line] : lines.starts[line + 1]]
            if agreement := _agreement([lines.keys[group][kinds[cell]] for cell in cells]):
                key, agrees = agreement
                total += lines.points[line][key] * agrees
        return total

    def board_points(self, positions: Positions) -> Floats:
        """What the board rules pay."""
        if not self.rules.board_rules:
            return np.zeros(len(positions))
        return np.array([points_of(self.rules.board_rules, b) for b in self.boards_of(positions)])

    def _payouts_by_kind(self) -> Iterator[tuple[Axis, Payouts]]:
        # Payouts need every copy, since they leave out a key that too few tiles have.
        tiles = [*self.rules.tiles, *self.rules.first_board.tiles]
        first_copies = [tiles.index(tile) for tile in self.kinds]
        for rule in self.rules.line_rules:
            for axis in Axis:
                by_tile = payouts(rule, axis, Board(self.rules.shape), tiles)
                yield axis, Payouts(tuple(by_tile.keys[n] for n in first_copies), by_tile.lines)

    def _ask_the_deal(self, bag: Integers) -> Floats:
        gone = (self._copies - bag).tolist()
        drawn: list[Tile] = []
        remaining: list[Tile] = []
        for kind in self._kinds_of_the_set:  # a deal is promised the order of the set
            if gone[kind]:
                gone[kind] -= 1
                drawn.append(self.kinds[kind])
            else:
                remaining.append(self.kinds[kind])
        by_tile = checked_chances(self.rules.deal, tuple(drawn), tuple(remaining))
        by_kind = np.zeros(len(self.kinds))
        by_kind[[*map(self.kind_of, by_tile)]] = [*by_tile.values()]
        return by_kind


def _agreement(keys_along: list[Integers]) -> tuple[Integers, Flags] | None:
    """A line's key and whether its tiles agree on it, or ``None`` if they never do."""
    agreed, *others = sorted(keys_along, key=np.size)  # small arrays first may spare the large
    agrees = np.ones((), bool)
    for key in others:
        agrees = agrees & ((key == agreed) | (key == WILD_KEY) | (agreed == WILD_KEY))
        if not agrees.any():
            return None
        agreed = np.maximum(agreed, key)  # every other key is above WILD_KEY
    return agreed, agrees


def contents(positions: Integers) -> Integers:
    """By position and cell, the kind that lies there."""
    return positions[:, :-1]  # all but the column PREVIOUS


def cell_columns(positions: Positions) -> list[Integers]:
    """For each cell, its kind in each position."""
    return list(contents(positions).T)


def empty_cells(positions: Positions) -> Flags:
    """By position and cell, whether the cell is empty."""
    flags: Flags = contents(positions) == EMPTY
    return flags


def empty_count(positions: Positions) -> int:
    """How many cells are empty, which is the same in all the positions of a batch."""
    return int(np.count_nonzero(empty_cells(positions[:1])))


def placed(positions: Positions, kinds: Integers | int, cells: Integers) -> Positions:
    """Each position after its tile goes on its cell."""
    after = positions.copy()
    after[np.arange(len(after)), cells] = kinds
    after[:, PREVIOUS] = kinds
    return after
