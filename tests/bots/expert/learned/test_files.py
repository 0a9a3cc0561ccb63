import tracemalloc
import zipfile
from pathlib import Path
from random import Random

import numpy as np
import pytest

import hexpipes as hp
from hexpipes.bots import Expert
from tests.samples import LeftToRight, NinesBonus
from tests.saved.test_games import Allowing, Paying
from tests.test_deal import nines_weigh

DATA = Path(__file__).parents[3] / "data"
# The rules of both fixtures.
RULES = hp.Rules(
    hp.Shape.hexagon(1) | hp.Shape([(2, -1), (2, 0)]),
    scoring=hp.Pipes() + NinesBonus(),
    deal=nines_weigh(2),
    placement=LeftToRight(),
)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.npz").write_bytes((DATA / "expert-2.npz").read_bytes())
    return tmp_path / "mine.npz"


@pytest.mark.parametrize(("version", "total"), [(1, 48.71), (2, 52.07)])
def test_a_file_of_each_version_opens_and_saves_again(tmp_path, version, total):
    expert = Expert.load(DATA / f"expert-{version}.npz", RULES)
    assert expert.expected(RULES.first_board) == pytest.approx(total, abs=0.01)
    expert.save(tmp_path / "again.npz")
    assert Expert.load(tmp_path / "again.npz", RULES) == expert


def assert_refused(expert, path, rules):
    assert not expert.knows(rules)
    with pytest.raises(hp.RulesError, match="differ in their scoring"):
        Expert.load(path, rules)


def test_a_constant_that_was_0_may_not_change(path):
    def rules():
        return hp.Rules(RULES.shape, scoring=hp.Pipes() + Paying(lambda board: prize))

    prize, learned_for = 0, rules()
    expert = Expert.learn(learned_for, effort=0.01)
    expert.save(path)
    assert expert.knows(learned_for)
    prize = 200
    assert_refused(expert, path, rules())
    assert_refused(expert, path, learned_for)
    with pytest.raises(hp.UnsupportedRuleError, match="score otherwise"):
        expert.hints(hp.Game.new(learned_for).view())


def test_a_line_rule_that_is_changed_gets_no_hints(path):
    class Scaled(hp.Pipes):
        def points(self, line, key):
            return factor * super().points(line, key)

    factor, rules = 1, hp.Rules(RULES.shape, scoring=Scaled())
    expert, view = Expert.learn(rules, effort=0.01), hp.Game.new(rules, seed=1).view()
    assert expert.hints(view)
    factor = 2
    with pytest.raises(hp.UnsupportedRuleError, match="score otherwise"):
        expert.hints(view)


def test_saving_replaces_only_an_expert(tmp_path):
    expert = Expert.load(DATA / "expert-2.npz", RULES)
    whole = (DATA / "expert-1.npz").read_bytes()
    for name, content in {"old": whole, "empty.txt": b""}.items():
        (tmp_path / name).write_bytes(content)
        expert.save(tmp_path / name)
        assert Expert.load(tmp_path / name, RULES) == expert
    (tmp_path / "notes.txt").write_bytes(b"mine")
    (tmp_path / "notes.npz").write_bytes(b"mine")
    np.savez(tmp_path / "results.npz", header=[1], totals=[219])
    for other in tmp_path / "notes.txt", tmp_path / "notes.npz", tmp_path / "results.npz":
        content = other.read_bytes()
        with pytest.raises(FileExistsError, match="is no expert"):
            expert.save(other)
        assert other.read_bytes() == content


def test_loading_asks_even_the_same_rules_again(path):
    rules = hp.Rules(RULES.shape, placement=Allowing(lambda cell, *_: cell.q < limit))
    limit = 0
    Expert.learn(rules, effort=0.001).save(path)
    limit = 1
    with pytest.raises(hp.RulesError, match="differ in their placement"):
        Expert.load(path, rules)


def test_a_threshold_that_only_good_play_meets_may_not_change(path):
    def reaching(least):
        return hp.Rules(scoring=hp.Pipes() + Paying(lambda b: 50 * (hp.score(b).total >= least)))

    # The fixed boards do not tell these apart.
    hp.Game.from_json(hp.Game.new(reaching(165)).to_json(), reaching(170))
    expert = Expert.learn(reaching(165), effort=0.01)
    expert.save(path)
    assert Expert.load(path, reaching(165)) == expert
    assert_refused(expert, path, reaching(170))
    with pytest.raises(hp.UnsupportedRuleError, match="another scoring"):
        expert.hints(hp.Game.new(reaching(170)).view())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda arrays: {},
        lambda arrays: arrays | {"weights": arrays["weights"][1:]},
        lambda arrays: arrays | {"weights": arrays["weights"] * np.nan},
        lambda arrays: arrays | {"weights": arrays["weights"].astype(object)},
        lambda arrays: arrays | {"weights": arrays["weights"].astype(np.complex64)},
        lambda arrays: arrays | {"weights": arrays["weights"].astype(float) + 1e300},
        lambda arrays: arrays | {"numbers": arrays["numbers"][:3]},
        lambda arrays: arrays | {"numbers": -arrays["numbers"]},
        lambda arrays: arrays | {"header": arrays["header"][:-9]},
        lambda arrays: arrays | {"boards": arrays["boards"] + 27},
        lambda arrays: arrays | {"totals": arrays["totals"][1:]},
    ],
)
def test_a_damaged_array_is_refused(path, spoil):
    with np.load(path) as arrays:
        spoilt = spoil(dict(arrays))
    np.savez(path, **spoilt)
    with pytest.raises(hp.NotationError, match="not a saved expert"):
        Expert.load(path, RULES)


def test_a_damaged_byte_is_refused_or_does_no_harm(path):
    data, source, sound, refusals = path.read_bytes(), Random(0), Expert.load(path, RULES), 0
    # The archive's directory is at its end.
    for place in [*range(60), *range(len(data) - 400, len(data), 2), len(data) // 2]:
        damaged = bytearray(data)
        damaged[place] ^= source.choice([1, 8, 64, 255])
        path.write_bytes(damaged)
        try:
            assert Expert.load(path, RULES) == sound
        except hp.NotationError:
            refusals += 1
    assert refusals > 50


@pytest.mark.parametrize("name", ["header", "numbers", "weights", "biases", "boards", "totals"])
def test_an_oversized_array_is_refused_unread(path, name):
    with np.load(path) as arrays:
        np.savez_compressed(path, **dict(arrays) | {name: np.zeros((1_000_000, 16), np.float16)})
    tracemalloc.start()
    try:
        with pytest.raises(hp.NotationError, match=name):
            Expert.load(path, RULES)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10_000_000


def test_a_packing_that_has_no_limit_is_refused(path):
    with zipfile.ZipFile(DATA / "expert-2.npz") as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name), zipfile.ZIP_BZIP2)
    with pytest.raises(hp.NotationError, match="not a saved expert"):
        Expert.load(path, RULES)
