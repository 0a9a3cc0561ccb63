"""Showing text that a user supplied, so that it stays text."""

import unicodedata
from collections.abc import Iterable, Sequence

# Controls, line breaks and unassigned or half characters drive a terminal or break XML.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Cn", "Zl", "Zp"})
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """The text with each control character spelled out as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_unsafe(char) else char for char in text)


def _is_unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _DIRECTION_OVERRIDES


def quoted(value: object, limit: int = 40) -> str:
    """A value as an error message cites it: its ``repr``, cut short."""
    try:
        text = printable(repr(value))
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listed(items: Iterable[object], limit: int = 20) -> str:
    """``a, b and c``, cut short after ``limit`` items."""
    words = [printable(str(item)) for item in items]
    if len(words) > limit:
        words[limit:] = [f"{len(words) - limit} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """``1 tile``, ``2 tiles``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def text_width(text: str) -> int:
    """How many terminal columns the text takes."""
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if not unicodedata.combining(char)
    )


def aligned(rows: Sequence[Sequence[object]], align: str) -> str:
    """Rows in columns; ``align`` has ``<`` or ``>`` for each column."""
    texts = [[printable(str(value)) for value in row] for row in rows]
    widths = [max(map(text_width, column)) for column in zip(*texts, strict=True)]

    def padded(text: str, width: int, side: str) -> str:
        padding = " " * (width - text_width(text))
        return text + padding if side == "<" else padding + text

    return "\n".join("  ".join(map(padded, row, widths, align)).rstrip() for row in texts)
