import tracemalloc
from fractions import Fraction
from unittest import mock

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes.analysis import score_many
from hexpipes.analysis.bulk import bit_scorer
from tests.samples import BEST, PLAYED, EvenLines, NinesBonus, column

BEST_ROW = [hp.STANDARD_TILES.index(tile) for tile in hp.Board.parse(BEST).tiles]
SHAPES = [hp.Shape.hexagon(2), hp.Shape([(0, 0), (0, 1), (1, 0), (0, 3), (4, 4)])]


def row_of(board, rules):
    pairs = zip(board.contents, rules.first_board.contents, strict=True)
    return [rules.tiles.index(tile) if tile and not printed else -1 for tile, printed in pairs]


@pytest.fixture(params=[True, False], ids=["by bits", "by lines"])
def either_scorer(request):
    with mock.patch.object(bit_scorer, "suits", return_value=request.param):
        yield


@settings(max_examples=150)
@given(st.data(), st.sampled_from(SHAPES), st.booleans())
def test_it_agrees_with_score(data, shape, by_bits):
    custom = st.sampled_from([EvenLines(), NinesBonus(), NinesBonus(Fraction(1, 2))])
    scoring = data.draw(testing.scorings(shape)) + data.draw(custom)
    rules = hp.Rules(shape, data.draw(testing.tile_sets(len(shape), True)), scoring=scoring)
    rules = attrs.evolve(rules, start=data.draw(testing.starts(shape, rules.tiles)))
    boards = data.draw(st.lists(testing.boards(rules), min_size=1, max_size=4))
    with mock.patch.object(bit_scorer, "suits", return_value=by_bits):
        totals = score_many([row_of(board, rules) for board in boards], rules=rules)
    assert totals.tolist() == [hp.score(board, rules).total for board in boards]


def test_a_large_board_and_set():
    rules = hp.Rules(hp.Shape.hexagon(6), hp.TileSet.product(*[range(1, 7)] * 3))
    board = hp.Board(rules.shape, rules.tiles[-127:])
    assert score_many([row_of(board, rules)], rules=rules) == hp.score(board, rules).total > 0


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i4", "i8", "u8"])
def test_any_integer_type_and_layout(dtype):
    rows = np.array([BEST_ROW, range(19), BEST_ROW[::-1]], dtype)
    expected = [307, hp.score(hp.Board(hp.STANDARD.shape, hp.STANDARD_TILES[:19])).total, 307]
    rows.flags.writeable = False
    for array in (rows, np.asfortranarray(rows), rows[::-1, ::-1][::-1]):
        assert score_many(array).tolist() == expected
    assert score_many(rows[:0]).shape == score_many([]).shape == (0,)


def test_memory_stays_flat():
    rows = np.broadcast_to(np.array(BEST_ROW), (4_000_000, 19))
    score_many(rows[:1])
    with mock.patch("hexpipes.analysis.running.cores", return_value=2):
        tracemalloc.start()
        totals = score_many(rows)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert (totals == 307).all()
    assert peak - totals.nbytes < 30e6  # a copy as int8 would take 76 MB


def test_large_totals_stay_exact():
    rules = hp.Rules(column(5), [hp.Tile(10**12, 1, 1)] * 5)
    assert score_many([range(5)], rules=rules).tolist() == [5 * 10**12 + 10]
    with pytest.raises(hp.UnsupportedRuleError, match="smaller numbers"):
        score_many([range(5)], rules=attrs.evolve(rules, scoring=10**9 * hp.Pipes()))


@pytest.mark.parametrize(
    ("index", "dtype", "message"),
    [
        (27, "i1", "row 300000, column 0 holds 27"),
        (-2, "i1", "holds -2"),
        (255, "u1", "holds 255"),
        (2**32, "i8", "holds 4294967296"),
        (BEST_ROW[1], "i1", "row 300000, tile 578 appears 2 times, at A1 and A2"),
    ],
)
def test_a_bad_index_is_named(either_scorer, index, dtype, message):
    rows = np.tile(np.array(BEST_ROW, dtype), (300_001, 1))
    rows[-1, 0] = index
    with pytest.raises(hp.RulesError, match=message):
        score_many(rows)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (BEST_ROW, r"shape is \(19,\)"),
        ([BEST_ROW[:18]], r"shape is \(1, 18\)"),
        ([BEST_ROW, [1]], "differ in length"),
        (np.array([BEST_ROW], float), "float64"),
        (np.ones((1, 19), bool), "bool"),
        (np.ma.masked_equal([BEST_ROW], 0), "mask"),
    ],
)
def test_a_bad_array_is_refused(rows, message):
    with pytest.raises(hp.RulesError, match=message):
        score_many(rows)


def test_rules_that_it_cannot_score_are_refused():
    with pytest.raises(hp.UnsupportedRuleError, match="BestRay"):
        score_many([BEST_ROW], rules=hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.BestRay()))
    with pytest.raises(hp.MissingSymbolError):
        score_many([BEST_ROW], rules=hp.Rules(scoring=hp.Rays()))


def test_a_printed_cell_is_left_empty_or_left_out():
    rules = hp.Rules(start=hp.Board.parse("A1=573"))
    for row in BEST_ROW, [-1, *BEST_ROW[1:]], BEST_ROW[1:]:
        assert score_many([row], rules=rules) == [307]
    with pytest.raises(hp.RulesError, match="column 0 is a printed cell"):
        score_many([[0, *BEST_ROW[1:]]], rules=rules)


def test_boards_may_stand_in_place_of_rows():
    boards = [hp.Board.parse(PLAYED), hp.Board(hp.STANDARD.shape)]
    assert score_many(boards).tolist() == score_many(iter(boards)).tolist() == [219, 0]
