"""Fixed boards on which a rule shows what it does.

Saved games hold a digest of a rule's answers on these boards, so any change to them is a change
of format. They come from ``Random.random`` alone, whose output Python promises to keep.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from attrs import evolve

from hexpipes._common.dealing import shuffled
from hexpipes.board import Board
from hexpipes.deal import dealt
from hexpipes.geometry import Shape
from hexpipes.rules import Rules
from hexpipes.tiles import Symbol, Tile
from hexpipes.tileset import TileSet

T = TypeVar("T")

_MOST_BOARDS, _FEWEST_BOARDS, _MOST_DEALS, _CELLS_IN_ALL = 420, 12, 30, 16_000


def probe_boards(rules: Rules) -> Iterator[Board]:
    """Boards from random ones to ones on which every line wins, which random play never reaches.

    The traits below have periods with no common factor, so they occur in every combination.
    """
    shape, tiles, source = rules.shape, rules.tiles, Random(0)
    kinds = list(dict.fromkeys(tiles))
    for number in range(max(_FEWEST_BOARDS, min(_MOST_BOARDS, _CELLS_IN_ALL // len(shape)))):
        pool = shuffled(kinds, source)[: (1, 2, 3, None, None)[number % 5]]
        noise = (0, 0, 0, 0.1, 0.3, 1, 1)[number % 7]
        contents = [
            _pick(kinds, source) if source.random() < noise else tile
            for tile in _winning_every_line(shape, kinds, pool, source)
        ]
        if number % 4 > 1:
            contents = _within_the_set(contents, tiles, source)
        if number % 2:
            sun_share = _pick((0, 0.5, 1), source)
            symbols = (Symbol.SUN if source.random() < sun_share else Symbol.MOON for _ in shape)
            contents = [
                tile if tile.symbol else evolve(tile, symbol=symbol)
                for tile, symbol in zip(contents, symbols, strict=True)
            ]
        kept = 1 if number % 3 else source.random()
        drawn = [tile if source.random() < kept else None for tile in contents]
        yield Board(
            shape,
            [own or tile for own, tile in zip(rules.first_board.contents, drawn, strict=True)],
        )


def probe_moves(rules: Rules) -> Iterator[tuple[Board, Tile, Tile | None]]:
    """Boards at every stage of a game, each with the tile to place and the one before."""
    shape, start, source = rules.shape, rules.first_board, Random(0)
    for number, full in enumerate(board for board in probe_boards(rules) if board.is_full):
        *placed, next_cell = shuffled(start.empty_cells, source)[: number % rules.turns + 1]
        kept = {cell: full[cell] for cell in (*start.filled_cells, *placed)}
        tile = full.tiles[shape.index(next_cell)]
        yield Board(shape, map(kept.get, shape)), tile, full[placed[-1]] if placed else None


def probe_draws(rules: Rules) -> Iterator[tuple[Tile, ...]]:
    """The draws so far, at every stage of games that the rules deal."""
    source = Random(0)
    for _ in range(max(1, min(_MOST_DEALS, _CELLS_IN_ALL // (rules.turns * len(rules.tiles))))):
        draws = dealt(rules.deal, rules.tiles, rules.turns, source)
        yield from (draws[:count] for count in range(len(draws)))


def _winning_every_line(
    shape: Shape, kinds: Sequence[Tile], pool: Sequence[Tile], source: Random
) -> list[Tile]:
    """Each line copies the pipe of a tile from the pool, as far as the set has such tiles."""
    by_pipes = {tile.pipes: tile for tile in shuffled(kinds, source)}
    models = {(line.axis, line.cells[0]): _pick(pool, source) for line in shape.lines}
    contents = []
    for cell in shape:
        a, b, c = (models[line.axis, line.cells[0]] for line in shape.lines_through(cell))
        contents.append(by_pipes.get((a.vertical, b.rising, c.falling), _pick((a, b, c), source)))
    return contents


def _within_the_set(contents: list[Tile], tiles: TileSet, source: Random) -> list[Tile]:
    """The tiles, with an unused one in place of each repeat that the set cannot supply."""
    stock, spares = Counter(tiles), shuffled(tiles.without(contents), source)
    supplied = []
    for tile in contents:
        stock[tile] -= 1
        supplied.append(tile if stock[tile] >= 0 or not spares else spares.pop())
    return supplied


def _pick(items: Sequence[T], source: Random) -> T:
    return items[int(source.random() * len(items))]
