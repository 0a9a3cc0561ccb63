import pickle
import random

import pytest

import hexpipes as hp
from hexpipes.bots import Heuristic
from tests.samples import BEST, PLAYED

BOARD = hp.Board.parse(PLAYED)
LINES = {
    "columns": "A1 A2 A3/B1 B2 B3 B4/C1 C2 C3 C4 C5/D1 D2 D3 D4/E1 E2 E3",
    "rising": "A1 B1 C1/A2 B2 C2 D1/A3 B3 C3 D2 E1/B4 C4 D3 E2/C5 D4 E3",
    "falling": "C1 D1 E1/B1 C2 D2 E2/A1 B2 C3 D3 E3/A2 B3 C4 D4/A3 B4 C5",
}
ORDERS = {name: [line.split() for line in text.split("/")] for name, text in LINES.items()}
ORDERS |= {f"{name}-mirrored": [line[::-1] for line in lines] for name, lines in ORDERS.items()}
# From Rgaboriau/Take-It-Easy.
RISING = "578 173 973\n124 928 924 573\n123 563 978 523 178\n524 964 568 163\n574 528 128"


def typed(board, order, gap="\n"):
    return gap.join(" ".join(str(board[name]) for name in line) for line in ORDERS[order])


@pytest.mark.parametrize("gap", ["\n", " / ", " "])
@pytest.mark.parametrize("order", ORDERS)
def test_an_order_is_a_name_or_a_list_of_cells(order, gap):
    text, cells = typed(BOARD, order, gap), [name for line in ORDERS[order] for name in line]
    assert hp.Board.parse(text, order=order) == hp.Board.parse(text, order=cells) == BOARD


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("rows", "no order 'rows'"),
        (5, "no order 5"),
        (["A1", "a1"], "A1 twice"),
        (["A1", "Z9"], "'Z9', which is not a cell"),
        (["A1", "A2"], "19 tiles, and the order has 2 cells"),
    ],
)
def test_a_faulty_order_is_named(order, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Board.parse(PLAYED, order=order)


@pytest.mark.parametrize("order", sorted(ORDERS.keys() - {"columns"}))
def test_the_reading_that_scores_far_more_is_named(order):
    note = f'scores 219; if that was meant, pass order="{order}"'
    assert note in str(hp.score(hp.Board.parse(typed(BOARD, order))))


def test_every_picture_says_so_unless_an_order_was_given():
    rules = hp.Rules(tiles=hp.PARITY_TILES)
    for order in (None, "columns", "rising"):
        board = pickle.loads(pickle.dumps(hp.Board.parse(RISING, order=order)))
        score, standings = hp.score(board, rules), hp.score_table({"Ann": board})
        shown = board.to_svg(), score._repr_html_(), standings.to_svg(), str(standings)
        assert ["--order" in text and "84;" in text for text in shown] == [order is None] * 4
        assert score.total == (84 if order == "rising" else 40)


def test_no_played_board_sets_it_off():
    source, boards = random.Random(0), [hp.Board.parse(BEST)]
    for seed in range(200):
        game = hp.Game.new(seed=seed)
        while not game.is_over:
            slips = source.random() < seed / 600
            game = game.place(
                source.choice(game.legal_cells()) if slips else Heuristic().choose(game.view())
            )
        boards.append(hp.Board.parse(str(game.boards["1"])))
    assert not any("order" in str(hp.score(board)) for board in boards)
