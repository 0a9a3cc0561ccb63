"""Playing a game or a match in a notebook."""

from collections.abc import Iterator, Mapping

import traitlets

from hexpipes._common.checks import instance
from hexpipes.bots import Bot, Expert, review
from hexpipes.bots.expert.reviews import review_html
from hexpipes.bots.seats import one_step_back, rounds_of
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.geometry import Cell
from hexpipes.match import Match
from hexpipes.render import html
from hexpipes.render.games import match_status, player_heading, status
from hexpipes.render.results import score_picture
from hexpipes.render.svg import element
from hexpipes.tiles import Tile
from hexpipes.widget import markup
from hexpipes.widget.board_panel import BoardPanel
from hexpipes.widget.panel import Report

_HELP = "Click a lit cell, or move with the arrows and press Enter. U undoes, and H gives hints."


class GameWidget(BoardPanel):
    """Play by clicking, alone or taking turns. ``bots`` maps players' names to their bots.

    Hints and reviews come from ``expert``. For other rules, one is learned on request.
    """

    #: The game or match as it stands. It can be set, and observed as a trait.
    game = traitlets.Union([traitlets.Instance(Game), traitlets.Instance(Match)])

    def __init__(
        self,
        game: Game | Match | None = None,
        bots: Mapping[str, Bot] | None = None,
        expert: Expert | None = None,
    ) -> None:
        game = Game.new() if game is None else game
        if not isinstance(game, Match):
            instance(game, Game, "the game")
        bots = instance(bots or {}, Mapping, "the bots, by their players' names,")
        self._bots = {name: instance(bot, Bot, "a bot") for name, bot in bots.items()}
        if not self._bots.keys() <= set(game.players):
            raise RulesError("name only the game's players as bots")
        self._expert = Expert() if expert is None else instance(expert, Expert, "the expert")
        self._history: list[Game | Match] = []
        self._hints: Mapping[Cell, float] = {}
        self._reviewed: tuple[Game | None, str] = None, ""
        self._cell = game.rules.first_board.empty_cells[0]
        super().__init__(game.rules)
        self.game = game

    @traitlets.validate("game")
    def _after_the_bots(self, proposal: traitlets.Bunch) -> Game | Match:
        game: Game | Match = proposal.value
        if self._bots.keys() >= set(game.players):
            raise RulesError("the bots have every seat; leave one for a person")
        while game.waiting and set(game.waiting) <= self._bots.keys():
            name = game.waiting[0]
            game = game.place(self._bots[name].choose(game.view(name)), name)
        return game

    @traitlets.observe("game")
    def _on_game(self, _change: object) -> None:
        self._rules, self._history, self._hints, self._problem = self.game.rules, [], {}, ""
        self._held = ""
        if self._cell not in self._rules.shape:
            self._cell = self._rules.first_board.empty_cells[0]
        self._redraw()

    @property
    def _player(self) -> str:
        """The person whose board is shown."""
        names: tuple[str, ...] = self.game.waiting + self.game.players
        return next(name for name in names if name not in self._bots)

    @property
    def _cursor(self) -> Cell:
        return self._cell

    def _move_to(self, cell: Cell) -> None:
        self._cell = cell

    def _handle(self, report: Report) -> None:
        # A click on one player's board that comes late is no move for the next player.
        if report.get("seat", self._seat()) == self._seat():
            super()._handle(report)

    def _seat(self) -> str:
        return str(self.game.players.index(self._player))

    def _choose_cell(self) -> None:
        self._go_to(self.game.place(self._cell, self._player), [*self._history, self.game])

    def _choose_tile(self, tile: Tile) -> None:
        self._go_to(self.game.call(tile), [*self._history, self.game])

    def _command(self, word: str) -> None:
        if word == "u":
            before = self._history[-1] if self._history else one_step_back(self.game, self._bots)
            self._go_to(before, self._history[:-1])
        elif word == "h" and not self._hints:
            view = self.game.view(self._player)
            self._hints = self._ready_expert().hints(view) if view.tile else {}
        elif word == "h":
            self._hints = {}
        elif word == "review":
            self._ready_expert()

    def _ready_expert(self) -> Expert:
        rules, players = self.game.rules, len(self.game.players)
        if not self._expert.knows(rules, players):
            self._expert = Expert.learn(rules, players=players, progress=self._show_progress)
        return self._expert

    def _show_progress(self, share: float) -> None:
        bar = element("progress", value=round(100 * share), max=100)
        self._markup = markup.paragraph("Learning these rules, for a minute or two.") + bar

    def _go_to(self, game: Game | Match, history: list[Game | Match]) -> None:
        self.game = game
        self._history = history

    def _draw(self) -> str:
        game, player, hints = rounds_of(self.game)[-1], self._player, self._hints
        view, standings = game.view(player), game.scores()
        notes = {cell: f"{total:.1f}" for cell, total in hints.items()}
        lit_cells = [max(hints, key=hints.__getitem__)] if hints else view.legal_cells
        turn = f", for {player_heading(game, player)}" if game.tile and len(standings) > 1 else ""
        advice = _HELP if game.tile else "" if game.is_over else "Click or type the tile drawn."
        symbols = {"s": "Sun", "m": "Moon"} if self._held else {}
        rivals = (
            html.small_image(score_picture(score, player_heading(game, name)), name)
            for name, score in standings.items()
            if name != player
        )
        board = markup.board_markup(standings[player], self._cell, lit_cells, notes)
        side = markup.side(
            markup.buttons({"u": "Undo", "h": "Hints"} | symbols),  # first, so that they never move
            markup.heading(status(game) + turn),
            self._next_step(),
            self._feedback(),
            markup.paragraph(f"{player_heading(game, player)}: {standings[player].total}"),
            markup.paragraph("Each number is the final total to expect." if hints else advice),
            *self._match_totals(),
            html.panel(*rivals),
        )
        return element("div", board, data_seat=self._seat()) + side + self._last_review()

    def _next_step(self) -> str:
        """The tile to place, or the tiles to call."""
        game = self.game
        if game.tile:
            return element("div", game.tile.to_svg())
        if game.is_over:
            return ""
        return markup.palette(game.rules.tiles, game.view(self._player).remaining)

    def _match_totals(self) -> Iterator[str]:
        if isinstance(self.game, Match):
            yield markup.paragraph(match_status(self.game))
            yield html.ranking_table(self.game.scores())

    def _last_review(self) -> str:
        """Each person's review of the game that has just ended. A match has gone on by then."""
        *earlier, game = rounds_of(self.game)
        boards: list[str] = []
        if earlier and game.turn == 0:
            game = earlier[-1]
            boards = [
                markup.wide(markup.paragraph("The round before:")),
                *html.board_images(game.scores()),
            ]
        if not game.is_over:
            return ""
        if not self._expert.knows(game.rules, len(game.players)):
            reviews = markup.buttons({"review": "Learn these rules, and review the game"})
        elif self._reviewed[0] is game:
            reviews = self._reviewed[1]
        else:
            reviews = "".join(self._review(game, n) for n in game.players if n not in self._bots)
            self._reviewed = game, reviews
        return "".join(boards) + markup.wide(reviews)

    def _review(self, game: Game, name: str) -> str:
        result = review(game, name, expert=self._expert)
        whose = f" for {player_heading(game, name)}" if len(game.players) > 1 else ""
        return markup.paragraph(f"Review{whose}") + review_html(result)

    def _draw_copy(self) -> str:
        """The moves, and not a saved game, which would show the coming draws."""
        game, name = self.game, self._rules.shape.name
        lines = [
            f"{player}: {' '.join(f'{name(cell)}={tile}' for cell, tile in each.moves(player))}"
            for each in rounds_of(game)
            for player in each.players
        ]
        picture = html.match_html(game) if isinstance(game, Match) else html.game_html(game)
        return picture + markup.text_to_keep("The moves, as board text:", *lines)
