import csv
import io
from pathlib import Path

import pytest

import hexpipes as hp
from tests.samples import PLAYED, SWAPPED, WITH_RAYS, NinesBonus, totals_of

DATA = Path(__file__).parents[1] / "data"
RAYS = hp.Rules(scoring=hp.Pipes() + hp.Rays())
BOOK = hp.Scorebook(RAYS).add("Jan 5", {"Ann": WITH_RAYS, "Bob": 300}).add("x;=1+2", {"Zoë": 400})


def test_built_in_rules_come_back_by_themselves():
    for book in BOOK, hp.Scorebook(RAYS):
        twin = hp.Scorebook.parse(book.to_csv())
        assert (twin, twin.rules, twin.notes, twin.to_csv()) == (book, RAYS, (), book.to_csv())


def test_a_kept_file_with_rules_opens():
    book = hp.Scorebook.read(DATA / "scorebook-2.csv")
    assert totals_of(book) == {"Jan 5": {"Ann": 319, "Bob": 300}, "x;=1+2": {"Zoë": 400}}
    assert book.rules == RAYS


def test_a_file_without_rules_is_read_under_the_given_ones():
    text = hp.Scorebook().add("x", {"Ann": WITH_RAYS}).to_csv()
    assert text.startswith("game,player,total,board,written_total\n")
    book = hp.Scorebook.parse(text, RAYS)
    assert book.notes == ("x: Ann's total is written as 228, but the board gives 319.",)


def test_the_files_rules_hold_against_others():
    book = hp.Scorebook.parse(BOOK.to_csv(), hp.Rules(scoring=2 * hp.Pipes()))
    assert (book, book.notes) == (
        BOOK,
        ("A saved season has rules of its own, and was scored under those.",),
    )
    assert hp.Scorebook.parse(book.to_csv()) == BOOK


def test_a_rule_of_the_users_is_asked_for():
    rules = hp.Rules(scoring=hp.Pipes() + NinesBonus())
    book = hp.Scorebook(rules).add("x", {"Ann": PLAYED, "Bob": SWAPPED})
    text = book.to_csv()
    assert hp.Scorebook.parse(text, rules) == book
    for others in hp.STANDARD, hp.Rules(scoring=hp.Pipes() + NinesBonus(3)):
        with pytest.raises(hp.RulesError, match=r"NinesBonus.*pass the same rules"):
            hp.Scorebook.parse(text, others)


def test_the_rules_outlast_sorting_and_are_missed_if_their_row_goes():
    header, first, *others = BOOK.to_csv().splitlines()
    assert hp.Scorebook.parse("\n".join([header, *others, first])) == BOOK
    with pytest.raises(hp.NotationError, match="rules have been taken out"):
        hp.Scorebook.parse("\n".join([header, *others]))


def test_long_rules_fit_a_spreadsheets_cells():
    rules = hp.Rules(tiles=hp.TileSet.product(*[range(1, 24)] * 3))
    text = hp.Scorebook(rules).add("x", {"Ann": 1}).to_csv()
    assert len(text) > csv.field_size_limit()
    assert max(len(field) for row in csv.reader(io.StringIO(text)) for field in row) < 32_767
    assert hp.Scorebook.parse(text).rules == rules


@pytest.mark.parametrize("label", ["x;=1+2", "x\t=1+2", "x,=1+2"])
def test_a_field_with_any_separator_is_quoted(label):
    assert f'\n"{label}",Ann,1,,\n' in hp.Scorebook().add(label, {"Ann": 1}).to_csv()


def test_it_is_read_with_none_of_the_checks():
    book = hp.Scorebook().add("Jan 5", {"Total": 0}).add("Total", {"Round 2": 999, "a\nb": -1})
    twin = hp.Scorebook.parse(book.to_csv())
    assert (twin, twin.notes) == (book, ())


def test_the_rules_are_never_dropped_with_a_changed_header():
    with pytest.raises(hp.NotationError, match="'rules' holds a season's rules"):
        hp.Scorebook.parse(
            BOOK.to_csv().replace("written_total", "notes"), columns={"board": "board"}
        )
