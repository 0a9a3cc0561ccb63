"""A batch of positions as one graph: a node for each position, live line and empty cell."""

from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.standard.positions import (
    CELL_LINES,
    CELLS,
    DEAD,
    EMPTY,
    FITTING,
    LINE_AXES,
    LINE_CELLS,
    LINE_LENGTHS,
    LINES,
    OPEN,
    POINTS,
    POOL,
    RANKS,
    SPARE,
    TILES,
    Floats,
    Integers,
    Positions,
    empty_cells,
    undrawn_tiles,
)

LINE_FEATURES, CELL_FEATURES, BOARD_FEATURES = 40, 32, 64
#: Lines of one position are rivals if they have the same axis and state.
RIVAL_GROUPS = 12


def _chances() -> Floats:
    exactly = np.zeros((CELLS + 1, TILES + 1, CELLS + 1))
    for draws in range(CELLS + 1):
        pool = draws + SPARE
        for supply in range(pool + 1):
            hits = range(min(supply, draws) + 1)
            ways = [comb(supply, hit) * comb(pool - supply, draws - hit) for hit in hits]
            exactly[draws, supply, : len(ways)] = np.array(ways) / comb(pool, draws)
    return exactly[..., ::-1].cumsum(axis=2)[..., ::-1].astype(np.float32)


#: By draws left, tiles of some sort in the pool and a number: the chance that so many come.
CHANCES = _chances()
#: A line's points by state, on the network's scale.
WORTH = (POINTS / 20).astype(np.float32)

# A cell's kind is the states of its three lines, as a number in base 5.
_KINDS = np.array(list(product(range(5), repeat=3)))
#: By kind of cell and tile, a bit for each axis on which the tile spoils nothing.
FITS = ((_KINDS[:, None] == RANKS) | (_KINDS[:, None] >= OPEN)) @ np.array([1, 2, 4])
#: By kind of cell, the masks of the tiles that fit each axis, each pair of axes, and all three.
FITTING_AXES = np.stack(
    [(FITS & axes == axes) @ (1 << np.arange(TILES)) for axes in (1, 2, 4, 3, 5, 6, 7)], axis=1
).astype(np.int32)
_FITTING_AT_START = np.bitwise_count(FITTING_AXES).astype(np.float32)
_KIND_FLAGS = np.eye(5, dtype=np.float32)[_KINDS].reshape(len(_KINDS), -1)


class Graph(NamedTuple):
    """The network's inputs. Nodes are sorted by position, and index -1 means no node."""

    board_features: Floats
    line_features: Floats
    cell_features: Floats
    #: The position that each line node and each cell node belongs to.
    line_boards: Integers
    cell_boards: Integers
    #: By cell node and axis, the line node through it.
    cell_lines: Integers
    #: Each line node's group of rivals.
    line_rivals: Integers
    line_states: Integers
    #: What each line node's outputs are multiplied by.
    line_scales: Floats
    cell_kinds: Integers
    #: By position and tile, the chance that it comes next.
    tile_chances: Floats


def graph_of(positions: Positions) -> Graph:
    """The graph of positions that each have an empty cell."""
    states, pools = positions[:, :LINES], positions[:, POOL]
    draws = np.bitwise_count(positions[:, EMPTY]).astype(np.intp)
    supplies = np.bitwise_count(pools[:, None] & FITTING[:, :OPEN].ravel())
    undrawn = undrawn_tiles(positions)
    pool_sizes = draws[:, None] + SPARE
    board_features = np.concatenate(
        [
            undrawn,
            draws[:, None] == np.arange(1, CELLS + 1),
            supplies / 5,
            supplies / pool_sizes * 3,
        ],
        axis=1,
        dtype=np.float32,
    )

    line_boards, lines = np.nonzero(states != DEAD)
    line_states = states[line_boards, lines].astype(np.intp)
    rivals = line_boards * RIVAL_GROUPS + LINE_AXES[lines] * 4 + line_states
    line_features = _line_features(positions[line_boards], lines, line_states, rivals)
    nodes = np.full(states.shape, -1)
    nodes[line_boards, lines] = np.arange(len(lines))

    cell_boards, cells = np.nonzero(empty_cells(positions))
    through = cell_boards[:, None], CELL_LINES[cells]
    kinds = states[through] @ np.array([25, 5, 1])
    return Graph(
        board_features,
        line_features,
        _cell_features(kinds, pools[cell_boards, None], draws[cell_boards, None]),
        line_boards,
        cell_boards,
        nodes[through],
        rivals,
        line_states,
        np.where(line_states == OPEN, np.float32(1), WORTH[lines, line_states]),
        kinds,
        (undrawn / pool_sizes).astype(np.float32),
    )


def _line_features(
    positions: Positions, lines: Integers, states: Integers, rivals: Integers
) -> Floats:
    nodes, axes, is_open = np.arange(len(lines)), LINE_AXES[lines], states == OPEN
    draws = np.bitwise_count(positions[:, EMPTY]).astype(np.intp)
    missing = np.bitwise_count(positions[:, EMPTY] & LINE_CELLS[lines]).astype(np.intp)
    supplies = np.bitwise_count(positions[:, POOL, None] & FITTING[axes])
    supply = supplies[nodes, states] * ~is_open
    demand = np.bincount(rivals, missing).astype(np.intp)[rivals]
    worth, chance = WORTH[lines, states], CHANCES[draws, supply, missing]
    share = supply / (draws + SPARE)

    features = np.zeros((len(lines), LINE_FEATURES), np.float32)
    features[nodes, axes * 4 + states] = 1
    features[nodes, 9 + LINE_LENGTHS[lines]] = 1
    features[nodes, 14 + missing] = 1
    features[nodes, 20 + np.minimum(np.maximum(supply - missing, 0), 5)] = ~is_open
    features[:, 26:37].T[:] = [
        worth,
        chance,
        worth * chance,
        draws / 10,
        missing / draws,
        share * draws / 3,
        (demand - missing) / 4,
        CHANCES[draws, supply, demand],
        CHANCES[draws, supply, missing + 1],
        share * 3,
        missing / 3,
    ]
    chances = CHANCES[draws[:, None], supplies[:, :OPEN], missing[:, None]]
    features[:, 37:] = chances * WORTH[lines, :OPEN] * is_open[:, None]
    return features


def _cell_features(kinds: Integers, pools: Integers, draws: Integers) -> Floats:
    fitting = np.bitwise_count(pools & FITTING_AXES[kinds])
    fitting_several = fitting[:, 3:]
    return np.concatenate(
        [
            _KIND_FLAGS[kinds],
            fitting / _FITTING_AT_START[kinds],
            CHANCES[draws, fitting_several, 1],
            fitting_several * (2 / (draws + SPARE)),
            draws / 10,
            np.ones(draws.shape),
        ],
        axis=1,
        dtype=np.float32,
    )
