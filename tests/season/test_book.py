import copy
import csv
import io
import json
import pickle
from fractions import Fraction
from pathlib import Path

import attrs
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexpipes as hp
from tests.samples import PLAYED, SWAPPED, WITH_RAYS, totals_of

UNFINISHED = PLAYED.replace("178", "...")
JO = 'O\'Neil, "Jo"\nJr'
SEASON = hp.Scorebook.parse(
    f"""game,player,total,board,written_total
Jan 5,Ann,219,{PLAYED},209
Jan 5,Bob,190,{SWAPPED},
Jan 5,ann ,150,,
Jan 5,BOB,150,,
=Jan 12,"O'Neil, ""Jo""
Jr",155,{UNFINISHED},
=Jan 12,=1+2,-3,,
=Jan 12,'t Hart,60/7,,
"""
)
TOTALS = {
    "Jan 5": {"Ann": 219, "Bob": 190},
    "Jan 5 (2)": {"Ann": 150, "Bob": 150},
    "=Jan 12": {JO: 155, "=1+2": -3, "'t Hart": Fraction(60, 7)},
}


def test_each_players_figures():
    assert totals_of(SEASON) == TOTALS
    assert SEASON.players["Ann"] == hp.PlayerSeason(games=2, wins=2, total=369, best=219)
    assert (SEASON.players["Bob"].wins, SEASON.players["Bob"].mean) == (1, 170)


def test_notes_name_the_game_and_the_player():
    assert SEASON["Jan 5"].notes == ("Ann's total is written as 209, but the board gives 219.",)
    assert SEASON.notes[1].startswith("=Jan 12: O'Neil, \"Jo\"\\nJr's board is unfinished")
    book = hp.Scorebook().add("x", {"Ann": PLAYED, "Bob": PLAYED.replace("974", "973")})
    assert book.notes == ("x: Bob's tiles differ from Ann's: Bob has 973 but lacks 974.",)


def test_spellings_of_a_name_are_one_player():
    book = hp.Scorebook.parse("game,player,total\n1,Zoe\u0308,1\n2,Zoë,2\n3,\u00a0ZOË\u200e,3")
    assert {name: season.games for name, season in book.players.items()} == {"Zoë": 3}


def test_a_numbered_label_never_takes_one_that_is_written():
    book = hp.Scorebook.parse("game,player,total\nx,Ann,1\nx,Ann,2\nx (2),Ann,3")
    assert totals_of(book) == {"x": {"Ann": 1}, "x (3)": {"Ann": 2}, "x (2)": {"Ann": 3}}


def test_adding_gives_a_new_scorebook():
    empty, board = hp.Scorebook(), hp.Board.parse(PLAYED)
    first = empty.add(1, {"Ann": board, "Bob": SWAPPED, "Cy": np.int64(123)})
    book = first.add("1", hp.score_table({"ANN": board})).add("", first["1"])
    table = {"Ann": 219, "Bob": 190, "Cy": 123}
    assert totals_of(book) == {"1": table, "1 (2)": {"Ann": 219}, "game 3": table}
    assert (len(empty), len(first), dict(empty.players), empty.records()) == (0, 1, {}, [])
    assert hp.Scorebook.parse(empty.to_csv()) == hp.Scorebook.from_records([]) == empty


@pytest.mark.parametrize(
    ("boards", "message"),
    [
        ({}, "needs a dict"),
        ({"Ann": 1, "ann": 2}, "the same name"),
        ({" ": 1}, "is blank"),
        ({1: 1}, "must be text"),
        ({"Ann": PLAYED[:-4]}, "Ann: found 18"),
        ({"Ann": hp.Board(hp.Shape.hexagon(1))}, "Ann: the board's shape"),
        ({"Ann": float("nan")}, "all of these are missing"),
    ],
)
def test_a_faulty_game_is_not_added(boards, message):
    with pytest.raises(hp.HexpipesError, match=message):
        hp.Scorebook().add("x", boards)


def test_a_table_rule_needs_every_board_of_its_game():
    rules = hp.Rules(scoring=hp.Pipes() + hp.BestRay())
    boards = {str(seat): hp.Board.parse(WITH_RAYS) for seat in range(7)}
    book = hp.Scorebook(rules).add("x", boards).add("y", {"Ann": 1})
    assert book["x"] == hp.score_table(boards, rules)
    assert hp.Scorebook.from_records(book.records(), rules).notes == ()
    for text, message in [
        (f"Ann,{WITH_RAYS},", "line 2, Ann: .*at least 2 players"),
        (f"Cy,,1\nAnn,{WITH_RAYS},\nBob,{WITH_RAYS},", "line 2, Cy: .*only a total"),
        (f"Ann,{WITH_RAYS},\nBob,{PLAYED},", "line 3, Bob: .*suns and moons"),
    ]:
        with pytest.raises(hp.RulesError, match=message):
            hp.Scorebook.parse(f"player,board,total\n{text}", rules)


def test_records_suit_a_data_frame():
    frame = pd.DataFrame(SEASON.records())
    assert frame.groupby("player")["total"].sum()["Ann"] == 369
    assert frame["place"].tolist() == [1, 2, 1, 1, 1, 3, 2]
    twin = hp.Scorebook.from_records(frame.to_dict("records"))
    assert (twin, twin.notes) == (SEASON, SEASON.notes)
    with pytest.raises(hp.NotationError, match="to_dict"):
        hp.Scorebook.from_records(frame)


def test_records_may_hold_the_values_of_pandas_and_numpy():
    board = hp.Board.parse(PLAYED)
    rows = [
        {"Date": pd.Timestamp("2026-01-05"), "Name": "Nan", "Board": board, "Total": pd.NA},
        {"Date": pd.NaT, "Name": np.str_("None"), "Board": np.nan, "Total": np.float32(178)},
        {"Date": 2.0, "Name": np.int8(123), "Total": 1.125},
    ]
    assert totals_of(hp.Scorebook.from_records(rows, order="rising")) == {
        "2026-01-05": {"Nan": 219, "None": 178},
        "2": {"123": Fraction(9, 8)},
    }
    cells = pd.DataFrame({"A1": [578.0, np.nan], "C3": [974, 123]}, index=["Ann", "Bob"])
    rows = cells.reset_index().to_dict("records")
    (game,) = hp.Scorebook.from_records(rows, columns={"player": "index"}).values()
    assert game["Ann"].board == hp.Board.parse("A1=578 C3=974")
    assert game["Bob"].board == hp.Board.parse("C3=123")


def test_csv_reads_back_whole_in_any_order():
    twin = hp.Scorebook.parse(SEASON.to_csv(), order="rising")
    assert (twin, twin.records(), twin.notes) == (SEASON, SEASON.records(), SEASON.notes)


def test_a_kept_csv_file_opens():
    book = hp.Scorebook.read(Path(__file__).parents[1] / "data" / "scorebook-1.csv")
    assert totals_of(book) == TOTALS | {"rays": {"Zoë": 319}}
    assert book.records()[: len(SEASON.records())] == SEASON.records()


WORDS = ["Total", "player", "game", "NaN", "1/2", "A1", "Ann", *"=+-@'\",;#|` \t\r\n\0\uff1d"]
NAMES = (st.lists(st.sampled_from(WORDS), max_size=4).map("".join) | st.text()).filter(
    lambda name: any(char.isprintable() and not char.isspace() for char in name)
)
POINTS = st.integers(-999, 9999) | st.fractions(-9, 9, max_denominator=9)


@given(st.lists(st.tuples(NAMES, NAMES, POINTS | st.just(UNFINISHED)), max_size=4))
def test_any_names_read_back_and_stay_text_in_a_spreadsheet(games):
    book = hp.Scorebook()
    for label, name, result in games:
        book = book.add(label, {name: result, "Bob": 1})
    assert hp.Scorebook.parse(book.to_csv()).records() == book.records()
    for row in csv.reader(io.StringIO(book.to_csv(), newline="")):
        for field in row:
            assert not field.startswith(tuple("=+-@\t\r")) or field[1:].isdecimal()
        assert not any(field.startswith("-") for field in row[:2])


def test_a_scorebook_is_a_frozen_value():
    assert json.loads(json.dumps(SEASON.to_dict()))["players"]["'t Hart"]["best"] == "60/7"
    for twin in pickle.loads(pickle.dumps(SEASON)), copy.deepcopy(SEASON):
        assert (twin, hash(twin), twin.notes) == (SEASON, hash(SEASON), SEASON.notes)
    assert pickle.loads(pickle.dumps(SEASON.players)) == copy.deepcopy(SEASON.players)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        SEASON.rules = None
    assert repr(SEASON) == "<Scorebook of 3 games and 5 players>"


def test_a_game_may_have_more_players_than_a_table_seats():
    rows = ({"player": f"p{number}", "total": number} for number in range(1_500))
    assert hp.Scorebook.from_records(rows)["game 1"].winners == ("p1499",)


@pytest.mark.parametrize(("bob", "ann", "is_noted"), [(120, 99, 1), (121, 99, 1), (121, 98, 0)])
def test_a_game_that_is_added_twice_or_corrected_gets_a_note(bob, ann, is_noted):
    book = hp.Scorebook().add("Jan 5", {"Ann": 99, "Bob": 120})
    again = book.add("jan 5", {"bob": bob, "Ann": ann})
    assert len(again) == 2
    assert ["counts twice" in note for note in again.notes] == [True] * is_noted


def test_games_without_a_label_are_added_one_after_another():
    book = hp.Scorebook().add("", {"Ann": 99, "Bob": 120}).add("", {"Ann": 99, "Bob": 121})
    assert (list(book), book.notes) == (["game 1", "game 2"], ())


def test_a_file_name_in_place_of_its_text_is_named():
    with pytest.raises(hp.NotationError, match=r"Scorebook\.read"):
        hp.Scorebook.parse("games/club.csv")
    with pytest.raises(hp.NotationError, match="read the file first"):
        hp.Game.from_json("game.json")


def test_a_total_that_no_board_gives_counts_with_a_note():
    book = hp.Scorebook().add("x", {"Ann": "307", "Bob": float("nan"), "Cy": "", "Di": 308})
    assert totals_of(book) == {"x": {"Ann": 307, "Di": 308}}
    assert book.notes == ("x: Di's total is 308, which these rules cannot give.",)
    rays = hp.Rules(scoring=hp.Pipes() + hp.Rays())
    notes = hp.Scorebook.parse("date,Ann,Bob,Cy\nx,308,-1,900", rays).notes
    assert [note[:6] for note in notes] == ["x: Bob", "x: Cy'"]
