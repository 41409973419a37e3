import asyncio
import re
import socket
import subprocess
import sys

import pytest

from parlour.client import OutcomeUnknown, Unreachable
from parlour.client.capture import TeamClient


def against(statuses, call):
    """The requests that a server gets, and the outcome. It answers with these statuses, and hangs up for None."""
    requests, script = [], iter(statuses)

    async def answer(reader, writer):
        requests.append((await reader.readuntil(b"\r\n\r\n")).decode())
        if status := next(script):
            writer.write(f'HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: 4\r\n\r\n"id"'.encode())
            await reader.read()
        writer.close()

    async def run():
        server = await asyncio.start_server(answer, "127.0.0.1", 0)
        async with server, TeamClient(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", "token") as client:
            return (await asyncio.gather(call(client), return_exceptions=True))[0]

    return requests, asyncio.run(run())


def test_a_move_is_sent_again_under_the_same_key():
    requests, outcome = against([None, 503, 200], lambda client: client.ground("g", "training").turn())
    keys = [re.search(r"Idempotency-Key: (\w+)", request)[1] for request in requests]
    assert (outcome, keys) == (None, [keys[0]] * 3)


def test_a_creation_is_sent_again_only_if_it_surely_changed_nothing():
    requests, outcome = against([503, None, 200], TeamClient.open_competition)
    assert (len(requests), type(outcome)) == (2, OutcomeUnknown)


def test_patience_ends():
    async def ask(port):
        async with TeamClient(f"http://127.0.0.1:{port}", "token", patience=0.05) as client:
            await client.add_player("ana")

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable, match="can't be reached"):
            asyncio.run(ask(deaf.getsockname()[1]))


def test_the_sdk_loads_none_of_the_server():
    code = "import sys; from parlour.client import capture, minesweeper, werewolves; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[1] for name in loaded if name.startswith("parlour.")} == {"client"}
    assert not {"starlette", "sqlalchemy", "uvicorn"} & set(loaded)
