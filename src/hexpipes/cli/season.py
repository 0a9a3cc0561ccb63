"""Keep a season: who won how often, and each player's mean and best."""

import csv
import io
import json
import os
from argparse import ArgumentParser, Namespace
from collections import Counter

from hexpipes._common.files import write_bytes
from hexpipes._common.wording import quoted
from hexpipes.cli.files import check_is_no_input, check_output_path, read_text, write_text
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.cli.potential import potential_of
from hexpipes.cli.sources import add_reading_options, columns_from
from hexpipes.errors import NotationError
from hexpipes.notation.books import read_book
from hexpipes.notation.fields import unguarded
from hexpipes.notation.folders import files_in
from hexpipes.notation.tables.writing import HEADER
from hexpipes.render.season_page import season_document
from hexpipes.render.season_reports import Potential, season_text
from hexpipes.scorebook import Scorebook
from hexpipes.scoresheet import folded


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        metavar="FILE_OR_FOLDER",
        help="tables, boards, saved games and matches; or - for standard input",
    )
    add("--html", metavar="FILE", help="also write a page, with each player's totals over time")
    add("--csv", metavar="FILE", help="also write one table of every result, which reads back")
    add("--json", action="store_true", help="print the season as JSON")
    add("--best", action="store_true", help="add each draw's best total, and each player's share")
    add(
        "--time-limit",
        type=float,
        default=30,
        metavar="SECONDS",
        help="for each draw; by default 30",
    )
    add_reading_options(parser)
    add_variant_options(parser)


def run(arguments: Namespace) -> None:
    _check_outputs(arguments)
    book = _book(arguments)
    if arguments.csv and os.path.isfile(arguments.csv):
        _check_loses_nothing(arguments.csv, book)
    potential = potential_of(book, arguments.time_limit) if arguments.best else None
    if arguments.csv:
        # Without the mark at its start, Excel would take the file for Windows-1252.
        write_bytes(arguments.csv, book.to_csv().encode("utf-8-sig", errors="backslashreplace"))
    if arguments.html:
        write_text(arguments.html, season_document(book, potential))
    print(json.dumps(_data(book, potential)) if arguments.json else season_text(book, potential))


def _check_outputs(arguments: Namespace) -> None:
    inputs = [file.path for file in files_in(arguments.sources, [])]
    for path, ending in (arguments.csv, "csv"), (arguments.html, "html"):
        check_is_no_input(path, [*inputs, *arguments.sources, arguments.suns or ""])
        check_output_path(path, ending)
    if (
        arguments.csv
        and arguments.html
        and os.path.realpath(arguments.csv) == os.path.realpath(arguments.html)
    ):
        raise NotationError("--csv and --html need a file each")
    # In "--csv *.csv", the shell makes the first input the output.
    if arguments.csv and os.path.isfile(arguments.csv) and not _may_be_replaced(arguments.csv):
        raise NotationError(
            f"--csv would overwrite {arguments.csv}, which it did not write; give it another name"
        )


def _may_be_replaced(path: str) -> bool:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        start = file.read(200)
    return not start or start.startswith(",".join(HEADER))


def _check_loses_nothing(path: str, book: Scorebook) -> None:
    """Raise if an earlier export has a row for a game and a player that the new one would lack."""
    new = book.to_csv().encode(errors="backslashreplace").decode()
    kept = Counter(map(_seat, csv.reader(io.StringIO(new, newline=""))))
    with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
        try:
            rows = [row for row in csv.reader(file) if any(row)]
        except csv.Error as error:
            raise NotationError(f"--csv would overwrite {path}, which is faulty: {error}") from None
    for row in rows:
        kept[_seat(row)] -= 1
        if kept[_seat(row)] < 0:
            raise NotationError(
                f"--csv would overwrite {path}, and lose its row {quoted(','.join(row[:3]))}; add "
                "that to the sources, give --csv another name, or delete the file"
            )


def _seat(row: list[str]) -> tuple[str, ...]:
    """An exported row's game and player."""
    return tuple(folded(unguarded(text)) for text in row[:2])


def _book(arguments: Namespace) -> Scorebook:
    rules, order, columns = rules_from(arguments), arguments.order, columns_from(arguments)
    if "-" not in arguments.sources:
        return read_book(arguments.sources, rules, order, columns, arguments.encoding)
    if len(arguments.sources) > 1:
        raise NotationError("give either - for standard input, or files and folders")
    return Scorebook.parse(read_text("-", arguments.encoding), rules, order=order, columns=columns)


def _data(book: Scorebook, potential: Potential | None) -> dict[str, object]:
    data = book.to_dict()
    if potential is None:
        return dict(data)
    return {
        "players": {
            name: {**figures, "share": potential.mean_shares.get(name)}
            for name, figures in data["players"].items()
        },
        "games": {
            label: {
                **standings,
                "best_possible": potential.best_totals.get(label),
                "shares": potential.shares.get(label, {}),
            }
            for label, standings in data["games"].items()
        },
        "notes": [*data["notes"], *potential.notes],
    }
