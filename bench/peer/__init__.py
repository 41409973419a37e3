"""The peer, boardgame.io, installed into a scratch folder and played over Socket.IO on a WebSocket."""

import json
import os
import re
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import aiohttp

from bench.village import MOVES_A_MATCH

PACKAGES = ["boardgame.io@0.50.2"]


def install(folder):
    command = ["npm", "install", "--silent", "--no-package-lock", "--ignore-scripts", "--prefix", folder, *PACKAGES]
    subprocess.run(command, check=True)
    shutil.copy(Path(__file__).with_name("server.js"), folder)


@contextmanager
def serving(folder):
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(["node", "server.js"], cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        try:
            port = next(int(found[1]) for line in process.stdout if (found := re.match(rb"port (\d+)", line)))
            yield SimpleNamespace(process=process, port=port)
        finally:
            process.kill()


class Socket:
    """Stands in for `load.Connection`. A message is an event with its arguments; the answer has its name."""

    @classmethod
    async def open(cls, port):
        self = cls()
        self._session = aiohttp.ClientSession()
        self._socket = await self._session.ws_connect(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
        await self._socket.receive_str()
        await self._socket.send_str("40/village,")
        await self._socket.receive_str()
        return self

    async def send(self, message):
        await self._socket.send_str(f"42/village,{json.dumps(message)}")
        while not (answer := await self._socket.receive_str()).startswith(f'42/village,["{message[0]}"'):
            if answer == "2":
                await self._socket.send_str("3")
        return answer

    async def close(self):
        await self._session.close()


async def moves(socket, _number):
    async def run(watch):
        for _ in count():
            match = secrets.token_hex(8)
            await socket.send(["sync", match, "0", None, 10])
            for state in range(MOVES_A_MATCH):
                move = {"type": "MAKE_MOVE", "payload": {"type": "mark", "args": [state % 10], "playerID": "0"}}
                if f'"tick":{state + 2}' not in await watch.send(socket, ["update", move, state, match, "0"]):
                    raise RuntimeError("the peer did not make the move")

    return run
