from pathlib import Path

import pytest

import hexpipes as hp
from tests.samples import BEST, PLAYED, SWAPPED, NinesBonus, play_out, totals_of

TABLE = {"Ann": 219, "Bob": 190}
EVENING = f"Ann: {PLAYED}\nBob: {SWAPPED}"


@pytest.fixture
def read(tmp_path):
    """Writes the files into a folder called club, and reads it."""

    def write_and_read(files, *rules, **options):
        for name, text in files.items():
            path = Path(tmp_path, "club", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return hp.Scorebook.read(tmp_path / "club", *rules, **options)

    return write_and_read


def test_a_file_for_each_evening_in_natural_order(read):
    book = read({"week 10.txt": f"Ann: {BEST}", "Week 2.txt": EVENING, "5.1.2026": f"Ann\n{BEST}"})
    assert [*totals_of(book).items()] == [
        ("5.1.2026", {"Ann": 307}),
        ("Week 2", TABLE),
        ("week 10", {"Ann": 307}),
    ]


def test_a_folder_for_each_evening(read):
    files = {"1/Ann.txt": PLAYED, "1/bob.txt": f"Bob: {SWAPPED}", "2/ann.txt": BEST}
    assert totals_of(read(files)) == {"1": TABLE, "2": {"Ann": 307}}


def test_players_own_tables_share_their_games(read):
    files = {"Ann.csv": "date,total\nx,219\ny,1", "b.csv": "date,name,total\nx,Bob,190"}
    assert totals_of(read(files)) == {"x": TABLE, "y": {"Ann": 1}}


def test_the_same_label_in_two_files_is_two_games(read):
    book = read({"a.csv": "round,Ann,Bob\n1,219,190", "b.csv": "round,Cy,Di\n1,1,2"})
    assert totals_of(book) == {"1": TABLE, "1 (2)": {"Cy": 1, "Di": 2}}


def test_other_files_are_passed_over(read):
    silent = dict.fromkeys([".DS_Store", "~$a.csv", "a.txt~", "a.JPG", ".git/a.txt"], b"\xff\xd8")
    book = read({"a.txt": EVENING, "b.ods": b"PK\xff", "README.md": "Our club", **silent})
    assert totals_of(book) == {"a": TABLE}
    assert [Path(note.split(" was left out")[0]).name for note in book.notes] == [
        "b.ods",
        "README.md",
    ]


def test_a_fault_names_its_file(read):
    with pytest.raises(hp.NotationError, match="no boards or tables"):
        read({"a.png": b""})
    with pytest.raises(hp.NotationError, match=r"b\.csv, line 2, Ann: 'x'"):
        read({"b.csv": "player,total\nAnn,x"})


def test_an_earlier_export_is_not_counted_twice(read):
    export = read({"a.txt": f"{EVENING}\n{EVENING}", "b.csv": "date,Ann\nx,1"}).add(
        "old", {"Cy": 5}
    )
    book = read({"0.csv": export.to_csv(), "a.txt": f"{EVENING}\nAnn: {BEST}\nBob: {SWAPPED}"})
    assert totals_of(book) == {
        "old": {"Cy": 5},
        "a": TABLE,
        "a (2)": {"Ann": 307, "Bob": 190},
        "x": {"Ann": 1},
    }
    assert "repeats 3 games" in book.notes[0]


def test_saved_games_keep_their_own_rules(read):
    rays = hp.Rules(hp.Shape.hexagon(1), hp.PARITY_TILES, scoring=hp.Pipes() + hp.Rays())
    custom = hp.Rules(scoring=hp.Pipes() + NinesBonus())
    game = play_out(hp.Game.new(custom, ["Ann"], seed=1))
    match = play_out(hp.Match.new(rays, ["Ann", "Bob"], seed=1))
    files = {"game.json": game.to_json(), "match.json": match.to_json()}
    with pytest.raises(hp.RulesError, match=r"game\.json: .*NinesBonus"):
        read(files)
    book = read(files, custom)
    assert dict(book) == {
        "game": game.scores(),
        "match, round 1": match.rounds[0].scores(),
        "match, round 2": match.rounds[1].scores(),
    }
    assert "rules of its own" in book.notes[0]
    assert hp.Scorebook.parse(book.to_csv(), custom) == book


def test_an_unfinished_match_counts_the_rounds_that_have_begun():
    match = hp.Match.new(rounds=3, seed=1)
    while len(match.rounds) == 1:
        match = match.place(match.legal_cells()[0])
    book = hp.Scorebook.parse(match.to_json())
    assert ([*book], book.notes) == (["round 1"], ("The saved match is not over.",))
    assert "unfinished" in hp.Scorebook.parse(match.place("A1").to_json())["round 2"].notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_text_is_decoded_strictly(tmp_path, encoding):
    path = tmp_path / "a.csv"
    path.write_text("player,total\nZoë,1", encoding=encoding)
    assert [*hp.Scorebook.read(path, encoding=encoding).players] == ["Zoë"]
    if encoding == "cp1252":
        with pytest.raises(hp.NotationError, match=r"save it as UTF-8.*cp1252.*cp1250"):
            hp.Scorebook.read(path)
    else:
        assert [*hp.Scorebook.read(path).players] == ["Zoë"]
    with pytest.raises(hp.NotationError, match="no encoding 'klingon'"):
        hp.Scorebook.read(path, encoding="klingon")


def test_two_evenings_first_rounds_are_not_one_game(tmp_path):
    (tmp_path / "jan12.csv").write_text("round,player,score\n1,Ann,132\n")
    (tmp_path / "jan19.csv").write_text("round,player,score\n1,Bob,152\n")
    assert [[*game] for game in hp.Scorebook.read(tmp_path).values()] == [["Ann"], ["Bob"]]


@pytest.mark.parametrize("marked", ["utf-8-sig", "utf-16"])
def test_a_file_that_is_marked_as_unicode_is_never_read_otherwise(tmp_path, marked):
    (tmp_path / "b.csv").write_text("Date,Jörg,Ann\nJan 12,120,130\n", encoding=marked)
    with pytest.raises(hp.NotationError, match="is Unicode, not cp1252"):
        hp.Scorebook.read(tmp_path, encoding="cp1252")
    assert "Jörg" in hp.Scorebook.read(tmp_path, encoding=marked.upper()).players


def test_a_lone_column_of_totals_is_its_files_players(tmp_path):
    (tmp_path / "ann.csv").write_text("Score\r\n150\r\n178\r\n82,0\r\n", newline="")
    (season,) = hp.Scorebook.read(tmp_path).players.values()
    assert (season.games, season.total) == (3, 410)


def test_files_that_name_nobody_are_one_game(read):
    files = {"Ann.txt": PLAYED.replace(" / ", "\n"), "Bob.txt": f"Game night\nmy board\n{SWAPPED}"}
    assert totals_of(read(files)) == {"club": TABLE}


@pytest.mark.parametrize("forms", [("Friday\n{}", "Friday\n{}"), ("Cy: {}", "Di: {}")])
def test_files_that_name_someone_else_may_be_one_game_or_several(read, forms):
    with pytest.raises(hp.NotationError, match="one game or of several; name each file"):
        read({"Ann.txt": forms[0].format(PLAYED), "Bob.txt": forms[1].format(SWAPPED)})


def test_folders_are_players_only_if_the_players_are_named(read):
    files = {"Ann/week 2.txt": PLAYED, "Bob/week 2.txt": SWAPPED, "Bob/week 1.txt": BEST}
    with pytest.raises(hp.NotationError, match=r'players=\["Ann", "Bob"\]'):
        read(files)
    assert totals_of(read({}, players=["Ann", "Bob"])) == {"week 1": {"Bob": 307}, "week 2": TABLE}


@pytest.mark.parametrize("copy", ["a - Copy.csv", "a (1).csv", "a.txt"])
def test_a_copy_of_a_file_is_refused(read, copy):
    assert len(read({"a.csv": "name,score\nAnn,1\nBob,2", copy: "name,score\nAnn,3\nBob,4"})) == 2
    with pytest.raises(hp.NotationError, match="hold the same results"):
        read({copy: "name,score\nAnn,1\nBob,2\nAnn,3\nBob,4"})


def test_a_folder_in_two_encodings_is_refused(read):
    files = {"1.csv": "name,score\nJörg,1".encode("cp1252"), "2.csv": "name,score\nJörg,2"}
    with pytest.raises(hp.NotationError, match=r"2\.csv: the file is Unicode, not cp1252"):
        read(files, encoding="cp1252")


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"\0\0\0\x18ftypheic", "a picture"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0", "an old or locked Office document"),
        (b"\x1f\x8b\x08\0", "binary"),
        (b"SQLite format 3\0\x10\0\0", "binary"),
    ],
)
def test_a_binary_file_is_told_that_it_is_one(tmp_path, start, kind):
    (tmp_path / "scores.csv").write_bytes(start + bytes(range(100)))
    with pytest.raises(hp.NotationError, match=f"the file is {kind}") as caught:
        hp.Scorebook.read(tmp_path / "scores.csv")
    assert "save it as UTF-8" not in str(caught.value)
