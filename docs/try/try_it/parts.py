"""The parts of a page, as HTML."""

from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

from hexpipes.render.svg import element, escaped

Form = Mapping[str, str]


def address(page: str, /, **query: str) -> str:
    """What follows the site's own address in a link to that page."""
    given = {name: value for name, value in query.items() if value}
    return f"#/{page}" + (f"?{urlencode(given)}" if given else "")


def heading(text: str) -> str:
    return element("h2", escaped(text))


def link_button(label: str, target: str, is_main: bool = False) -> str:
    return element("a", escaped(label), href=target, class_="button main" if is_main else "button")


def offer_of_rules() -> str:
    """For someone who has come by a link."""
    button = element("button", "Learn it in a minute", data_how="")
    return element("div", element("p", "New to the game?"), button, class_="hexpipes-row")


def share_button(label: str, target: str) -> str:
    return element("button", escaped(label), data_share=target)


def file_button(label: str) -> str:
    picker = element("input", type="file", multiple="")
    return element("label", escaped(label), picker, class_="button")


def listing(rows: Iterable[tuple[str, str, str]]) -> str:
    """Links, each with a title, a line below it and an address."""
    links = (
        element("a", element("b", escaped(title)), escaped(words), href=target)
        for title, words, target in rows
    )
    return element("div", *links, class_="listing")


def notes(sentences: Iterable[str]) -> str:
    return "".join(element("p", escaped(text), class_="note") for text in sentences)


def form(action: str, problem: str, *fields: str) -> str:
    """Its button and any problem stay in sight, at the foot of the screen."""
    alert = element("p", escaped(problem), role="alert") if problem else ""
    foot = element("div", alert, element("button", escaped(action), class_="main"), class_="foot")
    return element("form", *fields, foot)


def text_field(name: str, label: str, values: Form, longest: int = 30) -> str:
    value = values.get(name, "")
    box = element("input", name=name, value=value, maxlength=longest, autocomplete="off")
    return element("label", escaped(label), box, class_="field")


def date_field(name: str, label: str, values: Form) -> str:
    box = element("input", type="date", name=name, value=values.get(name, ""))
    return element("label", escaped(label), box, class_="field")


def menu(name: str, label: str, options: Mapping[str, str], values: Form) -> str:
    items = (
        element("option", escaped(words), value=value, selected=_flag(values.get(name) == value))
        for value, words in options.items()
    )
    return element("label", escaped(label), element("select", *items, name=name), class_="field")


def choices(name: str, options: Mapping[str, tuple[str, str]], values: Form) -> str:
    """One of several, each with a title and an explanation. By default, the first."""
    chosen = values[name] if values.get(name) in options else next(iter(options))
    return "".join(
        _choice(name, value, value == chosen, *words) for value, words in options.items()
    )


def _choice(name: str, value: str, is_on: bool, title: str, explanation: str) -> str:
    box = element("input", type="radio", name=name, value=value, checked=_flag(is_on))
    return element(
        "label", box, element("b", escaped(title)), escaped(explanation), class_="choice"
    )


def _flag(is_on: bool) -> str | None:
    return "" if is_on else None


def pairs(*fields: str) -> str:
    """Two to a row."""
    return element("div", *fields, class_="pairs")


def folded(summary: str, *content: str, is_open: bool = False) -> str:
    return element("details", element("summary", escaped(summary)), *content, open=_flag(is_open))


def long_field(name: str, label: str, values: Form) -> str:
    text = values.get(name, "")
    rows = 3 if len(text) > 10 else 1
    box = element("textarea", escaped(text), name=name, rows=rows, spellcheck="false")
    return element("label", escaped(label), box, class_="field")
