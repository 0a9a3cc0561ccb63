from fractions import Fraction

import pytest

import hexpipes as hp
from tests.samples import PLAYED, WITH_RAYS, column

RAYS = hp.Rules(scoring=hp.Pipes() + hp.Rays())
BEST_RAY = hp.Rules(scoring=hp.BestRay())

FOUR_MOONS_ON_1 = "B1=123m B2=124m B3=163m B4=178m"
THREE_MOONS_ON_9 = "A1=923m A2=964m A3=978m"
FOUR_MOONS_ON_8 = "B1=128m C2=568m D2=978m E2=168m"
THREE_SUNS_ON_5 = "E1=523s E2=564s E3=578s"


def bonuses(*boards):
    table = {str(seat): hp.Board.parse(text) for seat, text in enumerate(boards)}
    return [score.total for score in hp.score_table(table, BEST_RAY).values()]


def test_the_rulebooks_319():
    board = hp.Board.parse(WITH_RAYS)
    assert hp.score(board).total == 228
    assert hp.score(board, RAYS).total == 319
    assert sorted((award.label, award.points) for award in hp.Rays().awards(board)) == [
        ("moonbeam 3 × 6", 18),
        ("moonbeam 4 × 6", 24),
        ("sunray 3 × 7", 21),
        ("sunray 4 × 7", 28),
    ]


def test_a_ray_needs_no_winning_line_but_must_reach_from_edge_to_edge():
    assert hp.score(hp.Board.parse("A1=123s A2=564s A3=978s"), RAYS).total == 21
    assert hp.score(hp.Board.parse("B1=123s B2=564s B3=978s B4=124m"), RAYS).total == 0


def test_a_described_box_gives_the_symbols():
    box = hp.STANDARD_TILES.with_symbols("978 928 968 924 923 963 128 974 164 123 178")
    rules = hp.Rules(tiles=box, scoring=RAYS.scoring)
    assert hp.score(hp.Board.parse(PLAYED, rules), rules).total == 344
    assert hp.score(hp.Board.parse(PLAYED), rules).total == 344


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: hp.score(hp.Board.parse("A1=123s C3=974"), RAYS),
        lambda: bonuses("C3=974", "C3=974s"),
        lambda: hp.Game.new(RAYS, seed=1),
        lambda: hp.Match.new(BEST_RAY, players=2),
        lambda: hp.Game.new(hp.Rules(placement=hp.Free() & hp.SunMoonContiguous())),
        lambda: hp.Game.new(hp.Rules(scoring=2 * hp.Rays().on(["A1"]))),
        lambda: hp.Game.new(RAYS, draws=PLAYED),
        lambda: hp.Game.new(RAYS, called=True).call("974"),
    ],
)
def test_a_symbol_is_never_guessed(attempt):
    with pytest.raises(
        hp.MissingSymbolError, match=r"\d{3}s or \d{3}m.*with_symbols.*PARITY_TILES"
    ):
        attempt()


def test_given_and_called_tiles_can_bring_their_own_symbols():
    assert hp.Game.new(RAYS, draws=WITH_RAYS).tile == hp.Tile(9, 7, 3, hp.Symbol.SUN)
    assert hp.Game.new(RAYS, called=True).call("974m").tile.symbol is hp.Symbol.MOON


def test_longer_beats_shorter_and_then_the_higher_number_wins():
    assert bonuses(FOUR_MOONS_ON_1, THREE_MOONS_ON_9) == [60, 0]
    assert bonuses(FOUR_MOONS_ON_1, FOUR_MOONS_ON_8) == [0, 60]


def test_suns_and_moons_each_have_a_bonus():
    assert bonuses(THREE_SUNS_ON_5, THREE_MOONS_ON_9) == [60, 60]
    assert bonuses(f"{THREE_SUNS_ON_5} {THREE_MOONS_ON_9}", "A1=...") == [120, 0]


@pytest.mark.parametrize(("players", "share"), [(2, 30), (3, 20), (7, Fraction(60, 7))])
def test_tied_players_share_the_bonus_exactly(players, share):
    shares = bonuses(*[THREE_MOONS_ON_9] * players)
    assert shares == [share] * players
    assert type(shares[0]) is type(share)


def test_two_equal_rays_earn_one_share():
    twice = f"{THREE_MOONS_ON_9} E1=924m E2=963m E3=974m"
    assert bonuses(twice, THREE_MOONS_ON_9) == [30, 30]


def test_only_a_ray_on_a_winning_line_counts():
    assert bonuses("A1=123s A2=564s A3=978s", "A1=923s A2=964s A3=978m") == [0, 0]


def test_best_ray_needs_a_table():
    board = hp.Board.parse(THREE_MOONS_ON_9)
    with pytest.raises(hp.RulesError, match="score_table"):
        hp.score(board, BEST_RAY)
    with pytest.raises(hp.RulesError, match="at least 2 players"):
        hp.score_table({"alone": board}, BEST_RAY)
    with pytest.raises(hp.RulesError, match="at least 2 players"):
        hp.Game.new(hp.Rules(tiles=hp.PARITY_TILES, scoring=2 * hp.BestRay()))


@pytest.mark.parametrize(("wild", "totals"), [(0, [0, 60]), (9, [30, 30]), (10, [60, 0])])
def test_a_wild_line_competes_with_the_number_that_it_is_given(wild, totals):
    moons = [hp.Tile(pipe, 2, 3, hp.Symbol.MOON) for pipe in (hp.WILD, 9)]
    rules = hp.Rules(column(3), moons * 3, scoring=hp.BestRay(wild=wild))
    boards = {str(tile): hp.Board(rules.shape, [tile] * 3) for tile in moons}
    assert [score.total for score in hp.score_table(boards, rules).values()] == totals


def test_shares_that_add_up_to_a_whole_number_are_an_int():
    board = hp.Board.parse(f"{THREE_SUNS_ON_5} {THREE_MOONS_ON_9}")
    rules = hp.Rules(scoring=hp.BestRay(1))
    score = hp.score_table({"a": board, "b": board}, rules)["a"]
    assert (type(score.total), score.awards[0].label) == (int, "best sunray, shared by 2")
    alone = hp.score_table({"a": board, "b": hp.Board(board.shape)}, rules)["a"]
    assert alone.awards[0].label == "best sunray"
