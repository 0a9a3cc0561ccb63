"""What a study claims of two variants, when the truth is known."""

import re

import attrs
import numpy as np
import pytest

import hexpipes as hp
from hexpipes.analysis import Distribution, Study, study

SMALL = hp.Rules(hp.Shape([(0, 0), (0, 1), (1, 0), (1, 1)]), hp.STANDARD_TILES[::4])
GAMES = 36


class Tubes(hp.Pipes):
    pass


def opening(result):
    return " ".join(str(result).partition("Each ±")[0].split())


def claims_a_difference(result):
    return " differ, " in opening(result)


@pytest.fixture(scope="module")
def real():
    return study(SMALL, attrs.evolve(SMALL, scoring=2 * hp.Pipes()), effort=0.12)


@pytest.fixture(scope="module")
def made_up(real):
    """Studies with totals from a model: shared deals, luck in play, and luck in learning."""

    def make(seed, bonuses, learning_luck=0, games=GAMES):
        source = np.random.default_rng(seed)
        deals, variants = source.normal(0, 15, games), {}
        plan = real["A"].plan._replace(games=games)
        for number, bonus in enumerate(bonuses):
            strengths = np.resize(source.normal(0, learning_luck, 3), games)
            means = {"random": 10, "simple": 150, "expert": 170 + bonus + strengths}
            totals = {
                player: Distribution((deals + source.normal(mean, 15, games)).round().astype(int))
                for player, mean in means.items()
            }
            paid = totals["expert"].totals[None].astype(float)
            variants[f"V{number}"] = attrs.evolve(real["A"], plan=plan, totals=totals, paid=paid)
        return Study(variants)

    return make


def test_a_real_difference_is_found(real):
    assert re.search(
        r"A and B differ, on the same deals. The expert scores .*? more in B", opening(real)
    )


def test_a_renamed_copy_does_not_differ():
    result = study(SMALL, attrs.evolve(SMALL, scoring=Tubes()), effort=0.12)
    assert not claims_a_difference(result)


@pytest.mark.parametrize("variants", [2, 5])
def test_equal_variants_seldom_differ_however_many_are_compared(made_up, variants):
    assert sum(claims_a_difference(made_up(seed, [0] * variants)) for seed in range(40)) <= 2


def test_the_luck_of_learning_is_seldom_taken_for_a_difference(made_up):
    """Here it is nearly three times the games' error. Unheeded, it would fool half of these."""
    assert sum(claims_a_difference(made_up(seed, [0, 0], 12)) for seed in range(60)) <= 12


def test_the_effort_that_is_named_shows_the_gap(made_up):
    studies = (made_up(seed, [0, 10]) for seed in range(20))
    few = next(each for each in studies if not claims_a_difference(each))
    effort = re.search(r"in V0 or in V1; an effort of ([\d.]+) should", opening(few))[1]
    games = round(float(effort) / few["V0"].plan.effort_per_game)
    assert sum(claims_a_difference(made_up(seed, [0, 10], 0, games)) for seed in range(20)) >= 16


def test_many_games_bound_a_gap_that_they_do_not_show(made_up):
    text = opening(made_up(0, [0, 0], games=900))
    assert re.search(r"If the expert scores more in V0 or in V1, it is by \d points at most", text)


def test_an_expert_that_loses_to_simple_play_is_not_trusted(made_up):
    assert "it has not mastered these rules" in opening(made_up(0, [-60]))
