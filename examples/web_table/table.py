"""One table: its seats, its rounds, and who is waiting for whom.

A cell that a player confirms is only noted. All are placed together when the turn ends, so until
then each can be changed, and nobody sees another's.
"""

import json
import secrets
import unicodedata
from typing import Annotated

from attrs import evolve
from pydantic import BaseModel, PlainSerializer, PlainValidator
from variants import Variant

import hexpipes as hp
from hexpipes.bots import Expert, Heuristic

COMPUTER = "Computer"
MOST_SEATS, MOST_ROUNDS, LONGEST_NAME = 12, 200, 20
# Quick enough to answer within a request.
EXPERT = Expert(depth=0)
# It plays simply, so that being away is no way to win.
STAND_IN = Heuristic()

SavedGame = Annotated[
    hp.Game,
    PlainValidator(lambda game: game if isinstance(game, hp.Game) else hp.Game.from_json(game)),
    PlainSerializer(lambda game: game.to_json()),
]


class RefusedError(Exception):
    """Its message is for the player."""


class Missed(BaseModel):
    """What happened behind a player's back. It is kept until they have seen it, on any phone."""

    #: That their move came too late, or that the round began again.
    words: str = ""
    #: How many of their tiles the stand-in placed.
    tiles: int = 0


class Seat(BaseModel):
    name: str
    #: A random secret from each browser that may play here.
    tokens: list[str]
    #: While they are away, who said so: another player, or they themselves.
    excused_by: str | None = None
    missed: Missed = Missed()


class Claim(BaseModel):
    """A new browser that asks for a seat which is taken."""

    #: Four digits that both screens show, so that the right browser is let in.
    code: str
    name: str
    token: str
    seconds: int = 0


class Round(BaseModel):
    game: SavedGame
    variant: Variant
    seed: str
    #: The cell that each player has confirmed for the tile in play.
    choices: dict[str, str] = {}
    #: By player, the cells that the stand-in chose.
    stand_in_cells: dict[str, list[str]] = {}
    restarts: int = 0

    @property
    def is_settled(self):
        """Whether anyone has moved under its rules."""
        return bool(self.game.turn or self.choices)

    def placed_by_bot(self, name):
        return len(self.stand_in_cells.get(name, []))

    def placed_by_hand(self, name):
        return self.game.turn + (name in self.choices) - self.placed_by_bot(name)

    def is_most(self, tiles):
        return tiles > self.game.rules.turns / 2

    def take_out(self, name):
        """Replay it without them. `Game.leave` refuses a finished game, and best rays alone."""
        old, players = self.game, [player for player in self.game.players if player != name]
        rules = evolve(old.rules, scoring=self.variant.rules(len(players)).scoring)
        game = hp.Game.new(rules, players, draws=json.loads(old.to_json())["draws"])
        for turn in range(old.turn):
            for player in players:
                game = game.place(old.moves(player)[turn][0], player)
        self.game = game
        self.choices.pop(name, None)
        self.stand_in_cells.pop(name, None)


class Table(BaseModel):
    id: str
    seats: list[Seat] = []
    #: For the next round.
    variant: Variant = Variant()
    rounds: list[Round] = []
    claims: list[Claim] = []
    #: How long the first to confirm has waited. It counts only while the server runs.
    seconds_waited: int = 0
    #: Likewise, how long it is since anyone confirmed a cell.
    seconds_idle: int = 0

    @property
    def round(self):
        """The round in play, if there is one."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].game.is_over else None

    @property
    def rules(self):
        """Those of the round in play, or else of the next."""
        players = len(self._present) + self.variant.computer
        return self.round.game.rules if self.round else self.variant.rules(players)

    @property
    def moment(self):
        """The round and the turn. What was asked at another moment must not happen now."""
        return f"{self._deal(len(self.rounds))}.{self.rounds[-1].game.turn}" if self.rounds else "0"

    def _deal(self, number):
        """A name for that round, which changes when it is started again."""
        restarts = self.rounds[number - 1].restarts
        return f"{number}-{restarts}" if restarts else str(number)

    @property
    def awaited(self):
        """The people who are here, and have yet to confirm a cell."""
        if not self.round:
            return []
        players, choices = self.round.game.players, self.round.choices
        return [name for name in self._present if name in players and name not in choices]

    @property
    def regulars(self):
        """Those who have played here, or everyone before the first round."""
        players = {name for each in self.rounds for name in each.game.players}
        return [seat for seat in self.seats if seat.name in players or not self.rounds]

    @property
    def _present(self):
        return [seat.name for seat in self.seats if not seat.excused_by]

    def seat_of(self, token):
        return next((seat for seat in self.seats if token in seat.tokens), None)

    def seat_named(self, name):
        return next((seat for seat in self.seats if _folded(seat.name) == _folded(name)), None)

    # Coming and going

    def join(self, token, name):
        name = " ".join(unicodedata.normalize("NFC", name).split())
        if self.seat_of(token):
            return
        if not (_folded(name) and len(name) <= LONGEST_NAME):
            raise RefusedError(f"Type a name of 1 to {LONGEST_NAME} letters.")
        players = [player for each in self.rounds for player in each.game.players]
        if self.seat_named(name) or _folded(name) in map(_folded, [COMPUTER, *players]):
            raise RefusedError(f"The name {name} is taken. Choose another.")
        if len(self.seats) >= MOST_SEATS:
            raise RefusedError(f"All {MOST_SEATS} seats are taken, but you can watch.")
        self.seats.append(Seat(name=name, tokens=[token]))
        self._withdraw_claim(token)
        self._deal_again()

    def leave(self, seat):
        """Whoever has played keeps their seat and their points."""
        if not (self.rounds and seat in self.regulars):
            self._unseat(seat)
            return
        seat.excused_by = seat.name
        self._end_turn_if_all_have_chosen()

    def removable_by(self, seat):
        """The names of the seats that may be mistakes. Whoever has only watched removes none."""
        if seat not in self.regulars:
            return []
        seats = [other for other in self.seats if other is not seat or self.rounds]
        return [other.name for other in seats if self._may_be_a_mistake(other)]

    def _may_be_a_mistake(self, seat):
        """It has placed nothing, or a few tiles and is now away. No round may be left empty."""
        for each in self._rounds_of(seat):
            own = each.placed_by_hand(seat.name)
            is_alone = sum(other.name in each.game.players for other in self.seats) == 1
            if is_alone or each.is_most(own) or (own and not seat.excused_by):
                return False
        return True

    def remove(self, seat, name):
        if not (other := self.seat_named(name)):
            return
        if other.name not in self.removable_by(seat):
            raise RefusedError(f"{other.name}'s seat cannot be removed now.")
        self._unseat(other)

    def _unseat(self, seat):
        for each in self._rounds_of(seat):
            each.take_out(seat.name)
        self.seats.remove(seat)
        self.claims = [claim for claim in self.claims if claim.name != seat.name]
        self._end_turn_if_all_have_chosen()

    def _rounds_of(self, seat):
        return [each for each in self.rounds if seat.name in each.game.players]

    def take_note(self, seat, seen):
        """If more has happened than they saw, they must be told again."""
        if seen == seat.missed:
            seat.missed = Missed()

    def come_back(self, seat):
        if seat.excused_by:
            seat.excused_by, self.seconds_waited = None, 0
            self._deal_again()

    def go_on_without(self, seat, names, patience):
        if not self.may_go_on(seat, patience):
            raise RefusedError("They still have time to choose.")
        for name in set(names) & set(self.awaited):
            self.seat_named(name).excused_by = seat.name
        self._end_turn_if_all_have_chosen()

    def may_go_on(self, seat, patience):
        has_chosen = self.round and seat.name in self.round.choices and not seat.excused_by
        return bool(has_chosen and self.seconds_waited >= patience)

    def count_a_second(self):
        self.seconds_waited += bool(self.round and self.round.choices)
        self.seconds_idle += 1
        for claim in self.claims:
            claim.seconds += 1

    # Moving a seat to another browser

    def ask_for_seat(self, token, name):
        if not (seat := self.seat_named(name)):
            raise RefusedError("Nobody has that name now, so you can join with it.")
        self._withdraw_claim(token)
        if len(self.claims) >= MOST_SEATS:
            raise RefusedError("Too many are asking for seats. Try again in a moment.")
        taken = {claim.code for claim in self.claims}
        code = secrets.choice([code for code in map(str, range(1000, 10_000)) if code not in taken])
        self.claims.append(Claim(code=code, name=seat.name, token=token))

    def claim_for(self, seat, patience):
        """The first that this player may answer.

        Its owner may at once. So may a fellow player if the owner is silent: phones go flat.
        """
        for claim in self.claims:
            if claim.name == seat.name or (seat in self.regulars and claim.seconds >= patience / 3):
                return claim
        return None

    def answer_claim(self, seat, code, is_allowed, patience):
        claim = self.claim_for(seat, patience)
        if not (claim and claim.code == code):
            return
        self._withdraw_claim(claim.token)
        if is_allowed:
            claimed = self.seat_named(claim.name)
            claimed.tokens.append(claim.token)
            self.come_back(claimed)

    def _withdraw_claim(self, token):
        self.claims = [claim for claim in self.claims if claim.token != token]

    # Play

    def start(self, seat):
        if len(self.rounds) >= MOST_ROUNDS:
            raise RefusedError("This table's scorebook is full. Open a new table.")
        self.come_back(seat)
        if not self.round:
            self.rounds.append(self._new_round())

    def may_restart(self, seat, patience):
        """Its players may. So may a watcher, once they have all left or stopped moving."""
        if not self.round:
            return False
        players = self.round.game.players
        is_deserted = not set(players) & set(self._present) or self.seconds_idle >= patience
        return seat.name in players or is_deserted

    def restart(self, seat, moment, patience):
        if not (self.round and moment.startswith(f"{self._deal(len(self.rounds))}.")):
            return  # it is over, or has been started again already
        if moment != self.moment or not self.may_restart(seat, patience):
            raise RefusedError("Someone has just moved, so the round was not started again.")
        self.come_back(seat)
        self.rounds[-1] = self._new_round(self.round.restarts + 1)
        for other in self.seats:
            words = f"{seat.name} started round {len(self.rounds)} again, with new tiles."
            other.missed = Missed(words="" if other is seat else words)

    def _new_round(self, restarts=0):
        """Whoever is away sits it out, unless they return before the first tile is down."""
        seed, self.seconds_waited, self.seconds_idle = secrets.token_hex(), 0, 0
        game = _dealt(self._present, self.variant, seed)
        return Round(game=game, variant=self.variant, seed=seed, restarts=restarts)

    def change_variant(self, changes):
        """It changes the round in play too, until someone confirms its first tile."""
        self.variant = Variant(**{**self.variant.model_dump(), **changes})
        if self.round and not self.round.is_settled:
            self.round.variant = self.variant
            self._deal_again()

    def choose(self, seat, cell):
        if not (self.round and seat.name in self.round.game.players):
            raise RefusedError("You are not playing in this round.")
        game = self.round.game
        game.place(cell, seat.name)  # raises unless it is legal
        self.come_back(seat)
        self.round.choices[seat.name] = game.rules.shape.name(cell)
        self.seconds_idle = 0
        self._end_turn_if_all_have_chosen()

    def choose_too_late(self, seat, cell, moment):
        """The others have seen the next tile, so the move cannot count. Say what became of it."""
        self.come_back(seat)
        placed = {
            f"{self._deal(number)}.{turn}": each.game.rules.shape.name(actual)
            for number, each in enumerate(self.rounds, 1)
            if seat.name in each.game.players
            for turn, (actual, _) in enumerate(each.game.moves(seat.name))
        }
        if moment not in placed:
            seat.missed.words = f"Your {cell} did not count, as the round was started again."
        elif placed[moment] != cell:  # or else the same request has come twice
            seat.missed.words = (
                f"Your {cell} arrived too late, so that tile is on {placed[moment]}."
            )

    def _deal_again(self):
        """Until the first tile is down, the same deal can begin again with whoever has come."""
        if self.round and self.round.game.turn == 0:
            playing = {*self.round.game.players, *self._present}
            people = [seat.name for seat in self.seats if seat.name in playing]
            self.round.game = _dealt(people, self.round.variant, self.round.seed)
            self.seconds_waited = 0

    def _end_turn_if_all_have_chosen(self):
        current = self.round
        if not current or self.awaited or not current.choices:
            return
        game = current.game
        for name in game.players:
            cell = current.choices.get(name) or self._bots_cell(game, name)
            game = game.place(cell, name)
        current.game, current.choices, self.seconds_waited = game, {}, 0

    def _bots_cell(self, game, name):
        view = game.view(name)
        if not (seat := self.seat_named(name)):
            return (EXPERT if EXPERT.knows(game.rules) else STAND_IN).choose(view)
        cell = game.rules.shape.name(STAND_IN.choose(view))
        self.round.stand_in_cells.setdefault(name, []).append(cell)
        seat.missed.tiles += 1
        return cell


def _dealt(people, variant, seed):
    players = people + [COMPUTER] * variant.computer
    return hp.Game.new(variant.rules(len(players)), players, seed)


def _folded(name):
    """Names that look alike count as one."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in letters if letter.isprintable() and letter != " ")
