"""One field of a table: any value as text, a total, and text that a spreadsheet will not run."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence, Set
from datetime import datetime, time
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from hexpipes._common.checks import MAX_NUMBER
from hexpipes._common.envelope import MAX_NESTING
from hexpipes._common.wording import quoted
from hexpipes.board import Board
from hexpipes.errors import NotationError
from hexpipes.geometry import Cell, Shape
from hexpipes.notation.words import MAX_TEXT_LENGTH
from hexpipes.scoring.award import Points, exact_points

TOO_DEEP = f"lists and dicts may nest at most {MAX_NESTING} levels deep"

_TOTAL = re.compile(
    r"(?P<number>[-+]?\d{1,40}(?:/0*+[1-9]\d{0,39}|(?:[.,]\d{1,40})?(?:e[-+]?\d\d?)?))"
    r"(?: ?(?:points?|pts?\.?))?",
    re.IGNORECASE,
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}(?![\de])", re.IGNORECASE)
_NO_VALUE = frozenset({"", "-", "--", "\u2014", "nan", "<na>", "na", "n/a", "null", "none"})
# A float cannot hold a seventh of a shared bonus, but no other small fraction is as near.
_LARGEST_DENOMINATOR = 1_000_000
# The start of a formula, a guard or a comment; or a fraction, which would be taken for a date.
_NEEDS_GUARD = re.compile(r"[-=+@\uff0d\uff1d\uff0b\uff20'#]|\d++/\d++\Z")


def text_of(value: Any, shape: Shape) -> str:
    """A value from Python or JSON as it would be typed. A missing one is empty."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, Cell):
        return shape.name(value)
    pieces, length = [], 0
    for piece in _pieces(value, shape, 0):
        pieces.append(piece)
        length += len(piece)
        if length > MAX_TEXT_LENGTH:
            raise NotationError(f"a board's text may have {MAX_TEXT_LENGTH:,} characters")
    return "".join(pieces).strip()


def _pieces(value: Any, shape: Shape, depth: int) -> Iterator[str]:
    if depth > MAX_NESTING:
        raise NotationError(TOO_DEEP)
    if getattr(value, "ndim", 0):  # a NumPy array, or pandas' Series
        value = value.to_dict() if hasattr(value, "to_dict") else value.tolist()
    if isinstance(value, Board):  # by cell, so that no order applies to it
        if value.shape != shape:
            raise NotationError(
                "the board has another shape; pass the rules that it was played under"
            )
        value = {cell: value[cell] for cell in value.shape}
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield f"{text_of(key, shape)}="
            is_blank = is_missing(item) or (isinstance(item, str) and not item.strip())
            yield from ["..."] if is_blank else _pieces(item, shape, depth + 1)
            yield "\n"
    elif isinstance(value, Sequence) and not isinstance(value, str | bytes):
        yield "["
        for place, item in enumerate(value):
            yield ", " if place else ""
            yield from ["..."] if item is None else _pieces(item, shape, depth + 1)
        yield "]"
    else:
        yield _scalar_text(value)


def _scalar_text(value: Any) -> str:
    if is_missing(value):
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, Set):
        return "set"  # its tiles have no order, so they must not be read as a board
    if isinstance(value, int) and abs(value) > MAX_NUMBER:
        return quoted(value)  # Python refuses to print thousands of digits
    if isinstance(value, Real) and not isinstance(value, Rational) and float(value).is_integer():
        return str(int(float(value)))
    if isinstance(value, float) and _THOUSANDS_OR_DECIMALS.fullmatch(str(value)):
        return f"{value}0"
    return str(value)


def is_missing(value: Any) -> bool:
    """Whether the value is ``None``, or what a data frame has for a blank."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, Real) and value != value


def _plain_number(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\u2212", "-").replace("\u2013", "-").strip()


def is_blank(text: str) -> bool:
    """Whether a field that should hold a board or a total says that there is none."""
    return len(text) < 5 and _plain_number(text).lower() in _NO_VALUE


def is_total(text: str) -> bool:
    """Whether the text is one number."""
    return _TOTAL.fullmatch(_plain_number(text)) is not None


def rough_total(text: str) -> Points | None:
    """The number that a field holds, if any, with any point or comma taken as a decimal one."""
    match = _TOTAL.fullmatch(_plain_number(text))
    if match is None:
        return None
    exact = Fraction(match["number"].replace(",", "."))
    return exact_points(exact if "/" in text else exact.limit_denominator(_LARGEST_DENOMINATOR))


def total_of(text: str) -> Points:
    """The number that a field holds: ``160``, ``-3``, ``160.0``, ``82,5`` or ``60/7``."""
    total = rough_total(text)
    if total is None:
        raise NotationError(f"{quoted(text)} is not a total; write a number, such as 160")
    if _THOUSANDS_OR_DECIMALS.match(_plain_number(text)):
        raise NotationError(
            f"the total {quoted(text)} may have thousands or decimals; write it without a "
            "separator, or as a fraction"
        )
    return total


def guarded(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would run it or it would not read back."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguarded(field: str) -> str:
    """The text that `guarded` was given. Any other apostrophe is part of a name."""
    return field[1:] if field.startswith("'") and _NEEDS_GUARD.match(field, 1) else field
