"""Printed tiles and marked cells."""

import attrs
import pytest
from hypothesis import Phase, find, settings

import hexpipes as hp
from hexpipes import testing
from tests.samples import PLAYED, PLAYED_TILES, column, play_out

JOKER = hp.Tile(hp.WILD, hp.WILD, hp.WILD)
EMPTY = hp.Board(hp.STANDARD.shape)
PRINTED = hp.Rules(start=EMPTY.place("C3", JOKER).place("A1", hp.Tile(5, 7, 8)))
WHOLE = PLAYED.replace("568", "***")
LEFT_OUT = WHOLE.replace("578 ", "").replace("*** ", "")


@pytest.mark.parametrize(
    ("text", "order"),
    [
        (WHOLE, None),
        (WHOLE.replace("***", "..."), None),
        (LEFT_OUT, None),
        (LEFT_OUT.replace("/", ""), "columns"),
        (LEFT_OUT, EMPTY.shape.cells),
    ],
)
def test_text_may_leave_printed_tiles_out(text, order):
    assert str(hp.Board.parse(text, PRINTED, order=order)) == WHOLE


def test_printed_tiles_score_and_are_not_drawn_from_the_set():
    assert hp.score(hp.Board.parse("A2=578 A3=564"), PRINTED).total == 15
    assert len(hp.Game.new(PRINTED).view().remaining) == 26
    with pytest.raises(hp.RulesError, match=r"C3 has \*\*\* printed on it, not 568"):
        hp.score(hp.Board.parse(PLAYED), PRINTED)


def test_a_game_has_a_turn_for_each_empty_cell():
    game = hp.Game.new(attrs.evolve(PRINTED, placement=hp.Contiguous()), draws=PLAYED_TILES[:17])
    assert len(game.legal_cells()) == 8
    with pytest.raises(hp.IllegalMoveError, match="no tile to take back"):
        game.undo()
    assert game.place("A2").undo() == game
    assert play_out(game).turn == 17
    assert hp.Rules(column(2), [JOKER], start=hp.Board(column(2), [JOKER, None])).turns == 1


def test_a_saved_game_knows_its_start():
    with pytest.raises(hp.RulesError, match=r"differ.*start"):
        hp.Game.from_json(hp.Game.new(PRINTED).to_json(), hp.STANDARD)
    assert hp.Rules(start=EMPTY) == hp.STANDARD


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (hp.Board(column(3)), "shape is"),
        (hp.Board.parse(PLAYED), "no empty cell"),
        (PLAYED, "Board"),
    ],
)
def test_a_faulty_start_is_explained(start, message):
    with pytest.raises(hp.RulesError, match=message):
        hp.Rules(start=start)


def test_pictures_tell_variants_apart():
    class Doubling(hp.Pipes):
        def marked_cells(self, shape):
            return {"B2": "<b>"}

    board = hp.Board.parse("A1=578")
    for rules, sign in [
        (hp.Rules(start=board), "[print]"),
        (hp.Rules(scoring=Doubling()), "<b>"),
        (hp.Rules(scoring=hp.Pipes() + 2 * hp.Pipes().on(["B2"])), "+2×"),
    ]:
        score = hp.score(board, rules)
        assert sign in score.board.to_text()
        assert score.to_svg() != hp.score(board).to_svg()
        assert "<b>" not in score.to_svg()


@pytest.mark.parametrize(
    "has_part",
    [
        lambda rules: rules.start,
        lambda rules: rules.deal != hp.Deal(),
        lambda rules: any(hp.BLANK in tile.pipes for tile in rules.tiles),
    ],
)
def test_the_strategies_reach_every_part(has_part):
    assert has_part(find(testing.rules(), has_part, settings=settings(phases=[Phase.generate])))


def test_a_forgotten_tile_is_not_taken_for_a_printed_one_left_out():
    with pytest.raises(hp.NotationError, match="a tile is missing"):
        hp.Board.parse(PLAYED.replace("573 ", ""), hp.Rules(start=hp.Board.parse("C3=568")))


def test_rules_show_what_differs_from_the_standard_game():
    assert repr(hp.Rules(placement=hp.Contiguous())) == "Rules(placement=Contiguous())"
    assert hp.score(hp.Board(hp.Shape.hexagon(2))).total == 0  # an equal shape will do


@pytest.mark.parametrize("dealing", [{"seed": 1}, {"called": True}])
def test_a_printed_tile_needs_its_symbol_too(dealing):
    start = hp.Board(hp.STANDARD.shape).place("C3", hp.Tile(9, 9, 9))
    rules = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Rays(), start=start)
    with pytest.raises(hp.MissingSymbolError, match="tile 999"):
        hp.Game.new(rules, **dealing)
