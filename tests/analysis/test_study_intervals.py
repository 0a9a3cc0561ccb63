import math

import numpy as np
import pytest

from hexpipes.analysis.variant_study.intervals import Interval, mean_interval, rate_interval
from hexpipes.analysis.variant_study.words import figure, percent


@pytest.mark.parametrize(("among", "quantile"), [(1, 2.262), (5, 3.250)])
def test_a_symmetric_sample_gets_students_interval(among, quantile):
    values = np.arange(10)
    error = values.std(ddof=1) / math.sqrt(10)
    assert mean_interval(values, among=among) == pytest.approx((4.5, quantile * error), rel=0.01)


@pytest.mark.parametrize(("games", "chance"), [(10, 0.5), (40, 0.1), (100, 0.04)])
def test_the_interval_of_an_award_that_seldom_pays_holds(games, chance):
    samples = 50 * (np.random.default_rng(0).random((1000, games)) < chance)
    intervals = [interval for interval in map(mean_interval, samples) if interval.margin]
    assert np.mean([abs(value - 50 * chance) <= margin for value, margin in intervals]) >= 0.95


@pytest.mark.parametrize("games", [10, 37])
@pytest.mark.parametrize("chance", [0.01, 0.1, 0.25, 0.5, 0.97])
def test_the_interval_of_a_rate_holds(games, chance):
    held = 0
    for count in range(games + 1):
        value, margin = rate_interval(count / games, games)
        if abs(value - chance) <= margin:
            held += math.comb(games, count) * chance**count * (1 - chance) ** (games - count)
    assert held > 0.93
    assert rate_interval(0.5, games).margin < 1 / math.sqrt(games)


def test_figures_round_their_margins_up_and_do_not_break():
    assert figure(Interval(160.94, 6.1)) == "161\u202f±\u202f7"
    assert figure(Interval(-0.04, 0.01)) == "0.0\u202f±\u202f0.1"
    assert figure(Interval(11.3, 10.6)) == "11.3\u202f±\u202f10.6"
    assert percent(Interval(-0.25, 0)) == "−25%"
