import pytest

import hexpipes as hp

SUN, MOON = hp.Symbol.SUN, hp.Symbol.MOON


def test_the_standard_set_has_each_combination_once_and_no_symbols():
    assert [str(tile) for tile in hp.STANDARD_TILES] == [
        v + r + f for v in "159" for r in "267" for f in "348"
    ]


def test_parity_tiles_have_14_suns_and_13_moons():
    suns = [str(tile)[:3] for tile in hp.PARITY_TILES if tile.symbol is SUN]
    assert " ".join(suns) == "123 128 164 173 178 524 563 568 574 923 928 964 973 978"
    assert sum(tile.symbol is MOON for tile in hp.PARITY_TILES) == 13


@pytest.mark.parametrize(
    "suns", ["947, 123", ["947", "123s"], [hp.Tile(9, 7, 4), hp.PARITY_TILES[0]], [947, (1, 2, 3)]]
)
@pytest.mark.parametrize("tiles", [hp.STANDARD_TILES, hp.PARITY_TILES])
def test_a_box_is_described_by_its_suns(tiles, suns):
    box = tiles.with_symbols(suns=suns)
    assert [str(tile) for tile in box if tile.symbol is not MOON] == ["123s", "974s"]


def test_symbols_keep_tags():
    assert hp.Tile(1, 2, 3, tag=80) != hp.Tile(1, 2, 3, tag=40) != hp.Tile(1, 2, 3)
    assert repr(hp.Tile(1, 2, 3, tag=80)) == "Tile(1, 2, 3, tag=80)"
    tagged = hp.Tile(1, 2, 3, tag=80)
    assert list(hp.TileSet([tagged]).with_symbols([tagged])) == [hp.Tile(1, 2, 3, SUN, 80)]


def test_a_moon_cannot_be_listed_as_a_sun():
    with pytest.raises(hp.RulesError, match="974m"):
        hp.STANDARD_TILES.with_symbols("974m")


def test_a_tile_belongs_to_a_set_by_its_pipes():
    assert hp.STANDARD_TILES.tile("947s") == hp.Tile(9, 7, 4, SUN)
    assert hp.PARITY_TILES.tile("947") == hp.Tile(9, 7, 4, MOON)
    assert hp.TileSet([hp.Tile(1, 2, 3, tag=80)]).tile("123").tag == 80
    with pytest.raises(hp.NotationError, match=r"974s conflicts.*974m"):
        hp.PARITY_TILES.tile("974s")
    with pytest.raises(hp.NotationError, match="123s or 123m"):
        hp.TileSet([hp.Tile(1, 2, 3, SUN), hp.Tile(1, 2, 3, MOON)]).tile("123")


def test_digits_keep_their_order_when_the_axes_share_numbers():
    tiles = hp.TileSet.product([1, 2], [1, 2], [3])
    assert tiles.tile("213") == hp.Tile(2, 1, 3)
    with pytest.raises(hp.NotationError, match="312 is not in the tile set"):
        tiles.tile("312")


def test_wild_pipes_fill_the_axes_that_the_numbers_leave():
    tiles = hp.TileSet.product([9, hp.WILD], [7, hp.WILD], [4, hp.WILD])
    assert tiles.tile("*49") == hp.Tile(9, hp.WILD, 4)


def test_take_counts_repeats():
    twice = hp.TileSet([*hp.STANDARD_TILES] * 2)
    assert twice.take("123 321") == (hp.Tile(1, 2, 3),) * 2
    with pytest.raises(hp.RulesError, match=r"3 times, at place 1, place 2 and place 3.*holds 2"):
        twice.take("123 123s 123m")


def test_foreign_integers_become_plain_ones():
    class Narrow:
        def __index__(self):
            return 9

    assert type(hp.Tile(Narrow(), 7, 4).vertical) is int


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: hp.Tile(0, 2, 3), "at least 1"),
        (lambda: hp.Tile(True, 2, 3), "whole number"),
        (lambda: hp.Tile("1", 2, 3), "whole number"),
        (lambda: hp.Tile(1, 2, 3, "sun"), "Symbol"),
        (lambda: hp.Tile(1, 2, 3, tag=[]), "hashable"),
        (lambda: hp.TileSet([]), "at least one"),
        (lambda: hp.TileSet(["123"]), "Tile"),
        (lambda: hp.TileSet([hp.Tile(1, 2, 3), hp.Tile(1, 2, 3, tag=1)]), "same tag"),
        (lambda: hp.TileSet.product(*[range(1, 1000)] * 3), "limit"),
        (lambda: hp.TileSet.product(range(1, 10**12), [1], [1]), "limit"),
    ],
)
def test_bad_tiles_are_refused(make, message):
    with pytest.raises(hp.RulesError, match=message):
        make()


def test_a_tile_turns_clockwise_with_its_symbol_and_tag():
    tile = hp.Tile(9, 7, 4, hp.Symbol.SUN, "tag")
    assert [str(tile.rotated(n)) for n in (1, 2, 3, -1)] == ["497s", "749s", "974s", "749s"]
    assert tile.rotated().rotated(2) == tile
    with pytest.raises(hp.RulesError, match="the steps"):
        tile.rotated(0.5)


def test_a_tile_is_parsed_as_written():
    tiles = hp.Tile(4, 9, 7), hp.Tile(12, hp.WILD, hp.BLANK, hp.Symbol.MOON)
    assert tuple(hp.Tile.parse(str(tile)) for tile in tiles) == tiles
    with pytest.raises(hp.NotationError, match="one tile"):
        hp.Tile.parse("974 123")


def test_only_a_tile_of_numbers_has_numbers():
    assert hp.Tile(9, 7, 4).numbers == (9, 7, 4)
    with pytest.raises(hp.RulesError, match="no number"):
        _ = hp.Tile(9, hp.WILD, 4).numbers
