from collections import Counter

from hypothesis import given, settings

import hexpipes as hp
from hexpipes import testing


def by_cells(rule, board):
    return {" ".join(map(board.shape.name, i.line.cells)): i for i in rule.progress(board)}


def test_lines_in_each_state():
    items = by_cells(hp.Pipes(), hp.Board.parse("A1=924 A2=963 B1=128 B2=178 B3=173 B4=164"))
    states = Counter(item.state for item in items.values())
    assert states == {"empty": 5, "broken": 2, "won": 1, "open": 7}
    nines, ones = items["A1 A2 A3"], items["B1 B2 B3 B4"]
    assert (nines.key, nines.points, nines.missing) == (9, 27, (hp.STANDARD.shape.cell("A3"),))
    assert (ones.state, ones.key, ones.points, ones.missing) == (hp.LineState.WON, 1, 4, ())
    dead = [item for item in items.values() if item.state in ("empty", "broken")]
    assert {(item.key, item.points) for item in dead} == {(None, 0)}


def test_wild_and_blank_pipes():
    board = hp.Board(hp.STANDARD.shape).place("A1", hp.Tile(hp.WILD, hp.BLANK, hp.WILD))
    items = by_cells(hp.Pipes(wild=10), board.place("B2", "978"))
    assert (items["A1 A2 A3"].key, items["A1 A2 A3"].points) == (hp.WILD, 30)
    assert items["A1 B1 C1"].state == "broken"
    assert (items["A1 B2 C3 D3 E3"].key, items["A1 B2 C3 D3 E3"].points) == (8, 40)


def test_a_narrowed_and_multiplied_rule_gives_its_own_lines():
    items = by_cells(2 * hp.Pipes().on(["A1", "A2"]), hp.Board.parse("A1=924"))
    assert (len(items), items["A1 A2"].points, items["A1"].state) == (3, 36, "won")


def test_a_rule_with_no_answer_for_a_lone_joker_still_draws_and_gives_data():
    class Squares(hp.LineRule):
        def key(self, tile, axis):
            return tile.pipes[axis]

        def points(self, line, key):
            return key * key

    joker = hp.Tile(hp.WILD, hp.WILD, hp.WILD)
    rules = hp.Rules(tiles=[joker, *hp.STANDARD_TILES], scoring=Squares())
    game = hp.Game.new(rules, draws=rules.tiles).place("C3")
    assert "C3" in game.to_svg()
    assert {item["points"] for item in game.to_dict()["progress"]["1"]} == {0}


@settings(max_examples=60)
@given(testing.rules().flatmap(testing.games))
def test_the_won_lines_are_those_that_score(game):
    for board in game.boards.values():
        for rule in game.rules.line_rules:
            paid = [
                (i.line, i.points) for i in rule.progress(board) if i.state == "won" and i.points
            ]
            assert paid == [(award.line, award.points) for award in rule.awards(board)]
