import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from examples.lighthouse import Lighthouse
from hexpipes import tranquility as tq
from hexpipes.cli import terminal
from tests.tranquility.helpers import each_mode, finished, hand, played, stacked


def named(mode):
    return "--rules=examples.lighthouse:Lighthouse" if mode.name == "lighthouse" else mode.name


@pytest.fixture
def resume(hexpipes):
    """Types lines into a stacked game, and gives the output and the game that results."""

    def run(game, *lines, options=()):
        Path("game.json").write_text(game.to_json())
        arguments = ("tranquility", "--load", "game.json", "--save", "game.json", *options)
        status, out, errors = hexpipes(*arguments, typed="".join(f"{line}\n" for line in lines))
        assert (status, errors) == (0, "")
        return out, tq.Game.from_json(Path("game.json").read_text(), game.mode)

    return run


@each_mode
def test_bots_play_a_whole_game(hexpipes, mode):
    status, out, _ = hexpipes("tranquility", named(mode), "--players=2", "--bots=all", "--seed=1")
    assert status == 0
    assert out.endswith(f"{finished(tq.Game.new(mode, 2, seed=1))}\n")
    assert "Hand of" not in out


@each_mode
def test_a_person_plays_a_whole_game_beside_a_bot(hexpipes, mode):
    game, typed = tq.Game.new(mode, ["me", "bot"], seed=2), ""
    while not game.is_over:
        action = tq.Navigator().choose(game.view(game.to_move))
        typed += f"{action}\n" if game.to_move == "me" else ""
        game = game.play(action)
    options = ("--players", "me,bot", "--bots", "bot", "--seed", "2")
    out = hexpipes("tranquility", named(mode), *options, typed=typed)[1]
    assert out.endswith(f"{game}\n")
    assert "Hand of bot" not in out


def test_slips_change_nothing_and_short_forms_work(resume):
    game = stacked(tq.Base(), "1-20")
    slips = ("sail", ",", "9 A1", "discard 1 9", "discard 1 2 3", "discard", "save no/such/folder")
    out, after = resume(game, *slips, "1 a1", "3 b1", "discard 2, 4")
    assert after == played(game, "place 1 A1; place 3 B1; discard 2 4")
    for message in ("is not an action", "you hold no 9", "only 2 cards now", "No such file"):
        assert message in out


@pytest.fixture
def on_platform(monkeypatch):
    """Makes the command take this machine for another. Its ``cls`` prints a mark."""

    def pretend(platform):
        system = SimpleNamespace(system=lambda command: print(f"<{command}>"))
        monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform=platform, stdout=sys.stdout))
        monkeypatch.setattr(terminal, "os", system)

    return pretend


@pytest.mark.parametrize(
    ("platform", "path", "advice"),
    [
        ("linux", "", "game.json --bots 'my bot'"),
        ("linux", "my game.json", "'my game.json' --bots 'my bot'"),
        ("win32", "", 'game.json --bots "my bot"'),
        ("win32", "my game.json", '"my game.json" --bots "my bot"'),
        ("win32", "a&b.json", '"a&b.json" --bots "my bot"'),
    ],
)
def test_saving_says_how_to_go_on_in_this_shell(hexpipes, on_platform, platform, path, advice):
    on_platform(platform)
    options = "--players", "me", "my bot", "--bots", "my bot"
    out = hexpipes("tranquility", *options, typed=f"save {path}\nquit\n")[1]
    assert f"go on later with --load {advice}\n" in out


def test_help_moves_and_hint(resume):
    game = played(stacked(tq.DayAndNight(), "10 12 70-79"), "place 10 A1")
    out, after = resume(game, "help", "moves", "hint", "quit", "discard 12")
    assert after == game
    assert out.count("flip CELL") == 2
    assert all(line in out for line in ("place 12: B1(2) C1", "flip: A1", "discard: 12 70 71"))
    assert f"would play: {tq.Navigator().choose(game.view())}" in out


@pytest.mark.parametrize(("platform", "wipe"), [("linux", "\x1b[2J\x1b[3J"), ("win32", "<cls>")])
def test_each_hand_is_wiped_before_the_next(resume, monkeypatch, on_platform, platform, wipe):
    on_platform(platform)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    game = stacked(tq.Base(), "61-69", "71-79")
    out, after = resume(game, "", "discard 61 62", "", "", "discard 71 72", "quit")
    first, second = out.split(wipe)
    assert ("[61]" in first, "[71]" in first, "[6" in second) == (True, False, False)
    assert second.index("Pass the keyboard to player 2") < second.index("[71]")
    assert "player 1 discarded 2 cards" in second
    assert len(after.history) == 4


def test_one_line_cannot_discard_from_the_next_hand(resume):
    game = stacked(tq.Base(), "start 1", "11-15", "21-25").play("start")
    out, after = resume(game, "", "discard 1 11")
    assert "only 1 card now" in out
    assert hand(after, "2") == hand(game, "2")


def test_a_mode_of_your_own_is_played_saved_and_resumed(hexpipes, resume):
    game = stacked(Lighthouse(), "1-9").play("place 1 A1")
    out, after = resume(game, "help", "rescue a1", options=[named(game.mode)])
    assert after == game.play("rescue A1")
    assert all(words in out for words in ("rescue CELL", "rescued 1 from A1", "Rescues left: 0."))
    assert "--rules" in hexpipes("tranquility", "--load", "game.json")[2]


def test_settings_reach_the_mode(hexpipes):
    options = "--layout 7,5,3,1 --removed 4 --wilds 2 --harder --easier --first-seat 1 --players 2"
    hexpipes("tranquility", "pyramid", *options.split(), "--save", "a.json")
    hexpipes("tranquility", "--layout", "5x4", typed="save b.json\n")
    modes = [tq.Game.from_json(Path(name).read_text()).mode for name in ("a.json", "b.json")]
    layout = tq.Layout.pyramid([7, 5, 3, 1])
    assert modes == [
        tq.Pyramid(layout, removed=4, wilds=2, harder=True, easier=True, first_seat=1),
        tq.Base(tq.Layout.grid(5, 4)),
    ]


def test_saving_replaces_only_the_games_own_files(hexpipes):
    Path("notes.txt").write_text("mine")
    out = hexpipes("tranquility", "--seed=1", typed="save notes.txt\nsave\nsave\n")[1]
    assert (out.count("exists already"), out.count("Saved to game.json")) == (1, 2)
    assert hexpipes("tranquility", "--seed=2", "--save", "game.json")[0] == 1
    assert Path("notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--players 9", "for 1 to 5 players"),
        ("competitive --players 3", "exactly 2 players"),
        ("--players 2 --bots 3", "'1' and '2', not '3'"),
        ("arch --wilds 1", "the Arch does not take --wilds"),
        ("--players 2 pyramid", "put the mode before"),
        ("--layout big", "is not a layout"),
        ("--layout 999999x999999", "at most 80"),
        ("--load missing.json", "No such file"),
        ("arch --load missing.json", "leave those options out"),
    ],
)
def test_bad_options_give_one_line(hexpipes, options, message):
    status, out, errors = hexpipes("tranquility", *options.split())
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert message in errors
