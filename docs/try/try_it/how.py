"""How to play Take It Easy!, under any rules, and the page of a variant that was passed on."""

from functools import lru_cache

from attrs import evolve

import hexpipes as hp
from hexpipes._common.theme import Theme
from hexpipes._common.wording import listed
from hexpipes.bots import Heuristic
from hexpipes.render.rulebook import sections
from hexpipes.rules import without_table_rules
from hexpipes.screens import markup
from try_it import parts, variants
from try_it.boards import SAMPLE, scored_board
from try_it.page import Page
from try_it.parts import Form
from try_it.shelf import Shelf


def how_to_play(rules: hp.Rules, theme: Theme) -> list[str]:
    words = []
    for heading, paragraphs in sections(rules).items():
        words += parts.heading(heading), *map(markup.paragraph, paragraphs)
    if (score := _example(rules)) is None:
        return words
    heading = f"An example, which scores {score.total}"
    return [*words, *scored_board(score, heading, theme, *_two_lines(score))]


@lru_cache(maxsize=8)
def _example(rules: hp.Rules) -> hp.Score | None:
    """``None`` if these tiles cannot be dealt, for want of their suns and moons."""
    if rules == hp.STANDARD:
        return hp.score(hp.Board.parse(SAMPLE))
    if rules.needs_symbols and rules.tiles == hp.STANDARD_TILES:
        rules = evolve(rules, tiles=hp.PARITY_TILES)
    try:
        game = hp.Game.new(without_table_rules(rules), seed=1)
    except hp.MissingSymbolError:
        return None
    while not game.is_over:
        game = game.place(Heuristic().choose(game.view()))
    return game.scores()[game.players[0]]


def _two_lines(score: hp.Score) -> list[str]:
    """A sentence on a line that pays for its pipes, and one on a line that pays nothing."""
    if not isinstance(score.rules.scoring, hp.Pipes):
        return []  # the pipes would not be the whole reason
    paying = {award.line: award for award in score.awards}
    lines = sorted(score.board.shape.lines, key=len)
    good = [line for line in lines if line in paying]
    broken = [line for line in lines if line not in paying]
    sentences = []
    for line in good[:1] + broken[:1]:
        cells = listed(map(score.board.shape.name, line.cells))
        pipes = listed(score.board[cell].pipes[line.axis] for cell in line.cells)
        points = paying[line].points if line in paying else "nothing"
        sentences.append(
            f"The {line.axis.name.lower()} pipes of {cells} are {pipes}: that pays {points}."
        )
    return sentences


class SharedVariant(Page):
    title = "A shared variant"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.variant = variants.named(variants.GAMES, query.get("variant"))
        self.rules = self.variant.rules

    def parts(self) -> list[str]:
        name = variants.packed(self.rules)
        buttons = markup.row(
            parts.link_button("Play it", parts.address("play", variant=name), is_main=True),
            parts.link_button("Score a table", parts.address("score", variant=name)),
            parts.share_button("Share", parts.address("variant", variant=name)),
        )
        return [buttons, *self.how_to_play()]

    def code(self) -> str:
        return f"import hexpipes as hp\nrules = {self.variant.code}\nprint(rules.describe())"
