"""A study as text and as HTML."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from hexpipes._common.drawable import image
from hexpipes._common.wording import aligned, listed, printable
from hexpipes.analysis.variant_study.findings import Findings
from hexpipes.analysis.variant_study.gaps import gaps_of
from hexpipes.analysis.variant_study.pictures import has_lines, pictures
from hexpipes.analysis.variant_study.summary import summary
from hexpipes.analysis.variant_study.tables import MARGINS, FigureTable, rate, tables
from hexpipes.analysis.variant_study.words import NO_BREAK_SPACE
from hexpipes.geometry import line_along
from hexpipes.render import html
from hexpipes.render.svg import element, escaped

_TEXT_WIDTH = 79
_COLUMNS_ON_A_PHONE = 3


def page_text(studied: Mapping[str, Findings]) -> str:
    """The summary, the tables, and then each variant's best board and lines."""
    gaps = gaps_of(studied)
    paragraphs = [*map(_wrapped, [*summary(studied, gaps), MARGINS])]
    for table in tables(studied, gaps):
        paragraphs.append(
            aligned([(table.title, *table.columns), *table.rows], _sides(table.columns))
        )
        paragraphs.append("\n".join(map(_wrapped, table.notes)))
    for name, found in studied.items():
        paragraphs.append(f"{printable(name)}: the best board found\n{found.best.board}")
        if has_lines(found):
            rates = aligned(list(_line_rows(found)), "<<>")
            paragraphs.append(
                f"{printable(name)}: how often each whole line pays the expert\n{rates}"
            )
    # Windows writes redirected output in CP1252, which lacks these two.
    return "\n\n".join(paragraphs).replace(NO_BREAK_SPACE, " ").replace("−", "-")


def page_html(studied: Mapping[str, Findings]) -> str:
    """The summary and the tables, above a column of pictures for each variant."""
    gaps = gaps_of(studied)
    parts = [element("p", escaped(text)) for text in summary(studied, gaps)]
    parts.append(_note(MARGINS))
    for table in tables(studied, gaps):
        parts.append(element("h2", escaped(table.title)))
        parts.append(html.panel(*_narrow_tables(table)))
        parts += map(_note, table.notes)
    columns = []
    for name, found in studied.items():
        title = element("h2", escaped(name if gaps.between else "Pictures"))
        images = [element("p", image(each)) for each in pictures(found, studied.values())]
        columns.append(element("div", title, *images, style="flex:0 1 420px;min-width:0"))
    page = html.panel(element("div", *parts, style="flex:1 1 100%;min-width:0"), *columns)
    return element("div", page, style="overflow-wrap:break-word")


def page_document(studied: Mapping[str, Findings]) -> str:
    """A whole HTML file, which loads nothing else."""
    return html.document(f"A study of {listed(studied)}", page_html(studied))


def _narrow_tables(table: FigureTable) -> Iterator[str]:
    """The table in pieces that fit a phone, and stand side by side on a wider screen."""
    for start in range(0, len(table.columns), _COLUMNS_ON_A_PHONE):
        piece = slice(start, start + _COLUMNS_ON_A_PHONE)
        columns = table.columns[piece]
        rows = [(heading, *row[piece]) for heading, *row in table.rows if any(row[piece])]
        markup = html.table(("", *columns), rows, _sides(columns), wraps=True)
        size = "min(1em,3.3vw)" if len(columns) == _COLUMNS_ON_A_PHONE else "1em"
        yield element("div", markup, style=f"overflow-x:auto;font-size:{size}")


def _wrapped(text: str) -> str:
    return textwrap.fill(printable(text), _TEXT_WIDTH)


def _note(text: str) -> str:
    return element("p", escaped(text), style="font-size:0.85em")


def _sides(columns: Sequence[str]) -> str:
    """The headings to the left, and the figures to the right."""
    return "<" + ">" * len(columns)


def _line_rows(found: Findings) -> Iterator[tuple[str, str, str]]:
    shape = found.rules.shape
    for line, share in found.lines.items():
        names = [*map(shape.name, line.cells)]
        if line_along(shape, line):
            yield f"{names[0]}–{names[-1]}", line.axis.name.lower(), rate(share, found)
        else:
            yield " ".join(names), "bent", rate(share, found)
