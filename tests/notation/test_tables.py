"""Tables, as spreadsheets and people write them."""

import json
from fractions import Fraction

import pytest

import hexpipes as hp
from tests.notation.test_boards import NAMED
from tests.samples import BEST, PLAYED, SWAPPED, totals_of

EVENING = {"Jan 5": {"Ann": 219, "Bob": 190}}
SWAPPED_NAMED = dict(zip(NAMED, SWAPPED.replace("/ ", "").split(), strict=True))
CELLS, ANN, BOB = (",".join(row) for row in (NAMED, NAMED.values(), SWAPPED_NAMED.values()))
BY_CELL = [(cell, NAMED[cell], SWAPPED_NAMED[cell]) for cell in NAMED]


def read(text, **options):
    return totals_of(hp.Scorebook.parse(text, **options))


def lines(form, rows=BY_CELL):
    return "".join(form.format(*row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        f'BOARD,Notes,Name,Date\n{PLAYED},"a,\nb",Ann,Jan 5\n{SWAPPED},,Bob,Jan 5',
        f"\ufeffsep=;\r\nLeague;;\r\n;;\r\ndate;player;board\rJan 5;Ann;{PLAYED}\n;Bob;{SWAPPED}",
        f"date\tplayer\tboard\ttotal\nJan 5\tAnn\t{PLAYED}\nJan 5\tBob\t\t190",
        f"date,player,board\nJan 5,Ann,{PLAYED.replace(' ', ',')}\n# late\nJan 5,Bob,{SWAPPED}",
        "| Date | Player | Score |\n|---|:-:|--:|\n| Jan 5 | **Ann** | 219 |\n| | Bob | 190 |",
        "date, player, total\nJan 5, Ann, 219.0\ndate, player, total\n, Bob, 190 points",
        "date,player,total\nJan 5,Ann,219\ntotal,date,player\n190,Jan 5,Bob",
        "date,player,total\nJan 5,,\n,Ann,219\n,Bob,190",
        f",date,{CELLS},player\n0,Jan 5,{ANN},Ann\n1,Jan 5,{BOB},Bob",
        f",{CELLS},date\nAnn,{ANN},Jan 5\nBob,{BOB},Jan 5",
        "date,player,A,B,C,D,E\n"
        + lines("Jan 5,{},{}", [("Ann", PLAYED), ("Bob", SWAPPED)]).replace(" / ", ","),
        "date,player,cell,tile\n" + lines("Jan 5,Ann,{0},{1}\nJan 5,Bob,{0},{2}"),
        "date,player,cell,tile\n"
        + lines(",,{0},{1}").replace(",", "Jan 5,Ann", 1)
        + lines(",,{0},{2}").replace(",", ",Bob", 1),
        "Ann;Bob;cell;date\n" + lines("{1},0;{2};{0};Jan 5") + "219;190;Total;Jan 5",
        f"Date,Ann,Bob\nJan 5,{PLAYED},190",
        "Ann,Bob,Cy,Date\n219,190,-,Jan 5",
        ",Ann,Bob\nJan 5,219,190",
        ",Date,Ann,Bob,Notes,Winner,Total\n0,Jan 5,219,190,2 games,Ann,409",
        "Player,Jan 5,Total\nAnn,219,219\nBob,190,190",
        ",Jan 5,Jan 12\nAnn,219,\nBob,190,",
        "Game date,Week,Name,Score,Game notes\nJan 5,1,Ann,219,wow\nJan 5,1,Bob,190,meh",
        "date,player,total\nJan 5,Ann,219\n\u3003,Bob,190",
        "## Jan 5\n| Player | Score |\n|-|-|\n| Ann | 219 |\n| Bob | 190 |\n\nSee you next week!",
        json.dumps({"Jan 5": {"Ann": 219, "Bob": 190, "Cy": None}}),
        json.dumps([{"date": "Jan 5", "scores": EVENING["Jan 5"]}]),
        "# club\ndate,name,total\nJan 5,Ann,219\nname,total,date\nBob,190,Jan 5",
        json.dumps({"Ann": {"Jan 5": 219}, "Bob": {"Jan 5": SWAPPED}, "Cy": {"Jan 5": None}}),
        json.dumps({"columns": ["Ann", "Bob"], "index": ["Jan 5"], "data": [[219, 190]]}),
        json.dumps({"Jan 5": {"Ann": NAMED, "Bob": 190}}, indent=2),
        json.dumps({"Jan 5": [{"name": "Ann", **NAMED}, {"name": "Bob", "total": 190}]}),
        json.dumps([["date", "player", "total"], ["Jan 5", "Ann", 219], [None, "Bob", 190]]),
        json.dumps({"date": ["Jan 5"] * 2, "player": ["Ann", "Bob"], "total": [219, 190]}),
        json.dumps(
            {
                "date": "Jan 5",
                "seats": [{"name": "Ann", "score": 219}, {"name": "Bob", "board": SWAPPED}],
            }
        ),
        lines('{{"date":"Jan 5","player":"{}","total":{}}}\r', EVENING["Jan 5"].items()),
    ],
)
def test_a_table_of_any_kind(text):
    book = hp.Scorebook.parse(text)
    assert (totals_of(book), book.notes) == (EVENING, ())


@pytest.mark.parametrize("name", ["A1", "B", "Total", "May", "123", "Nan", "None", "Max", "#1"])
def test_a_player_may_have_any_name(name):
    expected = {"Jan 5": {name: 219, "Bob": 190}}
    for text in (
        f"date,player,board\nJan 5,{name},{PLAYED}\nJan 5,Bob,{SWAPPED}",
        f"player,total,date\n{name},219,Jan 5\nBob,190,Jan 5",
        f"date,cell,{name},Bob\n" + lines("Jan 5,{},{},{}"),
        json.dumps({"Jan 5": {name: PLAYED, "Bob": SWAPPED}}),
    ):
        assert read(text) == expected


def test_totals_that_look_like_tiles_are_totals():
    expected = {"1": {"A1": 123, "B": 178, "May": 124, "123": 128, "None": 163}}
    assert read("Game,A1,B,May,123,None\n1,123,178,124,128,163") == expected


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("-12", -12),
        ("\u221212", -12),
        ("0", 0),
        ("60/7", Fraction(60, 7)),
        ("82,5", Fraction(165, 2)),
        ("1.6E+02", 160),
    ],
)
def test_a_total_is_any_number(text, total):
    assert read(f"player;total\nAnn;{text}") == {"game 1": {"Ann": total}}


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Date,Ann,Bob\n1,10,20\n2,30,40\nTotal,40,60\nMean,20,30", ["Line 4", "Line 5"]),
        ("Date,Ann,Bob\n1,10,20\n2,30,40\n,40,60", ["Line 4"]),
        ("Date,Ann,Bob,Place,Ort\n1,10,20,2,Hier\n2,30,40,1,Da", ["'Place' and 'Ort'"]),
        (
            "game,name,total\n1,Ann,10\n,Bob,20\n,Total,30\n2,Ann,30\n2,Bob,40\n2,Mean,35",
            ["Line 4", "Line 7"],
        ),
        ("game,name,total\n1,Ann,10\n1,Bob,20\n2,Ann,30\n2,Bob,40\nTotal,,100", ["Line 6"]),
        ("3,Cy,50\ngame,name,total\n1,Ann,10\n1,Bob,20\n2,Ann,30\n2,Bob,40", ["Line 1"]),
    ],
)
def test_what_is_no_result_is_left_out_with_a_note(text, left_out):
    book = hp.Scorebook.parse(text)
    assert totals_of(book) == {"1": {"Ann": 10, "Bob": 20}, "2": {"Ann": 30, "Bob": 40}}
    assert all(words in note for words, note in zip(left_out, book.notes, strict=True))


def test_several_columns_label_a_game_together():
    text = "round,date,player,total\n1,Jan 5,Ann,1\n2,,Ann,2\n,,Bob,3\n,Jan 12,Ann,4"
    assert read(text) == {
        "Jan 5, 1": {"Ann": 1},
        "Jan 5, 2": {"Ann": 2, "Bob": 3},
        "Jan 12": {"Ann": 4},
    }


def test_each_row_of_players_columns_is_a_game():
    assert read("Date,Ann,Bob\nJan 5,1,\n,,2") == {"Jan 5": {"Ann": 1}, "Jan 5 (2)": {"Bob": 2}}


@pytest.mark.parametrize(
    "text", ["Player,1,2,3\nAnn,123,5,6", "Player,1,2,3,Total\nAnn,123,5,6,134"]
)
def test_numbered_columns_beside_the_player_are_games(text):
    assert read(text) == {"1": {"Ann": 123}, "2": {"Ann": 5}, "3": {"Ann": 6}}


def test_a_cell_that_comes_again_after_a_whole_board_begins_a_second_game():
    text = "player,cell,tile\n" + lines("Ann,{0},{1}") + lines("Ann,{0},{2}")
    assert read(text) == {"game 1": {"Ann": 219}, "game 2": {"Ann": 190}}


def test_columns_are_named_by_their_roles():
    text = f"Tag;Runde;name;Wer;Brett\n5.1.;1;x;Ann;{PLAYED}"
    columns = {"game": ["Tag", "runde"], "player": "WER", "board": "Brett"}
    assert read(text, columns=columns) == {"5.1., 1": {"Ann": 219}}
    for wrong, message in [
        (columns | {"game": "Datum"}, "no column is headed 'Datum'"),
        ({"who": "Wer"}, "no role 'who'"),
        ({"player": "Wer", "game": "Wer"}, "two roles"),
        ("Wer", "must be a dict"),
    ]:
        with pytest.raises(hp.NotationError, match=message):
            hp.Scorebook.parse(text, columns=wrong)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f'player,board,notes\nAnn,{PLAYED},"a\nb"\nBob,{BEST[:-1]}e,',
            "^line 4, Bob: at E3, '96e'",
        ),
        (f"player,board\nAnn,{PLAYED[:-4]}", "^line 2, Ann: found 18 tiles"),
        ("player,total\nAnn,16O", "^line 2, Ann: '16O' is not a total"),
        ("player,total\nAnn,1.234", "thousands or decimals"),
        ("player,total\nAnn,", "^line 2, Ann: .*neither a board nor a total"),
        (f"player,board,notes\n,,{PLAYED}", "^line 2: a board stands under the wrong header"),
        ("Date,Ann,Bob\nx,1,2\nplayer,total,\nAnn,1,", "^line 3, Ann: 'total' is not a total"),
        ("Date,Player 1,Score 1,Player 2,Score 2\nx,Ann,1,Bob,2", "hold the player"),
        ("Date,Winner,Score\nx,Ann,1\ny,Bob,2", "hold the player"),
        ("Ann,Bob\n160,171", "if each player has a column, the game"),
        ("player,total\n,160", "^line 2: the player's name is missing"),
        ("player,total\nAnn,160,5", "^line 2, Ann: the row has 3 fields"),
        ("date,player,total\nJan 5 Ann 160", "^line 2: the row has 1 field"),
        ('player,total,notes\nAnn,1,"oops\nBob,2,', "^line 2 .*check the quotes"),
        ("player,total\nAnn,160\nBob,170\nTotal,150", "^line 4: 'Total' does not sum up"),
        ("Date,Ann,Bob\nJan 5,160", "^line 2: the row has 2 fields"),
        ("Date,Ann,Bob\nJan 5,16O,171", "^line 2, Ann: '16O'"),
        ("Date,Ann,,Bob\nJan 5,160,150,171", "column 3 has results, but no name"),
        ("Date,Ann,ann\nJan 5,160,171", "same name"),
        ("Date,Ann,Total\nJan 5,160,171", "total on line 2 is no sum"),
        ("Date,Wer,Punkte\nJan 5,Ann,160", "'Date', 'Wer' and 'Punkte'.*--column player="),
        (f"date,who,board\n1,Ann,{PLAYED}\n1,Bob,{PLAYED}", "'who'.*columns="),
        ("name,player,total\nAnn,red,1", "'player' and 'name' could each hold the player"),
        ("player,points\nAnn,1", "the board or the total.*--column total="),
        (f"date,player,Brett\nx,Ann,{PLAYED}", "--column board="),
        ("Woche,Ann,Bob\n1,150,160", "--column game="),
        ("Date,Ann,Bob\nx,1,2\ny,absent,3", "^line 3, Ann: .*leave it blank"),
        ("| Date | Ann | Bob |\n| x | 1 | 2 |\n| y | 1 |", "2 fields, and the header has 3"),
        (f"| Name | Score |\n| Ann | 1 |\n\nBob: {PLAYED}", "line 4 has tiles outside"),
        ('{"Ann": [150, 170]}', "neither one total nor a board. JSON is read as"),
        ('{"columns": ["Ann"], "data": 1}', "lists that make a table"),
        ("player,cell,tile\nAnn,A1,578\nAnn,a1,528", "^line 3, Ann: A1 is named twice"),
        ("player,cell,tile\nAnn,A1,578\nAnn,A2,578", "^line 2, Ann: tile 578 appears 2 times"),
        ("who,cell,tile\nAnn,A1,578\nBob,A1,528", "hold the player"),
        ("Ann: 160\nBob: 171", "give it a header"),
        ('{"Ann": 1, "Ann": 2}', "'Ann' is named twice"),
        ('{"Ann": null}', "Ann: each name needs a board or a total"),
        ('[{"player": "Ann", "total": 1}, {"total": 2}]', "^record 2: the player's name"),
        ('[{"player": "Ann", "total": 1},]', "not valid JSON"),
        ('{"player": ["Ann", "Bob"], "total": [1]}', "not equally long"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_fault_or_a_doubt_is_refused(text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Scorebook.parse(text)


@pytest.mark.parametrize(
    ("make_text", "message"),
    [
        (lambda: "1" * 50_000_001, "limit is 50,000,000"),
        (lambda: "\n" * 2_500_001, "limit is 2,500,000"),
        (lambda: "[" * 100_000, "50 levels"),
        (lambda: "[" * 60 + "]" * 60, "50 levels"),
        (lambda: '{"x":' * 9 + "1" + "}" * 9, "at most 4 labels"),
        (lambda: "player,total\n" + "a,1\n" * 100_001, "limit is 100,000"),
        (lambda: "player,total" + "," * 20_000, "limit is 20,000"),
        (lambda: f"player,total\n{'a' * 1_001},1", "1,000 characters"),
        (lambda: "578\n" * 100_000, "has no end"),
    ],
)
def test_limits(make_text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Scorebook.parse(make_text())


@pytest.mark.parametrize(
    ("rows", "notes"),
    [
        ("1,Ann,160\n# 2,Bob,171", ["Line 3 begins with #, and was left out."]),
        ("1,Ann,160\n# so far, so good", []),
        ("1,Ann,160\nBob 171,,", ["Line 3 ('Bob 171') has no result, and was left out."]),
        ("Bob 171,,\n1,Ann,160", ["Line 2 ('Bob 171') has no result, and was left out."]),
        ("1,,\n,Ann,160", []),
    ],
)
def test_a_row_that_may_hold_a_result_is_never_dropped_silently(rows, notes):
    book = hp.Scorebook.parse(f"game,player,total\n{rows}")
    assert (totals_of(book), [*book.notes]) == ({"1": {"Ann": 160}}, notes)


PAIRS = {"1": {"Ann": 150, "Bob": 160}, "2": {"Ann": 170, "Cy": 100}, "3": {"Bob": 190, "Cy": 120}}
PAIR_ROWS = [(game, name, total) for game, own in PAIRS.items() for name, total in own.items()]
SEASON = "Date,Ann,Bob\nJan 5,150,160\nJan 12,170,141\nJan 19,165,120\n"


@pytest.mark.parametrize("header", ["Week", "Game #", "Game no.", "game_id", "Match date"])
def test_a_header_of_game_words_labels_the_games(header):
    assert read(f"{header},Name,Score\n" + lines("{},{},{}", PAIR_ROWS)) == PAIRS
    assert read(f"{header},Ann,Bob,Cy\n1,150,160,\n2,170,,100\n3,,190,120") == PAIRS
    dated = read(
        f"Date,{header},Name,Score\n".replace("Week", "Round") + lines("x,{},{},{}", PAIR_ROWS)
    )
    assert dated == {f"x, {game}": own for game, own in PAIRS.items()}


@pytest.mark.parametrize(
    "rows",
    [
        PAIR_ROWS,
        sorted(PAIR_ROWS, key=lambda row: row[1]),
        [("5.1.", "Ann", 1), ("5.1.", "Bob", 2), ("12.1.", "Cy", 3), ("12.1.", "Di", 4)],
    ],
)
def test_an_ignored_column_that_makes_other_games_is_in_doubt(rows):
    text = "Abend,Name,Score\n" + lines("{},{},{}", rows)
    with pytest.raises(hp.NotationError, match=r"'Abend' may tell the games apart.*--column game="):
        read(text)
    assert {*read(text, columns={"game": "Abend"})} == {row[0] for row in rows}


@pytest.mark.parametrize("fields", ["2112", "aabb", "abab", "abcd", "aaaa"])
def test_other_columns_are_ignored(fields):
    text = "Name,Score,Other\nAnn,1,{}\nBob,2,{}\nAnn,4,{}\nBob,3,{}".format(*fields)
    assert read(text) == {"game 1": {"Ann": 1, "Bob": 2}, "game 2": {"Ann": 4, "Bob": 3}}


@pytest.mark.parametrize(
    ("heading", "label"),
    [("## Jan {}", "Jan {}"), ("**Jan {}**", "Jan {}"), ("# Abend {}", "Abend {}")],
)
def test_a_heading_labels_the_table_below_it(heading, label):
    text = "".join(
        f"{heading.format(game)}\n\n| Name | Score |\n|-|-|\n{lines('| {} | {} |', own.items())}\n"
        for game, own in PAIRS.items()
    )
    assert read(text) == {label.format(game): own for game, own in PAIRS.items()}


def test_headings_give_what_the_tables_lack():
    assert read("Jan 5,\nName,Score\nAnn,1\n,\nJan 12,\nName,Score\nBob,2") == {
        "Jan 5": {"Ann": 1},
        "Jan 12": {"Bob": 2},
    }
    assert read("# Ann\ndate,score\nx,1\n# Bob\ndate,score\nx,2") == {"x": {"Ann": 1, "Bob": 2}}
    rounds = "# Jan 5\nround,name,score\n1,Ann,1\n# Jan 12\nround,name,score\n1,Bob,2"
    assert read(rounds) == {"Jan 5, 1": {"Ann": 1}, "Jan 12, 1": {"Bob": 2}}
    board = "{}\n| cell | tile |\n|-|-|\n{}\n"
    text = board.format("Ann", lines("|{0}|{1}|")) + board.format("Bob", lines("|{0}|{2}|"))
    assert read(text) == {"game 1": EVENING["Jan 5"]}


@pytest.mark.parametrize(
    "row",
    [
        "Avg.,162,140",
        "Total so far,1,2",
        "January total,485,421",
        "Summe 2026,485,421",
        "Schnitt,161.7,140.333",
        "High score,170,160",
        "Games won,2,1",
        "Played,3,3",
        "Buy snacks,,",
    ],
)
def test_a_summary_is_known_by_a_word_or_by_arithmetic(row):
    book = hp.Scorebook.parse(SEASON + row)
    assert [*book] == ["Jan 5", "Jan 12", "Jan 19"]
    assert [note[:6] for note in book.notes] == ["Line 5"]


@pytest.mark.parametrize(
    "row", ["Jan 26,162,140", "4,160,150", "Max's birthday,99,98", f"Total eclipse,{PLAYED},1"]
)
def test_a_game_is_not_taken_for_a_summary(row):
    book = hp.Scorebook.parse(SEASON + row)
    assert (len(book), book.notes) == (4, ())


def test_a_row_of_sums_is_no_player():
    book = hp.Scorebook.parse("Name,Jan 5,Jan 12\nAnn,150,170\nBob,160,140\nSumme,310,310")
    assert ([*book.players], len(book.notes)) == (["Ann", "Bob"], 1)


@pytest.mark.parametrize("header", ["Ann total", "Winning score", "Wins", "Game length"])
def test_a_helper_column_is_no_player(header):
    book = hp.Scorebook.parse(f"Date,Ann,George Best,{header}\nx,150,160,12")
    assert [*book.players] == ["Ann", "George Best"]
    assert book.notes == (f"Not taken for players: {header!r}.",)


@pytest.mark.parametrize(("figures", "word"), [((310, 311), "sum"), ((160, 170), "best")])
def test_a_last_column_that_follows_from_the_others_gets_a_note(figures, word):
    book = hp.Scorebook.parse("Date,Ann,Bob,Max\nx,150,160,{}\ny,170,141,{}".format(*figures))
    assert f"'Max' always has the others' {word}" in book.notes[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SEASON + "Jan 19,165,120", "line 5 ('Jan 19') repeats line 4 ('Jan 19')"),
        ("date,name,total\nx,Ann,1\nx,Ann,1", "line 3 ('x') repeats line 2"),
        (f"Ann: {PLAYED}\nBob: {SWAPPED}\nBob: {SWAPPED}", "won alone: Bob on line 3"),
    ],
)
def test_a_likely_copy_counts_with_a_note(text, words):
    (note,) = hp.Scorebook.parse(text).notes
    assert words in note


def test_one_player_may_have_a_total_twice():
    assert hp.Scorebook.parse("name,total\nAnn,1\nAnn,1").notes == ()


def test_a_ditto_mark_as_a_label_reads_back():
    book = hp.Scorebook().add("x", {"Ann": 1}).add('"', {"Bob": 2})
    assert hp.Scorebook.parse(book.to_csv()) == book


FORM = "1/5/2026 19:01:22,Ann,131\n1/5/2026 19:02:10,Bob,160\n1/12/2026 19:01:22,Ann,171\n"
FORM += "1/12/2026 19:03:22,Cy,142\n1/19/2026 19:03:22,Bob,142\n1/19/2026 19:04:22,Cy,152\n"


def test_a_forms_timestamps_never_make_up_games_in_silence():
    with pytest.raises(hp.NotationError, match="with the dates alone"):
        read(f"Timestamp,Name,Score\n{FORM}")
    (note,) = hp.Scorebook.parse(f"Date,Name,Score\n{FORM}").notes
    assert note.startswith("Counted apart, though they may be one game")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"date,player,board\nJan 5,Ann,{PLAYED}\nJan 6,Bob,{SWAPPED}", "'Jan 5' with 'Jan 6'"),
        (
            "date,Ann,Bob,All\nJan 5,142,171,156.5\nJan 9,150,120,135",
            "Not taken for players: 'All'",
        ),
        (
            "date,Ann,Bob,Par\nJan 5,142,171,156.5\nJan 9,150,120,135",
            "'Par' always has the others'",
        ),
        ("date,player,total\nJan 5,Bob,142\nJan 9,Bob.,150", "'Bob' with 'Bob.'"),
    ],
)
def test_a_split_game_a_column_of_means_and_a_stray_mark_get_a_note(text, note):
    (only,) = hp.Scorebook.parse(text).notes
    assert note in only


def test_a_header_may_come_again_in_other_words():
    first, second = "| Player | Score |\n| Ann | 150 |", "| Name | Total |\n| Ann | 160 |"
    text = f"## Jan 5\n{first}\n\n## Jan 9\n{second}"
    assert read(text) == {"Jan 5": {"Ann": 150}, "Jan 9": {"Ann": 160}}


@pytest.mark.parametrize("days", [("2026-01-05", "2026-01-12"), ("1/5", "1/12"), ("5.1.", "12.1.")])
@pytest.mark.parametrize("form", ["{},{},{}\n", "| {} | {} | {} |\n"])
def test_dates_may_stand_beside_a_blank_corner(days, form):
    text = lines(form, [("", *days), ("Ann", 150, 171), ("Bob", 162, "—")])
    assert read(text) == {days[0]: {"Ann": 150, "Bob": 162}, days[1]: {"Ann": 171}}


def test_a_mistyped_date_and_a_name_in_a_message_get_a_note():
    text = "date,player,score\nJan 5,Ann,150\nJan 5,Bob,160\nJan 19,Ann,140\nJna 19,Bob,170"
    assert "'Jan 19' with 'Jna 19'" in hp.Scorebook.parse(text).notes[0]
    chat = f"[05/01/2026, 18:06] Mum: Ann:\n{PLAYED}\nBob:\n{SWAPPED}\n"
    assert "for 'Mum', who sent it, and not for 'Ann'" in hp.Scorebook.parse(chat).notes[0]
    assert [*hp.Scorebook().add("Jan 5", {"Ann": 150, "Bob": ""}).players] == ["Ann"]
