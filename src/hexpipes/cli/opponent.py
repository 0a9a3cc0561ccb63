"""The expert at the terminal: finding one for the game, its seat and its hints."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from hexpipes._common.files import checked_path
from hexpipes.errors import IllegalMoveError, Reason
from hexpipes.game import Game
from hexpipes.match import Match
from hexpipes.rules import Rules

if TYPE_CHECKING:
    from hexpipes.bots import Expert

#: The expert plays the seat of this name, so a saved game needs to say no more.
EXPERT = "Expert"


def add_expert_option(parser: ArgumentParser) -> None:
    """Add ``--expert-file``."""
    parser.add_argument(
        "--expert-file",
        metavar="FILE",
        help="an expert from 'hexpipes learn', to spare learning one",
    )


def expert_for(rules: Rules, names: Sequence[str], path: str | None) -> "Expert":
    """The expert in that file, or else a shipped one, or else one that is learned now."""
    from hexpipes.bots.expert.learned.limits import check_learnable
    from hexpipes.bots.expert.player import Expert, evaluation_for
    from hexpipes.bots.expert.symmetry import check_symmetric

    check_symmetric(rules, names)
    players = len(names)
    if path is not None:
        expert = Expert.load(checked_path(path), rules)
        evaluation_for(expert, rules, players)
        return expert
    if Expert().knows(rules):
        return Expert()
    check_learnable(rules, players)
    print(
        "The expert is learning these rules, for a minute or two. To keep one for next time, "
        "use 'hexpipes learn' and --expert-file.",
        file=sys.stderr,
    )
    return Expert.learn(rules, players=players)


class Opponent:
    """The expert of one game. Unless it has a seat or a file, it is found only for a hint."""

    def __init__(self, game: Game | Match, path: str | None) -> None:
        self._find = cache(partial(expert_for, game.rules, game.players, path))
        if path is not None or EXPERT in game.players:
            self._find()  # now, so that a problem shows before the first move

    def after_its_move(self, game: Game | Match) -> Game | Match:
        """Place the expert's tile, and say where."""
        cell = self._find().choose(game.view(EXPERT))
        after = game.place(cell, EXPERT)
        name, points = game.rules.shape.name(cell), after.scores()[EXPERT].total
        print(f"{EXPERT} puts {game.tile} on {name}. Points so far: {points}.")
        return after

    def hints_text(self, game: Game | Match) -> str:
        """The hints for whoever is next to place a tile."""
        if not game.waiting:
            raise IllegalMoveError(
                "a hint needs a tile",
                Reason.OUT_OF_TURN,
                remedy="type the one that was drawn first",
            )
        return str(self._find().hints(game.view(game.waiting[0])))
