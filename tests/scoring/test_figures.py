"""The game's known figures, worked out with none of the library's geometry or scoring."""

import functools
import itertools
import random
from fractions import Fraction
from math import comb

import pytest

import hexpipes as hp

NUMBERS = (1, 5, 9), (2, 6, 7), (3, 4, 8)
TILES = list(itertools.product(*NUMBERS))
LENGTHS = 3, 4, 5, 4, 3
# Each cell as the numbers of its vertical, rising and falling line.
CELLS = [(q + 2, q + r + 2, r + 2) for q in range(-2, 3) for r in range(-2, 3) if abs(q + r) <= 2]


def plans(numbers):
    """Each way to give one axis's lines a winning number or none, and its points."""
    for plan in itertools.product((*numbers, None), repeat=5):
        needed = [sum(n for n, won in zip(LENGTHS, plan, strict=True) if won == x) for x in numbers]
        if max(needed) <= 9:
            yield sum(x * n for x, n in zip(numbers, needed, strict=True)), plan


def fillings(choices, used=()):
    if len(used) == len(choices):
        yield used
        return
    for tile in choices[len(used)]:
        if tile not in used:
            yield from fillings(choices, (*used, tile))


@functools.cache
def tiles_with(wanted):
    return {t for t in TILES if all(w in (None, x) for w, x in zip(wanted, t, strict=True))}


def boards_for(plan):
    vertical, rising, falling = plan
    choices = [tiles_with((vertical[v], rising[r], falling[f])) for v, r, f in CELLS]
    if any(sum(other <= tiles for other in choices) > len(tiles) for tiles in choices):
        return  # more cells than tiles of some kind
    order = sorted(range(19), key=lambda cell: len(choices[cell]))
    for tiles in fillings([choices[cell] for cell in order]):
        yield tuple(tiles[order.index(cell)] for cell in range(19))


def plans_worth(total, ranked):
    falling = {}
    for points, plan in ranked[2]:
        falling.setdefault(points, []).append(plan)
    for (a, vertical), (b, rising) in itertools.product(ranked[0], ranked[1]):
        for plan in falling.get(total - a - b, ()):
            yield vertical, rising, plan


def test_the_maximum_is_307_and_16_boards_reach_it():
    ranked = [list(plans(numbers)) for numbers in NUMBERS]
    total = sum(max(points for points, _ in axis) for axis in ranked)
    while not (best := {b for plan in plans_worth(total, ranked) for b in boards_for(plan)}):
        total -= 1
    assert (total, len(best)) == (307, 16)
    for tiles in best:
        board = hp.Board(hp.STANDARD.shape, [hp.Tile(*tile) for tile in tiles])
        assert hp.score(board).total == 307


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
