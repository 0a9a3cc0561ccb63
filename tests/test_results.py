import pytest

import hexpipes as hp
from tests.samples import BEST, PLAYED

BOARD = hp.Board.parse(PLAYED)
EMPTY = hp.Board(hp.STANDARD.shape)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (hp.Board(hp.Shape.hexagon(1)), r"shape is Shape\.hexagon\(1\)"),
        (EMPTY.place("C3", hp.Tile(2, 2, 2)), "C3, 222 is not in the tile set"),
        (EMPTY.place("C3", hp.Tile(1, 2, 3, tag="x")), "tag"),
        (EMPTY.place("A1", hp.Tile(1, 2, 3)).place("C3", hp.PARITY_TILES[0]), "A1 and C3"),
        (PLAYED, r"Board\.parse"),
    ],
)
def test_a_board_must_fit_the_rules(board, message):
    with pytest.raises(hp.RulesError, match=message):
        hp.score(board)
    with pytest.raises(hp.RulesError, match=f"red's board.*{message}"):
        hp.score_table({"blue": BOARD, "red": board})


def test_rules_need_a_tile_for_each_cell():
    assert hp.Rules() == hp.STANDARD
    with pytest.raises(hp.RulesError, match="27 tiles cannot fill 37 cells"):
        hp.Rules(shape=hp.Shape.hexagon(3))


def test_the_highest_total_wins_and_equal_totals_share():
    best = hp.Board.parse(BEST)
    assert hp.score_table({"a": BOARD, "b": best}).winners == ("b",)
    assert hp.score_table({"a": best, "b": BOARD, "c": best}).winners == ("a", "c")


def test_standings_show_whose_tiles_differ():
    slip = hp.Board.parse(PLAYED.replace("974", "973"))
    standings = hp.score_table({"red": slip, "blue": BOARD, "green": BOARD})
    note = "red's tiles differ from blue's: red has 973 but lacks 974."
    assert standings.notes == (note,)
    assert note in str(standings)
    assert all("lacks 974" in shown for shown in (standings.to_svg(), standings._repr_html_()))


def test_a_wrong_symbol_is_a_slip_and_a_missing_one_is_not():
    sun, moon, bare = (hp.Board.parse(f"A1=974{symbol}") for symbol in ("s", "m", ""))
    assert hp.score_table({"a": sun, "b": moon}).notes
    assert not hp.score_table({"a": sun, "b": bare}).notes


def test_a_player_who_is_ahead_in_a_game_has_made_no_slip():
    assert not hp.Game.new(players=2).place("A1", "1").scores().notes


def test_equal_totals_share_the_better_place():
    standings = hp.Scorebook().add(1, {"a": 90, "b": 120, "c": 120, "d": 7})["1"]
    assert [*standings.ranks.items()] == [("a", 3), ("b", 1), ("c", 1), ("d", 4)]
    assert standings.to_dict()["ranks"] == standings.ranks


def test_without_the_check_any_tiles_are_scored():
    empty = hp.Board(hp.STANDARD.shape)
    board = empty.place("A1", "497").place("A2", "497").place("A3", "497")
    assert hp.score(board, check=False).total == 12
    standings = hp.score_table({"red": board, "blue": empty}, check=False)
    assert (standings["red"].total, standings.notes) == (12, ())
    assert "<svg" in standings.to_svg()


def test_without_the_check_printed_tiles_and_the_shape_still_count():
    empty = hp.Board(hp.STANDARD.shape)
    rules = hp.Rules(start=empty.place("A1", "974"))
    assert hp.score(empty.place("A2", "999").place("A3", "999"), rules, check=False).total == 27
    with pytest.raises(hp.RulesError, match="printed"):
        hp.score(empty.place("A1", "123"), rules, check=False)
    with pytest.raises(hp.RulesError, match="shape"):
        hp.score(hp.Board(hp.Shape.hexagon(1)), check=False)
