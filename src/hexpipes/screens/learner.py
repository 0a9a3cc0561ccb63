"""Learning an expert in the background, so that the board stays in play."""

from threading import Thread

from hexpipes.bots import Expert
from hexpipes.rules import Rules


class _CancelledError(Exception):
    pass


class Learner:
    """One run, which starts at once. The thread only sets the attributes, and never draws."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.share_done = 0.0
        #: ``None`` until the run ends.
        self.result: Expert | Exception | None = None
        self._is_cancelled = False
        Thread(target=self._learn, args=(rules, players), daemon=True).start()

    def cancel(self) -> None:
        """Stop at the next report of progress."""
        self._is_cancelled = True

    def _learn(self, rules: Rules, players: int) -> None:
        try:
            self.result = Expert.learn(rules, players=players, progress=self._note)
        except Exception as error:
            self.result = error

    def _note(self, share_done: float) -> None:
        if self._is_cancelled:
            raise _CancelledError
        self.share_done = share_done
