"""Whatever the reader guesses, nothing is left out, or counted though odd, in silence."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexpipes as hp
from tests.samples import BEST, PLAYED, SWAPPED, totals_of

WIDE = "date,Ann,Bob\nJan 5,131,160\nJan 12,142,171\nJan 19,166,149\n"
LONG = "date,player,total\nJan 5,Ann,131\nJan 5,Bob,160\nJan 12,Ann,142\nJan 12,Bob,171\n"
TWO_GAMES = {"Jan 5": {"Ann": 131, "Bob": 160}, "Jan 12": {"Ann": 142, "Bob": 171}}
BY_PLAYER = "Player,{},{},{}\nAnn,131,142,150\nBob,160,171,140"
NOTES = f"# Jan 5\n## Ann\n{PLAYED}\n## Bob\n{SWAPPED}\n"
EVENING = {"Jan 5": {"Ann": 219, "Bob": 190}}


def read(text):
    book = hp.Scorebook.parse(text)
    return totals_of(book), " ".join(book.notes)


@pytest.mark.parametrize(
    "labels",
    [
        ["Jan 5", "Jan 12", "Jan 12 (2)"],
        ["Jan 5", "Jan 5.1", "Jan-12"],
        ["5-Jan", "12-Jan", "19-Jan-24"],
        ["1/5", "1/12", "01/19"],
    ],
)
def test_a_spreadsheets_dates_head_games(labels):
    games, notes = read(BY_PLAYER.format(*labels))
    assert ([*games], games[labels[2]], notes) == (labels, {"Ann": 150, "Bob": 140}, "")


@given(st.from_regex(r"[A-Z][a-z]{0,3}[ -]?\d{1,2}[a-z]?|Final|Christmas Eve|", fullmatch=True))
def test_a_column_of_numbers_is_read_or_told_of(header):
    try:
        games, notes = read(BY_PLAYER.format("Jan 1", "Jan 2", header))
    except hp.NotationError:
        return
    assert len(games) == 3 or (repr(header) if header else "column 4") in notes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Player,Game 1,Final\nAnn,{PLAYED},{SWAPPED}", "results: 'Final'. To count"),
        (f"date,player,total,Notes\nJan 5,Ann,150,{PLAYED}", "results: 'Notes'."),
        ("date,player,total,Rematch\nJan 5,Ann,150,140", "results: 'Rematch'."),
        ("player,cell,tile,Second\nAnn,A1,578,528", "results: 'Second'."),
        (f"date,Ann,Board 2\nJan 5,150,{PLAYED}", "'Board 2'"),
        ("Player,Jan 5,Score\nAnn,131,150", "150 is not the games' sum"),
        (f"Cy,150\n{LONG}", "Line 1 is above the header"),
        (f"{LONG}# Cy 150", "Line 6 ('Cy 150') may hold a result"),
        (f"{NOTES}## Cy: 140", "Line 6 ('Cy: 140') may hold a result"),
        (f"[18:04] Ann: {PLAYED}\n[18:05] Bob: I got 98", "Line 2 ('I got 98')"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_left_out_is_told_of(text, words):
    assert words in read(text)[1]


@pytest.mark.parametrize(
    "text",
    [
        LONG + "Total,Ann,273\n,Bob,331",
        LONG + "Totals,,\n,Ann,273\n,Bob,331",
        "date,Ann,Bob\nJan 5,131,160\nJan 12,142,171\n,136.5,165.5",
        "date,Ann,Bob\nJan 5,131,160\nJan 12,142,171\nLowest,131,160",
        "".join(
            f"## {label}\n| Name | Total |\n| Ann | {own['Ann']} |\n| Bob | {own['Bob']} |\n"
            for label, own in (TWO_GAMES | {"Season totals": {"Ann": 273, "Bob": 331}}).items()
        ),
    ],
)
def test_a_summary_is_no_game(text):
    games, notes = read(text)
    assert games == TWO_GAMES
    assert "sums up others, and was left out" in notes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WIDE + "Rank,2,1", "may sum up others: 'Rank'."),
        (WIDE + "Trend,140.5,150", "may sum up others: 'Trend'."),
        (WIDE + ",273,331", "may sum up others: 'Jan 19 (2)'."),
        (LONG + "Form,Ann,142\n,Bob,171", "may sum up others: 'Form'."),
        ("player,total\nAnn,1500", "too high to be likely: Ann's 1500 in 'game 1'."),
        (WIDE + "Jan 26,415,140", "too high to be likely: Ann's 415 in 'Jan 26'."),
        ("date,Ann,Bob,Lead\nx,131,160,29\ny,142,171,58", "'Lead' always has a total far"),
        ("date,Ann,Bob,Ann running\nx,131,160,131", "Not taken for players: 'Ann running'"),
        ("date,Ann,Bob,Best possible\nx,131,160,200", "Not taken for players: 'Best possible'"),
        (LONG + "Jan 19,Anne,150", "one player: 'Ann' with 'Anne'."),
        (LONG + "Jan 19,Bib,150", "one player: 'Bob' with 'Bib'."),
        (LONG + "Jan 19,Nan,150", "one player: 'Ann' with 'Nan'."),
        (LONG + ",Ann total,273", "named like a game or a sum: 'Ann total'."),
        ('{"Ann": {"Jan 5": 131, "Easter": 140, "Yule": 150}}', "like a game or a sum: 'Jan 5'."),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_unlike_its_neighbours_is_told_of(text, words):
    assert words in read(text)[1]


@pytest.mark.parametrize(
    "text",
    [
        WIDE + "Christmas,120,190\n,99,201\nJan 26,40,60",
        LONG + "Jan 12,Anne,150\nJan 19,Dan,140",
        "game,player,total\n1,Player 1,150\n2,Player 2,140\n3,Team A,130\n4,Team B,120",
        "Player,Jan 5,Jan 12,Total,Mean,Rank\nAnn,131,142,273,136.5,2\nBob,160,,160,160,1",
        f"# Jan 19 at Gran's\n{NOTES}# see you at 19:30 on Jan 12",
        f"# Abend 12\n## Ann\n{PLAYED}\n# Abend 13\n## Ann\n{BEST}",
    ],
    ids=lambda value: value[-30:],
)
def test_an_ordinary_file_gets_no_note(text):
    assert read(text)[1] == ""


def test_records_read_back_without_a_note():
    book = hp.Scorebook.parse(WIDE)
    assert hp.Scorebook.from_records(book.records()).notes == ()


@pytest.mark.parametrize("labels", [["5-Jan", "12-Jan"], ["Jan 5", "Jan 12", "Christmas"]])
def test_names_may_stand_above_labels_that_are_mostly_dates(labels):
    own = {"Ann": dict(zip(labels, [131, 142, 150], strict=False)), "Bob": {}}
    assert read(json.dumps(own)) == ({key: {"Ann": n} for key, n in own["Ann"].items()}, "")


def test_a_record_without_the_labels_key_joins_no_game():
    rows = [
        {"date": "Jan 5", "player": "Ann", "total": 131},
        {"date": None, "player": "Bob", "total": 160},
        {"dat": "Jan 12", "player": "Cy", "total": 140},
    ]
    games, notes = read(json.dumps(rows))
    assert games == {"Jan 5": TWO_GAMES["Jan 5"], "game 2": {"Cy": 140}}
    assert "record 3" in notes


@pytest.mark.parametrize("lines", ["## Bob\n# his first game", "## Cy\n## Bob"])
def test_a_name_that_could_be_another_line_is_told_of(lines):
    games, notes = read(NOTES.replace("## Bob", lines))
    assert games == EVENING
    assert "('Bob') was taken for the player's name, and not line" in notes


@pytest.mark.parametrize("rest", ["", f"## Dee\n{PLAYED}", f"Dee: {PLAYED}"])
def test_a_total_below_a_name_is_not_the_last_boards(rest):
    with pytest.raises(hp.NotationError, match="line 6, 'Cy' has a total and no board"):
        read(f"{NOTES}## Cy\nTotal: 140\n{rest}")


def test_a_total_may_stand_below_a_name_or_a_remark():
    assert read(NOTES.replace("## Bob", "## Bob\nTotal: 190")) == (EVENING, "")
    assert read(f"{NOTES.replace('## ', '')}# so close\nTotal: 190") == (EVENING, "")


def test_a_comment_labels_a_game_among_dates():
    games, _ = read(NOTES + NOTES.replace("Jan 5", "Jan 12") + NOTES.replace("Jan 5", "Yule"))
    assert [*games] == ["Jan 5", "Jan 12", "Yule"]


def test_a_first_tile_without_its_first_digit_is_no_line_number():
    with pytest.raises(hp.NotationError, match="at A1, '78' has 2 digits"):
        read(f"date,player,board\nJan 5,Ann,{PLAYED[1:]}")


def test_an_added_total_may_be_text_or_missing():
    book = hp.Scorebook().add("x", {"Ann": "130", "Bob": float("nan"), "Cy": None, "Di": 1500})
    assert totals_of(book) == {"x": {"Ann": 130, "Di": 1500}}
    assert book.notes == ("Counted, though too high to be likely: Di's 1500 in 'x'.",)


@pytest.mark.parametrize("row", ["High score,160,171,165", "Lowest,131,142,149", "Margin,29,29,16"])
def test_a_row_that_follows_from_the_players_gets_a_note(row):
    text = f"Player,Jan 5,Jan 12,Jan 19\nAnn,131,142,165\nBob,160,171,149\n{row}"
    (note,) = hp.Scorebook.parse(text).notes
    assert note.startswith(f"{row.split(',')[0]!r} always has")


@pytest.mark.parametrize("name", ["Ann 190", "Ann (winner)"])
def test_a_total_or_a_remark_after_a_name_gets_a_note(name):
    text = f"# Jan 5\nAnn: {PLAYED}\n# Jan 12\n{name}: {BEST}"
    assert f"'Ann' with {name!r}" in hp.Scorebook.parse(text).notes[0]


@pytest.mark.parametrize("form", ["{}: {}\n", "{}\n{}\n", "## {}\n{}\n"])
def test_a_forgotten_name_is_never_guessed(form):
    ann, bob, cy = (form.format(name, PLAYED) for name in ("Ann", "Bob", "Cy"))
    with pytest.raises(hp.NotationError, match="name every board"):
        hp.Scorebook.parse(f"# Jan 5\n{ann}{bob}\n# Jan 12\n{BEST}\n{cy}")


def test_boards_of_one_draw_that_end_in_different_games_get_a_note(tmp_path):
    for name, board in ("week1-ann", PLAYED), ("week1-ab", BEST), ("week1-bob", SWAPPED):
        (tmp_path / f"{name}.txt").write_text(board)
    assert "'week1-ann' with 'week1-bob'" in hp.Scorebook.read(tmp_path).notes[0]


def test_a_lone_result_added_under_a_taken_label_gets_a_note():
    book = hp.Scorebook().add("Jan 5", {"Ann": 150, "Bob": 160})
    assert "won alone" in book.add("jan 5", {"Ann": 124}).notes[0]
    assert book.add("Jan 5", {"Ann": 124, "Bob": 130}).add("Jan 9", {"Ann": 99}).notes == ()


def test_a_copy_of_a_players_file_gets_a_note(tmp_path):
    for name in "ann", "bob", "ann - Copy":
        (tmp_path / f"{name}.txt").write_text(PLAYED)
    (note,) = hp.Scorebook.read(tmp_path).notes
    assert note.endswith(": 'ann' with 'ann - Copy'.")
