"""What is true of every board and game. Each claim comes from the rulebook or from arithmetic.

The boards and games come from `hexpipes.testing`, and range from random to excellent.
"""

import functools
import itertools
import math
from collections import Counter
from itertools import chain

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes import tranquility as tq
from tests.samples import EvenLines, LeftToRight
from tests.tranquility.test_random_play import on_random_games


def total(board, rules=hp.STANDARD, **changes):
    return hp.score(board, attrs.evolve(rules, **changes)).total


# The maximum is 307. The proof uses none of the library's geometry or scoring.
#
# A *plan* gives each line of one axis a winning number, or none. Every board carries out one plan
# for each axis, and scores what they are worth. So try all triples of plans, from the top down.

NUMBERS = (1, 5, 9), (2, 6, 7), (3, 4, 8)
TILES = list(itertools.product(*NUMBERS))
LENGTHS = 3, 4, 5, 4, 3
# Each cell as the numbers of its vertical, rising and falling line.
CELLS = [(q + 2, q + r + 2, r + 2) for q in range(-2, 3) for r in range(-2, 3) if abs(q + r) <= 2]


def plans_by_points(numbers):
    """The plans of one axis that need no number more than the nine times that the set has it."""
    found = {}
    for plan in itertools.product((*numbers, None), repeat=5):
        needed = [sum(n for n, won in zip(LENGTHS, plan, strict=True) if won == x) for x in numbers]
        if max(needed) <= 9:
            points = sum(x * n for x, n in zip(numbers, needed, strict=True))
            found.setdefault(points, []).append(plan)
    return found


@functools.cache
def tiles_with(wanted):
    return {t for t in TILES if all(w in (None, x) for w, x in zip(wanted, t, strict=True))}


def fillings(choices, used=()):
    """Every way to take a different tile from each of the choices."""
    if len(used) == len(choices):
        yield used
        return
    for tile in choices[len(used)]:
        if tile not in used:
            yield from fillings(choices, (*used, tile))


def boards_for(vertical, rising, falling):
    choices = [tiles_with((vertical[v], rising[r], falling[f])) for v, r, f in CELLS]
    if any(sum(other <= tiles for other in choices) > len(tiles) for tiles in choices):
        return  # more cells than tiles of some kind
    order = sorted(range(19), key=lambda cell: len(choices[cell]))
    for tiles in fillings([choices[cell] for cell in order]):
        yield tuple(tiles[order.index(cell)] for cell in range(19))


def boards_worth(points, verticals, risings, fallings):
    for a, b in itertools.product(verticals, risings):
        for plans in itertools.product(verticals[a], risings[b], fallings.get(points - a - b, ())):
            yield from boards_for(*plans)


def test_the_maximum_is_307_and_16_boards_reach_it():
    axes = [plans_by_points(numbers) for numbers in NUMBERS]
    points = sum(map(max, axes))
    while not (best := set(boards_worth(points, *axes))):
        points -= 1
    assert (points, len(best)) == (307, 16)
    for tiles in best:
        assert total(hp.Board(hp.STANDARD.shape, [hp.Tile(*tile) for tile in tiles])) == 307


# Scores


@given(testing.boards())
def test_no_board_scores_more_than_307_or_than_the_numbers_on_its_tiles(board):
    assert 0 <= total(board) <= min(307, sum(sum(tile.pipes) for tile in board.tiles))


@given(testing.boards(full=True), st.integers(0, 18))
def test_lifting_a_tile_costs_just_the_winning_lines_through_it(board, lifted):
    cost = 0
    for axis in range(3):
        line = [cell for cell in range(19) if CELLS[cell][axis] == CELLS[lifted][axis]]
        numbers = [board.tiles[cell].pipes[axis] for cell in line]
        cost += sum(numbers) if len(set(numbers)) == 1 else 0
    assert total(board) - total(board.remove(board.shape.cells[lifted])) == cost


@st.composite
def positions(draw):
    """Any shape and any tiles with symbols, and a board that aims at pipes and rays."""
    shape = draw(testing.shapes())
    tiles = draw(testing.tile_sets(len(shape), symbols=True))
    rules = hp.Rules(shape, tiles, scoring=hp.Pipes() + hp.Rays())
    return rules, draw(testing.boards(rules))


class EachTile(hp.BoardRule):
    def awards(self, board):
        return [hp.Award("a tile", 2, [cell]) for cell in board.filled_cells]


def scorings(shape=None):
    return st.sampled_from([EvenLines(), EachTile()]) | testing.scorings(shape)


@given(st.data(), positions(), st.integers(-3, 3), st.integers(-3, 3))
def test_rules_add_and_multiply_as_their_totals_do(data, position, m, n):
    rules, board = position
    a, b = data.draw(scorings(rules.shape)), data.draw(scorings(rules.shape))
    of_a, of_b = total(board, rules, scoring=a), total(board, rules, scoring=b)
    assert total(board, rules, scoring=a + b) == of_a + of_b
    assert total(board, rules, scoring=a + a) == 2 * of_a
    assert total(board, rules, scoring=m * (n * a + b)) == m * (n * of_a + of_b)


@given(positions(), scorings())
def test_a_half_turn_keeps_the_score(position, scoring):
    rules, board = position
    shape = hp.Shape(hp.Cell(-cell.q, -cell.r) for cell in rules.shape)
    turned = hp.Board(shape, [board[hp.Cell(-cell.q, -cell.r)] for cell in shape])
    before = total(board, rules, scoring=scoring)
    assert total(turned, rules, shape=shape, scoring=scoring) == before


@given(testing.boards(full=True), st.sampled_from([(hp.Symbol.SUN, 7), (hp.Symbol.MOON, 6)]))
@settings(max_examples=10)
def test_on_a_board_of_one_symbol_each_tile_is_in_three_rays(board, symbol_and_points):
    symbol, points = symbol_and_points
    alike = hp.Board(board.shape, [attrs.evolve(tile, symbol=symbol) for tile in board.tiles])
    assert total(alike, scoring=hp.Rays()) == 19 * 3 * points


@given(testing.boards(full=True), st.integers(0, 18))
@settings(max_examples=40)
def test_a_joker_scores_no_less_than_any_tile_in_its_place(board, replaced):
    joker, tiles = hp.Tile(hp.WILD, hp.WILD, hp.WILD), list(board.tiles)
    tiles[replaced] = joker
    assert total(hp.Board(board.shape, tiles), tiles=[*hp.STANDARD_TILES, joker]) >= total(board)


def best_ray(board, symbol):
    """The length and number of its best winning line of that symbol, or ``(0, 0)``."""
    rays = [(0, 0)]
    for line in board.shape.lines:
        faces = {
            tile and (tile.pipes[line.axis], tile.symbol)
            for tile in map(board.__getitem__, line.cells)
        }
        rays += [(len(line), n) for n in range(1, 10) if faces == {(n, symbol)}]
    return max(rays)


def test_the_shares_of_a_best_ray_are_equal_and_add_up_to_the_bonus():
    small = hp.Rules(hp.Shape.hexagon(1), hp.PARITY_TILES, scoring=hp.Pipes() + hp.Rays())
    seen = Counter()

    @given(st.lists(testing.boards(small, full=True), min_size=2, max_size=3), st.data())
    def check(boards, data):
        twins = data.draw(st.lists(st.sampled_from(boards), max_size=5))
        table = {str(seat): board for seat, board in enumerate(boards + twins)}
        bonus = data.draw(st.sampled_from([60, 7]))
        scores = hp.score_table(table, attrs.evolve(small, scoring=hp.BestRay(bonus)))
        for symbol in hp.Symbol:
            rays = {name: best_ray(board, symbol) for name, board in table.items()}
            holders = {name for name in table if rays[name] == max(rays.values()) > (0, 0)}
            shares = [(n, a.points) for n in table for a in scores[n].awards if a.key is symbol]
            assert sorted(name for name, _ in shares) == sorted(holders)
            assert all(share * len(holders) == bonus for _, share in shares)
            seen["unevenly shared"] += bool(holders and bonus % len(holders))
            seen["contested"] += len(set(rays.values()) - {(0, 0)}) > 1

    check()
    assert min(seen.values()) >= 10


# Legal cells


def touches_a_tile(cell, board):
    return any(math.dist(cell.center(), other.center()) < 2 for other in board.filled_cells)


# Each policy in the rulebook's words. A first tile may go anywhere.
MAY_GO = {
    hp.Free(): lambda cell, board, tile, last: True,
    hp.Contiguous(): lambda cell, board, tile, last: not last or touches_a_tile(cell, board),
    hp.SunMoonContiguous(): lambda cell, board, tile, last: (
        not last or tile.symbol != last.symbol or touches_a_tile(cell, board)
    ),
    LeftToRight(): lambda cell, board, tile, last: cell.q == min(c.q for c in board.empty_cells),
}


@pytest.mark.parametrize(
    "policies",
    [*itertools.combinations(MAY_GO, 1), *itertools.combinations([*MAY_GO][1:], 2)],
    ids=repr,
)
@settings(max_examples=12)
@given(st.just(hp.STANDARD.shape) | testing.shapes(), st.randoms(use_true_random=True))
def test_a_game_lists_and_accepts_just_the_cells_that_its_policies_allow(policies, shape, dice):
    rules = hp.Rules(shape, hp.PARITY_TILES, functools.reduce(hp.Placement.__and__, policies))
    game, last = hp.Game.new(rules, 2, dice.randrange(99)), dict.fromkeys("12")
    while not game.is_over:
        player, tile = dice.choice(game.waiting), game.tile
        board = game.boards[player]
        empty = [cell for cell in shape if board[cell] is None]
        allowed = [
            c for c in empty if all(MAY_GO[p](c, board, tile, last[player]) for p in policies)
        ]
        legal = tuple(allowed or empty)  # the tile must go somewhere
        assert game.legal_cells(player) == game.view(player).legal_cells == legal
        for cell in {*shape, hp.Cell(99, 99)}.difference(legal):
            with pytest.raises(hp.IllegalMoveError):
                game.place(cell, player)
        game = dice.choice([game.place(cell, player) for cell in legal])
        last[player] = tile
    assert Counter(game.boards["1"].tiles) == Counter(game.boards["2"].tiles)
    assert len(set(game.boards["1"].tiles)) == len(shape)  # the set has each tile once


# Text and saves


@given(st.data(), testing.rules())
def test_a_board_is_read_back_from_its_text(data, rules):
    board = data.draw(testing.boards(rules))
    assert hp.Board.parse(str(board), rules) == board


@given(testing.rules(table=True).flatmap(testing.games))
def test_a_saved_game_opens_as_the_same_game(game):
    for opened in hp.Game.from_json(game.to_json()), hp.Game.from_json(game.to_json(), game.rules):
        assert opened == game
        assert opened.scores() == game.scores()


# Tranquility


def every_card(game):
    state, table = game._state, game.table
    islands = table.board.placed.values()
    finish = "wild" if tq.DeclareWild("finish") in game.history else "finish"
    return Counter(
        chain(
            *state.hands,
            *state.piles,
            *state.discards,
            state.exploration,
            table.market,
            ("wild" if island.wild else island.number for island in islands),
            ["storm"] * len(table.board.storms),
            ["start"] * table.started,
            [finish] * (tq.PlayFinish() in game.history),
        )
    )


@on_random_games(20)
def test_no_card_of_tranquility_appears_or_vanishes(history, dice):
    deal = history[0].deal
    dealt = Counter(chain(*deal.hands, *deal.piles, deal.exploration))
    islands = [dealt[number] for number in range(1, 81)]
    assert (max(islands), sum(islands)) == (1, 80 - getattr(history[0].mode, "removed", 0))
    for game in history:
        assert every_card(game) == dealt
