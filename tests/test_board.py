import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing

EMPTY = hp.Board(hp.STANDARD.shape)
TILE = hp.Tile(9, 7, 4)


def test_placing_gives_a_new_board():
    board = EMPTY.place("C3", TILE).place(hp.Cell(-2, 0), hp.Tile(1, 2, 3))
    assert board["C3"] == board[hp.Cell(0, 0)] == TILE
    assert board.tiles == (hp.Tile(1, 2, 3), TILE)
    assert EMPTY.tiles == ()


@given(st.data(), testing.boards())
def test_a_board_is_the_same_in_whatever_order_it_is_filled(data, board):
    built = EMPTY
    for cell in data.draw(st.permutations(board.filled_cells)):
        built = built.place(cell, board[cell])
    assert built == board
    assert built.empty_cells == tuple(cell for cell in board.shape.cells if board[cell] is None)


@pytest.mark.parametrize(
    ("cell", "message"), [("C3", "C3 already holds 974"), ("Z9", "not a cell"), (4, "not a cell")]
)
def test_a_tile_needs_an_empty_cell(cell, message):
    with pytest.raises(hp.IllegalMoveError, match=message):
        EMPTY.place("C3", TILE).place(cell, TILE)


def test_a_tile_is_placed_by_its_text_as_it_is_written():
    assert EMPTY.place("C3", "9-7-4")["C3"] == TILE
    assert EMPTY.place("C3", "497")["C3"] == hp.Tile(4, 9, 7)
    assert EMPTY.place("C3", "947s")["C3"] == hp.Tile(9, 4, 7, hp.Symbol.SUN)
    assert EMPTY.place("C3", "12-*-x")["C3"] == hp.Tile(12, hp.WILD, hp.BLANK)
    assert hp.Board(hp.Shape.hexagon(1)).place("A1", "947")["A1"] == hp.Tile(9, 4, 7)
    for text in "97", "974 123", "...":
        with pytest.raises(hp.NotationError, match="should be one tile"):
            EMPTY.place("C3", text)


def test_a_board_holds_only_tiles():
    with pytest.raises(hp.RulesError, match="holds Tile values"):
        EMPTY.place("C3", None)
    with pytest.raises(hp.RulesError, match="each of the 19 cells"):
        hp.Board(EMPTY.shape, [TILE])


def test_a_tile_is_removed():
    assert EMPTY.place("C3", TILE).remove("c3") == EMPTY
    for cell, reason in ("C3", "empty_cell"), ("Z9", "unknown_cell"):
        with pytest.raises(hp.IllegalMoveError) as caught:
            EMPTY.remove(cell)
        assert caught.value.reason == reason
