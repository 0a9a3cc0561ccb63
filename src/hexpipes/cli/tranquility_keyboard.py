"""A game of Tranquility at one keyboard, where each person sees only their own hand."""

from textwrap import fill

from attrs import Factory, define

from hexpipes._common.wording import counted
from hexpipes.cli.saving import Saver
from hexpipes.cli.terminal import ask, clear_screen, errors_printed
from hexpipes.errors import NotationError
from hexpipes.tranquility import Game, Navigator, Place, View
from hexpipes.tranquility.events import addressed
from hexpipes.tranquility.notation import usage
from hexpipes.tranquility.render.words import news

_LINE_LENGTH = 78


@define
class Keyboard:
    """The game, who plays it, and what each person has been told."""

    game: Game
    bots: frozenset[str]
    saver: Saver
    _at_keyboard: str | None = None
    _events_told: dict[str | None, int] = Factory(dict)

    def run(self) -> None:
        """Play until the game ends or the user leaves."""
        self.saver.begin(self.game)
        try:
            self._play()
        except KeyboardInterrupt:
            print()
            self.saver.offer(self.game)
            raise

    def _play(self) -> None:
        self._events_told = dict.fromkeys((None, *self.game.players), len(self.game.table.events))
        if self._people:
            print(self._help())
        while not self.game.is_over:
            view = self.game.view(self.game.to_move)
            if view.player in self.bots:
                self._advance(self.game.play(Navigator().choose(view)))
            elif not (self._hand_over(view.player) and self._take_turn(view)):
                self.saver.offer(self.game)
                return
        self._tell_news(self._at_keyboard)
        print(f"\n{self.game}")

    @property
    def _people(self) -> int:
        return len(self.game.players) - len(self.bots)

    def _advance(self, game: Game) -> None:
        self.game = game
        self.saver.autosave(game)

    def _hand_over(self, player: str) -> bool:
        """Hide the last hand, and wait for the next person. False if the user leaves."""
        previous, self._at_keyboard = self._at_keyboard, player
        if self._people == 1 or player == previous:
            return True
        if previous is not None:
            self._tell_news(previous)
            if ask("Press Enter to hide your hand. ") is None:
                return False
            clear_screen()
        return ask(f"Pass the keyboard to {addressed(player)}, then press Enter. ") is not None

    def _take_turn(self, view: View) -> bool:
        """Ask until the position changes. False if the user leaves."""
        self._tell_news(view.player)
        print(f"\n{view}")
        before = self.game
        while self.game is before:
            answer = ask(f"{addressed(view.player)}> ")
            if answer is None:
                return False
            with errors_printed():
                self._handle(answer, view)
        return True

    def _handle(self, answer: str, view: View) -> None:
        command, _, rest = answer.partition(" ")
        match command.lower():
            case "" | "help" | "?":
                print(self._help())
            case "moves":
                print(_moves(view))
            case "hint":
                print(f"The Navigator would play: {Navigator().choose(view)}")
            case "save":
                self.saver.save_as_typed(self.game, rest)
            case _:
                self._advance(_played(self.game, answer))

    def _tell_news(self, player: str | None) -> None:
        events = self.game.table.events
        for sentence in news(events[self._events_told[player] :]):
            print(f"- {sentence}")
        self._events_told[player] = len(events)

    def _help(self) -> str:
        actions = ", ".join(map(usage, self.game.mode.actions))
        return (
            f"Actions: {actions}.\n"
            "'17 C2' is short for 'place 17 C2', and 'discard 3 40' discards both.\n"
            "Also: moves (the legal ones, with costs in brackets), hint, save FILE, help, quit."
        )


def _played(game: Game, answer: str) -> Game:
    """The game after all that the line asks for; if any of it is illegal, none of it happens."""
    verb, *cards = answer.replace(",", " ").split() or [answer]
    if verb.lower() != "discard" or not cards:
        return game.play(f"place {answer}" if verb.isdecimal() else answer)
    player = game.to_move
    game = game.play(f"discard {cards[0]}")
    for done, card in enumerate(cards[1:], start=1):
        # Going on would spend another turn, or test what the next hand holds.
        if not game.table.owed or game.to_move != player:
            raise NotationError(f"you can discard only {counted(done, 'card')} now")
        game = game.play(f"discard {card}")
    return game


def _moves(view: View) -> str:
    """The legal actions, with an Island's cells on one line."""
    lines: dict[str, list[str]] = {}
    for action in view.legal_actions():
        verb, *words = str(action).split()
        if isinstance(action, Place):
            cost = view.table.mode.cost(view.table.board, action.island, action.cell)
            verb = f"place {action.island}"
            words = [f"{action.cell}({cost})" if cost else action.cell]
        lines.setdefault(verb, []).extend(words)
    return "\n".join(
        fill(f"{verb}: {' '.join(words)}" if words else verb, _LINE_LENGTH, subsequent_indent="  ")
        for verb, words in lines.items()
    )
