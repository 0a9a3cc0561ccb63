"""The web's side of the tables.

A browser keeps one request for news open, and posts what its player does. It posts again until it
is answered, so each action is harmless when it comes twice. Everything but the reviews runs on one
thread, so two moves at once need no lock.
"""

import asyncio
import mimetypes
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

import segno
from fastapi import FastAPI, Header, HTTPException, Request
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field
from results import results, review_in_words, scorebook
from scenes import scene
from table import Missed, RefusedError, Table
from variants import Variant

import hexpipes as hp

LONGEST_WAIT = 10  # seconds; the page gives up on a request a little later
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
THIS_COMPUTER = "127.0.0.1", "localhost", "::1", "0.0.0.0"
THEMES = {False: hp.Theme(), True: hp.DARK_THEME}

# Windows' registry may call these plain text, which a browser refuses to use.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

Token = Annotated[str, Header(alias="X-Seat", min_length=16, max_length=64)]


class Action(BaseModel):
    do: Literal[
        "join", "claim", "answer", "leave", "return", "remove", "noted",
        "variant", "start", "restart", "choose", "go on",
    ]  # fmt: skip
    #: The table's moment when the player acted.
    moment: str = ""
    name: str = Field("", max_length=200)
    names: list[str] = []
    cell: str = Field("", max_length=20)
    code: str = ""
    allow: bool = False
    variant: Variant = Variant()
    missed: Missed = Missed()


def act(table, token, action, patience):
    seat = table.seat_of(token)
    match action.do:
        case "join":
            table.join(token, action.name)
        case "claim":
            table.ask_for_seat(token, action.name)
        case _ if seat is None:
            pass  # they have left, in another tab or by this same request
        case "answer":
            table.answer_claim(seat, action.code, action.allow, patience)
        case "leave":
            table.leave(seat)
        case "return":
            table.come_back(seat)
        case "remove":
            table.remove(seat, action.name)
        case "noted":
            table.take_note(seat, action.missed)
        case "variant":
            table.change_variant(action.variant.model_dump(exclude_unset=True))
        case "choose" if action.moment != table.moment:
            table.choose_too_late(seat, action.cell, action.moment)
        case "restart":
            table.restart(seat, action.moment, patience)
        case _ if action.moment != table.moment:
            table.come_back(seat)  # too late, but they are here
        case "start":
            table.start(seat)
        case "choose":
            table.choose(seat, action.cell)
        case "go on":
            table.go_on_without(seat, action.names, patience)


class Room:
    """A table in memory, and the browsers that wait for its news."""

    def __init__(self, table):
        self.table, self.listeners = table, 0
        self.revision = time.time_ns() // 1000  # so that it also rises over a restart
        self._changed = asyncio.Event()

    def announce(self):
        self.revision += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def news_since(self, revision):
        if revision == self.revision:
            self.listeners += 1
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), LONGEST_WAIT)
            self.listeners -= 1

    def count_a_second(self, patience):
        """Time counts only while someone can hear the table."""
        before = self._powers(patience)
        if self.listeners:
            self.table.count_a_second()
        if self._powers(patience) != before:
            self.announce()

    def _powers(self, patience):
        powers = self.table.may_go_on, self.table.may_restart, self.table.claim_for
        return [power(seat, patience) for power in powers for seat in self.table.seats]


def make_app(store, address, patience):
    rooms, reviewer = {}, ThreadPoolExecutor(1)

    async def keep_time():
        while True:
            await asyncio.sleep(1)
            for room in rooms.values():
                room.count_a_second(patience)

    @asynccontextmanager
    async def lifespan(_app):
        clock = asyncio.create_task(keep_time())
        yield
        clock.cancel()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.rooms = rooms

    def room_of(table_id):
        if table_id not in rooms:
            if (table := store.load(table_id)) is None:
                raise HTTPException(404)
            rooms[table_id] = Room(table)
        return rooms[table_id]

    def finished_rounds(table_id, at_least=1):
        rounds = [each for each in room_of(table_id).table.rounds if each.game.is_over]
        if not 1 <= at_least <= len(rounds):
            raise HTTPException(404)
        return rounds

    def reply(room, token, dark, refusal=None):
        known = scene(room.table, token, THEMES[dark], patience)
        return JSONResponse(known | {"revision": room.revision, "refusal": refusal})

    @app.get("/rules")
    async def standard_rules():
        return hp.STANDARD.describe()

    @app.post("/tables")
    async def open_a_table():
        table = Table(id="".join(secrets.choice(LETTERS) for _ in range(8)))
        store.save(table)
        return table.id

    @app.get("/tables/{table_id}")
    async def news(table_id: str, token: Token, dark: bool = False, since: int = 0):
        room = room_of(table_id)
        await room.news_since(since)
        return reply(room, token, dark)

    @app.post("/tables/{table_id}")
    async def action(table_id: str, token: Token, action: Action, dark: bool = False):
        room = room_of(table_id)
        try:
            act(room.table, token, action, patience)
        except (RefusedError, hp.HexpipesError) as refusal:
            return reply(room, token, dark, str(refusal))
        store.save(room.table)
        room.announce()
        return reply(room, token, dark)

    @app.get("/tables/{table_id}/invitation")
    async def invitation(table_id: str, request: Request):
        room_of(table_id)
        # An address that has reached us from another device is the best one to pass on.
        base = address if request.url.hostname in THIS_COMPUTER else request.base_url
        link = f"{base}?table={table_id}"
        code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff")
        return {"link": link, "code": code, "isLocal": link.split("/")[2].startswith(THIS_COMPUTER)}

    @app.get("/tables/{table_id}/rounds/{number}")
    async def round_results(table_id: str, number: int, dark: bool = False):
        return results(finished_rounds(table_id, number), number, THEMES[dark])

    @app.get("/tables/{table_id}/rounds/{number}/review")
    async def round_review(table_id: str, number: int, token: Token, dark: bool = False):
        played = finished_rounds(table_id, number)[number - 1]
        seat = room_of(table_id).table.seat_of(token)
        if not (seat and seat.name in played.game.players):
            return None
        question = played.game, seat.name, played.stand_in_cells.get(seat.name, []), THEMES[dark]
        return await asyncio.wrap_future(reviewer.submit(review_in_words, *question))

    @app.get("/tables/{table_id}/scorebook.csv")
    async def download(table_id: str):
        text = scorebook(finished_rounds(table_id))
        # With the mark at its start, a spreadsheet reads accents right.
        return Response(text.encode("utf-8-sig"), media_type="text/csv")

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app
