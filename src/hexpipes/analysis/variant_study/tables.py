"""A study's figures in tables, each with the notes that explain its rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hexpipes._common.wording import listed
from hexpipes.analysis.variant_study.experts import EXPERTS_TO_COMPARE
from hexpipes.analysis.variant_study.findings import Estimate, Findings, shares_by_game
from hexpipes.analysis.variant_study.gaps import Gaps
from hexpipes.analysis.variant_study.intervals import mean_interval, rate_interval
from hexpipes.analysis.variant_study.words import figure, part_names, percent
from hexpipes.render.rulebook import part_words

MARGINS = (
    "Each ± is a 95% confidence interval: 19 times in 20, endless games by these players would "
    "give a figure within it. So 24% ± 7 means 17% to 31%, and 3% ± 9 means up to 12%. An average "
    "without one was the same in every game. Gaps between players or variants get a wider ±, since "
    "among many comparisons one may stand out by chance. A study's effort is a setting: more of it "
    "plays more games, and takes longer."
)

_EXPERTS = {
    "given": "the one that was given",
    "built in": "the one that comes with hexpipes",
    "learned": "one that taught itself for this study, and may play better after more effort",
}


class FigureTable(NamedTuple):
    """Each row is its heading, and then a figure for each column."""

    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    notes: list[str]


def tables(studied: Mapping[str, Findings], gaps: Gaps) -> Iterator[FigureTable]:
    """The tables, from top to bottom."""

    def table(title: str, columns: list[dict[str, str]], notes: Iterator[str]) -> FigureTable:
        headings = dict.fromkeys(heading for column in columns for heading in column)
        rows = [(each, *(column.get(each, "") for column in columns)) for each in headings]
        return FigureTable(title, tuple(studied), rows, list(notes))

    all_found = list(studied.values())
    has_table_rules = any(found.rules.table_rules for found in all_found)
    totals = [_totals(found, has_table_rules) for found in all_found]
    yield table("Totals", totals, _totals_notes(studied, has_table_rules))
    if gaps.between:
        yield _differences(studied, gaps)
    yield table("Where the points come from", [*map(_parts, all_found)], _parts_notes(studied))
    yield table("Luck", [*map(_luck, all_found)], _luck_notes(all_found[0].players))


def rate(share: Estimate, found: Findings) -> str:
    """How often something happened in the variant's games."""
    return percent(rate_interval(share.value, found.plan.games))


def _totals(found: Findings, has_table_rules: bool) -> dict[str, str]:
    figures = {"Games": f"{found.plan.games:,}", "Players at the table": str(found.players)}
    for player, result in found.totals.items():
        average = mean_interval(result.totals)
        figures[f"{player.capitalize()} play averages"] = figure(average)
    without = ", without table rules" if has_table_rules else ""
    figures[f"Best board found{without}"] = str(found.best.total)
    bound = found.best.bound
    figures[f"No board exceeds{without}"] = "unknown" if bound is None else str(bound)
    return figures


def _totals_notes(studied: Mapping[str, Findings], has_table_rules: bool) -> Iterator[str]:
    yield (
        "Three kinds of computer player each play that many games, on the same deals. Random play "
        "puts each tile on any legal cell. Simple play goes for the likeliest lines and takes "
        "other points as they come. The expert plans for every rule."
    )
    by_origin = defaultdict(list)
    for name, found in studied.items():
        by_origin[found.origin].append(name)
    for origin, names in by_origin.items():
        where = f" for {listed(names)}" if len(by_origin) > 1 else ""
        yield f"The expert{where} is {_EXPERTS[origin]}."
    if has_table_rules:
        yield (
            "A table rule compares the players' boards. The averages include its points, with "
            "experts in the other seats. The best board stands alone, so it leaves them out."
        )
    yield (
        "The best board is the best that a search found or that anyone played. The search may "
        "choose any tiles and put them anywhere."
    )
    if not all(found.best.proven for found in studied.values()):
        yield "A better board may exist, unless it has reached the total that no board exceeds."


def _differences(studied: Mapping[str, Findings], gaps: Gaps) -> FigureTable:
    rows = [
        (f"{second} minus {first}", *(figure(gap) if gap else "" for gap in between))
        for (first, second), between in gaps.between.items()
    ]
    notes = [
        "How many more points a game each player scores in one variant than in the other. A gap "
        "within its ± may be chance."
    ]
    origins = {found.origin for found in studied.values()}
    if "learned" in origins:
        notes.append(
            f"Learning has luck of its own, so {EXPERTS_TO_COMPARE} experts were learned for a "
            "variant and took turns. The ± is wider where they disagree."
        )
    if len(origins) > 1:
        notes.append("The expert that was given may be stronger or weaker, so it is not compared.")
    return FigureTable("Differences", ("Simple play", "Expert play"), rows, notes)


def _parts(found: Findings) -> dict[str, str]:
    figures = {}
    parts = zip(part_names(found.rules), found.paid, shares_by_game(found), strict=True)
    for name, paid, shares in parts:
        figures[f"Expert's points from {name}"] = figure(mean_interval(paid))
        figures[f"Share from {name}"] = percent(mean_interval(shares))
    return figures


def _parts_notes(studied: Mapping[str, Findings]) -> Iterator[str]:
    yield (
        "The points are those of the expert's average game. A share compares them with all the "
        "parts' points, added without their signs, so a penalty has a negative share."
    )
    users: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for variant, found in studied.items():
        for name, part in zip(part_names(found.rules), found.rules.scoring.parts, strict=True):
            users[name][part_words(part, found.rules.shape)].append(variant)
    for name, by_meaning in users.items():
        for text, variants in by_meaning.items():
            where = f" in {listed(variants)}" if len(by_meaning) > 1 else ""
            yield f"{name}{where}: {text}"


def _luck(found: Findings) -> dict[str, str]:
    figures = {
        f"{player.capitalize()} play beats the expert": rate(upsets, found)
        for player, upsets in found.upsets.items()
    }
    if found.ties:
        figures[f"{found.players} experts tie for the top"] = rate(found.ties, found)
    return figures


def _luck_notes(players: int) -> Iterator[str]:
    yield (
        "How often that player scores more than the expert on the same deal. A draw does not "
        "count. Near 50%, luck decides who wins, or the expert has more to learn. Near 0%, skill "
        "decides, or the games end level."
    )
    if players > 1:
        yield (
            "A tie is a game whose highest total is shared. The experts are copies of one player, "
            "and vary only their first moves. So they tie, also for a table rule's bonus, more "
            "often than people would."
        )
