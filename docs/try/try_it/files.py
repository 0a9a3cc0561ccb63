"""Reading a person's files, and giving them their own."""

import re
from base64 import b64decode
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import hexpipes as hp
from hexpipes._common.names import folded
from hexpipes._common.text_files import decoded
from hexpipes._common.wording import counted, listed
from hexpipes.board import OrderName
from hexpipes.screens import markup
from hexpipes.screens.screen import RefusedError, Report
from hexpipes.season.book import book_of as scorebook_of
from hexpipes.season.reading import Options, season_of_files
from hexpipes.season.reading.workbooks import is_workbook
from hexpipes.season.results import Round
from try_it import parts, variants
from try_it.page import Download, Page
from try_it.parts import Form
from try_it.season import book_of, rounds_of, season_file, summary, whole_season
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
            chosen = {each.label for each in (new if report["press"] == "add" else new + doubtful)}
            if rounds := [each for each in rounds_of(self.book) if each.label in chosen]:
                self.shelf.add(SHEET, "", book_of(rounds).to_csv())
            return self.parent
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

    def _go_on_with(self, name: str, data: bytes) -> str | None:
        """The address of a game or table that was left unfinished, once it is seen to open."""
        text = decoded(data)
        found = re.search(r'"format"\s*:\s*"hexpipes\.(draft|game|tranquility)"', text)
        if not found:
            return None
        kind, detail = _KINDS[found[1]], ""
        if kind == TABLE:
            detail = max((v for v in variants.SCORINGS if v in name), key=len, default="plain")
            OneRoundScreen(Item(TABLE, "", detail, text))
        elif kind == CARDS:
            from try_it.cards import screen_for

            screen_for(text)
        elif (game := hp.Game.from_json(text)).is_over:
            return None  # it is a result, for the season
        elif variants.name_of(variants.GAMES, game.rules) is None:
            raise RefusedError("that game is unfinished, and its variant is not played here")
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

    def _new_and_doubtful(self) -> tuple[list[Round], list[Round]]:
        """An earlier download must not count twice, even if it or the season has been changed."""
        kept = [*map(_marks, rounds_of(whole_season(self.shelf).book))]
        same, seen = set(kept), set().union(*kept)
        others = [each for each in rounds_of(self.book) if _marks(each) not in same]
        return (
            [each for each in others if not _marks(each) & seen],
            [each for each in others if _marks(each) & seen],
        )

    def parts(self) -> list[str]:
        picker = parts.file_button("Choose other files" if self.files else "Choose files")
        if not (self.files or self.problem):
            words = "Results as a table (CSV), boards as notes, or a saved game."
            return [markup.paragraph(words), markup.row(picker)]
        if self.book is None:
            hint = " The choices below may help." * bool(self.files)
            problem = markup.paragraph(f"{self.problem} Nothing has changed.{hint}", "alert")
            return [problem, markup.row(picker), self._options() if self.files else ""]
        new, doubtful = self._new_and_doubtful()
        old = len(self.book) - len(new) - len(doubtful)
        label = f"Add {counted(len(new), 'new game')}" if new else "Nothing new"
        add = markup.button("add", label, is_enabled=bool(new))
        return [
            markup.row(add, picker),
            markup.paragraph(
                f"The season has {counted(old, 'game')} of these already." * bool(old)
            ),
            *(_doubts(doubtful) if doubtful else ()),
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
    results = frozenset((folded(r.player), str(r.board or r.written)) for r in game.results)
    boards = (r.board for r in game.results if r.board)
    return frozenset([folded(game.label), results, *boards])


def _doubts(games: list[Round]) -> list[str]:
    labels = listed((each.label for each in games), 4)
    words = (
        f"Left out, since the season has a game with the same name, results or board: {labels}. "
        "It may be that game before a correction."
    )
    label = "Add those too"
    question = f"If the season does have {labels}, it will count twice. Add anyway?"
    return [parts.notes([words]), markup.row(parts.asking_button("add all", label, question))]


def everything(shelf: Shelf, unsaved_keys: list[str]) -> list[Download]:
    """The season, and each table or game in play that the device has not kept."""
    files = [season_file(shelf)] if whole_season(shelf).book else []
    for item in shelf.items(TABLE, GAME, CARDS):
        if item.key in unsaved_keys and not (item.kind == TABLE and standings_of(item)):
            variant = f"-{item.detail}" if item.kind == TABLE else ""
            files.append(Download(f"{item.kind}-{item.id[:15]}{variant}.json", item.text))
    return files
