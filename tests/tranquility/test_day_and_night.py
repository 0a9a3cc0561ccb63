"""The rules and rulings of Day and Night."""

from collections import Counter

import pytest

from hexpipes import tranquility as tq
from tests.tranquility.helpers import assert_refused, cards, hand, played, stacked

MODE = tq.DayAndNight()
DAY, NIGHT = tq.Facing.DAY, tq.Facing.NIGHT


def test_six_compasses_join_the_base_games_cards():
    deal = tq.Game.new(MODE, 2, seed=0).deal
    counts = Counter(sum(deal.hands + deal.piles, ()))
    assert (counts["compass"], counts["finish"], counts["start"], counts.total()) == (6, 5, 2, 93)


def test_an_opening_compass_is_replaced_without_a_flip():
    game = stacked(MODE, "1 compass 2 3 4 compass 5 compass 6", "compass 11-19")
    assert (hand(game), game.table.facings) == (cards("1-5"), (DAY, DAY))
    assert (game.table.discard_sizes, game.table.pile_sizes) == ((2, 1), (2, 4))


def test_the_starts_go_in_after_the_opening_compasses_are_replaced():
    for seed in range(100):
        game = tq.Game.new(MODE, 5, seed)
        held = sum((hand(game, player) for player in game.players), ())
        assert len(held) == 25
        assert {"start", "compass"}.isdisjoint(held)


def test_a_drawn_compass_turns_every_hand_and_is_replaced():
    game = played(stacked(MODE, "1-5 compass 6", "11-19"), "place 1 A1; place 11 A2")
    assert (game.table.board["A1"].facing, game.table.board["A2"].facing) == (DAY, NIGHT)
    assert (hand(game), game.table.discard_sizes) == (cards("2-6"), (1, 0))


@pytest.mark.parametrize(("count", "facing"), [(2, DAY), (3, NIGHT)])
def test_each_compass_of_a_chain_flips_once(count, facing):
    game = played(stacked(MODE, f"1-5 {'compass ' * count} 6"), "place 1 A1")
    assert (game.table.facings, hand(game)) == ((facing,), cards("2-6"))


def test_a_compass_at_the_bottom_of_the_pile_still_flips():
    game = played(stacked(MODE, "1-5 compass"), "place 1 A1")
    assert (game.table.facings, hand(game)) == ((NIGHT,), cards("2-5"))


def test_a_compass_flips_in_the_starts_extra_draws():
    game = stacked(MODE, "start 1-6 compass 7-20").play("start")
    assert (game.table.facings, hand(game)) == ((NIGHT,), cards("1-12"))


def test_a_flip_costs_one_card_and_is_followed_by_a_refill():
    game = played(stacked(MODE, "1-9"), "place 1 A1; flip A1")
    assert (game.table.board["A1"], game.table.owed) == (tq.Island(1, NIGHT), 1)
    game = played(game, "discard 2")
    assert hand(game) == cards("3-7")
    assert game.play("flip A1").table.board["A1"].facing is DAY
    assert_refused(game, "flip B1", "no Island on B1")


def test_a_last_card_can_flip_but_an_empty_hand_loses():
    game = played(stacked(MODE, "1 finish"), "place 1 A1")
    assert not game.is_over
    assert played(game, "flip A1; discard finish").outcome.won is False


@pytest.mark.parametrize(("rows", "nights"), [(6, 3), (5, 2)])
def test_the_lower_half_of_the_rows_must_be_night(rows, nights):
    wanted = tq.DayAndNight(tq.Layout.grid(6, rows)).wanted_facings
    assert list(wanted.values()) == [NIGHT] * 6 * nights + [DAY] * 6 * (rows - nights)


def test_a_finish_needs_every_island_the_right_way_up_whichever_way_it_faces_itself():
    game = stacked(tq.DayAndNight(tq.Layout.grid(1, 2)), "start finish 1-15 compass 16-20")
    game = played(game, "start; discard 1 2 3 4 5 6 7 8; place 9 A1; place 10 A2; discard 11")
    assert_refused(game, "finish", "flip A1")
    game = played(game, "flip A1; discard 12")
    assert game.table.facings == (NIGHT,)
    assert game.play("finish").outcome.won
