"""An output replaces only what hexpipes wrote, unless --replace is given."""

from pathlib import Path

import pytest

from tests.samples import PLAYED

COMMANDS = [
    ("score", PLAYED, "--svg", "out.svg"),
    ("solve", PLAYED, "--svg", "out.svg"),
    ("review", "C3=974 A1=123", "--svg", "out.svg"),
    ("score", PLAYED, "--png", "out.png"),
    ("solve", PLAYED, "--png", "out.png"),
    ("review", "C3=974 A1=123", "--png", "out.png"),
    ("season", "club.csv", "--png", "out.png"),
    ("season", "club.csv", "--svg", "out.svg"),
    ("print", "--parity", "out.html"),
    ("season", "club.csv", "--html", "out.html"),
    ("season", "club.csv", "--csv", "out.csv"),
]
OWN = '<svg xmlns="http://www.w3.org/2000/svg"><title>Mine</title></svg>'


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: f"{words[0]} {words[2]}")
def test_a_file_of_the_users_is_replaced_only_on_request(hexpipes, command):
    Path("club.csv").write_text("date,Ann,Bob\nJan 5,150,160")
    (output := Path(command[-1])).write_text(OWN)
    status, _, error = hexpipes(*command)
    assert (status, output.read_text(), "--replace" in error) == (1, OWN, True)
    assert hexpipes(*command, "--replace")[0] == 0
    assert output.read_bytes() != OWN.encode()
    assert hexpipes(*command)[0] == 0


def test_a_study_looks_before_it_works(hexpipes):
    Path("index.html").write_text("<!doctype html><title>Mine</title>")
    assert "--replace" in hexpipes("study", "--html", "index.html")[2]


def test_a_picture_is_never_written_under_another_formats_name(hexpipes):
    status, _, error = hexpipes("score", PLAYED, "--svg", "out.png", "--replace")
    assert (status, Path("out.png").exists(), "ending in .svg" in error) == (1, False, True)


def test_an_input_is_never_replaced(hexpipes):
    Path("club.csv").write_text("date,Ann\nJan 5,150")
    assert "an input" in hexpipes("season", "club.csv", "--csv", "club.csv", "--replace")[2]
