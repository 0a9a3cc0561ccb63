import cProfile
import pickle
import subprocess
import sys
import threading
import time
from statistics import fmean

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes.bots import Expert, review
from hexpipes.bots.expert import symmetry
from hexpipes.bots.expert.learned import self_play
from hexpipes.bots.expert.learned.compiled.games import fit
from hexpipes.bots.expert.learned.compiled.workspace import workspace_for
from hexpipes.bots.expert.learned.costs import costs_of
from hexpipes.bots.expert.learned.features import NO_ROW
from hexpipes.bots.expert.learned.network import network_values
from hexpipes.bots.expert.learned.wiring import wiring_of
from hexpipes.bots.expert.model import Model, placed
from hexpipes.bots.expert.player import evaluation_for
from hexpipes.bots.expert.search import worth_of_draws
from tests.bots.expert.plain import expected_total
from tests.samples import EvenLines, NinesBonus, column, play_out
from tests.saved.test_games import Paying
from tests.test_deal import nines_weigh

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


def random_weights(wiring, source):
    weights = source.normal(0, 0.2, (wiring.blocks.row_count, 16)).astype(np.float32)
    weights[NO_ROW] = 0
    return weights


ANY_PARTS = st.sampled_from([None, EvenLines(), NinesBonus()])


@settings(max_examples=60)
@given(st.builds(with_custom_parts, testing.rules(table=True), ANY_PARTS))
def test_numba_and_numpy_compute_the_same_network(rules):
    model, source = Model(rules), np.random.default_rng(0)
    wiring = wiring_of(model, 10)
    weights = random_weights(wiring, source)
    games = self_play.play(model, wiring, weights, self_play.deals(model, 3, source), source)
    positions = np.tile(model.start, (3, 1))
    for turn in range(rules.turns):
        positions = placed(positions, games.kinds[:, turn], games.cells[:, turn])
        values = network_values(wiring, weights, positions, model.left(positions))
        assert values == pytest.approx(games.played_values[:, turn], abs=0.002)
    if not rules.table_rules:
        totals = [hp.score(board, rules).total for board in model.boards_of(positions)]
        assert model.totals(positions, 1).tolist() == totals


def test_an_update_follows_the_gradient_of_the_plain_network():
    model, source = Model(SMALL), np.random.default_rng(0)
    wiring = wiring_of(model, 10)
    weights = random_weights(wiring, source)
    game = self_play.play(model, wiring, weights, self_play.deals(model, 1, source), source)
    first_move = game._replace(cells=game.cells[:, :1].copy())
    position = placed(model.start[None], game.kinds[:, 0], game.cells[:, 0])

    def value(weights):
        return network_values(wiring, weights, position, model.left(position))[0]

    # With so large a memory, AdaGrad is plain gradient descent.
    updated, squares = weights.copy(), np.full(len(weights), 1e12, np.float32)
    target = np.full((1, 1), value(weights) + 1, np.float32)
    fit(wiring, updated, squares, workspace_for(wiring), model.start, first_move, target, 1e6)
    step, blocks = updated - weights, wiring.blocks
    for outputs in (
        slice(blocks.type_output, blocks.crossing),
        slice(blocks.cell_output, blocks.board),
        slice(blocks.board_output, blocks.previous),
    ):
        assert step[outputs].any()
        step[outputs] /= 0.3
    rows = np.flatnonzero(step.any(axis=1))
    assert len(rows) > 30
    for row in rows:
        nudge = np.zeros_like(weights)
        nudge[row] = 1e-3 * source.choice([-1, 1], 16)
        change = (value(weights + nudge) - value(weights - nudge)) / 2
        assert change == pytest.approx((step * nudge).sum(), rel=0.05, abs=1e-4)


def test_self_play_obeys_a_policy_that_reads_the_previous_tile():
    rules = hp.Rules(tiles=hp.PARITY_TILES, placement=hp.SunMoonContiguous())
    model, source = Model(rules), np.random.default_rng(0)
    wiring = wiring_of(model, 10)
    weights, deals = random_weights(wiring, source), self_play.deals(model, 10, source)
    games, leaps = self_play.play(model, wiring, weights, deals, source), 0
    for kinds, cells in zip(games.kinds, games.cells, strict=True):
        game = hp.Game.new(rules, draws=[model.kinds[kind] for kind in kinds])
        for cell in (rules.shape.cells[index] for index in cells):
            leaps += cell not in hp.Contiguous().allowed(game.view().board, game.tile, None)
            game = game.place(cell)
    assert leaps > 5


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


def test_what_it_expects_grows_in_step_with_the_points():
    def expected(factor):
        rules = hp.Rules(MEDIUM.shape, scoring=factor * hp.Pipes())
        return Expert.learn(rules, effort=0.001).expected(rules.first_board) / factor

    assert expected(64) == pytest.approx(expected(1), abs=0.05)


def test_its_own_rules_are_the_default(expert):
    board = hp.Game.new(MEDIUM, seed=1).place("B2").view().board
    for same in expert, pickle.loads(pickle.dumps(expert)), attrs.evolve(expert, depth=3):
        assert same.expected(board) == expert.expected(board, MEDIUM)


def test_it_pickles_even_if_its_rules_do_not():
    rules = hp.Rules(column(2), scoring=Paying(lambda board: len(board.tiles)))
    twin = pickle.loads(pickle.dumps(Expert.learn(rules, effort=0.01)))
    assert twin.expected(rules.first_board, rules) == pytest.approx(2)
    with pytest.raises(hp.RulesError, match="pass them"):
        twin.expected(rules.first_board)


class ThreePiles(hp.Deal):
    """Draws the vertical 1s, 5s and 9s in turn."""

    def chances(self, drawn, remaining):
        return {tile: 1 for tile in remaining if tile.vertical == (1, 5, 9)[len(drawn) % 3]}


@pytest.mark.parametrize("parts", [{}, {"placement": hp.Contiguous(), "scoring": Opaque()}])
def test_a_deal_is_asked_only_about_draws_that_it_can_give(parts):
    tiles = hp.TileSet.product([1, 5, 9], [2, 6, 7], [3])
    rules = hp.Rules(hp.Shape.hexagon(1), tiles, deal=ThreePiles(), **parts)
    expert, game = Expert.learn(rules, effort=0.01), hp.Game.new(rules, seed=1)
    for _ in range(3):
        game = game.place(expert.choose(game.view()))
    board, previous = game.view().board, game.view().previous
    wanted = expected_total(board, rules, previous)
    assert expert.expected(board, rules, previous) == pytest.approx(wanted)


def test_a_slow_rule_is_timed_without_disturbing_a_profiler():
    def slowly(board):
        time.sleep(0.009)
        return 1

    model, profile = Model(hp.Rules(scoring=Paying(slowly))), cProfile.Profile()
    boards = np.tile(np.arange(20, dtype=np.int16), (15, 1))
    with profile:
        costs = costs_of(model, boards, 1)
        assert sys.getprofile() is profile or sys.version_info >= (3, 12)
    assert costs.board_seconds > 0.004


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
    # B1 pays a little more for pipes, and B3 is the way to a moonbeam.
    board = hp.Board.parse("964 523 / ... 124 ... / 928 974", solo)
    assert solo.shape.name(blind.choose(hp.View(board, "963", solo))) == "B1"
    assert solo.shape.name(keen.choose(hp.View(board, "963", rules))) == "B3"
    game = hp.Game.new(rules, 2, seed=1)
    while not game.is_over:
        player = game.waiting[0]
        game = game.place(keen.choose(game.view(player)), player)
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
        ({"rules": hp.Rules(scoring=hp.BestRay()), "players": 1}, "at least 2 players"),
        ({"rules": hp.STANDARD, "effort": 0}, "above 0"),
        ({"rules": hp.Pipes()}, "must be a Rules"),
    ],
)
def test_what_cannot_be_learned_is_refused_at_once(arguments, message):
    with pytest.raises(hp.HexpipesError, match=message):
        Expert.learn(**arguments)


GOAL = {"A1": "123", "C3": "978", "E3": "564"}


def meets_the_goal(board):
    return all(str(board[cell]) == tile for cell, tile in GOAL.items())


class GoalAtTheTable(hp.TableRule):
    def awards(self, boards):
        return {
            name: [hp.Award("goal", 200, GOAL)] * meets_the_goal(boards[name]) for name in boards
        }


@pytest.mark.parametrize(
    ("rule", "prize"),
    [
        (Paying(lambda board: 200 * meets_the_goal(board)), 200),
        (Paying(lambda board: 300) + Paying(lambda board: -200 * meets_the_goal(board)), -200),
        (GoalAtTheTable(), 200),
    ],
)
def test_an_award_that_it_never_met_counts_from_the_move_that_wins_it(monkeypatch, rule, prize):
    # No sample table meets so rare a goal, and such a table rule is refused unless it pays more.
    monkeypatch.setattr(symmetry, "_may_give_awards", lambda *_: True)
    rules = hp.Rules(scoring=hp.Pipes() + rule)
    expert = Expert.learn(rules, players=2, effort=0.005)
    board = hp.Board.parse("A1=123 C3=978")
    hints = expert.hints(hp.View(board, "564", rules))
    others = [total for cell, total in hints.items() if rules.shape.name(cell) != "E3"]
    assert hints["E3"] - fmean(others) == pytest.approx(prize, abs=20)
    won = board.place("E3", "564")
    assert expert.expected(won) == pytest.approx(hints["E3"], abs=20)
    later = expert.hints(hp.View(won, "974", rules))
    assert later[later.best] == pytest.approx(hints["E3"], abs=20)


def test_an_award_that_it_knows_is_not_counted_twice():
    rules = hp.Rules(MEDIUM.shape, scoring=hp.Pipes() + Paying(lambda b: 50 * bool(b["B2"])))
    expert, plain = (Expert.learn(each, effort=0.02) for each in (rules, hp.Rules(MEDIUM.shape)))
    board = rules.first_board.place("B2", "974")
    assert expert.expected(board) - plain.expected(board) == pytest.approx(50, abs=10)


def test_the_last_hint_under_best_ray_is_the_mean_against_its_kept_rivals():
    rules = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.BestRay())
    expert = Expert.learn(rules, players=2, effort=0.002)
    # Column C is a ray of five nines, which next to no rival has.
    nines = [tile for tile in rules.tiles if tile.vertical == 9]
    ray = max(([t for t in nines if t.symbol is symbol] for symbol in hp.Symbol), key=len)
    rest = rules.tiles.without(ray)
    board = hp.Board(rules.shape, [*rest[:7], *ray, *rest[7:14]])
    rivals = Model(rules).boards_of(expert._learned.kept_boards[1::2])
    totals = [hp.score_table({"me": board, "rival": each}, rules)["me"].total for each in rivals]
    hints = expert.hints(hp.View(board.remove("C3"), board["C3"], rules))
    assert hints["C3"] == pytest.approx(fmean(totals))
    assert hints["C3"] > hp.score(board).total + 55


def test_the_built_in_expert_claims_only_what_it_knows():
    rules = hp.Rules(
        tiles=hp.PARITY_TILES, placement=hp.Contiguous(), scoring=hp.Pipes() + hp.Rays()
    )
    with pytest.raises(hp.UnsupportedRuleError, match="just one of Contiguous, SunMoon"):
        Expert().hints(hp.Game.new(rules).view())
