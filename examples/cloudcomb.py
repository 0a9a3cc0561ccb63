"""Cloudcomb, after tiedanGH/lgtbot, in a loop of its own: covering, drafts and health.

Everyone places each tile on Numcomb's board, on an empty cell or over another tile. From round 3
the players are paired at random, and the lower score loses the difference in health. Rounds 8, 15,
22, ... are drafts. The last one alive wins.

The game goes on after a board is full, so it cannot be a ``turns.Game``.

Made up here: a player without a partner sits the duel out, a used-up bag is filled again, and a
game that outlasts 100 rounds goes to the healthiest. The optional events are left out.

    python examples/cloudcomb.py [seed]
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import hexpipes as hp
from hexpipes.bots import Heuristic

JOKER = hp.Tile(hp.WILD, hp.WILD, hp.WILD)
BAG = [*hp.STANDARD_TILES, JOKER] * 2
SHAPE = hp.STANDARD.shape | hp.Shape([hp.Cell(4, -2)])
RULES = hp.Rules(SHAPE, hp.TileSet(BAG), scoring=hp.Pipes(wild=10))
LAST_ROUND = 100


def put(board: hp.Board, cell: hp.Cell, tile: hp.Tile) -> hp.Board:
    return (board.remove(cell) if board[cell] else board).place(cell, tile)


def total_of(board: hp.Board) -> hp.Points:
    # As the bag is filled again, one board may come to hold any number of copies of a tile.
    return hp.score(board, RULES, check=False).total


@dataclass
class Bot:
    name: str
    #: How much it counts on the points in prospect, against those that win a duel now.
    hope: float
    health: hp.Points = 150
    board: hp.Board = hp.Board(SHAPE)  # noqa: RUF009 (a board is frozen)

    def prospects(self, board: hp.Board) -> float:
        value = Heuristic().value(board, RULES, remaining=BAG)
        return self.hope * value + (1 - self.hope) * total_of(board)

    def best_board(self, tile: hp.Tile) -> hp.Board:
        return max((put(self.board, cell, tile) for cell in SHAPE), key=self.prospects)

    def draft(self, offer: list[hp.Tile]) -> hp.Tile:
        return max(offer, key=lambda tile: self.prospects(self.best_board(tile)))

    @property
    def total(self) -> hp.Points:
        return total_of(self.board)


def endless_bag(source: Random) -> Iterator[hp.Tile]:
    while True:
        yield from source.sample(BAG, len(BAG))


def play(bots: list[Bot], source: Random) -> Bot:
    """The winner."""
    bag, alive = endless_bag(source), list(bots)
    for number in range(1, LAST_ROUND + 1):
        if number > 1 and number % 7 == 1:
            offer = [next(bag) for _ in range(len(alive) + 1)]
            for bot in sorted(alive, key=lambda bot: bot.health):
                offer.remove(tile := bot.draft(offer))
                bot.board = bot.best_board(tile)
        else:
            tile = next(bag)
            for bot in alive:
                bot.board = bot.best_board(tile)
        if number >= 3:
            source.shuffle(alive)
            for pair in zip(alive[::2], alive[1::2], strict=False):
                loser, winner = sorted(pair, key=lambda bot: bot.total)
                loser.health -= winner.total - loser.total
        for bot in alive:
            if bot.health <= 0:
                print(f"Round {number}: {bot.name} is out, with {bot.total} points.")
        alive = [bot for bot in alive if bot.health > 0]
        if len(alive) == 1:
            break
    return max(alive, key=lambda bot: bot.health)


if __name__ == "__main__":
    table = [Bot("Wary", 0.3), Bot("Steady", 0.5), Bot("Keen", 0.65), Bot("Dreamer", 0.8)]
    winner = play(table, Random(int(sys.argv[1]) if sys.argv[1:] else 1))
    print(winner.board.to_text())
    print(f"{winner.name} wins, with {winner.total} points and {winner.health} health.")
