"""What the heuristic says a board is worth agrees with how it plays."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from examples.crossings import Crossings
from hexpipes import testing
from hexpipes.bots import Heuristic

RULES = testing.rules(max_cells=7) | st.just(hp.Rules(scoring=hp.Pipes() + Crossings(5)))


@settings(max_examples=60)
@given(RULES.flatmap(lambda rules: testing.games(rules, 1, over=False)))
def test_it_chooses_the_cell_that_leaves_the_best_value(game):
    view, bot = game.view(), Heuristic()
    board, rules = view.board, view.rules
    plain = {cell: bot.value(board.place(cell, view.tile), rules) for cell in board.empty_cells}
    assert bot.values(board, view.tile, rules) == pytest.approx(plain, abs=1e-6)
    best = max(plain[cell] for cell in view.legal_cells)
    assert plain[bot.choose(view)] == pytest.approx(best, abs=1e-6)


def test_a_line_is_worth_what_may_still_come():
    board = hp.Board(hp.STANDARD.shape).place("A1", "497").place("A2", "497")
    assert Heuristic().value(board, remaining=[]) == 0
    assert Heuristic().value(board, remaining=[hp.Tile(4, 1, 1)]) == pytest.approx(12 * 0.7)
    assert Heuristic().value(board.place("A3", "411"), remaining=[]) == 12
