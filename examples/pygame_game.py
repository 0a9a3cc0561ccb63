"""Take It Easy! against the computer, in pygame.

Click a lit cell to place the tile. U undoes, N deals a new game, S saves and L loads.

    pip install . pygame-ce
    python examples/pygame_game.py [game.json]
"""

import sys
from pathlib import Path

import pygame
from pygame import Vector2

import hexpipes as hp
from hexpipes.bots import Heuristic

YOU, COMPUTER = "You", "Computer"
WINDOW = 1000, 540
SIZE = 46  # from the middle of a hexagon to a corner
CENTERS = {YOU: Vector2(230, 280), COMPUTER: Vector2(770, 280)}
HAND = Vector2(500, 280)
COLORS: dict[hp.Pipe, str] = {
    1: "gray10",
    2: "white",
    3: "hotpink",
    4: "dodgerblue",
    5: "gray60",
    6: "red",
    7: "green3",
    8: "orange",
    9: "yellow",
}
# From a tile's middle to the edge at which each pipe shows its number.
PIPE_ENDS = [Vector2(hp.Cell(q, r).center(SIZE)) / 2 for q, r in ((0, -1), (-1, 1), (1, 0))]
HELP = "Click a lit cell.  U undo   N new game   S save   L load"


class App:
    def __init__(self, path: Path, seed: int | None = None) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Take It Easy!")
        self.screen = pygame.display.set_mode(WINDOW)
        self.font = pygame.font.Font(None, 26)
        self.path, self.message, self.bot = path, HELP, Heuristic()
        self.game = hp.Game.new(players=(YOU, COMPUTER), seed=seed)

    def run(self) -> None:
        self.draw()
        while (event := pygame.event.wait()).type != pygame.QUIT:
            try:
                if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                    self.click(Vector2(event.pos))
                elif event.type == pygame.KEYDOWN:
                    self.press(event.key)
            except (hp.HexpipesError, OSError) as error:
                self.message = str(error)  # a refused move has changed nothing
            self.draw()

    def click(self, position: Vector2) -> None:
        offset = position - CENTERS[YOU]
        cell = self.game.rules.shape.cell_at(offset.x, offset.y, SIZE)
        if cell is not None:
            game = self.game.place(cell, YOU)
            self.game = game.place(self.bot.choose(game.view(COMPUTER)), COMPUTER)
            self.message = HELP

    def press(self, key: int) -> None:
        self.message = HELP
        if key == pygame.K_u:
            self.game = self.game.undo(COMPUTER).undo(YOU)
        elif key == pygame.K_n:
            self.game = hp.Game.new(players=(YOU, COMPUTER))
        elif key == pygame.K_s:
            self.path.write_text(self.game.to_json(), encoding="utf-8")
            self.message = f"Saved to {self.path}"
        elif key == pygame.K_l:
            game = hp.Game.from_json(self.path.read_bytes(), hp.STANDARD)
            if game.players == (YOU, COMPUTER):
                self.game = game
            else:
                self.message = f"{self.path} is another table's game"

    def draw(self) -> None:
        self.screen.fill("ivory")
        standings = self.game.scores()
        for player, center in CENTERS.items():
            self.write(f"{player}: {standings[player].total}", center - Vector2(0, 240))
            self.draw_board(player, standings[player])
        if self.game.tile:
            self.draw_tile(self.game.tile, HAND)
        else:
            self.write("Winner: " + " and ".join(standings.winners), HAND - Vector2(0, 200))
        self.write(self.message, Vector2(WINDOW[0] / 2, WINDOW[1] - 20))
        pygame.display.flip()

    def draw_board(self, player: str, score: hp.Score) -> None:
        board, center = self.game.boards[player], CENTERS[player]
        legal = self.game.legal_cells(YOU) if player == YOU else ()
        for cell in board.shape.cells:
            middle = center + Vector2(cell.center(SIZE))
            if tile := board[cell]:
                self.draw_tile(tile, middle)
            else:
                self.draw_hexagon(middle, "palegreen" if cell in legal else "gray90")
        for award in score.awards:
            before, last = (Vector2(cell.center(SIZE)) for cell in award.cells[-2:])
            self.write(str(award.points), center + last + 0.66 * (last - before))

    def draw_tile(self, tile: hp.Tile, middle: Vector2) -> None:
        self.draw_hexagon(middle, "wheat")
        for pipe, end in zip(tile.pipes, PIPE_ENDS, strict=True):
            pygame.draw.line(self.screen, COLORS[pipe], middle - end, middle + end, 10)
        for pipe, end in zip(tile.pipes, PIPE_ENDS, strict=True):
            pygame.draw.circle(self.screen, COLORS[pipe], middle + 0.6 * end, 11)
            self.write(str(pipe), middle + 0.6 * end, "white" if pipe == 1 else "black")

    def draw_hexagon(self, middle: Vector2, color: str) -> None:
        corners = [middle + Vector2(corner) for corner in hp.Cell(0, 0).corners(SIZE)]
        pygame.draw.polygon(self.screen, color, corners)
        pygame.draw.aalines(self.screen, "gray40", True, corners)

    def write(self, text: str, middle: Vector2, color: str = "black") -> None:
        image = self.font.render(text, True, color)
        self.screen.blit(image, image.get_rect(center=middle))


if __name__ == "__main__":
    App(Path(sys.argv[1] if len(sys.argv) > 1 else "game.json")).run()
