"""Kills a server under mixed load again and again, and checks what it kept: python -m bench.crashes [KILLS]

Each server is forked from one that has already imported Parlour, since importing would take most of the time.
"""

import multiprocessing
import socket
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from parlour.server import open_server
from parlour.settings import Settings
from tests.faults.players import Bidders, Crowd, Talker
from tests.support.servers import ADMIN_TOKEN, http_client
from tests.tables.tables import PLUGINS

LONGEST_LIFE_SECONDS = 0.06
MOVES_IN_A_GAME = 100
"""Then the players start new games, well before Liar's Dice runs out of bids."""


def serve(settings, is_ready):
    with open_server(settings) as server:
        server.serve_until_stopped(lambda: is_ready.send(True))


def start(context, settings):
    ours, theirs = context.Pipe()
    process = context.Process(target=serve, args=(settings, theirs), daemon=True)
    process.start()
    theirs.close()
    ours.recv()
    return process


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def main(kills=1000):
    context, random, port = multiprocessing.get_context("forkserver"), Random(1), free_port()
    context.set_forkserver_preload(["parlour.server", "tests.faults.players", "tests.tables.tables"])
    url, crowd, moves, unanswered = f"http://127.0.0.1:{port}", None, 0, 0
    with TemporaryDirectory() as data, http_client(url) as http:
        settings = Settings(data=Path(data), port=port, admin_token=ADMIN_TOKEN, rate_limits=False, game=PLUGINS[:1])
        server = start(context, settings)
        for _ in range(int(kills)):
            if crowd is None or max(crowd.told.values()) > MOVES_IN_A_GAME:
                crowd = Crowd(http, 2, others=(Talker, Bidders))
            moves -= sum(crowd.told.values())
            with crowd.playing(url):
                crowd.wait_for_moves(1)
                time.sleep(random.uniform(0, LONGEST_LIFE_SECONDS))
                server.kill()
                server.join()
            server = start(context, settings)
            unanswered += crowd.check(http)
            moves += sum(crowd.told.values())
        server.kill()
    print(f"{int(kills):,} kills: none of {moves:,} acknowledged moves was lost or doubled.")
    print(f"{unanswered:,} moves were stored but not answered, and their retries changed nothing.")


if __name__ == "__main__":
    main(*sys.argv[1:])
