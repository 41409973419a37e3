import asyncio
import socket

import pytest

from parlour.web.http import streams
from parlour.web.http.lists import json_list_reply
from tests.support.callers import ok


@pytest.fixture
def watched_game(http):
    """The paths of a Minesweeper game and of its stream."""
    game = "/minesweepers/" + ok(http.post("/minesweepers/"))["id"]
    watch = ok(http.post(f"{game}/watch"))["url"].rpartition("/")[2]
    return game, f"/minesweepers/watch/{watch}/events"


def test_head_on_a_stream_leaves_its_connection_free_for_the_next_request(server, watched_game):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as connection:
        connection.sendall(f"HEAD {watched_game[1]} HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n")
        head, following, _ = connection.makefile("rb").read().split(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200")
    assert b"text/event-stream" in head
    assert following.startswith(b"HTTP/1.1 200")


def test_head_on_a_long_list_does_not_read_the_rest():
    sent, unread = [], list(range(100))

    async def batches():
        while unread:
            yield [unread.pop()]

    async def send(message):
        sent.append(message["type"])

    async def head():
        await (await json_list_reply(batches()))({"type": "http", "method": "HEAD"}, asyncio.Future, send)

    asyncio.run(head())
    assert (sent, len(unread)) == (["http.response.start", "http.response.body"], 98)


def test_an_event_that_cannot_be_rendered_ends_its_stream_and_is_logged(http, watched_game, monkeypatch, caplog):
    game, stream = watched_game
    ok(http.post(f"{game}/pause"))
    monkeypatch.setattr(streams, "_frame", lambda *_: 1 / 0)
    assert http.get(stream).text == ": open\n\n"
    assert "The events of a minesweeper match could not be sent" in caplog.messages
    ok(http.post(f"{game}/resume"))
