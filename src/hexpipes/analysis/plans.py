"""The tables that the plan kernel searches."""

from collections.abc import Sequence
from math import prod

import numpy as np

from hexpipes.analysis.compiled import Array
from hexpipes.analysis.goals import WILD_KEY, Family, Goal
from hexpipes.analysis.plan_kernel import Plans
from hexpipes.analysis.puzzle import Puzzle

#: How many families the kernel takes at once: one rule's three axes.
LAYER = 3
_MOST_KEYS = 6
_MOST_PLANS = 5_000


def plan_count(family: Family) -> int:
    """The ways to give each of the family's lines a key or none."""
    return prod(len(goal.points) + 1 for goal in family.goals)


def can_plan(family: Family) -> bool:
    """Whether the family has few keys and plans, no penalty, and no line that is all wild."""
    return (
        all(len(goal.cells) > family.keys.count(WILD_KEY) for goal in family.goals)
        and max(family.keys) < _MOST_KEYS
        and all(min(goal.points.values()) > 0 for goal in family.goals)
        and plan_count(family) <= _MOST_PLANS
    )


def mask(flags: Sequence[bool] | Array) -> int:
    """A bit for each flag that is set."""
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def plans_for(layer: Sequence[Family], puzzle: Puzzle, fold: bool = False) -> Plans:
    """Tables for up to three families. To ``fold`` is to skip the half turns of other boards."""
    families = [*layer, *[Family((0,) * len(puzzle.tiles), ())] * (LAYER - len(layer))]
    any_key = 1 + max(max(family.keys) for family in families)
    axes = [_axis_plans(family, puzzle, any_key) for family in families]
    if fold and _is_symmetric(puzzle):
        points, keys = axes[0]
        upright = [plan <= plan[::-1] for plan in keys.tolist()]
        axes[0] = points[upright], keys[upright]
    tiles = np.array(
        [
            [mask(np.isin(family.keys, (key, WILD_KEY))) for key in range(any_key)]
            for family in families
        ]
    )
    accepts = [np.append(tiles[axis], -1)[keys] for axis, (_, keys) in enumerate(axes)]
    wants = np.concatenate([keys for _, keys in axes])[:, None, :] == np.arange(any_key)[:, None]
    return Plans(
        starts=np.cumsum([0, *(len(points) for points, _ in axes)]),
        points=np.concatenate([points for points, _ in axes]),
        cells=wants @ (1 << np.arange(len(puzzle.rules.shape))),
        needs=wants.sum(axis=2),
        accepts=np.concatenate(accepts),
        tiles=tiles,
    )


def _is_symmetric(puzzle: Puzzle) -> bool:
    """Whether reversing the order of the cells, which is a half turn, keeps every total."""
    last = len(puzzle.rules.shape) - 1
    return not puzzle.kept and all(
        Goal(tuple(last - cell for cell in reversed(goal.cells)), goal.points) in family.goals
        for family in puzzle.families
        for goal in family.goals
    )


def _axis_plans(family: Family, puzzle: Puzzle, any_key: int) -> tuple[Array, Array]:
    """Each plan's points, best first, and the key that it wants on each cell."""
    points, keys = np.zeros(1, np.int64), np.full((1, len(puzzle.rules.shape)), any_key, np.uint8)
    for goal in family.goals:
        kept_keys = {family.keys[puzzle.kept[cell]] for cell in goal.cells if cell in puzzle.kept}
        options = {any_key: 0} | {
            key: goal.points[key] for key in goal.points if kept_keys <= {key, WILD_KEY}
        }
        keys = np.repeat(keys, len(options), axis=0)
        keys[:, goal.cells] = np.tile(list(options), len(points))[:, None]
        points = np.add.outer(points, list(options.values())).ravel()
    order = np.argsort(-points, kind="stable")
    return points[order], keys[order]
