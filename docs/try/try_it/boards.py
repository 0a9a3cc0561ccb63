"""Scored boards: the first page's, one from a link, and those of a finished game."""

from attrs import evolve

import hexpipes as hp
from hexpipes._common.theme import Theme
from hexpipes.render import html
from hexpipes.render.boards import board_picture
from hexpipes.render.games import player_title, verdict
from hexpipes.render.reports import award_rows, caveat, ranking, slips
from hexpipes.render.svg import element
from hexpipes.rules import without_table_rules
from hexpipes.screens import markup
from hexpipes.screens.screen import RefusedError, Report
from try_it import parts, variants
from try_it.page import Page, in_plain_words
from try_it.parts import Form
from try_it.shelf import CARDS, GAME, TABLE, Shelf

#: The name of a player who has given none.
YOU = "You"
SAMPLE = "578 528 564 / 978 928 968 924 / 573 523 568 524 574 / 923 963 128 974 / 164 123 178"
_LATEST = {TABLE: "table", GAME: "game", CARDS: "game of Tranquility"}
_SECONDS_TO_SOLVE = 20
_KEY = (
    "Each line that scores stands out, and has its points at its end. In the sum, 3 × 5 is 3 tiles "
    "at 5 points each."
)


class Home(Page):
    """Its words and its menu are in ``index.html``, so that they show before Python has started."""

    title = "Take It Easy!"

    def parts(self) -> list[str]:
        score = hp.score(hp.Board.parse(SAMPLE))
        latest = [
            (f"Your last {_LATEST[item.kind]}", item.when, parts.address(item.kind, id=item.id))
            for item in self.shelf.items(*_LATEST)[-1:]
        ]
        heading = f"A full board. It scores {score.total}"
        return [parts.listing(latest), *scored_board(score, heading, self.theme)]

    def code(self) -> str:
        return (
            f'import hexpipes as hp\nboard = hp.Board.parse(\n  "{SAMPLE}")\nprint(hp.score(board))'
        )


class SharedBoard(Page):
    title = "A board"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.variant = variants.named(variants.SCORINGS, query.get("variant"))
        self.rules = self.variant.rules
        try:
            self.board = hp.Board.parse(query.get("tiles", ""), self.rules)
            self.score = hp.score(self.board, self.rules)
        except hp.HexpipesError as error:
            raise RefusedError(f"the link's board is damaged. {in_plain_words(error)}") from None
        self.best = BestBoard()

    def act(self, report: Report) -> None:
        if report.get("press") == "best":
            self.best.find(self.board, self.rules)

    def parts(self) -> list[str]:
        best = self.best.parts(self) if self.board.is_full else []
        notes = parts.notes(filter(None, [caveat(self.score), *slips(self.score, False)]))
        board = scored_board(self.score, f"It scores {self.score.total}", self.theme)
        return [parts.offer_of_rules(), notes, *board, *best]

    def code(self) -> str:
        return (
            f"import hexpipes as hp\nrules = {self.variant.code}\n"
            f'board = hp.Board.parse("{self.board}", rules)\nprint(hp.score(board, rules))'
        )


class BestBoard:
    """The most that a board's tiles could score. It needs NumPy, so it waits to be asked."""

    def __init__(self) -> None:
        self.words, self.score = "", None

    def find(self, board: hp.Board, rules: hp.Rules) -> None:
        from hexpipes.analysis import best_board

        alone = without_table_rules(rules)
        best = best_board(board, rules=alone, time_limit=_SECONDS_TO_SOLVE, progress=False)
        self.score = best.score
        self.words = f"These tiles allow {'at most' if best.proven else 'at least'} {best.total}"
        self.words += ", without the bonuses for the best rays." if rules.table_rules else "."

    def parts(self, page: Page) -> list[str]:
        if self.score is None:
            button = markup.button("best", "Show the best that these tiles allow")
            return [markup.row(button), markup.paragraph(page.problem, "alert")]
        return [markup.heading(self.words), figure(self.score.to_svg(page.theme))]


def figure(svg: str, *below: str) -> str:
    return element("figure", svg, *below)


def scored_board(score: hp.Score, heading: str, theme: Theme, *sentences: str) -> list[str]:
    """The board with its lines lit, and its sum line by line."""
    picture = board_picture(score.board, score.awards, rules=score.rules)
    rows = [*award_rows(score), ("Total", "", score.total)]
    return [
        parts.heading(heading),
        figure(picture.to_svg(heading, theme)),
        *map(markup.paragraph, [_KEY if score.awards else "No line scores.", *sentences]),
        html.table(("Line", "Cells", "Points"), rows) if score.awards else "",
    ]


def who_won(standings: hp.Standings) -> list[str]:
    """The winner, and everyone's totals."""
    if len(standings) == 1:
        ((name, score),) = standings.items()
        return [parts.heading(f"{player_title(name)} scored {score.total}")]
    heading = "You win" if standings.winners == (YOU,) else verdict(standings)
    return [parts.heading(heading), html.ranking_table(standings)]


def players_board(name: str, score: hp.Score, theme: Theme) -> list[str]:
    """Nothing, for a total that came without its board."""
    if score.board is None:
        return []
    share = markup.row(share_board(score.board, score.rules))
    return [*scored_board(score, f"{player_title(name)}: {score.total}", theme), share]


def all_boards(standings: hp.Standings, theme: Theme) -> list[str]:
    """The best first."""
    ranked = ranking(standings)
    return [part for _, name, score in ranked for part in players_board(name, score, theme)]


def share_board(board: hp.Board, rules: hp.Rules, label: str = "Share this board") -> str:
    """The link says no more of the rules than one board's score needs."""
    alone = evolve(without_table_rules(rules), placement=hp.Free())
    if alone.tiles == hp.PARITY_TILES:
        alone = evolve(alone, tiles=hp.STANDARD_TILES)
    try:
        variant = variants.name_of(variants.SCORINGS, alone)
    except hp.HexpipesError:  # a season's file may have a variant that no link can hold
        return ""
    tiles = str(board).replace(" / ", "/")
    return parts.share_button(label, parts.address("board", variant=variant, tiles=tiles))
