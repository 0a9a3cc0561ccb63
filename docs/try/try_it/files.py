"""Reading a person's files, and giving them their own."""

import json
import re
from base64 import b64decode
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import hexpipes as hp
from hexpipes._common import envelope
from hexpipes._common.names import folded
from hexpipes._common.text_files import decoded
from hexpipes._common.wording import counted, listed
from hexpipes.board import OrderName
from hexpipes.screens import markup
from hexpipes.screens.editors.drafts import DRAFT_FORMAT, DRAFT_VERSION
from hexpipes.screens.screen import RefusedError, Report
from hexpipes.season.book import book_of as scorebook_of
from hexpipes.season.reading import Options, season_of_files
from hexpipes.season.reading.workbooks import is_workbook
from hexpipes.season.results import Round
from try_it import parts, variants
from try_it.page import Download, Page
from try_it.parts import Form
from try_it.season import (
    Place,
    book_of,
    replace,
    rounds_of,
    season_file,
    summary,
    totals_in_words,
    whole_season,
)
from try_it.shelf import CARDS, GAME, SHEET, TABLE, Item, Shelf
from try_it.tables import OneRoundScreen, standings_of

_ENCODINGS = {
    "": "Unicode, as usual",
    "cp1252": "Windows, western Europe",
    "cp1250": "Windows, central Europe",
    "cp1251": "Windows, Cyrillic",
    "mac-roman": "Older Mac",
}
_ORDERS = {"": "As it seems", **{name: name for name in get_args(OrderName)}}
_ROLES = "game", "player", "board", "total", "cell", "tile"
_DOUBTS_LISTED = 10
_KINDS = {"draft": TABLE, "game": GAME, "tranquility": CARDS}


class OpenFiles(Page):
    """It shows what the files hold, and changes nothing until that is accepted."""

    title, parent = "Open a file", "#/season"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.files: dict[str, bytes] = {}
        self.values: Form = {}
        self.book: hp.Scorebook | None = None

    def act(self, report: Report) -> str | None:
        if report.get("press") in ("add", "add all"):
            new, doubtful = self._new_and_doubtful()
            chosen = new if report["press"] == "add" else [*doubtful]
            if rounds := [each for each in rounds_of(self.book) if each.label in chosen]:
                self.shelf.add(SHEET, "", book_of(rounds).to_csv())
            return self._done()
        if report.get("press", "").startswith("replace "):
            game = rounds_of(self.book)[int(report["press"].split()[1])]
            if place := self._new_and_doubtful()[1].get(game.label):
                replace(self.shelf, place, game)
            return self._done()
        if "files" in report:
            self.book, self.files, self.values = None, {}, {}
            if report["files"] is None:
                raise RefusedError("that is too large for a browser to keep. The limit is 2 MB")
            self.files = {Path(name).name: b64decode(data) for name, data in report["files"]}
            for name, data in self.files.items():
                if is_workbook(data):
                    self.files = {}
                    raise RefusedError("this page reads no workbooks. Save the sheet as CSV UTF-8")
                if len(self.files) == 1 and (target := self._go_on_with(name, data)):
                    return target
        elif "form" in report:
            self.values = report["form"]
        else:
            return None
        self.book = None
        self.book = self._read()
        return None

    def _done(self) -> str | None:
        """The page stays while the files have a game to decide on."""
        return None if any(self._new_and_doubtful()) else self.parent

    def _go_on_with(self, name: str, data: bytes) -> str | None:
        """The address of a variant, or of an unfinished game or table, once it is seen to open."""
        text = decoded(data)
        found = re.search(r'"format"\s*:\s*"hexpipes\.(draft|game|tranquility|rules)"', text)
        if not found:
            return None
        if found[1] == "rules":
            self.files = {}  # so that a refusal offers no choices for reading results
            return parts.address("variant", variant=variants.packed(hp.Rules.from_json(text)))
        kind, detail = _KINDS[found[1]], ""
        if kind == TABLE:  # earlier releases put its variant in the file's name
            detail = max((v for v in variants.SCORINGS if v in name), key=len, default="plain")
            detail = str(envelope.load(text, DRAFT_FORMAT, DRAFT_VERSION).get("variant", detail))
            OneRoundScreen(Item(TABLE, "", detail, text))
        elif kind == CARDS:
            from try_it.cards import screen_for

            screen_for(text)
        elif (game := hp.Game.from_json(text)).is_over:
            return None  # it is a result, for the season
        else:
            variants.packed(game.rules)  # it refuses a variant that is too large
        same = [item for item in self.shelf.items(kind) if item.text == text]
        return parts.address(kind, id=(same[0] if same else self.shelf.add(kind, detail, text)).id)

    def _read(self) -> hp.Scorebook:
        values = self.values
        rules = variants.named(variants.SCORINGS, values.get("variant")).rules
        columns = {role: values[role].strip() for role in _ROLES if values.get(role, "").strip()}
        players = [name.strip() for name in values.get("players", "").split(",") if name.strip()]
        order, encoding = values.get("order") or None, values.get("encoding") or None
        options = Options(rules, order, columns, players, encoding)
        with TemporaryDirectory() as folder, chdir(folder):  # so that messages name only the file
            for name, data in self.files.items():
                Path(name).write_bytes(data)
            return scorebook_of(*season_of_files([*self.files], options))

    def _new_and_doubtful(self) -> tuple[list[str], dict[str, Place]]:
        """The labels of the new games, and for each other that differs, the one most like it.

        An earlier download must not count twice, even if it or the season has been changed.
        """
        book, places, _ = whole_season(self.shelf)
        # The season puts a number after a label that is taken, so a file may have either label.
        kept = [*zip(map(_marks, rounds_of(book)), places, strict=True)]
        kept += [(_marks(place.round), place) for place in places]
        given = {each.label: _marks(each) for each in rounds_of(self.book)}
        in_file, in_season = set(given.values()), {marks for marks, _ in kept}
        # A game that the file has unchanged is not the one that another corrects.
        unchanged = {place for marks, place in kept if marks in in_file}
        others = [(marks, place) for marks, place in kept if place not in unchanged]
        new, doubtful = [], {}
        for label, own in given.items():
            if own in in_season:
                continue
            if shared := {place: len(own & marks) for marks, place in others if own & marks}:
                doubtful[label] = max(shared, key=shared.get)
            else:
                new.append(label)
        return new, doubtful

    def _doubts(self, doubtful: dict[str, Place]) -> list[str]:
        shown = [parts.heading(f"{counted(len(doubtful), 'game')} may be in the season already")]
        for label, place in [*doubtful.items()][:_DOUBTS_LISTED]:
            (old,) = book_of([place.round]).values()
            before = f"{place.round.label} ({totals_in_words(old)})"
            after = f"{label} ({totals_in_words(self.book[label])})"
            command, question = (
                f"replace {[*self.book].index(label)}",
                f"Replace {before} by {after}?",
            )
            shown += [
                parts.notes([f"The season has {before}. The file has {after}."]),
                markup.row(markup.button(command, "Replace the old one", question=question)),
            ]
        question = (
            f"If the season does have {listed(doubtful, 4)}, it will count twice. Add anyway?"
        )
        return [*shown, markup.row(markup.button("add all", "Keep old and new", question=question))]

    def parts(self) -> list[str]:
        picker = parts.file_button("Choose other files" if self.files else "Choose files")
        if not (self.files or self.problem):
            words = "Results as a table (CSV), boards as notes, a saved game or a variant."
            return [markup.paragraph(words), markup.row(picker)]
        if self.book is None:
            hint = " The choices below may help." * bool(self.files)
            problem = markup.paragraph(f"{self.problem} Nothing has changed.{hint}", "alert")
            return [problem, markup.row(picker), self._options() if self.files else ""]
        new, doubtful = self._new_and_doubtful()
        old = len(self.book) - len(new) - len(doubtful)
        label = f"Add {counted(len(new), 'new game')}" if new else "Nothing new"
        add = markup.button("add", label, is_enabled=bool(new)) if new or not doubtful else ""
        return [
            markup.row(add, picker),
            markup.paragraph(
                f"The season has {counted(old, 'game')} of these already." * bool(old)
            ),
            *(self._doubts(doubtful) if doubtful else ()),
            *summary(self.book),
            self._options(),
        ]

    def _options(self) -> str:
        scorings = {name: variant.title for name, variant in variants.SCORINGS.items()}
        form = parts.form(
            "Read it again",
            "",
            parts.menu("variant", "Scoring", scorings, self.values),
            parts.menu("encoding", "Letters and accents", _ENCODINGS, self.values),
            parts.menu("order", "The order of a board's tiles", _ORDERS, self.values),
            markup.paragraph("If a column is not recognised, type its heading:"),
            parts.pairs(*(parts.text_field(r, f"The {r}", self.values, 100) for r in _ROLES)),
            parts.text_field("players", "Or the players' names, with commas", self.values, 1000),
        )
        return parts.folded("How to read it", form, is_open=self.book is None or bool(self.values))

    def code(self) -> str:
        rules = variants.named(variants.SCORINGS, self.values.get("variant")).code
        path = next(iter(self.files)) if len(self.files) == 1 else "folder"
        return (
            f"import hexpipes as hp\nprint(hp.Scorebook.read({path!r}, {rules}))"
            if self.book
            else ""
        )


def _marks(game: Round) -> frozenset[object]:
    """What a game may be known by: its label, its results together, and each of its boards."""
    results = frozenset((folded(r.player), r.board, r.written, r.rules) for r in game.results)
    boards = (r.board for r in game.results if r.board)
    return frozenset([folded(game.label), results, *boards])


def everything(shelf: Shelf, unsaved_keys: list[str]) -> list[Download]:
    """The season, and each table or game in play that the device has not kept."""
    files = [season_file(shelf)] if whole_season(shelf).book else []
    for item in shelf.items(TABLE, GAME, CARDS):
        if item.key in unsaved_keys and not (item.kind == TABLE and standings_of(item)):
            text = item.text
            if item.kind == TABLE:  # a draft has no field of its own for this
                text = json.dumps(json.loads(text) | {"variant": item.detail})
            files.append(Download(f"{item.kind}-{item.id[:15]}.json", text))
    return files
