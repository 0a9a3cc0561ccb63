"""The built site, served from a subfolder, on a phone."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect
from try_it import variants
from try_it.ending import DEPTH

import hexpipes as hp
import hexpipes.tranquility as tq
from hexpipes.bots import Expert, Heuristic, review
from tests.browser import chromium, needs_chromium
from tests.samples import PLAYED, SWAPPED
from tests.screens.helpers import keys_for
from tests.tools import needs
from tests.try_it.test_pages import JOKERS

SITE = Path(__file__).parents[2] / "docs" / "try"
needs_node = needs("Node", shutil.which("npm"))
pytestmark = [needs_chromium, needs_node]


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append(self.path)


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}/some/path/"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, SITE / "build.py", root / "some" / "path"], check=True)
    return root


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def site(built):
    with serving(built) as server:
        yield server


@pytest.fixture
def phone(browser, tmp_path):
    contexts, troubles = [], []

    def phone(address, script="", **options):
        size = {"width": 360, "height": 640}
        options = {"has_touch": True, "is_mobile": True, "service_workers": "block"} | options
        contexts.append(context := browser.new_context(viewport=size, **options))
        context.add_init_script(script)
        context.on("weberror", lambda error: troubles.append(error.error))
        context.on(
            "request",
            lambda r: (
                r.url.startswith(("http://127.0.0.1", "data:", "blob:")) or troubles.append(r.url)
            ),
        )
        return Tab(context, address, tmp_path)

    yield phone
    for context in contexts:
        context.close()
    assert troubles == []


class Tab:
    def __init__(self, context, address, folder):
        self.context, self.page, self.folder = context, context.new_page(), folder
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(address)
        self.screen = self.page.locator("#screen")

    def settle(self):
        expect(self.page.locator("#starting")).to_be_hidden()
        expect(self.page.locator("body.busy")).to_have_count(0)

    def tap(self, name, role="button"):
        self.settle()
        target = self.page.get_by_role(role, name=name, exact=True)
        # With no point on the screen, it cannot be taken for the second half of a double tap.
        target.focus()
        self.page.keyboard.press("Enter")

    def place(self, cell):
        self.settle()
        self.screen.locator(f".hexpipes-board [data-cell={cell}]").tap()

    def go(self, address):
        self.page.evaluate("address => (location.hash = address)", address)

    def says(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def in_sight(self, *selectors):
        for selector in selectors:
            expect(self.page.locator(selector).first).to_be_in_viewport(ratio=0.99)

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def photograph(self, name):
        self.settle()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360
        self.page.screenshot(path=self.folder / f"{name}.png")

    def new_table(self, *names):
        self.go("#/score")
        for number, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {number}").fill(name)
        self.tap("Enter the boards")
        self.says("Result")

    def download(self, button):
        with self.page.expect_download() as download:
            self.tap(button)
        return download.value.path().read_text(encoding="utf-8")


def test_a_table_is_tapped_and_typed_through_a_reload_and_goes_into_the_season(phone, site):
    tab = phone(site.address)
    tab.in_sight("#welcome", "#progress")
    tab.says("It scores 219")
    expect(tab.page.locator("#code")).to_be_hidden()
    tab.photograph("home")
    tab.tap("How to play")
    tab.says("The vertical pipes of A1, A2 and A3 are 5, 5 and 5: that pays 15.")
    tab.tap("Close")
    tab.go("#/score")
    tab.page.get_by_label("Player 1").fill("<b>Ann")
    tab.page.get_by_label("Player 2").press_sequentially("Bob")
    tab.page.reload()
    expect(tab.page.get_by_label("Player 2")).to_have_value("Bob")
    tab.photograph("table-form")
    tab.page.get_by_role("button", name="Enter the boards").dblclick()
    tab.says("Result")
    for tile in hp.Board.parse(PLAYED).tiles:
        tab.page.get_by_role("button", name=f"Tile {tile}").tap()
    tab.says("Total: 219")
    tab.in_sight(".hexpipes-board", ".hexpipes-tiles", "[data-press=undo]", "[data-press=result]")
    tab.photograph("table")
    tab.tap("Bob")
    tab.tap("Type")
    keys = keys_for(SWAPPED)
    tab.page.keyboard.type(keys[:32])
    tab.settle()
    tab.page.evaluate("() => { Worker.prototype.postMessage = () => {} }")  # Python falls behind
    tab.page.keyboard.type(keys[32:36])
    tab.page.reload()
    tab.tap("Type")
    expect(tab.page.get_by_label("C (5 tiles)")).to_have_value("573 523 ")
    tab.page.keyboard.type(keys[36:])
    tab.tap("Result")
    tab.says("<b>Ann wins")
    assert not any("numpy" in path for path in site.asked)
    tab.photograph("result")
    tab.tap("Show the best that these tiles allow")
    tab.says("These tiles allow at most")
    tab.tap("The season", "link")
    tab.says("1 game, 2 players")
    tab.photograph("season")
    text = tab.download("Download")
    assert [player.total for player in hp.Scorebook.parse(text).players.values()] == [219, 190]

    def upload(data):
        file = {"name": "night.csv", "mimeType": "text/csv", "buffer": data}
        tab.page.locator("[type=file]").set_input_files(file)

    before = tab.stored()
    upload("date,player,total\nJan 5,Zoë,150\n".encode("cp1252"))
    tab.says("not UTF-8 text. Nothing has changed.")
    tab.photograph("bad-file")
    assert tab.stored() == before
    tab.page.get_by_label("Letters and accents").select_option("cp1252")
    tab.tap("Read it again")
    tab.tap("Add 1 new game")
    tab.says("2 games, 3 players")
    tab.tap("Jan 5 Zoë 150", "link")
    tab.says("Zoë scored 150")
    tab.tap("Mend", "link")
    tab.page.get_by_label("Its date").fill("2020-01-05")
    tab.page.get_by_label("Their total or board").first.fill("105")
    tab.tap("Save")
    tab.says("Zoë 105")

    games = tab.screen.locator(".listing a")
    expect(games).to_have_text([re.compile("Ann 219"), re.compile("2020-01-05")])
    games.first.click()
    tab.screen.get_by_text("Mend or remove it").click()
    tab.tap("Names, date and variant", "link")
    tab.page.get_by_label("Played on").fill("2019-12-08")
    tab.tap("Save")
    tab.tap("The season", "link")
    expect(games).to_have_text([re.compile("2020-01-05"), re.compile("2019-12-08")])
    upload(tab.download("Download").replace("105", "115").encode())
    tab.says("The season has 2020-01-05 (Zoë 105). The file has 2020-01-05 (Zoë 115).")
    tab.photograph("corrected")
    tab.tap("Replace the old one")
    expect(games).to_have_text([re.compile("Zoë 115"), re.compile("Ann 219")])


def test_a_link_to_a_variant_is_played_to_the_right_total_and_a_followed_one_joins_the_season(
    phone, site
):
    tab = phone(f"{site.address}#/variant?variant={variants.packed(JOKERS)}")
    tab.says("If all of a line's pipes are wild, each counts as 10.")
    tab.photograph("variant")
    tab.tap("Play it", "link")
    tab.page.get_by_label("Against the computer").check()
    tab.tap("Start")
    cells = [*map(JOKERS.shape.name, JOKERS.shape)]
    tab.place(cells[0])
    tab.says("Tile 2 of 7")
    tab.page.reload()
    for cell in cells[1:]:
        tab.place(cell)
    tab.says("Game over")
    (key,) = tab.stored()
    game = hp.Game.new(JOKERS, ["You", "Computer"], seed=key.split("/")[-1])
    for cell in cells:
        game = game.place(cell, "You").place(Heuristic().choose(game.view("Computer")), "Computer")
    for name, score in game.scores().items():
        expect(tab.screen.get_by_role("heading", name=f"{name}: ")).to_have_text(
            f"{name}: {score.total}"
        )
    tab.in_sight("#screen h2", "#screen .main", "#screen [data-share]", "[data-press=season]")
    tab.photograph("ending")

    tab.tap("New game", "link")
    tab.page.get_by_label("Follow a real table").check()
    tab.page.get_by_label("Your name").fill("Ann")
    tab.page.get_by_label("Player 2").fill("Bob")
    tab.tap("Start")
    tab.tap("Type")
    for (anns, tile), (bobs, _) in zip(game.moves("You"), game.moves("Computer"), strict=True):
        tab.tap(f"Tile {tile}")
        for cell in anns, bobs:
            tab.settle()
            # Two taps on one cell at this speed would be taken for one.
            tab.page.get_by_label("Tile drawn").fill(JOKERS.shape.name(cell))
            tab.page.keyboard.press("Enter")
    tab.tap("Add to the season")
    tab.tap("Added. See the season", "link")
    (standings,) = hp.Scorebook.parse(tab.download("Download")).values()
    assert [*standings.items()] == [*zip(["Ann", "Bob"], game.scores().values(), strict=True)]


def test_the_games_work_offline_in_two_tabs_and_through_an_update(phone, built, tmp_path):
    shutil.copytree(built, tmp_path / "host")
    with serving(tmp_path / "host") as site:
        tab = phone(site.address, service_workers="allow", color_scheme="dark")
        tab.says("It now works offline too")
        old = next((tmp_path / "host").glob("some/path/release-*"))
        for path in *old.parent.glob("*.*"), old / "page.txt":
            text = path.read_text(encoding="utf-8").replace(old.name, "release-new")
            path.write_text(text.replace("Licences", "New licences"), encoding="utf-8")
            os.utime(path, (2**31, 2**31))
        old.rename(old.with_name("release-new"))
        tab.page.evaluate(
            """async () => {
              const workers = navigator.serviceWorker;
              const changed = new Promise((done) => (workers.oncontrollerchange = done));
              await (await workers.ready).update();
              await changed;
            }"""
        )
    # The host is gone. The open tab is of the old release, and has yet to load NumPy.
    tab.tap("Today's deal", "link")
    tab.page.get_by_label("Against the expert").check()
    tab.photograph("play-form")
    tab.tap("Start")
    tab.place("C3")
    tab.says("Tile 2 of 19")
    tab.tap("Hints")
    tab.says("final total to expect")
    tab.in_sight(".hexpipes-board", "[data-press=undo]", ".hexpipes-message")
    tab.photograph("game")

    other = Tab(tab.context, tab.page.url, tmp_path)
    other.says("New licences")
    other.place("A1")
    tab.says("Tile 3 of 19")
    tab.page.bring_to_front()
    tab.place("A2")
    other.says("Tile 4 of 19")
    tab.page.close()
    other.tap("Undo")
    other.says("Tile 3 of 19")
    other.tap("Share this deal")
    assert re.search(r"#/play\?deal=\d{4}-\d\d-\d\d$", other.page.locator("#link").input_value())
    other.page.keyboard.press("Escape")

    other.go("#/play")
    other.page.get_by_label("Follow a real table").check()
    other.tap("Start")
    other.tap("Tile 578")
    other.place("B2")
    other.says("Tile 2 of 19")
    other.in_sight(".hexpipes-board", ".hexpipes-tiles", "[data-press=undo]")
    other.photograph("follow")

    other.go("#/tranquility")
    other.page.get_by_label("The Pyramid").check()
    other.photograph("cards-form")
    other.tap("Start")
    other.settle()
    other.screen.locator(".hexpipes-hand button").first.tap()
    other.tap("Discard")
    other.settle()
    other.screen.locator(".hexpipes-hand button").nth(1).tap()
    other.photograph("cards")
    other.tap("Confirm")
    other.says("Navigator 1 ")
    other.settle()
    (cards,) = (text for key, text in other.stored().items() if "/cards/" in key)
    assert len(tq.Game.from_json(cards).history) >= 2


FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
REFUSED = "Object.defineProperty(window, 'localStorage', { get() { throw Error('no'); } })"


@pytest.mark.parametrize("script", [FULL, REFUSED], ids=["full", "refused"])
def test_without_storage_it_says_so_at_once_and_offers_the_download(script, phone, site):
    tab = phone(site.address, script, has_touch=False, is_mobile=False)
    tab.in_sight("#unsaved")
    tab.new_table("Ann")
    tab.page.get_by_label("A (3 tiles)").fill(PLAYED)
    tab.says("Total: 219")
    tab.photograph("no-storage")
    assert hp.Scorebook.parse(tab.download("Download")).players["Ann"].total == 219


def test_totals_hints_and_reviews_are_those_of_native_python(phone, site):
    tab, expert = phone(site.address + "#/board?tiles=<img src=x onerror=alert(1)>"), Expert(DEPTH)
    tab.says("The link's board is damaged")
    assert tab.stored() == {}

    def show(game, name):
        item = f"hexpipes.try/game/20270101-{name}/", game.to_json()
        tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", item)
        tab.go(f"#/game?id=20270101-{name}")

    for seed in range(10):
        game = hp.Game.new(seed=seed)
        while not game.is_over:
            hints = expert.hints(game.view())
            if game.turn == 2 * seed:
                show(game, f"{seed}-hints")
                tab.says(f"Tile {game.turn + 1} of 19")
                tab.tap("Hints")
                tab.says("final total to expect")
                shown = re.findall(
                    r"\d+\.\d",
                    " ".join(tab.screen.locator(".hexpipes-board text").all_text_contents()),
                )
                assert shown == [f"{total:.1f}" for total in hints.values()]
            game = game.place(hints.best if game.turn % 4 else game.legal_cells()[0])
        show(game, f"{seed}-review")
        tab.says(f"scored {game.scores()['1'].total}")
        result = review(game, expert=expert)
        tab.says(f"Your choices of cell cost about {result.loss:.0f}.")
        tab.says(f"was about {result.mistakes[0].loss:.0f} points better")
    tab.screen.get_by_text("at the start").scroll_into_view_if_needed()
    tab.photograph("review")
