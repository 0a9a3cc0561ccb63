"""The site's pages as plain Python, under a browser made of a few lines."""

import ast
import json
import re
import zlib
from base64 import b64encode, urlsafe_b64encode
from html import unescape
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from try_it import variants
from try_it.app import App

import hexpipes as hp
import hexpipes.tranquility as tq
from hexpipes.bots import Heuristic
from hexpipes.notation.orders import groups_of
from hexpipes.tranquility.modes import MODES
from tests.samples import PLAYED, SWAPPED, WITH_RAYS, play_out

DATA = Path(__file__).parents[1] / "data"
JOKERS = hp.Rules(
    hp.Shape.hexagon(1),
    [*hp.TileSet.product([1, 5], [2, 6], [3, 8]), *[hp.Tile(hp.WILD, hp.WILD, hp.WILD)] * 2],
    scoring=hp.Pipes(wild=10),
)


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


class Tab:
    def __init__(self, storage, address="#/"):
        self.storage, self.known, self.app, self.downloads = storage, {}, App(), []
        self.go(address)

    def send(self, **report):
        keys = self.storage.keys() | self.known.keys()
        changes = {k: self.storage.get(k) for k in keys if self.storage.get(k) != self.known.get(k)}
        request = {
            "address": self.address,
            "bookmark": self.reply.get("bookmark", {}),
            "changes": changes,
            "report": report,
        }
        reply = json.loads(self.app.answer(json.dumps(request)))
        for key, text in reply["writes"].items():
            self.storage[key] = text
            if text is None:
                del self.storage[key]
        self.known = dict(self.storage)
        self.downloads += reply.get("downloads", [])
        if "go" in reply:
            return self.go(reply["go"])
        self.reply = reply if "frame" in reply else self.reply
        return self

    def go(self, address):
        self.address, self.reply = address, {}
        return self.send(arrive=True)

    @property
    def html(self):
        return self.reply["frame"]["above"] + self.reply["frame"]["below"]

    @property
    def words(self):
        return words_of(self.html)

    def links(self, page, attribute="href"):
        return [*map(unescape, re.findall(f'{attribute}="(#/{page}[^"]*)"', self.html))]

    def submit(self, *names, **form):
        return self.send(form={f"name{seat}": name for seat, name in enumerate(names)} | form)

    def type_board(self, seat, text):
        for column, words in enumerate(text.split(" / ")):
            self.send(field=f"0 {seat} {column}", text=words)
        return self

    def score_table(self, boards, variant="plain"):
        self.go("#/score").submit(*boards, variant=variant)
        for seat, text in enumerate(boards.values()):
            self.type_board(seat, text)
        return self.send(press="result")

    def upload(self, files):
        return self.go("#/open").send(files=[[n, b64encode(d).decode()] for n, d in files.items()])

    def play_out(self):
        while cells := re.findall(r'aria-label="(\w+), empty"', self.html):
            self.send(cell=cells[0])
        return self

    def how_to_play(self):
        request = {"address": self.address, "bookmark": {}, "changes": {}, "report": {"how": True}}
        return words_of(json.loads(self.app.answer(json.dumps(request)))["how"])

    def book(self):
        self.go("#/season").send(press="download")
        return hp.Scorebook.parse(self.downloads[-1][1])

    def run_code(self):
        *steps, last = ast.parse(self.reply["code"]).body
        names = {}
        exec(compile(ast.Module(steps, []), "page", "exec"), names)
        return eval(compile(ast.Expression(last.value.args[0]), "page", "eval"), names)


def totals(book):
    return [{name: score.total for name, score in game.items()} for game in book.values()]


@pytest.mark.parametrize("variant", [*variants.SCORINGS.values(), *variants.GAMES.values()])
def test_each_variants_code_gives_its_rules(variant):
    assert eval(variant.code) == variant.rules


def test_the_python_shown_does_what_the_page_did():
    tab = Tab({})
    assert tab.run_code().total == 219
    name = "O'Neil \"\\"
    tab.score_table({name: WITH_RAYS, "Bob": WITH_RAYS}, "rays")
    assert tab.run_code()[name].total == 319
    assert Tab({}, tab.links("board", "data-share")[0]).run_code().total == 319
    for company in "pass", "follow":
        tab.go("#/play").submit(name, "Bob", company=company, variant="touching")
        for cell, tile in ("C3", "578"), ("C3", "123"), ("C2", "974"):
            tab.send(tile=tile).send(cell=cell)
        game = hp.Game.from_json(tab.storage[max(k for k in tab.storage if k.startswith("game"))])
        assert game.turn > 0
        assert tab.run_code() == game.scores()


def test_the_box_is_asked_for_once_and_a_season_of_mixed_variants_reads_back():
    storage = {}
    Tab(storage).score_table({"Ann": WITH_RAYS}, "rays")
    tab = Tab(storage).score_table({"Ann": PLAYED, "Bob": SWAPPED})
    bare = re.sub("[sm]", "", WITH_RAYS)
    tab.score_table({"ann": bare, "Bob": bare}, "all-rays")
    first, second, third = totals(tab.book())
    assert (first, second) == ({"Ann": 319}, {"Ann": 219, "Bob": 190})
    rules, board = variants.SCORINGS["all-rays"].rules, hp.Board.parse(WITH_RAYS)
    assert third["Ann"] == hp.score_table({"a": board, "b": board}, rules)["a"].total
    tab.upload({"season.csv": tab.downloads[-1][1].encode()})
    assert "The season has 3 games of these already" in tab.words
    assert len(tab.send(press="add").book()) == 3


def test_a_table_can_be_renamed_mended_and_removed_but_drops_no_board_unasked():
    tab = Tab({}).score_table({"Ann": PLAYED, "Bbo": PLAYED})
    result, form, boards = tab.address, tab.links("score")[0], tab.links("table")[0]
    assert "Bbo's board has tiles" in tab.go(form).submit("Ann", "", variant="plain").words
    tab.submit("Ann", "Bob", variant="plain")
    tab.go(boards).type_board(1, SWAPPED[:-1])
    assert "Unfinished tables: 1" in tab.go("#/season").words
    tab.go(boards).type_board(1, SWAPPED)
    assert totals(tab.book()) == [{"Ann": 219, "Bob": 190}]
    tab.go(form).submit("Ann", "Bob", variant="rays")
    assert (len(tab.storage), "no result yet" in tab.words) == (1, True)
    assert tab.go(result).send(press="remove").storage == {}


def test_a_game_from_a_file_can_be_mended_and_removed():
    tab = Tab({}).upload({"old.csv": (DATA / "scorebook-1.csv").read_bytes()})
    assert tab.storage == {}
    expected = hp.Scorebook.read(DATA / "scorebook-1.csv")
    assert tab.send(press="add").book().to_csv() == expected.to_csv()
    assert "Ann wins" in tab.go(tab.links("entry")[-1]).words
    assert "vertical 3 × 5 A1 A2 A3 15" in tab.words
    tab.go(tab.links("mend")[0])
    blank = {f"result{seat}": "" for seat in range(5)}
    assert (
        "Di: found no tiles" in tab.submit("Di", **blank | {"label": "x", "result0": "abc"}).words
    )
    tab.submit("Di", **blank | {"label": "x", "result0": "150"})
    assert totals(tab.book()) == [{"Di": 150}, *totals(expected)[1:]]
    tab.go(tab.links("entry")[-1]).send(press="remove")
    assert totals(tab.book()) == totals(expected)[1:]


@pytest.mark.parametrize(
    "address",
    [
        "#/nothing",
        "#/board?tiles=578+578",
        "#/board?tiles=" + "5" * 10_000,
        f"#/board?variant=rays&tiles={PLAYED}",
        "#/play?deal=x&variant=__import__('os')",
        "#/table?id=1",
        "#/entry?id=%00",
    ],
)
def test_a_bad_link_gets_a_plain_message_and_changes_nothing(address):
    tab = Tab({}, address)
    assert (tab.reply["title"], tab.storage) == ("That did not open", {})
    assert not re.search(r'Error|--|\w="', tab.words)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"PK\x03\x04",
        b"who,what\nAnn,3\n",
        b"player,total\nZo\xeb,1\n",
        b'{"format": "hexpipes.draft", "version": 1}',
        b'{"format": "hexpipes.draft", "version": 1, "players": ["a"], "rounds": [], "box": {}}',
        b'{"format": "hexpipes.tranquility", "version": 99}',
        (DATA / "custom-2.json").read_bytes(),
    ],
)
def test_a_bad_file_gets_a_plain_message_and_changes_nothing(data):
    tab = Tab({}).upload({"file.csv": data})
    assert "Nothing has changed" in tab.words
    assert not re.search(r'Error|--|\w="', tab.words)
    assert tab.storage == {}


def test_users_text_stays_text():
    name = "<i>x</i>"
    tab = Tab({}).score_table({name: PLAYED})
    for address in tab.address, "#/season", "#/score", f"#/play?deal={name}":
        assert "<i>" not in tab.go(address).html
        assert "&lt;i&gt;" in tab.html


def test_what_the_device_could_not_keep_downloads_and_opens_again():
    tab = Tab({}).score_table({"Ann": PLAYED})
    tab.go("#/score").submit("Ann", "Bob", variant="best-rays").type_board(1, "578s 52")
    tab.go("#/play").submit(company="expert", variant="rays").send(cell="C3")
    tab.go("#/tranquility").submit("Ann", mode="base", bots="1")
    tab.send(press="download everything", keys=[*tab.storage])
    fresh = Tab({})
    for name, text in tab.downloads:
        fresh.upload({name: text.encode()}).send(press="add")
        assert fresh.reply["title"] != "That did not open"
    assert len(tab.downloads) == len(fresh.storage) == 4
    assert {*tab.storage.values()} - {*fresh.storage.values()} == {
        tab.storage[min(k for k in tab.storage if "table" in k)]
    }
    assert any(key.endswith("/best-rays") for key in fresh.storage)
    assert totals(fresh.book()) == [{"Ann": 219}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_saved_game_goes_on_however_it_was_saved_again(encoding):
    game = hp.Game.new(seed=1).place("C3")
    text = json.dumps(json.loads(game.to_json()), sort_keys=True, separators=(",", ":"))
    assert "Tile 2 of 19" in Tab({}).upload({"game.json": text.encode(encoding)}).words


def stored(version):
    return Tab(json.loads((DATA / f"site-storage-{version}.json").read_text(encoding="utf-8")))


@pytest.mark.parametrize("version", [1, 2])
def test_what_earlier_releases_kept_on_a_device_opens(version):
    tab = stored(version)
    assert sorted(totals(tab.book()), key=str) == [{"Ann": 319}, {"Bob": 150}]
    assert "Tile 2 of 19" in tab.go(tab.go("#/play").links("game")[0]).words
    assert tab.links("play", "data-share") == ["#/play?deal=2027-01-01"]
    assert "Hand of Ann" in tab.go(tab.go("#/tranquility").links("cards")[0]).words


def test_a_stored_date_and_stored_variants_open():
    tab = stored(3)
    (table,) = tab.book().values()
    assert ([*tab.book()], table["Ann"].rules, table["Ann"].total) == (
        ["2026-12-08"],
        JOKERS,
        33,
    )
    assert "Tile 2 of 7, for You" in tab.go(tab.go("#/play").links("game")[0]).words


def test_a_season_says_which_games_are_variants_and_that_its_figures_mix_them():
    tab = stored(3).go("#/season")
    assert ("Ann 33 (a variant)" in tab.words, "mix games" in tab.words) == (True, False)
    tab.score_table({"Bo": PLAYED}).go("#/season")
    assert ("219 (a variant)" in tab.words, "mix games" in tab.words) == (False, True)


def test_a_damaged_item_hides_no_other():
    storage = {f"{kind}/20260101-0000/plain": "{" for kind in ("table", "sheet", "game", "cards")}
    tab = Tab(storage).score_table({"Ann": PLAYED})
    assert totals(tab.book()) == [{"Ann": 219}]
    assert "is left out" in tab.words
    assert "Damaged" in tab.go("#/play").words


def test_the_deal_of_the_day_and_its_link_are_the_same_for_everyone():
    one = Tab({}, "#/play?deal=today").submit(company="alone", variant="sun-moon")
    other = Tab({}, one.links("play", "data-share")[0])
    assert other.storage == {}
    assert re.search('value="sun-moon" checked', other.html)
    other.submit(company="alone", variant="sun-moon")
    assert [*one.storage.values()] == [*other.storage.values()]


@pytest.mark.parametrize("mode", MODES)
def test_tranquility_starts_in_each_mode_and_shows_its_seed_only_at_the_end(mode):
    tab = Tab({}, "#/tranquility").submit("Ann", mode=mode, bots="1")
    ((key, text),) = tab.storage.items()
    assert "Hand of Ann" in tab.words
    assert key.split("/")[2] not in tab.reply["code"]
    game = tq.Game.from_json(text)
    while not game.is_over:
        game = game.play(game.legal_actions()[0])
    tab.storage[key] = game.to_json()
    assert tab.send(refresh=True).run_code() == game.outcome
    assert "from 1 to 80" in tab.how_to_play()
    assert f"Ann and Navigator 1. {game.outcome}" in tab.go("#/tranquility").words


def test_a_finished_game_from_a_file_goes_into_the_season():
    game = play_out(hp.Game.new(players=["Ann", "Bob"], seed=1))
    tab = Tab({}).upload({"friday.json": game.to_json().encode()}).send(press="add")
    assert tab.book()["friday"] == game.scores()


def test_a_download_from_before_a_correction_or_from_excel_does_not_count_twice():
    tab = Tab({}).score_table({"Ann": PLAYED, "Bob": PLAYED})
    boards = tab.links("table")[0]
    (label,) = tab.book()
    text = tab.downloads[-1][1]
    redated = text.replace(label, "12/31/2026 19:57")
    tab.go(boards).type_board(1, SWAPPED)
    for earlier in text, redated:
        tab.upload({"season.csv": f"{earlier}May,Di,150,,\n".encode()})
        assert "1 game may be in the season already" in tab.words
        assert totals(tab.send(press="add").book()) == [{"Ann": 219, "Bob": 190}, {"Di": 150}]
    assert len(tab.upload({"season.csv": text.encode()}).send(press="add all").book()) == 3
    assert "Nothing new" in tab.upload({"season.csv": text.encode()}).words


def test_a_corrected_game_replaces_the_old_one_whether_that_was_a_table_or_from_a_file():
    tab = Tab({}).score_table({"Ann": PLAYED, "Bob": PLAYED})
    tab.upload({"old.csv": b"game,player,total\nMay,Di,150\nJune,Di,90\n"}).send(press="add").book()
    newer = tab.downloads[-1][1].replace("Bob", "Rob").replace("150", "105")
    tab.upload({"season.csv": newer.encode()})
    assert "The season has May (Di 150). The file has May (Di 105)." in tab.words
    tab.send(press="replace 1").send(press="replace 1").send(press="replace 0")
    assert tab.address == "#/season"
    assert totals(tab.book()) == [{"Ann": 219, "Rob": 219}, {"Di": 105}, {"Di": 90}]


def test_games_are_in_order_of_date_where_every_label_starts_with_one():
    tab = Tab({}).score_table({"Ann": PLAYED})
    form = tab.links("score")[0]
    older = b"game,player,total\n2020-03-01 b,Di,3\n2020-03-01 a,Di,4\n2020-01-01,Di,5\n"
    tab.upload({"old.csv": older}).send(press="add")
    assert totals(tab.book()) == [{"Di": 5}, {"Di": 3}, {"Di": 4}, {"Ann": 219}]
    for slip in "8 May", "2020-02-31":
        assert "give a date" in tab.go(form).submit("Ann", variant="plain", date=slip).words.lower()
    tab.submit("Ann", variant="plain", date="2020-02-01")
    dated = ["2020-01-01", "2020-02-01", "2020-03-01 b", "2020-03-01 a"]
    assert [*Tab(tab.storage).book()] == dated
    tab.upload({"more.csv": b"game,player,total\nMay,Di,6\n"}).send(press="add")
    assert [*tab.book()] == ["2020-02-01", "2020-03-01 b", "2020-03-01 a", "2020-01-01", "May"]
    assert "since May must first be given a date" in tab.words


def test_an_ending_has_the_winner_the_sum_and_a_review_that_adds_up_and_joins_the_season_once():
    tab = Tab({}, "#/play?deal=1").submit("Ann", company="expert", variant="plain").play_out()
    scores = hp.Game.from_json(*tab.storage.values()).scores()
    own = scores["Ann"].total
    assert (
        f"Expert wins Place Player Total 1 Expert {scores['Expert'].total} 2 Ann {own}" in tab.words
    )
    assert f"usually scores about 168. Ann scored {168 - own} less" in tab.words
    assert all(award.label in tab.words for award in scores["Expert"].awards)
    luck, way, loss = re.search(r"worth about (\d+) (\w+)\. Your .*? (\d+)", tab.words).groups()
    assert 168 + int(luck) * {"more": 1, "less": -1}[way] - int(loss) == own
    assert "Tile 19 of 19" in tab.send(press="undo").words
    tab.play_out().send(press="season").send(press="season").send(press="undo")
    assert "Added" in tab.words
    assert [*tab.book().values()] == [scores]
    assert 'value="Ann"' in tab.go("#/play").html


@pytest.mark.parametrize("address", ["#/", "#/score", "#/play?variant=rays", "#/nothing"])
def test_how_to_play_has_the_librarys_words_and_an_example(address):
    rules = variants.GAMES["rays" if "rays" in address else "plain"].rules
    words = Tab({}, address).how_to_play()
    assert all(paragraph in words for paragraph in rules.describe().split("\n\n"))
    assert "An example, which scores" in words


def test_a_phone_is_told_to_tap_and_nobody_is_given_python():
    tab = Tab({}, "#/play").submit(company="follow", variant="plain")
    assert "Tap the tile that was drawn" in tab.send(refresh=True, touch=True).words
    assert "Click the tile that was drawn" in tab.send(refresh=True).words
    board = hp.Board.parse(PLAYED)
    lines = groups_of(board.shape, "rising")
    rows = " / ".join(" ".join(str(board[cell]) for cell in line) for line in lines)
    tab.upload({"notes.txt": f"Ann: {rows}".encode()})
    assert re.search(r"In rising order it scores 219\.", tab.words)


def test_a_variant_goes_from_a_file_to_a_link_and_is_played_and_scored_through_reloads():
    one = Tab({}).upload({"jokers.json": JOKERS.to_json().encode()})
    assert one.storage == {}
    tab = Tab({}, *one.links("variant", "data-share"))
    assert tab.run_code() == JOKERS.describe()
    table, name = tab.links("score")[0], variants.packed(JOKERS)
    tab.go(tab.links("play")[0]).submit(company="expert", variant=name).send(cell="B2")
    saved = next(iter(tab.storage.values()))
    assert "Tile 2 of 7" in Tab({}).upload({"game.json": saved.encode()}).words
    tab = Tab(tab.storage, tab.address)
    assert "Hints" not in tab.words
    game = hp.Game.from_json(*tab.play_out().storage.values())
    assert tab.run_code() == game.scores()
    cell, tile = game.moves("Computer")[0]
    assert cell == Heuristic().choose(hp.View(JOKERS.first_board, tile, JOKERS))
    own = game.scores()["Computer"]
    assert Tab({}, tab.links("board", "data-share")[-1]).run_code() == own
    tab.send(press="season").go(table).submit("Ann", variant=name).type_board(0, str(own.board))
    assert tab.send(press="result").run_code()["Ann"] == own
    assert [*Tab(tab.storage).book().values()] == [
        game.scores(),
        hp.score_table({"Ann": own.board}, JOKERS),
    ]
    tab.go(table).submit("Ann", variant=name).send(
        press="download everything", keys=[max(k for k in tab.storage if k.startswith("table"))]
    )
    assert (
        "with 7 cells to go" in Tab({}).upload({"table.json": tab.downloads[-1][1].encode()}).words
    )


def test_the_expert_plays_a_shared_variant_that_it_knows():
    name = variants.packed(hp.Rules(tiles=hp.PARITY_TILES))
    tab = Tab({}, f"#/play?variant={name}").submit(company="expert", variant=name)
    assert hp.Game.from_json(*tab.storage.values()).players == ("You", "Expert")


def packed(text):
    return "1." + urlsafe_b64encode(zlib.compress(text.encode())).decode()


@pytest.mark.parametrize("page", ["variant", "play", "score", "board"])
def test_a_bad_or_oversized_variant_changes_nothing_and_says_why(page):
    wide = hp.Rules(hp.Shape.hexagon(6), [hp.Tile(1, 2, 3)] * 127)
    for name, why in {
        variants.packed(JOKERS)[:-9]: "cut short",
        "1.é": "damaged",
        packed("[]"): "cannot be read",
        packed(hp.Game.new().to_json()): "cannot be read",
        packed(" " * 1_000_000): "too large",
        packed(wide.to_json()): "has 127 cells, and this page takes 100",
        "1." + "A" * 10_000: "too long",
    }.items():
        tab = Tab({}, f"#/{page}?variant={name}")
        assert (why in tab.words, tab.storage) == (True, {}), tab.words
    assert "takes 100. Nothing has changed" in tab.upload({"a": wide.to_json().encode()}).words


def test_each_tab_stays_on_its_own_players_board():
    one = Tab({}, "#/score").submit("Ann", "Bob", variant="plain")
    other = Tab(one.storage, one.address).send(press="seat 1").send(tile="978")
    one.send(refresh=True).send(tile="578")
    other.send(refresh=True).send(tile="928")
    (draft,) = one.storage.values()
    assert [texts[0] for texts in json.loads(draft)["rounds"][0]] == ["578 ...", "978 928 ..."]


def test_a_hand_is_covered_again_once_its_page_is_left():
    tab = Tab({}, "#/tranquility").submit("Ann", "Bob", mode="base", bots="0")
    game = tab.address
    assert "Card " in tab.send(press="show").html
    assert "Card " not in tab.go("#/").go(game).html


class TwoTabs(RuleBasedStateMachine):
    """Whatever two tabs do to one game, each move that a tab has shown stays made."""

    @initialize()
    def start(self):
        self.storage, self.cells = {}, []
        first = Tab(self.storage, "#/play").submit(company="alone", variant="plain")
        self.tabs = [first, Tab(self.storage, first.address)]

    def moves_shown(self, tab):
        return re.findall(r'place\("(\w+)"', tab.reply["code"])

    @rule(which=st.integers(0, 1), cell=st.sampled_from(["A1", "A2", "B1", "C3", "D4", "E1"]))
    def tap(self, which, cell):
        tab = self.tabs[which]
        is_current = self.moves_shown(tab) == self.cells
        tab.send(cell=cell)
        if is_current and cell not in self.cells:
            self.cells.append(cell)
        assert self.moves_shown(tab) == self.cells

    @rule(which=st.integers(0, 1))
    def undo(self, which):
        tab = self.tabs[which]
        if self.moves_shown(tab) == self.cells:
            self.cells = self.cells[:-1]
        assert self.moves_shown(tab.send(press="undo")) == self.cells

    @rule(which=st.integers(0, 1))
    def reload(self, which):
        self.tabs[which] = Tab(self.storage, self.tabs[which].address)

    @invariant()
    def storage_has_the_moves(self):
        (game,) = map(hp.Game.from_json, self.storage.values())
        assert [game.rules.shape.name(cell) for cell, _ in game.moves()] == self.cells


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate])
