import pickle
import subprocess
import sys
import threading
from pathlib import Path
from statistics import fmean

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes.bots import Expert, review
from hexpipes.bots.expert.learned import self_play
from hexpipes.bots.expert.learned.layout import layout_of
from hexpipes.bots.expert.learned.network import network_values
from hexpipes.bots.expert.model import Model, placed
from hexpipes.bots.expert.player import evaluation_for
from hexpipes.bots.expert.search import worth_of_draws
from tests.bots.expert.plain import expected_total
from tests.samples import EvenLines, LeftToRight, NinesBonus, column, play_out
from tests.test_deal import nines_weigh

DATA = Path(__file__).parents[3] / "data"
TILES = hp.TileSet.product([1, 9], [2, 7], [3, 8])
SHAPE = hp.Shape([(0, 0), (0, 1), (1, -1), (1, 0), (1, 1)])


class Opaque(hp.BoardRule):
    def awards(self, board):
        return hp.Pipes().awards(board)


SMALL = hp.Rules(SHAPE, TILES[1:], hp.Contiguous(), Opaque(), deal=nines_weigh(3))
MEDIUM = hp.Rules(
    hp.Shape.hexagon(1) | hp.Shape([(2, -1), (2, 0)]), scoring=hp.Pipes() + EvenLines(1)
)


@pytest.fixture(scope="module")
def expert():
    return Expert.learn(MEDIUM, effort=0.1)


def with_custom_parts(rules, extra):
    return attrs.evolve(rules, scoring=rules.scoring + extra) if extra else rules


ANY_PARTS = st.sampled_from([None, EvenLines(), NinesBonus()])


@settings(max_examples=60)
@given(st.builds(with_custom_parts, testing.rules(table=True), ANY_PARTS))
def test_numba_and_numpy_compute_the_same_network(rules):
    model, source = Model(rules), np.random.default_rng(0)
    layout = layout_of(model, 10)
    weights = source.normal(0, 0.2, (layout.offsets.rows, 16)).astype(np.float32)
    weights[0] = 0
    games = self_play.play(model, layout, weights, self_play.deals(model, 3, source), source)
    positions = np.tile(model.start, (3, 1))
    for turn in range(rules.turns):
        positions = placed(positions, games.kinds[:, turn], games.moves[:, turn])
        values = network_values(layout, weights, positions, model.left(positions))
        assert values == pytest.approx(games.chosen[:, turn], abs=0.002)
    if not rules.table_rules:
        totals = [hp.score(board, rules).total for board in model.boards_of(positions)]
        assert self_play.final_totals(model, positions, 1).tolist() == totals


@settings(max_examples=25)
@given(st.builds(with_custom_parts, testing.rules(max_cells=4), ANY_PARTS), st.integers(0, 9))
def test_hints_on_a_small_variant_are_the_brute_force_expectation(rules, seed):
    rules = attrs.evolve(rules, tiles=rules.tiles[: rules.turns + 2])
    expert, game = Expert.learn(rules, effort=0.001), hp.Game.new(rules, seed=seed)
    assert review(game, expert=expert).start == pytest.approx(
        expected_total(rules.first_board, rules)
    )
    while not game.is_over:
        view = game.view()
        boards = {cell: view.board.place(cell, view.tile) for cell in view.legal_cells}
        wanted = {cell: expected_total(board, rules, view.tile) for cell, board in boards.items()}
        assert dict(expert.hints(view)) == pytest.approx(wanted)
        game = game.place(view.legal_cells[seed % len(boards)])


def test_the_network_alone_plays_near_the_optimum():
    network = evaluation_for(Expert.learn(SMALL, effort=0.5), SMALL)
    model = network.model

    def mean_of_its_play(board, previous):
        if board.is_full:
            return hp.score(board, SMALL).total
        mean = 0
        for tile, chance in hp.View(board, None, SMALL).chances.items():
            options = [
                board.place(cell, tile)
                for cell in hp.View(board, tile, SMALL, previous).legal_cells
            ]
            values = network.values(np.vstack([model.position_of(each, tile) for each in options]))
            mean += chance * mean_of_its_play(options[values.argmax()], tile)
        return mean

    optimum = expected_total(SMALL.first_board, SMALL)
    assert optimum - 0.3 < mean_of_its_play(SMALL.first_board, None) <= optimum + 1e-9
    assert (
        fmean(play_out(hp.Game.new(SMALL, seed=n)).scores()["1"].total for n in range(50))
        < optimum - 5
    )


def test_it_averages_what_it_expects(expert):
    def total_less_luck(seed):
        game, luck = hp.Game.new(MEDIUM, seed=seed), 0
        while not game.is_over:
            view = game.view()
            best, mean = worth_of_draws(network, network.model.position_of(view.board))
            luck += best[network.model.kind_of(view.tile)] - mean
            game = game.place(expert.choose(view))
        return game.scores()["1"].total - luck

    network = evaluation_for(expert, MEDIUM)
    assert fmean(map(total_less_luck, range(60))) == pytest.approx(
        expert.expected(MEDIUM.first_board, MEDIUM), abs=1.5
    )


def test_a_seed_fixes_the_expert():
    first, same, other = (Expert.learn(SMALL, seed=seed, effort=0.02) for seed in (1, 1, -1))
    assert first == same != other


def test_it_survives_saving_and_pickling(expert, tmp_path):
    expert.save(tmp_path / "mine")
    reordered = attrs.evolve(MEDIUM, scoring=EvenLines(1) + hp.Pipes())
    hints = dict(expert.hints(hp.Game.new(MEDIUM, seed=1).view()))
    for twin in Expert.load(tmp_path / "mine", reordered), pickle.loads(pickle.dumps(expert)):
        assert twin == expert
        assert dict(twin.hints(hp.Game.new(reordered, seed=1).view())) == hints


def test_a_file_of_format_1_still_opens():
    rules = attrs.evolve(
        MEDIUM, scoring=hp.Pipes() + NinesBonus(), deal=nines_weigh(2), placement=LeftToRight()
    )
    assert Expert.load(DATA / "expert-1.npz", rules).expected(
        rules.first_board, rules
    ) == pytest.approx(48.71, abs=0.01)


@pytest.mark.parametrize(
    ("part", "other"),
    [
        ("scoring", hp.Pipes() + EvenLines(2)),
        ("placement", hp.Contiguous()),
        ("deal", nines_weigh(2)),
    ],
)
def test_it_answers_for_no_other_rules(expert, tmp_path, part, other):
    rules = attrs.evolve(MEDIUM, **{part: other})
    expert.save(tmp_path / "mine.npz")
    with pytest.raises(hp.RulesError, match=f"differ in their {part}"):
        Expert.load(tmp_path / "mine.npz", rules)
    for ask in expert.hints, expert.choose:
        with pytest.raises(hp.UnsupportedRuleError, match=rf"another {part}.*Expert\.learn"):
            ask(hp.Game.new(rules).view())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda arrays: {},
        lambda arrays: arrays | {"weights": arrays["weights"][1:]},
        lambda arrays: arrays | {"weights": arrays["weights"] * np.nan},
        lambda arrays: arrays | {"weights": arrays["weights"].astype(object)},
        lambda arrays: arrays | {"numbers": arrays["numbers"][:3]},
        lambda arrays: arrays | {"header": arrays["header"][:-9]},
    ],
)
def test_a_damaged_file_is_refused(expert, tmp_path, spoil):
    expert.save(path := tmp_path / "mine.npz")
    with np.load(path) as arrays:
        spoilt = spoil(dict(arrays))
    np.savez(path, **spoilt)
    with pytest.raises(hp.NotationError, match=r"not a saved expert|do not fit"):
        Expert.load(path, MEDIUM)


def test_it_plays_without_numba(tmp_path):
    Expert.learn(hp.Rules(column(3)), effort=0.01).save(tmp_path / "mine.npz")
    code = (
        "import sys; sys.modules['numba'] = None; import hexpipes as hp, hexpipes.bots as b; "
        "rules = hp.Rules(hp.Shape((0, r) for r in range(3))); "
        "print(b.Expert.load('mine.npz', rules).hints(hp.Game.new(rules).view())); "
        "b.Expert.learn(rules)"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert "Expected final totals" in result.stdout
    assert result.stderr.endswith('pip install "hexpipes[learn]"\n')


def test_at_a_table_it_plays_for_the_bonus_and_a_review_adds_up():
    solo = hp.Rules(hp.Shape.hexagon(1), hp.PARITY_TILES)
    rules = attrs.evolve(solo, scoring=hp.Pipes() + hp.BestRay())
    keen, blind = Expert.learn(rules, players=2, effort=0.2), Expert.learn(solo, effort=0.1)
    margins = []
    for seed in range(40):
        game = hp.Game.new(rules, 2, seed)
        while not game.is_over:
            view = game.view("2")
            game = game.place(keen.choose(game.view("1")), "1")
            game = game.place(blind.choose(hp.View(view.board, view.tile, solo)), "2")
        margins.append(game.scores()["1"].total - game.scores()["2"].total)
    assert fmean(margins) > 10
    result = review(game, "1", expert=keen)
    assert result.start + result.luck - result.loss == pytest.approx(game.scores()["1"].total)
    with pytest.raises(hp.UnsupportedRuleError, match=r"for 2 players.*players=3"):
        review(hp.Game.new(rules, 3), "1", expert=keen)


def test_an_interruption_leaves_no_thread_running():
    def interrupt(share):
        shares.append(share)
        if len(shares) == 3:
            raise KeyboardInterrupt

    shares = []
    with pytest.raises(KeyboardInterrupt):
        Expert.learn(hp.STANDARD, progress=interrupt)
    assert 0 < shares[0] < shares[2] < 0.1
    assert not [thread for thread in threading.enumerate() if "ThreadPool" in thread.name]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": hp.Rules(column(101), TILES[:1] * 101)}, "up to 100 cells"),
        ({"rules": hp.Rules(scoring=hp.Rays())}, "suns and moons"),
        ({"rules": hp.Rules(scoring=hp.BestRay())}, "at least 2 players"),
        ({"rules": hp.STANDARD, "effort": 0}, "above 0"),
        ({"rules": hp.Pipes()}, "must be a Rules"),
    ],
)
def test_what_cannot_be_learned_is_refused_at_once(arguments, message):
    with pytest.raises(hp.HexpipesError, match=message):
        Expert.learn(**arguments)
