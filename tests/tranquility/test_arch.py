"""The rules and rulings of the Arch."""

from hexpipes import tranquility as tq
from tests.tranquility.helpers import assert_refused, legal, played, stacked

ARCH = tq.Arch()
LEFT, RIGHT, SPAN = (route.cells for route in ARCH.layout.routes)


def with_full_pillars(rest):
    game = stacked(ARCH, f"69-80 {rest}")
    for island, cell in zip(range(69, 81), LEFT + RIGHT, strict=True):
        assert_refused(game, f"place {island} A4", "opens only when")
        game = game.play(tq.Place(island, cell))
    return game


def test_two_pillars_stand_under_the_ends_of_four_rows_of_seven():
    assert LEFT == ("A1", "B1", "A2", "B2", "A3", "B3")
    assert RIGHT == ("F1", "G1", "F2", "G2", "F3", "G3")
    assert tuple(column + row for row in "4567" for column in "ABCDEFG") == SPAN


def test_no_start_is_dealt():
    game = tq.Game.new(ARCH, 2, seed=0)
    assert game.table.pile_sizes == (38, 37)
    assert tq.Special.START not in sum(game.deal.piles, ())


def test_a_pillar_ascends_at_no_cost():
    game = played(stacked(ARCH, "10 70 40 5 20-30"), "place 10 A1; place 70 B1")
    assert (game.table.owed, game.table.discard_sizes) == (0, (0,))
    assert_refused(game, "place 40 A2", "needs a number above 70")


def test_the_pillars_are_independent():
    game = played(stacked(ARCH, "70 5 20-30"), "place 70 B3")
    assert "place 5 F1" in legal(game)


def test_a_player_who_will_not_place_discards_two():
    assert played(stacked(ARCH, "1-9"), "discard 1 2").table.discard_sizes == (2,)


def test_the_span_opens_after_the_pillars_with_its_own_order_and_the_usual_cost():
    game = played(with_full_pillars("1-20"), "place 1 A4; place 4 B4")
    assert game.table.owed == 3


def test_a_finish_on_the_full_arch_wins_with_no_start():
    game = with_full_pillars("finish " + " ".join(f"{n} {n + 40}" for n in range(1, 29)))
    for island, cell in enumerate(SPAN, start=1):
        assert_refused(game, "finish", "needs a full board")
        game = game.play(tq.Place(island, cell))
        if game.table.owed:
            game = game.play(tq.Discard(island + 39))
    assert game.play("finish").outcome.won
