import contextlib
import itertools
import math
import os
import signal
import sys
import threading

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ortools.sat.python import cp_model

import hexpipes as hp
from hexpipes import testing
from hexpipes.analysis import best_board, best_boards, best_totals, score_many, simulate
from hexpipes.analysis.solver import annealing, line_engine, plan_engine, sat_engine
from hexpipes.analysis.solver.annealing import annealed
from hexpipes.analysis.solver.assignment import Assignment
from hexpipes.analysis.solver.local_search import local_search
from hexpipes.analysis.solver.puzzle import puzzle_of
from hexpipes.bots import Heuristic
from tests.samples import BEST, PLAYED, PLAYED_TILES, EvenLines, LeftToRight, NinesBonus, column

RAYS = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.Rays())
LARGE = hp.Rules(
    hp.Shape.hexagon(4), hp.TileSet.product([1, 4, 9, 12], [2, 6, 7, 11], [3, 5, 8, 10])
)


def random_draws(count, size=27):
    return np.random.default_rng(0).random((count, size)).argsort()[:, :19]


def by_sat(puzzle):
    with contextlib.closing(sat_engine.SatSearch(puzzle)) as search:
        assert search.is_done(300)
        return search.found.arrangement, search.bound


def each_engines_answer(puzzle):
    yield by_sat(puzzle)
    if line_engine.suits(puzzle):
        yield line_engine.best(puzzle, math.inf)
    if plan_engine.suits(puzzle):
        (arrangement,), bound = plan_engine.best(puzzle, 1, math.inf)
        yield arrangement, bound


@pytest.fixture
def only_numpy(monkeypatch):
    for module in "numba", "ortools", "tqdm":
        monkeypatch.setitem(sys.modules, module, None)


def brute_force(rules, keep):
    """The best total, and every board that reaches it."""
    totals = {}
    for tiles in set(
        itertools.permutations(hp.View(keep, None, rules).remaining, len(keep.empty_cells))
    ):
        placed = dict(zip(keep.empty_cells, tiles, strict=True))
        board = hp.Board(rules.shape, [keep[cell] or placed[cell] for cell in rules.shape])
        totals[board] = hp.score(board, rules).total
    best = max(totals.values())
    return best, sorted((board for board in totals if totals[board] == best), key=str)


@st.composite
def small_puzzles(draw, simple):
    shape = draw(testing.shapes(max_cells=5) | st.just(hp.Shape([(0, 0), (0, 1), (1, 0), (1, 1)])))
    tiles = draw(testing.tile_sets(len(shape), symbols=True))[:6]
    if simple:
        tiles = [hp.Tile(*(4 if p is hp.WILD else p for p in t.pipes), t.symbol) for t in tiles]
        some = st.sampled_from([hp.Pipes(), hp.Rays(), EvenLines(), hp.Pipes().on(shape.cells[:3])])
        scoring = draw(some | st.builds(hp.Scoring.__add__, some, some))
    else:
        scoring = draw(testing.scorings(shape))
    start = draw(st.none() | testing.starts(shape, hp.TileSet(tiles)))
    rules = hp.Rules(shape, tiles, scoring=scoring, start=start)
    return rules, draw(st.just(rules.first_board) | testing.boards(rules))


@settings(max_examples=200)
@given(st.booleans().flatmap(small_puzzles))
def test_the_solver_agrees_with_brute_force(puzzle):
    rules, keep = puzzle
    total, boards = brute_force(rules, keep)
    solution = best_board(rules=rules, keep=keep)
    assert (solution.total, solution.bound, solution.proven) == (total, total, True)
    assert solution.board in boards
    assert best_boards(rules=rules, keep=keep) == boards
    for arrangement, bound in each_engines_answer(puzzle := puzzle_of(..., rules, keep)):
        assert puzzle.board(arrangement) in boards
        assert bound + puzzle.printed_points == total
    row = [rules.tiles.index(boards[0][cell]) for cell in rules.first_board.empty_cells]
    assert best_totals([row], rules=rules)[0] == best_board(boards[0], rules=rules).total >= total


class Pairs(hp.Pipes):
    def scored_lines(self, shape):
        pairs = (
            (line.axis, pair) for line in shape.lines for pair in itertools.pairwise(line.cells)
        )
        return [hp.Line(*pair) for pair in pairs]


@pytest.mark.parametrize(
    "rules",
    [
        hp.Rules(
            column(2), hp.STANDARD_TILES.take("173 964"), scoring=3 * hp.Pipes() + -4 * hp.Pipes()
        ),
        hp.Rules(column(3), hp.STANDARD_TILES.take("923 964 178 123"), scoring=Pairs()),
    ],
    ids=["a bound that is a hair off", "overlapping lines"],
)
def test_awkward_variants(rules):
    total, boards = brute_force(rules, hp.Board(rules.shape))
    assert best_board(rules=rules).bound == total
    assert best_boards(rules=rules) == boards


def test_the_standard_game_has_16_best_boards():
    boards = best_boards()
    assert len(set(boards)) == len(boards) == 16
    assert hp.Board.parse(BEST) in boards
    assert {hp.score(board).total for board in boards} == {307} == {best_board().total}
    assert boards._repr_svg_().count('data-cell="C3"') == 16
    assert "2 boards" in boards[:2]._repr_svg_()
    with pytest.raises(hp.RulesError, match="over 15 boards"):
        best_boards(limit=15)


def test_both_engines_agree_on_random_draws():
    draws = random_draws(200)
    for row, total in zip(draws, best_totals(draws), strict=True):
        puzzle = puzzle_of([hp.STANDARD_TILES[index] for index in row], hp.STANDARD)
        arrangement, bound = by_sat(puzzle)
        assert hp.score(puzzle.board(arrangement)).total == bound == total


def test_both_engines_agree_on_two_rules():
    rules = attrs.evolve(RAYS, shape=hp.Shape.hexagon(1))
    for row in random_draws(5):
        puzzle = puzzle_of([rules.tiles[index] for index in row[:9]], rules)
        assert plan_engine.best(puzzle, 1, math.inf)[1] == by_sat(puzzle)[1]


def test_both_engines_agree_on_wild_pipes():
    jokers = [hp.Tile(hp.WILD, hp.WILD, hp.WILD), hp.Tile(hp.WILD, 7, hp.WILD)]
    rules = hp.Rules(tiles=[*hp.STANDARD_TILES, *jokers])
    for row in random_draws(3):
        keep = hp.Board(rules.shape, [*jokers, *(rules.tiles[n] for n in row[:3]), *[None] * 14])
        puzzle = puzzle_of([rules.tiles[index] for index in row[:17]], rules, keep)
        assert plan_engine.suits(puzzle)
        assert plan_engine.best(puzzle, 1, math.inf)[1] == by_sat(puzzle)[1]


def test_the_general_engine_takes_over_when_the_fast_one_gives_up(monkeypatch):
    draws = random_draws(2)
    expected = best_totals(draws).tolist()
    monkeypatch.setattr(plan_engine, "_STEPS", 1)
    assert plan_engine.best(puzzle_of(..., hp.STANDARD), 1, math.inf) is None
    assert best_totals(draws).tolist() == expected


def test_a_played_boards_tiles_are_rearranged():
    board = hp.Board.parse(PLAYED)
    solution = best_board(board)
    assert sorted(map(str, solution.board.tiles)) == sorted(PLAYED_TILES)
    assert solution.total == best_board(PLAYED_TILES).total == best_board(PLAYED).total > 219
    assert best_board(board, keep=board).board == board


def test_tiles_bring_their_own_symbols():
    rules = hp.Rules(column(2), scoring=hp.Rays(sun=7, moon=0))
    assert best_board("123s 974s 124m", rules=rules).total == 2 * 7 + 4 * 7
    with pytest.raises(hp.MissingSymbolError):
        best_board(rules=rules)


@pytest.mark.parametrize("rules", [LARGE, RAYS], ids=["general", "fast"])
def test_a_search_cut_short_gives_its_bound(rules):
    solution = best_board(rules=rules, time_limit=0)
    assert not solution.proven
    assert hp.score(solution.board, rules).total == solution.total < solution.bound
    assert f"between {solution.total} and {solution.bound}" in repr(solution)
    assert "Not proven" in solution.to_svg()


class NinesAtTheEnds(hp.BoardRule):
    """No line rule predicts it, and simple play gets nearly all that it offers."""

    def awards(self, board):
        ends = {*board.shape.cells[:3], *board.shape.cells[-3:]} & {*board.filled_cells}
        return [hp.Award("end", 10, [cell]) for cell in ends if board[cell].vertical == 9]


class NinesFirst(hp.Deal):
    def chances(self, drawn, remaining):
        return {tile: 50 if tile.vertical == 9 else 1 for tile in remaining}


WIDE = hp.Rules(tiles=LARGE.tiles)
HARD = {
    "many tiles": WIDE,
    "two rules": RAYS,
    "a penalty": attrs.evolve(WIDE, scoring=hp.Pipes() + -3 * EvenLines()),
    "only penalties": hp.Rules(scoring=-1 * hp.Pipes() + -1 * EvenLines()),
    "a board rule": hp.Rules(scoring=NinesAtTheEnds()),
    "a placement": attrs.evolve(WIDE, placement=LeftToRight()),
    "a deal": attrs.evolve(WIDE, deal=NinesFirst()),
    "printed tiles": attrs.evolve(WIDE, start=hp.Board.parse("C3=978 A1=123")),
    "37 cells": attrs.evolve(LARGE, shape=hp.Shape.hexagon(3)),
}


@pytest.fixture
def no_time(monkeypatch):
    """Every search is over before it begins, however fast the machine."""
    monkeypatch.setattr("hexpipes.analysis.solver.best._LEAST_SECONDS", 0)


@pytest.mark.usefixtures("no_time")
@pytest.mark.parametrize("name", HARD)
def test_with_no_time_the_answer_still_reaches_the_mean_of_simple_play(name):
    rules = HARD[name]
    played = simulate(Heuristic(), 40, rules=rules, seed=1)
    assert best_board(rules=rules, time_limit=0).total >= played.mean

    draws = [tile for _, tile in played.game(0).moves()]
    totals = []
    for order in np.random.default_rng(0).random((20, len(draws))).argsort():
        game = hp.Game.new(rules, draws=[draws[n] for n in order])
        while not game.is_over:
            game = game.place(Heuristic().choose(game.view()))
        totals.append(game.scores()["1"].total)
    solution = best_board(draws, rules=rules, time_limit=0)
    assert solution.total >= np.mean(totals)
    assert sorted(map(str, solution.board.tiles)) == sorted(map(str, game.boards["1"].tiles))


@pytest.mark.usefixtures("no_time")
def test_a_board_too_large_to_play_is_annealed_however_short_the_time():
    rules = hp.Rules(hp.Shape.hexagon(6), [*hp.STANDARD_TILES] * 5)
    played = simulate(Heuristic(), 2, rules=rules, seed=1)
    assert best_board(rules=rules, time_limit=0).total >= played.mean


@pytest.mark.usefixtures("no_time")
def test_simple_play_leaves_the_kept_tiles_alone():
    rules, keep = HARD["a board rule"], hp.Board.parse("A1=123 E3=578")
    solution = best_board(rules=rules, keep=keep, time_limit=0)
    assert (solution.total, solution.board["A1"], solution.board["E3"]) == (40, *keep.tiles)


@pytest.mark.usefixtures("no_time")
def test_a_rule_that_only_copes_with_full_boards_is_still_solved():
    assert best_board(rules=hp.Rules(scoring=NinesOnTheLeft()), time_limit=0).board.is_full


SEPARATE = hp.Shape((2 * q, 2 * r) for q in range(4) for r in range(3))
PUBLISHED = hp.Shape(
    zip(
        [2, 1, 3, 2, 1, 3, 2, 2, 2, 1, 3, 2, 1, 3, 2],
        [-1, 0, -1, 0, 1, 0, 1, 2, 3, 4, 3, 4, 5, 4, 5],
        strict=True,
    )
)


@pytest.mark.usefixtures("only_numpy")
def test_sparse_shapes_are_proven_with_numpy_alone():
    sums = sorted(sum(tile.pipes) for tile in hp.STANDARD_TILES)
    for rules, total in [
        (hp.Rules(SEPARATE), sum(sums[-12:])),
        (hp.Rules(SEPARATE, scoring=-1 * hp.Pipes()), -sum(sums[:12])),
        (hp.Rules(PUBLISHED), 273),
    ]:
        solution = best_board(rules=rules)
        assert (solution.total, solution.proven) == (total, True)


@pytest.mark.parametrize("seed", range(12))
def test_the_line_engine_agrees_with_cp_sat_on_ragged_shapes(seed):
    source = np.random.default_rng(seed)
    shape = hp.Shape(hp.STANDARD.shape.cells[n] for n in source.permutation(19)[:11])
    jokers = [hp.Tile(hp.WILD, hp.WILD, hp.WILD), hp.Tile(hp.WILD, 7, 8)][: seed % 3]
    tiles = [*jokers, *(hp.STANDARD_TILES[n] for n in source.integers(27, size=12))]
    scoring = hp.Pipes(wild=10) + seed % 2 * hp.Pipes(wild=10).on(shape.cells[:6])
    keep = hp.Board(shape, [tiles[-1] if seed > 5 else None, *[None] * 10])
    puzzle = puzzle_of(..., hp.Rules(shape, tiles, scoring=scoring), keep)
    assert line_engine.suits(puzzle)
    arrangement, bound = line_engine.best(puzzle, math.inf)
    assert hp.score(puzzle.board(arrangement), puzzle.rules).total == bound == by_sat(puzzle)[1]


def test_the_line_engine_cut_short_gives_a_good_board_and_a_true_bound():
    puzzle = puzzle_of(..., hp.STANDARD)
    arrangement, bound = line_engine.best(puzzle, deadline=0)
    assert 250 <= hp.score(puzzle.board(arrangement)).total <= 307 < bound


@pytest.mark.parametrize("seed", range(20))
def test_an_assignment_stays_the_heaviest_as_weights_fall(seed):
    source = np.random.default_rng(seed)
    weights, places = source.integers(-5, 10, (6, 6)), np.arange(6)
    orders = np.array([*itertools.permutations(places)])
    assignment = Assignment.heaviest(weights.tolist())
    for _ in range(4):
        heaviest = weights[places, orders].sum(axis=1).max()
        assert assignment.weight == weights[places, assignment.order()].sum() == heaviest
        some, changes = source.permutation(6)[:3], source.integers(-4, 1, 6)
        weights[some] += changes
        assignment = assignment.lowered(some.tolist(), changes.tolist())


def test_the_plan_search_is_compiled_only_once_that_repays(monkeypatch):
    compiled_calls = []
    compiled_search = plan_engine.compiled_search

    def counted(*arguments):
        compiled_calls.append(arguments)
        return compiled_search(*arguments)

    monkeypatch.setattr(plan_engine, "compiled_search", counted)
    monkeypatch.setattr(plan_engine._Searcher, "plain_seconds", -math.inf)
    plain = best_boards(PLAYED)
    assert not compiled_calls
    # This runs out in the middle of the search.
    plan_engine._Searcher.plain_seconds = plan_engine._SECONDS_TO_COMPILE - 1e-6
    assert best_boards(PLAYED) == plain
    assert len(compiled_calls) == 1


@pytest.mark.usefixtures("only_numpy")
def test_without_the_extra_an_answer_is_proven_or_says_what_to_install():
    assert best_board(PLAYED).total == 275
    assert best_board(rules=attrs.evolve(RAYS, shape=hp.Shape.hexagon(1))).proven
    cut_short = best_board(rules=RAYS, time_limit=0.3)
    assert cut_short.total <= 459 < cut_short.bound
    assert 'pip install "hexpipes[analysis]"' in cut_short.notes[1]
    for solve in [
        lambda: best_board(rules=HARD["a penalty"]),
        lambda: best_board(rules=HARD["a board rule"]),
        lambda: best_boards(rules=HARD["a penalty"]),
        lambda: best_totals([range(19)]),
    ]:
        with pytest.raises(ImportError, match=r"hexpipes\[analysis\]"):
            solve()


def test_the_default_limit_is_finite():
    assert best_board.__kwdefaults__["time_limit"] == 30


@pytest.mark.parametrize("status", [cp_model.MODEL_INVALID, cp_model.INFEASIBLE, cp_model.UNKNOWN])
@pytest.mark.parametrize("solve", [best_board, best_boards])
def test_an_unexpected_status_is_raised(solve, status, monkeypatch):
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda *_: status)
    with pytest.raises(Exception, match=status.name):
        solve(rules=hp.Rules(column(3), scoring=-1 * hp.Pipes()))


@settings(max_examples=30)
@given(small_puzzles(simple=False).filter(lambda puzzle: not puzzle[1].is_full))
def test_the_local_search_knows_its_totals_and_reaches_the_best(puzzle):
    rules, keep = puzzle
    puzzle = puzzle_of(..., rules, keep)
    steps = [*itertools.islice(local_search(puzzle), 30)]
    for total, arrangement in steps:
        assert total + puzzle.printed_points == hp.score(puzzle.board(arrangement), rules).total
    assert max(steps)[0] + puzzle.printed_points == brute_force(rules, keep)[0]


@pytest.mark.parametrize("seed", range(3))
def test_annealing_comes_near_the_best_of_the_standard_game(seed):
    puzzle = puzzle_of(..., hp.STANDARD)
    *_, (total, order) = annealed(puzzle, 100_000, seed)
    assert hp.score(puzzle.board(order)).total == total >= 250  # a shuffle averages 11


class NinesOnTheLeft(hp.BoardRule):
    """No line rule predicts it, so only annealing on the real total can find its best."""

    def awards(self, board):
        left = [cell for cell in board.shape.cells[:9] if board[cell].vertical == 9]
        right = [cell for cell in board.shape.cells[10:] if board[cell].vertical == 1]
        return [hp.Award("in place", 1, [cell]) for cell in left + right]


def test_annealing_on_a_board_rule_comes_near_the_best():
    puzzle = puzzle_of(..., hp.Rules(scoring=NinesOnTheLeft()))
    best = max(itertools.islice(local_search(puzzle), 1_500))
    assert hp.score(puzzle.board(best.arrangement), puzzle.rules).total == best.total >= 17


@pytest.mark.parametrize("scoring", [hp.Pipes(), hp.Pipes() + NinesBonus()])
def test_no_step_or_restart_of_the_local_search_moves_a_kept_tile(scoring):
    # The two spoil the middle line, so any search would gladly move them.
    rules = hp.Rules(hp.Shape.hexagon(1), hp.STANDARD_TILES[::2], scoring=scoring)
    keep = hp.Board(rules.shape, [None, None, rules.tiles[0], rules.tiles[-1], None, None, None])
    puzzle = puzzle_of(..., rules, keep)
    finds = [found for found in itertools.islice(local_search(puzzle), 1_500) if found.arrangement]
    boards = {puzzle.board(found.arrangement) for found in finds}
    assert len(boards) > 1
    assert {board.contents[2:4] for board in boards} == {keep.contents[2:4]}


def test_a_board_rule_gets_the_best_board_and_no_claim():
    rules = hp.Rules(column(4), hp.STANDARD_TILES[3::4], scoring=hp.Pipes() + NinesBonus(-9))
    keep = hp.Board(rules.shape, [rules.tiles[-1], None, None, None])
    total, boards = brute_force(rules, keep)
    solution = best_board(rules=rules, keep=keep)
    assert (solution.total, solution.bound, solution.proven) == (total, None, False)
    assert solution.board in boards
    assert "Not proven" in repr(solution)


def test_both_engines_agree_on_two_jokers():
    jokers = [hp.Tile(hp.WILD, hp.WILD, hp.WILD)] * 2
    rules = hp.Rules(tiles=[*hp.STANDARD_TILES[::2], *hp.STANDARD_TILES[1:6:2], *jokers])
    puzzle = puzzle_of(..., rules)
    assert plan_engine.best(puzzle, 1, math.inf)[1] == by_sat(puzzle)[1]


def test_the_result_says_that_it_ignores_the_placement_policy():
    assert "ignoring Contiguous()" in repr(best_board(rules=hp.Rules(placement=hp.Contiguous())))
    assert best_board().notes == ()


@pytest.mark.parametrize("scoring", [hp.Pipes(), hp.Pipes() + -1 * EvenLines()])
def test_draws_may_name_either_copy_of_a_tile(scoring):
    rules = hp.Rules(column(3), [*hp.STANDARD_TILES[:2]] * 2, scoring=scoring)
    expected = best_board("123 123 124", rules=rules).total
    assert best_totals([[0, 2, 1], [0, 0, 3]], rules=rules).tolist() == [expected] * 2
    with pytest.raises(hp.RulesError, match="row 1, tile 123 appears 3 times"):
        best_totals([[0, 2, 1], [0, 0, 2]], rules=rules)


@pytest.mark.parametrize("rule", [NinesBonus(), hp.BestRay()])
@pytest.mark.parametrize(
    "solve",
    [
        lambda **k: best_board(time_limit=math.inf, **k),
        best_boards,
        lambda **k: best_totals([], **k),
    ],
)
def test_a_proof_is_refused_for_other_kinds_of_rule(solve, rule):
    with pytest.raises(hp.UnsupportedRuleError, match=type(rule).__name__):
        solve(rules=hp.Rules(scoring=hp.Pipes() + rule))


@pytest.mark.parametrize(
    ("solve", "message"),
    [
        (lambda: best_board(PLAYED_TILES[:18]), "18 tiles cannot fill 19 cells"),
        (lambda: best_board(["123"] * 19), "appears 19 times"),
        (lambda: best_board(np.arange(19)), "not their indexes"),
        (lambda: best_board(time_limit=math.nan), "seconds"),
        (lambda: best_board(time_limit=None), "number of seconds, not None"),
        (lambda: best_totals([[-1, *range(18)]]), "column 0 holds -1"),
        (lambda: best_totals([[*range(18), 27]]), "column 18 holds 27"),
        (lambda: best_totals([range(20)]), r"\(rows, 19\)"),
    ],
)
def test_bad_input_is_refused(solve, message):
    with pytest.raises(hp.RulesError, match=message):
        solve()


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    "solve",
    [
        lambda: best_board(rules=LARGE, time_limit=math.inf),
        lambda: best_totals(np.broadcast_to(range(19), (10**7, 19))),
        lambda: best_totals([range(61)] * 10, rules=LARGE),
    ],
)
def test_ctrl_c_stops_a_long_run(solve):
    def press_ctrl_c():
        # Again if need be: Python drops an interrupt that lands in Hypothesis's GC callback.
        while not stopped.wait(1):
            os.kill(os.getpid(), signal.SIGINT)

    best_totals(random_draws(1))
    stopped = threading.Event()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press_ctrl_c).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            solve()
    finally:
        stopped.set()
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("solve", [best_board, best_boards, best_totals, score_many])
def test_a_result_with_only_a_total_is_not_taken_for_the_whole_set(solve):
    result = hp.Scorebook().add("1", {"red": 150})["1"]["red"]
    with pytest.raises(hp.RulesError):
        solve(result.board)


def test_the_whole_set_may_be_passed_beside_kept_tiles_with_symbols():
    keep = hp.Board.parse("A1=123s C3=974m")
    assert best_board(hp.STANDARD_TILES, keep=keep) == best_board(keep=keep)


@pytest.mark.parametrize("keep", [None, hp.Board.parse(PLAYED)])
def test_annealing_hands_its_kernel_only_finite_numbers(monkeypatch, keep):
    def checked_stage(*arguments):
        assert all(np.isfinite(argument).all() for argument in arguments[1:])
        return stage(*arguments)

    stage, rules = annealing._stage, hp.Rules(scoring=-1 * hp.Pipes())
    monkeypatch.setattr(annealing, "_stage", checked_stage)
    puzzle = puzzle_of(..., rules, keep)
    for total, order in annealing.annealed(puzzle, steps=100, seed=0):
        assert total == hp.score(puzzle.board(order), rules).total
