"""What the learned network sees of a position.

The weights are one matrix, made of *blocks*. Each block is an embedding: it has a row for every
value of one feature. A node's input is the sum of one row from each of several blocks, and the
functions here choose those rows. They take numbers from Numba and arrays from NumPy alike.

Say that the middle column has two 9s, and no other tile is placed. The line is keyed for 9, and
has 3 cells *missing*. The bag's *supply* of 9s is 7, and the columns' *demand* for them is 3. With
17 *draws* to come from 25 tiles, about 4.5 of the 7 can be *expected*, a *surplus* of 1.5. So the
line reads the row [keyed, 3 missing, supply 7, no wilds] of the block ``supply``, the row [keyed, 3
missing, 4.5] of ``expected``, and one row of each of five more blocks.

Saved experts hold that matrix, so a change to the rows is a change of their format.
"""

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from hexpipes.bots.expert.model import Model

#: A line's *state*: it has no key yet, it can no longer pay, or it waits for the key
#: ``state - FIRST_KEY`` and is then called *keyed*.
OPEN, BROKEN, FIRST_KEY = 0, 1, 2
_UNKEYED_STATES = 2  # open and broken
_STATE_CLASSES = 3  # open, broken, and keyed for any key
#: The length of a row of weights, and so the width of every node.
CHANNELS = 16
#: An unkeyed line is told the surplus of the first so many keys of its group, used or not.
KEYS_SHOWN = 4
#: The row that stays zero, for inputs that do not apply.
NO_ROW = 0

# How many values of each count the blocks tell apart, from 0 up. The last one means "or more".
_MISSING_LEVELS = 7
_SUPPLY_LEVELS = 16
_WILD_LEVELS = 3
_EXPECTED_LEVELS = 32
_COMPETING_CELL_LEVELS = 8
_SURPLUS_LEVELS = 16
_UNCLAIMED_DRAW_LEVELS = 12
_UNCLAIMED_CELL_LEVELS = 6
_SUIT_PAIR_LEVELS = 5
_FILLED_LEVEL = _SUIT_PAIR_LEVELS  # one more, for a cell that needs no tile
_SUIT_ALL_LEVELS = 9
_KEYED_LINE_LEVELS = 7
_NEIGHBOR_LEVELS = 7
_PHASES = 10  # tenths of the game
# The level at which the tiles to expect just meet the demand. Below it are three tiles of shortage.
_NO_SURPLUS = 6
# Patterns are hashed into a block, by the largest prime that fits it.
_PATTERNS, _PATTERN_PRIME = 4_096, 4_093


class Blocks(NamedTuple):
    """The first row of each block, in their order in the matrix, and what each is indexed by.

    A *situation* is whether a line is open, broken or keyed, and how many cells it misses. *Draws*
    are those still to come, one for each empty cell. `LineFacts` explains the other counts.
    """

    # What a line is, with rows for itself and rows for its type.
    own_line: int  # [line, state, missing]
    line_type: int  # [line type, state, missing]
    # Whether its tiles will come.
    supply: int  # [situation, supply, wilds]
    expected: int  # [situation, expected]
    competition: int  # [situation, the other lines' demand, surplus]
    timing: int  # [situation, draws, wilds]
    # Whether unwanted tiles can go elsewhere, so that it can wait.
    room: int  # [situation, unclaimed draws, unclaimed cells]
    # What each key would promise it, if it has none.
    possible_key: int  # [group, key, open or broken, missing, surplus]
    # Under opaque rules, the very keys along it.
    pattern: int  # [line type, pattern]
    # A line's output weights.
    type_output: int  # [line type, state]
    line_output: int  # [line, state]

    # How hard a cell is to fill: for each line through it, and for all of them together.
    crossing: int  # [line type, state, missing, tiles that suit it and its pair, or "filled"]
    prospects: int  # [keyed lines, tiles that suit them all, phase]
    # Where it lies, and under opaque rules what it holds.
    empty_cell: int  # [cell, filled neighbours]
    tile_on_cell: int  # [cell, kind]
    tile: int  # [kind]
    # A cell's output weights.
    cell_output: int  # [is filled]

    # The board's input, its output weights, and its inputs for a policy and for a deal.
    board: int  # [draws]
    board_output: int  # [draws]
    previous: int  # [kind]
    drawn: int  # [kind]

    # Not blocks, but the sizes that an index into them needs.
    row_count: int
    state_count: int
    kind_count: int
    turn_count: int
    undrawn_count: int  # the tiles that a game leaves in the bag


class LineFacts(NamedTuple):
    """What the network is told of one line, or of an array of lines."""

    line: Any
    line_type: Any
    state: Any
    #: Its empty cells.
    missing: Any
    #: The tiles in the bag with its very key, or 0 if it has no key.
    supply: Any
    #: The tiles in the bag that suit any key of its group.
    wilds: Any
    #: The empty cells of its group that wait for its key, its own included; with no key, its own.
    demand: Any
    #: The draws that no keyed line of its group needs.
    unclaimed_draws: Any
    #: The empty cells on which a tile would spoil no keyed line.
    unclaimed_cells: Any


def line_rows(blocks: Blocks, line: LineFacts, draws: int) -> tuple[Any, ...]:
    """The inputs that every line has."""
    situation = _index(np.minimum(line.state, _STATE_CLASSES - 1), line.missing, _MISSING_LEVELS)
    expected = _expected_halves(blocks, line.supply + line.wilds, draws)

    by_supply = _index(situation, line.supply, _SUPPLY_LEVELS)
    by_competitors = _index(situation, line.demand - line.missing, _COMPETING_CELL_LEVELS)
    by_draws = _index(situation, draws, blocks.turn_count + 1)
    by_unclaimed = _index(situation, line.unclaimed_draws, _UNCLAIMED_DRAW_LEVELS)
    surplus = _surplus(expected, line.demand)
    return (
        blocks.own_line + _line_index(blocks, line.line, line.state, line.missing),
        blocks.line_type + _line_index(blocks, line.line_type, line.state, line.missing),
        blocks.supply + _index(by_supply, line.wilds, _WILD_LEVELS),
        blocks.expected + _index(situation, expected, _EXPECTED_LEVELS),
        blocks.competition + _index(by_competitors, surplus, _SURPLUS_LEVELS),
        blocks.timing + _index(by_draws, line.wilds, _WILD_LEVELS),
        blocks.room + _index(by_unclaimed, line.unclaimed_cells, _UNCLAIMED_CELL_LEVELS),
    )


def key_surplus(blocks: Blocks, supply: Any, demand: Any, missing: Any, draws: int) -> Any:
    """How well a key's supply would meet its demand, if a line missing so many cells took it."""
    return _surplus(_expected_halves(blocks, supply, draws), demand + missing)


def possible_key_row(
    blocks: Blocks, group: Any, key: Any, state: Any, missing: Any, surplus: Any
) -> Any:
    """An unkeyed line's input for one of the keys that it might take; see `key_surplus`."""
    index = _index(group, key, KEYS_SHOWN)
    index = _index(index, state, _UNKEYED_STATES)
    index = _index(index, missing, _MISSING_LEVELS)
    return blocks.possible_key + _index(index, surplus, _SURPLUS_LEVELS)


def longer_pattern(blocks: Blocks, pattern: Any, tile_state: Any, is_empty: Any) -> Any:
    """A line's *pattern* with one more cell: a hash of the keys along it, place by place."""
    # An empty cell and a wild tile are both OPEN, so the first takes BROKEN, which no tile has.
    digit = tile_state + is_empty * (BROKEN - OPEN)
    return (pattern * blocks.state_count + digit) % _PATTERN_PRIME


def pattern_row(blocks: Blocks, line_type: Any, pattern: Any) -> Any:
    """A line's input under opaque rules, which may pay for a part of it."""
    return blocks.pattern + _index(line_type, pattern, _PATTERNS)


def line_output_rows(blocks: Blocks, line: Any, line_type: Any, state: Any) -> tuple[Any, Any]:
    """A line's output weights: those that it shares with its type, and its own."""
    shared = _index(line_type, state, blocks.state_count)
    own = _index(line, state, blocks.state_count)
    return blocks.type_output + shared, blocks.line_output + own


def crossing_row(
    blocks: Blocks, line_type: Any, state: Any, missing: Any, suitable: Any, is_filled: Any
) -> Any:
    """A cell's input for a line through it. ``suitable`` tiles suit it and its paired line."""
    if_empty = np.minimum(suitable, _SUIT_PAIR_LEVELS - 1)
    level = is_filled * _FILLED_LEVEL + (1 - is_filled) * if_empty  # a choice that suits arrays too
    index = _line_index(blocks, line_type, state, missing)
    return blocks.crossing + _index(index, level, _FILLED_LEVEL + 1)


def prospects_row(blocks: Blocks, keyed_lines: Any, suitable: Any, draws: int) -> Any:
    """An empty cell's input for all its lines together, which ``suitable`` tiles suit at once."""
    phase = draws * _PHASES // (blocks.turn_count + 1)
    index = _index(np.minimum(keyed_lines, _KEYED_LINE_LEVELS - 1), suitable, _SUIT_ALL_LEVELS)
    return blocks.prospects + _index(index, phase, _PHASES)


def empty_cell_row(blocks: Blocks, cell: Any, filled_neighbors: Any) -> Any:
    """An empty cell's input for where it lies."""
    return blocks.empty_cell + _index(cell, filled_neighbors, _NEIGHBOR_LEVELS)


def filled_cell_rows(blocks: Blocks, cell: Any, kind: Any) -> tuple[Any, Any]:
    """A filled cell's inputs, which only opaque rules need."""
    return blocks.tile_on_cell + _index(cell, kind, blocks.kind_count), blocks.tile + kind


def _index(index: Any, count: Any, levels: int) -> Any:
    """A flat index with one more dimension. A count beyond its levels takes the last of them."""
    return index * levels + np.minimum(count, levels - 1)


def _line_index(blocks: Blocks, line_or_type: Any, state: Any, missing: Any) -> Any:
    return _index(_index(line_or_type, state, blocks.state_count), missing, _MISSING_LEVELS)


def _expected_halves(blocks: Blocks, supply: Any, draws: int) -> Any:
    """How many of those tiles a fair shuffle would bring, counted in half tiles."""
    return 2 * supply * draws // np.maximum(draws + blocks.undrawn_count, 1)


def _surplus(expected_halves: Any, demand: Any) -> Any:
    """The half tiles to expect beyond the demand, shifted so that it is never negative."""
    return np.maximum(expected_halves - 2 * demand + _NO_SURPLUS, 0)


#: All of the above, for Numba to compile.
ROW_FUNCTIONS = (
    line_rows,
    key_surplus,
    possible_key_row,
    longer_pattern,
    pattern_row,
    line_output_rows,
    crossing_row,
    prospects_row,
    empty_cell_row,
    filled_cell_rows,
    _index,
    _line_index,
    _expected_halves,
    _surplus,
)


def blocks_for(
    model: Model, *, groups: int, lines: int, line_types: int, states: int, is_opaque: bool
) -> Blocks:
    """The blocks of a network with so many of each thing."""
    kinds, cells, turns = len(model.kinds), model.cell_count, model.rules.turns
    situations = _STATE_CLASSES * _MISSING_LEVELS
    sizes = {
        "own_line": lines * states * _MISSING_LEVELS,
        "line_type": line_types * states * _MISSING_LEVELS,
        "supply": situations * _SUPPLY_LEVELS * _WILD_LEVELS,
        "expected": situations * _EXPECTED_LEVELS,
        "competition": situations * _COMPETING_CELL_LEVELS * _SURPLUS_LEVELS,
        "timing": situations * (turns + 1) * _WILD_LEVELS,
        "room": situations * _UNCLAIMED_DRAW_LEVELS * _UNCLAIMED_CELL_LEVELS,
        "possible_key": groups * KEYS_SHOWN * _UNKEYED_STATES * _MISSING_LEVELS * _SURPLUS_LEVELS,
        "pattern": line_types * _PATTERNS if is_opaque else 0,
        "type_output": line_types * states,
        "line_output": lines * states,
        "crossing": line_types * states * _MISSING_LEVELS * (_FILLED_LEVEL + 1),
        "prospects": _KEYED_LINE_LEVELS * _SUIT_ALL_LEVELS * _PHASES,
        "empty_cell": cells * _NEIGHBOR_LEVELS,
        "tile_on_cell": cells * kinds if is_opaque else 0,
        "tile": kinds,
        "cell_output": 2,
        "board": turns + 1,
        "board_output": turns + 1,
        "previous": kinds + 1,
        "drawn": kinds,
    }
    *starts, row_count = accumulate(sizes.values(), initial=NO_ROW + 1)
    return Blocks(
        **dict(zip(sizes, starts, strict=True)),
        row_count=row_count,
        state_count=states,
        kind_count=kinds,
        turn_count=turns,
        undrawn_count=len(model.rules.tiles) - turns,
    )
