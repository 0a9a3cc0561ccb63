"""Time a scorebook of 10,000 boards beside one of 1,000, in each kind of source, in one run.

python benchmarks/scorebook.py
"""

import json
import random
import time
from itertools import groupby

import hexpipes as hp

PLAYERS = "Ann", "Bob", "Cy", "Di"
CELLS = [hp.STANDARD.shape.name(cell) for cell in hp.STANDARD.shape]


def season(boards):
    """Each board, with its game's label and its player."""
    source, rows = random.Random(0), []
    for game in range(boards // len(PLAYERS)):
        tiles = source.sample(hp.STANDARD_TILES, len(CELLS))
        for player in PLAYERS:
            board = hp.Board(hp.STANDARD.shape, source.sample(tiles, len(tiles)))
            rows.append((f"Game {game + 1}", player, board))
    return rows


def table(header, rows):
    return "\n".join(",".join(map(str, row)) for row in [header, *rows])


def tile_rows(rows):
    return [(game, name, cell, str(board[cell])) for game, name, board in rows for cell in CELLS]


def sources(rows):
    """The season in each form, after the form's name."""
    games = {game: [row[2] for row in own] for game, own in groupby(rows, key=lambda row: row[0])}
    by_tile = "game", "player", "cell", "tile"
    yield "A row for each board", table(("game", "player", "board"), rows)
    yield "The same, with no label", table(("player", "board"), (row[1:] for row in rows))
    wide = ((game, name, *board.tiles) for game, name, board in rows)
    yield "A column for each cell", table(("game", "player", *CELLS), wide)
    yield "A row for each game", table(("game", *PLAYERS), ((g, *games[g]) for g in games))
    yield "A row for each tile", table(by_tile, tile_rows(rows))
    records = [dict(zip(by_tile, row, strict=True)) for row in tile_rows(rows)]
    yield "The same, as indented JSON", json.dumps(records, indent=2)
    yield "A chat", "\n".join(f"[18:04] {name}: {board}" for _, name, board in rows)


def seconds(text, rows):
    """The CPU time to read and score the text."""
    start = time.process_time()
    book = hp.Scorebook.parse(text)
    elapsed = time.process_time() - start
    totals = [score.total for game in book.values() for score in game.values()]
    if totals != [hp.score(board).total for _, _, board in rows]:
        raise SystemExit("the scorebook has other totals than the boards")
    return elapsed


def main():
    few, many = season(1_000), season(10_000)
    for (name, short), (_, long) in zip(sources(few), sources(many), strict=True):
        small, large = min(seconds(short, few) for _ in range(3)), seconds(long, many)
        print(f"{name:28}{small:5.2f} s  {large:5.2f} s  {large / small:4.1f} times as long")


if __name__ == "__main__":
    main()
