"""Playing Take It Easy!"""

import secrets
from datetime import date

import hexpipes as hp
from hexpipes import bots
from hexpipes._common.names import folded
from hexpipes._common.wording import listed
from hexpipes.screens import markup
from hexpipes.screens.game import GameScreen
from hexpipes.screens.screen import RefusedError, Report
from try_it import parts, variants
from try_it.boards import share_board
from try_it.page import Page, ScreenPage, names_in
from try_it.parts import Form
from try_it.shelf import GAME, Item, Shelf

EXPERT, YOU = "Expert", "Human"
#: At 1, a review that must first load NumPy takes over 3 s, and the expert gains under a point.
DEPTH = 0
_SEATS, _GAMES_LISTED, _LONGEST_DEAL = 6, 50, 100
_COMPANY = {
    "alone": ("Alone", ""),
    "expert": ("Against the expert", "It averages over 167."),
    "pass": ("Pass the phone", "Everyone places the same tiles."),
    "follow": ("Follow a real table", "Tap each tile as it is called."),
}


class GameForm(Page):
    """With a ``deal`` in its address, it offers that deal."""

    title = "Play"

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        today = date.today().isoformat()
        self.deal = today if query.get("deal") == "today" else query.get("deal", "")
        if len(self.deal) > _LONGEST_DEAL:
            raise RefusedError("that link's deal is too long to be one of ours")
        variants.named(variants.GAMES, query.get("variant"))
        self.values: Form = {"variant": query.get("variant", "plain")}
        if self.deal:
            self.title = "The deal of the day" if self.deal == today else "A shared deal"

    def act(self, report: Report) -> str | None:
        if "form" not in report:
            return None
        self.values = report["form"]
        company, rules = self.values["company"], variants.GAMES[self.values["variant"]].rules
        players = [YOU, EXPERT] if company == "expert" else [YOU]
        if company == "pass":
            players = [name for name in names_in(self.values, _SEATS) if name]
            if len(players) < 2 or folded(EXPERT) in map(folded, players):
                raise RefusedError(f"type two names or more, and not {EXPERT}")
        if company == "follow" and rules.needs_symbols:
            raise RefusedError(
                "the expert does not know your box's suns and moons. To follow a table, choose "
                "one of the first two variants"
            )
        seed = "" if company == "follow" else self.deal or f"deal-{secrets.token_hex(4)}"
        game = hp.Game.new(rules, players, seed or None, called=not seed)
        return parts.address("game", id=self.shelf.add(GAME, seed, game.to_json()).id)

    def parts(self) -> list[str]:
        company = {k: v for k, v in _COMPANY.items() if not (self.deal and k == "follow")}
        names = (
            parts.text_field(f"name{n}", f"Player {n + 1}", self.values) for n in range(_SEATS)
        )
        form = parts.form(
            "Start",
            self.problem,
            markup.paragraph(
                f"Everyone who plays {self.deal} gets the same tiles." * bool(self.deal)
            ),
            parts.choices("company", company, self.values),
            parts.pairs(*names, only_with="pass"),
            parts.heading("Variant"),
            parts.choices("variant", variants.options(variants.GAMES), self.values),
        )
        games = [item for item in self.shelf.items(GAME) if self.deal in ("", item.detail)]
        if not games:
            return [form]
        rows = map(_row, reversed(games[-_GAMES_LISTED:]))
        title = f"Your games{' of this deal' * bool(self.deal)}: {len(games)}"
        return [parts.folded(title, parts.listing(rows), is_open=bool(self.deal)), form]


def _row(item: Item) -> tuple[str, str, str]:
    try:
        game = hp.Game.from_json(item.text)
        totals = listed(f"{name} {score.total}" for name, score in game.scores().items())
        words = totals if game.is_over else f"At tile {game.turn + 1}: {totals}"
    except hp.HexpipesError:
        words = "Damaged"
    return item.when, words, parts.address("game", id=item.id)


class Game(ScreenPage):
    title, parent = "Take It Easy!", "#/play"
    is_kept = True
    screen: GameScreen

    def __init__(self, shelf: Shelf, query: Form) -> None:
        super().__init__(shelf, query)
        game = hp.Game.from_json(self.open(GAME).text)
        self.variant = variants.name_of(variants.GAMES, game.rules)
        if self.variant != "plain":
            self.title = variants.GAMES[self.variant].title
        has_expert = EXPERT in game.players[1:]
        if has_expert:  # its first answer would otherwise keep the player waiting
            bots.Expert(DEPTH).expected(game.rules.first_board, game.rules)
        opponents = {EXPERT: bots.Expert(DEPTH)} if has_expert else {}
        self.screen = GameScreen(game, opponents, lambda: bots.Expert(DEPTH))

    def parts(self) -> list[str]:
        game, deal = self.screen.game, self.item.detail
        variant = "" if self.variant == "plain" else self.variant
        buttons = [parts.link_button("New game", "#/play", is_main=game.is_over)]
        if deal:
            target = parts.address("play", deal=deal, variant=variant)
            buttons.append(parts.share_button("Share this deal", target))
        for name in game.players if game.is_over else ():
            label = "Share your board" if name == YOU else f"Share {name}'s board"
            buttons.append(share_board(game.boards[name], game.rules, label))
        buttons.append(parts.asking_button("remove", "Remove", "Remove this game for good?"))
        return [markup.row(*buttons)]

    def code(self) -> str:
        game, deal = self.screen.game, self.item.detail
        if not (deal or game.called):
            return ""  # it came from a file, and its draws are not for the player to see
        source = "called=True" if game.called else f"seed={deal!r}"
        rules, name_of = variants.GAMES[self.variant].code, game.rules.shape.name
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
