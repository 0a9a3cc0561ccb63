"""One thread's working memory. Valuing a position allocates nothing, and writes here instead."""

from typing import NamedTuple

import numpy as np

from hexpipes._common.compiled import Array
from hexpipes.bots.expert.learned.features import CHANNELS, KEYS_SHOWN
from hexpipes.bots.expert.learned.wiring import Wiring

#: The forward pass adds this many rows at once, so each node's list has room for padding.
ROWS_AT_ONCE = 4
# Those of `line_rows`, the pattern, and the possible keys.
_MOST_LINE_ROWS = 7 + 1 + KEYS_SHOWN
# A cell has these beside a row for each line, and the board beside a row for each drawn tile.
_FIXED_ROWS = 2


class Workspace(NamedTuple):
    """The last position that was valued. Its nodes are the lines, the cells, and then the board."""

    # The turn: what is the same wherever the tile goes.
    states_before: Array  # [line]
    missing_before: Array  # [line]: its empty cells
    left: Array  # [kind]: the copies in the bag
    bag_mask: Array  # [word]: the same, as a mask of tiles
    supply: Array  # [group, state]: the tiles in the bag that give a line that state

    # The lines after the move.
    states: Array  # [line]
    missing: Array  # [line]
    demand: Array  # [group, state]: the empty cells of the keyed lines in that state
    group_demand: Array  # [group]: the same for all its keys together

    # The nodes' weights.
    row_counts: Array  # [node]: how many inputs it has; 0 if it takes no part
    rows: Array  # [node, input]
    own_output_rows: Array  # [node]
    shared_output_rows: Array  # [node]: NO_ROW, except for lines
    stakes: Array  # [node]: multiplies the shared output weights

    # The forward and the backward pass.
    activations: Array  # [node, channel]
    gradients: Array  # [node, channel]: of the value, by the sum that goes into the node's ReLU


def workspace_for(wiring: Wiring) -> Workspace:
    """A new workspace for that network."""
    lines = len(wiring.groups)
    cells, lines_per_cell = wiring.cell_lines.shape
    groups, states, words = wiring.suitable_tiles.shape
    nodes = lines + cells + 1
    most_rows = max(_MOST_LINE_ROWS, _FIXED_ROWS + lines_per_cell, _FIXED_ROWS + cells)
    return Workspace(
        states_before=np.zeros(lines, np.uint32),
        missing_before=np.zeros(lines, np.int64),
        left=np.zeros(len(wiring.stock), np.int64),
        bag_mask=np.zeros(words, np.uint64),
        supply=np.zeros((groups, states), np.int64),
        states=np.zeros(lines, np.uint32),
        missing=np.zeros(lines, np.int64),
        demand=np.zeros((groups, states), np.int64),
        group_demand=np.zeros(groups, np.int64),
        row_counts=np.zeros(nodes, np.uint32),
        rows=np.zeros((nodes, most_rows + ROWS_AT_ONCE), np.uint32),
        own_output_rows=np.zeros(nodes, np.uint32),
        shared_output_rows=np.zeros(nodes, np.uint32),
        stakes=np.zeros(nodes, np.float32),
        activations=np.zeros((nodes, CHANNELS), np.float32),
        gradients=np.zeros((nodes, CHANNELS), np.float32),
    )
