"""What the learned network sees of a position.

The network has a node for each cell, for the board, and for each *line*: some cells whose tiles
may agree on a key. A node's input is a sum of rows of one matrix of weights, and the functions
here choose those rows. They take numbers from Numba and arrays from NumPy alike.

Saved experts hold that matrix, so a change to the rows is a change of their format.
"""

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from hexpipes.bots.expert.model import Model

#: A line with no key yet, and one that can no longer agree. The keys follow.
OPEN, BROKEN, FIRST_KEY = 0, 1, 2
#: The width of every node.
CHANNELS = 16
#: How many keys an open line is told the supply of.
KEYS_SHOWN = 4
#: The share of each line's result that reaches the board.
POOLING = np.float32(0.25)
#: The row that stays zero, for inputs that do not apply.
NO_ROW = 0
# Counts are cut off at these.
_MISSING, _SUPPLY, _FITS, _SPARE, _PATTERNS = 6, 15, 4, 11, 4_096


class Offsets(NamedTuple):
    """Where each feature's rows begin, and the sizes that the rows depend on."""

    line: int
    sort: int
    supply: int
    arrivals: int
    rivals: int
    draws: int
    spare: int
    key: int
    pattern: int
    sort_output: int
    line_output: int
    crossing: int
    fits: int
    cell: int
    tile_on_cell: int
    tile: int
    cell_output: int
    board: int
    board_output: int
    previous: int
    drawn: int
    rows: int
    states: int
    kinds: int
    turns: int
    undrawn: int


def line_rows(
    o: Offsets,
    line: Any,
    sort: Any,
    state: Any,
    missing: Any,
    supply: Any,
    wilds: Any,
    demand: Any,
    spare: Any,
    dumps: Any,
    draws: Any,
) -> tuple[Any, ...]:
    """A line's inputs.

    ``supply`` tiles are left with its key, and its group's lines ``demand`` that many. ``spare``
    empty cells have no line of this group that waits for a key, and ``dumps`` have none at all.
    """
    short = np.minimum(missing, _MISSING)
    case = np.minimum(state, FIRST_KEY) * (_MISSING + 1) + short
    halves = arrivals(o, supply + wilds, draws)
    return (
        o.line + (line * o.states + state) * (_MISSING + 1) + short,
        o.sort + (sort * o.states + state) * (_MISSING + 1) + short,
        o.supply + (case * (_SUPPLY + 1) + np.minimum(supply, _SUPPLY)) * 3 + np.minimum(wilds, 2),
        o.arrivals + case * 32 + np.minimum(halves, 31),
        o.rivals + (case * 8 + np.minimum(demand - missing, 7)) * 16 + slack(halves, demand),
        o.draws + (case * (o.turns + 1) + draws) * 3 + np.minimum(wilds, 2),
        o.spare + (case * (_SPARE + 1) + np.minimum(spare, _SPARE)) * 6 + np.minimum(dumps, 5),
    )


def key_row(
    o: Offsets, group: Any, key: Any, state: Any, missing: Any, supply: Any, demand: Any, draws: Any
) -> Any:
    """For a line that waits for no key, how many tiles of one key the other lines leave it."""
    case = ((group * KEYS_SHOWN + key) * FIRST_KEY + state) * (_MISSING + 1) + np.minimum(
        missing, _MISSING
    )
    return o.key + case * 16 + slack(arrivals(o, supply, draws), demand + missing)


def pattern_row(o: Offsets, sort: Any, pattern: Any) -> Any:
    """A line's very keys, place by place."""
    return o.pattern + sort * _PATTERNS + pattern


def next_pattern(o: Offsets, pattern: Any, key: Any, is_empty: Any) -> Any:
    """The pattern with one more cell. It is a number in base ``states``, hashed if it is large."""
    return (pattern * o.states + key + is_empty) % (_PATTERNS - 3)


def output_rows(o: Offsets, line: Any, sort: Any, state: Any) -> tuple[Any, Any]:
    """The weights of a line's output: those that it shares, and its own."""
    return o.sort_output + sort * o.states + state, o.line_output + line * o.states + state


def crossing_row(o: Offsets, sort: Any, state: Any, missing: Any, fits: Any, is_filled: Any) -> Any:
    """What a cell knows of a line through it. ``fits`` tiles suit it and its partner."""
    case = (sort * o.states + state) * (_MISSING + 1) + np.minimum(missing, _MISSING)
    return (
        o.crossing
        + case * (_FITS + 2)
        + np.maximum(np.minimum(fits, _FITS), is_filled * (_FITS + 1))
    )


def empty_cell_rows(
    o: Offsets, cell: Any, waiting: Any, fits: Any, touching: Any, draws: Any
) -> tuple[Any, Any]:
    """An empty cell's inputs. ``fits`` tiles suit all the ``waiting`` lines through it."""
    case = np.minimum(waiting, 6) * (2 * _FITS + 1) + np.minimum(fits, 2 * _FITS)
    return o.fits + case * 10 + draws * 10 // (o.turns + 1), o.cell + cell * 7 + touching


def filled_cell_rows(o: Offsets, cell: Any, kind: Any) -> tuple[Any, Any]:
    """A filled cell's inputs, which only rules that are opaque need."""
    return o.tile_on_cell + cell * o.kinds + kind, o.tile + kind


def arrivals(o: Offsets, supply: Any, draws: Any) -> Any:
    """How many of those tiles a fair shuffle would bring, in halves."""
    return 2 * supply * draws // np.maximum(draws + o.undrawn, 1)


def slack(halves: Any, demand: Any) -> Any:
    return np.minimum(np.maximum(halves - 2 * demand + 6, 0), 15)


#: All of the above, for Numba to compile.
ROW_FUNCTIONS = (
    *(line_rows, key_row, pattern_row, next_pattern, output_rows),
    *(crossing_row, empty_cell_rows, filled_cell_rows, arrivals, slack),
)


def offsets_for(
    model: Model, groups: int, lines: int, sorts: int, states: int, is_opaque: bool
) -> Offsets:
    """The rows that a network with so many of each thing needs."""
    kinds, cells, turns = len(model.kinds), model.cells, model.rules.turns
    shorts = _MISSING + 1
    cases = (FIRST_KEY + 1) * shorts
    sizes = {
        "line": lines * states * shorts,
        "sort": sorts * states * shorts,
        "supply": cases * (_SUPPLY + 1) * 3,
        "arrivals": cases * 32,
        "rivals": cases * 8 * 16,
        "draws": cases * (turns + 1) * 3,
        "spare": cases * (_SPARE + 1) * 6,
        "key": groups * KEYS_SHOWN * FIRST_KEY * shorts * 16,
        "pattern": sorts * _PATTERNS * is_opaque,
        "sort_output": sorts * states,
        "line_output": lines * states,
        "crossing": sorts * states * shorts * (_FITS + 2),
        "fits": 7 * (2 * _FITS + 1) * 10,
        "cell": cells * 7,
        "tile_on_cell": cells * kinds * is_opaque,
        "tile": kinds,
        "cell_output": 2,
        "board": turns + 1,
        "board_output": turns + 1,
        "previous": kinds + 1,
        "drawn": kinds,
    }
    starts = dict(
        zip([*sizes, "rows"], accumulate(sizes.values(), initial=NO_ROW + 1), strict=True)
    )
    undrawn = len(model.rules.tiles) - turns
    return Offsets(**starts, states=states, kinds=kinds, turns=turns, undrawn=undrawn)
