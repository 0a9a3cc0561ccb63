import dataclasses
import enum
import json
import logging
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from tests.samples import PLAYED, EvenLines, LeftToRight, NinesBonus, column, play_out

DATA = Path(__file__).parent.parent / "data"
GAME = (
    hp.Game.new(hp.Rules(placement=hp.Contiguous()), ["red"], draws=PLAYED).place("A1").place("A2")
)


@dataclasses.dataclass(frozen=True)
class Holding(hp.BoardRule):
    setting: object

    def awards(self, board):
        return []


class Extended(Holding):
    def __init__(self, extra):
        super().__init__(None)
        self._extra = extra
        self._memo = {}

    def awards(self, board):
        return self._memo.setdefault(board, [])


def adding(number):
    return lambda other: number + other


CUSTOM = hp.Rules(
    placement=LeftToRight(),
    scoring=2 * EvenLines(3)
    + NinesBonus()
    + Holding((hp.Pipes() + 2 * hp.Rays().on(["A1"]), frozenset("abc"), hp.Tile(1, 2, 3), len)),
)


def edited(game=GAME, **changes):
    return json.dumps(json.loads(game.to_json()) | changes)


@given(testing.rules(table=True).flatmap(testing.games))
def test_games_round_trip(game):
    assert hp.Game.from_json(game.to_json()) == game
    assert hp.Game.from_json(game.to_json(), game.rules) == game


def test_files_of_format_1_still_open():
    game = hp.Game.from_json((DATA / "game-1.json").read_text())
    assert {name: score.total for name, score in game.scores().items()} == {"red": 417, "blue": 293}
    assert (game.turn, game.waiting) == (18, ("blue",))
    match = hp.Match.from_json((DATA / "match-1.json").read_text())
    assert (match.caller, str(match.tile), match.scores()["1"].total) == ("2", "123", 20)
    custom = hp.Game.from_json((DATA / "custom-1.json").read_text(), CUSTOM)
    assert str(custom.boards["1"]) == PLAYED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_loads_as_editors_save_it(encoding):
    assert hp.Game.from_json(GAME.to_json().encode(encoding)) == GAME
    assert hp.Game.from_json("\ufeff" + GAME.to_json().replace("\n", "\r\n")) == GAME


@pytest.mark.parametrize("tag", [80, "gold", 0, False, 1.5, ("bonus", (1, None))])
def test_plain_tags_are_saved(tag):
    game = hp.Game.new(hp.Rules(column(1), [hp.Tile(1, 2, 3, tag=tag)]))
    assert hp.Game.from_json(game.to_json()) == game


def test_custom_rules_and_tags_are_passed_in():
    tagged = hp.Rules(column(1), [hp.Tile(1, 2, 3, tag=enum.Enum("Kind", "GOLD").GOLD)])
    for rules in (tagged, hp.Rules(placement=LeftToRight()), hp.Rules(scoring=2 * EvenLines())):
        game = play_out(hp.Game.new(rules))
        assert hp.Game.from_json(game.to_json(), rules) == game
        with pytest.raises(hp.RulesError, match="not built in"):
            hp.Game.from_json(game.to_json())


@pytest.mark.parametrize(
    ("saved", "other", "part"),
    [
        ({}, {"shape": column(19)}, "shape"),
        ({}, {"tiles": hp.PARITY_TILES}, "tiles"),
        ({}, {"placement": hp.Contiguous()}, "placement"),
        ({}, {"scoring": hp.Pipes(wild=1)}, "scoring"),
        ({"scoring": EvenLines(3)}, {"scoring": EvenLines(4)}, "scoring"),
        ({"scoring": Holding({1: 2})}, {"scoring": Holding({1: 3})}, "scoring"),
        ({"scoring": Holding(adding(1))}, {"scoring": Holding(adding(2))}, "scoring"),
        ({"scoring": Extended(1)}, {"scoring": Extended(2)}, "scoring"),
        ({"scoring": Holding(b"a")}, {"scoring": Holding(b"b")}, "scoring"),
    ],
)
def test_other_rules_are_refused(saved, other, part):
    with pytest.raises(hp.RulesError, match=f"differ.*{part}"):
        hp.Game.from_json(hp.Game.new(hp.Rules(**saved)).to_json(), hp.Rules(**other))


@pytest.mark.parametrize("setting", [1, logging.getLogger("rules"), int, random.Random()])
def test_memos_and_foreign_objects_do_not_stop_a_game_from_loading(setting):
    text = play_out(hp.Game.new(hp.Rules(scoring=Extended(setting)))).to_json()
    assert hp.Game.from_json(text, hp.Rules(scoring=Extended(setting))).is_over


def test_a_rule_whose_code_has_changed_is_refused(monkeypatch):
    text = play_out(hp.Game.new(hp.Rules(scoring=EvenLines()), draws=PLAYED)).to_json()
    monkeypatch.setattr(EvenLines, "points", lambda self, line, key: 1)
    with pytest.raises(hp.RulesError, match="saved with the totals"):
        hp.Game.from_json(text, hp.Rules(scoring=EvenLines()))


@pytest.mark.parametrize("cell", ["A1", "E3", "Z9"])
def test_an_illegal_move_is_named(cell):
    with pytest.raises(hp.IllegalMoveError, match=f"move 2 of player 'red', to '{cell}'"):
        hp.Game.from_json(edited(moves=[["A1", cell]]))


def test_a_player_cannot_run_ahead():
    with pytest.raises(hp.IllegalMoveError, match="move 2 of player '1'"):
        hp.Game.from_json(edited(hp.Game.new(players=2), moves=[["A1", "A2"], []]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        (GAME.to_json()[:-20], "not valid JSON"),
        ("[]", "lacks 'format'"),
        ("[" * 100_000, "nest"),
        ("[" * 60 + "]" * 60, "nest"),
        (" " * 10_000_001, "at most 10,000,000"),
        (edited(version=2), "upgrade"),
        (edited(called=1), "true or false"),
        (edited(draws=["123"]), "1 draws for 19 cells"),
        (edited(moves=[]), "0 of 1 players"),
        (hp.Match.new().to_json(), "hexpipes.match"),
        (Path("game.json"), "read the file first"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_files_are_refused(text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Game.from_json(text)


def test_what_could_not_be_loaded_is_not_saved():
    with pytest.raises(hp.NotationError, match="at most 10,000,000"):
        hp.Game.new(players=["x" * 10_000_000]).to_json()


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["A1", "*", "s", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("of"), inner),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.data(), JSON_VALUES, st.sampled_from([("game-1", hp.Game), ("match-1", hp.Match)]))
def test_a_damaged_file_loads_or_gives_a_typed_error(data, value, sample):
    name, kind = sample
    parent = record = json.loads((DATA / f"{name}.json").read_text())
    while True:
        key = data.draw(
            st.sampled_from([*parent] if isinstance(parent, dict) else range(len(parent)))
        )
        if not (
            isinstance(parent[key], dict | list) and parent[key] and data.draw(st.integers(0, 5))
        ):
            break
        parent = parent[key]
    parent[key] = value
    try:
        loaded = kind.from_json(json.dumps(record))
    except hp.HexpipesError:
        return
    assert kind.from_json(loaded.to_json()) == loaded
