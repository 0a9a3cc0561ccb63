import json
from pathlib import Path

import pytest
from hypothesis import given

import hexpipes as hp
from hexpipes import testing
from tests.samples import LeftToRight, NinesBonus

FIXTURE = Path(__file__).parents[1] / "data" / "rules-2.json"


def variant(**parts):
    return json.dumps({"format": "hexpipes.rules", "version": 2, **parts})


@given(testing.rules(table=True))
def test_a_built_in_variant_comes_back_equal(rules):
    assert hp.Rules.from_json(rules.to_json()) == rules


def test_version_2_opens():
    rules = hp.Rules.from_json(FIXTURE.read_bytes())
    assert rules.scoring == hp.Pipes(10) + 2 * hp.Pipes().on(["D3", "D4", "D5"])
    assert (len(rules.shape), len(rules.tiles), rules.turns) == (21, 31, 18)
    assert rules.placement == hp.Contiguous()


def test_the_lines_are_short_enough_to_edit():
    assert max(map(len, hp.Rules(tiles=hp.PARITY_TILES).to_json().splitlines())) < 100


def test_what_a_person_leaves_out_is_standard():
    scoring = [{"rule": "Rays", "settings": {"sun": 9}}, {"on": [["C3"]], "of": {"rule": "Pipes"}}]
    rules = hp.Rules.from_json(variant(scoring=scoring))
    assert rules == hp.Rules(scoring=hp.Rays(sun=9) + hp.Pipes().on(["C3"]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (variant(scorring=[]), "has no 'scorring'"),
        (variant(scoring=[{"rule": "pipes"}]), "Pipes, Rays and BestRay"),
        (variant(scoring=[{"rule": "Pipes", "factor": 2}]), '"factor": 2, "of"'),
        (variant(scoring=[{"rule": "Rays", "settings": {"suns": 9}}]), "has no 'suns'"),
        (variant(scoring=[{"times": 2, "of": {"rule": "Pipes"}}]), "has no 'times'"),
        (variant(scoring=[{"custom": "os.system", "settings": {}}]), "not built in"),
        (variant(shape=[[0, 0], [0, 1], [0, 0]]), "more than once"),
        (variant(start=[["C3", 9, 7, 4], ["c3", 1, 2, 3]]), "C3 more than once"),
        (variant(deal=[{"rule": "Uneven"}] * 2), "too many deals"),
        (variant(tiles=[[9, 7]]), "is not a tile"),
        (variant(tiles=[[9, 7, 4]]), "1 tile cannot fill 19 cells"),
        (variant()[:-1] + ', "version": 2}', "'version' twice"),
        (variant()[:-1] + ",}", "line 1"),
        (hp.Game.new(seed=1).to_json(), "'hexpipes.game'"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_slip_is_refused_by_its_cause(text, cause):
    with pytest.raises(hp.HexpipesError) as caught:
        hp.Rules.from_json(text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    "parts",
    [
        {"scoring": hp.Pipes() + 2 * NinesBonus()},
        {"placement": LeftToRight()},
        {"tiles": [hp.Tile(9, 7, 4, tag=frozenset())] * 19},
    ],
)
def test_a_variant_with_code_is_sent_to_the_printed_kit(parts):
    with pytest.raises(hp.RulesError, match="to_printable"):
        hp.Rules(**parts).to_json()
