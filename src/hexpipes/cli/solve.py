"""Find the best board that some tiles could have made."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping

from hexpipes._common.blame import blamed
from hexpipes._common.drawable import Drawable
from hexpipes._common.wording import listed, printable
from hexpipes.board import Board
from hexpipes.bots.seats import rounds_of
from hexpipes.cli.options import add_variant_options, rules_from, saved_game
from hexpipes.cli.pictures import check_pictures, picture_option, write_pictures
from hexpipes.cli.potential import rules_to_solve
from hexpipes.cli.score import add_output_options, report
from hexpipes.cli.sources import (
    add_reading_options,
    content_of,
    is_file,
    one_game,
    rejoined,
)
from hexpipes.errors import NotationError
from hexpipes.notation.boards import is_tile_list
from hexpipes.render.reports import slips
from hexpipes.results import score
from hexpipes.rules import Rules
from hexpipes.saved.games import is_saved
from hexpipes.tiles import Tile
from hexpipes.tileset import TileSet

#: The tiles to arrange, and the boards that were played with them.
_Question = tuple[Board | tuple[Tile, ...] | TileSet, Mapping[str, Board]]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "tiles",
        nargs="*",
        metavar="TILES",
        help="a played board, a saved game or a list of tiles; by default the whole set",
    )
    parser.add_argument("--keep", metavar="BOARD", help="an unfinished board whose tiles stay put")
    add_reading_options(parser)
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--all", action="store_true", help="list every best board")
    effort.add_argument(
        "--time-limit", type=float, metavar="SECONDS", help="by default 30; inf insists on a proof"
    )
    add_output_options(parser)
    add_variant_options(parser, best_ray=False)


def run(arguments: Namespace) -> None:
    check_pictures(arguments, [*arguments.tiles, arguments.keep or ""])
    played_rules, questions = _questions(arguments)
    rules = rules_to_solve(played_rules)
    if (option := picture_option(arguments)) and len(questions) > 1:
        raise NotationError(f"{option} draws one best board, and these tiles make several")
    keep = None
    if arguments.keep is not None:
        with blamed("--keep"):
            content = content_of(arguments.keep, arguments.encoding)
            kept, *others = one_game(content, rules, arguments).rounds[0].results
            if others or (keep := kept.board) is None:
                raise NotationError("give one board")
    answers = {
        title: _answer(question, rules, keep, arguments) for title, question in questions.items()
    }
    if len(answers) == 1:
        ((data, text),) = answers.values()
    else:
        data = {"solutions": {title: answer[0] for title, answer in answers.items()}}
        text = "\n\n".join(f"{printable(title)}\n{answer[1]}" for title, answer in answers.items())
    if left_out := [repr(rule) for rule in played_rules.table_rules]:
        data["left_out"] = left_out
        text += f"\nThese totals leave out what compares the players' boards: {listed(left_out)}."
    print(json.dumps(data) if arguments.json else text)


def _answer(
    question: _Question, rules: Rules, keep: Board | None, arguments: Namespace
) -> tuple[dict[str, object], str]:
    """The solution as data and as text."""
    from hexpipes import analysis

    tiles, played = question
    data: dict[str, object]
    drawn: Drawable
    if arguments.all:
        boards = analysis.best_boards(tiles, rules=rules, keep=keep)
        total, drawn = score(boards[0], rules).total, boards
        data = {"total": total, "boards": [str(board) for board in boards]}
        lines = [*map(str, boards), f"Best possible: {total}. Boards that reach it: {len(boards)}."]
    else:
        limit = {} if arguments.time_limit is None else {"time_limit": arguments.time_limit}
        best = analysis.best_board(tiles, rules=rules, keep=keep, **limit)
        data = {**best.score.to_dict(), "proven": best.proven, "bound": best.bound}
        drawn = best
        lines = [report(best.score), "", str(best.board), *best.notes]
        if best.proven:
            lines.append(f"Best possible: {best.total}.")
    scores = {name: score(board, rules) for name, board in played.items() if board.is_full}
    for name, result in scores.items():
        who = f" by {printable(name)}" if len(played) > 1 else ""
        lines += [f"As played{who}: {result.total}.", *slips(result)]
    if totals := {name: result.to_dict()["total"] for name, result in scores.items()}:
        data["played"] = totals if len(played) > 1 else totals.popitem()[1]
    write_pictures(arguments, drawn)
    return data, "\n".join(lines)


def _questions(arguments: Namespace) -> tuple[Rules, dict[str, _Question]]:
    """The rules, and each lot of tiles to solve, under a title."""
    rules = rules_from(arguments)
    if not arguments.tiles:
        return rules, {"": (rules.tiles, {})}
    source, *others = rejoined(arguments.tiles)
    if others:
        raise NotationError("solve takes one board or one list of tiles", remedy="put it in quotes")
    text = content_of(source, arguments.encoding)
    with blamed(source if is_file(source) else ""):
        if isinstance(text, str) and is_saved(text):
            game = saved_game(text, arguments)
            finished = [each.boards for each in rounds_of(game) if each.is_over]
            if not finished:
                raise NotationError("the game is not over, so its tiles are not all known")
            return game.rules, {
                f"Round {number}": (boards[game.players[0]], boards)
                for number, boards in enumerate(finished, 1)
            }
        if isinstance(text, str) and arguments.order is None and is_tile_list(text, rules):
            return rules, {"": (rules.tiles.take(text), {})}
        by_tiles: dict[str, dict[str, Board]] = {}
        for result in one_game(text, rules, arguments).rounds[0].results:
            if (board := result.board) is None:
                raise NotationError(f"{result.where} has only a total, which tells no tiles")
            by_tiles.setdefault(str(sorted(map(str, board.tiles))), {})[result.player] = board
        return rules, {
            listed(same): (next(iter(same.values())), same) for same in by_tiles.values()
        }
