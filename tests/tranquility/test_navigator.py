"""The bot. Its win rates are measured in full by ``benchmarks/tranquility_win_rates.py``."""

import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

from hexpipes import IllegalMoveError, RulesError
from hexpipes import tranquility as tq
from hexpipes.tranquility.navigator.duel_knowledge import likely_state
from hexpipes.tranquility.navigator.knowledge import Knowledge
from hexpipes.tranquility.navigator.weights import DUEL, DuelWeights
from tests.tranquility.helpers import finished, played, stacked

ROOT = Path(__file__).parents[2]


def choice(game):
    return tq.Navigator().choose(game.view(game.to_move))


@pytest.mark.parametrize(
    ("mode", "players", "fewest_wins"),
    [
        (tq.Base(), 1, 32),
        *((tq.Base(), players, 35) for players in range(2, 6)),
        (tq.Arch(), 3, 35),
        (tq.Pyramid(), 3, 22),
        (tq.Pyramid(wilds=2), 3, 20),
        (tq.DayAndNight(), 3, 30),
        (tq.Base(tq.Layout.grid(5, 5)), 2, 35),
        (tq.Pyramid(tq.Layout.pyramid([5, 3, 1])), 2, 35),
    ],
)
def test_it_wins_most_of_forty_games(mode, players, fewest_wins):
    games = (finished(tq.Game.new(mode, players, seed)) for seed in range(40))
    assert sum(game.outcome.won for game in games) >= fewest_wins


def test_the_benchmark_prints_the_table_in_which_it_beats_the_greedy_bot():
    rows = ["Pyramid, open hands", "Pyramid, hindsight", "Duel, open hands", "Duel"]
    script = ROOT / "benchmarks" / "tranquility_win_rates.py"
    command = [sys.executable, script, "--games", "3", "--rows", *rows]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    assert lines[-2].split()[:2] == ["Duel", "100.0%"]


def test_the_tuning_script_prints_weights_that_have_moved():
    command = [
        sys.executable,
        ROOT / "tools" / "tune_navigator.py",
        "duel",
        "--rounds=1",
        "--pairs=2",
    ]
    line = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    tuned = {name: float(value) for name, value in re.findall(r"(\w+)=([^,]+)", line)}
    assert attrs.asdict(DuelWeights(**tuned)) != attrs.asdict(DUEL)


def test_it_follows_the_cards_that_its_rival_takes_from_the_market():
    game = played(stacked(tq.Competitive(), "1-80"), "discard 1 2; place 6 C1; place 11 F1")
    assert likely_state(game.view("2")).hands[0] == (12, 14, *[tq.Special.BLANK] * 3)


def test_it_pays_with_a_dead_card():
    game = played(stacked(tq.Base(), "5 6 3 40 60 70"), "place 5 A1; place 6 B1")
    assert choice(game) == tq.Discard(3)


def test_it_keeps_the_only_card_that_fills_a_gap():
    game = stacked(tq.Base(), "10 12 11 13 40 60 70")
    assert choice(played(game, "place 10 C1; place 12 E1; place 13 F1")) != tq.Discard(11)


def test_it_mends_a_doomed_gap_with_a_wild():
    game = stacked(tq.Pyramid(wilds=1), "30 32 31 1 2 3 4 5 6", exploration="wild")
    game = played(game, "discard 31 1; place 30 B2; place 32 D2")
    assert choice(game) == tq.DeclareWild(31)
    assert choice(game.play("wild 31")) == tq.Place(31, "C2")


def test_it_completes_its_own_run_in_a_duel():
    game = stacked(tq.Competitive(), "10 12 11 40 50 70-74 20-30")
    game = played(game, "place 10 B1; place 70 A6; place 12 D1; place 72 C6")
    assert finished(game).table.board["C1"] == tq.Island(11, tq.Facing.DAY)


def test_it_falls_back_on_whatever_is_legal():
    assert choice(played(stacked(tq.Competitive(), "1-6"), "place 5 F6")) == tq.Pass()


def test_it_needs_the_view_of_a_player_who_is_to_move():
    game = tq.Game.new(players=2, seed=0)
    with pytest.raises(RulesError, match="must be a View"):
        tq.Navigator().choose(game)
    with pytest.raises(IllegalMoveError, match="player 1 is to move"):
        tq.Navigator().choose(game.view("2"))
    with pytest.raises(IllegalMoveError, match="the game is over"):
        choice(finished(game))


def test_a_sunk_wild_leaves_its_island_in_play():
    game = stacked(tq.Pyramid(wilds=1), "1 40-49", exploration="wild monster monster")
    game = played(game, "place 1 A1; wild 17; place 17 E1; place 40 K1")
    unseen = Knowledge.of(game.view()).unseen
    assert (unseen >> 17 & 1, unseen >> 40 & 1) == (1, 0)
