"""Take It Easy! for friends on their phones.

    pip install ".[bots]" fastapi uvicorn
    python examples/web_table

It listens on this computer alone. For phones on your network, add --host 0.0.0.0.
"""

import argparse
import secrets
import sqlite3
import time
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import uvicorn
from fastapi import Body, FastAPI, Header, HTTPException
from fastapi.responses import FileResponse, JSONResponse

import hexpipes as hp
from hexpipes.bots import Expert, review

BOT, MOST_SEATS = "Expert", 8
SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, game TEXT, turn_began REAL);
CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, table_id TEXT, name TEXT);
"""
Name = Annotated[str, Body(embed=True, max_length=20, pattern=r"^\S(.*\S)?$")]
Token = Annotated[str, Header(alias="X-Seat")]

app = FastAPI(docs_url=None, redoc_url=None)


class Table:
    """One table's rows, inside a transaction."""

    def __init__(self, db, table_id):
        self.db, self.id = db, table_id
        row = db.execute("SELECT game, turn_began FROM tables WHERE id = ?", [table_id]).fetchone()
        if row is None:
            raise HTTPException(404, "There is no such table.")
        self.game, self.turn_began = row[0] and hp.Game.from_json(row[0]), row[1]
        query = "SELECT token, name FROM seats WHERE table_id = ? ORDER BY rowid"
        self.seats = dict(db.execute(query, [table_id]))

    def player(self, token):
        if token not in self.seats:
            raise HTTPException(403, "You have no seat at this table.")
        return self.seats[token]

    def save(self, game):
        # The bot moves last, so that nobody can copy it.
        while game.waiting == (BOT,) and len(game.players) > 1:
            game = game.place(Expert().choose(game.view(BOT)), BOT)
        began = self.turn_began if self.game and game.turn == self.game.turn else time.time()
        row = game.to_json(), began, self.id
        self.db.execute("UPDATE tables SET game = ?, turn_began = ? WHERE id = ?", row)

    def overdue(self, player):
        """Those whom this player has been kept waiting for."""
        is_late = self.game and time.time() - self.turn_began >= app.state.patience
        waiting = self.game.waiting if is_late else ()
        return [name for name in waiting if name != BOT and player not in waiting]


@contextmanager
def transaction():
    """One request at a time reads and writes, so two moves at once both count."""
    with closing(sqlite3.connect(app.state.database, timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        yield db


@app.exception_handler(hp.HexpipesError)
def refused(_request, error):
    return JSONResponse({"detail": str(error)}, 409)


@app.get("/")
def page():
    return FileResponse(Path(__file__).with_name("page.html"))


@app.post("/tables")
def new_table():
    with transaction() as db:
        db.execute("INSERT INTO tables (id) VALUES (?)", [table_id := secrets.token_urlsafe(9)])
    return table_id


@app.post("/tables/{table_id}/join")
def join(table_id: str, name: Name):
    with transaction() as db:
        table = Table(db, table_id)
        if table.game or len(table.seats) >= MOST_SEATS:
            raise HTTPException(409, "This table is full, or its game has begun.")
        if name in (BOT, *table.seats.values()):
            raise HTTPException(409, "That name is taken.")
        token = secrets.token_urlsafe()
        db.execute("INSERT INTO seats VALUES (?, ?, ?)", [token, table_id, name])
    return token


@app.post("/tables/{table_id}/start")
def start(table_id: str, token: Token, bot: Annotated[bool, Body(embed=True)]):
    with transaction() as db:
        (table := Table(db, table_id)).player(token)
        if not table.game:
            table.save(hp.Game.new(players=[*table.seats.values(), *[BOT] * bot]))


@app.post("/tables/{table_id}/place")
def place(table_id: str, token: Token, cell: Annotated[str, Body()], turn: Annotated[int, Body()]):
    with transaction() as db:
        player = (table := Table(db, table_id)).player(token)
        # A tap that comes twice, or late, must not place a tile that the player has yet to see.
        if not table.game or turn != table.game.turn:
            raise HTTPException(409, "That tile is not in play.")
        table.save(table.game.place(cell, player))


@app.post("/tables/{table_id}/leave")
def leave(table_id: str, token: Token, name: Name):
    """Leave, or go on without someone who has kept the table waiting."""
    with transaction() as db:
        table = Table(db, table_id)
        player = table.player(token)
        if name not in (player, *table.overdue(player)):
            raise HTTPException(403, "They still have time to move.")
        if table.game and len(table.seats) > 1 and not table.game.is_over:
            table.save(table.game.leave(name))
        db.execute("DELETE FROM seats WHERE table_id = ? AND name = ?", [table_id, name])


@app.get("/tables/{table_id}")
def state(table_id: str, token: Token):
    """Never the game itself, which holds the coming draws."""
    with transaction() as db:
        player = (table := Table(db, table_id)).player(token)
    known = {"player": player, "seats": [*table.seats.values()], "overdue": table.overdue(player)}
    if game := table.game:
        known["game"] = game.to_dict(player)
        known["board"] = game.scores()[player].to_svg()
        known["tile"] = game.tile and game.tile.to_svg()
        known["review"] = game.is_over and reviewed(game, player)
    return known


@lru_cache(maxsize=256)
def reviewed(game, player):
    result = review(game, player)
    return {**result.to_dict(), "pictures": [m.hints.to_svg() for m in result.mistakes[:3]]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", default="tables.sqlite")
    parser.add_argument("--patience", type=float, default=60, help="seconds for a move")
    options = parser.parse_args()
    app.state.database, app.state.patience = options.database, options.patience
    with closing(sqlite3.connect(options.database)) as connection:
        connection.executescript(SCHEMA)
    host = "<this computer's address>" if options.host == "0.0.0.0" else options.host
    print(f"Open http://{host}:{options.port}/ and share the link that it gives you.", flush=True)
    uvicorn.run(app, host=options.host, port=options.port, log_level="warning")
