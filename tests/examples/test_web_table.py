import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hexpipes as hp
from tests.browser import chromium, needs_chromium

CELLS = [*map(hp.STANDARD.shape.name, hp.STANDARD.shape)]


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port, self.folder, self.process = spare.getsockname()[1], folder, None

    def restart(self, *options):
        self.stop()
        example = Path(__file__).parents[2] / "examples" / "web_table"
        command = [sys.executable, example, "--port", str(self.port), *options]
        self.process = subprocess.Popen(command, cwd=self.folder)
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

    def ask(self, path, token="", body=None):
        connection = HTTPConnection("127.0.0.1", self.port)
        headers = {"X-Seat": token, "Content-Type": "application/json"}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, f"/tables{path}", data, headers)
        with connection.getresponse() as response:
            answer = json.load(response) if response.status == 200 else response.status
        connection.close()
        return answer


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    server.restart()
    yield server
    server.stop()


def test_seats_are_private_moves_at_once_count_and_nobody_blocks_the_rest(server):
    ask, table = server.ask, "/" + server.ask("", body={})
    a, b, c, d = (ask(f"{table}/join", body={"name": name}) for name in "abcd")
    assert ask(f"{table}/join", body={"name": "a"}) == 409
    ask(f"{table}/start", a, {"bot": False})
    move = {"cell": "A1", "turn": 0}
    assert ask(table, "a") == ask(f"{table}/place", "a", move) == 403
    with ThreadPoolExecutor(2) as pool:
        assert [*pool.map(lambda token: ask(f"{table}/place", token, move), [a, b])] == [None] * 2
    assert ask(table, a)["game"]["waiting"] == ["c", "d"]
    assert ask(f"{table}/leave", a, {"name": "c"}) == 403
    ask(f"{table}/leave", c, {"name": "c"})
    server.restart("--patience", "0")
    assert ask(f"{table}/leave", d, {"name": "a"}) == 403
    ask(f"{table}/leave", a, {"name": "d"})
    assert (ask(table, a)["game"]["turn"], ask(table, d)) == (1, 403)
    assert ask(f"{table}/place", a, {"cell": "A2", "turn": 0}) == 409


@needs_chromium
def test_two_phones_play_a_whole_game_through_a_restart(server, tmp_path):
    with chromium() as browser:
        size = {"width": 400, "height": 800}
        phones = [browser.new_page(viewport=size, color_scheme=s) for s in ("light", "dark")]

        def look(screen):
            for number, phone in enumerate(phones):
                assert phone.evaluate("document.documentElement.scrollWidth") <= 400
                phone.screenshot(path=tmp_path / f"{screen}-{number}.png", full_page=True)

        link = f"http://127.0.0.1:{server.port}/"
        for phone, name in zip(phones, ["<script>", "blue"], strict=True):
            phone.goto(link)
            phone.get_by_placeholder("Your name").fill(name)
            phone.screenshot(path=tmp_path / f"door-{len(name)}.png")
            phone.keyboard.press("Enter")
            expect(phone.get_by_role("listitem").first).to_have_text("<script>")
            link = phone.get_by_role("link").get_attribute("href")
        look("lobby")
        phones[0].get_by_role("button", name="Start with a bot").click()
        for turn, cell in enumerate(CELLS, 1):
            if turn == 9:
                look("game")
                server.restart()
                phones[1].reload()
            for phone in phones[:: (-1) ** turn]:
                expect(phone.get_by_role("status")).to_have_text(f"Tile {turn} of 19. Tap a cell.")
                phone.locator(f"[data-cell={cell}]").dblclick()
                expect(phone.get_by_role("button", name=cell)).to_have_count(0)
        for phone in phones:
            expect(phone.get_by_role("status")).to_have_text("Won by Expert.")
            expect(phone.get_by_text("Your review")).to_be_visible()
            expect(phone.get_by_role("listitem").nth(1)).to_contain_text("<script>: ")
        look("end")
