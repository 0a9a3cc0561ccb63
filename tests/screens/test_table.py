"""A table's boards, round after round."""

from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import hexpipes as hp
from hexpipes.screens.editors.table import TableScreen
from tests.samples import PLAYED, SWAPPED, WITH_RAYS, totals_of
from tests.screens.helpers import Visitor

RAYS = hp.Rules(scoring=hp.Pipes() + hp.Rays())
BARE = WITH_RAYS.replace("s", "").replace("m", "")


def table(players=("Ann", "Bob"), rules=hp.STANDARD):
    return Visitor(TableScreen(players, rules))


def test_rounds_are_kept_and_summed_and_can_be_mended_later():
    visitor = table().type(f"{PLAYED}\n{SWAPPED}").click("New round", "New round")
    visitor.type(f"{SWAPPED}\n{SWAPPED[:-1]}")
    assert totals_of(visitor.screen.book) == {"round 1": {"Ann": 219, "Bob": 190}}
    assert "Ann 409 219 190 Bob 380 190 190" in visitor.type("8").words
    visitor.click("Round 1").select_all().paste(PLAYED)
    assert totals_of(visitor.screen.book)["round 1"] == {"Ann": 219, "Bob": 219}
    assert "Round 3" not in visitor.labels()


def test_a_new_round_by_mistake_loses_nothing_and_an_absent_player_sits_out():
    visitor = table().type(f"{PLAYED}\n578 528").click("New round")
    assert visitor.alerts == ["Round 1 is not finished, so it does not count."]
    assert (len(visitor.screen.book), visitor.click("Round 1", "Bob").text) == (0, "578 528")
    assert totals_of(visitor.click("Clear").screen.book) == {"round 1": {"Ann": 219}}


def test_the_board_that_differs_from_the_others_is_blamed():
    visitor = table(["Ann", "Bob", "Cy"]).type(
        f"{PLAYED.replace('564', '563')}\n{PLAYED}\n{SWAPPED}"
    )
    assert visitor.alerts == ["Ann, A3: 563 is not on Bob's and Cy's board. Check it."]
    assert visitor.click("New round").alerts[0].startswith("Check round 1. Ann's tiles differ")
    assert visitor.click("Round 1").status == "207, if the marked tiles are right"
    assert visitor.click("Ann", "Tile 564").alerts == []
    assert len(table().type(f"{PLAYED.replace('564', '563')}\n{PLAYED}").alerts) == 2


def test_standings_say_what_is_left_to_mend():
    visitor = table().type(f"{PLAYED}\n{PLAYED.replace('564', '56')}")
    assert visitor.screen.standings.notes[0] == "Bob, A3: 56 has 2 digits, and a tile has 3."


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
    assert visitor.alerts == ["A2: is 974 a sun or a moon? Click Sun or Moon."]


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
    assert visitor.click("Undo", "Round 1").cell("A1").type("m").alerts == [told]


def test_enter_in_the_middle_of_a_board_stays_on_it():
    assert table().paste(PLAYED).cell("B2").type("928\n968").frame.field.label == "Tiles of Ann"


def test_a_draft_follows_names_and_else_seats():
    draft = (Path(__file__).parents[1] / "data" / "draft-1.json").read_text(encoding="utf-8")
    visitor = table(["Bob", "Anne", "Cy"], RAYS)
    visitor.screen.restore(draft)
    assert visitor.look().screen.boards["Anne"] == hp.Board.parse("A1=973s A3=123m")
    assert [*visitor.screen.book["round 1"]] == ["Bob", "Anne"]
    with pytest.raises(hp.HexpipesError, match="fewer players"):
        table(["Ann"]).screen.restore(draft)


NAMES = [*map(hp.STANDARD.shape.name, hp.STANDARD.shape)]
SLIPS = {
    "a letter": lambda tile, place: tile[:place] + "i" + tile[place + 1 :],
    "a zero": lambda tile, place: tile[:place] + "0" + tile[place + 1 :],
    "a dropped digit": lambda tile, place: tile[:place] + tile[place + 1 :],
    "a doubled digit": lambda tile, place: tile[: place + 1] + tile[place:],
}
places, slips = st.integers(0, 2), st.sampled_from(sorted(SLIPS))
reached = set()


class Entering(RuleBasedStateMachine):
    """A person copies real boards in. The model is the word that each cell has been given."""

    @initialize(
        draw=st.permutations(hp.STANDARD_TILES[:]), shuffler=st.randoms(), slashes=st.booleans()
    )
    def deal(self, draw, shuffler, slashes):
        tiles = [*map(str, draw[:19])]
        self.real = {name: shuffler.sample(tiles, 19) for name in ("Ann", "Bob")}
        self.given = {name: [] for name in self.real}
        self.player, self.slashes, self.visitor = "Ann", slashes, table()

    @property
    def words(self):
        return self.given[self.player]

    def type_word(self, word, keys=None):
        end = len(self.visitor.text)
        self.visitor.selection = end, end
        is_new_column = self.slashes and NAMES[len(self.words)] in ("B1", "C1", "D1", "E1")
        self.visitor.paste(" / " if is_new_column else " ").type(keys or word).paste(" ")
        self.words.append(word)

    def next_tile(self):
        return self.real[self.player][len(self.words)]

    has_room = precondition(lambda self: len(self.words) < 19)

    @has_room
    @rule(count=st.integers(1, 6))
    def type_tiles(self, count):
        for _ in range(min(count, 19 - len(self.words))):
            self.type_word(self.next_tile())

    @has_room
    @rule(slip=slips, place=places)
    def slip(self, slip, place):
        self.type_word(SLIPS[slip](self.next_tile(), place))
        reached.add(slip)

    @has_room
    @rule(slip=slips, place=places)
    def slip_and_backspace(self, slip, place):
        tile = self.next_tile()
        wrong = SLIPS[slip](tile, place)
        self.type_word(tile, wrong + "\b" * len(wrong) + tile)

    @has_room
    @rule(place=st.integers(1, 2))
    def space_inside_a_tile(self, place):
        tile = self.next_tile()
        # After a dropped digit, a lone digit may as well be that one.
        if not self.words or len(self.words[-1]) > 2:
            self.type_word(tile, f"{tile[:place]} {tile[place:]}")

    @has_room
    @rule(taps=st.integers(1, 2))
    def click_the_next_tile(self, taps):
        if self.next_tile() not in self.words and not self.slashes:
            self.visitor.cell(NAMES[len(self.words)]).click(*[f"Tile {self.next_tile()}"] * taps)
            self.words.append(self.next_tile())

    @precondition(lambda self: self.words)
    @rule(data=st.data(), tile=st.sampled_from(hp.STANDARD_TILES[:]))
    def click_a_wrong_tile(self, data, tile):
        place = data.draw(st.integers(0, len(self.words) - 1))
        self.visitor.cell(NAMES[place]).click(f"Tile {tile}")
        self.words[place] = str(tile)
        reached.add("a repeat" if self.words.count(str(tile)) > 1 else "a wrong tile")

    @precondition(lambda self: len(self.words) > 1)
    @rule(data=st.data(), slip=slips, digit=places, backspaces=st.integers(0, 6))
    def slip_while_typing_over_a_cell(self, data, slip, digit, backspaces):
        place = data.draw(st.integers(0, len(self.words) - 2))
        wrong = SLIPS[slip](self.real[self.player][place], digit)
        backspaces *= backspaces >= len(wrong)
        self.visitor.cell(NAMES[place]).type(wrong + "\b" * backspaces)
        self.words[place] = "empty" if backspaces else wrong
        reached.add("a deleted word" if backspaces else slip)

    @precondition(lambda self: self.words)
    @rule(button=st.sampled_from(["Clear", "New round"]))
    def click_a_wrong_button_and_undo(self, button):
        self.visitor.click(button, "Undo")

    @rule(name=st.sampled_from(["Ann", "Bob"]))
    def turn_to(self, name):
        self.player = name
        self.visitor.click(name)

    @rule()
    def restart_and_restore(self):
        draft, self.visitor = self.visitor.screen.draft().text, table()
        self.visitor.screen.restore(draft)
        self.visitor.look().click(self.player)

    @invariant()
    def each_cell_shows_its_own_word(self):
        assert [*self.visitor.cells.values()] == self.words + ["empty"] * (19 - len(self.words))
        tiles = {*map(str, hp.STANDARD_TILES)}
        is_sound = len(tiles.intersection(self.words)) == 19
        assert self.visitor.status.startswith("Total") == is_sound

    def teardown(self):
        """The rest is typed, and each slip is mended by typing or by clicking."""
        if not hasattr(self, "real"):
            return
        for name, tiles in self.real.items():
            self.turn_to(name)
            self.type_tiles(19)
            for place, (word, tile) in enumerate(zip(self.words, tiles, strict=True)):
                if word != tile:
                    self.visitor.cell(NAMES[place])
                    self.visitor.type(tile) if place % 2 else self.visitor.click(f"Tile {tile}")
        boards = {n: hp.Board.parse(" ".join(t), order="columns") for n, t in self.real.items()}
        assert self.visitor.alerts == []
        assert dict(self.visitor.screen.book) == {"round 1": hp.score_table(boards)}


def test_a_slip_changes_no_other_cell_and_the_mended_table_is_right():
    # Shrinking so long a story takes many minutes.
    quick = settings(max_examples=20, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(Entering, settings=quick)
    assert reached == {*SLIPS, "a repeat", "a wrong tile", "a deleted word"}
