"""The notebook's host, without a browser."""

import json
from xml.etree import ElementTree

import pytest

import hexpipes as hp
from hexpipes import tranquility as tq
from hexpipes.bots import Heuristic
from hexpipes.widget import BoardEditor, GameWidget, TableEditor, TranquilityWidget, secret_drafts
from tests.samples import BEST, PLAYED, SWAPPED, totals_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(secret_drafts, "_folder", lambda: tmp_path / "drafts")
    return tmp_path / "drafts"


def send(widget, **report):
    widget._handle_custom_msg(report, [])


def enter(widget, text):
    send(widget, field=widget._frame["fields"][0]["name"], text=text)


def shown(widget):
    return " / ".join(field["text"] for field in widget._frame["fields"] if field["text"])


def restore(widget, source):
    draft = source._frame["draft"]
    send(widget, restore=draft["text"], draft=draft["id"])


def test_the_board_is_observed_and_set():
    editor, seen = BoardEditor(), []
    editor.observe(seen.append, "board")
    for column, text in enumerate(PLAYED.split(" / ")):
        for length in range(len(text)):
            send(editor, field=f"0 0 {column}", text=text[: length + 1])
    assert (str(editor.board), len(seen)) == (PLAYED, 19)
    editor.board = hp.Board.parse(BEST)
    assert shown(editor) == BEST
    with pytest.raises(hp.RulesError, match="shape"):
        editor.board = hp.Board(hp.Shape.hexagon(1))
    send(editor, press="undo")
    assert str(editor.board) == PLAYED


def test_an_observer_may_set_the_board():
    editor, full = BoardEditor(), []

    def keep_and_clear(change):
        if change.new.is_full:
            full.append(str(change.new))
            editor.board = hp.Board(hp.STANDARD.shape)

    editor.observe(keep_and_clear, "board")
    for text in PLAYED, BEST:
        enter(editor, text)
    assert (full, shown(editor), editor.board.tiles) == ([PLAYED, BEST], "", ())


def test_a_table_takes_some_boards_and_keeps_its_rounds():
    table = TableEditor({"<red>": PLAYED, "blue": "A1=578"})
    table.boards = {"blue": SWAPPED}
    assert table.standings.winners == ("<red>",)
    send(table, press="new")
    table.boards = {"<red>": BEST, "blue": BEST}
    totals = [{"<red>": 219, "blue": 190}, {"<red>": 307, "blue": 307}]
    assert totals_of(table.book) == {"round 1": totals[0], "round 2": totals[1]}
    kept = ElementTree.fromstring(f"<div>{table._screen.copy()}</div>").find(".//pre").text
    assert [*totals_of(hp.Scorebook.parse(kept)).values()] == totals
    with pytest.raises(hp.HexpipesError, match="nobody is named 'green'"):
        table.boards = {"green": PLAYED}


def test_bots_move_in_a_game_that_is_set():
    widget = GameWidget(hp.Game.new(players=2), {"2": Heuristic()})
    widget.game = hp.Game.new(players=2).place("A1", "1")
    assert widget.game.turn == 1


@pytest.mark.parametrize(
    ("make", "clicks"),
    [
        (GameWidget, [{"cell": "C3"}]),
        (
            TranquilityWidget,
            [{"press": p} for p in ("card 0", "choose discard", "card 1", "confirm")],
        ),
    ],
)
def test_a_game_is_restored_though_its_secrets_never_reach_the_browser(make, clicks, folder):
    new_game = hp.Game.new if make is GameWidget else lambda: tq.Game.new(tq.Arch())
    first, second = make(new_game()), make()
    assert not folder.exists()
    for click in clicks:
        send(first, **click)
    sent = json.dumps(first.get_state())
    assert "hexpipes.game" not in sent
    assert "hexpipes.tranquility" not in sent.replace(first._anywidget_id, "")
    restore(second, first)
    assert second.game == first.game
    assert second._frame["draft"]["replaces"] == first._frame["draft"]["id"]


@pytest.mark.parametrize("ticket", ["0" * 32, "../other"])
def test_a_ticket_that_leads_to_no_draft_changes_nothing(ticket, folder):
    folder.mkdir()
    (folder.parent / "other.json").write_text(hp.Game.new().place("A1").to_json())
    widget = GameWidget()
    send(widget, restore=ticket, draft=ticket)
    assert widget.game.turn == 0
    assert "no longer on the computer" in widget._frame["below"]


def test_a_draft_that_cannot_be_written_is_told_at_once(folder):
    folder.write_text("a file, where the folder should be")
    widget = GameWidget()
    send(widget, cell="A1")
    assert widget.game.turn == 1
    assert "lost if Python restarts" in widget._frame["below"]


def test_the_metadata_is_displayed_too(monkeypatch):
    calls, editor = [], BoardEditor()
    monkeypatch.setattr("IPython.display.DisplayHandle.display", lambda _, *a, **k: calls.append(k))
    monkeypatch.setattr(BoardEditor, "_repr_mimebundle_", lambda _: ({}, {"colab": "needs this"}))
    editor._ipython_display_()
    assert calls[0]["metadata"] == {"colab": "needs this"}
