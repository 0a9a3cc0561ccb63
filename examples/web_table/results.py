"""Finished rounds: everyone's boards, the running totals, the scorebook, and a review in words."""

from collections import Counter
from functools import lru_cache

from attrs import evolve
from scenes import board_picture
from table import EXPERT

import hexpipes as hp
from hexpipes.bots import review

MISTAKES_SHOWN, LEAST_MISTAKE = 3, 2
BOT_NOTE = "A bot placed most of the tiles"


def results(rounds, number, theme):
    """That round, and the totals of them all."""
    game = rounds[number - 1].game
    standings = game.scores()
    ranks = standings.ranks
    return {
        "winners": standings.winners,
        "players": [
            {
                "name": name,
                "rank": ranks[name],
                "points": _in_figures(standings[name].total),
                "board": board_picture(game.boards[name], game.rules, theme),
                "placedByBot": rounds[number - 1].placed_by_bot(name),
                "bonuses": [
                    f"{_in_figures(award.points)} for the {award.label}"
                    for award in standings[name].awards
                    if award.rule in game.rules.table_rules
                ],
            }
            for name in sorted(ranks, key=ranks.get)
        ],
        "totals": _totals([each.game.scores() for each in rounds]),
        "botBoards": [{"round": n, "name": name} for n, name in _bot_boards(rounds)],
    }


def _bot_boards(rounds):
    """The round's number and the player, for each board that the stand-in mostly played."""
    return [
        (number, name)
        for number, each in enumerate(rounds, 1)
        for name in each.game.players
        if each.is_most(each.placed_by_bot(name))
    ]


def _totals(rounds):
    totals, played, wins = Counter(), Counter(), Counter()
    for standings in rounds:
        totals.update({name: score.total for name, score in standings.items()})
        played.update(standings.keys())
        wins.update(standings.winners)
    return [
        [name, played[name], wins[name], _in_figures(total)] for name, total in totals.most_common()
    ]


def _in_figures(points):
    """A shared bonus can make a fraction."""
    return f"{round(float(points), 1):g}"


def scorebook(rounds):
    """It reads back right with no options, so a round with rays has only its totals."""
    book = hp.Scorebook()
    for number, game in enumerate((each.game for each in rounds), 1):
        totals = {name: score.total for name, score in game.scores().items()}
        has_rays = game.rules.scoring != hp.Pipes()
        book = book.add(f"Round {number}", totals if has_rays else game.boards)
    # A column of notes marks the boards, since a mark on the name would make another player.
    marked = {(f"Round {number}", name) for number, name in _bot_boards(rounds)}
    notes = [BOT_NOTE if (row["game"], row["player"]) in marked else "" for row in book.records()]
    lines = zip(book.to_csv().splitlines(), ["notes", *notes], strict=True)
    return "".join(f"{line},{note}\n" for line, note in lines)


def review_in_words(game, name, stand_in_cells, theme):
    """A few sentences, and the player's own costliest moves."""
    result = _review(game, name)
    if result is None:
        return {"words": "The computer cannot judge this mix of variants.", "mistakes": []}
    name_of = game.rules.shape.name
    own = [move for move in result.mistakes if name_of(move.cell) not in stand_in_cells]
    loss = round(sum(move.loss for move in own))
    luck = round(result.luck)
    words = [
        f"A strong player averages about {result.start:.0f}.",
        f"Your luck with the tiles was worth about {abs(luck)} {'more' if luck >= 0 else 'less'}.",
        f"Your choices of cell cost about {loss}." if loss else "You lost nothing by your choices.",
    ]
    if stand_in_cells:
        words.append(f"The bot placed {len(stand_in_cells)} of your tiles, which are left out.")
    if game.rules.table_rules:
        words.append("The bonuses for the best rays are left out.")
    mistakes = [
        {
            "words": (
                f"Tile {move.number}: you chose {name_of(move.cell)}, ringed in red. "
                f"{name_of(move.best)}, in green, was about {move.loss:.0f} points better."
            ),
            "board": board_picture(move.hints.view.board, game.rules, theme),
            "tilePicture": move.tile.to_svg(theme),
            "cell": name_of(move.cell),
            "best": name_of(move.best),
        }
        for move in own[:MISTAKES_SHOWN]
        if move.loss >= LEAST_MISTAKE
    ]
    return {"words": " ".join(words), "mistakes": mistakes}


@lru_cache(maxsize=256)
def _review(game, name):
    """Of the same moves played alone, since no shipped expert knows the best rays.

    Nor does any know rays together with a rule on placement, so such a round gets no review.
    """
    first, *others = game.rules.line_rules
    rules = evolve(game.rules, scoring=sum(others, first))
    if not EXPERT.knows(rules):
        return None
    alone = hp.Game.new(rules, draws=[tile for _, tile in game.moves(name)])
    for cell, _ in game.moves(name):
        alone = alone.place(cell)
    return review(alone, expert=EXPERT)
