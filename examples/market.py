"""A draft from a market of three, with limited actions and one of our own, played by two bots.

python examples/market.py [seed]
"""

import sys

import attrs

import hexpipes as hp
from hexpipes import turns


@attrs.frozen
class Swap(turns.Action):
    """Exchange two placed tiles: ``swap A1 C3``."""

    first: str
    second: str

    def objection(self, view: turns.View) -> str | None:
        one, other = view.board[self.first], view.board[self.second]
        return None if one and other and one != other else "swap two different placed tiles"

    def apply(self, view: turns.View) -> turns.View:
        board, shape = view.board, view.board.shape
        one, other = shape.cell(self.first), shape.cell(self.second)
        source = {one: other, other: one}
        return view.with_board(hp.Board(shape, [board[source.get(c, c)] for c in shape]))


def play(seed: int) -> turns.Game:
    allow = {turns.Discard: 2, turns.Rotate: 1, turns.Cover: 2, Swap: 1}
    game = turns.Game.new(
        hp.Rules(tiles=[*hp.STANDARD_TILES] * 2),
        ["me", "bot"],
        seed=seed,
        supply=turns.Market(3),
        allow=allow,
        bonuses=[turns.FirstLine(10)],
    )
    while not game.is_over:
        game = game.play(turns.Planner().choose(game.view(game.to_move)))
    return game


if __name__ == "__main__":
    game = play(int(sys.argv[1]) if sys.argv[1:] else 3)
    for move in game.moves:
        print(f"{move.round:2} {move.player}: {move.action}")
    print(game.scores())
