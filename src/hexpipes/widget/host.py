"""What every widget is: it carries reports to a screen, and frames and drafts to the browser."""

import secrets
from collections.abc import Callable
from datetime import datetime
from importlib.resources import files
from typing import Any, ClassVar

import anywidget
import traitlets
from attrs import asdict
from IPython.display import DisplayHandle

from hexpipes._common.theme import DARK_THEME, LIGHT_THEME
from hexpipes.render import html
from hexpipes.render.svg import element
from hexpipes.screens import markup
from hexpipes.screens.screen import Report, Screen, message_of
from hexpipes.widget import secret_drafts


def _read(package: str, name: str) -> str:
    return files(f"hexpipes.{package}").joinpath(name).read_text(encoding="utf-8")


class Host(anywidget.AnyWidget):
    """A saved notebook holds no widget, so a plain copy is shown below it, and kept up to date.

    The script hides that copy for as long as the widget works.
    """

    # anywidget takes one module.
    _esm = (
        _read("screens", "screen.js") + _read("screens", "drafts.js") + _read("widget", "host.js")
    )
    _css = _read("screens", "screen.css")
    _frame = traitlets.Dict().tag(sync=True)
    #: The name of the trait that users read and set.
    _trait: ClassVar[str]

    def __init__(self, screen: Screen) -> None:
        self._screen, self._revision = screen, 0
        #: For each view in a browser, the number of its last report.
        self._heard: dict[str, int] = {}
        self._first_draft = self._kept_draft = screen.draft().text
        self._draft_id, self._replaced_draft_id = secrets.token_hex(16), ""
        self._copy = ""
        self._copy_output: Any = None
        self._published: object = None
        super().__init__()
        self._copy_class = f"hexpipes-copy-{self.model_id}"
        self.on_msg(self._receive)
        self._publish()
        self._redraw()

    def _value(self) -> object:
        """What the trait holds now."""
        raise NotImplementedError

    def _publish(self) -> None:
        if (value := self._value()) != self._published:
            self._published = value
            setattr(self, self._trait, value)

    def _accepted(self, value: Any, give_to_screen: Callable[[Any], None]) -> object:
        """For the trait's validator: a value that a program sets goes to the screen."""
        if value is not self._published:
            give_to_screen(value)
            self._screen.problem, self._published = "", self._value()
            self._redraw()
        return self._published

    def _receive(self, _widget: object, report: Report, _buffers: object) -> None:
        self._screen.theme = DARK_THEME if report.get("dark") else LIGHT_THEME
        try:
            if "restore" in report:
                self._restore(report["restore"], report["draft"])
            elif "refresh" not in report:
                self._screen.handle(report)
            self._publish()
        except (Exception, KeyboardInterrupt) as error:  # the notebook would not show it
            self._screen.problem = message_of(error)
        self._heard[report.get("view", "")] = report.get("number", 0)
        self._redraw()

    def _restore(self, text: str, draft_id: str) -> None:
        """What was here before stays on offer, under the id that it had."""
        self._screen.restore(secret_drafts.fetch(text) if self._screen.has_secrets else text)
        self._screen.problem, self._kept_draft = "", ""
        self._draft_id, self._replaced_draft_id = secrets.token_hex(16), draft_id

    def _redraw(self) -> None:
        self._revision += 1
        draft = self._draft()
        self._frame = asdict(self._screen.draw()) | {
            "kind": self._screen.kind,
            "draft": draft,
            "heard": dict(self._heard),
            "copy_class": self._copy_class,
        }
        if self._copy_output and (copy := self._screen_copy()) != self._copy:
            self._copy = copy
            self._copy_output.update(self._dated(copy), raw=True)

    def _draft(self) -> dict[str, object]:
        """What the browser keeps. It has no text until there is something to lose."""
        summary, text = self._screen.draft()
        draft: dict[str, object] = {"id": self._draft_id, "revision": self._revision}
        if not self._heard or text == self._first_draft == self._kept_draft:
            return draft
        if self._screen.has_secrets and text != self._kept_draft:
            try:
                secret_drafts.keep(self._draft_id, text)
            except OSError as error:
                self._screen.problem = f"This game is lost if Python restarts: {error}."
                return draft
        self._kept_draft = text
        shown = self._draft_id if self._screen.has_secrets else text
        return draft | {"summary": summary, "text": shown, "replaces": self._replaced_draft_id}

    def _screen_copy(self) -> str:
        try:
            return self._screen.copy()
        except Exception:  # a user's rule has failed, which the screen says
            return self._copy

    def _dated(self, copy: str) -> dict[str, str]:
        """Once the page is reloaded, a notebook takes no updates, so any copy may be behind."""
        caveat = markup.paragraph(
            f"This is a copy from {datetime.now().astimezone():%d %b %Y, %H:%M:%S %Z}, and may not "
            "be the latest. To get the latest back, run this cell in the same browser and click "
            "Restore."
        )
        whole = element("div", element("strong", caveat), html.panel(copy), class_=self._copy_class)
        return {"text/html": whole}

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()  # type: ignore[misc]
        DisplayHandle().display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self._copy = self._screen_copy()
        self._copy_output = self._copy_output or DisplayHandle()  # type: ignore[no-untyped-call]
        self._copy_output.display(self._dated(self._copy), raw=True)
