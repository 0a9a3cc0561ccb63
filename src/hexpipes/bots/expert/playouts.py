"""The total to expect when some tiles are gone, by Monte Carlo playouts with a control variate.

The networks have only seen full bags. With a smaller one they still choose well, but they miss how
much a player gains from knowing what will come. So the board is played out some times, and the luck
of each draw is taken off the totals: its value, less the mean value of the tiles that could have
come. That has mean zero however wrong the values are, and removes most of the noise.
"""

import numpy as np

from hexpipes.bots.expert.endgame import exact_value
from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.model import Positions, placed
from hexpipes.bots.expert.search import exact_values, is_solved_at_once

# Playouts are slow too, so an exact answer is worth this wait.
_SOLVING_SECONDS = 0.6
# A playout's turn costs about what one candidate of the search does, one draw ahead.
_PLAYOUTS_PER_CANDIDATE = 2
_FEWEST_PLAYOUTS, _MOST_PLAYOUTS = 8, 16


def played_out_total(evaluation: Evaluation, position: Positions, depth: int) -> float:
    """The final total to expect from one position, before the next draw."""
    if evaluation.solving_seconds(position) <= _SOLVING_SECONDS:
        return exact_value(evaluation, position)
    affordable = _PLAYOUTS_PER_CANDIDATE * evaluation.most_candidates(
        position, lookahead=1, depth=depth
    )
    count = min(max(affordable, _FEWEST_PLAYOUTS), _MOST_PLAYOUTS)
    # A fixed seed gives the same answer each time, and the same draws to boards that are compared.
    model, source = evaluation.model, np.random.default_rng(0)
    positions, each_game, luck = position.repeat(count, axis=0), np.arange(count), np.zeros(count)
    while not is_solved_at_once(evaluation, positions, depth):
        left = model.left(positions)
        chances, drawn = model.chances(left), model.drawn(left, source)
        legal = model.legal(positions, chances > 0)  # [game, cell, kind]
        best = np.where(chances > 0, evaluation.move_scores(positions, legal).max(axis=1), 0)
        luck += best[each_game, drawn] - (best * chances).sum(axis=1)
        is_drawn = np.arange(len(model.kinds)) == drawn[:, None, None]
        values = evaluation.move_values(positions, legal & is_drawn)
        positions = placed(positions, drawn, values[each_game, :, drawn].argmax(axis=1))
    totals = exact_values(evaluation, positions)
    return float((totals - luck).mean())
