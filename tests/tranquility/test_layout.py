"""A user's own layouts and settings."""

from itertools import count

import pytest

from hexpipes import IllegalMoveError, RulesError
from hexpipes import tranquility as tq
from tests.tranquility.helpers import assert_refused, played, stacked


def test_a_grid_is_read_from_the_bottom_left():
    assert tq.Layout.grid(3, 2).cells == ("A1", "B1", "C1", "A2", "B2", "C2")
    assert tq.Layout.grid(80, 1).cells[-1] == "CB1"


def test_a_pyramid_is_centred_even_by_half_a_cell():
    layout = tq.Layout.pyramid([3, 2, 1])
    assert layout.rows == (("A1", "B1", "C1"), ("A2", "B2"), ("B3",))
    assert [x for x, _ in layout.positions().values()] == [-1, 0, 1, -0.5, 0.5, 0]


def test_a_route_follows_its_own_order_and_stage_not_the_picture():
    layout = tq.Layout([tq.Route(["a2"], stage=7), tq.Route(["C1", "A1", "B1"], stage=3)])
    game = played(stacked(tq.Arch(layout), "10 12 9 20-29"), "place 10 C1")
    assert_refused(game, "place 9 B1", "needs a number above 10")
    assert_refused(game, "place 9 A2", "opens only when")
    assert [game.table.board.cost(12, cell) for cell in ("a1", "B1")] == [2, 0]
    for island, cell in (12, "C1"), (9, "B1"):
        with pytest.raises(IllegalMoveError, match="taken or out of order"):
            game.table.board.cost(island, cell)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tq.Layout.grid(9, 9), "too many cells: the limit is 80"),
        (lambda: tq.Layout.grid(6, 10**12), "at most 80"),
        (lambda: tq.Layout.grid(0, 6), "at least 1"),
        (lambda: tq.Layout.grid(5.0, 5), "whole number"),
        (lambda: tq.Layout.pyramid(count(1)), "too many rows"),
        (lambda: tq.Layout.pyramid([]), "at least one cell"),
        (lambda: tq.Layout([]), "at least one route"),
        (lambda: tq.Layout([["A1"]]), "must be a Route"),
        (lambda: tq.Layout([tq.Route(["A1"]), tq.Route(["a1"])]), "A1 is in the layout 2 times"),
        (lambda: tq.Route("A1"), "must come as a list"),
        (lambda: tq.Route(["A0"]), "'A0' is not a cell"),
        (lambda: tq.Route(["ZZ1"]), "'ZZ1' is not a cell"),
        (lambda: tq.Route([(0, 0)]), "is not a cell"),
        (lambda: tq.Route(["A1"], free="no"), "free must be a bool"),
        (lambda: tq.Base((5, 5)), "must be a Layout"),
        (lambda: tq.Base(removed=-1), "at least 0"),
        (lambda: tq.Base(start_draws=8), "must come as a list"),
        (lambda: tq.Pyramid(wilds=10**9), "at most 20"),
        (lambda: tq.Pyramid(harder="no"), "harder must be a bool"),
        (lambda: tq.Pyramid(border=["A2"]), "unlike A2"),
    ],
)
def test_a_bad_layout_or_setting_is_refused(make, message):
    with pytest.raises(RulesError, match=message):
        make()
