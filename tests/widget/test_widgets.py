from xml.etree import ElementTree

import pytest

import hexpipes as hp
from hexpipes.bots import Heuristic
from hexpipes.widget import BoardEditor, GameWidget
from tests.samples import PLAYED, PLAYED_TILES


def send(widget, **report):
    widget._handle_custom_msg(report, [])


def keys(widget, *pressed):
    for key in pressed:
        send(widget, key=key)


def page(widget):
    return ElementTree.fromstring(f"<div>{widget._markup}</div>")


def said(widget, role):
    return "".join(page(widget).find(f".//p[@role='{role}']").itertext())


def cursor(widget):
    return page(widget).find(".//*[@tabindex='0']").get("data-cell")


def test_typing_a_board_fills_it_column_by_column():
    editor, seen = BoardEditor(), []
    editor.observe(seen.append, "board")
    keys(editor, *"".join(PLAYED_TILES))
    assert (str(editor.board), len(seen), said(editor, "status")) == (PLAYED, 19, "Total: 219")
    used = page(editor).findall(".//button[@aria-disabled='true']")
    assert sorted(button.get("data-tile") for button in used) == sorted(PLAYED_TILES)


def test_a_tile_is_replaced_given_a_symbol_and_removed():
    editor = BoardEditor(hp.Board.parse("C3=123"))
    send(editor, cell="C3")
    send(editor, tile="974")
    send(editor, press="m")
    assert (editor.board, cursor(editor)) == (hp.Board.parse("C3=974m"), "C4")
    keys(editor, "ArrowDown", "Delete", "ArrowUp")
    assert editor.board.tiles
    keys(editor, "5", "Backspace", "Backspace")
    assert (editor.board.tiles, cursor(editor)) == ((), "C3")


@pytest.mark.parametrize(("typed", "problem"), [("947", "appears 2 times"), ("777", "not in the")])
def test_a_slip_is_explained_and_shifts_no_later_tile(typed, problem):
    board = hp.Board.parse("C3=974")
    editor = BoardEditor(board)
    keys(editor, *typed)
    assert problem in said(editor, "alert")
    assert editor.board == board
    keys(editor, *"1-2-3")
    assert said(editor, "alert").startswith("A1 was skipped")
    assert editor.board == hp.Board.parse("A2=123 C3=974")


def test_backspace_keeps_stepping_back():
    editor = BoardEditor()
    keys(editor, *"123124128", "Backspace", "Backspace")
    assert (editor.board, cursor(editor)) == (hp.Board.parse("A1=123"), "A2")


def test_a_tile_waits_for_its_symbol_where_it_needs_one():
    twins = hp.Rules(tiles=[hp.Tile(1, 2, 3, symbol) for symbol in hp.Symbol] * 10)
    editor = BoardEditor(rules=twins)
    keys(editor, *"123m")
    assert str(editor.board["A1"]) == "123m"
    widget = GameWidget(hp.Game.new(hp.Rules(scoring=hp.Rays()), called=True))
    send(widget, tile="974")
    assert page(widget).find(".//button[@data-press='s']") is not None
    send(widget, press="s")
    assert str(widget.game.tile) == "974s"


def test_a_fault_in_a_users_rule_is_shown():
    class Faulty(hp.BoardRule):
        def awards(self, board):
            return [1 / 0 for _ in board.tiles]

    widget = GameWidget(hp.Game.new(hp.Rules(scoring=Faulty())))
    send(widget, cell="A1")
    assert said(widget, "alert").startswith("ZeroDivisionError")


def test_undo_reaches_moves_made_before_the_widget():
    start = hp.Game.new(players=2, seed=1)
    widget = GameWidget(start.place("A1", "1").place("A2", "2"), {"2": Heuristic()})
    keys(widget, "u")
    assert widget.game == start


def test_the_editor_gives_no_total_while_a_symbol_is_missing():
    editor = BoardEditor(rules=hp.Rules(scoring=hp.Pipes() + hp.Rays()))
    keys(editor, *"923s964S978")
    assert said(editor, "status").startswith("No total yet")
    keys(editor, "s")
    assert said(editor, "status").startswith("Total: 48")


def test_the_board_can_be_set_from_python():
    editor = BoardEditor()
    editor.board = hp.Board.parse(PLAYED)
    assert said(editor, "status") == "Total: 219"
    with pytest.raises(hp.RulesError, match="shape"):
        editor.board = hp.Board(hp.Shape.hexagon(1))


def test_arrows_cross_the_board_and_its_gaps():
    editor = BoardEditor(rules=hp.Rules(hp.STANDARD.shape | hp.Shape([(5, 0)])))
    visited = []
    for arrow in ["Up", "Down", "Right", "Right", "Down", "Left", *["Right"] * 5]:
        keys(editor, f"Arrow{arrow}")
        visited.append(cursor(editor))
    assert " ".join(visited) == "A1 A2 B2 C2 C3 B2 C2 D1 E1 F1 F1"


def test_a_game_against_a_bot_with_undo():
    start = hp.Game.new(hp.Rules(placement=hp.Contiguous()), ["bot", "me"], seed=1)
    widget = GameWidget(start, {"bot": Heuristic()})
    send(widget, cell="A1")
    send(widget, cell="E3")
    assert (widget.game.turn, widget.game.waiting) == (1, ("bot", "me"))
    assert "legal cells are A2, B1 and B2" in said(widget, "alert")
    lit = [
        g
        for g in page(widget).iterfind(".//*[@aria-label]")
        if g.find("*[@fill='none']") is not None
    ]
    assert [cell.get("data-cell") for cell in lit] == ["A2", "B1", "B2"]
    keys(widget, "u")
    assert widget.game == start
    while not widget.game.is_over:
        send(widget, cell=start.rules.shape.name(widget.game.legal_cells("me")[0]))
    assert said(widget, "status") == "Game over: bot wins"


def test_a_called_game_asks_for_its_tiles():
    widget = GameWidget(hp.Game.new(called=True))
    keys(widget, *"947", "Enter")
    send(widget, tile="123")
    assert (str(widget.game.boards["1"]["A1"]), str(widget.game.tile)) == ("974", "123")


def test_hints_come_on_request_and_go_with_the_move():
    def hinted():
        cells = page(widget).iterfind(".//*[@data-cell]")
        return sum("." in cell.get("aria-label") for cell in cells)

    widget = GameWidget(hp.Game.new(seed=1))
    assert hinted() == 0
    send(widget, press="h")
    assert hinted() == 19
    keys(widget, "Enter")
    assert hinted() == 0
    widget.game = hp.Game.new(hp.Rules(hp.Shape([(0, 0), (0, 1)])))
    shown = []
    widget.observe(lambda change: shown.append(change.new), "_markup")
    keys(widget, "h")
    assert ("<progress" in shown[0], hinted()) == (True, 2)


@pytest.mark.parametrize("name", ["1", "nobody"])
def test_bots_take_only_spare_seats(name):
    with pytest.raises(hp.RulesError, match="bots"):
        GameWidget(bots={name: Heuristic()})


def test_the_editor_passes_over_printed_tiles():
    editor = BoardEditor(rules=hp.Rules(start=hp.Board.parse("A1=578 A3=564")))
    keys(editor, *"528978")
    assert editor.board == hp.Board.parse("A1=578 A2=528 A3=564 B1=978")
    send(editor, cell="A1")
    keys(editor, "Delete")
    assert said(editor, "alert") == "the tile on A1 is printed"
