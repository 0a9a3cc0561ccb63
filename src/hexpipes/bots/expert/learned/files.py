"""The file of a learned expert: plain arrays, and a header in JSON."""

import errno
import os

import numpy as np

from hexpipes._common import envelope
from hexpipes._common.wording import quoted
from hexpipes.bots.expert.array_files import ArrayFile, write_arrays
from hexpipes.bots.expert.learned.costs import Costs
from hexpipes.bots.expert.learned.features import CHANNELS
from hexpipes.bots.expert.learned.limits import MOST_PLAYERS
from hexpipes.bots.expert.learned.result import MOST_KEPT_BOARDS, Learned
from hexpipes.bots.expert.learned.wiring import wiring_of
from hexpipes.bots.expert.model import Floats, Model, Positions
from hexpipes.errors import NotationError, RulesError, prefixed
from hexpipes.rules import Rules
from hexpipes.saved.rules import describe_rules, differing_part

_FORMAT, _VERSION = "hexpipes.expert", 2
_NUMBER_COUNT = 6  # the unit, the baseline and the four costs


def write_learned(learned: Learned, path: str | os.PathLike[str]) -> None:
    """Save it under exactly that name."""
    check_may_replace(path)
    fields = {
        "rules": learned.description,
        "players": learned.players,
        "boards": len(learned.kept_boards),
    }
    header = envelope.dump(_FORMAT, _VERSION, fields)
    arrays = {
        "header": np.frombuffer(header.encode(), np.uint8),
        "numbers": np.array([learned.unit, learned.baseline, *learned.costs]),
        "weights": learned.weights.astype(np.float16),
        "biases": learned.corrections,
        "boards": learned.kept_boards,
        "totals": learned.kept_totals,
    }
    write_arrays(path, arrays)


def check_may_replace(path: str | os.PathLike[str]) -> None:
    """Raise if the file holds something other than an expert."""
    if not os.path.isfile(path) or os.path.getsize(path) == 0:
        return
    try:
        with open(path, "rb") as file:
            _read_header(ArrayFile(file))
    except NotationError:
        problem = "The file is no expert, or a damaged one, so it is kept; choose another name"
        raise FileExistsError(errno.EEXIST, problem, os.fspath(path)) from None


def _read_header(arrays: ArrayFile) -> envelope.Record:
    text = arrays.read_bytes("header", envelope.MAX_SAVED_LENGTH)
    return envelope.load(text, _FORMAT, _VERSION)


def read_learned(path: str | os.PathLike[str], rules: Rules) -> Learned:
    """What `write_learned` saved, if it was learned for those rules."""
    name = quoted(str(path), 200)
    try:
        with open(path, "rb") as file:
            arrays = ArrayFile(file)
            header = _read_header(arrays)
            # The rules come first, since they say how large each array must be.
            if part := differing_part(envelope.field(header, "rules", dict), describe_rules(rules)):
                raise _other_rules(part, name)
            model = Model(rules)
            learned = _read_network(arrays, header, model)
    except NotationError as error:
        raise prefixed(f"{name} is not a saved expert: ", error) from None
    if not learned.scores_alike(model):
        raise _other_rules("scoring", name)
    return learned


def _read_network(arrays: ArrayFile, header: envelope.Record, model: Model) -> Learned:
    players = envelope.field(header, "players", int)
    unit, baseline, *seconds = arrays.read("numbers", (_NUMBER_COUNT,), float).tolist()
    if not 1 <= players <= MOST_PLAYERS or unit <= 0 or min(seconds) < 0:
        raise NotationError("its settings are out of range")
    row_count = wiring_of(model, unit=1).blocks.row_count
    kept_boards, kept_totals = _read_kept_boards(arrays, header, model, players)
    return Learned(
        description=header["rules"],
        players=players,
        unit=unit,
        baseline=baseline,
        costs=Costs(*seconds),
        weights=arrays.read("weights", (row_count, CHANNELS), np.float32),
        corrections=arrays.read("biases", (2, model.rules.turns + 1), float),
        kept_boards=kept_boards,
        kept_totals=kept_totals,
        rules=model.rules,
    )


def _read_kept_boards(
    arrays: ArrayFile, header: envelope.Record, model: Model, players: int
) -> tuple[Positions, Floats]:
    width = len(model.start)
    if header["version"] == 1:
        return np.zeros((0, width), np.int16), np.zeros(0)
    count = envelope.field(header, "boards", int)
    if not 0 <= count <= MOST_KEPT_BOARDS or count % players:
        raise NotationError(f"it cannot have {quoted(count)} boards")
    boards = arrays.read("boards", (count, width), np.int16)
    if not np.isin(boards, range(len(model.kinds))).all():
        raise NotationError("its boards have tiles that the rules lack")
    return boards, arrays.read("totals", (count,), float)


def _other_rules(part: str, name: str) -> RulesError:
    return RulesError(
        f"these rules differ in their {part} from those that {name} was learned for",
        remedy="pass those, or learn these with Expert.learn",
    )
