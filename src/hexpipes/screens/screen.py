"""What every screen is: some state, `Screen.handle` to change it, and `Screen.draw` to show it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from attrs import frozen

from hexpipes._common.theme import LIGHT_THEME
from hexpipes.errors import HexpipesError
from hexpipes.screens import markup
from hexpipes.tiles import Tile

#: One thing that a person did. It has a ``key``, or the ``data-`` attributes of what was clicked,
#: or the ``field`` that has the keys, its ``text``, and what was just ``pasted`` into it.
Report = Mapping[str, Any]


@frozen
class Field:
    """A real text field. The browser does all its editing, and reports the whole text."""

    #: Which text this is, where the field shows several in turn.
    name: str
    label: str
    text: str
    #: Whether a phone's number pad is enough.
    is_numeric: bool
    #: Whether typing belongs here, and not in another of the screen's fields.
    has_the_keys: bool = True
    #: What to select, or ``None`` to leave that to the person.
    selection: tuple[int, int] | None = None
    is_marked: bool = False


@frozen
class Frame:
    """All that a screen shows. The fields stay in the page while the HTML is replaced."""

    above: str
    fields: tuple[Field, ...]
    below: str
    #: Whether work goes on in the background, so that the host should draw again soon.
    is_busy: bool = False


class Draft(NamedTuple):
    """What a person has done so far."""

    #: A few words to know it by.
    summary: str
    #: What `Screen.restore` takes.
    text: str


class RefusedError(HexpipesError):
    """A click that cannot be obeyed. Its message is in the player's words."""


class Screen(ABC):
    """Nothing that a person does, and no fault in a user's rule, raises out of a screen."""

    #: Screens of one kind take each other's drafts. A game's kind names its bots, since no bot may
    #: take over a person's seat.
    kind: str
    #: Whether its drafts hold tiles or cards that the players may not see.
    has_secrets: ClassVar[bool] = False

    def __init__(self) -> None:
        #: Why the last thing was not done. The next thing clears it.
        self.problem = ""
        #: The host sets it to suit its page.
        self.theme = LIGHT_THEME
        #: The host's word for choosing a thing, such as "tap".
        self.click = "click"
        #: Whether a message has the error's remedy, which may be Python.
        self.gives_remedies = True
        self._was_at_the_palette = False

    def handle(self, report: Report) -> None:
        """Do what the person asks, or else say why not."""
        self.problem = ""
        self._was_at_the_palette = "tile" in report or report.get("press") in ("sun", "moon")
        try:
            self._act(report)
        except (Exception, KeyboardInterrupt) as error:
            self.problem = message_of(error, self.gives_remedies)

    def draw(self) -> Frame:
        """The screen as it stands."""
        try:
            return self._draw()
        except (Exception, KeyboardInterrupt) as error:
            problem = markup.message(message_of(error, self.gives_remedies), is_problem=True)
            return Frame("", self._fields(), problem + self._way_back())

    @abstractmethod
    def copy(self) -> str:
        """HTML that needs no script, for a page that is saved."""

    @abstractmethod
    def draft(self) -> Draft:
        """The work so far."""

    @abstractmethod
    def restore(self, text: str) -> None:
        """Go on from a draft, or raise and change nothing."""

    @abstractmethod
    def _act(self, report: Report) -> None: ...

    @abstractmethod
    def _draw(self) -> Frame: ...

    def _fields(self) -> tuple[Field, ...]:
        return ()

    def _palette(self, tiles: Iterable[Tile], likely: Collection[Tile]) -> str:
        """On a phone it is far from the screen's message, so a refusal is said below it too."""
        refusal = self.problem if self._was_at_the_palette else ""
        return markup.palette(tiles, likely, self.theme) + markup.message(refusal, is_problem=False)

    def _way_back(self) -> str:
        """The buttons to show when drawing fails."""
        return markup.row(markup.button("undo", "Undo"))


def message_of(error: BaseException, with_remedy: bool = True) -> str:
    """An error as a sentence."""
    if isinstance(error, KeyboardInterrupt):
        return "That was interrupted. Nothing is lost."
    if isinstance(error, HexpipesError):
        return markup.sentence(str(error) if with_remedy else error.problem)
    return f"{type(error).__name__}: {error}"
