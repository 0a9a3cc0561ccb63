"""Playing Take It Easy!"""

import secrets
from contextlib import suppress
from datetime import date

import hexpipes as hp
from hexpipes import bots
from hexpipes._common.names import folded
from hexpipes._common.wording import listed
from hexpipes.render.reports import ranking
from hexpipes.render.svg import element
from hexpipes.screens import markup
from hexpipes.screens.game import GameScreen
from hexpipes.screens.screen import Frame, RefusedError, Report
from try_it import parts, variants
from try_it.boards import YOU, players_board, share_board, who_won
from try_it.ending import DEPTH, comparison, review_in_words
from try_it.page import Page, ScreenPage, in_plain_words, names_in
from try_it.parts import Form
from try_it.shelf import GAME, SHEET, Item, Shelf

#: The seats of the expert, and of ``Heuristic`` under rules that the expert does not know.
EXPERT, COMPUTER = "Expert", "Computer"
_SEATS, _GAMES_LISTED, _LONGEST_DEAL = 6, 50, 100
_REMOVE = markup.button("remove", "Remove", question="Remove this game for good?")
_COMPANY = {
    "alone": ("Alone", ""),
    "expert": ("Against the expert", "It averages over 167."),
    "pass": ("Pass the phone", "Everyone places the same tiles."),
    "follow": ("Follow a real table", "Enter each tile as it is called."),
}


def _expert_knows(rules: hp.Rules) -> bool:
    """Asking it loads NumPy, which the rulebook's variants do without."""
    is_listed = variants.name_of(variants.GAMES, rules) in variants.GAMES
    return is_listed or bots.Expert(DEPTH).knows(rules)


class GameForm(Page):
    """With a ``deal`` or a ``variant`` in its address, it offers that."""

    title = "Play"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        today = date.today().isoformat()
        self.deal = today if query.get("deal") == "today" else query.get("deal", "")
        if len(self.deal) > _LONGEST_DEAL:
            raise RefusedError("that link's deal is too long to be one of ours")
        self.variant = query.get("variant", "plain")
        self.rules = variants.named(variants.GAMES, self.variant).rules
        self.values: Form = {"variant": self.variant, **_last_names(shelf)}
        if self.deal:
            self.title = "Today's deal" if self.deal == today else "A shared deal"

    def act(self, report: Report) -> str | None:
        if "form" not in report:
            return None
        self.values = report["form"]
        company, variant = self.values["company"], self.values["variant"]
        rules = variants.named(variants.GAMES, variant).rules
        seats = _SEATS if company in ("pass", "follow") else 1
        players = [name for name in names_in(self.values, seats) if name] or [YOU]
        if {folded(EXPERT), folded(COMPUTER)} & set(map(folded, players)):
            raise RefusedError(f"the names {EXPERT} and {COMPUTER} are taken. Type another")
        if company == "expert":
            players.append(EXPERT if _expert_knows(rules) else COMPUTER)
        if len(players) < 2 and company == "pass":
            raise RefusedError("type two names or more")
        if len(players) < 2 and rules.table_rules:
            raise RefusedError("the best rays need two players or more")
        if company == "follow" and rules.needs_symbols and variant in variants.GAMES:
            raise RefusedError(
                "the expert does not know your box's suns and moons. To follow a table, choose "
                "one of the first two variants"
            )
        seed = "" if company == "follow" else self.deal or f"deal-{secrets.token_hex(4)}"
        game = hp.Game.new(rules, players, seed or None, called=not seed)
        return parts.address("game", id=self.shelf.add(GAME, seed, game.to_json()).id)

    def parts(self) -> list[str]:
        company = {k: v for k, v in _COMPANY.items() if not (self.deal and k == "follow")}
        if self.variant not in variants.GAMES:
            company["expert"] = "Against the computer", "The expert, if it knows these rules."
        labels = ["Your name", *(f"Player {n + 1}" for n in range(1, _SEATS))]
        names = (parts.text_field(f"name{n}", text, self.values) for n, text in enumerate(labels))
        form = parts.form(
            "Start",
            self.problem,
            markup.paragraph(
                f"Everyone who plays {self.deal} gets the same tiles." * bool(self.deal)
            ),
            parts.choices("company", company, self.values),
            parts.pairs(*names),
            parts.heading("Variant"),
            parts.choices("variant", variants.options(variants.GAMES, self.variant), self.values),
        )
        games = [item for item in self.shelf.items(GAME) if self.deal in ("", item.detail)]
        top = markup.row(parts.file_button("Open a variant or a saved game"))
        if self.query:
            top = parts.offer_of_rules()
        if not games:
            return [top, form]
        rows = map(_row, reversed(games[-_GAMES_LISTED:]))
        title = f"Your games{' of this deal' * bool(self.deal)}: {len(games)}"
        return [top, parts.folded(title, parts.listing(rows), is_open=bool(self.deal)), form]


def _last_names(shelf: Shelf) -> Form:
    """Those that were typed for the last game, since a season needs the same each time."""
    for item in shelf.items(GAME)[-1:]:
        with suppress(hp.HexpipesError):
            players = hp.Game.from_json(item.text).players
            # Earlier releases called a player without a name Human.
            typed = [name for name in players if name not in (YOU, "Human", EXPERT, COMPUTER)]
            return {f"name{seat}": name for seat, name in enumerate(typed)}
    return {}


def _row(item: Item) -> tuple[str, str, str]:
    try:
        game = hp.Game.from_json(item.text)
        totals = listed(f"{name} {score.total}" for name, score in game.scores().items())
        words = totals if game.is_over else f"At tile {game.turn + 1}: {totals}"
    except hp.HexpipesError:
        words = "Damaged"
    return item.when, words, parts.address("game", id=item.id)


class Game(ScreenPage):
    """The library's screen while the game goes on, and then its ending."""

    parent, is_kept = "#/play", True
    screen: GameScreen

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        game = hp.Game.from_json(self.open(GAME).text)
        self.rules, self.variant = game.rules, variants.name_of(variants.GAMES, game.rules)
        self.is_known = _expert_knows(game.rules)
        seats = {EXPERT} if self.is_known else {EXPERT, COMPUTER}
        opponents = {
            name: bots.Expert(DEPTH) if self.is_known else bots.Heuristic()
            for name in seats.intersection(game.players[1:])
        }
        if opponents and self.is_known:  # its first answer would otherwise keep the player waiting
            bots.Expert(DEPTH).expected(game.rules.first_board, game.rules)
        self.people = [name for name in game.players if name not in opponents]
        self.screen = GameScreen(game, opponents, lambda: bots.Expert(DEPTH))
        self.screen.offers_hints = self.is_known

    @property
    def title(self) -> str:
        if self.screen.game.is_over:
            return "Game over"
        title = variants.named(variants.GAMES, self.variant).title
        return "Take It Easy!" if self.variant == "plain" else title

    @property
    def _is_in_the_season(self) -> bool:
        """Its sheet has the game's own id, so it cannot be added twice."""
        return self.screen.game.is_over and bool(self.shelf.find(SHEET, self.item.id))

    def act(self, report: Report) -> str | None:
        if self._is_in_the_season and report.get("press") != "remove":
            return None  # Undo would leave the season with a game that was not played
        if report.get("press") == "season" and self.screen.game.is_over:
            from try_it.season import book_of, played

            book = book_of([played(self.item.when, self.screen.game.scores())])
            self.shelf.put(Item(SHEET, self.item.id, "", book.to_csv()))
            return None
        return super().act(report)

    def frame(self) -> Frame:
        if self.screen.game.is_over:
            return Frame("", (), markup.wide(*self._ending()))
        return super().frame()

    def parts(self) -> list[str]:
        game = self.screen.game
        left, spare = game.view(self.people[0]).remaining, len(self.rules.tiles) - self.rules.turns
        faces = (
            element("div", markup.tile_face(tile, self.theme, True), role="img", aria_label=tile)
            for tile in ([] if game.called else left)  # a called game's buttons show them
        )
        has_a_stand_in = not self.is_known and len(self.people) < len(game.players)
        return [
            markup.paragraph(
                f"Tiles left: {len(left)}." + f" Of these, {spare} will not come." * bool(spare)
            ),
            element("div", *faces, class_="hexpipes-tiles"),
            markup.paragraph(
                "The expert does not know these rules, so a simpler player has its seat."
                * has_a_stand_in
            ),
            markup.row(*self._new_and_share(), _REMOVE),
        ]

    def _new_and_share(self) -> list[str]:
        game, deal = self.screen.game, self.item.detail
        variant = "" if self.variant == "plain" else self.variant
        new = parts.link_button("New game", parts.address("play", variant=variant), game.is_over)
        if deal:
            target = parts.address("play", deal=deal, variant=variant)
            return [new, parts.share_button("Share this deal", target)]
        board = game.boards[self.people[0]]
        return [new, share_board(board, self.rules, "Share the board") if game.is_over else ""]

    def _ending(self) -> list[str]:
        game, standings = self.screen.game, self.screen.game.scores()
        words, reviews = "The expert does not know these rules, so there is no review.", {}
        if self.is_known:
            try:
                words = comparison(game, self.people)
                reviews = {name: review_in_words(game, name, self.theme) for name in self.people}
            except RefusedError as error:  # NumPy has yet to be fetched
                words = f"There is no review yet. {in_plain_words(error)}"
        season = [markup.button("season", "Add to the season"), markup.button("undo", "Undo")]
        if self._is_in_the_season:
            season = [parts.link_button("Added. See the season", "#/season")]
        shown = [*who_won(standings), markup.paragraph(words)]
        shown += markup.row(*self._new_and_share()), markup.row(*season)
        # The people's own boards come before the computer's.
        for _, name, score in sorted(ranking(standings), key=lambda row: row[1] not in self.people):
            shown += players_board(name, score, self.theme) + reviews.get(name, [])
        return [*shown, markup.row(_REMOVE)]

    def code(self) -> str:
        game, deal = self.screen.game, self.item.detail
        if not (deal or game.called):
            return ""  # it came from a file, and its draws are not for the player to see
        source = "called=True" if game.called else f"seed={deal!r}"
        rules, name_of = variants.named(variants.GAMES, self.variant).code, game.rules.shape.name
        lines = [
            "import hexpipes as hp",
            f"game = hp.Game.new({rules}, {[*game.players]}, {source})",
        ]
        moves = {name: game.moves(name) for name in game.players}
        for turn in range(max(map(len, moves.values()))):
            made = [(name, *own[turn]) for name, own in moves.items() if turn < len(own)]
            call = f'.call("{made[0][2]}")' * game.called
            places = "".join(f'.place("{name_of(cell)}", {name!r})' for name, cell, _ in made)
            lines.append(f"game = game{call}{places}")
        return "\n".join([*lines, "print(game.scores())"])
