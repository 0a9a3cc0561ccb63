"""Several boards and games in notes and chats."""

import pytest

import hexpipes as hp
from tests.samples import BEST, PLAYED, SWAPPED, totals_of

ANN, BOB = (board.replace(" / ", "\n") for board in (PLAYED, SWAPPED))
TABLE = {"Ann": 219, "Bob": 190}


def read(text):
    return totals_of(hp.Scorebook.parse(text))


@pytest.mark.parametrize(
    "text",
    [
        f"[9:04] Ann: {PLAYED}\n[9:05] Bob: {SWAPPED}",
        f"[9:04] Ann: {PLAYED} ugh\n[9:05] Bob: {SWAPPED} <This message was edited>",
        f"[9:04] Ann\n{ANN}\n[9:05] Bob\n{BOB}",
        f"- Ann: {PLAYED}\n2. **Bob**: {SWAPPED}",
        f"> Ann\n> {PLAYED}\n>\n> Bob - {SWAPPED}",
        f"## Ann\n{ANN}\n\n---\n\n## Bob\n{BOB}\n# the end",
        f"Ann\n{ANN}\nTotal: 219\n# so close\nBob (190)\n{BOB}",
        f"Player: Ann\nScore: 219\nBoard: {PLAYED}\n\nPlayer: Bob\nBoard:\n{BOB}\n= 190",
        f"Ann: {PLAYED}\n# Bob came late\nBob: {SWAPPED}",
        f"{{\n    'Ann': '{PLAYED}',\n    'Bob': '{SWAPPED}',\n}}",
    ],
)
def test_one_game(text):
    book = hp.Scorebook.parse(text)
    assert (totals_of(book), book.notes) == ({"game 1": TABLE}, ())


@pytest.mark.parametrize("name", ["A1", "B", "Total", "May", "123", "Nan", "None", "=1+2", "Game"])
def test_a_player_may_have_any_name(name):
    assert read(f"{name}: {PLAYED}\nBob: {SWAPPED}") == {"game 1": {name: 219, "Bob": 190}}


@pytest.mark.parametrize(
    ("form", "labels"),
    [
        ("{}\nAnn: {a}\nBob: {b}\n", ["Friday", "Saturday"]),
        ("# {}\nAnn\n{a}\nBob\n{b}\n", ["Friday", "Saturday"]),
        ("# {}\n## Ann\n{a}\n## Bob\n{b}\n", ["Friday", "Saturday"]),
        ("# {}\nAnn: {a}\nBob: {b}\n", ["Jan 5", "12 January 2026"]),
        ("Ann\n{0}\n{a}\nBob\n{0}\n{b}\n", ["Round 1", "Round 123"]),
        ("Ann, [{0} 20:31]\n{a}\n\nBob, [{0} 20:32]\n{b}\n", ["05.01.2026", "12.01.2026"]),
        ("{}\n\nAnn\n{a}\nBob\n{b}\n", ["Friday", "Rematch"]),
        ("Date: {}\nAnn: {a}\nBob: {b}\n", ["today", "5.1."]),
        ("[{0}, 18:04:11] Ann: {a}\n{0}, 6:05 PM - Bob: {b}\n", ["5/1/26", "12/1/26"]),
    ],
)
def test_a_heading_above_the_names_labels_a_game(form, labels):
    text = "".join(form.format(label, a=PLAYED, b=SWAPPED) for label in labels)
    assert read(text) == dict.fromkeys(labels, TABLE)


def test_a_total_belongs_to_the_board_that_it_stands_with():
    book = hp.Scorebook.parse(f"Ann\n{ANN}\nTotal: 178\nBob\nScore: 123\n{BOB}")
    assert [record["written_total"] for record in book.records()] == [178, 123]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Ann\n{ANN}\nBob\nCy\n{BOB}", "line 8: 'Bob' and 'Cy' could each name the board"),
        (f"Friday\nAnn: {PLAYED}\nBob: ill\nCy: {SWAPPED}", "line 3: no board follows 'Bob: ill'"),
        (f"Ann\nTotal: 219\nBob\n{BOB}", "line 2: the total '219' has no board"),
        (f"Ann\n{ANN}\nTotal: 219\nTotal: 190", "line 8: the total '190' has no board"),
        (f"Ann: {PLAYED}\n{SWAPPED}", "name every board"),
        (f"# Jan 5\n## Ann\n{ANN}\n# Jan 12\n{BEST}", "line 9: this board has no name"),
        (f"## Ann\n{ANN}\n## Cy\n## Bob\n{BOB}", "'Cy' and 'Bob' could each name"),
        (f"## Ann\n{ANN}\n## Cy\nTotal: 140\nBob: {SWAPPED}", "the total '140' has no board"),
        (f"[18:06] Mum: Ann: {PLAYED}", "'Mum' and 'Ann' could each name"),
        (f"{ANN}\n\n{BOB}", "line 7: this board has the tiles of the game above"),
        (f"5/1/26, 23:58 - Ann: {PLAYED}\n6/1/26, 0:02 - Bob: {SWAPPED}", "may belong to it"),
        (f"[9:04] Ann: for Bob {PLAYED}", "'Ann' and 'for Bob' could each name"),
        (f"Ann: {PLAYED}\nCy: {BEST}\nAnn: {BEST}", "line 3: 'Ann' has a second result"),
        (f"# Ann\n{ANN[:-4]}\n# Bob\n{BOB}", "^line 2, Ann: found 18 tiles"),
        (f"Ann\n{ANN}\nBob\n{BOB}e", "^line 8, Bob: at E3, '178e'"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_nobody_is_dropped(text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Scorebook.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"# Jan 5\nAnn 150\nBob 160\n# Jan 12\nAnn: {PLAYED}\nBob: {SWAPPED}", "line 2.*a table"),
        (f"Ann: {PLAYED}\nBob: 160", "^line 2: the total '160' has no board.*a table"),
        (f"# Jan 5\nAnn\nso close!\n{ANN}\nBob\n{BOB}", "'Ann' and 'so close!' could each name"),
        (f"[18:04] Ann: {PLAYED}\n[18:05] Bob: 98", "line 2"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_may_be_a_result_is_refused(text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Scorebook.parse(text)


def test_a_name_may_be_bold_with_its_colon():
    assert read(f"**Ann:** {PLAYED}\n- **Bob:** {SWAPPED}") == {"game 1": TABLE}


def test_chatter_is_passed_over():
    book = hp.Scorebook.parse(
        "1/4/26, 18:05 - Messages and calls are end-to-end encrypted.\n"
        f"1/5/26, 18:05 - Ann: {PLAYED}\n"
        "1/5/26, 18:06 - Cy: <Media omitted>\n"
        f"1/5/26, 18:07 - Bob: here's mine\n{BOB}\n"
        "1/6/26, 18:08 - Ann: well done, see you at 7\n"
    )
    assert (totals_of(book), book.notes) == ({"1/5/26": TABLE}, ())


def test_boards_without_names_are_one_players_games():
    assert read(f"{PLAYED}\n{BEST}") == {"game 1": {"player 1": 219}, "game 2": {"player 1": 307}}


def test_a_comment_may_stand_inside_a_board():
    assert read("Ann\n" + ANN.replace("\n", "\n# checked\n")) == {"game 1": {"Ann": 219}}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Ann: {PLAYED}\n# Cy: 140", "Cy: 140"),
        (f"[8:04] Ann: {PLAYED}\n[8:05] Cy: I got 98", "I got 98"),
    ],
)
def test_a_number_in_a_comment_or_in_chatter_gets_a_note(text, words):
    assert hp.Scorebook.parse(text).notes == (f"Line 2 ({words!r}) was left out.",)
