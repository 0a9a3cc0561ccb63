"""Find the best board that some tiles could have made."""

import json
from argparse import ArgumentParser, Namespace

from hexpipes.board import Board
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.cli.score import add_output_options, as_data, check_svg_path, report
from hexpipes.cli.sources import add_order_option, blamed_on, is_file, rejoined, text_of
from hexpipes.cli.terminal import write_text
from hexpipes.errors import NotationError
from hexpipes.results import score
from hexpipes.rules import Rules
from hexpipes.tiles import Tile


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "tiles",
        nargs="*",
        metavar="TILES",
        help="a played board or a list of tiles, as a file, - or text; by default the whole set",
    )
    parser.add_argument("--keep", metavar="BOARD", help="an unfinished board whose tiles stay put")
    add_order_option(parser)
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--all", action="store_true", help="list every best board")
    effort.add_argument("--time-limit", type=float, metavar="SECONDS", help="stop after this long")
    add_output_options(parser)
    add_variant_options(parser, best_ray=False)


def run(arguments: Namespace) -> None:
    rules = rules_from(arguments)
    check_svg_path(arguments.svg)
    tiles, keep = _tiles(arguments, rules), None
    if arguments.keep is not None:
        with blamed_on("--keep"):
            keep = Board.parse(text_of(arguments.keep), rules, order=arguments.order)

    from hexpipes import analysis

    data: dict[str, object]
    if arguments.all:
        boards = analysis.best_boards(tiles, rules=rules, keep=keep)
        total, to_svg = score(boards[0], rules).total, boards.to_svg
        data = {"total": total, "boards": [str(board) for board in boards]}
        lines = [*map(str, boards), f"Best possible: {total}. Boards that reach it: {len(boards)}."]
    else:
        best = analysis.best_board(tiles, rules=rules, keep=keep, time_limit=arguments.time_limit)
        data = as_data(best.score) | {"proven": best.proven, "bound": best.bound}
        to_svg = best.to_svg
        lines = [report(best.score), "", str(best.board), *best.notes]
        if best.proven:
            lines.append(f"Best possible: {best.total}.")
    if isinstance(tiles, Board) and tiles.is_full:
        data["played"] = score(tiles, rules).total
        lines.append(f"As played: {data['played']}.")
    if arguments.svg:
        write_text(arguments.svg, to_svg())
    print(json.dumps(data) if arguments.json else "\n".join(lines))


def _tiles(arguments: Namespace, rules: Rules) -> Board | tuple[Tile, ...] | None:
    if not arguments.tiles:
        return None
    source, *others = rejoined(arguments.tiles)
    if others:
        raise NotationError("solve takes one board or one list of tiles; put it in quotes")
    text = text_of(source)
    with blamed_on(source if is_file(source) else None):
        try:
            return Board.parse(text, rules, order=arguments.order)
        except NotationError as as_a_board:
            # A plain list needs neither an order nor exactly one tile for each cell.
            try:
                return rules.tiles.take(text)
            except NotationError:
                raise as_a_board from None
