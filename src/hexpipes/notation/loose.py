"""Cutting loosely typed text as the editors did that wrote drafts of version 1."""

import re
from operator import itemgetter

from hexpipes.notation.tiles import TileReader
from hexpipes.notation.words import plain

#: A word that is too long to stand for one tile.
RUN = re.compile(r"(?:[\w*][smSM]?+){5,}")

_PARTING = re.compile(r"(?<=[\w*])[._-]++|(?<![._-])[._-]++(?=[\w*])")
_GAP = r"[\s,;]++"
_PARTED_TILE = re.compile(rf"(?<![\w*])[\d*xX](?:(?:{_GAP})?[\d*xX]){{1,2}}(?=[smSM]?(?![\w*]))")
# The two orders of a tile's numbers that are left out are what a dropped digit makes of the first.
_ORDERS = (0, 1, 2), (1, 0, 2), (0, 2, 1), (2, 1, 0)


def with_tiles_apart(text: str, tiles: TileReader) -> str:
    """Plain text with one word for each tile or slip, however dots, dashes and spaces part it."""
    text = plain(text)
    if tiles.digits > 1:
        return text
    text = _PARTED_TILE.sub(lambda tile: re.sub(_GAP, "", tile[0]), _PARTING.sub(" ", text))
    # A slip makes one order look like another, so only a text without one may have another order.
    patterns = [_tiles_in(order, tiles) for order in _ORDERS]
    known = next((pattern for pattern in patterns if _fits(text, pattern)), patterns[0])
    return RUN.sub(lambda run: _cut(run, known), text)


def _tiles_in(order: tuple[int, int, int], tiles: TileReader) -> re.Pattern[str]:
    """A pattern for the set's tiles, with their numbers in that order."""
    spellings = ("".join(map(str, itemgetter(*order)(pipes))) for pipes in tiles.kinds)
    return re.compile(f"((?:{'|'.join(map(re.escape, spellings))})[smSM]?)")


def _fits(text: str, known: re.Pattern[str]) -> bool:
    """Whether the text has nothing but known tiles, and perhaps the beginning of another."""
    return re.fullmatch(r"\W*+\w{0,2}", known.sub(" ", text)) is not None


def _cut(run: re.Match[str], known: re.Pattern[str]) -> str:
    """What lies between the known tiles is a slip. A lone character spoils the tile beside it."""
    pieces = [*filter(None, known.split(run[0]))]
    words: list[str] = []
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        is_unfinished = not following and run.end() == len(run.string)
        is_stray = len(piece) == 1 and not (is_unfinished or following.startswith(piece))
        if words and (is_stray or len(words[-1]) == 1):
            words[-1] += piece
        else:
            words.append(piece)
    return " ".join(words)
