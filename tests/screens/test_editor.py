"""One board, typed and clicked with slips."""

import subprocess
import sys

import pytest

import hexpipes as hp
from hexpipes.screens.editors.board import EditorScreen
from tests.samples import BEST, PLAYED, PLAYED_TILES, WITH_RAYS
from tests.screens.helpers import Visitor

BOARD, SPACED, RUN = hp.Board.parse(PLAYED), " ".join(PLAYED_TILES), "".join(PLAYED_TILES)
NAMES = [*map(hp.STANDARD.shape.name, hp.STANDARD.shape)]
PICTURE = "573\n978 923\n578 523 164\n928 963\n528 568 123\n968 128\n564 524 178\n924 974\n574"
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


@pytest.mark.parametrize(
    "text",
    [
        PLAYED,
        SPACED,
        RUN,
        " ".join(RUN),
        "\n".join(PLAYED_TILES),
        ", ".join("-".join(tile) for tile in PLAYED_TILES),
        "".join(tile[1] + tile[0] + tile[2] for tile in PLAYED_TILES),
        SPACED.replace("528", "52 8").replace("978", "789"),
        PLAYED.replace(" / ", " ", 1) + " /",
    ],
)
def test_typing_fills_the_board_column_by_column(text):
    typed, pasted = editor().type(text), editor().paste(text)
    for each in typed, pasted:
        assert (each.screen.board, each.status, each.alerts) == (BOARD, "Total: 219", [])


def test_nothing_is_an_alert_while_it_is_being_typed():
    for text in PLAYED, RUN:
        visitor = editor()
        assert not any(visitor.type(key).alerts for key in text)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("92i", "B2: there is no tile '92i'."),
        ("929", "B2: there is no tile '929'."),
        ("92", "B2: 92 has 2 digits, and a tile has 3."),
        ("9288", "B2: 9288 has 4 digits, and a tile has 3."),
        ("578", "578 is on A1 and B2. One is a slip."),
    ],
)
def test_a_bad_word_keeps_its_cell_until_it_is_mended(typed, problem):
    visitor = editor().type(SPACED.replace("928", typed))
    assert (visitor.screen.board, visitor.status) == (BOARD.remove("B2"), "No total yet")
    assert (visitor.alerts, visitor.cells["B2"]) == ([problem], typed)
    visitor.cell("B2").type("928")
    assert (visitor.screen.board, visitor.status, visitor.alerts) == (BOARD, "Total: 219", [])


@pytest.mark.parametrize("place", range(len(RUN)))
@pytest.mark.parametrize("copies", [0, 2], ids=["dropped", "doubled"])
def test_a_slip_in_a_run_of_digits_spoils_one_cell(place, copies):
    visitor = editor().paste(RUN[:place] + RUN[place] * copies + RUN[place + 1 :] + " ")
    (cell,) = visitor.screen.board.empty_cells
    assert (visitor.screen.board, visitor.status) == (BOARD.remove(cell), "No total yet")
    assert abs(BOARD.shape.index(cell) - place // 3) <= copies // 2
    visitor.cell(BOARD.shape.name(cell)).click(f"Tile {BOARD[cell]}")
    assert (visitor.screen.board, visitor.status) == (BOARD, "Total: 219")


def test_backspaces_and_a_space_after_undo_shift_nothing():
    visitor = editor().type("578 528 564 978 929\b\b\b928 968 111").click("Undo").type(" 924")
    assert visitor.screen.board.tiles == BOARD.tiles[:7]


@pytest.mark.parametrize(
    ("text", "problem", "empty"),
    [
        (f"{SPACED} 973", "A1 to E3: 1 tile too many, so there is no cell for 973", "E3"),
        (PLAYED.replace("564", "564 973"), "A1 to A3: 1 tile too many", "A3"),
        (PLAYED.replace(" 564", ""), "A1 to A3: 1 tile too few.", "A3"),
    ],
)
def test_a_wrong_count_gives_no_total_and_no_full_board(text, problem, empty):
    visitor = editor().type(text)
    assert (visitor.screen.board, visitor.status) == (BOARD.remove(empty), "No total yet")
    assert visitor.alerts[0].startswith(problem)


def test_a_board_is_clicked_in_and_a_double_tap_counts_once():
    visitor = editor()
    for tile in PLAYED_TILES:
        visitor.click(f"Tile {tile}", f"Tile {tile}")
    assert (visitor.text, visitor.status) == (SPACED, "Total: 219")
    visitor.click("Tile 973")
    assert visitor.screen.board == BOARD
    assert visitor.alerts == ["The board is full. To change a tile, click its cell first."]


def test_clicks_and_typing_edit_one_text():
    visitor = editor().cell("E3").cell("B1").type("978 928").click("Tile 968").cell("A2")
    assert visitor.type("528").text.split() == ["...", "528", "...", "978", "928", "968"]
    visitor.cell("B2").click("Empty cell")
    assert visitor.screen.board == hp.Board.parse("A2=528 B1=978 B3=968")


@pytest.mark.parametrize("text", [SPACED, RUN, PLAYED])
@pytest.mark.parametrize("keys", ["1\b", "\b\b\b", " ", "\n", "9288", "92 ", "i\b\b9"])
def test_no_slip_in_a_clicked_cell_shifts_another(text, keys):
    visitor = editor().paste(text).cell("B2").type(keys)
    assert visitor.screen.board in (BOARD, BOARD.remove("B2"))
    assert visitor.cursor == "B2"
    assert visitor.click("Tile 928").status == "Total: 219"


def test_typing_on_from_a_clicked_cell_goes_over_the_next_ones():
    visitor = editor().type("578 528").cell("C3").type("968 924 ").cell("A3").type("564 978928 ")
    assert visitor.screen.board == hp.Board.parse(
        "A1=578 A2=528 A3=564 B1=978 B2=928 C3=968 C4=924"
    )
    assert str(editor().paste(PLAYED).cell("A1").type(BEST).screen.board) == BEST
    assert str(editor().paste(PLAYED).cell("B2").type("s").screen.board["B2"]) == "928s"


def test_a_skipped_tile_and_a_doubled_one_are_mended_by_clicks():
    skipped = editor().type(SPACED.replace("928 ", "")).cell("B2").click("Make room", "Tile 928")
    doubled = editor().type(SPACED.replace("928", "928 928")).cell("B2").click("Close up")
    assert skipped.screen.board == doubled.screen.board == BOARD


def test_a_clicked_tile_goes_where_a_word_was_deleted():
    visitor = editor().paste(SPACED)
    visitor.selection = 16, 19
    assert visitor.type("\b").click("Tile 928").screen.board == BOARD


def test_lines_keep_a_slip_in_its_own_column_or_cell():
    assert editor().type(
        PLAYED.replace(" 924", "").replace(" / ", "\n")
    ).screen.board == BOARD.remove("B4")
    assert editor().paste(PICTURE.replace("963", "96")).screen.board == BOARD.remove("D2")


def test_undo_takes_back_whole_tiles_and_redo_returns_them():
    visitor = editor().type(PLAYED).select_all().type("9").click("Undo")
    assert visitor.text == PLAYED
    visitor.click("Clear", "Undo", *["Undo"] * 3)
    assert visitor.screen.board.tiles == BOARD.tiles[:16]
    assert visitor.click(*["Redo"] * 3).text == PLAYED


@pytest.mark.parametrize(
    "text",
    [
        " ".join(f"{n}={t}" for n, t in reversed([*zip(NAMES, PLAYED_TILES, strict=True)])),
        f"Ann: {PLAYED}",
        PICTURE,
    ],
)
def test_any_form_of_board_text_is_pasted_and_then_edited(text):
    visitor = editor().paste(text)
    assert (visitor.screen.board, visitor.status) == (BOARD, "Total: 219")
    visitor.cell("B1").click("Tile 973")
    assert visitor.screen.board == BOARD.remove("B1").place("B1", "973")


def test_a_text_that_cannot_be_read_is_never_overwritten_by_a_click():
    visitor = editor().paste("A1=578 A2=52")
    assert "A2" in visitor.alerts[0]
    assert visitor.cell("C3").click("Tile 974").text == "A1=578 A2=52"
    assert "too long" in editor().paste("578 " * 100_000).alerts[0]


def test_symbols_are_typed_or_clicked():
    words = WITH_RAYS.replace("/ ", "").split()
    expected = f"Total: {hp.score(hp.Board.parse(WITH_RAYS), RAYS).total}"
    assert editor(RAYS).type("".join(words)).status == expected
    visitor = editor(RAYS).type(" ".join(word[:3] for word in words))
    assert visitor.status == "No total yet"
    visitor.cell("A1").click(*("Sun" if word[3] == "s" else "Moon" for word in words))
    assert visitor.status == expected
    visitor = editor(RAYS).click("Tile 973", "Moon", "Sun", "Tile 123", "Moon")
    assert visitor.text.split() == ["973s", "123m"]


def test_sun_and_moon_answer_the_question_that_is_shown():
    visitor = editor(RAYS).type("578 528m")
    assert visitor.alerts == ["A1: is 578 a sun or a moon? Click Sun or Moon."]
    assert visitor.click("Sun").text.split() == ["578s", "528m"]
    visitor = editor(RAYS).type("578 528m").cell("A2")
    assert visitor.alerts == ["A1: is 578 a sun or a moon? Click its cell, and then Sun or Moon."]
    assert visitor.click("Sun").text.split() == ["578", "528s"]


@pytest.mark.parametrize("keys", ["\b" * 7 + "928 968", "\b" * 9 + "928 968", "\b" * 6 + "28 968"])
def test_backspace_goes_back_over_the_cells_that_were_typed_over(keys):
    assert editor().paste(PLAYED).cell("B2").type("973 124").type(keys).screen.board == BOARD


def test_delete_stops_at_the_end_of_a_clicked_cell():
    visitor = editor().paste(SPACED).cell("B2").type("928")
    for _ in range(4):
        visitor.selection = visitor.selection[0], visitor.selection[0] + 1
        visitor.paste("")
    assert visitor.text == SPACED


def test_the_last_tile_is_held_as_any_other_is():
    assert editor(RAYS).type("578s 528m").cell("A2").type("s").text.split() == ["578s", "528s"]
    assert editor().type("578 528").cell("A2").type(" ").screen.board.tiles == BOARD.tiles[:2]
    assert editor().type("578 524").cell("A2").type(SPACED[4:]).screen.board == BOARD


def test_buttons_act_only_on_the_cell_that_is_ringed():
    visitor = editor().type("578 528 564 978")
    assert not {"Close up", "Make room", "Empty cell"} & {*visitor.labels()}
    assert visitor.send(press="close").screen.board.tiles == BOARD.tiles[:4]


def test_undo_goes_back_to_the_cell_that_was_being_mended():
    visitor = editor().paste(SPACED.replace("928", "929")).cell("B2")
    assert visitor.click("Tile 973", "Undo", "Tile 928").screen.board == BOARD


def test_a_twin_waits_for_its_symbol():
    twins = hp.Rules(tiles=[hp.Tile(1, 2, 3, symbol) for symbol in hp.Symbol] * 10)
    visitor = editor(twins).type("123 m 123")
    assert visitor.alerts == ["A2: is 123 a sun or a moon? Click Sun or Moon."]
    assert [*map(str, visitor.click("Sun").screen.board.tiles)] == ["123m", "123s"]


def test_tiles_with_long_numbers_are_typed_with_dashes():
    rules = hp.Rules(hp.Shape.hexagon(1), hp.TileSet.product([1, 12], [2, 10], [3, 11]))
    visitor = editor(rules).type("12-10-3 12-1-3 123").click("Tile 1-10-11")
    assert [*visitor.cells.values()][:4] == ["12-10-3", "12-1-3", "123", "1-10-11"]
    assert len(visitor.screen.board.tiles) == 3


def test_printed_tiles_are_passed_over():
    visitor = editor(hp.Rules(start=hp.Board.parse("A1=578 A3=564"))).type("528978")
    assert visitor.screen.board == hp.Board.parse("A1=578 A2=528 A3=564 B1=978")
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


def test_a_draft_keeps_even_the_slips_and_restoring_is_undone():
    first, second = editor().type("578 52i 564"), editor().type(BEST)
    second.screen.restore(first.screen.draft().text)
    assert (second.look().text, first.screen.draft().summary) == (
        "578 52i 564",
        "2 tiles (578 52i…)",
    )
    assert second.click("Undo").text == BEST
