"""What one browser may know of a table. It never gets the game, which holds the coming draws."""

from functools import lru_cache

from table import Missed
from variants import WORDS

import hexpipes as hp


def scene(table, token, theme, patience):
    seat = table.seat_of(token)
    own = next((claim for claim in table.claims if claim.token == token), None)
    claim = seat and table.claim_for(seat, patience)
    finished = [each.game for each in table.rounds if each.game.is_over]
    return {
        "moment": table.moment,
        "me": seat and seat.name,
        "seats": [{"name": s.name, "excusedBy": s.excused_by} for s in table.seats],
        "missed": seat.missed.model_dump() if seat and seat.missed != Missed() else None,
        "removable": table.removable_by(seat) if seat else [],
        "variant": table.variant.model_dump(),
        "variantWords": WORDS,
        "rules": _described(table.rules),
        "myClaim": own and {"code": own.code, "name": own.name},
        "claimHasJudges": own and any(other.name != own.name for other in table.regulars),
        "claim": claim and {"code": claim.code, "name": claim.name},
        "finished": len(finished),
        "finishedBoards": sum(len(game.players) for game in finished),
        "round": table.round and _round(table, seat, theme, patience),
    }


_described = lru_cache(hp.Rules.describe)


def _round(table, seat, theme, patience):
    game, choices = table.round.game, table.round.choices
    standings = game.scores()
    public = {
        "number": len(table.rounds),
        "turn": game.turn,
        "turns": game.rules.turns,
        "variant": table.round.variant.model_dump() | {"best_ray": bool(game.rules.table_rules)},
        "isSettled": table.round.is_settled,
        "tile": str(game.tile),
        "tilePicture": game.tile.to_svg(theme),
        "awaited": table.awaited,
        "mayRestart": bool(seat and table.may_restart(seat, patience)),
        "players": [{"name": name, "points": str(standings[name].total)} for name in game.players],
    }
    if not (seat and seat.name in game.players):
        boards = game.boards.values()
        return public | {"boards": [board_picture(board, game.rules, theme) for board in boards]}
    view = game.view(seat.name)
    name_of = game.rules.shape.name
    return public | {
        "board": board_picture(view.board, game.rules, theme),
        "tiles": {name_of(cell): str(tile) for cell, tile in game.moves(seat.name)},
        "outcomes": _outcomes(view),
        "choice": choices.get(seat.name),
        "placedByBot": table.round.stand_in_cells.get(seat.name, []),
        "mayGoOn": table.may_go_on(seat, patience),
    }


@lru_cache(maxsize=1024)
def board_picture(board, rules, theme):
    """The board alone, with the lines that are still alive."""
    return hp.View(board, None, rules).to_svg(theme)


@lru_cache(maxsize=1024)
def _outcomes(view):
    """For each legal cell, what the tile would do there."""
    before = _progress(view.board, view.rules)
    outcomes = {}
    for cell in view.legal_cells:
        pairs = [
            *zip(before, _progress(view.board.place(cell, view.tile), view.rules), strict=True)
        ]
        won = sum(new.points for old, new in pairs if old.state == "open" and new.state == "won")
        lost = [old.points for old, new in pairs if old.state == "open" and new.state == "broken"]
        words = [f"Scores {won}."] * bool(won)
        if len(lost) == 1:
            words.append(f"Breaks a line that could score {lost[0]}.")
        elif lost:
            words.append(f"Breaks {len(lost)} lines that could score {sum(lost)}.")
        outcomes[view.rules.shape.name(cell)] = " ".join(words) or "Breaks no line."
    return outcomes


def _progress(board, rules):
    return [item for rule in rules.line_rules for item in rule.progress(board)]
