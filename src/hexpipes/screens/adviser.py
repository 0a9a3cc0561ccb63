"""Hints and reviews for a screen, from an expert that may first have to learn the rules."""

from collections.abc import Mapping
from threading import Thread

from hexpipes._common.theme import Theme
from hexpipes.bots import Expert, Review, review
from hexpipes.bots.expert.reviews import review_html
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
        self.result: Expert | Exception | None = None
        self.is_cancelled = False
        Thread(target=self._learn, args=(game,), daemon=True).start()

    def _learn(self, game: Game) -> None:
        try:
            self.result = Expert.learn(game.rules, players=len(game.players), progress=self._note)
        except Exception as error:
            self.result = error

    def _note(self, share_done: float) -> None:
        if self.is_cancelled:
            raise _CancelledError
        self.share_done = share_done


class Adviser:
    """An expert, and the run that will replace it, if there is one."""

    def __init__(self, expert: Expert) -> None:
        self.learning: Learning | None = None
        self._expert = expert
        self._reviewed: tuple[Game | None, dict[str, Review]] = None, {}

    def knows(self, game: Game) -> bool:
        """Whether it can advise without learning."""
        return self._expert.knows(game.rules, len(game.players))

    def learn(self, game: Game) -> None:
        """Begin, unless there is no need."""
        if not (self.learning or self.knows(game)):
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
        if self._reviewed[0] is not game:
            self._reviewed = game, {n: review(game, n, expert=self._expert) for n in players}
        parts: list[str] = []
        for name, result in self._reviewed[1].items():
            whose = f" for {player_heading(game, name)}" if len(game.players) > 1 else ""
            parts += markup.paragraph(f"Review{whose}"), review_html(result, theme)
        return "".join(parts)
