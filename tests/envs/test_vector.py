import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import SyncVectorEnv
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes.envs import SoloEnv
from hexpipes.envs.vector import SoloVectorEnv
from tests.samples import NinesBonus, column


def both(rules, count=3):
    native = gymnasium.make_vec("hexpipes/Solo-v0", count, rules=rules)
    return native, SyncVectorEnv([lambda: SoloEnv(rules)] * count)


def assert_alike(native, plain, steps, **reset):
    source = np.random.default_rng(0)
    results = native.reset(**reset), plain.reset(**reset)
    for _ in range(steps):
        assert data_equivalence(*results)
        masks = results[0][-1]["action_mask"]
        actions = (source.random(masks.shape) + 0.5 * masks).argmax(axis=1)  # some are illegal
        results = native.step(actions), plain.step(actions)


@st.composite
def line_variants(draw):
    shape = draw(testing.shapes(max_cells=6))
    tiles = draw(testing.tile_sets(len(shape), symbols=True))
    start = draw(st.none() | testing.starts(shape, tiles))
    return hp.Rules(shape, tiles, scoring=draw(testing.scorings(shape)), start=start)


@settings(max_examples=40)
@given(line_variants() | st.just(hp.STANDARD))
def test_arrays_step_as_the_solo_environment_does(rules):
    native, plain = both(rules)
    assert isinstance(native, SoloVectorEnv)
    assert_alike(native, plain, 3 * rules.turns + 5, seed=7)


def test_a_stubborn_agent_is_cut_off_alike():
    native, plain = both(hp.Rules(column(2)))
    native.reset(seed=1), plain.reset(seed=1)
    steps = [(native.step([0, 0, 0]), plain.step([0, 0, 0])) for _ in range(103)]
    assert all(data_equivalence(*pair) for pair in steps)
    assert sum(pair[0][3].sum() for pair in steps) == 3


@pytest.mark.parametrize("part", [{"placement": hp.Contiguous()}, {"scoring": NinesBonus()}])
def test_other_rules_still_work(part):
    assert_alike(*both(hp.Rules(column(4), **part)), 12, seed=1)


def test_a_chosen_deal_is_played_and_an_unknown_option_refused():
    draws = hp.STANDARD_TILES[::-1]
    assert_alike(*both(hp.STANDARD), 30, seed=1, options={"draws": draws})
    env = SoloEnv()
    env.reset(options={"draws": draws})
    assert env.game == hp.Game.new(draws=draws)
    for each in env, both(hp.STANDARD)[0]:
        with pytest.raises(hp.RulesError, match="no option 'draw'"):
            each.reset(options={"draw": draws})


def test_an_unknown_render_mode_is_the_error_that_stable_baselines_expects():
    with pytest.raises(TypeError, match="render mode"):
        SoloEnv(render_mode="rgb_array")
