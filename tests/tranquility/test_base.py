"""The rules and rulings of the base game."""

from collections import Counter

import pytest

from hexpipes import RulesError
from hexpipes import tranquility as tq
from tests.tranquility.helpers import assert_refused, cards, hand, legal, played, stacked

BASE = tq.Base()
ONE_CELL = tq.Base(tq.Layout.grid(1, 1))
START, FINISH = tq.Special.START, tq.Special.FINISH


def dealt_cards(game):
    return Counter(card for stack in game.deal.hands + game.deal.piles for card in stack)


class TestSetUp:
    @pytest.mark.parametrize("players", range(1, 6))
    def test_the_cards_are_the_islands_five_finishes_and_a_start_each(self, players):
        game = tq.Game.new(BASE, players, seed=players)
        assert dealt_cards(game) == Counter([*range(1, 81), *[FINISH] * 5, *[START] * players])
        assert game.table.hand_sizes == (5,) * players
        assert [pile.count(START) for pile in game.deal.piles] == [1] * players

    def test_no_start_is_in_an_opening_hand_even_from_a_short_pile(self):
        mode = tq.Base(tq.Layout.grid(2, 2), removed=76)
        deal = tq.Game.new(mode, 5, seed=0).deal
        assert deal.piles == ((START,),) * 5

    def test_a_start_can_lie_anywhere_in_the_pile(self):
        piles = (tq.Game.new(BASE, 5, seed).deal.piles[0] for seed in range(100))
        assert {pile.index(START) for pile in piles} == set(range(13))

    def test_lower_seats_get_the_odd_cards(self):
        assert tq.Game.new(BASE, 3, seed=0).table.pile_sizes == (25, 24, 24)
        assert tq.Game.new(tq.Base(removed=3), 4, seed=0).table.pile_sizes == (17, 17, 16, 16)

    @pytest.mark.parametrize("kind", [tq.Base, tq.Arch, tq.Pyramid, tq.DayAndNight])
    def test_galateia_removes_random_islands(self, kind):
        full = dealt_cards(tq.Game.new(kind(), 2, seed=0))
        missing = [full - dealt_cards(tq.Game.new(kind(removed=4), 2, seed)) for seed in (0, 1)]
        assert missing[0] != missing[1]
        assert [type(card) for card in missing[0].elements()] == [int] * 4

    def test_an_island_must_be_left_for_each_cell(self):
        assert tq.Base(removed=44).removed == 44
        with pytest.raises(RulesError, match="remove at most 44"):
            tq.Base(removed=45)

    def test_play_goes_in_seat_order_from_the_first_seat(self):
        assert stacked(BASE, "1-9", "11-19", "21-29").to_move == "1"
        game = stacked(tq.Base(first_seat=1), "1-9", "11-19", "21-29")
        assert game.to_move == "2"
        assert played(game, "discard 11 12").to_move == "3"
        assert played(game, "discard 11 12; discard 21 22").to_move == "1"


class TestTurn:
    def test_placing_is_followed_by_a_refill(self):
        game = played(stacked(BASE, "1-9"), "place 3 B1")
        assert game.table.board["B1"] == tq.Island(3)
        assert hand(game) == cards("1 2 4 5 6")

    def test_discarding_takes_two_cards_before_the_refill(self):
        game = played(stacked(BASE, "1-9", "11-19"), "discard 2")
        assert legal(game) == {"discard 1", "discard 3", "discard 4", "discard 5"}
        assert_refused(game, "place 1 A1", "1 more card must be discarded first")
        game = played(game, "discard 4")
        assert (hand(game), game.to_move) == (cards("1 3 5 6 7"), "2")

    def test_an_empty_pile_is_no_loss_but_one_card_is_no_pair(self):
        game = played(stacked(BASE, "1-3"), "discard 1 2")
        assert not game.is_over
        assert_refused(game, "discard 3", "takes two cards")

    @pytest.mark.parametrize(
        ("action", "reason"),
        [
            ("place 50 A2", "you hold no 50"),
            ("discard finish", "you hold no Finish"),
            ("start", "you hold no Start"),
            ("place 2 B1", "B1 already holds 3"),
            ("place 2 G1", "no cell G1"),
            ("done", "only the discards for the Start"),
            ("flip B1", "'flip' is not an action in the base game"),
        ],
    )
    def test_a_refusal_says_why(self, action, reason):
        assert_refused(played(stacked(BASE, "1-9"), "place 3 B1"), action, reason)


class TestOrderAndCost:
    def test_the_grid_is_one_ascending_sequence(self):
        game = played(stacked(BASE, "20 40 10 30 50 60 70"), "place 20 C2; place 40 C4")
        assert_refused(game, "place 30 F1", "needs a number below 20")
        assert_refused(game, "place 50 A3", "needs a number above 20 and below 40")
        assert_refused(game, "place 10 A5", "needs a number above 40")
        assert {"place 10 F1", "place 30 A3", "place 50 A5"} <= legal(game)

    @pytest.mark.parametrize(
        ("action", "cost"),
        [
            ("place 13 D1", 1),  # after 12
            ("place 10 B1", 2),  # before 12
            ("place 16 D1", 4),
            ("place 16 E1", 0),  # a cell apart
            ("place 13 C2", 0),  # above 12
        ],
    )
    def test_a_neighbour_in_the_sequence_costs_the_difference(self, action, cost):
        game = played(stacked(BASE, "12 10 13 16 17 70 71"), f"place 12 C1; {action}")
        assert game.table.owed == cost

    def test_neighbours_count_across_row_ends(self):
        game = stacked(BASE, "12 15 60-69")
        assert played(game, "place 12 F1; place 15 A2").table.owed == 3
        assert played(game, "place 15 A2; place 12 F1").table.owed == 3

    @pytest.mark.parametrize(("island", "cost"), [(11, 1), (14, 4), (18, 2)])
    def test_between_two_neighbours_the_smaller_difference_counts(self, island, cost):
        game = stacked(BASE, f"10 20 {island} 60-69")
        assert played(game, f"place 10 A1; place 20 C1; place {island} B1").table.owed == cost

    def test_the_cost_is_paid_from_the_hand_before_the_refill(self):
        game = played(stacked(BASE, "12 14 60-69"), "place 12 C1; place 14 D1; discard 61")
        assert hand(game) == cards("60 62 63")
        assert hand(played(game, "discard 63")) == cards("60 62 64 65 66")

    def test_a_cost_beyond_the_rest_of_the_hand_is_illegal(self):
        game = played(stacked(BASE, "12 17 7 60-69"), "place 12 C1")
        assert_refused(game, "place 17 D1", "placing 17 next to 12 costs 5 cards; you can pay 4")
        assert_refused(game, "place 7 B1", "placing 7 next to 12 costs 5 cards; you can pay 4")

    def test_a_doomed_game_goes_on_until_a_player_has_no_action(self):
        game = played(stacked(BASE, "1-6"), "place 1 F6; discard 2 3")
        assert not game.is_over
        assert played(game, "discard 4 5").outcome.won is False


class TestStart:
    def test_a_held_start_must_be_played(self):
        game = played(stacked(BASE, "1-5 start 6-20"), "place 1 A1")
        assert legal(game) == {"start"}
        assert_refused(game, "discard start", "you must play it")

    @pytest.mark.parametrize(
        ("mode", "piles", "sizes"),
        [
            (BASE, ["start 1-20"], (12,)),
            (BASE, ["start 1-9"], (9,)),
            (BASE, ["start 1-20", "21-40"], (6, 7)),
            (BASE, ["start 1-20", "21-40", "41-60"], (4, 5, 5)),
            (tq.Base(start_draws=[5]), ["start 1-20"], (9,)),
            (tq.Base(start_draws=[5]), ["start 1-20", "21-40"], (4, 5)),
        ],
    )
    def test_small_teams_draw_extra_cards_first(self, mode, piles, sizes):
        table = stacked(mode, *piles).play("start").table
        assert (table.hand_sizes, table.owed, table.started) == (sizes, 8, True)

    def test_hands_of_fewer_than_eight_cards_lose(self):
        assert not stacked(BASE, "start 1-8").play("start").is_over
        outcome = stacked(BASE, "start 1-7").play("start").outcome
        assert str(outcome) == "The team loses: the hands cannot pay the 8 cards of the Start."

    def test_the_seats_are_asked_in_turn_from_the_one_who_played_it(self):
        game = stacked(tq.Base(first_seat=1), "1-20", "start 21-40", "41-60").play("start")
        assert game.to_move == "2"
        game = played(game, "discard 21; done; discard 41 42 43; done; discard 1 2 3")
        assert (game.to_move, game.table.hand_sizes) == ("1", (2, 3, 2))
        game = played(game, "discard 4")
        assert (game.to_move, game.table.hand_sizes, game.table.owed) == ("3", (5, 5, 5), 0)

    def test_a_seat_must_leave_no_more_than_the_later_seats_can_pay(self):
        game = played(stacked(BASE, "start 1-20", "21-40", "41-60"), "start; done; discard 21 22")
        assert_refused(game, "done", "discard at least 1 more")
        assert_refused(played(game, "discard 23; done"), "done", "discard at least 5 more")

    def test_a_seat_with_nothing_left_is_passed_over(self):
        game = played(stacked(BASE, "start 1", "", "21-25", "41-45"), "start; discard 1")
        assert game.to_move == "3"

    def test_a_hand_above_five_is_kept(self):
        game = stacked(BASE, "start 1-20", "21-40")
        game = played(game, "start; discard 1 2 3 4 5 6 21 22")
        assert game.table.hand_sizes == (5, 5)
        game = stacked(tq.Base(start_draws=[0, 4]), "start 1-20", "21-40")
        game = played(game, "start; discard 1 2 3 4 5 6 7 8; place 21 A1")
        assert game.table.hand_sizes == (5, 8)

    def test_a_later_start_is_unplayable_and_can_be_discarded(self):
        game = played(stacked(BASE, "start 1-20", "start 21-40"), "start; discard 1 2 3 4 5 6")
        assert "discard start" in legal(game)
        game = played(game, "discard 21 22")
        assert_refused(game, "start", "a Start is down already")
        assert START not in hand(played(game, "discard start 23"), "2")


class TestEnding:
    def test_a_finish_on_a_full_board_with_a_start_wins(self):
        game = played(stacked(ONE_CELL, "start finish 1-20"), "start; discard 1 2 3 4 5 6 7 8")
        assert_refused(game, "finish", "this one has 1 empty cell")
        game = played(game, "place 9 A1; finish")
        assert (game.outcome.won, game.outcome.winners) == (True, ("1",))
        assert game.legal_actions() == ()
        assert_refused(game, "discard 10", "the game is over")

    def test_a_finish_needs_a_start_and_can_be_discarded(self):
        game = played(stacked(ONE_CELL, "finish 1-20"), "place 1 A1")
        assert_refused(game, "finish", "needs a Start")
        assert FINISH not in hand(played(game, "discard finish 2"))

    def test_the_team_loses_when_the_player_to_move_cannot(self):
        game = played(stacked(BASE, "1-20", "finish"), "discard 1 2")
        assert (game.outcome.won, game.outcome.winners) == (False, ())
        assert game.outcome.reason == "player 2 has no legal action"
