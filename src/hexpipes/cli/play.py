"""Play a game in the terminal, alone or taking turns at the keyboard."""

from argparse import ArgumentParser, Namespace

from hexpipes._text import printable
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.cli.score import report
from hexpipes.cli.sources import is_file
from hexpipes.cli.terminal import ask, players_from, read_text, write_text
from hexpipes.errors import HexpipesError, NotationError, RulesError
from hexpipes.game import Game
from hexpipes.render.games import status, verdict
from hexpipes.render.text import board_text, tile_text
from hexpipes.rules import STANDARD

_HELP = "Type a cell such as C3, or: undo, tiles (those not yet drawn), save FILE, help, quit."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--players", nargs="+", metavar="NAME", help="names, or a count")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", type=int, help="deal the same tiles each time")
    source.add_argument("--called", action="store_true", help="type each tile as it is drawn")
    source.add_argument("--load", metavar="FILE", help="go on with a saved game")
    parser.add_argument("--save", metavar="FILE", help="save the game here after every move")
    add_variant_options(parser, placement=True)


def run(arguments: Namespace) -> None:
    history = [_first_position(arguments)]
    if arguments.save:
        _save(history[-1], arguments.save, may_replace=arguments.save == arguments.load)
    print(_HELP)
    while not history[-1].is_over:
        print(f"\n{_screen(history[-1])}")
        if not _take_turn(history):
            return
        if arguments.save:
            _save(history[-1], arguments.save, may_replace=True)
    print(f"\n{_ending(history[-1])}")


def _first_position(arguments: Namespace) -> Game:
    rules = rules_from(arguments)
    if arguments.load is None:
        players = players_from(arguments.players) if arguments.players else 1
        return Game.new(rules, players, arguments.seed, called=arguments.called)
    if arguments.players or rules != STANDARD:
        raise RulesError("a saved game has its own players and variant; leave those options out")
    return Game.from_json(read_text(arguments.load))


def _take_turn(history: list[Game]) -> bool:
    """Ask until the position changes. False if the user leaves."""
    game = history[-1]
    while history[-1] is game:
        answer = ask(_prompt(game))
        if answer is None:
            return False
        try:
            _obey(answer, history)
        except (HexpipesError, OSError) as error:
            print(printable(str(error)))
    return True


def _obey(answer: str, history: list[Game]) -> None:
    game = history[-1]
    command, _, rest = answer.partition(" ")
    match command.lower():
        case "" | "help" | "?":
            print(_HELP)
        case "tiles":
            print(*game.view((game.waiting or game.players)[0]).remaining)
        case "save":
            path = rest.strip() or "game.json"
            _save(game, path, may_replace=False)
            print(f"Saved to {printable(path)}; go on later with --load.")
        case "undo" | "u":
            _step_back(history)
        case _ if game.tile is None:
            history.append(game.call(answer))
        case _:
            history.append(game.place(answer, game.waiting[0]))


def _step_back(history: list[Game]) -> None:
    """Take back the last placement or call, also one made before the game was loaded."""
    if len(history) > 1:
        history.pop()
        return
    game = history[0]
    last_to_move = max(reversed(game.players), key=lambda player: len(game.moves(player)))
    history[0] = game.undo(last_to_move)


def _save(game: Game, path: str, may_replace: bool) -> None:
    if is_file(path) and not may_replace and not _holds_same_game(path, game):
        raise NotationError(f"{path} holds something else; choose another name, or use --load")
    write_text(path, game.to_json())


def _holds_same_game(path: str, game: Game) -> bool:
    try:
        saved = Game.from_json(read_text(path))
    except HexpipesError:
        return False
    return (saved.rules, saved.players) == (game.rules, game.players) and all(
        set(saved.moves(player)) <= set(game.moves(player)) for player in game.players
    )


def _screen(game: Game) -> str:
    if game.tile is None:
        return status(game)
    player = game.waiting[0]
    view = game.view(player)
    is_limited = view.legal_cells != view.board.empty_cells
    notes = dict.fromkeys(view.legal_cells, "legal") if is_limited else {}
    points = game.scores()[player].total
    return "\n".join(
        [
            board_text(view.board, notes),
            tile_text(game.tile),
            f"{status(game)}. Points so far: {points}.",
        ]
    )


def _prompt(game: Game) -> str:
    if game.tile is None:
        return "Which tile was drawn? "
    who = f"{printable(game.waiting[0])}, where" if len(game.players) > 1 else "Where"
    return f"{who} does {game.tile} go? "


def _ending(game: Game) -> str:
    standings = game.scores()
    if len(standings) == 1:
        return report(standings[game.players[0]])
    return f"{report(standings)}\n{verdict(standings)}."
