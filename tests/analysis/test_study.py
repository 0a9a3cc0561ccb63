import dataclasses
import re

import attrs
import pytest

import hexpipes as hp
from hexpipes.analysis import Study, best_board, study
from hexpipes.analysis.variant_study import findings
from hexpipes.analysis.variant_study.experts import origins
from hexpipes.bots import Expert
from hexpipes.cli import main
from tests.browser import chromium, needs_chromium
from tests.samples import MostLines, NinesBonus, Ring, column

# Every tile is placed and pays for itself, so the nines always give 6 points, and the pipes 57.
CERTAIN = hp.Rules(
    column(3), hp.STANDARD_TILES.take("923 964 978"), scoring=hp.Pipes() + NinesBonus()
)
SMALL = hp.Rules(hp.Shape([(0, 0), (0, 1), (1, 0), (1, 1)]), hp.PARITY_TILES[::4])


def words(page):
    return " ".join(str(page).split())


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
    assert "Share from Nines Bonus 9.5%" in words(pair)


def test_a_table_rule_seats_enough_players_and_counts_ties():
    shape = SMALL.shape | hp.Shape([(2, 0)])  # on four cells, experts nearly always tie
    rules = attrs.evolve(SMALL, shape=shape, scoring=hp.Pipes() + hp.BestRay())
    (found,) = study(rules, effort=0.1).values()
    assert found.players == 2
    assert 0 < found.ties.value < 1
    assert found.points[1].value > 0


def test_the_command_sets_variants_side_by_side(tmp_path, capsys):
    small, certain = (f"{__name__}:{name}" for name in ("SMALL", "CERTAIN"))
    page = tmp_path / "page.html"
    others = ["--versus", certain, "--versus", small]
    main(["study", "--rules", small, *others, "--effort", "0.01", "--html", str(page)])
    assert f"Totals SMALL CERTAIN {small}" in words(capsys.readouterr().out)
    assert f"A study of SMALL, CERTAIN and {small}" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("arguments", [{"effort": 0}, {"players": 0}, {"rules": "standard"}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(hp.RulesError):
        study(**arguments)


def test_rules_of_one_name_each_get_a_row():
    @attrs.frozen
    class Described(NinesBonus):
        text: str = "a bonus for every tile that has a nine on it"
        edition: int = 1

    rules = attrs.evolve(CERTAIN, scoring=Described() + Described(edition=2))
    assert str(study(rules, effort=0.01)).count("Share from") == 2


def test_no_variant_is_dropped_for_its_name():
    with pytest.raises(hp.RulesError, match='named "B"'):
        study({"B": CERTAIN}, SMALL)


def test_a_table_rule_is_asked_only_about_tables_of_the_size_given():
    class Duel(hp.TableRule):
        def awards(self, boards):
            first, second = boards
            return {name: [hp.Award("played", 5, ())] for name in (first, second)}

    rules = attrs.evolve(CERTAIN, scoring=hp.Pipes() + Duel())
    (found,) = study(rules, players=2, effort=0.01).values()
    assert found.totals["expert"].mean == 62


def test_the_best_board_is_never_below_one_that_was_played(monkeypatch):
    def poor_search(*, rules, **_):
        board = hp.Board(rules.shape, rules.tiles[:4])
        return attrs.evolve(
            best_board(rules=rules), board=board, total=hp.score(board, rules).total
        )

    monkeypatch.setattr(findings, "best_board", poor_search)
    (found,) = study(SMALL, effort=0.02).values()
    assert found.best.total == max(each.totals.max() for each in found.totals.values())
    assert found.best.score.total == found.best.total > poor_search(rules=SMALL).total


def test_every_row_comes_from_the_table_that_the_page_states():
    class Heads(hp.TableRule):
        def awards(self, boards):
            return {name: [hp.Award("heads", 100 * len(boards), ())] for name in boards}

    rules = attrs.evolve(CERTAIN, scoring=hp.Pipes() + Heads())
    result = study(rules, CERTAIN, effort=0.01)
    assert {each.mean for each in result["A"].totals.values()} == {257}
    assert result["B"].players == 2
    assert "Every figure comes from a table of 2 players." in words(result)
    assert "Best board found, without table rules 57 63" in words(result)
    with pytest.raises(hp.RulesError, match="at least 2 players"):
        study(rules, players=1)


@pytest.mark.parametrize("bonus", [-18, -19])
def test_a_penalty_has_a_negative_share_of_the_absolute_points(bonus):
    result = study(attrs.evolve(CERTAIN, scoring=hp.Pipes() + NinesBonus(bonus)), effort=0.01)
    whole = 57 - 3 * bonus
    shares = [share.value for share in result["the variant"].shares]
    assert shares == pytest.approx([57 / whole, 3 * bonus / whole])
    assert re.search(r"Share from Nines Bonus -\d\d", words(result))


def test_rules_that_pay_nothing_have_a_page():
    text = words(study(attrs.evolve(CERTAIN, scoring=0 * hp.Pipes() + NinesBonus(0)), effort=0.01))
    assert "0 × Pipes gives none of the points" in text
    assert "Nines Bonus gives none of the points" in text
    assert "nan" not in text.split()


def test_the_page_opens_with_skill_parts_and_differences(pair):
    opening = words(pair).partition("Each ± is a 95% confidence interval")[0]
    assert "<b>sure and small differ, but so do their deals." in opening
    assert "small: Skill matters: the expert scores" in opening
    assert "gives a sign that the expert does better than random play" in opening
    assert "The part that counts most is Pipes, with a share of 90.5%." in opening


def test_the_page_opens_with_how_each_variant_differs_and_names_a_part_that_hardly_counts():
    scoring = 3 * hp.Pipes() + NinesBonus(1)
    rules = attrs.evolve(CERTAIN, placement=hp.Contiguous(), scoring=scoring)
    text = words(study({"Touching": rules}, effort=0.01))
    assert text.startswith("The rules of Touching: This is the standard game, but for")
    assert hp.Contiguous().describe() in text.partition("Each ±")[0]
    assert "Nines Bonus gives almost none of the points: 1.7%." in text
    assert "Pipes gives" not in text


def test_too_few_games_say_so_and_name_an_effort_that_gives_enough():
    opening = words(study(SMALL, effort=0.001))
    effort = re.search(r"Only 10 games: too few .*? at least ([\d.]+)\. ", opening)[1]
    assert "games: too few" not in words(study(SMALL, effort=float(effort)))


def test_rules_are_explained_without_python():
    @dataclasses.dataclass(frozen=True)
    class NinePoints(hp.BoardRule):
        per_nine: int

        def awards(self, board):
            return []

    scoring = hp.Pipes() + 2 * hp.Rays(sun=8).on(["A1", "A2"]) + NinePoints(3)
    result = study(attrs.evolve(SMALL, scoring=scoring), effort=0.01)
    assert "2 × Rays on A1 and A2: A full line whose tiles all show a sun" in words(result)
    assert "is a sunray, and scores 8 for each tile" in words(result)
    assert "has not described the rule Nine Points. (per nine: 3)" in words(result)
    assert not re.search(r"\w\(|=|`|Heuristic", str(result))


def test_an_expert_for_another_game_is_refused():
    table = attrs.evolve(SMALL, scoring=hp.Pipes() + MostLines())
    expert = Expert.learn(table, players=3, effort=0.001)
    with pytest.raises(hp.RulesError, match="learned for 3 players"):
        study(table, expert=expert)
    with pytest.raises(hp.RulesError, match="for other rules"):
        study(SMALL, CERTAIN, expert=expert)


def test_a_given_expert_plays_its_variant_and_is_not_compared_with_a_learned_one(tmp_path, capsys):
    path = tmp_path / "small.npz"
    Expert.learn(SMALL, effort=0.001).save(path)
    command = ["study", "--rules", f"{__name__}:CERTAIN", "--effort=0.01", f"--expert-file={path}"]
    assert main(command) == 1
    assert "other rules than this study's; leave out --expert-file" in capsys.readouterr().err
    assert main([*command, "--versus", f"{__name__}:SMALL"]) == 0
    text = words(capsys.readouterr().out)
    assert "The expert for SMALL is the one that was given." in text
    assert "Only simple play is compared" in text


def test_a_built_in_expert_does_not_meet_a_learned_one():
    assert origins({"a": hp.STANDARD}, 1, None) == {"a": "built in"}
    assert origins({"a": hp.STANDARD, "b": SMALL}, 1, None) == {"a": "learned", "b": "learned"}


def test_the_command_writes_before_it_prints_and_prints_even_so(tmp_path, capsys, monkeypatch):
    def broken(*_):
        raise OSError("it broke")

    page, certain = tmp_path / "page.html", f"{__name__}:CERTAIN"
    command = ["study", "--rules", certain, "--effort=0.01", f"--html={page}"]
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout.write", broken)
        assert main(command) == 1
    assert "A study of CERTAIN" in page.read_text(encoding="utf-8")
    monkeypatch.setattr("hexpipes.cli.study.write_text", broken)
    assert main(command) == 1
    assert "Expert play averages" in capsys.readouterr().out


@needs_chromium
def test_the_page_fits_a_phone_with_each_figure_on_one_line(pair):
    many = Study(dict.fromkeys(("red", "green", "blue", "black"), pair["small"]))
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.set_content(many.to_html())
        widths = page.locator("html, div").evaluate_all("all => all.map(e => e.scrollWidth)")
        lines = page.locator("td", has_text="±").evaluate_all(
            """cells => cells.map(cell => {
                const range = document.createRange();
                range.selectNodeContents(cell);
                return range.getClientRects().length;
            })"""
        )
        rights = page.locator("table").evaluate_all(
            "all => all.map(e => e.getBoundingClientRect().right)"
        )
    assert max(widths + rights) <= 360
    assert set(lines) == {1}


def test_a_line_pays_only_as_a_whole_and_after_its_penalty():
    shape = hp.Shape.hexagon(1)
    rules = hp.Rules(shape, scoring=hp.Pipes() + -2 * hp.Pipes().on(["B1", "B2", "B3"]))
    bonus = hp.Rules(shape, scoring=hp.Pipes() + 2 * hp.Pipes().on(["B2"]))
    result = study({"penalty": rules, "bonus": bonus}, effort=0.05, progress=False)
    vertical, rising, _ = shape.lines_through("B2")
    assert result["penalty"].lines[vertical].value == 0
    assert result["bonus"].lines[rising].value < 1
    assert b"-2 \xd7 Pipes" in str(result).encode("cp1252")
    assert "multiplied by 2, and taken off the total" in result.to_html()


def test_a_line_that_bends_is_studied_with_the_straight_ones():
    class Corner(Ring):
        names = "A1", "A2", "B2"

    tiles = hp.TileSet.product([9], [2, 6], [3, 4])
    result = study(hp.Rules(SMALL.shape, tiles, scoring=hp.Pipes() + Corner()), effort=0.01)
    (found,) = result.values()
    (corner,) = Corner().scored_lines(SMALL.shape)
    assert [*found.lines] == [*SMALL.shape.lines, corner]
    assert found.lines[corner].value == 1
    assert "A1 A2 B2 bent 100%" in words(result)
    assert "<img" in result.to_html()


def test_the_least_effort_leaves_time_to_prove_the_best_board():
    rules = hp.Rules(scoring=hp.Pipes() + Ring())
    plan = findings.StudySettings(players=1, games=2, effort_per_game=1, seed=0, search_seconds=0)
    expert = Expert.learn(rules, effort=0.001)
    best = findings.findings_of(rules, [expert], "learned", plan, lambda share: None).best
    assert (best.total, best.proven) == (329, True)
