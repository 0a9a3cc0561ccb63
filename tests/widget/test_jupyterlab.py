"""The widgets in real JupyterLab, in headless Chromium."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

import hexpipes as hp
from hexpipes.analysis import best_board
from hexpipes.bots import review
from tests.browser import chromium, needs_chromium
from tests.samples import BEST, PLAYED, PLAYED_TILES, WITH_RAYS, play_out

CELLS = [
    "import hexpipes as hp\nfrom hexpipes.widget import *\neditor = BoardEditor()\neditor",
    "print('Python has', editor.board, 'for', hp.score(editor.board).total)\n"
    "editor.board = hp.Board(hp.STANDARD.shape)",
    "widget = GameWidget(hp.Game.new(players=['<script>', '<b>blue'], seed=1))\nwidget",
    "print('Python has', [len(widget.game.moves(name)) for name in widget.game.players])",
    "called = GameWidget(hp.Game.new(hp.Rules(scoring=hp.Rays()), called=True))\ncalled",
    "TableEditor(['red', 'blue'], hp.Rules(scoring=hp.Pipes() + hp.BestRay()))",
    "from hexpipes import tranquility as tq\npiles = [range(61, 70), range(71, 80)]\n"
    "TranquilityWidget(tq.Game.new(tq.Pyramid(), 2, piles=piles, exploration=['storm']))",
]
pytestmark = needs_chromium


def received_notebook():
    """As a relative gets it: with outputs, and not trusted."""
    board, game = hp.Board.parse(PLAYED), play_out(hp.Game.new(players=2, seed=1))
    cells = []
    for value in hp.score(board), game.scores(), game, best_board(board), review(game, "1"):
        data = {"text/html": value._repr_html_(), "image/svg+xml": value._repr_svg_()}
        output = nbformat.v4.new_output("display_data", data)
        cells.append(nbformat.v4.new_code_cell("value", outputs=[output]))
    return nbformat.v4.new_notebook(cells=cells)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """A notebook on a server of its own."""
    home = tmp_path_factory.mktemp("lab")
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    for name, each in ("widgets", notebook), ("received", received_notebook()):
        each.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(each, home / f"{name}.ipynb")
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    environment = os.environ | dict.fromkeys(folders, str(home / "jupyter"))
    token = environment["JUPYTER_TOKEN"] = secrets.token_hex()
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LabApp.expose_app_in_browser=True",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=home, env=environment
    ) as server:
        try:
            while not (ready := [*home.glob("jupyter/jpserver-*-open.html")]):
                assert server.poll() is None
                time.sleep(0.2)
            url = json.loads(next(ready[0].parent.glob("jpserver-*.json")).read_text())["url"]
            with chromium() as browser:
                page = browser.new_page(viewport={"width": 1500, "height": 1500})
                page.goto(f"{url}doc/tree/widgets.ipynb?token={token}")
                expect(page.get_by_text("| Idle")).to_be_visible()
                yield page
        finally:
            server.terminate()


def command(page, name, **arguments):
    page.evaluate("([n, a]) => jupyterapp.commands.execute(n, a).then(() => {})", [name, arguments])


def output(page, index):
    return page.locator(".jp-Notebook:visible .jp-CodeCell").nth(index).locator(".jp-OutputArea")


def run_cell(page, index):
    page.locator(".jp-Notebook:visible .jp-InputPrompt").nth(index).click()
    command(page, "notebook:run-cell")
    return output(page, index)


@contextmanager
def at_400_px(page):
    page.set_viewport_size({"width": 400, "height": 7000})
    yield
    page.set_viewport_size({"width": 1500, "height": 1500})


def look(page, folder, *indexes):
    """Nothing is cut off on a phone. The pictures are for people to look at."""
    with at_400_px(page):
        for theme in "Light", "Dark":
            command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
            expect(page.locator(f"[data-jp-theme-name='JupyterLab {theme}']")).to_be_attached()
            expect(page.locator("#jupyterlab-splash")).to_have_count(0)
            for index in indexes:
                output(page, index).screenshot(path=folder / f"{index}-{theme}.png")
                for part in output(page, index).locator(":is(img, svg, button):visible").all():
                    box = part.bounding_box()
                    assert box["x"] + box["width"] <= 400


def test_boards_are_clicked_in_and_typed(page):
    editor = run_cell(page, 0)
    for cell, tile in zip(hp.STANDARD.shape, PLAYED_TILES, strict=True):
        # Each press lasts long enough for the last click's answer to arrive during it.
        editor.locator(f"[data-cell={hp.STANDARD.shape.name(cell)}]").click(delay=60)
        editor.get_by_label(f"Tile {tile}").click(delay=60)
    expect(editor.locator("[aria-disabled=true]")).to_have_count(19)
    expect(editor.get_by_role("status")).to_have_text("Total: 219")
    expect(editor.locator("pre")).to_be_hidden()

    # To the notebook, these keys would mean "make this cell a heading" and "into Markdown".
    editor.get_by_label("Board", exact=True).click(position={"x": 8, "y": 8})
    page.keyboard.type(BEST + "m")
    expect(editor.get_by_label("E3, 963m")).to_be_attached()
    expect(run_cell(page, 1)).to_contain_text(f"Python has {BEST}m for 307")

    expect(editor.get_by_role("status")).to_contain_text("19 cells to go")
    editor.get_by_role("status").click()
    page.keyboard.type(PLAYED.replace("578 528", "5 7 8 52"))
    expect(editor.get_by_role("alert")).to_contain_text("A2 was skipped")
    page.keyboard.type(" 528")
    expect(editor.get_by_role("status")).to_have_text("Total: 219")
    expect(editor.get_by_role("alert")).to_have_count(0)


def test_double_clicks_count_once(page):
    game = run_cell(page, 2)
    expect(game.get_by_role("status")).to_have_text("Tile 1 of 19, for <script>")
    game.locator("[data-cell=C3]").dblclick(delay=100)
    expect(game.get_by_role("status")).to_have_text("Tile 1 of 19, for <b>blue")
    for key in "ArrowDown", "Enter", "h":
        page.keyboard.press(key)
    expect(game).to_contain_text("final total to expect")
    expect(game.locator("script, b")).to_have_count(0)
    expect(run_cell(page, 3)).to_contain_text("Python has [1, 1]")

    called = run_cell(page, 4)
    undo = called.get_by_role("button", name="Undo")
    called.get_by_label("Tile 974").click()
    called.get_by_role("button", name="Sun").click()
    expect(called.get_by_role("status")).to_have_text("Tile 1 of 19")
    place = undo.bounding_box()
    called.locator("[data-cell=C3]").click()
    called.get_by_label("Tile 123").click()
    expect(called).to_contain_text("Sun (S) or moon (M)?")
    assert undo.bounding_box()["x"] == place["x"]
    undo.click()
    expect(called).not_to_contain_text("Sun (S) or moon (M)?")
    expect(called.get_by_label("C3, 974s")).to_be_attached()
    undo.dblclick(delay=100)
    expect(called.get_by_role("status")).to_have_text("Tile 1 of 19 has yet to be called")


def test_a_shared_screen_shows_one_hand_at_a_time(page, tmp_path):
    run_cell(page, 0)
    cards = run_cell(page, 6)
    cards.get_by_role("button", name="Show the hand of player 1").click()
    cards.get_by_label("Card 61").click()
    expect(cards.get_by_label("F4, free")).to_be_visible()
    look(page, tmp_path, 6)
    cards.get_by_label("F4, free").press("Enter")
    expect(cards).to_contain_text("player 1 placed 61 on F4")
    expect(cards.get_by_label("Card")).to_have_count(0)


def test_a_table_is_scored_and_outlives_its_kernel(page, tmp_path):
    for index in 0, 2, 4:
        run_cell(page, index)
    table = run_cell(page, 5)
    table.locator("[data-cell=A1]").click()
    page.keyboard.type(f"{WITH_RAYS} 924 973")
    expect(table.get_by_label("A2, 973s")).to_be_attached()
    expect(table.locator("[data-tile]")).to_have_count(19)
    look(page, tmp_path, 0, 2, 4, 5)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.restart()")
    expect(table).to_contain_text("Python is not answering")
    expect(table.locator("pre")).to_be_visible()
    command(page, "docmanager:save")
    page.reload()
    with at_400_px(page):
        expect(table.locator("pre")).to_contain_text(f"'red': '{WITH_RAYS}'")
        expect(table.locator("img")).to_have_count(2)
        table.screenshot(path=tmp_path / "reopened.png")


def test_an_untrusted_notebook_shows_its_pictures(page, tmp_path):
    command(page, "docmanager:open", path="received.ipynb")
    expect(output(page, 0).get_by_alt_text("Score 219")).to_be_visible()
    look(page, tmp_path, *range(5))
    with at_400_px(page):
        for picture in page.locator(".jp-Notebook:visible img").all():
            assert picture.evaluate("img => img.width / img.naturalWidth") > 0.6
