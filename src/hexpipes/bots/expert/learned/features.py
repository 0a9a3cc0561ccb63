"""What the learned network sees of a position.

The weights are one matrix: a stack of embedding tables, each with a row for every value of one
feature. A node's input is the sum of one row from each of several tables, and the functions here
choose those rows. They take numbers from Numba and arrays from NumPy alike.

Saved experts hold that matrix, so a change to the rows is a change of their format.
"""

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from hexpipes.bots.expert.model import Model

#: A line's *state*: it has no key yet, it can no longer pay, or it waits for the key
#: ``state - FIRST_KEY`` and is then called *keyed*.
OPEN, BROKEN, FIRST_KEY = 0, 1, 2
#: The length of a row of weights, and so the width of every node.
CHANNELS = 16
#: How many keys an unkeyed line is told the supply of.
KEYS_SHOWN = 4
#: The row that stays zero, for inputs that do not apply.
NO_ROW = 0

# How many values of each count the tables tell apart, from 0 up. The last one means "or more".
_MISSING = 7
_SUPPLY = 16
_WILDS = 3
_EXPECTED_HALVES = 32
_COMPETING_CELLS = 8
_SURPLUS = 16
_UNCLAIMED_DRAWS = 12
_UNCLAIMED_CELLS = 6
_TILES_FOR_TWO_LINES = 5
_TILES_FOR_ALL_LINES = 9
_KEYED_LINES = 7
_NEIGHBORS = 7
_PHASES = 10  # tenths of the game
# The level of surplus at which the tiles to expect just meet the demand.
_NO_SURPLUS = 6
# Patterns are hashed into a table, by the largest prime that fits it.
_PATTERNS, _PATTERN_PRIME = 4_096, 4_093


class Tables(NamedTuple):
    """The first row of each table, in their order in the matrix, and what each is indexed by.

    A *situation* is whether a line is open, broken or keyed, and how many cells it misses. *Draws*
    are those still to come, one for each empty cell. `LineFacts` explains the other counts.
    """

    # The inputs of a line.
    own_line: int  # [line, state, missing]
    line_type: int  # [line type, state, missing]
    supply: int  # [situation, supply, wilds]
    expected: int  # [situation, suitable tiles to expect]
    competition: int  # [situation, cells that other lines want the key for, surplus]
    timing: int  # [situation, draws, wilds]
    room: int  # [situation, unclaimed draws, unclaimed cells]
    possible_key: int  # [group, key, open or broken, missing, surplus]
    pattern: int  # [line type, pattern]
    # The output weights of a line.
    type_output: int  # [line type, state]
    line_output: int  # [line, state]
    # The inputs of a cell.
    crossing: int  # [line type, state, missing, tiles that suit two lines or "filled"]
    prospects: int  # [keyed lines, tiles that suit all its lines, phase]
    empty_cell: int  # [cell, filled neighbours]
    tile_on_cell: int  # [cell, kind]
    tile: int  # [kind]
    # The output weights of a cell.
    cell_output: int  # [is filled]
    # The board's input, its output weights, and its inputs for a policy and for a deal.
    board: int  # [draws]
    board_output: int  # [draws]
    previous: int  # [kind]
    drawn: int  # [kind]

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
    #: The tiles in the bag with its key, or 0 if it has no key.
    supply: Any
    #: The tiles in the bag that suit any key of its group.
    wilds: Any
    #: The empty cells of its group that wait for its key, its own included.
    demand: Any
    #: The draws that no keyed line of its group needs.
    unclaimed_draws: Any
    #: The empty cells on which a tile would spoil no keyed line.
    unclaimed_cells: Any


def line_rows(tables: Tables, line: LineFacts, draws: int) -> tuple[Any, ...]:
    """The inputs that every line has."""
    situation = _index(np.minimum(line.state, FIRST_KEY), line.missing, _MISSING)
    expected = _expected_halves(tables, line.supply + line.wilds, draws)

    own_line = _line_index(tables, line.line, line.state, line.missing)
    line_type = _line_index(tables, line.line_type, line.state, line.missing)
    supply = _index(situation, line.supply, _SUPPLY)
    competition = _index(situation, line.demand - line.missing, _COMPETING_CELLS)
    timing = _index(situation, draws, tables.turn_count + 1)
    room = _index(situation, line.unclaimed_draws, _UNCLAIMED_DRAWS)
    return (
        tables.own_line + own_line,
        tables.line_type + line_type,
        tables.supply + _index(supply, line.wilds, _WILDS),
        tables.expected + _index(situation, expected, _EXPECTED_HALVES),
        tables.competition + _index(competition, _surplus(expected, line.demand), _SURPLUS),
        tables.timing + _index(timing, line.wilds, _WILDS),
        tables.room + _index(room, line.unclaimed_cells, _UNCLAIMED_CELLS),
    )


def key_surplus(tables: Tables, supply: Any, demand: Any, missing: Any, draws: int) -> Any:
    """How well a key's supply would meet its demand, if a line missing so many cells took it."""
    return _surplus(_expected_halves(tables, supply, draws), demand + missing)


def possible_key_row(
    tables: Tables, group: Any, key: Any, state: Any, missing: Any, surplus: Any
) -> Any:
    """An unkeyed line's input for one of the keys that it might take; see `key_surplus`."""
    index = _index(group, key, KEYS_SHOWN)
    index = _index(index, state, FIRST_KEY)
    index = _index(index, missing, _MISSING)
    return tables.possible_key + _index(index, surplus, _SURPLUS)


def longer_pattern(tables: Tables, pattern: Any, tile_state: Any, is_empty: Any) -> Any:
    """A line's *pattern* with one more cell: a hash of the keys along it, place by place."""
    digit = tile_state + is_empty  # an empty cell is OPEN, and this tells it from a wild tile
    return (pattern * tables.state_count + digit) % _PATTERN_PRIME


def pattern_row(tables: Tables, line_type: Any, pattern: Any) -> Any:
    """A line's input under opaque rules, which may pay for a part of it."""
    return tables.pattern + _index(line_type, pattern, _PATTERNS)


def line_output_rows(tables: Tables, line: Any, line_type: Any, state: Any) -> tuple[Any, Any]:
    """A line's output weights: those that it shares with its type, and its own."""
    shared = _index(line_type, state, tables.state_count)
    own = _index(line, state, tables.state_count)
    return tables.type_output + shared, tables.line_output + own


def crossing_row(
    tables: Tables, line_type: Any, state: Any, missing: Any, suitable: Any, is_filled: Any
) -> Any:
    """A cell's input for a line through it. ``suitable`` tiles suit it and its paired line."""
    level = np.minimum(suitable, _TILES_FOR_TWO_LINES - 1)
    level = np.maximum(level, is_filled * _TILES_FOR_TWO_LINES)  # a filled cell has its own level
    index = _line_index(tables, line_type, state, missing)
    return tables.crossing + _index(index, level, _TILES_FOR_TWO_LINES + 1)


def prospects_row(tables: Tables, keyed_lines: Any, suitable: Any, draws: int) -> Any:
    """An empty cell's input for all its lines together, which ``suitable`` tiles suit at once."""
    phase = draws * _PHASES // (tables.turn_count + 1)
    index = _index(np.minimum(keyed_lines, _KEYED_LINES - 1), suitable, _TILES_FOR_ALL_LINES)
    return tables.prospects + _index(index, phase, _PHASES)


def empty_cell_row(tables: Tables, cell: Any, filled_neighbors: Any) -> Any:
    """An empty cell's input for where it lies."""
    return tables.empty_cell + _index(cell, filled_neighbors, _NEIGHBORS)


def filled_cell_rows(tables: Tables, cell: Any, kind: Any) -> tuple[Any, Any]:
    """A filled cell's inputs, which only opaque rules need."""
    return tables.tile_on_cell + _index(cell, kind, tables.kind_count), tables.tile + kind


def _index(index: Any, count: Any, levels: int) -> Any:
    """A flat index with one more dimension. A count beyond its levels takes the last of them."""
    return index * levels + np.minimum(count, levels - 1)


def _line_index(tables: Tables, line_or_type: Any, state: Any, missing: Any) -> Any:
    return _index(_index(line_or_type, state, tables.state_count), missing, _MISSING)


def _expected_halves(tables: Tables, supply: Any, draws: int) -> Any:
    """How many of those tiles a fair shuffle would bring, counted in half tiles."""
    return 2 * supply * draws // np.maximum(draws + tables.undrawn_count, 1)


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


def tables_for(
    model: Model, *, groups: int, lines: int, line_types: int, states: int, is_opaque: bool
) -> Tables:
    """The tables of a network with so many of each thing."""
    kinds, cells, turns = len(model.kinds), model.cell_count, model.rules.turns
    situations = (FIRST_KEY + 1) * _MISSING
    sizes = {
        "own_line": lines * states * _MISSING,
        "line_type": line_types * states * _MISSING,
        "supply": situations * _SUPPLY * _WILDS,
        "expected": situations * _EXPECTED_HALVES,
        "competition": situations * _COMPETING_CELLS * _SURPLUS,
        "timing": situations * (turns + 1) * _WILDS,
        "room": situations * _UNCLAIMED_DRAWS * _UNCLAIMED_CELLS,
        "possible_key": groups * KEYS_SHOWN * FIRST_KEY * _MISSING * _SURPLUS,
        "pattern": line_types * _PATTERNS if is_opaque else 0,
        "type_output": line_types * states,
        "line_output": lines * states,
        "crossing": line_types * states * _MISSING * (_TILES_FOR_TWO_LINES + 1),
        "prospects": _KEYED_LINES * _TILES_FOR_ALL_LINES * _PHASES,
        "empty_cell": cells * _NEIGHBORS,
        "tile_on_cell": cells * kinds if is_opaque else 0,
        "tile": kinds,
        "cell_output": 2,
        "board": turns + 1,
        "board_output": turns + 1,
        "previous": kinds + 1,
        "drawn": kinds,
    }
    *starts, row_count = accumulate(sizes.values(), initial=NO_ROW + 1)
    return Tables(
        **dict(zip(sizes, starts, strict=True)),
        row_count=row_count,
        state_count=states,
        kind_count=kinds,
        turn_count=turns,
        undrawn_count=len(model.rules.tiles) - turns,
    )
