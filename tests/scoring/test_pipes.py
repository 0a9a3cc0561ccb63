import pytest

import hexpipes as hp
from tests.samples import BEST, PLAYED, NinesBonus, column

SHAPE = hp.STANDARD.shape


@pytest.mark.parametrize(
    ("total", "text"),
    [
        (307, BEST),  # from Tominator2/TakeItEasy
        (219, PLAYED),  # from meribold/snapscore-android
        # from flojosch/cv2_takeiteasy
        (159, "528 163 964/928 924 963 968/563 568 564 523 574/123 168 124 573/164 128 174"),
        # from jona96/takeiteasy
        (137, "973 924 923/568 528 124 563/163 128 964 174 173/123 168 178 574/523 578 573"),
        # from take-it-easy on PyPI
        (0, "928 524 568/964 523 963 173/974 573 163 124 168/978 128 564 968/174 924 923"),
    ],
)
def test_published_boards(total, text):
    assert hp.score(hp.Board.parse(text)).total == total


@pytest.mark.parametrize(
    ("text", "label", "points"),
    [
        ("A1=923 A2=964 A3=978", "vertical 3 × 9", 27),
        ("B1=123 B2=124 B3=163 B4=178", "vertical 4 × 1", 4),
        ("A1=128 B2=168 C3=178 D3=528 E3=978", "falling 5 × 8", 40),
        ("A2=173 B2=174 C2=578 D1=973", "rising 4 × 7", 28),
        ("A3=163 B3=164 C3=568 D2=963 E1=968", "rising 5 × 6", 30),
        ("C1=123 D1=563 E1=973", "falling 3 × 3", 9),
    ],
)
def test_the_rulebooks_lines(text, label, points):
    board = hp.Board.parse(text)
    (award,) = hp.score(board).awards
    assert (award.label, award.points, award.cells) == (label, points, board.filled_cells)
    assert award.line in SHAPE.lines


@pytest.mark.parametrize("text", ["A1=923 A2=964", "A1=923 A2=964 A3=578"])
def test_an_incomplete_or_broken_line_scores_nothing(text):
    assert hp.score(hp.Board.parse(text)).awards == ()


@pytest.mark.parametrize(
    ("pipes", "wild", "points"),
    [
        ("9*9", 0, 27),
        ("**5", 10, 15),
        ("9*5", 0, 0),
        ("***", 0, 0),
        ("***", 10, 30),
        ("9x9", 0, 0),
        ("*x*", 10, 0),
        ("xxx", 10, 0),
    ],
)
def test_wild_and_blank_pipes(pipes, wild, points):
    tiles = [hp.Tile({"*": hp.WILD, "x": hp.BLANK}.get(pipe) or int(pipe), 2, 3) for pipe in pipes]
    awards = hp.Pipes(wild=wild).awards(hp.Board(column(3), tiles))
    assert sum(a.points for a in awards if a.line.axis is hp.Axis.VERTICAL) == points


def test_an_award_says_in_data_what_it_was_for():
    rules = hp.Rules(scoring=2 * hp.Pipes() + NinesBonus())
    line, *nines = hp.score(hp.Board.parse("A1=923 A2=964 A3=978"), rules).awards
    assert (line.key, line.line.axis, line.rule) == (9, hp.Axis.VERTICAL, 2 * hp.Pipes())
    assert [award.rule for award in nines] == [NinesBonus()] * 3


def test_a_wild_pipe_counts_on_a_board_whose_every_tile_has_one():
    board = hp.Board(column(2), [hp.Tile(hp.WILD, 2, 3), hp.Tile(9, hp.WILD, 3)])
    assert hp.score(board, hp.Rules(board.shape, board.tiles)).awards[0].points == 18


def test_a_subclass_with_other_points_does_not_show_the_usual_arithmetic():
    class Flat(hp.Pipes):
        def points(self, line, key):
            return 20

    class Explained(Flat):
        def award_label(self, line, key):
            return f"{super().award_label(line, key)}, capped"

    board = hp.Board.parse("A1=974 A2=928 A3=963")
    assert Flat().awards(board)[0].label == "Flat 9, vertical"
    assert Explained().awards(board)[0].label == "vertical 3 × 9, capped"
