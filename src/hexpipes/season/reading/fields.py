"""One field of a table: any value as text, and the total that a text gives."""

import re
import unicodedata
from datetime import datetime, time
from fractions import Fraction
from functools import lru_cache
from numbers import Rational, Real
from typing import Any

from hexpipes._common.wording import quoted
from hexpipes.board import Board
from hexpipes.errors import NotationError
from hexpipes.geometry import Shape
from hexpipes.notation.values import text_of
from hexpipes.scoring.award import Points, exact_points

#: Stands for a workbook's formula that has no saved value.
UNSAVED = "#UNSAVED!"
SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?]|###+)")

_TOTAL = re.compile(
    r"(?P<number>[-+]?\d{1,40}(?:/0*+[1-9]\d{0,39}|(?:[.,]\d{1,40})?(?:e[-+]?\d\d?)?))"
    r"(?: ?(?:points?|pts?\.?|punkte|pont))?",
    re.IGNORECASE,
)
_DIGIT_OR_TILE = re.compile(r"\d|(?<!\S)[*x]{3}[sm]?(?!\S)")
_LONGEST_TOTAL = 100
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}(?![\de])", re.IGNORECASE)
_NO_VALUE = {"", "-", "--", "\u2013", "\u2014", "nan", "<na>", "na", "n/a", "null", "none"}
# A float cannot hold a seventh of a shared bonus, but no other small fraction is as near.
_LARGEST_DENOMINATOR = 1_000_000


def field_of(value: Any, shape: Shape) -> str:
    """A value from Python, JSON or a workbook as it would be typed. A missing one is empty."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, Board):
        if value.shape != shape:
            remedy = "pass the rules that it was played under"
            raise NotationError("the board has another shape", remedy=remedy)
        value = {cell: value[cell] for cell in shape}  # No order applies to named cells.
    elif isinstance(value, datetime) and value == value and value.time() == time():
        value = value.date()
    elif isinstance(value, Real) and not isinstance(value, Rational):
        if float(value).is_integer():
            value = int(float(value))
        elif _THOUSANDS_OR_DECIMALS.fullmatch(str(value)):
            return f"{value}0"
    return text_of(value, shape).strip()


def is_blank(field: str) -> bool:
    """Whether a field that should hold a result says that there is none."""
    return len(field) < 5 and field.lower() in _NO_VALUE


def is_words(field: str) -> bool:
    """Whether the field has letters, and nothing of a total or a board."""
    has_letters = re.search(r"[^\W\d_]", field) is not None
    return has_letters and not (_DIGIT_OR_TILE.search(field) or SPREADSHEET_ERROR.match(field))


def is_total(field: str) -> bool:
    """Whether the field is one number."""
    return len(field) < _LONGEST_TOTAL and _TOTAL.fullmatch(_plain_number(field)) is not None


@lru_cache(maxsize=4096)
def total_of(field: str) -> Points:
    """The number that a field holds: ``160``, ``-3``, ``160.0``, ``82,5`` or ``60/7``."""
    match = _TOTAL.fullmatch(_plain_number(field))
    if match is None:
        raise NotationError(
            f"{quoted(field)} is not a total",
            remedy="write a number such as 160, or leave it blank for someone who did not play",
        )
    if _THOUSANDS_OR_DECIMALS.match(match[0]):
        raise NotationError(
            f"the total {quoted(field)} may have thousands or decimals",
            remedy="write it without a separator, or as a fraction",
        )
    exact = Fraction(match["number"].replace(",", "."))
    return exact_points(exact if "/" in field else exact.limit_denominator(_LARGEST_DENOMINATOR))


def _plain_number(field: str) -> str:
    return unicodedata.normalize("NFKC", field).replace("\u2212", "-").replace("\u2013", "-")
