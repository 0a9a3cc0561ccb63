"""Tranquility by clicks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexpipes import tranquility as tq
from hexpipes.screens.tranquility.screen import TranquilityScreen
from hexpipes.screens.tranquility.words import LABELS
from tests.screens.helpers import Visitor
from tests.tranquility.helpers import MODES, finished, played, positions, stacked

TINY = tq.Layout.grid(2, 1)


def playing(game):
    visitor = Visitor(TranquilityScreen(game, None))
    show = [label for label in visitor.labels() if label.startswith("Show the hand")]
    return visitor.click(*show)


def reach(visitor, action):
    """Click the action's card, if it has one, and then whatever else it names."""
    view = visitor.screen.game.view(visitor.screen.game.to_move)
    verb, *words = str(action).split()
    card = "wild" if view.table.declared else action.plays or getattr(action, "card", None)
    if card:
        visitor.click(f"Card {card}")
    if not (verb == "discard" and view.table.owed):
        visitor.click(LABELS.get(verb, verb.capitalize()))
    if verb == "discard" and not view.table.owed:
        visitor.send(press=f"card {int(view.hand.index(card) == 0)}")
    if verb == "wild":
        visitor.click(words[0].capitalize())
        words = [*visitor.cells][:1]
    if words and words[-1] in view.table.board.layout.cells:
        assert words[-1] in visitor.cells
        visitor.cell(words[-1])


def assert_all_are_reached(game):
    for action in game.legal_actions():
        visitor = playing(game)
        reach(visitor, action)
        assert visitor.screen.game == game
        assert visitor.click("Confirm").screen.game.history[len(game.history)] == action


def novelty(game):
    return frozenset(map(type, game.legal_actions())), game.table.declared is None


@pytest.mark.parametrize("mode", [*MODES, tq.Pyramid(wilds=20)], ids=lambda mode: mode.name)
def test_every_legal_action_is_reached_by_clicks_from_its_card(mode):
    kinds, situations = set(), set()

    @settings(max_examples=6)
    @given(st.randoms(use_true_random=True), st.integers(1, 3), st.sampled_from([1, 0.8]))
    def check(dice, players, skill):
        """One position at random, and each that offers a new mix of kinds of action."""
        first = tq.Game.new(mode, 2 if mode.is_competitive else players, dice.randrange(10**6))
        games = [*positions(first, dice.random(), skill)]
        assert_all_are_reached(dice.choice(games[len(games) // 2 :]))
        for game in games:
            if len(game.legal_actions()) < 100 and novelty(game) not in situations:
                situations.add(novelty(game))
                kinds.update(map(type, game.legal_actions()))
                assert_all_are_reached(game)

    if mode.is_competitive:  # a shuffled game hardly ever comes to a pass
        stuck = stacked(mode, "1-9 80")
        stuck = played(stuck, "discard 1 2; place 80 A1; discard 3 4; discard 6 7")
        assert_all_are_reached(stuck)
        kinds.update(map(type, stuck.legal_actions()))
    check()
    has_no_wilds = isinstance(mode, tq.Pyramid) and not mode.wilds
    assert kinds >= set(mode.actions) - ({tq.DeclareWild} if has_no_wilds else set())


def test_cells_are_priced_and_a_wrong_one_gives_the_librarys_reason():
    visitor = playing(played(stacked(tq.Base(), "10 12 70-79"), "place 10 A1")).click("Card 12")
    assert [visitor.cells[name] for name in ("B1", "C1")] == ["pay 2", "free"]
    assert visitor.cell("B1").message == "Place 12 on B1, and then discard 2 cards. Confirm?"
    assert visitor.cell("A1").alerts == ["A1 already holds 10."]
    assert "Confirm" not in visitor.labels()
    assert "Islands must rise from A1 to F6" in visitor.words
    suggestion = str(tq.Navigator().choose(visitor.screen.game.view()))
    assert suggestion in visitor.click("Suggest").message


def test_a_suggestion_to_discard_names_all_that_is_owed():
    owing = played(stacked(tq.Base(), "12 14 30-40"), "place 12 C1; place 14 D1")
    assert playing(owing).click("Suggest").message.count("discard 3") == 2


def test_a_refused_click_leaves_nothing_to_confirm():
    owing = played(stacked(tq.Base(), "12 14 30-40"), "place 12 C1; place 14 D1")
    visitor = playing(owing).click("Card 30").cell("A3")
    assert visitor.alerts == ["First pay what is owed. Choose 2 cards to discard."]
    stuck = played(stacked(tq.Competitive(TINY), "80 1-4 5-40"), "place 80 A1")
    for each in visitor, playing(stuck).click("Swap my hand").cell("B1"):
        assert "Confirm" not in each.labels()


def test_a_card_that_cannot_be_played_says_why():
    visitor = playing(played(stacked(tq.Base(TINY), "10 3 40 finish 70-79"), "place 10 A1"))
    assert "3 is out of order on B1" in visitor.click("Card 3").message
    assert "costs 30 cards; you can pay 4" in visitor.click("Card 40").message
    assert visitor.click("Card finish").message.startswith("A Finish needs a full board")


def test_what_cannot_be_taken_back_shows_its_cost_first():
    visitor = playing(stacked(tq.Base(), "start 1-20", "30-50")).click("Card start")
    assert "The team then discards 8 cards in all" in visitor.message
    assert "The team shares the Start" in visitor.click("Confirm").message
    game = played(stacked(tq.DayAndNight(), "10 70-79"), "place 10 A1")
    assert playing(game).cell("A1").message == "Flip A1, and then discard 1 card. Confirm?"
    game = played(stacked(tq.Competitive(TINY), "80 1-4 5-40"), "place 80 A1")
    assert "discard your 5 cards" in playing(game).click("Swap my hand").message
    game = played(stacked(tq.Pyramid(wilds=1), "10 70-79", exploration="wild"), "place 10 A1")
    visitor = playing(game).click("Card wild", "Play the Wild", "13")
    assert (visitor.cells["B1"], visitor.screen.game) == ("pay 3", game)


def test_a_start_that_cannot_be_paid_says_so():
    assert "The team loses" in playing(stacked(tq.Base(), "start 1-4")).click("Card start").message


def test_a_swap_stays_on_offer_while_a_card_is_picked():
    game = played(stacked(tq.Competitive(TINY), "80 1-4 5-40"), "place 80 A1")
    after = playing(game).click("Card 5", "Swap my hand", "Confirm").screen.game
    assert after.history[-1] == tq.SwapHand()


def test_what_a_move_turns_up_is_told_with_the_next_prompt():
    visitor = playing(stacked(tq.Pyramid(), "10 70-79", exploration="storm")).click("Card 10")
    assert visitor.cell("A1").click("Confirm").message.startswith("A Storm blocked A1")


def test_a_draft_is_offered_only_where_the_same_seats_are_bots():
    game = tq.Game.new(players=2)
    assert TranquilityScreen(game, None).kind != TranquilityScreen(game, ["2"]).kind


def test_an_ending_says_why():
    lost = playing(played(stacked(tq.Base(TINY), "80 3"), "place 80 A1"))
    assert "held only 3, and discarding takes two cards" in lost.words
    assert "3 is out of order on B1" in lost.words
    duel = finished(tq.Game.new(tq.Competitive(), seed=1))
    for tally in duel.outcome.tallies:
        assert f"has {tally.score}: 2 each for {tally.placed} Islands" in playing(duel).words


def test_no_hidden_card_is_drawn_and_a_late_click_shows_none():
    visitors = [
        Visitor(TranquilityScreen(stacked(tq.Base(), pile, "71-79"), None))
        for pile in ("61-69", "1-9")
    ]

    def assert_alike():
        one, other = ((v.frame, v.screen.copy(), v.screen.draft().summary) for v in visitors)
        assert one == other

    for visitor in visitors:
        visitor.send(press="suggest").send(press="card 0")
    assert_alike()
    for visitor, card in zip(visitors, (61, 1), strict=True):
        visitor.click("Show the hand of player 1", "Suggest", f"Card {card}", "Discard")
        visitor.click(f"Card {card + 1}", "Confirm").send(press="show", move="0")
        assert visitor.labels() == ["Show the hand of player 2"]
    assert_alike()


def test_the_others_moves_are_marked_and_told_and_the_market_comes_before_the_board():
    game = tq.Game.new(tq.Competitive(), ["Ann", "Bob"], piles=[range(1, 81)])
    game = game.play("place 1 A1").play("place 10 C1")
    visitor = playing(game)
    assert visitor.page.find(".//*[@data-news]").get("data-news") == "C1"
    assert visitor.message == "Click a card. Bob placed 10 on C1. Bob took 12 from the market."
    above_the_board = visitor.frame.below.partition("hexpipes-board")[0]
    assert all(words in above_the_board for words in ("Market", "Ann: 2", "Bob: 2"))
