import html
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import hexpipes as hp
from hexpipes import testing
from hexpipes.render.lines import LineMarks
from hexpipes.render.outlines import outline
from tests.samples import PLAYED, WITH_RAYS, NinesBonus, Ring, play_out

HOSTILE = "<script>alert('\x1b[2J\x00\ud800')</script>&\""


def texts(markup):
    return [node.text for node in ElementTree.fromstring(markup).iter() if node.text]


@settings(max_examples=30)
@given(testing.rules(table=True).flatmap(testing.games))
def test_everything_draws_itself_without_touching_the_page(game):
    rules, standings, board = game.rules, game.scores(), game.boards["1"]
    match = hp.Match.new(rules, game.players)
    values = game, game.view("1"), standings, standings["1"], board, rules.tiles, rules.tiles[0]
    for value in (*values, match, match.scores()):
        root = ElementTree.fromstring(value._repr_svg_())
        assert root[0].get("width") == root.get("width")  # its own background
        assert not any(node.get("id") or node.tag.endswith("style") for node in root.iter())
    assert set(map(rules.shape.name, rules.shape)) <= set(texts(board.to_svg()))
    assert all(rules.shape.name(cell) in board.to_text() for cell in board.empty_cells)


def test_a_score_shows_its_awards_and_its_rule():
    rules = hp.Rules(scoring=hp.Pipes() + hp.Rays() + NinesBonus())
    score = hp.score(hp.Board.parse(WITH_RAYS), rules)
    assert {"Total: 335", "36", "32", "28", "18", "nine: 8 × 2"} <= set(texts(score.to_svg()))
    assert {"sunray 4 × 7", "B1 B2 B3 B4", repr(rules.scoring)} <= set(texts(score._repr_html_()))


def test_an_unfinished_board_says_so():
    assert "no tile on D4" in str(hp.score(hp.Board.parse(PLAYED.replace("974", "..."))))


def test_users_text_stays_text():
    class Shouting(hp.BoardRule):
        def awards(self, board):
            return [hp.Award(HOSTILE, 1, ())]

    rules = hp.Rules(tiles=[hp.Tile(1, 2, 3, tag="<b>")] * 19, scoring=Shouting())
    match = play_out(hp.Match.new(rules, [HOSTILE, "other"]))
    standings = match.game.scores()
    for markup in (match.to_svg(), standings._repr_html_(), match.scores()._repr_html_()):
        root = ElementTree.fromstring(markup.encode())
        assert not any(node.tag.split("}")[-1] in ("script", "b") for node in root.iter())
        assert any("<script>" in text for text in texts(markup))
    assert "\\x1b[2J" in str(standings)
    assert "\x1b" not in str(standings) + str(standings[HOSTILE])


@pytest.mark.parametrize(
    ("pipe", "strong"),
    [
        (1, ""),
        (2, "rgb"),
        (3, "rgb"),
        (4, "b"),
        (5, "rgb"),
        (6, "r"),
        (7, ""),
        (8, "rg"),
        (9, "rg"),
    ],
)
def test_pipes_have_the_rulebooks_colours(pipe, strong):
    root = ElementTree.fromstring(hp.Tile(pipe, hp.BLANK, hp.BLANK).to_svg())
    color = root.find(".//*[@stroke-width='10']").get("stroke")
    channels = dict(zip("rgb", bytes.fromhex(color[1:]), strict=True))
    assert "".join(name for name in channels if channels[name] > 127) == strong
    assert max(channels, key=channels.get) == dict(enumerate("-rrrbbrgrr"))[pipe]


def test_the_text_picture():
    rules = hp.Rules(hp.Shape([(0, 0), (1, 0)]))
    assert hp.Board.parse("974s / ...", rules).to_text().splitlines() == [
        "  _____",
        " /  9  \\",
        "/  sun  \\_____",
        "\\ 7   4 /     \\",
        " \\_____/  B1   \\",
        "       \\       /",
        "        \\_____/",
    ]


def test_a_shape_too_wide_for_a_text_picture_gives_its_notation():
    assert hp.Board(hp.Shape([(0, 0), (10**6, 0)])).to_text() == "... / ..."


def test_the_readmes_picture_is_current():
    picture = Path(__file__).parents[2] / "docs" / "board.svg"
    assert picture.read_text(encoding="utf-8") == hp.score(hp.Board.parse(PLAYED)).to_svg()


def test_an_award_for_part_of_a_line_lights_only_its_cells():
    class Run(hp.BoardRule):
        def awards(self, board):
            return [hp.Award("run", 18, ["B1", "B2"], board.shape.lines_through("B1")[0])]

    root = ElementTree.fromstring(
        hp.score(hp.Board.parse(PLAYED), hp.Rules(scoring=Run())).to_svg()
    )
    cells = root.iterfind(".//*[@data-cell]")
    lit = [
        cell.get("data-cell") for cell in cells if cell.find(".//*[@stroke-width='14']") is not None
    ]
    assert lit == ["B1", "B2"]


def test_a_game_shows_what_open_lines_may_pay_and_dims_the_broken_ones():
    board = hp.Board.parse("A1=924 A2=963 B1=128 B2=178 B3=173 B4=164")
    items = hp.Pipes().progress(board)
    open_points = sorted(item.points for item in items if item.state == "open")
    broken = sorted(
        board.shape.name(cell)
        for item in items
        if item.state == "broken"
        for cell in item.line.cells
        if board[cell]
    )
    for value in hp.View(board, "578", hp.STANDARD), hp.score(board):
        root = ElementTree.fromstring(value.to_svg())
        nodes = list(root.iter())
        dashed = [n for n, node in enumerate(nodes) if node.get("stroke-dasharray") == "3 2"]
        assert sorted(int(nodes[n + 1].text) for n in dashed) == open_points
        cells = root.iterfind(".//*[@data-cell]")
        dim = [cell.get("data-cell") for cell in cells for _ in cell.iterfind(".//*[@opacity]")]
        assert dim == broken != []


def test_adjacent_awards_keep_their_own_outlines():
    class Groups(hp.BoardRule):
        def awards(self, board):
            column = board.shape.lines_through("D1")[0]
            groups = [hp.Award("group", 5, cells.split()) for cells in ("A1 A2 B2", "B1 C1 C2")]
            return groups + [
                hp.Award("run", 1, r.split(), column, hp.Symbol.SUN) for r in ("D1 D2", "D3 D4")
            ]

    score = hp.score(hp.Board.parse(PLAYED), hp.Rules(scoring=Groups()))
    dashed = ElementTree.fromstring(score.to_svg()).findall(".//*[@stroke-dasharray='6 3']")
    assert len([node for node in dashed if node.get("points")]) == 2
    loops = [re.findall(r"[ML]([^ML]+)", node.get("d")) for node in dashed if node.get("d")]
    assert [len(loop) for loop in loops] == [24, 24]  # twelve edges round three cells
    assert not set(loops[0]) & set(loops[1])
    assert all(loop.count(point) == 2 for loop in loops for point in loop)  # so it is closed


def test_a_view_prints_its_board_and_its_tile():
    game = hp.Game.new(hp.Rules(placement=hp.Contiguous()), draws=hp.STANDARD_TILES).place("A1")
    text = str(game.view())
    assert text.count("legal") == 3
    assert "E3" in text
    assert text.endswith("To place: 124")


def test_a_line_that_bends_is_drawn_on_its_own_cells():
    rules = hp.Rules(scoring=Ring())
    ring = {rules.shape.cell(name) for name in Ring.names}
    board = hp.Board.parse("C2=923 D2=924 D3=928 C4=963 B3=964 B2=968 C1=123 C3=524 C5=974")
    score = hp.score(board, rules)
    marks, picture = LineMarks(board, score.awards, rules), score.to_svg()
    assert marks.lit == {cell: {hp.Axis.VERTICAL} for cell in ring}
    assert marks.overlay == []
    assert re.search(' d="[^"]*"', outline(ring))[0] in picture
    assert "vertical 6 × 9: 54" in html.unescape(picture)


def test_a_broken_ring_dims_no_pipe_of_a_column_that_may_still_pay():
    board, rules = hp.Board.parse("C2=923 D2=123"), hp.Rules(scoring=hp.Pipes() + Ring())
    assert not LineMarks(board, [], rules).dim
