"""A mode that a user writes. ``test_random_play.py`` plays the tutorial's beside the five."""

from pathlib import Path

import attrs
import pytest

from examples.lighthouse import Lighthouse, Rescue
from hexpipes import NotationError, RulesError
from hexpipes import tranquility as tq
from hexpipes.envs import TranquilityEnv
from tests.tranquility.helpers import assert_refused, finished, hand, played, stacked

GAME = played(stacked(Lighthouse(), "1-9"), "place 1 A1; place 5 F1; rescue A1; discard 2")
SAVED = (Path(__file__).parent / "saved" / "lighthouse-2.json").read_text()


def mode_with(*kinds, **members):
    return type("House", (tq.Base,), {"actions": (*tq.Base.actions, *kinds), **members})()


def test_the_house_rule():
    assert (hand(GAME), [*GAME.table.board.placed]) == ((1, 3, 4, 6, 7), ["F1"])
    assert str(GAME.table.events[2]) == "player 1 rescued 1 from A1"
    assert_refused(GAME, "rescue F1", "your one rescue")
    assert_refused(GAME, "rescue Z9", "no cell Z9")
    assert "Rescues left: 0." in GAME.to_svg()


def test_a_saved_game_knows_its_mode_by_what_it_does():
    class Renamed(Lighthouse):
        name = "beacon"

    @attrs.frozen
    class Stingy(Rescue):
        def own_objection(self, view):
            return "too late" if view.table.started else super().own_objection(view)

    assert tq.Game.from_json(SAVED, Lighthouse()) == GAME
    assert tq.Game.from_json(SAVED, Renamed()).history == GAME.history
    for mode, message in [
        (None, "mode of your own"),
        (tq.Base(), "plays differently"),
        (mode_with(Stingy, events=Lighthouse.events), "plays differently"),
        (Lighthouse(removed=1), "the one that the game was played in"),
    ]:
        with pytest.raises(RulesError, match=message):
            tq.Game.from_json(SAVED, mode)
    with pytest.raises(RulesError, match="another position"):
        tq.Game.from_json(SAVED.replace("discard 2", "discard 3"), Lighthouse())


def test_the_environment_observes_the_modes_own_events():
    env = TranquilityEnv(Lighthouse(), 1)
    assert env.actions[-1] == Rescue("F6")
    size = len(TranquilityEnv(tq.Base(), 1).observe("player_0")["observation"])
    assert len(env.observe("player_0")["observation"]) == size + 1


def test_an_action_may_choose_among_words():
    @attrs.frozen
    class Call(tq.Action):
        verb = "call"
        word: str = attrs.field(validator=attrs.validators.in_(["high", "low"]))

        def own_objection(self, view):
            return None

        def apply(self, state):
            state.announce(self.word)

    game = tq.Game.new(mode_with(Call))
    assert game.legal_actions()[-2:] == (Call("high"), Call("low"))
    with pytest.raises(NotationError, match="must be in"):
        game.play("call middle")
    with pytest.raises(RulesError, match="needs a sentence for 'low'"):
        game.play("call LOW")


def test_slips_in_an_action_are_named_at_once():
    class Undecorated(Rescue):
        pass

    vague = attrs.frozen(type("Vague", (Rescue,), {"__annotations__": {"steps": int}}))
    for kinds, message in [
        ([Undecorated], "attrs.frozen"),
        ([vague], "Vague.steps"),
        ([Rescue, Rescue], "verb of its own"),
        (["rescue"], "subclasses of Action"),
    ]:
        with pytest.raises(RulesError, match=message):
            tq.Game.new(mode_with(*kinds))


def test_the_navigator_keeps_to_what_a_mode_forbids():
    def objection(self, action, view):
        is_even = isinstance(action, tq.Discard) and action.card in range(0, 81, 2)
        return "even Islands stay" if is_even else tq.Base.objection(self, action, view)

    game = finished(tq.Game.new(mode_with(objection=objection), 2, seed=1))
    assert any(isinstance(action, tq.Discard) for action in game.history)


def test_a_modes_cost_decides_what_is_legal_and_what_is_owed():
    def cost(self, board, island, cell):
        return tq.Base.cost(self, board, island, cell) + 1

    game = played(stacked(mode_with(cost=cost), "10 1 12 14 20-29"), "place 10 A1; discard 1")
    assert game.play("place 12 B1").table.owed == 3
    assert_refused(game, "place 14 B1", "placing 14 on B1 costs 5 cards")


def test_rivals_with_points_of_their_own_count_up_when_one_is_stuck():
    class Thrift(tq.Mode):
        name = title = "thrift"
        is_competitive = True

        def tallies(self, table):
            pairs = zip(table.players, table.discard_sizes, strict=True)
            return tuple(tq.Tally(name, (), 0, extra=100 - lost) for name, lost in pairs)

    game = finished(tq.Game.new(Thrift(), 2, seed=1))
    assert [*game.outcome.scores.values()] == [100 - lost for lost in game.table.discard_sizes]
    assert (game.outcome.won, game.outcome.reason[-15:]) == (None, "no legal action")


@pytest.mark.parametrize(
    ("mode", "message"),
    [
        (tq.Cooperative(), "needs a name and a title"),
        (mode_with(toll=attrs.field(default=1)), "attrs.frozen"),
        (mode_with(events={"placed": "{card}"}), "may use only"),
        (mode_with(is_competitive=True), "Tally for each player"),
    ],
)
def test_slips_in_a_mode_are_named_at_once(mode, message):
    with pytest.raises(RulesError, match=message):
        tq.Game.new(mode)
