"""Playing a game in a notebook."""

from collections.abc import Mapping

import traitlets

from hexpipes._common.checks import instance
from hexpipes.bots import Bot, Expert
from hexpipes.bots.seats import one_step_back
from hexpipes.errors import RulesError
from hexpipes.game import Game
from hexpipes.geometry import Cell
from hexpipes.render.games import player_heading, status
from hexpipes.render.results import score_picture, side_by_side
from hexpipes.render.svg import element
from hexpipes.tiles import Tile
from hexpipes.widget import markup
from hexpipes.widget.panel import Panel

_SYMBOLS = {"s": "Sun", "m": "Moon"}
_HELP = "Click a lit cell, or move with the arrows and press Enter. U undoes, and H gives hints."


class GameWidget(Panel):
    """Play by clicking, alone or taking turns. ``bots`` maps players' names to their bots."""

    #: The game as it stands. It can be set, and observed as a trait.
    game = traitlets.Instance(Game)

    def __init__(
        self,
        game: Game | None = None,
        bots: Mapping[str, Bot] | None = None,
        expert: Expert | None = None,
    ) -> None:
        game = Game.new() if game is None else instance(game, Game, "the game")
        self._bots = {name: instance(bot, Bot, "a bot") for name, bot in (bots or {}).items()}
        self._expert = Expert() if expert is None else instance(expert, Expert, "the expert")
        self._history: list[Game] = []
        self._hints: Mapping[Cell, float] = {}
        super().__init__(game.rules)
        self.game = game

    @traitlets.validate("game")
    def _after_the_bots(self, proposal: traitlets.Bunch) -> Game:
        game: Game = proposal.value
        if not self._bots.keys() < set(game.players):
            raise RulesError("name only the game's players as bots, and leave a seat for a person")
        while game.waiting and set(game.waiting) <= self._bots.keys():
            name = game.waiting[0]
            game = game.place(self._bots[name].choose(game.view(name)), name)
        return game

    @traitlets.observe("game")
    def _on_game(self, _change: object) -> None:
        self._rules, self._history, self._hints = self.game.rules, [], {}
        if self._cursor not in self._rules.shape:
            self._cursor = self._rules.shape.cells[0]
        self._redraw()

    @property
    def _player(self) -> str:
        """The person whose board is shown."""
        return next(
            name for name in self.game.waiting + self.game.players if name not in self._bots
        )

    def _choose_cell(self) -> None:
        self._go_to(self.game.place(self._cursor, self._player), [*self._history, self.game])

    def _choose_tile(self, tile: Tile) -> None:
        self._go_to(self.game.call(tile), [*self._history, self.game])

    def _command(self, word: str) -> None:
        if word == "u":
            before = self._history[-1] if self._history else one_step_back(self.game, self._bots)
            assert isinstance(before, Game)
            self._go_to(before, self._history[:-1])
        elif word == "h":
            self._hints = (
                {} if self._hints else self._ready_expert().hints(self.game.view(self._player))
            )

    def _ready_expert(self) -> Expert:
        rules, players = self.game.rules, len(self.game.players)
        if not self._expert.knows(rules, players):
            self._expert = Expert.learn(rules, players=players, progress=self._show_progress)
        return self._expert

    def _show_progress(self, share: float) -> None:
        bar = element("progress", value=round(100 * share), max=100)
        self._markup = markup.paragraph("Learning these rules, for a minute or two.") + bar

    def _go_to(self, game: Game, history: list[Game]) -> None:
        self.game = game
        self._history = history

    def _draw(self) -> str:
        game, player, standings = self.game, self._player, self.game.scores()
        view, hints = game.view(player), self._hints
        notes = {cell: f"{total:.1f}" for cell, total in hints.items()}
        lit_cells = [max(hints, key=hints.__getitem__)] if hints else view.legal_cells
        turn = f", for {player_heading(game, player)}" if game.tile and len(standings) > 1 else ""
        advice = _HELP if game.tile else "" if game.is_over else "Click or type the tile drawn."
        rivals = [
            score_picture(score, player_heading(game, name))
            for name, score in standings.items()
            if name != player
        ]
        return markup.board_markup(standings[player], self._cursor, lit_cells, notes) + markup.side(
            markup.heading(status(game) + turn),
            self._next_step(),
            markup.paragraph(f"{player_heading(game, player)}: {standings[player].total}"),
            markup.buttons(
                {"u": "Undo", "h": "Hints"} | (_SYMBOLS if len(self._typed) > 2 else {})
            ),
            self._feedback(),
            markup.paragraph("Each number is the final total to expect." if hints else advice),
            side_by_side(rivals).scaled(0.7).to_svg("The other boards") if rivals else "",
        )

    def _next_step(self) -> str:
        """The tile to place, or the tiles to call."""
        game = self.game
        if game.tile:
            return element("div", game.tile.to_svg())
        if game.is_over:
            return ""
        return markup.palette(game.rules.tiles, game.view(self._player).remaining)
