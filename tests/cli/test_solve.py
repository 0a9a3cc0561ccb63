import json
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
    ],
)
def test_bad_input_gets_one_message(hexpipes, arguments, message):
    status, _, error = hexpipes("solve", *arguments)
    assert status == 1
    assert message in error


def test_a_missing_extra_names_the_install_command(hexpipes, monkeypatch):
    monkeypatch.delitem(sys.modules, "hexpipes.analysis", raising=False)
    monkeypatch.delattr("hexpipes.analysis", raising=False)
    monkeypatch.setitem(sys.modules, "numba", None)
    error = hexpipes("solve")[2]
    assert (
        error == 'hexpipes: this needs numba; install it with: pip install "hexpipes[analysis]"\n'
    )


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
