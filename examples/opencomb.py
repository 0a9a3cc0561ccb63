"""The tiles and the length bonus of Opencomb, after tiedanGH/lgtbot.

Some tiles have a wild pipe and some a blank one. A winning line earns 30% more at length 3, and 10%
more for every two further cells. The shape and the mix of tiles are made up, and walls and items,
which belong in a loop of your own, are left out.
"""

import hexpipes as hp
from hexpipes.bots import Heuristic


class LengthBonus(hp.Pipes):
    """A full line whose pipes all have one number scores that number for each tile. Add 30% for a
    line of 3, 40% for 4 or 5, 50% for 6 or 7 and 60% for more, and round down.
    """

    def points(self, line: hp.Line, key: hp.Pipe) -> int:
        return super().points(line, key) * (100 + self.percent(line)) // 100

    def award_label(self, line: hp.Line, key: hp.Pipe) -> str:
        return f"{super().award_label(line, key)} + {self.percent(line)}%"

    def percent(self, line: hp.Line) -> int:
        return min(60, 20 + len(line) // 2 * 10) if len(line) >= 3 else 0


SPECIAL: tuple[hp.Pipe, ...] = hp.WILD, hp.BLANK
EVERY_MIX = hp.TileSet.product((1, 5, 9, *SPECIAL), (2, 6, 7, *SPECIAL), (3, 4, 8, *SPECIAL))
# A tile with one special pipe joins the set when its two numbers add up to more than 12.
SPECIAL_TILES = [
    tile
    for tile in EVERY_MIX
    for numbers in [[pipe for pipe in tile.pipes if isinstance(pipe, int)]]
    if len(numbers) == 2 and sum(numbers) > 12
]

OPENCOMB = hp.Rules(tiles=hp.TileSet([*hp.STANDARD_TILES, *SPECIAL_TILES]), scoring=LengthBonus())

if __name__ == "__main__":
    game, bot = hp.Game.new(OPENCOMB, seed=1), Heuristic()
    while not game.is_over:
        game = game.place(bot.choose(game.view()))
    print(game.boards["1"].to_text(), game.scores()["1"], sep="\n")
