"""Short ways to stack and play a game."""

import re
from collections.abc import Iterator
from random import Random

import pytest

from examples.lighthouse import Lighthouse
from hexpipes import IllegalMoveError
from hexpipes import tranquility as tq

MODES = [tq.Base(), tq.Arch(), tq.Pyramid(), tq.DayAndNight(), tq.Competitive(), Lighthouse()]
each_mode = pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.name)


def cards(text):
    """``"3 10-12 finish"`` as ``(3, 10, 11, 12, Special.FINISH)``."""
    found = []
    for word in text.split():
        first, _, last = word.partition("-")
        found += (
            range(int(first), int(last or first) + 1) if first.isdigit() else [tq.Special(word)]
        )
    return tuple(found)


def stacked(mode, *piles, exploration=""):
    """A game with those piles, and a player for each unless they share one."""
    players = 2 if isinstance(mode, tq.Competitive) else len(piles)
    return tq.Game.new(mode, players, piles=map(cards, piles), exploration=cards(exploration))


def played(game, actions):
    """The game after actions such as ``"place 3 A1; discard 5 6"``."""
    for action in actions.split(";"):
        verb, *words = action.split()
        for text in [f"discard {word}" for word in words] if verb == "discard" else [action]:
            game = game.play(text)
    return game


def hand(game, player="1"):
    return game.view(player).hand


def legal(game):
    return {str(action) for action in game.legal_actions()}


def assert_refused(game, action, reason):
    assert action not in legal(game)
    with pytest.raises(IllegalMoveError, match=re.escape(reason)):
        game.play(action)


def positions(game, seed=0, skill=1.0) -> Iterator[tq.Game]:
    """Every position to the end, with that share of the actions chosen by the Navigator."""
    dice = Random(seed)
    yield game
    while not game.is_over:
        if dice.random() < skill:
            game = game.play(tq.Navigator().choose(game.view(game.to_move)))
        else:
            game = game.play(dice.choice(game.legal_actions()))
        yield game


def finished(game):
    *_, last = positions(game)
    return last
