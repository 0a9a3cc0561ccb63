"""The command-line options that choose a variant."""

from argparse import ArgumentParser, Namespace

from attrs import evolve

from hexpipes._common.blame import blamed
from hexpipes.cli.custom_rules import load_rules
from hexpipes.cli.sources import text_of
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.match import Match
from hexpipes.placement import Contiguous, Free, Placement, SunMoonContiguous
from hexpipes.rules import STANDARD, Rules
from hexpipes.saved.games import from_json
from hexpipes.scoring import BestRay, Pipes, Rays, Scoring
from hexpipes.tileset import PARITY_TILES, STANDARD_TILES, TileSet

_POLICIES: dict[str, Placement] = {
    "free": Free(),
    "contiguous": Contiguous(),
    "sun-moon": SunMoonContiguous(),
}


def add_variant_options(
    parser: ArgumentParser, *, placement: bool = False, best_ray: bool = True
) -> None:
    """Add the options that `rules_from` reads."""
    parser.set_defaults(placement="free", best_ray=False)
    group = parser.add_argument_group("variants")
    group.add_argument(
        "--rules",
        metavar="FILE",
        help="a variant: FILE.json, which runs nothing; or the Rules in FILE.py:NAME or "
        "module:NAME, which is run",
    )
    if placement:
        group.add_argument("--placement", choices=_POLICIES, help="where a tile may go")
    group.add_argument("--rays", action="store_true", help="add sunrays and moonbeams")
    if best_ray:
        group.add_argument(
            "--best-ray", action="store_true", help="add the table's best sunray and moonbeam"
        )
    symbols = group.add_mutually_exclusive_group()
    symbols.add_argument(
        "--suns",
        metavar="TILES",
        help='the sun tiles in your box, as "123 128 ..." or a file; the rest are moons',
    )
    symbols.add_argument(
        "--parity",
        action="store_true",
        help="use the library's own pattern of suns and moons, which may not be your box's",
    )


def rules_from(arguments: Namespace) -> Rules:
    """The variant that the options describe."""
    if isinstance(arguments.rules, str):
        chosen = _built_in_variant(arguments)
        with blamed("--rules"):
            rules = load_rules(arguments.rules)
        # The symbols belong to one's own box, so they may be added to the standard tiles.
        has_symbols = chosen.tiles != STANDARD_TILES
        if chosen != Rules(tiles=chosen.tiles) or (has_symbols and rules.tiles != STANDARD_TILES):
            raise RulesError(
                "--rules gives the whole variant", remedy="leave the other variant options out"
            )
        # It is kept, so that the file runs only once.
        arguments.rules = evolve(rules, tiles=chosen.tiles) if has_symbols else rules
    return arguments.rules or _built_in_variant(arguments)


def _built_in_variant(arguments: Namespace) -> Rules:
    scoring: Scoring = Pipes()
    if arguments.rays:
        scoring += Rays()
    if arguments.best_ray:
        scoring += BestRay()
    return Rules(tiles=_tiles(arguments), placement=_POLICIES[arguments.placement], scoring=scoring)


def saved_game(text: str, arguments: Namespace) -> Game | Match:
    """The game or match that a file records."""
    if not arguments.rules and _built_in_variant(arguments) != STANDARD:
        raise RulesError("a saved game has its own variant", remedy="leave those options out")
    return from_json(text, arguments.rules and rules_from(arguments))


def _tiles(arguments: Namespace) -> TileSet:
    suns = arguments.suns
    if suns is None:
        return PARITY_TILES if arguments.parity else STANDARD_TILES
    with blamed("--suns"):
        return STANDARD_TILES.with_symbols(text_of(suns))
