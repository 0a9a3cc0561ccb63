import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing

SHAPE = hp.STANDARD.shape


def names(cells):
    return " ".join(map(SHAPE.name, cells))


def test_the_board_has_five_columns():
    assert names(SHAPE.cells) == "A1 A2 A3 B1 B2 B3 B4 C1 C2 C3 C4 C5 D1 D2 D3 D4 E1 E2 E3"
    assert SHAPE.cell("C3") == SHAPE.cell(" c3 ") == hp.Cell(0, 0)


def test_the_board_has_five_lines_along_each_axis():
    assert [(line.axis, len(line.cells)) for line in SHAPE.lines] == [
        (axis, length) for axis in hp.Axis for length in (3, 4, 5, 4, 3)
    ]
    assert [names(line.cells) for line in SHAPE.lines_through("C3")] == [
        "C1 C2 C3 C4 C5",
        "A3 B3 C3 D2 E1",
        "A1 B2 C3 D3 E3",
    ]


def test_a_hole_splits_a_line_and_one_cell_is_a_line():
    shape = hp.Shape([(0, 0), (0, 1), (0, 3)])
    vertical = [line.cells for line in shape.lines if line.axis is hp.Axis.VERTICAL]
    assert vertical == [(hp.Cell(0, 0), hp.Cell(0, 1)), (hp.Cell(0, 3),)]


def test_letters_count_columns_as_a_spreadsheet_does():
    shape = hp.Shape(hp.Cell(3 * n, 0) for n in range(703))
    assert [shape.name(shape.cells[n]) for n in (0, 25, 26, 701, 702)] == [
        "A1", "Z1", "AA1", "ZZ1", "AAA1",
    ]  # fmt: skip


def test_shapes_shift_and_join():
    joined = hp.Shape.hexagon(1) | hp.Shape.hexagon(0).shifted(5, -1)
    assert len(joined.cells) == 8
    assert joined.cell("D1") == hp.Cell(5, -1)


@given(testing.shapes())
def test_lines_are_the_maximal_straight_runs(shape):
    for axis, (dq, dr) in zip(hp.Axis, [(0, 1), (1, -1), (1, 0)], strict=True):
        lines = [line for line in shape.lines if line.axis is axis]
        assert sorted(cell for line in lines for cell in line.cells) == list(shape.cells)
        for line in lines:
            first = line.cells[0]
            run = [hp.Cell(first.q + n * dq, first.r + n * dr) for n in range(-1, len(line) + 1)]
            assert tuple(run[1:-1]) == line.cells
            assert run[0] not in shape
            assert run[-1] not in shape
            assert all(shape.lines_through(cell)[axis] == line for cell in line.cells)


@given(testing.shapes())
def test_neighbors_are_the_cells_one_hexagon_away(shape):
    for a, b in itertools.product(shape.cells, repeat=2):
        touch = math.isclose(math.dist(a.center(1), b.center(1)), math.sqrt(3))
        assert (b in shape.neighbors(a)) == touch


@given(testing.shapes(), st.floats(1, 100))
def test_cell_at_finds_the_cell_right_up_to_its_corners(shape, size):
    for cell in shape.cells:
        x, y = cell.center(size)
        for corner_x, corner_y in cell.corners(size):
            inside = x + 0.99 * (corner_x - x), y + 0.99 * (corner_y - y)
            assert shape.cell_at(*inside, size) == cell
    assert shape.cell_at(50 * size, 0, size) is None
    assert shape.cell_at(math.nan, 0, size) is None


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: hp.Shape.hexagon(10**9), "limit is 10,000"),
        (lambda: hp.Shape.hexagon(-1), "at least 0"),
        (lambda: hp.Shape(hp.Cell(0, r) for r in itertools.count()), "limit is 10,000"),
        (lambda: hp.Shape([]), "at least one cell"),
        (lambda: hp.Shape(["A1"]), "made of cells"),
        (lambda: hp.Cell(0.5, 0), "whole number"),
        (lambda: hp.Cell(10**5000, 0), "at most"),
        (lambda: SHAPE.name(hp.Cell(3, 0)), "A1 to E3"),
    ],
)
def test_bad_shapes_are_refused(make, message):
    with pytest.raises(hp.RulesError, match=message):
        make()


@pytest.mark.parametrize(("name", "hint"), [("a4", "column A ends at A3"), ("F1", "A1 to E3")])
def test_an_unknown_name_is_a_notation_error(name, hint):
    with pytest.raises(hp.NotationError, match=f"'{name}'.*{hint}"):
        SHAPE.cell(name)
