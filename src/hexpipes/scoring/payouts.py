"""A line rule as plain numbers, which is all that the engines and saved games know of it."""

from collections import Counter
from collections.abc import Hashable, Sequence

from attrs import frozen

from hexpipes.board import Board
from hexpipes.geometry import Axis
from hexpipes.scoring.kinds import LineRule
from hexpipes.scoring.lines import checked_key, line_points
from hexpipes.tiles import WILD, Tile

#: The number that stands for the key `WILD`; other keys count from 0.
WILD_KEY = -1


@frozen
class PayingLine:
    """One line under one rule."""

    #: Its cells that have no printed tile, as indexes into the first board's empty cells.
    cells: tuple[int, ...]
    #: What the line pays for each key that the tiles could fill those with, unless that is 0.
    points: dict[int, int]


@frozen
class Payouts:
    """One rule's lines along one axis, which all tell tiles apart in the same way."""

    #: The key of each tile.
    keys: tuple[int, ...]
    lines: tuple[PayingLine, ...]
    #: The points of lines that are printed from end to end.
    printed_points: int = 0


def payouts(rule: LineRule, axis: Axis, start: Board, tiles: Sequence[Tile]) -> Payouts:
    """Every way for those tiles to score along the axis, around the tiles that are printed."""
    keys = [checked_key(rule, tile, axis) for tile in tiles]
    supply = Counter(keys)
    plain_keys = (key for key in supply if key is not WILD)
    numbers: dict[Hashable, int] = {key: n for n, key in enumerate(plain_keys)} | {WILD: WILD_KEY}
    places = {cell: place for place, cell in enumerate(start.empty_cells)}
    paying, printed_points = [], 0
    for line in rule.scored_lines(start.shape):
        if line.axis is not axis:
            continue
        printed = {checked_key(rule, t, axis) for cell in line.cells if (t := start[cell])} - {WILD}
        cells = tuple(places[cell] for cell in line.cells if cell in places)
        # Ask only about keys that can fill the line, as play would.
        enough = [k for k in supply if supply[k] + supply[WILD] * (k is not WILD) >= len(cells)]
        points = {
            numbers[key]: line_points(rule, line, next(iter(agreed), WILD))
            for key in (enough if cells else [WILD])
            if len(agreed := (printed | {key}) - {WILD}) <= 1
        }
        if not cells:
            printed_points += sum(points.values())
        elif points := {key: value for key, value in points.items() if value}:
            paying.append(PayingLine(cells, points))
    return Payouts(tuple(numbers[key] for key in keys), tuple(paying), printed_points)
