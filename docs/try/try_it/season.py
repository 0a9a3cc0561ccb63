"""The season is every finished table and every sheet of results that was read in."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import hexpipes as hp
from hexpipes._common.wording import counted, quoted
from hexpipes.render import html
from hexpipes.render.other_orders import IF_MEANT
from hexpipes.render.reports import ranking
from hexpipes.screens import markup
from hexpipes.screens.screen import RefusedError, Report
from hexpipes.season.book import differing_total, extended
from hexpipes.season.pictures.charts import chart_key, player_charts
from hexpipes.season.pictures.reports import player_rows, season_heading
from hexpipes.season.reading import round_of
from hexpipes.season.results import Result, Round
from try_it import parts
from try_it.boards import figure
from try_it.page import Download, Page, in_plain_words, names_in
from try_it.parts import Form
from try_it.shelf import SHEET, TABLE, Item, Shelf
from try_it.tables import standings_of, unfinished_tables

_GAMES_LISTED, _NOTES_LISTED = 30, 20


class Whole(NamedTuple):
    book: hp.Scorebook
    #: For each game, the page on which it can be mended.
    addresses: list[str]
    #: A sentence for each item that could not be read.
    problems: list[str]


def whole_season(shelf: Shelf) -> Whole:
    return _joined(tuple(shelf.items(TABLE, SHEET)))


@lru_cache(maxsize=1)
def _joined(items: tuple[Item, ...]) -> Whole:
    rounds, addresses, problems = [], [], []
    for item in items:
        try:
            own = rounds_in(item)
        except Exception as error:  # one damaged item must not hide the rest
            problems.append(f"What was kept on {item.when} is left out. {in_plain_words(error)}")
            continue
        rounds += own
        for each in own:
            page, game = ("result", "") if item.kind == TABLE else ("entry", each.label)
            addresses.append(parts.address(page, id=item.id, game=game))
    return Whole(book_of(rounds), addresses, problems)


@lru_cache(maxsize=4096)
def rounds_in(item: Item) -> list[Round]:
    if item.kind == SHEET:
        return rounds_of(hp.Scorebook.parse(item.text))
    scores = (standings_of(item) or {}).items()
    results = [Result("", name, score.rules, score.board) for name, score in scores]
    return [Round(item.when, results)] if results else []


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
    notes = [*more_notes, *book.notes]
    shown = [note.partition(IF_MEANT)[0].removesuffix(".") + "." for note in notes[:_NOTES_LISTED]]
    if len(notes) > len(shown):
        shown.append(f"And {counted(len(notes) - len(shown), 'more note')}.")
    table = html.table(headings, rows, "<>>>>", wraps=True) if book else ""
    return [parts.heading(season_heading(book)), table, parts.notes(shown)]


class Season(Page):
    title = "The season"
    shows_all = False

    def act(self, report: Report) -> Download | None:
        self.shows_all |= report.get("press") == "all"
        return season_file(self.shelf) if report.get("press") == "download" else None

    def parts(self) -> list[str]:
        book, addresses, problems = whole_season(self.shelf)
        games = [
            (label, ", ".join(f"{name} {score.total}" for _, name, score in ranking(each)), target)
            for (label, each), target in zip(book.items(), addresses, strict=True)
        ][::-1]
        buttons = markup.row(
            parts.link_button("New table", "#/score", is_main=True),
            parts.file_button("Open a file"),
            markup.button("download", "Download", is_enabled=bool(book)),
        )
        top = [buttons, *summary(book, problems), *unfinished_tables(self.shelf)]
        if not book:
            return [*top, markup.paragraph("Each table that you score comes here.")]
        is_cut = len(games) > _GAMES_LISTED and not self.shows_all
        return [
            *top,
            markup.paragraph("It is kept on this device alone. Download a copy now and then."),
            parts.heading("Games"),
            parts.listing(games[:_GAMES_LISTED] if is_cut else games),
            markup.row(markup.button("all", "Show all")) if is_cut else "",
            parts.heading("Over time"),
            *(figure(c.to_svg(f"{name}'s totals", self.theme)) for name, c in player_charts(book)),
            markup.paragraph(chart_key(book)),
        ]

    def code(self) -> str:
        return 'import hexpipes as hp\nprint(hp.Scorebook.read("season.csv"))  # the download'


class Entry(Page):
    """One game of a sheet, to mend or remove."""

    title, parent = "Mend a game", "#/season"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.rounds = rounds_in(self.open(SHEET))
        labels = [each.label for each in self.rounds]
        if query.get("game") not in labels:
            raise RefusedError(f"the season has no game called {quoted(query.get('game', ''))} now")
        self.place = labels.index(query["game"])
        self.results = self.rounds[self.place].results
        self.seats = len(self.results) + 1  # one is for a player who was forgotten
        self.values = {"label": query["game"]}
        for seat, result in enumerate(self.results):
            self.values[f"name{seat}"] = result.player
            self.values[f"result{seat}"] = str(result.board or result.written)

    def act(self, report: Report) -> str | None:
        rounds = [*self.rounds]
        if "form" in report:
            self.values = report["form"]
            rounds[self.place] = self._mended()
        elif report.get("press") == "remove":
            del rounds[self.place]
        elif report.get("press") == "remove all":
            rounds.clear()
        else:
            return None
        if rounds:
            self.shelf.put(self.item._replace(text=book_of(rounds).to_csv()))
        else:
            self.shelf.remove(self.item)
        return self.parent

    def _mended(self) -> Round:
        given = {}
        for seat, name in enumerate(names_in(self.values, self.seats)):
            result = self.values[f"result{seat}"].strip()
            if bool(name) != bool(result):
                raise RefusedError(
                    f"give player {seat + 1} a name and a result, or empty both to take them out"
                )
            if name:
                given[name] = result
        if not given:
            raise RefusedError("a game needs a player. To take it out, choose Remove this game")
        return round_of(self.values["label"].strip(), given, self.results[0].rules)

    def parts(self) -> list[str]:
        fields = [parts.text_field("label", "The game's date or name", self.values, 1000)]
        for seat in range(self.seats):
            fields.append(parts.text_field(f"name{seat}", f"Player {seat + 1}", self.values, 1000))
            fields.append(parts.long_field(f"result{seat}", "Their total or board", self.values))
        label, count = self.rounds[self.place].label, counted(len(self.rounds), "game")
        removals = markup.row(
            parts.asking_button("remove", "Remove this game", f"Remove {label} for good?"),
            parts.asking_button(
                "remove all", "Remove its whole file", f"Remove that file's {count} for good?"
            ),
        )
        return [removals, parts.form("Save", self.problem, *fields)]
