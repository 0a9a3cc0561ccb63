"""A table's boards, round after round."""

import json
import re
from contextlib import contextmanager
from itertools import cycle

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import hexpipes as hp
from hexpipes.screens.editors.table import TableScreen
from tests.samples import PLAYED, SWAPPED, WITH_RAYS, totals_of
from tests.screens.helpers import Visitor, keys_for

RAYS = hp.Rules(scoring=hp.Pipes() + hp.Rays())
BARE = WITH_RAYS.replace("s", "").replace("m", "")


def table(players=("Ann", "Bob"), rules=hp.STANDARD):
    return Visitor(TableScreen(players, rules))


def test_rounds_are_kept_and_summed_and_can_be_mended_later():
    visitor = table().paste(PLAYED).type("\n").paste(SWAPPED).click("New round", "New round")
    visitor.type(keys_for(f"{SWAPPED}\n{SWAPPED[:-1]}"))
    assert totals_of(visitor.screen.book) == {"round 1": {"Ann": 219, "Bob": 190}}
    assert "Ann 409 219 190 Bob 380 190 190" in visitor.type("8").words
    visitor.click("Round 1").select_all().paste(PLAYED)
    assert totals_of(visitor.screen.book)["round 1"] == {"Ann": 219, "Bob": 219}
    assert "Round 3" not in visitor.labels()


def test_a_new_round_by_mistake_loses_nothing_and_an_absent_player_sits_out():
    visitor = table().paste(PLAYED).type("\n578 528").click("New round")
    assert visitor.alerts == ["Round 1 is not finished, so it does not count."]
    assert (len(visitor.screen.book), visitor.click("Round 1", "Bob").text) == (0, "578 528")
    assert totals_of(visitor.click("Clear").screen.book) == {"round 1": {"Ann": 219}}


def test_the_board_that_differs_from_the_others_is_blamed():
    visitor = table(["Ann", "Bob", "Cy"]).paste(PLAYED.replace("564", "563"))
    visitor.type("\n").paste(PLAYED).type("\n").paste(SWAPPED)
    assert visitor.alerts == ["Ann, A3: 563 was not typed for Bob and Cy. Check it."]
    assert visitor.click("New round").alerts[0].startswith("Check round 1. Ann's tiles differ")
    assert visitor.click("Round 1").status == "207, if the marked tiles are right"
    assert visitor.click("Ann", "Tile 564").alerts[0].startswith("The board is full")
    assert visitor.cell("A3").click("Tile 564").alerts == []
    assert len(table().type(f"{PLAYED.replace('564', '563')}\n{PLAYED}").alerts) == 2


def test_standings_say_what_is_left_to_mend():
    visitor = table().paste(PLAYED).type("\n" + keys_for(PLAYED.replace("564", "56")))
    assert visitor.screen.standings.notes[0] == "Bob, A3: 56 has 2 digits, and each tile has 3."


def test_standings_note_a_missing_symbol_and_score_the_other_tiles():
    visitor = table(rules=RAYS).paste(WITH_RAYS.replace("973s", "973")).type("\n52")
    standings = visitor.screen.standings
    assert standings["Ann"] == hp.score(hp.Board.parse(WITH_RAYS).remove("A1"), RAYS)
    assert standings.notes[:2] == (
        "Ann, A1: is 973 a sun or a moon? Choose Sun or Moon.",
        "Bob, A1: 52 has 2 digits, and each tile has 3.",
    )


def test_the_box_is_remembered_across_boards_rounds_and_pastes():
    whole = hp.Board.parse(WITH_RAYS)
    visitor = table(rules=RAYS).type(f"{WITH_RAYS}\n{BARE}")
    assert visitor.screen.boards == {"Ann": whole, "Bob": whole}
    assert visitor.click("Ann").select_all().paste(BARE).screen.boards["Ann"] == whole
    assert visitor.click("New round").paste(BARE).screen.boards["Ann"] == whole
    again = table(rules=RAYS)
    again.screen.restore(visitor.screen.draft().text)
    assert again.screen.boards["Ann"] == whole


def test_a_mistyped_tile_leaves_no_symbol_in_the_box():
    visitor = table(rules=RAYS).type("974s\b\b3s 974")
    assert visitor.alerts == ["A2: is 974 a sun or a moon? Choose Sun or Moon."]


def test_symbols_that_differ_are_settled_for_every_board():
    moon = WITH_RAYS.replace("973s", "973m")
    visitor = table(rules=RAYS).type(f"{WITH_RAYS}\n{moon}")
    assert visitor.alerts[0].startswith("A1: 973 was a sun before.")
    assert not visitor.screen.book
    visitor.cell("A1").click("Moon")
    assert [*visitor.screen.boards.values()] == [hp.Board.parse(moon)] * 2


def test_turning_a_symbol_of_an_earlier_round_is_told():
    visitor = table(rules=RAYS).paste(WITH_RAYS).click("Bob").paste(BARE).click("New round")
    told = "973 is now a moon on every board of every round. Undo takes that back."
    assert visitor.click("Tile 973", "Moon").words.count(told) == 2  # also below the tiles
    assert visitor.click("Undo", "Round 1").cell("A1").type("973m").alerts == [told]


def test_enter_goes_to_the_next_player_whatever_is_wrong():
    visitor = table().type("52i\n\n\n\n164 123 178 9\n578")
    assert (visitor.texts[0], visitor.click("Ann").marked) == ("578", "AE")


@pytest.mark.parametrize("by_arrows", [False, True])
def test_after_a_mend_enter_and_more_typing_overwrite_nothing(by_arrows):
    visitor = table().type(keys_for(PLAYED.replace("928", "92i")))
    if by_arrows:
        visitor.focus(1).selection = 7, 7
        visitor.type("\b8")
    else:
        visitor.cell("B2").type("928")
    assert (visitor.type("\n").texts, visitor.alerts) == (PLAYED.split(" / "), [])
    visitor.type(keys_for(SWAPPED)).click("Ann")
    assert all(map(str.startswith, visitor.texts, PLAYED.split(" / ")))
    assert visitor.marked == "CDE"


PLAYERS, NAMES = ("Ann", "Bob", "Cy"), [*map(hp.STANDARD.shape.name, hp.STANDARD.shape)]
CELLS = [[name for name in NAMES if name[0] == letter] for letter in "ABCDE"]
TILES = {*map(str, hp.STANDARD_TILES)}
SLIPS = {
    "a letter": lambda tile: [tile[:2] + "i"],
    "a zero": lambda tile: [tile[0] + "0" + tile[2]],
    "a dropped digit": lambda tile: [tile[1:]],
    "a doubled digit": lambda tile: [tile[0] + tile],
    "a skipped tile": lambda tile: [],
    "a doubled tile": lambda tile: [tile, tile],
}
MENDS = "a tile", "a wrong tile", "typing", "arrows"
reached = set()


class Entering(RuleBasedStateMachine):
    """A person copies three real boards in. The model is the words that each field was given."""

    @initialize(chance=st.randoms(use_true_random=True))
    def deal(self, chance):
        self.chance, draw = chance, chance.sample(sorted(TILES), 19)
        self.real = [dict(zip(NAMES, chance.sample(draw, 19), strict=True)) for _ in PLAYERS]
        self.given = [[[] for _ in CELLS] for _ in PLAYERS]
        # They come in turn, so that a few stories reach them all.
        self.slips = cycle(chance.sample(sorted(SLIPS), len(SLIPS)))
        self.mends = cycle(chance.sample(MENDS, len(MENDS)))
        self.seat, self.visitor = 0, table(PLAYERS)
        self.type_columns(chance.randrange(4, 14))  # so that no story is only about blank boards

    @property
    def words(self):
        return self.given[self.seat][self.visitor.column]

    def real_tiles(self):
        return [self.real[self.seat][name] for name in CELLS[self.visitor.column]]

    def all_texts(self):
        (boards,) = json.loads(self.visitor.screen.draft().text)["rounds"]
        return {(s, c): text for s, texts in enumerate(boards) for c, text in enumerate(texts)}

    @contextmanager
    def aiming_at(self, *columns):
        """No other field of any player may change, not by one space."""
        before, aims = self.all_texts(), {(self.seat, column) for column in columns}
        yield
        assert {key for key, text in self.all_texts().items() if text != before[key]} <= aims

    def type_words(self, words):
        with self.aiming_at(self.visitor.column):
            self.visitor.focus(self.visitor.column)
            text = f" {' '.join(words)} "
            self.visitor.paste(text[:6]).paste(text[6:])  # it is heard in the middle of a tile
        self.words.extend(words)

    @rule()
    def enter(self):
        place = min(5 * self.seat + self.visitor.column + 1, 5 * len(PLAYERS) - 1)
        if place // 5 > self.seat:
            reached.add(f"on to {PLAYERS[place // 5]}")
            reached.add(f"on from a {'marked' if self.visitor.marked else 'good'} board")
        with self.aiming_at():
            self.visitor.type("\n")
        self.seat = place // 5
        assert self.visitor.frame.fields[self.visitor.column].name == f"0 {self.seat} {place % 5}"

    @rule(count=st.integers(1, 6))
    def type_columns(self, count):
        for _ in range(count):
            tiles = self.real_tiles()[len(self.words) :]
            has_a_slip = tiles and self.chance.random() < 0.6
            if has_a_slip:
                slip, place = next(self.slips), self.chance.randrange(len(tiles))
                tiles[place : place + 1] = SLIPS[slip](tiles[place])
                reached.add(slip)
            self.type_words(tiles)
            self.enter()
            if has_a_slip and self.chance.random() < 0.7:
                self.mend()

    @rule()
    def mend(self):
        """Change one of the bad words, or else any word."""
        places = [
            (column, place)
            for column, words in enumerate(self.given[self.seat])
            for place in range(min(len(words), len(CELLS[column])))
        ]
        bad = [(c, p) for c, p in places if self.given[self.seat][c][p] not in TILES]
        if not places:
            return
        how = next(self.mends) if bad else self.chance.choice(MENDS)
        column, place = self.chance.choice(bad or places)
        words, name = self.given[self.seat][column], CELLS[column][place]
        tile = self.real[self.seat][self.chance.choice(NAMES) if how == "a wrong tile" else name]
        with self.aiming_at(column):
            if how == "arrows":
                word = [*re.finditer(r"\S+", self.visitor.focus(column).text)][place]
                self.visitor.selection = word.end(), word.end()
                self.visitor.type("\b" * len(word[0]) + tile)
            elif how == "typing":
                self.visitor.cell(name).type(tile)
            else:
                self.visitor.cell(name).click(f"Tile {tile}")
        words[place] = tile
        reached.add(f"a mend by {how}" if bad else "a change")

    @rule(button=st.sampled_from(["Clear", "New round"]))
    def click_a_wrong_button_and_undo(self, button):
        if any(self.given[self.seat]):
            with self.aiming_at():
                self.visitor.click(button, "Undo")

    @rule(seat=st.integers(0, 2), restarts=st.booleans())
    def turn_to(self, seat, restarts):
        with self.aiming_at():
            if restarts:
                draft, self.visitor = self.visitor.screen.draft().text, table(PLAYERS)
                self.visitor.screen.restore(draft)
            self.visitor.look().click(PLAYERS[seat])
        self.seat = seat

    @invariant()
    def each_word_is_on_its_own_cell_and_each_slip_is_marked(self):
        columns, shown = self.given[self.seat], self.visitor.cells
        assert [text.split() for text in self.visitor.texts] == columns
        for column, (words, cells) in enumerate(zip(columns, CELLS, strict=True)):
            if column != self.visitor.column:
                assert [shown[name] for name in cells] == (words + ["empty"] * 5)[: len(cells)]
                is_right = {*words} <= TILES and len(words) in (0, len(cells))
                assert is_right or cells[0][0] in self.visitor.marked

    def teardown(self):
        """Each field that is wrong is typed again."""
        if not hasattr(self, "real"):
            return
        for self.seat, name in enumerate(PLAYERS):
            self.visitor.click(name)
            for column in range(5):
                self.visitor.column = column
                if self.words != (tiles := self.real_tiles()):
                    self.visitor.focus(column).select_all().paste(" ".join(tiles))
        boards = dict(zip(PLAYERS, map(hp.Board.parse, self.real), strict=True))
        assert self.visitor.alerts == []
        assert dict(self.visitor.screen.book) == {"round 1": hp.score_table(boards)}


def test_no_action_changes_a_field_that_it_was_not_aimed_at():
    # Shrinking so long a story takes many minutes.
    quick = settings(
        max_examples=25, stateful_step_count=15, phases=[Phase.generate], derandomize=True
    )
    run_state_machine_as_test(Entering, settings=quick)
    mended = {f"a mend by {how}" for how in MENDS}
    turns = {"on to Bob", "on to Cy", "on from a marked board", "on from a good board"}
    assert reached == {*SLIPS, *mended, *turns, "a change"}
