"""The rules and rulings of the competitive game."""

import pytest

from hexpipes import RulesError
from hexpipes import tranquility as tq
from hexpipes.tranquility.outcome import decided
from tests.tranquility.helpers import assert_refused, cards, hand, legal, played, stacked

MODE = tq.Competitive()


def test_one_pile_of_islands_feeds_two_hands_and_the_market():
    game = tq.Game.new(MODE, seed=0)
    assert sorted(sum(game.deal.hands + game.deal.piles, ())) == list(range(1, 81))
    game = stacked(MODE, "1-80")
    assert (hand(game), hand(game, "2")) == (cards("1-5"), cards("6-10"))
    assert (game.table.market, game.table.pile_sizes) == (cards("11-15"), (65,))


@pytest.mark.parametrize("players", [1, 3])
def test_it_is_for_exactly_two(players):
    with pytest.raises(RulesError, match="exactly 2 players"):
        tq.Game.new(MODE, players)


def test_seat_0_is_day_and_both_sides_share_one_order_and_cost():
    game = played(stacked(MODE, "1-80"), "place 5 C1")
    assert_refused(game, "place 7 B1", "needs a number below 5")
    table = game.play("place 7 D1").table
    assert (table.board["C1"].facing, table.board["D1"].facing, table.owed) == ("day", "night", 2)


def test_a_refill_openly_takes_the_far_end_of_the_market_which_is_topped_up():
    game = played(stacked(MODE, "1-80"), "discard 1 2")
    assert (hand(game), game.table.market) == (cards("3-5 11 12"), cards("13-17"))
    assert game.view("2").table.events[-1] == tq.Event("1", "took", (11, 12))


def test_with_the_pile_out_players_take_what_the_market_has():
    game = played(stacked(MODE, "1-13"), "discard 1 2; discard 6 7")
    assert (hand(game, "2"), game.table.market) == (cards("8-10 13"), ())


class TestSwap:
    def test_it_shows_and_discards_the_hand_for_the_whole_market_and_takes_the_turn(self):
        game = played(stacked(MODE, "1-80"), "place 5 F6; swap")
        assert (hand(game, "2"), game.table.market) == (cards("12-16"), cards("17-21"))
        assert tq.Event("2", "showed", cards("6-10")) in game.view("1").table.events
        assert (game.to_move, game.table.tallies[1].score) == ("1", -5)

    def test_it_needs_a_hand_with_no_placement(self):
        assert_refused(stacked(MODE, "1-80"), "swap", "you can place 1 A1")

    def test_it_is_optional(self):
        assert "discard 6" in legal(played(stacked(MODE, "1-80"), "place 5 F6"))

    def test_it_needs_a_market(self):
        assert_refused(played(stacked(MODE, "1-11"), "place 5 F6"), "swap", "market is empty")


def test_passing_is_legal_only_when_nothing_else_is():
    game = played(stacked(MODE, "1-6"), "place 5 F6")
    assert legal(game) == {"pass"}
    assert_refused(game.play("pass"), "pass", "only when you can do nothing else")


class TestEnding:
    def test_a_full_board_ends_the_game_after_the_cost_and_the_refill(self):
        game = played(stacked(tq.Competitive(tq.Layout.grid(2, 1)), "1-80"), "place 5 A1")
        game = played(game, "place 7 B1; discard 8")
        assert not game.is_over
        game = game.play("discard 9")
        assert game.table.hand_sizes == (5, 5)
        assert (game.outcome.scores, game.outcome.winners) == ({"1": 2, "2": 0}, ("1",))
        assert game.outcome.won is None

    def test_it_ends_when_neither_holds_two_cards_and_those_left_cost_nothing(self):
        game = played(stacked(MODE, "1-10"), "discard 1 2; discard 6 7; discard 3 4")
        assert not game.is_over
        outcome = played(game, "discard 8 9").outcome
        assert (outcome.scores, outcome.winners) == ({"1": -4, "2": -4}, ("1", "2"))
        assert str(outcome) == "A draw: neither player holds two cards."


class TestScore:
    GAME = played(
        stacked(MODE, "10-12 1 2 13 70-73 20-60"),
        "place 10 E1; place 70 A6; place 12 A2; place 72 C6",
    )

    def test_an_empty_cell_breaks_a_run(self):
        assert self.GAME.table.tallies == (tq.Tally("1", (1, 1), 0), tq.Tally("2", (1, 1), 0))

    def test_a_run_goes_across_a_row_end_and_stops_at_the_other_side(self):
        game = played(self.GAME, "place 11 F1; discard 1; place 13 B2; discard 73")
        mine, theirs = game.table.tallies
        assert (mine.runs, mine.score) == ((3,), 3 * 2 + 3 - 1)
        assert (theirs.runs, theirs.score) == ((1, 1, 1), 3 * 2 - 1)

    def test_each_run_of_three_or_more_adds_its_length(self):
        assert tq.Tally("1", (1, 2, 3, 5), discarded=4).score == 11 * 2 + 3 + 5 - 4

    @pytest.mark.parametrize(
        ("winner", "loser"),
        [
            (((1, 1, 1), 2), ((1, 1), 0)),  # most placed
            (((2, 1), 0), ((3,), 3)),  # fewest discarded
            (((2,), 0), ((1, 1), 0)),  # longest run, however short
        ],
    )
    def test_tie_breaks(self, winner, loser):
        outcome = decided("time", (tq.Tally("Al", *loser), tq.Tally("Bo", *winner)))
        assert str(outcome) == "A win for Bo on a tie-break: time."
