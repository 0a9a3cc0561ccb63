"""Random play under random rules, supplies and allowances."""

import json
import pickle
from collections import Counter
from itertools import product
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from examples.market import Swap
from hexpipes import testing, turns

KINDS = turns.Discard, turns.Rotate, turns.Cover, Swap


@st.composite
def plays(draw):
    """Each position of one game, and the allowances that it has."""
    rules, players = draw(testing.rules(max_cells=7, table=True)), draw(st.integers(1, 3))
    players = max(players, 2 * bool(rules.table_rules))
    supply = draw(st.builds(draw(st.sampled_from([turns.Hand, turns.Market])), st.integers(1, 4)))
    copies = players if isinstance(supply, turns.Market) else 1
    rules = attrs.evolve(rules, tiles=[*rules.tiles] * copies, deal=hp.Deal())
    allow = draw(st.dictionaries(st.sampled_from(KINDS), st.integers(0, 9)))
    bonuses = [turns.FirstLine()] if rules.line_rules else []
    seed = draw(st.integers(0, 999))
    game = turns.Game.new(rules, players, seed, supply=supply, allow=allow, bonuses=bonuses)
    games, source = [game], Random(seed)
    for _ in range(players * (rules.turns + sum(allow.values()))):
        if not game.is_over:
            games.append(game := game.play(source.choice(game.legal_actions())))
    return games, allow


def unturned(tiles):
    return Counter(min(str(tile.rotated(steps)) for steps in range(3)) for tile in tiles)


@given(plays())
def test_the_game_ends_and_tiles_are_conserved(play):
    games, allow = play
    last, rules = games[-1], games[0].rules
    assert last.is_over
    assert last.legal_actions() == ()
    assert all(board.is_full for board in last.boards.values())
    taken = Counter((move.player, type(move.action)) for move in last.moves)
    for player, kind in product(last.players, allow):
        assert last.uses(player)[kind] == allow[kind] - taken[player, kind] >= 0
    gone = {player: [] for player in last.players}
    for before, game, move in zip(games, games[1:], last.moves, strict=False):
        if isinstance(move.action, turns.Discard):
            gone[move.player].append(move.action.tile)
        if isinstance(move.action, turns.Cover):
            gone[move.player].append(before.boards[move.player][move.action.cell])
        view = game.view(move.player)
        tiles = [*view.tiles, *view.unseen]
        for name in view.player, *view.sharers:
            tiles += [game.boards[name][cell] for cell in rules.first_board.empty_cells] + gone[
                name
            ]
        assert unturned(filter(None, tiles)) == unturned(rules.tiles)


@settings(max_examples=40)
@given(plays(), st.data())
def test_exactly_the_listed_actions_are_accepted(play, data):
    game = data.draw(st.sampled_from(play[0]))
    tiles = {*game.view(game.to_move).tiles, *game.rules.tiles[:2]}
    cells = [*map(game.rules.shape.name, game.rules.shape), "Z9"]
    tried = [f"{v} {t} {c}" for v, t, c in product(["place", "cover"], tiles, cells)]
    tried += [f"rotate {tile} {steps}" for tile in tiles for steps in range(4)]
    tried += [f"discard {tile}" for tile in tiles]
    tried += [f"swap {a} {b}" for a, b in product(cells, cells)]

    def is_accepted(text):
        try:
            return game.play(text) is not None
        except hp.IllegalMoveError:
            return False

    assert sorted(filter(is_accepted, tried)) == sorted(map(str, game.legal_actions()))


@settings(max_examples=40)
@given(plays(), st.data())
def test_undo_saves_and_pickles_round_trip(play, data):
    games, allow = play
    number = data.draw(st.integers(1, len(games) - 1))
    game = games[number]
    assert game.undo() == games[number - 1]
    assert turns.Game.from_json(game.to_json(), allow=allow) == game
    assert hash(pickle.loads(pickle.dumps(game))) == hash(game)


@settings(max_examples=60)
@given(plays(), st.data())
def test_nothing_that_a_player_is_shown_depends_on_hidden_tiles(play, data):
    games, allow = play
    game = data.draw(st.sampled_from(games[: len(games) // 2 + 1]))
    record, first = json.loads(game.to_json()), game.view("1")
    others = [name for name in game.players[1:] if name not in first.sharers]
    for name, deck in zip(["1", *others], record["decks"], strict=True):
        has_moved = any(move.player == name for move in game.moves)
        hidden = len(game.view(name).unseen) if name == "1" or has_moved else len(deck)
        deck[len(deck) - hidden :] = reversed(deck[len(deck) - hidden :])
    twin = turns.Game.from_json(json.dumps(record), allow=allow)
    assert twin.view("1") == first
    assert (twin.to_dict("1"), twin.to_svg()) == (game.to_dict("1"), game.to_svg())
    assert json.loads(json.dumps(game.to_dict("1"))) == game.to_dict("1")


@settings(max_examples=40)
@given(plays())
def test_the_planner_plays_any_position(play):
    *games, last = play[0]
    for game in games[::3]:
        assert turns.Planner().choose(game.view(game.to_move)) in game.legal_actions()
    with pytest.raises(hp.IllegalMoveError, match="not to move"):
        turns.Planner().choose(last.view("1"))
