"""Keep a season: who won how often, and each player's mean and best."""

import json
from argparse import ArgumentParser, Namespace

from hexpipes.cli.files import check_apart, check_output, read_data, write_text
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.cli.pictures import add_picture_options, check_pictures, write_pictures
from hexpipes.cli.potential import potential_of
from hexpipes.cli.season_csv import write_csv
from hexpipes.cli.sources import add_reading_options, options_from
from hexpipes.errors import NotationError
from hexpipes.season.book import Scorebook, book_of
from hexpipes.season.pictures.page import season_document
from hexpipes.season.pictures.reports import Potential, season_text
from hexpipes.season.reading import season_of_files, season_of_sheet
from hexpipes.season.reading.folders import files_in
from hexpipes.season.reading.sources import sheet_of_bytes


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        metavar="FILE_OR_FOLDER",
        help="tables, workbooks, boards, saved games and matches; or - for standard input",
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
    add_picture_options(parser, "the table and the charts")
    add_reading_options(parser)
    add_variant_options(parser)


def run(arguments: Namespace) -> None:
    _check_outputs(arguments)
    book = _book(arguments)
    if arguments.csv:
        write_csv(arguments.csv, book)
    write_pictures(arguments, book)
    potential = potential_of(book, arguments.time_limit) if arguments.best else None
    if arguments.html:
        write_text(arguments.html, season_document(book, potential))
    print(json.dumps(_data(book, potential)) if arguments.json else season_text(book, potential))


def _check_outputs(arguments: Namespace) -> None:
    inputs = [*files_in(arguments.sources, []), arguments.suns or ""]
    check_output(arguments.csv, "csv", arguments.replace, inputs)
    check_output(arguments.html, "html", arguments.replace, inputs)
    check_pictures(arguments, inputs)
    check_apart(arguments, "csv", "html", "svg", "png")


def _book(arguments: Namespace) -> Scorebook:
    options = options_from(rules_from(arguments), arguments)
    if "-" not in arguments.sources:
        return book_of(*season_of_files(arguments.sources, options))
    if len(arguments.sources) > 1:
        raise NotationError("give either - for standard input, or files and folders")
    return book_of(*season_of_sheet(sheet_of_bytes(read_data("-"), options), options))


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
