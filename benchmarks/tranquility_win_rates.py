"""Measure how often the Navigator wins each mode of Tranquility, and print a reST table.

"Open hands" is the same bot, told every hand and every discard. "Hindsight" may take its moves
back and try others, so it gives a share of the deals that can certainly be won.
"""

import sys
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from statistics import fmean

import attrs

from hexpipes import tranquility as tq
from hexpipes.tranquility.game import hidden_state
from hexpipes.tranquility.navigator import competitive, cooperative
from hexpipes.tranquility.navigator.duel_knowledge import likely_state
from hexpipes.tranquility.navigator.knowledge import Knowledge, bits

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples"))
from greedy_duelist import greedy

RETRIES = 30


def navigator(game):
    return tq.Navigator().choose(game.view(game.to_move))


def open_hands(game):
    view, state = game.view(game.to_move), hidden_state(game)
    if game.mode.is_competitive:
        action = competitive.choose(attrs.evolve(likely_state(view), hands=state.hands))
    else:
        others = bits(chain(*state.hands)) & ~bits(view.hand)
        known = attrs.evolve(
            Knowledge.of(view), unseen=bits(chain(*state.piles)), held_by_others=others
        )
        action = cooperative.choose(view, known)
    return action or view.legal_actions()[0]


def positions(game, *bots):
    """To the end, with the seats going round those bots."""
    games = [game]
    while not game.is_over:
        games.append(game := game.play(bots[game.table.seat % len(bots)](game)))
    return games


def team(mode, bot, players, seed):
    return positions(tq.Game.new(mode, players, seed), bot)[-1].outcome.won


def hindsight(players, seed):
    games, dice = positions(tq.Game.new(tq.Pyramid(), players, seed), navigator), Random(seed)
    for _ in range(RETRIES):
        if games[-1].outcome.won:
            break
        *earlier, game = games[: dice.randrange(len(games) // 3, len(games))]
        games = [*earlier, *positions(game.play(dice.choice(game.legal_actions())), navigator)]
    return games[-1].outcome.won


def duel(bot, _players, seed):
    """Whether it beats the greedy bot outright. The two take turns to begin."""
    game = tq.Game.new(tq.Competitive(first_seat=seed % 2), 2, seed)
    last = positions(game, bot, lambda game: greedy(game.view("2")))[-1]
    return last.outcome.winners == ("1",)


ROWS = {
    "Base game": partial(team, tq.Base(), navigator),
    "Galateia": partial(team, tq.Base(removed=4), navigator),
    "Arch": partial(team, tq.Arch(), navigator),
    "Day and Night": partial(team, tq.DayAndNight(), navigator),
    "Pyramid": partial(team, tq.Pyramid(), navigator),
    "Pyramid, open hands": partial(team, tq.Pyramid(), open_hands),
    "Pyramid, hindsight": hindsight,
    "Duel": partial(duel, navigator),
    "Duel, open hands": partial(duel, open_hands),
}


def timed(wins, players, seed):
    start = time.process_time()
    return wins(players, seed), time.process_time() - start


def print_row(label, *cells):
    print(f"{label:<19}", *(f"{cell:>8}" for cell in cells), flush=True)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, metavar="ROW")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)

    rule = ("=" * 19, *["=" * 8] * 6)
    print_row(*rule)
    print_row("Players", *"12345", "CPU/game")
    print_row(*rule)
    with ProcessPoolExecutor() as pool:
        for label in arguments.rows:
            rates, seconds = [""] * 5, []
            for players in [2] if label.startswith("Duel") else range(1, 6):
                results = pool.map(partial(timed, ROWS[label], players), seeds, chunksize=20)
                wins, times = zip(*results, strict=True)
                rates[players - 1] = f"{fmean(wins):.1%}"
                seconds += times
            print_row(label, *rates, f"{1000 * fmean(seconds):.0f} ms")
    print_row(*rule)


if __name__ == "__main__":
    main()
