import pytest

import hexpipes as hp
from hexpipes.bots.expert.model import Model
from hexpipes.bots.expert.standard import encoding
from hexpipes.bots.expert.standard.features import CHANCES, graph_of
from tests.bots.expert.plain import line_state, played

SHAPE = hp.STANDARD.shape
STATES = [[*numbers, "open", "dead"] for numbers in ((1, 5, 9), (2, 6, 7), (3, 4, 8))]


def encoded(board):
    return encoding.encoded(Model(hp.STANDARD).position_of(board)[:, :-1])


@pytest.mark.parametrize("seed", range(12))
def test_positions_follow_a_game(seed):
    board = hp.Board(SHAPE)
    for cell, tile in played(seed).moves():
        board = board.place(cell, tile)
        position, (points,) = encoded(board)
        assert points == hp.score(board).total
        states = [STATES[line.axis][position[0, n]] for n, line in enumerate(SHAPE.lines)]
        assert states == [line_state(board, line) for line in SHAPE.lines]
        assert encoding.is_empty(position)[0].tolist() == [not board[cell] for cell in SHAPE]
        undrawn = [tile not in board.tiles for tile in hp.STANDARD_TILES]
        assert encoding.is_in_bag(position)[0].tolist() == undrawn


def test_the_graph_joins_each_empty_cell_to_its_live_lines():
    board = played(3, moves=8).boards["1"]
    live = [line for line in SHAPE.lines if line_state(board, line) != "dead"]
    wanted = [
        [live.index(line) if line in live else -1 for line in SHAPE.lines_through(cell)]
        for cell in board.empty_cells
    ]
    assert graph_of(encoded(board)[0]).cell_lines.tolist() == wanted


def test_chances_are_those_of_drawing_without_replacement():
    # Two draws from ten tiles, of which three fit.
    assert CHANCES[8, 2, 3, :4] == pytest.approx([1, 1 - 7 / 10 * 6 / 9, 3 / 10 * 2 / 9, 0])
