"""Tables in SQLite, each as one JSON text."""

import secrets
import sqlite3

from table import Round, Seat, Table

import hexpipes as hp

# With less than FULL, a power cut could undo a move that was answered.
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS tables_2 (id TEXT PRIMARY KEY, json TEXT);
"""


class Store:
    def __init__(self, path):
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.executescript(SCHEMA)

    def save(self, table):
        self.db.execute("REPLACE INTO tables_2 VALUES (?, ?)", [table.id, table.model_dump_json()])

    def load(self, table_id):
        row = self.db.execute("SELECT json FROM tables_2 WHERE id = ?", [table_id]).fetchone()
        table = Table.model_validate_json(row[0]) if row else self._load_version_1(table_id)
        if table:
            # Everyone needs time to find the table again.
            table.seconds_waited = table.seconds_idle = 0
        return table

    def _load_version_1(self, table_id):
        """That had one game to a table, in which each tile was placed at once."""
        if not self.db.execute("SELECT 1 FROM sqlite_master WHERE name = 'seats'").fetchone():
            return None
        row = self.db.execute("SELECT game FROM tables WHERE id = ?", [table_id]).fetchone()
        if row is None:
            return None
        query = "SELECT name, token FROM seats WHERE table_id = ? ORDER BY rowid"
        seats = [Seat(name=n, tokens=[token]) for n, token in self.db.execute(query, [table_id])]
        table = Table(id=table_id, seats=seats)
        if row[0]:
            game, choices = hp.Game.from_json(row[0]), {}
            for name in game.players:
                for cell, _ in game.moves(name)[game.turn :]:
                    game, choices[name] = game.undo(name), game.rules.shape.name(cell)
            table.variant.computer = "Expert" in game.players
            table.rounds.append(
                Round(game=game, variant=table.variant, seed=secrets.token_hex(), choices=choices)
            )
        return table
