"""Werewolves on phones, each of which follows its stream and fetches its page's fragment as seat.js does."""

import asyncio
import sqlite3
import time
from contextlib import closing
from itertools import count
from random import Random

from bench import workloads
from bench.load import Connection, cpu_seconds, request, slowest_percent

PARTY, TABLE = 40, 12
SECONDS_FOR_A_PARTYS_VOTE = 30
SECONDS_FOR_A_TABLES_VOTE = 40
SECONDS_BETWEEN_MESSAGES = 4
"""At one table."""
RULES = {"talk": {"isEnabled": True}, "roles": {"sheriff": {"isEnabled": False}}, "pace": {"callSeconds": 120}}


class Phone:
    def __init__(self, headers, controls=None):
        self.headers, self._controls = headers, controls
        self.fetches = []
        """When each began and ended."""
        self._kinds, self._is_due = set(), asyncio.Event()

    async def open(self, port, group):
        self._pages, self.taps = await Connection.open(port), await Connection.open(port)
        reader, self._stream = await asyncio.open_connection("127.0.0.1", port)
        self._stream.write(request("GET", "/seat/events", self.headers))
        self._tasks = [group.create_task(self._follow(reader)), group.create_task(self._redraw())]

    def close(self):
        for task in self._tasks:
            task.cancel()
        self._stream.close()

    async def _follow(self, reader):
        async for line in reader:
            if line.startswith(b"data: "):
                self._kinds.add("talk" if line.startswith(b'data: {"type":"talk"') else "other")
                self._is_due.set()

    async def _redraw(self):
        while await self._is_due.wait():
            self._is_due.clear()
            is_talk, self._kinds, start = self._kinds == {"talk"}, set(), time.perf_counter()
            await self._pages.send(request("GET", f"/play/werewolves/seat/view{'?only=talk' * is_talk}", self.headers))
            self.fetches.append((start, time.perf_counter()))
            if self._controls and not is_talk:
                await self._pages.send(self._controls)


async def until_idle(phones):
    """Every phone has its page, and none is fetching it again."""
    fetches = None
    while fetches != (fetches := sum(len(phone.fetches) for phone in phones)) or not all(one.fetches for one in phones):  # noqa: ASYNC110
        await asyncio.sleep(0.5)


async def at_the_vote(server, group, size):
    """The living, at a table whose first day's vote is open, and all its phones."""
    control = await Connection.open(server.port)
    path, host, seats = await workloads.open_table(control, "werewolves", [f"Player {seat}" for seat in range(size)])
    await control.call("POST", f"{path}/start", host, {"options": RULES})
    while (view := (await control.call("GET", "/screen", seats[0]))["view"]).get("step", {}).get("action") != "vote":
        await control.call("POST", f"{path}/clock", host, {"change": "skip"})
    phones = [Phone(seats[0], request("GET", f"/play/werewolves{path}/controls", host)), *map(Phone, seats[1:])]
    for phone in phones:
        await phone.open(server.port, group)
    living = [(phones[one["position"]], one["_id"]) for one in view["players"] if one["isAlive"]]
    return living, phones


async def vote(living, seconds, random, sent):
    """Each votes once, at a random time, for one of three. It notes when each ballot was sent and answered."""

    async def cast(phone, me):
        await asyncio.sleep(random.uniform(0, seconds))
        body = {"action": "vote", "targets": [{"player": random.choice([one for _, one in living[:3] if one != me])}]}
        start = time.perf_counter()
        await phone.taps.send(request("POST", "/werewolves/seat/play", phone.headers, body))
        sent.append((start, time.perf_counter()))

    await asyncio.gather(*(cast(*one) for one in living))


async def party(server):
    async with asyncio.TaskGroup() as group:
        living, phones = await at_the_vote(server, group, PARTY)
        await until_idle(phones)
        before, start, sent = cpu_seconds(server.process.pid), time.perf_counter(), []
        await vote(living, SECONDS_FOR_A_PARTYS_VOTE, Random(1), sent)
        await until_idle(phones)
        load = (cpu_seconds(server.process.pid) - before) / (time.perf_counter() - start)
        for phone in phones:
            phone.close()
    # The first fetch that began after a ballot was sent, and ended after its answer, is taken to show it.
    shown = max(
        min(end for began, end in phone.fetches if began > cast and end > answered) - cast
        for cast, answered in sent
        for phone in phones
    )
    yield f"{PARTY} phones that vote within {SECONDS_FOR_A_PARTYS_VOTE} s", f"{load:.1%} of a core", "10%", load < 0.1
    yield "The same: the slowest ballot is on every phone in", f"{shown * 1000:.0f} ms", "200 ms", shown < 0.2


async def tables(server, how_many=100):
    random, sent = Random(1), []

    async def talk(living, voice):
        for number in count():
            await asyncio.sleep(random.expovariate(1 / SECONDS_BETWEEN_MESSAGES))
            body = {"channel": "all", "text": f"I have my doubts about you, for reason number {number}."}
            await voice.send(request("POST", "/seat/say", random.choice(living)[0].headers, body))

    async with asyncio.TaskGroup() as group:
        dealt = [await at_the_vote(server, group, TABLE) for _ in range(how_many)]
        phones = [phone for _, its in dealt for phone in its]
        await until_idle(phones)
        before, start = cpu_seconds(server.process.pid), time.perf_counter()
        talking = [group.create_task(talk(living, await Connection.open(server.port))) for living, _ in dealt]
        await asyncio.gather(*(vote(living[:-1], SECONDS_FOR_A_TABLES_VOTE, random, sent) for living, _ in dealt))
        load = (cpu_seconds(server.process.pid) - before) / (time.perf_counter() - start)
        for task in talking:
            task.cancel()
        for phone in phones:
            phone.close()
    slow = slowest_percent([(answered - cast) * 1000 for cast, answered in sent])
    work = f"{how_many} tables of {TABLE} phones, with talk: a play, 99th percentile"
    yield work, f"{slow:.0f} ms, at {load:.0%} of a core", "100 ms", slow < 100


def fewer_tables(server):
    return tables(server, 25)


async def stored(server):
    """Of the recorded games of twelve players, with a game master."""
    connection = await Connection.open(server.port)
    master = workloads.bearer(await connection.call("POST", "/guests"))
    games = [(deal, plays) for deal, plays in workloads.recordings() if len(deal["players"]) == 12]
    for deal, plays in games:
        game = await connection.call("POST", "/werewolves/games", master, deal)
        for play in plays:
            path = f"/werewolves/games/{game['_id']}"
            game = await connection.call("POST", f"{path}/play", master, workloads.with_ids(play, game))
        if game["status"] == "playing":
            await connection.call("PATCH", path, master, {"status": "canceled"})
    sums = {"matches": ["state"], "log": ["move", "events", "state_before"], "stored_replies": ["body"]}
    with closing(sqlite3.connect(server.data / "parlour.db")) as database:
        state, log, answers = (
            sum(database.execute(f"SELECT total(length({column})) FROM {table}").fetchone()[0] for column in columns)
            / len(games)
            / 1000
            for table, columns in sums.items()
        )
    yield "Stored for a game of 12 with a game master", f"{state + log:.0f} kB", "37 kB", state + log <= 37
    yield "The same: answers kept for a day", f"{answers:.0f} kB", "10 kB", answers <= 10
