"""Numcomb, a relative of Take It Easy! with repeated tiles, jokers and a spare cell.

There are two of each standard tile and two that are all wild. Twenty turns fill the 19 cells and
one separate cell, which scores the sum of its tile's numbers, or 30 for a joker.

    python examples/numcomb.py
"""

import hexpipes as hp
from hexpipes.bots import Heuristic

JOKER = hp.Tile(hp.WILD, hp.WILD, hp.WILD)
SPARE_CELL = hp.Shape([hp.Cell(4, -2)])

# A cell on its own is three lines of one tile, so Pipes already adds up its numbers, and a joker
# there is three wild lines of 10. Two jokers can never fill a line of the main board.
NUMCOMB = hp.Rules(
    shape=hp.STANDARD.shape | SPARE_CELL,
    tiles=hp.TileSet([*hp.STANDARD_TILES, JOKER] * 2),
    scoring=hp.Pipes(wild=10),
)


def main() -> None:
    game, bot = hp.Game.new(NUMCOMB, seed=1), Heuristic()
    while not game.is_over:
        game = game.place(bot.choose(game.view()))
    print(game.boards["1"].to_text())
    print(game.scores()["1"])


if __name__ == "__main__":
    main()
