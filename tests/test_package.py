import ast
import copy
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings

import hexpipes as hp
from hexpipes import testing
from tests.samples import EvenLines, LeftToRight, NinesBonus

pytestmark = pytest.mark.slow


def run_python(code, stdin=b"", **environment):
    command = [sys.executable, "-c", code]
    options = {"input": stdin, "env": os.environ | environment, "stdout": subprocess.PIPE}
    return subprocess.run(command, check=True, **options).stdout


@settings(max_examples=40)
@given(testing.rules(table=True).flatmap(testing.games))
def test_values_are_frozen_and_survive_pickling_and_copying(game):
    rules, standings = game.rules, game.scores()
    parts = rules.shape, rules.tiles, rules.tiles[0], rules.placement, rules.scoring
    results = standings, standings["1"], game.view("1"), game.boards["1"]
    for value in (game, hp.Match.new(rules, game.players), rules, *parts, *results):
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert twin == value
            assert hash(twin) == hash(value)
        for field in attrs.fields(type(value)):
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(value, field.name, None)


def test_a_game_under_custom_rules_survives_pickling():
    rules = hp.Rules(placement=LeftToRight(), scoring=2 * EvenLines() + NinesBonus())
    game = hp.Game.new(rules).place("A1")
    assert pickle.loads(pickle.dumps(game)) == game


def test_hashes_hold_in_another_process():
    game = "import hexpipes as hp, pickle, sys; game = hp.Game.new(seed=1).place('A1'); "
    saved = run_python(game + "sys.stdout.buffer.write(pickle.dumps({game}))", PYTHONHASHSEED="1")
    found = run_python(
        game + "print(game in pickle.load(sys.stdin.buffer))", saved, PYTHONHASHSEED="2"
    )
    assert found.strip() == b"True"


@pytest.mark.parametrize("name", [name for name in hp.__all__ if name.endswith("Error")])
def test_errors_share_a_base_and_survive_pickling(name):
    error = pickle.loads(pickle.dumps(getattr(hp, name)("why")))
    assert isinstance(error, hp.HexpipesError)
    is_about_input = name not in ("HexpipesError", "MissingExtraError", "UnsupportedRuleError")
    assert isinstance(error, ValueError) == is_about_input
    assert str(error) == "why"


def test_the_changelog_opens_with_this_version():
    changelog = (Path(__file__).parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")
    versions = re.findall(r"^## (.*)", changelog, re.MULTILINE)
    assert versions[0] == hp.__version__
    assert changelog.count("### Upgrading") == len(versions) - 1


def test_the_core_and_the_command_import_nothing_but_attrs():
    code = (
        "import sys; before = set(sys.modules); import hexpipes.bots; "
        "import hexpipes.cli.play, hexpipes.cli.solve, hexpipes.cli.tranquility; "
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before}; "
        "print(*loaded - sys.stdlib_module_names)"
    )
    assert set(run_python(code).split()) == {b"attr", b"attrs", b"hexpipes"}


def test_no_module_uses_the_private_names_of_another():
    for path in Path(hp.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        imported = {a.name for n in nodes if isinstance(n, ast.ImportFrom) for a in n.names}
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        selves = "self", "super()"
        used = {node.attr for node in attributes if ast.unparse(node.value) not in selves}
        own = {node.attr for node in attributes if ast.unparse(node.value) in selves}
        own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        own |= {ast.unparse(node.target) for node in nodes if isinstance(node, ast.AnnAssign)}
        foreign = (imported | (used - own)) - {"_seam", "_replace"}  # The last is a named tuple's.
        assert not {name for name in foreign if re.fullmatch(r"_[^_].*", name)}, path


def test_no_pattern_repeats_a_group_possessively():
    # Before Python 3.11.5 those match wrongly, and Debian 12 has 3.11.2. Atomic groups are sound.
    for path in Path(hp.__file__).parent.rglob("*.py"):
        assert not re.findall(r"\)(?:[*+?]|\{+[\d,]+\}+)\+", path.read_text(encoding="utf-8")), path


def test_the_public_values_show_no_internals():
    board = hp.Board(hp.STANDARD.shape)
    internals = {"printing", "order_was_assumed", "face", "neighbor_indexes", "prefixed"}
    for value in board, board.shape, hp.STANDARD_TILES[0], hp.RulesError():
        assert not internals & set(dir(value))


def test_a_reason_survives_pickling():
    error = pickle.loads(pickle.dumps(hp.IllegalMoveError("why", hp.Reason.TAKEN_CELL)))
    assert (str(error), error.reason) == ("why", "taken_cell")


def test_no_kernel_that_a_test_starts_finds_the_real_drafts(state_folder):
    code = "from hexpipes.widget import secret_drafts; print(secret_drafts._folder())"
    assert Path(run_python(code, PYTHONUTF8="1").decode().strip()).is_relative_to(state_folder)
