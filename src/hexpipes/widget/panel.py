"""What every widget is: markup that Python draws, and reports of input that come back."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import DisplayHandle

from hexpipes.errors import HexpipesError
from hexpipes.render import html
from hexpipes.render.svg import element
from hexpipes.widget import markup

Report = dict[str, Any]

_RELOADED = (
    "The page was reloaded, so saving the notebook no longer keeps changes made here. "
    "Show this widget in a new cell to keep them."
)


class Panel(anywidget.AnyWidget):
    """Hands the script's reports to `_handle`, and redraws.

    A saved notebook holds no widget, so a plain copy is shown below it, and kept up to date. The
    script hides that copy for as long as the widget works.
    """

    _esm = Path(__file__).with_name("panel.js")
    _css = Path(__file__).with_name("panel.css")
    _markup = traitlets.Unicode().tag(sync=True)
    _copy_class = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        self._problem = self._copy = ""
        self._copy_output: Any = None
        # The loads of the page that have shown this widget since it was last displayed.
        self._page_loads: set[str] = set()
        super().__init__()
        self._copy_class = f"hexpipes-copy-{self.model_id}"
        self.on_msg(self._receive)

    def _draw(self) -> str:
        raise NotImplementedError

    def _draw_copy(self) -> str:
        """What a saved notebook keeps."""
        raise NotImplementedError

    def _handle(self, report: Report) -> None:
        """Act on a ``key``, or on the ``data-`` attributes of what was clicked."""
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        DisplayHandle().display(self._repr_mimebundle_()[0], raw=True)  # type: ignore[no-untyped-call, index]
        self._copy_output = self._copy_output or DisplayHandle()  # type: ignore[no-untyped-call]
        self._copy_output.display({"text/html": self._copy}, raw=True)
        self._page_loads.clear()
        self._redraw()

    def _redraw(self) -> None:
        before = self._copy
        try:
            is_reloaded = self._copy_output and len(self._page_loads) > 1
            self._markup = self._draw() + markup.paragraph(_RELOADED if is_reloaded else "")
            self._copy = element("div", html.panel(self._draw_copy()), class_=self._copy_class)
        except Exception as error:
            self._markup = markup.paragraph(_message(error), "alert")
        if self._copy_output and self._copy != before:
            self._copy_output.update({"text/html": self._copy}, raw=True)

    def _receive(self, _widget: object, report: Report, _buffers: object) -> None:
        self.send("heard")
        if "page" in report:
            self._page_loads.add(report["page"])
        else:
            if report.get("key") != " ":  # a typist's next space must not wipe the message
                self._problem = ""
            try:
                self._handle(report)
            except Exception as error:  # the notebook would not show it, even from a user's rule
                self._problem = _message(error)
        self._redraw()


def _message(error: Exception) -> str:
    return str(error) if isinstance(error, HexpipesError) else f"{type(error).__name__}: {error}"
