"""What every page is, and the page that hosts one of the library's screens."""

from typing import NamedTuple

from hexpipes._common.names import folded
from hexpipes._common.theme import LIGHT_THEME
from hexpipes._common.wording import quoted
from hexpipes.rules import STANDARD
from hexpipes.screens import markup
from hexpipes.screens.screen import Frame, RefusedError, Report, Screen, message_of
from try_it.parts import Form
from try_it.shelf import Item, Shelf


class Download(NamedTuple):
    name: str
    text: str


class Page:
    """It is made from its address's query, and changes nothing until a person acts."""

    title = ""
    #: Where the arrow in the corner leads.
    parent = "#/"
    #: Whether it stays as it was when it is left, for the sake of Undo.
    is_kept = False
    #: Those that How to play explains.
    rules = STANDARD
    #: The word for choosing a thing on this device.
    click = "click"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        self.shelf, self.query, self.theme = shelf, query, LIGHT_THEME
        #: Why the last thing was not done.
        self.problem = ""
        #: What the page shows, if it is one thing from the shelf.
        self.item: Item | None = None

    def open(self, kind: str) -> Item:
        """The item that the address names."""
        self.item = self.shelf.find(kind, self.query.get("id", ""))
        if self.item is None:
            raise RefusedError(
                "this is not on this device. It was removed, or the link is from another device: "
                "only the Share buttons give links for others"
            )
        return self.item

    @property
    def is_stale(self) -> bool:
        """Whether another page or another tab has changed its item."""
        return bool(self.item) and self.item != self.shelf.find(self.item.kind, self.item.id)

    def act(self, report: Report) -> str | Download | None:
        """Do what a person asks. It may give an address to go to, or a file."""
        return None

    def frame(self) -> Frame:
        return Frame("", (), markup.wide(*self.parts()))

    def parts(self) -> list[str]:
        return []

    def how_to_play(self) -> list[str]:
        from try_it.how import how_to_play

        return how_to_play(self.rules, self.theme)

    def bookmark(self) -> Form:
        """What to add to its query when this tab makes it again, as after a reload."""
        return {}

    def code(self) -> str:
        """Python that does what the page has done."""
        return ""


class ScreenPage(Page):
    """Its screen's draft goes onto the shelf after everything that a person does."""

    screen: Screen
    item: Item

    def act(self, report: Report) -> str | None:
        if report.get("press") == "remove":
            self.shelf.remove(self.item)
            return self.parent
        self._set_up_screen().handle(report)
        self.item = self.shelf.put(self.item._replace(text=self.screen.draft().text))
        return None

    def frame(self) -> Frame:
        frame = self._set_up_screen().draw()
        return Frame(frame.above, frame.fields, frame.below + markup.wide(*self.parts()))

    def _set_up_screen(self) -> Screen:
        screen = self.screen
        screen.theme, screen.click, screen.gives_remedies = self.theme, self.click, False
        return screen


def names_in(form: Form, seats: int) -> list[str]:
    """The name typed for each seat, or ``""``."""
    names = [" ".join(form.get(f"name{seat}", "").split()) for seat in range(seats)]
    keys = [folded(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if key and keys.count(key) > 1:
            raise RefusedError(f"two players are named {quoted(name)}. Give each their own name")
    return [name if key else "" for name, key in zip(names, keys, strict=True)]


def in_plain_words(error: BaseException) -> str:
    """The error's problem alone, since its remedy may be a Python argument."""
    return message_of(error, with_remedy=False)
