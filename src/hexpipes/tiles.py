"""Tiles and their pipes."""

from collections.abc import Callable, Hashable
from enum import Enum
from operator import attrgetter
from typing import Final, TypeAlias

from attrs import field, frozen

from hexpipes import _seam
from hexpipes._common.checks import instance, whole_number
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import quoted
from hexpipes.errors import MissingSymbolError, RulesError

_MOST_STEPS = 1_000_000


class Symbol(Enum):
    """The sun or the moon that some editions print on each tile."""

    SUN = "s"
    MOON = "m"

    def __repr__(self) -> str:
        return str(self)


class Wild(Enum):
    """The type of `WILD`, a pipe that agrees with every number. A joker is typed ``***``."""

    WILD = "*"

    def __repr__(self) -> str:
        return "WILD"

    def __str__(self) -> str:
        return "*"


#: A pipe that agrees with every number.
WILD: Final = Wild.WILD


class Blank(Enum):
    """The type of `BLANK`, a pipe that agrees with nothing. It is typed ``x``."""

    BLANK = "x"

    def __repr__(self) -> str:
        return "BLANK"

    def __str__(self) -> str:
        return "x"


#: A pipe that agrees with nothing, not even `WILD` or another blank.
BLANK: Final = Blank.BLANK

Pipe: TypeAlias = int | Wild | Blank
ThreePipes: TypeAlias = tuple[Pipe, Pipe, Pipe]


#: The pipes that are no number, by the character that stands for each.
SPECIAL_PIPES: dict[str, Pipe] = {pipe.value: pipe for pipe in (WILD, BLANK)}


def _pipe(value: Pipe) -> Pipe:
    return value if isinstance(value, Wild | Blank) else whole_number(value, "a pipe's number", 1)


def _symbol(value: Symbol | None) -> Symbol | None:
    return None if value is None else instance(value, Symbol, "a tile's symbol")


@frozen(repr=False)
class Tile(Drawable):
    """A hexagon with one pipe along each axis. ``str(tile)`` is text such as ``974`` or ``974s``.

    Args:
        vertical: The pipe ``|``: a whole number from 1 up, `WILD` or `BLANK`.
        rising: The pipe that rises to the right.
        falling: The pipe that falls to the right.
        symbol: `Symbol.SUN`, `Symbol.MOON` or ``None``.
        tag: Any hashable mark, such as a colour, for a rule of your own to read.

    Attributes:
        pipes: The vertical, rising and falling pipe. An `Axis` is an index into them.

    Raises:
        RulesError: If a pipe, the symbol or the tag is none of those.

    >>> tile = hp.Tile(9, 7, 4, hp.Symbol.SUN)
    >>> tile.vertical, tile.pipes[hp.Axis.RISING]
    (9, 7)
    >>> print(tile, hp.Tile(10, 7, 12), hp.Tile(hp.WILD, 7, hp.BLANK))
    974s 10-7-12 *7x
    """

    vertical: Pipe = field(converter=_pipe, eq=False)
    rising: Pipe = field(converter=_pipe, eq=False)
    falling: Pipe = field(converter=_pipe, eq=False)
    symbol: Symbol | None = field(default=None, converter=_symbol, eq=False)
    tag: Hashable = field(default=None, eq=False)
    pipes: ThreePipes = field(init=False, eq=False)
    # All of the above in one built-in value, which hashes many times faster than a Tile.
    _face: Hashable = field(init=False)

    def __attrs_post_init__(self) -> None:
        try:
            hash(self.tag)
        except TypeError:
            raise RulesError(f"a tile's tag must be hashable, not {quoted(self.tag)}") from None
        object.__setattr__(self, "pipes", (self.vertical, self.rising, self.falling))
        object.__setattr__(self, "_face", str(self) if self.tag is None else (str(self), self.tag))

    @staticmethod
    def parse(text: str) -> "Tile":
        """Read one tile as it is written: vertical, rising and falling, then any symbol.

        For a set's own tile, with its numbers in any order, see `TileSet.tile`.

        Raises:
            NotationError: If the text is not one tile.

        >>> hp.Tile.parse("497s")
        Tile(4, 9, 7, Symbol.SUN)
        """
        return _seam.notation.parse_written_tile(instance(text, str, "a tile's text"))

    @property
    def numbers(self) -> tuple[int, int, int]:
        """The three pipes as plain numbers. A wild or blank pipe raises `RulesError`."""
        vertical, rising, falling = self.pipes
        if isinstance(vertical, int) and isinstance(rising, int) and isinstance(falling, int):
            return vertical, rising, falling
        raise RulesError(f"tile {self} has a pipe that is no number", remedy="use tile.pipes")

    def rotated(self, steps: int = 1) -> "Tile":
        """Return the tile turned clockwise, with its symbol and its tag.

        Args:
            steps: Sixths of a turn. Three steps bring every pipe back to its own axis.

        Raises:
            RulesError: If ``steps`` is not a whole number.

        >>> print(hp.Tile(9, 7, 4).rotated())
        497
        """
        steps = whole_number(steps, "the steps", -_MOST_STEPS, _MOST_STEPS)
        vertical, rising, falling = (self.pipes[(axis - steps) % 3] for axis in range(3))
        return Tile(vertical, rising, falling, self.symbol, self.tag)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return a picture of the tile as SVG text, in the colours of a `Theme` if one is given."""
        return _seam.render.tile_picture(self).to_svg(f"Tile {self}", theme)

    def __str__(self) -> str:
        pipes = [str(pipe) for pipe in self.pipes]
        joint = "-" if any(len(pipe) > 1 for pipe in pipes) else ""
        return joint.join(pipes) + (self.symbol.value if self.symbol else "")

    def __repr__(self) -> str:
        symbol = f", {self.symbol!r}" if self.symbol else ""
        tag = "" if self.tag is None else f", tag={self.tag!r}"
        return f"Tile({', '.join(map(repr, self.pipes))}{symbol}{tag})"


#: A key for a tile in a dict, for loops in which hashing the tile itself would be too slow.
face_of: Callable[[Tile], Hashable] = attrgetter("_face")


def symbol_of(tile: Tile) -> Symbol:
    """The tile's symbol, for a rule that cannot do without it."""
    if tile.symbol is None:
        raise MissingSymbolError(
            f"these rules need suns and moons, but tile {tile} has neither",
            remedy=f"type each tile with its symbol ({tile}s or {tile}m), describe your box once "
            "with TileSet.with_symbols (--suns on the command line), or deal from PARITY_TILES "
            "(--parity)",
        )
    return tile.symbol
