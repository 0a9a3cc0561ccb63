"""Scores and standings as HTML for notebooks. Text takes its colour from the page."""

from collections.abc import Iterable, Sequence

from hexpipes._common.drawable import image
from hexpipes.render.reports import award_rows, caveat, ranking, slips
from hexpipes.render.results import score_picture
from hexpipes.render.svg import element, escaped
from hexpipes.results import Score, Standings


def score_html(score: Score) -> str:
    """The picture, beside a table of the awards and the rule used."""
    picture = (
        "" if score.board is None else image(score_picture(score).to_svg(f"Score {score.total}"))
    )
    return panel(
        picture, element("div", *_warnings(score), _awards_table(score), _rule_used(score))
    )


def standings_html(standings: Standings) -> str:
    """The boards, the ranking, and each player's awards folded away."""
    ranked = ranking(standings)
    best = ranked[0][2]
    summary = [
        table(("Place", "Player", "Total"), [(n, name, score.total) for n, name, score in ranked]),
        *_warnings(standings),
        *(
            element("details", element("summary", escaped(name)), _awards_table(score))
            for _, name, score in ranked
        ),
        _rule_used(best),
    ]
    boards = (
        image(
            score_picture(score, f"{place}. {name}").scaled(0.75).to_svg(f"{name}: {score.total}")
        )
        for place, name, score in ranked
        if score.board
    )
    return panel(*boards, element("div", *summary))


def panel(*parts: str) -> str:
    """Markup side by side, wrapping on a narrow page."""
    return element(
        "div",
        *parts,
        style="display:flex;flex-wrap:wrap;gap:16px;align-items:flex-start",
        # Notebooks would otherwise typeset a name such as $x$ as mathematics.
        class_="tex2jax_ignore mathjax_ignore",
    )


def _awards_table(score: Score) -> str:
    awards = table(("Award", "Cells", "Points"), [*award_rows(score), ("Total", "", score.total)])
    return awards + (element("p", escaped(note)) if (note := caveat(score)) else "")


def _warnings(result: Score | Standings) -> list[str]:
    return [element("p", element("strong", escaped(note))) for note in slips(result)]


def _rule_used(score: Score) -> str:
    return element("p", "Scored by ", element("code", escaped(repr(score.rules.scoring))))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], align: str = "<<>") -> str:
    """``align`` has ``<`` or ``>`` for each column."""
    sides = ["left" if side == "<" else "right" for side in align]

    def row(tag: str, values: Sequence[object]) -> str:
        cells = (
            element(tag, escaped(value), style=f"text-align:{side};padding:2px 8px")
            for value, side in zip(values, sides, strict=True)
        )
        return element("tr", *cells)

    body = (row("td", values) for values in rows)
    return element("table", element("thead", row("th", headings)), element("tbody", *body))
