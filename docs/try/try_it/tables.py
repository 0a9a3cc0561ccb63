"""Scoring a real table: who played, their boards, and the result."""

from contextlib import suppress
from datetime import date
from functools import lru_cache

from attrs import evolve

import hexpipes as hp
from hexpipes._common import envelope
from hexpipes._common.wording import listed
from hexpipes.screens import markup
from hexpipes.screens.editors.columns import ColumnReader
from hexpipes.screens.editors.drafts import DRAFT_FORMAT, DRAFT_VERSION, from_draft, to_draft
from hexpipes.screens.editors.table import TableScreen
from hexpipes.screens.editors.texts import Texts
from hexpipes.screens.screen import RefusedError, Report
from try_it import parts, variants
from try_it.boards import BestBoard, all_boards, who_won
from try_it.page import Page, ScreenPage, names_in
from try_it.parts import Form
from try_it.shelf import TABLE, Item, Shelf, date_in

SEATS = 8


def variant_of(item: Item) -> str:
    return item.detail.partition("/")[0]


def label_of(item: Item) -> str:
    """The date that was set, or else when the table was begun."""
    return item.detail.partition("/")[2] or item.when


def _rules_named(variant: str) -> hp.Rules:
    return variants.named(variants.SCORINGS, variant).rules


def players_of(item: Item) -> list[str]:
    record = envelope.load(item.text, DRAFT_FORMAT, DRAFT_VERSION)
    names = envelope.list_field(record, "players", str)
    rounds = envelope.list_field(record, "rounds", list)
    if len(names) > SEATS or [*map(len, rounds)] != [len(names)]:
        raise RefusedError(f"a table here has one round, and up to {SEATS} players")
    return names


class OneRoundScreen(TableScreen):
    """The widgets' table, with one round. The season has the totals."""

    # Undo does not outlast a reload.
    question_before_clear = "Take all the tiles off this board?"

    def __init__(self, item: Item, player: str = "") -> None:
        self.names = players_of(item)
        super().__init__(self.names, _rules_named(variant_of(item)))
        self.restore(item.text)
        first = player if player in self.names else [*self.unfinished, *self.names][0]
        self._show(0, self.names.index(first))

    @property
    def player(self) -> str:
        return self._player

    @property
    def unfinished(self) -> list[str]:
        """Those whose boards lack a tile or have a slip."""
        entries = self._entries
        return [name for name, typed in entries.round().items() if not entries.is_final(typed)]

    @property
    def symbols(self) -> dict[str, hp.Symbol]:
        return dict(self._entries.symbols)

    def _advice(self) -> str:
        if self._editing.cursor is not None or any(map(self._entries.marks, self.names)):
            return super()._advice()
        if self.unfinished:
            return f"Choose {self.unfinished[0]} above for the next board."
        return "All the boards are in. Choose Result, above."

    def _above(self) -> str:
        return super()._above() + markup.row(markup.button("result", "Result"))

    def _below(self) -> str:
        return ""


@lru_cache(maxsize=4096)
def standings_of(item: Item) -> hp.Standings | None:
    """``None`` until every board is right."""
    screen = OneRoundScreen(item)
    return None if screen.unfinished else screen.standings


def _sound_tables(shelf: Shelf) -> list[Item]:
    """The season's page tells of any others."""
    sound = []
    for item in shelf.items(TABLE):
        with suppress(hp.HexpipesError):
            standings_of(item)
            sound.append(item)
    return sound


def new_table(shelf: Shelf, names: list[str], variant: str, day: str) -> str:
    """Its address. It knows the suns and moons that the last table with any had."""
    blank = ColumnReader(_rules_named(variant)).blank
    texts = Texts(((blank,) * len(names),), box=_known_symbols(shelf, variant))
    item = shelf.add(TABLE, _detail(variant, day, date.today().isoformat()), to_draft(texts, names))
    return parts.address("table", id=item.id)


def _detail(variant: str, day: str, begun: str) -> str:
    """A table that keeps the date on which it was begun keeps its time too."""
    return variant if begun.startswith(day) else f"{variant}/{day}"


def _known_symbols(shelf: Shelf, variant: str) -> dict[str, hp.Symbol]:
    """The rulebook's variants share one box, and any other has tiles of its own."""
    same_box = variants.SCORINGS.keys() - {"plain"} if variant in variants.SCORINGS else {variant}
    with_rays = [item for item in _sound_tables(shelf) if variant_of(item) in same_box]
    return OneRoundScreen(with_rays[-1]).symbols if with_rays else {}


class TableForm(Page):
    """For a new table, or with an ``id`` to change the names, date or variant of one."""

    title = "Score a table"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        models = [self.open(TABLE)] if "id" in query else _sound_tables(shelf)[-1:]
        self.values = {"date": date.today().isoformat(), "variant": "plain"}
        for model in models:
            self.values |= {f"name{n}": name for n, name in enumerate(players_of(model))}
            if self.item or variant_of(model) in variants.SCORINGS:
                self.values["variant"] = variant_of(model)
        if self.item:
            self.values["date"] = label_of(self.item)[:10]
            self.title, self.parent = "Mend a game", parts.address("result", id=query["id"])
        elif "variant" in query:
            self.values["variant"] = query["variant"]
        self.rules = _rules_named(self.values["variant"])

    def act(self, report: Report) -> str | None:
        if "form" not in report:
            return None
        self.values = report["form"]
        seats, variant = names_in(self.values, SEATS), self.values["variant"]
        names = [name for name in seats if name]
        if not names:
            raise RefusedError("type at least one name")
        if len(names) < 2 and _rules_named(variant).table_rules:
            raise RefusedError("the best rays need two players or more")
        day = self.values.get("date", "")
        if day and not date_in(day):
            raise RefusedError("give a date such as 2026-12-08")
        if self.item is None:
            return new_table(self.shelf, names, variant, day)
        draft = to_draft(self._reseated(self.item, seats), names)
        self.shelf.put(self.item._replace(detail=_detail(variant, day, self.item.when), text=draft))
        return self.parent

    def _reseated(self, item: Item, seats: list[str]) -> Texts:
        """Each board stays in its seat. None is dropped while it has tiles."""
        before, reader = players_of(item), ColumnReader(self.rules)
        old = from_draft(item.text, before, reader)
        boards = [*old.rounds[0], *[reader.blank] * SEATS]
        for old_name, name, texts in zip(before, seats, boards, strict=False):
            if not (name or reader.read(texts).is_blank):
                raise RefusedError(f"{old_name}'s board has tiles. Clear it first, or keep a name")
        kept = tuple(texts for name, texts in zip(seats, boards, strict=False) if name)
        return evolve(
            old, rounds=(kept,), box=old.box or _known_symbols(self.shelf, variant_of(item))
        )

    def parts(self) -> list[str]:
        names = (parts.text_field(f"name{n}", f"Player {n + 1}", self.values) for n in range(SEATS))
        form = parts.form(
            "Save" if self.item else "Enter the boards",
            self.problem,
            markup.paragraph("Who played? Leave the other seats empty."),
            parts.pairs(*names),
            parts.date_field("date", "Played on", self.values),
            parts.heading("Scoring"),
            parts.choices(
                "variant", variants.options(variants.SCORINGS, self.values["variant"]), self.values
            ),
            markup.paragraph("Rules on where a tile may go make no difference to its score."),
        )
        return [form] if self.item else [*unfinished_tables(self.shelf), form]


def unfinished_tables(shelf: Shelf) -> list[str]:
    rows = [
        (label_of(item), listed(players_of(item)), parts.address("table", id=item.id))
        for item in reversed(_sound_tables(shelf))
        if standings_of(item) is None
    ]
    return [parts.folded(f"Unfinished tables: {len(rows)}", parts.listing(rows))] if rows else []


class Table(ScreenPage):
    title, is_kept = "The boards", True
    screen: OneRoundScreen

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.screen = OneRoundScreen(self.open(TABLE), query.get("player", ""))
        self.rules = _rules_named(variant_of(self.item))

    def bookmark(self) -> Form:
        return {"player": self.screen.player}

    def act(self, report: Report) -> str | None:
        if report.get("press") == "result":
            return parts.address("result", id=self.item.id)
        return super().act(report)

    def code(self) -> str:
        return _code(self.item, self.screen.boards) if not self.screen.unfinished else ""


class Result(Page):
    title, parent = "The result", "#/season"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.screen = OneRoundScreen(self.open(TABLE))
        self.standings, self.best = standings_of(self.item), BestBoard()
        self.rules = _rules_named(variant_of(self.item))

    def act(self, report: Report) -> str | None:
        if report.get("press") == "best":
            winner = self.standings[self.standings.winners[0]]
            self.best.find(winner.board, winner.rules)
        elif report.get("press") == "again":
            variant, _, day = self.item.detail.partition("/")
            return new_table(self.shelf, self.screen.names, variant, day)
        elif report.get("press") == "remove":
            self.shelf.remove(self.item)
            return self.parent
        return None

    def parts(self) -> list[str]:
        item = self.item
        question = (
            f"Remove the table of {label_of(item)} and its boards? It cannot be brought back."
        )
        mending = markup.row(
            parts.link_button("The boards", parts.address("table", id=item.id), not self.standings),
            parts.link_button("Names, date and variant", parts.address("score", id=item.id)),
            markup.button("remove", "Remove", question=question),
        )
        if self.standings is None:
            whose = listed(self.screen.unfinished)
            words = (
                "There is no result yet, so it is not in the season. A tile, or its sun or moon, "
                f"is missing or marked for {whose}."
            )
            return [markup.paragraph(words), mending]
        return [
            *who_won(self.standings),
            parts.notes(self.standings.notes),
            markup.paragraph(f"It is in your season, as {label_of(item)}."),
            markup.row(
                markup.button("again", "Next round"), parts.link_button("The season", "#/season")
            ),
            *self.best.parts(self),
            parts.folded("Mend or remove it", mending, is_open=bool(self.standings.notes)),
            *all_boards(self.standings, self.theme),
        ]

    def code(self) -> str:
        return _code(self.item, self.screen.boards) if self.standings else ""


def _code(item: Item, boards: dict[str, hp.Board]) -> str:
    rules = variants.named(variants.SCORINGS, variant_of(item)).code
    lines = (
        f"  {name!r}: hp.Board.parse({str(board)!r}, rules)," for name, board in boards.items()
    )
    start = f"import hexpipes as hp\nrules = {rules}\nboards = {{"
    return "\n".join([start, *lines, "}\nprint(hp.score_table(boards, rules))"])
