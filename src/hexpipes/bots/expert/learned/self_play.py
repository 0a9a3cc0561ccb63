"""Dealing games, and playing them with the network."""

import math

import numpy as np

from hexpipes.bots.expert.learned.compiled.games import Games, play_turns
from hexpipes.bots.expert.learned.compiled.workspace import workspace_for
from hexpipes.bots.expert.learned.wiring import Wiring
from hexpipes.bots.expert.model import PREVIOUS, Floats, Integers, Model

# Exploration: each move's value gets uniform noise, whose range is given in the network's unit. The
# range varies widely between games, and a few are nearly random, so that poor boards are seen too.
_TYPICAL_NOISE = 0.05
_RANDOM_PLAY_NOISE, _RANDOM_PLAY_SHARE = 3.0, 0.02
# At a table, players of one mind would build one board, and never outbid each other.
_OPENING_NOISE, _OPENING_MOVES = 0.25, 3
_DEALS_KEPT = 100_000


def deals(model: Model, count: int, source: np.random.Generator) -> Integers:
    """By game and turn, the kind that is drawn."""
    left = np.tile(model.stock, (count, 1))
    kinds = np.zeros((count, model.rules.turns), int)
    for turn in range(model.rules.turns):
        kinds[:, turn] = model.drawn(left, source)
        left[np.arange(count), kinds[:, turn]] -= 1
    return kinds


class Dealer:
    """Gives batches of deals. A user's deal may be slow, so only a share of each batch is fresh."""

    def __init__(self, model: Model, fresh_share: float, source: np.random.Generator) -> None:
        self._model, self._fresh_share, self._source = model, fresh_share, source
        self._kept = np.zeros((_DEALS_KEPT, model.rules.turns), int)  # a ring buffer
        self._dealt = 0

    def batch(self, count: int) -> Integers:
        """By deal and turn, the kind that is drawn."""
        fresh_count = math.ceil(self._fresh_share * count)
        fresh = (self._dealt + np.arange(fresh_count)) % _DEALS_KEPT
        self._kept[fresh] = deals(self._model, fresh_count, self._source)
        self._dealt += fresh_count
        reused = self._source.integers(min(self._dealt, _DEALS_KEPT), size=count - fresh_count)
        kinds: Integers = self._kept[self._source.permutation(np.concatenate([fresh, reused]))]
        return kinds


def play(
    model: Model, wiring: Wiring, weights: Floats, kinds: Integers, source: np.random.Generator
) -> Games:
    """Play those deals, each move by the network's values and some noise."""
    count, turns = kinds.shape
    games = Games(
        positions=np.tile(model.start, (count, 1)),
        kinds=kinds,
        cells=np.zeros_like(kinds),
        played_values=np.zeros((count, turns), np.float32),
        best_values=np.zeros((count, turns), np.float32),
    )
    noise, work = _noise(model, count, source), workspace_for(wiring)
    is_legal = np.ones((count, model.cell_count), bool)
    if model.is_free:
        play_turns(wiring, weights, work, games, is_legal, noise, (0, turns))
        return games

    # A policy is Python code that takes a Board, so the games go on one turn at a time.
    boards, cells = [model.rules.first_board] * count, model.rules.shape.cells
    for turn in range(turns):
        drawn, previous = kinds[:, turn].tolist(), games.positions[:, PREVIOUS].tolist()
        is_legal[:] = False
        for game, board in enumerate(boards):
            is_legal[game, model.legal_indexes(board, drawn[game], previous[game])] = True
        play_turns(wiring, weights, work, games, is_legal, noise, (turn, turn + 1))
        moves = zip(boards, games.cells[:, turn].tolist(), drawn, strict=True)
        boards = [board.place(cells[cell], model.kinds[kind]) for board, cell, kind in moves]
    return games


def _noise(model: Model, count: int, source: np.random.Generator) -> Floats:
    """By game, turn and cell, what to add to the value of that move."""
    turns = model.rules.turns
    is_random = source.random(count) < _RANDOM_PLAY_SHARE
    by_game = np.where(is_random, _RANDOM_PLAY_NOISE, _TYPICAL_NOISE * source.lognormal(size=count))
    by_turn = np.tile(by_game[:, None].astype(np.float32), turns)
    if model.rules.table_rules:
        by_turn[:, :_OPENING_MOVES] += _OPENING_NOISE
    return source.random((count, turns, model.cell_count), np.float32) * by_turn[:, :, None]
