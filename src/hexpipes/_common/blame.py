"""Saying where in the input an error arose."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexpipes._common.wording import printable
from hexpipes.errors import ErrorT, HexpipesError, prefixed


def located(error: ErrorT, *places: str) -> ErrorT:
    """The error, after those of the places that are not empty."""
    context = ", ".join(printable(place[:200]) for place in places if place)
    return prefixed(f"{context}: ", error) if context else error


@contextmanager
def blamed(*places: str) -> Iterator[None]:
    """Raise any error as `located` there."""
    try:
        yield
    except HexpipesError as error:
        raise located(error, *places) from None
