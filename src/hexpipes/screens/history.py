"""Undo and redo, for a state that is a frozen value."""

from collections import deque
from typing import Generic, TypeVar

State = TypeVar("State")

_MOST_STEPS = 1_000


class History(Generic[State]):
    """The state now, and those that undo and redo lead to."""

    def __init__(self, now: State) -> None:
        #: Set this for a change that is no step of its own.
        self.now = now
        self.before: deque[State] = deque(maxlen=_MOST_STEPS)
        self.after: list[State] = []

    def go_to(self, state: State) -> None:
        """Take a step."""
        if state != self.now:
            self.before.append(self.now)
            self.now, self.after = state, []

    def undo(self) -> None:
        """Take a step back, if there is one."""
        if self.before:
            self.after.append(self.now)
            self.now = self.before.pop()

    def redo(self) -> None:
        """Take an undone step again, if there is one."""
        if self.after:
            self.before.append(self.now)
            self.now = self.after.pop()
