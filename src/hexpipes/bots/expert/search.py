"""Depth-limited expectimax, which spends its time only on the cells that may be best."""

import numpy as np

from hexpipes.bots.expert.endgame import exact_value
from hexpipes.bots.expert.evaluation import Evaluation
from hexpipes.bots.expert.model import Flags, Floats, Integers, Positions, empty_count, placed

MAX_DEPTH, DEFAULT_DEPTH = 4, 3

# Cells whose values are this close are taken for twins, as mirror images are. They are searched
# once and get one value, so that rounding errors do not choose between them.
_NETWORK_NOISE, _EXACT_NOISE = 1e-3, 1e-9


def cell_values(
    evaluation: Evaluation, position: Positions, kind: int, cells: Integers, depth: int
) -> Floats:
    """For each of the cells, the final total to expect if a tile of that kind goes there."""
    after = placed(position.repeat(len(cells), axis=0), kind, cells)
    if _is_solved(evaluation, after, depth):
        values = _exact_values(evaluation, after)
        return values[_first_twins(values, _EXACT_NOISE)]
    values = evaluation.first_values(position, kind, cells, depth)
    twins = _first_twins(values, _NETWORK_NOISE)
    rivals, is_exact = np.unique(twins), False
    for draws, margin in enumerate(evaluation.margins[: max(depth - 1, 0)], 1):
        rivals = rivals[values[rivals] >= values[rivals].max() - margin]
        most = evaluation.most_rivals(after[:1], draws, depth)
        rivals = rivals[np.argsort(-values[rivals], kind="stable")[:most]]
        if len(rivals) <= 1:
            break
        is_exact = evaluation.can_solve(after[:1], len(rivals), draws, depth)
        deeper = (
            _exact_values(evaluation, after[rivals])
            if is_exact
            else searched_values(evaluation, after[rivals], draws)
        )
        # Most of the network's error is common to all the cells, so those left behind move too.
        values += deeper.max() - values[rivals].max()
        values[rivals] = deeper
        if is_exact:
            break
    if not is_exact:
        # It ranks the cells, but leaves the best one's total as it was calibrated.
        advised = values + evaluation.second_opinion(after)
        values = advised - advised.max() + values[advised.argmax()]
    return values[twins] + evaluation.bias(empty_count(after), is_hint=True)


def expected_total(evaluation: Evaluation, position: Positions, depth: int) -> float:
    """The final total to expect from one position, before the next draw."""
    if _is_solved(evaluation, position, depth):
        return exact_value(evaluation, position)
    _, mean = worth_of_draws(evaluation, position)
    return mean + evaluation.bias(empty_count(position), is_hint=False)


def _is_solved(evaluation: Evaluation, positions: Positions, depth: int) -> bool:
    """Whether these positions get their exact values at once."""
    return not empty_count(positions) or evaluation.can_solve(
        positions[:1], len(positions), 0, depth
    )


def searched_values(evaluation: Evaluation, positions: Positions, draws: int) -> Floats:
    """The final totals to expect, as the evaluation judges them after this many draws."""
    if draws == 0 or not empty_count(positions):
        return evaluation.values(positions)
    model = evaluation.model
    chances = model.chances(model.left(positions))
    replies = evaluation.promising(positions, model.legal(positions, chances > 0))
    values = move_values(evaluation, positions, replies)
    rows, kinds = np.nonzero(chances)
    if draws == 1:
        best = values.max(axis=1)[rows, kinds]
    else:  # following only the best reply loses little: its rivals are as good, or far worse
        after = placed(positions[rows], kinds, values.argmax(axis=1)[rows, kinds])
        best = searched_values(evaluation, after, draws - 1)
    return np.bincount(rows, best * chances[rows, kinds]).astype(float)


def move_values(evaluation: Evaluation, positions: Positions, moves: Flags) -> Floats:
    """By position, cell and kind, the value after each marked move; else minus infinity."""
    rows, cells, kinds = np.nonzero(moves)
    values = np.full(moves.shape, -np.inf)
    values[moves] = evaluation.values(placed(positions[rows], kinds, cells))
    return values


def worth_of_draws(evaluation: Evaluation, position: Positions) -> tuple[Floats, float]:
    """Each kind's best value if it comes next, and the mean of those."""
    model = evaluation.model
    (chances,) = model.chances(model.left(position))
    (values,) = move_values(evaluation, position, model.legal(position, chances[None] > 0))
    best = np.where(chances > 0, values.max(axis=0), 0)
    return best, float(best @ chances)


def _exact_values(evaluation: Evaluation, positions: Positions) -> Floats:
    return np.array([exact_value(evaluation, position[None]) for position in positions])


def _first_twins(values: Floats, noise: float) -> Integers:
    firsts: Integers = (abs(values[:, None] - values) <= noise).argmax(axis=1)
    return firsts
