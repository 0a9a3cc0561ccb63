"""A move cannot be taken back, so clicks only build a plan, and Confirm plays it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import evolve, frozen

from hexpipes import tranquility as tq
from hexpipes._common.checks import at_most, instance
from hexpipes._common.drawable import image
from hexpipes._common.wording import counted, listed
from hexpipes.errors import HexpipesError, RulesError
from hexpipes.render import html
from hexpipes.render.svg import element
from hexpipes.screens import markup
from hexpipes.screens.screen import Draft, Frame, RefusedError, Report, Screen
from hexpipes.screens.tranquility import words
from hexpipes.screens.tranquility.choices import (
    Words,
    after_declaring,
    card_of,
    why_unplayable,
    words_of,
)
from hexpipes.tranquility.cards import Card, card_name
from hexpipes.tranquility.common_actions import PAIR
from hexpipes.tranquility.events import addressed
from hexpipes.tranquility.mode import MAX_SEATS
from hexpipes.tranquility.render.faces import card_face
from hexpipes.tranquility.render.svg import board_picture, card_rows
from hexpipes.tranquility.render.words import news, seat_rows

_NEWS_SHOWN = 8


@frozen
class Plan:
    """What has been clicked since the last move. Cards are known by their places in the hand."""

    picked: int | None = None
    #: What the picked Wild is to stand for. The words are then of the action that plays it.
    wild: tq.DeclareWild | None = None
    #: The first words of an action's text, or all of them.
    words: Words = ()
    to_discard: tuple[int, ...] = ()


class TranquilityScreen(Screen):
    """The table, and the hand of the person to move."""

    kind = "tranquility"
    has_secrets = True

    def __init__(self, game: tq.Game, bots: Iterable[str] | Mapping[str, Any] | None) -> None:
        super().__init__()
        names = at_most(MAX_SEATS, bots or (), "bots")
        self._bots = (
            dict(bots) if isinstance(bots, Mapping) else dict.fromkeys(names, tq.Navigator())
        )
        self.set_game(instance(game, tq.Game, "the game"))

    def set_game(self, game: tq.Game) -> None:
        """Go on with that game, once the bots have moved in it."""
        if not self._bots.keys() < set(game.players):
            raise RulesError("name only the game's players as bots, and leave a seat for a person")
        while not game.is_over and (bot := self._bots.get(game.to_move)):
            game = game.play(bot.choose(game.view(game.to_move)))
        self.game, self._plan = game, Plan()
        self._suggestion = ""
        #: Who has asked to see their hand, on a screen that people share.
        self._shown_to = ""

    def draft(self) -> Draft:
        game = self.game
        summary = f"{counted(len(game.table.board.placed), 'Island')} in {game.mode.title}"
        return Draft(summary, game.to_json())

    def restore(self, text: str) -> None:
        try:
            game = tq.Game.from_json(text, self.game.mode)
        except HexpipesError:  # its own mode will do, unless that is one of the user's
            game = tq.Game.from_json(text)
        self.set_game(game)

    def copy(self) -> str:
        return image(self.game.to_svg())

    @property
    def _view(self) -> tq.View | None:
        """All that may reach the browser besides the table, as the plan would leave it."""
        game, wild = self.game, self._plan.wild
        is_alone = len(game.players) - len(self._bots) == 1
        if game.is_over or not (is_alone or self._shown_to == game.to_move):
            return None
        view = game.view(game.to_move)
        return after_declaring(view, wild) if wild else view

    # What the plan leads to

    def _card(self, view: tq.View) -> Card | None:
        if view.table.declared is not None:
            return tq.Special.WILD
        return None if self._plan.picked is None else view.hand[self._plan.picked]

    def _offers(self, view: tq.View) -> dict[Words, tq.Action]:
        """The legal actions of the picked card or, while none is, those that need no card."""
        card = self._card(view)
        return {words_of(a): a for a in view.legal_actions() if card_of(a, view) == card}

    def _lit_cells(self, view: tq.View) -> dict[str, Words]:
        """The cells that may be clicked next, or in place of the one that was, and their words."""
        cells, chosen = view.table.board.layout.indexes, self._plan.words
        lit = {}
        for text in self._offers(view):
            for place, word in enumerate(text):
                if word in cells and len(chosen) >= place and chosen[:place] == text[:place]:
                    lit[word] = text[: place + 1]
        return lit

    def _to_discard(self, view: tq.View) -> int:
        """How many cards may be chosen for discarding; none, unless that is what is going on."""
        is_discarding = self._plan.words[:1] == ("discard",) or not self._plan.words
        if view.table.owed and is_discarding:
            return view.table.owed
        return PAIR if self._plan.to_discard else 0

    def _ready(self, view: tq.View) -> list[tq.Action]:
        """The actions that Confirm would play."""
        plan = self._plan
        if plan.to_discard:
            is_enough = view.table.owed or len(plan.to_discard) == PAIR
            return [tq.Discard(view.hand[place]) for place in plan.to_discard] if is_enough else []
        action = self._offers(view).get(plan.words)
        return [] if action is None else [plan.wild, action] if plan.wild else [action]

    # What a person does

    def _act(self, report: Report) -> None:
        verb, *rest = report.get("press", "none").split()
        if report.get("move", self._move) != self._move:
            return  # a late click, from before the last move
        if verb in ("show", "hide"):
            self._shown_to, self._plan = self.game.to_move if verb == "show" else "", Plan()
        elif not (view := self._view):
            return
        elif "cell" in report:
            self._click_cell(view, report["cell"])
        elif verb == "card":
            self._click_card(view, int(rest[0]))
        elif verb == "choose":
            self._choose(view, tuple(rest))
        elif verb == "confirm":
            self._play(self._ready(view))
        elif verb == "cancel":
            self._plan = Plan()
        elif verb == "suggest":
            action = tq.Navigator().choose(self.game.view(view.player))
            self._suggestion = f"The Navigator would play: {action}."
            return
        self._suggestion = ""

    @property
    def _move(self) -> str:
        return str(len(self.game.history))

    def _click_card(self, view: tq.View, place: int) -> None:
        plan, most = self._plan, self._to_discard(view)
        if place in plan.to_discard:
            rest = tuple(each for each in plan.to_discard if each != place)
            self._plan = evolve(plan, to_discard=rest) if rest else Plan()
        elif most and tq.Discard(view.hand[place]).objection(view) is None:
            # One card too many takes the place of the last, as a change of mind.
            to_discard = (*plan.to_discard[: most - 1], place)
            self._plan = Plan(place, words=("discard",), to_discard=to_discard)
        else:
            self._plan = Plan(place)
            self._take_the_only_way(self.game.view(view.player))

    def _take_the_only_way(self, view: tq.View) -> None:
        """If a card can be played in only one way, that needs no click."""
        cells = view.table.board.layout.indexes
        playing = [text for text in self._offers(view) if text[0] != "discard"]
        openings = {text[:-1] if text[-1] in cells else text for text in playing}
        if len(openings) == 1 and playing[0][0] != "wild":
            self._plan = evolve(self._plan, words=openings.pop())

    def _choose(self, view: tq.View, chosen: Words) -> None:
        picked = self._plan.picked
        if chosen[0] == "discard" and picked is not None:
            self._plan = Plan(picked, words=("discard",), to_discard=(picked,))
        elif chosen[0] == "wild" and len(chosen) > 1:
            wild = tq.DeclareWild(chosen[1])
            self._plan = Plan(picked, wild)
            self._take_the_only_way(after_declaring(view, wild))
        else:
            self._plan = Plan(picked, words=chosen)

    def _click_cell(self, view: tq.View, cell: str) -> None:
        card, offers = self._card(view), self._offers(view)
        # A cell that is not lit still offers what ends on it, such as a flip.
        ending_here = [text for text in offers if text[-1] == cell]
        if chosen := self._lit_cells(view).get(cell) or next(iter(ending_here), None):
            self._plan = Plan(self._plan.picked, self._plan.wild, chosen)
            return
        # The plan must not stay on the cell before, which the person has just turned from.
        if self._plan.words[-1:] and self._plan.words[-1] in view.table.board.layout.indexes:
            self._plan = evolve(self._plan, words=self._plan.words[:-1])
        island = view.table.declared if view.table.declared is not None else card
        if isinstance(island, int) and (objection := tq.Place(island, cell).objection(view)):
            raise RefusedError(objection.message)
        raise RefusedError(
            "click a card first" if card is None else f"that card cannot go on {cell}"
        )

    def _play(self, actions: list[tq.Action]) -> None:
        if not actions:
            return
        game, player = self.game, self.game.to_move
        for action in actions:
            game = game.play(action, player)
        self.set_game(game)
        self._shown_to = player if self.game.to_move == player else ""

    # What is shown

    def _way_back(self) -> str:
        return markup.row(markup.button("cancel", "Cancel"))

    def _draw(self) -> Frame:
        table, view = self.game.table, self._view
        prices = self._prices(view) if view else {}
        chosen = next((w for w in reversed(self._plan.words) if w in prices), None)
        board = element(
            "div",
            board_picture(table, prices, chosen).to_svg("Board", role="group"),
            class_="hexpipes-board",
        )
        headings, *seats = seat_rows(table)
        side = markup.side(
            markup.row(*self._further_choices(view)) if view else "",
            *(image(row.to_svg("Cards on the table")) for row in card_rows(table)),
            html.table([*map(str, headings)], seats, "<" + ">" * (len(headings) - 1), wraps=True),
            *map(markup.paragraph, table.display.notes),
            element("div", *(markup.paragraph(markup.sentence(text)) for text in self._news())),
            element("div", *map(markup.paragraph, words.legend(table)), class_="hexpipes-legend"),
        )
        below = markup.wide(*self._controls(view)) + board + side
        return Frame(
            "", None, element("div", below, data_move=self._move, style="display:contents")
        )

    def _news(self) -> list[str]:
        return [*news(self.game.table.events)][-_NEWS_SHOWN:]

    def _prices(self, view: tq.View) -> dict[str, int | None]:
        """Each lit cell, and its cost if it is one to place on."""
        offers = self._offers(view)
        return {
            cell: words.cost_of(action, self.game) if isinstance(action, tq.Place) else None
            for cell, text in self._lit_cells(view).items()
            for action in [offers.get(text)]
        }

    def _controls(self, view: tq.View | None) -> Iterator[str]:
        """Each has a row of its own. Show stands where there is otherwise only the heading."""
        game, who = self.game, addressed(self.game.to_move)
        if game.outcome:
            yield markup.heading(str(game.outcome))
            yield from map(markup.paragraph, words.ending(game))
            return
        if view is None:
            yield markup.row(markup.button("show", f"Show the hand of {who}"))
            yield element("div", class_="hexpipes-row hexpipes-hand")
            yield markup.row()
            yield markup.message(f"Pass the screen to {who}.", is_problem=False)
            yield markup.row()
            return
        ready = self._ready(view)
        yield markup.row(markup.heading(f"Hand of {who}"))
        yield self._hand(view)
        yield markup.row(*self._verbs(view))
        prompt = self.problem or self._suggestion or self._prompt(view, ready)
        yield markup.message(prompt, is_problem=bool(self.problem))
        yield markup.row(
            markup.button("confirm", "Confirm", is_enabled=bool(ready)),
            markup.button("cancel", "Cancel", is_enabled=self._plan != Plan()),
            markup.button("suggest", "Suggest"),
            markup.button("hide", "Hide") if len(game.players) - len(self._bots) > 1 else "",
        )

    def _hand(self, view: tq.View) -> str:
        plan, facing = self._plan, view.table.facings[view.seat]
        cards = (
            element(
                "button",
                card_face(card, facing).to_svg(str(card)),
                data_press=f"card {place}",
                aria_label=f"Card {card}",
                aria_pressed=str(place in (plan.to_discard or [plan.picked])).lower(),
            )
            for place, card in enumerate(view.hand)
        )
        return element("div", *cards, class_="hexpipes-row hexpipes-hand")

    def _verbs(self, view: tq.View) -> Iterator[str]:
        """A button for each kind of thing to do. They stay the same while one card is picked."""
        plan, own_view = self._plan, self.game.view(view.player)
        if view.table.owed and plan.to_discard:
            return
        texts = self._offers(own_view)
        for verb in dict.fromkeys(text[0] for text in texts):
            # An Island's own number need not be chosen again.
            first = next(text for text in texts if text[0] == verb)
            opening = first[:2] if verb == "place" else first[:1]
            is_chosen = plan.words[:1] == (verb,) or (verb == "wild" and plan.wild is not None)
            label = words.LABELS.get(verb, verb.capitalize())
            yield markup.button(f"choose {' '.join(opening)}", label, is_pressed=is_chosen)

    def _further_choices(self, view: tq.View) -> Iterator[str]:
        """A button for each next word that is no cell, such as what a Wild stands for."""
        plan, cells = self._plan, view.table.board.layout.indexes
        chosen = ("wild",) if plan.wild else plan.words
        if not chosen or plan.to_discard:
            return
        offers = self._offers(self.game.view(view.player))
        steps = (text[: len(chosen) + 1] for text in offers if text[: len(chosen)] == chosen)
        for step in dict.fromkeys(steps):
            if step != chosen and step[-1] not in cells:
                is_chosen = plan.wild is not None and words_of(plan.wild) == step
                label = step[-1].capitalize()
                yield markup.button(f"choose {' '.join(step)}", label, is_pressed=is_chosen)

    def _prompt(self, view: tq.View, ready: list[tq.Action]) -> str:
        plan, card = self._plan, self._card(view)
        if plan.to_discard:
            cards = listed(card_name(view.hand[place]) for place in plan.to_discard)
            left = self._to_discard(view) - len(plan.to_discard)
            if not ready:
                return f"Discarding takes two cards. Choose one more to go with {cards}."
            return f"Discard {cards}." + (f" That leaves {left} still owed." if left else "")
        if ready:
            as_wild = f"With the Wild as {card_name(plan.wild.card)}: " if plan.wild else ""
            return as_wild + words.description(ready[-1], self.game, view)
        if self._lit_cells(view):
            return "Click a lit cell."
        if plan.words:
            return "Choose from the buttons under the board, or beside it."
        if card is not None and all(text[0] == "discard" for text in self._offers(view)):
            return markup.sentence(why_unplayable(card, view))
        if view.table.owed:
            return words.debt(view)
        return "Click a card." if card is None else "Choose what to do with that card."
