"""The Planner gains from every choice that it is given."""

from functools import cache
from statistics import mean

import pytest

from benchmarks.turns import SETUPS, measure
from hexpipes import turns


@cache
def mean_total(name):
    return mean(measure(30, **SETUPS[name])[0])


@pytest.mark.parametrize(
    ("less", "more"),
    [
        ("Hand(1)", "Hand(2)"),
        ("Hand(2)", "Hand(3)"),
        ("Hand(1)", "2 discards"),
        ("Hand(1)", "2 covers"),
        ("1, 5 and 9 on every axis", "The same, 2 rotations"),
    ],
)
def test_more_choice_gives_more_points(less, more):
    assert mean_total(more) > mean_total(less) + 5


def test_a_limited_action_is_kept_for_later():
    for seed in range(10):
        game = turns.Game.new(seed=seed, allow={turns.Discard: 1, turns.Cover: 1})
        for _ in range(4):
            game = game.play(turns.Planner().choose(game.view()))
        assert game.uses() == {turns.Discard: 1, turns.Cover: 1}
