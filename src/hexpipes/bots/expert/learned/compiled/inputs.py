"""The rows of weights that describe each node of one position.

`read_turn` does what is the same for every cell that a tile might go on. `read_move` does the rest
for one cell.
"""

from typing import Any

import numpy as np

from hexpipes._common.compiled import Array, count_bits, inner_kernel
from hexpipes.bots.expert.learned import features
from hexpipes.bots.expert.learned.compiled.workspace import Workspace
from hexpipes.bots.expert.learned.features import (
    BROKEN,
    FIRST_KEY,
    KEYS_SHOWN,
    OPEN,
    LineFacts,
)
from hexpipes.bots.expert.learned.wiring import WORD_BITS, Wiring
from hexpipes.bots.expert.model import EMPTY

for _function in features.ROW_FUNCTIONS:
    inner_kernel(_function)


@inner_kernel
def read_turn(wiring: Wiring, work: Workspace, position: Array, kind: int) -> int:
    """Read the lines before a tile of that kind is placed, and the bag after it.

    Gives the draws that will then be left.
    """
    for line in range(len(wiring.groups)):
        state, missing = OPEN, 0
        for place in range(wiring.line_cells.shape[1]):
            cell = wiring.line_cells[line, place]
            if cell < 0:
                break
            state = _joined(state, wiring.tile_states[wiring.groups[line], position[cell]])
            missing += position[cell] == EMPTY
        work.states_before[line], work.missing_before[line] = state, missing

    for each in range(len(work.left)):
        work.left[each] = wiring.stock[each]
    work.left[kind] -= 1
    empty_count = 0
    for cell in range(len(wiring.cell_lines)):
        if position[cell] == EMPTY:
            empty_count += 1
        elif wiring.stock[position[cell]]:  # a printed tile was never in the bag
            work.left[position[cell]] -= 1

    work.bag_mask[:] = 0
    work.supply[:] = 0
    for each in range(len(work.left)):
        copies = work.left[each]
        for bit in range(wiring.first_bits[each], wiring.first_bits[each] + copies):
            work.bag_mask[bit // WORD_BITS] |= np.uint64(1) << np.uint64(bit % WORD_BITS)
        for group in range(len(work.supply)):
            work.supply[group, wiring.tile_states[group, each]] += copies
    return empty_count - 1


@inner_kernel
def read_move(wiring: Wiring, work: Workspace, after: Array, cell: int, draws: int) -> Any:
    """Choose every node's rows for the position ``after`` the turn's tile has gone on that cell.

    Gives what the line rules pay for the full lines.
    """
    points = _update_lines(wiring, work, cell, after[cell])
    work.row_counts[:] = 0
    unclaimed_cells = 0
    for each in range(len(wiring.cell_lines)):
        if after[each] == EMPTY:
            unclaimed_cells += _describe_empty_cell(wiring, work, after, each, draws)
        elif wiring.is_opaque:
            _describe_filled_cell(wiring, work, each, after[each])
    for line in range(len(wiring.groups)):
        if wiring.is_opaque or (work.states[line] != BROKEN and work.missing[line]):
            _describe_line(wiring, work, after, line, unclaimed_cells, draws)
    _describe_board(wiring, work, after, after[cell], draws)
    return points


@inner_kernel
def _joined(line_state: int, tile_state: int) -> int:
    """A line's state once it has one more tile."""
    if line_state == OPEN:
        return tile_state
    agrees = tile_state == line_state
    return line_state if agrees or tile_state == OPEN else BROKEN


@inner_kernel
def _update_lines(wiring: Wiring, work: Workspace, cell: int, kind: int) -> Any:
    """Find the lines' states and demands after a move. Gives the points of the full ones."""
    for line in range(len(work.states)):
        work.states[line] = work.states_before[line]
        work.missing[line] = work.missing_before[line]
    for slot in range(wiring.cell_lines.shape[1]):
        line = wiring.cell_lines[cell, slot]
        if line < 0:
            break
        tile_state = wiring.tile_states[wiring.groups[line], kind]
        work.states[line] = _joined(work.states[line], tile_state)
        work.missing[line] -= 1

    work.demand[:] = 0
    work.group_demand[:] = 0
    points = np.float32(0)
    for line in range(len(work.states)):
        group, state, missing = wiring.groups[line], work.states[line], work.missing[line]
        if missing == 0:
            points += wiring.points[line, state]
        if state >= FIRST_KEY:
            suitable = work.supply[group, state] + work.supply[group, OPEN]  # with the wild ones
            if suitable < missing or wiring.stakes[line, state] == 0:
                work.states[line] = BROKEN
            else:
                work.demand[group, state] += missing
                work.group_demand[group] += missing
    return points


@inner_kernel
def _add_row(work: Workspace, node: int, row: int) -> None:
    count = work.row_counts[node]
    work.rows[node, count] = row
    work.row_counts[node] = count + 1


@inner_kernel
def _suitable(wiring: Wiring, work: Workspace, line: int, word: int) -> Any:
    """One word of the mask of the tiles that do not break the line."""
    index = np.uint64(line)
    return wiring.suitable_tiles[wiring.groups[index], work.states[index], word]


@inner_kernel
def _add_crossings(wiring: Wiring, work: Workspace, cell: int, is_filled: bool) -> int:
    """Give a cell a row for each line through it. Gives how many of those lines are keyed."""
    node, keyed_lines = len(wiring.groups) + cell, 0
    for slot in range(wiring.cell_lines.shape[1]):
        line, paired = wiring.cell_lines[cell, slot], wiring.paired_lines[cell, slot]
        if line < 0:
            break
        state = work.states[line]
        if state == BROKEN and not wiring.is_opaque:
            continue
        suitable = 0
        for word in range(len(work.bag_mask)):
            both = _suitable(wiring, work, line, word) & _suitable(wiring, work, paired, word)
            suitable += count_bits(work.bag_mask[word] & both)
        line_type, missing = wiring.line_types[line], work.missing[line]
        row = features.crossing_row(wiring.blocks, line_type, state, missing, suitable, is_filled)
        _add_row(work, node, row)
        keyed_lines += state >= FIRST_KEY
    return keyed_lines


@inner_kernel
def _describe_empty_cell(
    wiring: Wiring, work: Workspace, after: Array, cell: int, draws: int
) -> bool:
    """Gives whether the cell is unclaimed: on no keyed line and, under a policy, beside a tile."""
    keyed_lines = _add_crossings(wiring, work, cell, False)

    suit_all = 0
    for word in range(len(work.bag_mask)):
        mask = work.bag_mask[word]
        for slot in range(wiring.cell_lines.shape[1]):
            line = wiring.cell_lines[cell, slot]
            if line >= 0:
                mask &= _suitable(wiring, work, line, word)
        suit_all += count_bits(mask)

    filled_neighbors = 0
    if not wiring.is_free:
        for side in range(wiring.neighbors.shape[1]):
            neighbor = wiring.neighbors[cell, side]
            filled_neighbors += neighbor >= 0 and after[neighbor] != EMPTY

    node = len(wiring.groups) + cell
    _add_row(work, node, features.prospects_row(wiring.blocks, keyed_lines, suit_all, draws))
    _add_row(work, node, features.empty_cell_row(wiring.blocks, cell, filled_neighbors))
    work.own_output_rows[node] = wiring.blocks.cell_output
    return keyed_lines == 0 and (wiring.is_free or filled_neighbors > 0)


@inner_kernel
def _describe_filled_cell(wiring: Wiring, work: Workspace, cell: int, kind: int) -> None:
    _add_crossings(wiring, work, cell, True)
    node = len(wiring.groups) + cell
    tile_on_cell, tile = features.filled_cell_rows(wiring.blocks, cell, kind)
    _add_row(work, node, tile_on_cell)
    _add_row(work, node, tile)
    work.own_output_rows[node] = wiring.blocks.cell_output + 1


@inner_kernel
def _describe_line(
    wiring: Wiring, work: Workspace, after: Array, line: int, unclaimed_cells: int, draws: int
) -> None:
    blocks, group, line_type = wiring.blocks, wiring.groups[line], wiring.line_types[line]
    state, missing = work.states[line], work.missing[line]
    is_keyed = state >= FIRST_KEY
    facts = LineFacts(
        line=line,
        line_type=line_type,
        state=state,
        missing=missing,
        supply=work.supply[group, state] if is_keyed else 0,
        wilds=work.supply[group, OPEN],
        demand=work.demand[group, state] if is_keyed else missing,
        unclaimed_draws=max(draws - work.group_demand[group], 0),
        unclaimed_cells=unclaimed_cells,
    )
    rows = features.line_rows(blocks, facts, draws)
    for n in range(len(rows)):
        work.rows[line, n] = rows[n]
    work.row_counts[line] = len(rows)

    if wiring.is_opaque:
        pattern = _pattern(wiring, after, line)
        _add_row(work, line, features.pattern_row(blocks, line_type, pattern))

    if missing and not is_keyed:
        for key in range(KEYS_SHOWN):
            supply, demand = (
                work.supply[group, FIRST_KEY + key],
                work.demand[group, FIRST_KEY + key],
            )
            surplus = features.key_surplus(blocks, supply, demand, missing, draws)
            row = features.possible_key_row(blocks, group, key, state, missing, surplus)
            _add_row(work, line, row)

    shared, own = features.line_output_rows(blocks, line, line_type, state)
    work.shared_output_rows[line], work.own_output_rows[line] = shared, own
    work.stakes[line] = wiring.stakes[line, state]


@inner_kernel
def _pattern(wiring: Wiring, after: Array, line: int) -> int:
    pattern = 0
    for place in range(wiring.line_cells.shape[1]):
        cell = wiring.line_cells[line, place]
        if cell < 0:
            break
        tile_state = wiring.tile_states[wiring.groups[line], after[cell]]
        pattern = features.longer_pattern(wiring.blocks, pattern, tile_state, after[cell] == EMPTY)
    return pattern


@inner_kernel
def _describe_board(wiring: Wiring, work: Workspace, after: Array, kind: int, draws: int) -> None:
    blocks, board = wiring.blocks, len(work.row_counts) - 1
    _add_row(work, board, blocks.board + draws)
    if not wiring.is_free:
        _add_row(work, board, blocks.previous + kind)
    if not wiring.is_shuffled:
        for cell in range(len(wiring.cell_lines)):
            if after[cell] != EMPTY:
                _add_row(work, board, blocks.drawn + after[cell])
    work.own_output_rows[board] = blocks.board_output + draws
