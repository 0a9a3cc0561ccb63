"""A scorebook as HTML, for a notebook or a page of its own."""

from hexpipes._common.drawable import image
from hexpipes._common.wording import counted
from hexpipes.render import html
from hexpipes.render.svg import element, escaped
from hexpipes.season.book import Scorebook
from hexpipes.season.pictures.charts import MOST_PLAYERS_DRAWN, chart_key, player_charts
from hexpipes.season.pictures.reports import Potential, game_rows, player_rows, season_heading

#: A notebook keeps its outputs, so it is given only so many games and notes.
_MOST_IN_A_NOTEBOOK = 200
_MOST_UNFOLDED_NOTES = 5


def season_html(book: Scorebook) -> str:
    """The season's table, any notes, each player's chart, and the latest games folded away."""
    return _body(book, None, _MOST_IN_A_NOTEBOOK)


def season_document(book: Scorebook, potential: Potential | None = None) -> str:
    """A whole HTML file, with every game and every note."""
    return html.document("Season", _body(book, potential, None))


def _body(book: Scorebook, potential: Potential | None, limit: int | None) -> str:
    heading = element("p", element("strong", escaped(season_heading(book))))
    notes = _notes([*book.notes, *(potential.notes if potential else ())], limit)
    if not book:
        return html.panel(_wide(heading, notes))
    charts = [image(chart.to_svg(f"{name}'s totals")) for name, chart in player_charts(book)]
    key = chart_key(book)
    if len(book.players) > MOST_PLAYERS_DRAWN:
        key += f" The first {MOST_PLAYERS_DRAWN} players are drawn."
    return html.panel(
        _wide(heading, _players(book, potential), notes),
        *charts,
        _wide(element("p", escaped(key)), _games(book, potential, limit)),
    )


def _players(book: Scorebook, potential: Potential | None) -> str:
    headings, *rows = player_rows(book, potential)
    table = html.table(headings, rows, "<" + ">" * (len(headings) - 1), wraps=True)
    # On a phone, the shares fit only in smaller type.
    return element("div", table, style="font-size:min(1em,3.3vw)") if potential else table


def _games(book: Scorebook, potential: Potential | None, limit: int | None) -> str:
    headings, *rows = game_rows(book, potential)
    shown = rows[-limit:] if limit else rows
    summary = "Each game" if len(shown) == len(rows) else f"The last {len(shown)} games"
    table = html.table(headings, shown, "<><" if potential else "<<", wraps=True)
    return element("details", element("summary", summary), table, open=None if limit else "")


def _notes(notes: list[str], limit: int | None) -> str:
    items = [element("li", escaped(note)) for note in notes[:limit]]
    if len(items) < len(notes):
        items.append(element("li", f"And {len(notes) - len(items):,} more, in the book's notes."))
    listing = element("ul", *items, style="overflow-wrap:anywhere") if items else ""
    if len(notes) <= _MOST_UNFOLDED_NOTES:
        return listing
    return element(
        "details", element("summary", element("strong", counted(len(notes), "note"))), listing
    )


def _wide(*parts: str) -> str:
    return element("div", *parts, style="flex:1 1 100%;min-width:0;overflow-x:auto")
