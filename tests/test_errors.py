import pickle

import pytest

import hexpipes as hp
from hexpipes import Reason
from hexpipes import tranquility as tq
from hexpipes.bots import Heuristic
from tests.samples import play_out
from tests.tranquility.helpers import finished, played, stacked

TILES = hp.Game.new(hp.Rules(placement=hp.Contiguous()), 2, seed=1)
TILES = TILES.place("A1", "1").place("A1", "2").place("A2", "2")
CARDS = played(stacked(tq.DayAndNight(), "10 11 12 40 79", "5 6 41-45"), "place 10 B1")
CALLED = hp.Game.new(called=True)

MISTAKES = {
    Reason.TAKEN_CELL: [lambda: TILES.place("A1", "1"), lambda: CARDS.play("place 5 B1")],
    Reason.UNKNOWN_CELL: [
        lambda: TILES.place("Z9", "1"),
        lambda: TILES.place("middle", "1"),
        lambda: CARDS.play("place 5 Z9"),
        lambda: CARDS.play("place 5 middle"),
        lambda: CARDS.play("flip Z9"),
    ],
    Reason.FORBIDDEN_CELL: [lambda: TILES.place("E3", "1"), lambda: CARDS.play("place 5 C3")],
    Reason.EMPTY_CELL: [lambda: CARDS.play("flip C3")],
    Reason.OUT_OF_TURN: [
        lambda: TILES.place("B1", "2"),
        lambda: CALLED.place("B1"),
        lambda: CALLED.call("123").call("974"),
        lambda: Heuristic().choose(TILES.view("2")),
        lambda: tq.Navigator().choose(CARDS.view("1")),
    ],
    Reason.UNKNOWN_PLAYER: [
        lambda: TILES.view("3"),
        lambda: CARDS.view("3"),
        TILES.view,
        CARDS.view,
    ],
    Reason.GAME_OVER: [
        lambda: play_out(TILES).place("A1", "1"),
        lambda: Heuristic().choose(play_out(TILES).view("1")),
        lambda: finished(CARDS).play("start"),
    ],
    Reason.UNAVAILABLE: [
        lambda: CALLED.call("974").place("A1").call("974"),
        lambda: CARDS.play("place 7 A1"),
        lambda: CARDS.play("discard 7"),
    ],
    Reason.CANNOT_PAY: [lambda: CARDS.play("place 41 C1")],
    Reason.CANNOT_UNDO: [CALLED.undo, CALLED.uncall, lambda: TILES.undo("1")],
    Reason.NOT_ALLOWED: [lambda: TILES.call("974"), lambda: CARDS.play("pass")],
}


@pytest.mark.parametrize("reason", Reason)
def test_a_mistake_has_the_same_reason_in_both_games(reason):
    for mistake in MISTAKES[reason]:
        with pytest.raises(hp.IllegalMoveError) as caught:
            mistake()
        assert caught.value.reason is reason


@pytest.mark.parametrize("text", ["A1=553", '{"A1": 553', "578 528 564 978", "hello"])
def test_a_traceback_names_the_error_to_catch(text, tmp_path):
    (tmp_path / "game.txt").write_text(text, encoding="utf-8")
    for read in (
        lambda: hp.Board.parse(text),
        lambda: hp.Scorebook.parse(text),
        lambda: hp.Scorebook.read(tmp_path / "game.txt"),
        lambda: hp.Scorebook.from_records([{"player": "Ann", "board": text}]),
        lambda: hp.Scorebook().add("Jan 5", {"Ann": text}),
    ):
        with pytest.raises(hp.NotationError) as raised:
            read()
        assert raised.type is hp.NotationError


def test_an_error_keeps_its_problem_and_its_remedy_apart():
    with pytest.raises(hp.MissingSymbolError) as caught:
        hp.Scorebook(hp.Rules(scoring=hp.Rays())).add("x", {"Ann; Bob": "A1=578"})
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (
            error.problem == "Ann; Bob: these rules need suns and moons, but tile 578 has neither"
        )
        assert error.remedy.startswith("type each tile with its symbol")
        assert str(error) == f"{error.problem}; {error.remedy}"
    assert (hp.RulesError("why").problem, hp.RulesError("why").remedy) == ("why", "")
