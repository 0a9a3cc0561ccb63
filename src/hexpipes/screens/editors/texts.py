"""The state of an editor: nothing but what was typed."""

from collections.abc import Mapping

from attrs import Factory, evolve, frozen

from hexpipes.tiles import Symbol

#: One board's texts, a column each, from the left.
Columns = tuple[str, ...]


@frozen
class Texts:
    """All that has been entered. The editor of one board has one round, and one seat in it."""

    #: For each round, each seat's texts.
    rounds: tuple[tuple[Columns, ...], ...]
    #: Which of them are shown.
    round: int = 0
    seat: int = 0
    #: By a tile's numbers, the symbols of a table's texts that have since been replaced.
    box: Mapping[str, Symbol] = Factory(dict)

    @property
    def shown(self) -> Columns:
        """The texts that are in the fields."""
        return self.rounds[self.round][self.seat]

    def with_board(
        self, columns: Columns, round: int | None = None, seat: int | None = None
    ) -> "Texts":
        """The state with other texts for one board, by default the one that is shown."""
        rounds = [list(boards) for boards in self.rounds]
        index = self.round if round is None else round
        rounds[index][self.seat if seat is None else seat] = columns
        return evolve(self, rounds=tuple(map(tuple, rounds)))


def with_column(columns: Columns, column: int, text: str) -> Columns:
    """The texts with another for that column."""
    return (*columns[:column], text, *columns[column + 1 :])
