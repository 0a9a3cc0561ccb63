"""The season is every finished table, and every sheet: a file that was read, or a played game."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import hexpipes as hp
from hexpipes._common.wording import counted, listed
from hexpipes.render import html
from hexpipes.render.reports import ranking
from hexpipes.screens import markup
from hexpipes.screens.screen import Report
from hexpipes.season.book import differing_total, extended, notes_for_players
from hexpipes.season.pictures.charts import chart_key, player_charts
from hexpipes.season.pictures.reports import player_rows, season_heading
from hexpipes.season.results import Result, Round
from try_it import parts
from try_it.boards import figure
from try_it.page import Download, Page, in_plain_words
from try_it.shelf import SHEET, TABLE, Item, Shelf, date_in
from try_it.tables import label_of, standings_of, unfinished_tables

_GAMES_LISTED, _NOTES_LISTED = 30, 20


class Place(NamedTuple):
    """Where one of the season's games is kept."""

    item: Item
    index: int

    @property
    def round(self) -> Round:
        return rounds_in(self.item)[self.index]

    @property
    def address(self) -> str:
        if self.item.kind == TABLE:
            return parts.address("result", id=self.item.id)
        return parts.address("entry", id=self.item.id, game=self.round.label)


class Whole(NamedTuple):
    book: hp.Scorebook
    #: One for each game.
    places: list[Place]
    #: A sentence for each item that could not be read.
    problems: list[str]


def whole_season(shelf: Shelf) -> Whole:
    return _joined(tuple(shelf.items(TABLE, SHEET)))


@lru_cache(maxsize=1)
def _joined(items: tuple[Item, ...]) -> Whole:
    places, problems = [], []
    for item in items:
        try:
            places += [Place(item, index) for index in range(len(rounds_in(item)))]
        except Exception as error:  # one damaged item must not hide the rest
            problems.append(f"What was kept on {item.when} is left out. {in_plain_words(error)}")
    if all(date_in(place.round.label) for place in places):
        places.sort(key=lambda place: date_in(place.round.label))
    return Whole(book_of(place.round for place in places), places, problems)


def replace(shelf: Shelf, place: Place, *games: Round) -> None:
    """Put those games, or none, where that one is. A table becomes a sheet."""
    item, rounds = place.item, [*rounds_in(place.item)]
    rounds[place.index : place.index + 1] = games
    if rounds:
        shelf.put(Item(SHEET, item.id, "", book_of(rounds).to_csv()))
    if item.kind == TABLE or not rounds:
        shelf.remove(item)


@lru_cache(maxsize=4096)
def rounds_in(item: Item) -> list[Round]:
    if item.kind == SHEET:
        return rounds_of(hp.Scorebook.parse(item.text))
    standings = standings_of(item)
    return [played(label_of(item), standings)] if standings else []


def played(label: str, standings: hp.Standings) -> Round:
    return Round(label, [Result("", name, s.rules, s.board) for name, s in standings.items()])


def totals_in_words(standings: hp.Standings) -> str:
    return ", ".join(f"{name} {score.total}" for _, name, score in ranking(standings))


def rounds_of(book: hp.Scorebook) -> list[Round]:
    """Each with its own rules, so that one season can hold several variants."""
    rounds = []
    for label, standings in book.items():
        results = []
        for name, score in standings.items():
            written = differing_total(book, label, name) if score.board else score.total
            results.append(Result("", name, score.rules, score.board, written))
        rounds.append(Round(label, results))
    return rounds


def book_of(rounds: Iterable[Round]) -> hp.Scorebook:
    return extended(hp.Scorebook(), [*rounds])


def season_file(shelf: Shelf) -> Download:
    # With the mark at its start, a spreadsheet reads accents right.
    return Download("season.csv", "\ufeff" + whole_season(shelf).book.to_csv())


def summary(book: hp.Scorebook, more_notes: Iterable[str] = ()) -> list[str]:
    """The players' table, and what to know about it."""
    headings, *rows = player_rows(book)
    notes = [*more_notes, *notes_for_players(book)]
    shown = notes[:_NOTES_LISTED]
    if len(notes) > len(shown):
        shown.append(f"And {counted(len(notes) - len(shown), 'more note')}.")
    table = html.table(headings, rows, "<>>>>", wraps=True) if book else ""
    return [parts.heading(season_heading(book)), table, parts.notes(shown)]


def _is_variant(place: Place) -> bool:
    return place.round.results[0].rules != hp.STANDARD


class Season(Page):
    title = "The season"
    shows_all = False

    def act(self, report: Report) -> Download | None:
        self.shows_all |= report.get("press") == "all"
        return season_file(self.shelf) if report.get("press") == "download" else None

    def parts(self) -> list[str]:
        book, places, problems = whole_season(self.shelf)
        games = [
            (label, totals_in_words(each) + " (a variant)" * _is_variant(place), place.address)
            for (label, each), place in zip(book.items(), places, strict=True)
        ][::-1]
        buttons = markup.row(
            parts.link_button("New table", "#/score", is_main=True),
            parts.file_button("Open a file"),
            markup.button("download", "Download", is_enabled=bool(book)),
        )
        is_mixed = len({place.round.results[0].rules for place in places}) > 1
        mixed = ["These figures mix games that were played under different rules."] * is_mixed
        top = [buttons, *summary(book, [*problems, *mixed]), *unfinished_tables(self.shelf)]
        if not book:
            return [
                *top,
                markup.paragraph(
                    "Each table that you score comes here, and each game that you add."
                ),
            ]
        undated = [label for label in book if not date_in(label)]
        order = (
            f"They are in the order in which they were added, since {listed(undated, 2)} "
            "must first be given a date such as 2026-12-08."
        )
        is_cut = len(games) > _GAMES_LISTED and not self.shows_all
        return [
            *top,
            markup.paragraph("It is kept on this device alone. Download a copy now and then."),
            parts.heading("Games"),
            markup.paragraph(order if undated and len(book) > 1 else ""),
            parts.listing(games[:_GAMES_LISTED] if is_cut else games),
            markup.row(markup.button("all", "Show all")) if is_cut else "",
            parts.heading("Over time"),
            *(figure(c.to_svg(f"{name}'s totals", self.theme)) for name, c in player_charts(book)),
            markup.paragraph(chart_key(book)),
        ]

    def code(self) -> str:
        return 'import hexpipes as hp\nprint(hp.Scorebook.read("season.csv"))  # the download'
