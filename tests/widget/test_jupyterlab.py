"""The widgets in real JupyterLab and Notebook 7, in headless Chromium."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

import hexpipes as hp
from hexpipes.analysis import best_board
from hexpipes.bots import review
from tests.browser import chromium, needs_chromium
from tests.samples import PLAYED, SWAPPED, WITH_RAYS, play_out
from tests.screens.helpers import keys_for
from tests.screens.test_editor import PICTURE
from tests.widget.jupyter import PATHS, Tab, server

IMPORTS = "import hexpipes as hp, hexpipes.tranquility as tq; from hexpipes.widget import *\n"
pytestmark = needs_chromium
in_both = pytest.mark.parametrize("app", PATHS)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with server(home) as address, chromium() as browser:
        yield browser, address, home


@pytest.fixture
def new_tab(running):
    browser, address, home = running
    context, tabs = browser.new_context(viewport={"width": 1500, "height": 1500}), []

    def new_tab(app, *cells):
        cells = [IMPORTS + cell if isinstance(cell, str) else cell for cell in cells]
        tabs.append(Tab(context, address, home, app, cells))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.kernel("shutdown")
    context.close()


def cell(widget, name):
    return widget.locator(f"[data-cell={name}]")


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def field(widget, letter):
    return widget.get_by_role("textbox", name=f"{letter} (")


def expect_fields(widget, board):
    for letter, text in zip("ABCDE", board.split(" / "), strict=True):
        expect(field(widget, letter)).to_have_value(text)


@in_both
def test_boards_in_a_row_with_slips_and_mends_and_a_called_game(app, new_tab):
    tab = new_tab(
        app,
        "table = TableEditor(['Ann', 'Bob', 'Cy']); table",
        "print([score.total for score in table.standings.values()])",
        "GameWidget(hp.Game.new(called=True))",
    )
    table, keys = tab.run(0), tab.page.keyboard
    field(table, "A").click()
    keys.type(keys_for(PLAYED.replace("928", "92i").replace("523", "53")))
    expect(field(table, "E")).to_have_value("164 123 178")
    expect(field(table, "B")).to_have_attribute("aria-invalid", "true")
    cell(table, "B2").click()
    expect(field(table, "B")).to_be_focused()
    keys.type("928\n")
    expect(field(table, "C")).to_be_focused()
    for key in *["ArrowLeft"] * 13, "2", "Enter":
        keys.press(key)
    expect(field(table, "D")).to_be_focused()
    expect_fields(table, PLAYED)

    # These keys come before Python can have answered any Enter. Bob has a phone's number pad.
    keys.type("\n\n" + keys_for(SWAPPED).replace(" ", "") + "\n")
    expect(button(table, "Cy")).to_have_attribute("aria-pressed", "true")
    tab.page.context.grant_permissions(["clipboard-write"])
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", PICTURE)
    keys.press("Control+v")
    expect_fields(table, PLAYED)

    # To the notebook, these keys would mean "next cell" and "make this cell Markdown".
    cell(table, "E2").click()
    expect(cell(table, "E2")).to_have_attribute("tabindex", "0")
    cell(table, "E2").focus()
    for key in "ArrowDown", "m":
        keys.press(key)
    expect(table.get_by_label("E3, 178m")).to_be_attached()
    keys.press("Control+z")
    cell(table, "E3").click()
    button(table, "Empty cell").click()
    # Each press lasts long enough for the last answer to arrive during it.
    table.get_by_label("Tile 178").dblclick(delay=60)
    expect(table.get_by_role("row", name="Cy 219 219")).to_be_visible()
    expect(table.locator("pre")).to_be_hidden()
    expect(tab.run(1)).to_contain_text("[219, 190, 219]")

    # This key is the notebook's, and runs the cell again.
    field(table, "A").click()
    keys.press("Shift+Enter")
    button(table, "Restore").click()
    expect(table.get_by_role("row", name="Bob 190 190")).to_be_visible()
    field(table, "E").click()
    keys.press("Control+z")
    keys.type(" 5")
    expect(field(table, "E")).to_have_attribute("aria-invalid", "true")
    keys.press("Shift+Enter")
    expect(table.get_by_role("combobox")).to_contain_text("57 tiles")

    game = tab.run(2)
    game.get_by_role("textbox").click()
    keys.type("929\n123\n124\n")
    expect(game.get_by_role("alert")).to_contain_text("click Undo if it is the wrong tile")
    expect(game.get_by_role("textbox")).to_have_value("")
    button(game, "Undo").click()
    keys.type("124\nc3\n")
    expect(game.get_by_label("C3, 124")).to_be_attached()


@in_both
def test_no_tile_is_lost_to_a_reload_a_reopened_tab_or_a_restart(app, new_tab):
    tab = new_tab(app, "TableEditor(['Ann', 'Bob'])")
    ann, bob = keys_for(PLAYED), keys_for(SWAPPED)
    field(tab.run(0), "A").click()
    tab.page.keyboard.type(ann[:19])
    expect(tab.output(0).get_by_role("status")).to_contain_text("14 cells to go")
    tab.save()
    tab.reload()
    expect(field(tab.output(0), "B")).to_have_value("978 928")
    tab.reopen()
    table = tab.output(0)
    field(table, "B").click()
    tab.page.keyboard.type(f"{ann[19:]}\n{bob[:-16]}")
    expect(field(table, "D")).to_have_value("974 963 128")
    expect(table.get_by_role("status")).to_contain_text("4 cells to go")
    tab.save()
    tab.restart()
    field(table, "D").click()
    tab.page.keyboard.type(bob[-16:])
    expect(table).to_contain_text("Waiting for Python")
    expect_fields(table, SWAPPED)

    tab.reopen()
    expect(tab.output(0).get_by_text("may not be the latest")).to_be_visible()
    table = tab.run(0)
    expect(table.get_by_role("combobox")).to_contain_text(
        "34 tiles (578 528…) of Ann and Bob and more typing"
    )
    button(table, "Restore").click()
    expect(table.get_by_role("row", name="Bob 190 190")).to_be_visible()


@in_both
def test_a_game_outlives_an_interrupt_and_a_restart(app, new_tab):
    rules = "hp.Rules(scoring=2 * hp.Pipes())"
    tab = new_tab(app, f"GameWidget(hp.Game.new({rules}, ['<script>', '<b>blue']))")
    game = tab.run(0)
    cell(game, "C3").dblclick(delay=100)
    expect(game.get_by_role("status")).to_have_text("Tile 1 of 19, for <b>blue")
    expect(game.locator("script, b")).to_have_count(0)
    for key in "ArrowDown", "Enter", "h":
        tab.page.keyboard.press(key)
    expect(game.get_by_role("progressbar")).to_be_visible()
    tab.kernel("interrupt")
    cell(game, "A1").click()
    expect(game.get_by_role("status")).to_have_text("Tile 2 of 19, for <b>blue")
    button(game, "Cancel").click()
    expect(game.get_by_role("progressbar")).to_have_count(0)
    placed = cell(game, "C4").get_attribute("aria-label")
    to_place = game.get_by_label("To place").get_attribute("aria-label")

    tab.restart()
    button(tab.run(0), "Restore").click()
    expect(game.get_by_role("status")).to_have_text("Tile 2 of 19, for <b>blue")
    expect(game.get_by_label(placed)).to_be_attached()
    expect(game.get_by_label(to_place)).to_be_attached()


def test_on_a_phone_no_control_comes_under_a_finger(new_tab, tmp_path):
    piles = "piles=[[10, *range(11, 20)], range(71, 80)], exploration=['start'] * 5"
    tab = new_tab(
        "notebook",
        f"TranquilityWidget(tq.Game.new(tq.Pyramid(), 2, {piles}).play('place 10 A1')"
        ".play('place 71 F6'))",
        "TableEditor(['red', 'blue'], hp.Rules(scoring=hp.Pipes() + hp.BestRay()))",
        "GameWidget(hp.Match.new(hp.Rules(scoring=hp.Rays()), 2, called=True))",
    )
    tab.page.set_viewport_size({"width": 400, "height": 9000})
    cards, table, called = map(tab.run, range(3))
    field(table, "A").fill(re.sub("[sm]", "", WITH_RAYS))
    expect(table.get_by_role("alert")).to_contain_text("a sun or a moon?")
    cell(table, "A1").click()
    # A browser numbers clicks like these as one triple click.
    button(table, "Moon").hover()
    for count in 1, 2, 3:
        tab.page.wait_for_timeout(400)
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
    expect(field(table, "A")).to_have_value("973m 924m 968m")
    assert table.get_by_label("Tile 974").get_by_text("7").bounding_box()["height"] >= 13
    called.get_by_label("Tile 974").click()
    button(called, "Sun").click()
    expect(called.get_by_label("To place: 974s")).to_be_visible()
    called.evaluate("area => area.closest('.jp-Cell').classList.add('jp-mod-outputsScrolled')")
    assert called.evaluate("area => area.scrollHeight - area.clientHeight") < 5
    show = button(cards, "Show the hand of player 1").bounding_box()
    confirm = button(cards, "Confirm").bounding_box()
    button(cards, "Show the hand of player 1").click()
    cards.get_by_label("Card 11").click()
    price = cards.get_by_label("B1, pay 1").get_by_text("−1")
    assert price.bounding_box()["height"] >= 12
    price.click()
    expect(cards).to_contain_text("Place 11 on B1, and then discard 1 card.")
    assert button(cards, "Confirm").bounding_box() == confirm
    tab.look(tmp_path, 0, 1, 2)

    button(cards, "Confirm").click()
    expect(cards).to_contain_text("Choose 1 card to discard")
    card = cards.get_by_label("Card 12").bounding_box()
    cards.get_by_label("Card 12").click()
    button(cards, "Confirm").dblclick(delay=100)
    expect(button(cards, "Show the hand of player 2")).to_be_visible()
    expect(cards.get_by_label("Card")).to_have_count(0)
    assert show["y"] + show["height"] <= card["y"] < confirm["y"]
    assert button(cards, "Show the hand of player 2").bounding_box()["y"] == show["y"]


def test_an_untrusted_notebook_shows_its_pictures(new_tab, tmp_path):
    board, game = hp.Board.parse(PLAYED), play_out(hp.Game.new(players=2, seed=1))
    cells = []
    for value in hp.score(board), game.scores(), game, best_board(board), review(game, "1"):
        data = {"text/html": value._repr_html_(), "image/svg+xml": value._repr_svg_()}
        output = nbformat.v4.new_output("display_data", data)
        cells.append(nbformat.v4.new_code_cell("value", outputs=[output]))
    tab = new_tab("lab", *cells)
    expect(tab.output(0).get_by_alt_text("Score 219")).to_be_visible()
    tab.look(tmp_path, *range(5))
    for picture in tab.page.locator(".jp-Notebook:visible img").all():
        assert picture.evaluate("img => img.width / img.naturalWidth") > 0.6
