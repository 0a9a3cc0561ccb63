"""A board in Python's dicts and lists, as the text that says the same."""

from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

from hexpipes._common.envelope import MAX_NESTING
from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.words import check_length

TOO_DEEP = f"lists and dicts nest too deeply: the limit is {MAX_NESTING} levels"


def is_collection(value: object) -> bool:
    """Whether the value is a dict, a list or an array. A set's tiles have no order."""
    is_array = getattr(value, "ndim", 0) > 0
    return is_array or (
        isinstance(value, Mapping | Sequence) and not isinstance(value, str | bytes)
    )


def is_missing(value: Any) -> bool:
    """Whether the value is ``None``, or what a data frame has for a blank."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, Real) and value != value


def text_of(value: Any, shape: Shape) -> str:
    """The value as it would be typed."""
    pieces, length = [], 0
    for piece in _pieces(value, shape, 0):
        pieces.append(piece)
        length += len(piece)
        check_length(length)
    return "".join(pieces)


def _pieces(value: Any, shape: Shape, depth: int) -> Iterator[str]:
    if depth > MAX_NESTING:
        raise NotationError(TOO_DEEP)
    if getattr(value, "ndim", 0):  # It is a NumPy array, or pandas' Series.
        value = value.to_dict() if hasattr(value, "to_dict") else value.tolist()
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield f"{shape.name(key) if isinstance(key, Cell) else key}="
            is_blank = is_missing(item) or (isinstance(item, str) and not item.strip())
            yield from ["..."] if is_blank else _pieces(item, shape, depth + 1)
            yield "\n"
    elif is_collection(value):
        yield "["
        for place, item in enumerate(value):
            yield ", " if place else ""
            yield from ["..."] if item is None else _pieces(item, shape, depth + 1)
        yield "]"
    elif isinstance(value, int | set | frozenset):
        # Python refuses to print thousands of digits, and a set's tiles must not be read in turn.
        yield quoted(value) if isinstance(value, int) else "set"
    elif not is_missing(value):
        yield str(value)
