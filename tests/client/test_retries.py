import asyncio
import socket
import subprocess
import sys

import pytest

from parlour.client import OutcomeUnknown, Unreachable
from parlour.client.capture import AdminClient, TeamClient
from parlour.client.minesweeper import MinesweeperClient
from parlour.client.werewolves import WerewolvesClient
from tests.client.mock_server import call, mock_server

CHANGES = {
    "a move": lambda url: (TeamClient(url, "t"), lambda team: team.ground("g", "training").turn()),
    "a competition": lambda url: (TeamClient(url, "t"), TeamClient.open_competition),
    "a player": lambda url: (TeamClient(url, "t"), lambda team: team.add_player("ana")),
    "a team": lambda url: (AdminClient(url, "t"), lambda admin: admin.add_team("Ants")),
    "a deletion": lambda url: (AdminClient(url, "t"), lambda admin: admin.delete_team("id")),
    "a tournament": lambda url: (AdminClient(url, "t"), AdminClient.start_tournament),
    "a board": lambda url: (MinesweeperClient(url), MinesweeperClient.new_game),
    "a deal": lambda url: (WerewolvesClient(url, "t"), lambda master: master.new_game({})),
    "an account": lambda url: (WerewolvesClient(url), lambda master: master.sign_up("a@example.org", "secret")),
    "a guest": lambda url: (WerewolvesClient(url), WerewolvesClient.sign_in_as_guest),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_sent_again_under_the_same_key(change):
    with mock_server(None, 503, 502, 400) as server:
        assert call(*CHANGES[change](server.url)).status == 400
    keys = [request.headers["Idempotency-Key"] for request in server.requests]
    assert keys[0]
    assert keys == [keys[0]] * 4


def test_each_call_has_a_key_of_its_own():
    with mock_server(200, 200) as server:
        team = TeamClient(server.url, "t")
        assert [call(team, lambda team: team.add_player("ana")) for _ in range(2)] == ["id", "id"]
    assert len({request.headers["Idempotency-Key"] for request in server.requests}) == 2


@pytest.mark.parametrize(
    ("status", "error"), [(429, Unreachable), *((status, OutcomeUnknown) for status in (None, 502, 503, 504))]
)
def test_only_a_429_shows_that_nothing_changed(status, error):
    with mock_server(status) as server:
        assert type(call(TeamClient(server.url, "t", patience=0), TeamClient.open_competition)) is error
    assert len(server.requests) == 1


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
