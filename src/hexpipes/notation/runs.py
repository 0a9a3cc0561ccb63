"""The words of a text field, whose last tile may be only half typed."""

import re

from hexpipes.notation.tiles import TileReader
from hexpipes.notation.words import plain, words_of

_OPEN_RUN = re.compile(r"(?:[\d*xX]{3}[smSM]?)+[\d*xX]{1,2}")
_PIECE = re.compile(r"[\d*xX]{1,3}[smSM]?")
_BEGUN = re.compile(r"[\d*xX]{1,2}|[\d*xX]++-[\d*xX]*+-?")


def field_words(text: str, tiles: TileReader, is_being_typed: bool = False) -> list[str]:
    """The words of the text, in which ``#`` is a slip and begins no comment.

    A run such as ``57852`` is cut into threes only while it is being typed. After that it is one
    bad word, since nothing shows which of its digits is missing.
    """
    words: list[str] = []
    for word in words_of(tiles.respelled(plain(text))):
        is_open = is_being_typed and tiles.digits == 1 and is_open_run(word)
        words += _PIECE.findall(word) if is_open else [word]
    return words


def is_open_run(word: str) -> bool:
    """Whether the word is tiles without spaces, and one or two digits over."""
    return _OPEN_RUN.fullmatch(word) is not None


def is_begun(word: str) -> bool:
    """Whether more keys could make a tile of a word that is none."""
    return _BEGUN.fullmatch(word) is not None
