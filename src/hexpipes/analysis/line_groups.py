"""The line rules' payouts, in the groups that the fast engines work on.

A *group* is one `Payouts` whose lines share no cell. As a rule it is all the lines of one line
rule along one axis, so the standard game has three.
"""

from collections.abc import Iterable, Sequence

from hexpipes.errors import UnsupportedRuleError
from hexpipes.geometry import Axis
from hexpipes.rules import Rules
from hexpipes.scoring.payouts import PayingLine, Payouts, payouts
from hexpipes.tiles import Tile

#: Totals stay exact in the 64-bit floats in which the solver reports them.
MAX_TOTAL = 10**15


def line_groups(rules: Rules, tiles: Sequence[Tile]) -> tuple[list[Payouts], int]:
    """Every way for those tiles to score under the line rules, and the points printed already."""
    groups, printed_points = [], 0
    for rule in rules.line_rules:
        for axis in Axis:
            along_axis = payouts(rule, axis, rules.first_board, tiles)
            groups += _without_overlaps(along_axis)
            printed_points += along_axis.printed_points
    if (reach := widest_total(groups, printed_points)) > MAX_TOTAL:
        raise UnsupportedRuleError(
            f"totals could reach {reach:.1e} under these rules, and analysis works up to "
            f"{MAX_TOTAL:.0e}",
            remedy="use smaller numbers, or score each board with score()",
        )
    return groups, printed_points


def widest_total(groups: Iterable[Payouts], printed_points: int) -> int:
    """No total is further from 0 than this."""
    return sum(stake(line) for group in groups for line in group.lines) + abs(printed_points)


def stake(line: PayingLine) -> int:
    """The most that the line can win or lose."""
    return max(map(abs, line.points.values()))


def _without_overlaps(along_axis: Payouts) -> list[Payouts]:
    """Greedy colouring: each line goes in the group after the last one that has any of its cells.

    There is just one group, unless a rule has lines of its own that overlap.
    """
    groups: dict[int, list[PayingLine]] = {}
    first_free_group: dict[int, int] = {}  # by cell
    for line in along_axis.lines:
        number = max(first_free_group.get(cell, 0) for cell in line.cells)
        groups.setdefault(number, []).append(line)
        first_free_group |= dict.fromkeys(line.cells, number + 1)
    return [Payouts(along_axis.keys, tuple(lines)) for lines in groups.values()]
