"""Many solo games of a bot."""

import hashlib
import secrets
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

from hexpipes._common.checks import instance, whole_number
from hexpipes._common.dealing import checked_seed
from hexpipes._common.progress import progress_bar
from hexpipes._common.wording import quoted
from hexpipes.analysis.arrays import check_solo
from hexpipes.analysis.running import results_in_order
from hexpipes.analysis.simulation.distribution import Distribution
from hexpipes.bots import Bot
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.rules import STANDARD, Rules
from hexpipes.scoring.award import Points

MAX_GAMES = 100_000_000
# Enough batches to keep a cluster busy, each short enough for Ctrl-C to be prompt.
_BATCHES = 256
_LARGEST_BATCH = 100
_BATCHES_AHEAD = 4_096


def simulate(
    bot: Bot,
    games: int,
    *,
    rules: Rules = STANDARD,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Distribution:
    """The totals of that many solo games.

    A ``seed`` gives every bot the same deals, and the same totals on any ``executor``. Without an
    executor the games run in this process.
    """
    instance(bot, Bot, "the bot")
    games = whole_number(games, "the number of games", 1, MAX_GAMES)
    check_solo(rules)
    if not (executor is None or isinstance(executor, Executor)):
        raise RulesError(
            f"{quoted(executor)} is not a concurrent.futures executor; "
            "a Dask client gives one with get_executor()"
        )
    play = partial(_play, bot, rules, secrets.randbits(64) if seed is None else checked_seed(seed))
    size = max(1, min(games // _BATCHES, _LARGEST_BATCH)) if executor else 1
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    results = (
        (play(batch) for batch in batches)
        if executor is None
        else results_in_order(executor, play, batches, _BATCHES_AHEAD)
    )
    totals: list[Points] = []
    with progress_bar(games, "game", progress) as bar, closing(results):
        for batch_totals in results:
            totals += batch_totals
            bar.update(len(batch_totals))
    return Distribution(totals)


def _play(bot: Bot, rules: Rules, seed: int, numbers: range) -> list[Points]:
    totals = []
    for number in numbers:
        game = Game.new(rules, seed=_stream(seed, "deal", number))
        player = bot.seeded(_stream(seed, "bot", number))
        while not game.is_over:
            game = game.place(player.choose(game.view()))
        totals.append(game.scores()["1"].total)
    return totals


def _stream(seed: int, purpose: str, number: int) -> int:
    """A seed of its own for each game, whichever worker plays it."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose} {number}".encode()).digest()[:8])
