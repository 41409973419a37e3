"""A throwaway PostgreSQL on loopback, from the binaries that are installed."""

import atexit
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psycopg
import pytest

from parlour.app import MIGRATIONS
from parlour.storage import Database

# No test cuts the power, and what a killed process wrote is still with the system.
_SETTINGS = ("--fsync=off", "--shared_buffers=32MB")


def find_binaries():
    """The folder that has `initdb`, or None. Debian keeps it off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


@cache
def shared_postgres():
    """This process's one cluster, started when it is first needed. A test that stops it must start it again."""
    if not find_binaries():
        pytest.skip("needs PostgreSQL's binaries")
    postgres = Postgres().__enter__()
    atexit.register(postgres.__exit__)
    return postgres


class Postgres:
    def __init__(self, *, durable=False):
        """Unless `durable`, it does not wait for the disk."""
        self.settings = () if durable else _SETTINGS
        self.binaries = find_binaries()
        self.as_user = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root
        self._template = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="parlour-postgres-"))
        if self.as_user:
            shutil.chown(self.folder, "postgres")
        command = [self.binaries / "initdb", "--no-sync", "--auth=trust", "--username=parlour", "-E", "UTF8", "data"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.as_user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.start()
        return self

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGQUIT)  # at once, but it gives back its shared memory
        self.process.wait()
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgresql://parlour@127.0.0.1:{self.port}/{database}"

    def new_database(self, template="template1"):
        """The URL of an empty one."""
        name = f"test_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def migrated_database(self):
        """The URL of one that has Parlour's tables."""
        if self._template is None:
            url = self.new_database()
            with Database.open(url, MIGRATIONS):
                self._template = url.rpartition("/")[2]
        return self.new_database(self._template)

    def execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def start(self):
        address = ("-h", "127.0.0.1", "-p", str(self.port), "-k", "")
        command = [self.binaries / "postgres", "-D", "data", *address, *self.settings]
        self.process = None
        for _ in range(1200):
            # After a kill it refuses to start until the last of the old processes has gone.
            if self.process is None or self.process.poll() is not None:
                self.process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL, **self.as_user)
            with suppress(psycopg.OperationalError):
                return self.execute("SELECT 1")
            time.sleep(0.05)
        raise AssertionError("PostgreSQL did not start")

    def kill(self):
        """The server and each of its processes, which are in no group together."""
        for pid in (self.process.pid, *children_of(self.process.pid)):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.wait()


@contextmanager
def pgbouncer(postgres):
    """Yields the port of a PgBouncer in session mode, in front of all of that cluster's databases."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("needs PgBouncer")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = postgres.folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=parlour\n[pgbouncer]\npool_mode = session\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    )
    with subprocess.Popen([program, "--quiet", settings], cwd=postgres.folder, **postgres.as_user) as process:
        try:
            while process.poll() is None:
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield port
        finally:
            process.kill()


def children_of(pid, command=""):
    listed = subprocess.run(["pgrep", "-P", str(pid), "-f", command or "."], capture_output=True, text=True)
    return [int(child) for child in listed.stdout.split()]
