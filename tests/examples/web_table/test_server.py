import ast
import csv
import itertools
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import hexpipes as hp
import hexpipes.bots
from tests.examples.web_table.helpers import EXAMPLES, Visitor, play_to_the_end


def test_it_uses_only_public_names():
    for path in (EXAMPLES / "web_table").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("hexpipes"):
                assert node.module == "hexpipes.bots"
                assert {name.name for name in node.names} <= set(hexpipes.bots.__all__)
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "hp":
                assert node.attr in hp.__all__


def test_nobody_learns_a_token_the_seed_or_anothers_cell_and_repeats_do_nothing(server):
    server.start()
    ann, bo, cy = server.table("Ann", "Bo", "Cy")
    stranger = Visitor(server, ann.table)
    for name in " ANN ", "A\N{ZERO WIDTH SPACE}nn", "computer", " ", "x" * 21:
        assert stranger.do("join", name=name)["refusal"]
    assert stranger.do("start")["round"] is None
    ann.do("start", moment="0")
    ann.do("start", moment="0")
    with ThreadPoolExecutor(2) as pool:
        [*pool.map(lambda visitor: visitor.do("choose", cell="C3"), [ann, bo])]
    assert cy.look()["round"]["awaited"] == ["Cy"]
    assert cy.look()["round"]["choice"] is None
    assert len({*stranger.look()["round"]["boards"]}) == 1
    with closing(sqlite3.connect(server.folder / "tables.sqlite")) as db:
        (seed,) = db.execute("SELECT json ->> '$.rounds[0].seed' FROM tables_2").fetchone()
    assert not any(secret in cy.get().text for secret in (seed, ann.token, cy.token))
    assert ann.do("go on", names=["Cy"])["refusal"] == "They still have time to choose."
    cy.do("choose", cell="A1", moment="1.0")
    known = cy.do("choose", cell="A2", moment="1.0")
    assert (known["moment"], known["round"]["choice"], [*known["round"]["tiles"]]) == (
        "1.1",
        None,
        ["A1"],
    )
    assert cy.do("choose", cell="A1")["refusal"]


def test_every_mix_of_variants_plays_to_a_scorebook_that_gives_the_tables_totals(server):
    server.start()
    ann, bo = visitors = server.table("=1+1", "Total")
    mixes = itertools.product(["free", "contiguous", "sun-moon"], [False, True], [False, True])
    reviews = []
    for number, (placement, rays, best_ray) in enumerate(mixes, 1):
        variant = {"placement": placement, "rays": rays, "best_ray": best_ray, "computer": rays}
        bo.do("variant", variant=variant)
        assert ann.do("start")["round"]["variant"] == variant
        play_to_the_end(visitors)
        reviews.append(ann.get(f"/rounds/{number}/review").json())
    assert [bool(review["mistakes"]) for review in reviews] == [True] * 6 + [False] * 2 + [
        True
    ] * 2 + [False] * 2
    (server.folder / "book.csv").write_bytes(ann.get("/scorebook.csv").content)
    book = hp.Scorebook.read(server.folder / "book.csv")
    totals = [[name, p.games, p.wins, str(p.total)] for name, p in book.players.items()]
    assert sorted(totals) == sorted(ann.get("/rounds/12").json()["totals"])
    assert book["Round 1"]["Total"].board.is_full


def test_whoever_stays_away_sits_out_and_the_game_waits_for_the_last_to_leave(server):
    server.start()
    ann, bo = server.table("Ann", "Bo")
    ann.do("start")
    ann.do("leave")
    assert bo.do("leave")["moment"] == "1.0"
    play_to_the_end([bo])
    assert [player["name"] for player in bo.do("start")["round"]["players"]] == ["Bo"]
    assert ann.get("/rounds/1/review").json()["mistakes"] == []
    tile = bo.look()["round"]["tile"]
    dealt_in = ann.do("return")["round"]
    assert (dealt_in["awaited"], dealt_in["tile"]) == (["Ann", "Bo"], tile)


def test_a_bots_board_is_marked_in_the_csv_and_leaves_the_totals_with_its_seat(server):
    server.start(patience=0)
    ann, stray = server.table("Ann", "Anm")
    ann.do("variant", variant={"best_ray": True})
    ann.do("start")
    ann.choose_any()
    assert stray.do("remove", name="Ann")["refusal"]
    ann.do("go on", names=["Anm"])
    play_to_the_end([ann])
    text = ann.get("/scorebook.csv").content.decode("utf-8-sig")
    notes = {row["player"]: row["notes"] for row in csv.DictReader(text.splitlines())}
    assert notes == {"Ann": "", "Anm": "A bot placed most of the tiles"}
    book, totals = hp.Scorebook.parse(text), ann.get("/rounds/1").json()["totals"]
    assert {n: str(p.total) for n, p in book.players.items()} == {t[0]: t[3] for t in totals}
    assert not book.notes

    for _ in range(2):
        assert not ann.do("remove", name="Anm")["refusal"]
    result = ann.get("/rounds/1").json()
    assert ([row[0] for row in result["totals"]], result["botBoards"]) == (["Ann"], [])
    assert result["players"][0]["bonuses"] == []
    assert ann.get("/rounds/1/review").json()["mistakes"]


def test_a_restart_happens_once_and_takes_no_move_that_was_meant_for_the_old_tiles(server):
    server.start()
    ann, bo = server.table("Ann", "Bo")
    ann.do("start")
    ann.do("restart", moment="1.0")
    ann.do("choose", cell="A1")
    assert ann.do("restart", moment="1.0")["round"]["choice"] == "A1"
    seen = bo.look()["missed"]
    assert bo.do("choose", cell="C3", moment="1.0")["round"]["choice"] is None
    unseen = bo.do("noted", missed=seen)["missed"]
    assert unseen["words"] == "Your C3 did not count, as the round was started again."
    assert bo.do("noted", missed=unseen)["missed"] is None
    moment = bo.look()["moment"]
    for _ in range(2):
        assert bo.do("choose", cell="C3", moment=moment)["missed"] is None
    assert bo.do("restart", moment=moment)["refusal"]


def test_a_watcher_may_restart_once_nobody_has_moved_for_a_while(server):
    server.start(patience=1)
    (ann,) = server.table("Ann")
    ann.do("start")
    ann.choose_any()
    bo = Visitor(server, ann.table)
    bo.do("join", name="Bo")
    bo.wait_until(lambda known: known["round"]["mayRestart"])
    assert bo.do("restart")["round"]["awaited"] == ["Ann", "Bo"]


def test_only_its_owner_gives_a_seat_away_at_once(server):
    server.start()
    ann, bo = server.table("Ann", "Bo")
    other, third = Visitor(server, ann.table), Visitor(server, ann.table)
    other.do("claim", name="ann")
    third.do("claim", name="Ann")
    code = ann.look()["claim"]["code"]
    assert other.look()["myClaim"]["code"] == code != third.look()["myClaim"]["code"]
    for visitor in other, bo:
        visitor.do("answer", code=code, allow=True)
    assert other.look()["me"] is None
    for _ in range(2):
        ann.do("answer", code=code, allow=True)
    assert other.look()["me"] == ann.look()["me"] == "Ann"
    assert (third.look()["me"], third.look()["myClaim"]["name"]) == (None, "Ann")


def test_the_first_versions_database_opens(server):
    with closing(sqlite3.connect(server.folder / "tables.sqlite")) as db:
        db.executescript((Path(__file__).parents[2] / "data" / "web-table-1.sql").read_text())
        seats = db.execute("SELECT table_id, token FROM seats ORDER BY name").fetchall()
    server.start()
    ann, bo, cy = (Visitor(server, *seat) for seat in seats)
    assert (cy.look()["me"], cy.look()["round"]) == ("Cy", None)
    assert (ann.look()["round"]["tiles"], ann.look()["round"]["choice"]) == ({"A1": "523"}, "A2")
    bo.choose_any()
    play_to_the_end([bo, ann])
    assert ann.get("/rounds/1").json()["winners"] == ["Expert"]


def test_the_second_versions_database_opens(server):
    with closing(sqlite3.connect(server.folder / "tables.sqlite")) as db:
        db.executescript((Path(__file__).parents[2] / "data" / "web-table-2.sql").read_text())
        seat = db.execute("SELECT id, json ->> '$.seats[0].tokens[0]' FROM tables_2").fetchone()
    server.start()
    ann = Visitor(server, *seat)
    known = ann.look()["round"]
    assert (known["choice"], known["awaited"], known["variant"]["rays"]) == ("C3", ["Bo"], True)
    assert ann.get("/rounds/1").json()["totals"] == [["Bo", 1, 1, "116"], ["Ann", 1, 0, "24"]]


def test_the_third_versions_database_opens(server):
    with closing(sqlite3.connect(server.folder / "tables.sqlite")) as db:
        db.executescript((Path(__file__).parents[2] / "data" / "web-table-3.sql").read_text())
        seat = db.execute("SELECT id, json ->> '$.seats[1].tokens[0]' FROM tables_2").fetchone()
    server.start()
    known = Visitor(server, *seat).look()
    (cell,) = known["round"]["placedByBot"]
    words = f"Your B2 arrived too late, so that tile is on {cell}."
    assert (known["moment"], known["missed"]) == ("1-1.1", {"words": words, "tiles": 1})


def test_it_names_its_database_syncs_it_fully_and_overrules_windows_on_scripts(tmp_path):
    script = f"""
import mimetypes, runpy, uvicorn
mimetypes.add_type("text/plain", ".js")
uvicorn.Server.run = lambda server: None
store = runpy.run_path({str(EXAMPLES / "web_table")!r})["Store"]("tables.sqlite")
print(mimetypes.guess_type("page.js")[0], *store.db.execute("PRAGMA synchronous").fetchone())
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert str(tmp_path.resolve() / "tables.sqlite") in said
    assert said.endswith("text/javascript 2\n")


def test_the_link_is_the_address_that_a_phone_came_by_and_ctrl_c_stops_quietly(server):
    server.start()
    (ann,) = server.table("Ann")
    assert ann.get("/invitation").json()["isLocal"]
    headers = {"Host": "192.168.1.5:8000"}
    invitation = server.client.get(f"/tables/{ann.table}/invitation", headers=headers).json()
    assert invitation["link"] == f"http://192.168.1.5:8000/?table={ann.table}"
    assert not invitation["isLocal"]
    if sys.platform != "win32":
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 0


def test_the_load_script_checks_every_move():
    script = EXAMPLES.parent / "benchmarks" / "web_table.py"
    command = [sys.executable, script, "--tables=2", "--think=0"]
    assert "0 of 152 moves lost" in subprocess.run(command, capture_output=True, text=True).stdout


def test_a_variant_changes_the_round_only_until_someone_has_confirmed(server):
    server.start()
    ann, bo = server.table("Ann", "Bo")
    ann.do("start")
    assert bo.do("variant", variant={"rays": True})["round"]["variant"]["rays"]
    ann.do("choose", cell="C3")
    bo.do("variant", variant={"rays": False})
    known = Visitor(server, ann.table).do("join", name="Cy")
    assert (known["round"]["variant"]["rays"], known["variant"]["rays"]) == (True, False)
    assert known["round"]["awaited"] == ["Bo", "Cy"]
