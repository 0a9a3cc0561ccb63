"""One board, typed and clicked with slips."""

import subprocess
import sys

import pytest

import hexpipes as hp
from hexpipes.screens.editors.board import EditorScreen
from tests.samples import BEST, PLAYED, PLAYED_TILES, WITH_RAYS
from tests.screens.helpers import Visitor, keys_for

BOARD, SPACED, RUN = hp.Board.parse(PLAYED), " ".join(PLAYED_TILES), "".join(PLAYED_TILES)
NAMES = [*map(hp.STANDARD.shape.name, hp.STANDARD.shape)]
PICTURE = "573\n978 923\n578 523 164\n928 963\n528 568 123\n968 128\n564 524 178\n924 974\n574"
KEYS, COLUMNS = keys_for(PLAYED), PLAYED.split(" / ")
RAYS = hp.Rules(scoring=hp.Pipes() + hp.Rays())


def editor(rules=hp.STANDARD):
    return Visitor(EditorScreen(rules))


def test_a_screen_needs_no_notebook():
    code = (
        "import sys, hexpipes.screens.editors.table, hexpipes.screens.tranquility.screen; "
        "assert 'numpy' not in sys.modules; import hexpipes.screens.game; "
        "assert not {'anywidget', 'IPython', 'traitlets'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_there_is_a_labelled_field_for_each_column_and_enter_goes_to_the_next():
    visitor = editor()
    labels = [field.label for field in visitor.frame.fields]
    assert labels == ["A (3 tiles)", "B (4 tiles)", "C (5 tiles)", "D (4 tiles)", "E (3 tiles)"]
    assert visitor.type("5\n\ni i i i i i\n\n\n\n178").texts == ["5", "", "i i i i i i", "", "178"]


@pytest.mark.parametrize(
    "keys", [KEYS, KEYS.replace(" ", ""), KEYS.replace("528", "5 2 8").replace("978", "7-8-9,")]
)
def test_typing_fills_the_board_column_by_column(keys):
    visitor = editor().type(keys)
    assert (visitor.screen.board, visitor.status, visitor.alerts) == (BOARD, "Total: 219", [])
    assert visitor.texts == keys.split("\n")


@pytest.mark.parametrize("keys", [KEYS, KEYS.replace(" ", "")])
def test_nothing_is_an_alert_while_it_is_being_typed(keys):
    visitor = editor()
    assert not any(visitor.type(key).alerts for key in keys)


@pytest.mark.parametrize("text", [PLAYED, SPACED, RUN])
def test_a_whole_board_that_is_typed_into_any_field_fills_them_all(text):
    for visitor in editor().focus(2), editor().paste(BEST).focus(0).select_all():
        assert (visitor.type(text).texts, visitor.column) == (COLUMNS, 4)


@pytest.mark.parametrize(
    "text",
    [
        " ".join(f"{n}={t}" for n, t in reversed([*zip(NAMES, PLAYED_TILES, strict=True)])),
        f"Ann: {PLAYED}",
        "\n".join(PLAYED_TILES),
        PICTURE,
        RUN,
    ],
)
def test_any_form_of_board_text_is_pasted_and_undo_takes_it_back(text):
    visitor = editor().paste(BEST).focus(1).paste(text)
    assert (visitor.texts, visitor.status) == (COLUMNS, "Total: 219")
    assert str(visitor.click("Undo").screen.board) == BEST


def test_a_whole_board_with_a_slip_stays_in_its_field_until_it_is_mended():
    visitor = editor().paste(PICTURE.replace("963", "96"))
    assert (visitor.screen.board.tiles, visitor.marked) == ((), "A")
    assert "D2" in visitor.alerts[0]
    visitor.selection = (visitor.text.index("96\n") + 2,) * 2
    assert visitor.type("3").texts == COLUMNS


def test_typing_on_from_a_finished_board_never_replaces_it():
    # With the three tiles that are in the last field, these sixteen would make a board.
    visitor = editor().type(f"{KEYS} {' '.join(PLAYED_TILES[:16])}")
    assert (visitor.texts[:4], visitor.marked) == (COLUMNS[:4], "E")


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("92i", "B2: there is no tile '92i'."),
        ("92#", "B2: there is no tile '92#'."),
        ("92", "B2: 92 has 2 digits, and each tile has 3."),
        ("9288", "B2: 9288 has 4 digits, and each tile has 3."),
        ("578", "578 is on A1 and B2. One is a slip."),
    ],
)
def test_a_bad_word_keeps_its_cell_until_it_is_mended(typed, problem):
    visitor = editor().type(KEYS.replace("928", typed))
    assert (visitor.screen.board, visitor.status) == (BOARD.remove("B2"), "No total yet")
    assert (visitor.alerts, visitor.cells["B2"]) == ([problem], typed)
    assert visitor.focus(1).alerts == [problem]
    visitor.cell("B2").type("928")
    assert (visitor.texts, visitor.status, visitor.alerts) == (COLUMNS, "Total: 219", [])


@pytest.mark.parametrize("copies", [0, 2], ids=["dropped", "doubled"])
def test_a_slip_in_a_run_of_digits_gives_no_tile_in_its_column_and_touches_no_other(copies):
    run = COLUMNS[1].replace(" ", "")
    for place, digit in enumerate(run):
        visitor = editor().paste(PLAYED).focus(1).select_all()
        visitor.paste(run[:place] + digit * copies + run[place + 1 :]).type("\n")
        assert (visitor.screen.board.empty_cells, visitor.marked) == (BOARD.shape.cells[3:7], "B")
    visitor.cell("B1").click(*(f"Tile {tile}" for tile in COLUMNS[1].split()))
    assert visitor.texts == COLUMNS


@pytest.mark.parametrize(
    ("column", "problem", "tiles"),
    [
        ("578 528 564 973", "Column A has 4 tiles and needs 3. Delete what does not belong.", 16),
        ("578 528", "Column A has 2 tiles and needs 3. Type what is missing, in its place.", 18),
    ],
)
def test_a_wrong_count_gives_no_total_and_no_full_board(column, problem, tiles):
    visitor = editor().type("\n".join([column, *COLUMNS[1:]]))
    assert (len(visitor.screen.board.tiles), visitor.status) == (tiles, "No total yet")
    assert (visitor.alerts, visitor.marked) == ([problem], "A")


def test_a_board_is_clicked_in_and_a_double_tap_counts_once():
    visitor = editor()
    for tile in PLAYED_TILES:
        (alert,) = visitor.click(f"Tile {tile}", f"Tile {tile}").alerts
        assert alert.startswith(f"{tile} is on ")
    assert (visitor.texts, visitor.status) == (COLUMNS, "Total: 219")
    visitor.click("Tile 973")
    assert visitor.screen.board == BOARD
    assert visitor.alerts == ["The board is full. To change a tile, choose its cell first."]


def test_clicks_and_typing_edit_the_same_texts():
    visitor = editor().cell("B1").type("978 928").click("Tile 968").type("924").cell("A2")
    assert visitor.type("528").texts[:2] == ["... 528 ...", "978 928 968 924"]
    assert visitor.cell("B2").click("Empty cell").alerts == []
    assert visitor.screen.board == hp.Board.parse("A2=528 B1=978 B3=968 B4=924")
    assert editor().type("57852").click("Tile 528").texts[0] == "578 528 ..."
    assert editor().type("5 7 8 528").cell("A1").type("564").texts[0] == "564 528"


def test_undo_takes_back_whole_tiles_and_redo_returns_them():
    visitor = editor().type(KEYS).select_all().type("9").click("Undo")
    assert visitor.texts == COLUMNS
    visitor.click("Clear", "Undo", *["Undo"] * 4)
    assert visitor.screen.board.tiles == BOARD.tiles[:15]
    assert visitor.click(*["Redo"] * 4).texts == COLUMNS


def test_symbols_are_typed_or_clicked():
    words = WITH_RAYS.replace("/ ", "").split()
    expected = f"Total: {hp.score(hp.Board.parse(WITH_RAYS), RAYS).total}"
    assert editor(RAYS).type("".join(words)).status == expected
    assert editor(RAYS).type(keys_for(WITH_RAYS).replace(" ", "")).status == expected
    visitor = editor(RAYS).paste(" ".join(word[:3] for word in words))
    assert visitor.status == "No total yet"
    visitor.cell("A1").click(*("Sun" if word[3] == "s" else "Moon" for word in words))
    assert visitor.status == expected
    visitor = editor(RAYS).click("Tile 973", "Moon", "Sun", "Tile 123", "Moon")
    assert visitor.text == "973s 123m ..."
    assert editor(RAYS).type("973").click("Sun").type("123").click("Moon").text == visitor.text


def test_sun_and_moon_answer_the_question_that_is_shown():
    visitor = editor(RAYS).type("578 528m")
    assert visitor.alerts == ["A1: is 578 a sun or a moon? Choose Sun or Moon."]
    assert visitor.click("Sun").text == "578s 528m ..."
    visitor = editor(RAYS).type("578 528m 564m").cell("A2")
    assert visitor.alerts == ["A1: is 578 a sun or a moon? Choose its cell, and then Sun or Moon."]
    assert visitor.click("Sun").texts[0] == "578 528s 564m"


def test_empty_cell_acts_only_on_the_cell_that_is_ringed():
    visitor = editor().type("578 528")
    assert "Empty cell" not in visitor.labels()
    assert visitor.send(key="Delete").screen.board.tiles == BOARD.tiles[:2]


def test_undo_goes_back_to_the_cell_that_was_being_mended():
    visitor = editor().type(KEYS.replace("928", "929")).cell("B2")
    assert visitor.click("Tile 973", "Undo", "Tile 928").screen.board == BOARD


def test_a_twin_waits_for_its_symbol():
    twins = hp.Rules(tiles=[hp.Tile(1, 2, 3, symbol) for symbol in hp.Symbol] * 10)
    visitor = editor(twins).type("123 m 123")
    assert visitor.alerts == ["A2: is 123 a sun or a moon? Choose Sun or Moon."]
    assert [*map(str, visitor.click("Sun").screen.board.tiles)] == ["123m", "123s"]


def test_tiles_with_long_numbers_are_typed_with_dashes():
    rules = hp.Rules(hp.Shape.hexagon(1), hp.TileSet.product([1, 12], [2, 10], [3, 11]))
    visitor = editor(rules).type("12-10-3 12-1-3\n123").click("Tile 1-10-11")
    assert [*visitor.cells.values()][:4] == ["12-10-3", "12-1-3", "123", "1-10-11"]
    assert len(visitor.screen.board.tiles) == 3


def test_wild_and_blank_pipes_are_typed_in_a_run():
    tiles = [hp.Tile(hp.WILD, hp.WILD, hp.WILD), hp.Tile(1, hp.BLANK, 3), hp.Tile(1, 2, hp.WILD)]
    visitor = editor(hp.Rules(hp.Shape([(0, 0), (0, 1), (0, 2)]), tiles))
    assert not any(visitor.type(key).alerts for key in "***1x312*")
    assert [*visitor.screen.board.tiles] == tiles


def test_printed_tiles_are_passed_over():
    visitor = editor(hp.Rules(start=hp.Board.parse("A1=578 A2=528 A3=564 B2=928"))).type("978968")
    assert [field.label for field in visitor.frame.fields[:2]] == ["B (3 tiles)", "C (5 tiles)"]
    assert visitor.screen.board.tiles == BOARD.tiles[:6]
    assert visitor.cell("A1").alerts == ["The tile on A1 is printed."]


def test_arrows_cross_the_board_and_its_gaps():
    visitor = editor(hp.Rules(hp.STANDARD.shape | hp.Shape([(5, 0)])))
    arrows = ["Up", "Down", "Right", "Right", "Down", "Left", *["Right"] * 5]
    visited = [visitor.send(key=f"Arrow{arrow}").cursor for arrow in arrows]
    assert " ".join(visited) == "A1 A2 B2 C2 C3 B2 C2 D1 E1 F1 F1"


def test_a_fault_in_a_users_rule_leaves_the_text_and_a_way_back():
    class Faulty(hp.BoardRule):
        def awards(self, board):
            return [1 / 0 for _ in board.tiles]

    visitor = editor(hp.Rules(scoring=Faulty())).paste("578")
    assert (visitor.text, visitor.alerts[0][:17]) == ("578", "ZeroDivisionError")
    assert visitor.click("Undo").alerts == []


def test_a_draft_keeps_even_the_slips_and_undo_stops_at_it():
    first, second = editor().type("578 52i 564"), editor().paste(BEST)
    second.screen.restore(first.screen.draft().text)
    assert second.send(press="undo").texts == first.texts
    assert first.screen.draft().summary == "2 tiles (578 52i…)"


@pytest.mark.parametrize("presses", [["Sun", "Moon", "Undo"], ["Sun"]])
def test_the_next_tile_replaces_only_one_that_was_chosen(presses):
    visitor = editor(RAYS).click("Tile 578", "Tile 528", *presses, "Tile 564")
    assert [tile.pipes for tile in visitor.screen.board.tiles] == [t.pipes for t in BOARD.tiles[:3]]


def test_no_cell_is_chosen_behind_a_run_with_a_slip():
    visitor = editor().type("578528564\n97892968924\n").cell("B3")
    assert (visitor.column, visitor.text) == (1, "97892968924")
    assert visitor.alerts[0].startswith("Column B has a digit too few or too many")
