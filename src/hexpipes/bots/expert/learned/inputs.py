"""The rows of weights that describe each node, for a batch of positions, in NumPy.

Read ``compiled/inputs.py`` first: it does the same for one position, in plain loops.
All the positions of a batch have the same number of empty cells, and of tiles in the bag.
"""

from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.learned import features
from hexpipes.bots.expert.learned.features import (
    BROKEN,
    FIRST_KEY,
    KEYS_SHOWN,
    NO_ROW,
    OPEN,
    LineFacts,
)
from hexpipes.bots.expert.learned.wiring import Wiring, as_mask
from hexpipes.bots.expert.model import (
    EMPTY,
    PREVIOUS,
    Flags,
    Floats,
    Integers,
    Positions,
    contents,
    empty_count,
)
from hexpipes.scoring.payout_arrays import PADDING


class CellNodes(NamedTuple):
    """The cells that have a node. Every position has as many."""

    cells: Integers  # [position, node]
    rows: list[Integers]  # [input][position, node]
    output_rows: Integers  # [position, node]


class LineNodes(NamedTuple):
    """The lines that have a node, of all the positions in one run."""

    owners: Integers  # [node]: which position of the batch it belongs to
    lines: Integers  # [node]
    rows: list[Integers]  # [input][node]
    unkeyed: Integers  # [unkeyed node]: the nodes that also get the next inputs
    possible_key_rows: Integers  # [key, unkeyed node]
    stakes: Floats  # [node]
    shared_output_rows: Integers  # [node]
    own_output_rows: Integers  # [node]


class Inputs:
    """Reads the positions' lines, and gives each kind of node its rows."""

    def __init__(self, wiring: Wiring, positions: Positions, left: Integers) -> None:
        """``left`` is by position and kind, how many tiles are in the bag."""
        self._wiring, self._blocks, self._left = wiring, wiring.blocks, left
        self._draws = empty_count(positions)
        wide = positions.astype(int)  # rows are numbered beyond what an int16 holds
        self._kinds, self._previous = contents(wide), wide[:, PREVIOUS]
        self._is_empty = self._kinds == EMPTY  # [position, cell]
        self._each_position = np.arange(len(positions))[:, None]

        # [place, position, line]. Padding reads as an empty cell, which suits any key.
        is_cell = wiring.line_cells != PADDING
        along = np.where(is_cell, self._kinds[:, wiring.line_cells], EMPTY).transpose(2, 0, 1)
        self._is_cell_along = is_cell.T[:, None]
        self._is_empty_along = (along == EMPTY) & self._is_cell_along
        self._states_along = wiring.tile_states[wiring.groups, along]

        # [position, line]
        self._missing = self._is_empty_along.sum(axis=0)
        self._states = _agreed_states(self._states_along)
        # [position, group, state]: the tiles in the bag that give a line that state. Those that
        # leave it OPEN are the wild ones.
        true_supply = self._count_supply()
        self._break_hopeless_lines(true_supply)
        self._supply = self._as_in_a_full_bag(true_supply)
        # [position, group, state]: the empty cells of the keyed lines in that state.
        self._demand = self._count_demand()

    def points(self) -> Floats:
        """By position, what the line rules pay for its full lines, in the network's unit."""
        each_line = np.arange(len(self._wiring.groups))
        by_line = self._wiring.points[each_line, self._states] * (self._missing == 0)
        points: Floats = by_line.sum(axis=1)
        return points

    def cell_nodes(self) -> CellNodes:
        """The empty cells or, under opaque rules, all of them."""
        wiring, blocks, each_position = self._wiring, self._blocks, self._each_position
        has_node = np.ones_like(self._is_empty) if wiring.is_opaque else self._is_empty
        # [position, node]
        cells = np.nonzero(has_node)[1].reshape(len(each_position), -1)
        is_filled = ~self._is_empty[each_position, cells]

        # [slot, position, node]: the lines through each cell.
        lines = wiring.cell_lines.T[:, cells]
        is_line = lines != PADDING
        states, missing = self._of_lines(self._states, lines), self._of_lines(self._missing, lines)
        suit_pair, suit_all = self._count_suitable_tiles(cells)

        types = wiring.line_types[lines]
        crossings = features.crossing_row(blocks, types, states, missing, suit_pair, is_filled)
        matters = is_line if wiring.is_opaque else is_line & (states != BROKEN)
        crossings = np.where(matters, crossings, NO_ROW)

        keyed_lines = ((states >= FIRST_KEY) & is_line).sum(axis=0)
        filled_neighbors = self._filled_neighbors()[each_position, cells]
        first_row = features.prospects_row(blocks, keyed_lines, suit_all, self._draws)
        second_row = features.empty_cell_row(blocks, cells, filled_neighbors)
        if wiring.is_opaque:  # a filled cell has two other rows in their place
            kinds = self._kinds[each_position, cells]
            tile_on_cell, tile = features.filled_cell_rows(blocks, cells, kinds)
            first_row = np.where(is_filled, tile_on_cell, first_row)
            second_row = np.where(is_filled, tile, second_row)
        return CellNodes(cells, [first_row, second_row, *crossings], blocks.cell_output + is_filled)

    def line_nodes(self) -> LineNodes:
        """The lines that are neither full nor broken or, under opaque rules, all of them."""
        wiring, blocks = self._wiring, self._blocks
        is_in_play = (self._states != BROKEN) & (self._missing > 0)
        owners, lines = np.nonzero(np.ones_like(is_in_play) if wiring.is_opaque else is_in_play)
        groups, types = wiring.groups[lines], wiring.line_types[lines]
        states, missing = self._states[owners, lines], self._missing[owners, lines]
        is_keyed = states >= FIRST_KEY

        unclaimed_draws = np.maximum(self._draws - self._demand.sum(axis=2), 0)
        facts = LineFacts(
            line=lines,
            line_type=types,
            state=states,
            missing=missing,
            supply=np.where(is_keyed, self._supply[owners, groups, states], 0),
            wilds=self._supply[owners, groups, OPEN],
            demand=np.where(is_keyed, self._demand[owners, groups, states], missing),
            unclaimed_draws=unclaimed_draws[owners, groups],
            unclaimed_cells=self._unclaimed_cells()[owners],
        )
        rows = [*features.line_rows(blocks, facts, self._draws)]
        if wiring.is_opaque:
            rows.append(features.pattern_row(blocks, types, self._patterns()[owners, lines]))

        (unkeyed,) = np.nonzero(~is_keyed & (missing > 0))
        key_rows = self._possible_key_rows(owners[unkeyed], lines[unkeyed])
        shared, own = features.line_output_rows(blocks, lines, types, states)
        stakes = wiring.stakes[lines, states]
        return LineNodes(owners, lines, rows, unkeyed, key_rows, stakes, shared, own)

    def board_rows(self) -> list[Integers]:
        """By input and position, the rows of the board's node."""
        blocks = self._blocks
        rows = [np.full(len(self._kinds), blocks.board + self._draws)]
        if not self._wiring.is_free:
            rows.append(np.where(self._previous == EMPTY, NO_ROW, blocks.previous + self._previous))
        if not self._wiring.is_shuffled:
            rows.extend(np.where(self._is_empty, NO_ROW, blocks.drawn + self._kinds).T)
        return rows

    def board_output_row(self) -> int:
        """The board's output weights, which are the same in all the positions."""
        return self._blocks.board_output + self._draws

    def _as_in_a_full_bag(self, counts: Integers) -> Integers:
        """Counts of tiles as they would be in a full bag, which is all that the network knows."""
        size, full_size = int(self._left[0].sum()), self._draws + self._blocks.undrawn_count
        if size in (0, full_size):
            return counts
        return np.rint(counts * full_size / size).astype(int)

    def _count_supply(self) -> Integers:
        tile_states = self._wiring.tile_states[:, : self._blocks.kind_count]
        gives_state = tile_states[:, :, None] == np.arange(self._blocks.state_count)
        # A sum over the kinds, in floats, which NumPy multiplies far faster.
        supply = np.tensordot(self._left.astype(np.float32), gives_state.astype(np.float32), (1, 1))
        return supply.astype(int)

    def _break_hopeless_lines(self, supply: Integers) -> None:
        """A keyed line counts as broken if its key pays nothing, or too few such tiles are left."""
        groups, states = self._wiring.groups, self._states
        suitable = supply[self._each_position, groups, states] + supply[:, groups, OPEN]
        pays_nothing = self._wiring.stakes[np.arange(len(groups)), states] == 0
        states[(states >= FIRST_KEY) & (pays_nothing | (suitable < self._missing))] = BROKEN

    def _count_demand(self) -> Integers:
        _, group_count, state_count = shape = self._supply.shape
        wanted = np.where(self._states >= FIRST_KEY, self._missing, 0)
        flat_groups = self._each_position * group_count + self._wiring.groups
        flat_states = flat_groups * state_count + self._states
        demand = np.bincount(flat_states.ravel(), wanted.ravel(), minlength=self._supply.size)
        return demand.astype(int).reshape(shape)

    def _count_suitable_tiles(self, cells: Integers) -> tuple[Integers, Integers]:
        """How many tiles in the bag suit the lines through those cells.

        First [slot, position, node], for a line and its pair; then [position, node], for them all.
        """
        wiring = self._wiring
        lines, paired = wiring.cell_lines.T[:, cells], wiring.paired_lines.T[:, cells]
        bags = self._bag_masks()[:, None]  # [position, 1, word]
        by_line = (
            wiring.suitable_tiles[wiring.groups, self._states] & bags
        )  # [position, line, word]
        # [slot, position, node, word]. Any tile suits a slot that is padding.
        by_slot = np.where(lines[..., None] == PADDING, bags, self._of_lines(by_line, lines))
        suit_pair = _count_tiles(by_slot & self._of_lines(by_line, paired))
        suit_all = _count_tiles(np.bitwise_and.reduce(by_slot))
        return self._as_in_a_full_bag(suit_pair), self._as_in_a_full_bag(suit_all)

    def _bag_masks(self) -> Integers:
        """By position and word, the tiles in the bag: the first so many copies of each kind."""
        stock = self._wiring.stock
        kinds = np.arange(len(stock)).repeat(stock)  # [tile]
        copy_numbers = np.arange(len(kinds)) - self._wiring.first_bits[kinds]
        return as_mask(copy_numbers < self._left[:, kinds])

    def _of_lines(self, array: Integers, lines: Integers) -> Integers:
        """``array[each position, lines]``, by a flat index, which is quicker."""
        line_count = array.shape[1]
        flat = array.reshape(-1, *array.shape[2:])
        places: Integers = self._each_position * line_count + np.maximum(lines, 0)
        return flat.take(places, axis=0)

    def _filled_neighbors(self) -> Integers:
        """By position and cell. Under free placement they do not matter, and count as 0."""
        if self._wiring.is_free:
            return np.zeros_like(self._kinds)
        neighbors = self._wiring.neighbors
        counts: Integers = (~self._is_empty[:, neighbors] & (neighbors != PADDING)).sum(axis=2)
        return counts

    def _unclaimed_cells(self) -> Integers:
        """By position, the empty cells on no keyed line. Under a policy they must touch a tile."""
        lines = self._wiring.cell_lines.T  # [slot, cell]
        is_keyed: Flags = self._states >= FIRST_KEY
        is_claimed = (is_keyed[:, lines] & (lines != PADDING)).any(axis=1)
        is_unclaimed = self._is_empty & ~is_claimed
        if not self._wiring.is_free:
            is_unclaimed &= self._filled_neighbors() > 0
        counts: Integers = is_unclaimed.sum(axis=1)
        return counts

    def _patterns(self) -> Integers:
        patterns = np.zeros_like(self._states)
        places = zip(self._states_along, self._is_empty_along, self._is_cell_along, strict=True)
        for states, is_empty, is_cell in places:
            longer = features.longer_pattern(self._blocks, patterns, states, is_empty)
            patterns = np.where(is_cell, longer, patterns)
        return patterns

    def _possible_key_rows(self, owners: Integers, lines: Integers) -> Integers:
        keys, groups = np.arange(KEYS_SHOWN)[:, None], self._wiring.groups[lines]
        states, missing = self._states[owners, lines], self._missing[owners, lines]
        supply = self._supply[owners, groups, FIRST_KEY + keys]
        demand = self._demand[owners, groups, FIRST_KEY + keys]
        surplus = features.key_surplus(self._blocks, supply, demand, missing, self._draws)
        rows: Integers = features.possible_key_row(
            self._blocks, groups, keys, states, missing, surplus
        )
        return rows


def _agreed_states(states_along: Integers) -> Integers:
    """Each line's state, from those that the tiles along it would give it."""
    highest = states_along.max(axis=0)
    disagrees = (states_along != highest) & (states_along != OPEN)
    return np.where(disagrees.any(axis=0), BROKEN, highest)


def _count_tiles(masks: Integers) -> Integers:
    counts: Integers = np.bitwise_count(masks).sum(axis=-1, dtype=int)
    return counts
