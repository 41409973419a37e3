"""The disk is full, or a reader never reads."""

import re
import resource
import socket
from itertools import count

import pytest

from tests.faults.players import Crowd, Sweeper
from tests.support.callers import ok
from tests.support.servers import ServerProcess, eventually, http_client, running_server


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to limit another process's files")
def test_a_full_disk_refuses_moves_loses_none_and_mends_when_there_is_room(tmp_path):
    def limit_files(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        crowd = Crowd(http, 1)
        ok(http.get("/readyz"))
        limit_files((tmp_path / "parlour.db-wal").stat().st_size + 200_000)
        eventually(lambda: sum(crowd.move(player, http) for player in crowd.told) == 0)
        assert {player: player.stored(http) for player in crowd.told} == crowd.told
        assert min(crowd.told.values()) > 0
        assert [http.get("/readyz").status_code for _ in range(3)] == [503] * 3
        limit_files(resource.RLIM_INFINITY)
        ok(http.get("/readyz"))
        crowd.check(http)
        server.restart()
        crowd.check(http)


def test_a_reader_that_never_reads_holds_nobody_up_and_nothing_piles_up_for_it(tmp_path):
    def move():
        ok(player.move(http, next(moves), {}))

    with running_server(tmp_path) as server, http_client(server.url) as http, socket.socket() as reader:
        player, moves = Sweeper(http), count()
        watch = ok(http.post(f"{player.game}/watch"))["url"].rpartition("/")[2]
        others = set(server.server_state.connections)
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        reader.settimeout(60)
        reader.connect(("127.0.0.1", server.port))
        eventually(lambda: server.server_state.connections - others)
        # With the smallest buffers, it takes a few dozen moves to fill them and not many thousands.
        (stream,) = server.server_state.connections - others
        stream.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        stream.transport.set_write_buffer_limits(high=1000)
        reader.sendall(f"GET /minesweepers/watch/{watch}/events HTTP/1.1\r\nHost: test\r\n\r\n".encode())

        eventually(lambda: move() or stream.flow.write_paused)
        waiting = stream.transport.get_write_buffer_size()
        for _ in range(100):
            move()
        assert stream.transport.get_write_buffer_size() <= waiting

        made, heard = next(moves), b""
        while b"id: %d\n" % made not in heard:
            heard += (more := reader.recv(65536))
            assert more
    assert [int(number) for number in re.findall(rb"id: (\d+)\n", heard)] == list(range(1, made + 1))
