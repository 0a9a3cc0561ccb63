from pathlib import Path

import pytest

import hexpipes as hp
from hexpipes.bots import Expert, review
from tests.samples import PLAYED, play_out

MOVES = "C3=974 A1=123 b2=(5,6,8)"


def keys(*answers):
    return "\n".join(answers) + "\n"


def saved():
    return hp.Game.from_json(Path("game.json").read_text())


def test_typed_moves_are_reviewed_in_their_order(hexpipes):
    game = hp.Game.new(called=True)
    for cell, tile in ("C3", "974"), ("A1", "123"), ("B2", "568"):
        game = game.call(tile).place(cell)
    result = review(game)
    assert hexpipes("review", *MOVES.split(), "--svg", "game.svg") == (0, f"{result}\n", "")
    assert Path("game.svg").read_text(encoding="utf-8") == result.to_svg()
    assert hexpipes("review", "-", typed=MOVES)[1] == f"{result}\n"


def test_a_saved_game_is_reviewed_for_each_player(hexpipes):
    game = play_out(hp.Game.new(players=("red", "\x1b[2J"), seed=2))
    Path("game.json").write_text(game.to_json())
    out = hexpipes("review", "game.json")[1]
    assert out.count(f"= {game.scores()['red'].total} points") == 2
    assert "\x1b" not in out
    assert out.startswith(hexpipes("review", "game.json", "--player", "red")[1])
    assert "--player" in hexpipes("review", "game.json", "--svg", "both.svg")[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([PLAYED], "order of play"),
        (["C3=974 C3=123"], "named twice"),
        (["C3=974 A1=974"], "974"),
        (["C3=999"], "999"),
        (["C3=974 123"], "has no cell"),
        (["lost.json"], "no file"),
        (["rays.json", "rays.json"], "one game at a time"),
        (["rays.json", "--expert-file", "rays.json"], "not a saved expert"),
        (["C3=974", "--player", "red"], "nobody is named"),
        (["C3=974", "--svg", "rays.json"], "overwrite"),
    ],
)
def test_bad_input_gets_one_message(hexpipes, arguments, message):
    rules = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Rays())
    Path("rays.json").write_text(hp.Game.new(rules).to_json())
    status, out, errors = hexpipes("review", *arguments)
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert message in errors


def test_play_gives_hints_on_request(hexpipes):
    out = hexpipes("play", "--called", typed=keys("hint", "974", "hint"))[1]
    assert "a hint needs a tile" in out
    assert str(Expert().hints(hp.Game.new(called=True).call("974").view())) in out
    assert "--suns" in hexpipes("play", "--called", "--rays", typed=keys("974s", "hint"))[1]


def test_the_expert_takes_a_seat(hexpipes):
    cells = [hp.STANDARD.shape.name(cell) for cell in hp.STANDARD.shape]
    typed = keys("E3", "undo", *cells)
    out = hexpipes("play", "--expert", "--seed", "5", "--save", "game.json", typed=typed)[1]
    assert out.endswith("Expert wins.\n")
    assert saved().boards["You"] == play_out(hp.Game.new(seed=5)).boards["1"]


def test_the_expert_keeps_its_seat_in_a_saved_game(hexpipes):
    hexpipes("play", "--expert", "--players", "red", "--save", "game.json", typed=keys("A1", "A2"))
    hexpipes("play", "--load", "game.json", typed=keys("undo", "E3", "save"))
    assert saved().turn == 2
    assert [hp.STANDARD.shape.name(cell) for cell, _ in saved().moves("red")] == ["A1", "E3"]


def test_the_expert_refuses_a_variant_before_the_first_move(hexpipes):
    status, out, errors = hexpipes("play", "--expert", "--called", "--rays")
    assert (status, out) == (1, "")
    assert "--suns" in errors


def test_moves_in_json_are_no_saved_game(hexpipes):
    assert hexpipes("review", '{"C3": "974"}') == hexpipes("review", "C3=974")


def test_a_match_is_reviewed_round_by_round(hexpipes):
    match = play_out(hp.Match.new(seed=1, rounds=2))
    Path("match.json").write_text(match.to_json())
    second = f"Round 2\n{review(match.rounds[1])}\n"
    assert hexpipes("review", "match.json")[1] == f"Round 1\n{review(match.rounds[0])}\n\n{second}"
    assert hexpipes("review", "match.json", "--round", "2")[1] == second
