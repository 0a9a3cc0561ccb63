"""Plain versions of what the expert computes, built only on the public core."""

import random
from functools import cache

import hexpipes as hp
from hexpipes.bots import Heuristic


@cache
def played(seed, moves=19, rules=hp.STANDARD, slips=0.2):
    """A solo game after some moves: mostly sensible ones, so that lines stay alive."""
    game, source, bot = hp.Game.new(rules, seed=seed), random.Random(seed), Heuristic()
    for _ in range(moves):
        is_slip = source.random() < slips
        game = game.place(source.choice(game.legal_cells()) if is_slip else bot.choose(game.view()))
    return game


@cache
def expected_total(board, rules=hp.STANDARD, previous=None):
    """The mean final total with perfect play, by trying every draw on every legal cell."""
    if board.is_full:
        return hp.score(board, rules).total
    is_free = rules.placement == hp.Free()
    return sum(
        chance
        * max(
            expected_total(board.place(cell, tile), rules, None if is_free else tile)
            for cell in hp.View(board, tile, rules, previous).legal_cells
        )
        for tile, chance in hp.View(board, None, rules).chances.items()
    )


def line_state(board, line):
    """The line's number, ``"open"``, or ``"dead"`` if it can earn nothing more."""
    numbers = [board[cell].pipes[line.axis] for cell in line.cells if board[cell]]
    if not numbers:
        return "open"
    left = [tile.pipes[line.axis] for tile in hp.STANDARD_TILES.without(board.tiles)]
    is_alive = len(set(numbers)) == 1 and 0 < len(line) - len(numbers) <= left.count(numbers[0])
    return numbers[0] if is_alive else "dead"
