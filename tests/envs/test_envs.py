import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.utils import parallel_to_aec

import hexpipes as hp
from hexpipes import tranquility as tq
from hexpipes.envs import SoloEnv, TableEnv, TranquilityEnv
from tests.samples import NinesBonus
from tests.tranquility import helpers

with warnings.catch_warnings():
    # The checkers import one of PettingZoo's own games in a way that it has deprecated.
    warnings.simplefilter("ignore", DeprecationWarning)
    from pettingzoo.test import (
        api_test,
        parallel_api_test,
        parallel_seed_test,
        render_test,
        seed_test,
        state_test,
    )

VARIANT = hp.Rules(
    hp.Shape.hexagon(1) | hp.Shape([(3, 0)]),
    [*hp.PARITY_TILES[:9]] * 2 + [hp.Tile(hp.WILD, 12, hp.WILD, hp.Symbol.SUN, tag=80)],
    hp.SunMoonContiguous(),
    hp.Pipes(10) + hp.Rays() + NinesBonus(),
)
BEST_RAY = hp.Rules(VARIANT.shape, VARIANT.tiles, hp.Contiguous(), hp.Pipes() + hp.BestRay())
MODES = [*helpers.MODES, tq.Pyramid(wilds=2)]


# Older checkers advise against a dict of observation and mask, but for PettingZoo's own games.
allows_dict_observations = pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably should be",
    "ignore:Observation is not a NumPy array",
)


def twins(env):
    return copy.deepcopy(env), pickle.loads(pickle.dumps(env))


@pytest.mark.parametrize("rules", [hp.STANDARD, VARIANT])
def test_gymnasiums_checker(rules):
    check_env(gymnasium.make("hexpipes.envs:hexpipes/Solo-v0", rules=rules).unwrapped)


@pytest.mark.parametrize(("rules", "players"), [(hp.STANDARD, 2), (BEST_RAY, 3)])
@allows_dict_observations
def test_pettingzoos_checkers_on_a_table(rules, players):
    parallel_api_test(TableEnv(rules, players))
    parallel_seed_test(lambda: TableEnv(rules, players))
    api_test(parallel_to_aec(TableEnv(rules, players)))


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.title)
def test_pettingzoos_state_test_on_tranquility(mode):
    state_test(TranquilityEnv(mode), TableEnv())


def test_pettingzoos_state_test_on_a_table():
    state_test(parallel_to_aec(TableEnv(BEST_RAY, 3)), TableEnv(BEST_RAY, 3), num_cycles=200)


def test_a_tables_state_has_every_board_in_seat_order():
    env = TableEnv(players=3)
    env.step({"player_0": 4, "player_1": 5, "player_2": 6})
    tiles = env.state()[:-27].reshape(-1, 9)
    assert np.flatnonzero(tiles.any(axis=1)).tolist() == [4, 19, 20, 21 + 5, 40 + 6]


def test_tranquilitys_state_has_the_hidden_cards_but_not_their_order():
    def state(second_pile):
        env = TranquilityEnv()
        env.game = tq.Game.new(tq.Base(), env.agents, piles=[range(1, 8), second_pile])
        return env.state().tolist()

    first = state([11, 12, 13, 14, 15, 16, 17])
    assert first != state([21, 12, 13, 14, 15, 16, 17])  # another hand
    assert first != state([11, 12, 13, 14, 15, 16, 27])  # another pile
    assert first == state([11, 12, 13, 14, 15, 17, 16])


class AnnsBonus(hp.TableRule):
    def awards(self, boards):
        return {"Ann": [hp.Award("bonus", 10, ())]}


def test_a_table_rule_sees_the_players_names():
    env = TableEnv(hp.Rules(scoring=AnnsBonus()), iter(["Bo", "Ann"]))
    env.reset(seed=1)
    assert env.step({"Ann": 0, "Bo": 0})[1] == {"Bo": 0, "Ann": 10}


@pytest.mark.parametrize("make", [TableEnv, TranquilityEnv])
def test_players_come_as_names_or_as_a_count(make):
    env = make(players=["Bo", "Ann"])
    env.reset(seed=1)
    assert env.agents == env.possible_agents == list(env.game.players) == ["Bo", "Ann"]
    assert make(players=2).agents == ["player_0", "player_1"]
    for players in (0, [], "Ann", ["Ann", "Ann"], [1, 2]):
        with pytest.raises(hp.RulesError):
            make(players=players)


def test_pettingzoos_render_test():
    render_test(TranquilityEnv)
    render_test(lambda **options: parallel_to_aec(TableEnv(**options)))


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.title)
@allows_dict_observations
def test_pettingzoos_checkers_on_tranquility(mode):
    api_test(TranquilityEnv(mode))
    seed_test(lambda: TranquilityEnv(mode))


@pytest.mark.parametrize("rules", [hp.STANDARD, VARIANT])
@pytest.mark.parametrize("seed", range(3))
def test_solo_masks_are_the_legal_cells_and_rewards_add_up(rules, seed):
    env, total, is_over = SoloEnv(rules, strict=True), 0, False
    _, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    while not is_over:
        assert (info["action_mask"].dtype, env.action_masks().dtype) == (np.int8, bool)
        legal = [cell in env.game.legal_cells() for cell in rules.shape.cells]
        assert info["action_mask"].tolist() == env.action_masks().tolist() == legal
        _, reward, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
    assert total == hp.score(env.game.boards["1"], rules).total


def test_the_solo_observation():
    env = SoloEnv()
    env.reset()
    env.game = hp.Game.new(draws=hp.STANDARD_TILES[::-1])
    observation = env.step(1)[0]
    tiles, left = observation[:-27].reshape(21, 9), observation[-27:]
    assert tiles[1].tolist() == tiles[20].tolist() == [0, 0, 1, 0, 0, 1, 0, 0, 1]  # 978
    assert tiles[19].tolist() == [0, 0, 1, 0, 0, 1, 0, 1, 0]  # 974
    assert (tiles.sum(), left.tolist()) == (9, [1] * 25 + [0, 0])


def test_an_illegal_solo_action_changes_nothing_and_is_reported():
    env = SoloEnv(render_mode="ansi")
    env.reset(seed=1)
    env.step(0)
    before, steps = env.game, [env.step(0) for _ in range(100)]
    assert env.game == before
    assert all(
        reward == 0 and "A1 already holds" in info["illegal_action"]
        for _, reward, _, _, info in steps
    )
    assert [truncated for _, _, _, truncated, _ in steps] == [False] * 99 + [True]
    assert "A2" in env.render()
    for action in (-1, 19, 0.5, None):
        with pytest.raises(hp.RulesError, match="from 0 to 18"):
            env.step(action)


def test_an_illegal_action_at_a_table_voids_the_step():
    env = TableEnv()
    env.reset(seed=1)
    env.step({"player_0": 0, "player_1": 0})
    before = env.game
    infos = env.step({"player_0": 1, "player_1": 0})[4]
    assert env.game == before
    assert ["illegal_action" in info for info in infos.values()] == [False, True]
    for _ in range(99):
        truncations = env.step({"player_0": 1, "player_1": 0})[3]
    assert (truncations, env.agents) == ({"player_0": True, "player_1": True}, [])


def test_an_agent_sees_its_rivals_boards_after_its_own():
    env = TableEnv(players=3)
    observations = env.step({"player_0": 4, "player_1": 5, "player_2": 6})[0]
    tiles = observations["player_1"]["observation"][:-27].reshape(-1, 9)
    assert np.flatnonzero(tiles.any(axis=1)).tolist() == [5, 19, 20, 21 + 6, 40 + 4]


def test_symbols_and_tags_are_observed():
    tiles = [hp.Tile(1, 2, 3, hp.Symbol.SUN), hp.Tile(1, 2, 3, hp.Symbol.MOON, tag=80)]
    env = SoloEnv(hp.Rules(hp.Shape([(0, 0), (0, 1)]), tiles))
    env.game = hp.Game.new(env.game.rules, draws=tiles)
    rows = env.step(0)[0][:-2].reshape(4, 6)
    assert rows[[0, 2], 3:].tolist() == [[1, 0, 0], [0, 1, 1]]


def test_tranquility_shows_the_board_and_the_agents_own_hand():
    def seen(hand, action):
        env = TranquilityEnv(players=1)
        env.game = tq.Game.new(tq.Base(), env.agents, piles=[hand]).play(action)
        return env.observe("player_0")["observation"].tolist()

    first = seen([1, 2, 3], "place 1 A1")
    assert first != seen([1, 2, 3], "place 1 B1")
    assert first != seen([1, 2, 4], "place 1 A1")


def test_an_illegal_tranquility_action_keeps_the_turn():
    env = TranquilityEnv()
    env.reset(seed=1)
    before = env.game
    env.step(env.actions.index(tq.PlayFinish()))
    assert (env.game, env.agent_selection) == (before, "player_0")
    assert env.last()[4] == {"illegal_action": "that action is masked out"}
    for _ in range(99):
        assert not any(env.truncations.values())
        env.step(env.actions.index(tq.PlayFinish()))
    assert all(env.truncations.values())


def test_strict_environments_raise():
    solo, table, cards = SoloEnv(strict=True), TableEnv(strict=True), TranquilityEnv(strict=True)
    for env, action in ((solo, 0), (table, {"player_0": 0, "player_1": 1})):
        env.reset()
        env.step(action)
        with pytest.raises(hp.IllegalMoveError, match="already holds"):
            env.step(action)
    cards.reset()
    with pytest.raises(hp.IllegalMoveError):
        cards.step(cards.actions.index(tq.PlayFinish()))


def test_table_rewards_add_up_with_the_best_rays():
    env, totals = TableEnv(BEST_RAY, 3), np.zeros(3)
    env.reset(seed=2)
    while env.agents:
        masks = env.action_masks()
        actions = {agent: np.flatnonzero(masks[agent])[-n % 2 - 1] for n, agent in enumerate(masks)}
        totals += [*env.step(actions)[1].values()]
    scores = env.game.scores().values()
    assert any(award.label.startswith("best") for score in scores for award in score.awards)
    assert totals.tolist() == [score.total for score in scores]


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.title)
def test_tranquility_rewards_add_up_to_the_outcome(mode):
    env, totals = TranquilityEnv(mode, strict=True), {"player_0": 0, "player_1": 0}
    env.reset(seed=3)
    for agent in env.agent_iter():
        _, reward, is_over, _, _ = env.last()
        totals[agent] += reward
        if is_over:
            env.step(None)
            continue
        masked = {env.actions[number] for number in np.flatnonzero(env.action_masks())}
        assert masked == set(env.game.legal_actions())
        env.step(env.actions.index(tq.Navigator().choose(env.game.view(agent))))
    assert totals == (env.game.outcome.scores or dict.fromkeys(totals, env.game.outcome.won))
    assert any(totals.values())


def test_tranquility_shows_no_hidden_card():
    seen = []
    for others in ([20, 21, 22, 23, 24, 25], [70, 71, 72, 73, "finish", 75]):
        env = TranquilityEnv(render_mode="ansi")
        env.reset()
        piles = [[1, 2, 3, 4, 5, 6, 7, others[0] - 1], others]
        env.game = tq.Game.new(tq.Base(), env.agents, piles=piles)
        for action in (tq.Discard(1), tq.Discard(2), tq.Discard(others[0]), tq.Discard(others[1])):
            env.step(env.actions.index(action))
        seen.append((env.observe("player_0"), env.infos, env.render(), env.observe("player_1")))
    assert data_equivalence(seen[0][:3], seen[1][:3])
    assert not data_equivalence(seen[0][3], seen[1][3])
    assert not seen[0][3]["action_mask"].any()  # the mover's mask would show the mover's hand


@pytest.mark.parametrize(
    ("make", "first_legal"),
    [
        (lambda: gymnasium.make("hexpipes/Solo-v0"), lambda env: env.action_masks().argmax()),
        (TableEnv, lambda env: {a: mask.argmax() for a, mask in env.action_masks().items()}),
        (TranquilityEnv, lambda env: env.action_masks().argmax()),
    ],
)
def test_a_copy_keeps_the_game_and_the_coming_deals(make, first_legal):
    env = make()
    env.reset(seed=5)
    env.step(first_legal(env.unwrapped))
    copies, action = twins(env), first_legal(env.unwrapped)
    for one in (env, *copies):
        one.step(action)
    assert all(twin.unwrapped.game == env.unwrapped.game for twin in copies)
    for one in (env, *copies):
        one.reset()
    assert all(twin.unwrapped.game == env.unwrapped.game for twin in copies)


@pytest.mark.parametrize("kind", [TableEnv, TranquilityEnv])
def test_a_human_is_shown_each_reset_and_step(kind, capsys):
    env, twin = kind(render_mode="human"), kind(render_mode="ansi")
    assert capsys.readouterr().out == ""
    for each in env, twin:
        each.reset(seed=1)
    assert capsys.readouterr().out == twin.render() + "\n"
    action = dict.fromkeys(env.agents, 0) if kind is TableEnv else env.action_masks().argmax()
    for each in env, twin:
        each.step(action)
    assert capsys.readouterr().out == twin.render() + "\n"
