"""Show which moves of a game cost points, and how much was luck."""

from argparse import ArgumentParser, Namespace
from itertools import product

from hexpipes._common.blame import blamed
from hexpipes._common.wording import printable
from hexpipes.bots.seats import rounds_of
from hexpipes.cli.opponent import add_expert_option, expert_for
from hexpipes.cli.options import add_variant_options, rules_from, saved_game
from hexpipes.cli.pictures import (
    add_picture_options,
    check_pictures,
    picture_option,
    write_pictures,
)
from hexpipes.cli.sources import (
    add_reading_options,
    is_file,
    one_game,
    rejoined,
    text_of,
)
from hexpipes.errors import NotationError
from hexpipes.game import Game
from hexpipes.match import Match
from hexpipes.notation.orders import ORDER_HELP
from hexpipes.saved.games import is_saved


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="+",
        metavar="GAME",
        help="a saved game or match, or the moves in the order of play (C3=974 A1=123 ...): "
        "typed here, in a file, or - for standard input",
    )
    parser.add_argument("--player", metavar="NAME", help="whose moves; by default everyone's")
    parser.add_argument("--round", type=int, metavar="N", help="which round of a match")
    add_picture_options(parser, "the review")
    add_reading_options(parser, order=False)
    add_expert_option(parser)
    add_variant_options(parser, placement=True, best_ray=False)


def run(arguments: Namespace) -> None:
    from hexpipes.bots import review

    source, *others = rejoined(arguments.game)
    if others:
        raise NotationError("review one game at a time: one file, or one list of moves in quotes")
    check_pictures(arguments, [source])
    text = text_of(source, arguments.encoding)
    with blamed(source if is_file(source) else ""):
        game = saved_game(text, arguments) if is_saved(text) else _replayed(text, arguments)
    rounds = dict(enumerate(rounds_of(game), 1))
    if arguments.round is not None:
        if arguments.round not in rounds:
            raise NotationError(f"there is no round {arguments.round}; {len(rounds)} have begun")
        rounds = {arguments.round: rounds[arguments.round]}
    players = game.players if arguments.player is None else [arguments.player]
    if (drawer := picture_option(arguments)) and len(players) * len(rounds) > 1:
        option = "--player" if len(players) > 1 else "--round"
        raise NotationError(
            f"{drawer} draws one player's review of one round", remedy=f"choose with {option}"
        )
    for player in players:
        game.moves(player)  # a wrong name shows before any learning
    expert, reports = expert_for(game.rules, game.players, arguments.expert_file), []
    for (number, each), player in product(rounds.items(), players):
        result = review(each, player, expert=expert)
        write_pictures(arguments, result)
        title = [f"Round {number}"] * isinstance(game, Match) + [player] * (len(game.players) > 1)
        reports.append(f"{printable(', '.join(title))}\n{result}" if title else str(result))
    print(*reports, sep="\n\n")


def _replayed(text: str, arguments: Namespace) -> Game:
    game = Game.new(rules_from(arguments), called=True)
    try:
        result, *others = one_game(text, game.rules, arguments).rounds[0].results
    except NotationError as error:
        # No order of the cells would help, and this command takes none.
        raise (_needs_moves() if error.remedy == ORDER_HELP else error) from None
    if others or result.board is None or result.named is None:
        raise _needs_moves()
    for cell in (game.rules.shape.cells[place] for place in result.named):
        if (tile := result.board[cell]) and not game.rules.first_board[cell]:
            game = game.call(tile).place(cell)
    return game


def _needs_moves() -> NotationError:
    return NotationError(
        "a review needs the order of play, which a board does not show",
        remedy="type one player's moves as they came, as in C3=974 A1=123, or give a saved game",
    )
