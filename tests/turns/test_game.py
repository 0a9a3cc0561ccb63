"""Turns, refusals, bonuses, pictures and saves."""

import json
from fractions import Fraction
from functools import reduce
from pathlib import Path

import attrs
import pytest

import hexpipes as hp
from examples import market
from examples.crossings import Crossings
from examples.market import Swap
from hexpipes import turns
from tests.test_deal import nines_weigh

PAIR = hp.Shape([(0, 0), (0, 1)])
NINES = hp.Rules(PAIR, [hp.Tile(9, 7, 4)] * 6, scoring=hp.Pipes().on(PAIR))
EVERYTHING = {turns.Discard: 1, turns.Rotate: 1, turns.Cover: 1}


def played(game, actions):
    return reduce(turns.Game.play, filter(None, actions.split(",")), game)


def nines(actions="", **options):
    return played(turns.Game.new(NINES, ["a", "b"], 1, **{"allow": EVERYTHING} | options), actions)


def test_players_move_in_turn_and_a_full_board_is_passed_over():
    game = nines("rotate 974,place 497 A1,discard 974,place 974 a2,place 974 A1,place 974 A2")
    turns_taken = [(move.player, move.round) for move in game.moves]
    assert turns_taken == [("a", 1), ("a", 1), ("b", 1), ("a", 2), ("b", 2), ("b", 3)]
    assert (game.is_over, str(game.boards["a"])) == (True, "497 974")
    assert game.scores().notes == ()


@pytest.mark.parametrize(
    ("before", "action", "reason", "words"),
    [
        ("", "plaec 974 A1", "not_allowed", "it has 'place TILE CELL', 'cover TILE CELL'"),
        ("", "place 974", "not_allowed", "should be like 'place TILE CELL'"),
        ("", "place 123 A1", "unavailable", "no tile '123' is in reach"),
        ("", "place 974 B1", "unknown_cell", "choose among A1 and A2"),
        ("", "cover 974 A1", "empty_cell", "no tile to cover"),
        ("", None, "not_allowed", "not an action"),
        ("rotate 974", "rotate 497", "unavailable", "no rotate left"),
        ("place 974 A1,discard 974", "place 974 A1", "taken_cell", "already holds"),
    ],
)
def test_an_illegal_action_says_why(before, action, reason, words):
    with pytest.raises(hp.IllegalMoveError, match=words) as caught:
        nines(before).play(action)
    assert caught.value.reason == reason


def test_only_the_player_to_move_may_act():
    assert nines().view("b").legal_actions() == ()
    with pytest.raises(hp.IllegalMoveError, match="'a' is to move"):
        nines().play("place 974 A1", "b")


def test_a_market_keeps_enough_tiles_for_every_board():
    game = nines("discard 974,discard 974", supply=turns.Market(2), allow={turns.Discard: 5})
    with pytest.raises(hp.IllegalMoveError, match="too few tiles"):
        game.play("discard 974")


def test_the_policy_and_printed_tiles_hold():
    start = hp.Board(hp.STANDARD.shape).place("A1", "111")
    rules = hp.Rules(tiles=[hp.Tile(9, 7, 4)] * 20, placement=hp.Contiguous(), start=start)
    game = turns.Game.new(rules, allow={turns.Cover: 1, Swap: 1}).play("place 974 A2")
    for action, words in (
        ("place 974 E3", "Contig"),
        ("cover 974 A1", "printed"),
        ("swap A1 A2", "printed"),
    ):
        with pytest.raises(hp.IllegalMoveError, match=words):
            game.play(action)


@attrs.frozen
class Vague(turns.Discard):
    how_many: int


class Bare(turns.Discard):
    pass


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 2, "supply": turns.Market(3)}, r"need 38 tiles.*\[\*tiles\] \* 2"),
        ({"rules": hp.Rules(deal=nines_weigh(0))}, "leave the deal out"),
        ({"rules": hp.Rules(scoring=hp.Rays())}, "suns and moons"),
        ({"rules": hp.Rules(scoring=Crossings(1)), "bonuses": [turns.FirstLine()]}, "line rule"),
        ({"bonuses": [turns.FirstLine]}, "brackets"),
        ({"allow": [turns.Discard]}, "must be a dict"),
        ({"allow": {"discard": 1}}, "classes of Action"),
        ({"allow": {turns.Place: 1}}, "leave Place out"),
        ({"allow": {turns.Discard: -1}}, "uses of Discard"),
        ({"allow": {Vague: 1}}, "Vague.how_many"),
        ({"allow": {Bare: 1}}, "attrs.frozen"),
    ],
)
def test_what_cannot_work_is_refused_at_the_start(options, words):
    with pytest.raises(hp.HexpipesError, match=words):
        turns.Game.new(**options)


@pytest.mark.parametrize(
    ("actions", "shares"),
    [
        ("place 974 A1,place 974 A1,place 974 A2,place 974 A2", [Fraction(5, 2)] * 2),
        ("place 974 A1,discard 974,place 974 A2,place 974 A1,place 974 A2", [5, 0]),
        ("discard 974,place 974 A1,place 974 A1,place 974 A2,place 974 A2", [0, 5]),
    ],
)
def test_the_first_line_pays_within_its_round(actions, shares):
    rules = attrs.evolve(NINES, scoring=Columns())
    game = turns.Game.new(rules, 2, allow=EVERYTHING, bonuses=[turns.FirstLine(5)])
    game = played(game, actions)
    assert [score.total - 18 for score in game.scores().values()] == shares
    assert f"first line: {max(shares)}" in game.to_svg()


class Columns(hp.Pipes):
    def scored_lines(self, shape):
        return [line for line in shape.lines if line.axis is hp.Axis.VERTICAL]


def test_the_picture_shows_open_tiles_and_uses_but_no_hand():
    assert ">9<" in nines(supply=turns.Market(2)).to_svg()
    assert ">9<" not in nines().to_svg()
    assert ">9<" in nines().view("b").to_svg()
    assert "Left: 1 cover, 0 discard, 1 rotate" in nines("discard 974").to_svg()


def test_version_1_opens():
    text = (Path(__file__).parents[1] / "data" / "turns-1.json").read_text(encoding="utf-8")
    game = turns.Game.from_json(text)
    assert [str(score.total) for score in game.scores().values()] == ["202", "208"]
    assert game.to_json() == text


def test_classes_of_ones_own_are_passed_again_and_checked():
    allow = {turns.Rotate: 1, Swap: 1}
    game = turns.Game.new(
        hp.Rules(tiles=[hp.Tile(9, 7, 4)] * 19), allow=allow, bonuses=[turns.FirstLine(10)]
    )
    game = played(game, "place 974 A1,rotate 974,place 497 A2,swap A1 A2")
    text = game.to_json()
    assert turns.Game.from_json(text, allow=allow) == game
    with pytest.raises(hp.RulesError, match=r"'Swap', which is not built in; pass allow="):
        turns.Game.from_json(text)
    with pytest.raises(hp.RulesError, match="saved with bonuses"):
        turns.Game.from_json(text, allow=allow, bonuses=[turns.FirstLine(11)])
    changed = attrs.frozen(type("Swap", (Swap,), {"apply": lambda self, view: view}))
    with pytest.raises(hp.RulesError, match="no longer give"):
        turns.Game.from_json(text, allow={turns.Rotate: 1, changed: 1})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"decks": [["974"] * 6]}, "whole tile set"),
        ({"actions": ["cover 974 A1"]}, "action 1, 'cover 974 A1', is illegal"),
        ({"supply": {"class": "os.system", "built_in": True}}, "not built in"),
        ({"version": 2}, "upgrade"),
    ],
)
def test_a_damaged_save_is_refused(change, words):
    with pytest.raises(hp.HexpipesError, match=words):
        turns.Game.from_json(json.dumps(json.loads(nines().to_json()) | change))


def test_the_market_example_plays_to_the_end():
    assert min(score.total for score in market.play(3).scores().values()) > 150


@attrs.frozen
class Joker(turns.Discard):
    def apply(self, view):
        return view.with_tiles([hp.Tile.parse("***")])


def test_an_action_cannot_make_a_tile_that_the_rules_cannot_score():
    game = turns.Game.new(hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Rays()), allow={Joker: 1})
    with pytest.raises(hp.RulesError, match=r"'joker \d+[sm]' makes a tile without"):
        game.legal_actions()
