"""Show which moves of a game cost points, and how much was luck."""

from argparse import ArgumentParser, Namespace

from hexpipes._common.wording import printable
from hexpipes.cli.score import check_svg_path
from hexpipes.cli.sources import blamed_on, is_file, rejoined, text_of
from hexpipes.cli.terminal import write_text
from hexpipes.errors import NotationError
from hexpipes.game import Game
from hexpipes.notation.boards import parse_placements
from hexpipes.notation.words import plain_lines
from hexpipes.rules import STANDARD


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="+",
        metavar="GAME",
        help="a saved game, or the moves in the order of play (C3=974 A1=123 ...): "
        "typed here, in a file, or - for standard input",
    )
    parser.add_argument("--player", metavar="NAME", help="whose moves; by default everyone's")
    parser.add_argument("--svg", metavar="FILE", help="also draw the review, to this SVG file")


def run(arguments: Namespace) -> None:
    from hexpipes.bots import review

    source, *others = rejoined(arguments.game)
    if others:
        raise NotationError("review one game at a time: one file, or one list of moves in quotes")
    check_svg_path(arguments.svg)
    text = text_of(source)
    with blamed_on(source if is_file(source) else None):
        game = Game.from_json(text) if text.lstrip().startswith("{") else _replayed(text)
    players = game.players if arguments.player is None else [arguments.player]
    if arguments.svg and len(players) > 1:
        raise NotationError("--svg draws one player's review; name one with --player")
    reviews = {player: review(game, player) for player in players}
    if arguments.svg:
        write_text(arguments.svg, reviews[players[0]].to_svg())
    reports = [
        f"{printable(player)}\n{result}" if len(game.players) > 1 else str(result)
        for player, result in reviews.items()
    ]
    print(*reports, sep="\n\n")


def _replayed(text: str) -> Game:
    if not any("=" in line or ":" in line for line in plain_lines(text)):
        raise NotationError(
            "a review needs the order of play, which a board does not show; "
            "type the moves as they came, as in C3=974 A1=123, or give a saved game"
        )
    game = Game.new(called=True)
    for cell, tile in parse_placements(text, STANDARD, None):
        game = game.call(tile).place(cell)
    return game
