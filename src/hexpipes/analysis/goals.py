"""Line rules as tables of numbers, which is all that the fast engines know of them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from attrs import frozen

from hexpipes.errors import UnsupportedRuleError
from hexpipes.geometry import Axis, Shape
from hexpipes.scoring import LineRule
from hexpipes.scoring.award import whole_points
from hexpipes.scoring.lines import checked_key
from hexpipes.tiles import WILD, Tile

#: The number that stands for the key `WILD`; other keys count from 0.
WILD_KEY = -1
#: Totals stay exact in the 64-bit floats in which the solver reports them.
MAX_TOTAL = 10**15


@frozen
class Goal:
    """One line under one rule."""

    cells: tuple[int, ...]
    #: What the line pays for each key that the tiles could fill it with, unless that is 0.
    points: dict[int, int]


@frozen
class Family:
    """One rule's lines along one axis. They share no cell, and tell tiles apart the same way."""

    #: The key of each tile.
    keys: tuple[int, ...]
    goals: tuple[Goal, ...]


def families_of(rules: Iterable[LineRule], shape: Shape, tiles: Sequence[Tile]) -> list[Family]:
    """Every way for those tiles to score."""
    families = [
        family for rule in rules for axis in Axis for family in _families(rule, axis, shape, tiles)
    ]
    if (reach := widest_total(families)) > MAX_TOTAL:
        raise UnsupportedRuleError(
            f"totals could reach {reach:.1e} under these rules, and analysis works up to "
            f"{MAX_TOTAL:.0e}; use smaller numbers, or score each board with score()"
        )
    return families


def widest_total(families: Iterable[Family]) -> int:
    """No total is further from 0 than this."""
    return sum(max(map(abs, goal.points.values())) for family in families for goal in family.goals)


def _families(rule: LineRule, axis: Axis, shape: Shape, tiles: Sequence[Tile]) -> list[Family]:
    lines = [line for line in rule.scored_lines(shape) if line.axis is axis]
    keys: list[Any] = [checked_key(rule, tile, axis) for tile in tiles]
    supply = Counter(keys)
    wilds = supply[WILD]
    numbers: dict[Hashable, int] = {
        key: n for n, key in enumerate(k for k in supply if k is not WILD)
    }
    numbers[WILD] = WILD_KEY
    goals = []
    for line in lines:
        # Ask only about keys that can fill the line, as play would.
        possible = [key for key in supply if supply[key] + wilds * (key is not WILD) >= len(line)]
        points = {numbers[key]: whole_points(rule.points(line, key)) for key in possible}
        if paying := {key: value for key, value in points.items() if value}:
            goals.append(Goal(tuple(map(shape.index, line.cells)), paying))
    numbered = tuple(numbers[key] for key in keys)
    return [Family(numbered, tuple(group)) for group in _without_overlaps(goals)]


def _without_overlaps(goals: Iterable[Goal]) -> list[list[Goal]]:
    """Groups that share no cell. There is just one, unless a rule has lines of its own."""
    groups: dict[int, list[Goal]] = {}
    first_free: dict[int, int] = {}
    for goal in goals:
        group = max(first_free.get(cell, 0) for cell in goal.cells)
        groups.setdefault(group, []).append(goal)
        first_free |= dict.fromkeys(goal.cells, group + 1)
    return list(groups.values())
