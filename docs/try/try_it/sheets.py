"""A game of the season that is kept as a sheet: its result, and the form that mends it."""

from hexpipes._common.wording import counted, quoted
from hexpipes.screens import markup
from hexpipes.screens.screen import RefusedError, Report
from hexpipes.season.book import notes_for_players
from hexpipes.season.reading import round_of
from hexpipes.season.results import Round
from try_it import parts
from try_it.boards import all_boards, who_won
from try_it.page import Page, names_in
from try_it.parts import Form
from try_it.season import Place, book_of, replace, rounds_in
from try_it.shelf import SHEET, Shelf


class Entry(Page):
    title, parent = "The result", "#/season"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.label = query.get("game", "")
        self.labels = [each.label for each in rounds_in(self.open(SHEET))]
        if self.label not in self.labels:
            raise RefusedError(f"the season has no game called {quoted(self.label)} now")
        self.place = Place(self.item, self.labels.index(self.label))
        self.rules = self.place.round.results[0].rules

    def act(self, report: Report) -> str | None:
        if report.get("press") == "remove":
            replace(self.shelf, self.place)
        elif report.get("press") == "remove all":
            self.shelf.remove(self.item)
        else:
            return None
        return self.parent

    def parts(self) -> list[str]:
        book = book_of([self.place.round])
        question = f"Remove that file's {counted(len(self.labels), 'game')} for good?"
        whole_file = markup.button("remove all", "Remove its whole file", question=question)
        mending = markup.row(
            parts.link_button("Mend", parts.address("mend", id=self.item.id, game=self.label)),
            markup.button("remove", "Remove", question=f"Remove {self.label} for good?"),
            whole_file if len(self.labels) > 1 else "",
        )
        return [
            *who_won(book[self.label]),
            parts.notes(notes_for_players(book)),
            markup.paragraph(f"It is in your season, as {self.label}."),
            mending,
            *all_boards(book[self.label], self.theme),
        ]


class EntryForm(Entry):
    title = "Mend a game"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.parent, results = self.place.address, self.place.round.results
        self.seats = len(results) + 1  # one is for a player who was forgotten
        self.values = {"label": self.label}
        for seat, result in enumerate(results):
            self.values[f"name{seat}"] = result.player
            self.values[f"result{seat}"] = str(result.board or result.written)

    def act(self, report: Report) -> str | None:
        if "form" not in report:
            return None
        self.values = report["form"]
        replace(self.shelf, self.place, self._mended())
        return Entry.parent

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
            raise RefusedError("a game needs a player. To take it out, go back and choose Remove")
        return round_of(self.values["label"].strip(), given, self.rules)

    def parts(self) -> list[str]:
        fields = [
            parts.text_field(
                "label", "Its date, such as 2026-12-08, or its name", self.values, 1000
            )
        ]
        for seat in range(self.seats):
            fields.append(parts.text_field(f"name{seat}", f"Player {seat + 1}", self.values, 1000))
            fields.append(parts.long_field(f"result{seat}", "Their total or board", self.values))
        return [parts.form("Save", self.problem, *fields)]
