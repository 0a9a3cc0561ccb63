"""What a board's picture shows along its lines: those that have paid, and those that still may."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hexpipes.board import Board
from hexpipes.geometry import Axis, Cell, Line, Shape, line_along
from hexpipes.render import svg
from hexpipes.render.colors import BONUS, PAPER, pale
from hexpipes.render.outlines import rails
from hexpipes.render.tiles import APOTHEM, DIRECTIONS, SIZE, pipe_color, plaque, stubs
from hexpipes.rules import Rules
from hexpipes.scoring.award import Award
from hexpipes.scoring.progress import LineProgress, LineState
from hexpipes.tiles import BLANK, WILD, Pipe, Symbol

_BADGE_DISTANCE = APOTHEM + 12


class LineMarks:
    """The pipes to light and to dim in each cell, and the markup to lay over the board."""

    def __init__(self, board: Board, awards: Sequence[Award], rules: Rules | None) -> None:
        self.lit: dict[Cell, set[Axis]] = defaultdict(set)
        self.dim: dict[Cell, set[Axis]] = defaultdict(set)
        self.overlay: list[str] = []
        line_rules = rules.line_rules if rules else ()
        dim_lines: Iterable[Line] = ()
        if not board.is_full:
            progress = [item for rule in line_rules for item in rule.progress(board)]
            for item in progress:
                if item.state is LineState.OPEN and item.points:
                    self.overlay += _open_line(board, item)
            dim_lines = _dead_lines(board.shape, progress)
        elif awards or line_rules:  # a result, in which only the lit pipes stand out
            dim_lines = board.shape.lines
        for line in dim_lines:
            for cell in line.cells:
                self.dim[cell].add(line.axis)
        for line, won in _awards_by_line(board, awards).items():
            self._add_awards(board, line, won)
        for award in awards:
            if award.line and not line_of(board.shape, award):
                self._light(board, award, [c for c in award.cells if c in award.line.cells])

    def _add_awards(self, board: Board, line: Line, awards: list[Award]) -> None:
        """The first award for a pipe lights it. The others get rails, and one badge."""
        for award in awards:
            if pipe := self._light(board, award, _cells_on(line, award)):
                self.overlay.append(badge_after(line, award.points, pipe_color(pipe)))
                awards.remove(award)
                break
        for earning in dict.fromkeys(frozenset(_cells_on(line, award)) for award in awards):
            runs = groupby(line.cells, earning.__contains__)
            self.overlay += [rails([*run], line.axis) for is_earning, run in runs if is_earning]
        if awards:
            self.overlay.append(_badge_before(line, sum(a.points for a in awards), BONUS))

    def _light(self, board: Board, award: Award, cells: list[Cell]) -> Pipe | None:
        """Light the pipe that those cells share, if the award is for one, and give it."""
        if award.line is None or isinstance(award.key, Symbol):
            return None
        if pipe := _shared_pipe(board, cells, award.line.axis):
            for cell in cells:
                self.lit[cell].add(award.line.axis)
        return pipe


def line_of(shape: Shape, award: Award) -> Line | None:
    """The board's line on which the award is drawn. Any other award gets an outline."""
    return line_along(shape, award.line) if award.line else None


def badge_after(line: Line, points: object, color: str, **style: object) -> str:
    """A number beyond the line's last cell, where the points for pipes stand."""
    return _badge(line.cells[-1], line.axis, _BADGE_DISTANCE, points, color, **style)


def _badge_before(line: Line, points: object, color: str, **style: object) -> str:
    return _badge(line.cells[0], line.axis, -_BADGE_DISTANCE, points, color, **style)


def _badge(cell: Cell, axis: Axis, away: float, points: object, color: str, **style: object) -> str:
    (x, y), (dx, dy) = cell.center(SIZE), DIRECTIONS[axis]
    return plaque(points, x + away * dx, y + away * dy, color, rx=2, **style)


def _open_line(board: Board, item: LineProgress) -> Iterator[str]:
    """What it may pay, on a dashed badge, and stubs of its pipe in the cells that it lacks."""
    line, dashed = item.line, {"stroke_dasharray": "3 2"}
    pipe = _shared_pipe(board, [cell for cell in line.cells if board[cell]], line.axis)
    if pipe and pipe == item.key:
        yield from (svg.moved(*cell.center(SIZE), stubs(pipe, line.axis)) for cell in item.missing)
        badge = badge_after(line, item.points, PAPER, **dashed)
    else:
        badge = _badge_before(line, item.points, pale(BONUS, 22), stroke=BONUS, **dashed)
    if line in board.shape.lines_through(line.cells[0]):  # a part of a line has no room for one
        yield badge


def _dead_lines(shape: Shape, progress: list[LineProgress]) -> set[Line]:
    """The straight ones on which no rule can still pay for pipes."""
    straight = [item for item in progress if line_along(shape, item.line)]
    broken = {item.line for item in straight if item.state is LineState.BROKEN}
    paying = {item.line for item in progress if item.points and not isinstance(item.key, Symbol)}
    return broken - paying


def _awards_by_line(board: Board, awards: Iterable[Award]) -> dict[Line, list[Award]]:
    """The awards along each of the board's own lines, whether for all of it or for a part."""
    by_line = defaultdict(list)
    for award in awards:
        if line := line_of(board.shape, award):
            by_line[line].append(award)
    return by_line


def _cells_on(line: Line, award: Award) -> list[Cell]:
    earning = set(award.cells or (award.line or line).cells)
    return [cell for cell in line.cells if cell in earning]


def _shared_pipe(board: Board, cells: list[Cell], axis: Axis) -> Pipe | None:
    tiles = [board[cell] for cell in cells]
    pipes = {tile.pipes[axis] if tile else BLANK for tile in tiles}
    pipes = pipes - {WILD} or pipes
    return pipes.pop() if len(pipes) == 1 and BLANK not in pipes else None
