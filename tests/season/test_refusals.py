"""What is faulty, in doubt or too large is refused, and any option in the remedy works."""

import json
import re
import shlex
from pathlib import Path

import pytest

import hexpipes as hp
from hexpipes.cli import main
from tests.samples import BEST, PLAYED, SWAPPED, totals_of

SEASON = "Date,Ann,Bob\nJan 5,150,160\nJan 12,170,161\n"
OPTIONS = re.compile(r"(columns|players)=(\{.*?\}|\[.*?\]) \((--.*?)\)( and )?")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f'player,board,notes\nAnn,{PLAYED},"a\nb"\nBob,{BEST[:-1]}e,',
            "^line 4, Bob: at E3, '96e'",
        ),
        (f"player,board\nAnn,{PLAYED[:-4]}", "^line 2, Ann: found 18 tiles"),
        ("player,total\nAnn,16O", "^line 2, Ann: '16O' is not a total"),
        ("Date,Ann,Bob\nJan 5,16O,171", "^line 2, Ann: '16O'"),
        ("Date,Ann,Bob\nx,1,2\ny,absent,3", "^line 3, Ann: .*leave it blank"),
        ("Date,Ann,Bob\nx,#REF!,2", "^line 2, Ann: the spreadsheet has left the error '#REF!'"),
        ("player,total\nAnn,1.234", "thousands or decimals"),
        (f"player,total,notes\nAnn,1,{PLAYED}", "a board stands under 'notes'"),
        ("player,total\n,160", "^line 2: the player's name is missing"),
        ("Date,Player 1,Score 1,Player 2,Score 2\nx,Ann,1,,2", "^line 2: the player's name"),
        ("Date,Player 1,Score 1,Player 2,Score 3\nx,Ann,1,Bob,2", "not numbered alike"),
        ("player,total\nAnn,160,5", "^line 2: the row has 3 fields"),
        ("date,player,total\nJan 5 Ann 160", "^line 2: the row has 1 field"),
        ("Date,Ann,Bob\nJan 5,160", "^line 2: the row has 2 fields"),
        ("| Date | Ann | Bob |\n| x | 1 | 2 |\n| y | 1 |", "2 fields, and the header has 3"),
        ('player,total,notes\nAnn,1,"oops\nBob,2,', "^line 2: .*check the quotes"),
        ('date,player,total\nJan 5,Ann,1\n",Bob,2\n",Cy,3', "^line 3: .*ditto mark"),
        ('player,total,notes\nAnn,1,"\nBob,2,"', "^line 2: .*ditto mark"),
        ('player,total\n"Ann\nLee",1', "^line 2: .*runs over several lines"),
        ("date,name,total\nx,Ann,1\ny,Ann.,2", "differ only by a mark"),
        ("Date,Ann,Bob,,Date,Cy\nJan 5,1,2,,Feb 2,3", "two tables stand side by side"),
        ("Date,Name,Score\n,Ann,1\nJan 5,Bob,2", "^line 2: the row has no label above it"),
        (SEASON + "Jan 19,160/142,1", "may be two totals"),
        ('{"Ann": {"1767571200000": 160, "1768176000000": 170}}', "named like a date"),
        ("Date,Ann,ann\nJan 5,160,171", "same name"),
        ("date,name,total\nx,Ann,1\nx,Bob,2\nx,Ann,3", "^line 4: .*add a column of rounds"),
        ("name,total\nAnn,1\nBob,2\nAnn,3\nCy,4\nBob,5\nCy,6", "do not repeat evenly"),
        (SEASON + ",320,321", "^line 4, Ann: the row has no label"),
        (SEASON + ",160,160.5", "^line 4, Bob: the row has no label"),
        ("Date,Jan 5,Jan 12\nAnn,150,170", "the player 'Jan .*' is named like a date"),
        ('{"Ann": {"Jan 5": 131, "Easter": 140}}', "named like a date"),
        ("date,name,total\nx,Ann,1\nx,Ann total,1", "named like a date, a round or a sum"),
        ("Date,Name,Score\n1/5 19:01,Ann,131\n1/5 19:02,Bob,160", "with the dates alone"),
        (f"Along the rising lines\nplayer,board\nAnn,{PLAYED}", "speaks of an order"),
        (f"Bob: {PLAYED}\nname,score\nAnn,1", "^line 1: .*a board outside the table"),
        ("player,cell,tile\nAnn,A1,578\nAnn,a1,528", "^line 3, Ann: A1 is named twice"),
        ("player,cell,tile\nAnn,A1,578\nAnn,A2,578", "^line 2, Ann: tile 578 appears 2 times"),
        ("player,A1,A2,DI\nAnn,578,528,564", "'DI' is not a cell"),
        ("Ann: 160\nBob: 171", "need a table"),
        ('{"Ann": [150, 170]}', "Ann: '.150, 170.' is not a total"),
        ('{"columns": ["Ann"], "data": 1}', "needs a list"),
        ('{"Ann": 1, "Ann": 2}', "'Ann' is named twice"),
        ('[{"player": "Ann", "total": 1}, {"total": 2}]', "^record 2: the player's name"),
        ('[{"date": "x", "name": "A", "total": 1}, {"name": "B", "total": 2}]', "2 has no 'date'"),
        ('[{"player": "Ann", "total": 1},]', "not valid JSON"),
        ('{"player": ["Ann", "Bob"], "total": [1]}', "not equally long"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_fault_is_refused_by_its_cause(text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Scorebook.parse(text)


def ways_in(remedy):
    """Each choice that a remedy offers, as Python's arguments and as the command's."""
    keywords, words = {}, []
    for name, value, options, goes_on in OPTIONS.findall(remedy):
        keywords, words = keywords | {name: json.loads(value)}, words + shlex.split(options)
        if not goes_on:
            yield keywords, words
            keywords, words = {}, []


PAIR = {"Ann": 150, "Bob": 160}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Päivä;Pelaaja;Pisteet\n5.1.;Ann;150\n5.1.;Bob;160", [PAIR]),
        (f"Pelaaja;Lauta\nAnn;{PLAYED}\nBob;{SWAPPED}", [{"Ann": 219, "Bob": 190}]),
        ("Päivä;Ann;Bob;Voittaja\n5.1.;150;160;Bob", [PAIR]),
        ("Viikko;Ann;Bob\n1;150;160", [PAIR]),
        ("Pelaaja;Eka;Toka\nAnn;150;150\nBob;160;160", [PAIR, PAIR]),
        ("Juhla;Ann;Bob\nJoulu;150;160", [PAIR]),
        ("Ann,Bob\n150,160", [PAIR]),
        ("Date,Ann,Bob,Guest score\nJan 5,150,160,170", [PAIR | {"Guest score": 170}]),
        ("Datum;Speler;Punten\n5.1.;Ann;150\n5.1.;Bob;160", [PAIR]),
        ("Datum;Namn;Poäng;Placering\n5.1.;Ann;150;2\n5.1.;Bob;160;1", [PAIR]),
        ("Date,Ann,Bob,,Player,Total\nJan 5,150,160,,Ann,150\n,,,,Bob,160", [PAIR]),
        ("Date,Chi,Score\nJan 5,Ann,150\nJan 5,Bob,160", [PAIR]),
        ("Date,Name,Punteggio\nJan 5,Ann,150\nJan 5,Bob,160", [PAIR]),
        ("Date,Ann,Bob,Score\nJan 5,150,160,310", [PAIR]),
        ("name,player,total\nAnn,red,150\nBob,blue,160", [PAIR]),
        ("Player,Points,Total\nAnn,150,250\nBob,160,260", [PAIR]),
        ("Sera,Name,Score\n1,Ann,150\n1,Bob,160\n2,Cy,1\n2,Di,2", [PAIR, {"Cy": 1, "Di": 2}]),
        ("Name,Score,Colour\nAnn,150,red\nBob,160,tan\nAnn,150,tan\nBob,160,red", [PAIR, PAIR]),
        ("Player,Game 1,Decider\nAnn,150,150\nBob,160,160", [PAIR, PAIR]),
        ("Date,Player,Round 1,Round 2,Total\nx,Ann,150,150,300\nx,Bob,160,160,320", [PAIR, PAIR]),
        ("Date,Ann,Ann B\nJan 5,150,160", [{"Ann": 150, "Ann B": 160}]),
        ("Date,Ann,George Best\nJan 5,150,160", [{"Ann": 150, "George Best": 160}]),
        ("Date,Ann,Bob,Min,Max\nJan 5,150,160,150,160", [PAIR]),
        ("Date,Ann,,Bob\nJan 5,150,1,160", [PAIR]),
        ("Date,Ann,Bob\nJan 5,150,160\nYule,150,160", [PAIR, PAIR]),
        ("Date,Game,Ann,Bob\nJan 5,Take It Easy!,150,160", [PAIR]),
        ("Game,Ann,Bob\nTotal eclipse,150,160", [PAIR]),
        (",A1,A2\nAnn,578,528", [{"Ann": 0}]),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_every_option_that_a_remedy_names_reads_that_file(text, meant, tmp_path, capsys):
    with pytest.raises(hp.NotationError) as caught:
        hp.Scorebook.parse(text)
    assert "=" not in caught.value.problem
    Path(tmp_path, "a.csv").write_text(text, encoding="utf-8")
    readings = []
    for keywords, words in ways_in(caught.value.remedy):
        readings.append([*totals_of(hp.Scorebook.parse(text, **keywords)).values()])
        assert main(["season", str(tmp_path / "a.csv"), "--json", *words]) == 0
        games = json.loads(capsys.readouterr().out)["games"].values()
        totals = [{name: own["total"] for name, own in game["scores"].items()} for game in games]
        assert totals == readings[-1]
    assert meant in readings


@pytest.mark.parametrize(
    ("make_text", "message"),
    [
        (lambda: "1" * 50_000_001, "characters: the limit is 50,000,000"),
        (lambda: "\n" * 200_001, "lines: the limit is 200,000"),
        (lambda: "1" * 1_000_001, "in a line: the limit is 1,000,000"),
        (lambda: "[" * 100_000, "50 levels"),
        (lambda: "[" * 60 + "]" * 60, "50 levels"),
        (lambda: '{"x":' * 60 + "1" + "}" * 60, "50 levels"),
        (lambda: "[" + "{}," * 500_000 + "{}]", "JSON: the limit is 1,000,000"),
        (lambda: "player,total\n" + "a,1\n" * 100_001, "totals: the limit is 100,000"),
        (lambda: "player,total\na,1\n" * 20_001, "tables: the limit is 20,000"),
        (lambda: "player,total" + "," * 20_000, "columns: the limit is 20,000"),
        (lambda: "player,total\n" + ("," * 999 + "\n") * 2_001, "fields: the limit is 2,000,000"),
        (lambda: f"player,total\n{'a' * 1_001},1", "limit is 1,000 characters"),
    ],
)
def test_a_limit_is_named(make_text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Scorebook.parse(make_text())
