"""One scored board: the first page's, or one from a link."""

import hexpipes as hp
from hexpipes.render.svg import element
from hexpipes.rules import without_table_rules
from hexpipes.screens import markup
from hexpipes.screens.screen import RefusedError, Report
from try_it import parts, variants
from try_it.page import Page, in_plain_words
from try_it.parts import Form
from try_it.shelf import CARDS, GAME, TABLE, Shelf

_SAMPLE = "578 528 564 / 978 928 968 924 / 573 523 568 524 574 / 923 963 128 974 / 164 123 178"
_LATEST = {TABLE: "table", GAME: "game", CARDS: "game of Tranquility"}
_SECONDS_TO_SOLVE = 20


class Home(Page):
    """Its words and its menu are in ``index.html``, so that they show before Python has started."""

    title = "Take It Easy!"

    def parts(self) -> list[str]:
        score = hp.score(hp.Board.parse(_SAMPLE))
        board = hp.View(score.board, None, score.rules).to_svg(self.theme)
        picture = figure(board, markup.heading(f"It scores {score.total}"))
        latest = [
            (f"Your last {_LATEST[item.kind]}", item.when, parts.address(item.kind, id=item.id))
            for item in self.shelf.items(*_LATEST)[-1:]
        ]
        return [picture, parts.listing(latest)]

    def code(self) -> str:
        return (
            f'import hexpipes as hp\nboard = hp.Board.parse(\n  "{_SAMPLE}")\n'
            "print(hp.score(board))"
        )


class SharedBoard(Page):
    title = "A board"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        self.variant = variants.named(variants.SCORINGS, query.get("variant"))
        try:
            self.board = hp.Board.parse(query.get("tiles", ""), self.variant.rules)
            self.score = hp.score(self.board, self.variant.rules)
        except hp.HexpipesError as error:
            raise RefusedError(f"the link's board is damaged. {in_plain_words(error)}") from None
        self.best = BestBoard()

    def act(self, report: Report) -> None:
        if report.get("press") == "best":
            self.best.find(self.board, self.variant.rules)

    def parts(self) -> list[str]:
        best = self.best.parts(self) if self.board.is_full else []
        return [figure(self.score.to_svg(self.theme)), *best]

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


def share_board(board: hp.Board, rules: hp.Rules, label: str = "Share this board") -> str:
    variant = "rays" if hp.Rays() in rules.line_rules else ""
    tiles = str(board).replace(" / ", "/")
    return parts.share_button(label, parts.address("board", variant=variant, tiles=tiles))
