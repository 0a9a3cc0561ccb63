"""Games and matches as JSON. Loading replays every move."""

import re

from hexpipes._common.checks import instance
from hexpipes._common.dealing import player_names
from hexpipes._common.envelope import Record, dump, expect, field, list_field, load
from hexpipes._common.wording import quoted
from hexpipes.errors import IllegalMoveError, NotationError, Reason, RulesError, prefixed
from hexpipes.game import Game, all_draws, start
from hexpipes.match import Match, all_rounds, match_of, round_count
from hexpipes.rules import Rules, check_symbols
from hexpipes.saved.rules import (
    build_rules,
    describe_rules,
    differing_part,
    has_custom_scoring,
    what_was_saved,
)

GAME_FORMAT = "hexpipes.game"
MATCH_FORMAT = "hexpipes.match"
VERSION = 2

_SAVED = re.compile(r'[\ufeff\s]*\{.*?"(?:format|draws|moves)"\s*:', re.DOTALL)


def game_to_json(game: Game) -> str:
    """The game as JSON text."""
    return dump(GAME_FORMAT, VERSION, _describe_setup(game) | _describe_round(game))


def match_to_json(match: Match) -> str:
    """The match as JSON text."""
    games = all_rounds(match)
    players = games[-1].players
    rounds = [
        _describe_round(game) | ({} if game.players == players else {"players": game.players})
        for game in games
    ]
    return dump(MATCH_FORMAT, VERSION, _describe_setup(games[-1]) | {"rounds": rounds})


def game_from_json(text: str | bytes, rules: Rules | None) -> Game:
    """The game that the text records."""
    record = load(text, GAME_FORMAT, VERSION)
    return _replay(record, *_restore_setup(record, rules))


def match_from_json(text: str | bytes, rules: Rules | None) -> Match:
    """The match that the text records."""
    record = load(text, MATCH_FORMAT, VERSION)
    rules, players, called = _restore_setup(record, rules)
    rounds = list_field(record, "rounds", dict)
    round_count(len(rounds))
    if record["version"] == 1 and len(rounds) != len(players):
        raise NotationError(f"this match needs a round for each player, not {len(rounds)} in all")
    games: list[Game] = []
    for number, saved in enumerate(rounds, 1):
        seated = player_names(list_field(saved, "players", str)) if "players" in saved else players
        if not set(players) <= set(seated) or (number == len(rounds) and seated != players):
            raise NotationError(f"round {number} does not have the match's players")
        try:
            game = _replay(saved, rules, seated, called)
        except IllegalMoveError as error:
            raise prefixed(f"round {number}, ", error) from None
        if games and not games[-1].is_over and any(map(game.moves, players)):
            raise IllegalMoveError(
                f"round {number} has moves, but the one before is not over", Reason.OUT_OF_TURN
            )
        games.append(game)
    return match_of(games)


def is_saved(text: str) -> bool:
    """Whether the text is meant as a saved game or match, and not as a board in JSON."""
    return _SAVED.match(text) is not None


def from_json(text: str, rules: Rules | None) -> Game | Match:
    """Whichever of the two the text records."""
    is_match = re.search(rf'"format"\s*:\s*"{MATCH_FORMAT}"', text)
    return (match_from_json if is_match else game_from_json)(text, rules)


def _description(rules: Rules) -> Record:
    return describe_rules(instance(rules, Rules, "the rules"))


def _describe_setup(game: Game) -> Record:
    return {"rules": _description(game.rules), "players": game.players, "called": game.called}


def _describe_round(game: Game) -> Record:
    name = game.rules.shape.name
    record: Record = {
        "draws": [str(tile) for tile in all_draws(game)],
        "moves": [[name(cell) for cell, _ in game.moves(player)] for player in game.players],
    }
    if has_custom_scoring(game.rules):
        record["totals"] = _totals(game)
    return record


def _totals(game: Game) -> list[str]:
    return [str(score.total) for score in game.scores().values()]


def restore_rules(saved: Record, rules: Rules | None, has_digests: bool = True) -> Rules:
    """The rules of a saved game. If some are given, they must be those."""
    if rules is None:
        return build_rules(saved)
    if part := differing_part(saved, description := _description(rules), has_digests):
        raise RulesError(
            f"these rules differ from the saved game's in their {part}, or in what a part of it "
            f"does: it was saved with {what_was_saved(part, saved, description, has_digests)}",
            remedy="pass the rules that it was played under",
        )
    return rules


def _restore_setup(record: Record, rules: Rules | None) -> tuple[Rules, tuple[str, ...], bool]:
    rules = restore_rules(field(record, "rules", dict), rules, has_digests=record["version"] > 1)
    return rules, player_names(list_field(record, "players", str)), field(record, "called", bool)


def _replay(record: Record, rules: Rules, players: tuple[str, ...], called: bool) -> Game:
    draws = rules.tiles.take(list_field(record, "draws", str))
    if len(draws) > rules.turns or (len(draws) < rules.turns and not called):
        raise NotationError(f"the saved game has {len(draws)} draws for {rules.turns} cells")
    check_symbols(rules, draws)
    moves = list_field(record, "moves", list)
    if len(moves) != len(players):
        raise NotationError(f"the saved game has moves for {len(moves)} of {len(players)} players")
    game = start(rules, players, draws, called)
    for turn in range(max(map(len, moves))):
        for player, cells in zip(players, moves, strict=True):
            if turn < len(cells):
                game = _replay_move(game, player, turn, expect(cells[turn], str, "a move"))
    # Two rules with one fingerprint could still differ on this very game.
    if has_custom_scoring(rules) and (saved := list_field(record, "totals", str)) != _totals(game):
        raise RulesError(
            f"the game was saved with the totals {quoted(saved)}, but these rules give "
            f"{quoted(_totals(game))}",
            remedy="pass the rules that it was played under",
        )
    return game


def _replay_move(game: Game, player: str, turn: int, cell: str) -> Game:
    try:
        return game.place(cell, player)
    except IllegalMoveError as error:
        move = f"move {turn + 1} of player {quoted(player)}, to {quoted(cell)}"
        raise prefixed(f"{move}, is illegal: ", error) from None
