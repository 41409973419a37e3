"""Guests as they expire, and those that the first release left."""

import asyncio
import gzip
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import delete, select, update

from parlour.accounts.records import accounts
from parlour.referee import Referee, current_time
from parlour.referee.expiry import DAY_MS
from parlour.storage.tables import matches
from tests.games.werewolves.client import players
from tests.support.callers import WEREWOLVES_ADMIN, bearer, ok
from tests.support.postgres import shared_postgres
from tests.support.servers import eventually, http_client, running_server

DEAL = {"players": players("werewolf", "seer", "villager", "villager")}
OPENINGS = {"/werewolves/games": DEAL, "/werewolves/tables": None, "/minesweepers/daily": None}


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, tmp_path):
    url = shared_postgres().migrated_database() if request.param == "postgres" else None
    with running_server(tmp_path, database=url) as server, http_client(server.url) as http:
        yield server, http


def stored(server, column):
    return asyncio.run(server.application.services.referee.read(lambda one: one.scalars(select(column)).all()))


@pytest.mark.parametrize(
    "visit", [("POST", "/minesweepers/daily"), ("GET", "/werewolves/games")], ids=lambda one: one[0]
)
def test_a_guest_who_comes_every_week_stays(in_server, tmp_path, monkeypatch, visit):
    days, real = 0, time.time
    monkeypatch.setattr(time, "time", lambda: real() + days * 86_400)
    monkeypatch.setattr(time, "time_ns", lambda: int(time.time() * 10**9))
    with running_server(tmp_path) as server, http_client(server.url) as http:
        regular, _idler = (bearer(http.post("/guests")) for _ in "ab")
        while (days := days + 7) < 100:
            in_server(server.application.expiry.sweep(current_time()))
            answer = http.request(*visit, headers=regular).raise_for_status()
            regular = {"Authorization": f"Bearer {answer.headers['Renewed-Token']}"}
        assert len(stored(server, accounts.c.id)) == 1
        assert ok(http.get("/account", headers=regular)) == {"hasGames": visit[0] == "POST"}


def test_a_match_of_a_game_that_is_not_here_stays_and_so_does_its_guest(in_server, site):
    server, http = site
    guest = bearer(http.post("/guests"))
    game = ok(http.post("/werewolves/games", json=DEAL, headers=guest))["_id"]
    ok(http.post("/werewolves/tables", headers=guest))
    rename = update(matches).where(matches.c.id == game).values(game="uninstalled")
    in_server(server.application.services.referee.run(lambda transaction: transaction.execute(rename)))
    in_server(server.application.expiry.sweep(current_time() + 31 * DAY_MS))
    assert (stored(server, matches.c.id), len(stored(server, accounts.c.id))) == ([game], 1)


def test_nothing_is_opened_for_a_guest_who_expires_after_the_token_was_checked(site, monkeypatch):
    server, http = site
    guests, run = [bearer(http.post("/guests")) for _ in OPENINGS], Referee.run
    oldest = delete(accounts).where(
        accounts.c.number.in_(select(accounts.c.number).order_by(accounts.c.number).limit(1))
    )

    async def expire_first(referee, *job):
        await run(referee, lambda transaction: transaction.execute(oldest))
        return await run(referee, *job)

    monkeypatch.setattr(Referee, "run", expire_first)
    for guest, (path, body) in zip(guests, OPENINGS.items(), strict=True):
        assert http.post(path, json=body, headers=guest).status_code == 401, path
    assert stored(server, matches.c.id) == []


def test_a_guest_stays_for_whom_another_node_is_opening_a_match(in_server, tmp_path):
    url = shared_postgres().migrated_database()
    with running_server(tmp_path, database=url) as server, http_client(server.url) as http:
        ok(http.post("/guests"))
        ok(http.post("/minesweepers/"))
        with psycopg.connect(url, autocommit=True) as other_node, ThreadPoolExecutor() as pool:
            other_node.execute("UPDATE accounts SET used_at = 0")
            with other_node.transaction():
                [guest] = other_node.execute("SELECT id FROM accounts FOR UPDATE").fetchone()
                other_node.execute("UPDATE matches SET owner = %s", [guest])
                sweep = pool.submit(in_server, server.application.expiry.sweep(current_time()))
                eventually(lambda: other_node.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
            sweep.result()
        assert stored(server, accounts.c.id) == [guest]


def test_the_first_releases_orphans_get_their_guest_back_and_its_daily_player_keeps_the_attempt(tmp_path):
    file = tmp_path / "parlour.db"
    file.write_bytes(gzip.decompress((Path(__file__).parents[1] / "releases/0.1.0.db.gz").read_bytes()))
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        [[lost]] = database.execute("DELETE FROM werewolves_accounts WHERE email IS NULL RETURNING id").fetchall()
        today = time.strftime("%Y-%m-%d", time.gmtime())
        [[player, attempt]] = database.execute(
            "UPDATE minesweeper_first_attempts SET day = ? RETURNING player, match_id", [today]
        ).fetchall()
    with running_server(tmp_path, database=None) as server, http_client(server.url) as http:
        assert lost in {
            game["gameMaster"]["_id"] for game in ok(http.get("/werewolves/games", headers=WEREWOLVES_ADMIN))
        }
        token = server.application.services.credentials.sign({"guestId": player}, timedelta(days=3650))
        assert ok(http.post("/minesweepers/daily", headers={"Authorization": f"Bearer {token}"}))["id"] == attempt
