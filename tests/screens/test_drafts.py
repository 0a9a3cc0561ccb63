"""Drafts of each version open whole."""

import json
from pathlib import Path

import pytest

import hexpipes as hp
from hexpipes.screens.editors.board import EditorScreen
from hexpipes.screens.editors.table import TableScreen
from tests.samples import PLAYED, PLAYED_TILES
from tests.screens.helpers import Visitor
from tests.screens.test_editor import BOARD, COLUMNS, KEYS, PICTURE, RAYS, RUN, SPACED

DATA = Path(__file__).parents[1] / "data"


def opened(text):
    """An editor with a draft of version 1, in which that is the board's one text."""
    screen = EditorScreen(hp.STANDARD)
    body = {"players": [""], "rounds": [[text]], "box": {}}
    screen.restore(json.dumps({"format": "hexpipes.draft", "version": 1, **body}))
    return Visitor(screen)


@pytest.mark.parametrize("version", [1, 2])
def test_a_draft_follows_names_and_else_seats(version):
    draft = (DATA / f"draft-{version}.json").read_text(encoding="utf-8")
    screen = TableScreen(["Bob", "Anne", "Cy"], RAYS)
    screen.restore(draft)
    assert screen.boards["Anne"] == hp.Board.parse("A1=973s A3=123m")
    assert [*screen.book["round 1"]] == ["Bob", "Anne"]
    with pytest.raises(hp.HexpipesError, match="fewer players"):
        TableScreen(["Ann"], RAYS).restore(draft)


def test_a_draft_is_written_as_its_fixture_is():
    screen = TableScreen(["Ann", "Bob"], RAYS)
    screen.restore((DATA / "draft-1.json").read_text(encoding="utf-8"))
    assert screen.draft().text == (DATA / "draft-2.json").read_text(encoding="utf-8")


def test_a_draft_with_other_columns_is_refused():
    draft = EditorScreen(hp.Rules(hp.Shape.hexagon(1))).draft().text
    with pytest.raises(hp.HexpipesError, match="3 columns to fill, and this one has 5"):
        EditorScreen(hp.STANDARD).restore(draft)


@pytest.mark.parametrize(
    "text",
    [
        PLAYED,
        SPACED,
        RUN,
        KEYS,
        " ".join(RUN),
        "\n".join(PLAYED_TILES),
        ".".join(PLAYED_TILES),
        ", ".join("-".join(tile) for tile in PLAYED_TILES),
        SPACED.replace("528", "52 8"),
        PLAYED.replace(" / ", " ", 1) + " /",
    ],
)
def test_a_first_draft_opens_whole_unfinished_or_with_a_slip(text):
    assert opened(text).texts == COLUMNS
    assert opened(text[: len(text) // 2]).screen.board.tiles[:8] == BOARD.tiles[:8]
    slipped = opened(text.replace("6", "0", 1))
    assert (slipped.screen.board, slipped.cells["A3"]) == (BOARD.remove("A3"), "504")


@pytest.mark.parametrize("copies", [0, 2], ids=["dropped", "doubled"])
def test_a_slip_in_a_first_drafts_run_of_digits_spoils_one_cell(copies):
    for place in range(len(RUN) - 1):
        text = RUN[:place] + RUN[place] * copies + RUN[place + 1 :]
        visitor = opened(text)
        (cell,) = visitor.screen.board.empty_cells
        assert (visitor.screen.board, len(visitor.marked)) == (BOARD.remove(cell), 1)
        assert "".join(visitor.texts).replace(" ", "") == text


def test_a_first_drafts_run_may_have_its_numbers_in_another_order():
    run = "".join(tile[::-1] for tile in PLAYED_TILES)
    assert opened(run[:13]).screen.board.tiles == BOARD.tiles[:4]
    slipped = opened(run[:10] + run[11:])
    assert (slipped.texts[0], slipped.marked) == (run[:10] + run[11:], "A")


@pytest.mark.parametrize("text", [PLAYED, KEYS])
def test_a_first_drafts_skipped_tile_stays_in_its_column(text):
    visitor = opened(text.replace(" 928", ""))
    assert (visitor.texts[2:], visitor.marked) == (COLUMNS[2:], "B")


@pytest.mark.parametrize("text", [PICTURE.replace("963", "96"), "C3=578 A2=52"])
def test_a_first_draft_that_is_not_in_columns_is_kept_as_it_is(text):
    visitor = opened(text)
    assert (visitor.texts[0], visitor.marked, visitor.screen.board.tiles) == (text, "A", ())


def test_typing_that_a_browser_kept_beside_a_first_draft_is_taken():
    assert opened("578").send(field="0 0", text=PLAYED, caret=3).texts == COLUMNS


@pytest.mark.parametrize("form", ["[18:04] Ann: {}", "player,board\nAnn,{}"])
def test_a_first_draft_may_hold_a_message_or_a_table_with_one_board(form):
    assert opened(form.format(PLAYED)).texts == COLUMNS
