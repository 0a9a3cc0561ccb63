"""Batches of games: dealing them, playing them with the network, and scoring them."""

from typing import NamedTuple

import numpy as np

from hexpipes.bots.expert.learned import kernels
from hexpipes.bots.expert.learned.layout import Layout
from hexpipes.bots.expert.model import Floats, Integers, Model, Positions
from hexpipes.results import standings_of

# Noise in the choice of a move, in the network's unit. It varies widely between games, so that
# the network can also judge the boards of poor players.
_TYPICAL_NOISE, _WILD_NOISE, _WILD_SHARE = 0.05, 3.0, 0.02
# At a table, players of one mind would build one board, and never outbid each other.
_OPENING_NOISE, _OPENING_MOVES = 0.25, 3


class Games(NamedTuple):
    """Finished games. All but the final positions are by game and turn."""

    full: Positions
    kinds: Integers
    moves: Integers
    #: The network's values of the best move and of the one that was played.
    best: Floats
    chosen: Floats


def deals(model: Model, count: int, source: np.random.Generator) -> Integers:
    """By game and turn, the kind that is drawn."""
    left, turns = np.tile(model.stock, (count, 1)), []
    for _ in range(model.rules.turns):
        turns.append(model.drawn(left, source))
        left[np.arange(count), turns[-1]] -= 1
    return np.stack(turns, axis=1)


def play(
    model: Model, layout: Layout, weights: Floats, kinds: Integers, source: np.random.Generator
) -> Games:
    """Play those deals, each move by the network's values and some noise."""
    count, turns = kinds.shape
    levels = np.where(
        source.random(count) < _WILD_SHARE,
        _WILD_NOISE,
        _TYPICAL_NOISE * source.lognormal(size=count),
    )
    levels = np.tile(levels[:, None].astype(np.float32), turns)
    levels[:, :_OPENING_MOVES] += _OPENING_NOISE * bool(model.rules.table_rules)
    noise = source.random((count, turns, model.cells), np.float32) * levels[..., None]
    best, chosen = np.zeros((2, count, turns), np.float32)
    games = Games(np.tile(model.start, (count, 1)), kinds, np.zeros_like(kinds), best, chosen)
    scratch, legal = kernels.scratch_for(layout), np.ones((count, model.cells), bool)
    if model.is_free:
        kernels.play(layout, weights, scratch, *games, legal, noise, 0, turns)
        return games
    boards, cells = [model.rules.first_board] * count, model.rules.shape.cells
    for turn in range(turns):
        legal[:] = False
        drawn, previous = kinds[:, turn].tolist(), games.full[:, -1].tolist()
        for game, board in enumerate(boards):
            legal[game, model.legal_indexes(board, drawn[game], previous[game])] = True
        kernels.play(layout, weights, scratch, *games, legal, noise, turn, turn + 1)
        moves = zip(boards, games.moves[:, turn].tolist(), drawn, strict=True)
        boards = [board.place(cells[cell], model.kinds[kind]) for board, cell, kind in moves]
    return games


def final_totals(model: Model, full: Positions, players: int) -> Floats:
    """Each board's total. Boards that follow each other sit at one table."""
    if not model.rules.table_rules:
        return model.line_points([*full.T[:-1]]) + model.board_points(full)
    boards, names = iter(model.boards_of(full)), [str(seat + 1) for seat in range(players)]
    tables = (dict(zip(names, boards, strict=False)) for _ in range(len(full) // players))
    return np.array(
        [
            float(score.total)
            for table in tables
            for score in standings_of(table, model.rules).values()
        ]
    )
