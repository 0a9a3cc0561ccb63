"""Scores and standings as HTML for notebooks. Text takes its colour from the page."""

from collections.abc import Iterable, Sequence

from hexpipes.render.reports import award_rows, caveat, ranking, slips
from hexpipes.render.svg import element, escaped
from hexpipes.results import Score, Standings


def score_html(score: Score) -> str:
    """The picture, beside a table of the awards and the rule used."""
    picture = "" if score.board is None else score.to_svg()
    return panel(picture, element("div", _awards_table(score), _rule_used(score)))


def standings_html(standings: Standings) -> str:
    """The boards, the ranking, and each player's awards folded away."""
    ranked = ranking(standings)
    best = ranked[0][2]
    summary = [
        _table(("Place", "Player", "Total"), [(n, name, score.total) for n, name, score in ranked]),
        *(element("p", element("strong", escaped(note))) for note in slips(standings)),
        *(
            element("details", element("summary", escaped(name)), _awards_table(score))
            for _, name, score in ranked
        ),
        _rule_used(best),
    ]
    return panel("" if best.board is None else standings.to_svg(), element("div", *summary))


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
    table = _table(("Award", "Cells", "Points"), [*award_rows(score), ("Total", "", score.total)])
    return table + (element("p", escaped(note)) if (note := caveat(score)) else "")


def _rule_used(score: Score) -> str:
    return element("p", "Scored by ", element("code", escaped(repr(score.rules.scoring))))


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def row(tag: str, values: Sequence[object]) -> str:
        sides = ("left", "left", "right")
        cells = (
            element(tag, escaped(value), style=f"text-align:{side};padding:2px 8px")
            for value, side in zip(values, sides, strict=True)
        )
        return element("tr", *cells)

    body = (row("td", values) for values in rows)
    return element("table", element("thead", row("th", headings)), element("tbody", *body))
