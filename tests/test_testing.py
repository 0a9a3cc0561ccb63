"""The strategies reach poor and excellent boards under any rules, and shrink to simple ones."""

import pytest
from hypothesis import Phase, find, given, settings

import hexpipes as hp
from examples.crossings import Crossings
from hexpipes import testing
from tests.saved.test_games import Paying
from tests.test_deal import nines_weigh

pytestmark = pytest.mark.slow

SHRINKING = settings(phases=[Phase.generate, Phase.shrink])


def examples(strategy, count=100):
    found = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


def assert_poor_to_excellent(totals):
    totals = sorted(totals)
    assert (totals[10] < 50, totals[75] >= 100, totals[-1] > 220) == (True, True, True), totals


def test_full_boards_range_from_poor_to_excellent():
    assert_poor_to_excellent(hp.score(board).total for board in examples(testing.boards(full=True)))


@pytest.mark.parametrize("policy", [hp.Free(), hp.Contiguous()], ids=repr)
def test_finished_games_range_from_poor_to_excellent(policy):
    games = examples(testing.games(hp.Rules(placement=policy), players=1, over=True))
    assert_poor_to_excellent(game.scores()["1"].total for game in games)


@pytest.mark.parametrize(
    ("rule", "excellent"),
    [
        (Crossings(1), 5),  # random boards next to never have one, and give no sign of the way
        (Paying(lambda board: sum(board[c].vertical == 1 for c in board.shape.cells[:9])), 9),
    ],
)
def test_a_board_rule_of_ones_own_is_made_to_pay(rule, excellent):
    rules = hp.Rules(scoring=rule)
    boards = examples(testing.boards(rules, full=True), 40)
    assert max(hp.score(board, rules).total for board in boards) >= excellent


def alike(board, cells, vertical):
    return all(board[cell] and board[cell].vertical == vertical for cell in cells.split())


def test_a_penalty_that_good_boards_avoid_is_met_too():
    rules = hp.Rules(scoring=hp.Pipes() + Paying(lambda board: -25 * alike(board, "C2 C3 C4", 1)))
    assert sum(alike(board, "C2 C3 C4", 1) for board in examples(testing.boards(rules))) >= 3


def test_a_rare_bonus_is_met_in_a_longer_run():
    def corners_agree(board):  # on one random board in 1,200
        return sum(alike(board, "A1 A3 C1 C5 E1 E3", pipe) for pipe in (1, 5, 9))

    rules = hp.Rules(scoring=hp.Pipes() + Paying(corners_agree))
    assert sum(map(corners_agree, examples(testing.boards(rules), 1000))) >= 3


def test_a_table_rule_is_made_to_pay():
    rules = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.BestRay())
    games = examples(testing.games(rules, players=2, over=True), 20)
    assert sum(any(score.total for score in game.scores().values()) for game in games) >= 5


def test_games_keep_to_a_deal_of_ones_own():
    rules = hp.Rules(hp.Shape.hexagon(1), deal=nines_weigh(0))
    for game in examples(testing.games(rules, players=1, over=True), 10):
        assert all(tile.vertical != 9 for _, tile in game.moves())


def test_a_rule_that_fails_does_so_in_the_test_and_not_in_the_strategy():
    rules = hp.Rules(scoring=Paying(lambda board: 1 // (board["C3"].vertical - 9)))
    assert 9 in {board["C3"].vertical for board in examples(testing.boards(rules, full=True), 10)}


def test_examples_shrink_to_simple_ones():
    board = find(testing.boards(), lambda board: len(board.tiles) >= 2, settings=SHRINKING)
    assert len(board.tiles) == 2
    board = find(testing.boards(full=True), lambda board: True, settings=SHRINKING)
    assert board.tiles == tuple(hp.STANDARD_TILES[:19])
    game = find(testing.games(), lambda game: game.turn >= 2, settings=SHRINKING)
    assert (game.players, game.turn) == (("1",), 2)


def test_a_false_bound_is_found_out():
    assert any(hp.score(board).total > 150 for board in examples(testing.boards()))


def test_a_false_bound_shrinks_to_the_tiles_that_break_it():
    board = find(testing.boards(), lambda board: hp.score(board).total > 40, settings=SHRINKING)
    assert all(hp.score(board.remove(cell)).total <= 40 for cell in board.filled_cells)


def test_a_failing_example_is_printed_in_short():
    @settings(phases=[Phase.generate])
    @given(testing.rules(), testing.boards(), testing.games())
    def fails(rules, board, game):
        assert game.turn < 1

    with pytest.raises(AssertionError) as failure:
        fails()
    report = "\n".join(failure.value.__notes__)
    assert "board=<Board " in report
    assert "Boards: {'1': <Board " in report
    assert len(report.splitlines()) < 20
