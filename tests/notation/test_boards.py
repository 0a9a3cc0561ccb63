import json
import math
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from tests.samples import PLAYED, PLAYED_TILES, WITH_RAYS

COLUMNS = [column.split() for column in PLAYED.split("/")]
LINES = PLAYED.replace(" / ", "\n")
RUN = " ".join(PLAYED_TILES)
TRIPLES = [[int(digit) for digit in tile] for tile in PLAYED_TILES]
NAMED = dict(zip(map(hp.STANDARD.shape.name, hp.STANDARD.shape), PLAYED_TILES, strict=True))
PICTURE = """
        573
    978     923
578     523     164
    928     963
528     568     123
    968     128
564     524     178
    924     974
        574
"""


def respelled(form, text=PLAYED):
    return re.sub(r"(\d)(\d)(\d)", form, text)


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        PICTURE,
        PLAYED.replace(" ", ""),
        PLAYED.replace(" / ", " /\n"),
        PLAYED.replace("523 ", "523\n"),
        PLAYED.replace(" / ", "\n", 1),
        PLAYED.replace(" ", "\u00a0"),
        f"/{PLAYED}/",
        *(PLAYED.replace(" / ", gap) for gap in (" | ", ";", ", ", "\t", "  ")),
        PLAYED.replace(" ", "").replace("/", " "),
        LINES.replace("\n", "\n\n").replace(" ", "\n"),
        json.dumps(PLAYED.split(" / ")),
        *(LINES.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ";;\n", " # ok\n")),
        *(LINES.replace(" ", gap) for gap in (",", ", ", ";", "\t", " | ", "")),
        "\ufeff" + LINES,
        "sep=;\n" + LINES.replace(" ", ";"),
        *(
            f"{title}\n{LINES}"
            for title in (
                "Friday",
                "Game 12",
                "A4 sheet",
                "2026-12-31",
                "31-12-26",
                "Score: 219",
                "# 178",
            )
        ),
        *map(respelled, (r"\1\3\2", r"\2\1\3", r"\1-\2-\3", r"\1 – \2 – \3", r"\1,\2,\3")),
        *map(respelled, (r"(\1, \2, \3)", r"[\1 \2 \3]", r"“\1\2\3”", r"'\1—\2—\3'")),
        *map(respelled, (r"\1\2\3.0", r"\1.\2\3E+02", r"\1.\2\g<3>00000e+02")),
        respelled(r"(\1,\2,\3)", LINES),
        respelled(lambda match: "".join(chr(0xFF10 + int(digit)) for digit in match[0])),
        json.dumps(COLUMNS),
        json.dumps([[list(map(int, tile)) for tile in column] for column in COLUMNS], indent=2),
        json.dumps([row.split() for row in PICTURE.strip().splitlines()]),
        json.dumps(NAMED, indent=1),
        " ".join(f"{name.lower()}={tile}" for name, tile in reversed(NAMED.items())),
        "Friday\n" + "\n".join(f"{name} = {tuple(map(int, tile))}" for name, tile in NAMED.items()),
    ],
)
def test_a_layout_that_shows_its_order(text):
    assert str(hp.Board.parse(text)) == PLAYED


@pytest.mark.parametrize(
    "text",
    [
        RUN,
        RUN.replace(" ", ""),
        RUN.replace(" ", "\n"),
        respelled(r"\1,\2,\3,", RUN),
        json.dumps(TRIPLES),
        json.dumps(TRIPLES, indent=2),
        repr([tuple(triple) for triple in TRIPLES]),
    ],
)
def test_one_run_needs_its_order(text):
    assert str(hp.Board.parse(text, order="columns")) == PLAYED
    with pytest.raises(hp.NotationError, match=r'order="columns".*order="reading"'):
        hp.Board.parse(text)


@pytest.mark.parametrize(
    "value",
    [
        NAMED,
        COLUMNS,
        PLAYED.split(" / "),
        {hp.STANDARD.shape.cell(name): hp.Tile(*map(int, tile)) for name, tile in NAMED.items()},
        {name.lower(): float(tile) for name, tile in NAMED.items()},
        dict(zip("ABCDE", COLUMNS, strict=True)),
        tuple(tuple(tuple(map(int, tile)) for tile in column) for column in COLUMNS),
        [[*map(float, column), *[math.nan] * (5 - len(column))] for column in COLUMNS],
    ],
)
def test_a_dict_or_lists_are_a_board(value):
    assert str(hp.Board.parse(value)) == PLAYED


def test_lists_follow_the_same_rules_as_text():
    assert str(hp.Board.parse(np.array(TRIPLES, np.int8), order="columns")) == PLAYED
    assert hp.Board.parse({"A1": None, "C3": 974}) == hp.Board.parse("C3=974")
    endless = []
    endless.append(endless)
    for value, message in [
        (PLAYED_TILES, "nothing shows the order"),
        (set(PLAYED_TILES), "needs text, a dict or lists"),
        ({"A1": "578", "F1": "528"}, "'F1' is not a cell"),
        ({"Z9": "578"}, "'Z9' is not a cell"),
        (endless, "50 levels"),
    ]:
        with pytest.raises(hp.NotationError, match=message):
            hp.Board.parse(value)


def test_reading_order_goes_across_the_picture():
    assert str(hp.Board.parse("".join(PICTURE.split()), order="reading")) == PLAYED


@pytest.mark.parametrize(("text", "order"), [(PLAYED, "reading"), (PICTURE, "columns")])
def test_an_order_may_not_contradict_the_layout(text, order):
    with pytest.raises(hp.NotationError, match=f'not "{order}"'):
        hp.Board.parse(text, order=order)


def test_lines_that_fit_both_readings_need_an_order():
    diamond = hp.Rules(hp.Shape([(0, 0), (1, -1), (1, 0), (2, -1)]))
    with pytest.raises(hp.NotationError, match="order"):
        hp.Board.parse("123\n124 128\n163", diamond)
    assert (
        str(hp.Board.parse("123\n124 128\n163", diamond, order="reading")) == "124 / 123 163 / 128"
    )
    assert str(hp.Board.parse("123 / 124 128 / 163", diamond)) == "123 / 124 128 / 163"


@pytest.mark.parametrize("mark", ["...", "000", "0", "-", "–", ".", "_", "None", "null", "(0,0,0)"])
def test_empty_cells_even_on_the_first_line(mark):
    text = LINES.replace("578 528 564", f"{mark} {mark} {mark}")
    assert str(hp.Board.parse(text)) == PLAYED.replace("578 528 564", "... ... ...")


@pytest.mark.parametrize(
    ("sun", "moon"), [("S", "M"), ("☀", "☾"), ("☀\ufe0f", "🌙"), (" s", " m"), (" sun", " moon")]
)
def test_symbols(sun, moon):
    text = WITH_RAYS.translate({ord("s"): sun, ord("m"): moon})
    assert str(hp.Board.parse(text)) == WITH_RAYS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAYED.replace("974", "574"), "574 appears 2 times, at C5 and D4"),
        (PLAYED.replace("128", "777"), r"D3 \(line 1\), 777 is not in the tile set"),
        (LINES.replace("128", "12"), r"D3 \(line 4\), '12' has 2 digits"),
        (LINES.replace("128", "l28"), "D3.*'l28' is not a tile"),
        (LINES.replace("128", "#N/A"), "line 4: '#N' is not a tile"),
        (LINES.replace("128", "1\ufffd2\ufffd8"), "UTF-8"),
        (PLAYED.replace("128", "128s m"), "'m' is not a tile"),
        (RUN[:-4], "18 tiles for 19 cells"),
        (RUN + " 124", "20 tiles for 19 cells"),
        (RUN.replace(" ", "")[1:], "56 digits"),
        (PLAYED.replace("574 /", "/ 574"), "column C has 4 tiles and needs 5"),
        (PICTURE.replace("164", ""), "row 3 of the picture has 2 tiles and needs 3"),
        (RUN.replace("523 ", "523\n"), "groups of 9 and 10"),
        ("/".join(PICTURE.strip().splitlines()), "columns have 3, 4, 5, 4 and 3"),
        ("A1=578 C3=974 a1=123", "A1 is named twice"),
        ("A1=578 974", "'974' has no cell"),
        ("A1= C3=974", "A1.*missing"),
        ("F1=974", "'F1' is not a cell"),
        ("# nothing\n", "no tiles"),
        ("1" * 1_000_001, "limit is 1,000,000"),
        (PLAYED.encode(), "needs text"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_errors_say_what_and_where(text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Board.parse(text)


@pytest.mark.parametrize(
    ("first_line", "rest", "mention"),
    [
        ("579 529 565", LINES.partition("\n")[2], "579"),
        ("57x 52x 56x", LINES.partition("\n")[2], "57x"),
        ("777 888", LINES, "777"),
        ("Red 178", LINES, "'Red' is not a tile"),
        ("A1 579", "C3=974", "A1"),
        ("F3: 9744", "A1: 123", "9744"),
        ("cell C3: 977", "A1: 123", "cell"),
        ("A1-57", "C3=974", "A1"),
        ("A1:579", "C3=974", "579"),
        ("Z9=579", "C3=974", "579"),
    ],
)
def test_a_mistyped_line_is_never_dropped_as_a_title(first_line, rest, mention):
    with pytest.raises(hp.NotationError, match=mention):
        hp.Board.parse(f"{first_line}\n{rest}")


@given(st.data(), testing.rules())
def test_every_board_parses_back(data, rules):
    board = data.draw(testing.boards(rules))
    assert hp.Board.parse(str(board), rules) == board


@given(st.data(), st.lists(st.sampled_from([1, 2, 3, 12, 123, 10**29, hp.WILD]), min_size=3))
def test_boards_with_long_numbers_parse_back(data, pipes):
    pipes = list(dict.fromkeys([1, 2, *pipes]))[:4]
    rules = hp.Rules(hp.Shape.hexagon(1), hp.TileSet.product(pipes, pipes, pipes))
    board = data.draw(testing.boards(rules))
    assert hp.Board.parse(str(board), rules) == board


PIECES = [*PLAYED_TILES[:4], *"0123456789sm*-.,;/=:#()[] \n", "A1", "None", "☀", "e+02"]


@settings(max_examples=500)
@given(
    st.text() | st.lists(st.sampled_from(PIECES)).map("".join),
    st.sampled_from(["", "A1=", PLAYED[:-3]]),
    st.sampled_from([None, "columns", "reading"]),
)
def test_any_text_parses_or_raises_a_notation_error(text, start, order):
    try:
        board = hp.Board.parse(start + text, order=order)
    except hp.NotationError as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017
    else:
        assert hp.Board.parse(str(board)) == board


def test_a_board_is_read_and_written_without_the_scorebooks_readers():
    code = "import sys, hexpipes as hp; str(hp.Board.parse('A1=578')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "hexpipes.notation.boards" in loaded
    assert not re.search(r"hexpipes\.(season\.reading|saved|render)", loaded)
