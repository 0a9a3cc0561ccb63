"""A rule is asked once for all its saves, and again after any change that it could notice."""

import dataclasses
import functools
import sys
from types import ModuleType

import attrs
import pytest

import hexpipes as hp
from hexpipes.saved import fingerprints
from tests.samples import EvenLines, LeftToRight, MostLines, NinesBonus, column
from tests.test_deal import nines_weigh

RULE = """
import hexpipes as hp

class Prize(hp.BoardRule):
    def awards(self, board):
        return [hp.Award("prize", int({read}), ()) for _ in board.tiles]

rule = Prize()
{set_up}
"""


@pytest.fixture
def asked(monkeypatch):
    """The rules that have been asked for a digest."""
    digest, asked = fingerprints._digest, []
    monkeypatch.setattr(fingerprints, "_digest", lambda *a: asked.append(a[0]) or digest(*a))
    return asked


@pytest.mark.parametrize(
    ("set_up", "read", "change", "is_remembered"),
    [
        ("rule.n = 1", "self.n", "rule.n = 2", True),
        ("Prize.n = 1", "self.n", "Prize.n = 2", True),
        ("Prize.n = 1", "self.n", "rule.n = 2", True),
        ("N = 1", "N", "N = 2", True),
        ("N = [[1]]", "N[0][0]", "N[0][0] = 2", True),
        ("N = {1}", "len(N)", "N.add(5)", True),
        ("N = {'a': 1}", "N.get('a', 2)", "N['b'] = N.pop('a')", True),
        ("N = {'a': 1}; get = N.get", "get('a')", "N['a'] = 2", True),
        ("N = 1; f = lambda: N", "f()", "N = 2", True),
        ("N = [1]; f = (lambda n: lambda: n[0])(N)", "f()", "N[0] = 2", True),
        ("N = [1]; f = lambda n=N: n[0]", "f()", "N[0] = 2", True),
        ("N = 1; Prize.n = property(lambda self: N)", "self.n", "N = 2", True),
        ("class N: n = 1", "N.n", "N.n = 2", True),
        ("import math", "math.pi", "Prize.awards = lambda self, board: []", True),
        ("N = 1; calls = []", "calls.append(1) or N", "N = 2", True),
        ("import collections as c; N = c.defaultdict(lambda: 1)", "N[9]", "N[9] = 2", True),
        ("N = 1; rule = type('Made', (Prize,), {})()", "N", "N = 2", True),
        ("N = bytearray([1])", "N[0]", "N[0] = 2", False),
        ("import numpy; N = numpy.ones(1)", "N[0]", "N[0] = 2", False),
        ("import prizes", "prizes.n", "prizes.n = 2", False),
        ("import prizes", "__import__('prizes').n", "prizes.n = 2", False),
        ("N = 1", "globals()['N']", "N = 2", False),
        ("file.write_text('1')", "file.read_text()", "file.write_text('2')", False),
        ("from os import listdir", "len(listdir(folder))", "file.touch()", False),
    ],
)
def test_a_save_after_a_change_is_that_of_the_new_rule(
    asked, monkeypatch, tmp_path, set_up, read, change, is_remembered
):
    monkeypatch.setitem(sys.modules, "prizes", ModuleType("prizes"))
    sys.modules["prizes"].n = 1
    names = {"__name__": "mine", "file": tmp_path / "n", "folder": str(tmp_path)}
    exec(RULE.format(read=read, set_up=set_up), names)
    rules = hp.Rules(column(2), hp.STANDARD_TILES[:2], scoring=2 * names["rule"])
    game = hp.Game.new(rules)
    before = game.to_json()
    asked.clear()
    assert game.to_json() == before
    assert len(asked) == (0 if is_remembered else 1)
    exec(change, names)
    after = game.to_json()
    assert after != before
    assert hp.Game.from_json(after, attrs.evolve(rules)) == game
    with pytest.raises(hp.RulesError, match="differ"):
        hp.Game.from_json(before, rules)


@dataclasses.dataclass(frozen=True)
class Corner(hp.BoardRule):
    points: int = 5

    def awards(self, board):
        return [hp.Award("corner", self.points * weight(tile.rising), ()) for tile in board.tiles]


@functools.cache
def weight(pipe):
    return pipe % 2


def test_each_kind_of_rule_is_asked_only_at_the_first_save(asked):
    scoring = EvenLines() + 2 * NinesBonus() + MostLines() + Corner()
    rules = hp.Rules(
        hp.Shape.hexagon(1), hp.STANDARD_TILES, LeftToRight(), scoring, None, nines_weigh(2)
    )
    game = hp.Game.new(rules, seed=1)
    game.to_json()
    assert len(set(map(id, asked))) == 6
    asked.clear()
    while not game.is_over:
        game = hp.Game.from_json(game.place(game.legal_cells()[0]).to_json(), rules)
    assert asked == []
