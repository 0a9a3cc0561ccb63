"""Listing every plan of a group of lines, as the arrays that the plan kernel searches."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from hexpipes._common.compiled import Array
from hexpipes.analysis.solver.plan_kernel import Plans
from hexpipes.analysis.solver.puzzle import Puzzle
from hexpipes.scoring.payouts import WILD_KEY, PayingLine, Payouts

#: How many groups the kernel takes at once: one rule's three axes.
AXES = 3
_MOST_KEYS = 6
_MOST_PLANS = 6_000
_EVERY_TILE = -1  # as a bit mask


class _AxisPlans(NamedTuple):
    """The plans of one group, the best first."""

    #: [plan]: what it pays.
    points: Array
    #: [plan, cell]: the key that it wants there.
    keys: Array


def plan_count(group: Payouts) -> int:
    """The ways to give each of the group's lines a key or none."""
    return prod(len(line.points) + 1 for line in group.lines)


def can_plan(group: Payouts) -> bool:
    """Whether the group has few keys and plans, and a plan never pays more than its board does."""
    return (
        all(can_claim(line, group) for line in group.lines)
        and max(group.keys) < _MOST_KEYS
        and plan_count(group) <= _MOST_PLANS
    )


def can_claim(line: PayingLine, group: Payouts) -> bool:
    """Whether any tiles that fit the key that the line is given, or none, pay at least as much."""
    # A board may win a line that has been given no key, which must not lower its total.
    if min(line.points.values()) <= 0:
        return False
    # Wild tiles fit any key, so a line that they can fill must pay the most for that.
    if len(line.cells) > group.keys.count(WILD_KEY):
        return True
    when_wild = line.points.get(WILD_KEY, 0)
    return all(when_wild > points for key, points in line.points.items() if key != WILD_KEY)


def bit_mask(flags: Sequence[bool] | Array) -> int:
    """A bit for each flag that is set."""
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def plans_for(groups: Sequence[Payouts], puzzle: Puzzle, skip_half_turns: bool = False) -> Plans:
    """The plans of up to three groups.

    ``skip_half_turns`` breaks a symmetry: if turning a board half round keeps its total, only one
    of each such pair is searched.
    """
    no_lines = Payouts(keys=(0,) * len(puzzle.tiles), lines=())
    groups = [*groups, *[no_lines] * (AXES - len(groups))]
    # The keys are numbered from 0: the plain ones, one that only wild tiles have (if a wholly
    # wild line pays), and lastly the key of a cell that takes any tile.
    plain_key_count = 1 + max(max(group.keys) for group in groups)
    wild_pays = any(WILD_KEY in line.points for group in groups for line in group.lines)
    any_key = plain_key_count + 1 if wild_pays else plain_key_count

    axes = [_axis_plans(group, puzzle, any_key) for group in groups]
    if skip_half_turns and _is_symmetric(puzzle):
        axes[0] = _without_half_turns(axes[0])

    tiles = np.array([_tiles_by_key(group, key_count=any_key) for group in groups])
    accepts = []
    for tiles_by_key, axis in zip(tiles, axes, strict=True):
        with_any_key = np.append(tiles_by_key, _EVERY_TILE)
        accepts.append(with_any_key[axis.keys])
    keys = np.concatenate([axis.keys for axis in axes])
    # [plan, key, cell]: whether the plan wants that key on that cell.
    wants = keys[:, None, :] == np.arange(any_key)[:, None]
    cell_bits = 1 << np.arange(puzzle.rules.turns)
    return Plans(
        starts=np.cumsum([0, *(len(axis.points) for axis in axes)]),
        points=np.concatenate([axis.points for axis in axes]),
        cells=wants @ cell_bits,
        needs=wants.sum(axis=2),
        accepts=np.concatenate(accepts),
        tiles=tiles,
        stop=np.zeros(1, bool),
    )


def _tiles_by_key(group: Payouts, key_count: int) -> list[int]:
    """For each key, the mask of the tiles that have it or are wild."""
    return [bit_mask(np.isin(group.keys, (key, WILD_KEY))) for key in range(key_count)]


def _axis_plans(group: Payouts, puzzle: Puzzle, any_key: int) -> _AxisPlans:
    """The Cartesian product of the lines' options, built up a line at a time."""
    points = np.zeros(1, np.int64)
    keys = np.full((1, puzzle.rules.turns), any_key, np.uint8)
    for line in group.lines:
        options = _options(line, group, puzzle, any_key)
        # Each plan so far becomes one plan for each option.
        line_keys = np.tile(list(options), len(points))
        keys = np.repeat(keys, len(options), axis=0)
        keys[:, line.cells] = line_keys[:, None]
        points = np.add.outer(points, list(options.values())).ravel()
    best_first = np.argsort(-points, kind="stable")
    return _AxisPlans(points[best_first], keys[best_first])


def _options(line: PayingLine, group: Payouts, puzzle: Puzzle, any_key: int) -> dict[int, int]:
    """The points for each key that a plan may give the line, around the tiles that are kept."""
    kept_keys = {group.keys[puzzle.kept[cell]] for cell in line.cells if cell in puzzle.kept}
    options = {any_key: 0}
    for key, points in line.points.items():
        if kept_keys <= {key, WILD_KEY}:
            # A wholly wild line pays here, so the key before `any_key` is the wild tiles' own.
            options[any_key - 1 if key == WILD_KEY else key] = points
    return options


def _is_symmetric(puzzle: Puzzle) -> bool:
    """Whether reversing the order of the cells, which is a half turn, keeps every total."""
    last_cell = puzzle.rules.turns - 1

    def turned(line: PayingLine) -> PayingLine:
        return PayingLine(tuple(last_cell - cell for cell in reversed(line.cells)), line.points)

    return not puzzle.kept and all(
        turned(line) in group.lines for group in puzzle.groups for line in group.lines
    )


def _without_half_turns(axis: _AxisPlans) -> _AxisPlans:
    is_first_of_pair = [keys <= keys[::-1] for keys in axis.keys.tolist()]
    return _AxisPlans(axis.points[is_first_of_pair], axis.keys[is_first_of_pair])
