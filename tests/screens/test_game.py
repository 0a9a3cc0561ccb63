"""Playing by clicking."""

import sys
import threading
import time
from base64 import b64decode

import pytest

import hexpipes as hp
from hexpipes.bots import Expert, Heuristic
from hexpipes.screens.game import GameScreen
from tests.samples import BEST, PLAYED, SWAPPED
from tests.screens.helpers import Visitor

NAMES = [*map(hp.STANDARD.shape.name, hp.STANDARD.shape)]
LIT, DASHED = 'stroke-width="2.5"', 'stroke-dasharray="3 2"'


def playing(game, bots=None):
    return Visitor(GameScreen(game, bots, Expert))


def hinted(visitor):
    return sum("." in text for text in visitor.cells.values())


def drawn(visitor, mark):
    """How often the mark is on any board. The other players' boards are images."""
    sources = (image.get("src").partition(",")[2] for image in visitor.page.iter("img"))
    return (visitor.frame.below + "".join(b64decode(s).decode() for s in sources)).count(mark)


def wait_until(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_game_against_a_bot_with_undo_and_redo():
    start = hp.Game.new(hp.Rules(placement=hp.Contiguous()), ["bot", "me"], seed=1)
    visitor = playing(start, {"bot": Heuristic()}).cell("A1").cell("E3")
    moved = visitor.screen.game
    assert (moved.turn, moved.waiting) == (1, ("bot", "me"))
    assert visitor.alerts == [f"{moved.tile} may not go on E3. Choose a lit cell."]
    assert visitor.click("Undo").screen.game == start
    assert visitor.click("Redo").screen.game == moved


def test_undo_reaches_moves_made_before_the_screen():
    start = hp.Game.new(players=2, seed=1)
    visitor = playing(start.place("A1", "1").place("A2", "2"), {"2": Heuristic()})
    assert visitor.send(key="u").screen.game == start


def test_a_late_click_is_no_move_for_the_next_player():
    visitor = playing(hp.Game.new(players=2)).send(cell="A1", seat="0").send(cell="A1", seat="0")
    assert visitor.screen.game.waiting == ("2",)


def test_a_called_game_takes_typed_and_clicked_tiles():
    visitor = playing(hp.Game.new(called=True)).type("947\nc3\n").click("Tile 123")
    game = visitor.screen.game
    assert (str(game.boards["1"]["C3"]), str(game.tile)) == ("974", "123")


@pytest.mark.parametrize("refused", ["929\n", "974\n", "c3\n", "m\n"])
def test_a_refused_call_leaves_the_field_empty_for_the_next(refused):
    visitor = playing(hp.Game.new(called=True)).type("974\nc3\n").type(refused)
    assert (visitor.text, len(visitor.alerts)) == ("", 1)
    assert str(visitor.type("123\n").screen.game.tile) == "123"


@pytest.mark.parametrize("more_keys", ["", "12"])
def test_undo_takes_back_a_wrong_call_whatever_is_in_the_field(more_keys):
    visitor = playing(hp.Game.new(called=True)).type("123\n124\n")
    assert visitor.alerts == ["Place 123 first, or click Undo if it is the wrong tile."]
    assert visitor.type(more_keys).click("Undo").screen.game.tile is None
    assert str(visitor.type("124\n").screen.game.tile) == "124"


def test_a_called_tile_waits_for_its_symbol():
    visitor = playing(hp.Game.new(hp.Rules(scoring=hp.Rays()), called=True)).click("Tile 974")
    assert visitor.alerts == ["Is 974 a sun or a moon? Choose Sun or Moon."]
    assert str(visitor.click("Moon").screen.game.tile) == "974m"
    assert str(visitor.click("Undo").type("974\ns\n").screen.game.tile) == "974s"
    assert str(visitor.click("Undo").type("974\n123m\n").screen.game.tile) == "123m"


def test_a_match_is_headed_by_its_own_winner_and_not_by_the_last_rounds():
    match = hp.Match.new(players=["me", "you"], called=True)
    sorted_best = " ".join(sorted(BEST.replace("/ ", "").split()))
    for mine, yours in (sorted_best, BEST), (PLAYED, SWAPPED):
        boards = {"me": hp.Board.parse(mine, order="columns"), "you": hp.Board.parse(yours)}
        for tile in boards["me"].tiles:
            match = match.call(tile)
            for name, board in boards.items():
                match = match.place(board.shape.cells[board.tiles.index(tile)], name)
    visitor = playing(match)
    assert (match.game.scores().winners, visitor.status) == (("me",), "Match over: you wins")
    assert f"me: {match.scores()['me'].total} in all, 219 in this round" in visitor.words
    assert "me wins" not in visitor.screen.copy() + match.to_svg()


def test_cells_are_lit_only_where_the_rules_forbid_some():
    free = playing(hp.Game.new(seed=1)).cell("A1")
    touching = playing(hp.Game.new(hp.Rules(placement=hp.Contiguous()), seed=1)).cell("A1")
    assert (drawn(free, LIT), free.message) == (0, "Click any empty cell.")
    assert (drawn(touching, LIT), touching.message) == (3, "Click a lit cell.")


def test_what_open_lines_may_pay_is_shown_and_explained_on_request():
    visitor = playing(hp.Game.new(players=2, seed=1)).cell("C3").cell("A1")
    assert drawn(visitor, DASHED) == 0
    assert drawn(visitor.click("Lines").cell("A1").cell("C3").cell("E3"), DASHED) > 0
    assert "A dashed number" in visitor.message
    assert drawn(visitor.click("Lines"), DASHED) == 0


def test_a_match_waits_at_the_end_of_a_round_with_its_review():
    visitor = playing(hp.Match.new(players=["me", "bot"], seed=1), {"bot": Heuristic()})
    for name in NAMES:
        assert "Review" not in visitor.words
        visitor.cell(name)
    ended = visitor.screen.game
    assert visitor.cell("E3").cell("A1").send(key="Enter").screen.game == ended
    assert visitor.status.startswith("Round 1 is over: ")
    assert "Review for me" in visitor.words
    assert visitor.click("Next round").status == "Tile 1 of 19, for me"
    assert visitor.click("Undo").status == "Tile 19 of 19, for me"


def test_hints_come_on_request_and_go_with_the_move():
    visitor = playing(hp.Game.new(seed=1))
    assert (hinted(visitor), hinted(visitor.click("Hints"))) == (0, 19)
    assert hinted(visitor.send(key="Enter")) == 0


def test_the_board_stays_in_play_while_an_expert_learns():
    visitor = playing(hp.Game.new(hp.Rules(hp.Shape([(0, 0), (0, 1), (0, 2)])))).click("Hints")
    assert visitor.frame.is_busy
    assert visitor.cell("A1").screen.game.turn == 1
    wait_until(lambda: not visitor.look().frame.is_busy)
    assert (hinted(visitor), visitor.alerts) == (2, [])


def test_without_numba_a_shipped_expert_hints_and_another_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert hinted(playing(hp.Game.new()).click("Hints")) == 19
    visitor = playing(hp.Game.new(hp.Rules(hp.Shape.hexagon(1)))).click("Hints")
    assert not visitor.frame.is_busy
    assert 'run pip install "hexpipes[learn]"' in visitor.alerts[0]


def test_cancel_stops_the_learning():
    threads = set(threading.enumerate())
    visitor = playing(hp.Game.new(hp.Rules(hp.Shape.hexagon(1)))).click("Hints")
    learner = visitor.screen._adviser.learning
    assert not visitor.click("Cancel").frame.is_busy
    wait_until(lambda: set(threading.enumerate()) <= threads)
    assert learner.share_done < 1


def test_an_interrupt_leaves_the_game_as_it_was():
    class Slow(Heuristic):
        def choose(self, view):
            raise KeyboardInterrupt

    start = hp.Game.new(players=["me", "bot"])
    visitor = playing(start, {"bot": Slow()}).cell("A1")
    assert (visitor.screen.game, len(visitor.cells)) == (start, 19)
    assert visitor.alerts == ["That was interrupted. Nothing is lost."]


def test_a_draft_brings_its_own_rules():
    first = playing(hp.Match.new(hp.Rules(placement=hp.Contiguous()), 2)).cell("C3")
    second = playing(hp.Game.new())
    second.screen.restore(first.screen.draft().text)
    assert second.screen.game == first.screen.game


@pytest.mark.parametrize("name", ["1", "nobody"])
def test_bots_take_only_spare_seats(name):
    with pytest.raises(hp.RulesError, match="bots"):
        playing(hp.Game.new(), {name: Heuristic()})
