"""Boards with names, headers and indexes around their tiles."""

import json

import pytest

import hexpipes as hp
from tests.notation.test_boards import COLUMNS, LINES, NAMED, PICTURE
from tests.samples import BEST, PLAYED, PLAYED_TILES

ACROSS = sorted(NAMED, key=lambda name: name[::-1])
HEADER, ROW = ",".join(ACROSS), ",".join(map(NAMED.get, ACROSS))
DOWN = [[column[n] if n < len(column) else "" for column in COLUMNS] for n in range(5)]


def boards_in(text):
    (standings,) = hp.Scorebook.parse(text).values()
    return {name: score.board for name, score in standings.items()}


def sheet(rows, gap=","):
    return "\n".join(gap.join(map(str, row)) for row in rows)


def indexed(rows, first=0):
    return [[number, *row] for number, row in enumerate(rows, first)]


def lettered(form, pairs=None):
    return "\n".join(
        form.format(a, " ".join(b)) for a, b in pairs or zip("ABCDE", COLUMNS, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n{ROW}",
        f"Friday\n{HEADER}\n{ROW}\n".replace(",", "\t"),
        f"{HEADER}\n{ROW}".replace(",", " "),
        f",{HEADER}\n0,{ROW}",
        *(sheet([("cell", "tile"), *NAMED.items()], gap) for gap in ",;\t "),
        sheet((tile, name) for name, tile in NAMED.items()),
        sheet([("", "cell", "tile"), *indexed(NAMED.items())]),
        sheet([("cell", "vertical", "rising", "falling"), *((n, *t) for n, t in NAMED.items())]),
        "\n".join(f"{n}. {name}={tile}" for n, name, tile in indexed(NAMED.items(), 1)),
        *(sheet(["ABCDE", *DOWN], gap) for gap in ",;\t "),
        sheet(DOWN),
        sheet(row[::-1] for row in ["ABCDE", *DOWN]),
        sheet([["", *"ABCDE"], *indexed([[t and f"{t}.0" for t in row] for row in DOWN])]),
        sheet(["ABCDE", *indexed([[t or "NaN" for t in row] for row in DOWN])], "  "),
        "|A|B|C|D|E|\n|---|---|---|---|---|\n" + sheet((["", *row, ""] for row in DOWN), "|"),
        sheet([[f"Col {n}" for n in "54321"], *(row[::-1] for row in DOWN)]),
        f"A B C D E{PICTURE}",
        f"A B C D E\n{PLAYED}",
        *(lettered(f"{mark} {{1}}") for mark in ("-", "*", "+", "•", ">", "> -", "  -")),
        lettered("- {1}\n"),
        lettered("{} - {}"),
        lettered("- {}: {}"),
        *(sheet(NAMED.items(), dash) for dash in (" - ", "-", " – ", " -> ", " → ")),
        "\n".join(f"- {name} - {tile}" for name, tile in NAMED.items()),
        f"```text\n{LINES}\n```",
        f"- {PLAYED}",
        f"My board:\nFeld Stein\n{sheet(NAMED.items(), ' ')}",
        f"Date,5 Jan,,,\nPlayer,Ann,,,\n{sheet(COLUMNS)}",
        f"Total score\n{LINES}",
        LINES.replace("\n", "\n# checked\n"),
        *map(lettered, ("{}: {}", "{} {}", "{},{}", "{}) {}", "Column {}: {}")),
        lettered("{}: {}", reversed([*zip("abcde", COLUMNS, strict=True)])),
        json.dumps(dict(zip("ABCDE", COLUMNS, strict=True))),
        sheet([["", *range(5)], *indexed(COLUMNS)]),
        sheet([range(5), *COLUMNS]),
        lettered("{}. {}", zip("12345", COLUMNS, strict=True)),
        f"Game night\nRound 2\n{LINES}",
        LINES.replace(" ", "\u3001"),
        f"Ann: {PLAYED}",
        f"Rising stars club\n---\n{LINES}",
        sheet(NAMED.items(), "  ") + "\ndtype: int64",
    ],
)
def test_labels_are_read_or_set_aside(text):
    assert str(hp.Board.parse(text)) == PLAYED


@pytest.mark.parametrize(
    "text",
    [
        f"player,{HEADER}\nAnn,{ROW}",
        f"player,board\nAnn,{PLAYED}",
        "Date,Ann,Bob\nJan 5,160,171",
        json.dumps({"Ann": PLAYED, "Bob": BEST}),
    ],
)
def test_a_table_of_players_is_sent_to_the_scorebook(text):
    with pytest.raises(hp.NotationError) as caught:
        hp.Board.parse(text)
    assert "Scorebook.parse" in caught.value.remedy
    assert len(hp.Scorebook.parse(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n{ROW.replace('568', '')}",
        sheet((name, tile.replace("568", "")) for name, tile in NAMED.items()),
    ],
)
def test_a_blank_field_with_a_cells_name_is_an_empty_cell(text):
    assert str(hp.Board.parse(text)) == PLAYED.replace("568", "...")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}\n{ROW.replace('568,', '')}", "names 19 cells, and 18 tiles"),
        (f"{HEADER}\n{ROW.replace('568,', '')}".replace(",", " "), "names 19 cells, and 18 tiles"),
        (f"{HEADER}\n{ROW.replace('568', '')},124", "and 20 tiles"),
        (f"{HEADER},F1\n{ROW},124", "'F1' is not a cell"),
        (f"{HEADER}\n{ROW.replace('568', '#####')}", "cannot be matched"),
        (sheet(["ABCDE", *COLUMNS]), "column A has 5 tiles and needs 3"),
        (f"{HEADER.replace('D1', 'DI')}\n{ROW}", "'DI' is not a cell"),
        (f"From E3 back to A1\n{LINES}", "header names"),
        (f"Along the rising lines\n{LINES}", "speaks of an order"),
        ("0, [1, 2, 3]\n1, [1, 6, 4]", "A1="),
        (f"Right to left\n{LINES}", "speaks of an order"),
        ("AI,579\nA2,528", "line 1: 'AI'"),
        ("ab\n" * 300_000, "the limit is 100 lines"),
        ("7, [1, 2, 3]\n12, [1, 6, 4]", "'7' has 1 digit"),
        (sheet(indexed([tile] for tile in PLAYED_TILES)), "A1="),
        (lettered("{}: {}").replace("D:", "B:"), "labelled A, B, C, B and E"),
        (sheet(["ABCDE", *DOWN]).replace(",924,524,974,", "924,524,974,,"), "column A"),
        (f"Ann: {PLAYED}\nBob: {BEST}", "several boards"),
        ("A1=578\nthen\nA2=528", "'then' is not a tile"),
        (f"{LINES} oops", "'oops' is not a tile"),
        (f"578x {LINES}", "'578x' is not a tile"),
        (hp.Board.parse(PLAYED).to_text(), "drawing"),
        (hp.Board.parse(PLAYED).to_svg(), "drawing"),
        ("\ufdfa" * 100_000, "limit is 1,000,000"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_nothing_with_a_meaning_is_dropped(text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Board.parse(text)


def test_a_note_after_the_board_is_advised_away():
    with pytest.raises(hp.NotationError, match="put # before a remark"):
        hp.Board.parse(f"{LINES}\nwell played")


@pytest.mark.parametrize(
    "names", [("Ann", "O'Brien"), ("Team #1", "Team #2"), ("Player 1", "Zoë Ng")]
)
@pytest.mark.parametrize(
    "form", ["{}: {}", "{}\n{}", "{}:\n{}\n", "{},{}", "{}\n===\n{}"], ids=repr
)
def test_a_text_may_hold_a_whole_table(form, names):
    text = "\n".join(map(form.format, names, (PLAYED, BEST)))
    boards = boards_in(text)
    assert {name: str(board) for name, board in boards.items()} == dict(
        zip(names, (PLAYED, BEST), strict=True)
    )


def test_the_sample_tile_of_a_message_has_numbers():
    rules = hp.Rules(tiles=[*hp.STANDARD_TILES, hp.Tile(hp.WILD, hp.WILD, hp.WILD)])
    with pytest.raises(hp.NotationError, match=r"as in 978$"):
        hp.Board.parse("A1=9!4", rules)


@pytest.mark.parametrize(
    "form", ["{header}\nAnn\n{down}\nBob\n{down}", "{header}\nAnn\n{down}\n{header}\nBob\n{down}"]
)
def test_a_header_holds_until_the_next(form):
    text = form.format(header="E,D,C,B,A", down=sheet(row[::-1] for row in DOWN))
    assert [*map(str, boards_in(text).values())] == [PLAYED] * 2


SQUARE = hp.Rules(hp.Shape((q, r) for q in range(3) for r in range(3)))
SQUARE_ROWS = [["123", "563", "973"], ["124", "564", "974"], ["128", "568", "978"]]


@pytest.mark.parametrize(
    "text",
    [
        *(sheet(["ABC", *SQUARE_ROWS], gap) for gap in ",;\t |"),
        sheet(row[::-1] for row in ["ABC", *SQUARE_ROWS]),
        sheet([["", *"ABC"], *indexed(SQUARE_ROWS, 1)]),
        sheet([["Col 1", "Col 2", "Col 3"], *SQUARE_ROWS]),
        lettered("Row {}: {}", zip("123", SQUARE_ROWS, strict=True)),
        "A,B,C\n123 124 128,563 564 568,973 974 978",
    ],
)
def test_letters_above_a_square_are_obeyed(text):
    assert str(hp.Board.parse(text, SQUARE)) == "123 124 128 / 563 564 568 / 973 974 978"


def test_numbers_from_one_above_a_square_count_its_columns():
    rules = hp.Rules(hp.Shape((q, r) for q in range(4) for r in range(4)))
    board = hp.Board(rules.shape, hp.STANDARD_TILES[:16])
    rows = [board.tiles[row::4] for row in range(4)]
    assert hp.Board.parse(sheet(["1234", *rows]), rules) == board


def test_letters_above_slashes_that_may_end_rows_are_refused():
    with pytest.raises(hp.NotationError, match="do not stand under the letters"):
        hp.Board.parse("A,B,C\n123,563,973 / 124,564,974 / 128,568,978", SQUARE)


def test_a_dash_before_each_line_is_an_empty_cell_where_the_count_needs_it():
    text = "\n".join(" ".join(["-", *column[1:]]) for column in COLUMNS)
    board = hp.Board.parse(text)
    assert [*map(board.shape.name, board.empty_cells)] == ["A1", "B1", "C1", "D1", "E1"]


def test_a_dash_alone_after_a_cells_name_is_an_empty_cell():
    assert hp.Board.parse("A1 - A2 - 528 A3 - ...") == hp.Board.parse("A2=528")


def test_an_index_is_not_taken_for_an_empty_cell():
    text = f"Ann\n,{HEADER}\n0,{ROW[:-3]}\nBob\n,{HEADER}\n0,{ROW}"
    assert str(boards_in(text)["Ann"]) == PLAYED.replace("574", "...")
    assert [*map(str, boards_in(text.replace(",\nBob", ",574\nBob")).values())] == [PLAYED] * 2


def test_column_letters_allow_no_other_order():
    with pytest.raises(hp.NotationError, match="labels its columns"):
        hp.Board.parse(lettered("{}: {}"), order="rising")
