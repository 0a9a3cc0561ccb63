"""The rules and rulings of the Pyramid."""

from collections import Counter

import pytest

from hexpipes import RulesError
from hexpipes import tranquility as tq
from hexpipes.tranquility.modes.pyramid import can_be_beaten
from tests.tranquility.helpers import assert_refused, cards, hand, legal, played, stacked

PYRAMID = tq.Pyramid(wilds=2)
TWO_CELLS = tq.Pyramid(tq.Layout.pyramid([2]), wilds=1)


def exploring(card, island=22, mode=PYRAMID, pile="61-69"):
    """The game just after an Island went on the border next to 20, and drew that card."""
    game = stacked(mode, f"20 {island} 50 51 52 53 {pile}", exploration=card)
    return played(game, f"place 20 I2; place {island} J2")


class TestSetUp:
    def test_the_border_is_the_outline_of_six_rows(self):
        mode = tq.Pyramid()
        assert [len(row) for row in mode.layout.rows] == [11, 9, 7, 5, 3, 1]
        ends = {"B2", "J2", "C3", "I3", "D4", "H4", "E5", "G5", "F6"}
        assert set(mode.border) == {f"{column}1" for column in "ABCDEFGHIJK"} | ends

    def test_the_piles_hold_only_islands_and_the_rest_is_explored(self):
        deal = tq.Game.new(tq.Pyramid(), 3, seed=0).deal
        assert sorted(sum(deal.hands + deal.piles, ())) == list(range(1, 81))
        counts = {"storm": 6, "compass": 6, "monster": 5, "rocks": 1, "start": 5, "finish": 5}
        assert Counter(deal.exploration) == counts

    def test_wilds_are_added_and_the_easier_game_has_blanks_for_monsters(self):
        deck = Counter(tq.Game.new(tq.Pyramid(wilds=2, easier=True), seed=0).deal.exploration)
        assert (deck["wild"], deck["blank"], deck["monster"], deck.total()) == (2, 5, 0, 30)

    def test_the_border_can_be_chosen(self):
        game = stacked(tq.Pyramid(border=["f3"]), "1-9", exploration="start")
        assert played(game, "place 1 A1").table.exploration_size == 1
        assert played(game, "place 1 F3").table.exploration_size == 0


class TestExploring:
    def test_an_inner_cell_draws_nothing(self):
        game = played(stacked(PYRAMID, "1-9", exploration="storm"), "place 1 C2")
        assert (game.table.exploration_size, game.table.board["C2"].number) == (1, 1)

    @pytest.mark.parametrize(
        ("card", "mode"), [("start", PYRAMID), ("blank", tq.Pyramid(easier=True))]
    )
    def test_a_start_or_a_blank_is_just_discarded(self, card, mode):
        game = exploring(card, mode=mode)
        assert (game.table.owed, game.table.discard_sizes) == (2, (1,))
        assert hand(game) == cards("50-53")
        assert game.table.events[-1] == tq.Event("1", "explored", cards(card))

    def test_a_storm_returns_the_island_and_blocks_the_cell_at_no_cost(self):
        game = exploring("storm")
        assert (game.table.board["J2"], game.table.board.storms) == (None, ("J2",))
        assert (hand(game), game.table.owed) == (cards("22 50-53"), 0)
        assert_refused(game, "place 22 J2", "a Storm blocks J2")

    def test_a_stormed_cell_is_empty_for_order_and_cost(self):
        game = stacked(PYRAMID, "22 10 60-69", exploration="storm")
        assert played(game, "place 22 B2; place 10 C2").table.owed == 0

    def test_a_monster_sinks_the_island_at_no_cost_and_the_hand_refills(self):
        game = exploring("monster")
        assert (game.table.board["J2"], game.table.owed) == (None, 0)
        assert (hand(game), game.table.discard_sizes) == (cards("50-53 61"), (2,))

    @pytest.mark.parametrize("card", ["compass", "finish", "wild"])
    def test_a_kept_card_may_pay_the_cost_and_counts_towards_the_hand(self, card):
        game = exploring(card)
        assert f"discard {card}" in legal(game)
        assert hand(played(game, "discard 50 51")) == cards(f"52 53 61 62 {card}")

    def test_legality_is_judged_before_the_draw(self):
        game = played(stacked(PYRAMID, "20 25 50-59", exploration="compass"), "place 20 I2")
        assert_refused(game, "place 25 J2", "costs 5 cards; you can pay 4")

    def test_rocks_cost_one_more_card(self):
        assert exploring("rocks", 23).table.owed == 4
        assert played(stacked(PYRAMID, "1-9", exploration="rocks"), "place 1 A1").table.owed == 1

    def test_in_the_harder_game_a_start_acts_as_rocks(self):
        assert exploring("start", mode=tq.Pyramid(harder=True)).table.owed == 3

    def test_the_fifth_card_for_rocks_comes_off_the_pile_unseen(self):
        game = played(exploring("rocks", 24), "discard 50 51 52 53")
        assert (hand(game), game.table.discard_sizes) == (cards("62-66"), (6,))
        assert game.view().discarded == cards("50-53")

    def test_a_short_hand_pays_for_rocks_from_the_pile(self):
        game = stacked(PYRAMID, "1 20 23 50-59", exploration="compass storm rocks")
        game = played(game, "place 1 A1; place 20 J2; place 20 I2; clear J2; place 23 J2")
        assert (game.table.hand_sizes, game.table.owed) == ((3,), 3)
        assert game.table.events[-1].kind == "wrecked"

    def test_with_no_pile_the_card_for_rocks_is_waived(self):
        table = exploring("rocks", 24, pile="").table
        assert (table.owed, table.discard_sizes) == (4, (1,))

    def test_with_the_deck_empty_a_border_cell_is_ordinary(self):
        table = exploring("").table
        assert (table.owed, table.board["J2"].number) == (2, 22)

    def test_the_others_see_that_a_card_was_kept_but_not_which(self):
        views = {
            played(stacked(PYRAMID, "1-9", "11-19", exploration=card), "place 1 A1").view("2")
            for card in ("compass", "finish", "wild")
        }
        assert [str(view.table.events[-1]) for view in views] == [
            "player 1 explored and kept the card"
        ]

    @pytest.mark.parametrize(("card", "kind"), [("storm", "stormed"), ("monster", "sunk")])
    def test_the_island_that_was_hit_is_public(self, card, kind):
        assert exploring(card).table.events[-1] == tq.Event("1", kind, (22,), "J2")


class TestCompass:
    GAME = played(
        stacked(PYRAMID, "1-9", "21-29", exploration="compass storm monster"), "place 1 A1"
    )

    def test_it_clears_a_storm_as_a_whole_turn_with_no_refill(self):
        game = played(self.GAME, "place 21 K1; clear K1")
        assert (hand(game), game.to_move, game.table.board.storms) == (cards("2-5"), "2", ())
        assert game.table.discard_sizes == (2, 0)

    def test_the_cleared_cell_explores_again(self):
        game = played(self.GAME, "place 21 K1; clear K1; place 22 K1")
        assert game.table.events[-1].kind == "sunk"

    def test_it_needs_a_storm_and_a_storm_needs_it(self):
        assert_refused(self.GAME, "clear K1", "you hold no Compass")
        assert_refused(played(self.GAME, "place 21 K1"), "clear J1", "no Storm on J1")


class TestWild:
    @staticmethod
    def holding_a_wild(then=""):
        return played(stacked(PYRAMID, "10 60-69", exploration=f"wild {then}"), "place 10 B2")

    def test_as_an_island_it_keeps_its_number_and_pays_its_cost(self):
        game = played(self.holding_a_wild(), "wild 12; place 12 C2")
        assert (game.table.board["C2"], game.table.owed) == (tq.Island(12, wild=True), 2)
        assert hand(game) == cards("60-63")

    def test_once_declared_it_must_be_played(self):
        game = self.holding_a_wild().play("wild 12")
        assert all(action.startswith("place 12 ") for action in legal(game))
        assert_refused(game, "place 60 F3", "you declared your Wild to be 12")
        assert_refused(game, "discard wild", "you declared your Wild to be 12")

    def test_it_may_take_a_number_in_the_hand_which_then_stays_there(self):
        game = played(self.holding_a_wild(), "wild 60; place 60 F3")
        assert hand(game) == cards("60-64")
        assert not any(action.startswith("place 60 ") for action in legal(game))

    def test_it_cannot_be_an_island_on_the_board_or_a_card_that_cannot_be_played(self):
        game = self.holding_a_wild()
        assert_refused(game, "wild 10", "10 is on the board already")
        for card in ("compass", "finish", "start", "storm", "wild"):
            assert_refused(game, f"wild {card}", "a Wild could not be played as")

    def test_it_explores_and_comes_back_from_a_storm_as_a_wild(self):
        game = played(self.holding_a_wild("storm"), "wild 5; place 5 A1")
        assert hand(game) == cards("60-63 wild")

    def test_as_a_compass(self):
        game = played(self.holding_a_wild("storm"), "place 60 F6; wild compass; clear F6")
        assert (hand(game), game.table.board.storms) == (cards("60-63"), ())

    def test_as_a_finish(self):
        game = stacked(TWO_CELLS, "1-9", exploration="wild")
        assert played(game, "place 1 A1; place 2 B1; discard 3; wild finish; finish").outcome.won


class TestEnding:
    def test_a_finish_on_the_full_pyramid_wins_with_no_start(self):
        game = played(stacked(TWO_CELLS, "1-9", exploration="finish"), "place 1 A1")
        assert_refused(game, "finish", "needs a full board")
        assert played(game, "place 2 B1; discard 3; finish").outcome.won

    def test_the_team_loses_when_storms_leave_no_action(self):
        game = stacked(TWO_CELLS, "1", exploration="storm storm")
        assert played(game, "place 1 A1; place 1 B1").outcome.won is False


class TestHopelessDecks:
    @pytest.mark.parametrize(
        ("deck", "border", "beatable"),
        [
            ("finish storm compass", 2, False),
            ("compass storm finish", 2, True),
            ("storm storm compass finish", 2, False),
            ("storm monster compass finish", 2, True),
            ("start start finish", 2, False),
            ("start wild", 2, True),
            ("wild storm finish", 2, True),
            ("wild storm start", 2, False),
            ("wild wild storm start", 3, True),
        ],
    )
    def test_what_can_be_beaten(self, deck, border, beatable):
        assert can_be_beaten(cards(deck), border) is beatable

    @pytest.mark.parametrize(
        ("mode", "share"),
        [
            (tq.Pyramid(reshuffle=False), 0),
            (tq.Pyramid(easier=True, reshuffle=False), pytest.approx(0.36, abs=0.05)),
            (tq.Pyramid(easier=True), 0),
        ],
    )
    def test_how_many_are_dealt(self, mode, share):
        decks = (tq.Game.new(mode, seed=seed).deal.exploration for seed in range(500))
        assert sum(not can_be_beaten(deck, 20) for deck in decks) / 500 == share

    def test_a_shape_for_which_no_order_works_is_refused(self):
        with pytest.raises(RulesError, match="no Finish is ever drawn"):
            tq.Pyramid(border=[])
        assert tq.Game.new(tq.Pyramid(border=["A1"]), seed=0).table.exploration_size == 28
