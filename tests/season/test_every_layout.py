"""Random seasons read back whole from every layout, whatever their totals happen to equal."""

import csv
import io
import json
from collections import Counter
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes.render.other_orders import better_reading

NAMES = ["Ann", "Bob", "Max", "Zoë", "Mum", "Kid1", "Győző", "O'Neil, Jo"]
LABELS = ["Jan {}", "2026-01-{:02}", "{}.1.", "Round {}", "{}"]
WORDS = ["Easter", "Summer", "Final", "Rematch", "Yule", "Decider"]
CELLS = [hp.STANDARD.shape.name(cell) for cell in hp.STANDARD.shape]
SUMMARIES = {"sum": sum, "mean": lambda totals: sum(totals) // len(totals), "best": max}


@st.composite
def seasons_of_totals(draw):
    """The last game and the last player each sum up the others, and are real all the same."""
    names = draw(st.lists(st.sampled_from(NAMES), min_size=3, max_size=4, unique=True))
    row = st.lists(st.integers(1, 30), min_size=len(names) - 1, max_size=len(names) - 1)
    rows = draw(st.lists(row, min_size=2, max_size=3))
    across, down = (SUMMARIES[draw(st.sampled_from([*SUMMARIES]))] for _ in range(2))
    rows = [[*row, across(row)] for row in rows]
    rows.append([down(column) for column in zip(*rows, strict=True)])
    form = draw(st.sampled_from([*LABELS, None]))
    labels = WORDS if form is None else [form.format(day) for day in range(1, 7)]
    games = {
        label: dict(zip(names, row, strict=True)) for label, row in zip(labels, rows, strict=False)
    }
    if absent := draw(st.none() | st.sampled_from(names)):
        del games[labels[0]][absent]
    return games


@st.composite
def seasons_of_boards(draw):
    source, games = Random(draw(st.integers())), {}
    for day in range(1, draw(st.integers(2, 4))):
        tiles = source.sample(hp.STANDARD_TILES, len(CELLS))
        games[f"Jan {day}"] = {
            name: hp.Board(hp.STANDARD.shape, source.sample(tiles, len(tiles)))
            for name in source.sample(NAMES, source.randint(2, 3))
        }
    # By chance, a random board may score well in another order, and rightly gets a note for that.
    boards = (board for game in games.values() for board in game.values())
    assume(not any(better_reading(hp.Board.parse(str(board)), hp.STANDARD) for board in boards))
    return games


def layouts(games):
    """The season's rows in each layout that suits it."""
    names = [*dict.fromkeys(name for game in games.values() for name in game)]
    results = [(label, name, game[name]) for label, game in games.items() for name in game]
    has_boards = isinstance(results[0][2], hp.Board)
    word = "Board" if has_boards else "Score"
    yield [("Game", "Player", word), *results]
    yield [("Game", *names), *((g, *(games[g].get(name, "") for name in names)) for g in games)]
    seats = [f"{role} {seat}" for seat in range(1, 5) for role in ("Player", word)]
    pairs = {
        label: [field for pair in game.items() for field in pair] for label, game in games.items()
    }
    yield [
        ("Game", *seats),
        *([label, *own, *[""] * (8 - len(own))] for label, own in pairs.items()),
    ]
    if "Easter" not in games:
        yield [
            ("Player", *games),
            *((n, *(game.get(n, "") for game in games.values())) for n in names),
        ]
    if has_boards:
        yield [("Date", "Name", *CELLS), *((g, n, *board.tiles) for g, n, board in results)]
        yield [("Date", "Name", *"ABCDE"), *((g, n, *str(b).split(" / ")) for g, n, b in results)]
        tiles = ((g, n, cell, board[cell]) for g, n, board in results for cell in CELLS)
        yield [("Date", "Name", "Cell", "Tile"), *tiles]
        cells = (
            (label, cell, *(game[name][cell] if name in game else "" for name in names))
            for label, game in games.items()
            for cell in CELLS
        )
        yield [("Date", "Cell", *names), *cells]


def texts(rows):
    for delimiter in ",;\t":
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(rows)
        yield text.getvalue()
    yield "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
    yield json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]], default=str)


@pytest.mark.parametrize("seasons", [seasons_of_totals, seasons_of_boards])
@settings(max_examples=40)
@given(data=st.data())
def test_a_season_reads_back_whole_with_no_note(seasons, data):
    games = data.draw(seasons())
    for rows in layouts(games):
        for text in texts(rows):
            book = hp.Scorebook.parse(text)
            read = {
                g: {name: own.board or own.total for name, own in book[g].items()} for g in book
            }
            assert ([*read.items()], book.notes) == ([*games.items()], ()), text


@given(seasons_of_totals(), st.booleans(), st.randoms())
def test_games_on_one_date_come_apart_or_are_refused(games, is_sorted, source):
    rows = [
        (name, game[name]) for game in games.values() for name in source.sample([*game], len(game))
    ]
    rows.sort(key=lambda row: row[0] if is_sorted else "")
    records = [{"date": "Jan 5", "player": name, "total": total} for name, total in rows]
    if len(set(Counter(name for name, _ in rows).values())) > 1:
        with pytest.raises(hp.NotationError, match="column of rounds"):
            hp.Scorebook.from_records(records)
    else:
        book = hp.Scorebook.from_records(records)
        assert [{n: own[n].total for n in own} for own in book.values()] == [*games.values()]
