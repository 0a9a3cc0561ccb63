import json

import pytest
from hypothesis import given, settings

import hexpipes as hp
from hexpipes import data, testing
from hexpipes.bots import review
from hexpipes.cli import main
from tests.samples import PLAYED, play_out


def plain(value, kind):
    assert json.loads(json.dumps(value)) == value
    assert value.keys() == kind.__required_keys__
    return value


@settings(max_examples=40)
@given(testing.rules(table=True).flatmap(testing.games))
def test_any_game_is_plain_data(game):
    known = plain(game.to_dict("1"), data.GameData)
    assert [*map(game.rules.shape.cell, known["legal_cells"])] == [*game.legal_cells("1")]
    assert known["standings"] == plain(game.scores().to_dict(), data.StandingsData)
    public = plain(game.public_dict(), data.PublicGameData)
    assert all(public.items() <= game.to_dict(name).items() for name in game.players)


def test_a_player_learns_nothing_of_the_coming_draws():
    first, *rest = hp.STANDARD_TILES
    games = [hp.Game.new(players=2, draws=[first, *later]) for later in (rest, rest[::-1])]
    one, other = (game.place("C3", "1") for game in games)
    assert [one.to_dict(name) for name in "12"] == [other.to_dict(name) for name in "12"]
    assert one.public_dict() == other.public_dict()
    known = one.to_dict("1")
    assert (known["tile"], known["waiting"], known["legal_cells"]) == ("123", ["2"], [])
    assert (known["boards"]["1"]["C3"], len(known["remaining"])) == ("123", 26)
    with pytest.raises(hp.IllegalMoveError, match="say which player"):
        one.to_dict()


def test_a_match_gives_its_totals_and_its_rounds():
    match = play_out(hp.Match.new(rounds=2, seed=1))
    known = plain(match.to_dict(), data.MatchData)
    totals = [each["scores"]["1"]["total"] for each in known["round_standings"]]
    assert sum(totals) == known["standings"]["scores"]["1"]["total"] == match.scores()["1"].total
    assert (known["round"], known["rounds"], known["is_over"]) == (2, 2, True)
    assert plain(match.public_dict(), data.PublicMatchData).items() <= known.items()


def test_a_game_gives_each_players_lines():
    game = hp.Game.new(players=2, draws=hp.STANDARD_TILES[::-1]).place("A1", "1")
    progress = game.to_dict("2")["progress"]
    assert {item["state"] for item in progress["2"]} == {"empty"}
    assert plain(progress["1"][0], data.LineProgressData) == {
        "rule": "Pipes(wild=0)",
        "axis": "vertical",
        "cells": ["A1", "A2", "A3"],
        "state": "open",
        "key": 9,
        "missing": ["A2", "A3"],
        "points": 27,
    }


def test_a_score_is_what_the_command_prints(capsys):
    main(["score", "--json", PLAYED])
    assert json.loads(capsys.readouterr().out) == hp.score(hp.Board.parse(PLAYED)).to_dict()


def test_a_review_and_its_hints():
    result = review(hp.Game.new(draws=hp.STANDARD_TILES[::-1]).place("C3"))
    known = plain(result.to_dict(), data.ReviewData)
    move = plain(known["moves"][0], data.ReviewedMoveData)
    totals = plain(move["hints"], data.HintsData)["totals"]
    assert totals[move["best"]] - totals["C3"] == move["loss"] == result.loss > 0
    assert known["mistakes"] == [1]
