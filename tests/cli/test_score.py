import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import hexpipes as hp
from tests.notation.test_orders import ORDERS, RISING
from tests.samples import PLAYED, PLAYED_TILES, WITH_RAYS, play_out

SUNS = "978 928 968 924 923 963 128 974 164 123 178"


def test_a_board_is_drawn_and_explained(hexpipes):
    status, out, _ = hexpipes("score", PLAYED, "--svg", "board.svg")
    assert status == 0
    assert hp.Board.parse(PLAYED).to_text() in out
    assert "vertical 4 × 9  B1 B2 B3 B4      36" in out
    assert out.split()[-2:] == ["total", "219"]
    assert "Total: 219" in Path("board.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["-"], 219),
        (PLAYED.split(), 219),
        ([" ".join(PLAYED_TILES), "--order", "columns"], 219),
        ([WITH_RAYS, "--rays"], 319),
        ([PLAYED, "--rays", "--suns", SUNS], 344),
        ([PLAYED, "--rays", "--suns", "suns.txt"], 344),
        (["A1=123 A2=128 A3=164", "--rays", "--parity"], 3 + 21),
    ],
)
def test_sources_and_variants(hexpipes, arguments, total):
    Path("suns.txt").write_text(SUNS)
    result = json.loads(hexpipes("score", "--json", *arguments, typed=PLAYED)[1])
    assert result["total"] == sum(award["points"] for award in result["awards"]) == total


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(hexpipes, encoding):
    Path("board.txt").write_text(f"Café\n{PLAYED}\n", encoding=encoding, newline="\r\n")
    assert json.loads(hexpipes("score", "board.txt", "--json")[1])["board"] == PLAYED


def test_another_encoding_must_be_named(hexpipes):
    Path("table.csv").write_text(f"name,board\nZoë,{PLAYED}\nBob,{PLAYED}", encoding="cp1252")
    status, _, error = hexpipes("score", "table.csv")
    assert status == 1
    assert all(word in error for word in ("table.csv", "UTF-8", "--encoding"))
    assert "1.  Zoë  219" in hexpipes("score", "table.csv", "--encoding", "cp1252")[1]


def test_any_table_of_one_game_is_scored(hexpipes):
    Path("one.csv").write_text(f'Wer,Ort,board\n"Lee, Ann",x,{PLAYED}\nBob,y,{PLAYED}', newline="")
    result = json.loads(hexpipes("score", "one.csv", "--column", "player=Wer", "--json")[1])
    assert result["winners"] == ["Lee, Ann", "Bob"]
    minified = json.dumps({"Ann": PLAYED, "Bob": PLAYED}, separators=",:")
    assert hexpipes("score", minified)[1].endswith("1.  Ann  219\n1.  Bob  219\n")
    assert "written as 209" in hexpipes("score", f"{PLAYED}\nTotal: 209")[1]
    assert "hexpipes season" in hexpipes("score", f"Ann: {PLAYED}\nAnn: {PLAYED}")[2]


def test_several_boards_give_standings(hexpipes):
    Path("red.txt").write_text(PLAYED.replace("978 928", "928 978"))
    Path("blue.txt").write_text(PLAYED)
    out = hexpipes("score", "red.txt", "blue.txt")[1]
    assert out.endswith("Standings\n1.  blue  219\n2.  red   190\n")
    result = json.loads(
        hexpipes("score", *["blue.txt"] * 7, "--json", "--best-ray", "--suns", SUNS)[1]
    )
    assert len(result["winners"]) == 7
    assert result["scores"]["blue.txt (1)"]["total"] == f"{219 * 7 + 120}/7"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "no file 'missing.txt'"),
        (["game 123.txt"], "no file 'game 123.txt'"),
        (["."], "directory"),
        (["slip.txt"], "slip.txt: at D3 (line 1), 777"),
        ([PLAYED, "A1=777"], "board 2: at A1"),
        ([PLAYED, "--rays"], "--suns"),
        ([PLAYED, "--suns", "777"], "--suns: 777"),
        ([WITH_RAYS, "--best-ray"], "at least 2 players"),
        ([PLAYED, "--svg", "nowhere/board.svg"], "nowhere/board.svg"),
        ([PLAYED, "--svg", "slip.txt"], "would overwrite"),
        (["123 \x1b[2J"], "\\x1b"),
    ],
)
def test_bad_input_gets_one_message(hexpipes, arguments, message):
    Path("slip.txt").write_text(PLAYED.replace("128", "777"))
    status, out, error = hexpipes("score", *arguments)
    assert (status, out, len(error.splitlines())) == (1, "", 1)
    assert message in error


def test_one_file_holds_a_table_or_a_saved_game(hexpipes):
    Path("table.txt").write_text(f"Ann: {PLAYED}\nBob: {PLAYED.replace('978 928', '928 978')}")
    assert hexpipes("score", "table.txt")[1].endswith("1.  Ann  219\n2.  Bob  190\n")
    assert "two boards are named 'Ann'" in hexpipes("score", "table.txt", "table.txt")[2]
    for game in hp.Game.new(players=2, seed=1), hp.Match.new(players=2, seed=1):
        Path("game.json").write_text(play_out(game).to_json())
        assert hexpipes("score", "game.json")[1].endswith(f"{play_out(game).scores()}\n")
    assert "its own variant" in hexpipes("score", "game.json", "--parity")[2]


def test_another_order_is_suggested_and_taken(hexpipes):
    assert "scores 84" in hexpipes("score", RISING)[1]
    assert "--order rising" in json.loads(hexpipes("score", RISING, "--json")[1])["notes"][0]
    for order in "rising", ",".join(name for line in ORDERS["rising"] for name in line):
        assert hexpipes("score", RISING, "--order", order)[1].split()[-2:] == ["total", "84"]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    "rest", ["score - <&-", "score A1=123 >&-", "score x 2>&-", "play <&- >&-"]
)
def test_closed_streams_give_no_traceback(rest):
    command = f"{shlex.quote(sys.executable)} -m hexpipes {rest}"
    result = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert "Traceback" not in result.stdout + result.stderr
    assert result.returncode == (rest.split()[1] in "-x")
