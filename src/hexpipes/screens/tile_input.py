"""What a person needs in order to give one of a variant's tiles."""

from hexpipes.rules import Rules
from hexpipes.tileset import TileSet


def is_numeric(tiles: TileSet) -> bool:
    """Whether digits alone can type each tile, but for its symbol."""
    return all(isinstance(pipe, int) and pipe < 10 for tile in tiles for pipe in tile.pipes)


def asks_for_symbols(rules: Rules) -> bool:
    """Whether a person must say which tiles are suns, since the numbers do not."""
    has_twins = len(set(rules.tiles)) > len({tile.pipes for tile in rules.tiles})
    return has_twins or (rules.needs_symbols and not all(tile.symbol for tile in rules.tiles))
