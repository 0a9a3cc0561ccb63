"""The web table's server as a process, and its visitors."""

import secrets
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import hexpipes as hp

EXAMPLES = Path(__file__).parents[3] / "examples"
CELLS = [*map(hp.STANDARD.shape.name, hp.STANDARD.shape)]
WIDTH, HEIGHT = 360, 640
# What phones of a few years ago lack, or any page on plain HTTP.
OLD_PHONE = """
for (const name of ["toSorted", "at", "findLast"]) delete Array.prototype[name];
for (const name of ["clipboard", "share"]) delete Navigator.prototype[name];
delete Element.prototype.replaceChildren; delete window.structuredClone; delete Object.hasOwn;
delete Crypto.prototype.randomUUID; delete AbortSignal.timeout; delete String.prototype.replaceAll;
"""


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port, self.folder, self.process = spare.getsockname()[1], folder, None
        self.address = f"http://127.0.0.1:{self.port}"
        self.client = httpx.Client(base_url=self.address, trust_env=False, timeout=60)

    def start(self, patience=600):
        self.stop()
        options = "--port", str(self.port), "--patience", str(patience)
        command = [sys.executable, EXAMPLES / "web_table", *options]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            try:
                return socket.create_connection(("127.0.0.1", self.port)).close()
            except ConnectionError:
                time.sleep(0.1)
        pytest.fail("the server did not start")

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def table(self, *names):
        table = self.client.post("/tables").json()
        visitors = [Visitor(self, table) for _ in names]
        for visitor, name in zip(visitors, names, strict=True):
            visitor.do("join", name=name)
        return visitors


class Visitor:
    """One browser's requests, with no browser."""

    def __init__(self, server, table, token=None):
        self.server, self.table, self.token = server, table, token or secrets.token_hex()

    def get(self, path="", **query):
        url, headers = f"/tables/{self.table}{path}", {"X-Seat": self.token}
        return self.server.client.get(url, params=query, headers=headers).raise_for_status()

    def look(self):
        return self.get().json()

    def do(self, what, **details):
        action = {"do": what, "moment": self.look()["moment"], **details}
        url, headers = f"/tables/{self.table}", {"X-Seat": self.token}
        return self.server.client.post(url, json=action, headers=headers).raise_for_status().json()

    def wait_until(self, is_true):
        known, deadline = self.look(), time.monotonic() + 60
        while not is_true(known):
            assert time.monotonic() < deadline
            known = self.get(since=known["revision"]).json()

    def choose_any(self):
        return self.do("choose", cell=next(iter(self.look()["round"]["outcomes"])))


def play_to_the_end(visitors):
    while visitors[0].look()["round"]:
        for visitor in visitors:
            visitor.choose_any()


class Phone:
    def __init__(self, browser, server, theme="light"):
        size = {"width": WIDTH, "height": HEIGHT}
        self.context = browser.new_context(viewport=size, color_scheme=theme, has_touch=True)
        self.context.add_init_script(OLD_PHONE)
        self.server, self.page, self.errors = server, self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.button, self.notice = self.page.locator("#next"), self.page.locator("#notice")

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")

    def as_visitor(self):
        table = self.page.url.split("=")[1]
        token = self.page.evaluate("table => localStorage.getItem(table)", table)
        return Visitor(self.server, table, token)

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, cell):
        self.page.touchscreen.tap(*self.middle(f"#board [data-cell={cell}]"))

    def press(self, label):
        expect(self.button).to_have_text(label)
        self.button.tap()

    def place(self, cell):
        self.tap(cell)
        self.press(f"Confirm {cell}")

    def is_at(self, title):
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(title)

    def sees(self, selector, text):
        """Whole, and without scrolling."""
        part = self.page.locator(selector)
        expect(part).to_contain_text(text)
        expect(part).to_be_in_viewport(ratio=1)
        assert part.evaluate("node => node.scrollHeight <= node.clientHeight + 1")

    def photograph(self, name):
        assert self.page.evaluate("document.querySelector('main').scrollWidth") <= WIDTH
        self.page.screenshot(path=self.server.folder / f"{name}.png")
