"""One item of a score."""

import operator
from collections.abc import Iterable
from fractions import Fraction
from numbers import Integral
from typing import Any, TypeAlias, cast

from attrs import field, frozen

from hexpipes._common.checks import instance
from hexpipes._common.wording import quoted
from hexpipes.errors import RulesError
from hexpipes.geometry import Cell, Line, Shape

Points: TypeAlias = int | Fraction


def exact_points(value: Points) -> Points:
    """The value as an ``int`` if it is whole, else as a ``Fraction``."""
    if isinstance(value, int | Integral):
        return int(operator.index(value))
    if isinstance(value, Fraction | float) and value % 1 == 0:
        return int(value)
    if isinstance(value, Fraction):
        return value
    raise RulesError(f"points must be a whole number or a Fraction, not {quoted(value)}")


def whole_points(value: int) -> int:
    """What a line rule's ``points`` gave, as an ``int``."""
    if type(value) is int:
        return value
    if isinstance(points := exact_points(value), Fraction):
        raise RulesError(f"a line rule's points must be a whole number, not {points}")
    return points


def _cells(cells: Iterable[Cell | str]) -> tuple[Cell, ...]:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise RulesError(f"an award's cells must come as a list, not {quoted(cells)}")
    return cast(tuple[Cell, ...], tuple(cells))  # scoring turns any names into cells


@frozen
class Award:
    """One item of a score.

    Args:
        label: What the points are for, as a score prints it.
        points: A whole number or a ``Fraction``. A penalty is negative.
        cells: The cells that earned it, or their names, for pictures to light. There may be none.
        line: The line that earned it, if one did.
        key: What that line's tiles agreed on: the number for `Pipes`, and the symbol for a ray.
        rule: The part of the scoring that gave it. Scoring fills this in.

    Raises:
        RulesError: If the points are not exact, such as 1.5.

    >>> hp.Award("a 9 in the middle", 20, ["C3"]).points
    20
    """

    label: str = field(converter=str)
    points: Points = field(converter=exact_points)
    cells: tuple[Cell, ...] = field(converter=_cells)
    line: Line | None = None
    key: Any = field(default=None, eq=False)
    rule: Any = field(default=None, eq=False, repr=False)


def checked_awards(awards: Iterable[Award], shape: Shape, rule: object) -> tuple[Award, ...]:
    """What a user's rule gave, once it is seen to be awards on that shape."""
    if not isinstance(awards, Iterable):
        raise RulesError(f"{rule!r} must give a list of awards, not {quoted(awards)}")
    checked = []
    for award in awards:
        cells = tuple(map(shape.cell, instance(award, Award, "each award of a scoring rule").cells))
        checked.append(Award(award.label, award.points, cells, award.line, award.key, rule))
    return tuple(checked)
