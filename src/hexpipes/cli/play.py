"""Play a game or a match in the terminal, alone or taking turns at the keyboard."""

import textwrap
from argparse import ArgumentParser, Namespace

from attrs import define

from hexpipes._common.dealing import player_names
from hexpipes._common.wording import printable
from hexpipes.bots.seats import one_step_back, rounds_of
from hexpipes.cli import opponent
from hexpipes.cli.options import add_variant_options, rules_from, saved_game
from hexpipes.cli.saving import Saver
from hexpipes.cli.score import report
from hexpipes.cli.terminal import ask, errors_printed, players_from
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.match import Match
from hexpipes.render.games import round_heading, status, verdict
from hexpipes.render.text import view_text
from hexpipes.rules import STANDARD, Rules
from hexpipes.saved.rules import own_parts

_TEXT_WIDTH = 79
_HELP = "Type a cell such as C3, or: hint, undo, tiles (left), rules, save FILE, help, quit."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--players", nargs="+", metavar="NAME", help="names, or a count")
    parser.add_argument("--expert", action="store_true", help="seat the expert as an opponent")
    parser.add_argument("--match", action="store_true", help="play a round for each player")
    parser.add_argument("--rounds", type=int, metavar="N", help="play a match of this many rounds")
    opponent.add_expert_option(parser)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", help="a number or a name that deals the same tiles each time")
    source.add_argument("--called", action="store_true", help="type each tile as it is drawn")
    source.add_argument("--load", metavar="FILE", help="go on with a saved game")
    parser.add_argument("--save", metavar="FILE", help="save the game here after every move")
    add_variant_options(parser, placement=True)


def run(arguments: Namespace) -> None:
    saver = Saver(arguments.save)
    start = _first_position(arguments, saver)
    expert = opponent.Opponent(start, arguments.expert_file)
    if own_parts(start.rules):
        saver.other_options = " and the same --rules"
    saver.begin(start)
    if saver.path and saver.other_options:
        print(f"Saving to {printable(saver.path)}; go on later with --load{saver.other_options}.")
    keyboard = _Keyboard([start], saver, expert)
    if start.rules != STANDARD:
        print(_rulebook(start.rules), end="\n\n")
    print(_HELP)
    try:
        keyboard.play()
    except KeyboardInterrupt:
        print()
        saver.offer(keyboard.game)
        raise


def _first_position(arguments: Namespace, saver: Saver) -> Game | Match:
    is_match = arguments.match or arguments.rounds is not None
    if arguments.load is not None:
        if arguments.players or arguments.expert or is_match:
            raise RulesError(
                "a saved game has its own players and rounds", remedy="leave those options out"
            )
        return saved_game(saver.load(arguments.load), arguments)
    players = players_from(arguments.players) if arguments.players else 1
    if arguments.expert:
        players = [*(player_names(players) if arguments.players else ["You"]), opponent.EXPERT]
    rules = rules_from(arguments)
    if is_match:
        return Match.new(
            rules, players, arguments.seed, called=arguments.called, rounds=arguments.rounds
        )
    return Game.new(rules, players, arguments.seed, called=arguments.called)


@define
class _Keyboard:
    """The positions so far, and the commands that lead to the next."""

    history: list[Game | Match]
    saver: Saver
    expert: opponent.Opponent

    @property
    def game(self) -> Game | Match:
        return self.history[-1]

    def play(self) -> None:
        """Go on until the game ends or the user leaves."""
        while not self.game.is_over:
            rounds = len(rounds_of(self.game))
            if self.game.waiting[:1] == (opponent.EXPERT,):
                # In place of the last position, so that undo goes back to a person's turn.
                self.history[-1] = self.expert.after_its_move(self.game)
            elif not self._take_turn():
                self.saver.offer(self.game)
                return
            self.saver.autosave(self.game)
            if len(rounds_of(self.game)) > rounds:
                print(f"\n{_ending(rounds_of(self.game)[-2])}")
                print(f"\nThe match so far\n{self.game.scores()}")
        print(f"\n{_ending(rounds_of(self.game)[-1])}")
        if isinstance(self.game, Match):
            print(f"\nThe match\n{self.game.scores()}\n{verdict(self.game.scores())}.")

    def _take_turn(self) -> bool:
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
                print(self.expert.hints_text(game))
            case "tiles":
                print(*game.view((game.waiting or game.players)[0]).remaining)
            case "rules":
                print(_rulebook(game.rules))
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


def _rulebook(rules: Rules) -> str:
    return "\n\n".join(textwrap.fill(text, _TEXT_WIDTH) for text in rules.describe().split("\n\n"))


def _screen(played: Game | Match) -> str:
    game = rounds_of(played)[-1]
    progress = status(game)
    if isinstance(played, Match):
        progress = f"{printable(round_heading(played))}. {progress}"
    if game.tile is None:
        return progress
    player = game.waiting[0]
    points = game.scores()[player].total
    return f"{view_text(game.view(player))}\n{progress}. Points so far: {points}."


def _prompt(game: Game | Match) -> str:
    if game.tile is None:
        return "Which tile was drawn? "
    who = f"{printable(game.waiting[0])}, where" if len(game.players) > 1 else "Where"
    return f"{who} does {game.tile} go? "


def _ending(game: Game) -> str:
    standings = game.scores()
    if len(standings) == 1:
        return report(standings[game.players[0]])
    return f"{report(standings)}\n{verdict(standings)}."
