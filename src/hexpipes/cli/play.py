"""Play a game in the terminal, alone or taking turns at the keyboard."""

from argparse import ArgumentParser, Namespace

from attrs import define

from hexpipes._common.dealing import player_names
from hexpipes._common.wording import printable
from hexpipes.bots.seats import one_step_back
from hexpipes.cli import opponent
from hexpipes.cli.options import add_variant_options, rules_from
from hexpipes.cli.score import report
from hexpipes.cli.terminal import Saver, ask, errors_printed, players_from, read_text
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.render.games import status, verdict
from hexpipes.render.text import view_text
from hexpipes.rules import STANDARD

_HELP = "Type a cell such as C3, or: hint, undo, tiles (those left), save FILE, help, quit."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--players", nargs="+", metavar="NAME", help="names, or a count")
    parser.add_argument("--expert", action="store_true", help="seat the expert as an opponent")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", type=int, help="deal the same tiles each time")
    source.add_argument("--called", action="store_true", help="type each tile as it is drawn")
    source.add_argument("--load", metavar="FILE", help="go on with a saved game")
    parser.add_argument("--save", metavar="FILE", help="save the game here after every move")
    add_variant_options(parser, placement=True)


def run(arguments: Namespace) -> None:
    start = _first_position(arguments)
    opponent.check_seat(start)
    saver = Saver(start)
    saver.claim(arguments.load)
    saver.save(start, arguments.save)
    keyboard = _Keyboard([start], saver)
    print(_HELP)
    while not keyboard.game.is_over:
        if opponent.is_experts_turn(keyboard.game):
            # In place of the last position, so that undo goes back to a person's turn.
            keyboard.history[-1] = opponent.after_experts_move(keyboard.game)
        elif not keyboard.take_turn():
            saver.offer(keyboard.game)
            return
        saver.save(keyboard.game, arguments.save)
    print(f"\n{_ending(keyboard.game)}")


def _first_position(arguments: Namespace) -> Game:
    rules = rules_from(arguments)
    if arguments.load is None:
        players = players_from(arguments.players) if arguments.players else 1
        if arguments.expert:
            players = [*(player_names(players) if arguments.players else ["You"]), opponent.EXPERT]
        return Game.new(rules, players, arguments.seed, called=arguments.called)
    if arguments.players or arguments.expert or rules != STANDARD:
        raise RulesError("a saved game has its own players and variant; leave those options out")
    return Game.from_json(read_text(arguments.load))


@define
class _Keyboard:
    """The positions so far, and the commands that lead to the next."""

    history: list[Game]
    saver: Saver

    @property
    def game(self) -> Game:
        return self.history[-1]

    def take_turn(self) -> bool:
        """Ask until the position changes. False if the user leaves."""
        before = self.game
        print(f"\n{_screen(before)}")
        while self.game is before:
            answer = ask(_prompt(before))
            if answer is None:
                return False
            with errors_printed():
                self._handle(answer)
        return True

    def _handle(self, answer: str) -> None:
        game = self.game
        command, _, rest = answer.partition(" ")
        match command.lower():
            case "" | "help" | "?":
                print(_HELP)
            case "hint" | "hints" | "h":
                print(opponent.hints_text(game))
            case "tiles":
                print(*game.view((game.waiting or game.players)[0]).remaining)
            case "save":
                self.saver.save_as_typed(game, rest)
            case "undo" | "u":
                self._step_back()
            case _ if game.tile is None:
                self.history.append(game.call(answer))
            case _:
                self.history.append(game.place(answer, game.waiting[0]))

    def _step_back(self) -> None:
        """Take back the last placement or call, also one made before the game was loaded."""
        if len(self.history) > 1:
            self.history.pop()
        else:
            self.history[0] = one_step_back(self.game, {opponent.EXPERT})


def _screen(game: Game) -> str:
    if game.tile is None:
        return status(game)
    player = game.waiting[0]
    points = game.scores()[player].total
    return f"{view_text(game.view(player))}\n{status(game)}. Points so far: {points}."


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
