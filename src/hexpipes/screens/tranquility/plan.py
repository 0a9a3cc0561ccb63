"""What a person has clicked since the last move, and what that leads to."""

from functools import cached_property

from attrs import evolve, frozen

from hexpipes import tranquility as tq
from hexpipes.screens.tranquility.choices import Words, card_of, words_of
from hexpipes.tranquility.cards import Card
from hexpipes.tranquility.common_actions import PAIR


@frozen
class Plan:
    """Each click gives a new plan. Cards are known by their places in the hand."""

    #: The game as the player sees it, before any of the plan is played.
    view: tq.View
    picked: int | None = None
    #: What the picked Wild is to stand for. The words are then of the action that plays it.
    wild: tq.DeclareWild | None = None
    #: The first words of an action's text, or all of them.
    words: Words = ()
    to_discard: tuple[int, ...] = ()

    @property
    def view_ahead(self) -> tq.View:
        """With the Wild declared, so that its cell and cost are seen before it is played."""
        if self.wild is None:
            return self.view
        return evolve(self.view, table=evolve(self.view.table, declared=self.wild.card))

    @property
    def card(self) -> Card | None:
        """The picked card. A Wild that is declared already needs no click."""
        if self.view.table.declared is not None:
            return tq.Special.WILD
        return None if self.picked is None else self.view.hand[self.picked]

    @cached_property
    def offers(self) -> dict[Words, tq.Action]:
        """The legal actions of the picked card or, while none is, those that need no card."""
        view = self.view_ahead
        return {words_of(a): a for a in view.legal_actions() if card_of(a, view) == self.card}

    @property
    def lit_cells(self) -> dict[str, Words]:
        """The cells that may be clicked next, or in place of the one that was, and their words."""
        return {
            word: text[: place + 1]
            for text in self.offers
            for place, word in enumerate(text)
            if self.is_cell(word) and self.words[:place] == text[:place]
        }

    @property
    def most_to_discard(self) -> int:
        """How many cards may be chosen for discarding; none, unless that is what is going on."""
        if self.view.table.owed and self.words[:1] in ((), ("discard",)):
            return self.view.table.owed
        return PAIR if self.to_discard else 0

    @property
    def actions(self) -> list[tq.Action]:
        """What Confirm would play; nothing, until the plan is a whole move."""
        if self.to_discard:
            is_enough = self.view.table.owed or len(self.to_discard) == PAIR
            return [tq.Discard(self.view.hand[n]) for n in self.to_discard] if is_enough else []
        if (action := self.offers.get(self.words)) is None:
            return []
        return [self.wild, action] if self.wild else [action]

    def is_cell(self, word: str) -> bool:
        """Whether a word of an action is chosen on the board."""
        return word in self.view.table.board.layout.indexes

    def after_card(self, place: int) -> "Plan":
        """A click picks a card, chooses it for discarding, or puts it back."""
        if place in self.to_discard:
            rest = tuple(each for each in self.to_discard if each != place)
            return evolve(self, to_discard=rest) if rest else Plan(self.view)
        most = self.most_to_discard
        if most and tq.Discard(self.view.hand[place]).objection(self.view) is None:
            # One card too many takes the place of the last, as a change of mind.
            to_discard = (*self.to_discard[: most - 1], place)
            return Plan(self.view, place, words=("discard",), to_discard=to_discard)
        return Plan(self.view, place)._the_only_way()

    def after_choice(self, words: Words) -> "Plan":
        """A button gives the first words of an action."""
        if words[0] == "discard" and self.picked is not None:
            return Plan(self.view, self.picked, words=words[:1], to_discard=(self.picked,))
        if words[0] == "wild" and len(words) > 1:
            return Plan(self.view, self.picked, tq.DeclareWild(words[1]))._the_only_way()
        needs_no_card = any(text[0] == words[0] for text in Plan(self.view).offers)
        return Plan(self.view, None if needs_no_card else self.picked, words=words)

    def after_cell(self, cell: str) -> "Plan | None":
        """A cell that is not lit still offers what ends on it, such as a flip."""
        ending_here = (text for text in self.offers if text[-1] == cell)
        words = self.lit_cells.get(cell) or next(ending_here, None)
        return Plan(self.view, self.picked, self.wild, words) if words else None

    def after_a_refusal(self) -> "Plan":
        """The refusal takes the place of the move's cost, so nothing may be left to confirm."""
        plan = evolve(self, words=tuple(word for word in self.words if not self.is_cell(word)))
        return Plan(self.view) if plan.actions or plan.to_discard else plan

    def _the_only_way(self) -> "Plan":
        """If a card can be played in only one way, that needs no click."""
        playing = [text for text in self.offers if text[0] != "discard"]
        openings = {text[:-1] if self.is_cell(text[-1]) else text for text in playing}
        if len(openings) == 1 and playing[0][0] != "wild":
            return evolve(self, words=openings.pop())
        return self
