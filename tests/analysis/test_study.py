import re

import attrs
import pytest

import hexpipes as hp
from hexpipes.analysis import study
from hexpipes.cli import main
from tests.samples import NinesBonus, column

# Every tile is placed and pays for itself, so the nines always give 6 points, and the pipes 57.
CERTAIN = hp.Rules(
    column(3), hp.STANDARD_TILES.take("923 964 978"), scoring=hp.Pipes() + NinesBonus()
)
SMALL = hp.Rules(hp.Shape([(0, 0), (0, 1), (1, 0), (1, 1)]), hp.PARITY_TILES[::4])


@pytest.fixture(scope="module")
def pair():
    return study({"<b>sure": CERTAIN, "small": SMALL}, effort=0.5)


def test_a_game_without_chance_has_exact_figures(pair):
    found = pair["<b>sure"]
    assert {each.mean for each in found.totals.values()} == {63} == {found.best.total}
    assert found.points == ((57, 0), (6, 0))
    assert [share.value for share in found.shares] == pytest.approx([57 / 63, 6 / 63])
    assert {rate.value for rate in found.lines.values()} == {1}
    assert (found.upsets["random"].value, found.ties) == (0, None)


def test_the_figures_of_a_game_of_skill_agree(pair):
    found = pair["small"]
    random, expert = found.totals["random"], found.totals["expert"]
    assert random.mean + 3 * random.stderr < expert.mean < found.best.total
    assert found.points[0] == pytest.approx((expert.mean, expert.stderr))
    assert found.upsets["random"].value == (random.totals > expert.totals).mean() > 0
    assert all((rate.value == 1) == (len(line.cells) == 1) for line, rate in found.lines.items())


def test_the_page_is_self_contained_and_keeps_names_as_text(pair):
    page = pair.to_html()
    assert "<b>" not in page
    assert {source[:5] for source in re.findall('(?:src|href)="([^"]*)', page)} == {"data:"}
    assert pair._repr_html_() in page
    assert re.search(r"Share from NinesBonus\(bonus=2\) +9.5% ± 0.0", str(pair))


def test_a_table_rule_seats_enough_players_and_counts_ties():
    rules = attrs.evolve(SMALL, scoring=hp.Pipes() + hp.BestRay())
    (found,) = study(rules, effort=0.1).values()
    assert found.players == 2
    assert 0 < found.ties.value < 1
    assert found.points[1].value > 0


def test_the_command_sets_two_variants_side_by_side(tmp_path, capsys):
    small, certain = (f"{__name__}:{name}" for name in ("SMALL", "CERTAIN"))
    page = tmp_path / "page.html"
    main(["study", "--rules", small, "--versus", certain, "--effort", "0.05", "--html", str(page)])
    assert re.match(r" +SMALL +CERTAIN\n", capsys.readouterr().out)
    assert "A study of SMALL and CERTAIN" in page.read_text()


@pytest.mark.parametrize("arguments", [{"effort": 0}, {"players": 0}, {"rules": "standard"}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(hp.RulesError):
        study(**arguments)


def test_rules_whose_long_names_begin_alike_each_get_a_row():
    @attrs.frozen
    class Described(NinesBonus):
        text: str = "a bonus for every tile that has a nine on it"
        edition: int = 1

    rules = attrs.evolve(CERTAIN, scoring=Described() + Described(edition=2))
    assert str(study(rules, effort=0.01)).count("Share from") == 2


def test_no_variant_is_dropped_for_its_name():
    with pytest.raises(hp.RulesError, match='named "B"'):
        study({"B": CERTAIN}, SMALL)
