"""Reading tiles, against the set that they come from."""

from collections.abc import Iterable
from itertools import islice

from hexpipes._common.wording import counted, quoted
from hexpipes.errors import MissingSymbolError, NotationError, RulesError
from hexpipes.notation.words import Entry, Word, plain_lines, scan
from hexpipes.tiles import Tile
from hexpipes.tileset import TileSet


class _UnsaidSymbolError(NotationError, MissingSymbolError):
    """Text for a tile that the set has both as a sun and as a moon."""


def parse_tile(text: object, tiles: TileSet) -> Tile:
    """The one tile that the text names. ``974`` and ``(9, 7, 4)`` need no quotes."""
    numbers = text if isinstance(text, Iterable) and not isinstance(text, str | bytes) else [text]
    found = parse_tiles("-".join(map(str, islice(numbers, 10))), tiles)
    if len(found) != 1:
        raise NotationError(f"{quoted(text)} should be one tile, such as {tiles[-1]}")
    return found[0]


def parse_tiles(text: str, tiles: TileSet) -> list[Tile]:
    """Every tile that the text names."""
    found = []
    for entry in entries(plain_lines(text), tiles):
        if entry.cell_name is not None:
            raise NotationError(f"list tiles alone here, without a cell such as {entry.cell_name}")
        found.append(tile_of(entry.word, tiles))
    return found


def entries(lines: list[str], tiles: TileSet) -> list[Entry]:
    """The words of plain lines."""
    return list(scan(lines, tiles._most_digits))


def tile_of(word: Word, tiles: TileSet) -> Tile:
    """The set's tile for a word."""
    if word.pipes is None:
        raise NotationError(_why_no_tile(word.text, tiles))
    pipes = tiles._upright(word.pipes)
    try:
        return tiles.tile(Tile(*pipes, word.symbol))
    except RulesError as error:
        as_typed = "" if pipes == word.pipes else f" (typed as {quoted(word.text)})"
        kind = _UnsaidSymbolError if isinstance(error, MissingSymbolError) else NotationError
        raise kind(f"{error}{as_typed}") from None


def is_in_set(word: Word, tiles: TileSet) -> bool:
    """Whether the word has the pipes of one of the set's tiles."""
    return word.pipes is not None and tiles._upright(word.pipes) in tiles._kinds


def _why_no_tile(text: str, tiles: TileSet) -> str:
    if not text:
        return f"the tile is missing; write one such as {tiles[-1]}, or ... for an empty cell"
    if "\ufffd" in text:
        return f"{quoted(text)} has a character that cannot be read; save the file as UTF-8"
    if text.isdecimal() and len(text) % 3:
        return f"{quoted(text)} has {counted(len(text), 'digit')}, and a tile has 3"
    return f"{quoted(text)} is not a tile; write its three numbers, as in {tiles[-1]}"
