"""What ``make_vec`` gives by default, against Gymnasium's own loop."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes.envs import SoloEnv
from hexpipes.envs.vector import SoloVectorEnv
from tests.samples import NinesBonus, column

SHORT = hp.Rules(column(4))


class LastTileFirst(hp.Deal):
    def chances(self, drawn, remaining):
        return {remaining[-1]: 1}


def both(rules=hp.STANDARD, autoreset_mode=None, **options):
    autoreset = {} if autoreset_mode is None else {"autoreset_mode": autoreset_mode}
    native = gymnasium.make_vec("hexpipes/Solo-v0", 3, rules=rules, **options, **autoreset)
    plain = gymnasium.make_vec(
        "hexpipes/Solo-v0", 3, "sync", vector_kwargs=autoreset, rules=rules, **options
    )
    return native, plain


def reset_alike(native, plain, seed=None, **options):
    # The loop takes reset_mask out of the dictionary that it is given.
    results = [env.reset(seed=seed, options=dict(options)) for env in (native, plain)]
    assert data_equivalence(*results, exact=True)
    return results[0]


def step_alike(native, plain, count, action_type=int):
    source, steps = np.random.default_rng(0), []
    for _ in range(count):
        masks = np.array(plain.call("action_masks"))
        assert np.array_equal(native.call("action_masks"), masks)
        actions = (source.random(masks.shape) + 0.5 * masks).argmax(axis=1)  # some are illegal
        results = [env.step(actions.astype(action_type)) for env in (native, plain)]
        assert data_equivalence(*results, exact=True)
        steps.append(results[0])
    return steps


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
    reset_alike(native, plain, seed=7)
    step_alike(native, plain, 3 * rules.turns + 5)


def test_a_stubborn_agent_is_cut_off_alike():
    native, plain = both(hp.Rules(column(2)))
    reset_alike(native, plain, seed=1)
    steps = [(native.step([0, 0, 0]), plain.step([0, 0, 0])) for _ in range(103)]
    assert all(data_equivalence(*pair) for pair in steps)
    assert sum(pair[0][3].sum() for pair in steps) == 3


@pytest.mark.parametrize(
    "part",
    [{"placement": hp.Contiguous()}, {"scoring": NinesBonus()}, {"deal": LastTileFirst()}],
    ids=["placement", "scoring", "deal"],
)
def test_other_rules_still_work(part):
    native, plain = both(hp.Rules(column(4), **part))
    reset_alike(native, plain, seed=1)
    step_alike(native, plain, 12)


def test_a_chosen_deal_is_played_and_an_unknown_option_refused():
    draws = hp.STANDARD_TILES[::-1]
    native, plain = both()
    reset_alike(native, plain, seed=1, draws=draws)
    step_alike(native, plain, 60)
    env = SoloEnv()
    env.reset(options={"draws": draws})
    assert env.game == hp.Game.new(draws=draws)
    for each in env, native:
        with pytest.raises(hp.RulesError, match="no option 'draw'"):
            each.reset(options={"draw": draws})


@pytest.mark.parametrize("action_type", ["i1", "u1", "i2", "u2", ">i4", "u8", object])
def test_actions_may_have_any_integer_type(action_type):
    native, plain = both()
    reset_alike(native, plain, seed=1)
    steps = step_alike(native, plain, 30, action_type)
    assert any("illegal_action" in info for *_, info in steps)


@pytest.mark.filterwarnings("ignore:.*WARN")  # Gymnasium's checker may speak first
@pytest.mark.parametrize(
    "actions", [[0, 1, 19], [-1, 0, 0], [0.0, 1.0, 2.0], np.ones(3, bool), [[0], [1], [2]]]
)
def test_bad_actions_are_refused_alike(actions):
    for env in both():
        env.reset(seed=1)
        with pytest.raises(hp.RulesError, match="action"):
            env.step(actions)


def test_too_few_actions_are_refused():
    native, _ = both()
    native.reset(seed=1)
    with pytest.raises(hp.RulesError, match="one action for each of the 3 games"):
        native.step([0, 1])


def test_an_ended_game_ignores_its_action():
    native, plain = both(hp.Rules(column(1)))
    reset_alike(native, plain, seed=1)
    for actions in [0, 0, 0], [-1, None, 99]:
        assert data_equivalence(native.step(actions), plain.step(actions))


def test_a_strict_environment_raises_alike():
    for env in both(strict=True):
        env.reset(seed=1)
        env.step([0, 1, 2])
        with pytest.raises(hp.IllegalMoveError, match="A2 already holds"):
            env.step([3, 1, 2])


@pytest.mark.parametrize(("limit", "first_cut"), [(2, 2), (-1, None), (None, None)])
def test_an_episode_is_cut_at_max_episode_steps(limit, first_cut):
    native, plain = both(SHORT, max_episode_steps=limit)
    reset_alike(native, plain, seed=1)
    steps = enumerate(step_alike(native, plain, 12), start=1)
    assert next((number for number, step in steps if step[3].any()), None) == first_cut


@pytest.mark.parametrize("disable", [True, False])
def test_the_checker_option_keeps_the_arrays(disable):
    native, plain = both(SHORT, disable_env_checker=disable)
    assert isinstance(native, SoloVectorEnv)
    reset_alike(native, plain, seed=1)


@pytest.mark.parametrize("mode", [*AutoresetMode, "NextStep", "SameStep"])
def test_every_autoreset_mode(mode):
    native, plain = both(hp.Rules(column(1)), mode)
    assert native.autoreset_mode is plain.autoreset_mode is AutoresetMode(mode)
    assert native.metadata == plain.metadata
    reset_alike(native, plain, seed=1)
    step_alike(native, plain, 1 if mode is AutoresetMode.DISABLED else 5)


def test_each_game_has_the_loops_random_generator():
    native, plain = both(SHORT)
    reset_alike(native, plain, seed=list(native.np_random_seed))
    reset_alike(native, plain, seed=[5, None, 9])
    assert native.np_random_seed == plain.np_random_seed
    assert native.np_random_seed[::2] == (5, 9)
    for _ in range(3):
        assert [g.random() for g in native.np_random] == [g.random() for g in plain.np_random]
        step_alike(native, plain, 8)


@pytest.mark.parametrize("options", [{}, {"seed": 20}, {"draws": hp.STANDARD_TILES[::-1]}])
@pytest.mark.parametrize("steps", [2, 4], ids=["in mid-game", "at the end"])
def test_reset_mask_resets_only_its_games(options, steps):
    native, plain = both(SHORT)
    reset_alike(native, plain, seed=1)
    for cell in range(steps):
        before, *_ = native.step([cell] * 3)
        plain.step([cell] * 3)
    mask = np.array([True, False, True])
    after, info = reset_alike(native, plain, reset_mask=mask, **options)
    assert (after != before).any(axis=1).tolist() == info["_action_mask"].tolist() == mask.tolist()
    assert native.np_random_seed == plain.np_random_seed
    step_alike(native, plain, 12)


@pytest.mark.parametrize(
    ("seed", "options", "error"),
    [
        ([1, 2], {}, ValueError),
        ([], {}, ValueError),
        (None, {"reset_mask": [True] * 3}, TypeError),
        (None, {"reset_mask": np.ones(3, int)}, TypeError),
        (None, {"reset_mask": np.ones(2, bool)}, ValueError),
        (None, {"reset_mask": np.zeros(3, bool)}, ValueError),
    ],
)
def test_a_bad_reset_is_refused_alike(seed, options, error):
    native, plain = both(SHORT)
    reset_alike(native, plain, seed=1)
    with pytest.raises(error):
        native.reset(seed=seed, options=dict(options))
    with pytest.raises((error, AssertionError)):  # older Gymnasiums assert
        plain.reset(seed=seed, options=dict(options))


def test_a_reset_must_come_first():
    native, plain = both(SHORT)
    for env in native, plain:
        with pytest.raises(ResetNeeded):
            env.step([0, 0, 0])
        with pytest.raises(ResetNeeded):
            env.render()
    with pytest.raises(ResetNeeded):
        native.reset(options={"reset_mask": np.array([True, False, True])})


@pytest.mark.parametrize("mode", [None, "ansi", "ansi_list", "human"])
def test_rendering(mode, capsys):
    shown = []
    for env in both(SHORT, render_mode=mode):
        env.reset(seed=1)
        env.step([0, 1, 2])
        shown.append((env.render_mode, env.metadata, env.render(), capsys.readouterr().out))
    assert shown[0] == shown[1]
    assert ("A2" in str(shown[0])) == (mode is not None)


def test_the_games_attributes():
    native, plain = both(SHORT)
    reset_alike(native, plain, seed=1)
    for name in "np_random_seed", "render", "render_mode", "action_space", "observation_space":
        assert native.get_attr(name) == plain.get_attr(name)
    with pytest.raises(AttributeError, match='vectorization_mode="sync"'):
        native.get_attr("game")


@pytest.mark.parametrize("options", [{}, {"max_episode_steps": 3}], ids=["arrays", "loop"])
def test_a_pickled_copy_plays_on(options):
    native, plain = both(SHORT, **options)
    reset_alike(native, plain, seed=1)
    step_alike(native, plain, 2)
    step_alike(pickle.loads(pickle.dumps(native)), plain, 12)


def test_an_unknown_render_mode_is_the_error_that_stable_baselines_expects():
    with pytest.raises(TypeError, match="render mode"):
        SoloEnv(render_mode="rgb_array")
