"""Time the core beside the package take-it-easy, in one run.

pip install . take-it-easy
python benchmarks/core.py
"""

import random
import subprocess
import sys
import time

from take_it_easy.board import Board as PeerBoard
from take_it_easy.tiles import Tiles as PeerTiles

import hexpipes as hp

ROUNDS = 9
source = random.Random(0)


def best_times(*jobs):
    """Each job's least CPU time per item. A job is a maker of fresh items and the work on one."""
    best = [float("inf")] * len(jobs)
    for _ in range(ROUNDS):
        for index, (make_items, work) in enumerate(jobs):
            items = make_items()
            start = time.process_time()
            for item in items:
                work(item)
            best[index] = min(best[index], (time.process_time() - start) / len(items))
    return best


def random_boards(rules, count):
    size = len(rules.shape)
    return [hp.Board(rules.shape, source.sample(rules.tiles, size)) for _ in range(count)]


def as_peer_board(board):
    peer = PeerBoard()
    for cell, tile in zip(board.shape.cells, board.tiles, strict=True):
        peer.put_tile(tile.pipes, (cell.q, -cell.q - cell.r, cell.r))
    if peer.get_score() != hp.score(board).total:
        raise SystemExit(f"the two libraries disagree on {board}")
    return peer


def own_game(seed):
    game = hp.Game.new(seed=seed)
    while not game.is_over:
        game = game.place(source.choice(game.legal_cells()))
    return game.scores()["1"].total


def peer_game(_seed):
    # Without its Game.step, which scores the board four times a move and is far slower.
    board, tiles = PeerBoard(), PeerTiles()
    for _ in range(19):
        _, free = board.get_potential_moves()
        board.put_tile(tiles.draw_tile(), free[source.randrange(len(free))])
    return board.get_score()


def long_match(rounds):
    match = hp.Match.new(seed=1, rounds=rounds)
    while not match.is_over:
        match = match.place(match.legal_cells()[0])


def crowded_game(players):
    game = hp.Game.new(players=players, seed=1)
    for cell in game.rules.shape:
        for player in game.players:
            game = game.place(cell, player)


class Nines(hp.BoardRule):
    def awards(self, board):
        return [hp.Award("nine", 2, [c]) for c in board.filled_cells if board[c].vertical == 9]


def saving_job(rules):
    return lambda: [hp.Game.new(rules).place("C3") for _ in range(50)], hp.Game.to_json


def scoring_job(radius):
    shape = hp.Shape.hexagon(radius)
    rules = hp.Rules(shape, [*hp.STANDARD_TILES] * (len(shape) // 27 + 1))
    return lambda: random_boards(rules, 20), lambda board: hp.score(board, rules).total


def import_time(module):
    code = f"import time; t = time.process_time(); import {module}; print(time.process_time() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(ROUNDS))


def report(what, first, second):
    print(f"{what}: {first * 1e6:,.1f} µs / {second * 1e6:,.1f} µs = {first / second:.1f}")


def main():
    report(
        "one board, peer / hexpipes",
        *best_times(
            (lambda: [*map(as_peer_board, random_boards(hp.STANDARD, 300))], PeerBoard.get_score),
            (lambda: random_boards(hp.STANDARD, 2000), lambda board: hp.score(board).total),
        ),
    )
    report(
        "one game, peer / hexpipes",
        *best_times((lambda: range(100), peer_game), (lambda: range(500), own_game)),
    )
    report(
        "one board, Pipes().awards / score",
        *best_times(
            (lambda: random_boards(hp.STANDARD, 2000), lambda board: hp.Pipes().awards(board)),
            (lambda: random_boards(hp.STANDARD, 2000), hp.score),
        ),
    )
    report(
        "one board, Board.parse / score",
        *best_times(
            (lambda: [*map(str, random_boards(hp.STANDARD, 1000))], hp.Board.parse),
            (lambda: random_boards(hp.STANDARD, 2000), lambda board: hp.score(board).total),
        ),
    )
    for small, large in (5, 17), (17, 55):
        cells = [len(hp.Shape.hexagon(radius)) for radius in (large, small)]
        times = best_times(scoring_job(large), scoring_job(small))
        report(f"one board, {cells[0]:,} cells / {cells[1]:,} cells", *times)
    for what, play in ("rounds of a match", long_match), ("players of a game", crowded_game):
        times = best_times((lambda: [1_000], play), (lambda: [100], play))
        report(f"{what}, 1,000 / 100", *times)
    own_rules = hp.Rules(scoring=hp.Pipes() + Nines())
    report(
        "one save, with a board rule / standard",
        *best_times(saving_job(own_rules), saving_job(hp.STANDARD)),
    )
    report("import, hexpipes / attrs", import_time("hexpipes"), import_time("attrs"))


if __name__ == "__main__":
    main()
