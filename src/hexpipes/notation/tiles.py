"""Reading tiles, against the set that they come from."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from attrs import evolve

from hexpipes._common.checks import MAX_NUMBER
from hexpipes._common.rule import ByIdentity
from hexpipes._common.wording import counted, quoted
from hexpipes.errors import MissingSymbolError, NotationError, RulesError
from hexpipes.geometry import Axis
from hexpipes.notation.words import plain, respelled, without_comments, words_of
from hexpipes.tiles import SPECIAL_PIPES, Symbol, ThreePipes, Tile
from hexpipes.tileset import TileSet

_MOST_DIGITS = len(str(MAX_NUMBER))
_PIPE = rf"(0*+\d{{1,{_MOST_DIGITS}}}|[*x])"
_TILE = re.compile(rf"(?:([\d*x])([\d*x])([\d*x])|{_PIPE}-+{_PIPE}-+{_PIPE})(sun|moon|s|m)?")
_EMPTY_MARK = re.compile(r"\.+|-{1,3}|_+|0{1,3}(?:\.0+)?|0-0-0|none|null", re.IGNORECASE)
# Spreadsheets and NumPy may write the tile 578 as 578.0 or 5.78E+02.
_DECIMAL_FORM = re.compile(r"\d{3}\.0+|\d\.\d\d0*e\+02")


class _UnsaidSymbolError(NotationError, MissingSymbolError):
    """Text for a tile that the set has both as a sun and as a moon."""


def is_empty_mark(word: str) -> bool:
    """Whether the word stands for a cell without a tile."""
    return _EMPTY_MARK.fullmatch(word) is not None


@lru_cache(maxsize=4096)
def written_tile(word: str) -> Tile | None:
    """The tile with the word's pipes in the order that they were typed, if it has that form."""
    word = word.lower()
    match = _TILE.fullmatch(f"{float(word):.0f}" if _DECIMAL_FORM.fullmatch(word) else word)
    if match is None:
        return None
    *typed, symbol = match.groups()
    vertical, rising, falling = (SPECIAL_PIPES.get(pipe) or int(pipe) for pipe in typed if pipe)
    if 0 in (vertical, rising, falling):
        return None
    return Tile(vertical, rising, falling, Symbol(symbol[0]) if symbol else None)


class TileReader:
    """Reads words as the tiles of one set."""

    def __init__(self, tiles: TileSet) -> None:
        self._tiles = tiles
        self.kinds = {tile.pipes for tile in tiles}
        uses = {use for pipes in self.kinds for use in zip(pipes, Axis, strict=True)}
        uses = {(pipe, axis) for pipe, axis in uses if isinstance(pipe, int)}
        self.digits = max((len(str(number)) for number, _ in uses), default=1)
        # If a number runs along two axes, only the order of typing can place it.
        self._axes = dict(uses) if len(dict(uses)) == len(uses) else {}
        #: The tile that messages give as an example. A joker would show no numbers.
        self.sample = max(reversed(tiles), key=lambda t: sum(isinstance(p, int) for p in t.pipes))
        #: The set's tile for a word, or ``None`` for the mark of an empty cell.
        self.content = lru_cache(maxsize=4096)(self._content)
        #: Whether a word is one of the set's tiles, or the mark of an empty cell.
        self.is_content = lru_cache(maxsize=4096)(
            lambda word: is_empty_mark(word) or self.has(word)
        )

    def respelled(self, text: str) -> str:
        """Plain text with each tile as one word."""
        return respelled(text, self.digits)

    def words(self, text: str) -> list[str]:
        """The words of any text."""
        return words_of(self.respelled(without_comments(plain(text))))

    def has(self, word: str) -> bool:
        """Whether the word has the pipes of one of the set's tiles."""
        tile = written_tile(word)
        return tile is not None and self.on_their_axes(tile.pipes) in self.kinds

    def tile(self, word: str) -> Tile:
        """The set's tile for a word."""
        typed = written_tile(word)
        if typed is None:
            raise self._no_tile(word)
        vertical, rising, falling = pipes = self.on_their_axes(typed.pipes)
        try:
            return self._tiles.tile(
                evolve(typed, vertical=vertical, rising=rising, falling=falling)
            )
        except RulesError as error:
            as_typed = "" if pipes == typed.pipes else f" (typed as {quoted(word)})"
            kind = _UnsaidSymbolError if isinstance(error, MissingSymbolError) else NotationError
            raise kind(error.problem + as_typed, remedy=error.remedy) from None

    def _content(self, word: str) -> Tile | None:
        return None if is_empty_mark(word) else self.tile(word)

    def on_their_axes(self, pipes: ThreePipes) -> ThreePipes:
        """The pipes with each number on its own axis, if the set leaves no doubt of it."""
        others = [pipe for pipe in pipes if not isinstance(pipe, int)]
        by_axis = {self._axes.get(pipe): pipe for pipe in pipes if isinstance(pipe, int)}
        if None in by_axis or len(by_axis) + len(others) < len(Axis) or len(set(others)) > 1:
            return pipes
        vertical, rising, falling = (by_axis.get(axis) or others[0] for axis in Axis)
        return vertical, rising, falling

    def _no_tile(self, word: str) -> NotationError:
        if "\ufffd" in word:
            problem = f"{quoted(word)} has a character that cannot be read"
            return NotationError(problem, remedy="save the file as UTF-8")
        if word.isdecimal() and len(word) % 3:
            digits = counted(len(word), "digit")
            return NotationError(f"{quoted(word)} has {digits}, and a tile has 3")
        remedy = f"write its three numbers, as in {self.sample}"
        return NotationError(f"{quoted(word)} is not a tile", remedy=remedy)


def tile_reader(tiles: TileSet) -> TileReader:
    """The set's reader, which is made once."""
    return _recent_reader(ByIdentity(id(tiles), tiles))


@lru_cache(maxsize=16)
def _recent_reader(tiles: ByIdentity[TileSet]) -> TileReader:
    return TileReader(tiles.value)


def parse_tile(text: object, tiles: TileSet) -> Tile:
    """The one tile that the text names. ``974`` and ``(9, 7, 4)`` need no quotes."""
    numbers = text if isinstance(text, Iterable) and not isinstance(text, str | bytes) else [text]
    found = parse_tiles("-".join(map(str, islice(numbers, 10))), tiles)
    if len(found) != 1:
        sample = tile_reader(tiles).sample
        raise NotationError(f"{quoted(text)} should be one tile, such as {sample}")
    return found[0]


def parse_tiles(text: str, tiles: TileSet) -> list[Tile]:
    """Every tile that the text names."""
    reader = tile_reader(tiles)
    return [reader.tile(word) for word in reader.words(text)]


def parse_written_tile(text: str) -> Tile:
    """The one tile that the text names, with its pipes in the order of the axes."""
    words = words_of(respelled(without_comments(plain(text)), _MOST_DIGITS))
    tile = written_tile(words[0]) if len(words) == 1 else None
    if tile is None:
        raise NotationError(f"{quoted(text)} should be one tile, such as 974")
    return tile
