"""The widgets in real JupyterLab, in headless Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import hexpipes as hp
from tests.samples import PLAYED, PLAYED_TILES

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
CELLS = [
    "import hexpipes as hp\nfrom hexpipes.widget import BoardEditor, GameWidget\n"
    "editor = BoardEditor()\neditor",
    "print('Python has', editor.board, 'for', hp.score(editor.board).total)",
    "widget = GameWidget(hp.Game.new(players=['<script>', '<b>blue'], seed=1))\nwidget",
    "print('Python has', widget.game.moves('<script>')[0][0])",
]

pytestmark = pytest.mark.skipif(not (CHROMIUM or os.getenv("CI")), reason="needs Chromium")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The address of a notebook on a server of its own."""
    home = tmp_path_factory.mktemp("lab")
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, home / "widgets.ipynb")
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
            yield f"{url}lab/tree/widgets.ipynb?token={token}"
        finally:
            server.terminate()


def command(page, name, **arguments):
    page.evaluate("([n, a]) => void jupyterapp.commands.execute(n, a)", [name, arguments])


def run_cell(page, index):
    cell = page.locator(".jp-Notebook .jp-CodeCell").nth(index)
    cell.locator(".jp-InputPrompt").click()
    command(page, "notebook:run-cell")
    return cell.locator(".jp-OutputArea")


def test_a_board_is_clicked_in_and_a_game_is_played_by_keyboard(lab, tmp_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1500, "height": 1500})
        page.goto(lab)
        expect(page.get_by_text("| Idle")).to_be_visible()

        editor = run_cell(page, 0)
        for cell, tile in zip(hp.STANDARD.shape, PLAYED_TILES, strict=True):
            # Each press lasts long enough for the last click's answer to arrive during it.
            name = hp.STANDARD.shape.name(cell)
            editor.locator(f"[data-cell={name}]").click(delay=60)
            editor.get_by_label(f"Tile {tile}").click(delay=60)
        expect(editor.locator("[aria-disabled=true]")).to_have_count(19)
        expect(editor.get_by_role("status")).to_have_text("Total: 219")
        expect(run_cell(page, 1)).to_contain_text(f"Python has {PLAYED} for 219")

        # To the notebook, these keys would mean "make this cell a heading" and "into Markdown".
        editor.locator("[data-cell=E3]").click()
        page.keyboard.type("124m")
        expect(editor.get_by_label("E3, 124m")).to_be_focused()
        expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(len(CELLS))

        game = run_cell(page, 2)
        expect(game.get_by_role("status")).to_have_text("Tile 1 of 19, for <script>")
        game.get_by_role("button", name="Undo").click()  # the arrows lead back to the board
        for key in "ArrowDown", "ArrowRight", "Enter", "h":
            page.keyboard.press(key)
        expect(game).to_contain_text("final total to expect")
        expect(game.get_by_role("status")).to_have_text("Tile 1 of 19, for <b>blue")
        expect(game.locator("script, b")).to_have_count(0)
        expect(run_cell(page, 3)).to_contain_text(f"Python has {hp.STANDARD.shape.cell('B2')}")

        for theme in "Light", "Dark":
            command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
            expect(page.locator("body")).to_have_attribute(
                "data-jp-theme-name", f"JupyterLab {theme}"
            )
            expect(page.locator("#jupyterlab-splash")).to_have_count(0)
            page.screenshot(path=tmp_path / f"{theme}.png")
        browser.close()
