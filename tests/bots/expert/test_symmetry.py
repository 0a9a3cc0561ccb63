import enum
import types

import attrs
import pytest

import hexpipes as hp
from hexpipes.analysis import study
from hexpipes.bots import Expert, review
from tests.samples import MostLines

SHAPE = hp.Shape.hexagon(1)
CARDS = {"red": "A1", "blue": "C2"}
CONFIG = types.ModuleType("config")
CONFIG.GOALS = {"green": "A1"}


def goal(board, cell):
    return [hp.Award("goal", 100, ())] if cell and board[cell] and board[cell].vertical == 9 else []


class Cards(hp.TableRule):
    """Pays each player for a 9 on the cell that a function of their seat and name gives."""

    def __init__(self, cell_for):
        self.cell_for = cell_for

    def awards(self, boards):
        seats = enumerate(boards.items())
        return {name: goal(board, self.cell_for(seat, name)) for seat, (name, board) in seats}


@attrs.frozen
class Dealt(hp.TableRule):
    cards: tuple

    def awards(self, boards):
        return {name: goal(boards[name], cell) for name, cell in self.cards}


class Player(enum.Enum):
    RED = "A1"
    BLUE = "C2"


class Settings:
    cards = CARDS


class WithProperty(Cards):
    def __init__(self):
        super().__init__(lambda seat, name: self.cards.get(name, "B2"))

    @property
    def cards(self):
        return {"red": "A1"}


def with_default(cell_for):
    return Cards(lambda seat, name: cell_for(name) or "B2")


class FirstLeader(hp.TableRule):
    def awards(self, boards):
        leader = max(boards, key=lambda name: len(hp.Pipes().awards(boards[name])))
        return {leader: [hp.Award("leader", 10, ())]}


class BeatsNeighbor(hp.TableRule):
    def awards(self, boards):
        lines = [len(hp.Pipes().awards(board)) for board in boards.values()]
        winners = [name for seat, name in enumerate(boards) if lines[seat] > lines[seat - 1]]
        return {name: [hp.Award("ahead", 10, ())] for name in winners}


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize(
    "rule",
    [
        Cards(lambda seat, name: ("A1", "C2")[seat]),
        Cards(lambda seat, name: CARDS.get(name)),
        Cards(lambda seat, name: CARDS.get(name, "B2")),
        Cards(lambda seat, name: CARDS[name]),
        2 * Cards(lambda seat, name: name == "green" and "A1"),
        Cards(lambda seat, name: name == "2" and "A1"),
        Dealt((("red", "A1"), ("blue", "C2"))),
        FirstLeader(),
        WithProperty(),
        with_default(CARDS.get),
        with_default(lambda name: name in Player.__members__ and Player[name].value),
        with_default(lambda name: Settings.cards.get(name)),
        with_default(lambda name: CONFIG.GOALS.get(name)),
        Cards(lambda seat, name: len(name) == 20 and "A1"),
    ],
)
def test_a_rule_that_tells_the_players_apart_is_refused(rule, players):
    rules = hp.Rules(SHAPE, scoring=hp.Pipes() + rule)
    game = hp.Game.new(rules, ["red", "blue"], seed=1)
    assert not Expert().knows(rules, players)
    for ask in (
        lambda: Expert.learn(rules, players=players),
        lambda: study(rules, players=players),
        lambda: Expert().hints(game.view("red")),
        lambda: review(game, "red"),
    ):
        with pytest.raises(hp.UnsupportedRuleError, match="card as a board rule"):
            ask()


def test_a_review_tries_the_real_names_too():
    rules = hp.Rules(SHAPE, scoring=with_default(lambda name: len(name) == 20 and "A1"))
    expert = Expert.learn(rules, players=2, effort=0.001)
    with pytest.raises(hp.UnsupportedRuleError, match="card as a board rule"):
        review(hp.Game.new(rules, ["a" * 20, "b"]), "b", expert=expert)


@pytest.mark.parametrize("rule", [MostLines(), BeatsNeighbor(), Cards(lambda seat, name: "A1")])
def test_a_rule_that_treats_all_alike_is_learned(rule):
    rules = hp.Rules(SHAPE, scoring=hp.Pipes() + rule)
    expert = Expert.learn(rules, players=3, effort=0.001)
    assert review(hp.Game.new(rules, ["red", "blue", "green"]), "red", expert=expert).start > 0


def test_a_table_rule_is_never_answered_for_another_size_of_table():
    rules = hp.Rules(SHAPE, scoring=hp.Pipes() + MostLines())
    with pytest.raises(hp.RulesError, match="pass players=N"):
        Expert.learn(rules)
    expert = Expert.learn(rules, players=2, effort=0.001)
    assert expert.hints(hp.Game.new(rules, 2).view("1"))
    for ask in expert.hints, expert.choose:
        with pytest.raises(hp.UnsupportedRuleError, match="learned for 2 players"):
            ask(hp.Game.new(rules, 4).view("1"))
