"""What random play averages, worked out with none of the library's geometry or scoring."""

import itertools
import random
from fractions import Fraction
from math import comb

import pytest

import hexpipes as hp

NUMBERS = (1, 5, 9), (2, 6, 7), (3, 4, 8)
LENGTHS = 3, 4, 5, 4, 3


def test_random_play_averages_15981_over_1495_and_scores_nothing_about_half_the_time():
    mean = sum(
        Fraction(comb(9, length), comb(27, length)) * length * number
        for length in LENGTHS
        for number in itertools.chain(*NUMBERS)
    )
    assert mean == Fraction(15981, 1495)
    choose, totals = random.Random(0).choice, []
    for seed in range(10_000):
        game = hp.Game.new(seed=seed)
        while not game.is_over:
            game = game.place(choose(game.legal_cells()))
        totals.append(game.scores()["1"].total)
    assert sum(totals) / len(totals) == pytest.approx(mean, abs=0.45)  # three standard errors
    assert totals.count(0) / len(totals) == pytest.approx(0.51, abs=0.02)
