import runpy
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

import pytest

import hexpipes as hp
from tests.samples import BEST, column

EXAMPLES = Path(__file__).parents[2] / "examples"


def load(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


@pytest.mark.parametrize("name", ["numcomb", "daffodil", "opencomb", "to_the_limit"])
def test_a_variant_plays_a_whole_game(name, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    word, total = capsys.readouterr().out.split()[-2:]
    assert word == "total"
    assert int(total) > 100


@pytest.mark.parametrize(
    ("text", "total"),
    [(f"{BEST} / 978", 307 + 24), (f"{BEST} / ***", 307 + 30), ("A1=*** A2=*** A3=923", 27)],
)
def test_numcomb(text, total):
    rules = load("numcomb")["NUMCOMB"]
    assert (len(rules.shape), len(rules.tiles)) == (20, 56)
    assert hp.score(hp.Board.parse(text, rules), rules).total == total


@pytest.mark.parametrize(
    ("text", "extras"),
    [
        ("I2=123 I1=125 I3=128", []),
        ("I2=123 I1=125 I3=128 H2=425 J1=928", [40]),
        ("I2=123 I1=125 I3=128 H2=425 J1=928 H1=463 J2=973", [20, 20, 80]),
        ("I2=125 I1=123 I3=128 H2=425 J1=928", [20]),
        ("A1=123 A2=128 A3=425 A4=465", []),
        ("A1=123 A2=128 A3=425 A4=973 B1=125 B2=163 B3=423 B4=465 B5=428", [50]),
    ],
)
def test_to_the_limit(text, extras):
    rules = load("to_the_limit")["TO_THE_LIMIT"]
    assert (len(rules.shape), len(rules.tiles)) == (44, 64)
    awards = hp.score(hp.Board.parse(text, rules), rules).awards
    assert [a.points for a in awards if a.label.startswith(("bonus", "longest"))] == extras


@pytest.mark.filterwarnings("ignore:pkg_resources")
def test_the_pygame_game(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    example = load("pygame_game")
    pygame, app = example["pygame"], example["App"](tmp_path / "game.json", seed=1)

    def play(*steps):
        for step in steps:
            if isinstance(step, str):
                event = pygame.event.Event(pygame.KEYDOWN, key=pygame.key.key_code(step))
            else:
                position = example["CENTERS"]["You"] + pygame.Vector2(step.center(example["SIZE"]))
                event = pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=1)
            pygame.event.post(event)
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        app.run()

    cells = hp.STANDARD.shape.cells
    play("l", hp.Cell(9, 0), cells[0], cells[0])
    assert "already holds" in app.message
    assert app.screen.get_at((230, 280)) == pygame.Color("palegreen")
    play(cells[1], "u", "s", "n", "l")
    assert app.game.boards["You"].filled_cells == cells[:1]
    play(*cells[1:])
    assert app.game.is_over
    assert app.game.scores().winners == ("Computer",)
    pygame.quit()


def test_all_draws_on_a_smaller_set(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(hp, "STANDARD_TILES", hp.STANDARD_TILES[:20])
    monkeypatch.setattr(sys, "argv", ["all_draws.py", str(tmp_path / "draws.svg")])
    load("all_draws")["main"]()
    assert "Distribution of 20 totals" in capsys.readouterr().out
    assert "20 totals" in (tmp_path / "draws.svg").read_text(encoding="utf-8")


def test_users_scripts_pass_mypy_strict(tmp_path):
    names = "numcomb", "daffodil", "opencomb", "cloudcomb", "market", "to_the_limit", "pygame_game"
    scripts = [EXAMPLES / f"{name}.py" for name in names]
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        *scripts,
        Path(__file__).with_name("typed.py"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_numcomb_deals_its_jokers_as_two_tries_at_a_shuffle_do():
    example = load("numcomb")
    rules, joker = example["NUMCOMB"], example["JOKER"]
    others, shares = hp.STANDARD_TILES, {0: 1.0}
    for turn in range(20):
        before, shares = shares, defaultdict(float)
        for jokers, share in before.items():
            drawn = (*others[: turn - jokers], *[joker] * jokers)
            board = hp.Board(rules.shape, [*drawn, *[None] * (20 - turn)])
            chance = hp.View(board, None, rules).chances.get(joker, 0)
            shares[jokers] += share * (1 - chance)
            if chance:
                shares[jokers + 1] += share * chance
    assert shares == pytest.approx({0: 0.078, 1: 0.675, 2: 0.247}, abs=0.0006)


def test_opencomb_pays_more_for_longer_lines():
    bonus = load("opencomb")["LengthBonus"]()
    lines = [column(length).lines[0] for length in range(2, 10)]
    assert [bonus.points(line, 9) for line in lines] == [18, 35, 50, 63, 81, 94, 115, 129]


def test_cloudcomb_leaves_one_bot_alive(capsys):
    example = load("cloudcomb")
    bots = [example["Bot"](str(hope), hope) for hope in (0.3, 0.5, 0.7)]
    winner = example["play"](bots, Random(1))
    assert [bot for bot in bots if bot.health > 0] == [winner]
    assert capsys.readouterr().out.count("is out") == 2
