import ast
from xml.etree import ElementTree

import pytest

import hexpipes as hp
from hexpipes.bots import Heuristic
from hexpipes.widget import BoardEditor, GameWidget, TableEditor
from tests.samples import BEST, PLAYED, PLAYED_TILES, WITH_RAYS, play_out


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


def alerts(widget):
    return [each.text for each in page(widget).iterfind(".//p[@role='alert']")]


def test_a_board_that_is_set_is_typed_from_its_start_even_by_an_observer():
    editor, full = BoardEditor(), []

    def keep_and_clear(change):
        if change.new.is_full:
            full.append(str(change.new))
            editor.board = hp.Board(hp.STANDARD.shape)

    editor.observe(keep_and_clear, "board")
    send(editor, cell="C3")
    editor.board = hp.Board(hp.STANDARD.shape)
    keys(editor, *f"{PLAYED} {BEST}")
    assert full == [PLAYED, BEST]


def test_a_full_board_is_typed_over_and_undone():
    editor = BoardEditor(PLAYED)
    keys(editor, *BEST)
    assert (str(editor.board), alerts(editor)) == (BEST, [])
    keys(editor, *"u" * 19)
    assert str(editor.board) == PLAYED
    keys(editor, *"528")
    assert alerts(editor) == ["A2 is empty, since its 528 went to A1"]


@pytest.mark.parametrize(
    ("typed", "board", "slip"),
    [
        ("5 7 8 5-2-8 564", "A1=578 A2=528 A3=564", None),
        ("578 52 564s ", "A1=578 A3=564s", "A2 was skipped: 52 is too short for a tile"),
        ("578s 52m 564", "A1=578s A3=564", "A2 was skipped: 52 is too short for a tile"),
        ("578s 578m 564", "A1=578s A3=564", "A2 was skipped"),
        ("578 5 564", "A1=578 A3=564", "A2 was skipped: 5 is too short for a tile"),
        ("578 5288 564", "A1=578 A2=528 A3=564", "A2 had a fourth digit, 8"),
    ],
)
def test_spaced_typing_shifts_nothing_and_a_slip_shows_until_it_is_mended(typed, board, slip):
    editor = BoardEditor()
    keys(editor, *typed)
    assert editor.board == hp.Board.parse(board)
    assert [alert[: len(slip)] for alert in alerts(editor)] == ([slip] if slip else [])
    send(editor, cell="A2")
    keys(editor, *"528")
    assert alerts(editor) == []


def test_the_copy_holds_text_that_gives_the_boards_back():
    editor, table = BoardEditor("C3=974s"), TableEditor({"<red>": PLAYED, "blue": "A1=578"})
    texts = [ElementTree.fromstring(each._copy).find(".//pre").text for each in (editor, table)]
    assert BoardEditor(ast.literal_eval(texts[0])).board == editor.board
    assert TableEditor(ast.literal_eval(texts[1])).boards == table.boards
    send(editor, paste=PLAYED)
    assert str(editor.board) == PLAYED


def test_a_table_shares_its_tiles_and_their_symbols():
    rules = hp.Rules(scoring=hp.Pipes() + hp.BestRay())
    table, other = TableEditor(["red", "blue"], rules), sorted(WITH_RAYS.replace("/", "").split())
    keys(table, *WITH_RAYS.replace("973s", "973"))
    assert alerts(table) == ["red: A1: click the cell, and then Sun or Moon."]
    keys(table, *" ".join(tile[:3] for tile in other))
    offered = [button.get("data-tile") for button in page(table).iterfind(".//*[@data-tile]")]
    assert offered == [tile.replace("973s", "973") for tile in other]
    send(table, cell="E2")
    keys(table, "s")
    boards = {
        "red": hp.Board.parse(WITH_RAYS),
        "blue": hp.Board.parse(" ".join(other), order="columns"),
    }
    assert table.standings == hp.score_table(boards, rules)
    assert alerts(table) == []
    keys(table, *"123s")
    assert alerts(table) == ["blue: 123s on E2 is not among the tiles on red's board."]
    send(table, press="clear")
    assert [len(board.tiles) for board in table.boards.values()] == [19, 0]
    send(table, press="new round")
    assert not table.boards["red"].tiles
    with pytest.raises(hp.HexpipesError, match="nobody is named 'green'"):
        table.boards = {"green": PLAYED}


def test_a_late_click_is_no_move_for_the_next_player():
    widget = GameWidget(hp.Game.new(players=2))
    for _ in range(2):
        send(widget, cell="A1", seat="0")
    assert widget.game.waiting == ("2",)


def test_a_match_shows_each_rounds_review():
    match = hp.Match.new(players=["me", "bot"], seed=1)
    widget = GameWidget(match, {"bot": Heuristic()})
    for cell in hp.STANDARD.shape:
        assert "mistakes" not in widget._markup
        send(widget, cell=hp.STANDARD.shape.name(cell))
    assert all(words in widget._markup for words in ("Round 2 of 2", "Review for me", "mistakes"))
    widget.game = play_out(match)
    assert all(words in widget._markup for words in ("Match over", "mistakes"))


@pytest.mark.parametrize(("slip", "cell"), [("564", "A3"), ("178", "E3")])
def test_a_slip_on_one_board_does_not_spill_the_next_over_it(slip, cell):
    table = TableEditor(["a", "b"])
    keys(table, *f"{PLAYED.replace(slip, slip[:2])} {PLAYED}")
    board = hp.Board.parse(PLAYED)
    assert table.boards == {"a": board.remove(cell), "b": board}
    assert alerts(table)[0].startswith(f"a: {cell} was skipped")


def test_a_table_points_out_symbols_that_differ():
    table = TableEditor({"a": WITH_RAYS, "b": WITH_RAYS.replace("973s", "973m")})
    assert alerts(table) == ["b: 973m on A1 is not among the tiles on a's board."]


def test_undo_takes_back_a_skip_and_nothing_is_dropped_without_a_word():
    editor = BoardEditor()
    keys(editor, *"578 528 777 u564 97")
    send(editor, cell="C3")
    assert editor.board == hp.Board.parse("A1=578 A2=528 A3=564")
    assert alerts(editor) == ["97 was not a whole tile, and was left out."]
    editor = BoardEditor()
    keys(editor, *f"{PLAYED} 973 ")
    assert alerts(editor) == ["The board was full, so 973 replaced 578 on A1."]
