"""The line rules' payouts, in the groups that the fast engines work on."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from hexpipes.errors import UnsupportedRuleError
from hexpipes.geometry import Axis
from hexpipes.rules import Rules
from hexpipes.scoring.payouts import PayingLine, Payouts, payouts
from hexpipes.tiles import Tile

#: Payouts whose lines share no cell.
Family: TypeAlias = Payouts
#: Totals stay exact in the 64-bit floats in which the solver reports them.
MAX_TOTAL = 10**15


def families_of(rules: Rules, tiles: Sequence[Tile]) -> tuple[list[Family], int]:
    """Every way for those tiles to score under the line rules, and what is printed already."""
    every = [payouts(r, axis, rules.first_board, tiles) for r in rules.line_rules for axis in Axis]
    families = [family for whole in every for family in _without_overlaps(whole)]
    printed_points = sum(whole.printed_points for whole in every)
    if (reach := widest_total(families) + abs(printed_points)) > MAX_TOTAL:
        raise UnsupportedRuleError(
            f"totals could reach {reach:.1e} under these rules, and analysis works up to "
            f"{MAX_TOTAL:.0e}; use smaller numbers, or score each board with score()"
        )
    return families, printed_points


def widest_total(families: Iterable[Family]) -> int:
    """No total is further from 0 than this."""
    return sum(max(map(abs, line.points.values())) for family in families for line in family.lines)


def _without_overlaps(whole: Payouts) -> list[Family]:
    """Groups that share no cell. There is just one, unless a rule has lines of its own."""
    groups: dict[int, list[PayingLine]] = {}
    first_free: dict[int, int] = {}
    for line in whole.lines:
        group = max(first_free.get(cell, 0) for cell in line.cells)
        groups.setdefault(group, []).append(line)
        first_free |= dict.fromkeys(line.cells, group + 1)
    return [Family(whole.keys, tuple(group)) for group in groups.values()]
