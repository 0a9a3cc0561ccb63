import pickle
import re
from xml.etree import ElementTree

import pytest

import hexpipes as hp
from hexpipes.bots import Expert, review
from tests.bots.expert.plain import played

QUICK = Expert(1)


def texts(svg):
    assert not re.search(r"\sid=|<style", svg)
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize(("seed", "slips"), [(0, 0.0), (1, 0.3), (2, 1.0)])
def test_the_parts_add_up_to_the_total(seed, slips):
    game = played(seed, slips=slips)
    result = review(game, expert=QUICK)
    assert result.total == game.scores()["1"].total
    assert result.start + result.luck - result.loss == pytest.approx(result.total, abs=1e-9)
    assert [(move.cell, move.tile) for move in result.moves] == list(game.moves())
    before = result.start
    for move in result.moves:
        assert move.luck == max(move.hints.values()) - before
        assert move.loss == move.hints[move.best] - move.hints[move.cell] >= 0
        before = move.hints[move.cell]
    printed = re.findall(r"(?:[+-] )?[\d.]+", str(result).splitlines()[-1])
    *parts, total = (float(number.replace(" ", "")) for number in printed)
    assert sum(parts) == pytest.approx(total)


def test_the_experts_own_game_shows_no_loss():
    game = hp.Game.new(players=("first", "expert"), seed=11)
    while not game.is_over:
        game = game.place(Expert().choose(game.view("expert")), "expert")
        game = game.place(game.legal_cells("first")[0], "first")
    result = review(game, "expert")
    assert result.loss == 0
    assert all(move.best == move.cell for move in result.moves)
    assert "No mistakes" in texts(result.to_svg())
    assert review(game, "first", expert=QUICK).loss > 50


def test_the_first_draws_luck_is_nothing_on_average():
    views = [hp.Game.new(called=True).call(tile).view() for tile in hp.STANDARD_TILES]
    best = [max(QUICK.hints(view).values()) for view in views]
    assert review(hp.Game.new()).start == pytest.approx(sum(best) / 27, abs=0.002)


@pytest.mark.parametrize("moves", [0, 5])
def test_an_unfinished_game_adds_up_to_what_can_be_expected(moves):
    result = review(played(3, moves), expert=QUICK)
    assert (len(result.moves), result.is_finished) == (moves, False)
    assert result.start + result.luck - result.loss == pytest.approx(result.total)
    assert any(text.endswith(f"{result.total:.1f} expected") for text in texts(result.to_svg()))


def test_only_legal_cells_count_as_better():
    rules = hp.Rules(tiles=hp.PARITY_TILES, placement=hp.SunMoonContiguous())
    replay = hp.Game.new(rules, seed=4)
    for move in review(played(4, rules=rules), expert=QUICK).moves:
        assert tuple(move.hints) == replay.legal_cells()
        replay = replay.place(move.cell)


def test_the_picture_shows_the_worst_moves():
    result = review(played(2, slips=1.0), expert=QUICK)
    worst = sorted(result.moves, key=lambda move: -move.loss)[:3]
    captions = [text for text in texts(result.to_svg()) if text.startswith("Move")]
    assert captions == [f"Move {move.number} lost {move.loss:.1f}" for move in worst]


def test_hints_are_a_mapping_that_draws_itself():
    view = hp.Game.new(seed=1).place("C3").view()
    hints = QUICK.hints(view)
    assert hints["a1"] == hints[view.board.shape.cell("A1")]
    assert not any(key in hints for key in ("C3", "Z9", None))
    for total in hints.values():
        assert f"{total:.1f}" in str(hints)
        assert f"{total:.1f}" in texts(hints.to_svg())


def test_a_review_is_a_value():
    result = review(played(0, 3), expert=QUICK)
    assert {pickle.loads(pickle.dumps(result))} == {result}


def test_what_cannot_be_reviewed_says_why():
    with pytest.raises(hp.RulesError, match="must be a Game"):
        review(played(0).boards["1"])
    with pytest.raises(hp.IllegalMoveError, match="say which player"):
        review(hp.Game.new(players=2))
    with pytest.raises(hp.UnsupportedRuleError, match=r"Expert\.learn"):
        review(hp.Game.new(hp.Rules(shape=hp.Shape.hexagon(1))))
