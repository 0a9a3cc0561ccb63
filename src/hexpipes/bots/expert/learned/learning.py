"""From rules to a finished network: choose a scale, train, and calibrate."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from attrs import evolve

from hexpipes._common.progress import share_done
from hexpipes.bots.expert.learned import self_play
from hexpipes.bots.expert.learned.calibration import corrections_of, search_gains, shortfalls
from hexpipes.bots.expert.learned.costs import SAMPLES, costs_of
from hexpipes.bots.expert.learned.evaluation import LearnedEvaluation
from hexpipes.bots.expert.learned.features import CHANNELS, Blocks
from hexpipes.bots.expert.learned.result import MOST_KEPT_BOARDS, Learned, evenly_spaced
from hexpipes.bots.expert.learned.training import ScoredGames, train
from hexpipes.bots.expert.learned.wiring import wiring_of
from hexpipes.bots.expert.model import EMPTY, Floats, Model, Positions, cell_columns
from hexpipes.rules import STANDARD, Rules, own_awards
from hexpipes.saved.probes import probe_boards
from hexpipes.saved.rules import describe_rules

# The unit is this many times the spread of the totals, divided by the number of turns.
_UNIT_PER_SPREAD = 1.2
# Two lower bounds on that spread: a share of the totals' whole range, for rules that seldom pay,
# and some standard deviations of random play.
_SHARE_OF_RANGE, _RANDOM_DEVIATIONS = 1 / 3, 8
# At effort 1, how many moves are searched to see what the search gains.
_SEARCHED_MOVES = 300
_TRAINING_SHARE = 0.9  # of the progress bar


def learn(
    rules: Rules, players: int, seed: int, effort: float, progress: bool | Callable[[float], object]
) -> Learned:
    """A network for those rules."""
    model, source = Model(rules), np.random.default_rng(seed)
    learned = _untrained(model, players, source)
    with share_done("Learning", progress) as report:
        weights, last_games = train(
            model, learned, effort, source, lambda done: report(_TRAINING_SHARE * done)
        )
        # Half precision costs no strength, and makes the saved expert the very same one.
        weights = weights.astype(np.float16).astype(np.float32)
        boards, totals = _boards_to_keep(last_games, players)
        learned = evolve(learned, weights=weights, kept_boards=boards, kept_totals=totals)

        evaluation, gains = LearnedEvaluation(learned, model), []
        game_count = math.ceil(_SEARCHED_MOVES * math.sqrt(effort) / _game_length(rules))
        for done in range(1, game_count + 1):
            gains.append([*search_gains(evaluation, source)])
            report(_TRAINING_SHARE + (1 - _TRAINING_SHARE) * done / game_count)
    corrections = corrections_of(shortfalls(last_games, learned.unit), np.mean(gains, axis=0))
    return evolve(learned, corrections=corrections)


def _untrained(model: Model, players: int, source: np.random.Generator) -> Learned:
    random_boards = np.tile(model.start, (SAMPLES * players, 1))
    open_cells = np.flatnonzero(model.start[: model.cell_count] == EMPTY)
    random_boards[:, open_cells] = self_play.deals(model, len(random_boards), source)
    # Only this way of scoring checks the awards, so a faulty rule says so now.
    own_awards(next(model.boards_of(random_boards)), model.rules)

    random_totals = model.totals(random_boards, players)
    beyond_lines = random_totals - model.line_points(cell_columns(random_boards))
    unit = _unit(model, random_boards, random_totals, players)
    return Learned(
        description=describe_rules(model.rules),
        players=players,
        unit=unit,
        baseline=float(np.median(beyond_lines)),  # the points that any board gets anyway
        costs=costs_of(model, random_boards, players),
        weights=_first_weights(wiring_of(model, unit).blocks, source),
        corrections=np.zeros((2, model.rules.turns + 1)),
        kept_boards=random_boards[:0],
        kept_totals=random_totals[:0],
        rules=model.rules,
    )


def _unit(model: Model, random_boards: Positions, random_totals: Floats, players: int) -> float:
    """About what one move is worth, so that one learning rate suits every game."""
    totals = [*random_totals]
    for board in probe_boards(model.rules):  # these include far better boards than random ones
        if board.is_full:
            with suppress(Exception):  # a rule need not cope with boards that no game reaches
                table = np.vstack([model.position_of(board), random_boards[: players - 1]])
                totals.append(model.totals(table, players)[0])
    first_decile, last_decile = np.quantile(totals, [0.1, 0.9])
    spread = max(
        last_decile - first_decile,
        _SHARE_OF_RANGE * np.ptp(totals),
        _RANDOM_DEVIATIONS * random_totals.std(),
    )
    return _UNIT_PER_SPREAD * float(spread or 1) / _game_length(model.rules)


def _game_length(rules: Rules) -> int:
    """The turns of a game. A short one counts as standard, since the constants suit that."""
    return max(rules.turns, STANDARD.turns)


def _first_weights(blocks: Blocks, source: np.random.Generator) -> Floats:
    """Zeros, but for a few blocks. Each of those ends where the next one starts."""
    weights = np.zeros((blocks.row_count, CHANNELS), np.float32)
    line_types = weights[blocks.line_type : blocks.supply]
    crossings = weights[blocks.crossing : blocks.prospects]
    type_outputs = weights[blocks.type_output : blocks.line_output]
    cell_outputs = weights[blocks.cell_output : blocks.board]
    board_outputs = weights[blocks.board_output : blocks.previous]
    # Lines start above zero, so that their ReLUs pass a gradient.
    line_types[:] = source.normal(loc=0.5, scale=0.03, size=line_types.shape)
    crossings[:] = source.normal(scale=0.01, size=crossings.shape)
    # All the types of line get one and the same row, so that what one learns serves the others.
    type_outputs[:] = source.normal(loc=0.025, scale=0.05, size=CHANNELS)
    cell_outputs[:] = source.normal(scale=0.015, size=cell_outputs.shape)
    board_outputs[:] = source.normal(scale=0.05, size=CHANNELS)  # one row for every turn
    return weights


def _boards_to_keep(batches: Sequence[ScoredGames], players: int) -> tuple[Positions, Floats]:
    """Tables spread evenly from the worst to the best of those games, and their totals."""
    boards = np.concatenate([batch.games.positions for batch in batches])
    totals = np.concatenate([batch.points for batch in batches])
    seats = np.arange(len(boards)).reshape(-1, players)  # [table, seat]: the board's number
    ranked = seats[np.argsort(totals[seats].max(axis=1), kind="stable")]
    kept = evenly_spaced(ranked, MOST_KEPT_BOARDS // players).ravel()
    return boards[kept], totals[kept]
