"""Measure how often the Navigator wins each mode of Tranquility, and print a reST table."""

import time
from argparse import ArgumentParser
from random import Random

from hexpipes import tranquility as tq

COOPERATIVE = {
    "Base game": tq.Base(),
    "Galateia": tq.Base(removed=4),
    "Arch": tq.Arch(),
    "Pyramid": tq.Pyramid(),
    "Day and Night": tq.DayAndNight(),
}
PLAYER_COUNTS = range(1, 6)
NAVIGATOR = tq.Navigator()


def team_wins(mode: tq.Mode, players: int, seed: int) -> bool:
    """Whether a team of Navigators wins that deal."""
    game = tq.Game.new(mode, players, seed)
    while not game.is_over:
        game = game.play(NAVIGATOR.choose(game.view(game.to_move)))
    return game.outcome.won


def beats_random_player(seed: int) -> bool:
    """Whether the Navigator wins outright. It goes first on even seeds."""
    names = ("navigator", "random") if seed % 2 == 0 else ("random", "navigator")
    game, dice = tq.Game.new(tq.Competitive(), names, seed), Random(f"moves {seed}")
    while not game.is_over:
        if game.to_move == "navigator":
            game = game.play(NAVIGATOR.choose(game.view("navigator")))
        else:
            game = game.play(dice.choice(game.legal_actions()))
    return game.outcome.winners == ("navigator",)


def print_row(label: str, *cells: str) -> None:
    print(f"{label:<13}", *(f"{cell:>9}" for cell in cells), flush=True)


def milliseconds_each(games: int, since: float) -> str:
    return f"{(time.process_time() - since) / games * 1000:.0f} ms"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)

    rule = ("=" * 13, *["=" * 9] * (len(PLAYER_COUNTS) + 1))
    print_row(*rule)
    print_row("Players", *map(str, PLAYER_COUNTS), "CPU/game")
    print_row(*rule)
    for label, mode in COOPERATIVE.items():
        start = time.process_time()
        wins = [sum(team_wins(mode, players, seed) for seed in seeds) for players in PLAYER_COUNTS]
        rates = (f"{won / len(seeds):.1%}" for won in wins)
        print_row(label, *rates, milliseconds_each(len(seeds) * len(wins), start))
    start = time.process_time()
    rate = f"{sum(map(beats_random_player, seeds)) / len(seeds):.1%}"
    print_row("Competitive", "", rate, "", "", "", milliseconds_each(len(seeds), start))
    print_row(*rule)


if __name__ == "__main__":
    main()
