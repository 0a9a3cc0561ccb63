"""No way of leaving or of failing to save may lose a game, of either kind."""

import json
import shutil
from pathlib import Path

import pytest

from hexpipes import tranquility as tq


@pytest.fixture(params=["play", "tranquility"])
def play(request, hexpipes, monkeypatch):
    """Runs a command. A step is text to type, MOVE for the next move, or something that happens."""
    moves = ["A1", "A2"]

    def run(*steps, options=()):
        queue, left = list(steps), iter(moves)

        def answer(prompt):
            while queue and callable(queue[0]):
                queue.pop(0)()
            if not queue:
                raise EOFError
            return next(left) if (step := queue.pop(0)) is MOVE else step

        monkeypatch.setattr("builtins.input", answer)
        return hexpipes(request.param, "--seed", "1", *options)

    if request.param == "tranquility":
        moves = [f"discard {card}" for card in tq.Game.new(seed=1).view().hand]
    return run


MOVE = object()


def moves_in(name):
    record = json.loads(Path(name).read_text())
    return len(record["moves"][0] if "moves" in record else record["actions"])


def press_ctrl_c():
    raise KeyboardInterrupt


def test_ctrl_c_offers_to_save(play):
    assert play(MOVE, press_ctrl_c, "kept.json")[0] == 130
    assert moves_in("kept.json") == 1


def test_what_another_terminal_wrote_is_left_alone(play):
    def other_terminal():
        Path("game.json").write_text("five moves")

    out = play(other_terminal, MOVE, "mine.json", MOVE, options=["--save", "game.json"])[1]
    assert "another program has changed game.json" in out
    assert (Path("game.json").read_text(), moves_in("mine.json")) == ("five moves", 2)


def test_the_game_goes_on_when_its_folder_is_gone(play):
    Path("usb").mkdir()
    steps = lambda: shutil.rmtree("usb"), MOVE, "", MOVE, "quit", "kept.json"
    assert play(*steps, options=["--save", "usb/game.json"])[0] == 0
    assert moves_in("kept.json") == 2


def test_a_write_protected_file_stays(play):
    steps = lambda: Path("game.json").chmod(0o444), MOVE
    assert "write-protected" in play(*steps, options=["--save", "game.json"])[1]
    assert moves_in("game.json") == 0


def test_a_nul_in_a_name_is_a_slip(play):
    assert "NUL" in play("save a\0b")[1]
    assert "NUL" in play(options=["--save", "a\0b"])[2]
