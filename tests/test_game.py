import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import hexpipes as hp
from hexpipes import testing
from tests.samples import PLAYED, PLAYED_TILES, column, play_out


def test_given_draws_come_in_order():
    game = play_out(hp.Game.new(draws=PLAYED_TILES))
    assert str(game.boards["1"]) == PLAYED
    assert (game.tile, game.waiting, game.legal_cells()) == (None, (), ())
    assert game.scores()["1"].total == 219


def test_a_seed_fixes_the_deal_and_no_tile_comes_twice():
    deals = [play_out(hp.Game.new(seed=seed)).boards["1"].tiles for seed in (7, 7, 8, None, None)]
    assert deals[0] == deals[1]
    assert len(set(deals)) == 4
    assert all(len(set(deal)) == 19 for deal in deals)


def test_everyone_places_the_same_tile_in_any_order():
    game = hp.Game.new(players=("red", "blue"), draws=PLAYED)
    ahead = game.place("C3", "blue")
    assert (ahead.waiting, ahead.tile, ahead.legal_cells("blue")) == (("red",), game.tile, ())
    with pytest.raises(hp.IllegalMoveError, match="must wait for red"):
        ahead.place("A1", "blue")
    assert str(ahead.place("A1", "red").tile) == "528"


def test_the_library_seats_more_than_six():
    assert play_out(hp.Game.new(players=7)).scores().winners == tuple("1234567")


def test_a_real_table_calls_its_tiles():
    game = hp.Game.new(called=True)
    assert (game.tile, game.waiting) == (None, ())
    with pytest.raises(hp.IllegalMoveError, match="call"):
        game.place("A1")
    game = game.call("947")
    with pytest.raises(hp.IllegalMoveError, match="must place 974 first"):
        game.call("123")
    game = game.place("A1")
    with pytest.raises(hp.IllegalMoveError, match="974 appears 2 times, at call 1 and call 2"):
        game.call("974s")
    with pytest.raises(hp.IllegalMoveError, match="called=True"):
        hp.Game.new().call("123")


def test_a_wrong_call_is_taken_back_until_someone_places_it():
    start = hp.Game.new(players=2, called=True)
    assert start.call("974").uncall() == start
    for game in (start, start.call("974").place("A1", "1"), hp.Game.new()):
        with pytest.raises(hp.IllegalMoveError, match="nobody has placed"):
            game.uncall()


def test_undo_keeps_a_tile_that_has_been_called():
    game = hp.Game.new(called=True).call("974").place("A1").call("123").undo()
    assert str(game.tile) == "974"
    assert str(game.place("B1").tile) == "123"


def test_undo_steps_back_until_someone_places_the_next_tile():
    start = hp.Game.new(players=2, seed=1)
    both = start.place("A1", "1").place("B1", "2")
    assert both.undo("1") == start.place("B1", "2")
    with pytest.raises(hp.IllegalMoveError, match="too late"):
        both.place("C1", "2").undo("1")
    with pytest.raises(hp.IllegalMoveError, match="no tile"):
        start.undo("1")


def test_a_view_hides_the_coming_draws():
    views = [
        hp.Game.new(draws=PLAYED_TILES[:2] + rest).place("C3").view()
        for rest in (PLAYED_TILES[2:], PLAYED_TILES[:1:-1])
    ]
    assert views[0] == views[1] == hp.View(hp.Board.parse("C3=578"), "528", hp.STANDARD, "578")
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])
    assert views[0].remaining == tuple(t for t in hp.STANDARD_TILES if str(t) not in ("578", "528"))


def test_a_view_cannot_hold_a_tile_twice():
    with pytest.raises(hp.RulesError, match="C3 and hand"):
        hp.View(hp.Board.parse("C3=578"), "578", hp.STANDARD)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 0}, "at least 1"),
        ({"players": 10**9}, "at most 1,000"),
        ({"players": []}, "at least one"),
        ({"players": "red"}, "list"),
        ({"players": ["red", "red"]}, "different name"),
        ({"players": [1, 2]}, "must be text"),
        ({"seed": 1.5}, "whole number"),
        ({"seed": 1, "called": True}, "only one"),
        ({"seed": 1, "draws": PLAYED}, "only one"),
        ({"draws": PLAYED_TILES[:18]}, "18 draws"),
        ({"draws": ["123"] * 19}, "123 appears 19 times"),
        ({"rules": hp.Pipes()}, "Rules"),
    ],
)
def test_bad_set_ups_are_refused(arguments, message):
    with pytest.raises(hp.RulesError, match=message):
        hp.Game.new(**arguments)


@pytest.mark.parametrize(
    ("player", "message"), [(None, "say which"), ("x", "nobody"), (1, "nobody")]
)
def test_a_move_needs_its_player(player, message):
    with pytest.raises(hp.IllegalMoveError, match=f"{message}.*'1' and '2'"):
        hp.Game.new(players=2).place("A1", player)


@given(testing.rules(table=True).flatmap(testing.games))
def test_every_game_can_be_finished(game):
    game = play_out(game)
    assert all(board.is_full for board in game.boards.values())
    assert game.scores() == hp.score_table(game.boards, game.rules)


class Table(RuleBasedStateMachine):
    """Whole games, beside a model that is only the list of cells each player has filled."""

    @initialize(rules=testing.rules(max_cells=7, table=True), called=st.booleans(), data=st.data())
    def seat(self, rules, called, data):
        self.draws = data.draw(st.permutations(rules.tiles))[: rules.turns]
        self.game = hp.Game.new(rules, 2, draws=None if called else self.draws, called=called)
        self.cells = {"1": [], "2": []}

    @rule(data=st.data(), steps=st.integers(1, 3))
    def move(self, data, steps):
        for _ in range(steps):
            if self.game.is_over:
                return
            if self.game.tile is None:
                self.game = self.game.call(self.draws[self.game.turn])
            player = data.draw(st.sampled_from(self.game.waiting))
            cell = data.draw(st.sampled_from(self.game.legal_cells(player)))
            self.game = self.game.place(cell, player)
            self.cells[player].append(cell)

    @rule(player=st.sampled_from("12"))
    def undo(self, player):
        if 0 < len(self.cells[player]) == max(map(len, self.cells.values())):
            self.game = self.game.undo(player)
            self.cells[player].pop()
        else:
            with pytest.raises(hp.IllegalMoveError):
                self.game.undo(player)

    @precondition(lambda self: self.game.turn)
    @rule()
    def reload(self):
        loaded = hp.Game.from_json(self.game.to_json())
        assert loaded == self.game
        self.game = loaded

    @invariant()
    def agrees_with_the_model(self):
        turn = min(map(len, self.cells.values()))
        assert self.game.is_over == (turn == len(self.draws))
        assert self.game.tile in (None, *self.draws[turn : turn + 1])
        for player, cells in self.cells.items():
            start = self.game.rules.first_board
            placed = dict(
                zip((*start.filled_cells, *cells), (*start.tiles, *self.draws), strict=False)
            )
            board, view = self.game.boards[player], self.game.view(player)
            assert board.contents == tuple(map(placed.get, board.shape.cells))
            assert (player in self.game.waiting) == (bool(self.game.tile) and len(cells) == turn)
            assert len(view.remaining) == len(view.rules.tiles) - len(cells) - bool(view.tile)


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=50, stateful_step_count=25)


@pytest.mark.slow
def test_a_game_at_the_size_limit_plays_saves_and_loads():
    rules = hp.Rules(column(10_000), [hp.Tile(1, 2, 3)] * 10_000, hp.Contiguous())
    game = hp.Game.new(rules)
    for cell in rules.shape.cells[:500]:
        game = game.place(cell)
    assert hp.Game.from_json(game.to_json()) == game


def test_a_negative_seed_is_a_seed_of_its_own():
    assert hp.Game.new(seed=-7) == hp.Game.new(seed=-7) != hp.Game.new(seed=7)


def test_the_others_go_on_when_a_player_leaves():
    game = hp.Game.new(players=[*"abc"], seed=1).place("A1", "a").place("B1", "c")
    after = game.leave("b")
    assert after == hp.Game.new(players=[*"ac"], seed=1).place("A1", "a").place("B1", "c")
    assert (after.turn, game.leave("a").waiting) == (1, ("b",))


def test_leaving_is_refused_where_no_game_would_be_left():
    best_ray = hp.Rules(tiles=hp.PARITY_TILES, scoring=hp.BestRay())
    for game, message in [
        (hp.Game.new(), "at least one player"),
        (hp.Game.new(best_ray, 2), "BestRay"),
        (play_out(hp.Game.new(players=2)), "over"),
    ]:
        with pytest.raises(hp.IllegalMoveError, match=message):
            game.leave("1")


@pytest.mark.parametrize("kind", [hp.Game, hp.Match])
@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["red", ""], "blank"),
        ([" \u200b"], "blank"),
        (["x" * 1001], "1,000 characters"),
        (["red", "Red "], "same name"),
        (["\u00e9", "e\u0301"], "same name"),
    ],
)
def test_a_name_that_a_scorebook_refuses_starts_no_game(kind, names, message):
    with pytest.raises(hp.RulesError, match=message):
        kind.new(players=names)
    with pytest.raises(hp.HexpipesError):
        hp.Scorebook().add("1", dict.fromkeys(names, hp.Board.parse("A1=123")))


def test_a_scorebook_keeps_the_names_that_a_game_takes():
    game = play_out(hp.Game.new(players=["x" * 1000, "red", "r ed", "7"]))
    assert tuple(hp.Scorebook().add("1", game.boards).players) == game.players
