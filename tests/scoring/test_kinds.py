import dataclasses
from fractions import Fraction

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from tests.samples import BEST, PLAYED, EvenLines, MostLines, NinesBonus

BOARD = hp.Board.parse(BEST)


def total(board, scoring, rules=hp.STANDARD):
    return hp.score(board, attrs.evolve(rules, scoring=scoring)).total


@st.composite
def positions(draw):
    """Rules whose tiles have symbols, and a board for them."""
    shape = draw(testing.shapes())
    rules = hp.Rules(shape, draw(testing.tile_sets(len(shape), symbols=True)))
    return rules, draw(testing.boards(rules))


def any_scoring(shape=None):
    return testing.scorings(shape) | st.just(EvenLines()) | st.just(NinesBonus())


def plain_total(board, rule):
    points = 0
    for line in board.shape.lines:
        if all(board[cell] for cell in line.cells):
            keys = {rule.key(board[cell], line.axis) for cell in line.cells} - {hp.WILD}
            if len(keys) <= 1 and hp.BLANK not in keys:
                points += rule.points(line, keys.pop() if keys else hp.WILD)
    return points


@given(positions(), st.sampled_from([hp.Pipes(), hp.Pipes(10), hp.Rays(), EvenLines()]))
def test_the_scorer_agrees_with_a_plain_loop(position, rule):
    rules, board = position
    assert total(board, rule, rules) == plain_total(board, rule)


@given(st.data(), testing.rules())
def test_a_score_is_the_sum_of_its_awards(data, rules):
    score = hp.score(data.draw(testing.boards(rules)), rules)
    assert score.total == sum(award.points for award in score.awards)
    assert all(award.points and award.cells == award.line.cells for award in score.awards)


@given(st.data(), positions(), any_scoring())
def test_on_scores_the_cells_as_a_board_of_their_own(data, position, scoring):
    rules, board = position
    part = hp.Shape(data.draw(st.lists(st.sampled_from(rules.shape.cells), min_size=1)))
    cropped = hp.Board(part, [board[cell] for cell in part.cells])
    expected = total(cropped, scoring, hp.Rules(part, rules.tiles))
    assert total(board, scoring.on(part.cells), rules) == expected
    assert total(board, scoring.on(map(rules.shape.name, part.cells)), rules) == expected


def test_names_mean_the_same_cells_however_often_a_rule_is_narrowed():
    right = [cell for cell in hp.STANDARD.shape if cell.q > -2]
    assert total(BOARD, hp.Pipes().on(["A1", "B1"]).on(right)) == 9 + 7 + 8


def test_all_three_kinds_combine_and_keep_their_kind():
    scoring = 2 * (EvenLines() + NinesBonus() + MostLines()).on(hp.STANDARD.shape)
    kinds = hp.LineRule, hp.BoardRule, hp.TableRule
    assert all(map(isinstance, scoring.parts, kinds))
    boards = {"best": BOARD, "played": hp.Board.parse(PLAYED)}
    standings = hp.score_table(boards, hp.Rules(scoring=scoring))
    assert standings["best"].total == 2 * (plain_total(BOARD, EvenLines()) + 7 * 2 + 10)


def test_plain_rules_are_values():
    assert EvenLines(3) == EvenLines(3) != EvenLines(4)
    assert len({hp.Rules(scoring=EvenLines(3)), hp.Rules(scoring=EvenLines(3))}) == 1
    assert repr(hp.Pipes() + 2 * EvenLines(3)) == "Pipes(wild=0) + 2 * EvenLines(per_tile=3)"


@pytest.mark.parametrize(
    ("given", "kept"), [(40.0, 40), (Fraction(6, 2), 3), (Fraction(1, 2),) * 2]
)
def test_points_are_exact(given, kept):
    points = hp.Award("bonus", given, ()).points
    assert (points, type(points)) == (kept, type(kept))


class Giving(hp.BoardRule):
    def __init__(self, result):
        self.result = result

    def awards(self, board):
        return self.result


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Giving(None), "list of awards"),
        (lambda: Giving([5]), "Award"),
        (lambda: Giving([hp.Award("off", 1, [hp.Cell(9, 9)])]), "not a cell"),
        (lambda: Giving([hp.Award("half", 0.5, ())]), "whole number or a Fraction"),
        (lambda: EvenLines(Fraction(1, 7)), "whole number"),
        (lambda: hp.Pipes() + hp.Rays, r"Rays\(\)"),
        (lambda: hp.Pipes, r"Pipes\(\)"),
        (lambda: hp.Pipes().on(["Z9"]), "does not fit"),
        (lambda: NinesBonus().on([hp.Cell(9, 9)]), "does not fit"),
        (lambda: hp.Pipes().on("A1"), "list"),
        (lambda: hp.Pipes().on(["A1", 5]), "cells or names"),
        (lambda: Giving([hp.Award("one", 1, "A1")]), "as a list"),
        (lambda: hp.Pipes().on([]), "one or more"),
    ],
)
def test_a_faulty_rule_is_explained(make, message):
    with pytest.raises(hp.RulesError, match=message):
        total(BOARD, make())


class BestLine(hp.Pipes):
    def awards(self, board):
        return sorted(super().awards(board), key=lambda award: award.points)[-1:]


def test_a_line_rule_with_awards_of_its_own_is_scored_by_them():
    assert total(BOARD, BestLine()) == 36
    assert total(BOARD, 2 * BestLine().on(["A1", "A2", "A3"])) == 2 * 15
    assert hp.Rules(scoring=BestLine()).board_rules == (BestLine(),)


@pytest.mark.parametrize("other", [hp.BoardRule, hp.TableRule])
def test_a_rule_of_two_kinds_is_refused(other):
    both = type("Both", (EvenLines, other), {})
    for make in (lambda: hp.Rules(scoring=both()), lambda: 2 * both()):
        with pytest.raises(hp.RulesError, match="exactly one"):
            make()


@pytest.mark.parametrize("base", [hp.Pipes, hp.Rays, hp.BestRay, hp.Contiguous, hp.Free])
def test_a_subclass_of_a_built_in_rule_counts_its_own_settings(base):
    class Scaled(base):
        def __init__(self, factor):
            super().__init__()
            object.__setattr__(self, "factor", factor)

    assert Scaled(1) == Scaled(1) != Scaled(2)
    assert "factor=2" in repr(Scaled(2))


@pytest.mark.parametrize("base", [hp.Pipes, hp.Rays, hp.BestRay])
def test_a_subclass_takes_its_own_fields_by_position(base):
    @attrs.frozen
    class Scaled(base):
        factor: int

    assert attrs.asdict(Scaled(3)) == attrs.asdict(base()) | {"factor": 3}


@pytest.mark.parametrize("frozen", [attrs.frozen, dataclasses.dataclass(frozen=True)])
def test_a_subclass_of_pipes_scores_a_line_of_jokers(frozen):
    @frozen
    class Generous(hp.Pipes):
        bonus: int

        def points(self, line, key):
            return super().points(line, key) + self.bonus

    rules = hp.Rules(hp.Shape.hexagon(0), [hp.Tile(hp.WILD, 2, 3)], scoring=Generous(10))
    assert hp.score(hp.Board(rules.shape, rules.tiles), rules).total == 10 + 12 + 13


def test_awards_follow_a_number_that_a_rule_reads():
    factor = 1

    class Reading(hp.Pipes):
        def points(self, line, key):
            return factor * super().points(line, key)

    def points(rule):
        return sum(award.points for award in rule.awards(BOARD))

    assert [points(Reading()), points(2 * Reading()), points(3 * hp.Pipes())] == [307, 614, 921]
    factor = 10
    assert [points(Reading()), points(2 * Reading()), points(2 * hp.Pipes())] == [3070, 6140, 614]


@pytest.mark.parametrize("frozen", [attrs.frozen, dataclasses.dataclass(frozen=True)])
def test_each_frozen_rule_pays_by_its_own_fields(frozen):
    @frozen
    class Scaled(hp.LineRule):
        factors: object

        def key(self, tile, axis):
            return tile.pipes[axis]

        def points(self, line, key):
            return self.factors[0] * len(line) * key

    def points(rule):
        return sum(award.points for award in rule.awards(BOARD))

    assert points(Scaled((1,))) == 307
    assert points(Scaled((2,))) == 614
    # A list may change between two rules that hold it.
    factors = [1]
    assert points(Scaled(factors)) == 307
    factors[0] = 3
    assert points(Scaled(factors)) == 921


def test_a_frozen_rule_follows_the_variables_that_it_reads():
    @attrs.frozen
    class Flat(hp.LineRule):
        def key(self, tile, axis):
            return tile.pipes[axis] if axis in axes else hp.BLANK

        def points(self, line, key):
            return prize

    rules = hp.Rules(scoring=Flat())
    for prize, axes in (2, {0, 1, 2}), (0, {0, 1, 2}), (3, {0, 1, 2}), (3, {0}):
        total = 5 * len(axes) * prize
        assert hp.score(BOARD, rules).total == total
        assert sum(award.points for award in Flat().awards(BOARD)) == total


def test_a_rule_that_is_changed_scores_and_saves_as_a_new_one_would():
    class Remainders(hp.LineRule):
        def __init__(self, divisor):
            self.divisor = divisor

        def key(self, tile, axis):
            return tile.pipes[axis] % self.divisor

        def points(self, line, key):
            return len(line)

    rule = Remainders(1)
    rules, board = hp.Rules(scoring=rule), hp.Board(BOARD.shape, hp.STANDARD_TILES[:19])
    game = hp.Game.new(rules, seed=1).place("A1")
    assert (hp.score(board, rules).total, len(rule.awards(board))) == (57, 15)
    before = game.to_json()
    rule.divisor = 10
    fresh = hp.Rules(scoring=Remainders(10))
    assert hp.score(board, rules).total == hp.score(board, fresh).total < 57
    assert rule.awards(board) == Remainders(10).awards(board)
    assert before != game.to_json() == hp.Game.from_json(game.to_json(), fresh).to_json()


def test_a_table_rule_may_pay_only_the_players():
    class Stranger(hp.TableRule):
        def awards(self, boards):
            return {"nobody": []}

    with pytest.raises(hp.RulesError, match="players' names"):
        hp.score_table({"red": BOARD}, hp.Rules(scoring=Stranger()))


def test_a_multiplied_award_says_so():
    assert (2 * hp.Pipes()).awards(BOARD)[0].label == "vertical 3 × 5, × 2"


class Symbols(hp.LineRule):
    needs_symbols = True

    def key(self, tile, axis):
        return tile.symbol

    def points(self, line, key):
        return 3


def test_a_rule_that_needs_symbols_scores_no_tile_without_one():
    board = hp.Board.parse("A1=578s A2=528s A3=564s C3=974")
    with pytest.raises(hp.MissingSymbolError, match="974"):
        hp.score(board, hp.Rules(scoring=Symbols()))
    assert hp.score(board, hp.Rules(scoring=Symbols().on(["A1"]))).total == 9
    with pytest.raises(hp.MissingSymbolError, match="974"):
        hp.Rays().awards(board.place("C1", "123s").place("C2", "124s"))


def test_a_line_rule_is_asked_only_about_its_own_lines():
    class Rising(hp.Pipes):
        def scored_lines(self, shape):
            return [line for line in shape.lines if line.axis is hp.Axis.RISING]

        def key(self, tile, axis):
            return {hp.Axis.RISING: tile.rising}[axis]

    rising = [a.points for a in hp.score(BOARD).awards if a.line.axis is hp.Axis.RISING]
    assert total(BOARD, Rising()) == sum(rising)


def test_scored_lines_must_be_lines():
    class Named(hp.Pipes):
        def scored_lines(self, shape):
            return [["C2", "D2", "D3"]]

    with pytest.raises(hp.RulesError, match="each of the scored_lines of Named must be a Line"):
        hp.Rules(scoring=Named())
