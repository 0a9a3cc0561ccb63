"""What holds at every position of every mode, with any settings and on a user's own layouts."""

import copy
import json
import pickle
from collections import Counter
from contextlib import suppress
from itertools import chain, islice, pairwise
from random import Random

import pytest
from attrs import evolve
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from examples.lighthouse import Lighthouse, Rescue
from hexpipes import IllegalMoveError
from hexpipes import tranquility as tq
from hexpipes.tranquility.render import view_data
from tests.tranquility.helpers import positions

pytestmark = pytest.mark.slow

# Each card costs a few actions at most, and each Storm one more.
MOST_ACTIONS = 500

STAGED = tq.Layout(
    [
        tq.Route(["A1", "A2", "A3"], free=True),
        tq.Route(["C3", "C2", "C1"]),
        tq.Route(["A5", "B5", "C5", "D5"], stage=2),
    ]
)
LAYOUTS = st.sampled_from([tq.Layout.grid(5, 5), tq.Layout.pyramid([4, 3, 2, 1]), STAGED])
REMOVED = {"removed": st.integers(0, 40)}
DRAWS = {"start_draws": st.lists(st.integers(0, 9), max_size=5)}
SETTINGS = {
    tq.Base: REMOVED | DRAWS,
    tq.Arch: REMOVED,
    tq.Pyramid: REMOVED
    | dict.fromkeys(["harder", "easier", "reshuffle"], st.booleans())
    | {"wilds": st.integers(0, 8)},
    tq.DayAndNight: REMOVED | DRAWS,
    tq.Competitive: {},
    Lighthouse: REMOVED | DRAWS,
}


@st.composite
def histories(draw, kind):
    """The positions of one game. Random play alone would seldom get as far as a win."""
    players = draw(st.sampled_from(kind.player_counts))
    options = SETTINGS[kind] | {"layout": LAYOUTS, "first_seat": st.integers(0, players - 1)}
    mode = kind(**draw(st.fixed_dictionaries({}, optional=options)))
    seed, skill = draw(st.integers(0, 10**6)), draw(st.sampled_from([0, 0.5, 0.95]))
    return list(islice(positions(tq.Game.new(mode, players, seed), seed, skill), MOST_ACTIONS))


def on_random_games(examples):
    """Run ``test(history, dice)`` on that many games of each mode."""

    def decorate(test):
        @pytest.mark.parametrize("kind", SETTINGS)
        @settings(max_examples=examples)
        @given(data=st.data(), seed=st.integers(0, 10**6))
        def run(kind, data, seed):
            test(data.draw(histories(kind)), Random(seed))

        return run

    return decorate


@on_random_games(20)
def test_routes_ascend_and_open_in_stages(history, dice):
    for game in history:
        board, routes = game.table.board, game.mode.layout.routes
        for route in routes:
            numbers = [board[cell].number for cell in route.cells if board[cell]]
            assert all(low < high for low, high in pairwise(numbers))
            earlier = [
                cell for other in routes if other.stage < route.stage for cell in other.cells
            ]
            was_reopened = any(isinstance(action, Rescue) for action in game.history)
            assert not numbers or was_reopened or all(board[cell] for cell in earlier)


@on_random_games(20)
def test_a_game_has_a_legal_action_until_it_ends_and_it_does_end(history, dice):
    assert [bool(game.legal_actions()) for game in history] == [True] * (len(history) - 1) + [False]
    assert [game.is_over for game in history].index(True) == len(history) - 1


def conceivable_actions(game, dice):
    cells = [*game.mode.layout.cells, "Z9"]
    every = [*range(1, 81), *tq.Special]
    playable = game.view(game.to_move).playable
    islands = {card for card in playable if isinstance(card, int)} | {dice.randint(1, 80)}
    yield from (tq.Place(island, cell) for island in islands for cell in cells)
    yield from (kind(card) for kind in (tq.Discard, tq.DeclareWild) for card in every)
    yield from (kind(cell) for kind in (tq.Flip, tq.ClearStorm, Rescue) for cell in cells)
    yield from (tq.PlayStart(), tq.StopDiscarding(), tq.PlayFinish(), tq.SwapHand(), tq.Pass())


@on_random_games(12)
def test_an_action_is_accepted_exactly_when_listed_and_changes_no_earlier_game(history, dice):
    for game in [*dice.choices(history, k=10), *history[-2:]]:
        before = copy.deepcopy(game._state)
        accepted = []
        for action in conceivable_actions(game, dice):
            with suppress(IllegalMoveError):
                game.play(action)
                accepted.append(action)
        assert Counter(accepted) == Counter(game.legal_actions())
        assert game._state == before


@on_random_games(12)
def test_json_and_pickle_round_trip_in_mid_turn(history, dice):
    own_mode = history[0].mode if isinstance(history[0].mode, Lighthouse) else None
    mid_turn = [game for game in history if game.table.owed or game.table.declared]
    for game in [*dice.sample(mid_turn, min(3, len(mid_turn))), history[-1]]:
        for twin in (tq.Game.from_json(game.to_json(), own_mode), pickle.loads(pickle.dumps(game))):
            assert (twin, hash(twin), twin._state) == (game, hash(game), game._state)
            assert twin.legal_actions() == game.legal_actions()
        view = game.view(dice.choice(game.players))
        known = game.to_dict(view.player)
        assert repr(json.loads(json.dumps(known))) == repr(known)
        assert [*map(game.play, known["legal_actions"][:3])] == [
            *map(game.play, view.legal_actions()[:3])
        ]
        assert {pickle.loads(pickle.dumps(view))} == {view}


def assert_indistinguishable(view, other):
    assert view == other
    for show in (hash, repr, view_data, str, tq.View.to_svg, tq.View.legal_actions):
        assert show(view) == show(other)
    if view.legal_actions():
        assert tq.Navigator().choose(view) == tq.Navigator().choose(other)


@on_random_games(15)
def test_a_deal_that_differs_in_unseen_islands_looks_the_same(history, dice):
    game = dice.choice(history[:-1] or history)
    player = dice.choice([game.to_move, *game.players])
    view = game.view(player)
    shown = (event.cards for event in view.table.events)
    unseen = sorted(
        set(range(1, 81)).difference(view.hand, view.discarded, view.table.market, *shown)
    )
    renumbered = dict(zip(unseen, dice.sample(unseen, len(unseen)), strict=True))

    def renumber(stacks):
        return tuple(tuple(renumbered.get(card, card) for card in stack) for stack in stacks)

    deal = evolve(game.deal, hands=renumber(game.deal.hands), piles=renumber(game.deal.piles))
    other = tq.Game.dealt(game.mode, game.players, deal)
    for action in game.history:
        if isinstance(action, tq.Discard):
            action = tq.Discard(renumbered.get(action.card, action.card))
        # Passing, like losing, tells everyone that the last card in a hand fits nowhere.
        assume(action != tq.Pass() or action in other.legal_actions())
        other = other.play(action)
    assume(other.is_over == game.is_over)
    assert_indistinguishable(view, other.view(player))


@on_random_games(15)
def test_hidden_cards_of_any_kind_can_change_places_unnoticed(history, dice):
    for game in dice.choices(history, k=3):
        state = game._state.copy()
        seat = dice.choice([state.seat, dice.randrange(len(game.players))])
        others = [other for other in range(len(game.players)) if other != seat]
        places = [(state.piles, pile) for pile in range(len(state.piles))]
        for stacks in (state.hands, state.discards, state.discarded_from_hand):
            places += [(stacks, other) for other in others]
        hidden = [*state.exploration, *chain(*(stacks[index] for stacks, index in places))]
        dice.shuffle(hidden)
        for stacks, index in places:
            stacks[index] = tuple(hidden.pop() for _ in stacks[index])
        state.exploration = tuple(hidden)
        assert_indistinguishable(game.view(game.players[seat]), state.view(seat))
