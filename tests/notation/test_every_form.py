"""Random boards of random shapes read back the same from every form that the manual has."""

import csv
import io
import json
from itertools import groupby, zip_longest

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes.notation.orders import ORDER_NAMES

SHAPES = {
    "square": st.integers(2, 4).map(lambda n: [(q, r) for q in range(n) for r in range(n)]),
    "narrowing": st.integers(2, 5).map(lambda n: [(q, r) for q in range(n) for r in range(n - q)]),
    "widening": st.integers(2, 5).map(lambda n: [(q, -r) for q in range(n) for r in range(q + 1)]),
    "any": testing.shapes().filter(lambda shape: len(shape) > 1),
}
#: What the cells of each line of an order share.
LINE_OF = {
    "columns": lambda cell: cell.q,
    "rising": lambda cell: cell.q + cell.r,
    "falling": lambda cell: cell.r,
    "reading": lambda cell: 2 * cell.r + cell.q,
}


@st.composite
def variants(draw, kind):
    shape = hp.Shape(draw(SHAPES[kind]))
    tiles = draw(
        st.sampled_from([hp.STANDARD_TILES, hp.PARITY_TILES]) | testing.tile_sets(len(shape))
    )
    rules = hp.Rules(shape, tiles)
    has_start = draw(st.integers(0, 3)) == 0
    return attrs.evolve(rules, start=draw(testing.starts(shape, tiles))) if has_start else rules


def named(board):
    return {board.shape.name(cell): str(board[cell] or "...") for cell in board.shape}


def lettered(board):
    columns = groupby(named(board).items(), key=lambda item: item[0].rstrip("0123456789"))
    return {letter: [tile for _, tile in column] for letter, column in columns}


def grouped(board, order):
    name, _, mirrored = order.partition("-")
    lines = groupby(sorted(board.shape, key=LINE_OF[name]), key=LINE_OF[name])
    step = -1 if mirrored else 1
    return [[str(board[cell] or "...") for cell in line][::step] for _, line in lines]


def joined(rows, gap=" ", start=""):
    return "\n".join(start + gap.join(row) for row in rows)


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def board_forms(board):
    """Each source, and the order that it needs."""
    cells, letters = named(board), lettered(board)
    columns = list(letters.values())
    yield from (
        (source, None) for source in (cells, json.dumps(cells), as_csv([cells, cells.values()]))
    )
    for gap in "=", ": ", ",", " - ":
        yield joined(cells.items(), gap), None
    yield as_csv([("cell", "tile"), *cells.items()]), None
    yield joined([cells, cells.values()]), None
    yield joined([f"{letter}:", *tiles] for letter, tiles in letters.items()), None
    yield letters, None
    yield " ".join(reversed(cells.values())), [*reversed(cells)]
    for order in ORDER_NAMES:
        yield joined(grouped(board, order)), order
        yield " ".join(tile for line in grouped(board, order) for tile in line), order
    if len(columns) > 1:
        down = [list(letters), *zip_longest(*columns, fillvalue="")]
        yield from ((joined(down, gap), None) for gap in ",;\t ")
        yield joined(row[::-1] for row in down), None
        yield str(board), None
        for source in columns, json.dumps(columns, indent=1), f"Friday\n# note\n{joined(columns)}":
            yield source, "columns"
        yield from ((joined(columns, start=mark), "columns") for mark in ("- ", "* ", "> "))


def book_forms(games):
    rows = [
        (label, name, board) for label, boards in games.items() for name, board in boards.items()
    ]
    names, cells = list(games["Round 1"]), list(named(rows[0][2]))
    by_board = [("game", "player", "board"), *rows]
    yield from (as_csv(by_board, delimiter) for delimiter in ",;\t|")
    yield as_csv([("Name", *cells, "Round"), *((n, *named(b).values(), g) for g, n, b in rows)])
    by_tile = [(label, name, *pair) for label, name, board in rows for pair in named(board).items()]
    yield as_csv([("game", "player", "cell", "tile"), *by_tile])
    by_cell = [
        (label, cell, *(named(board)[cell] for board in boards.values()))
        for label, boards in games.items()
        for cell in cells
    ]
    yield as_csv([("game", "cell", *names), *by_cell])
    yield as_csv(
        [("game", *names), *((label, *boards.values()) for label, boards in games.items())]
    )
    by_player = [(name, *(boards[name] for boards in games.values())) for name in names]
    yield as_csv([("player", *games), *by_player])
    records = [
        {"game": label, "player": name, "board": named(board)} for label, name, board in rows
    ]
    yield json.dumps(records, indent=2)
    yield "\n".join(map(json.dumps, records))
    yield json.dumps(games, default=str)
    for form in "{}\n{}: {}\n", "{}\n{}\n{}\n\n", "# {}\n## {}\n> {}\n", "{}\n[18:04] {}: {}\n":
        yield "".join(form.format(*row) for row in rows)


@pytest.mark.parametrize("kind", SHAPES)
@settings(max_examples=30)
@given(data=st.data())
def test_a_board_reads_back_from_every_form(kind, data):
    rules = data.draw(variants(kind))
    board = data.draw(testing.boards(rules))
    for source, order in board_forms(board):
        assert hp.Board.parse(source, rules, order=order) == board, source
        if isinstance(source, str) and "#" not in source:
            (record,) = hp.Scorebook.parse(source, rules, order=order).records()
            assert record["board"] == str(board), source


@pytest.mark.parametrize("kind", SHAPES)
@settings(max_examples=15)
@given(data=st.data())
def test_a_season_reads_back_from_every_form(kind, data):
    rules = data.draw(variants(kind))
    boards = testing.boards(rules).filter(lambda board: board.tiles)
    games = {f"Round {n}": {name: data.draw(boards) for name in ("Ann", "Bob")} for n in (1, 2)}
    for text in book_forms(games):
        book = hp.Scorebook.parse(text, rules)
        assert {g: {name: book[g][name].board for name in book[g]} for g in book} == games, text


WORDS = "date player name board total cell tile written_total Ann Total A1 B2 A B é"
NUMBERS = "578 528 160 0 -3 1/0 1e99 ... NaN"
PIECES = [*WORDS.split(), *NUMBERS.split(), *"#'[]{}:,,,;|\"=-/> \n\n\r\t\0"]
STARTS = [
    "",
    "date,player,total\n",
    "Date,Ann,Bob\n",
    "cell,Ann\n",
    "player,cell,tile\n",
    "Ann\nA1=",
]
VALUES = st.recursive(
    st.sampled_from([*PIECES, None, True, 1.5, 578]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(PIECES), inner, max_size=3)
    ),
    max_leaves=8,
)
TEXTS = st.builds(
    str.__add__, st.sampled_from(STARTS), st.lists(st.sampled_from(PIECES)).map("".join)
)


@settings(max_examples=600)
@given(TEXTS | VALUES.map(json.dumps))
@example('{"date": "date", "player": {"date": "date"}, "A1": []}')
def test_any_text_is_a_scorebook_or_is_refused_in_one_line(text):
    try:
        book = hp.Scorebook.parse(text)
    except hp.NotationError as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017
    else:
        assert hp.Scorebook.parse(book.to_csv()) == book


@pytest.mark.parametrize(
    "text", ["**1 ... / 1**", "*** ... / 1**", "**xs ... / *xxm", "... *xxm / ..."]
)
def test_wild_pipes_are_not_taken_for_markup_or_words(text):
    tiles = [hp.Tile(hp.WILD, hp.WILD, pipe) for pipe in (1, hp.WILD, hp.BLANK)]
    tiles += [hp.Tile(1, hp.WILD, hp.WILD), hp.Tile(hp.WILD, hp.BLANK, hp.BLANK)]
    rules = hp.Rules(hp.Shape([(0, 0), (0, 1), (1, 0)]), tiles)
    board = hp.Board.parse(text, rules)
    for form in book_forms({f"Round {n}": {"Ann": board, "Bob": board} for n in (1, 2)}):
        book = hp.Scorebook.parse(form, rules)
        assert [record["board"] for record in book.records()] == [text] * 4, form
