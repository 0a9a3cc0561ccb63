"""Saved games. The files in ``saved`` must open in every later version: never rewrite them."""

import json
from pathlib import Path

import pytest

from hexpipes import HexpipesError, IllegalMoveError, NotationError
from hexpipes import tranquility as tq
from tests.tranquility.helpers import played

SAVED = Path(__file__).parent / "saved"
GAME = played(tq.Game.new(tq.Pyramid(), piles=[range(1, 10)], seed=0), "discard 1 2")
WON = "The team wins: the board is full and a Finish is down."


def edited(**changes):
    return json.dumps(json.loads(GAME.to_json()) | changes)


@pytest.mark.parametrize(
    ("name", "mode", "ending"),
    [
        ("base", tq.Base(tq.Layout.grid(5, 5), removed=4, start_draws=[8, 3]), WON),
        ("arch", tq.Arch(first_seat=1), WON),
        ("pyramid", tq.Pyramid(wilds=3, harder=True), WON),
        ("day-and-night", tq.DayAndNight(), WON),
        ("competitive", tq.Competitive(), "A win for Ada: neither player holds two cards."),
    ],
)
def test_a_game_saved_by_the_first_release_opens(name, mode, ending):
    game = tq.Game.from_json((SAVED / f"{name}.json").read_bytes())
    assert (game.mode, game.players, str(game.outcome)) == (mode, ("Ada", "Bo"), ending)


def test_a_built_in_mode_is_saved_in_the_current_version():
    assert json.loads(GAME.to_json())["version"] == 2
    assert tq.Game.from_json(GAME.to_json()) == tq.Game.from_json(edited(version=1)) == GAME


def test_loading_names_an_illegal_action():
    with pytest.raises(IllegalMoveError, match=r"action 2 .* 'discard 1', is illegal: you hold no"):
        tq.Game.from_json(edited(actions=["discard 1", "discard 1"]))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3}, "upgrade hexpipes"),
        ({"format": "hexpipes.game"}, "format is 'hexpipes.game'"),
        ({"mode": "regatta"}, "no mode 'regatta'"),
        ({"mode": "base"}, "the base game has no setting 'border'"),
        ({"players": ["a", "b"]}, "needs 2 hands"),
        ({"hands": [[1, 2, 3, 4, 5, 10]]}, "too many cards"),
        ({"piles": [[1]]}, "may hold 1 card called 1, not 2"),
        ({"actions": ["sail"]}, "action 1 of the saved game: 'sail' is not an action"),
    ],
)
def test_a_damaged_game_is_refused(changes, message):
    with pytest.raises(NotationError, match=message):
        tq.Game.from_json(edited(**changes))


@pytest.mark.parametrize("junk", [None, 1.5, "x", [None], [[None]], {"x": 1}])
def test_junk_in_any_field_gives_a_hexpipes_error(junk):
    record = json.loads(GAME.to_json())
    settings = record["settings"]
    for part in (record, settings, settings["layout"], settings["layout"]["routes"][0]):
        for name, value in part.items():
            part[name] = junk
            with pytest.raises(HexpipesError):
                tq.Game.from_json(json.dumps(record))
            part[name] = value
