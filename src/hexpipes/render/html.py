"""Scores and standings as HTML for notebooks. Text takes its colour from the page."""

from collections.abc import Iterable, Sequence

from hexpipes._common.drawable import image
from hexpipes._common.theme import Theme
from hexpipes.game import Game
from hexpipes.match import Match
from hexpipes.render.games import match_status, next_step_picture, player_pictures, status
from hexpipes.render.reports import award_rows, caveat, ranking, slips
from hexpipes.render.results import score_picture
from hexpipes.render.svg import Picture, beside, element, escaped
from hexpipes.render.tiles import tile_picture
from hexpipes.results import Score, Standings
from hexpipes.tiles import Tile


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
    summary = [
        ranking_table(standings),
        *_warnings(standings),
        *(
            element("details", element("summary", escaped(name)), _awards_table(score))
            for _, name, score in ranked
        ),
        _rule_used(ranked[0][2]),
    ]
    return panel(*board_images(standings), element("div", *summary))


def board_images(standings: Standings, theme: Theme | None = None) -> list[str]:
    """Each player's scored board, best first."""
    return [
        small_image(score_picture(score, f"{place}. {name}"), f"{name}: {score.total}", theme)
        for place, name, score in ranking(standings)
        if score.board
    ]


def ranking_table(standings: Standings) -> str:
    """Places, names and totals."""
    rows = [(place, name, score.total) for place, name, score in ranking(standings)]
    return table(("Place", "Player", "Total"), rows)


def game_html(game: Game) -> str:
    """What happens next, and each player's board."""
    if len(game.players) == 1:
        return image(game.to_svg())
    boards = map(small_image, player_pictures(game), game.players)
    return panel(image(next_step_picture(game).to_svg(status(game))), *boards)


def match_html(match: Match) -> str:
    """The totals so far, above the round in play."""
    heading = element("p", element("strong", escaped(match_status(match))))
    totals = panel(element("div", heading, ranking_table(match.scores())))
    if match.is_over:  # the last round's own verdict would be taken for the match's
        return totals + panel(*map(small_image, player_pictures(match.game), match.game.players))
    return totals + game_html(match.game)


def tiles_html(tiles: Sequence[Tile]) -> str:
    """Tiles in threes."""
    threes = (tiles[start : start + 3] for start in range(0, len(tiles), 3))
    return panel(
        *(
            small_image(beside(map(tile_picture, each), 6), " ".join(map(str, each)))
            for each in threes
        )
    )


def small_image(picture: Picture, title: str, theme: Theme | None = None) -> str:
    """A picture at the size for standing beside others."""
    return image(picture.scaled(0.75).to_svg(title, theme))


def panel(*parts: str) -> str:
    """Markup side by side, wrapping on a narrow page."""
    return element(
        "div",
        *parts,
        style="display:flex;flex-wrap:wrap;gap:16px;align-items:flex-start",
        # Notebooks would otherwise typeset a name such as $x$ as mathematics.
        class_="tex2jax_ignore mathjax_ignore",
    )


def document(title: str, body: str) -> str:
    """A whole HTML file, which loads nothing else."""
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f'<meta name="color-scheme" content="light dark"><title>{escaped(title)}</title>'
        '<body style="font-family:system-ui,sans-serif;max-width:900px;margin:auto;padding:12px">'
        f"<h1>{escaped(title)}</h1>{body}</body></html>"
    )


def _awards_table(score: Score) -> str:
    awards = table(("Award", "Cells", "Points"), [*award_rows(score), ("Total", "", score.total)])
    return awards + (element("p", escaped(note)) if (note := caveat(score)) else "")


def _warnings(result: Score | Standings) -> list[str]:
    return [element("p", element("strong", escaped(note))) for note in slips(result)]


def _rule_used(score: Score) -> str:
    return element("p", "Scored by ", element("code", escaped(repr(score.rules.scoring))))


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    align: str = "<<>",
    wraps: bool = False,
) -> str:
    """``align`` has ``<`` or ``>`` for each column. One that ``wraps`` fits a narrow page."""
    padding = "padding:2px 4px" if wraps else "padding:2px 8px"
    words = ";overflow-wrap:anywhere;min-width:6.5em" if wraps else ""
    styles = [
        f"text-align:left;{padding}{words}" if side == "<" else f"text-align:right;{padding}"
        for side in align
    ]

    def row(tag: str, values: Sequence[object]) -> str:
        cells = (
            element(tag, escaped(value), style=style)
            for value, style in zip(values, styles, strict=True)
        )
        return element("tr", *cells)

    body = (row("td", values) for values in rows)
    parts = element("thead", row("th", headings)), element("tbody", *body)
    return element("table", *parts, style="font-size:min(1em,3.7vw)" if wraps else None)
