import sys
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

import hexpipes as hp
from hexpipes.cli import main
from tests.samples import PLAYED, SWAPPED, totals_of

ROWS = [["Date", "Ann", "Bob"], [date(2026, 1, 5), 150, 160.0], [date(2026, 1, 12), 170]]
GAMES = {"2026-01-05": {"Ann": 150, "Bob": 160}, "2026-01-12": {"Ann": 170}}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.xlsx"


def saved(path, **sheets):
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def with_part_changed(path, name, change):
    with zipfile.ZipFile(path) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, data in (parts | {name: change(parts[name])}).items():
            archive.writestr(part, data)
    return path


def test_a_table_may_stand_anywhere_on_its_sheet(path):
    book = hp.Scorebook.read(saved(path, Sheet=[["Our club"], [], *([None, *r] for r in ROWS)]))
    assert (totals_of(book), book.notes) == (GAMES, ())


def test_each_sheet_that_has_a_table_is_read(path):
    evening = [["Name", "Board"], ["Ann", PLAYED], ["Bob", SWAPPED]]
    sums = [["Name", "Total"], ["Ann", 539]]
    book = hp.Scorebook.read(
        saved(path, Winter=ROWS, Feb_2=evening, Rules=[["No peeking"]], Summary=sums)
    )
    assert totals_of(book) == GAMES | {"Feb 2": {"Ann": 219, "Bob": 190}}
    assert ["'Rules'" in book.notes[0], "'Summary'" in book.notes[1]] == [True, True]


def test_a_sheet_may_be_one_players(path):
    ann, bob = ([["Date", "Score"], ["Jan 5", total]] for total in (150, 160))
    assert totals_of(hp.Scorebook.read(saved(path, Ann=ann, Bob=bob))) == {
        "Jan 5": {"Ann": 150, "Bob": 160}
    }


def test_a_formula_counts_by_its_saved_value(path):
    rows = [*ROWS[:2], [date(2026, 1, 12), "=B2+20", '=""'], ["Total", "=SUM(B2:B3)"]]
    with pytest.raises(hp.NotationError, match="row 3, Ann: a formula has no saved value"):
        hp.Scorebook.read(saved(path, Sheet=rows))

    def calculated(xml):
        xml = xml.replace(b"<v/>", b"<v></v>").replace(b"<v />", b"<v></v>")
        return xml.replace(b"B2+20</f><v>", b"B2+20</f><v>170").replace(
            b'r="C3"', b'r="C3" t="str"'
        )

    with_part_changed(path, "xl/worksheets/sheet1.xml", calculated)
    assert totals_of(hp.Scorebook.read(path)) == GAMES


def test_the_commands_and_folders_take_a_workbook(path, capsys):
    saved(path, Sheet=[["Name", "Board"], ["Ann", PLAYED], ["Bob", SWAPPED]])
    assert main(["score", str(path)]) == main(["season", str(path.parent)]) == 0
    assert "2.  Bob  190\nGame  Totals\nclub  Ann 219, Bob 190" in capsys.readouterr().out


def test_unknown_headers_get_their_option(path):
    with pytest.raises(hp.NotationError, match='"player": "Pelaaja"'):
        hp.Scorebook.read(saved(path, Sheet=[["Pelaaja", "Pisteet"], ["Ann", 150]]))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml[:-50], "the workbook is damaged"),
        (lambda xml: xml + b" " * 10_000_000, "unpacked workbook: the limit is 10,000,000"),
    ],
)
def test_a_damaged_or_huge_workbook_is_refused(path, change, message):
    with_part_changed(saved(path, Sheet=ROWS), "xl/worksheets/sheet1.xml", change)
    with pytest.raises(hp.NotationError, match=message):
        hp.Scorebook.read(path)


def test_another_archive_is_told_that_it_is_one(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", "")
    with pytest.raises(hp.NotationError, match=r"not an \.xlsx workbook"):
        hp.Scorebook.read(path)


def test_without_the_extra_it_is_named(path, monkeypatch):
    saved(path, Sheet=ROWS)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(hp.MissingExtraError, match=r"hexpipes\[excel\]"):
        hp.Scorebook.read(path)


def test_a_sheet_that_repeats_the_dates_is_refused_until_it_is_marked(path):
    points = [ROWS[0], [date(2026, 1, 5), 1, 2]]
    with pytest.raises(hp.NotationError, match=r"players of 'Scores' again.*put # before its name"):
        hp.Scorebook.read(saved(path, Scores=ROWS, League=points))
    assert totals_of(hp.Scorebook.read(saved(path, **{"Scores": ROWS, "#League": points}))) == GAMES
