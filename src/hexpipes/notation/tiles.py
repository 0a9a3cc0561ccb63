"""Reading tiles, against the set that they come from."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from hexpipes._common.checks import MAX_NUMBER
from hexpipes._common.rule import ByIdentity
from hexpipes._common.wording import counted, quoted
from hexpipes.board import Board
from hexpipes.errors import MissingSymbolError, NotationError, RulesError
from hexpipes.geometry import Axis
from hexpipes.notation.words import Scanner, Word, plain_lines
from hexpipes.rules import STANDARD, Rules
from hexpipes.tiles import BLANK, ThreePipes, Tile
from hexpipes.tileset import TileSet

_ANY_TILE = Scanner(len(str(MAX_NUMBER)), "*x")


class _UnsaidSymbolError(NotationError, MissingSymbolError):
    """Text for a tile that the set has both as a sun and as a moon."""


class Numbering:
    """What the numbers of a tile set tell about how its tiles are typed."""

    def __init__(self, tiles: TileSet) -> None:
        self.kinds = {tile.pipes for tile in tiles}
        uses = {use for pipes in self.kinds for use in zip(pipes, Axis, strict=True)}
        uses = {(pipe, axis) for pipe, axis in uses if isinstance(pipe, int)}
        #: The tile that messages give as an example: not a joker, which shows no numbers.
        self.sample = max(reversed(tiles), key=lambda t: sum(isinstance(p, int) for p in t.pipes))
        specials = "*x" if any(BLANK in pipes for pipes in self.kinds) else "*"
        self.most_digits = max((len(str(number)) for number, _ in uses), default=1)
        self.scanner = Scanner(self.most_digits, specials)
        # If a number runs along two axes, only the order of typing can place it.
        self._axes = dict(uses) if len(dict(uses)) == len(uses) else {}

    def on_their_axes(self, pipes: ThreePipes) -> ThreePipes:
        """The pipes with each number on its own axis, if the set leaves no doubt of it."""
        others = [pipe for pipe in pipes if not isinstance(pipe, int)]
        by_axis = {self._axes.get(pipe): pipe for pipe in pipes if isinstance(pipe, int)}
        if None in by_axis or len(by_axis) + len(others) < len(Axis) or len(set(others)) > 1:
            return pipes
        vertical, rising, falling = (by_axis.get(axis) or others[0] for axis in Axis)
        return vertical, rising, falling


def numbering(tiles: TileSet) -> Numbering:
    """The set's numbering, worked out once."""
    return _numbering(ByIdentity(id(tiles), tiles))


@lru_cache(maxsize=16)
def _numbering(tiles: ByIdentity[TileSet]) -> Numbering:
    return Numbering(tiles.value)


def typed_tiles(rules: Rules) -> TileSet:
    """The tiles that a board's text may have: the set's, and the printed ones."""
    return rules.tiles if rules.start is None else _with_printed(ByIdentity(id(rules), rules))


@lru_cache(maxsize=16)
def _with_printed(same: ByIdentity[Rules]) -> TileSet:
    every = dict.fromkeys([*same.value.first_board.tiles, *same.value.tiles])
    return TileSet(dict.fromkeys(Tile(*tile.pipes) for tile in every))


def parse_tile(text: object, tiles: TileSet) -> Tile:
    """The one tile that the text names. ``974`` and ``(9, 7, 4)`` need no quotes."""
    numbers = text if isinstance(text, Iterable) and not isinstance(text, str | bytes) else [text]
    found = parse_tiles("-".join(map(str, islice(numbers, 10))), tiles)
    if len(found) != 1:
        raise NotationError(f"{quoted(text)} should be one tile, such as {numbering(tiles).sample}")
    return found[0]


def parse_tiles(text: str, tiles: TileSet) -> list[Tile]:
    """Every tile that the text names."""
    found = []
    for word in numbering(tiles).scanner.words("\n".join(plain_lines(text))):
        if word.is_label:
            raise NotationError(f"list tiles alone here, without a label such as {word.text}")
        found.append(tile_of(word, tiles))
    return found


def parse_tile_for(board: Board, text: str) -> Tile:
    """The tile that the text names, for a board, which knows no set.

    The numbers are taken in the order of the axes, unless all that shows is the standard game.
    """
    words = _ANY_TILE.words("\n".join(plain_lines(text)))
    if len(words) != 1 or words[0].pipes is None:
        raise NotationError(f"{quoted(text)} should be one tile, such as 974")
    standard_pipes = numbering(STANDARD.tiles).kinds
    is_standard = board.shape == STANDARD.shape and all(
        tile.pipes in standard_pipes for tile in board.tiles
    )
    if is_standard and is_in_set(words[0], STANDARD.tiles):
        return tile_of(words[0], STANDARD.tiles)
    return Tile(*words[0].pipes, words[0].symbol)


def tile_of(word: Word, tiles: TileSet) -> Tile:
    """The set's tile for a word."""
    if word.pipes is None:
        raise NotationError(_why_no_tile(word.text, tiles))
    pipes = numbering(tiles).on_their_axes(word.pipes)
    try:
        return tiles.tile(Tile(*pipes, word.symbol))
    except RulesError as error:
        as_typed = "" if pipes == word.pipes else f" (typed as {quoted(word.text)})"
        kind = _UnsaidSymbolError if isinstance(error, MissingSymbolError) else NotationError
        raise kind(f"{error}{as_typed}") from None


def is_in_set(word: Word, tiles: TileSet) -> bool:
    """Whether the word has the pipes of one of the set's tiles."""
    known = numbering(tiles)
    return word.pipes is not None and known.on_their_axes(word.pipes) in known.kinds


def _why_no_tile(text: str, tiles: TileSet) -> str:
    if "\ufffd" in text:
        return f"{quoted(text)} has a character that cannot be read; save the file as UTF-8"
    if text.isdecimal() and len(text) % 3:
        return f"{quoted(text)} has {counted(len(text), 'digit')}, and a tile has 3"
    return f"{quoted(text)} is not a tile; write its three numbers, as in {numbering(tiles).sample}"
