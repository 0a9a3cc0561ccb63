import ctypes.util
import io
import pickle
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest

import hexpipes as hp
import hexpipes.tranquility as tq
from hexpipes._common.drawable import Drawable
from hexpipes.analysis import best_board, best_boards, simulate
from hexpipes.bots import Expert, RandomBot, review
from tests.browser import chromium, needs_chromium
from tests.samples import PLAYED, play_out
from tests.tools import needs

needs_cairo = needs("Cairo", ctypes.util.find_library("cairo"))
NAMES = ["Zo\N{LATIN SMALL LETTER E WITH DIAERESIS} \N{GAME DIE}", ' fill="@ink"']


@pytest.fixture(scope="module")
def drawables():
    board, game = hp.Board.parse(PLAYED), hp.Game.new(players=NAMES, seed=1).place("C3", NAMES[0])
    played, cards = play_out(hp.Game.new(seed=1)), tq.Game.new(tq.DayAndNight(), NAMES, seed=1)
    table = simulate({"a": RandomBot(), "b": RandomBot()}, 5, seed=1)
    return [
        *(board, board.tiles[0], hp.PARITY_TILES, hp.score(board), game, game.scores()),
        *(game.view(NAMES[1]), hp.Match.new(players=NAMES), hp.Scorebook().add(1, game.boards)),
        *(Expert(0).hints(game.view(NAMES[1])), review(played, expert=Expert(0))),
        *(best_board(tiles=board.tiles), best_boards(tiles=board.tiles), table, table["a"]),
        *(cards, cards.table, cards.view(NAMES[0])),
    ]


def paints(svg):
    nodes = ElementTree.fromstring(svg).iter()
    return {node.get(name) for node in nodes for name in ("fill", "stroke")} - {None, "none"}


def test_every_kind_of_picture_is_tried_here(drawables):
    kinds = [kind for kind in Drawable.__subclasses__() if kind.__module__.startswith("hexpipes")]
    tried = {kind.__qualname__ for value in drawables for kind in type(value).__mro__}
    assert {kind.__qualname__ for kind in kinds} <= tried


def test_every_picture_takes_a_theme_and_is_ascii(drawables):
    for value in drawables:
        light, dark = value.to_svg(), value.to_svg(theme=hp.DARK_THEME)
        assert all(re.fullmatch("#[0-9a-f]{6}", paint) for paint in paints(light) | paints(dark))
        assert ElementTree.fromstring(dark)[0].get("fill") == hp.DARK_THEME.paper
        assert hp.Theme().paper not in paints(dark)
        assert light.isascii()
    words = "".join(ElementTree.fromstring(drawables[4].to_svg()).itertext())
    assert all(name in words for name in NAMES)


@needs_cairo
def test_cairosvg_draws_every_picture(drawables):
    import cairosvg
    from PIL import Image

    for value in drawables:
        svg = value.to_svg()
        picture = Image.open(io.BytesIO(cairosvg.svg2png(svg.encode()))).convert("RGBA")
        assert picture.height == pytest.approx(
            float(ElementTree.fromstring(svg).get("height")), abs=1
        )
        colors = picture.getcolors(10**6)
        assert len(colors) > 50, value
        assert (*bytes.fromhex(hp.Theme().paper[1:]), 255) in [color for _, color in colors]


@needs_chromium
def test_a_picture_keeps_its_proportions_on_a_narrow_page():
    svg = hp.Board.parse(PLAYED).to_svg()
    root = ElementTree.fromstring(svg)
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(f'<div style="width:200px">{svg}</div>')
        box = page.locator("svg").bounding_box()
    height = 200 * float(root.get("height")) / float(root.get("width"))
    assert (box["width"], box["height"]) == pytest.approx((200, height), abs=1)


def test_a_hosts_colour_replaces_only_that_pipe_and_its_number_stays_legible():
    tile = hp.Tile(9, 7, 4)
    own = tile.to_svg(theme=hp.Theme(pipes={9: "#123456"}))
    assert paints(tile.to_svg()) - paints(own) == {"#ffe01a"}
    assert "#123456" in paints(own)
    nine = next(node for node in ElementTree.fromstring(own).iter() if node.text == "9")
    assert nine.get("fill") == "#ffffff"


def test_a_theme_is_a_value_whose_defaults_suit_its_paper():
    theme = hp.Theme(paper="#000", pipes={9: "#ABC"})
    assert (theme.paper, theme.ink, theme.pipes) == ("#000000", hp.DARK_THEME.ink, {9: "#aabbcc"})
    assert {pickle.loads(pickle.dumps(theme)), attrs.evolve(theme)} == {theme}


@pytest.mark.parametrize(
    "options", [{"ink": '"/><script>'}, {"paper": "red"}, {"pipes": {"9": "#fff"}}, {"pipes": "9"}]
)
def test_what_is_no_colour_is_refused(options):
    with pytest.raises(hp.RulesError):
        hp.Theme(**options)


def test_what_is_no_theme_is_refused():
    with pytest.raises(hp.RulesError, match="must be a Theme"):
        hp.Tile(9, 7, 4).to_svg(theme="dark")


def test_the_manuals_chat_bot():
    reply = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "chat_bot.py"))["reply"]
    first = reply("Ann", "play")
    assert first.startswith(b"\x89PNG")
    assert reply("Ann", "c3") != first == reply("Bo", "play")
    assert "C3" in reply("Ann", "C3")
