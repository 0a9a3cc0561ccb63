"""A Jupyter server of the tests' own, and its notebooks in a browser's tabs."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

import hexpipes as hp

PATHS = {"lab": "doc/tree", "notebook": "notebooks"}
_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.expose_app_in_browser=True",
    "--JupyterNotebookApp.expose_app_in_browser=True",
]


@contextmanager
def server(home):
    """It serves both JupyterLab and Notebook 7. Gives a pattern for a notebook's address."""
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    environment = os.environ | dict.fromkeys([*folders, "XDG_STATE_HOME"], str(home / "jupyter"))
    token = environment["JUPYTER_TOKEN"] = secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", *_OPTIONS]
    with subprocess.Popen(command, cwd=home, env=environment) as process:
        try:
            while not (ready := [*home.glob("jupyter/jpserver-*-open.html")]):
                assert process.poll() is None
                time.sleep(0.2)
            url = json.loads(next(ready[0].parent.glob("jpserver-*.json")).read_text())["url"]
            yield f"{url}{{}}?token={token}"
        finally:
            process.terminate()


class Tab:
    """One new notebook, in a browser whose storage is empty at first."""

    def __init__(self, context, address, home, app, cells):
        self.file = home / f"{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.file)
        self._context, self._url = context, address.format(f"{PATHS[app]}/{self.file.name}")
        self.open()

    def open(self):
        self.page = self._context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(self._url)
        self.wait_for_the_kernel()

    def wait_for_the_kernel(self):
        kernel = "globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=120_000)

    def reload(self):
        self.page.reload()
        self.wait_for_the_kernel()

    def reopen(self):
        self.page.close()
        self.open()

    def kernel(self, method):
        session = "jupyterapp.shell.currentWidget.sessionContext.session"
        self.page.evaluate(f"{session}.kernel.{method}()")

    def restart(self):
        self.kernel("restart")
        self.wait_for_the_kernel()

    def command(self, name, **arguments):
        script = "([n, a]) => jupyterapp.commands.execute(n, a).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def save(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def output(self, index):
        cell = self.page.locator(".jp-Notebook:visible .jp-CodeCell").nth(index)
        return cell.locator(".jp-OutputArea")

    def run(self, index):
        self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")
        return self.output(index)

    def look(self, folder, *indexes):
        """Nothing is cut off on a phone. The pictures are for people to look at."""
        self.page.set_viewport_size({"width": 400, "height": 9000})
        for theme, paper in ("Light", hp.Theme().paper), ("Dark", hp.DARK_THEME.paper):
            self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
            expect(self.page.locator(f"[data-jp-theme-name='JupyterLab {theme}']")).to_be_attached()
            expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
            for index in indexes:
                for background in self.output(index).locator(".hexpipes-board > svg > rect").all():
                    expect(background).to_have_attribute("fill", paper)
                self.output(index).screenshot(path=folder / f"{index}-{theme}.png")
                parts = self.output(index).locator(":is(img, svg, button, textarea):visible")
                edges = parts.evaluate_all("all => all.map((e) => e.getBoundingClientRect().right)")
                assert max(edges) <= 400
