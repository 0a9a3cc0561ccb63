from functools import cache
from random import Random
from statistics import fmean

import numpy as np
import pytest

import hexpipes as hp
from hexpipes.bots import Expert
from hexpipes.bots.expert import playouts
from hexpipes.bots.expert.shipped import VARIANTS
from tests.bots.expert.plain import played
from tests.samples import column


@cache
def brute_force(board, rules, bag):
    if board.is_full:
        return hp.score(board, rules).total
    return fmean(
        max(
            brute_force(board.place(cell, tile), rules, bag[:n] + bag[n + 1 :])
            for cell in hp.View(board, tile, rules).legal_cells
        )
        for n, tile in enumerate(bag)
    )


@pytest.mark.parametrize("rules", [hp.STANDARD, VARIANTS["rays"], VARIANTS["contiguous"]])
@pytest.mark.parametrize(("empty", "left"), [(0, 0), (1, 3), (3, 8), (4, 4), (4, 6)])
def test_it_is_exact_in_the_endgame(rules, empty, left):
    board = played(empty, 19 - empty, rules, slips=0).boards["1"]
    bag = tuple(Random(0).sample(rules.tiles.without(board.tiles), left))
    found = Expert().expected(board, rules, remaining=bag)
    assert found == pytest.approx(brute_force(board, rules, bag))
    assert empty < 3 or found != pytest.approx(Expert().expected(board, rules))


def test_copies_of_a_tile_count():
    rules = hp.Rules(column(3), [hp.Tile(9, 2, 3)] * 4 + [hp.Tile(1, 2, 3)] * 2)
    board = hp.Board.parse("A1=923", rules)
    found = Expert.learn(rules, effort=0.001).expected(board, remaining="923 923 123")
    assert found == pytest.approx(15 + 27 / 3)


@pytest.mark.parametrize("rules", [hp.STANDARD, VARIANTS["rays"]])
def test_earlier_it_follows_what_is_gone_and_gives_one_answer(rules):
    board = hp.Board.parse("C1=978 C2=973 B1=164 B2=163 D1=524 D2=523 A1=128", rules)
    undrawn = rules.tiles.without(board.tiles)
    without = {n: [tile for tile in undrawn if tile.vertical != n] for n in (1, 9)}
    no_ones, no_nines = (Expert().expected(board, rules, remaining=without[n]) for n in (1, 9))
    assert no_ones > no_nines + 10
    assert Expert().expected(board, rules, remaining=without[1][::-1]) == no_ones
    assert Expert().expected(board, rules, remaining=undrawn) == Expert().expected(board, rules)


def test_playouts_come_near_the_exact_value(monkeypatch):
    boards = [played(seed, 13, slips=0).boards["1"] for seed in range(6)]
    bags = [Random(0).sample(hp.STANDARD_TILES.without(board.tiles), 10) for board in boards]

    def totals():
        return np.array(
            [Expert().expected(b, remaining=bag) for b, bag in zip(boards, bags, strict=True)]
        )

    exact = totals()
    monkeypatch.setattr(playouts, "_SOLVING_SECONDS", 0)
    blind_error = abs([*map(Expert().expected, boards)] - exact).mean()
    assert 0 < abs(totals() - exact).mean() < 1.5 < blind_error


@pytest.mark.parametrize(
    ("remaining", "message"),
    [
        ("123 124", "2 remaining tiles cannot fill 18"),
        ("974", "974, which the board"),
        ("123 123", "2 times"),
    ],
)
def test_impossible_tiles_are_refused(remaining, message):
    with pytest.raises(hp.RulesError, match=message):
        Expert().expected(hp.Board.parse("C3=974"), remaining=remaining)
