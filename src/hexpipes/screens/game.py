"""Playing a game or a match."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from hexpipes._common.checks import instance
from hexpipes._common.wording import counted, listed
from hexpipes.board import Board
from hexpipes.bots import Bot
from hexpipes.bots.seats import one_step_back, rounds_of
from hexpipes.errors import HexpipesError, IllegalMoveError, MissingSymbolError, RulesError
from hexpipes.game import Game
from hexpipes.geometry import Cell
from hexpipes.match import Match
from hexpipes.render import html
from hexpipes.render.boards import board_picture
from hexpipes.render.games import match_status, player_heading, status
from hexpipes.render.results import score_picture
from hexpipes.render.svg import Picture, element, label, stacked
from hexpipes.results import Score
from hexpipes.saved.games import from_json
from hexpipes.screens import markup
from hexpipes.screens.adviser import Adviser, Learning
from hexpipes.screens.cursor import ARROWS, beside
from hexpipes.screens.history import History
from hexpipes.screens.screen import Draft, Field, Frame, RefusedError, Report, Screen, message_of
from hexpipes.screens.tile_input import asks_for_symbols, is_numeric

if TYPE_CHECKING:
    from hexpipes.bots import Expert

_KEYS = {"u": "undo", "h": "hints", "s": "sun", "m": "moon", "Enter": "place", " ": "place"}
_OPEN_LINES = (
    "A dashed number is what a line may still pay, and stubs are the pipes that it needs. "
    "Thin pipes cannot score."
)


class GameScreen(Screen):
    """The board of the person to move. Bots move as soon as it is their turn.

    ``expert`` gives the one for hints and reviews, when that is first needed.
    """

    has_secrets = True
    #: A host in which the expert cannot learn turns this off for rules that it does not know.
    offers_hints = True

    def __init__(
        self, game: Game | Match, bots: Mapping[str, Bot] | None, expert: "Callable[[], Expert]"
    ) -> None:
        super().__init__()
        if not isinstance(game, Match):
            instance(game, Game, "the game")
        bots = instance(bots or {}, Mapping, "the bots, by their players' names,")
        self._bots = {name: instance(bot, Bot, "a bot") for name, bot in bots.items()}
        if not self._bots.keys() <= set(game.players):
            raise RulesError("name only the game's players as bots")
        self._adviser = Adviser(expert)
        self._shows_open_lines = False
        self.kind = f"game {sorted(self._bots)}"
        self.set_game(game)

    @property
    def game(self) -> Game | Match:
        """As it stands."""
        return self._history.now

    def set_game(self, game: Game | Match) -> None:
        """Go on with another."""
        if self._bots.keys() >= set(game.players):
            raise RulesError("the bots have every seat", remedy="leave one for a person")
        self._history = History(self._after_the_bots(game))
        #: A match goes on by itself, but its screen waits at the end of each round.
        self._round_shown = len(rounds_of(self.game)) - 1
        self._cursor = game.rules.first_board.empty_cells[0]
        #: The text of the field in which a tile is called.
        self._call = ""
        #: A called tile that waits for Sun or Moon.
        self._without_symbol = ""
        self._hints: Mapping[Cell, float] = {}
        self._adviser.cancel()

    def draft(self) -> Draft:
        game = self.game
        moves = sum(len(each.moves(name)) for each in rounds_of(game) for name in each.players)
        whose = f" of {listed(game.players, 3)}" if len(game.players) > 1 else ""
        return Draft(counted(moves, "move") + whose, game.to_json())

    def restore(self, text: str) -> None:
        try:
            game = from_json(text, self.game.rules)
        except HexpipesError:  # its own rules will do, unless they have code of the user's
            game = from_json(text, None)
        self.set_game(game)

    def copy(self) -> str:
        """The moves, and not a saved game, which would show the coming draws."""
        game, name = self.game, self.game.rules.shape.name
        lines = [
            f"{player}: {' '.join(f'{name(cell)}={tile}' for cell, tile in each.moves(player))}"
            for each in rounds_of(game)
            for player in each.players
        ]
        picture = html.match_html(game) if isinstance(game, Match) else html.game_html(game)
        return picture + markup.text_to_keep("The moves, as board text:", *lines)

    @property
    def _round(self) -> Game:
        return rounds_of(self.game)[self._round_shown]

    @property
    def _is_between_rounds(self) -> bool:
        return self._round_shown < len(rounds_of(self.game)) - 1

    @property
    def _player(self) -> str:
        """The person whose board is shown."""
        names = self._round.waiting + self._round.players
        return next(name for name in names if name not in self._bots)

    @property
    def _seat(self) -> str:
        return str(self._round.players.index(self._player))

    def _after_the_bots(self, game: Game | Match) -> Game | Match:
        while game.waiting and set(game.waiting) <= self._bots.keys():
            name = game.waiting[0]
            game = game.place(self._bots[name].choose(game.view(name)), name)
        return game

    # What a person does

    def _act(self, report: Report) -> None:
        shape = self.game.rules.shape
        if report.get("seat", self._seat) != self._seat:
            return  # a late click on one player's board is no move for the next
        if "text" in report:
            self._call = report["text"]
        elif "cell" in report:
            self._place(shape.cell(report["cell"]))
        elif "tile" in report:
            self._call_tile(report["tile"])
        elif (key := report.get("key", "")) in ARROWS:
            self._cursor = beside(self._cursor, key, shape)
        else:
            self._command(report.get("press") or _KEYS.get(key, ""))

    def _command(self, word: str) -> None:
        if word == "place":
            self._place(self._cursor)
        elif word == "enter":
            self._enter()
        elif word in ("sun", "moon") and (tile := self._call.strip() or self._without_symbol):
            self._call_tile(tile.rstrip("sm") + word[0])
        elif word == "lines":
            self._shows_open_lines = not self._shows_open_lines
        elif word == "undo":
            self._undo()
        elif word == "redo":
            self._history.redo()
            self._after_a_step()
        elif word == "next" and self._is_between_rounds:
            self._round_shown += 1
        elif word == "hints" and self.offers_hints and self._round.tile:
            self._hints = {} if self._hints else self._adviser.hints(self._round, self._player)
        elif word == "review":
            self._adviser.learn(self._round)
        elif word == "cancel":
            self._adviser.cancel()

    def _enter(self) -> None:
        """Take the field's text out, so that a refused one cannot spoil the next."""
        typed, self._call = self._call.strip(), ""
        if typed.upper() in self.game.rules.shape:
            self._place(self.game.rules.shape.cell(typed))
        elif typed.lower() in ("s", "m"):
            self._call_tile(self._without_symbol + typed)
        elif typed:
            self._call_tile(typed)

    def _place(self, cell: Cell) -> None:
        game, self._cursor = self._round, cell
        if game.is_over:
            raise RefusedError(
                "this round is over" if self._is_between_rounds else "the game is over"
            )
        if game.tile is None:
            raise RefusedError(f"{self.click} or type the tile that was drawn first")
        if not game.boards[self._player][cell] and cell not in game.legal_cells(self._player):
            name = game.rules.shape.name(cell)
            raise RefusedError(f"{game.tile} may not go on {name}. Choose a lit cell")
        self._step_to(self.game.place(cell, self._player))

    def _call_tile(self, text: str) -> None:
        game, self._call, self._without_symbol = self._round, "", ""
        if game.is_over or game.tile:
            raise RefusedError(
                f"place {game.tile} first, or {self.click} Undo if it is the wrong tile"
                if game.tile
                else "this round is over"
            )
        try:
            self._step_to(self.game.call(self.game.rules.tiles.tile(text)))
        except MissingSymbolError:
            self._without_symbol = text
            raise RefusedError(f"is {text} a sun or a moon? Choose Sun or Moon") from None

    def _undo(self) -> None:
        if not self._history.before:  # back into the moves that the game came with
            try:
                self._history.before.append(one_step_back(self.game, self._bots))
            except IllegalMoveError:
                raise RefusedError("there is no move to take back") from None
        self._history.undo()
        self._after_a_step()

    def _step_to(self, game: Game | Match) -> None:
        self._history.go_to(self._after_the_bots(game))
        self._after_a_step()

    def _after_a_step(self) -> None:
        latest = len(rounds_of(self.game)) - 1
        has_begun = any(map(self.game.moves, self.game.players))
        self._round_shown = latest if has_begun else min(self._round_shown, latest)
        self._call, self._without_symbol, self._hints = "", "", {}

    # What is shown

    def _fields(self) -> tuple[Field, ...]:
        field = Field("call", "Tile drawn", self._call, is_numeric(self.game.rules.tiles))
        return (field,) if self.game.called else ()

    def _take_what_was_learned(self) -> None:
        try:
            if self._adviser.has_just_learned():
                self._hints = self._adviser.hints(self._round, self._player)
        except Exception as error:
            self.problem = message_of(error, self.gives_remedies)

    def _draw(self) -> Frame:
        self._take_what_was_learned()
        game, player, hints = self._round, self._player, self._hints
        view, standings = game.view(player), game.scores()
        picture = board_picture(
            view.board,
            standings[player].awards,
            rules=game.rules if self._shows_open_lines else None,
            lit_cells=[max(hints, key=hints.__getitem__)] if hints else self._cells_to_light(),
            notes={cell: f"{total:.1f}" for cell, total in hints.items()},
            cursor=self._cursor,
            is_clickable=True,
        )
        others = (
            html.small_image(self._other_board(name, score), name, self.theme)
            for name, score in standings.items()
            if name != player
        )
        side = markup.side(
            self._symbol_buttons(),
            self._palette(game.rules.tiles, set(view.remaining)) if game.called else "",
            *self._match_totals(),
            html.panel(*others),
        )
        below = markup.wide(markup.row(*self._buttons()), self._message())
        below += (
            markup.board(picture, self.theme, data_seat=self._seat)
            + side
            + markup.wide(self._reviews())
        )
        above = self._tile_and_status(standings[player].total)
        return Frame(above, self._fields(), below, is_busy=self._adviser.learning is not None)

    def _cells_to_light(self) -> tuple[Cell, ...]:
        """The legal cells, if the rules forbid some of the empty ones."""
        view = self._round.view(self._player)
        return view.legal_cells if len(view.legal_cells) < len(view.board.empty_cells) else ()

    def _other_board(self, name: str, score: Score[Board]) -> Picture:
        heading = player_heading(self._round, name)
        if self._shows_open_lines or self._round.is_over:
            return score_picture(score, heading)
        title = label(f"{heading}: {score.total}", 20, font_weight="bold")
        return stacked([title, board_picture(score.board, score.awards)])

    def _tile_and_status(self, total: object) -> str:
        game = self._round
        whose = player_heading(game, self._player)
        text = status(game) + (f", for {whose}" if game.tile and len(game.players) > 1 else "")
        if self._is_between_rounds:
            text = text.replace("Game over", f"Round {self._round_shown + 1} is over", 1)
        elif isinstance(self.game, Match) and self.game.is_over:
            text = match_status(self.game)
            total = f"{self.game.scores()[self._player].total} in all, {total} in this round"
        tile = markup.tile_face(game.tile, self.theme) if game.tile else ""
        return element(
            "div",
            element("div", tile, role="img", aria_label=f"To place: {game.tile or 'nothing'}"),
            element("div", markup.heading(text), markup.paragraph(f"{whose}: {total}")),
            class_="hexpipes-turn",
        )

    def _buttons(self) -> Iterator[str]:
        game = self.game
        if game.called:
            yield markup.button("enter", "Call", is_enabled=bool(self._call))
        yield markup.button("undo", "Undo")
        yield markup.button("redo", "Redo", is_enabled=bool(self._history.after))
        if self.offers_hints:
            can_hint = self._round.tile is not None
            yield markup.button("hints", "Hints", is_enabled=can_hint, is_pressed=bool(self._hints))
        yield markup.button("lines", "Lines", is_pressed=self._shows_open_lines)
        if isinstance(game, Match):
            yield markup.button("next", "Next round", is_enabled=self._is_between_rounds)

    def _symbol_buttons(self) -> str:
        if not (self.game.called and asks_for_symbols(self.game.rules)):
            return ""
        words, has_a_tile = ("sun", "moon"), bool(self._call or self._without_symbol)
        return markup.row(*(markup.button(w, w.title(), is_enabled=has_a_tile) for w in words))

    def _message(self) -> str:
        if self._adviser.learning and not self.problem:
            bar = _progress_bar(self._adviser.learning)
            cancel = markup.row(bar, markup.button("cancel", "Cancel"))
            return markup.message("Learning these rules, for a minute or two.", False, cancel)
        return markup.message(self.problem or self._advice(), is_problem=bool(self.problem))

    def _advice(self) -> str:
        if self._round.is_over:
            go_on = " Choose Next round to go on." if self._is_between_rounds else ""
            return f"For a review, look below the board.{go_on}"
        if self._hints:
            return "Each number is the final total to expect. The best cell is lit."
        if self._without_symbol:
            return f"Is {self._without_symbol} a sun or a moon? Choose Sun or Moon."
        if self._shows_open_lines:
            return _OPEN_LINES
        click = self.click.capitalize()
        if self._round.tile:
            return f"{click} a lit cell." if self._cells_to_light() else f"{click} any empty cell."
        return f"{click} the tile that was drawn, or type it and press Enter."

    def _match_totals(self) -> Iterator[str]:
        if isinstance(self.game, Match):
            heading = "The match so far" if self._is_between_rounds else match_status(self.game)
            yield markup.paragraph(heading)
            yield html.ranking_table(self.game.scores())

    def _reviews(self) -> str:
        """Each person's review of a round that is over."""
        game = self._round
        if not game.is_over:
            return ""
        if self._adviser.knows(game):
            return self._adviser.reviews(
                game, [n for n in game.players if n not in self._bots], self.theme
            )
        learning, words = self._adviser.learning, "Learn these rules, and review the game"
        button = markup.button("review", words, is_enabled=not learning)
        return markup.row(button, _progress_bar(learning) if learning else "")


def _progress_bar(learning: Learning) -> str:
    return element("progress", value=round(100 * learning.share_done), max=100)
