"""Time the built site in Chromium: ``python benchmarks/site_start.py FOLDER``.

It needs Playwright, and Chromium on the path. Each start is in a new browser profile.
"""

import gzip
import shutil
import statistics
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import sync_playwright

STARTS, GAMES = 7, 5
# The same Pyodide and the same compiled package, and nothing else.
BARE_WORKER = """
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
const library = fetch("library.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule });
pyodide.unpackArchive(await library, "zip");
pyodide.runPython("import hexpipes");
postMessage("Imported");
"""
BARE_PAGE = """<body><script>
new Worker("bare.js", { type: "module" }).onmessage = ({ data }) => document.body.append(data);
</script>"""
# Resolves to the page's own clock once it has that text.
WHEN_SHOWN = """(text) => new Promise((done) => {
  const check = () => document.body.innerText.includes(text) && done(performance.now() / 1000);
  new MutationObserver(check).observe(document.body, { childList: true, subtree: true });
  check();
})"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def new_page(browser):
    return browser.new_context(service_workers="block", bypass_csp=True).new_page()


def time_to_start(browser, address, text):
    page = new_page(browser)
    page.goto(address)
    seconds = page.evaluate(WHEN_SHOWN, text)
    page.context.close()
    return seconds


def time_to_answer(page, selector, text):
    page.wait_for_selector(selector)
    script = f"""async ([selector, text]) => {{
      const began = performance.now() / 1000;
      document.querySelector(selector).dispatchEvent(new MouseEvent("click", {{ bubbles: true }}));
      return (await ({WHEN_SHOWN})(text)) - began;
    }}"""
    return page.evaluate(script, [selector, text])


def play(browser, address, seed, company):
    """In a new profile: the time to open a game, each move's, and the last's with the review."""
    page = new_page(browser)
    page.goto(f"{address}#/play?deal={seed}")
    page.get_by_label(company).check()
    opening, moves = time_to_answer(page, "form button", "Tile 1 of 19"), []
    for number in range(2, 20):
        moves.append(time_to_answer(page, "[aria-label$=empty]", f"Tile {number} of 19"))
    review = time_to_answer(page, "[aria-label$=empty]", "at the start")
    page.context.close()
    return opening, moves, review


def print_sizes(release):
    files = {path.name: path.read_bytes() for path in release.iterdir()}
    later = "numpy.zip", "licences.txt"
    for what, names in ("To start", files.keys() - later), ("In all", files):
        plain = sum(len(files[name]) for name in names) / 1e6
        packed = sum(len(gzip.compress(files[name])) for name in names) / 1e6
        print(f"{what}: {plain:.1f} MB, or {packed:.1f} MB from a host that uses gzip")


def measure(browser, address, release):
    bare, site = [], []
    for _ in range(STARTS):
        bare.append(time_to_start(browser, f"{address}{release.name}/bare.html", "Imported"))
        site.append(time_to_start(browser, address, "It scores 219"))
    bare, site = statistics.median(bare), statistics.median(site)
    print(f"First score {site:.2f} s, bare start {bare:.2f} s: {site / bare:.2f} times")
    for company in "Against the expert", "Alone":
        games = [play(browser, address, seed, company) for seed in range(GAMES)]
        openings, moves, reviews = zip(*games, strict=True)
        times = {"opening": openings, "a move": [*chain(*moves)], "the review": reviews}
        for what, seconds in times.items():
            median = statistics.median(seconds)
            print(f"{company}, {what}: median {median:.2f} s, slowest {max(seconds):.2f} s")


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copytree(sys.argv[1], folder, dirs_exist_ok=True)
        release = next(Path(folder).glob("release-*"))
        print_sizes(release)
        (release / "bare.js").write_text(BARE_WORKER)
        (release / "bare.html").write_text(BARE_PAGE)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            measure(browser, f"http://127.0.0.1:{server.server_port}/", release)
            server.shutdown()


if __name__ == "__main__":
    main()
