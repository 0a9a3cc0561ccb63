"""Take It Easy! for a family on their phones.

    pip install ".[bots]" fastapi ifaddr segno uvicorn
    python examples/web_table --host 0.0.0.0

Read table.py first: it is the game night, with no web in it. scenes.py and results.py say what each
browser shows, server.py carries that to page/, and store.py keeps the tables through a restart.
In page/, connection.js talks to the server, and page.js chooses the scene that the others fill.
"""

import argparse
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import uvicorn
from server import make_app
from store import Store

KEEP_ALIVE = 120  # seconds; longer than a turn, or a move could meet a connection as it closes


class Server(uvicorn.Server):
    async def shutdown(self, sockets=None):
        """It waits for every open request, so answer those that wait for news."""
        for room in self.config.app.state.rooms.values():
            room.announce()
        await super().shutdown(sockets)


def home_network_address():
    """This computer's address for phones. Home routers mostly give out 192.168.x.x, then 10.x."""
    found = [ip_address(ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if ip.is_IPv4]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return min(usable, key=lambda ip: (ip[:8] != "192.168.", ip[:3] != "10."), default=None)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network's phones in")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", default="tables.sqlite", help="the file for the tables")
    parser.add_argument(
        "--patience", type=float, default=45, help="seconds until a bot may place for someone"
    )
    options = parser.parse_args()
    host = home_network_address() if options.host == "0.0.0.0" else options.host
    address = f"http://{host or '127.0.0.1'}:{options.port}/"
    print(f"Open {address} and pass on the link that it gives you.")
    print(f"Ctrl-C stops, and loses nothing: the tables are in {Path(options.database).resolve()}")
    if options.host == "127.0.0.1":
        print("Only this computer can open it. For phones, add --host 0.0.0.0.")
    app = make_app(Store(options.database), address, options.patience)
    config = uvicorn.Config(
        app,
        host=options.host,
        port=options.port,
        log_level="warning",
        timeout_keep_alive=KEEP_ALIVE,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run()


main()
