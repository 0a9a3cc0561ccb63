"""Boards from simple play, below which a search that runs out of time must not fall."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from statistics import mean, stdev

from attrs import evolve

from hexpipes.analysis.solver.puzzle import Puzzle
from hexpipes.board import Board
from hexpipes.bots import Heuristic
from hexpipes.deal import Deal, dealt
from hexpipes.results import score
from hexpipes.tileset import TileSet
from hexpipes.view import View

#: A game's time grows with the square of its cells, so larger boards are not played.
MOST_CELLS = 100
# Where half of all games reach the mean, this many all miss it once in a million times.
_MOST_GAMES = 20
# Fewer will do if the best board is this many standard deviations above their mean.
_FEWEST_GAMES, _CLEAR_LEAD = 3, 4


def rivals(puzzle: Puzzle, best_total: float) -> list[Board]:
    """Enough of `Heuristic`'s boards that they, or that total, should reach its mean."""
    boards, totals = [], []
    # Some rules can be solved but not played, such as one that copes only with full boards.
    with suppress(Exception):
        for board in islice(_games(puzzle), _MOST_GAMES):
            totals.append(float(score(board, puzzle.rules).total))
            boards.append(board)
            if len(totals) < _FEWEST_GAMES:
                continue
            if best_total > mean(totals) + _CLEAR_LEAD * stdev(totals):
                break
    return boards


def _games(puzzle: Puzzle) -> Iterator[Board]:
    """Endless games around the kept tiles. They are dealt by the rules if any tile may be used."""
    rules, source = puzzle.rules, Random(0)
    movable = [puzzle.tiles[tile] for tile in puzzle.movable_tiles()]
    if Counter(movable) != Counter(rules.tiles):
        rules = evolve(rules, tiles=TileSet(puzzle.tiles), deal=Deal())
    while True:
        board, previous = puzzle.kept_board(), None
        for tile in dealt(rules.deal, TileSet(movable), len(board.empty_cells), source):
            board = board.place(Heuristic().choose(View(board, tile, rules, previous)), tile)
            previous = tile
        yield board
