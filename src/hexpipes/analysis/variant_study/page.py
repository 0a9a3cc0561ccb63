"""A study's findings as text and as HTML."""

import textwrap
from collections.abc import Iterator, Mapping

import numpy as np

from hexpipes._common.drawable import image
from hexpipes._common.wording import aligned, printable
from hexpipes.analysis.variant_study.findings import Estimate, Findings
from hexpipes.render import html, svg
from hexpipes.render.boards import line_rates_picture
from hexpipes.render.svg import FAINT_INK, Picture, element, escaped

Row = tuple[str, ...]

_METHOD = "± is one standard error. All play is on the same deals, and simple play is Heuristic."
_COLORS = {"random": "#8a8f98", "simple": "#d9822b", "expert": "#2468c8"}
_WIDTH, _HEIGHT = 340.0, 52.0


def page_text(studied: Mapping[str, Findings]) -> str:
    """The figures side by side, and then each variant's best board and lines."""
    parts = [aligned([("", *studied), *_rows(studied)], "<" + ">" * len(studied)), _METHOD]
    for name, found in studied.items():
        shape = found.rules.shape
        rates = [
            (
                f"{shape.name(line.cells[0])}–{shape.name(line.cells[-1])}",
                line.axis.name.lower(),
                _percent(rate),
            )
            for line, rate in found.lines.items()
        ]
        parts.append(
            "\n".join(
                [
                    f"{printable(name)}: the best board found",
                    str(found.best.board),
                    *map(printable, _notes(found)),
                ]
            )
        )
        if _has_lines(found):
            parts.append(
                f"{printable(name)}: how often each line pays the expert\n{aligned(rates, '<<>')}"
            )
    return "\n\n".join(parts)


def page_html(studied: Mapping[str, Findings]) -> str:
    """The figures, above a column of pictures for each variant."""
    totals = np.concatenate(
        [each.totals for found in studied.values() for each in found.totals.values()]
    )
    span = float(totals.min()), float(totals.max())
    columns = (
        element(
            "div",
            element("h3", escaped(name)),
            *(element("p", part) for part in _pictures(found, span)),
            style="flex:0 1 420px;min-width:0",
        )
        for name, found in studied.items()
    )
    table = html.table(("", *studied), _rows(studied), "<" + ">" * len(studied))
    return html.panel(element("div", table, element("p", _METHOD), style="flex:1 1 100%"), *columns)


def page_document(studied: Mapping[str, Findings]) -> str:
    """A whole HTML file, which loads nothing else."""
    title = escaped(f"A study of {' and '.join(studied)}")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f'<meta name="color-scheme" content="light dark"><title>{title}</title>'
        '<body style="font-family:system-ui,sans-serif;max-width:900px;margin:auto;padding:12px">'
        f"<h1>{title}</h1>{page_html(studied)}</body></html>"
    )


def _rows(studied: Mapping[str, Findings]) -> list[Row]:
    """A row for each figure, in sections. One that a variant lacks is left blank."""
    columns = [dict(_figures(found)) for found in studied.values()]
    keys = sorted(
        dict.fromkeys(key for column in columns for key in column), key=lambda key: key[0]
    )
    return [(key[1], *(column.get(key, "") for column in columns)) for key in keys]


def _figures(found: Findings) -> Iterator[tuple[tuple[int, str], str]]:
    yield (0, "Games"), f"{len(found.totals['expert'].totals):,}"
    for name, totals in found.totals.items():
        yield (0, f"{name.capitalize()} play averages"), f"{totals.mean:.1f} ± {totals.stderr:.1f}"
    best = found.best
    reach = (
        "proven" if best.proven else "not proven" if best.bound is None else f"at most {best.bound}"
    )
    yield (0, "Best board found"), f"{best.total} ({reach})"
    seen: list[str] = []
    for part, points, share in zip(
        found.rules.scoring.parts, found.points, found.shares, strict=True
    ):
        name = textwrap.shorten(repr(part), 50, placeholder="...") + " again" * seen.count(
            repr(part)
        )
        seen.append(repr(part))
        yield (1, f"Expert's points from {name}"), f"{points.value:.1f} ± {points.stderr:.1f}"
        yield (2, f"Share from {name}"), _percent(share)
    for name, rate in found.upsets.items():
        yield (3, f"{name.capitalize()} play beats the expert"), _percent(rate)
    if found.ties:
        yield (3, f"{found.players} experts tie for the top"), _percent(found.ties)


def _percent(rate: Estimate) -> str:
    return f"{100 * rate.value:.1f}% ± {100 * rate.stderr:.1f}"


def _notes(found: Findings) -> list[str]:
    return [
        *found.best.notes,
        *(f"The best board leaves out {r!r}." for r in found.rules.table_rules),
    ]


def _has_lines(found: Findings) -> bool:
    return any(rate.value for rate in found.lines.values())


def _pictures(found: Findings, span: tuple[float, float]) -> Iterator[str]:
    yield image(_histograms(found, *span).to_svg("The totals of random, simple and expert play"))
    if _has_lines(found):
        error = 100 * max(rate.stderr for rate in found.lines.values())
        heading = svg.label("How often each line pays the expert", 16, font_weight="bold")
        board = line_rates_picture(
            found.rules.first_board, {line: rate.value for line, rate in found.lines.items()}
        )
        note = svg.label(f"In percent, each within ± {error:.1f}", 13, fill=FAINT_INK)
        yield image(svg.stacked([heading, board, note]).to_svg("How often each line pays"))
    yield image(found.best.to_svg())
    yield from map(escaped, _notes(found)[len(found.best.notes) :])


def _histograms(found: Findings, low: float, high: float) -> Picture:
    """One for each kind of play, on one scale of totals."""
    step = svg.round_step((high - low) / 45)
    edges = np.arange(low // step, high // step + 2) * step
    width, rows = _WIDTH / (len(edges) - 1), [svg.label("Totals", 16, font_weight="bold")]
    for name, result in found.totals.items():
        counts, _ = np.histogram(result.totals.astype(float), edges)
        heights = (_HEIGHT * counts / counts.max()).tolist()
        bars = [
            element(
                "rect", x=n * width, y=_HEIGHT - h, width=0.9 * width, height=h, fill=_COLORS[name]
            )
            for n, h in enumerate(heights)
            if h
        ]
        base = element("line", x2=_WIDTH, y1=_HEIGHT, y2=_HEIGHT, stroke=FAINT_INK)
        caption = f"{name}: 90% from {result.quantile(0.05):g} to {result.quantile(0.95):g}"
        rows += [svg.label(caption, 13), Picture(_WIDTH, _HEIGHT, "".join(bars) + base)]
    tick = svg.round_step((high - low) / 6)
    ticks = range(-int(-edges[0] // tick) * tick, int(edges[-1]) + 1, tick)
    labels = (svg.text(total, float((total - edges[0]) / step * width), 8, 12) for total in ticks)
    return svg.stacked([*rows, Picture(_WIDTH, 16, "".join(labels)), Picture(_WIDTH + 40, 0, "")])
