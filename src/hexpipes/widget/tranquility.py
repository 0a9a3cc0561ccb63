"""Playing Tranquility in a notebook."""

from collections.abc import Iterable, Mapping
from typing import Any

import traitlets

from hexpipes import tranquility as tq
from hexpipes._common.checks import at_most, instance
from hexpipes._common.drawable import image
from hexpipes._common.wording import counted
from hexpipes.errors import RulesError
from hexpipes.render.svg import element
from hexpipes.tranquility.events import addressed
from hexpipes.tranquility.mode import MAX_SEATS
from hexpipes.tranquility.render import table_svg
from hexpipes.tranquility.render.faces import card_face
from hexpipes.tranquility.render.words import news
from hexpipes.widget import markup
from hexpipes.widget.panel import Panel, Report

Words = tuple[str, ...]

_NEWS_SHOWN = 8


class TranquilityWidget(Panel):
    """Play any mode by clicking a card and then a cell.

    ``bots`` names the players whom the Navigator plays, or maps them to bots of your own.
    """

    #: The game as it stands. It can be set, and observed as a trait.
    game = traitlets.Instance(tq.Game)

    def __init__(
        self, game: tq.Game | None = None, bots: Iterable[str] | Mapping[str, Any] | None = None
    ) -> None:
        names = at_most(MAX_SEATS, bots or (), "bots")
        self._bots = (
            dict(bots) if isinstance(bots, Mapping) else dict.fromkeys(names, tq.Navigator())
        )
        # An action is chosen word by word, as its text is typed.
        self._chosen: Words = ()
        self._suggestion, self._shown_to = "", ""
        super().__init__()
        self.game = tq.Game.new() if game is None else instance(game, tq.Game, "the game")

    @traitlets.validate("game")
    def _after_the_bots(self, proposal: traitlets.Bunch) -> tq.Game:
        game: tq.Game = proposal.value
        if not self._bots.keys() < set(game.players):
            raise RulesError("name only the game's players as bots, and leave a seat for a person")
        while not game.is_over and (bot := self._bots.get(game.to_move)):
            game = game.play(bot.choose(game.view(game.to_move)))
        return game

    @traitlets.observe("game")
    def _on_game(self, change: traitlets.Bunch) -> None:
        self._chosen, self._suggestion = (), ""
        is_same_deal = isinstance(change.old, tq.Game) and change.old.deal == self.game.deal
        if not (is_same_deal and self._shown_to == self.game.to_move):
            self._shown_to = ""
        self._redraw()

    @property
    def _view(self) -> tq.View | None:
        """All that may reach the browser besides the table. People who share it must ask first."""
        game = self.game
        is_alone = len(game.players) - len(self._bots) == 1
        may_see = not game.is_over and (is_alone or self._shown_to == game.to_move)
        return game.view(game.to_move) if may_see else None

    def _handle(self, report: Report) -> None:
        game, press = self.game, report.get("press", "")
        if report.get("seat", str(game.table.seat)) != str(game.table.seat):
            return  # a late click of the player before
        if press in ("show", "hide"):
            self._shown_to = game.to_move if press == "show" else ""
        elif view := self._view:
            if press == "suggest":
                self._suggestion = f"The Navigator would play: {tq.Navigator().choose(view)}"
            elif press.startswith("choose"):
                self._choose(view, tuple(press.split()[1:]))
            elif "cell" in report:
                self._choose(view, (*self._prefix(view), report["cell"]))

    def _choose(self, view: tq.View, words: Words) -> None:
        if action := _by_words(view).get(words):
            self.game = self.game.play(action)
        else:
            self._chosen = words

    def _prefix(self, view: tq.View) -> Words:
        """What is chosen so far. A declared Wild needs no second click."""
        declared = view.table.declared
        return ("place", str(declared)) if isinstance(declared, int) else self._chosen

    def _draw(self) -> str:
        table, view = self.game.table, self._view
        lit: dict[str, str] = {}
        if view:
            lit, controls = self._controls(view)
        elif table.outcome:
            controls = [markup.heading(str(table.outcome))]
        else:
            who = addressed(table.to_move)
            controls = [
                markup.heading(f"Pass the screen to {who}."),
                markup.buttons({"show": f"Show the hand of {who}"}),
            ]
        story = map(markup.paragraph, [*news(table.events)][-_NEWS_SHOWN:])
        side = markup.side(
            *controls, markup.paragraph(self._problem, "alert"), element("div", *story)
        )
        return element(
            "div", table_svg(table, lit), side, data_seat=table.seat, style="display:contents"
        )

    def _controls(self, view: tq.View) -> tuple[dict[str, str], list[str]]:
        """The cells to light with their notes, and what stands beside the board."""
        actions, chosen, board = _by_words(view), self._prefix(view), view.table.board
        lit, buttons = {}, {}
        for words, action in actions.items():
            if chosen and words[: len(chosen)] == chosen:
                step = words[: len(chosen) + 1]
                if step[-1] in board.layout.indexes:
                    lit[step[-1]] = _price(action, view.table)
                    continue
            elif chosen[:1] == ("place",) and words[1:] == chosen[1:]:
                step = words  # something else to do with the chosen card
            elif chosen or isinstance(action, tq.Place | tq.Discard):
                continue
            else:
                step = words[:1]
            buttons[f"choose {' '.join(step)}"] = " ".join(step).capitalize() + "…" * (
                step != words
            )
        always = {"suggest": "Suggest"} | ({"hide": "Hide my hand"} if self._shown_to else {})
        return lit, [
            markup.heading(f"Hand of {addressed(view.player)}"),
            _hand(view, chosen),
            markup.buttons(always | buttons | ({"choose": "Cancel"} if self._chosen else {})),
            markup.paragraph(_advice(view, chosen, bool(lit))),
            markup.paragraph(self._suggestion),
        ]

    def _draw_copy(self) -> str:
        return image(self.game.to_svg())


def _by_words(view: tq.View) -> dict[Words, tq.Action]:
    return {tuple(str(action).split()): action for action in view.legal_actions()}


def _price(action: tq.Action, table: tq.Table) -> str:
    if not isinstance(action, tq.Place):
        return ""
    cost = table.mode.cost(table.board, action.island, action.cell)
    return f"pay {cost}" if cost else "free"


def _hand(view: tq.View, chosen: Words) -> str:
    """A click pays with a card while some are owed, and otherwise picks it up."""
    verb, facing = "discard" if view.table.owed else "place", view.table.facings[view.seat]
    cards = (
        element(
            "button",
            card_face(card, facing).to_svg(str(card)),
            data_press=f"choose {verb} {card}",
            aria_label=f"Card {card}",
            aria_pressed=str(chosen == (verb, str(card))).lower(),
        )
        for card in view.hand
    )
    return element("div", *cards, class_="hexpipes-row hexpipes-hand")


def _advice(view: tq.View, chosen: Words, has_cells: bool) -> str:
    table = view.table
    if table.owed:
        return f"Click a card to discard it. Still owed: {counted(table.owed, 'card')}."
    if has_cells:
        return "Click a lit cell."
    if objection := tq.Discard(view.hand[0]).objection(view) if view.hand else None:
        return f"{objection.message[0].upper()}{objection.message[1:]}."
    if chosen[:1] == ("place",):
        return "That card has no cell now. To discard takes two cards."
    return "" if chosen else "Click a card, to place it or to discard it with one more."
