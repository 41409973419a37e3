import asyncio
import re
import subprocess
import sys
from contextlib import aclosing

import pytest

from parlour.client import Refused, Unauthorized, Unreachable
from parlour.client.tables import SeatClient, TableClient
from tests.support.callers import ok
from tests.support.servers import ServerProcess, eventually, running_server
from tests.tables.tables import PLUGINS, ROOT, Table


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("data"), game=PLUGINS) as server:
        yield server


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, 60))


async def next_talk(events):
    return await anext(event async for event in events if event.type == "talk")


def test_an_evening_at_a_table(server):
    async def evening():
        async with TableClient(server.url) as host:
            assert "liars-dice" in [game.name for game in await host.games()]
            await host.sign_in_as_guest()
            table = await host.open("liars-dice")
            code = table.code
            async with await SeatClient.join(table.join_url, "Ana") as ana:
                async with await SeatClient.join(code, "Ben", url=server.url) as ben:
                    await ben.leave()
                assert [one.name for one in (await host.add_bot(code, "Tin")).players] == ["Ana", "Tin"]
                await host.start(code, {"dice": 2})
                assert (await host.clock(code, "pause")).paused_at
                state = await ana.state()
                assert len(state.view["myDice"]) == 2
                assert (await ana.play(state.prompt, {"call": ["1 × 2"]})).view["bid"] == {"count": 1, "face": 2}
                with pytest.raises(Refused, match="not what this seat is asked") as refused:
                    await ana.play(state.prompt, {"call": ["1 × 2"]})
                assert (refused.value.status, refused.value.code, refused.value.kind) == (409, "old-prompt", None)
                assert [await ana.say("Hello")] == await ana.talk()

                async with aclosing(ana.events()) as events:
                    assert (await next_talk(events)).text == "Hello"
                    link = await host.hand_over(code, state.me)
                    with pytest.raises(Unauthorized):
                        await next_talk(events)
            async with SeatClient(server.url, link.token) as ana:
                assert (await ana.state()).me == state.me
            await host.hand_to_bot(code, state.me)
            assert all(one.is_bot for one in (await host.table(code)).players)
            statuses = [(await step(code)).status for step in (host.cancel, host.again, host.close_table)]
            assert statuses == ["over", "open", "closed"]

    run(evening())


def test_a_code_needs_a_server():
    with pytest.raises(ValueError, match="give the server's url"):
        run(SeatClient.join("BCDFG", "Ana"))


def test_events_go_on_through_a_restart_and_none_comes_twice(tmp_path):
    async def follow(server):
        async with TableClient(server.url) as host:
            await host.sign_in_as_guest()
            table = await host.open("werewolves")
        async with await SeatClient.join(table.join_url, "Ana") as ana, aclosing(ana.events()) as events:
            await ana.say("before")
            before = await next_talk(events)
            await asyncio.to_thread(server.restart)
            await ana.say("after")
            after = await next_talk(events)
            assert (before.text, after.text, after.number) == ("before", "after", before.number + 1)
        async with SeatClient(server.url, ana.token, patience=0) as ana, aclosing(ana.events(before.number)) as events:
            assert await next_talk(events) == after
            server.stop()
            with pytest.raises(Unreachable):
                await next_talk(events)

    with ServerProcess(tmp_path) as server:
        run(follow(server))


def test_the_example_in_the_docs_plays_a_game_to_its_end(http):
    example = re.search(r"## Playing at a table.*?```python\n(.*?)```", (ROOT / "docs/sdk.md").read_text("utf-8"), re.S)
    table = Table(http, "liars-dice")
    command = [sys.executable, "-c", example[1], table.state["joinUrl"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
        try:
            eventually(lambda: table.column("name") == ["Randy"])
            ok(table.call("POST", "/bots"))
            table.start(dice=1)
            printed = player.communicate(timeout=60)[0]
        finally:
            player.kill()
    assert table.state["outcome"]["winners"][0] in printed


def test_seats_are_renamed_ordered_and_removed(server):
    async def main():
        async with TableClient(server.url) as host:
            await host.sign_in_as_guest()
            code = (await host.open("werewolves")).code
            async with await SeatClient.join(code, "Ana", url=server.url) as seat:
                await seat.rename("Anna")
            await host.add_bot(code, "Bot")
            ids = [player.id for player in (await host.add_bot(code, "Cob")).players]
            await host.arrange(code, ids[::-1])
            return [player.name for player in (await host.remove(code, ids[1])).players]

    assert asyncio.run(main()) == ["Cob", "Anna"]
