"""Scoring a real table: who played, their boards, and the result."""

from contextlib import suppress
from functools import lru_cache

from attrs import evolve

import hexpipes as hp
from hexpipes._common import envelope
from hexpipes._common.wording import listed
from hexpipes.render import html
from hexpipes.render.games import verdict
from hexpipes.render.reports import ranking
from hexpipes.render.results import score_picture
from hexpipes.screens import markup
from hexpipes.screens.editors.columns import ColumnReader
from hexpipes.screens.editors.drafts import DRAFT_FORMAT, DRAFT_VERSION, from_draft, to_draft
from hexpipes.screens.editors.table import TableScreen
from hexpipes.screens.editors.texts import Texts
from hexpipes.screens.screen import RefusedError, Report
from try_it import parts, variants
from try_it.boards import BestBoard, figure, share_board
from try_it.page import Page, ScreenPage, names_in
from try_it.parts import Form
from try_it.shelf import TABLE, Item, Shelf

SEATS = 8
# Every variant here has the standard cells and numbers.
_READER = ColumnReader(hp.STANDARD)


def players_of(item: Item) -> list[str]:
    record = envelope.load(item.text, DRAFT_FORMAT, DRAFT_VERSION)
    names = envelope.list_field(record, "players", str)
    rounds = envelope.list_field(record, "rounds", list)
    if len(names) > SEATS or [*map(len, rounds)] != [len(names)]:
        raise RefusedError(f"a table here has one round, and up to {SEATS} players")
    return names


class OneRoundScreen(TableScreen):
    """The widgets' table, with one round. The season has the totals."""

    def __init__(self, item: Item, player: str = "") -> None:
        self.names = players_of(item)
        super().__init__(self.names, variants.named(variants.SCORINGS, item.detail).rules)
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

    def _act(self, report: Report) -> None:
        super()._act(report)
        self.problem = self.problem.replace("of every round", "of this table")

    def _advice(self) -> str:
        if self._editing.cursor is not None or any(map(self._entries.marks, self.names)):
            return super()._advice()
        if self.unfinished:
            return f"Choose {self.unfinished[0]} above for the next board."
        return "All the boards are in. Choose Result, above."

    def _above(self) -> str:
        return super()._above() + markup.row(markup.button("result", "Result"))

    def _ways_to_mend(self) -> str:
        """Undo does not outlast a reload, so Clear asks first."""
        question = f"Take all the tiles off {self._player}'s board?"
        asking = parts.asking_button("clear", "Clear", question)
        return super()._ways_to_mend().replace(markup.button("clear", "Clear"), asking)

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


def new_table(shelf: Shelf, names: list[str], variant: str) -> str:
    """Its address. It knows the suns and moons that the last table with any had."""
    texts = Texts(((_READER.blank,) * len(names),), box=_known_symbols(shelf))
    return parts.address("table", id=shelf.add(TABLE, variant, to_draft(texts, names)).id)


def _known_symbols(shelf: Shelf) -> dict[str, hp.Symbol]:
    with_rays = [item for item in _sound_tables(shelf) if item.detail != "plain"]
    return OneRoundScreen(with_rays[-1]).symbols if with_rays else {}


class TableForm(Page):
    """For a new table, or with an ``id`` to change the names or the variant of one."""

    title = "Score a table"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        models = [self.open(TABLE)] if "id" in query else _sound_tables(shelf)[-1:]
        self.values: Form = {}
        for model in models:
            names = players_of(model)
            self.values = {f"name{n}": name for n, name in enumerate(names)}
            self.values["variant"] = model.detail
        if self.item:
            self.title, self.parent = "Players and variant", parts.address("result", id=query["id"])

    def act(self, report: Report) -> str | None:
        if "form" not in report:
            return None
        self.values = report["form"]
        seats, variant = names_in(self.values, SEATS), self.values["variant"]
        names = [name for name in seats if name]
        if not names:
            raise RefusedError("type at least one name")
        if len(names) < 2 and variants.SCORINGS[variant].rules.table_rules:
            raise RefusedError("the best rays need two players or more")
        if self.item is None:
            return new_table(self.shelf, names, variant)
        draft = to_draft(self._reseated(self.item, seats), names)
        self.shelf.put(self.item._replace(detail=variant, text=draft))
        return self.parent

    def _reseated(self, item: Item, seats: list[str]) -> Texts:
        """Each board stays in its seat. None is dropped while it has tiles."""
        before = players_of(item)
        old = from_draft(item.text, before, _READER)
        boards = [*old.rounds[0], *[_READER.blank] * SEATS]
        for old_name, name, texts in zip(before, seats, boards, strict=False):
            if not (name or _READER.read(texts).is_blank):
                raise RefusedError(f"{old_name}'s board has tiles. Clear it first, or keep a name")
        kept = tuple(texts for name, texts in zip(seats, boards, strict=False) if name)
        return evolve(old, rounds=(kept,), box=old.box or _known_symbols(self.shelf))

    def parts(self) -> list[str]:
        names = (parts.text_field(f"name{n}", f"Player {n + 1}", self.values) for n in range(SEATS))
        form = parts.form(
            "Save" if self.item else "Enter the boards",
            self.problem,
            markup.paragraph("Who played? Leave the other seats empty."),
            parts.pairs(*names),
            parts.heading("Scoring"),
            parts.choices("variant", variants.options(variants.SCORINGS), self.values),
            markup.paragraph("The variants in which tiles must touch score as the plain game."),
        )
        return [form] if self.item else [*unfinished_tables(self.shelf), form]


def unfinished_tables(shelf: Shelf) -> list[str]:
    rows = [
        (item.when, listed(players_of(item)), parts.address("table", id=item.id))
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

    def act(self, report: Report) -> str | None:
        if report.get("press") == "best":
            winner = self.standings[self.standings.winners[0]]
            self.best.find(winner.board, winner.rules)
        elif report.get("press") == "again":
            return new_table(self.shelf, self.screen.names, self.item.detail)
        elif report.get("press") == "remove":
            self.shelf.remove(self.item)
            return self.parent
        return None

    def parts(self) -> list[str]:
        item = self.item
        question = f"Remove the table of {item.when} and its boards? It cannot be brought back."
        mending = markup.row(
            parts.link_button("The boards", parts.address("table", id=item.id), not self.standings),
            parts.link_button("Names and variant", parts.address("score", id=item.id)),
            parts.asking_button("remove", "Remove", question),
        )
        if self.standings is None:
            whose = listed(self.screen.unfinished)
            words = (
                "There is no result yet, so it is not in the season. A tile, or its sun or moon, "
                f"is missing or marked for {whose}."
            )
            return [markup.paragraph(words), mending]
        figures = (
            figure(
                score_picture(score, f"{place}. {name}").to_svg(f"{name}'s board", self.theme),
                share_board(score.board, score.rules),
            )
            for place, name, score in ranking(self.standings)
        )
        return [
            parts.heading(verdict(self.standings)) if len(self.standings) > 1 else "",
            html.ranking_table(self.standings),
            parts.notes(self.standings.notes),
            markup.paragraph(f"It is in your season, as {item.when}."),
            markup.row(
                markup.button("again", "Next round"), parts.link_button("The season", "#/season")
            ),
            *self.best.parts(self),
            parts.folded("Mend or remove it", mending, is_open=bool(self.standings.notes)),
            *figures,
        ]

    def code(self) -> str:
        return _code(self.item, self.screen.boards) if self.standings else ""


def _code(item: Item, boards: dict[str, hp.Board]) -> str:
    lines = "".join(f'  {name!r}: hp.Board.parse("{board}"),\n' for name, board in boards.items())
    rules = variants.SCORINGS[item.detail].code
    return f"import hexpipes as hp\nboards = {{\n{lines}}}\nprint(hp.score_table(boards, {rules}))"
