"""Answers the page's script: finds the page for an address, lets it act, and draws it."""

import json
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from attrs import asdict

from hexpipes._common.theme import DARK_THEME, LIGHT_THEME
from hexpipes.screens import markup
from hexpipes.screens.screen import Frame, RefusedError, Report
from try_it import parts
from try_it.page import Download, Page, in_plain_words
from try_it.parts import Form
from try_it.shelf import Shelf

# Each is imported when it is first shown, so that the first page comes quickly.
_PAGES = {
    "": "boards.Home",
    "board": "boards.SharedBoard",
    "variant": "how.SharedVariant",
    "score": "tables.TableForm",
    "table": "tables.Table",
    "result": "tables.Result",
    "season": "season.Season",
    "entry": "sheets.Entry",
    "mend": "sheets.EntryForm",
    "open": "files.OpenFiles",
    "play": "play.GameForm",
    "game": "play.Game",
    "tranquility": "cards.CardsForm",
    "cards": "cards.Cards",
}
_LONGEST_ADDRESS = 8_000


class App:
    def __init__(self) -> None:
        self.shelf = Shelf()
        self._pages: dict[str, Page] = {}

    def answer(self, request_text: str) -> str:
        """JSON in and out. See ``askNext`` and ``takeReply`` in ``site.js``."""
        request = json.loads(request_text)
        self.shelf.take_changes(request["changes"])
        try:
            reply = self._reply(request["address"], request["bookmark"], request["report"])
        except Exception as error:
            if "how" in request["report"] and request["address"] != "#/":
                return self.answer(json.dumps(request | {"address": "#/"}))  # the plain game's
            problem = markup.paragraph(in_plain_words(error), "alert")
            below = markup.wide(problem, parts.link_button("To the first page", "#/", True))
            reply = {"title": "That did not open", "frame": asdict(Frame("", (), below))}
        writes, self.shelf.writes = self.shelf.writes, {}
        return json.dumps(reply | {"writes": writes})

    def _reply(self, address: str, bookmark: Form, report: Report) -> dict[str, Any]:
        if report.get("press") == "download everything":
            return {
                "downloads": import_module("try_it.files").everything(self.shelf, report["keys"])
            }
        page, outcome = self._pages.get(address), None
        if page is None or page.is_stale or ("arrive" in report and not page.is_kept):
            if page and page.is_stale and "arrive" not in report:
                # What was done was meant for the old state.
                report = {key: report[key] for key in report.keys() & {"dark", "touch", "how"}}
                report["refresh"] = True
            self._pages = {key: kept for key, kept in self._pages.items() if kept.is_kept}
            page = self._pages[address] = self._new_page(address, bookmark)
        page.theme = DARK_THEME if report.get("dark") else LIGHT_THEME
        page.click = "tap" if report.get("touch") else "click"
        if "how" in report:
            return {"how": "".join(page.how_to_play())}
        if not report.keys() & {"arrive", "refresh"}:
            page.problem = ""
            try:
                outcome = page.act(report)
            except Exception as error:
                page.problem = in_plain_words(error)
        if isinstance(outcome, str):
            return {"go": outcome}
        return {
            "title": page.title,
            "parent": page.parent,
            "frame": asdict(page.frame()),
            "bookmark": page.bookmark(),
            "code": page.code(),
            "downloads": [outcome] if isinstance(outcome, Download) else [],
        }

    def _new_page(self, address: str, bookmark: Form) -> Page:
        name, _, query = address.lstrip("#/").partition("?")
        if len(address) > _LONGEST_ADDRESS:
            raise RefusedError("that link is too long to be one of ours")
        if name not in _PAGES:
            raise RefusedError("that link leads to no page here. Perhaps it was cut short")
        module, kind = _PAGES[name].split(".")
        page_class: type[Page] = getattr(import_module(f"try_it.{module}"), kind)
        return page_class(self.shelf, {**dict(parse_qsl(query)), **bookmark})
