import json
import subprocess
import sys
from pathlib import Path

import pytest

import hexpipes as hp
from tests.samples import BEST, PLAYED, PLAYED_TILES, play_out


def test_a_played_board_is_compared_with_its_best(hexpipes):
    out = hexpipes("solve", PLAYED, "--svg", "best.svg")[1]
    best = json.loads(hexpipes("solve", *PLAYED_TILES, "--json")[1])
    assert best["proven"]
    assert out.endswith(f"Best possible: {best['total']}.\nAs played: 219.\n")
    assert f"Best possible: {best['total']}" in Path("best.svg").read_text(encoding="utf-8")


def test_all_the_best_boards(hexpipes):
    lines = hexpipes("solve", "--all")[1].splitlines()
    assert BEST in lines
    assert lines[16:] == ["Best possible: 307. Boards that reach it: 16."]


def test_kept_tiles_stay(hexpipes):
    result = json.loads(hexpipes("solve", "--keep", "A1=123", "--json")[1])
    assert result["board"].startswith("123 ")
    assert result["total"] < 307


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["A1=123"], "--keep"),
        ([PLAYED.replace("128", "777")], "D3"),
        ([*PLAYED_TILES[:18], "578"], "578 appears 2 times"),
        ([PLAYED, BEST], "one board"),
        (["--rays"], "--parity"),
        ([PLAYED, "--keep", "A1=578 A2=964"], "lacks 964;"),
    ],
)
def test_bad_input_gets_one_message(hexpipes, arguments, message):
    status, _, error = hexpipes("solve", *arguments)
    assert status == 1
    assert message in error


def test_a_missing_extra_names_the_install_command(hexpipes, monkeypatch):
    monkeypatch.delitem(sys.modules, "hexpipes.analysis", raising=False)
    monkeypatch.delattr("hexpipes.analysis", raising=False)
    monkeypatch.setitem(sys.modules, "numpy", None)
    error = hexpipes("solve")[2]
    assert error == 'hexpipes: this needs numpy; install it with: pip install "hexpipes[bots]"\n'


def test_solving_a_board_and_simulating_load_nothing_heavy():
    code = (
        f"import sys; from hexpipes import analysis, bots, cli; cli.main(['solve', {PLAYED!r}]); "
        "analysis.simulate(bots.Heuristic(), 2); print(*sys.modules)"
    )
    out = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "Best possible: 275." in out
    assert not {"numba", "ortools", "threadpoolctl", "tqdm"} & set(out.split())


def test_a_game_with_a_table_rule_is_solved_without_it(hexpipes):
    rules = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.BestRay())
    game = play_out(hp.Game.new(rules, players=2, draws=PLAYED))
    assert game.scores()["1"].total > 219
    Path("game.json").write_text(game.to_json())
    status, out, _ = hexpipes("solve", "game.json")
    assert status == 0
    assert "Best possible: 275.\nAs played by 1: 219." in out
    assert "leave out what compares the players' boards: BestRay(" in out
    result = json.loads(hexpipes("solve", "game.json", "--json")[1])
    assert (result["total"], result["left_out"]) == (275, [repr(hp.BestRay())])


@pytest.mark.parametrize("gap", [" / ", "\n", " | "])
def test_a_mistyped_board_is_not_taken_for_a_list(hexpipes, gap):
    text = PLAYED.replace("564", "564 973").replace(" / ", gap)
    assert "found 20 tiles for 19 cells" in hexpipes("solve", text)[2]
    assert "284" in hexpipes("solve", " ".join([*PLAYED_TILES, "973"]))[1]


def test_a_saved_game_or_match_is_solved(hexpipes):
    Path("game.json").write_text(play_out(hp.Game.new(players=2, draws=PLAYED)).to_json())
    result = json.loads(hexpipes("solve", "game.json", "--json")[1])
    assert (result["total"], result["played"]) == (275, {"1": 219, "2": 219})
    Path("match.json").write_text(play_out(hp.Match.new(rounds=2)).to_json())
    assert hexpipes("solve", "match.json")[1].count("Best possible") == 2
    Path("game.json").write_text(hp.Game.new().to_json())
    assert "not over" in hexpipes("solve", "game.json")[2]
