"""Sunrays and moonbeams."""

from attrs import field, frozen

from hexpipes._common.checks import whole_number
from hexpipes.geometry import Axis, Line
from hexpipes.scoring.kinds import LineRule
from hexpipes.tiles import Symbol, Tile, symbol_of

RAY_NAMES = {Symbol.SUN: "sunray", Symbol.MOON: "moonbeam"}


def _points_per_tile(value: int) -> int:
    return whole_number(value, "a ray's points for each tile")


@frozen(init=False, eq=False, repr=False)
class Rays(LineRule):
    """Sunrays and moonbeams: a full line of suns or of moons scores, whatever its pipes.

    Every tile needs a symbol. Type them (``974s``), describe your box with
    `TileSet.with_symbols`, or use `PARITY_TILES`.

    Args:
        sun: The points for each tile in a line of suns.
        moon: The points for each tile in a line of moons.

    >>> rules = hp.Rules(scoring=hp.Pipes() + hp.Rays())
    >>> hp.score(hp.Board.parse("A1=974s A2=528s A3=163s"), rules).total
    21
    """

    # Keyword-only here, so that the fields of a user's subclass take the positional arguments.
    sun: int = field(default=7, converter=_points_per_tile, kw_only=True)
    moon: int = field(default=6, converter=_points_per_tile, kw_only=True)

    def __init__(self, sun: int = 7, moon: int = 6) -> None:
        self.__attrs_init__(sun=sun, moon=moon)

    @property
    def needs_symbols(self) -> bool:
        return True

    def key(self, tile: Tile, axis: Axis) -> Symbol:
        return symbol_of(tile)

    def points(self, line: Line, key: Symbol) -> int:
        return len(line) * self._per_tile(key)

    def award_label(self, line: Line, key: Symbol) -> str:
        return f"{RAY_NAMES[key]} {len(line)} × {self._per_tile(key)}"

    def _in_words(self) -> str:
        return (
            f"A full line whose tiles all show a sun is a sunray, and scores {self.sun} for each "
            f"tile. One of all moons is a moonbeam, and scores {self.moon} for each tile. Their "
            "pipes need not match."
        )

    def _per_tile(self, key: Symbol) -> int:
        return self.sun if key is Symbol.SUN else self.moon
