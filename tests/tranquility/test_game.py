"""Starting a game, viewing it, and giving it actions."""

import copy
import pickle
from random import Random

import pytest
from attrs.exceptions import FrozenInstanceError

from hexpipes import IllegalMoveError, NotationError, RulesError
from hexpipes import tranquility as tq
from tests.tranquility.helpers import cards, each_mode, played, stacked

GAME = played(stacked(tq.Base(), "11-19", "61-69"), "discard 11 12")


@each_mode
def test_a_seed_fixes_the_game(mode):
    games = [tq.Game.new(mode, 2, seed) for seed in (1, 1, 2, None, None)]
    assert games[0] == games[1]
    assert len(set(games)) == 4


def test_by_default_it_is_the_base_game_for_as_few_as_can_play():
    assert (tq.Game.new().mode, tq.Game.new().players) == (tq.Base(), ("1",))
    assert tq.Game.new(tq.Competitive()).players == ("1", "2")


def test_what_is_not_stacked_is_shuffled():
    game = tq.Game.new(tq.Pyramid(), exploration=["storm"], seed=0)
    assert (game.table.pile_sizes, game.table.exploration_size) == ((75,), 1)
    game = tq.Game.new(tq.Pyramid(), piles=[range(1, 8)], seed=0)
    assert (game.table.pile_sizes, game.table.exploration_size) == ((2,), 28)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"mode": tq.Base}, r"needs its brackets: Base\(\)"),
        ({"mode": "base"}, "must be a Mode"),
        ({"players": 6}, "for 1 to 5 players, not 6"),
        ({"players": ["a", "a"]}, "different name"),
        ({"mode": tq.Base(first_seat=2), "players": 2}, "the last seat is 1"),
        ({"seed": 1.5}, "whole number"),
        ({"piles": [[1], [2]]}, "needs 1 pile, not 2"),
        ({"piles": [1, 2]}, "must come as a list"),
        ({"piles": [range(10**12)]}, "too many cards"),
        ({"piles": [[81]]}, "at most 80"),
        ({"piles": [["joker"]]}, "'joker' is not a card"),
        ({"piles": [[7, 7]]}, "may hold 1 card called 7, not 2"),
        ({"piles": [["compass"]]}, "may hold 0 cards called Compass"),
        ({"mode": tq.Arch(), "piles": [["start"]]}, "may hold 0 cards called Start"),
        ({"exploration": ["storm"]}, "exploration deck of the base game may hold 0"),
    ],
)
def test_a_bad_start_is_refused(arguments, message):
    with pytest.raises(RulesError, match=message):
        tq.Game.new(**arguments)


def test_a_view_has_the_sizes_of_everything_and_only_its_own_cards():
    mine, theirs = GAME.view("1"), GAME.view("2")
    assert (mine.hand, mine.discarded) == (cards("13-17"), (11, 12))
    assert (theirs.hand, theirs.discarded) == (cards("61-65"), ())
    assert mine.table == theirs.table == GAME.table
    table = GAME.table
    assert (table.hand_sizes, table.pile_sizes, table.discard_sizes) == ((5, 5), (2, 4), (2, 0))


def test_an_action_may_name_its_player():
    assert GAME.play("discard 61", "2") == GAME.play("discard 61")
    for action in "discard 61", "discard 13":
        with pytest.raises(IllegalMoveError, match="player 2 is to move") as refusal:
            GAME.play(action, player="1")
        assert refusal.value.reason == "out_of_turn"


def test_only_the_player_to_move_has_actions():
    assert GAME.view("1").legal_actions() == ()
    assert GAME.view("2").legal_actions() == GAME.legal_actions()


@pytest.mark.parametrize("player", [None, "3", 1, ["1"]])
def test_a_view_needs_a_players_name(player):
    with pytest.raises(IllegalMoveError, match="'1' and '2'"):
        GAME.view(player)


def test_a_printed_game_and_its_refusals_show_no_hidden_card():
    other = played(stacked(tq.Base(), "31-39", "71-79"), "discard 34 35")
    for show in (repr, str, tq.Game.to_svg):
        assert show(GAME) == show(other)
    for game in (GAME, other):
        with pytest.raises(IllegalMoveError, match=r"^you hold no 13$"):
            game.play("place 13 A1")


def test_values_are_frozen():
    with pytest.raises(FrozenInstanceError):
        GAME.history = ()
    with pytest.raises(TypeError):
        GAME.table.board.placed["A1"] = tq.Island(1)


def test_text_is_read_in_either_case():
    assert GAME.play("  Place 61  c2 ") == GAME.play(tq.Place(61, "c2"))
    assert GAME.play("place 61 C2").table.board["c2"] == tq.Island(61)
    with pytest.raises(RulesError, match="no cell G1"):
        GAME.table.board["G1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the actions are place, discard"),
        ("sail", "the actions are place, discard"),
        ("place 61", "write 'place ISLAND CELL'"),
        ("place C2 61", "must be a whole number"),
        ("place 99 C2", "at most 80"),
        ("discard " + "9" * 5000, "is not a card"),
    ],
)
def test_text_that_is_no_action_is_refused(text, message):
    with pytest.raises(NotationError, match=message):
        GAME.play(text)


def test_a_value_that_is_no_action_is_refused():
    with pytest.raises(IllegalMoveError, match="is not an action"):
        GAME.play((61, "C2"))


@pytest.mark.parametrize("players", [1, 2])
def test_a_spectator_learns_nothing_of_the_hands_or_the_piles(players):
    one, other = (tq.Game.new(players=players, seed=seed) for seed in (1, 2))
    assert one.view("1").hand != other.view("1").hand
    assert one.public_dict() == other.public_dict()
    assert one.public_dict().items() < one.to_dict("1").items()


@each_mode
def test_a_box_survives_pickling_and_copying(mode):
    source, box = Random(0), mode.box
    decks = [tuple(source.sample(box.exploration, len(box.exploration))) for _ in range(50)]
    for twin in pickle.loads(pickle.dumps(box)), copy.deepcopy(box):
        assert twin == box
        assert [*map(twin.accepts, decks)] == [*map(box.accepts, decks)]
