import statistics

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes.bots import Heuristic, RandomBot
from tests.samples import WITH_RAYS, EvenLines, NinesBonus


def total(bot, game):
    while not game.is_over:
        game = game.place(bot.choose(game.view()))
    return game.scores()["1"].total


def mean(bot, rules, games):
    return statistics.fmean(total(bot, hp.Game.new(rules, seed=seed)) for seed in range(games))


@given(st.data(), testing.rules(table=True), st.sampled_from([RandomBot(0), Heuristic()]))
def test_bots_choose_legal_cells_under_any_rules(data, rules, bot):
    rules = attrs.evolve(rules, scoring=rules.scoring + EvenLines() + NinesBonus())
    game = data.draw(testing.games(rules, over=False))
    view = game.view(game.waiting[0])
    assert bot.choose(view) in view.legal_cells


def test_the_heuristic_is_strong():
    assert mean(Heuristic(), hp.STANDARD, 300) > 154


@pytest.mark.parametrize(
    "rules",
    [
        hp.Rules(scoring=EvenLines()),
        hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Rays()),
        hp.Rules(scoring=NinesBonus().on(["C3"])),
    ],
)
def test_the_heuristic_plays_for_the_rules_at_hand(rules):
    assert mean(Heuristic(), rules, 30) > 1.5 * mean(RandomBot(1), rules, 30)


def test_the_heuristic_plays_tiles_whose_symbols_come_with_the_draw():
    game = hp.Game.new(hp.Rules(scoring=hp.Pipes() + hp.Rays()), draws=WITH_RAYS)
    assert total(Heuristic(), game) > 100


def test_a_seed_fixes_a_random_bots_choices():
    view, heuristic = hp.Game.new().view(), Heuristic()
    bots = [RandomBot().seeded(seed) for seed in (1, 1, 2)]
    first, same, other = ([bot.choose(view) for _ in range(200)] for bot in bots)
    assert first == same != other
    assert set(first) == set(view.legal_cells)
    assert heuristic.seeded(1) is heuristic


@pytest.mark.parametrize("bot", [RandomBot(), Heuristic()])
def test_a_bot_needs_a_view_with_a_tile(bot):
    with pytest.raises(hp.IllegalMoveError, match="no tile"):
        bot.choose(hp.Game.new(called=True).view())
    with pytest.raises(hp.RulesError, match="View"):
        bot.choose(hp.Game.new())


def test_seeding_keeps_a_subclass():
    class Last(RandomBot):
        def choose(self, view):
            return view.legal_cells[-1]

    assert Last().seeded(1).choose(hp.Game.new().view()) == hp.STANDARD.shape.cell("E3")


def test_the_heuristic_asks_only_about_keys_that_can_fill_a_line():
    class Columns(hp.LineRule):
        def key(self, tile, axis):
            return tile.vertical if axis is hp.Axis.VERTICAL else str(tile)

        def points(self, line, key):
            return {1: 5, 5: 10, 9: 20}[key]

    assert mean(Heuristic(), hp.Rules(scoring=Columns()), 3) > 20


@pytest.mark.parametrize("rule", [hp.Pipes(), hp.Rays()])
def test_the_heuristic_sees_through_a_board_rule_that_pays_for_lines(rule):
    class Opaque(hp.BoardRule):
        def awards(self, board):
            return rule.awards(board)

    plain, opaque = (
        mean(Heuristic(), hp.Rules(tiles=hp.PARITY_TILES, scoring=each), 120)
        for each in (rule, Opaque())
    )
    assert opaque > 0.93 * plain
