from pathlib import Path

import pytest

import hexpipes as hp

SMALL = hp.Rules(hp.Shape.hexagon(1), placement=hp.Contiguous(), scoring=2 * hp.Pipes())
BOARD = "978 928 / 573 523 564 / 123 164"


@pytest.fixture(autouse=True)
def variant_file(hexpipes):
    Path("small.json").write_text(SMALL.to_json(), encoding="utf-16")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["score", BOARD], "146"),
        (["season", "club.csv"], "146"),
        (["solve", BOARD], "As played: 146"),
        (["play"], "A tile must touch"),
        (["print", "kit.html"], "kit.html"),
    ],
    ids=lambda value: value[0],
)
def test_a_command_takes_a_variants_file(hexpipes, command, words):
    Path("club.csv").write_text(f"player,board\nAnn,{BOARD}")
    status, output, _ = hexpipes(*command, "--rules", "small.json", typed="quit\n")
    assert (status, words in output) == (0, True)


def test_the_kit_is_named_after_the_file(hexpipes):
    hexpipes("print", "kit.html", "--rules", "small.json")
    assert Path("kit.html").read_text(encoding="utf-8") == SMALL.to_printable("small")


def test_play_says_the_standard_rules_only_when_asked(hexpipes):
    assert "never turned" not in " ".join(hexpipes("play", typed="quit\n")[1].split())
    assert "never turned" in " ".join(hexpipes("play", typed="rules\nquit\n")[1].split())


def test_a_file_that_is_not_python_is_never_run(hexpipes):
    for name in "sly.json", "sly.txt":
        Path(name).write_text("open('ran', 'w')")
        status, _, error = hexpipes("score", BOARD, "--rules", name)
        assert (status, f"{name}: the file is not valid JSON" in error) == (1, True)
    assert not Path("ran").exists()


def test_tranquility_says_that_the_file_is_for_the_other_game(hexpipes):
    assert "for Take It Easy!" in hexpipes("tranquility", "--rules", "small.json")[2]


def test_print_does_not_write_a_page_as_pdf(hexpipes):
    assert "ending in .html" in hexpipes("print", "kit.pdf")[2]


def test_symbols_may_be_added_to_a_variant_of_the_standard_tiles(hexpipes):
    Path("rays.json").write_text(hp.Rules(scoring=hp.Rays()).to_json())
    assert "--parity" in hexpipes("print", "kit.html", "--rules", "rays.json")[2]
    assert hexpipes("print", "kit.html", "--rules", "rays.json", "--parity")[0] == 0
    Path("few.json").write_text(hp.Rules(tiles=hp.STANDARD_TILES[1:]).to_json())
    assert "whole variant" in hexpipes("print", "kit.html", "--rules", "few.json", "--parity")[2]


def test_a_game_loads_with_the_options_that_began_it(hexpipes):
    Path("rays.json").write_text(hp.Rules(scoring=hp.Rays()).to_json())
    options = "--rules", "rays.json", "--parity"
    assert hexpipes("play", *options, "--save", "game.json", typed="C3\nquit\n")[0] == 0
    assert hexpipes("score", "game.json", *options)[0] == 0
