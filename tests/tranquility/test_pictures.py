"""Tables and hands as text and as SVG."""

from xml.etree import ElementTree

import pytest

from hexpipes import tranquility as tq
from tests.tranquility.helpers import each_mode, played, positions, stacked

SMALL_PYRAMID = played(
    stacked(
        tq.Pyramid(tq.Layout.pyramid([5, 3, 1]), wilds=1), "1-9", exploration="wild storm rocks"
    ),
    "place 1 A1; place 5 E1; wild 40; place 40 C2",
)
DAY_AND_NIGHT = played(
    stacked(tq.DayAndNight(tq.Layout.grid(3, 2)), "1-5 compass 6-9"), "place 1 A1; place 3 C1"
)
DUEL = played(stacked(tq.Competitive(), "1-80"), "place 1 A1; place 6 D1")


def words(drawable):
    return [node.text for node in ElementTree.fromstring(drawable.to_svg()).iter() if node.text]


def test_the_text_of_a_pyramid():
    assert str(SMALL_PYRAMID.view()).splitlines() == [
        "             <C3>",
        "       <B2> [40*]  <D2>",
        " [1]   <B1>  <C1>  <D1>  ~E1~",
        "",
        "Key: < > border cell, ~ ~ Storm, * Wild",
        "player  hand  pile  discards",
        "1          5     3         0",
        "The exploration deck has 1 card. To move: player 1.",
        "Hand of player 1: [2] [3] [4] [5] [6]",
    ]


@pytest.mark.parametrize(
    ("game", "parts"),
    [
        (DAY_AND_NIGHT, ["[1d]", "[3n]   night", "Wrong way up: 1 on A1", "night side up"]),
        (DUEL, ["[1d]", "[6n]", "from the left: [13] [14] [15] [16] [17]", "The pile has 63"]),
        (stacked(tq.Arch(), "1-9"), ["(A4)", "not open yet", " A3 "]),
        (stacked(tq.Base(), "start 1-20").play("start"), ["A Start is down", "owes 8 cards"]),
    ],
)
def test_the_text_shows_what_is_particular_to_the_mode(game, parts):
    assert [part for part in parts if part not in str(game.view("1"))] == []


def test_the_svg_shows_what_is_particular_to_the_mode():
    assert (words(SMALL_PYRAMID).count("?"), words(SMALL_PYRAMID).count("Wild")) == (6, 1)
    assert SMALL_PYRAMID.to_svg().count("<polygon") == len(SMALL_PYRAMID.table.board.storms)
    assert {"day", "night", "Start", "Finish"} <= set(words(DAY_AND_NIGHT))
    assert words(DAY_AND_NIGHT).count("flip") == 1
    assert {"13", "14", "15", "16", "17"} <= set(words(DUEL))


def test_only_a_view_shows_a_hand():
    game = stacked(tq.Base(), "61-69", "71-79")
    assert {"61", "71"} & set(words(game)) == set()
    assert {"61", "71"} & set(words(game.view("2"))) == {"71"}


@each_mode
def test_every_stage_draws_itself_with_no_ids_or_styles(mode):
    history = list(positions(tq.Game.new(mode, 2, seed=1)))
    for game in [*history[::10], history[-1]]:
        for drawable in (game, game.table, game.view("1")):
            svg = drawable._repr_svg_()
            assert set(mode.layout.cells) <= set(words(drawable))
            assert " id=" not in svg
            assert "<style" not in svg
    assert str(history[-1].outcome) in str(history[-1])


def test_a_name_stays_text():
    name = '<b x="&">\x1b[2J'
    game = tq.Game.new(tq.Competitive(), [name, "{cell}"], seed=0)
    *_, last = positions(game)
    assert '<b x="&">\\x1b[2J' in words(game.view(name))
    assert "\x1b" not in "".join(map(str, [game.view(name), last, *last.table.events]))


def test_done_is_offered_only_when_the_later_seats_can_pay():
    game = stacked(tq.Base(), "start 1-9", "11-19").play("start")
    assert "done" not in str(game)
    assert "say 'done'" in str(game.play(tq.Discard("1")))
