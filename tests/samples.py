"""Boards and custom rules that several test files use."""

import attrs

import hexpipes as hp

BEST = "573 578 524 / 978 973 928 964 / 174 178 123 168 164 / 574 528 563 568 / 924 968 963"
PLAYED = "578 528 564 / 978 928 968 924 / 573 523 568 524 574 / 923 963 128 974 / 164 123 178"
WITH_RAYS = (
    "973s 924m 968m / 978s 923s 964s 928s / 128s 528m 963m 164s 578m / "
    "124m 168m 163m 174m / 564m 568s 573m"
)
#: The tiles of PLAYED, for 190.
SWAPPED = PLAYED.replace("923 963 128 974", "974 963 128 923")
PLAYED_TILES = PLAYED.replace("/ ", "").split()


def play_out(game):
    """Finish a game or a match, always on the first legal cell."""
    while not game.is_over:
        player = game.waiting[0]
        game = game.place(game.legal_cells(player)[0], player)
    return game


def totals_of(book):
    """A scorebook's totals, by label and name."""
    return {label: {name: game[name].total for name in game} for label, game in book.items()}


def column(length):
    return hp.Shape(hp.Cell(0, r) for r in range(length))


class EvenLines(hp.LineRule):
    """A plain class, with neither attrs nor dataclasses."""

    def __init__(self, per_tile=5):
        self.per_tile = per_tile

    def key(self, tile, axis):
        pipe = tile.pipes[axis]
        return pipe % 2 if isinstance(pipe, int) else pipe

    def points(self, line, key):
        return self.per_tile * len(line.cells) if key == 0 else 0


class Ring(hp.Pipes):
    """A line that bends round the middle of the standard board."""

    names = "C2", "D2", "D3", "C4", "B3", "B2"

    def scored_lines(self, shape):
        return [hp.Line(hp.Axis.VERTICAL, tuple(map(shape.cell, self.names)))]


@attrs.frozen
class NinesBonus(hp.BoardRule):
    bonus: int = 2

    def awards(self, board):
        nines = [cell for cell in board.filled_cells if board[cell].vertical == 9]
        return [hp.Award("nine", self.bonus, [cell]) for cell in nines]


class MostLines(hp.TableRule):
    def awards(self, boards):
        counts = {name: len(hp.Pipes().awards(board)) for name, board in boards.items()}
        most = max(counts.values())
        return {name: [hp.Award("most lines", 10, ())] for name in counts if counts[name] == most}


class LeftToRight(hp.Placement):
    def allowed(self, board, tile, previous):
        return (cell for cell in board.shape.cells if cell.q == board.empty_cells[0].q)
