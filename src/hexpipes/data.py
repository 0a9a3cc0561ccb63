"""The types of what ``to_dict`` gives: plain JSON data, with tiles and cells as their text."""

from typing import TypedDict


class AwardData(TypedDict):
    """One item of a score."""

    label: str
    #: A share that does not divide is text, such as ``"60/7"``.
    points: int | str
    cells: list[str]
    #: ``"vertical"``, ``"rising"`` or ``"falling"``, if it is for a line.
    axis: str | None
    #: What the line agreed on.
    key: int | str | None


class ScoreData(TypedDict):
    """A score, as ``hexpipes score --json`` prints it."""

    #: Text only where an award's points are.
    total: int | str
    #: As board text; ``None`` for the sum of a match's rounds, or a written total.
    board: str | None
    awards: list[AwardData]
    #: Signs that the board was mistyped.
    notes: list[str]


class StandingsData(TypedDict):
    """The scores of a table."""

    #: Everyone with the highest total.
    winners: list[str]
    #: Each player's place; equal totals share the better one.
    ranks: dict[str, int]
    #: By player, in seat order.
    scores: dict[str, ScoreData]
    #: Signs that a board was mistyped.
    notes: list[str]


class RecordData(TypedDict):
    """One player's result in one game of a scorebook."""

    #: The game's label.
    game: str
    player: str
    #: A ``float`` only where the total is not whole.
    total: int | float
    #: Equal totals share the better place, and 1 is a win.
    place: int
    #: As board text; ``None`` where only a total was written.
    board: str | None
    #: A written total that the board does not give.
    written_total: int | float | None


class PlayerSeasonData(TypedDict):
    """The fields of a `~hexpipes.PlayerSeason`."""

    games: int
    wins: int
    #: This and ``best`` are text where they are fractions.
    total: int | str
    mean: float
    best: int | str


class ScorebookData(TypedDict):
    """A scorebook, as ``hexpipes season --json`` prints it."""

    players: dict[str, PlayerSeasonData]
    #: By label, in the order of the source.
    games: dict[str, StandingsData]
    notes: list[str]


class MoveData(TypedDict):
    """One placement."""

    cell: str
    tile: str


class LineProgressData(TypedDict):
    """The fields of a `~hexpipes.LineProgress`."""

    #: The line rule, as Python prints it.
    rule: str
    axis: str
    #: The line's cells.
    cells: list[str]
    #: ``"empty"``, ``"open"``, ``"won"`` or ``"broken"``.
    state: str
    key: int | str | None
    missing: list[str]
    points: int


class PublicGameData(TypedDict):
    """Everything that a spectator may know of a game."""

    #: In seat order.
    players: list[str]
    #: How many tiles everyone has placed.
    turn: int
    #: How many there are to place.
    turns: int
    #: Whether tiles are called at a real table.
    called: bool
    is_over: bool
    #: The tile in play, until everyone has placed it.
    tile: str | None
    #: Who has yet to place it.
    waiting: list[str]
    #: Each cell's axial ``[q, r]``.
    cells: dict[str, list[int]]
    #: By player and cell, the tile that lies there.
    boards: dict[str, dict[str, str | None]]
    #: By player, how each line stands under each line rule.
    progress: dict[str, list[LineProgressData]]
    #: The tiles not yet drawn, in the order of the set.
    remaining: list[str]
    #: The chance of each kind of tile to be drawn next.
    chances: dict[str, float]
    standings: StandingsData


class PlayerData(TypedDict):
    """What ``to_dict`` adds for one player."""

    #: Whom this is for.
    player: str
    #: Where they may place the tile; empty unless they are waiting.
    legal_cells: list[str]
    #: Theirs, in the order of play.
    moves: list[MoveData]


class GameData(PublicGameData, PlayerData):
    """Everything that one player may know of a game."""


class PublicMatchData(PublicGameData):
    """The round in play, but with the whole match's ``is_over`` and ``standings``."""

    #: Counting from 1.
    round: int
    rounds: int
    caller: str
    #: Those of each round so far.
    round_standings: list[StandingsData]


class MatchData(PublicMatchData, PlayerData):
    """Everything that one player may know of a match."""


class HintsData(TypedDict):
    """What each legal cell is worth."""

    tile: str
    best: str
    #: By cell, the final total to expect.
    totals: dict[str, float]


class ReviewedMoveData(MoveData):
    """The fields of a `~hexpipes.bots.ReviewedMove`."""

    number: int
    best: str
    luck: float
    loss: float
    expected: float
    hints: HintsData


class ReviewData(TypedDict):
    """The fields of a `~hexpipes.bots.Review`."""

    start: float
    luck: float
    loss: float
    total: float
    is_finished: bool
    moves: list[ReviewedMoveData]
    #: The numbers of the moves that lost points, worst first.
    mistakes: list[int]


class TurnsData(TypedDict):
    """What one player may know of a `hexpipes.turns.Game`."""

    player: str
    players: list[str]
    #: ``None`` once the game is over.
    to_move: str | None
    round: int
    is_over: bool
    #: This player's hand, or the market.
    tiles: list[str]
    #: The tiles that may still come into this player's reach, sorted.
    unseen: list[str]
    #: As text that ``play`` takes. It is empty unless this player is to move.
    legal_actions: list[str]
    #: By player, the uses left of each limited action.
    uses: dict[str, dict[str, int]]
    #: The coordinates of each cell.
    cells: dict[str, list[int]]
    #: By player, the tile on each cell.
    boards: dict[str, dict[str, str | None]]
    standings: StandingsData
