import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import hexpipes as hp
from hexpipes import testing
from hexpipes.render.rulebook import differences
from hexpipes.scoring.kinds import Adjusted, summed
from tests.samples import EvenLines, NinesBonus

JOKER = hp.Tile(hp.WILD, hp.WILD, hp.WILD)


def with_one_setting_changed(part, shape):
    """Each part that differs from this one in one number or one cell."""
    if not isinstance(part, Adjusted):
        for name, value in attrs.asdict(part).items():
            yield attrs.evolve(part, **{name: value + 1})
        yield 2 * part
        yield part.on(shape.cells[:1])
        return
    yield attrs.evolve(part, factor=part.factor + 1)
    if part.factor:
        yield attrs.evolve(part, factor=-part.factor)
    region = set(part.region(shape))
    for cells in filter(None, (region ^ {cell} for cell in shape)):
        yield part.factor * part.rule.on(cells)
    for name, value in attrs.asdict(part.rule).items():
        yield attrs.evolve(part, rule=attrs.evolve(part.rule, **{name: value + 1}))


@given(testing.rules(table=True))
def test_every_setting_of_the_scoring_is_said(rules):
    text, parts = rules.describe(), rules.scoring.parts
    for place, part in enumerate(parts):
        for changed in with_one_setting_changed(part, rules.shape):
            scoring = summed([*parts[:place], changed, *parts[place + 1 :]])
            assert attrs.evolve(rules, scoring=scoring).describe() != text


@given(st.lists(testing.placements(), min_size=2, max_size=2))
def test_every_placement_has_words_of_its_own(policies):
    assume(policies[0] != policies[1])
    assert len({hp.Rules(placement=policy).describe() for policy in policies}) == 2


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({}, "15 lines: 6 of 3 cells, 6 of 4 cells and 3 of 5 cells"),
        ({}, "so 8 tiles will never come"),
        ({"scoring": hp.BestRay(45)}, "gets 45 points"),
        ({"scoring": hp.BestRay()}, "its pipes all have the same number"),
        ({"scoring": hp.BestRay()}, "at least 2 players"),
        ({"scoring": -3 * hp.Pipes()}, "multiplied by 3, and taken off"),
        ({"scoring": hp.Pipes().on(hp.Shape.hexagon(1))}, "B2, B3, C2 to C4, D2 and D3"),
        ({"tiles": [*hp.STANDARD_TILES, JOKER] * 2}, "on 2 tiles. The other tiles are"),
        ({"tiles": hp.STANDARD_TILES[1:]}, "1-2-4, 1-2-8, 1-6-3"),
        ({"tiles": hp.PARITY_TILES}, "14 a sun and 13 a moon"),
        ({"start": hp.Board(hp.STANDARD.shape).place("C3", JOKER)}, "*-*-* on C3"),
        ({"shape": hp.STANDARD.shape | hp.Shape([(4, -2)])}, "three such lines: F1"),
    ],
)
def test_the_real_numbers_are_said(parts, words):
    assert words in hp.Rules(**parts).describe()


def test_a_rule_of_the_users_is_its_docstring_with_its_settings():
    @attrs.frozen
    class Goal(NinesBonus):
        """Each 9 scores
        ``bonus``.

        This is for programmers.
        """

        cells: tuple = ("A1", "B2")

    assert Goal(5).describe() == "Each 9 scores 5. (cells: A1, B2)"
    assert f"Goal: {Goal(5).describe()}" in hp.Rules(scoring=Goal(5)).describe()


def test_a_subclass_never_takes_the_words_of_a_built_in_rule():
    class Doubled(hp.Pipes):
        def points(self, line, key):
            return 2 * super().points(line, key)

    assert Doubled().describe() == "The variant's author has not described the rule Doubled."
    assert "(wild: 10)" in Doubled(wild=10).describe()


def test_an_override_is_used_and_stays_one_line_of_text():
    class Loud(EvenLines):
        def describe(self):
            return "Even\n\nlines \x1b[2J"

    assert "2 × Loud: Even lines \\x1b[2J These points" in hp.Rules(scoring=2 * Loud()).describe()


def test_differences_leave_out_what_is_standard():
    assert differences(hp.STANDARD) == "This is the standard game."
    text = differences(hp.Rules(placement=hp.Contiguous(), scoring=hp.Pipes() + NinesBonus()))
    assert hp.Contiguous().describe() in text
    assert "Besides the usual points for pipes, it scores Nines Bonus" in text
    assert "27 tiles" not in text
    assert "In place of the usual" in differences(hp.Rules(scoring=2 * hp.Pipes()))
