import math
import multiprocessing
import pickle
import statistics
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from distributed import Client
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes.analysis import Distribution, compare, simulate
from hexpipes.bots import Bot, Heuristic, RandomBot
from tests.samples import EvenLines, column

VARIANT = hp.Rules(placement=hp.Contiguous(), scoring=hp.Pipes() + EvenLines())
BEST_RAY = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.BestRay())


def run(executor=None):
    bots = {"a": RandomBot(), "b": RandomBot()}
    solo = simulate(RandomBot(), 40, rules=VARIANT, seed=3, executor=executor)
    table = simulate(bots, 5, rules=BEST_RAY, seed=3, executor=executor)
    return solo, solo.records(), table.records()


def test_random_play_averages_15981_over_1495():
    result = simulate(RandomBot(), 10_000, seed=0, progress=False)
    assert result.stderr < 0.15
    assert abs(result.mean - 15981 / 1495) < 3 * result.stderr


def test_a_seed_gives_every_bot_the_same_deals():
    # On one cell the total depends on the deal alone.
    rules = hp.Rules(column(1))
    same = simulate(RandomBot(), 50, rules=rules, seed=1)
    assert same == simulate(Heuristic(), 50, rules=rules, seed=1)
    assert same != simulate(RandomBot(), 50, rules=rules, seed=2)
    assert simulate(RandomBot(), 50, rules=rules) != simulate(RandomBot(), 50, rules=rules)


def test_any_game_is_replayed():
    result = simulate(Heuristic(), 6, rules=VARIANT, seed=1)
    games = [*map(result.game, range(6))]
    assert [game.scores()["1"].total for game in games] == result.totals.tolist()
    assert result.game(-1) == games[5]
    board = str(games[2].boards["1"])
    assert result.records()[2] == {
        "game": 2,
        "player": "1",
        "total": result.totals[2],
        "board": board,
    }
    with pytest.raises(hp.RulesError, match="game's number"):
        result.game(6)


def test_bots_at_a_table_share_the_deal_and_the_bonus():
    bots = {"good": Heuristic(), "poor": RandomBot(), "twin": RandomBot()}
    table = simulate(bots, 8, rules=BEST_RAY, seed=1)
    standings = [table.game(number).scores() for number in range(8)]
    for name in bots:
        assert table[name].totals.tolist() == [float(each[name].total) for each in standings]
    assert any("best" in award.label for each in standings for award in each["good"].awards)
    assert table["poor"] != table["twin"]
    won = [record["won"] for record in table.records() if record["player"] == "good"]
    assert won == ["good" in each.winners for each in standings]
    assert "twin" in table.to_svg()


def test_compare_pairs_the_games():
    a, b = (simulate(bot, 30, seed=1) for bot in (Heuristic(), RandomBot()))
    differences = (a.totals - b.totals).tolist()
    assert compare(a, b).mean == pytest.approx(a.mean - b.mean)
    assert compare(a, b).stderr == pytest.approx(statistics.stdev(differences) / math.sqrt(30))
    for other in simulate(RandomBot(), 30, seed=2), simulate(RandomBot(), 31, seed=1):
        with pytest.raises(hp.RulesError, match="different deals"):
            compare(a, other)


def test_each_game_seeds_the_bot_afresh():
    class Recording(RandomBot):
        def seeded(self, seed):
            seeds.add(seed)
            return self

    seeds = set()
    simulate(Recording(), 20, seed=1)
    assert len(seeds) == 20


@pytest.mark.parametrize("workers", [1, 3])
def test_pools_give_the_same_totals(workers):
    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(workers) as threads, ProcessPoolExecutor(workers, spawn) as processes:
        assert run(threads) == run(processes) == run()


@pytest.mark.filterwarnings("ignore")  # Dask's own
def test_a_dask_cluster_gives_the_same_totals():
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        assert run(client.get_executor()) == run()
        with pytest.raises(hp.RulesError, match="get_executor"):
            run(client)


def test_an_interruption_cancels_the_waiting_games():
    class Interrupted(Bot):
        def choose(self, view):
            calls.append(view)
            if len(calls) == 1:
                raise KeyboardInterrupt
            return view.legal_cells[0]

    calls = []
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        simulate(Interrupted(), 100_000, executor=pool)
    assert len(calls) < 19 * 50_000


def test_bad_arguments_are_refused():
    with pytest.raises(hp.RulesError, match=r"RandomBot\(\)"):
        simulate(RandomBot, 1)
    with pytest.raises(hp.RulesError, match="at least 1"):
        simulate(RandomBot(), 0)
    with pytest.raises(hp.UnsupportedRuleError, match="BestRay"):
        simulate(RandomBot(), 1, rules=hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.BestRay()))


@settings(max_examples=50)
@given(st.lists(st.integers(-400, 400) | st.integers(0, 10**12), min_size=2))
def test_a_distribution_sums_up_its_totals(totals):
    result = Distribution(totals)
    assert result.mean == pytest.approx(statistics.fmean(totals))
    assert result.stderr == pytest.approx(statistics.stdev(totals) / math.sqrt(len(totals)))
    quantiles = [result.quantile(share) for share in (0, 0.5, 1)]
    assert quantiles == [min(totals), statistics.median_low(totals), max(totals)]
    assert pickle.loads(pickle.dumps(result)) == result
    bars = [*ElementTree.fromstring(result._repr_svg_()).iterfind(".//{*}g/{*}rect")]
    assert 1 <= len(bars) <= 61
    assert max(float(bar.get("height")) for bar in bars) == 200


def test_one_total_has_no_standard_error():
    assert "mean 7.00 &#177; nan" in Distribution([7]).to_svg()


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_in_a_terminal(is_terminal, capsys, monkeypatch):
    monkeypatch.setattr("hexpipes._common.progress._SECONDS_BEFORE_A_BAR", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: is_terminal)
    simulate(RandomBot(), 5)
    assert ("5/5" in capsys.readouterr().err) == is_terminal
