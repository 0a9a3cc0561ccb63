"""Tables, as spreadsheets and people write them."""

import json
from fractions import Fraction

import pytest

import hexpipes as hp
from tests.notation.test_boards import NAMED
from tests.samples import PLAYED, SWAPPED, totals_of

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
        f"date,player,board\nJan 5,Ann,{PLAYED}\n# late\nJan 5,Bob,{SWAPPED}",
        "| Date | Player | Score |\n|---|:-:|--:|\n| Jan 5 | **Ann** | 219 |\n| | Bob | 190 |",
        "date, player, total\nJan 5, Ann, 219.0\ndate, player, total\n, Bob, 190 points",
        "date,player,total\nJan 5,Ann,219\ntotal,date,player\n190,Jan 5,Bob",
        "date,player,total\nJan 5,,\n,Ann,219\n,Bob,190",
        f",date,{CELLS},player\n0,Jan 5,{ANN},Ann\n1,Jan 5,{BOB},Bob",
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
        "Datum;Spieler;Punkte\nJan 5;Ann;219\nJan 5;Bob;190\nJan 5;Cy;",
        "Dátum;Név;Pontszám\nJan 5;Ann;219\nJan 5;Bob;190",
        "Jour;Joueur;Résultat\nJan 5;Ann;219\nJan 5;Bob;190",
        "Game,Take It Easy!\n\nDate,Ann,Bob,Caller\nJan 5,219,190,Bob",
        "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nJan 5,Ann,219,Bob,190,,",
        "playId,playDate,playerName,score\n,Jan 5,Ann,219\n,Jan 5,Bob,190",
        json.dumps({"version": "two", "plays": [{"date": "Jan 5", "scores": EVENING["Jan 5"]}]}),
        "Date,Name 1,Points,Name 2,Points\nJan 5,Ann,219,Bob,190",
        f"Date,Player B,Player A,Board A,Board B\nJan 5,Bob,Ann,{PLAYED},{SWAPPED}",
        ",Date,Ann,Bob,Notes,Winner\n0,Jan 5,219,190,2 games,Ann",
        "Player,Jan 5\nAnn,219\nBob,190",
        ",Jan 5,Jan 12\nAnn,219,\nBob,190,",
        "Game date,Week,Name,Score,Game notes\nJan 5,first,Ann,219,wow\nJan 5,first,Bob,190,meh",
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


@pytest.mark.parametrize("name", ["A1", "B", "May", "123", "Nan", "None", "Max", "#1"])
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
        ("Date,Ann,Bob\n1,10,20\n2,30,40\n3,0,0", ["only zeros were left out: line 4"]),
        ("Date,Ann,Bob,Place,Ort\n1,10,20,2,Hier\n2,30,40,1,Da", ["under 'Place' were"]),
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
        ({"who": "Wer"}, "no role 'who'"),
        ({"player": "Wer", "game": "Wer"}, "two roles"),
        ("Wer", "must be a dict"),
    ]:
        with pytest.raises(hp.NotationError, match=message):
            hp.Scorebook.parse(text, columns=wrong)


@pytest.mark.parametrize(
    ("rows", "notes"),
    [
        ("1,Ann,160\n# 2,Bob,171", ["Line 3 ('# 2 Bob 171') was left out."]),
        ("1,Ann,160\n# so far, so good", []),
        ("1,Ann,160\nBob 171,,", ["Line 3 ('Bob 171') was left out."]),
        ("Bob 171,,\n1,Ann,160", ["Line 2 ('Bob 171') was left out."]),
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
        "Rank,1,2",
        "Ø,162,140",
        "Grand total,485,421",
        "Max,170,160",
        "Összesen,485,421",
        "Moyenne,162,140",
    ],
)
def test_a_summary_is_known_by_its_words(row):
    book = hp.Scorebook.parse(SEASON + row)
    assert [*book] == ["Jan 5", "Jan 12", "Jan 19"]
    assert [note[:6] for note in book.notes] == ["Line 5"]


def test_a_row_of_sums_is_no_player():
    book = hp.Scorebook.parse("Name,Jan 5,Jan 12\nAnn,150,170\nBob,160,140\nSumme,310,310")
    assert ([*book.players], len(book.notes)) == (["Ann", "Bob"], 1)


def test_a_ditto_mark_as_a_label_reads_back():
    book = hp.Scorebook().add("x", {"Ann": 1}).add('"', {"Bob": 2})
    assert hp.Scorebook.parse(book.to_csv()) == book


def test_a_header_may_come_again_in_other_words():
    first, second = "| Player | Score |\n| Ann | 150 |", "| Name | Total |\n| Ann | 160 |"
    text = f"## Jan 5\n{first}\n\n## Jan 9\n{second}"
    assert read(text) == {"Jan 5": {"Ann": 150}, "Jan 9": {"Ann": 160}}


@pytest.mark.parametrize("days", [("2026-01-05", "2026-01-12"), ("1/5", "1/12"), ("5.1.", "12.1.")])
@pytest.mark.parametrize("form", ["{},{},{}\n", "| {} | {} | {} |\n"])
def test_dates_may_stand_beside_a_blank_corner(days, form):
    text = lines(form, [("", *days), ("Ann", 150, 171), ("Bob", 162, "—")])
    assert read(text) == {days[0]: {"Ann": 150, "Bob": 162}, days[1]: {"Ann": 171}}


@pytest.mark.parametrize(
    "header",
    [
        "Ann total",
        "Ann so far",
        "Ann points",
        "Différence",
        "Winning score",
        "Wins",
        "Game length",
        "Maximum",
        "Number of players",
        "Platz",
    ],
)
def test_an_aside_is_no_player(header):
    book = hp.Scorebook.parse(f"Date,Ann,Max,{header}\nx,150,160,12")
    assert [*book.players] == ["Ann", "Max"]
    assert book.notes == (f"The numbers under {header!r} were left out.",)


def test_tables_and_years_label_games():
    text = "Table,Date,Year,Name,Score\nA,5 Jan,2025,Ann,1\nA,,,Bob,2\nB,,,Cy,3\n,5 Jan,2026,Ann,4"
    assert read(text) == {
        "2025, 5 Jan, A": {"Ann": 1, "Bob": 2},
        "2025, 5 Jan, B": {"Cy": 3},
        "2026, 5 Jan": {"Ann": 4},
    }


def test_a_blank_result_keeps_its_turn():
    text = "date,name,score\nx,Ann,1\nx,Bob,\nx,Bob,2\nx,Ann,3"
    assert read(text) == {"x": {"Ann": 1}, "x (2)": {"Bob": 2, "Ann": 3}}


def test_the_named_players_overrule_the_words():
    wide = hp.Scorebook.parse("Best,Winner,Biscuits\n1,2,3", players=["best", "Winner"])
    assert totals_of(wide) == {"game 1": {"Best": 1, "Winner": 2}}
    assert wide.notes == ("The numbers under 'Biscuits' were left out.",)
    rows = [{"name": name, "score": 1} for name in ("Total", "R2", "Cy")]
    long = hp.Scorebook.from_records(rows, players=["Total", "R2"])
    assert ([*long.players], long.notes) == (
        ["Total", "R2"],
        ("The results of 'Cy' were left out.",),
    )
    with pytest.raises(hp.NotationError, match="nobody is named 'Bbo'"):
        read("Date,Ann,Bob\nx,1,2", players=["Ann", "Bbo"])
