"""Checks on arguments that many parts of the library take."""

import math
import operator
from collections.abc import Iterable
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

from hexpipes._common.wording import quoted
from hexpipes.errors import RulesError

T = TypeVar("T")

#: Long enough for any game, short enough that the largest board's text can be read back.
MAX_NUMBER = 10**30 - 1


def whole_number(value: Any, what: str, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> int:
    """The value as a plain ``int``, since a NumPy integer would overflow later."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise RulesError(f"{what} must be a whole number, not {quoted(value)}")
    number = operator.index(value)
    if not low <= number <= high:
        bound = f"at least {low:,}" if number < low else f"at most {high:,}"
        raise RulesError(f"{what} must be {bound}, not {quoted(number)}")
    return number


def positive_number(value: Any, what: str) -> float:
    """The value as a ``float``, if it is finite and above 0."""
    if not (isinstance(value, Real) and 0 < float(value) < math.inf):
        raise RulesError(f"{what} must be a number above 0, not {quoted(value)}")
    return float(value)


def instance(value: T, kind: type, what: str) -> T:
    """The value, if it is of that kind."""
    if isinstance(value, kind):
        return value
    if isinstance(value, type) and issubclass(value, kind):
        raise RulesError(f"{what} needs its brackets: {value.__name__}(), not {value.__name__}")
    raise RulesError(f"{what} must be a {kind.__name__}, not {quoted(value)}")


def at_most(limit: int, items: Iterable[T], what: str) -> tuple[T, ...]:
    """The items, refusing too many without reading them all."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise RulesError(f"the {what} must come as a list, not {quoted(items)}")
    taken = tuple(islice(items, limit + 1))
    if len(taken) > limit:
        raise RulesError(f"too many {what}: the limit is {limit:,}")
    return taken
