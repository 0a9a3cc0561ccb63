import json
import sys
from pathlib import Path

import pytest

from tests.samples import PLAYED

VARIANT = """
from __future__ import annotations
import dataclasses
import hexpipes as hp

@dataclasses.dataclass(frozen=True)
class Each(hp.LineRule):
    per_line: int
    def key(self, tile, axis): return tile.pipes[axis]
    def points(self, line, key): return self.per_line

MINE, OTHER = hp.Rules(scoring=Each(1)), hp.Rules(scoring=Each(2))
TINY = hp.Rules(hp.Shape([(0, 0), (0, 1)]))
with open("runs.txt", "a") as runs:
    print(file=runs)
"""


@pytest.fixture(autouse=True)
def variant(hexpipes, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mine.py").write_text(VARIANT)
    yield
    sys.modules.pop("mine", None)


@pytest.mark.parametrize("spec", ["mine.py:MINE", "mine:MINE"])
def test_rules_come_from_a_file_or_a_module(hexpipes, spec):
    assert json.loads(hexpipes("score", PLAYED, "--rules", spec, "--json")[1])["total"] == 11
    assert "Best possible: 15" in hexpipes("solve", "--rules", spec)[1]


def test_only_the_option_runs_code_and_a_save_asks_for_it(hexpipes):
    out = hexpipes("play", "--rules", "mine.py:MINE", typed="A1\nsave\n")[1]
    assert "--load game.json and the same --rules" in out
    for command in ["play", "--load"], ["score"], ["solve"], ["review"]:
        assert "--rules FILE.py:NAME" in hexpipes(*command, "game.json")[2]
    assert Path("runs.txt").read_text() == "\n"
    assert "Tile 2" in hexpipes("play", "--load", "game.json", "--rules", "mine.py:MINE")[1]
    assert "differ" in hexpipes("score", "game.json", "--rules", "mine.py:OTHER")[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("mine.py", "FILE.py:NAME"),
        ("lost.py:MINE", "no file"),
        ("lost:MINE", "No module named 'lost'"),
        ("mine.py:mine", "it has MINE, OTHER and TINY"),
        ("mine.py:Each", "not Rules"),
        ("broken.py:MINE", "on line 2: ZeroDivisionError"),
        ("mine.py:MINE --rays", "whole variant"),
    ],
)
def test_slips_get_one_message(hexpipes, options, message):
    Path("broken.py").write_text("\n1 / 0")
    status, _, errors = hexpipes("score", PLAYED, "--rules", *options.split())
    assert (status, errors.count("\n")) == (1, 1)
    assert message in errors


def test_an_expert_is_learned_to_a_file_or_when_it_is_needed(hexpipes):
    tiny = "--rules", "mine.py:TINY"
    assert "expects" in hexpipes("learn", "tiny.npz", *tiny, "--effort", "0.1")[1]
    assert "exists already" in hexpipes("learn", "tiny.npz", *tiny)[2]
    Path("notes.txt").write_text("mine")
    assert "is no expert" in hexpipes("learn", "notes.txt", "--replace", *tiny)[2]
    _, out, errors = hexpipes(
        "play", *tiny, "--expert", "--save", "game.json", typed="hint\nA1\nA2\n"
    )
    assert ("Expected final totals" in out, errors.count("is learning")) == (True, 1)
    _, out, errors = hexpipes("review", "game.json", *tiny, "--expert-file", "tiny.npz")
    assert (out.count("at the start"), errors) == (2, "")
    assert "differ in their shape" in hexpipes("play", "--expert-file", "tiny.npz")[2]
