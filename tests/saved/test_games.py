import dataclasses
import enum
import json
from fractions import Fraction
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexpipes as hp
from tests.samples import PLAYED, EvenLines, LeftToRight, MostLines, NinesBonus, column, play_out
from tests.test_deal import nines_weigh

DATA = Path(__file__).parent.parent / "data"
GAME = (
    hp.Game.new(hp.Rules(placement=hp.Contiguous()), ["red"], draws=PLAYED).place("A1").place("A2")
)


@dataclasses.dataclass(frozen=True)
class Holding(hp.BoardRule):
    setting: object

    def awards(self, board):
        return []


class PerTile(hp.Pipes):
    def __init__(self, factor):
        super().__init__()
        object.__setattr__(self, "_per", lambda: factor)

    def points(self, line, key):
        return self._per() * super().points(line, key)


class Paying(hp.BoardRule):
    def __init__(self, pays):
        self.pays = pays

    def awards(self, board):
        return [hp.Award("paid", int(self.pays(board)), ())]


class Allowing(hp.Placement):
    def __init__(self, allows):
        self.allows = allows

    def allowed(self, board, tile, previous):
        return [cell for cell in board.empty_cells if self.allows(cell, tile, previous)]


class ToTheLeaders(hp.TableRule):
    def __init__(self, prize):
        self.prize = prize

    def awards(self, boards):
        leaders = [
            name for name in boards if lines(boards[name]) == max(map(lines, boards.values()))
        ]
        return {name: [hp.Award("leader", self.prize(len(leaders)), ())] for name in leaders}


@dataclasses.dataclass(frozen=True)
class Jackpot(hp.BoardRule):
    prize: int

    def awards(self, board):
        return [hp.Award("jackpot", self.prize, ())] * (str(board) == PLAYED)


def lines(board):
    return len(hp.Pipes().awards(board))


def suns(board):
    return sum(tile.symbol is hp.Symbol.SUN for tile in board.tiles)


# One part of each kind, as the fixture of format 2 has them.
KNOWN_BY_THEIR_ANSWERS = hp.Rules(
    tiles=[*hp.STANDARD_TILES, hp.Tile(9, hp.BLANK, hp.WILD)],
    placement=LeftToRight(),
    scoring=2 * EvenLines(3) + NinesBonus() + MostLines() + Jackpot(5),
    start=hp.Board.parse("E3=178"),
    deal=nines_weigh(2),
)
CUSTOM = hp.Rules(
    placement=LeftToRight(),
    scoring=2 * EvenLines(3)
    + NinesBonus()
    + Holding((hp.Pipes() + 2 * hp.Rays().on(["A1"]), frozenset("abc"), hp.Tile(1, 2, 3), len)),
)


def edited(game=GAME, **changes):
    return json.dumps(json.loads(game.to_json()) | changes)


def test_files_of_format_1_still_open():
    game = hp.Game.from_json((DATA / "game-1.json").read_text())
    assert {name: score.total for name, score in game.scores().items()} == {"red": 417, "blue": 293}
    assert (game.turn, game.waiting) == (18, ("blue",))
    match = hp.Match.from_json((DATA / "match-1.json").read_text())
    assert (match.caller, str(match.tile), match.scores()["1"].total) == ("2", "123", 20)
    custom = hp.Game.from_json((DATA / "custom-1.json").read_text(), CUSTOM)
    assert str(custom.boards["1"]) == PLAYED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_loads_as_editors_save_it(encoding):
    assert hp.Game.from_json(GAME.to_json().encode(encoding)) == GAME
    assert hp.Game.from_json("\ufeff" + GAME.to_json().replace("\n", "\r\n")) == GAME


@pytest.mark.parametrize("tag", [80, "gold", 0, False, 1.5, ("bonus", (1, None))])
def test_plain_tags_are_saved(tag):
    game = hp.Game.new(hp.Rules(column(1), [hp.Tile(1, 2, 3, tag=tag)]))
    assert hp.Game.from_json(game.to_json()) == game


def test_custom_rules_and_tags_are_passed_in():
    tagged = hp.Rules(column(1), [hp.Tile(1, 2, 3, tag=enum.Enum("Kind", "GOLD").GOLD)])
    for rules in (tagged, hp.Rules(placement=LeftToRight()), hp.Rules(scoring=2 * EvenLines())):
        game = play_out(hp.Game.new(rules))
        assert hp.Game.from_json(game.to_json(), rules) == game
        with pytest.raises(hp.RulesError, match="not built in"):
            hp.Game.from_json(game.to_json())


@pytest.mark.parametrize(
    ("saved", "other", "part"),
    [
        ({}, {"shape": column(19)}, "shape"),
        ({}, {"tiles": hp.PARITY_TILES}, "tiles"),
        ({}, {"placement": hp.Contiguous()}, "placement"),
        ({}, {"scoring": hp.Pipes(wild=1)}, "scoring"),
        ({"scoring": EvenLines(3)}, {"scoring": EvenLines(4)}, "scoring"),
        ({"scoring": PerTile(1)}, {"scoring": PerTile(10)}, "scoring"),
        *(
            ({"scoring": 2 * Holding(setting)}, {"scoring": 2 * Holding(other)}, "scoring")
            for setting, other in [
                ({"red": 20}, {"blue": 20}),
                ([hp.Cell(0, 0)], [hp.Cell(0, 1)]),
                (Fraction(1, 2), Fraction(3, 2)),
            ]
        ),
        ({"scoring": Jackpot(100)}, {"scoring": Jackpot(200)}, "scoring"),
        ({"scoring": ToTheLeaders(abs)}, {"scoring": ToTheLeaders(lambda n: 1)}, "scoring"),
        *(
            ({"scoring": Paying(pays)}, {"scoring": Paying(other)}, "scoring")
            for pays, other in [
                (lambda board: lines(board) >= 12, lambda board: lines(board) >= 13),
                (lambda board: lines(board) == 15, lambda board: 2 * (lines(board) == 15)),
                (lambda board: len(board.tiles), lambda board: 19 * board.is_full),
                (lambda board: suns(board) > 9, lambda board: suns(board) > 10),
                (lambda b: str(b["C3"]) == "974", lambda b: str(b["C3"]) == "973"),
                (lambda b: hp.score(b).total > 100, lambda b: hp.score(b).total > 120),
            ]
        ),
        *(
            ({"placement": Allowing(allows)}, {"placement": Allowing(other)}, "placement")
            for allows, other in [
                (lambda cell, *_: cell.q < 0, lambda cell, *_: cell.q < 1),
                (lambda cell, _, last: last or cell.q, lambda cell, _, last: last or cell.r),
            ]
        ),
    ],
)
def test_other_rules_are_refused(saved, other, part):
    with pytest.raises(hp.RulesError, match=f"differ.*{part}"):
        hp.Game.from_json(hp.Game.new(hp.Rules(**saved)).to_json(), hp.Rules(**other))


def test_a_policy_is_known_by_what_it_makes_of_the_previous_tile():
    def after(number):
        def allows(cell, _, previous):
            return cell.q < 0 or not (previous and previous.vertical == number)

        return hp.Rules(placement=Allowing(allows))

    text = hp.Game.new(after(9)).to_json()
    assert hp.Game.from_json(text, after(9)).turn == 0
    with pytest.raises(hp.RulesError, match=r"differ.*placement"):
        hp.Game.from_json(text, after(5))


@pytest.mark.parametrize(("saved", "other"), [(0, 200), (200, 0)])
def test_a_rule_that_pays_never_passes_for_one_that_does_not(saved, other):
    def paying(prize):
        return hp.Rules(scoring=Paying(lambda board: prize * board.is_full))

    with pytest.raises(hp.RulesError, match=r"differ.*scoring"):
        hp.Game.from_json(hp.Game.new(paying(saved)).to_json(), paying(other))


def test_a_counter_is_no_setting_but_a_private_number_is():
    class Counting(hp.BoardRule):
        def __init__(self, jackpot):
            self._calls, self._jackpot = 0, jackpot

        def awards(self, board):
            self._calls += 1
            return [*NinesBonus().awards(board), *Jackpot(self._jackpot).awards(board)]

    game = hp.Game.new(hp.Rules(scoring=2 * Counting(5)), seed=1).place("A1")
    game.scores()
    assert hp.Game.from_json(game.to_json(), hp.Rules(scoring=2 * Counting(5))).turn == 1
    with pytest.raises(hp.RulesError, match=r"differ.*scoring"):
        hp.Game.from_json(game.to_json(), hp.Rules(scoring=2 * Counting(6)))


def test_only_the_current_version_is_written():
    for game in hp.Game.new(), hp.Match.new():
        assert json.loads(game.to_json())["version"] == 2


def test_a_rule_that_does_the_same_is_the_same():
    class Rewritten(hp.BoardRule):
        def awards(self, board):
            return [hp.Award("nines", 2 * sum(tile.vertical == 9 for tile in board.tiles), ())]

    text = play_out(hp.Game.new(hp.Rules(scoring=PerTile(2) + NinesBonus()))).to_json()
    assert hp.Game.from_json(text, hp.Rules(scoring=Rewritten() + PerTile(2))).is_over


def test_rules_that_differ_only_on_the_saved_board_are_refused():
    text = play_out(hp.Game.new(hp.Rules(scoring=Paying(lines)), draws=PLAYED)).to_json()
    other = Paying(lambda board: lines(board) + (str(board) == PLAYED))
    with pytest.raises(hp.RulesError, match="saved with the totals"):
        hp.Game.from_json(text, hp.Rules(scoring=other))


def test_format_1_knows_a_rule_by_its_name_and_settings():
    other = attrs.evolve(CUSTOM, scoring=2 * EvenLines(4) + CUSTOM.scoring.parts[1] + Holding(()))
    with pytest.raises(hp.RulesError, match=r"differ.*scoring"):
        hp.Game.from_json((DATA / "custom-1.json").read_text(), other)


def test_files_of_format_2_still_open():
    game = hp.Game.from_json((DATA / "custom-2.json").read_text(), KNOWN_BY_THEIR_ANSWERS)
    assert str(game.boards["1"]) == PLAYED
    match = hp.Match.from_json((DATA / "match-2.json").read_text())
    assert (len(match.rounds), match.caller, match.scores()["1"].total) == (3, "1", 60)


@pytest.mark.parametrize("cell", ["A1", "E3", "Z9"])
def test_an_illegal_move_is_named(cell):
    with pytest.raises(hp.IllegalMoveError, match=f"move 2 of player 'red', to '{cell}'"):
        hp.Game.from_json(edited(moves=[["A1", cell]]))


def test_a_player_cannot_run_ahead():
    with pytest.raises(hp.IllegalMoveError, match="move 2 of player '1'"):
        hp.Game.from_json(edited(hp.Game.new(players=2), moves=[["A1", "A2"], []]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        (GAME.to_json()[:-20], "not valid JSON"),
        ("[]", "lacks 'format'"),
        ("[" * 100_000, "nest"),
        ("[" * 60 + "]" * 60, "nest"),
        (" " * 10_000_001, "at most 10,000,000"),
        (edited(version=3), "upgrade"),
        (edited(called=1), "true or false"),
        (edited(draws=["123"]), "1 draws for 19 cells"),
        (edited(moves=[]), "0 of 1 players"),
        (hp.Match.new().to_json(), "hexpipes.match"),
        (Path("game.json"), "read the file first"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_files_are_refused(text, message):
    with pytest.raises(hp.NotationError, match=message):
        hp.Game.from_json(text)


def test_what_could_not_be_loaded_is_not_saved():
    rules = hp.Rules(column(1), [hp.Tile(1, 2, 3, tag="x" * 10_000_000)])
    with pytest.raises(hp.NotationError, match="at most 10,000,000"):
        hp.Game.new(rules).to_json()


@pytest.mark.parametrize("kind", [hp.Game, hp.Match])
def test_a_file_with_names_that_a_new_game_refuses_still_opens(kind):
    names = ("red", "RED ", "", "x" * 1001)
    text = kind.new(players=4, seed=1).place("C3", "2").to_json()
    game = kind.from_json(json.dumps(json.loads(text) | {"players": names}))
    assert (game.players, len(game.moves("RED "))) == (names, 1)
    assert kind.from_json(game.to_json()) == game
    assert tuple(play_out(game.leave("")).scores()) == ("red", "RED ", "x" * 1001)


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["A1", "*", "s", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("of"), inner),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.data(), JSON_VALUES, st.sampled_from([("game-1", hp.Game), ("match-1", hp.Match)]))
def test_a_damaged_file_loads_or_gives_a_typed_error(data, value, sample):
    name, kind = sample
    parent = record = json.loads((DATA / f"{name}.json").read_text())
    while True:
        key = data.draw(
            st.sampled_from([*parent] if isinstance(parent, dict) else range(len(parent)))
        )
        if not (
            isinstance(parent[key], dict | list) and parent[key] and data.draw(st.integers(0, 5))
        ):
            break
        parent = parent[key]
    parent[key] = value
    try:
        loaded = kind.from_json(json.dumps(record))
    except hp.HexpipesError:
        return
    assert kind.from_json(loaded.to_json()) == loaded


def test_a_refusal_names_the_rule_that_has_changed():
    text = hp.Game.new(hp.Rules(scoring=hp.Pipes() + EvenLines(1) + NinesBonus())).to_json()
    with pytest.raises(hp.RulesError, match=r"saved with EvenLines\(\w+=1\); pass"):
        hp.Game.from_json(text, hp.Rules(scoring=hp.Pipes() + EvenLines(2) + NinesBonus()))


class Agreeing(hp.LineRule):
    def __init__(self, read):
        self._read = read

    def key(self, tile, axis):
        return self._read(tile)

    def points(self, line, key):
        return 3


@pytest.mark.parametrize(
    ("inner", "digest"),
    [
        (Agreeing(lambda tile: tile.symbol), "5a3d54b04c1aecf7"),
        (Agreeing(lambda tile: tile.symbol.value), "edb2597354e1652a"),
        (hp.Rays(), "edb2597354e1652a"),
    ],
)
def test_a_rule_that_reads_symbols_keeps_the_digest_in_saved_files(inner, digest):
    rules = hp.Rules(scoring=Paying(lambda board: len(inner.awards(board))))
    assert f'"does": "{digest}"' in hp.Game.new(rules, called=True).to_json()
