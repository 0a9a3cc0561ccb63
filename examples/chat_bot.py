"""The heart of a chat bot: call `reply` with each message, and send back what it gives."""

import datetime

import hexpipes as hp

games: dict[tuple[str, str], hp.Game] = {}


def reply(user: str, message: str) -> str | bytes:
    """A PNG of the user's game of the day, after they name a cell or say "play". Or why not."""
    today = datetime.date.today().isoformat()
    game = games.get((user, today)) or hp.Game.new(seed=today)
    if message.lower() != "play":
        try:
            game = games[user, today] = game.place(message)
        except hp.HexpipesError as error:
            return str(error)
    return game.to_png(theme=hp.DARK_THEME)
