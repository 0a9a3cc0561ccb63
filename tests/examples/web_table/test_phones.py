import time

import pytest
from playwright.sync_api import expect

import hexpipes as hp
from hexpipes.bots import Heuristic
from tests.browser import chromium, needs_chromium
from tests.examples.web_table.helpers import CELLS, Phone, Visitor, play_to_the_end

pytestmark = needs_chromium
NAMES = ["Ann", "<b>Bo", "Maximiliana-Wolfgang"]


@pytest.fixture
def new_phone(server):
    phones = []

    def new_phone(theme="light"):
        phones.append(Phone(browser, server, theme))
        return phones[-1]

    with chromium() as browser:
        yield new_phone
    assert [error for phone in phones for error in phone.errors] == []


def seated(new_phone, server, patience=600):
    server.start(patience)
    phones, link = [new_phone(theme) for theme in ("light", "dark", "light")], server.address
    for phone, name in zip(phones, NAMES, strict=True):
        phone.join(link, name)
        phone.sees("#notice", name)
        link = phone.page.url
    return phones


def playing(new_phone, server, patience=600):
    phones = seated(new_phone, server, patience)
    phones[0].press("Start")
    all_at(phones, "tile 1 of")
    return phones


def all_at(phones, title):
    for phone in phones:
        phone.is_at(title)


def tiles(phone):
    return [*phone.as_visitor().look()["round"]["tiles"]]


def test_slips_place_nothing_and_a_cell_can_change_until_the_turn_ends(new_phone, server):
    ann, bo, cy = phones = seated(new_phone, server)
    bo.photograph("lobby")
    ann.press("Start")
    all_at(phones, "tile 1 of")
    ann.page.touchscreen.tap(*ann.middle("#next"))
    ann.tap("A1")
    ann.tap("A1")
    ann.tap("A2")
    assert ann.as_visitor().look()["round"]["awaited"] == NAMES
    ann.page.reload()
    ann.press("Confirm A2")
    ann.sees("#notice", "Waiting for <b>Bo and Maximiliana-Wolfgang")
    ann.place("B2")
    bo.place("C3")
    bo.tap("C4")
    bo.sees("#notice", "Unless you confirm, it stays on C3")
    bo.photograph("changing")
    expect(ann.button).to_have_text("B2 confirmed")
    cy.place("E1")
    all_at(phones, "tile 2 of")
    bo.sees("#notice", "The turn ended before C4 was confirmed. It stays on C3.")
    cy.page.touchscreen.tap(*cy.middle("#next"))
    cy.tap("E2")
    assert [*map(tiles, phones)] == [["B2"], ["C3"], ["E1"]]
    assert cy.as_visitor().look()["round"]["awaited"] == NAMES


def test_a_bot_places_for_whoever_is_away_but_an_outage_is_not_their_time(new_phone, server):
    ann, bo, cy = phones = playing(new_phone, server, patience=4)
    go_on = ann.page.locator("#go-on")
    ann.place("A1")
    bo.place("A1")
    expect(go_on).to_be_visible()
    server.stop()
    expect(go_on).to_be_hidden()
    time.sleep(4)
    server.start(patience=4)
    assert ann.as_visitor().do("go on", names=NAMES[2:])["refusal"]
    ann.sees("#go-on", "Go on without")
    ann.photograph("stalled")
    go_on.tap()
    all_at(phones, "tile 2 of")
    bo.sees("#notice", "A bot places for Maximiliana-Wolfgang.")
    for phone in ann, bo:
        phone.place("A2")
    cy.sees(
        "#notice",
        "Ann went on without you. A bot placed 2 of your tiles, ringed in orange.",
    )
    cy.photograph("away")
    cy.press("I am back")
    for phone in ann, bo:
        phone.place("A3")
    bo.sees("#notice", "Waiting for Maximiliana-Wolfgang")
    expect(bo.notice).not_to_contain_text("bot")
    assert len(tiles(cy)) == 2


def test_rounds_keep_the_link_and_add_up_and_a_latecomer_joins_the_next(new_phone, server):
    ann, bo, cy = phones = playing(new_phone, server)
    link, late = ann.page.url, new_phone("dark")
    for number, cell in enumerate(CELLS, 1):
        if number == 9:
            late.join(link, "Di")
            late.sees("#notice", "You are watching, and play in the next")
            expect(late.page.locator("#others figure")).to_have_count(3)
            late.photograph("watching")
            server.start()
        all_at(phones, f"tile {number} of")
        for phone, own in zip(phones, [cell, CELLS[-number], cell], strict=True):
            phone.place(own)
    cy.is_at("Round 1: results")
    cy.page.touchscreen.tap(*cy.middle("#next"))  # a second tap on the last Confirm
    all_at([*phones, late], "Round 1: results")
    expect(bo.page.locator("#final-boards figure")).to_have_count(3)
    expect(bo.page.locator("#mistakes figure").first).to_contain_text("you chose")
    expect(bo.page.locator("#mistakes .ring.mistake")).to_have_count(3)
    assert cy.as_visitor().look()["round"] is None
    bo.photograph("results")
    bo.page.locator("#mistakes figure").first.scroll_into_view_if_needed()
    bo.photograph("review")
    ann.page.get_by_role("button", name="Variants").tap()
    expect(ann.page.get_by_label("Tiles must touch")).to_be_in_viewport()
    ann.page.get_by_label("Tiles must touch").check()
    expect(ann.page.locator("#variant")).to_contain_text(hp.BestRay().describe())
    touching = hp.Rules(placement=hp.Contiguous()).describe()
    expect(ann.page.locator("#rule-words p")).to_have_text(touching.split("\n\n"))
    ann.photograph("variants")
    expect(bo.page.get_by_label("Tiles must touch")).to_be_checked()
    ann.press("Start round 2")
    for phone in bo, cy, late:
        phone.press("Go to round 2")
    phones.append(late)
    for phone in phones:
        phone.sees("#notice", "This round: Tiles must touch.")
        phone.place("A1")
    all_at(phones, "Round 2, tile 2 of")
    late.tap("E3")
    late.sees("#notice", "must touch")
    late.photograph("touching")
    play_to_the_end([phone.as_visitor() for phone in phones])
    all_at(phones, "Round 2: results")
    expect(ann.page.locator("#totals tr")).to_have_count(4)
    with ann.page.expect_download() as download:
        ann.page.get_by_text("Download the scorebook").tap()
    players = hp.Scorebook.parse(download.value.path().read_text(encoding="utf-8")).players
    rows = {f"{name}\t{p.games}\t{p.wins}\t{p.total}" for name, p in players.items()}
    assert set(ann.page.locator("#totals tr").all_inner_texts()) == rows
    assert [season.games for season in players.values()] == [2, 2, 2, 1]
    assert {phone.page.url for phone in phones} == {link}
    ann.photograph("totals")


def test_a_seat_moves_only_with_the_tables_consent(new_phone, server):
    ann, bo, cy = playing(new_phone, server, patience=6)
    other, spare = new_phone(), new_phone()
    other.join(ann.page.url, " ann")
    other.sees("#door-problem", "is taken")
    other.photograph("door")
    button = other.middle("#ask")
    for _ in range(2):
        other.page.touchscreen.tap(*button)
        other.sees("#asked", "Tap Allow")
    code = other.as_visitor().look()["myClaim"]["code"]
    other.sees("#asked", f"Your code is {code}")
    ann.sees("#claim", f"Code {code} asks for your seat")
    ann.photograph("claim")
    ann.page.get_by_role("button", name="No", exact=True).tap()
    other.sees("#asked", "did not let you in")
    assert other.as_visitor().look()["me"] is None
    other.page.get_by_text("That is me").tap()
    time.sleep(1.3)  # or Allow would count as a second tap
    ann.page.get_by_role("button", name="Allow").tap()
    other.is_at("tile 1 of")
    other.place("D2")
    expect(ann.button).to_have_text("D2 confirmed")

    bo.context.close()  # its battery is flat
    spare.join(ann.page.url, NAMES[1])
    spare.page.get_by_text("That is me").tap()
    cy.page.get_by_role("button", name="Allow").tap()
    spare.is_at("tile 1 of")
    assert spare.as_visitor().look()["me"] == NAMES[1]


def test_messages_show_and_go_and_no_tap_is_dropped(new_phone, server):
    ann, bo, cy = phones = playing(new_phone, server)
    for phone in phones:
        phone.place("C3")
    all_at(phones, "tile 2 of")
    expect(ann.page.locator("#board > svg")).to_be_in_viewport(ratio=1)
    ann.tap("C3")
    ann.sees("#notice", "C3 has a tile already")
    ann.tap("C4")
    expect(ann.notice).not_to_contain_text("already")

    # A friend moves between the press and the release, on a cell and on the button.
    for target, friend in ("#board [data-cell=B1]", bo), ("#next", cy):
        friend.tap("A1")
        ann.page.mouse.move(*ann.middle(target))
        ann.page.mouse.down()
        if friend is bo:
            bo.press("Confirm A1")
            expect(ann.page.locator("#players .ready")).to_have_count(1)
        else:
            bo.as_visitor().do("leave")
            expect(ann.page.locator("#players")).to_contain_text("(bot)")
        ann.page.mouse.up()
    expect(ann.button).to_have_text("B1 confirmed")

    server.stop()
    cy.place("E1")
    cy.sees("#notice", "No connection")
    cy.place("E3")
    cy.photograph("outage")
    cy.page.goto("about:blank")
    server.start()
    cy.page.goto(ann.page.url)
    all_at(phones, "tile 3 of")
    assert [tiles(phone)[1] for phone in phones] == ["B1", "A1", "E3"]
    expect(ann.notice).not_to_contain_text("connection")


def test_whoever_lingers_on_the_results_learns_that_a_bot_plays_for_them(new_phone, server):
    ann, bo, cy = phones = playing(new_phone, server, patience=0)
    play_to_the_end([phone.as_visitor() for phone in phones])
    ann.press("Start round 2")
    ann.is_at("Round 2, tile 1 of")
    ann.place("A1")
    ann.page.locator("#go-on").tap()
    bo.sees("#notice", "Round 2 has begun, and a bot is placing your tiles.")
    bo.press("I am back")
    bo.is_at("Round 2, tile 2 of")
    play_to_the_end([ann.as_visitor(), bo.as_visitor()])
    expect(cy.page.locator("#final-boards")).to_contain_text("A bot placed 19 of the tiles")
    expect(cy.page.locator("#totals")).to_contain_text("Maximiliana-Wolfgang *")
    expect(cy.page.locator("#bot-boards")).to_contain_text("for Maximiliana-Wolfgang in round 2.")
    cy.sees("#notice", "A bot placed 19 of your tiles.")
    cy.photograph("bot-board")

    # The seat has a board of its own from round 1, so it is no mistake.
    assert ann.as_visitor().do("remove", name=NAMES[2])["refusal"]


def one_phone_at(new_phone, visitor):
    phone = new_phone()
    phone.page.goto(visitor.server.address)
    phone.page.evaluate(f"localStorage['{visitor.table}'] = '{visitor.token}'")
    phone.page.goto(f"{visitor.server.address}/?table={visitor.table}")
    return phone


def test_a_move_that_an_outage_made_late_is_told_after_a_reload_and_on_a_new_phone(
    new_phone, server
):
    server.start(patience=0)
    ann, bo = server.table("Ann", "Bo")
    ann.do("start")
    phone = one_phone_at(new_phone, bo)
    phone.is_at("tile 1 of")
    link = phone.page.url
    # If the bot chose the same cell, nothing would have been dropped.
    view = hp.Game.new(called=True).call(bo.look()["round"]["tile"]).view()
    cell = "A1" if Heuristic().choose(view) == hp.Cell(0, 0) else "C3"
    phone.context.set_offline(True)
    phone.place(cell)
    phone.sees("#notice", "No connection")
    phone.page.goto("about:blank")
    ann.choose_any()
    ann.do("go on", names=["Bo"])
    ann.choose_any()
    first, _ = bo.look()["round"]["placedByBot"]
    words = f"Your {cell} arrived too late, so that tile is on {first}. A bot placed 2 of your"
    phone.context.set_offline(False)
    phone.page.goto(link)
    phone.sees("#notice", words)
    phone.page.reload()
    phone.sees("#notice", words)
    expect(phone.page.locator(".ring.by-bot")).to_have_count(2)
    phone.photograph("late")

    spare = new_phone()
    spare.join(link, "Bo")
    spare.page.get_by_text("That is me").tap()
    bo.wait_until(lambda known: known["claim"])
    bo.do("answer", code=bo.look()["claim"]["code"], allow=True)
    spare.sees("#notice", words)
    spare.press("OK")
    phone.sees("#notice", "Tap a cell")
    expect(phone.page.locator(".ring.by-bot")).to_have_count(0)


def test_a_watcher_restarts_a_deserted_round_and_removes_a_stray_seat(new_phone, server):
    server.start()
    (ann,) = server.table("Ann")
    ann.do("start")
    ann.choose_any()
    crowd = [Visitor(server, ann.table) for _ in range(7)]
    for number, visitor in enumerate(crowd):
        visitor.do("join", name=f"Maximiliana-Wolfgan{number}")
    *others, stray, last = crowd
    phone = one_phone_at(new_phone, last)
    phone.sees("#notice", "You are watching")
    assert last.do("restart")["refusal"]
    ann.do("leave")
    phone.sees("#notice", "Nobody is moving")
    phone.photograph("deserted")
    phone.press("Start again")
    phone.is_at("Round 1, tile 1 of")
    phone.sees("#players .own", "Maximiliana-Wolfgan6 0")
    phone.photograph("crowd")

    seatless = one_phone_at(new_phone, stray)
    seatless.sees("#notice", "Maximiliana-Wolfgan6 started round 1 again")
    for visitor in *others, last:
        visitor.choose_any()
    phone.page.get_by_role("button", name="Table").tap()
    phone.sees("#restart", "Start this round again")
    phone.photograph("menu")
    phone.page.get_by_role("button", name="Remove Maximiliana-Wolfgan5").tap()
    seatless.sees("#notice", "You no longer have a seat")
    assert (last.look()["round"]["turn"], len(last.look()["round"]["players"])) == (1, 6)

    play_to_the_end([*others, last])
    seatless.sees("#verdict", "Round 1: ")
    expect(seatless.page.locator("#totals tr")).to_have_count(6)
    seatless.photograph("seatless")
