import re
from base64 import b64decode
from xml.etree import ElementTree

import pypdfium2
import pytest
from hypothesis import given, settings

import hexpipes as hp
from hexpipes import testing
from tests.browser import chromium, needs_chromium
from tests.samples import NinesBonus

NUMBERS = (1, 5, 9, 10), (2, 6, 7, 11), (3, 4, 8, 12)
LARGE = hp.Rules(hp.Shape.hexagon(4), hp.TileSet.product(*NUMBERS))


def pieces(kit):
    found = re.findall(r'class="piece"><img src="data:[^,]*,([^"]*)" alt="([^"]*)"', kit)
    return [(title, ElementTree.fromstring(b64decode(data))) for data, title in found]


@settings(max_examples=15)
@given(testing.rules(table=True))
def test_each_cell_and_each_tile_is_there_once(rules):
    cells, tiles = [], []
    for title, picture in pieces(rules.to_printable()):
        if title.startswith("The board"):
            cells += [text.text for text in picture.findall(".//{*}text")]
        else:
            tiles += title.split()
    assert tiles == [str(tile) for tile in rules.tiles]
    assert all(cells.count(rules.shape.name(cell)) == 1 for cell in rules.shape)


def test_the_example_shows_every_rule_and_adds_up():
    rules = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.Pipes() + hp.Rays() + NinesBonus())
    kit = rules.to_printable()
    *rows, total = re.findall(r"<tr><td[^>]*>([^<]*)</td>.*?>(-?\d+)</td></tr>", kit)
    assert total == ("Total", str(sum(int(points) for _, points in rows)))
    kinds = {label.split()[0].replace("moonbeam", "sunray") for label, _ in rows}
    assert kinds == {"vertical", "rising", "falling", "sunray", "nine"}


def test_the_users_text_stays_text():
    class Sly(NinesBonus):
        """<script>"""

    tiles = [hp.Tile(9, 7, 4, tag="<script>")] * 19
    assert "<script" not in hp.Rules(tiles=tiles, scoring=Sly()).to_printable("<script>")


def test_a_kit_never_invents_symbols_and_has_a_limit():
    with pytest.raises(hp.MissingSymbolError):
        hp.Rules(scoring=hp.Rays()).to_printable()
    with pytest.raises(hp.RulesError, match="2,000"):
        hp.Rules(tiles=[*hp.STANDARD_TILES] * 75).to_printable()


@needs_chromium
def test_on_paper_every_hexagon_is_whole_and_of_one_size():
    with chromium() as browser:
        page = browser.new_page()
        page.set_content(LARGE.to_printable())
        papers = [page.pdf(format=paper) for paper in ("A4", "Letter")]
    for paper in papers:
        widths = []
        for sheet in pypdfium2.PdfDocument(paper):
            width, height = sheet.get_size()
            for shape in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
                left, bottom, right, top = shape.get_bounds()
                is_hexagon = abs((top - bottom) / (right - left or 1) - 0.866) < 0.01
                if is_hexagon and 80 < right - left < 100:
                    assert min(left, bottom, width - right, height - top) > 25  # the margin
                    widths.append((right - left) / 72 * 25.4)
        count = len(LARGE.shape) + len(LARGE.tiles)
        # Each is a face, and an outline around it.
        assert sorted(widths) == pytest.approx([32] * count + [33] * count, abs=0.2)
