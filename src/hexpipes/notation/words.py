"""Cutting typed text into words, so that each tile is one word however it was spelled."""

import re
import unicodedata
from functools import cache

from hexpipes._common.wording import quoted
from hexpipes.errors import NotationError

MAX_TEXT_LENGTH = 1_000_000

_PLAIN_FORMS = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        **dict.fromkeys("\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a", " "),
        "\u3001": ",",
        **dict.fromkeys("\u2600\u263c\u2609\U0001f31e", "s"),
        **dict.fromkeys("\u263e\u263d\U0001f319", "m"),
        # Invisible: byte-order, direction and joining marks, emoji styles, DOS's end of file.
        **dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0e\ufe0f\x1a", ""),
    }
)
# A spreadsheet's error values, such as #N/A, only look like comments.
_COMMENT = re.compile(r"#(?!N/A\b|[A-Z/0]{3,7}[!?]).*")

_SEPARATORS = r"\s,;|/()\[\]{}"
_IN_WORD = f"[^{_SEPARATORS}]"
_WORD = re.compile(f"{_IN_WORD}+")
_PIPE = re.compile(r"\d+|[*xX]")
_SYMBOL = re.compile(r"[smSM]")
_COMPACT_TILE = re.compile(r"...[smSM]?")
# Parts two words as a space does, but never counts as the end of a group of tiles.
_SEAM = "\x1f"


def check_length(length: int) -> None:
    """Raise if so many characters are too many for one board."""
    if length > MAX_TEXT_LENGTH:
        raise NotationError(f"the text is too long: the limit is {MAX_TEXT_LENGTH:,} characters")


def plain(text: str) -> str:
    """The text with each look-alike character, and each line end, in its plain form."""
    if not isinstance(text, str):
        raise NotationError(f"this needs text, not {quoted(text)}")
    check_length(len(text))
    text = unicodedata.normalize("NFKC", text)
    check_length(len(text))  # Some characters unfold into many.
    return "\n".join(text.translate(_PLAIN_FORMS).splitlines())


def without_comments(text: str) -> str:
    """Plain text, with each line cut off at its ``#``."""
    return _COMMENT.sub("", text)


def respelled(text: str, digits: int) -> str:
    """Plain text with each tile as one word: ``(9, 7, 4) s`` becomes ``9-7-4s``.

    ``digits`` is the length of the set's longest number. It tells whether ``578,528,564`` is one
    tile or three.
    """
    return _spellings(max(2, digits)).sub(_as_words, f" {text}")


def words_of(text: str) -> list[str]:
    """The words of respelled text."""
    return _WORD.findall(text)


@cache
def _spellings(digits: int) -> re.Pattern[str]:
    pipe = rf"(?:\d{{1,{digits}}}|[*xX])"
    # Three digits alone are a tile, and a lone 0 an empty cell, so neither starts a loose triple.
    short_pipe = r"(?:[1-9]\d?|[*xX])"
    symbol = "(?i:sun|moon|s|m)"
    end = f"(?={symbol}?(?!{_IN_WORD}))"
    # Each match begins with the separator before it, which lets the search skip along quickly.
    return re.compile(
        rf"""[{_SEPARATORS}] (?! \d\d\d[ ] | / ) (?:
            (?<=[(\[{{]) (?P<bracketed> \s*+ {pipe} (?:[\s,;]++ {pipe}){{2}} [\s,;]*+ {symbol}? )
            [\s,]*+ [)\]}}]
          | (?P<run> (?>(?:[\d*xX]{{3}} [smSM]?){{2,}}) ) {end}
          | (?P<loose> (?!0) {pipe},{pipe},{pipe} | {short_pipe} (?:[ \t,;-]++ {short_pipe}){{2}} )
            {end}
          | (?<=[\d*xX)\]}}][ \t,;]) [ \t,;]*+ (?P<symbol>{symbol}) (?!{_IN_WORD})
        )""",
        re.VERBOSE,
    )


def _as_words(match: re.Match[str]) -> str:
    if match["symbol"]:
        return match["symbol"]
    if match["run"]:
        return match[0][0] + _SEAM.join(_COMPACT_TILE.findall(match["run"]))
    tile = "-".join(_PIPE.findall(match[0])) + "".join(_SYMBOL.findall(match[0]))
    return (_SEAM if match["bracketed"] else match[0][0]) + tile
