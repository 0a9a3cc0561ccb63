import pytest

import hexpipes as hp
from tests.samples import LeftToRight

SUN, OTHER_SUN, MOON = "123s", "128s", "124m"


def legal(policy, board, tile, previous=None):
    rules = hp.Rules(placement=policy)
    view = hp.View(hp.Board.parse(board), tile, rules, previous)
    return " ".join(map(rules.shape.name, view.legal_cells))


@pytest.mark.parametrize("policy", [hp.Free(), hp.Contiguous(), hp.SunMoonContiguous()])
def test_the_first_tile_goes_anywhere(policy):
    assert len(legal(policy, "A1=...", SUN).split()) == 19


def test_a_contiguous_tile_touches_a_placed_one():
    assert legal(hp.Contiguous(), "A1=974", SUN) == "A2 B1 B2"


def test_the_same_symbol_may_touch_any_placed_tile():
    policy, board = hp.SunMoonContiguous(), f"A1=974m E3={SUN}"
    assert legal(policy, board, OTHER_SUN, previous=SUN) == "A2 B1 B2 D3 D4 E2"
    assert len(legal(policy, board, MOON, previous=SUN).split()) == 17


def test_both_policies_must_allow_a_cell():
    assert legal(hp.Contiguous() & LeftToRight(), "A1=974", SUN) == "A2"


def test_every_cell_is_legal_when_the_policy_as_a_whole_allows_none():
    assert len(legal(hp.Contiguous() & LeftToRight(), "E1=974", SUN).split()) == 18
    islands = hp.Rules(hp.Shape([(0, 0), (5, 0), (9, 0)]), placement=hp.Contiguous())
    game = hp.Game.new(islands).place("A1")
    assert game.legal_cells() == islands.shape.cells[1:]
    assert game.place("C1").turn == 2


def test_a_subclass_of_a_built_in_policy_is_obeyed():
    class CentreFirst(hp.Contiguous):
        def allowed(self, board, tile, previous):
            return super().allowed(board, tile, previous) if previous else ["C3"]

    game = hp.Game.new(hp.Rules(placement=CentreFirst()))
    with pytest.raises(hp.IllegalMoveError, match=r"legal cells are C3$"):
        game.place("A1")


def test_a_policy_that_gives_no_cells_is_named():
    class Forgetful(hp.Placement):
        def allowed(self, board, tile, previous):
            pass

    with pytest.raises(hp.RulesError, match=r"Forgetful\(\)\.allowed"):
        legal(Forgetful(), "A1=974", SUN)
