"""A batch of boards as one graph: a node for each board, live line and empty cell.

The weights depend on the order of the features, and on the constants that bring each near 1.
"""

from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.model import Floats, Integers
from hexpipes.bots.expert.standard.encoding import (
    AXES,
    BAG_MASK,
    CELL_LINES,
    CELLS,
    DEAD,
    EMPTY_MASK,
    FITTING,
    LINE_AXES,
    LINE_LENGTHS,
    LINE_MASKS,
    LINES,
    OPEN,
    POINTS,
    RANK_COUNT,
    RANKS,
    STATE_COUNT,
    TILES,
    Encoded,
    is_empty,
    is_in_bag,
)

# The widths of what the three functions at the end of this file give.
LINE_FEATURES, CELL_FEATURES, BOARD_FEATURES = 40, 32, 64
_LIVE_STATES = OPEN + 1
#: On one board, the lines of one axis and state are in a *contest* for the same tiles.
CONTESTS = AXES * _LIVE_STATES

# A line's features begin with four one-hot blocks. Their first columns, and that of the numbers:
_CONTEST_COLUMN, _LENGTH_COLUMN, _MISSING_COLUMN, _SURPLUS_COLUMN, _NUMBERS_COLUMN = (
    0,
    12,
    15,
    20,
    26,
)
_SHORTEST_LINE, _MOST_SURPLUS = 3, 5

# What features are divided by.
_TYPICAL_POINTS, _TYPICAL_DRAWS, _TYPICAL_SUPPLY = 20, 10, 5
_TYPICAL_MISSING, _TYPICAL_COMPETITION = 3, 4
_TYPICAL_SHARE, _TYPICAL_SHARE_FITTING_SEVERAL = 1 / 3, 1 / 2


def _hypergeometric_tails() -> Floats:
    most_unused = TILES - CELLS
    exactly = np.zeros((most_unused + 1, CELLS + 1, TILES + 1, CELLS + 1))
    for unused, draws in product(range(most_unused + 1), range(CELLS + 1)):
        bag = draws + unused
        for supply in range(bag + 1):
            hits = range(min(supply, draws) + 1)
            ways = [comb(supply, hit) * comb(bag - supply, draws - hit) for hit in hits]
            exactly[unused, draws, supply, : len(ways)] = ways
        exactly[unused, draws] /= comb(bag, draws)
    at_least = np.flip(np.flip(exactly, axis=-1).cumsum(axis=-1), axis=-1)
    return at_least.astype(np.float32)


#: [tiles that will stay in the bag, draws, suitable tiles, n]: the chance that n or more come.
CHANCES = _hypergeometric_tails()
#: [line, state]: its points, on the network's scale.
WORTH = (POINTS / _TYPICAL_POINTS).astype(np.float32)

# A cell's *context* is the states of its three lines, as the digits of one number.
_CONTEXTS = np.array(list(product(range(STATE_COUNT), repeat=AXES)))  # [context, axis]
_DIGIT_VALUES = STATE_COUNT ** np.arange(AXES)[::-1]
_CONTEXT_ONE_HOTS = np.eye(STATE_COUNT, dtype=np.float32)[_CONTEXTS].reshape(len(_CONTEXTS), -1)
# [context, tile, axis]: whether the line there waits for that tile's number, or for none.
_SPOILS_NOTHING = (_CONTEXTS[:, None] == RANKS) | (_CONTEXTS[:, None] >= OPEN)
#: [context, tile]: a bit for each axis on which the tile spoils nothing.
FITS = _SPOILS_NOTHING @ (1 << np.arange(AXES))
# Sets of axes, as such bits: each one, each pair, and all three.
_AXIS_SETS = np.array([0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111])[:, None]
# [context, set of axes, tile]: whether the tile fits them all.
_FITS_SET = (FITS[:, None] & _AXIS_SETS) == _AXIS_SETS
# [context, set of axes]: the mask of those tiles, and how many they are.
_FITTING_MASKS = (_FITS_SET @ (1 << np.arange(TILES))).astype(np.int32)
_FITTING_AT_START = np.bitwise_count(_FITTING_MASKS).astype(np.float32)


class Graph(NamedTuple):
    """The network's inputs. Nodes are sorted by board, and index -1 means no node."""

    board_features: Floats  # [board, feature]
    line_features: Floats  # [line node, feature]
    cell_features: Floats  # [cell node, feature]
    line_boards: Integers  # [line node]: the board that it belongs to
    cell_boards: Integers  # [cell node]: the same
    cell_lines: Integers  # [cell node, axis]: the line node through it
    line_contests: Integers  # [line node]: its contest, numbered through all the boards
    line_states: Integers  # [line node]
    line_scales: Floats  # [line node]: what its outputs are multiplied by
    cell_contexts: Integers  # [cell node]
    tile_chances: Floats  # [board, tile]: the chance that it comes next


def graph_of(boards: Encoded) -> Graph:
    """The graph of boards that each have an empty cell."""
    states = boards[:, :LINES]
    line_boards, lines = np.nonzero(states != DEAD)
    line_states = states[line_boards, lines].astype(np.intp)
    own_contests = LINE_AXES[lines] * _LIVE_STATES + line_states
    contests = line_boards * CONTESTS + own_contests
    line_nodes = np.full(states.shape, -1)
    line_nodes[line_boards, lines] = np.arange(len(lines))

    cell_boards, cells = np.nonzero(is_empty(boards))
    through = cell_boards[:, None], CELL_LINES[cells]
    contexts = states[through] @ _DIGIT_VALUES

    in_bag = is_in_bag(boards)
    return Graph(
        board_features=_board_features(boards),
        line_features=_line_features(boards[line_boards], lines, line_states, contests),
        cell_features=_cell_features(boards[cell_boards], contexts),
        line_boards=line_boards,
        cell_boards=cell_boards,
        cell_lines=line_nodes[through],
        line_contests=contests,
        line_states=line_states,
        line_scales=np.where(line_states == OPEN, np.float32(1), WORTH[lines, line_states]),
        cell_contexts=contexts,
        tile_chances=(in_bag / in_bag.sum(axis=1, keepdims=True)).astype(np.float32),
    )


def _count(masks: Integers) -> Integers:
    return np.bitwise_count(masks).astype(np.intp)


def _stretch(boards: Encoded) -> Floats:
    """By board, what to multiply a count of tiles in the bag by: 1, unless some tiles are gone.

    The network has only seen bags of the usual size, and would take a small one for a poor one.
    """
    usual_size = _count(boards[:, EMPTY_MASK]) + TILES - CELLS
    return usual_size / _count(boards[:, BAG_MASK])


def _board_features(boards: Encoded) -> Floats:
    bags, draws = boards[:, BAG_MASK, None], _count(boards[:, EMPTY_MASK, None])
    supplies = _count(bags & FITTING[:, :RANK_COUNT].ravel())  # [board, one of the nine numbers]
    stretch = _stretch(boards)[:, None]
    columns = [
        is_in_bag(boards) * stretch,
        draws == np.arange(1, CELLS + 1),
        supplies * stretch / _TYPICAL_SUPPLY,
        supplies / _count(bags) / _TYPICAL_SHARE,
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _line_features(
    boards: Encoded, lines: Integers, states: Integers, contests: Integers
) -> Floats:
    """Each argument has an item for each line node."""
    nodes, axes, is_open = np.arange(len(lines)), LINE_AXES[lines], states == OPEN
    draws, bag_size = _count(boards[:, EMPTY_MASK]), _count(boards[:, BAG_MASK])
    unused = bag_size - draws
    missing = _count(boards[:, EMPTY_MASK] & LINE_MASKS[lines])
    supplies = _count(boards[:, BAG_MASK, None] & FITTING[axes])  # [node, state]
    supply = np.where(is_open, 0, supplies[nodes, states])
    demand = np.bincount(contests, weights=missing).astype(np.intp)[contests]
    worth, chance = WORTH[lines, states], CHANCES[unused, draws, supply, missing]
    share = supply / bag_size
    surplus = np.rint(supply * _stretch(boards)).astype(np.intp) - missing

    features = np.zeros((len(lines), LINE_FEATURES), np.float32)
    features[nodes, _CONTEST_COLUMN + contests % CONTESTS] = 1
    features[nodes, _LENGTH_COLUMN + LINE_LENGTHS[lines] - _SHORTEST_LINE] = 1
    features[nodes, _MISSING_COLUMN + missing - 1] = 1
    features[nodes, _SURPLUS_COLUMN + np.clip(surplus, 0, _MOST_SURPLUS)] = ~is_open
    numbers = [
        worth,
        chance,  # that enough of its tiles come
        worth * chance,
        draws / _TYPICAL_DRAWS,
        missing / draws,  # the share of the draws that it needs
        share * draws / _TYPICAL_MISSING,  # its tiles to expect
        (demand - missing) / _TYPICAL_COMPETITION,  # what the rest of its contest needs
        CHANCES[unused, draws, supply, demand],  # that enough come for the whole contest
        CHANCES[unused, draws, supply, missing + 1],  # that one comes to spare
        share / _TYPICAL_SHARE,
        missing / _TYPICAL_MISSING,
    ]
    for column, values in enumerate(numbers, _NUMBERS_COLUMN):
        features[:, column] = values
    # Last, for an open line: what each of its three numbers promises.
    by_rank = CHANCES[unused[:, None], draws[:, None], supplies[:, :RANK_COUNT], missing[:, None]]
    features[:, -RANK_COUNT:] = by_rank * WORTH[lines, :RANK_COUNT] * is_open[:, None]
    return features


def _cell_features(boards: Encoded, contexts: Integers) -> Floats:
    """Each argument has an item for each cell node."""
    bags, draws = boards[:, BAG_MASK, None], _count(boards[:, EMPTY_MASK, None])
    bag_size = _count(bags)
    fitting = np.bitwise_count(bags & _FITTING_MASKS[contexts])  # [node, set of axes]
    fitting_several = fitting[:, AXES:]
    columns = [
        _CONTEXT_ONE_HOTS[contexts],
        fitting * _stretch(boards)[:, None] / _FITTING_AT_START[contexts],
        CHANCES[bag_size - draws, draws, fitting_several, 1],
        fitting_several / bag_size / _TYPICAL_SHARE_FITTING_SEVERAL,
        draws / _TYPICAL_DRAWS,
        np.ones(draws.shape),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)
