"""Cutting keystrokes into tiles, whether or not the typist separates them."""

from collections.abc import Iterator
from enum import Enum, auto

from hexpipes.errors import HexpipesError, MissingSymbolError
from hexpipes.tileset import TileSet

TILE_KEYS = frozenset("0123456789*xX")
SEPARATORS = frozenset(" -,;/.")


class Typed(Enum):
    """What some digits turned out to be."""

    TILE = auto()
    SHORT = auto()
    #: A fourth digit on the end of a tile.
    EXTRA = auto()


class Typist:
    """The digits typed so far, with a space wherever they were separated."""

    def __init__(self) -> None:
        self.pending, self._joins_a_tile = "", False

    def clear(self) -> None:
        self.pending, self._joins_a_tile = "", False

    def digit(self, key: str, tiles: TileSet) -> Iterator[tuple[Typed, str]]:
        self.pending += key
        if len(digits := self.pending.replace(" ", "")) < 3:
            return
        stands_alone = self.pending == f"{digits[0]} {digits[1:]}"
        if stands_alone and (self._joins_a_tile or not _is_tile(digits, tiles)):
            kind = Typed.EXTRA if self._joins_a_tile else Typed.SHORT
            self.pending, self._joins_a_tile = digits[1:], False
            yield kind, digits[0]
        else:
            self.pending, self._joins_a_tile = "", True
            yield Typed.TILE, digits

    def separator(self) -> Iterator[tuple[Typed, str]]:
        """Digits that are typed one by one, as in ``5 2 8``, go on waiting."""
        digits = self.pending.strip()
        if len(digits) in (0, 2):
            yield from self.end()
        else:
            self.pending = f"{digits} "

    def end(self) -> Iterator[tuple[Typed, str]]:
        """Nothing more of this tile will come."""
        digits = self.pending.strip()
        self.clear()
        if digits:
            yield Typed.SHORT, digits


def _is_tile(digits: str, tiles: TileSet) -> bool:
    try:
        tiles.tile(digits)
    except HexpipesError as error:
        return isinstance(error, MissingSymbolError)
    return True
