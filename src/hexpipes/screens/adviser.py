"""Hints and reviews for a screen, from an expert that may first have to learn the rules.

The expert is imported at its first use, so that a game without hints never waits for NumPy.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from threading import Thread

from hexpipes import bots
from hexpipes._common.extras import install_command
from hexpipes._common.theme import Theme
from hexpipes.errors import MissingExtraError
from hexpipes.game import Game
from hexpipes.geometry import Cell
from hexpipes.render.games import player_heading
from hexpipes.screens import markup


class _CancelledError(Exception):
    pass


class Learning:
    """One run in the background, so that the board stays in play. Its thread never draws."""

    def __init__(self, game: Game) -> None:
        self.share_done = 0.0
        #: ``None`` until the run ends.
        self.result: bots.Expert | Exception | None = None
        self.is_cancelled = False
        Thread(target=self._learn, args=(game,), daemon=True).start()

    def _learn(self, game: Game) -> None:
        try:
            self.result = bots.Expert.learn(
                game.rules, players=len(game.players), progress=self._note
            )
        except Exception as error:
            self.result = error

    def _note(self, share_done: float) -> None:
        if self.is_cancelled:
            raise _CancelledError
        self.share_done = share_done


class Adviser:
    """An expert, and the run that will replace it, if there is one."""

    def __init__(self, first_expert: "Callable[[], bots.Expert]") -> None:
        self.learning: Learning | None = None
        self._first_expert = first_expert
        self._reviewed: tuple[Game | None, dict[str, bots.Review]] = None, {}

    @cached_property
    def _expert(self) -> "bots.Expert":
        return self._first_expert()

    def knows(self, game: Game) -> bool:
        """Whether it can advise without learning."""
        return self._expert.knows(game.rules, len(game.players))

    def learn(self, game: Game) -> None:
        """Begin, unless there is no need."""
        if self.learning or self.knows(game):
            return
        from hexpipes.bots.expert.learned.limits import check_learnable

        try:
            check_learnable(game.rules, len(game.players))
        except MissingExtraError:
            raise MissingExtraError(
                "the expert must first learn these rules",
                remedy=f"run {install_command('learn')} to let it, and click again",
            ) from None
        self.learning = Learning(game)

    def cancel(self) -> None:
        """The thread stops at its next report of progress."""
        if self.learning:
            self.learning.is_cancelled = True
        self.learning = None

    def has_just_learned(self) -> bool:
        """Take the result of a run that has ended, or raise its error."""
        if self.learning is None or (result := self.learning.result) is None:
            return False
        self.learning = None
        if isinstance(result, Exception):
            raise result
        self._expert = result
        return True

    def hints(self, game: Game, player: str) -> Mapping[Cell, float]:
        """None yet, if it must learn first."""
        self.learn(game)
        view = game.view(player)
        return self._expert.hints(view) if view.tile and not self.learning else {}

    def reviews(self, game: Game, players: list[str], theme: Theme) -> str:
        """Each of those players' review, as HTML."""
        from hexpipes.bots.expert.reviews import review, review_html

        if self._reviewed[0] is not game:
            self._reviewed = game, {n: review(game, n, expert=self._expert) for n in players}
        parts: list[str] = []
        for name, result in self._reviewed[1].items():
            whose = f" for {player_heading(game, name)}" if len(game.players) > 1 else ""
            parts += markup.paragraph(f"Review{whose}"), review_html(result, theme)
        return "".join(parts)
