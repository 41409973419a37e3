"""A throwaway PostgreSQL on loopback, from the binaries that are installed."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg


def find_binaries():
    """The folder that has `initdb`, or None. Debian keeps it off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


class Postgres:
    def __init__(self):
        self.binaries = find_binaries()
        self.as_user = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root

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
        self.kill()
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgresql://parlour@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def start(self):
        command = [self.binaries / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = None
        for _ in range(1200):
            # After a kill it refuses to start until the last of the old processes has gone.
            if self.process is None or self.process.poll() is not None:
                self.process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL, **self.as_user)
            with suppress(psycopg.OperationalError):
                return self.execute("SELECT 1")
            time.sleep(0.05)
        raise AssertionError("PostgreSQL did not start")

    def signal_all(self, how):
        """To the server and each of its processes, which are in no group together."""
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True, text=True).stdout
        for pid in (self.process.pid, *map(int, listed.split())):
            with suppress(ProcessLookupError):
                os.kill(pid, how)

    def kill(self):
        if self.process.poll() is None:
            self.signal_all(signal.SIGKILL)
            self.process.wait()
