from xml.etree import ElementTree

import pytest

import hexpipes as hp
from hexpipes.season.pictures.page import season_document
from hexpipes.season.pictures.reports import Potential
from tests.browser import chromium, needs_chromium

pytestmark = pytest.mark.slow

NASTY = "<script>&\x1b[2J"


def season(names, games):
    return hp.Scorebook.from_records(
        {"game": game, "player": name, "total": 100 + (game * 7 + seat * 13) % 90}
        for game in range(games)
        for seat, name in enumerate(names)
    )


def elements(book, tag):
    return [*ElementTree.fromstring(book.to_svg()).iter(f"{{http://www.w3.org/2000/svg}}{tag}")]


def test_it_prints_the_games_and_then_the_table():
    book = hp.Scorebook.parse("Date,Ann,Bob\nJan 5,160,171\nJan 12,142,142")
    assert str(book).splitlines() == [
        "Game    Totals",
        "Jan 5   Bob 171, Ann 160",
        "Jan 12  Ann 142, Bob 142",
        "",
        "Player  Games  Wins   Mean  Best  Total",
        "Bob         2     2  156.5   171    313",
        "Ann         2     1  151.0   160    302",
    ]


def test_a_higher_total_is_drawn_higher_and_a_later_game_further_right():
    dots = elements(hp.Scorebook.parse("game,Ann\n1,100\n2,200\n3,-50"), "circle")
    xs, ys = ([float(dot.get(name)) for dot in dots] for name in ("cx", "cy"))
    assert xs[0] < xs[1] < xs[2]
    assert ys[1] < ys[0] < ys[2]


def test_names_and_labels_stay_text():
    book = hp.Scorebook().add(NASTY, {NASTY: "A1=123"})
    assert "<script>&\\x1b[2J" in [text.text for text in elements(book, "text")]
    for markup in book.to_svg(), book._repr_html_(), season_document(book):
        assert "<script" not in markup
    assert "\x1b" not in str(book) + book.to_svg() + book._repr_html_()


def test_an_empty_scorebook_shows_that_it_is():
    book = hp.Scorebook()
    assert all("No games yet" in shown for shown in (str(book), book.to_svg(), book._repr_html_()))


def test_a_long_season_is_drawn_in_stretches():
    (line,) = elements(season(["Ann"], 1_000), "polyline")
    assert len(line.get("points").split()) == 20


@needs_chromium
@pytest.mark.parametrize(("players", "games"), [(2, 1), (30, 12), (2, 1_000)])
def test_it_fits_a_phone_and_no_texts_overlap(players, games):
    book = season(
        ["W" * 40, *(f"Maximiliane von Wolkenstein {n}" for n in range(players - 1))], games
    )
    overlaps = """() => {
        const boxes = [...document.querySelectorAll("text")].map(t => t.getBoundingClientRect());
        const meet = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 8;
        return boxes.filter(a => a.right > 360 || boxes.some(b => a !== b && meet(a, b))).length;
    }"""
    widest = (
        "Math.max(...[...document.querySelectorAll('*')].map(e => e.getBoundingClientRect().right))"
    )
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.set_content(book.to_svg())
        assert page.evaluate(overlaps) == 0
        for potential in None, Potential({}, {}, dict.fromkeys(book.players, 1.0), ()):
            page.set_content(season_document(book, potential))
            assert page.evaluate(widest) <= 360
