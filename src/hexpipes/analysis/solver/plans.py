"""The plans that the plan kernel searches."""

from collections.abc import Sequence
from math import prod

import numpy as np

from hexpipes._common.compiled import Array
from hexpipes.analysis.families import Family
from hexpipes.analysis.solver.plan_kernel import Plans
from hexpipes.analysis.solver.puzzle import Puzzle
from hexpipes.scoring.payouts import WILD_KEY, PayingLine

#: How many families the kernel takes at once: one rule's three axes.
LAYER = 3
_MOST_KEYS = 6
_MOST_PLANS = 6_000


def plan_count(family: Family) -> int:
    """The ways to give each of the family's lines a key or none."""
    return prod(len(line.points) + 1 for line in family.lines)


def can_plan(family: Family) -> bool:
    """Whether the family has few keys and plans, and no penalty.

    Wild tiles serve any key's plan, so a line that can be all wild must pay the most for that.
    """
    may_be_wild = [
        line.points for line in family.lines if len(line.cells) <= family.keys.count(WILD_KEY)
    ]
    return (
        all(p.get(WILD_KEY, 0) > p[key] for p in may_be_wild for key in p if key != WILD_KEY)
        and max(family.keys) < _MOST_KEYS
        and all(min(line.points.values()) > 0 for line in family.lines)
        and plan_count(family) <= _MOST_PLANS
    )


def mask(flags: Sequence[bool] | Array) -> int:
    """A bit for each flag that is set."""
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def plans_for(layer: Sequence[Family], puzzle: Puzzle, skip_half_turns: bool = False) -> Plans:
    """The plans of up to three families, perhaps without those that are half turns of others."""
    families = [*layer, *[Family((0,) * len(puzzle.tiles), ())] * (LAYER - len(layer))]
    # After the keys come one that only wild tiles have, if it pays, and one that any tile has.
    wild_pays = any(WILD_KEY in line.points for family in layer for line in family.lines)
    any_key = 1 + max(max(family.keys) for family in families) + wild_pays
    axes = [_axis_plans(family, puzzle, any_key) for family in families]
    if skip_half_turns and _is_symmetric(puzzle):
        points, keys = axes[0]
        first_of_pair = [plan <= plan[::-1] for plan in keys.tolist()]
        axes[0] = points[first_of_pair], keys[first_of_pair]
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
        cells=wants @ (1 << np.arange(puzzle.rules.turns)),
        needs=wants.sum(axis=2),
        accepts=np.concatenate(accepts),
        tiles=tiles,
        stop=np.zeros(1, bool),
    )


def _is_symmetric(puzzle: Puzzle) -> bool:
    """Whether reversing the order of the cells, which is a half turn, keeps every total."""
    last = puzzle.rules.turns - 1
    return not puzzle.kept and all(
        PayingLine(tuple(last - cell for cell in reversed(line.cells)), line.points) in family.lines
        for family in puzzle.families
        for line in family.lines
    )


def _axis_plans(family: Family, puzzle: Puzzle, any_key: int) -> tuple[Array, Array]:
    """Each plan's points, best first, and the key that it wants on each cell."""
    points, keys = np.zeros(1, np.int64), np.full((1, puzzle.rules.turns), any_key, np.uint8)
    for line in family.lines:
        kept_keys = {family.keys[puzzle.kept[cell]] for cell in line.cells if cell in puzzle.kept}
        options = {any_key: 0} | {
            key % any_key: line.points[key] for key in line.points if kept_keys <= {key, WILD_KEY}
        }
        keys = np.repeat(keys, len(options), axis=0)
        keys[:, line.cells] = np.tile(list(options), len(points))[:, None]
        points = np.add.outer(points, list(options.values())).ravel()
    order = np.argsort(-points, kind="stable")
    return points[order], keys[order]
