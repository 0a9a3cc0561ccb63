"""Play many tables at once against the web table's server, and time the answers to moves.

    pip install ".[bots]" fastapi httpx ifaddr segno uvicorn
    python benchmarks/web_table.py

Each player does what the page does: keeps a request for news open, thinks, confirms a cell, and at
the end reads the results and a review. The server runs on this computer, in a process of its own.
"""

import argparse
import asyncio
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

import httpx

import hexpipes as hp

SERVER = Path(__file__).resolve().parents[1] / "examples" / "web_table"
NAMES = "Ann", "Bo", "Cy", "Di"


class Player:
    def __init__(self, address, table, name):
        self.client = httpx.AsyncClient(
            base_url=f"{address}/tables",
            headers={"X-Seat": secrets.token_hex()},
            timeout=60,
            trust_env=False,
            verify=False,  # plain HTTP needs no certificates, which are slow to load
        )
        self.table, self.name, self.random = table, name, Random(table + name)
        self.board, self.answer_times = hp.Board(hp.STANDARD.shape), []

    async def get(self, path="", **query):
        response = await self.client.get(f"/{self.table}{path}", params=query)
        return response.raise_for_status()

    async def do(self, what, **details):
        response = await self.client.post(f"/{self.table}", json={"do": what, **details})
        response.raise_for_status()

    async def play(self, think):
        known, moment = {"revision": 0, "finished": 0}, None
        async with asyncio.TaskGroup() as moves:
            while not known["finished"]:
                known = (await self.get(since=known["revision"])).json()
                if known["round"] and known["moment"] != moment:
                    moment = known["moment"]
                    moves.create_task(self.move(known["round"], moment, think))
        await self.get("/rounds/1")
        await self.get("/rounds/1/review")

    async def move(self, turn, moment, think):
        await asyncio.sleep(think * self.random.uniform(0.5, 1.5))
        cell = self.random.choice([*turn["outcomes"]])
        self.board = self.board.place(cell, turn["tile"])
        began = time.perf_counter()
        await self.do("choose", cell=cell, moment=moment)
        self.answer_times.append(time.perf_counter() - began)

    async def lost_moves(self):
        book = hp.Scorebook.parse((await self.get("/scorebook.csv")).text)
        kept = book["Round 1"][self.name].board
        return sum(kept[cell] != self.board[cell] for cell in kept.shape)


async def play_table(address, think):
    async with httpx.AsyncClient(trust_env=False, verify=False) as client:
        table = (await client.post(f"{address}/tables")).json()
    players = [Player(address, table, name) for name in NAMES]
    for player in players:
        await player.do("join", name=player.name)
    await players[0].do("start", moment="0")
    await asyncio.gather(*(player.play(think) for player in players))
    return players


async def measure(address, tables, think):
    played = await asyncio.gather(*(play_table(address, think) for _ in range(tables)))
    players = [player for table in played for player in table]
    lost = sum([await player.lost_moves() for player in players])
    times = [1000 * seconds for player in players for seconds in player.answer_times]
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{tables} tables of four, thinking for about {think:g} s")
    print(f"{lost} of {len(times):,} moves lost")
    print(f"median {median:.0f} ms, 95th percentile {slow:.0f} ms, slowest {max(times):.0f} ms")
    for player in players:
        await player.client.aclose()


@contextmanager
def running_server():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, SERVER, f"--port={port}"]
    with tempfile.TemporaryDirectory() as folder:
        server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        try:
            while server.poll() is None and not is_listening(port):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
            server.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--think", type=float, default=3, help="mean seconds before a move")
    options = parser.parse_args()
    with running_server() as address:
        asyncio.run(measure(address, options.tables, options.think))
