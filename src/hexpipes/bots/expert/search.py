"""Depth-limited expectimax with iterative deepening, only on the cells that may be best.

The evaluation first values the position that each legal cell leaves. The cells near the best are
the *candidates*: they are valued again one draw ahead, those still near the best two draws ahead,
and so on. Where few cells are empty, the exact endgame takes over.
"""

import numpy as np

from hexpipes.bots.expert.endgame import exact_value
from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.model import Floats, Integers, Positions, empty_count, placed

MAX_DEPTH, DEFAULT_DEPTH = 4, 3

# Cells whose values are this close are *twins*; most are mirror images. They are searched
# once and get one value, so that rounding errors do not choose between them.
_NETWORK_NOISE, _EXACT_NOISE = 1e-3, 1e-9


def cell_values(
    evaluation: Evaluation, position: Positions, kind: int, cells: Integers, depth: int
) -> Floats:
    """For each of the cells, the final total to expect if a tile of that kind goes there."""
    after = placed(position.repeat(len(cells), axis=0), kind, cells)
    if is_solved_at_once(evaluation, after, depth):
        values = exact_values(evaluation, after)
        return values[_first_twins(values, _EXACT_NOISE)]

    overlooked = evaluation.overlooked(after)
    values = evaluation.first_values(position, kind, cells, depth) + overlooked
    twins = _first_twins(values, _NETWORK_NOISE)
    if _deepen(evaluation, after, values, overlooked, np.unique(twins), depth):
        return values[twins]
    # A second opinion ranks the cells, but the best one keeps its calibrated total.
    advised = values + evaluation.second_opinion(after)
    behind_the_best = advised.max() - advised
    best_total = values[advised.argmax()] + evaluation.correction(empty_count(after), is_hint=True)
    totals: Floats = best_total - behind_the_best[twins]
    return totals


def expected_total(evaluation: Evaluation, position: Positions, depth: int) -> float:
    """The final total to expect from one position, before the next draw."""
    if is_solved_at_once(evaluation, position, depth):
        return exact_value(evaluation, position)
    _, mean = worth_of_draws(evaluation, position)
    return mean + evaluation.correction(empty_count(position), is_hint=False)


def searched_values(evaluation: Evaluation, positions: Positions, lookahead: int) -> Floats:
    """The final totals to expect, as the evaluation judges them after this many draws."""
    if lookahead == 0 or not empty_count(positions):
        return evaluation.values(positions)
    model = evaluation.model
    chances = model.chances(model.left(positions))  # [position, kind]
    replies = evaluation.promising(positions, model.legal(positions, chances > 0))
    values = evaluation.move_values(positions, replies)  # [position, cell, kind]
    rows, kinds = np.nonzero(chances)
    if lookahead == 1:
        best = values.max(axis=1)[rows, kinds]
    else:
        # Following only the best reply loses little: the others are as good, or far worse.
        best_cells = values.argmax(axis=1)[rows, kinds]
        after = placed(positions[rows], kinds, best_cells)
        best = searched_values(evaluation, after, lookahead - 1)
    return np.bincount(rows, weights=best * chances[rows, kinds]).astype(float)


def worth_of_draws(evaluation: Evaluation, position: Positions) -> tuple[Floats, float]:
    """Each kind's best value if it comes next, and the mean of those."""
    model = evaluation.model
    (chances,) = model.chances(model.left(position))
    legal = model.legal(position, chances[None] > 0)
    (values,) = evaluation.move_values(position, legal)
    _, cells, kinds = np.nonzero(legal)
    after = placed(position.repeat(len(cells), axis=0), kinds, cells)
    values[cells, kinds] += evaluation.overlooked(after)
    best = np.where(chances > 0, values.max(axis=0), 0)
    return best, float(best @ chances)


def is_solved_at_once(evaluation: Evaluation, positions: Positions, depth: int) -> bool:
    """Whether these positions get their exact values, with no estimate first."""
    is_full = not empty_count(positions)
    return is_full or evaluation.can_solve(positions[:1], len(positions), lookahead=0, depth=depth)


def exact_values(evaluation: Evaluation, positions: Positions) -> Floats:
    """`exact_value` of each position."""
    return np.array([exact_value(evaluation, position[None]) for position in positions])


def _deepen(
    evaluation: Evaluation,
    after: Positions,
    values: Floats,
    overlooked: Floats,
    candidates: Integers,
    depth: int,
) -> bool:
    """Improve the values in place, one draw at a time. Gives whether the best ones are exact."""
    for lookahead in range(1, depth):
        lowest = values[candidates].max() - evaluation.margins[lookahead - 1]
        near_the_best = candidates[values[candidates] >= lowest]
        best_first = near_the_best[np.argsort(-values[near_the_best], kind="stable")]
        candidates = best_first[: evaluation.most_candidates(after[:1], lookahead, depth)]
        if len(candidates) <= 1:
            break
        is_exact = evaluation.can_solve(after[:1], len(candidates), lookahead, depth)
        if is_exact:
            deeper = exact_values(evaluation, after[candidates])
        else:
            deeper = searched_values(evaluation, after[candidates], lookahead)
            if not evaluation.is_scored(empty_count(after) - lookahead):
                deeper += overlooked[candidates]
        # Most of the network's error is common to all the cells, so those left behind move too.
        values += deeper.max() - values[candidates].max()
        values[candidates] = deeper
        if is_exact:
            return True
    return False


def _first_twins(values: Floats, noise: float) -> Integers:
    """For each value, the index of the first one that is within the noise of it."""
    are_twins = abs(values[:, None] - values) <= noise
    firsts: Integers = are_twins.argmax(axis=1)
    return firsts
