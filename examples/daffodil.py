"""A game after Daffodil: three touching flowers, whose printed centres continue any line.

We lack the flowers' positions and the numbers on the four extra tiles, so those are made up.
"""

import hexpipes as hp
from hexpipes import WILD
from hexpipes.bots import Heuristic

JOKER = hp.Tile(WILD, WILD, WILD)
CENTRES = [hp.Cell(0, 0), hp.Cell(2, 1), hp.Cell(3, -2)]
SHAPE = hp.Shape(
    cell for centre in CENTRES for cell in hp.Shape.hexagon(1).shifted(centre.q, centre.r)
)
EXTRA_TILES = [hp.Tile(9, WILD, WILD), hp.Tile(WILD, 7, WILD), hp.Tile(WILD, WILD, 8), JOKER]

DAFFODIL = hp.Rules(
    shape=SHAPE,
    tiles=hp.TileSet([*hp.STANDARD_TILES, *EXTRA_TILES]),
    start=hp.Board(SHAPE, [JOKER if cell in CENTRES else None for cell in SHAPE]),
)

if __name__ == "__main__":
    game, bot = hp.Game.new(DAFFODIL, seed=1), Heuristic()
    while not game.is_over:
        game = game.place(bot.choose(game.view()))
    print(game.boards["1"].to_text(), game.scores()["1"], sep="\n")
