"""Score a board, or rank the boards of one table."""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hexpipes._common.wording import printable
from hexpipes.board import Board
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.cli.sources import add_order_option, blamed_on, is_file, rejoined, text_of
from hexpipes.cli.terminal import write_text
from hexpipes.errors import NotationError
from hexpipes.results import Score, Standings, score_table
from hexpipes.rules import check_symbols
from hexpipes.scoring.award import Points


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "boards",
        nargs="+",
        metavar="BOARD",
        help='a file, - for standard input, or a board in quotes: "573 578 524 / 978 ..."',
    )
    add_order_option(parser)
    add_output_options(parser)
    add_variant_options(parser)


def add_output_options(parser: ArgumentParser) -> None:
    """Add ``--json`` and ``--svg``."""
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--svg", metavar="FILE", help="also draw the result, to this SVG file")


def check_svg_path(path: str | None) -> None:
    """Catch ``--svg red.txt blue.txt``, which would lose a board."""
    if path and os.path.isfile(path) and not path.lower().endswith(".svg"):
        raise NotationError(f"--svg would overwrite {path}; give it a name ending in .svg")


def run(arguments: Namespace) -> None:
    rules, sources = rules_from(arguments), rejoined(arguments.boards)
    check_svg_path(arguments.svg)
    boards = {}
    for name, source in zip(_names(sources), sources, strict=True):
        text = text_of(source)
        with blamed_on(source if is_file(source) else name if len(sources) > 1 else None):
            boards[name] = Board.parse(text, rules, order=arguments.order)
            check_symbols(rules, boards[name].tiles)
    standings = score_table(boards, rules)
    result = standings if len(standings) > 1 else next(iter(standings.values()))
    if arguments.svg:
        write_text(arguments.svg, result.to_svg())
    print(json.dumps(as_data(result)) if arguments.json else report(result))


def report(result: Score | Standings) -> str:
    """Each board drawn and explained, then the ranking if there are several."""
    if isinstance(result, Score):
        return f"{result.board.to_text()}\n\n{result}" if result.board else str(result)
    scores = [f"{printable(name)}\n{report(score)}" for name, score in result.items()]
    return "\n\n".join([*scores, f"Standings\n{result}"])


def _names(sources: list[str]) -> list[str]:
    """A file's name without its ending where that is enough, and otherwise more."""
    for shorten in (lambda path: Path(path).stem, str):
        names = [
            shorten(source) if is_file(source) else f"board {number}"
            for number, source in enumerate(sources, 1)
        ]
        if len(set(names)) == len(names):
            return names
    return [f"{name} ({number})" for number, name in enumerate(names, 1)]


def as_data(result: Score | Standings) -> dict[str, object]:
    """What ``--json`` prints."""
    if isinstance(result, Standings):
        scores = {name: as_data(score) for name, score in result.items()}
        return {"winners": result.winners, "scores": scores, "notes": result.notes}
    name = result.rules.shape.name
    awards = [
        {"label": award.label, "points": _exact(award.points), "cells": [*map(name, award.cells)]}
        for award in result.awards
    ]
    return {"total": _exact(result.total), "board": str(result.board), "awards": awards}


def _exact(points: Points) -> int | str:
    return points if isinstance(points, int) else str(points)
