import math
from collections import Counter

import pytest

import hexpipes as hp
from tests.samples import column, play_out


class Giving(hp.Deal):
    def __init__(self, weights):
        self.weights = weights

    def chances(self, drawn, remaining):
        return self.weights(drawn, remaining)


def nines_weigh(weight):
    return Giving(lambda _, left: {tile: weight if tile.vertical == 9 else 1 for tile in left})


def test_a_seed_deals_what_it_always_has():
    game = play_out(hp.Game.new(seed=7))
    assert " ".join(str(tile) for _, tile in game.moves()[:5]) == "178 963 173 524 163"


def test_tiles_come_as_often_as_the_view_says():
    rules = hp.Rules(column(2), deal=nines_weigh(4))
    chances = hp.View(rules.first_board, None, rules).chances
    assert chances == pytest.approx({t: (4 if t.vertical == 9 else 1) / 54 for t in rules.tiles})
    firsts = Counter(hp.Game.new(rules, seed=seed).tile.vertical for seed in range(900))
    assert firsts == pytest.approx({1: 150, 5: 150, 9: 600}, abs=40)


def test_a_deal_sees_both_piles_in_the_order_of_the_set():
    seen = []
    rules = hp.Rules(column(4), deal=Giving(lambda *piles: seen.append(piles) or {piles[1][-1]: 2}))
    view = hp.Game.new(rules, called=True).call("974s").place("A1").call("123").view()
    assert view.chances == {hp.Tile(9, 7, 8): 1}
    assert seen == [(hp.STANDARD_TILES.take("123 974"), view.remaining)]
    assert play_out(hp.Game.new(rules)).view().chances == {}


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (lambda _, left: dict.fromkeys(left, -1), "never negative"),
        (lambda _, left: dict.fromkeys(left, math.nan), "finite"),
        (lambda _, left: dict.fromkeys(left, 0), "no weight"),
        (lambda *_: {hp.Tile(9, 7, 4): 1}, "after 1 draw.*974, which is not a tile that is left"),
        (lambda _, left: left, "must map tiles to weights"),
    ],
)
def test_a_faulty_deal_is_explained(weights, message):
    with pytest.raises(hp.RulesError, match=message):
        hp.Game.new(hp.Rules(deal=Giving(weights)))


def test_a_saved_game_knows_its_deal():
    match = hp.Match.new(hp.Rules(deal=nines_weigh(4)), 2, seed=1).place("A1", "1")
    assert hp.Match.from_json(match.to_json(), hp.Rules(deal=nines_weigh(4))).tile == match.tile
    for other in None, hp.STANDARD, hp.Rules(deal=nines_weigh(5)):
        with pytest.raises(hp.RulesError, match=r"not built in|differ.*deal"):
            hp.Match.from_json(match.to_json(), other)
