"""Cutting a text field's text into words, so that a slip in one word leaves the others whole.

`Board.parse` may refuse a whole text. This never does, and it knows where each word stands.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hexpipes.notation.tiles import tile_reader
from hexpipes.tileset import TileSet

EMPTY_MARK, SLASH = "...", "/"

_SEPARATORS = r"\s,;|/()\[\]{}\"'"
# Where each pipe is one character, dashes and dots part words too. Elsewhere "12-3-4" is one word.
_COMPACT_WORD = re.compile(rf"/|(?<![\w*])[._-]++(?![\w*])|[^{_SEPARATORS}._-]++")
_DASHED_WORD = re.compile(rf"/|[^{_SEPARATORS}]++")
_EMPTY = re.compile(r"[._-]+")
_PIPE = re.compile(r"[\d*x]")
_SYMBOL = re.compile(r"s|m|sun|moon")
_PART_OF_A_TILE = re.compile(r"[\d*x]{1,2}[sm]?")
_FIRST_DIGITS = re.compile(r"[\d*x]{1,2}")
_SLIP = re.compile(r"[^sm].{1,3}|[^sm]{4}[sm]")  # a digit too few, a wrong one, or one too many
# The orders in which people read a tile's numbers. The two that are left out are what the usual
# order turns into once a digit is dropped.
_ORDERS = (0, 1, 2), (1, 0, 2), (0, 2, 1), (2, 1, 0)


class Span(NamedTuple):
    """A word, and where it stands in the text."""

    start: int
    end: int
    #: In lower case, and without any spaces inside it.
    text: str
    #: Whether it breaks the pattern of a run of digits, even if it could be a tile by itself.
    is_out_of_step: bool = False

    @property
    def is_empty_mark(self) -> bool:
        return _EMPTY.fullmatch(self.text) is not None

    @property
    def digits(self) -> int:
        return len(_PIPE.findall(self.text))


class Cutter:
    """Cuts texts for one tile set."""

    def __init__(self, tiles: TileSet) -> None:
        known = tile_reader(tiles)
        self._is_compact = known.digits == 1
        #: For each order, how the set's tiles are spelled in it.
        self._spellings = [
            {
                "".join(map(str, typed))
                for pipes in known.kinds
                if known.on_their_axes(typed := (pipes[a], pipes[b], pipes[c])) == pipes
            }
            for a, b, c in _ORDERS
        ]

    def words(self, text: str) -> list[Span]:
        """Each tile, empty mark, slash and slip."""
        words: list[Span] = []
        for match in (_COMPACT_WORD if self._is_compact else _DASHED_WORD).finditer(text):
            word = Span(*match.span(), "".join(map(_plain, match[0])))
            is_being_typed = word.end == len(text)
            if words and self._goes_on(words[-1], word):
                words[-1] = Span(words[-1].start, word.end, words[-1].text + word.text)
            elif self._is_compact and _is_a_run(word, is_being_typed):
                words += self._cut_run(word, is_being_typed)
            else:
                words.append(word)
        return words

    def _goes_on(self, word: Span, following: Span) -> bool:
        """Whether a space has come inside a tile, as in ``52 8`` or ``528 s``."""
        if _SYMBOL.fullmatch(following.text):
            return word.digits > 0
        are_parts = word.text[-1] not in "sm" and all(
            _PART_OF_A_TILE.fullmatch(part.text) for part in (word, following)
        )
        return self._is_compact and are_parts and word.digits + following.digits <= 3

    def _cut_run(self, run: Span, is_being_typed: bool) -> list[Span]:
        """The tiles of digits without spaces, in whichever order of numbers has fewest slips."""
        cuts = ([*_cut(run, spellings, is_being_typed)] for spellings in self._spellings)
        return min(cuts, key=lambda words: sum(word.is_out_of_step for word in words))


def is_begun(word: Span, text: str) -> bool:
    """Whether the text ends in the first digits of a tile, which are no slip yet."""
    is_short = _FIRST_DIGITS.fullmatch(word.text) is not None
    return word.end == len(text) and (is_short or word.text.count("-") == 1)


def _is_a_run(word: Span, is_being_typed: bool) -> bool:
    """Four digits are a slip, unless the fourth is only now beginning the next tile."""
    has_label = "=" in word.text or ":" in word.text
    return word.digits > (3 if is_being_typed else 4) and not has_label


def _plain(char: str) -> str:
    """The character in lower case and in its usual form, where that is one character too."""
    plain = unicodedata.normalize("NFKC", char).lower()
    return plain if len(plain) == 1 else char


def _cut(run: Span, spellings: set[str], is_being_typed: bool) -> Iterator[Span]:
    """The cut with the fewest slips, by dynamic programming from the end.

    A slip stands for one tile, so the tiles after a dropped or doubled digit keep their cells.
    """
    text = run.text

    def slips_in(start: int, end: int) -> int | None:
        piece = text[start:end]
        if piece[:3] in spellings and piece[3:] in ("", "s", "m"):
            return 0
        if end == len(text) and is_being_typed and _FIRST_DIGITS.fullmatch(piece):
            return 0
        return 1 if _SLIP.fullmatch(piece) else None

    # For each place: the fewest slips from there on, and where the first piece then ends.
    best = {len(text): (0, len(text))}
    for start in reversed(range(len(text))):
        options = [(2 + best[start + 1][0], start + 1)]  # a lone character is the last resort
        for end in (start + length for length in (3, 4, 2, 5, 1)):
            if end <= len(text) and (slips := slips_in(start, end)) is not None:
                options.append((slips + best[end][0], end))
        best[start] = min(options, key=lambda option: option[0])
    start = 0
    while start < len(text):
        _, end = best[start]
        yield Span(run.start + start, run.start + end, text[start:end], slips_in(start, end) != 0)
        start = end
