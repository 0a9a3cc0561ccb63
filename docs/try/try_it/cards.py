"""Playing Tranquility."""

import re
import secrets
from functools import lru_cache

from hexpipes import tranquility as tq
from hexpipes._common.wording import counted, listed
from hexpipes.errors import HexpipesError
from hexpipes.screens import markup
from hexpipes.screens.screen import RefusedError, Report
from hexpipes.screens.tranquility.screen import TranquilityScreen
from hexpipes.tranquility.modes import MODES
from try_it import parts
from try_it.how_cards import how_to_play
from try_it.page import Page, ScreenPage, names_in
from try_it.parts import Form
from try_it.shelf import CARDS, Item, Shelf

_SEATS, _GAMES_LISTED = 5, 50
_NAVIGATOR = re.compile(r"Navigator \d")
_MODES = {
    tq.Base.name: ("The base game", "Fill a grid of 36 together."),
    tq.Arch.name: ("The Arch", "Build two pillars, and then the span."),
    tq.Pyramid.name: ("The Pyramid", "Its border turns up surprises."),
    tq.DayAndNight.name: ("Day and Night", "Each Island must also lie the right way up."),
    tq.Competitive.name: ("The duel", "The competitive game, for two."),
}


class CardsForm(Page):
    title = "Tranquility"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.values: Form = {"name0": "Captain", "bots": "1"}

    def act(self, report: Report) -> str | None:
        if "form" not in report:
            return None
        self.values = report["form"]
        mode = MODES[self.values["mode"]]()
        people = [name for name in names_in(self.values, _SEATS) if name]
        if not people or any(map(_NAVIGATOR.fullmatch, people)):
            raise RefusedError("type a name of your own")
        players = people + [f"Navigator {n + 1}" for n in range(int(self.values["bots"]))]
        seed = f"deal-{secrets.token_hex(4)}"
        game = tq.Game.new(mode, players, seed)
        return parts.address("cards", id=self.shelf.add(CARDS, seed, game.to_json()).id)

    def parts(self) -> list[str]:
        names = (
            parts.text_field(f"name{n}", f"Player {n + 1}", self.values) for n in range(_SEATS)
        )
        counts = {str(count): str(count) for count in range(_SEATS)}
        form = parts.form(
            "Start",
            self.problem,
            markup.paragraph(
                "Without a word, lay Islands from 1 to 80 so that they rise from the first cell to "
                "the last. Up to five play, and a Navigator is a computer player."
            ),
            parts.pairs(*names, parts.menu("bots", "Navigators", counts, self.values)),
            parts.heading("Mode"),
            parts.choices("mode", _MODES, self.values),
        )
        games = self.shelf.items(CARDS)
        rows = [*map(_row, games[-_GAMES_LISTED:])]
        earlier = parts.folded(f"Your games: {len(games)}", parts.listing(reversed(rows)))
        return [earlier, form] if games else [form]

    def how_to_play(self) -> list[str]:
        return how_to_play({name: title for name, (title, _) in _MODES.items()}, self.theme)


@lru_cache(maxsize=_GAMES_LISTED)
def _row(item: Item) -> tuple[str, str, str]:
    target = parts.address("cards", id=item.id)
    try:
        game = tq.Game.from_json(item.text)
    except HexpipesError:
        return item.when, "Damaged", target
    state = game.outcome or f"In play, with {counted(len(game.table.board.placed), 'Island')} down."
    return f"{_MODES[game.mode.name][0]}, {item.when}", f"{listed(game.players)}. {state}", target


def screen_for(text: str) -> TranquilityScreen:
    game = tq.Game.from_json(text)
    return TranquilityScreen(game, [name for name in game.players if _NAVIGATOR.fullmatch(name)])


class Cards(ScreenPage):
    parent = "#/tranquility"
    screen: TranquilityScreen

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.screen = screen_for(self.open(CARDS).text)
        self.title = _MODES[self.screen.game.mode.name][0]

    def how_to_play(self) -> list[str]:
        return how_to_play({self.screen.game.mode.name: self.title}, self.theme)

    def parts(self) -> list[str]:
        again = parts.link_button("New game", self.parent, is_main=self.screen.game.is_over)
        remove = markup.button("remove", "Remove", question="Remove this game for good?")
        return [markup.row(again, remove)]

    def code(self) -> str:
        """The seed and the discards would give hands away, so they wait for the end."""
        game = self.screen.game
        start = f"game = tq.Game.new(tq.{type(game.mode).__name__}(), {[*game.players]}"
        lines = ["from hexpipes import tranquility as tq"]
        if game.is_over and self.item.detail:
            lines.append(f"{start}, seed={self.item.detail!r})")
            lines.append(f"for action in {[*map(str, game.history)]}:\n  game = game.play(action)")
            return "\n".join([*lines, "print(game.outcome)"])
        move = "print(game.play(tq.Navigator().choose(game.view(game.to_move))))"
        return "\n".join([*lines, f"{start})  # a new deal", move])
