from pathlib import Path

import hexpipes as hp
from tests.samples import PLAYED_TILES, play_out

CELLS = [hp.STANDARD.shape.name(cell) for cell in hp.STANDARD.shape]


def keys(*answers):
    return "\n".join(answers) + "\n"


def saved(name="game.json"):
    return hp.Game.from_json(Path(name).read_text())


def test_a_solo_game_survives_slips(hexpipes):
    typed = keys("Z9", "", "E3", "undo", "undo", "a1", "a1", "tiles", *CELLS[1:])
    status, out, _ = hexpipes("play", "--seed", "5", typed=typed)
    assert status == 0
    assert all(part in out for part in ("not a cell", "already holds", "no tile to take back"))
    assert out.endswith(f"{play_out(hp.Game.new(seed=5)).scores()['1']}\n")


def test_players_take_turns_at_a_real_table(hexpipes):
    turns = [
        key for tile, cell in zip(PLAYED_TILES, CELLS, strict=True) for key in (tile, cell, cell)
    ]
    out = hexpipes("play", "--called", "--players", "red,blue", typed=keys("123", "undo", *turns))[
        1
    ]
    assert "blue, where does 578 go?" in out
    assert out.endswith("1.  red   219\n1.  blue  219\nred and blue share the win.\n")


def test_a_game_is_saved_and_resumed(hexpipes):
    hexpipes("play", "--placement", "contiguous", "--save", "game.json", typed=keys("A1", "A2"))
    assert saved().turn == 2
    out = hexpipes("play", "--load", "game.json", typed=keys("undo", "E3", "B1", "save", "quit"))[1]
    assert "the legal cells are A2, B1 and B2" in out
    assert [hp.STANDARD.shape.name(cell) for cell, _ in saved().moves()] == ["A1", "B1"]


def test_saving_never_replaces_another_file(hexpipes):
    hexpipes("play", "--seed", "1", "--save", "game.json", typed=keys("A1"))
    before = saved()
    assert "exists already" in hexpipes("play", "--save", "game.json")[2]
    assert "exists already" in hexpipes("play", "--seed", "2", typed=keys("save"))[1]
    assert saved() == before


def test_leaving_offers_to_save(hexpipes):
    hexpipes("play", "--called", typed=keys("974", "quit", '"my game.json"'))
    typed = keys("undo", "973")
    hexpipes("play", "--load", "my game.json", "--save", "./my game.json", typed=typed)
    assert str(saved("my game.json").tile) == "973"


def test_a_failed_save_keeps_the_last_one(hexpipes, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("")
        raise OSError(28, "No space left on device")

    hexpipes("play", "--save", "game.json", typed=keys("A1"))
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    error = hexpipes("play", "--load", "game.json", "--save", "game.json")[2]
    assert error == "hexpipes: game.json: No space left on device\n"
    assert saved().turn == 1
    assert [path.name for path in Path().iterdir()] == ["game.json"]


def test_a_match_is_played_saved_and_resumed(hexpipes):
    out = hexpipes("play", "--rounds", "2", "--seed", "1", "--save", "m.json", typed=keys(*CELLS))[
        1
    ]
    assert "Round 2 of 2" in out
    typed = keys("undo", "E3", *CELLS)
    out = hexpipes("play", "--load", "m.json", "--save", "m.json", typed=typed)[1]
    match = play_out(hp.Match.new(seed=1, rounds=2))
    assert hp.Match.from_json(Path("m.json").read_text()) == match
    assert f"The match\n{match.scores()}" in out
