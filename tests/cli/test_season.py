import json
from pathlib import Path

import pytest

import hexpipes as hp
from tests.samples import PLAYED, SWAPPED, WITH_RAYS

TABLE = f"date,player,board,total\n1,Zoë,{PLAYED},\n1,Bob,{SWAPPED},\n2,Zoë,A1=123,\n2,Bob,,150\n"


@pytest.fixture
def club(hexpipes):
    Path("club").mkdir()
    Path("club/season.csv").write_text(TABLE, encoding="utf-8")
    return hp.Scorebook.parse(TABLE)


def test_it_prints_and_writes_the_season(hexpipes, club):
    for _ in range(2):
        result = hexpipes("season", "club", "club/season.csv", "--csv", "a.csv", "--html", "a.html")
        assert result == (0, f"{club}\n", "")
    assert Path("a.csv").read_bytes() == club.to_csv().encode("utf-8-sig")
    assert "<td" in Path("a.html").read_text(encoding="utf-8")
    assert json.loads(hexpipes("season", "-", "--json", typed=TABLE)[1]) == club.to_dict()


def test_its_own_outputs_in_the_folder_are_not_counted(hexpipes, club):
    hexpipes("season", "club", "--csv", "club/all.csv", "--html", "club/all.html")
    Path("club/all.json").write_text(json.dumps(club.to_dict()))
    assert json.loads(hexpipes("season", "club", "--json")[1])["games"] == club.to_dict()["games"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["club", "--csv", "club/season.csv"],
        ["club/season.csv", "--csv", "club/../club/season.csv"],
        ["club/season.csv", "--html", "link.html"],
        ["--csv", "club/season.csv", "other.txt"],
        ["other.txt", "--html", "club/season.csv"],
    ],
)
def test_no_output_overwrites_an_input(hexpipes, club, arguments):
    Path("other.txt").write_text(PLAYED)
    Path("link.html").hardlink_to("club/season.csv")
    status, out, error = hexpipes("season", *arguments)
    assert (status, out) == (1, "")
    assert "would overwrite" in error
    assert Path("club/season.csv").read_text(encoding="utf-8") == TABLE


def test_the_options_for_reading_and_for_variants(hexpipes):
    Path("a.csv").write_text(f"Wer;Brett\nZoë;{WITH_RAYS}", encoding="cp1252")
    options = "--column", "player=Wer", "--column", "board=Brett", "--encoding", "cp1252", "--rays"
    assert "Zoë 319" in hexpipes("season", "a.csv", *options)[1]
    assert "missing.csv" in hexpipes("season", "missing.csv")[2]


def test_the_best_total_is_given_where_a_board_is_full(hexpipes, club):
    result = json.loads(hexpipes("season", "club", "--best", "--json")[1])
    assert [game["best_possible"] for game in result["games"].values()] == [275, None]
    assert result["games"]["1"]["shares"] == {"Zoë": 219 / 275, "Bob": 190 / 275}
    assert result["players"]["Bob"]["share"] == 190 / 275
    assert "275  Zoë 219 (80%), Bob 190 (69%)" in hexpipes("season", "club", "--best")[1]


def test_the_best_total_leaves_out_a_rule_that_compares_boards(hexpipes):
    Path("a.txt").write_text(f"Ann: {PLAYED}\nBob: {SWAPPED}")
    out = hexpipes("season", "a.txt", "--best", "--best-ray", "--parity")[1]
    assert all(words in out for words in (" 275  ", "(80%)", "leave out BestRay"))


@pytest.mark.parametrize("row", ["3,Bob,140,,", "2,bob,99,,"])
def test_an_export_with_a_row_added_by_hand_is_not_replaced(hexpipes, club, row):
    hexpipes("season", "club", "--csv", "a.csv")
    edited = Path("a.csv").read_bytes() + row.encode()
    Path("a.csv").write_bytes(edited)
    status, _, error = hexpipes("season", "club", "--csv", "a.csv")
    assert (status, Path("a.csv").read_bytes()) == (1, edited)
    assert f"lose its row {row[:-2]!r}" in error


def test_an_export_is_replaced_after_a_correction_or_a_new_game(hexpipes, club):
    hexpipes("season", "club", "--csv", "a.csv")
    Path("club/season.csv").write_text(TABLE.replace("150", "151") + "3,Bob,,9", encoding="utf-8")
    assert hexpipes("season", "club", "--csv", "a.csv")[0] == 0
    assert "2,Bob,151" in Path("a.csv").read_text(encoding="utf-8")


def test_an_export_that_was_corrected_by_hand_is_copied_first(hexpipes, club):
    for _ in range(2):
        assert not hexpipes("season", "club", "--csv", "a.csv")[2]
    exported, edits = Path("a.csv").read_bytes(), {}
    for copy, total in ("a.csv.1.bak", b"151"), ("a.csv.2.bak", b"152"):
        edits[copy] = exported.replace(b"150", total)
        Path("a.csv").write_bytes(edits[copy])
        status, _, news = hexpipes("season", "club", "--csv", "a.csv")
        assert (status, Path("a.csv").read_bytes()) == (0, exported)
        assert copy in news
    assert {path.name: path.read_bytes() for path in Path().glob("*.bak")} == edits


def test_a_named_column_that_no_file_has_gets_a_note(hexpipes, club):
    arguments = "season", "club", "--column", "player=Spieler"
    assert "No column is headed 'Spieler'." in hexpipes(*arguments)[1]
    Path("club/liga.csv").write_text("Spieler,total\nBob,140")
    assert "No column" not in hexpipes(*arguments)[1]
