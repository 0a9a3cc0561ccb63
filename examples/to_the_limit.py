"""A game after Peter Burley's Take It to the Limit!: 37 cells, and a separate board of 7.

The printed game also has a penalty for the small board. We lack that rule, so it is left out.

    python examples/to_the_limit.py
"""

from collections.abc import Iterator
from itertools import product

import hexpipes as hp
from hexpipes.bots import Heuristic

NUMBERS = (1, 4, 9, 12), (2, 6, 7, 11), (3, 5, 8, 10)
BONUSES = dict.fromkeys(product((1, 4), (2, 6), (3, 5)), 40) | {(1, 2, 3): 80, (4, 6, 5): 80}
MAIN_BOARD = hp.Shape.hexagon(3)


def make_tile(v: int, r: int, f: int) -> hp.Tile:
    ranks = NUMBERS[0].index(v) + NUMBERS[1].index(r) + NUMBERS[2].index(f)
    symbol = hp.Symbol.MOON if ranks % 2 else hp.Symbol.SUN
    return hp.Tile(v, r, f, symbol, tag=BONUSES.get((v, r, f)))


class BonusTiles(hp.BoardRule):
    """A tile with a label scores that many points if all three of its lines win, and half of
    them if two do.
    """

    def awards(self, board: hp.Board) -> Iterator[hp.Award]:
        winning = {award.line for award in hp.Pipes().awards(board)}
        for cell, tile in zip(board.filled_cells, board.tiles, strict=True):
            lines = len(winning.intersection(board.shape.lines_through(cell)))
            if isinstance(tile.tag, int) and lines >= 2:
                yield hp.Award(f"bonus tile {tile}", tile.tag // (1 if lines == 3 else 2), [cell])


class LongestRay(hp.BoardRule):
    """Your longest full line of all suns or all moons scores 10 for each tile, on any pipes."""

    def awards(self, board: hp.Board) -> Iterator[hp.Award]:
        if rays := hp.Rays().awards(board):
            ray = max(rays, key=lambda award: len(award.cells))
            yield hp.Award("longest ray", 10 * len(ray.cells), ray.cells, ray.line)


TO_THE_LIMIT = hp.Rules(
    shape=MAIN_BOARD | hp.Shape.hexagon(1).shifted(6, -3),
    tiles=hp.TileSet(make_tile(*pipes) for pipes in product(*NUMBERS)),
    scoring=hp.Pipes() + BonusTiles() + LongestRay().on(MAIN_BOARD),
)

if __name__ == "__main__":
    game, bot = hp.Game.new(TO_THE_LIMIT, seed=1), Heuristic()
    while not game.is_over:
        game = game.place(bot.choose(game.view()))
    print(game.boards["1"].to_text())
    print(game.scores()["1"])
