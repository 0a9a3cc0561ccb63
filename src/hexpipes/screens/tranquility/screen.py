"""A move cannot be taken back, so clicks only build a plan, and Confirm plays it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from typing import Any

from hexpipes import tranquility as tq
from hexpipes._common.checks import at_most, instance
from hexpipes._common.drawable import image
from hexpipes._common.wording import counted, listed
from hexpipes.errors import HexpipesError, RulesError
from hexpipes.render import html
from hexpipes.render.svg import element, escaped
from hexpipes.screens import markup
from hexpipes.screens.screen import Draft, Frame, RefusedError, Report, Screen
from hexpipes.screens.tranquility import words
from hexpipes.screens.tranquility.choices import (
    words_of,
)
from hexpipes.screens.tranquility.plan import Plan
from hexpipes.tranquility.events import Event, addressed
from hexpipes.tranquility.mode import MAX_SEATS
from hexpipes.tranquility.render.faces import card_face
from hexpipes.tranquility.render.svg import board_picture
from hexpipes.tranquility.render.words import news, seat_rows

_NEWS_SHOWN = 8


class TranquilityScreen(Screen):
    """The table, and the hand of the person to move."""

    has_secrets = True

    def __init__(self, game: tq.Game, bots: Iterable[str] | Mapping[str, Any] | None) -> None:
        super().__init__()
        names = at_most(MAX_SEATS, bots or (), "bots")
        self._bots = (
            dict(bots) if isinstance(bots, Mapping) else dict.fromkeys(names, tq.Navigator())
        )
        self.kind = f"tranquility {sorted(self._bots)}"
        self.set_game(instance(game, tq.Game, "the game"))

    def set_game(self, game: tq.Game) -> None:
        """Go on with that game, once the bots have moved in it."""
        if not self._bots.keys() < set(game.players):
            raise RulesError("name only the game's players as bots, and leave a seat for a person")
        while not game.is_over and (bot := self._bots.get(game.to_move)):
            game = game.play(bot.choose(game.view(game.to_move)))
        self.game, self._plan = game, Plan(game.view(game.to_move))
        #: What stands before the next prompt: a suggestion, or what the last move turned up.
        self._aside = ""
        #: Who has asked to see their hand, on a screen that people share.
        self._shown_to = ""

    def draft(self) -> Draft:
        game = self.game
        islands = counted(len(game.table.board.placed), "Island")
        players = listed(map(addressed, game.players))
        return Draft(f"{islands} in {game.mode.title}, of {players}", game.to_json())

    def restore(self, text: str) -> None:
        try:
            game = tq.Game.from_json(text, self.game.mode)
        except HexpipesError:  # its own mode will do, unless that is one of the user's
            game = tq.Game.from_json(text)
        self.set_game(game)

    def copy(self) -> str:
        return image(self.game.to_svg())

    @property
    def _is_shared(self) -> bool:
        return len(self.game.players) - len(self._bots) > 1

    @property
    def _is_hand_shown(self) -> bool:
        """Until it is, nothing but the table may reach the browser."""
        game = self.game
        return not game.is_over and (self._shown_to == game.to_move or not self._is_shared)

    @property
    def _move(self) -> str:
        return str(len(self.game.history))

    # What a person does

    def _act(self, report: Report) -> None:
        plan, (verb, *rest) = self._plan, report.get("press", "none").split()
        if report.get("move", self._move) != self._move:
            return  # a late click, from before the last move
        self._aside = ""
        if verb in ("show", "hide"):
            self._shown_to = self.game.to_move if verb == "show" else ""
            self._plan = Plan(plan.view)
        elif not self._is_hand_shown:
            return
        elif "cell" in report:
            self._click_cell(report["cell"])
        elif verb == "card":
            self._plan = plan.after_card(int(rest[0]))
        elif verb == "choose":
            self._plan = plan.after_choice(tuple(rest))
        elif verb == "confirm" and plan.actions:
            self._play(plan.actions)
        elif verb == "cancel":
            self._plan = Plan(plan.view)
        elif verb == "suggest":
            self._plan = Plan(plan.view)
            self._aside = f"The Navigator would play: {self._suggestion()}."

    def _suggestion(self) -> str:
        """The Navigator discards one card at a time, but here a debt is paid at once."""
        game, player = self.game, self.game.to_move
        actions = [tq.Navigator().choose(game.view(player))]
        while isinstance(actions[-1], tq.Discard):
            game = game.play(actions[-1])
            if game.is_over or game.to_move != player or not game.table.owed:
                break
            actions.append(tq.Navigator().choose(game.view(player)))
        return ", then ".join(map(str, actions))

    def _click_cell(self, cell: str) -> None:
        if chosen := self._plan.after_cell(cell):
            self._plan = chosen
            return
        plan, self._plan = self._plan, self._plan.after_a_refusal()
        if plan.view.table.owed:
            raise RefusedError(f"first pay what is owed. {words.debt(plan.view)}")
        island = plan.view_ahead.table.declared or plan.card
        if isinstance(island, int) and (why := tq.Place(island, cell).objection(plan.view_ahead)):
            raise RefusedError(why.message)
        raise RefusedError(
            f"that card cannot go on {cell}" if plan.card else f"{self.click} a card first"
        )

    def _play(self, actions: list[tq.Action]) -> None:
        game, player = self.game, self.game.to_move
        for action in actions:
            game = game.play(action, player)
        # Each action tells of itself, and any further event is news to the player.
        surprises = game.table.events[len(self.game.table.events) + len(actions) :]
        self.set_game(game)
        self._aside = " ".join(map(markup.sentence, news(surprises)))
        self._shown_to = player if self.game.to_move == player else ""

    # What is shown

    def _way_back(self) -> str:
        return markup.row(markup.button("cancel", "Cancel"))

    def _draw(self) -> Frame:
        table, prices = self.game.table, self._prices()
        chosen = next((word for word in reversed(self._plan.words) if word in prices), None)
        headings, *seats = seat_rows(table)
        story = [*news(table.events)][-_NEWS_SHOWN:]
        side = markup.side(
            markup.row(*self._further_choices()),
            html.table([*map(str, headings)], seats, "<" + ">" * (len(headings) - 1), wraps=True),
            *map(markup.paragraph, table.display.notes),
            element("div", *(markup.paragraph(markup.sentence(text)) for text in story)),
            element("div", *map(markup.paragraph, words.legend(table)), class_="hexpipes-legend"),
        )
        changed = " ".join(event.cell for event in self._by_the_others() if event.cell)
        parts = (
            markup.wide(*self._controls(), *self._cards_and_scores()),
            markup.board(board_picture(table, prices, chosen), self.theme, data_news=changed),
            side,
        )
        return Frame("", (), element("div", *parts, data_move=self._move, style="display:contents"))

    def _by_the_others(self) -> list[Event]:
        """What has happened since the player to move last did something."""
        game = self.game
        latest = takewhile(lambda event: event.player != game.to_move, reversed(game.table.events))
        return [*latest][::-1]

    def _cards_and_scores(self) -> Iterator[str]:
        """They stand small above the board, to be in sight while a move is chosen."""
        table = self.game.table
        scores = [markup.paragraph(f"{addressed(t.player)}: {t.score}") for t in table.tallies]
        rows = [
            element(
                "div",
                element("small", escaped(caption if cards else f"{caption}: empty")),
                *(card_face(card).to_svg(str(card), self.theme) for card in cards),
            )
            for caption, cards in table.display.card_rows.items()
        ]
        if rows or scores:
            yield element("div", *rows, element("div", *scores), class_="hexpipes-market")

    def _prices(self) -> dict[str, int | None]:
        """Each lit cell, and its cost if it is one to place on."""
        prices = {}
        for cell, text in self._plan.lit_cells.items() if self._is_hand_shown else ():
            action = self._plan.offers.get(text)
            prices[cell] = (
                words.cost_of(action, self.game) if isinstance(action, tq.Place) else None
            )
        return prices

    def _controls(self) -> Iterator[str]:
        """Each has a row of its own. Show stands where there is otherwise only the heading."""
        game, who = self.game, addressed(self.game.to_move)
        if game.outcome:
            yield markup.heading(str(game.outcome))
            yield from map(markup.paragraph, words.ending(game))
        elif not self._is_hand_shown:
            yield markup.row(markup.button("show", f"Show the hand of {who}"))
            yield element("div", class_="hexpipes-row hexpipes-hand")
            yield markup.row()
            yield from self._prompt_and_buttons(f"Pass the screen to {who}.")
        else:
            yield markup.row(markup.heading(f"Hand of {who}"))
            yield self._hand()
            yield markup.row(*self._verbs())
            prompt = words.prompt(self._plan, game, self.click)
            if self._plan == Plan(self._plan.view):
                prompt = " ".join([prompt, *map(markup.sentence, news(self._by_the_others()))])
            yield from self._prompt_and_buttons(prompt)

    def _prompt_and_buttons(self, prompt: str) -> Iterator[str]:
        plan, is_shown = self._plan, self._is_hand_shown
        yield markup.message(self.problem or f"{self._aside} {prompt}".strip(), bool(self.problem))
        yield markup.row(
            markup.button("confirm", "Confirm", is_enabled=bool(plan.actions)),
            markup.button("cancel", "Cancel", is_enabled=plan != Plan(plan.view)),
            markup.button("suggest", "Suggest", is_enabled=is_shown),
            markup.button("hide", "Hide", is_enabled=is_shown) if self._is_shared else "",
        )

    def _hand(self) -> str:
        plan, view = self._plan, self._plan.view
        cards = (
            element(
                "button",
                card_face(card, view.table.facings[view.seat]).to_svg(str(card), self.theme),
                data_press=f"card {place}",
                aria_label=f"Card {card}",
                aria_pressed=str(place in (plan.to_discard or [plan.picked])).lower(),
            )
            for place, card in enumerate(view.hand)
        )
        return element("div", *cards, class_="hexpipes-row hexpipes-hand")

    def _verbs(self) -> Iterator[str]:
        """A button for each kind of thing to do. They stay the same while one card is picked."""
        plan = self._plan
        if plan.view.table.owed and plan.to_discard:
            return
        # Those that need no card come first, and so stay where they are.
        texts = [*Plan(plan.view).offers, *Plan(plan.view, plan.picked).offers]
        # An Island's own number need not be chosen again.
        for opening in dict.fromkeys(
            text[:2] if text[0] == "place" else text[:1] for text in texts
        ):
            verb = opening[0]
            is_chosen = verb == ("wild" if plan.wild else "".join(plan.words[:1]))
            label = words.LABELS.get(verb, verb.capitalize())
            yield markup.button(f"choose {' '.join(opening)}", label, is_pressed=is_chosen)

    def _further_choices(self) -> Iterator[str]:
        """A button for each next word that is no cell, such as what a Wild stands for."""
        plan = self._plan
        chosen = ("wild",) if plan.wild else plan.words
        if not chosen or plan.to_discard:
            return
        texts = Plan(plan.view, plan.picked).offers
        steps = (text[: len(chosen) + 1] for text in texts if text[: len(chosen)] == chosen)
        for step in sorted(dict.fromkeys(steps), key=lambda step: step[-1].isdecimal()):
            if step != chosen and not plan.is_cell(step[-1]):
                is_chosen = plan.wild is not None and words_of(plan.wild) == step
                label = step[-1].capitalize()
                yield markup.button(f"choose {' '.join(step)}", label, is_pressed=is_chosen)
