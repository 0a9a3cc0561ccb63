import copy
import functools
import operator
import pickle
import subprocess
import sys
from statistics import fmean

import attrs
import numpy as np
import pytest

import hexpipes as hp
import hexpipes.bots
from hexpipes.bots import Expert, Heuristic, review
from hexpipes.bots.expert.endgame import exact_value
from hexpipes.bots.expert.search import cell_values, searched_values
from hexpipes.bots.expert.shipped import VARIANTS, evaluation_named
from hexpipes.bots.expert.standard.weights import SHIPPED, read_weights, write_weights
from tests.bots.expert.plain import expected_total, line_state, played
from tests.samples import LeftToRight
from tests.test_deal import nines_weigh
from tests.test_package import run_python


def loss_of(bot, seed):
    game = hp.Game.new(seed=seed)
    while not game.is_over:
        game = game.place(bot.choose(game.view()))
    return review(game, expert=Expert(1)).loss


@pytest.mark.parametrize("empty", [1, 2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_the_last_hints_are_exact(seed, empty):
    view = played(seed, 19 - empty).view()
    wanted = {cell: expected_total(view.board.place(cell, view.tile)) for cell in view.legal_cells}
    for depth in (0, 1, 3):
        assert dict(Expert(depth).hints(view)) == pytest.approx(wanted, abs=1e-9)


def test_a_wholly_empty_line_is_solved_too():
    board = hp.Board.parse(
        "... ... ... / 978 973 928 964 / 174 178 123 168 164 / 574 528 563 568 / 924 968 963"
    )
    assert Expert().expected(board) == pytest.approx(expected_total(board))


def test_a_hint_is_the_mean_of_the_next_best_hints():
    view = played(5, 14).view()
    for cell, total in Expert().hints(view).items():
        board = view.board.place(cell, view.tile)
        later = [Expert().hints(hp.View(board, tile, view.rules)) for tile in view.remaining]
        assert total == pytest.approx(fmean(max(hints.values()) for hints in later))


def test_each_draw_of_search_comes_closer_to_the_exact_value():
    network = evaluation_named("standard")
    positions = np.vstack([network.model.position_of(played(n, 15).boards["1"]) for n in range(8)])
    exact = [exact_value(network, position[None]) for position in positions]
    searched = (searched_values(network, positions, draws) for draws in range(3))
    errors = [np.std(values - exact) for values in searched]
    assert 1 > errors[0] > errors[1] > errors[2]


@pytest.mark.parametrize("depth", range(5))
@pytest.mark.parametrize("moves", [6, 10, 13, 14, 16, 18])
def test_it_plays_its_best_hint(depth, moves):
    view, expert = played(moves, moves).view(), Expert(depth)
    hints = expert.hints(view)
    assert tuple(hints) == view.legal_cells
    assert expert.choose(view) == hints.best == max(hints, key=hints.get)


def test_it_copes_with_a_board_on_which_nothing_can_score():
    views = (played(seed, 13, slips=1.0).view() for seed in range(100))
    lines = hp.STANDARD.shape.lines
    view = next(v for v in views if all(line_state(v.board, line) == "dead" for line in lines))
    for depth in range(4):
        assert set(Expert(depth).hints(view).values()) == {hp.score(view.board).total}
        assert Expert(depth).choose(view) == view.legal_cells[0]


def test_without_search_it_gives_away_little():
    # Totals are too noisy to tell bots apart in a few games; losses are not.
    expert, heuristic = (fmean(loss_of(b, n) for n in range(8)) for b in (Expert(0), Heuristic()))
    assert expert < 2 < heuristic


def test_the_coming_draws_make_no_difference():
    tiles = [tile for _, tile in played(1).moves()]
    others = hp.STANDARD_TILES.without(tiles[:8])[::-1]
    games = [hp.Game.new(draws=draws) for draws in (tiles, [*tiles[:8], *others])]
    for _ in range(8):
        first, second = (Expert(2).choose(game.view()) for game in games)
        assert first == second
        games = [game.place(first) for game in games]
    assert games[0].tile != games[1].tile


def test_a_board_turned_half_way_round_gets_the_same_hints():
    view = played(2, 7).view()
    turned = hp.View(hp.Board(view.board.shape, view.board.contents[::-1]), view.tile, view.rules)
    totals, turned_totals = ([*Expert(2).hints(each).values()] for each in (view, turned))
    assert totals == pytest.approx(turned_totals[::-1], abs=0.01)


def test_symbols_and_the_order_of_the_set_make_no_difference():
    view = played(4, 9).view()
    rules = hp.Rules(tiles=hp.PARITY_TILES[::-1])
    marked = hp.View(hp.Board.parse(str(view.board), rules), str(view.tile), rules)
    assert Expert().hints(marked) == Expert().hints(view)


@pytest.mark.parametrize("name", VARIANTS)
def test_it_knows_the_rulebooks_variants(name):
    known = VARIANTS[name]
    scoring = functools.reduce(operator.add, known.scoring.parts[::-1])
    rules = hp.Rules(
        tiles=hp.PARITY_TILES[::-1], placement=known.placement & hp.Free(), scoring=scoring
    )
    measured = {"contiguous": 157.1, "sun-moon": 163.3, "rays": 258.0}[name]
    assert review(hp.Game.new(rules)).start == pytest.approx(measured, abs=2)
    view = played(1, 16, rules).view()
    wanted = {
        c: expected_total(view.board.place(c, view.tile), rules, view.tile)
        for c in view.legal_cells
    }
    assert dict(Expert().hints(view)) == pytest.approx(wanted)


@pytest.mark.parametrize("known", [hp.STANDARD, *VARIANTS.values()])
def test_a_board_moved_off_the_origin_is_the_same_game(known):
    moved = attrs.evolve(known, shape=known.shape.shifted(3, -7))
    game, twin = hp.Game.new(known, seed=1), hp.Game.new(moved, seed=1)
    for _ in range(4):
        hints = Expert(1).hints(game.view()).to_dict()
        assert Expert(1).hints(twin.view()).to_dict() == hints
        game, twin = game.place(hints["best"]), twin.place(Expert(1).choose(twin.view()))


@pytest.mark.parametrize(
    "rules",
    [
        hp.Rules(shape=hp.Shape.hexagon(1)),
        hp.Rules(tiles=hp.STANDARD_TILES[:26]),
        hp.Rules(tiles=[*hp.STANDARD_TILES, hp.Tile(1, 2, 3)]),
        hp.Rules(tiles=hp.TileSet.product([1, 5, 10], [2, 6, 7], [3, 4, 8])),
        hp.Rules(tiles=hp.STANDARD_TILES.with_symbols("123"), scoring=hp.Pipes() + hp.Rays()),
        hp.Rules(placement=LeftToRight()),
        hp.Rules(placement=LeftToRight() & hp.Contiguous()),
        hp.Rules(start=hp.Board.parse("C3=974")),
        hp.Rules(deal=nines_weigh(2)),
        hp.Rules(scoring=2 * hp.Pipes()),
    ],
)
def test_other_rules_point_to_learning(rules):
    for ask in (Expert().choose, Expert().hints):
        with pytest.raises(hp.UnsupportedRuleError, match=r"Expert\.learn"):
            ask(hp.Game.new(rules, seed=1).view())


def test_it_needs_a_view_with_a_tile():
    with pytest.raises(hp.IllegalMoveError, match="no tile"):
        Expert().hints(hp.Game.new(called=True).view())
    with pytest.raises(hp.RulesError, match="View"):
        Expert().choose(hp.Game.new())


@pytest.mark.parametrize("settings", [{"depth": -1}, {"depth": 5}, {"depth": 1.5}, {"weights": 3}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(hp.RulesError, match=f"the {next(iter(settings))} must"):
        Expert(**settings)


def test_it_is_a_small_value():
    expert = Expert(1)
    saved = pickle.dumps(expert)
    assert len(saved) < 200
    assert {pickle.loads(saved)} == {expert.seeded(7)} != {Expert(2)}
    assert SHIPPED.stat().st_size < 4_000_000


def test_weights_survive_saving(tmp_path):
    write_weights(tmp_path / "copy.npz", read_weights(SHIPPED))
    view = played(0, 5).view()
    assert Expert(1, weights=tmp_path / "copy.npz").hints(view) == Expert(1).hints(view)
    with pytest.raises(hp.UnsupportedRuleError, match="standard game alone"):
        Expert(weights=tmp_path / "copy.npz").hints(hp.Game.new(VARIANTS["rays"]).view())


def test_a_hint_that_the_search_solves_gets_no_correction():
    evaluation = copy.copy(evaluation_named("standard"))
    evaluation.margins = (1000,)
    evaluation.can_solve = lambda position, count, lookahead, depth: lookahead > 0
    evaluation.correction = lambda empty, is_hint: 5
    view, model = played(0, 16).view(), evaluation.model
    cells = np.array([*map(view.board.shape.index, view.legal_cells)])
    values = cell_values(
        evaluation, model.position_of(view.board), model.kind_of(view.tile), cells, 2
    )
    assert values == pytest.approx([*Expert().hints(view).values()])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path, arrays: path.write_text("no arrays"),
        lambda path, arrays: np.savez(path, line=arrays["line"]),
        lambda path, arrays: np.savez(path, **arrays | {"line": arrays["line"].T}),
        lambda path, arrays: np.savez(path, **arrays | {"line": arrays["line"] * np.nan}),
        lambda path, arrays: np.savez(path, **arrays | {"line": arrays["line"].astype(object)}),
    ],
    ids=["text", "incomplete", "misshapen", "diverged", "pickled"],
)
def test_other_files_are_not_taken_for_weights(tmp_path, spoil):
    spoil(tmp_path / "weights.npz", read_weights(SHIPPED))
    with pytest.raises(hp.NotationError, match="does not hold"):
        Expert(weights=tmp_path / "weights.npz")


def test_only_the_expert_needs_numpy():
    code = (
        "import sys; sys.modules['numpy'] = None; from hexpipes.bots import *; "
        "print(Heuristic()); from hexpipes.bots import Expert"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout.startswith("Heuristic(")
    assert 'needs numpy; install it with: pip install "hexpipes[bots]"\n' in result.stderr
    assert "hexpipes[learn]" in result.stderr


def test_with_numpy_a_star_import_brings_the_expert():
    assert {"Expert", "review"} <= set(hexpipes.bots.__all__)


def test_threads_leave_blas_as_it_was():
    # In a process of its own, since threadpoolctl heeds whichever thread has set a limit before.
    code = (
        "from concurrent.futures import ThreadPoolExecutor; from threadpoolctl import *; "
        "import hexpipes as hp; from hexpipes.bots import Expert; "
        "before, views = threadpool_info(), [hp.Game.new(seed=n).view() for n in range(24)]; "
        "list(ThreadPoolExecutor(4).map(Expert().choose, views)); "
        "print(threadpool_info() == before)"
    )
    assert run_python(code, OPENBLAS_NUM_THREADS="2").strip() == b"True"
