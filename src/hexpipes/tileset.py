"""The sets that tiles come in, and which tiles belong to one."""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Final, overload

from attrs import evolve, field, frozen

from hexpipes import _seam
from hexpipes._common.checks import at_most, instance
from hexpipes._common.drawable import Drawable
from hexpipes._common.theme import Theme
from hexpipes._common.wording import listed, quoted
from hexpipes.errors import MissingSymbolError, RulesError, prefixed
from hexpipes.geometry import Axis
from hexpipes.tiles import Pipe, Symbol, ThreePipes, Tile, face_of

MAX_TILES = 100_000


@frozen(init=False, repr=False)
class TileSet(Drawable, Sequence[Tile]):
    """The tiles of a game, as a sequence in which a tile may repeat.

    `STANDARD_TILES` is the usual set. `Rules` also takes a plain list of tiles.

    Args:
        tiles: From 1 to 100,000 `Tile` values.

    Raises:
        RulesError: If there are too few or too many, or two tiles differ only in their tags.

    >>> joker = hp.Tile(hp.WILD, hp.WILD, hp.WILD)
    >>> len(hp.TileSet([*hp.STANDARD_TILES, joker, joker]))
    29
    """

    _tiles: tuple[Tile, ...]
    _copies: Counter[Hashable] = field(eq=False)
    _kinds: dict[ThreePipes, dict[Symbol | None, Tile]] = field(eq=False)

    def __init__(self, tiles: Iterable[Tile]) -> None:
        ordered = at_most(MAX_TILES, tiles, "tiles")
        if not ordered:
            raise RulesError("a tile set needs at least one tile")
        kinds: dict[ThreePipes, dict[Symbol | None, Tile]] = {}
        for tile in ordered:
            instance(tile, Tile, "each member of a tile set")
            twin = kinds.setdefault(tile.pipes, {}).setdefault(tile.symbol, tile)
            if twin != tile:
                raise RulesError(
                    f"the set has tile {tile} tagged both {quoted(twin.tag)} and "
                    f"{quoted(tile.tag)}",
                    remedy="tiles that look the same need the same tag",
                )
        self.__attrs_init__(ordered, Counter(map(face_of, ordered)), kinds)

    @classmethod
    def product(
        cls, vertical: Iterable[Pipe], rising: Iterable[Pipe], falling: Iterable[Pipe]
    ) -> "TileSet":
        """Return the set with one tile for each combination of the pipes.

        Raises:
            RulesError: If a pipe is not valid, or there would be no tile or over 100,000.

        >>> print(hp.TileSet.product([1, 10], [7], [3, 4]))
        173 174 10-7-3 10-7-4
        """
        choices = [at_most(MAX_TILES, pipes, "pipes") for pipes in (vertical, rising, falling)]
        combinations = at_most(MAX_TILES, itertools.product(*choices), "tiles")
        return cls(Tile(v, r, f) for v, r, f in combinations)

    def tile(self, tile: Tile | str) -> Tile:
        """Return the set's own tile for some text or a `Tile`.

        A tile belongs to the set by its pipes. It gains the set's tag and symbol, or keeps its own
        symbol if the set has none.

        Args:
            tile: Text such as ``"947"`` or ``"9-7-4s"``, whose numbers may come in any order
                unless two of the set's axes share a number. A `Tile` must lie as the set's does.

        Raises:
            NotationError: If the text is no tile of the set, or has the other symbol.
            RulesError: If a `Tile` is not in the set, or has another symbol or tag.
            MissingSymbolError: If the set has it as a sun and as a moon, and it says neither.

        >>> hp.STANDARD_TILES.tile("479")
        Tile(9, 7, 4)
        """
        if not isinstance(tile, Tile):
            return _seam.notation.parse_tile(tile, self)
        own = self._own(tile)
        return own if own.symbol or not tile.symbol else evolve(own, symbol=tile.symbol)

    def take(self, tiles: Iterable[Tile | str] | str) -> tuple[Tile, ...]:
        """Return the set's own `tile` for each of several, in their order.

        Args:
            tiles: A list, or text such as ``"947 123"``.

        Raises:
            RulesError: If a tile comes more often than the set holds it. See also `tile`.

        >>> hp.STANDARD_TILES.take("947 123")
        (Tile(9, 7, 4), Tile(1, 2, 3))
        """
        return take_tiles(self, self._each(tiles), lambda place: f"place {place + 1}")

    def with_symbols(self, suns: Iterable[Tile | str] | str) -> "TileSet":
        """Return the set with some tiles as suns and the rest as moons, to match your own box.

        Args:
            suns: A list, or text such as ``"123 128 164"``.

        Raises:
            RulesError: If a listed tile is written as a moon. See also `tile`.

        >>> tiles = hp.STANDARD_TILES.with_symbols(suns="123 128")
        >>> print(*tiles[:3])
        123s 124m 128s
        """
        bare = TileSet(Tile(*pipes) for pipes in self._kinds)
        listed_suns = bare._each(
            suns
            if isinstance(suns, str)
            else [
                evolve(sun, tag=None) if isinstance(sun, Tile) else sun
                for sun in at_most(MAX_TILES, suns, "suns")
            ]
        )
        if moons := [tile for tile in listed_suns if tile.symbol is Symbol.MOON]:
            raise RulesError(f"list only the sun tiles, not {listed(moons)}")
        sunny = {tile.pipes for tile in listed_suns}
        return TileSet(
            evolve(tile, symbol=Symbol.SUN if tile.pipes in sunny else Symbol.MOON) for tile in self
        )

    def without(self, drawn: Iterable[Tile | str] | str) -> tuple[Tile, ...]:
        """Return the tiles that are left once some are drawn, in the order of the set.

        Args:
            drawn: A list, or text such as ``"947 123"``. Each takes away one copy, if any is left.
                A tile that the set lacks raises as in `tile`.

        >>> print(*hp.TileSet.product([1, 5, 9], [7], [4]).without("574"))
        174 974
        """
        gone = Counter([face_of(self._own(tile)) for tile in self._each(drawn)])
        left = []
        for tile in self._tiles:
            if gone.get(face_of(tile)):
                gone[face_of(tile)] -= 1
            else:
                left.append(tile)
        return tuple(left)

    def to_svg(self, theme: Theme | None = None) -> str:
        """Return a picture of all the tiles as SVG text."""
        return _seam.render.tiles_picture(self).to_svg("Tile set", theme)

    def _repr_html_(self) -> str:
        return _seam.render.tiles_html(self)

    @overload
    def __getitem__(self, index: int) -> Tile: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Tile, ...]: ...
    def __getitem__(self, index: int | slice) -> Tile | tuple[Tile, ...]:
        return self._tiles[index]

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<TileSet {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        return TileSet, (self._tiles,)

    def _each(self, tiles: Iterable[Tile | str] | str) -> tuple[Tile, ...]:
        if isinstance(tiles, str):
            return tuple(_seam.notation.parse_tiles(tiles, self))
        return tuple(map(self.tile, at_most(MAX_TILES, tiles, "tiles")))

    def _own(self, tile: Tile) -> Tile:
        """The member of the set that the tile stands for."""
        if face_of(tile) in self._copies:
            return tile
        kinds = self._kinds.get(tile.pipes)
        if kinds is None:
            raise RulesError(f"{tile} is not in the tile set, {self._summary()}")
        own = kinds.get(tile.symbol) or kinds.get(None)
        if own is None and tile.symbol is None:
            if len(kinds) > 1:
                raise MissingSymbolError(
                    f"{tile} could be {tile}s or {tile}m in this set", remedy="say which"
                )
            (own,) = kinds.values()
        if own is None:
            raise RulesError(f"{tile} conflicts with the set, which has {listed(kinds.values())}")
        if tile.tag is not None and tile.tag != own.tag:
            raise RulesError(f"{tile} has the tag {quoted(own.tag)} in this set, not {tile.tag!r}")
        return own

    def _summary(self) -> str:
        numbers = [dict.fromkeys(pipes[axis] for pipes in self._kinds) for axis in Axis]
        parts = (f"{axis.name.lower()} {listed(numbers[axis], 6)}" for axis in Axis)
        return "whose pipes are " + "; ".join(parts)


def take_tiles(
    tile_set: TileSet, tiles: tuple[Tile, ...], where: Callable[[int], str]
) -> tuple[Tile, ...]:
    """The set's version of each tile, if it holds them all. ``where`` names a place in errors."""
    faces = set(map(face_of, tiles))
    if len(faces) == len(tiles) and tile_set._copies.keys() >= faces:
        return tiles  # the usual case: the set's own tiles, and none of them twice
    taken = []
    places: dict[Tile, list[int]] = {}
    for place, tile in enumerate(tiles):
        try:
            taken.append(tile_set.tile(tile))
        except RulesError as error:
            raise prefixed(f"at {where(place)}, ", error) from None
        places.setdefault(tile_set._own(tile), []).append(place)
    for tile, found in places.items():
        if len(found) > (copies := tile_set._copies[face_of(tile)]):
            raise RulesError(
                f"tile {tile} appears {len(found)} times, at {listed(map(where, found))}, "
                f"but the set holds {copies}",
                remedy="check those places for a slip",
            )
    return tuple(taken)


_STANDARD_PIPES = (1, 5, 9), (2, 6, 7), (3, 4, 8)


def _with_parity_symbol(tile: Tile) -> Tile:
    ranks = map(tuple.index, _STANDARD_PIPES, tile.pipes)
    return evolve(tile, symbol=Symbol.MOON if sum(ranks) % 2 else Symbol.SUN)


#: The 27 tiles of the game, ascending from 123 to 978, without symbols.
STANDARD_TILES: Final = TileSet.product(*_STANDARD_PIPES)
#: The same with 14 suns and 13 moons in a pattern of our choice, which may not be your box's.
PARITY_TILES: Final = TileSet(map(_with_parity_symbol, STANDARD_TILES))
