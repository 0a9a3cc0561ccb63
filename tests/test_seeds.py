import unicodedata

import pytest

import hexpipes as hp
import hexpipes.tranquility as tq


def test_a_name_deals_the_same_game_for_ever():
    assert str(hp.Game.new(seed="2027-01-01").tile) == "968"
    assert tq.Game.new(seed="2027-01-01").view().hand == (1, 8, 22, 47, 54)
    assert hp.Match.new(seed="2027-01-01").game == hp.Game.new(seed="2027-01-01")


@pytest.mark.parametrize(
    ("one", "other"), [("7", 7), ("-7", -7), (" día\n", unicodedata.normalize("NFD", "día"))]
)
def test_seeds_that_look_alike_deal_alike(one, other):
    assert hp.Game.new(seed=one) == hp.Game.new(seed=other)


def test_other_names_deal_other_games():
    names = "2027-01-01", "2027-01-02", "", "a", "A", "9" * 5000, "\ud800"
    assert len({hp.Game.new(seed=name) for name in names}) == len(names)
