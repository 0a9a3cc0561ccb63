"""Knowing a user's mode by what it does. Saved games hold these digests: never change them."""

import hashlib
import json
from functools import lru_cache
from random import Random

from hexpipes.tranquility.game import Game, hidden_state
from hexpipes.tranquility.mode import Mode

_GAMES, _MOST_ACTIONS = 6, 200


@lru_cache(maxsize=16)
def mode_digest(mode: Mode) -> str:
    """Return a digest of the legal actions and positions in some fixed games of random play."""
    seen: list[object] = []
    counts = [count for count in mode.player_counts if count > mode.first_seat]
    for seed in range(_GAMES):
        game, source = Game.new(mode, counts[seed % len(counts)], seed), Random(seed)
        while (actions := game.legal_actions()) and len(game.history) < _MOST_ACTIONS:
            texts = sorted(map(str, actions))
            # A verb first, so that a kind of action with few forms is tried as often as placing.
            verbs = sorted({action.verb for action in actions})
            verb = verbs[int(source.random() * len(verbs))]
            forms = [text for text in texts if text.split()[0] == verb]
            game = game.play(forms[int(source.random() * len(forms))])
            seen += [texts, position_digest(game)]
    return _digest(seen)


def position_digest(game: Game) -> str:
    """Return a digest of where the cards lie, who is to do what, and any scores."""
    state, table = hidden_state(game), game.table
    islands = [each and (each.number, each.facing) for each in table.board.islands]
    scores = [tally.score for tally in table.tallies]
    winners = table.outcome and table.outcome.winners
    cards = [state.hands, state.piles, state.discards, state.market, state.exploration]
    return _digest([cards, islands, table.board.storms, table.seat, table.owed, scores, winners])


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
