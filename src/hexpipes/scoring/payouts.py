"""A line rule as plain numbers, which is all that the engines and saved games know of it."""

from collections import Counter
from collections.abc import Hashable, Sequence

from attrs import frozen

from hexpipes.geometry import Axis, Shape
from hexpipes.scoring.award import whole_points
from hexpipes.scoring.kinds import LineRule
from hexpipes.scoring.lines import checked_key
from hexpipes.tiles import WILD, Tile

#: The number that stands for the key `WILD`; other keys count from 0.
WILD_KEY = -1


@frozen
class PayingLine:
    """One line under one rule."""

    #: Indexes into the shape's cells.
    cells: tuple[int, ...]
    #: What the line pays for each key that the tiles could fill it with, unless that is 0.
    points: dict[int, int]


@frozen
class Payouts:
    """One rule's lines along one axis, which all tell tiles apart in the same way."""

    #: The key of each tile.
    keys: tuple[int, ...]
    lines: tuple[PayingLine, ...]


def payouts(rule: LineRule, axis: Axis, shape: Shape, tiles: Sequence[Tile]) -> Payouts:
    """Every way for those tiles to score along the axis."""
    keys = [checked_key(rule, tile, axis) for tile in tiles]
    supply = Counter(keys)
    plain_keys = (key for key in supply if key is not WILD)
    numbers: dict[Hashable, int] = {key: n for n, key in enumerate(plain_keys)} | {WILD: WILD_KEY}
    paying = []
    for line in rule.scored_lines(shape):
        if line.axis is axis:
            # Ask only about keys that can fill the line, as play would.
            enough = (k for k in supply if supply[k] + supply[WILD] * (k is not WILD) >= len(line))
            points = {numbers[key]: whole_points(rule.points(line, key)) for key in enough}
            if points := {key: value for key, value in points.items() if value}:
                paying.append(PayingLine(tuple(map(shape.index, line.cells)), points))
    return Payouts(tuple(numbers[key] for key in keys), tuple(paying))
