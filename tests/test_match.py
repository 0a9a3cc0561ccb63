import pytest

import hexpipes as hp
from tests.samples import column, play_out

SMALL = hp.Rules(column(4))


def test_each_player_calls_a_round_and_the_totals_add_up():
    match, callers = hp.Match.new(SMALL, ("red", "blue", "green"), seed=3), []
    assert match.game == hp.Game.new(SMALL, match.players, seed=3)
    while not match.is_over:
        callers.append(match.caller)
        player = match.waiting[0]
        cells = match.legal_cells(player)
        match = match.place(cells[0] if player == "red" else cells[len(cells) // 2], player)
    assert callers == ["red"] * 12 + ["blue"] * 12 + ["green"] * 12
    assert len({game.boards["red"] for game in match.rounds}) == 3
    for name, score in match.scores().items():
        assert score.total == sum(game.scores()[name].total for game in match.rounds) > 0
    assert hp.Match.from_json(match.to_json()) == match
    with pytest.raises(hp.IllegalMoveError, match="over"):
        match.place("A1", "red")


def test_a_called_match_has_a_full_set_for_each_round():
    match = hp.Match.new(hp.Rules(column(1)), players=2, called=True)
    for _ in range(2):
        assert match.tile is None
        match = match.call("974").place("A1", "1").place("A1", "2")
        assert hp.Match.from_json(match.to_json()) == match
    assert match.is_over
    assert match.scores()["1"].total == 2 * (9 + 7 + 4)


def test_undo_reaches_back_into_the_round_just_finished():
    half = hp.Match.new(hp.Rules(column(1)), players=2, seed=1).place("A1", "1")
    second_round = half.place("A1", "2")
    assert second_round.caller == "2"
    assert second_round.undo("2") == half
    assert play_out(hp.Match.from_json(half.to_json())) == play_out(half)


def test_undo_stays_in_a_round_that_has_begun():
    match = hp.Match.new(hp.Rules(column(1)), players=3, seed=1)
    for _ in range(2):
        match = match.place("A1", "1").place("A1", "2").place("A1", "3")
    assert match.place("A1", "2").undo("2") == match
    assert [game.is_over for game in match.undo("2").rounds] == [True, False]


def test_a_match_may_have_any_number_of_rounds():
    match, callers = hp.Match.new(hp.Rules(column(2)), 3, seed=1, rounds=4), []
    while not match.is_over:
        if match.waiting == match.players and match.turn == 1:
            assert (len(match.moves("2")), match.called) == (1, False)
            callers.append(match.caller)
        match = match.place(match.legal_cells(match.waiting[0])[0], match.waiting[0])
    assert callers == ["1", "2", "3", "1"]
    assert hp.Match.from_json(match.to_json()) == match
    with pytest.raises(hp.RulesError, match="rounds must be at least 1"):
        hp.Match.new(rounds=0)


def test_a_finished_round_keeps_the_player_who_leaves():
    match = hp.Match.new(players=[*"abc"], seed=1)
    while len(match.rounds) == 1:
        match = match.place(match.legal_cells(match.waiting[0])[0], match.waiting[0])
    after = match.leave("b")
    assert (after.rounds[0], after.players) == (match.rounds[0], ("a", "c"))
    assert dict(after.scores()) == {name: match.scores()[name] for name in "ac"}
    for each in after, play_out(after):
        assert hp.Match.from_json(each.to_json()) == each


def test_draws_cannot_be_taken_for_the_choice_of_a_called_match():
    with pytest.raises(TypeError, match="positional"):
        hp.Match.new(hp.STANDARD, 2, None, "123 124")


def test_a_move_looks_at_no_other_round(monkeypatch):
    match, asked = hp.Match.new(SMALL, rounds=50, seed=1), []
    while len(match.rounds) < 40:
        match = match.place(match.legal_cells()[0])
    is_over = hp.Game.is_over.fget
    monkeypatch.setattr(hp.Game, "is_over", property(lambda g: asked.append(g) or is_over(g)))
    after = match.place(match.legal_cells()[0])
    assert not after.is_over
    assert set(asked) == {after.game}
    assert after._finished is match._finished
    assert after._coming is match._coming
