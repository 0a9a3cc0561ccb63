"""Numcomb, after Slontia/lgtbot: two of each tile, two jokers, and a spare cell.

The spare cell scores the sum of its tile's numbers, or 30 for a joker. The deal is the first 20
tiles of a shuffle, or the next 20 if those hold no joker.
"""

from collections import Counter
from math import comb

import hexpipes as hp
from hexpipes.bots import Heuristic

JOKER = hp.Tile(hp.WILD, hp.WILD, hp.WILD)
FIRST, SECOND = (
    [comb(2, n) * comb(bag - 2, 20 - n) / comb(bag, 20) for n in range(3)] for bag in (56, 36)
)
# The chance of one order of draws with 0, 1 or 2 jokers in all.
ORDERS = [((n > 0) * FIRST[n] + FIRST[0] * SECOND[n]) / comb(20, n) for n in range(3)]


class SecondTry(hp.Deal):
    """One player shuffles their tiles face down, and counts off 20. Someone who is not playing
    looks at them, and if there is no joker among them, counts off the next 20 in their place. One
    of the 20 is drawn each turn.
    """

    def chances(
        self, drawn: tuple[hp.Tile, ...], remaining: tuple[hp.Tile, ...]
    ) -> dict[hp.Tile, float]:
        def ways(jokers: int) -> float:  # to go on, with that many after this draw
            return sum(ORDERS[n] * comb(19 - len(drawn), n - jokers) for n in range(jokers, 3))

        copies = Counter(remaining)
        seen = 2 - copies.pop(JOKER, 0)
        each = ways(seen) / copies.total()
        return {tile: each * count for tile, count in copies.items()} | {JOKER: ways(seen + 1)}


# A cell on its own is three lines of one tile, so Pipes already adds up its numbers, and a joker
# there is three wild lines of 10. Two jokers can never fill a line of the main board.
NUMCOMB = hp.Rules(
    shape=hp.STANDARD.shape | hp.Shape([hp.Cell(4, -2)]),
    tiles=hp.TileSet([*hp.STANDARD_TILES, JOKER] * 2),
    scoring=hp.Pipes(wild=10),
    deal=SecondTry(),
)

if __name__ == "__main__":
    game, bot = hp.Game.new(NUMCOMB, seed=1), Heuristic()
    while not game.is_over:
        game = game.place(bot.choose(game.view()))
    print(game.boards["1"].to_text(), game.scores()["1"], sep="\n")
