from io import BytesIO

import pytest
from PIL import Image

import hexpipes as hp
from hexpipes import tranquility, turns
from tests.samples import PLAYED

BOARD = hp.Board.parse(PLAYED)
SEASON = hp.Scorebook.parse("date,Ann,Bob\nJan 5,150,160\nJan 12,170,120")


def opened(data):
    Image.open(BytesIO(data)).verify()  # which checks each chunk's sum
    return Image.open(BytesIO(data)).convert("RGB")


@pytest.mark.parametrize(
    "value",
    [
        BOARD,
        hp.score(BOARD),
        hp.STANDARD_TILES,
        hp.Game.new(players=2),
        SEASON,
        turns.Game.new(),
        tranquility.Game.new(players=2),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_picture_has_the_width_that_is_asked_for(value):
    for width in 97, 301:
        assert opened(value.to_png(width)).width == width


def test_a_season_is_as_wide_as_a_phone_and_has_its_words():
    picture = opened(SEASON.to_png())
    assert picture.width == 680
    darkest, _ = picture.crop((20, 20, 660, 60)).convert("L").getextrema()  # the heading
    assert darkest < 60


def test_the_theme_is_used():
    assert opened(BOARD.to_png(theme=hp.DARK_THEME)).getpixel((20, 20)) == (0x18, 0x1B, 0x21)


@pytest.mark.parametrize("width", [0, 2.5, 100_000, hp.DARK_THEME])
def test_a_width_that_cannot_be_is_refused(width):
    with pytest.raises(hp.RulesError, match="width"):
        BOARD.to_png(width)
